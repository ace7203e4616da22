//! Mass, centre of mass and inertia.

use crate::math::{Inertia, Vector, recip_or_zero};
use crate::{Dim, Pose, Shape};
use core::f32::consts::PI;

/// How the mass of a shape or a body is spread.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MassProperties<D: Dim> {
    /// The mass.
    pub mass: f32,
    /// The centre of mass.
    pub center: D::Vector,
    /// The inertia about the centre of mass.
    pub inertia: D::Inertia,
}

impl<D: Dim> MassProperties<D> {
    /// No mass: the start of a sum.
    pub const NONE: Self = Self { mass: 0.0, center: D::Vector::ZERO, inertia: D::Inertia::NONE };

    /// The same mass, moved to `pose`.
    pub fn placed(&self, pose: &Pose<D>) -> Self {
        Self {
            mass: self.mass,
            center: pose.to_world(self.center),
            inertia: self.inertia.rotated(pose.rotation),
        }
    }

    /// Both masses as one rigid body.
    pub fn combined(&self, other: &Self) -> Self {
        if self.mass == 0.0 {
            return *other;
        }
        let (mass, offset) = (self.mass + other.mass, other.center - self.center);
        let share = other.mass / mass;
        // Parallel-axis theorem for both at once, by the reduced mass.
        let inertia =
            self.inertia + other.inertia + D::Inertia::of_point(offset) * (self.mass * share);
        Self { mass, center: self.center + offset * share, inertia }
    }

    /// The same distribution, with the total scaled to `mass`.
    pub fn with_mass(&self, mass: f32) -> Self {
        Self { mass, center: self.center, inertia: self.inertia * recip_or_zero(self.mass) * mass }
    }
}

impl<D: Dim> Shape<D> {
    /// The mass of the solid shape. `density` is per area in 2D. A half-space has none.
    pub fn mass_properties(&self, density: f32) -> MassProperties<D> {
        // `spread` is the mean of x², y² and z² over the shape.
        let (volume, spread) = match *self {
            Self::Ball { radius } => {
                let (volume, spread) = ball(D::AXES, radius);
                (volume, D::Vector::splat(spread))
            }
            Self::Cuboid { half_extents: half } => {
                ((half * 2.0).fold(|a, b| a * b), half * half / 3.0)
            }
            Self::Capsule { half_length, radius } => capsule::<D>(half_length, radius),
            Self::HalfSpace { .. } => return MassProperties::NONE,
        };
        let mass = density * volume;
        MassProperties {
            mass,
            center: D::Vector::ZERO,
            inertia: D::Inertia::from_spread(spread) * mass,
        }
    }
}

/// The volume of a ball in 1, 2 or 3 dimensions, and the mean of x² over it.
#[inline]
fn ball(axes: usize, radius: f32) -> (f32, f32) {
    let square = radius * radius;
    let volume = match axes {
        1 => 2.0 * radius,
        2 => PI * square,
        _ => 4.0 / 3.0 * PI * square * radius,
    };
    (volume, square / (axes + 2) as f32)
}

/// The volume of a capsule, and the mean of x², y² and z² over it. It is a shaft, whose section is
/// a ball of one dimension fewer, between the halves of a ball.
fn capsule<D: Dim>(half_length: f32, radius: f32) -> (f32, D::Vector) {
    let (section, section_spread) = ball(D::AXES - 1, radius);
    let (caps, cap_spread) = ball(D::AXES, radius);
    let shaft = 2.0 * half_length * section;
    // How far the centroid of half a ball lies from its flat side.
    let centroid = radius * if D::AXES == 2 { 4.0 / (3.0 * PI) } else { 3.0 / 8.0 };
    let across = shaft * section_spread + caps * cap_spread;
    let along = shaft * half_length * half_length / 3.0
        + caps * (cap_spread + half_length * (half_length + 2.0 * centroid));
    let volume = shaft + caps;
    (volume, D::Vector::from_fn(|axis| if axis == 1 { along } else { across }) / volume)
}
