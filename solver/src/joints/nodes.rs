//! Jointed bodies, as they move within a step.

use super::graph::Vertex;
use super::padded::{Matrix, Padded};
use super::twist::{self, Pair};
use crate::integrate::{MAX_TUMBLE_ANGLE, tumble};
use crate::motion::Packed;
use crate::scheme::Scheme;
use ishigaki_core::joint::{Constraint, JointLink};
use ishigaki_core::math::{Inertia, Rotation, Vector, max, recip_or_zero};
use ishigaki_core::{Dim, Pose, RigidBody};

/// The least inertia of a body, as a multiple of `h² × force × arm`. Below about 0.7, long chains
/// shake apart.
const MIN_INERTIA_RATIO: f32 = 1.25;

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

    pub fn new(body: &mut RigidBody<D>, vertex: &Vertex, scheme: &Scheme) -> Self {
        let mut node =
            Self { rotation: body.rotation, start: Padded::new(body.center), ..Self::world() };
        if vertex.moves {
            raise_inertia(body, vertex.loads.map(|load| MIN_INERTIA_RATIO * load));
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

    /// `M⁻¹ impulses`, for two bodies.
    #[inline(always)]
    pub fn response(nodes: [&Self; 2], impulses: &Pair<D>) -> Pair<D> {
        let mut velocities = Pair::zero();
        for (side, node) in nodes.into_iter().enumerate() {
            let linear = impulses.linear(side) * node.inverse_mass;
            velocities.set(side, linear, node.spin(impulses.angular(side)));
        }
        velocities
    }

    /// Writes `M⁻¹`, as a twist for each column.
    pub fn write_inverse_mass(&self, matrix: &mut [f32]) {
        for axis in 0..D::AXES {
            let linear = D::Vector::axis(axis) * self.inverse_mass;
            twist::write::<D>(twist::nth_mut::<D>(matrix, axis), linear, D::Angular::ZERO);
        }
        for (axis, spin) in self.spins[3 - D::Angular::AXES..].iter().enumerate() {
            let column = twist::nth_mut::<D>(matrix, D::AXES + axis);
            twist::write::<D>(column, D::Vector::ZERO, spin.vector());
        }
    }

    /// The mean over all axes.
    pub fn mean_inverse_inertia(&self) -> f32 {
        let diagonal = self.spins[3 - D::Angular::AXES..].iter().enumerate();
        diagonal.fold(0.0, |sum, (axis, spin)| sum + spin.quad()[axis]) / D::Angular::AXES as f32
    }

    /// The square of the radius of gyration, or 0 for a body that cannot turn.
    pub fn gyration_squared(&self) -> f32 {
        self.inverse_mass * recip_or_zero(self.mean_inverse_inertia())
    }

    /// From this centre of mass to that of `other`, with no loss of precision far from the origin.
    #[inline]
    pub fn offset_to(&self, other: &Self) -> D::Vector {
        ((other.start - self.start) + (other.displacement - self.displacement)).vector()
    }
}

/// Raises the inertia about every axis to about `least`, where the last step had `last`.
///
/// A body that is pulled taut between its anchors oscillates about the line of pull, faster as the
/// pull grows. Once a period is only a few substeps, that is unstable; more inertia slows it
/// (Andrews, Teichmann and Kry 2017). Under ordinary loads nothing changes.
fn raise_inertia<D: Dim>(body: &mut RigidBody<D>, [last, least]: [f32; 2]) {
    let inverse = body.inverse_inertia;
    let diagonal = D::Angular::from_fn(|axis| inverse.times(D::Angular::axis(axis)).get(axis));
    let trace = diagonal.fold(|a, b| a + b);
    let excess = least * trace;
    if excess > 1.0 {
        let inertia = inverse.inverted();
        body.inverse_inertia = if inertia == D::Inertia::NONE {
            // Some axis is locked, and must stay so.
            inverse * (1.0 / excess)
        } else {
            (inertia + D::Inertia::uniform(least - least / excess)).inverted()
        };
        // The spin falls as the inertia grows, or the new inertia would bring energy with it.
        let growth = excess / max(last * trace, 1.0);
        if growth > 1.0 {
            let spin = body.angular_velocity;
            let lost = spin
                - if inertia == D::Inertia::NONE {
                    spin / excess
                } else {
                    body.inverse_inertia.times(inertia.times(spin))
                };
            body.angular_velocity = spin - lost * ((1.0 - 1.0 / growth) / (1.0 - 1.0 / excess));
        }
    }
}

/// A joint's bodies, as it should be told of them, and the arms from their centres of mass to its
/// anchors.
pub(super) struct Placement<D: Dim> {
    pub poses: [Pose<D>; 2],
    pub arms: [D::Vector; 2],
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

    /// Where a joint's bodies are, or will be once they have moved by `ahead`.
    pub fn place<J: Constraint<D>>(
        &self,
        link: &JointLink<D, J>,
        bodies: &[RigidBody<D>],
        ahead: Option<&[Packed<D>; 2]>,
    ) -> Placement<D> {
        let nodes = [self.get(link.bodies[0]), self.get(link.bodies[1])];
        // Measured from the second centre of mass, where the numbers are small.
        let mut centers = [nodes[1].offset_to(nodes[0]), D::Vector::ZERO];
        if link.joint.uses_world_frame() {
            centers = [self.world.offset_to(nodes[0]), self.world.offset_to(nodes[1])];
        }
        let mut poses = [Pose::<D>::IDENTITY; 2];
        for (side, pose) in poses.iter_mut().enumerate() {
            pose.rotation = nodes[side].rotation;
            if let Some(ahead) = ahead {
                centers[side] += ahead[side].linear();
                pose.rotation =
                    D::Rotation::from_turn(ahead[side].angular()).compose(pose.rotation);
            }
            let body = bodies.get(link.bodies[side] as usize);
            let center =
                body.map_or(D::Vector::ZERO, |body| pose.rotation.apply(body.local_center));
            pose.position = centers[side] - center;
        }
        let anchors = link.joint.anchors(poses);
        Placement { poses, arms: [anchors[0] - centers[0], anchors[1] - centers[1]] }
    }

    #[inline(always)]
    pub fn apply_impulses(&mut self, bodies: [u32; 2], impulses: &Pair<D>) {
        for (side, body) in bodies.into_iter().enumerate() {
            let (linear, angular) = (impulses.linear(side), impulses.angular(side));
            self.apply_impulse(body, Padded::new(linear), Padded::new(angular));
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
