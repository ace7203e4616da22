//! Jointed bodies, as they move within a step.

use super::graph::{NONE, Vertex};
use super::padded::Padded;
use super::twist::{self, Pair};
use crate::motion::Packed;
use ishigaki_core::joint::{Constraint, JointLink};
use ishigaki_core::math::{Inertia, Points, Rotation, Vector, min, recip_or_zero};
use ishigaki_core::{Dim, Pose, RigidBody};

/// A body at the start of a substep.
#[derive(Clone, Copy, Debug)]
pub(super) struct Node<D: Dim> {
    pub body: u32,
    /// Both are zero unless the body is active and dynamic.
    pub inverse_mass: f32,
    /// The inverse inertia, as the spin from a unit angular impulse about each axis.
    pub spins: D::PerSpinAxis<Padded<D>>,
    pub rotation: D::Rotation,
    /// Where the centre of mass was when the step began, and how far it has moved and turned since.
    pub start: Padded<D>,
    pub displacement: Padded<D>,
    turn: D::Angular,
    /// What has changed the spin in this substep, other than torques.
    pub unforced: D::Angular,
    /// The load that its [inertia](super::inertia) bears, and one that is being summed.
    pub capacity: f32,
    pub load: f32,
    /// Whether it has a gyroscopic term.
    pub tumbles: bool,
}

impl<D: Dim> Node<D> {
    pub fn world() -> Self {
        Self {
            body: NONE,
            inverse_mass: 0.0,
            spins: Points::filled(Padded::zero()),
            rotation: D::Rotation::IDENTITY,
            start: Padded::zero(),
            displacement: Padded::zero(),
            turn: D::Angular::ZERO,
            unforced: D::Angular::ZERO,
            capacity: f32::INFINITY,
            load: 0.0,
            tumbles: false,
        }
    }

    pub fn new(body: &mut RigidBody<D>, vertex: &Vertex) -> Self {
        let mut node = Self {
            body: vertex.body,
            rotation: body.rotation,
            start: Padded::new(body.center),
            ..Self::world()
        };
        if vertex.moves {
            node.inverse_mass = body.inverse_mass;
            node.set_inverse_inertia(&body.inverse_inertia);
            node.capacity = node.own_capacity();
            let [last, load] = vertex.loads;
            if load > node.capacity {
                // The spin has already fallen for as much inertia as the last step had.
                if last > node.capacity {
                    node.bear(min(last, load), &mut []);
                }
                node.bear(load, core::slice::from_mut(&mut body.angular_velocity));
                body.inverse_inertia = node.inverse_inertia();
            }
            node.tumbles = !body.inverse_inertia.is_uniform()
                && body.inverse_inertia.inverted() != D::Inertia::NONE;
        }
        node
    }

    /// Updates the pose of a body that has moved by `displacement` since the step began. Each
    /// substep's turn is composed in order: summed, they would throw a fast wheel off its axle.
    /// Returns the latest.
    pub fn advance_to(&mut self, displacement: Packed<D>) -> D::Rotation {
        let turn = D::Rotation::from_turn(displacement.angular() - self.turn);
        self.rotation = turn.compose(self.rotation);
        (self.displacement, self.turn) = (Padded::unpack(&displacement)[0], displacement.angular());
        turn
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
        if self.tumbles {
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
            self.spins.as_ref()[0] * impulse.quad()[0]
        } else {
            impulse.transform(self.spins.as_ref())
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
        for (axis, spin) in self.spins.as_ref().iter().enumerate() {
            let column = twist::nth_mut::<D>(matrix, D::AXES + axis);
            twist::write::<D>(column, D::Vector::ZERO, spin.vector());
        }
    }

    /// The mean over all axes.
    pub fn mean_inverse_inertia(&self) -> f32 {
        let diagonal = self.spins.as_ref().iter().enumerate();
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
    pub nodes: &'a mut [Node<D>],
    pub world: &'a Node<D>,
    pub velocities: &'a mut [Packed<D>],
    /// The velocities as the substep began.
    pub entering: &'a [Packed<D>],
}

impl<D: Dim> Nodes<'_, D> {
    #[inline]
    pub fn get(&self, body: u32) -> &Node<D> {
        let slot = self.slots.get(body as usize);
        slot.and_then(|&slot| self.nodes.get(slot as usize)).unwrap_or(self.world)
    }

    #[inline]
    pub fn velocity(&self, body: u32) -> Packed<D> {
        self.velocities.get(body as usize).copied().unwrap_or(Packed::ZERO)
    }

    #[inline]
    pub fn entering(&self, body: u32) -> Packed<D> {
        self.entering.get(body as usize).copied().unwrap_or(Packed::ZERO)
    }

    /// Adds to a body's [`load`](Node::load).
    #[inline]
    pub fn add_load(&mut self, body: u32, load: f32) {
        if let Some(node) =
            self.slots.get(body as usize).and_then(|&slot| self.nodes.get_mut(slot as usize))
        {
            node.load += load;
        }
    }

    /// See [`Node::steady`].
    #[inline]
    pub fn steady(&mut self, body: u32) -> bool {
        let index = body as usize;
        let node = self.slots.get(index).and_then(|&slot| self.nodes.get_mut(slot as usize));
        node.is_some_and(|node| node.steady(&mut self.velocities[index], &self.entering[index]))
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
        if node.inverse_mass > 0.0 {
            let change = [linear * node.inverse_mass, node.padded_spin(angular)];
            if let Some(velocity) = self.velocities.get_mut(body as usize) {
                let [speed, spin] = Padded::unpack(velocity);
                *velocity = Padded::pack([speed + change[0], spin + change[1]]);
            }
        }
    }
}
