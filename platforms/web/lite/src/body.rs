//! A body with its one shape, which is centred on it.

use crate::limits::{GREATEST_INERTIA, GREATEST_MASS, LEAST_MASS, Limits};
use crate::tolerances::Tolerances;
use crate::{Aabb, Pose, Shape};
use ishigaki_core::glam::{Vec2, Vec4, Vec4Swizzles};
use ishigaki_core::math::{Rot2, Rotation, min, recip_or_zero};
use ishigaki_core::{Error, RigidBody};

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Dynamic,
    Fixed,
    Kinematic,
}

/// A linear part and an angular one, as x, y, angle, angle. `rows.rs` says why the angle comes twice.
pub type Motion = Vec4;

pub fn motion(linear: Vec2, angular: f32) -> Motion {
    Vec4::new(linear.x, linear.y, angular, angular)
}

#[derive(Clone, Copy)]
pub struct Body {
    pub velocity: Motion,
    /// Of the mass and of the inertia.
    pub inverse_mass: Motion,
    /// Since the step began. Added to `pose` in each substep, slow motion would be lost to rounding.
    pub travel: Motion,
    pub damping: Motion,
    pub gravity_scale: f32,
    /// As the step began, and as the one before did.
    pub pose: Pose,
    pub previous: Pose,
    pub kind: Kind,

    pub shape: Shape,
    pub local_rotation: Rot2,
    pub density: f32,
    pub friction: f32,
    pub restitution: f32,
    pub given_mass: Option<f32>,
    pub is_rotation_locked: bool,

    pub mass: f32,
    pub inner_radius: f32,
    pub outer_radius: f32,
    /// How far a turn of one radian can move its outline: not at all, for a ball.
    pub swing: f32,
    /// Of its shape at `pose`.
    pub bounds: Aabb,

    pub is_awake: bool,
    /// It has left the range of the world, and waits to be teleported.
    pub is_set_aside: bool,
    pub rest: crate::islands::Rest,
}

impl Body {
    pub const DEFAULT: Self = Self {
        velocity: Vec4::ZERO,
        inverse_mass: Vec4::ZERO,
        travel: Vec4::ZERO,
        damping: Vec4::ZERO,
        gravity_scale: 1.0,
        pose: Pose::IDENTITY,
        previous: Pose::IDENTITY,
        kind: Kind::Fixed,
        shape: Shape::ball(0.0),
        local_rotation: Rot2::IDENTITY,
        density: 1000.0,
        friction: 0.5,
        restitution: 0.0,
        given_mass: None,
        is_rotation_locked: false,
        mass: 0.0,
        inner_radius: 0.0,
        outer_radius: 0.0,
        swing: 0.0,
        bounds: Aabb { min: Vec2::ZERO, max: Vec2::ZERO },
        is_awake: false,
        is_set_aside: false,
        rest: crate::islands::Rest::NONE,
    };

    pub fn is_dynamic(&self) -> bool {
        self.kind == Kind::Dynamic
    }

    pub fn tolerances(&self, unit: f32) -> Tolerances {
        Tolerances::new(self.inner_radius, unit)
    }

    /// Where it has got to within the step.
    #[inline(never)]
    pub fn present_pose(&self) -> Pose {
        let Pose { position, rotation } = self.pose;
        let turn = self.travel.z;
        let rotation = if turn == 0.0 { rotation } else { rotation.turned(turn) };
        Pose { position: position + self.travel.xy(), rotation }
    }

    #[inline(never)]
    pub fn shape_pose(&self) -> Pose {
        let Pose { position, rotation } = self.present_pose();
        Pose { position, rotation: rotation.compose(self.local_rotation) }
    }

    #[inline(never)]
    pub fn update_bounds(&mut self) {
        self.bounds = self.shape.bounds(&self.shape_pose());
    }

    /// A box around all that it covers from now until `seconds` on, at its present velocity.
    #[inline(never)]
    pub fn reach(&self, seconds: f32, margin: f32) -> Aabb {
        let (shift, ahead) = (self.travel.xy(), self.velocity * seconds);
        let swung = self.swing * min(self.travel.z.abs() + ahead.z.abs(), 1.0);
        let shifted = Aabb { min: self.bounds.min + shift, max: self.bounds.max + shift };
        shifted.swept(ahead.xy()).grown(swung + margin)
    }

    /// Its motion as the engine's limits take it.
    pub fn rigid(&self) -> RigidBody<ishigaki_core::D2> {
        let mut rigid = RigidBody::FIXED;
        (rigid.center, rigid.rotation) = (self.pose.position, self.pose.rotation);
        (rigid.velocity, rigid.angular_velocity) = (self.velocity.xy(), self.velocity.z);
        (rigid.linear_damping, rigid.angular_damping) = (self.damping.x, self.damping.z);
        rigid.gravity_scale = self.gravity_scale;
        rigid
    }

    /// Checks all that a user can set, and works out what follows from it.
    pub fn complete(&mut self, limits: Limits) -> Result<(), Error> {
        limits.check_shape(&self.shape)?;
        self.local_rotation.check("rotation")?;
        Error::check_range("density", self.density, 1e-12, 1e12)?;
        Error::check_range("friction", self.friction, 0.0, 1e3)?;
        Error::check_range("restitution", self.restitution, 0.0, 1.0)?;
        limits.checked_pose(self.pose)?;
        self.weigh()?;
        limits.check_body(&self.rigid())?;
        if self.kind == Kind::Fixed && self.velocity != Vec4::ZERO {
            return Err(Error::unsupported(
                "a fixed body cannot have a velocity",
                "make it kinematic",
            ));
        }
        if self.is_rotation_locked && self.velocity.z != 0.0 {
            return Err(Error::unsupported("the body's rotation is locked", "add it unlocked"));
        }
        (self.inner_radius, self.outer_radius) =
            (self.shape.inner_radius(), self.shape.outer_radius());
        self.swing = match self.shape {
            Shape::Ball { .. } => 0.0,
            _ => self.outer_radius,
        };
        self.update_bounds();
        Ok(())
    }

    fn weigh(&mut self) -> Result<(), Error> {
        if let Some(mass) = self.given_mass {
            Error::check_range("mass", mass, LEAST_MASS, GREATEST_MASS)?;
        }
        if !self.is_dynamic() {
            return Ok(());
        }
        if let Shape::HalfSpace { .. } = self.shape {
            let remedy = "put it on a fixed or kinematic body";
            return Err(Error::unsupported("a half-space has no mass", remedy));
        }
        let by_density = self.shape.mass_properties(self.density);
        Error::check_range("density times volume", by_density.mass, LEAST_MASS, GREATEST_MASS)?;
        let weighed = by_density.with_mass(self.given_mass.unwrap_or(by_density.mass));
        Error::check_vector("inertia", weighed.inertia, GREATEST_INERTIA)?;
        let inertia = if self.is_rotation_locked { 0.0 } else { weighed.inertia };
        self.mass = weighed.mass;
        self.inverse_mass = motion(Vec2::splat(1.0 / weighed.mass), recip_or_zero(inertia));
        Ok(())
    }
}
