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

    #[doc(hidden)]
    pub const fn new(mass: f32, center: D::Vector, inertia: D::Inertia) -> Self {
        Self { mass, center, inertia }
    }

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
    /// The mass of the solid shape. `density` is per area in 2D. A half-space has none, and nor has
    /// a bare handle to geometry.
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
            Self::RoundedCuboid { code, .. } | Self::Cylinder { code, .. } => code.spread(self),
            Self::HalfSpace { .. } | Self::Geometry { .. } => return MassProperties::NONE,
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

/// The volume of a cylinder or a rounded cuboid, and the mean of x², y² and z² over it.
pub(crate) fn curved_spread<D: Dim>(shape: &Shape<D>) -> (f32, D::Vector) {
    match *shape {
        Shape::Cylinder { half_length: half, radius, .. } => {
            let (section, across) = ball(2, radius);
            let spread = |axis| if axis == 1 { half * half / 3.0 } else { across };
            (2.0 * half * section, D::Vector::from_fn(spread))
        }
        Shape::RoundedCuboid { half_extents, radius, .. } => rounded_cuboid(half_extents, radius),
        _ => (0.0, D::Vector::ZERO),
    }
}

/// A rounded cuboid is the sum, over each set of axes, of a ball in those axes that is split and
/// moved out to the faces, times the box in the others.
fn rounded_cuboid<V: Vector>(half: V, radius: f32) -> (f32, V) {
    /// How far the centroid of half a unit ball lies from its flat side, in 1, 2 and 3 dimensions.
    const CENTROIDS: [f32; 4] = [0.0, 0.5, 4.0 / (3.0 * PI), 3.0 / 8.0];
    let (mut volume, mut moments) = (0.0, V::ZERO);
    for set in 0..1_usize << V::AXES {
        let (axes, is_round) = (set.count_ones() as usize, |axis: usize| set >> axis & 1 == 1);
        let (round, spread) = if axes == 0 { (1.0, 0.0) } else { ball(axes, radius) };
        let sides = V::from_fn(|axis| if is_round(axis) { 1.0 } else { 2.0 * half.get(axis) });
        let part = round * sides.fold(|a, b| a * b);
        let centroid = radius * CENTROIDS[axes % 4];
        volume += part;
        moments += V::from_fn(|axis| match half.get(axis) {
            half if is_round(axis) => spread + half * (half + 2.0 * centroid),
            half => half * half / 3.0,
        }) * part;
    }
    (volume, moments / volume)
}
