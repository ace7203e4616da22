//! A body with its one shape, which is centred on it.

use crate::checks::{Checks, Code};
use crate::islands::Rest;
use crate::limits::{GREATEST_DAMPING, GREATEST_GRAVITY_SCALE, GREATEST_INERTIA, GREATEST_MASS};
use crate::limits::{GREATEST_POSITION, GREATEST_SPEED, GREATEST_SPIN, LEAST_MASS};
use crate::outline::{Form, Outline};
use crate::tolerances::Tolerances;
use crate::{Aabb, Pose, Shape};
use core::f32::consts::{PI, TAU};
use ishigaki_core::glam::{Vec2, Vec4, Vec4Swizzles};
use ishigaki_core::math::{Rot2, clamp, min, recip_or_zero};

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

/// The same place, with its angle from −π to π.
#[inline(never)]
pub fn unwound(place: Motion) -> Motion {
    if place.z.abs() <= PI {
        return place;
    }
    let turns = (place.z / TAU + 0.5_f32.copysign(place.z)) as i32;
    motion(place.xy(), clamp(place.z - turns as f32 * TAU, -PI, PI))
}

#[inline(never)]
pub fn rotation(angle: f32) -> Rot2 {
    angle.into()
}

#[derive(Clone, Copy)]
pub struct Body {
    pub velocity: Motion,
    /// Of the mass and of the inertia.
    pub inverse_mass: Motion,
    /// Since the step began. Added to `place` in each substep, slow motion would be lost to rounding.
    pub travel: Motion,
    /// Its position and angle as the step began.
    pub place: Motion,
    /// The travel of the last step.
    pub stride: Motion,
    pub damping: Motion,
    pub gravity_scale: f32,
    pub kind: Kind,

    pub outline: Outline,
    pub local_rotation: f32,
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
    /// Of its shape at `place`.
    pub bounds: Aabb,

    pub is_awake: bool,
    /// It has left the range of the world, and waits to be teleported.
    pub is_set_aside: bool,
    pub rest: Rest,
}

impl Body {
    pub const DEFAULT: Self = Self {
        velocity: Vec4::ZERO,
        inverse_mass: Vec4::ZERO,
        travel: Vec4::ZERO,
        place: Vec4::ZERO,
        stride: Vec4::ZERO,
        damping: Vec4::ZERO,
        gravity_scale: 1.0,
        kind: Kind::Fixed,
        outline: Outline::POINT,
        local_rotation: 0.0,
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
        rest: Rest::NONE,
    };

    pub fn is_dynamic(&self) -> bool {
        self.kind == Kind::Dynamic
    }

    pub fn tolerances(&self, unit: f32) -> Tolerances {
        Tolerances::new(self.inner_radius, unit)
    }

    /// A point of the world, in its frame.
    #[inline(never)]
    pub fn local_point(&self, point: Vec2) -> Vec2 {
        Pose { position: self.place.xy(), rotation: rotation(self.place.z) }.to_local(point)
    }

    /// Its shape, and where that will be in `lead` seconds.
    #[inline(never)]
    pub fn solid(&self, lead: f32) -> (Shape, Pose) {
        let place = self.place + (self.travel + self.velocity * lead);
        let pose = Pose { position: place.xy(), rotation: rotation(place.z + self.local_rotation) };
        (self.outline.shape(), pose)
    }

    #[inline(never)]
    pub fn move_to(&mut self, place: Motion) {
        (self.place, self.travel) = (unwound(place), Vec4::ZERO);
        let (_, pose) = self.solid(0.0);
        self.bounds = self.outline.shape().bounds(&pose);
    }

    /// A box around all that it covers from now until `seconds` on, at its present velocity.
    #[inline(never)]
    pub fn reach(&self, seconds: f32, margin: f32) -> Aabb {
        let (shift, ahead) = (self.travel.xy(), self.velocity * seconds);
        let swung = self.swing * min(self.travel.z.abs() + ahead.z.abs(), 1.0);
        let shifted = Aabb { min: self.bounds.min + shift, max: self.bounds.max + shift };
        shifted.swept(ahead.xy()).grown(swung + margin)
    }

    /// Whether it is within the range of the world. A NaN fails every comparison.
    pub fn is_in_range(&self, unit: f32) -> bool {
        let within = |value: Motion, linear: f32| {
            value.abs().cmple(motion(Vec2::splat(linear * unit), GREATEST_SPIN)).all()
        };
        within(self.place + self.travel * Vec4::new(1.0, 1.0, 0.0, 0.0), GREATEST_POSITION)
            && within(self.velocity, GREATEST_SPEED)
    }

    /// Checks all that a user can set, and works out what follows from it.
    #[inline(never)]
    pub fn complete(&mut self, unit: f32, checks: &mut Checks) -> Option<()> {
        self.outline.check(unit, checks);
        checks.vector("rotation", Vec2::new(self.local_rotation, self.place.z), f32::MAX);
        checks.range("density", self.density, 1e-12, 1e12);
        checks.range("friction", self.friction, 0.0, 1e3);
        checks.range("restitution", self.restitution, 0.0, 1.0);
        checks.vector("position", self.place.xy(), GREATEST_POSITION * unit);
        checks.range("mass", self.given_mass.unwrap_or(1.0), LEAST_MASS, GREATEST_MASS);
        if self.is_dynamic() {
            self.weigh(checks);
        }
        checks.vector("velocity", self.velocity.xy(), GREATEST_SPEED * unit);
        checks.size("angular velocity", self.velocity.z, GREATEST_SPIN);
        checks.size("gravity_scale", self.gravity_scale, GREATEST_GRAVITY_SCALE);
        checks.range("linear damping", self.damping.x, 0.0, GREATEST_DAMPING);
        checks.range("angular damping", self.damping.z, 0.0, GREATEST_DAMPING);
        let moves = self.kind == Kind::Fixed && self.velocity != Vec4::ZERO;
        checks.refuse_if(
            moves,
            Code::Unsupported,
            "a fixed body cannot have a velocity",
            "make it kinematic",
        );
        let turns = self.is_rotation_locked && self.velocity.z != 0.0;
        checks.refuse_if(
            turns,
            Code::Unsupported,
            "the body's rotation is locked",
            "add it unlocked",
        );

        let shape = self.outline.shape();
        (self.inner_radius, self.outer_radius) = (shape.inner_radius(), shape.outer_radius());
        let is_round = self.outline.form == Form::Ball;
        self.swing = if is_round { 0.0 } else { self.outer_radius };
        self.move_to(self.place);
        checks.passed()
    }

    fn weigh(&mut self, checks: &mut Checks) {
        let (cause, remedy) = ("a half-space has no mass", "put it on a fixed or kinematic body");
        checks.refuse_if(self.outline.form == Form::HalfSpace, Code::Unsupported, cause, remedy);
        let by_density = self.outline.shape().mass_properties(self.density);
        checks.range("density times volume", by_density.mass, LEAST_MASS, GREATEST_MASS);
        let weighed = by_density.with_mass(self.given_mass.unwrap_or(by_density.mass));
        checks.size("inertia", weighed.inertia, GREATEST_INERTIA);
        let inertia = if self.is_rotation_locked { 0.0 } else { weighed.inertia };
        self.mass = weighed.mass;
        self.inverse_mass = motion(Vec2::splat(1.0 / weighed.mass), recip_or_zero(inertia));
    }
}
