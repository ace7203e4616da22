//! The general joint: a block of the rows that it describes, rebuilt in every substep.

use super::bounds::Caps;
use super::each_row;
use super::graph::Edge;
use super::nodes::{Nodes, Placement};
use super::ordering::Place;
use super::row::{JointFrame, SolverRow};
use super::tuning::blend_force;
use super::twist::{self, Pair};
use crate::scheme::Scheme;
use core::ops::Range;
use ishigaki_core::joint::{Constraint, JointLink, Row};
use ishigaki_core::math::{Vector, min};
use ishigaki_core::{Dim, RigidBody};

/// A rod's sideways swing is stable without help while `h² × tension / length` is below this share
/// of the bodies' reduced mass.
const STABLE_MASS_SHARE: f32 = 0.25;

/// A joint.
#[derive(Clone, Copy)]
pub(super) struct Block<D: Dim> {
    pub link: u32,
    pub bodies: [u32; 2],
    pub place: Place,
    /// Where its rows and their fill begin in the system.
    first_row: u32,
    first_fill: u32,
    /// From the centres of mass to the anchors.
    pub arms: [D::Vector; 2],
    /// The greatest of its rows'.
    pub curvature: f32,
    pub caps: Caps,
    /// How many rows it has, and has room for.
    len: u8,
    capacity: u8,
}

impl<D: Dim> Block<D> {
    pub fn new<J: Constraint<D>>(
        edge: &Edge<D>,
        place: Place,
        [first_row, first_fill]: [u32; 2],
        link: &JointLink<D, J>,
        scheme: &Scheme,
    ) -> Self {
        let force = min(link.joint.slips_at(), link.joint.breaks_at());
        Self {
            link: edge.link,
            bodies: link.bodies,
            place,
            first_row,
            first_fill,
            arms: [D::Vector::ZERO; 2],
            curvature: 0.0,
            caps: Caps::new([force * scheme.h, link.joint.breaks_at_torque() * scheme.h]),
            len: 0,
            capacity: edge.rows,
        }
    }

    /// Its part of the system's rows.
    #[inline(always)]
    pub fn rows(&self) -> Range<usize> {
        self.first_row as usize..self.first_row as usize + usize::from(self.len)
    }

    /// Its part of the system's fill.
    pub fn fill(&self) -> Range<usize> {
        let len = usize::from(self.len) * self.place.fill() * twist::len::<D>();
        self.first_fill as usize..self.first_fill as usize + len
    }

    /// The response of one of its rows at one of the other bodies of the front.
    #[inline(always)]
    pub fn fill_at<'a>(&self, fill: &'a [f32], row: usize, other: usize) -> &'a [f32] {
        twist::nth::<D>(&fill[self.first_fill as usize..], row * self.place.fill() + other)
    }

    #[inline(always)]
    pub fn velocities(&self, nodes: &Nodes<'_, D>) -> Pair<D> {
        Pair::new([nodes.velocity(self.bodies[0]), nodes.velocity(self.bodies[1])])
    }

    /// Adds the `change` of each of its `rows` to the impulse, and applies it.
    pub fn commit(&self, rows: &mut [SolverRow<D>], nodes: &mut Nodes<'_, D>) {
        let mut impulses = Pair::zero();
        for row in rows {
            impulses.add_scaled(&row.jacobian, row.change);
            row.impulse += core::mem::take(&mut row.change);
        }
        nodes.apply_impulses(self.bodies, &impulses);
    }

    /// The force on the second body and the torque about its anchor, for an `amount` along each row.
    pub fn load(
        &self,
        rows: &[SolverRow<D>],
        amount: impl Fn(usize, &SolverRow<D>) -> f32,
    ) -> (D::Vector, D::Angular) {
        let mut sum = Pair::<D>::zero();
        for (index, row) in rows.iter().enumerate() {
            sum.add_scaled(&row.jacobian, amount(index, row));
        }
        (sum.linear(1), sum.angular(1) - D::cross(self.arms[1], sum.linear(1)))
    }

    /// Starts a substep: asks the joint for its rows, which are among `all`, and warm-starts them.
    /// The rigid ones start with `kept` times their last force.
    pub fn prepare<J: Constraint<D>>(
        &mut self,
        link: &mut JointLink<D, J>,
        all: &mut [SolverRow<D>],
        kept: f32,
        (bodies, nodes): (&[RigidBody<D>], &mut Nodes<'_, D>),
        scheme: &Scheme,
    ) {
        self.len = 0;
        if link.broken {
            return;
        }
        let Placement { poses, arms } = nodes.place(link, bodies, None);
        link.joint.follow(poses);
        let (slips_at, mut slip) = (link.joint.slips_at(), D::Vector::ZERO);
        if slips_at < f32::INFINITY {
            each_row(&link.joint, poses, &mut |row| {
                if row.bounds[0] == f32::NEG_INFINITY && !row.swings {
                    slip += row.linear * row.error;
                }
            });
        }
        let [a, b] = [nodes.get(self.bodies[0]), nodes.get(self.bodies[1])];
        let reach_squared = arms[0].length_squared()
            + arms[1].length_squared()
            + (a.gyration_squared() + b.gyration_squared());
        let frame =
            JointFrame { nodes: [a, b], arms, reach_squared, slips_at, slip: slip.length() };
        let rows = &mut all[self.first_row as usize..][..usize::from(self.capacity)];
        (self.arms, self.curvature) = (arms, 0.0);
        let mut rod = 0;
        each_row(&link.joint, poses, &mut |description| {
            let index = usize::from(self.len);
            if let Some(row) = self.add(rows, &description, &frame, scheme) {
                row.change = link.row_forces[index] * scheme.h;
                if description.curvature > self.curvature {
                    (rod, self.curvature) = (index, description.curvature);
                }
            }
        });
        if self.curvature > 0.0 {
            self.add_geometric_stiffness(rows, rod, &frame, scheme);
        }
        let rows = &mut all[self.rows()];
        self.caps.bundle(rows);
        self.project(rows, scheme);
        for row in rows.iter_mut().filter(|row| row.compliance == 0.0 && !row.is_at_bound) {
            row.change *= kept;
        }
        self.commit(rows, nodes);
    }

    /// Appends a row, if there is room.
    #[inline(never)]
    fn add<'a>(
        &mut self,
        rows: &'a mut [SolverRow<D>],
        description: &Row<D>,
        frame: &JointFrame<'_, D>,
        scheme: &Scheme,
    ) -> Option<&'a mut SolverRow<D>> {
        let row = rows.get_mut(usize::from(self.len))?;
        self.len += 1;
        row.set(description, frame, scheme);
        Some(row)
    }

    /// Damps the sideways swing of a rod that is too taut for the substep to follow, with rows
    /// across it. This is its geometric stiffness, integrated implicitly (Tournier et al. 2015).
    fn add_geometric_stiffness(
        &mut self,
        rows: &mut [SolverRow<D>],
        rod: usize,
        frame: &JointFrame<'_, D>,
        scheme: &Scheme,
    ) {
        let inverse_mass = frame.nodes[0].inverse_mass + frame.nodes[1].inverse_mass;
        let (pull, along) = (-rows[rod].change, rows[rod].jacobian.linear(1));
        let excess = pull * self.curvature * scheme.h - STABLE_MASS_SHARE / inverse_mass;
        if excess > 0.0 {
            let across = D::perpendicular(along);
            let third = D::Vector::from_fn(|axis| D::cross(along, across).get(axis));
            for direction in [across, third].into_iter().take(D::AXES - 1) {
                let damper = Row::along(direction, 0.0).sprung(0.0, excess * scheme.inverse_h);
                self.add(rows, &damper, frame, scheme);
            }
        }
    }

    /// Ends the `count`th substep: adds its forces to the link's mean, or breaks the joint.
    pub fn record<J: Constraint<D>>(
        &self,
        link: &mut JointLink<D, J>,
        rows: &[SolverRow<D>],
        count: usize,
        scheme: &Scheme,
    ) {
        if link.broken {
            return;
        }
        link.row_forces.iter_mut().skip(rows.len()).for_each(|unused| *unused = 0.0);
        for (row, kept) in rows.iter().zip(link.row_forces.iter_mut()) {
            *kept = blend_force(*kept, row.impulse * scheme.inverse_h, scheme);
        }
        let (force, torque) = self.load(rows, |index, _| link.row_forces[index]);
        let [at_force, at_torque] = self.caps.reached;
        link.broken = at_torque || at_force && link.joint.breaks_at() <= link.joint.slips_at();
        let weight = if link.broken { 1.0 } else { 1.0 / count as f32 };
        link.force = link.force * (1.0 - weight) + force * weight;
        link.torque = link.torque * (1.0 - weight) + torque * weight;
    }
}
