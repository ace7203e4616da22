//! Shapes, poses and the maths, as code that serves both dimensions sees them.

use crate::{Outcome, assert_near};
use ishigaki::glam::Vec3;
use ishigaki::math::{self, Inertia, Rot2, Rotation, Symmetric3, Vector};
use ishigaki::{Aabb, D2, D3, Dim, Error, MassProperties, Pose, Shape};
use std::f32::consts::{FRAC_PI_2, FRAC_PI_4};

#[track_caller]
fn assert_same<V: Vector>(found: V, expected: V) {
    assert_near((found - expected).length(), 0.0);
}

fn vectors_and_rotations<D: Dim>() -> Outcome {
    let [x, y] = [0, 1].map(D::Vector::axis);
    let z = D::cross(x, y);
    assert_eq!(
        (D::Vector::AXES, D::spin_cross(z, x), D::perpendicular(x).dot(x)),
        (D::AXES, y, 0.0)
    );
    assert_eq!(D::Vector::from_fn(|_| 2.0), D::Vector::splat(2.0));
    assert_eq!((x.zip(y, |a, b| a + b), x.upper(y), x.lower(y)), (x + y, x + y, D::Vector::ZERO));
    assert_eq!(((x - y).abs().fold(|a, b| a + b), (x + y).length_squared()), (2.0, 2.0));
    assert_eq!(((x * 2.0).direction(), y.get(1)), (Some(x), 1.0));

    let (none, quarter) = (D::Rotation::IDENTITY, D::Rotation::from_turn(z * FRAC_PI_2));
    quarter.check("quarter")?;
    assert_same(quarter.apply(x), y);
    assert_same(quarter.apply_inverse(y), x);
    assert_same(quarter.apply_angular(z), z);
    assert_same(quarter.renormalized().axes()[0], y);
    assert_same(quarter.compose(quarter.inverted()).small_turn(), D::Angular::ZERO);
    assert_same(D::Rotation::from_components(quarter.components()).apply(x), y);
    assert_same(none.blend(quarter, 0.5).turned(z * FRAC_PI_4).apply(x), y);

    let pose = Pose::<D> { position: x, rotation: quarter };
    assert_same(pose.to_local(pose.to_world(y)), y);
    assert_same(pose.relative(&pose.compose(&Pose::at(y))).position, y);
    assert_same(Pose::default().blend(&pose, 0.5).position, x * 0.5);

    let inertia = D::Inertia::uniform(2.0) + D::Inertia::NONE;
    assert!(inertia.is_uniform());
    assert_same(inertia.rotated(quarter).inverted().times(z), z * 0.5);
    assert_same(D::Inertia::of_point(x).times(z), D::Inertia::from_spread(x).times(z));
    Ok(())
}

fn shapes_and_boxes<D: Dim>() -> Outcome {
    let (x, one) = (D::Vector::axis(0), D::Vector::splat(1.0));
    let cube = Shape::<D>::cuboid(one * 0.5);
    for shape in [cube, Shape::ball(0.5), Shape::capsule(1.0, 0.5), Shape::half_space(x)] {
        shape.check(0.1, 10.0)?;
        assert!(shape.inner_radius() <= shape.outer_radius());
        let rebuilt = match shape {
            Shape::Ball { radius, .. } => Shape::ball(radius),
            Shape::Cuboid { half_extents, .. } => Shape::cuboid(half_extents),
            Shape::Capsule { half_length, radius, .. } => Shape::capsule(half_length, radius),
            Shape::HalfSpace { normal, .. } => Shape::half_space(normal),
            _ => unreachable!(),
        };
        assert_eq!(rebuilt, shape);
    }

    let unit: MassProperties<D> = cube.mass_properties(1.0);
    let both = unit.combined(&unit.with_mass(3.0).placed(&Pose::at(x)));
    assert_near(both.mass, 4.0);
    assert_same(both.center, x * 0.75);
    assert_ne!(both.inertia, MassProperties::<D>::NONE.inertia);

    let bounds = cube.bounds(&Pose::IDENTITY);
    let far = Aabb::<D> { min: one, max: one * 2.0 };
    assert!(bounds.grown(0.1).contains(&Aabb::around(D::Vector::ZERO, one * 0.5)));
    assert!(!bounds.overlaps(&far) && bounds.swept(one).overlaps(&far));
    assert_near(bounds.entry(x, -x).unwrap(), 0.5);
    Ok(())
}

#[test]
fn both_dimensions() -> Outcome {
    vectors_and_rotations::<D2>()?;
    vectors_and_rotations::<D3>()?;
    shapes_and_boxes::<D2>()?;
    shapes_and_boxes::<D3>()
}

#[test]
fn numbers() {
    assert_eq!(
        [math::min(1.0, 2.0), math::max(1.0, 2.0), math::clamp(3.0, 1.0, 2.0)],
        [1.0, 2.0, 2.0]
    );
    assert_eq!(math::sqrt(4.0), 2.0);
    let (sin, cos) = math::sin_cos(1.0);
    assert_near(math::atan2(sin, cos), 1.0);
    assert_near(f32::from(Rot2::from(1.0)), 1.0);
    assert_eq!(Symmetric3::uniform(1.0), Symmetric3 { diagonal: Vec3::ONE, mixed: Vec3::ZERO });
}

#[test]
fn errors_of_your_own() {
    assert_eq!(Error::check_range("a", 2.0, 0.0, 1.0), Err(Error::out_of_range("a", 0.0, 1.0)));
    assert_eq!(Error::check_unit("b", Vec3::ONE), Err(Error::not_unit("b")));
    assert_eq!(Error::check_vector("c", Vec3::ONE, 1.0), Ok(()));
    assert!(matches!(Error::unsupported("d", "e"), Error::Unsupported { remedy: "e", .. }));
}
