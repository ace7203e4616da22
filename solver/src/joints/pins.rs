//! Paths of plain point joints: what [`band`](super::band) does row by row, done a joint at a time.
//!
//! The impulses `p` that change the speeds of the gaps by `b` satisfy, at each pin `k`,
//!
//! ```text
//! K[k] p[k] − C[k] p[k−1] − C[k+1]ᵀ p[k+1] = b[k]
//! ```
//!
//! where `K` is how a pin answers its own impulse, and `C` how it answers that of the pin before.
//! The Thomas algorithm solves this with one pass down the path and one back, given the
//! [`factors`](super::factors).

use super::nodes::Nodes;
use super::padded::{Matrix, Padded};
use super::paths::Member;
use super::tuning::{AIM_TOLERANCE, memory, trusted};
use crate::scheme::Scheme;
use ishigaki_core::Dim;
use ishigaki_core::joint::JointLink;
use ishigaki_core::math::Vector;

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
    /// The speed at which the gap should open while pushing, and the swerve that this allows for.
    pub target: Padded<D>,
    swerve: D::Vector,
    impulse: Padded<D>,
    /// The sum of the impulses of earlier substeps.
    earlier: Padded<D>,
    /// The mass that the pin moves, with all pins before it holding.
    pub mass: Matrix<D>,
    /// `C` times the mass of the pin before.
    pub carry: Matrix<D>,
    /// Between the two passes, the impulse that it needs if the pins after it do nothing.
    step: Padded<D>,
}

impl<D: Dim> Pin<D> {
    pub fn new<J>(member: Member<D>, place: u32, link: &JointLink<D, J>, scheme: &Scheme) -> Self {
        let (sign, zero) = (if member.flipped { -1.0 } else { 1.0 }, Padded::zero());
        Self {
            link: member.link,
            place,
            bodies: member.bodies,
            sign,
            local_arms: [Padded::new(member.arms[0]), Padded::new(member.arms[1])],
            arms: [zero; 2],
            last_arms: [zero; 2],
            target: zero,
            swerve: D::Vector::ZERO,
            impulse: Padded::new(D::Vector::from_fn(|axis| link.row_forces[axis]))
                * (sign * scheme.h),
            earlier: zero,
            mass: [zero; 3],
            carry: [zero; 3],
            step: zero,
        }
    }

    pub fn store<J>(&self, link: &mut JointLink<D, J>, scheme: &Scheme) {
        let mean = (self.earlier + self.impulse).vector::<D::Vector>() * (self.sign / scheme.dt);
        link.force = link.force.zip(mean, |old, found| trusted(old, found, scheme));
        link.torque = D::Angular::ZERO;
        for axis in 0..D::AXES {
            let force = self.impulse.quad()[axis] * self.sign * scheme.inverse_h;
            link.row_forces[axis] = trusted(link.row_forces[axis], force, scheme);
        }
    }
}

/// Starts a substep from the last impulses. If `repeated`, the velocities already hold them, at
/// the last arms.
#[inline(never)]
pub(super) fn warm_start<D: Dim>(
    path: &mut [Pin<D>],
    nodes: &mut Nodes<'_, D>,
    repeated: bool,
    scheme: &Scheme,
) {
    let (memory, held) = (memory(path.len(), scheme), f32::from(repeated));
    let (mut linear, mut angular) = (Padded::zero(), Padded::zero());
    for pin in path.iter_mut() {
        let change = pin.impulse * (memory - held);
        let torque =
            |side: usize| (pin.arms[side] * memory - pin.last_arms[side]).cross(pin.impulse);
        nodes.push(pin.bodies[0], linear - change, angular - torque(0));
        (linear, angular) = (change, torque(1));
        pin.earlier = pin.earlier + pin.impulse * held;
        pin.impulse = pin.impulse * memory;
        (pin.last_arms, pin.swerve) = (pin.arms, D::Vector::ZERO);
    }
    if let Some(last) = path.last() {
        nodes.push(last.bodies[1], linear, angular);
    }
}

/// Allows in the targets for the arcs that the anchors will follow. Returns if that changed much.
#[inline(never)]
pub(super) fn aim<D: Dim>(path: &mut [Pin<D>], nodes: &Nodes<'_, D>, scheme: &Scheme) -> bool {
    let mut changed = false;
    for pin in path {
        let swerve = nodes.swerve(pin.bodies[1], pin.arms[1].vector(), scheme)
            - nodes.swerve(pin.bodies[0], pin.arms[0].vector(), scheme);
        if swerve != pin.swerve {
            let change = swerve - core::mem::replace(&mut pin.swerve, swerve);
            pin.target = pin.target - Padded::new(change * scheme.inverse_h);
            changed |= change.length() > AIM_TOLERANCE * scheme.length_unit;
        }
    }
    changed
}

/// Gives every gap of the path its target speed.
#[inline(never)]
pub(super) fn solve<D: Dim>(path: &mut [Pin<D>], nodes: &mut Nodes<'_, D>, pushing: bool) {
    let Some(first_body) = path.first().map(|pin| pin.bodies[0]) else { return };
    let zero = Padded::zero();
    let (mut a, mut shortfall) = (Padded::unpack(&nodes.velocity(first_body)), zero);
    for pin in path.iter_mut() {
        let b = Padded::unpack(&nodes.velocity(pin.bodies[1]));
        let speed = (b[0] - a[0]) + (b[1].spin_cross(pin.arms[1]) - a[1].spin_cross(pin.arms[0]));
        let target = if pushing { pin.target } else { zero };
        shortfall = (target - speed) + shortfall.through(&pin.carry);
        pin.step = shortfall.through(&pin.mass);
        a = b;
    }
    // Each body takes the impulses of its two pins at once.
    let (mut passed, mut linear, mut angular) = (zero, zero, zero);
    for pin in path.iter_mut().rev() {
        let step = pin.step + passed;
        pin.impulse = pin.impulse + step;
        nodes.push(pin.bodies[1], linear + step, angular + pin.arms[1].cross(step));
        (linear, angular) = (zero - step, step.cross(pin.arms[0]));
        passed = step.back_through(&pin.carry);
    }
    nodes.push(first_body, linear, angular);
}
