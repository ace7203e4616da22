//! One row of a joint, worked out for a substep.

use super::nodes::Node;
use super::tuning::{closing_speed, give};
use crate::motion::Packed;
use crate::scheme::Scheme;
use core::f32::consts::TAU;
use ishigaki_core::Dim;
use ishigaki_core::joint::{PerRow, Row};
use ishigaki_core::math::{Vector, clamp, min, recip_or_zero, sqrt};

/// What a row does to one body: its Jacobian.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Grip<D: Dim> {
    pub linear: D::Vector,
    /// About the centre of mass.
    pub angular: D::Angular,
}

impl<D: Dim> Grip<D> {
    /// The velocity that a unit impulse gives the body.
    pub fn response(&self, node: &Node<D>) -> Packed<D> {
        Packed::new(self.linear * node.inverse_mass, node.spin(self.angular))
    }

    /// The body's share of the row's speed.
    pub fn speed(&self, velocity: &Packed<D>) -> f32 {
        self.linear.dot(velocity.linear()) + self.angular.dot(velocity.angular())
    }
}

/// What all rows of a joint are measured from, in the order of the link.
pub(super) struct Site<'a, D: Dim> {
    pub nodes: [&'a Node<D>; 2],
    /// From the centres of mass to the anchors.
    pub arms: [D::Vector; 2],
    /// The force at which the joint slips, and how far it has.
    pub slips_at: f32,
    pub slip: f32,
}

/// One row, in impulses.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line<D: Dim> {
    /// In the order of the path.
    pub grips: [Grip<D>; 2],
    /// The torque on the link's second body about its anchor, for a unit force.
    pub torque: D::Angular,
    /// The speed to reach, while relaxing and while pushing.
    pub targets: [f32; 2],
    /// The distance by which the second target allows for arcs.
    pub swerve: f32,
    pub curvature: f32,
    /// How far a spring's speed falls short of its target, for a unit impulse.
    pub compliance: f32,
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
    pub fn idle() -> Self {
        Self {
            grips: [Grip::default(); 2],
            torque: D::Angular::ZERO,
            targets: [0.0; 2],
            swerve: 0.0,
            curvature: 0.0,
            compliance: 0.0,
            response: 0.0,
            give: 0.0,
            bounds: [0.0; 2],
            impulse: 0.0,
            capped: false,
            lower: [PerRow::filled(0.0); 2],
            mass: 0.0,
            step: 0.0,
        }
    }

    /// Becomes `row`, which last carried `force`. The grips are left in the order of the link.
    pub fn set(&mut self, row: &Row<D>, force: f32, site: &Site<'_, D>, scheme: &Scheme) {
        // `plain` is the response as if the anchors were at the centres of mass.
        let (mut response, mut plain) = (0.0, 0.0);
        for (side, sign) in [(0, -1.0), (1, 1.0)] {
            let (node, axis) = (site.nodes[side], row.angular[side]);
            let angular = (axis + D::cross(site.arms[side], row.linear)) * sign;
            let grip = Grip { linear: row.linear * sign, angular };
            response += grip.speed(&grip.response(node));
            plain += row.linear.length_squared() * node.inverse_mass + axis.dot(node.spin(axis));
            self.grips[side] = grip;
        }

        let ([least, most], is_angle) = (row.bounds, row.linear == D::Vector::ZERO);
        let (mut closing, mut gap) = ([0.0, closing_speed(row.error, is_angle, scheme)], 0.0);
        self.compliance = 0.0;
        if row.hertz > 0.0 {
            // A spring and damper, integrated implicitly: Erin Catto's soft constraint.
            let omega = TAU * row.hertz;
            let lag = 2.0 * row.damping + omega * scheme.h;
            closing = [row.error * omega * recip_or_zero(lag); 2];
            self.compliance = min(plain / (omega * scheme.h * lag), f32::MAX);
        } else if !is_angle
            && closing_speed(site.slip, false, scheme) > site.slips_at * plain * scheme.h
        {
            // It has slipped too far to return within a substep, so it returns at a real speed:
            // one that half its force could stop in time.
            let speed = min(
                closing_speed(site.slip, false, scheme),
                sqrt(site.slips_at * plain * site.slip),
            );
            closing = [speed * row.error / site.slip; 2];
        } else {
            gap = row.error;
        }
        if least == 0.0 && row.error > 0.0 || most == 0.0 && row.error < 0.0 {
            // The slack may be used up within the substep, but no more.
            (closing, gap) = ([row.error * scheme.inverse_h; 2], 0.0);
        }

        let [a, b] = site.arms;
        let radius = recip_or_zero(row.curvature);
        let reach = if is_angle {
            1.0
        } else {
            a.length_squared() + b.length_squared() + 0.5 * radius * radius
        };
        self.give = response * give(gap * gap, reach, scheme);
        self.response = response + self.compliance;
        self.targets = [row.speed - closing[0], row.speed - closing[1]];
        (self.torque, self.swerve, self.curvature) = (row.angular[1], 0.0, row.curvature);
        self.bounds = [least * scheme.h, most * scheme.h];
        self.impulse = clamp(force * scheme.h, self.bounds[0], self.bounds[1]);
    }

    /// How far the speed is below its target.
    pub fn shortfall(&self, velocities: &[Packed<D>; 2], pushing: bool) -> f32 {
        let speed = self.grips[0].speed(&velocities[0]) + self.grips[1].speed(&velocities[1]);
        self.targets[usize::from(pushing)] - speed - self.compliance * self.impulse
    }

    pub fn is_bounded(&self) -> bool {
        self.capped || self.bounds != [f32::NEG_INFINITY, f32::INFINITY]
    }

    /// `slipping` is whether its joint is at the force limit.
    pub fn is_at_bound(&self, slipping: bool) -> bool {
        self.impulse <= self.bounds[0] || self.impulse >= self.bounds[1] || self.capped && slipping
    }
}
