//! Reading bodies.

use super::Load;
use crate::world::scene::{BodyIndex, BodyRecord};
use crate::{BodyKind, ContactInfo, Pipeline, Standard, Sticky, World};
use ishigaki_core::math::{Inertia, Vector, clamp};
use ishigaki_core::storage::Storage;
use ishigaki_core::{Aabb, BodyId, Dim, Error, JointId, Pose, RigidBody, ShapeId};

/// A body of a world, to read.
pub struct BodyRef<'a, D: Dim, S: Storage, P: Pipeline<D, S> = Standard> {
    pub(super) world: &'a World<D, S, P>,
    pub(super) index: BodyIndex,
}

impl<D: Dim, S: Storage, P: Pipeline<D, S>> World<D, S, P> {
    /// A body, to read.
    pub fn body(&self, id: BodyId) -> Result<BodyRef<'_, D, S, P>, Error> {
        Ok(BodyRef { world: self, index: self.scene.bodies.find(id)? })
    }

    /// All bodies, by ascending [`BodyId::index`].
    pub fn bodies(&self) -> impl Iterator<Item = BodyRef<'_, D, S, P>> {
        self.scene.bodies.living.iter().map(|index| BodyRef { world: self, index })
    }

    /// The bodies that the last step moved, and those teleported since: all that need redrawing, except after
    /// a restore or a load.
    pub fn moved_bodies(&self) -> impl Iterator<Item = BodyRef<'_, D, S, P>> {
        self.scene.bodies.moved.iter().map(|index| BodyRef { world: self, index })
    }

    /// The body that a shape belongs to.
    pub fn body_of(&self, shape: ShapeId) -> Result<BodyId, Error> {
        Ok(self.scene.bodies.id(self.scene.shapes[self.scene.shapes.find(shape)?].body))
    }
}

impl<'a, D: Dim, S: Storage, P: Pipeline<D, S>> BodyRef<'a, D, S, P> {
    fn rigid(&self) -> &'a RigidBody<D> {
        &self.world.scene.bodies.rigid[self.index]
    }

    fn record(&self) -> &'a BodyRecord<D> {
        &self.world.scene.bodies.records[self.index]
    }

    /// Its id.
    pub fn id(&self) -> BodyId {
        self.world.scene.bodies.id(self.index)
    }

    /// What moves it.
    pub fn kind(&self) -> BodyKind {
        self.record().kind
    }

    /// The number that you gave it.
    pub fn tag(&self) -> u64 {
        self.record().tag()
    }

    /// Where its origin is.
    pub fn position(&self) -> D::Vector {
        self.pose().position
    }

    /// How it is turned: an angle from −π to π in 2D, a quaternion in 3D.
    pub fn rotation(&self) -> D::Orientation {
        self.rigid().rotation.into()
    }

    /// Its position and rotation, for transforming points.
    pub fn pose(&self) -> Pose<D> {
        self.rigid().pose()
    }

    /// Its pose a `fraction`, from 0 to 1, of the way through the last step, for smooth drawing.
    pub fn interpolated_pose(&self, fraction: f32) -> Pose<D> {
        let bodies = &self.world.scene.bodies;
        if !bodies.moved.contains(self.index) {
            return self.pose();
        }
        let fraction = clamp(fraction, 0.0, 1.0);
        let center = bodies.starts[self.index].blend(&bodies.center_pose(self.index), fraction);
        Pose { position: center.to_world(-self.rigid().local_center), rotation: center.rotation }
    }

    /// An axis-aligned box around all its shapes. It is tight, but for a mesh that is turned.
    pub fn bounds(&self) -> Aabb<D> {
        let of_shape = |index| {
            let (shape, pose) = self.world.scene.placed(index);
            shape.bounds(&pose)
        };
        let first = self.record().first_shape;
        let others = self.world.scene.shapes_of(self.index).skip(1).map(of_shape);
        others.fold(of_shape(first), Aabb::union)
    }

    /// Where its centre of mass is.
    pub fn center_of_mass(&self) -> D::Vector {
        self.rigid().center
    }

    /// The velocity of its centre of mass.
    pub fn velocity(&self) -> D::Vector {
        self.rigid().velocity
    }

    /// Its spin, in radians a second.
    pub fn angular_velocity(&self) -> D::Angular {
        self.rigid().angular_velocity
    }

    /// The velocity of the point of it that is at `point`.
    pub fn velocity_at(&self, point: D::Vector) -> D::Vector {
        self.rigid().velocity_at(point - self.rigid().center)
    }

    /// Its mass; 0 unless it is dynamic.
    pub fn mass(&self) -> f32 {
        self.world.scene.bodies.mass(self.index)
    }

    /// Its angular momentum about its centre of mass.
    pub fn angular_momentum(&self) -> D::Angular {
        self.rigid().inverse_inertia.inverted().times(self.angular_velocity())
    }

    /// Its inertia about its centre of mass, in its own axes; 0 unless it is dynamic and can turn.
    pub fn inertia(&self) -> D::Inertia {
        self.rigid().local_inverse_inertia.inverted()
    }

    /// Its energy of motion, spin included.
    pub fn kinetic_energy(&self) -> f32 {
        0.5 * (self.mass() * self.velocity().length_squared()
            + self.angular_momentum().dot(self.angular_velocity()))
    }

    /// Its linear and angular damping.
    pub fn damping(&self) -> (f32, f32) {
        (self.rigid().linear_damping, self.rigid().angular_damping)
    }

    /// How much of gravity it feels.
    pub fn gravity_scale(&self) -> f32 {
        self.rigid().gravity_scale
    }

    /// Whether it is kept from turning.
    pub fn is_rotation_locked(&self) -> bool {
        self.record().rotation_locked
    }

    /// How it sticks to others, if it does.
    pub fn sticky(&self) -> Option<Sticky> {
        Some(self.world.features.sticking.of(&self.world.scene, self.index))
            .filter(|sticky| sticky.is_on())
    }

    /// Whether steps pass it by: it is fixed, or at rest.
    pub fn is_asleep(&self) -> bool {
        !self.world.scene.bodies.awake.contains(self.index)
    }

    /// Whether it has left the range of the world; see [`Event::SetAside`](crate::Event::SetAside).
    pub fn is_set_aside(&self) -> bool {
        self.record().set_aside
    }

    /// The earliest of its [`shapes`](Self::shapes), which for most bodies is the only one.
    pub fn first_shape(&self) -> ShapeId {
        self.world.scene.shapes.id(self.record().first_shape)
    }

    /// Its shapes, in the order that they were added.
    pub fn shapes(&self) -> impl Iterator<Item = ShapeId> + use<'a, D, S, P> {
        let scene = &self.world.scene;
        scene.shapes_of(self.index).map(|shape| scene.shapes.id(shape))
    }

    /// Its joints, newest first. After a load of the scene alone, they may be in another order.
    pub fn joints(&self) -> impl Iterator<Item = JointId> + use<'a, D, S, P> {
        let scene = &self.world.scene;
        scene.joints_of(self.index).map(|end| scene.joints.id(end.joint))
    }

    /// Where it touched other bodies at the end of the last step, asleep or not.
    ///
    /// A character that stands on something can jump, and walks relative to it:
    ///
    /// ```
    /// use ishigaki::d2::{Body, Shape, Vec2, World};
    ///
    /// let mut world = World::new();
    /// world.add_body(Body::kinematic(Shape::cuboid(Vec2::new(2.0, 0.5))).velocity(Vec2::X))?;
    /// let hero = Body::dynamic(Shape::capsule(0.25, 0.25)).lock_rotation(true).friction(0.0);
    /// let hero = world.add_body(hero.at(Vec2::Y))?;
    /// world.step(1.0 / 60.0)?;
    ///
    /// let ground = world.body(hero)?.contacts().find(|contact| contact.normal.y > 0.7);
    /// if let Some(ground) = ground {
    ///     let carried = world.body(ground.other)?.velocity_at(ground.points()[0]);
    ///     world.body_mut(hero)?.set_velocity(carried + Vec2::Y * 5.0)?;
    /// }
    /// assert_eq!(world.body(hero)?.velocity(), Vec2::new(1.0, 5.0));
    /// # Ok::<(), ishigaki::Error>(())
    /// ```
    pub fn contacts(&self) -> impl Iterator<Item = ContactInfo<D>> + use<'a, D, S, P> {
        let scene = &self.world.scene;
        scene.contacts_of(self.index).filter_map(|end| ContactInfo::new(scene, &end))
    }

    /// The [loads](World::loads) on it. It is the first body of each.
    pub fn loads(&self) -> impl Iterator<Item = Load<D>> + use<'a, D, S, P> {
        let (scene, body) = (&self.world.scene, self.index);
        scene.contacts_of(body).filter_map(move |end| Load::new(scene, end.contact, body))
    }
}

impl<D: Dim, S: Storage, P: Pipeline<D, S>> Clone for BodyRef<'_, D, S, P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<D: Dim, S: Storage, P: Pipeline<D, S>> Copy for BodyRef<'_, D, S, P> {}

impl<D: Dim, S: Storage, P: Pipeline<D, S>> core::fmt::Debug for BodyRef<'_, D, S, P> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("BodyRef")
            .field("id", &self.id())
            .field("pose", &self.pose())
            .finish_non_exhaustive()
    }
}
