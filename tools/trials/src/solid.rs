//! Shapes at poses, in `f64`. A 2D shape lies in the plane z = 0, and has no depth.

use std::f64::consts::PI;
use std::fmt;

use glam::{DQuat, DVec3, EulerRot};

/// About how thick a rock is, as a share of its box.
const ROCK_THICKNESS: f64 = 0.6;

/// The plane or space.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dimension {
    /// 2D.
    Two,
    /// 3D.
    Three,
}

impl Dimension {
    /// The rotation by these angles about z, y and x; in 2D, by the first alone.
    pub fn rotation(self, [z, y, x]: [f64; 3]) -> DQuat {
        match self {
            Self::Two => DQuat::from_rotation_z(z),
            Self::Three => DQuat::from_euler(EulerRot::ZYX, z, y, x),
        }
    }

    /// The vector, without its z in 2D.
    pub fn vector(self, x: f64, y: f64, z: f64) -> DVec3 {
        DVec3::new(x, y, if self == Self::Two { 0.0 } else { z })
    }
}

/// A shape about the origin.
#[derive(Clone, Copy, Debug)]
pub enum Shape {
    /// By half extents.
    Cuboid(DVec3),
    /// By the half extents of a box, and the radius by which that is grown.
    Rounded(DVec3, f64),
    /// By radius.
    Ball(f64),
    /// Along y, by half the length of its straight part, and its radius.
    Capsule(f64, f64),
    /// Along y, by half its length, and its radius.
    Cylinder(f64, f64),
    /// The hull of [some points](crate::rocks::points), by the half extents of a box that holds it, and a seed.
    Rock(DVec3, u32),
}

impl Shape {
    /// Each shape is all that lies within a radius of a box, which may be a segment or a point.
    /// These are that box's half extents, and the radius. A cylinder or a rock gives a box that holds it.
    pub fn core(self) -> (DVec3, f64) {
        match self {
            Self::Cuboid(half) | Self::Rock(half, _) => (half, 0.0),
            Self::Cylinder(half, radius) => (DVec3::new(radius, half, radius), 0.0),
            Self::Rounded(half, radius) => (half, radius),
            Self::Ball(radius) => (DVec3::ZERO, radius),
            Self::Capsule(half_length, radius) => (DVec3::Y * half_length, radius),
        }
    }

    /// Its longest side.
    pub fn length(self) -> f64 {
        let (half, radius) = self.core();
        2.0 * (half.max_element() + radius)
    }

    /// Its shortest side.
    pub fn thickness(self) -> f64 {
        match self {
            Self::Cuboid(half) if half.z == 0.0 => 2.0 * half.x.min(half.y),
            Self::Cuboid(half) => 2.0 * half.min_element(),
            Self::Rounded(half, radius) => Self::Cuboid(half).thickness() + 2.0 * radius,
            Self::Ball(radius) | Self::Capsule(_, radius) => 2.0 * radius,
            Self::Cylinder(half, radius) => 2.0 * half.min(radius),
            Self::Rock(half, _) => ROCK_THICKNESS * Self::Cuboid(half).thickness(),
        }
    }

    /// The radius of the smallest ball about the origin that holds it.
    pub fn outer_radius(self) -> f64 {
        let (half, radius) = self.core();
        half.length() + radius
    }

    /// Its volume, or its area in 2D; for a rock or a rounded box, roughly.
    pub fn volume(self, dimension: Dimension) -> f64 {
        let (half, radius) = self.core();
        match (self, dimension) {
            (Self::Cuboid(_), Dimension::Two) => 4.0 * half.x * half.y,
            (Self::Cuboid(_), Dimension::Three) => 8.0 * half.element_product(),
            (Self::Cylinder(half, radius), _) => 2.0 * PI * radius * radius * half,
            (Self::Rock(..), _) => Self::Cuboid(half * ROCK_THICKNESS).volume(dimension),
            (Self::Rounded(..), _) => Self::Cuboid(half + radius).volume(dimension),
            (_, Dimension::Two) => radius * (PI * radius + 4.0 * half.y),
            (_, Dimension::Three) => PI * radius * radius * (4.0 / 3.0 * radius + 2.0 * half.y),
        }
    }
}

/// A shape at a pose.
#[derive(Clone, Copy)]
pub struct Solid {
    /// Its shape.
    pub shape: Shape,
    /// Its centre, which is also its centre of mass.
    pub center: DVec3,
    /// Its rotation.
    pub rotation: DQuat,
}

impl Solid {
    /// A shape that is not rotated.
    pub fn new(shape: Shape, center: DVec3) -> Self {
        Self { shape, center, rotation: DQuat::IDENTITY }
    }

    /// An upright box with these sides, and the middle of its underside at `base`.
    pub fn block(sides: DVec3, base: DVec3) -> Self {
        Self::new(Shape::Cuboid(sides / 2.0), base + DVec3::Y * sides.y / 2.0)
    }

    /// The same, turned about its centre by an axis that is scaled by the angle.
    pub fn turned(self, turn: DVec3) -> Self {
        Self { rotation: DQuat::from_scaled_axis(turn) * self.rotation, ..self }
    }

    /// The same, moved.
    pub fn moved(self, offset: DVec3) -> Self {
        Self { center: self.center + offset, ..self }
    }

    /// The same, scaled about the origin.
    pub fn scaled(self, scale: f64) -> Self {
        let shape = match self.shape {
            Shape::Cuboid(half) => Shape::Cuboid(half * scale),
            Shape::Rounded(half, radius) => Shape::Rounded(half * scale, radius * scale),
            Shape::Ball(radius) => Shape::Ball(radius * scale),
            Shape::Capsule(half, radius) => Shape::Capsule(half * scale, radius * scale),
            Shape::Cylinder(half, radius) => Shape::Cylinder(half * scale, radius * scale),
            Shape::Rock(half, seed) => Shape::Rock(half * scale, seed),
        };
        Self { shape, center: self.center * scale, ..self }
    }

    /// Its own x, y and z axes.
    pub fn axes(&self) -> [DVec3; 3] {
        DVec3::AXES.map(|axis| self.rotation * axis)
    }

    /// A point, in its own frame.
    pub fn to_local(&self, point: DVec3) -> DVec3 {
        self.rotation.inverse() * (point - self.center)
    }

    /// How far it extends from its centre along a unit direction.
    pub fn extent(&self, direction: DVec3) -> f64 {
        let (half, radius) = self.shape.core();
        (self.rotation.inverse() * direction).abs().dot(half) + radius
    }

    /// The greatest `direction · point` of its points. Unlike `extent`, it is exact for every shape.
    pub fn support(&self, direction: DVec3) -> f64 {
        let own = self.rotation.inverse() * direction;
        let extent = match self.shape {
            Shape::Cylinder(half, radius) => half * own.y.abs() + radius * own.x.hypot(own.z),
            Shape::Rock(half, seed) => {
                crate::rocks::points(half, seed).iter().map(|at| at.dot(own)).fold(0.0, f64::max)
            }
            _ => self.extent(direction),
        };
        self.center.dot(direction) + extent
    }

    /// The y of its lowest point.
    pub fn bottom(&self) -> f64 {
        self.center.y - self.extent(DVec3::Y)
    }

    /// The y of its highest point.
    pub fn top(&self) -> f64 {
        self.center.y + self.extent(DVec3::Y)
    }

    /// The corners of its core. Bit `i` of an index is the side along axis `i`.
    pub fn corners(&self) -> [DVec3; 8] {
        std::array::from_fn(|index| {
            let signs = DVec3::from_array([1, 2, 4].map(|bit| f64::from(index & bit != 0) - 0.5));
            self.center + self.rotation * (2.0 * signs * self.shape.core().0)
        })
    }

    /// How far its farthest point has moved since it was `earlier`; for a round shape, at most.
    pub fn shift_from(&self, earlier: &Self) -> f64 {
        let pairs = self.corners().into_iter().zip(earlier.corners());
        let core = pairs.map(|(now, then)| now.distance(then)).fold(0.0, f64::max);
        // A turn by θ moves a point at radius r by 2 r sin(θ/2).
        let half_sine = (self.rotation * earlier.rotation.inverse()).xyz().length();
        core + 2.0 * self.shape.core().1 * half_sine
    }
}

impl fmt::Debug for Solid {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.shape {
            Shape::Cuboid(half) => write!(out, "box {:.5} m", 2.0 * half),
            Shape::Rounded(half, radius) => write!(out, "box {:.5} m + {radius:.5}", 2.0 * half),
            Shape::Ball(radius) => write!(out, "ball of radius {radius:.5} m"),
            Shape::Capsule(half, radius) => write!(out, "capsule({half:.5}, {radius:.5})"),
            Shape::Cylinder(half, radius) => write!(out, "cylinder({half:.5}, {radius:.5})"),
            Shape::Rock(half, seed) => write!(out, "rock {seed} in {:.5} m", 2.0 * half),
        }?;
        write!(out, " at {:.5}", self.center)?;
        if self.rotation != DQuat::IDENTITY {
            write!(out, " turned {:.4} rad", self.rotation.to_scaled_axis())?;
        }
        Ok(())
    }
}
