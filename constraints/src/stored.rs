//! An attached joint, as format 1 of a saved world holds it. The order of fields and variants is the
//! format, and must never change.

use crate::joint::{Describe, Detail, Pending};
use crate::{Axes, Joint, JointKind, Spring};
use ishigaki_core::math::{PerDim, Rotation as _};
use ishigaki_core::stored::{Rotation, Vector};
use ishigaki_core::{D2, D3, Dim, Error, Pose};
use serde::{Deserialize, Serialize};

/// The fields are those of [`Joint`].
#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub struct StoredJoint<D: Dim> {
    kind: Kind<D>,
    anchors: [Vector<D::Vector>; 2],
    axis: Vector<D::Vector>,
    rest: Rotation<D>,
    collide: bool,
    length: Option<f32>,
    limits: Option<(f32, f32)>,
    motor: Option<(f32, f32)>,
    motor_target: Option<f32>,
    is_seeking: bool,
    friction: f32,
    spring: StoredSpring,
    softness: StoredSpring,
    spring_rest: f32,
    max_force: f32,
    breaking_force: f32,
    breaking_torque: f32,
}

/// The fields are those of [`Detail`].
#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
enum Kind<D: Dim> {
    Point,
    Rod,
    Rope,
    Hinge { angle: f32, turns: f32 },
    Weld,
    Drag,
    Slider,
    Wheel { axle: Vector<D::Vector>, steering: Option<(f32, f32)> },
    Ball { swing_limit: Option<f32>, twist: f32, pose: Rotation<D> },
    Gears { axle: Vector<D::Vector>, ratio: f32, angles: [f32; 2], slip: f32 },
    Pulley { wheels: [Vector<D::Vector>; 2], ratio: f32 },
    Lock { axes: u8, frame: Rotation<D> },
}

#[derive(Serialize, Deserialize)]
enum StoredSpring {
    Hertz(f32, f32),
    Stiffness(f32, f32),
}

impl StoredSpring {
    fn new(spring: Spring) -> Self {
        match spring {
            Spring::Hertz { hertz, damping } => Self::Hertz(hertz, damping),
            Spring::Stiffness { stiffness, viscosity } => Self::Stiffness(stiffness, viscosity),
        }
    }

    fn load(self) -> Spring {
        match self {
            Self::Hertz(hertz, damping) => Spring::hertz(hertz, damping),
            Self::Stiffness(stiffness, viscosity) => Spring::stiffness(stiffness, viscosity),
        }
    }
}

/// The rows of a ball joint, in the dimension that has one.
struct BallRows;

impl PerDim for BallRows {
    type Input<D: Dim> = ();
    type Output<D: Dim> = Option<Describe<D>>;

    fn d2((): ()) -> Option<Describe<D2>> {
        None
    }

    fn d3((): ()) -> Option<Describe<D3>> {
        Some(Describe(Joint::ball_rows))
    }
}

impl<D: Dim> Kind<D> {
    fn new(joint: &Joint<D>) -> Self {
        match (joint.detail, joint.kind) {
            (Detail::Hinge { angle, turns }, _) => Self::Hinge { angle, turns },
            (Detail::Wheel { axle, steering }, _) => Self::Wheel { axle: Vector(axle), steering },
            (Detail::Ball { swing_limit, twist, pose }, _) => {
                Self::Ball { swing_limit, twist, pose: Rotation(pose) }
            }
            (Detail::Gears { axle, ratio, angles, slip }, _) => {
                Self::Gears { axle: Vector(axle), ratio, angles, slip }
            }
            (Detail::Pulley { wheels, ratio }, _) => {
                Self::Pulley { wheels: wheels.map(Vector), ratio }
            }
            (Detail::Lock { axes, frame }, _) => {
                Self::Lock { axes: axes.0, frame: Rotation(frame) }
            }
            (Detail::None, JointKind::Rod) => Self::Rod,
            (Detail::None, JointKind::Rope) => Self::Rope,
            (Detail::None, JointKind::Weld) => Self::Weld,
            (Detail::None, JointKind::Drag) => Self::Drag,
            (Detail::None, JointKind::Slider) => Self::Slider,
            (Detail::None, _) => Self::Point,
        }
    }

    fn load(self) -> Result<(JointKind, Describe<D>, Detail<D>), Error> {
        use JointKind::*;
        Ok(match self {
            Self::Point => (Point, Describe(Joint::point_rows), Detail::None),
            Self::Rod => (Rod, Describe(Joint::rod_rows), Detail::None),
            Self::Rope => (Rope, Describe(Joint::rod_rows), Detail::None),
            Self::Weld => (Weld, Describe(Joint::weld_rows), Detail::None),
            Self::Drag => (Drag, Describe(Joint::point_rows), Detail::None),
            Self::Slider => (Slider, Describe(Joint::slider_rows), Detail::None),
            Self::Hinge { angle, turns } => {
                (Hinge, Describe(Joint::hinge_rows), Detail::Hinge { angle, turns })
            }
            Self::Wheel { axle: Vector(axle), steering } => {
                (Wheel, Describe(Joint::wheel_rows), Detail::Wheel { axle, steering })
            }
            Self::Ball { swing_limit, twist, pose: Rotation(pose) } => {
                let describe =
                    D::specialize::<BallRows>(()).ok_or(Error::invalid_bytes("joints"))?;
                (Ball, describe, Detail::Ball { swing_limit, twist, pose })
            }
            Self::Gears { axle: Vector(axle), ratio, angles, slip } => {
                (Gears, Describe(Joint::gear_rows), Detail::Gears { axle, ratio, angles, slip })
            }
            Self::Pulley { wheels, ratio } => {
                let wheels = wheels.map(|wheel| wheel.0);
                (Pulley, Describe(Joint::pulley_rows), Detail::Pulley { wheels, ratio })
            }
            Self::Lock { axes, frame: Rotation(frame) } => {
                frame.check("lock's frame")?;
                (Lock, Describe(Joint::lock_rows), Detail::Lock { axes: Axes(axes), frame })
            }
        })
    }
}

impl<D: Dim> StoredJoint<D> {
    /// Of a joint that is attached.
    pub fn new(joint: &Joint<D>) -> Self {
        Self {
            kind: Kind::new(joint),
            anchors: joint.anchors.map(Vector),
            axis: Vector(joint.axis),
            rest: Rotation(joint.rest),
            collide: joint.collide,
            length: joint.length,
            limits: joint.limits,
            motor: joint.motor,
            motor_target: joint.motor_target,
            is_seeking: joint.is_seeking,
            friction: joint.friction,
            spring: StoredSpring::new(joint.spring),
            softness: StoredSpring::new(joint.softness),
            spring_rest: joint.spring_rest,
            max_force: joint.max_force,
            breaking_force: joint.breaking_force,
            breaking_torque: joint.breaking_torque,
        }
    }

    /// The joint between bodies at `poses`, if its settings are valid.
    pub fn load(self, poses: [Pose<D>; 2], length_unit: f32) -> Result<Joint<D>, Error> {
        let (kind, describe, detail) = self.kind.load()?;
        let mut joint = Joint {
            kind,
            describe,
            anchors: self.anchors.map(|anchor| anchor.0),
            axis: self.axis.0,
            rest: self.rest.0,
            detail,
            pending: Pending::NONE,
            misplaced: None,
            row_count: 0,
            collide: self.collide,
            length: self.length,
            limits: self.limits,
            motor: self.motor,
            motor_target: self.motor_target,
            is_seeking: self.is_seeking,
            friction: self.friction,
            spring: self.spring.load(),
            softness: self.softness.load(),
            spring_rest: self.spring_rest,
            max_force: self.max_force,
            breaking_force: self.breaking_force,
            breaking_torque: self.breaking_torque,
        };
        joint.check(None, length_unit)?;
        joint.count_rows(poses);
        Ok(joint)
    }
}
