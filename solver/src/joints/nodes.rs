//! Jointed bodies, as they move within a step.

use super::padded::{Matrix, Padded};
use crate::integrate::{MAX_TUMBLE_ANGLE, tumble};
use crate::motion::Packed;
use crate::scheme::Scheme;
use core::ops::Range;
use ishigaki_core::math::{Inertia, Rotation, Vector};
use ishigaki_core::{Dim, RigidBody};

/// The least inertia of a body, as a multiple of `h² × force × arm`. Below about 0.7, long chains
/// shake apart.
const MIN_INERTIA_RATIO: f32 = 1.25;
/// The squared turns in one substep for which an anchor's arc is corrected for. Below 0.12 radians
/// the arc is as good as straight, and above 1.5 the correction does not converge.
const ARC_TURNS_SQUARED: Range<f32> = 0.12 * 0.12..1.5 * 1.5;

/// A body at the start of a substep.
#[derive(Clone, Copy, Debug)]
pub(super) struct Node<D: Dim> {
    /// Both are zero unless the body is active and dynamic.
    pub inverse_mass: f32,
    /// The inverse inertia, as the spin from a unit angular impulse about x, y and z.
    pub spins: Matrix<D>,
    pub rotation: D::Rotation,
    /// Where the centre of mass was when the step began, and how far it has moved and turned since.
    pub start: Padded<D>,
    pub displacement: Padded<D>,
    turn: D::Angular,
    /// What the gyroscopic term added to the spin in this substep, if the body spins fast enough to
    /// need it in each.
    precession: Option<D::Angular>,
}

impl<D: Dim> Node<D> {
    pub fn world() -> Self {
        Self {
            inverse_mass: 0.0,
            spins: [Padded::zero(); 3],
            rotation: D::Rotation::IDENTITY,
            start: Padded::zero(),
            displacement: Padded::zero(),
            turn: D::Angular::ZERO,
            precession: None,
        }
    }

    /// `load` is the sum of force times arm over the body's joints.
    pub fn new(body: &mut RigidBody<D>, moves: bool, load: f32, scheme: &Scheme) -> Self {
        let mut node =
            Self { rotation: body.rotation, start: Padded::new(body.center), ..Self::world() };
        if moves {
            raise_inertia(body, MIN_INERTIA_RATIO * load * scheme.h * scheme.h);
            node.inverse_mass = body.inverse_mass;
            let precesses = D::AXES == 3
                && body.angular_velocity.length_squared() * scheme.dt * scheme.dt
                    > MAX_TUMBLE_ANGLE * MAX_TUMBLE_ANGLE
                && !body.inverse_inertia.is_uniform();
            node.precession = precesses.then_some(D::Angular::ZERO);
            for (axis, spin) in node.spins[3 - D::Angular::AXES..].iter_mut().enumerate() {
                *spin = Padded::new(body.inverse_inertia.times(D::Angular::axis(axis)));
            }
        }
        node
    }

    /// Updates the pose of a body that has moved by `displacement` since the step began. Each
    /// substep's turn is composed in order: summed, they would throw a fast wheel off its axle.
    pub fn advance_to(&mut self, displacement: Packed<D>) {
        self.rotation =
            D::Rotation::from_turn(displacement.angular() - self.turn).compose(self.rotation);
        (self.displacement, self.turn) = (Padded::unpack(&displacement)[0], displacement.angular());
    }

    /// Applies one substep's gyroscopic term to a fast body, so that its joints can react to it.
    /// Other bodies get theirs all at once, after the step.
    pub fn precess(&mut self, body: &RigidBody<D>, velocity: &mut Packed<D>, scheme: &Scheme) {
        let Some(repeated) = self.precession.as_mut().filter(|_| D::AXES == 3) else { return };
        let spin = velocity.angular() - *repeated;
        let inverse_inertia =
            body.inverse_inertia.rotated(self.rotation.compose(body.rotation.inverted()));
        let (_, precessed) = tumble::<D>(&inverse_inertia, spin, spin * scheme.h, scheme.h);
        (*velocity, *repeated) = (Packed::new(velocity.linear(), precessed), precessed - spin);
    }

    /// Ends the step. The integrator will rotate the body by `turn`, so this sets the rotation from
    /// which that leads to the one composed here.
    pub fn write_back(
        &mut self,
        body: &mut RigidBody<D>,
        displacement: &mut Packed<D>,
        turn: D::Angular,
    ) {
        self.advance_to(*displacement);
        body.rotation = D::Rotation::from_turn(-turn).compose(self.rotation);
        *displacement = Packed::new(displacement.linear(), turn);
        if self.precession.is_some() {
            // A uniform inertia keeps the integrator from adding the gyroscopic term again. It
            // restores the true inertia when it sets the rotation.
            body.inverse_inertia = D::Inertia::uniform(1.0);
        }
    }

    /// The spin that an angular impulse gives.
    #[inline]
    pub fn spin(&self, impulse: D::Angular) -> D::Angular {
        self.padded_spin(Padded::new(impulse)).vector()
    }

    #[inline(always)]
    fn padded_spin(&self, impulse: Padded<D>) -> Padded<D> {
        if D::AXES == 2 {
            self.spins[2] * impulse.quad()[0]
        } else {
            impulse.transform(&self.spins)
        }
    }

    /// From this centre of mass to that of `other`, with no loss of precision far from the origin.
    #[inline]
    pub fn offset_to(&self, other: &Self) -> D::Vector {
        ((other.start - self.start) + (other.displacement - self.displacement)).vector()
    }
}

/// Where `turn` takes the tip of `arm`, less the linear prediction `turn × arm`.
#[inline(never)]
fn arc_offset<D: Dim>(arm: D::Vector, turn: D::Angular) -> D::Vector {
    D::Rotation::from_turn(turn).apply(arm) - arm - D::spin_cross(turn, arm)
}

/// Raises the inertia about every axis to about `least`.
///
/// A body that is pulled taut between its anchors oscillates about the line of pull, faster as the
/// pull grows. Once a period is only a few substeps, that is unstable; more inertia slows it
/// (Andrews, Teichmann and Kry 2017). Under ordinary loads nothing changes.
fn raise_inertia<D: Dim>(body: &mut RigidBody<D>, least: f32) {
    let inverse = body.inverse_inertia;
    let diagonal = D::Angular::from_fn(|axis| inverse.times(D::Angular::axis(axis)).get(axis));
    let excess = least * diagonal.fold(|a, b| a + b);
    if excess > 1.0 {
        let inertia = inverse.inverted();
        // The angular momentum stays as it was, or the new inertia would bring energy with it.
        if inertia == D::Inertia::NONE {
            // Some axis is locked, and must stay so.
            body.inverse_inertia = inverse * (1.0 / excess);
            body.angular_velocity = body.angular_velocity / excess;
        } else {
            body.inverse_inertia =
                (inertia + D::Inertia::uniform(least - least / excess)).inverted();
            body.angular_velocity =
                body.inverse_inertia.times(inertia.times(body.angular_velocity));
        }
    }
}

/// Nodes and their velocities, by body index. Any other index is the world.
pub(super) struct Nodes<'a, D: Dim> {
    /// Where each body's node is.
    pub slots: &'a [u32],
    pub nodes: &'a [Node<D>],
    pub world: &'a Node<D>,
    pub velocities: &'a mut [Packed<D>],
}

impl<'a, D: Dim> Nodes<'a, D> {
    #[inline]
    pub fn get(&self, body: u32) -> &'a Node<D> {
        let slot = self.slots.get(body as usize);
        slot.and_then(|&slot| self.nodes.get(slot as usize)).unwrap_or(self.world)
    }

    #[inline]
    pub fn velocity(&self, body: u32) -> Packed<D> {
        self.velocities.get(body as usize).copied().unwrap_or(Packed::ZERO)
    }

    /// How far from its tangent the tip of `arm` will end the substep, as the body now spins.
    #[inline]
    pub fn arc_offset(&self, body: u32, arm: D::Vector, scheme: &Scheme) -> D::Vector {
        let turn = self.velocity(body).angular() * scheme.h;
        let square = turn.length_squared();
        if ARC_TURNS_SQUARED.contains(&square) {
            arc_offset::<D>(arm, turn)
        } else {
            D::Vector::ZERO
        }
    }

    /// Applies a linear and an angular impulse.
    #[inline(always)]
    pub fn apply_impulse(&mut self, body: u32, linear: Padded<D>, angular: Padded<D>) {
        let node = self.get(body);
        if let Some(velocity) = self.velocities.get_mut(body as usize)
            && node.inverse_mass > 0.0
        {
            let [speed, spin] = Padded::unpack(velocity);
            *velocity = Padded::pack([
                speed + linear * node.inverse_mass,
                spin + node.padded_spin(angular),
            ]);
        }
    }
}
