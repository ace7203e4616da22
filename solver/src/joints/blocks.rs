//! The general joint: a block of the rows that it describes, rebuilt in every substep.

use super::each_row;
use super::nodes::{Node, Nodes};
use super::padded::Padded;
use super::paths::Member;
use super::row::{JointFrame, SolverRow};
use super::tuning::{ARC_TOLERANCE, blend_force, warm_start_factor};
use crate::scheme::Scheme;
use ishigaki_core::joint::{Constraint, JointLink, PerRow, Row};
use ishigaki_core::math::{Rotation, Vector, min, sqrt};
use ishigaki_core::{Dim, Pose, RigidBody};

/// An impulse that is this share of the cap has reached it, give or take rounding.
const AT_CAP: f32 = 0.9999;
/// A rod's sideways swing is stable without help while `h² × tension / length` is below this share
/// of the bodies' reduced mass.
const STABLE_MASS_SHARE: f32 = 0.25;
/// The greatest sagitta, over the radius, for which a parabola still stands for a rod's arc. It is
/// reached at a swing of one radian in a substep.
const MAX_SAGITTA_RATIO: f32 = 0.5;

/// A joint.
#[derive(Clone, Copy)]
pub(super) struct Block<D: Dim> {
    pub link: u32,
    /// How many joints of the path come before it.
    pub place: u32,
    pub bodies: [u32; 2],
    /// Whether the path runs against the link.
    flipped: bool,
    /// From the centres of mass to the anchors, in the order of the path.
    arms: [D::Vector; 2],
    /// The greatest impulse of the capped rows together, and whether they have reached it.
    pub cap: f32,
    pub slipping: bool,
    /// Whether the rows' `lower` and `inverse_pivot` are up to date.
    pub factorized: bool,
    /// The share of its last impulse with which a substep starts.
    warm_start_factor: f32,
    /// How many substeps have been recorded.
    substeps: u32,
    len: usize,
    rows: PerRow<D, SolverRow<D>>,
}

impl<D: Dim> Block<D> {
    pub fn new<J: Constraint<D>>(
        member: Member<D>,
        place: u32,
        path_length: usize,
        link: &JointLink<D, J>,
        scheme: &Scheme,
    ) -> Self {
        Self {
            link: member.link,
            place,
            bodies: member.bodies,
            flipped: member.flipped,
            arms: [D::Vector::ZERO; 2],
            cap: min(link.joint.slips_at(), link.joint.breaks_at()) * scheme.h,
            slipping: false,
            factorized: false,
            warm_start_factor: warm_start_factor(path_length, scheme),
            substeps: 0,
            len: 0,
            rows: PerRow::filled(SolverRow::idle()),
        }
    }

    pub fn rows(&self) -> &[SolverRow<D>] {
        self.rows.get(..self.len).unwrap_or_default()
    }

    pub fn rows_mut(&mut self) -> &mut [SolverRow<D>] {
        self.rows.get_mut(..self.len).unwrap_or_default()
    }

    /// The sum of `term` over the capped rows.
    pub fn capped_sum(&self, term: impl Fn(&SolverRow<D>) -> f32) -> f32 {
        self.rows().iter().filter(|row| row.capped).fold(0.0, |sum, row| sum + term(row))
    }

    /// Scales the capped rows back to the cap, and notes whether they are at it.
    pub fn enforce_cap(&mut self) {
        let (size, cap) = (sqrt(self.capped_sum(|row| row.impulse * row.impulse)), self.cap);
        self.slipping = size >= cap * AT_CAP;
        for row in self.rows_mut().iter_mut().filter(|row| row.capped && size > cap) {
            row.impulse *= cap / size;
        }
    }

    /// Applies an impulse along each row.
    pub fn apply(&self, nodes: &mut Nodes<'_, D>, impulse: fn(&SolverRow<D>) -> f32) {
        for (side, &body) in self.bodies.iter().enumerate() {
            let (mut linear, mut angular) = (D::Vector::ZERO, D::Angular::ZERO);
            for row in self.rows() {
                linear += row.jacobians[side].linear * impulse(row);
                angular += row.jacobians[side].angular * impulse(row);
            }
            nodes.apply_impulse(body, Padded::new(linear), Padded::new(angular));
        }
    }

    /// Starts a substep: asks the joint for its rows, and warm-starts them.
    pub fn prepare<J: Constraint<D>>(
        &mut self,
        link: &JointLink<D, J>,
        bodies: &[RigidBody<D>],
        nodes: &mut Nodes<'_, D>,
        scheme: &Scheme,
    ) {
        (self.len, self.factorized) = (0, false);
        if link.broken {
            return;
        }
        let indices = [0, 1].map(|side| self.bodies[side ^ usize::from(self.flipped)]);
        let [a, b] = indices.map(|body| nodes.get(body));
        // Measured from the second centre of mass, where the numbers are small.
        let centers = [b.offset_to(a), D::Vector::ZERO];
        let poses = [(0, a), (1, b)].map(|(side, Node { rotation, .. })| {
            let body = bodies.get(indices[side] as usize);
            let center = body.map_or(D::Vector::ZERO, |body| rotation.apply(body.local_center));
            Pose { position: centers[side] - center, rotation: *rotation }
        });
        let anchors = link.joint.anchors(poses);
        let arms = [anchors[0] - centers[0], anchors[1]];
        self.arms = if self.flipped { [arms[1], arms[0]] } else { arms };
        let (slips_at, mut slip) = (link.joint.slips_at(), 0.0);
        if slips_at < f32::INFINITY {
            each_row(&link.joint, poses, &mut |description| {
                slip += (description.linear * description.error).length_squared()
            });
        }
        let frame = JointFrame { nodes: [a, b], arms, slips_at, slip: sqrt(slip) };
        let mut forces = link.row_forces.iter();
        each_row(&link.joint, poses, &mut |description| {
            _ = self.add(&description, *forces.next().unwrap_or(&0.0), &frame, scheme)
        });
        self.add_geometric_stiffness(&frame, scheme);
        self.enforce_cap();
        let (slipping, warm_start_factor) = (self.slipping, self.warm_start_factor);
        for row in self.rows_mut() {
            if row.compliance == 0.0 && !row.is_at_bound(slipping) {
                row.impulse *= warm_start_factor;
            }
        }
        self.apply(nodes, |row| row.impulse);
    }

    /// Appends a row that last carried `force`, if there is room.
    #[inline(never)]
    fn add(
        &mut self,
        description: &Row<D>,
        force: f32,
        frame: &JointFrame<'_, D>,
        scheme: &Scheme,
    ) -> Option<&mut SolverRow<D>> {
        let row = self.rows.get_mut(self.len)?;
        self.len += 1;
        row.set(description, force, frame, scheme);
        row.capped = self.cap < f32::INFINITY && description.linear != D::Vector::ZERO;
        if self.flipped {
            row.jacobians.swap(0, 1);
        }
        Some(row)
    }

    /// Damps the sideways swing of a rod that is too taut for the substep to follow, with rows
    /// across it. This is its geometric stiffness, integrated implicitly (Tournier et al. 2015).
    fn add_geometric_stiffness(&mut self, frame: &JointFrame<'_, D>, scheme: &Scheme) {
        let Some(rod) = self.rows().iter().find(|row| row.curvature > 0.0) else { return };
        let inverse_mass = frame.nodes[0].inverse_mass + frame.nodes[1].inverse_mass;
        let excess = -rod.impulse * rod.curvature * scheme.h - STABLE_MASS_SHARE / inverse_mass;
        if excess > 0.0 {
            let along = rod.jacobians[1].linear;
            let across = D::perpendicular(along);
            let third = D::Vector::from_fn(|axis| D::cross(along, across).get(axis));
            for direction in [across, third].into_iter().take(D::AXES - 1) {
                if let Some(row) = self.add(&Row::along(direction, 0.0), 0.0, frame, scheme) {
                    (row.compliance, row.capped) = (1.0 / excess, false);
                    row.inverse_effective_mass += row.compliance;
                }
            }
        }
    }

    /// Ends a substep: adds its forces to the link's mean, or breaks the joint.
    pub fn record<J: Constraint<D>>(&mut self, link: &mut JointLink<D, J>, scheme: &Scheme) {
        if link.broken {
            return;
        }
        let (mut force, mut torque) = (D::Vector::ZERO, D::Angular::ZERO);
        link.row_forces.iter_mut().skip(self.rows().len()).for_each(|unused| *unused = 0.0);
        for (row, kept) in self.rows().iter().zip(link.row_forces.iter_mut()) {
            *kept = blend_force(*kept, row.impulse * scheme.inverse_h, scheme);
            force += row.jacobians[usize::from(!self.flipped)].linear * *kept;
            torque += row.torque * *kept;
        }
        link.broken = self.slipping && link.joint.breaks_at() <= link.joint.slips_at();
        self.substeps += 1;
        let weight = if link.broken { 1.0 } else { 1.0 / self.substeps as f32 };
        link.force = link.force * (1.0 - weight) + force * weight;
        link.torque = link.torque * (1.0 - weight) + torque * weight;
    }
}

/// Corrects the biased targets for the arcs that the anchors will follow, which a Jacobian takes to
/// be straight. Returns whether that changed enough to solve again.
pub(super) fn correct_for_arcs<D: Dim>(
    path: &mut [Block<D>],
    nodes: &Nodes<'_, D>,
    scheme: &Scheme,
) -> bool {
    let mut changed = false;
    for block in path {
        let (mut arc_offset, mut travel) = (D::Vector::ZERO, D::Vector::ZERO);
        for (body, arm) in block.bodies.into_iter().zip(block.arms) {
            let velocity = nodes.velocity(body);
            arc_offset = nodes.arc_offset(body, arm, scheme) - arc_offset;
            travel =
                (velocity.linear() + D::spin_cross(velocity.angular(), arm)) * scheme.h - travel;
        }
        for row in block.rows_mut().iter_mut().filter(|row| row.compliance == 0.0) {
            let direction = row.jacobians[1].linear;
            let sagitta = 0.5 * row.curvature * D::cross(direction, travel).length_squared();
            let is_shallow = sagitta * row.curvature < MAX_SAGITTA_RATIO;
            let arc_offset = arc_offset.dot(direction) + if is_shallow { sagitta } else { 0.0 };
            let change = arc_offset - row.arc_offset;
            if change.abs() > ARC_TOLERANCE * scheme.length_unit {
                row.arc_offset = arc_offset;
                row.targets[1] -= change * scheme.inverse_h;
                changed = true;
            }
        }
    }
    changed
}
