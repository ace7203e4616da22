//! One row of a joint, worked out for a substep.

use super::nodes::Node;
use super::tuning::{bias_speed, regularization};
use crate::motion::Packed;
use crate::scheme::Scheme;
use core::f32::consts::TAU;
use ishigaki_core::Dim;
use ishigaki_core::joint::{PerRow, Row};
use ishigaki_core::math::{Vector, clamp, min, recip_or_zero, sqrt};

/// One body's part of a row's Jacobian `J`.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Jacobian<D: Dim> {
    pub linear: D::Vector,
    /// About the centre of mass.
    pub angular: D::Angular,
}

impl<D: Dim> Jacobian<D> {
    /// `M⁻¹ Jᵀ`: the velocity that a unit impulse gives the body.
    pub fn response(&self, node: &Node<D>) -> Packed<D> {
        Packed::new(self.linear * node.inverse_mass, node.spin(self.angular))
    }

    /// `J v`: the body's share of the row's speed.
    pub fn speed(&self, velocity: &Packed<D>) -> f32 {
        self.linear.dot(velocity.linear()) + self.angular.dot(velocity.angular())
    }
}

/// What all rows of a joint are measured from, in the order of the link.
pub(super) struct JointFrame<'a, D: Dim> {
    pub nodes: [&'a Node<D>; 2],
    /// From the centres of mass to the anchors.
    pub arms: [D::Vector; 2],
    /// The force at which the joint slips, and how far it has.
    pub slips_at: f32,
    pub slip: f32,
}

/// A joint's [`Row`] as the solver works with it: in impulses, for one substep.
#[derive(Clone, Copy, Debug)]
pub(super) struct SolverRow<D: Dim> {
    /// In the order of the path.
    pub jacobians: [Jacobian<D>; 2],
    /// The torque on the link's second body about its anchor, for a unit force.
    pub torque: D::Angular,
    /// The speed to reach, without the bias and with it.
    pub targets: [f32; 2],
    /// How much of the anchors' curved travel the biased target already allows for, as a length.
    pub arc_offset: f32,
    pub curvature: f32,
    /// A soft row's speed falls short of its target by this times its impulse. It is 0 if rigid.
    pub compliance: f32,
    /// `J M⁻¹ Jᵀ + compliance`.
    pub inverse_effective_mass: f32,
    /// Added to the pivot in the factorisation, in case the equations are singular.
    pub regularization: f32,
    /// The least and the greatest impulse.
    pub bounds: [f32; 2],
    /// Accumulated.
    pub impulse: f32,
    /// Whether its impulse counts towards the joint's force limit.
    pub capped: bool,
    /// Its entries of `L` in `L D Lᵀ`: under the previous joint's rows, and under its own joint's.
    pub lower: [PerRow<D, f32>; 2],
    /// Its entry of `D⁻¹`, or 0 while it is held at a bound.
    pub inverse_pivot: f32,
    /// The change of impulse that is being worked out.
    pub delta: f32,
}

impl<D: Dim> SolverRow<D> {
    pub fn idle() -> Self {
        Self {
            jacobians: [Jacobian::default(); 2],
            torque: D::Angular::ZERO,
            targets: [0.0; 2],
            arc_offset: 0.0,
            curvature: 0.0,
            compliance: 0.0,
            inverse_effective_mass: 0.0,
            regularization: 0.0,
            bounds: [0.0; 2],
            impulse: 0.0,
            capped: false,
            lower: [PerRow::filled(0.0); 2],
            inverse_pivot: 0.0,
            delta: 0.0,
        }
    }

    /// Sets the row up from a joint's `description`, warm-started with `force`. The Jacobians are
    /// left in the order of the link.
    pub fn set(
        &mut self,
        description: &Row<D>,
        force: f32,
        frame: &JointFrame<'_, D>,
        scheme: &Scheme,
    ) {
        let Row { linear, error, hertz, damping, curvature, .. } = *description;
        // `central_inverse_mass` is `J M⁻¹ Jᵀ` as if the anchors were at the centres of mass. A
        // spring is tuned to it, so that its stiffness does not change as the bodies turn.
        let (mut response, mut central_inverse_mass) = (0.0, 0.0);
        for (side, sign) in [(0, -1.0), (1, 1.0)] {
            let (node, axis) = (frame.nodes[side], description.angular[side]);
            let angular = (axis + D::cross(frame.arms[side], linear)) * sign;
            let jacobian = Jacobian { linear: linear * sign, angular };
            response += jacobian.speed(&jacobian.response(node));
            central_inverse_mass +=
                linear.length_squared() * node.inverse_mass + axis.dot(node.spin(axis));
            self.jacobians[side] = jacobian;
        }

        let ([min_force, max_force], is_angle) = (description.bounds, linear == D::Vector::ZERO);
        let (mut bias, mut gap) = ([0.0, bias_speed(error, is_angle, scheme)], 0.0);
        self.compliance = 0.0;
        if hertz > 0.0 {
            // A spring and damper, integrated implicitly: Erin Catto's soft constraint. The
            // compliance is kept finite, since it will be multiplied by an impulse that may be 0.
            let omega = TAU * hertz;
            let denominator = 2.0 * damping + omega * scheme.h;
            bias = [error * omega * recip_or_zero(denominator); 2];
            self.compliance =
                min(central_inverse_mass / (omega * scheme.h * denominator), f32::MAX);
        } else if !is_angle
            && bias_speed(frame.slip, false, scheme)
                > frame.slips_at * central_inverse_mass * scheme.h
        {
            // The joint has slipped too far to return within a substep. So it returns at a real
            // speed, which relaxing keeps, and which half its force could stop in time: `v² = a d`.
            let speed = min(
                bias_speed(frame.slip, false, scheme),
                sqrt(frame.slips_at * central_inverse_mass * frame.slip),
            );
            bias = [speed * error / frame.slip; 2];
        } else {
            gap = error;
        }
        if min_force == 0.0 && error > 0.0 || max_force == 0.0 && error < 0.0 {
            // A one-sided row with slack, such as a rope or a limit, is speculative: the slack may
            // be used up within the substep, but no more.
            (bias, gap) = ([error * scheme.inverse_h; 2], 0.0);
        }

        let [a, b] = frame.arms;
        let radius = recip_or_zero(curvature);
        // The scale against which the gap counts as wide: a radian, or the size of the joint.
        let reach_squared = if is_angle {
            1.0
        } else {
            a.length_squared() + b.length_squared() + 0.5 * radius * radius
        };
        self.regularization = response * regularization(gap * gap, reach_squared, scheme);
        self.inverse_effective_mass = response + self.compliance;
        self.targets = [description.speed - bias[0], description.speed - bias[1]];
        (self.torque, self.arc_offset, self.curvature) = (description.angular[1], 0.0, curvature);
        self.bounds = [min_force * scheme.h, max_force * scheme.h];
        self.impulse = clamp(force * scheme.h, self.bounds[0], self.bounds[1]);
    }

    /// The error of velocity: how far the speed is below its target.
    pub fn residual(&self, velocities: &[Packed<D>; 2], use_bias: bool) -> f32 {
        let speed =
            self.jacobians[0].speed(&velocities[0]) + self.jacobians[1].speed(&velocities[1]);
        self.targets[usize::from(use_bias)] - speed - self.compliance * self.impulse
    }

    pub fn is_bounded(&self) -> bool {
        self.capped || self.bounds != [f32::NEG_INFINITY, f32::INFINITY]
    }

    /// `slipping` is whether its joint is at the force limit.
    pub fn is_at_bound(&self, slipping: bool) -> bool {
        self.impulse <= self.bounds[0] || self.impulse >= self.bounds[1] || self.capped && slipping
    }
}
