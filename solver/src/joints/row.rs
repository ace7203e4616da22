//! One row of a joint, worked out for a substep.

use super::nodes::Node;
use super::tuning::{LEAK, bias_speed, regularization};
use super::twist::Pair;
use crate::scheme::Scheme;
use core::f32::consts::TAU;
use ishigaki_core::Dim;
use ishigaki_core::joint::Row;
use ishigaki_core::math::{Vector, min, recip_or_zero, sqrt};

/// The arm at which an angle is compared with a length, in metres. A degree is then 5 mm.
const ANGLE_ARM: f32 = 0.3;

/// What all rows of a joint are measured from.
pub(super) struct JointFrame<'a, D: Dim> {
    pub nodes: [&'a Node<D>; 2],
    /// From the centres of mass to the anchors.
    pub arms: [D::Vector; 2],
    /// The square of the joint's size: its arms, and the bodies' radii of gyration.
    pub reach_squared: f32,
    /// The force at which the joint slips, and how far it has.
    pub slips_at: f32,
    pub slip: f32,
    /// See [`Start::dropped`](super::blocks::Start::dropped).
    pub dropped: f32,
    /// The share that is added to every row's diagonal, beside that for its gap.
    pub regularization: f32,
}

impl<D: Dim> JointFrame<'_, D> {
    /// The inverse of the mass, or inertia, that a spring given in hertz is tuned to. It does not
    /// change as the bodies turn: they count as if they were held at their centres of mass, or as if
    /// they swung about the anchors.
    fn inverse_mass(&self, row: &Row<D>) -> f32 {
        let forces = [row.external - row.linear, row.linear];
        (0..2).fold(0.0, |sum, side| {
            let (node, axis, arm) = (self.nodes[side], row.angular[side], self.arms[side]);
            let (mut spin, lever) = if row.bundle == 0 {
                (axis.dot(node.spin(axis)), D::spin_cross(axis, arm))
            } else {
                (axis.length_squared() * node.mean_inverse_inertia(), arm)
            };
            if row.swings && node.inverse_mass > 0.0 {
                // The parallel-axis theorem, in inverses.
                spin /= 1.0 + spin * lever.length_squared() / node.inverse_mass;
            }
            sum + forces[side].length_squared() * node.inverse_mass + spin
        })
    }
}

/// The Jacobian of a row whose anchors are at `arms`, about the centres of mass.
#[inline(always)]
pub(super) fn jacobian<D: Dim>(row: &Row<D>, arms: &[D::Vector; 2]) -> Pair<D> {
    let (mut jacobian, first) = (Pair::zero(), row.external - row.linear);
    jacobian.set(0, first, D::cross(arms[0], first) - row.angular[0]);
    jacobian.set(1, row.linear, D::cross(arms[1], row.linear) + row.angular[1]);
    jacobian
}

/// A joint's [`Row`] as the solver works with it: in impulses, for one substep.
#[derive(Clone, Copy, Debug)]
pub(super) struct SolverRow<D: Dim> {
    pub jacobian: Pair<D>,
    /// The velocities that a unit impulse gives, if all rows before it hold.
    pub response: Pair<D>,
    /// The speed to reach, without the bias and with it.
    pub targets: [f32; 2],
    /// What the biased target allows for the curve of the bodies' paths, as a speed.
    pub arc: f32,
    /// A soft row's speed falls short of its target by this times its impulse. It is 0 if rigid.
    pub compliance: f32,
    /// `J M⁻¹ Jᵀ + compliance`.
    pub diagonal: f32,
    /// Added to the pivot, in case the equations are singular.
    pub regularization: f32,
    /// The least and the greatest impulse.
    pub bounds: [f32; 2],
    /// Accumulated, and the change to it that is being worked out.
    pub impulse: f32,
    pub change: f32,
    pub inverse_pivot: f32,
    /// See [`Row::bundled`].
    pub bundle: u8,
    /// Whether it is a torque alone.
    pub is_angle: bool,
    /// Whether its impulse is at a bound or a cap, and whether it was at the last factorisation.
    pub is_at_bound: bool,
    pub is_held: bool,
}

impl<D: Dim> SolverRow<D> {
    pub fn idle() -> Self {
        Self {
            jacobian: Pair::zero(),
            response: Pair::zero(),
            targets: [0.0; 2],
            arc: 0.0,
            compliance: 0.0,
            diagonal: 0.0,
            regularization: 0.0,
            bounds: [0.0; 2],
            impulse: 0.0,
            change: 0.0,
            inverse_pivot: 0.0,
            bundle: 0,
            is_angle: false,
            is_at_bound: false,
            is_held: false,
        }
    }

    /// Sets the row up from a joint's `description`, with no impulse and its last one in `change`. Returns by
    /// how much it is violated, in metres.
    pub fn set(&mut self, description: &Row<D>, frame: &JointFrame<'_, D>, scheme: &Scheme) -> f32 {
        let Row { error, hertz, damping, stiffness, viscosity, curvature, .. } = *description;
        let [min_force, max_force] = description.bounds;
        let is_angle = description.linear == D::Vector::ZERO;
        let jacobian = jacobian(description, &frame.arms);
        let response = jacobian.dot(&Node::response(frame.nodes, &jacobian));

        let shortfall = frame.dropped * self.change.abs() * response;
        let (mut bias, mut gap) = ([0.0, bias_speed(error, is_angle, shortfall, scheme)], 0.0);
        self.compliance = 0.0;
        if hertz > 0.0 || stiffness + viscosity > 0.0 {
            // A spring and damper, integrated implicitly: Erin Catto's soft constraint. The
            // compliance is kept finite, since it will be multiplied by an impulse that may be 0.
            let (rate, resistance, scale) = if hertz > 0.0 {
                (TAU * hertz, 2.0 * damping, frame.inverse_mass(description) / (TAU * hertz))
            } else {
                (stiffness, viscosity, 1.0)
            };
            let denominator = resistance + rate * scheme.h;
            bias = [error * rate * recip_or_zero(denominator); 2];
            self.compliance = min(scale / (scheme.h * denominator), f32::MAX);
        } else if let Some(speed) = return_speed(description, frame, scheme) {
            bias = [speed * error / frame.slip; 2];
        } else {
            gap = error;
        }
        if min_force == 0.0 && error > 0.0 || max_force == 0.0 && error < 0.0 {
            // A one-sided row with slack, such as a rope or a limit, is speculative: the slack may
            // be used up within the substep, but no more.
            (bias, gap) = ([error * scheme.inverse_h; 2], 0.0);
        }

        // The scale against which the gap counts as wide: a radian, or the size of the joint.
        let radius = recip_or_zero(curvature);
        let reach_squared =
            if is_angle { 1.0 } else { frame.reach_squared + 0.5 * radius * radius };
        self.regularization =
            response * (frame.regularization + regularization(gap * gap, reach_squared, scheme));
        self.diagonal = response + self.compliance;
        self.targets = [description.speed - bias[0], description.speed - bias[1]];
        self.bounds = [min_force * scheme.h, max_force * scheme.h];
        (self.jacobian, self.bundle, self.is_angle) = (jacobian, description.bundle, is_angle);
        (self.arc, self.impulse) = (0.0, 0.0);
        gap.abs() * if is_angle { ANGLE_ARM } else { 1.0 / scheme.length_unit }
    }

    /// The error of velocity: how far the speed is below its target.
    #[inline(always)]
    pub fn residual(&self, velocities: &Pair<D>, use_bias: bool) -> f32 {
        let give = self.compliance + if use_bias { LEAK * self.regularization } else { 0.0 };
        self.targets[usize::from(use_bias)] - self.jacobian.dot(velocities) - give * self.impulse
    }

    /// Whether it has a bound on either side.
    pub fn is_bounded(&self) -> bool {
        self.bounds != [f32::NEG_INFINITY, f32::INFINITY]
    }

    /// Whether it holds a position with any force that it takes, unlike a spring or a motor.
    pub fn is_rigid(&self) -> bool {
        self.compliance == 0.0 && self.bounds[1] - self.bounds[0] == f32::INFINITY
    }
}

/// If a joint has slipped too far to return within a substep, it returns at a real speed, which
/// relaxing keeps, and which half its force could stop in time: `v² = a d`.
fn return_speed<D: Dim>(row: &Row<D>, frame: &JointFrame<'_, D>, scheme: &Scheme) -> Option<f32> {
    if frame.slip == 0.0 || row.linear == D::Vector::ZERO {
        return None;
    }
    let speed = bias_speed(frame.slip, false, 0.0, scheme);
    let acceleration = frame.slips_at * frame.inverse_mass(row);
    (speed > acceleration * scheme.h).then(|| min(speed, sqrt(acceleration * frame.slip)))
}
