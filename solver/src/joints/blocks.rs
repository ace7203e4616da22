//! Any joint, as the rows that it describes, worked out for one substep.

use super::nodes::{Node, Nodes};
use super::paths::Member;
use super::tuning::{AIM_TOLERANCE, closing_speed, give, memory};
use crate::motion::Packed;
use crate::scheme::Scheme;
use core::f32::consts::TAU;
use ishigaki_core::joint::{Constraint, JointLink, PerRow, Row};
use ishigaki_core::math::{Inertia, Rotation, Vector, clamp, min, recip_or_zero, sqrt};
use ishigaki_core::{Dim, Pose, RigidBody};

/// What a row does to one body: its Jacobian.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Grip<D: Dim> {
    linear: D::Vector,
    /// About the centre of mass.
    angular: D::Angular,
}

impl<D: Dim> Grip<D> {
    /// The velocity that a unit impulse gives the body.
    pub fn response(&self, node: &Node<D>) -> Packed<D> {
        Packed::new(self.linear * node.inverse_mass, node.inverse_inertia.times(self.angular))
    }

    /// The body's share of the row's speed.
    pub fn speed(&self, velocity: &Packed<D>) -> f32 {
        self.linear.dot(velocity.linear()) + self.angular.dot(velocity.angular())
    }
}

/// One row, in impulses.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line<D: Dim> {
    /// In the order of the path.
    pub grips: [Grip<D>; 2],
    /// The torque on the link's second body about its anchor, for a unit force.
    torque: D::Angular,
    /// The speed to reach, while relaxing and while pushing.
    targets: [f32; 2],
    /// The part of the second target that allows for arcs, and the curvature of the row's own.
    swerve: f32,
    curvature: f32,
    /// How far a spring's speed falls short of its target, for a unit impulse.
    compliance: f32,
    /// How much a unit impulse closes the shortfall.
    pub response: f32,
    /// What the factorisation adds to that, in case the equations are singular.
    pub give: f32,
    pub bounds: [f32; 2],
    pub impulse: f32,
    /// Whether its impulse counts towards the joint's force limit.
    pub capped: bool,
    /// Its row of `L`, under the rows of the joint before and of its own, and its entry of `D⁻¹`.
    pub lower: [PerRow<D, f32>; 2],
    pub mass: f32,
    /// The change of impulse that is being worked out.
    pub step: f32,
}

impl<D: Dim> Line<D> {
    /// How far the speed is below its target.
    pub fn shortfall(&self, velocities: &[Packed<D>; 2], pushing: bool) -> f32 {
        let speed = self.grips[0].speed(&velocities[0]) + self.grips[1].speed(&velocities[1]);
        self.targets[usize::from(pushing)] - speed - self.compliance * self.impulse
    }

    pub fn is_bounded(&self) -> bool {
        self.capped || self.bounds != [f32::NEG_INFINITY, f32::INFINITY]
    }

    pub fn is_at_bound(&self, slipping: bool) -> bool {
        self.impulse <= self.bounds[0] || self.impulse >= self.bounds[1] || self.capped && slipping
    }
}

/// A joint.
#[derive(Clone, Copy)]
pub(super) struct Block<D: Dim> {
    pub link: u32,
    /// How many joints of the path are left, this one included.
    pub remaining: u32,
    pub bodies: [u32; 2],
    flipped: bool,
    /// From the centres of mass to the anchors, in the order of the path.
    arms: [D::Vector; 2],
    /// The greatest impulse of the capped lines together, and whether they have reached it.
    pub cap: f32,
    pub slipping: bool,
    /// Whether the lines' `lower` and `mass` are up to date.
    pub factorised: bool,
    /// How many substeps have been recorded.
    substeps: u32,
    len: usize,
    lines: PerRow<D, Line<D>>,
}

/// What all rows of a joint are measured from, in the order of the link.
struct Site<'a, D: Dim> {
    nodes: [&'a Node<D>; 2],
    arms: [D::Vector; 2],
}

impl<D: Dim> Block<D> {
    pub fn new<J: Constraint<D>>(
        member: Member,
        remaining: u32,
        link: &JointLink<D, J>,
        scheme: &Scheme,
    ) -> Self {
        let line = Line {
            grips: [Grip::default(); 2],
            torque: D::Angular::ZERO,
            targets: [0.0; 2],
            compliance: 0.0,
            swerve: 0.0,
            curvature: 0.0,
            give: 0.0,
            response: 0.0,
            bounds: [0.0; 2],
            impulse: 0.0,
            capped: false,
            lower: [PerRow::filled(0.0); 2],
            mass: 0.0,
            step: 0.0,
        };
        Self {
            link: member.link,
            remaining,
            bodies: member.bodies,
            flipped: member.flipped,
            arms: [D::Vector::ZERO; 2],
            cap: min(link.joint.slips_at(), link.joint.breaks_at()) * scheme.h,
            slipping: false,
            factorised: false,
            substeps: 0,
            len: 0,
            lines: PerRow::filled(line),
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
            nodes.push(body, linear, angular);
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
        let site = Site { nodes: [a, b], arms };
        link.joint.rows(poses, |row| self.add(&row, &site, &link.row_forces, scheme));
        self.steady(&site, scheme);
        self.enforce_cap();
        let slipping = self.slipping;
        for line in self.lines_mut() {
            if line.compliance == 0.0 && !line.is_at_bound(slipping) {
                line.impulse *= memory(scheme);
            }
        }
        self.apply(nodes, |line| line.impulse);
    }

    #[inline(never)]
    fn add(&mut self, row: &Row<D>, site: &Site<'_, D>, forces: &[f32], scheme: &Scheme) {
        let Some(line) = self.lines.get_mut(self.len) else { return };
        let force = forces.get(self.len).unwrap_or(&0.0);
        self.len += 1;
        // `plain` is the response as if the anchors were at the centres of mass.
        let (mut response, mut plain) = (0.0, 0.0);
        for (side, sign) in [(0, -1.0), (1, 1.0)] {
            let (node, axis) = (site.nodes[side], row.angular[side]);
            let angular = (axis + D::cross(site.arms[side], row.linear)) * sign;
            let grip = Grip { linear: row.linear * sign, angular };
            response += grip.speed(&grip.response(node));
            plain += row.linear.length_squared() * node.inverse_mass
                + axis.dot(node.inverse_inertia.times(axis));
            line.grips[side ^ usize::from(self.flipped)] = grip;
        }

        let [least, most] = row.bounds;
        let is_slack = least == 0.0 && row.error > 0.0 || most == 0.0 && row.error < 0.0;
        let push = closing_speed(row.error, row.linear == D::Vector::ZERO, scheme);
        (line.targets, line.compliance) = ([row.speed, row.speed - push], 0.0);
        if row.hertz > 0.0 {
            // A spring and damper, integrated implicitly (Catto 2011).
            let omega = TAU * row.hertz;
            let lag = 2.0 * row.damping + omega * scheme.h;
            line.targets = [row.speed - row.error * omega / lag; 2];
            line.compliance = min(plain / (omega * scheme.h * lag), f32::MAX);
        }
        if is_slack {
            line.targets = [row.speed - row.error * scheme.inverse_h; 2];
        }

        line.torque = row.angular[1];
        (line.swerve, line.curvature) = (0.0, row.curvature);
        line.response = response + line.compliance;
        let gap = if is_slack || row.hertz > 0.0 { 0.0 } else { row.error * row.error };
        let reach = if row.linear == D::Vector::ZERO {
            1.0
        } else {
            site.arms[0].length_squared()
                + site.arms[1].length_squared()
                + 0.5 * recip_or_zero(row.curvature * row.curvature)
        };
        line.give = response * give(gap, reach);
        line.bounds = [least * scheme.h, most * scheme.h];
        line.capped = self.cap < f32::INFINITY && row.linear != D::Vector::ZERO;
        line.impulse = clamp(force * scheme.h, line.bounds[0], line.bounds[1]);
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
                let index = self.len;
                self.add(&Row::along(direction, 0.0), site, &[], scheme);
                if let Some(line) = self.lines.get_mut(index) {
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
        link.row_forces.fill(0.0);
        for (line, kept) in self.lines().iter().zip(link.row_forces.iter_mut()) {
            *kept = line.impulse * scheme.inverse_h;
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

/// An impulse that is this share of the cap has reached it, give or take rounding.
const AT_CAP: f32 = 0.9999;
