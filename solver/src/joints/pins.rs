//! Paths of plain point joints: what [`elimination`](super::elimination) does row by row, done a joint at a time.
//!
//! The impulses `p` that change the speeds of the gaps by `b` satisfy, at each pin `k`,
//!
//! ```text
//! K[k] p[k] − C[k] p[k−1] − C[k+1]ᵀ p[k+1] = b[k]
//! ```
//!
//! where `K` is the pin's own block of `J M⁻¹ Jᵀ`, and `C` couples it to the pin before. The system
//! is block-tridiagonal, so the Thomas algorithm solves it with one pass down the path and one
//! back, given the [`factors`](super::factors).

use super::arcs::{CURVED_TURNS, FAST_TURNS, TOLERANCE};
use super::graph::{Edge, Turn};
use super::nodes::Nodes;
use super::padded::{Matrix, Padded};
use super::tuning::{bias_rate, blend_force, warm_start_factor};
use crate::motion::Packed;
use crate::scheme::Scheme;
use ishigaki_core::Dim;
use ishigaki_core::joint::JointLink;
use ishigaki_core::math::{Rotation, Vector, max, sqrt};

/// A point joint. Its impulse acts on the later body of the path.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pin<D: Dim> {
    pub link: u32,
    /// How many pins of the path come before it.
    pub place: u32,
    pub bodies: [u32; 2],
    /// −1 if the path runs against the link.
    sign: f32,
    /// From the centres of mass, in the bodies' frames and in the world's.
    pub local_arms: [Padded<D>; 2],
    pub arms: [Padded<D>; 2],
    /// The arms of the substep before.
    last_arms: [Padded<D>; 2],
    /// The velocity of the gap to reach, without the bias and with it.
    pub targets: [Padded<D>; 2],
    /// The [arc](super::arcs) that the biased target allows for.
    arc: D::Vector,
    /// Whether its path is a whole set. If so, the square of the greatest bias velocity so far.
    pub is_whole: bool,
    widest: f32,
    pub impulse: Padded<D>,
    /// The sum of the impulses of earlier substeps.
    earlier: Padded<D>,
    /// The pin's effective mass, given that all pins before it hold.
    pub mass: Matrix<D>,
    /// `C` times the mass of the pin before.
    pub lower_factor: Matrix<D>,
    /// Between the two passes, the impulse that it needs if the pins after it do nothing.
    delta: Padded<D>,
}

impl<D: Dim> Pin<D> {
    pub fn new<J>(turn: &Turn, edge: &Edge<D>, link: &JointLink<D, J>, scheme: &Scheme) -> Self {
        let (entry, exit) = (turn.end as usize % 2, 1 - turn.end as usize % 2);
        let (sign, zero) = (if entry == 1 { -1.0 } else { 1.0 }, Padded::zero());
        Self {
            link: edge.link,
            place: turn.index,
            bodies: [link.bodies[entry], link.bodies[exit]],
            sign,
            local_arms: [Padded::new(edge.arms[entry]), Padded::new(edge.arms[exit])],
            arms: [zero; 2],
            last_arms: [zero; 2],
            targets: [zero; 2],
            arc: D::Vector::ZERO,
            is_whole: turn.is_whole,
            widest: 0.0,
            impulse: Padded::new(D::Vector::from_fn(|axis| link.row_forces[axis]))
                * (sign * scheme.h),
            earlier: zero,
            mass: [zero; 3],
            lower_factor: [zero; 3],
            delta: zero,
        }
    }

    pub fn store<J>(&self, link: &mut JointLink<D, J>, scheme: &Scheme) {
        let mean = (self.earlier + self.impulse).vector::<D::Vector>() * (self.sign / scheme.dt);
        link.force = link.force.zip(mean, |old, found| blend_force(old, found, scheme));
        link.torque = D::Angular::ZERO;
        if !self.is_whole {
            // So the inertia is raised anew in each step, which damps the net.
            link.steadied_for = 0.0;
        }
        link.gap = sqrt(self.widest) / (bias_rate(scheme) * scheme.length_unit);
        for axis in 0..D::AXES {
            let force = self.impulse.quad()[axis] * self.sign * scheme.inverse_h;
            link.row_forces[axis] = blend_force(link.row_forces[axis], force, scheme);
        }
    }
}

/// Warm-starts a substep. If `repeated`, the extrapolated velocities already hold the last
/// impulses, at the last arms, and only the difference is applied.
#[inline(never)]
pub(super) fn warm_start<D: Dim>(
    path: &mut [Pin<D>],
    nodes: &mut Nodes<'_, D>,
    repeated: bool,
    scheme: &Scheme,
) {
    let (warm_start_factor, already_applied) =
        (warm_start_factor(path.len(), scheme), f32::from(repeated));
    let (mut linear, mut angular) = (Padded::zero(), Padded::zero());
    for pin in path.iter_mut() {
        let change = pin.impulse * (warm_start_factor - already_applied);
        let torque = |side: usize| {
            (pin.arms[side] * warm_start_factor - pin.last_arms[side]).cross(pin.impulse)
        };
        nodes.apply_impulse(pin.bodies[0], linear - change, angular - torque(0));
        (linear, angular) = (change, torque(1));
        pin.earlier = pin.earlier + pin.impulse * already_applied;
        pin.impulse = pin.impulse * warm_start_factor;
        (pin.last_arms, pin.arc) = (pin.arms, D::Vector::ZERO);
    }
    if let Some(last) = path.last() {
        nodes.apply_impulse(last.bodies[1], linear, angular);
    }
}

/// As [`Arcs::predict`](super::arcs::Arcs::predict). Paths that are relaxed against each other are
/// left to lose energy, which calms them.
#[inline(never)]
pub(super) fn predict_arcs<D: Dim>(path: &mut [Pin<D>], nodes: &Nodes<'_, D>, scheme: &Scheme) {
    // The velocity of an anchor after half the turn, less that at its start, to second order.
    let arc = |body: u32, arm: Padded<D>| {
        let velocity =
            nodes.entering(body) + Packed::new(D::Vector::ZERO, nodes.get(body).unforced);
        let half_turn = Padded::unpack(&velocity)[1] * (0.5 * scheme.h);
        let square = velocity.angular().length_squared() * scheme.h * scheme.h;
        let inward = half_turn.spin_cross(half_turn.spin_cross(arm));
        let scale = if square < CURVED_TURNS.end { 2.0 * scheme.inverse_h } else { 0.0 };
        (inward * (1.0 - square / 24.0) + half_turn.spin_cross(inward) * 0.5) * scale
    };
    for pin in path.iter_mut().take_while(|pin| pin.is_whole) {
        pin.widest = max(pin.widest, pin.targets[1].vector::<D::Vector>().length_squared());
        let arc = arc(pin.bodies[1], pin.arms[1]) - arc(pin.bodies[0], pin.arms[0]);
        (pin.targets, pin.arc) = ([Padded::zero() - arc, pin.targets[1] - arc], arc.vector());
    }
}

/// Whether any body of the path turns fast.
pub(super) fn is_fast<D: Dim>(path: &[Pin<D>], nodes: &Nodes<'_, D>, scheme: &Scheme) -> bool {
    let least = FAST_TURNS.start * scheme.inverse_h * scheme.inverse_h;
    let is_fast = |body| nodes.velocity(body).angular().length_squared() >= least;
    path.first().is_some_and(|pin| is_fast(pin.bodies[0]))
        || path.iter().any(|pin| is_fast(pin.bodies[1]))
}

/// Raises the inertia of any body that the path now overloads, and returns whether there was one.
#[inline(never)]
pub(super) fn steady<D: Dim>(path: &[Pin<D>], nodes: &mut Nodes<'_, D>, scheme: &Scheme) -> bool {
    for pin in path {
        let pull = pin.impulse.vector::<D::Vector>().length() * scheme.h;
        for (body, arm) in pin.bodies.into_iter().zip(pin.arms) {
            nodes.add_load(body, pull * arm.vector::<D::Vector>().length());
        }
    }
    path.iter().flat_map(|pin| pin.bodies).fold(false, |any, body| nodes.steady(body) | any)
}

/// As [`Arcs::correct`](super::arcs::Arcs::correct).
#[inline(never)]
pub(super) fn correct_arcs<D: Dim>(
    path: &mut [Pin<D>],
    nodes: &Nodes<'_, D>,
    scheme: &Scheme,
) -> bool {
    let mut changed = false;
    for pin in path {
        let turn = |side: usize| nodes.velocity(pin.bodies[side]).angular() * scheme.h;
        let turns = [turn(0), turn(1)];
        if max(turns[0].length_squared(), turns[1].length_squared()) >= FAST_TURNS.start {
            let offset = |side: usize| off_tangent::<D>(pin.arms[side].vector(), turns[side]);
            let arc = (offset(1) - offset(0)) * scheme.inverse_h;
            let change = arc - core::mem::replace(&mut pin.arc, arc);
            pin.targets[1] = pin.targets[1] - Padded::new(change);
            changed |= change.length() * scheme.h > TOLERANCE * scheme.length_unit;
        }
    }
    changed
}

/// Where `turn` takes the tip of `arm`, less the linear prediction `turn × arm`.
#[inline(never)]
fn off_tangent<D: Dim>(arm: D::Vector, turn: D::Angular) -> D::Vector {
    if turn.length_squared() < FAST_TURNS.end {
        D::Rotation::from_turn(turn).apply(arm) - arm - D::spin_cross(turn, arm)
    } else {
        D::Vector::ZERO
    }
}

/// Gives every gap of the path its target speed.
#[inline(never)]
pub(super) fn solve<D: Dim>(path: &mut [Pin<D>], nodes: &mut Nodes<'_, D>, use_bias: bool) {
    let Some(first_body) = path.first().map(|pin| pin.bodies[0]) else { return };
    let zero = Padded::zero();
    // Forward elimination.
    let (mut a, mut residual) = (Padded::unpack(&nodes.velocity(first_body)), zero);
    for pin in path.iter_mut() {
        let b = Padded::unpack(&nodes.velocity(pin.bodies[1]));
        let speed = (b[0] - a[0]) + (b[1].spin_cross(pin.arms[1]) - a[1].spin_cross(pin.arms[0]));
        let target = pin.targets[usize::from(use_bias)];
        residual = (target - speed) + residual.transform(&pin.lower_factor);
        pin.delta = residual.transform(&pin.mass);
        a = b;
    }
    // Back substitution. Each body takes the impulses of its two pins at once.
    let (mut passed, mut linear, mut angular) = (zero, zero, zero);
    for pin in path.iter_mut().rev() {
        let delta = pin.delta + passed;
        pin.impulse = pin.impulse + delta;
        nodes.apply_impulse(pin.bodies[1], linear + delta, angular + pin.arms[1].cross(delta));
        (linear, angular) = (zero - delta, delta.cross(pin.arms[0]));
        passed = delta.transform_transposed(&pin.lower_factor);
    }
    nodes.apply_impulse(first_body, linear, angular);
}
