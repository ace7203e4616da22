//! A body, as a user describes it.

use crate::{Collider, Combine, Layers, Sticky};
use ishigaki_core::math::Vector;
use ishigaki_core::{Dim, Pose};

/// What moves a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BodyKind {
    /// Nothing. It costs no time in a step.
    Fixed,
    /// Only the velocity that you give it, or [`move_to`](crate::BodyMut::move_to). It pushes dynamic bodies, and is not pushed back.
    Kinematic,
    /// Gravity, forces, contacts and joints.
    Dynamic,
}

/// A body to add to a [`World`](crate::World), which checks the numbers.
///
/// ```
/// use ishigaki::d3::{Body, Shape, Vec3, World};
///
/// let mut world = World::new();
/// let ball = Body::dynamic(Shape::ball(0.1)).at(Vec3::Y).restitution(0.8);
/// world.add_body(ball)?;
/// assert!(world.add_body(ball.density(-1.0)).is_err());
/// # Ok::<(), ishigaki::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Body<D: Dim> {
    pub(crate) kind: BodyKind,
    pub(crate) collider: Collider<D>,
    pub(crate) pose: Pose<D>,
    pub(crate) velocity: D::Vector,
    pub(crate) angular_velocity: D::Angular,
    pub(crate) mass: Option<f32>,
    pub(crate) damping: [f32; 2],
    pub(crate) gravity_scale: f32,
    pub(crate) rotation_locked: bool,
    pub(crate) sticky: Option<Sticky>,
    pub(crate) tag: u64,
}

macro_rules! forward_to_collider {
    ($($method:ident($type:ty)),*) => {$(
        #[doc = concat!("[`Collider::", stringify!($method), "`] for the body's first shape.")]
        pub fn $method(self, value: $type) -> Self {
            Self { collider: self.collider.$method(value), ..self }
        }
    )*};
}

impl<D: Dim> Body<D> {
    /// A body of any kind, at rest at the origin. `shape` is a `Shape` or a [`Collider`].
    pub fn new(kind: BodyKind, shape: impl Into<Collider<D>>) -> Self {
        Self {
            kind,
            collider: shape.into(),
            pose: Pose::IDENTITY,
            velocity: D::Vector::ZERO,
            angular_velocity: D::Angular::ZERO,
            mass: None,
            damping: [0.0; 2],
            gravity_scale: 1.0,
            rotation_locked: false,
            sticky: None,
            tag: 0,
        }
    }

    /// A body that never moves.
    pub fn fixed(shape: impl Into<Collider<D>>) -> Self {
        Self::new(BodyKind::Fixed, shape)
    }

    /// A body that moves only at the velocity that you give it.
    pub fn kinematic(shape: impl Into<Collider<D>>) -> Self {
        Self::new(BodyKind::Kinematic, shape)
    }

    /// A body that falls and is pushed.
    pub fn dynamic(shape: impl Into<Collider<D>>) -> Self {
        Self::new(BodyKind::Dynamic, shape)
    }

    /// Where its origin is.
    pub fn at(mut self, position: D::Vector) -> Self {
        self.pose.position = position;
        self
    }

    /// How it is turned: an angle in radians in 2D, a unit quaternion in 3D.
    pub fn rotated(mut self, rotation: D::Orientation) -> Self {
        self.pose.rotation = rotation.into();
        self
    }

    /// Its position and rotation at once.
    pub fn posed(self, pose: Pose<D>) -> Self {
        Self { pose, ..self }
    }

    /// The velocity of its centre of mass.
    pub fn velocity(self, velocity: D::Vector) -> Self {
        Self { velocity, ..self }
    }

    /// Its spin, in radians a second.
    pub fn angular_velocity(self, angular_velocity: D::Angular) -> Self {
        Self { angular_velocity, ..self }
    }

    /// Its total mass, in place of what the densities give. They still say how it is spread.
    pub fn mass(self, mass: f32) -> Self {
        Self { mass: Some(mass), ..self }
    }

    /// The rates at which its velocity and its spin decay, per second.
    pub fn damping(self, linear: f32, angular: f32) -> Self {
        Self { damping: [linear, angular], ..self }
    }

    /// How much of gravity it feels; negative to float up.
    pub fn gravity_scale(self, gravity_scale: f32) -> Self {
        Self { gravity_scale, ..self }
    }

    /// Whether it is kept from turning, as a character is.
    pub fn lock_rotation(self, rotation_locked: bool) -> Self {
        Self { rotation_locked, ..self }
    }

    /// Makes it join the bodies that come near.
    pub fn sticky(self, sticky: Sticky) -> Self {
        Self { sticky: Some(sticky), ..self }
    }

    /// A number of your own, such as an entity or an index.
    pub fn tag(self, tag: u64) -> Self {
        Self { tag, ..self }
    }

    forward_to_collider!(
        density(f32),
        friction(f32),
        restitution(f32),
        rolling_resistance(f32),
        friction_combine(impl Into<Option<Combine>>),
        restitution_combine(impl Into<Option<Combine>>),
        surface_velocity(D::Vector),
        layers(Layers),
        sensor(bool),
        report_touches(bool),
        one_way(D::Vector)
    );
}

/// A dynamic brick in its place.
impl<D: Dim> From<ishigaki_geometry_gen::Brick<D>> for Body<D> {
    fn from(brick: ishigaki_geometry_gen::Brick<D>) -> Self {
        Self::dynamic(brick.shape()).posed(brick.pose())
    }
}
