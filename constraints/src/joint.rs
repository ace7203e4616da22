//! Making a joint, and reading it back.

use ishigaki_core::glam::{Vec2, Vec3};
use ishigaki_core::math::{Rotation, Vector};
use ishigaki_core::{D2, D3, Dim, Pose};

/// The frequency of a drag's spring: quick enough to follow a pointer, and soft enough not to jerk.
const DRAG_HERTZ: f32 = 5.0;
/// Its damping ratio: critical, so that it does not overshoot.
const DRAG_DAMPING: f32 = 1.0;

/// What a [`Joint`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum JointKind {
    /// Holds two points together.
    Point,
    /// Holds two points a set length apart. A spring is a soft rod.
    Rod,
    /// Holds two points at most a set length apart.
    Rope,
    /// Leaves only turning about one axis.
    Hinge,
    /// Leaves no freedom.
    Weld,
    /// Pulls a point towards a target.
    Drag,
}

/// A joint between two bodies. Its settings are checked when it is attached to them.
///
/// ```
/// use ishigaki_constraints::Joint;
/// use ishigaki_core::{D3, glam::Vec3};
///
/// let door = Joint::<D3>::hinge(Vec3::ZERO, Vec3::Y)
///     .limits(0.0, 1.5)
///     .motor(-1.0, 20.0)
///     .breaking_force(5_000.0)
///     .collide(false);
/// assert_eq!(door.get_limits(), Some((0.0, 1.5)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Joint<D: Dim> {
    pub(crate) kind: JointKind,
    pub(crate) anchors: [D::Vector; 2],
    /// Which anchors are still in the world's frame, and not yet in their body's.
    pub(crate) in_world: [bool; 2],
    /// A hinge's axis: in the world's frame until attached, then in the first body's.
    pub(crate) axis: D::Angular,
    /// The first body's rotation in the frame of the second, when they were joined.
    pub(crate) rest: D::Rotation,
    pub(crate) attached: bool,
    pub(crate) collide: bool,
    pub(crate) has_target: bool,
    pub(crate) length: Option<f32>,
    pub(crate) limits: Option<(f32, f32)>,
    pub(crate) motor: Option<(f32, f32)>,
    pub(crate) hertz: f32,
    pub(crate) damping: f32,
    pub(crate) max_force: f32,
    pub(crate) breaking_force: f32,
}

impl Joint<D2> {
    /// A pivot at `world_anchor` that can have [`limits`](Self::limits) and a
    /// [`motor`](Self::motor).
    pub fn hinge(world_anchor: Vec2) -> Self {
        Self { axis: 1.0, ..Self::new(JointKind::Hinge, world_anchor, world_anchor) }
    }
}

impl Joint<D3> {
    /// Lets the bodies turn only about the unit vector `world_axis` through `world_anchor`. It can
    /// have [`limits`](Self::limits) and a [`motor`](Self::motor).
    pub fn hinge(world_anchor: Vec3, world_axis: Vec3) -> Self {
        Self { axis: world_axis, ..Self::new(JointKind::Hinge, world_anchor, world_anchor) }
    }
}

impl<D: Dim> Joint<D> {
    fn new(kind: JointKind, world_a: D::Vector, world_b: D::Vector) -> Self {
        Self {
            kind,
            anchors: [world_a, world_b],
            in_world: [true; 2],
            axis: D::Angular::ZERO,
            rest: D::Rotation::IDENTITY,
            attached: false,
            collide: true,
            has_target: false,
            length: None,
            limits: None,
            motor: None,
            hertz: 0.0,
            damping: 0.0,
            max_force: f32::INFINITY,
            breaking_force: f32::INFINITY,
        }
    }

    /// Pins the bodies together at `world_anchor`, and leaves them free to turn.
    pub fn point(world_anchor: D::Vector) -> Self {
        Self::new(JointKind::Point, world_anchor, world_anchor)
    }

    /// Pins point `a`, in the first body's frame, to point `b`, in the second's.
    pub fn point_local(a: D::Vector, b: D::Vector) -> Self {
        Self::point(a).local_anchors(a, b)
    }

    /// Keeps a point on each body as far apart as they are now, or at a given
    /// [`length`](Self::length).
    pub fn rod(world_a: D::Vector, world_b: D::Vector) -> Self {
        Self::new(JointKind::Rod, world_a, world_b)
    }

    /// A [`rod`](Self::rod) that pulls but never pushes.
    pub fn rope(world_a: D::Vector, world_b: D::Vector) -> Self {
        Self::new(JointKind::Rope, world_a, world_b)
    }

    /// A [`rod`](Self::rod) with [`softness`](Self::softness).
    pub fn spring(world_a: D::Vector, world_b: D::Vector, hertz: f32, damping: f32) -> Self {
        Self::rod(world_a, world_b).softness(hertz, damping)
    }

    /// Holds the bodies as they are now, joined at `world_anchor`.
    pub fn weld(world_anchor: D::Vector) -> Self {
        Self::new(JointKind::Weld, world_anchor, world_anchor)
    }

    /// Takes hold of the second body at `world_anchor`, and pulls that point towards a
    /// [`target`](Self::target) with at most `max_force`. It is a critically damped 5 Hz spring
    /// unless given another [`softness`](Self::softness).
    pub fn drag(world_anchor: D::Vector, max_force: f32) -> Self {
        Self::new(JointKind::Drag, world_anchor, world_anchor)
            .softness(DRAG_HERTZ, DRAG_DAMPING)
            .max_force(max_force)
    }

    /// Replaces the anchors with `a`, in the first body's frame, and `b`, in the second's.
    pub fn local_anchors(self, a: D::Vector, b: D::Vector) -> Self {
        Self { anchors: [a, b], in_world: [false; 2], ..self }
    }

    /// Where a drag pulls to. The target then moves with the first body.
    pub fn target(mut self, world_target: D::Vector) -> Self {
        (self.anchors[0], self.in_world[0], self.has_target) = (world_target, true, true);
        self
    }

    /// The length of a rod or rope, or of a spring at rest.
    pub fn length(self, length: f32) -> Self {
        Self { length: Some(length), ..self }
    }

    /// Keeps a hinge's [`angle`](Self::angle) within `min..=max`, which lie between −π and π.
    pub fn limits(self, min: f32, max: f32) -> Self {
        Self { limits: Some((min, max)), ..self }
    }

    /// Lets a hinge turn all the way round again.
    pub fn without_limits(self) -> Self {
        Self { limits: None, ..self }
    }

    /// Turns a hinge's second body at `speed` radians a second against the first, with at most
    /// `max_torque`. At a speed of 0 it is a brake, and with no torque it is off.
    pub fn motor(self, speed: f32, max_torque: f32) -> Self {
        Self { motor: Some((speed, max_torque)), ..self }
    }

    /// Makes the joint a spring that swings `hertz` times a second, whatever the bodies weigh. A
    /// `damping` ratio of 1 is the least that does not overshoot. At 0 Hz the joint is rigid again.
    pub fn softness(self, hertz: f32, damping: f32) -> Self {
        Self { hertz, damping, ..self }
    }

    /// Makes the joint slip rather than carry more than `force`. Infinite by default.
    pub fn max_force(self, force: f32) -> Self {
        Self { max_force: force, ..self }
    }

    /// Makes the joint break once it carries `force`. Infinite by default.
    pub fn breaking_force(self, force: f32) -> Self {
        Self { breaking_force: force, ..self }
    }

    /// Whether the two bodies collide with each other, as they do by default.
    pub fn collide(self, collide: bool) -> Self {
        Self { collide, ..self }
    }

    /// What the joint does.
    pub fn kind(&self) -> JointKind {
        self.kind
    }

    /// The anchors in the frames of their bodies, once they are known.
    pub fn get_local_anchors(&self) -> Option<[D::Vector; 2]> {
        (self.in_world == [false; 2]).then_some(self.anchors)
    }

    /// The length of a rod, rope or spring, once it is known.
    pub fn get_length(&self) -> Option<f32> {
        self.length
    }

    /// A hinge's least and greatest angle.
    pub fn get_limits(&self) -> Option<(f32, f32)> {
        self.limits
    }

    /// A motor's speed and greatest torque.
    pub fn get_motor(&self) -> Option<(f32, f32)> {
        self.motor
    }

    /// The frequency and damping ratio, unless the joint is rigid.
    pub fn get_softness(&self) -> Option<(f32, f32)> {
        (self.hertz > 0.0).then_some((self.hertz, self.damping))
    }

    /// The force at which the joint slips.
    pub fn get_max_force(&self) -> f32 {
        self.max_force
    }

    /// The force at which the joint breaks.
    pub fn get_breaking_force(&self) -> f32 {
        self.breaking_force
    }

    /// Whether the two bodies [`collide`](Self::collide) with each other.
    pub fn get_collide(&self) -> bool {
        self.collide
    }

    /// How far an attached hinge has turned since it was attached, from −π to π, with its bodies
    /// at `poses`.
    pub fn angle(&self, poses: [Pose<D>; 2]) -> Option<f32> {
        (self.attached && self.kind == JointKind::Hinge).then(|| self.twist(self.turn(&poses)))
    }
}
