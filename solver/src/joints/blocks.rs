//! Any joint, as the rows that it describes, worked out for one substep.

use super::each_row;
use super::line::{Line, Site};
use super::nodes::{Node, Nodes};
use super::padded::Padded;
use super::paths::Member;
use super::tuning::{AIM_TOLERANCE, memory, trusted};
use crate::scheme::Scheme;
use ishigaki_core::joint::{Constraint, JointLink, PerRow, Row};
use ishigaki_core::math::{Rotation, Vector, min, sqrt};
use ishigaki_core::{Dim, Pose, RigidBody};

/// An impulse that is this share of the cap has reached it, give or take rounding.
const AT_CAP: f32 = 0.9999;

/// A joint.
#[derive(Clone, Copy)]
pub(super) struct Block<D: Dim> {
    pub link: u32,
    /// How many joints of the path come before it.
    pub place: u32,
    pub bodies: [u32; 2],
    flipped: bool,
    /// From the centres of mass to the anchors, in the order of the path.
    arms: [D::Vector; 2],
    /// The greatest impulse of the capped lines together, and whether they have reached it.
    pub cap: f32,
    pub slipping: bool,
    /// Whether the lines' `lower` and `mass` are up to date.
    pub factorised: bool,
    /// The share of its last impulse with which a substep starts.
    memory: f32,
    /// How many substeps have been recorded.
    substeps: u32,
    len: usize,
    lines: PerRow<D, Line<D>>,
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
            factorised: false,
            memory: memory(path_length, scheme),
            substeps: 0,
            len: 0,
            lines: PerRow::filled(Line::idle()),
        }
    }

    pub fn lines(&self) -> &[Line<D>] {
        self.lines.get(..self.len).unwrap_or_default()
    }

    pub fn lines_mut(&mut self) -> &mut [Line<D>] {
        self.lines.get_mut(..self.len).unwrap_or_default()
    }

    /// The sum of `term` over the capped lines.
    pub fn capped_sum(&self, term: impl Fn(&Line<D>) -> f32) -> f32 {
        self.lines().iter().filter(|line| line.capped).fold(0.0, |sum, line| sum + term(line))
    }

    /// Scales the capped lines back to the cap, and notes whether they are at it.
    pub fn enforce_cap(&mut self) {
        let (size, cap) = (sqrt(self.capped_sum(|line| line.impulse * line.impulse)), self.cap);
        self.slipping = size >= cap * AT_CAP;
        for line in self.lines_mut().iter_mut().filter(|line| line.capped && size > cap) {
            line.impulse *= cap / size;
        }
    }

    /// Applies an impulse along each line.
    pub fn apply(&self, nodes: &mut Nodes<'_, D>, impulse: fn(&Line<D>) -> f32) {
        for (side, &body) in self.bodies.iter().enumerate() {
            let (mut linear, mut angular) = (D::Vector::ZERO, D::Angular::ZERO);
            for line in self.lines() {
                linear += line.grips[side].linear * impulse(line);
                angular += line.grips[side].angular * impulse(line);
            }
            nodes.push(body, Padded::new(linear), Padded::new(angular));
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
        (self.len, self.factorised) = (0, false);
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
            each_row(&link.joint, poses, &mut |row| {
                slip += (row.linear * row.error).length_squared()
            });
        }
        let site = Site { nodes: [a, b], arms, slips_at, slip: sqrt(slip) };
        let mut forces = link.row_forces.iter();
        each_row(&link.joint, poses, &mut |row| {
            _ = self.add(&row, *forces.next().unwrap_or(&0.0), &site, scheme)
        });
        self.steady(&site, scheme);
        self.enforce_cap();
        let (slipping, memory) = (self.slipping, self.memory);
        for line in self.lines_mut() {
            if line.compliance == 0.0 && !line.is_at_bound(slipping) {
                line.impulse *= memory;
            }
        }
        self.apply(nodes, |line| line.impulse);
    }

    /// Appends a row that last carried `force`, if there is room.
    #[inline(never)]
    fn add(
        &mut self,
        row: &Row<D>,
        force: f32,
        site: &Site<'_, D>,
        scheme: &Scheme,
    ) -> Option<&mut Line<D>> {
        let line = self.lines.get_mut(self.len)?;
        self.len += 1;
        line.set(row, force, site, scheme);
        line.capped = self.cap < f32::INFINITY && row.linear != D::Vector::ZERO;
        if self.flipped {
            line.grips.swap(0, 1);
        }
        Some(line)
    }

    /// Damps the sideways swing of a rod that is too taut for the substep to follow, with rows
    /// across it. This is its geometric stiffness, integrated implicitly (Tournier et al. 2015).
    fn steady(&mut self, site: &Site<'_, D>, scheme: &Scheme) {
        let Some(rod) = self.lines().iter().find(|line| line.curvature > 0.0) else { return };
        let inverse_mass = site.nodes[0].inverse_mass + site.nodes[1].inverse_mass;
        // A quarter of the reduced mass needs no help.
        let excess = -rod.impulse * rod.curvature * scheme.h - 0.25 / inverse_mass;
        if excess > 0.0 {
            let along = rod.grips[1].linear;
            let across = D::perpendicular(along);
            let third = D::Vector::from_fn(|axis| D::cross(along, across).get(axis));
            for direction in [across, third].into_iter().take(D::AXES - 1) {
                if let Some(line) = self.add(&Row::along(direction, 0.0), 0.0, site, scheme) {
                    (line.compliance, line.capped) = (1.0 / excess, false);
                    line.response += line.compliance;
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
        link.row_forces.iter_mut().skip(self.lines().len()).for_each(|unused| *unused = 0.0);
        for (line, kept) in self.lines().iter().zip(link.row_forces.iter_mut()) {
            *kept = trusted(*kept, line.impulse * scheme.inverse_h, scheme);
            force += line.grips[usize::from(!self.flipped)].linear * *kept;
            torque += line.torque * *kept;
        }
        link.broken = self.slipping && link.joint.breaks_at() <= link.joint.slips_at();
        self.substeps += 1;
        let weight = if link.broken { 1.0 } else { 1.0 / self.substeps as f32 };
        link.force = link.force * (1.0 - weight) + force * weight;
        link.torque = link.torque * (1.0 - weight) + torque * weight;
    }
}

/// Allows in the targets for the arcs that the anchors will follow. Returns if that changed much.
pub(super) fn aim<D: Dim>(path: &mut [Block<D>], nodes: &Nodes<'_, D>, scheme: &Scheme) -> bool {
    let mut changed = false;
    for block in path {
        let (mut swerve, mut travel) = (D::Vector::ZERO, D::Vector::ZERO);
        for (body, arm) in block.bodies.into_iter().zip(block.arms) {
            let velocity = nodes.velocity(body);
            swerve = nodes.swerve(body, arm, scheme) - swerve;
            travel =
                (velocity.linear() + D::spin_cross(velocity.angular(), arm)) * scheme.h - travel;
        }
        for line in block.lines_mut().iter_mut().filter(|line| line.compliance == 0.0) {
            let direction = line.grips[1].linear;
            let sag = 0.5 * line.curvature * D::cross(direction, travel).length_squared();
            // Past a radian or so, a parabola is no guide to the arc.
            let swerve = swerve.dot(direction) + if sag * line.curvature < 0.5 { sag } else { 0.0 };
            let change = swerve - line.swerve;
            if change.abs() > AIM_TOLERANCE * scheme.length_unit {
                line.swerve = swerve;
                line.targets[1] -= change * scheme.inverse_h;
                changed = true;
            }
        }
    }
    changed
}
