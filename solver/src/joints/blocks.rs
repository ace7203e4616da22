//! The general joint: a block of the rows that it describes, rebuilt in every substep.

use super::bounds::Caps;
use super::each_row;
use super::graph::Edge;
use super::inertia::{LOAD_MARGIN, turning_load};
use super::nodes::{Nodes, Placement};
use super::ordering::Place;
use super::row::{JointFrame, SolverRow};
use super::tuning::blend_force;
use super::twist::{self, Pair};
use crate::scheme::Scheme;
use core::ops::Range;
use ishigaki_core::joint::{Constraint, JointLink, Row};
use ishigaki_core::math::{Vector, max, min, recip_or_zero};
use ishigaki_core::{Dim, RigidBody};

/// A rod's sideways swing is stable without help while `h² × tension / length` is below this share
/// of the bodies' reduced mass.
const STABLE_MASS_SHARE: f32 = 0.25;

/// How the joints of a system start a substep.
#[derive(Clone, Copy)]
pub(super) struct Start {
    /// The share of its last force that a rigid row keeps.
    pub kept: f32,
    /// The share that it loses and no exact solve restores: none, save in a dense set.
    pub dropped: f32,
    /// What is added to the pivot of a row through the centres of mass, in 1/kg.
    pub regularization: f32,
}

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
    /// The greatest of its rows', and which row has it.
    pub curvature: f32,
    rod: u8,
    /// The greatest `h² × tension / length` of that row with which it is stable.
    stable_pull: f32,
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
            rod: 0,
            stable_pull: 0.0,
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
        if rows.iter().all(|row| row.change == 0.0) {
            return;
        }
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

    /// Starts a substep: asks the joint for its rows, which are among `all`, and leaves their last
    /// impulses in `change`.
    pub fn prepare<J: Constraint<D>>(
        &mut self,
        link: &mut JointLink<D, J>,
        all: &mut [SolverRow<D>],
        start: Start,
        (bodies, nodes): (&[RigidBody<D>], &Nodes<'_, D>),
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
        let frame = JointFrame {
            nodes: [a, b],
            arms,
            reach_squared,
            slips_at,
            slip: slip.length(),
            dropped: start.dropped,
            regularization: start.regularization * recip_or_zero(a.inverse_mass + b.inverse_mass),
        };
        let rows = &mut all[self.first_row as usize..][..usize::from(self.capacity)];
        (self.arms, self.curvature) = (arms, 0.0);
        let mut gap = 0.0;
        each_row(&link.joint, poses, &mut |description| {
            let index = self.len;
            gap = max(
                gap,
                self.add(
                    rows,
                    &description,
                    link.row_forces.get(usize::from(index)),
                    &frame,
                    scheme,
                ),
            );
            if description.curvature > self.curvature && index < self.len {
                (self.rod, self.curvature) = (index, description.curvature);
            }
        });
        if self.curvature > 0.0 {
            self.add_geometric_stiffness(rows, &frame, scheme);
        }
        let rows = &mut all[self.rows()];
        self.caps.bundle(rows);
        self.project(rows, scheme);
        if self.caps.reached == [false; 2] {
            link.gap = max(link.gap, gap);
        }
        for row in rows.iter_mut().filter(|row| row.compliance == 0.0 && !row.is_at_bound) {
            row.change *= start.kept;
        }
    }

    /// Appends a row that last carried `force`, if there is room, and returns its gap.
    #[inline(never)]
    fn add(
        &mut self,
        rows: &mut [SolverRow<D>],
        description: &Row<D>,
        force: Option<&f32>,
        frame: &JointFrame<'_, D>,
        scheme: &Scheme,
    ) -> f32 {
        let Some(row) = rows.get_mut(usize::from(self.len)) else { return 0.0 };
        self.len += 1;
        row.change = force.map_or(0.0, |force| force * scheme.h);
        row.set(description, frame, scheme)
    }

    /// Damps the sideways swing of a rod that is too taut for the substep to follow, with rows
    /// across it. This is its geometric stiffness, integrated implicitly (Tournier et al. 2015).
    fn add_geometric_stiffness(
        &mut self,
        rows: &mut [SolverRow<D>],
        frame: &JointFrame<'_, D>,
        scheme: &Scheme,
    ) {
        let at_anchor = |side: usize| {
            let node = frame.nodes[side];
            node.inverse_mass + node.mean_inverse_inertia() * frame.arms[side].length_squared()
        };
        let (rod, stable) =
            (&rows[usize::from(self.rod)], STABLE_MASS_SHARE / (at_anchor(0) + at_anchor(1)));
        let (pull, along) = (-rod.change * self.curvature * scheme.h, rod.jacobian.linear(1));
        let excess = pull - stable;
        self.stable_pull = max(pull, stable);
        if excess > 0.0 {
            let across = D::perpendicular(along);
            let third = D::Vector::from_fn(|axis| D::cross(along, across).get(axis));
            for direction in [across, third].into_iter().take(D::AXES - 1) {
                let damper = Row::along(direction, 0.0).sprung(0.0, excess * scheme.inverse_h);
                self.add(rows, &damper, None, frame, scheme);
            }
        }
    }

    /// Adds what its `rows` now carry to the loads on its bodies. Returns whether a rod has become
    /// much too taut.
    pub fn weigh(&self, rows: &[SolverRow<D>], nodes: &mut Nodes<'_, D>, scheme: &Scheme) -> bool {
        let (impulse, angular) = self.load(rows, |_, row| row.impulse);
        let (pull, twist) = (impulse.length(), turning_load::<D>(angular));
        for (body, arm) in self.bodies.into_iter().zip(self.arms) {
            nodes.add_load(body, (pull * arm.length() + twist) * scheme.h);
        }
        let rod = rows.get(usize::from(self.rod));
        rod.is_some_and(|rod| {
            -rod.impulse * self.curvature * scheme.h > LOAD_MARGIN * self.stable_pull
        })
    }

    /// Keeps the forces of its `rows` for the next warm start.
    pub fn store<J>(&self, link: &mut JointLink<D, J>, rows: &[SolverRow<D>], scheme: &Scheme) {
        link.row_forces.iter_mut().skip(rows.len()).for_each(|unused| *unused = 0.0);
        for (row, kept) in rows.iter().zip(link.row_forces.iter_mut()) {
            *kept = blend_force(*kept, row.impulse * scheme.inverse_h, scheme);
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
        self.store(link, rows, scheme);
        let (force, torque) = self.load(rows, |index, _| link.row_forces[index]);
        let [at_force, at_torque] = self.caps.reached;
        link.broken = at_torque || at_force && link.joint.breaks_at() <= link.joint.slips_at();
        let weight = if link.broken { 1.0 } else { 1.0 / count as f32 };
        link.force = link.force * (1.0 - weight) + force * weight;
        link.torque = link.torque * (1.0 - weight) + torque * weight;
    }
}
