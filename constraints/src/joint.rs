//! What a joint is made of.

use crate::{Axes, Spring};
use core::fmt;
use ishigaki_core::joint::Row;
use ishigaki_core::math::{Rotation, Vector};
use ishigaki_core::{Dim, Pose};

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
    /// Leaves only sliding along one axis.
    Slider,
    /// Leaves a wheel free to roll, to ride up and down, and to be steered.
    Wheel,
    /// Holds two points together, and can limit, brake and drive the turn about them.
    Ball,
    /// Makes one body turn in proportion to another.
    Gears,
    /// Hangs two bodies on one rope.
    Pulley,
    /// Takes away chosen freedoms.
    Lock,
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
    pub(crate) describe: Describe<D>,
    pub(crate) anchors: [D::Vector; 2],
    /// That of a hinge in 3D, a slider, a suspension, a ball's twist or the first gear.
    pub(crate) axis: D::Vector,
    /// The first body's rotation in the frame of the second, when the joint's angle is zero.
    pub(crate) rest: D::Rotation,
    pub(crate) detail: Detail<D>,
    /// What is still in the world's frame, and not yet in a body's.
    pub(crate) pending: Pending,
    /// A setting that was made although this kind does not have it.
    pub(crate) misplaced: Option<Setting>,
    /// How many rows it has, once it is attached; 0 before.
    pub(crate) row_count: u8,
    pub(crate) collide: bool,
    pub(crate) length: Option<f32>,
    pub(crate) limits: Option<(f32, f32)>,
    pub(crate) motor: Option<(f32, f32)>,
    pub(crate) motor_target: Option<f32>,
    /// Whether the motor was still short of its target when the joint last followed its bodies.
    pub(crate) is_seeking: bool,
    pub(crate) friction: f32,
    /// On the freedom that the joint leaves, and on those that it takes away.
    pub(crate) spring: Spring,
    pub(crate) softness: Spring,
    pub(crate) spring_rest: f32,
    pub(crate) max_force: f32,
    pub(crate) breaking_force: f32,
    pub(crate) breaking_torque: f32,
}

/// What only one kind of joint has. Directions are in the frame of the first body, with the second
/// at its reference.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Detail<D: Dim> {
    None,
    /// The angle when the joint last followed its bodies, within ±π, and the whole turns before it.
    Hinge {
        angle: f32,
        turns: f32,
    },
    /// `steering` is the angle and the greatest torque.
    Wheel {
        axle: D::Vector,
        steering: Option<(f32, f32)>,
    },
    /// `twist` is that when the joint last followed its bodies. Just past a limit, it may exceed π.
    Ball {
        swing_limit: Option<f32>,
        twist: f32,
        pose: D::Rotation,
    },
    /// `angles` are from the line of centres, and `slip` is the error when they were taken.
    Gears {
        axle: D::Vector,
        ratio: f32,
        angles: [f32; 2],
        slip: f32,
    },
    /// The `wheels` are in the world's frame.
    Pulley {
        wheels: [D::Vector; 2],
        ratio: f32,
    },
    /// `frame` takes the locked axes into the frame of the first body.
    Lock {
        axes: Axes,
        frame: D::Rotation,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pending {
    pub anchors: [bool; 2],
    pub axis: bool,
    pub axle: bool,
    pub reference: bool,
}

impl Pending {
    pub const NONE: Self = Self { anchors: [false; 2], axis: false, axle: false, reference: false };
}

/// The settings that only some kinds have, and that are not kept by the others.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Setting {
    Target,
    Steering,
    SwingOrPose,
    Axle,
}

/// Where a joint's rows go.
pub(crate) type Sink<'a, D> = dyn FnMut(Row<D>) + 'a;

/// The function that gives a kind's rows. Only its constructor names it, so a program links just
/// the kinds that it makes.
#[derive(Clone, Copy)]
pub(crate) struct Describe<D: Dim>(pub fn(&Joint<D>, &[Pose<D>; 2], &mut Sink<'_, D>));

/// It follows from the kind, which is compared beside it.
impl<D: Dim> PartialEq for Describe<D> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<D: Dim> fmt::Debug for Describe<D> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("..")
    }
}

impl<D: Dim> Joint<D> {
    pub(crate) fn new(kind: JointKind, anchors: [D::Vector; 2], describe: Describe<D>) -> Self {
        Self {
            kind,
            describe,
            anchors,
            axis: D::Vector::axis(0),
            rest: D::Rotation::IDENTITY,
            detail: Detail::None,
            pending: Pending { anchors: [true; 2], axis: true, axle: true, reference: true },
            misplaced: None,
            row_count: 0,
            collide: true,
            length: None,
            limits: None,
            motor: None,
            motor_target: None,
            is_seeking: false,
            friction: 0.0,
            spring: Spring::NONE,
            softness: Spring::NONE,
            spring_rest: 0.0,
            max_force: f32::INFINITY,
            breaking_force: f32::INFINITY,
            breaking_torque: f32::INFINITY,
        }
    }

    pub(crate) fn is_attached(&self) -> bool {
        self.row_count > 0
    }
}
