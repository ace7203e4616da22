//! Random convex solids of every kind, each with its twin in parry.

use crate::scene::{rotation, shape, vector, within};
use ishigaki_core::math::{Inertia, Rotation, Vector};
use ishigaki_core::{D2, D3, Dim, Error, Pose, Shape};
use ishigaki_narrowphase::{Build, Geometry, Hull, Mesh, Solid};
use proptest::array::{uniform2, uniform3};
use proptest::prelude::*;

/// The words of some geometry.
pub fn built<D: Dim>(description: &impl Build<D>, room: usize) -> Result<Vec<u32>, Error> {
    Ok(description.build(&mut vec![0; room])?.words().to_vec())
}

pub fn solid<D: Dim>(words: &[u32]) -> Solid<'_, D> {
    Geometry::from_words(words).unwrap().into()
}

#[derive(Clone, Debug)]
pub enum Recipe<D: Dim> {
    Shape(Shape<D>),
    /// With its rounding.
    Hull(Vec<D::Vector>, f32),
    Facet([D::Vector; 3]),
}

#[derive(Clone, Debug)]
pub struct Specimen<D: Dim> {
    pub recipe: Recipe<D>,
    pub pose: Pose<D>,
    /// The scene's size.
    pub scale: f32,
}

impl<D: Twin> Specimen<D> {
    pub fn solid(&self) -> Solid<'static, D> {
        let words = match &self.recipe {
            Recipe::Shape(shape) => return (*shape).into(),
            Recipe::Hull(points, radius) => {
                built(&Hull::<D>::new(points).rounded(*radius), 64 + 40 * points.len())
            }
            Recipe::Facet(corners) => D::mesh(corners, &[[0, 1, 2]], false),
        };
        solid(words.unwrap().leak())
    }
}

/// The same questions, put to parry; and the calls that differ between the dimensions.
pub trait Twin: Dim {
    /// In 2D, a box that is mostly rounding.
    fn cylinder(half_length: f32, radius: f32) -> Shape<Self>;
    /// In 2D the third index of each facet is not used.
    fn mesh(
        vertices: &[Self::Vector],
        facets: &[[u32; 3]],
        one_sided: bool,
    ) -> Result<Vec<u32>, Error>;
    /// The distance, or minus the depth.
    fn distance(a: &Specimen<Self>, b: &Specimen<Self>) -> f32;
    /// The gap between the shadows on `axis`, unless one is a half-space.
    fn gap_along(a: &Specimen<Self>, b: &Specimen<Self>, axis: Self::Vector) -> Option<f32>;
    /// The volume, the centroid, and the inertia about the last axis.
    fn mass(a: &Specimen<Self>) -> (f32, Self::Vector, f32);
}

macro_rules! twin {
    ($module:ident, $dim:ty, $parry:ident, $rotation:expr, $cylinder:expr, $facet:expr, $rounded:expr, $inertia:expr, $($own:item),* $(,)?) => {
        mod $module {
            use super::*;
            use $parry::math::{Pose as TheirPose, Rotation as TheirRotation, Vector as TheirVector};
            use $parry::shape::{Cuboid, HalfSpace, RoundShape, SharedShape};

            fn vector(v: <$dim as Dim>::Vector) -> TheirVector {
                TheirVector::from_array(v.to_array().map(f64::from))
            }

            /// In units of the scene's scale, since parry's tolerances are absolute.
            fn body(specimen: &Specimen<$dim>) -> (TheirPose, SharedShape) {
                let unit = f64::from(specimen.scale);
                let (length, point) = (|x: f32| f64::from(x) / unit, |at| vector(at) / unit);
                let shape = match specimen.recipe {
                    Recipe::Shape(Shape::Ball { radius, .. }) => SharedShape::ball(length(radius)),
                    Recipe::Shape(Shape::Cuboid { half_extents, .. }) => SharedShape::new(Cuboid::new(point(half_extents))),
                    Recipe::Shape(Shape::RoundedCuboid { half_extents, radius, .. }) => SharedShape::new(RoundShape {
                        inner_shape: Cuboid::new(point(half_extents)),
                        border_radius: length(radius),
                    }),
                    Recipe::Shape(Shape::Capsule { half_length, radius, .. }) => SharedShape::capsule_y(length(half_length), length(radius)),
                    Recipe::Shape(Shape::Cylinder { half_length, radius, .. }) => $cylinder(length(half_length), length(radius)),
                    Recipe::Shape(Shape::HalfSpace { normal, .. }) => SharedShape::new(HalfSpace::new(vector(normal).normalize())),
                    Recipe::Shape(_) => unreachable!(),
                    Recipe::Hull(ref points, radius) => {
                        let points: Vec<_> = points.iter().copied().map(point).collect();
                        let sharp = || SharedShape::convex_hull(&points);
                        if radius > 0.0 { $rounded(&points, length(radius)) } else { sharp() }.unwrap()
                    }
                    Recipe::Facet(corners) => $facet(corners.map(point)),
                };
                let rotation = $rotation(specimen.pose.rotation.components().map(f64::from));
                (TheirPose::from_parts(point(specimen.pose.position), rotation), shape)
            }

            impl Twin for $dim {
                $($own)*

                fn distance(a: &Specimen<Self>, b: &Specimen<Self>) -> f32 {
                    // Parry's answer is wrong when a turned half-space comes second.
                    let swap = matches!(b.recipe, Recipe::Shape(Shape::HalfSpace { .. }));
                    let ((p, first), (q, second)) = if swap { (body(b), body(a)) } else { (body(a), body(b)) };
                    let contact = $parry::query::contact(&p, &*first, &q, &*second, 100.0).unwrap();
                    contact.map_or(0.0, |contact| contact.dist as f32 * a.scale)
                }

                fn gap_along(a: &Specimen<Self>, b: &Specimen<Self>, axis: Self::Vector) -> Option<f32> {
                    let ((p, first), (q, second), axis) = (body(a), body(b), vector(axis));
                    let top = first.as_support_map()?.support_point(&p, axis);
                    let bottom = second.as_support_map()?.support_point(&q, -axis);
                    Some((bottom - top).dot(axis) as f32 * a.scale)
                }

                fn mass(a: &Specimen<Self>) -> (f32, Self::Vector, f32) {
                    let (mass, axes) = (body(a).1.mass_properties(1.0), <$dim>::AXES as i32);
                    let center = Vector::from_fn(|axis| mass.local_com[axis] as f32 * a.scale);
                    (mass.mass() as f32 * a.scale.powi(axes), center, $inertia(&mass) as f32 * a.scale.powi(axes + 2))
                }
            }
        }
    };
}

twin!(
    plane,
    D2,
    parry2d_f64,
    |c: [f64; 4]| TheirRotation::new(c[1].atan2(c[0])),
    |_, _| unreachable!(),
    |[a, b, _]: [TheirVector; 3]| SharedShape::segment(a, b),
    SharedShape::round_convex_hull,
    parry2d_f64::mass_properties::MassProperties::principal_inertia,
    fn cylinder(half_length: f32, radius: f32) -> Shape<D2> {
        Shape::rounded_cuboid(Self::Vector::new(half_length, radius) * 0.2, radius)
    },
    fn mesh(
        vertices: &[Self::Vector],
        facets: &[[u32; 3]],
        one_sided: bool,
    ) -> Result<Vec<u32>, Error> {
        let segments: Vec<_> = facets.iter().map(|&[a, b, _]| [a, b]).collect();
        let mesh = Mesh::of_segments(vertices, &segments);
        built(
            &if one_sided { mesh.one_sided() } else { mesh },
            64 + 2 * vertices.len() + 16 * facets.len(),
        )
    }
);
twin!(
    space,
    D3,
    parry3d_f64,
    |c| TheirRotation::from_array(c).normalize(),
    SharedShape::cylinder,
    |[a, b, c]: [TheirVector; 3]| SharedShape::triangle(a, b, c),
    SharedShape::round_convex_hull,
    |mass: &parry3d_f64::mass_properties::MassProperties| mass
        .reconstruct_inertia_matrix()
        .z_axis
        .z,
    fn cylinder(half_length: f32, radius: f32) -> Shape<D3> {
        Shape::cylinder(half_length, radius)
    },
    fn mesh(
        vertices: &[Self::Vector],
        facets: &[[u32; 3]],
        one_sided: bool,
    ) -> Result<Vec<u32>, Error> {
        let mesh = Mesh::new(vertices, facets);
        built(
            &if one_sided { mesh.one_sided() } else { mesh },
            64 + 3 * vertices.len() + 16 * facets.len(),
        )
    }
);

/// The inertia about the last axis.
pub fn last_moment<D: Dim>(inertia: D::Inertia) -> f32 {
    let axis = D::Angular::axis(D::Angular::AXES - 1);
    inertia.times(axis).dot(axis)
}

/// Kinds below 5 are the shapes that `scene` has.
fn recipe<D: Twin>(kind: u8, size: [f32; 3], cloud: &[[f32; 3]], scale: f32) -> Recipe<D> {
    let half = vector::<D::Vector>(size) * scale;
    let points = || cloud.iter().map(|&point| vector::<D::Vector>(point) * half);
    // A simplex keeps the cloud from being flat.
    let spread = (0..=D::AXES)
        .map(|axis| D::Vector::from_fn(|at| if at == axis { 0.6 } else { -0.3 }) * half);
    match kind {
        0..5 => Recipe::Shape(shape(kind, size, scale)),
        5 => Recipe::Shape(Shape::rounded_cuboid(half, 0.3 * size[0] * scale)),
        6 | 7 => Recipe::Shape(D::cylinder(size[0] * scale, size[1] * scale)),
        8 | 9 => Recipe::Hull(points().chain(spread).collect(), 0.0),
        10 => Recipe::Hull(points().chain(spread).collect(), 0.2 * size[0] * scale),
        11 => {
            let corner =
                |bits: usize| D::Vector::from_fn(|axis| [-1.0, 1.0][bits >> axis & 1]) * half;
            Recipe::Hull((0..1 << D::AXES).map(corner).collect(), 0.0)
        }
        _ => {
            let far = |axis: usize| {
                D::Vector::axis(axis % D::AXES) * scale
                    + vector::<D::Vector>(cloud[axis]) * half * 0.4
            };
            Recipe::Facet(
                [far(0), far(1), far(2)].map(|corner| corner - D::Vector::splat(0.3 * scale)),
            )
        }
    }
}

/// Two solids, of which the first is of a kind that `scene` lacks, and a spare vector. Half of them are
/// moved until they just touch.
pub fn couples<D: Twin>() -> impl Strategy<Value = ([Specimen<D>; 2], D::Vector)> {
    let one = (
        uniform3(0.1..1.0f32),
        prop::collection::vec(within(1.0), 3..40),
        within(0.9),
        rotation::<D>(),
    );
    let gap = prop::option::of(-0.02..0.01f32);
    ((5..14u8, 0..12u8), uniform2(one), -2.0..1.5f32, within(1.0), gap).prop_map(
        |(kinds, [a, b], exponent, spare, gap)| {
            let scale = 10.0f32.powf(exponent);
            let mut both =
                [(kinds.0, a), (kinds.1, b)].map(|(kind, (size, cloud, at, rotation))| Specimen {
                    recipe: recipe(kind, size, &cloud, scale),
                    pose: Pose { position: vector::<D::Vector>(at) * scale, rotation },
                    scale,
                });
            if let Some(gap) = gap {
                let between =
                    both[0].solid().distance(&both[0].pose, &both[1].solid(), &both[1].pose);
                both[1].pose.position += between.normal * (gap * scale - between.distance);
            }
            (both, vector::<D::Vector>(spare) * scale)
        },
    )
}

/// A ball of no size.
pub fn dot<D: Dim>(at: D::Vector, scale: f32) -> Specimen<D> {
    Specimen {
        recipe: Recipe::Shape(Shape::ball(0.0)),
        pose: Pose { position: at, rotation: D::Rotation::IDENTITY },
        scale,
    }
}
