use ishigaki_core::glam::{Quat, Vec2, Vec3};
use ishigaki_core::math::{Inertia, Rotation, Vector};
use ishigaki_core::{D2, D3, Dim, MassProperties, Pose, Shape};
use proptest::array::uniform3;
use proptest::prelude::*;

const DENSITY: f32 = 700.0;

fn holds<D: Dim>(shape: &Shape<D>, point: D::Vector) -> bool {
    match *shape {
        Shape::Ball { radius, .. } => point.length() <= radius,
        Shape::Cuboid { half_extents, .. } => {
            (0..D::AXES).all(|axis| point.get(axis).abs() <= half_extents.get(axis))
        }
        Shape::Capsule { half_length, radius, .. } => {
            let nearest = D::Vector::axis(1) * point.get(1).clamp(-half_length, half_length);
            (point - nearest).length() <= radius
        }
        _ => unreachable!("only bounded shapes are integrated"),
    }
}

/// Point masses that fill a placed shape evenly: Roberts's low-discrepancy sequence, in its bounds.
fn dust<D: Dim>(shape: &Shape<D>, pose: &Pose<D>) -> Vec<(f64, D::Vector)> {
    const SAMPLES: u32 = 300_000;
    let half = D::Vector::splat(shape.outer_radius());
    let mass = f64::from(DENSITY * (half * 2.0).fold(|a, b| a * b)) / f64::from(SAMPLES);
    let root: f64 = if D::AXES == 2 { 1.324_717_957_244_746 } else { 1.220_744_084_605_76 };
    let unit = |n: u32, axis: usize| f64::from(n) / root.powi(axis as i32 + 1);
    (0..SAMPLES)
        .map(|n| half * D::Vector::from_fn(|axis| unit(n, axis).fract() as f32 * 2.0 - 1.0))
        .filter(|&point| holds(shape, point))
        .map(|point| (mass, pose.to_world(point)))
        .collect()
}

fn assert_integral<D: Dim>(parts: &[(Shape<D>, Pose<D>)]) {
    let whole = parts.iter().fold(MassProperties::NONE, |sum, (shape, pose)| {
        sum.combined(&shape.mass_properties(DENSITY).placed(pose))
    });
    let dust: Vec<_> = parts.iter().flat_map(|(shape, pose)| dust(shape, pose)).collect();
    let integral = |of: &dyn Fn(D::Vector) -> f32| {
        dust.iter().map(|&(mass, point)| mass * f64::from(of(point))).sum::<f64>() as f32
    };

    let mass = integral(&|_| 1.0);
    assert!((whole.mass / mass - 1.0).abs() < 0.005, "{whole:?}: {mass}");
    let center = D::Vector::from_fn(|axis| integral(&|point| point.get(axis)) / mass);
    assert!((whole.center - center).length() < 0.005, "{whole:?}: {center:?}");
    for spin in (0..D::Angular::AXES).map(D::Angular::axis) {
        let momentum = D::Angular::from_fn(|axis| {
            integral(&|point| {
                D::cross(point - center, D::spin_cross(spin, point - center)).get(axis)
            })
        });
        let error = (whole.inertia.times(spin) - momentum).length();
        assert!(error < 0.01 * momentum.length(), "{whole:?}: {momentum:?}");
    }
}

fn assert_alone_and_together<D: Dim>(size: [f32; 3], pose: Pose<D>) {
    let shapes = [
        Shape::<D>::ball(size[0]),
        Shape::cuboid(D::Vector::from_fn(|axis| size[axis])),
        Shape::capsule(size[1], size[2]),
    ];
    for shape in shapes {
        assert_integral(&[(shape, pose)]);
    }
    let opposite = pose.relative(&Pose::IDENTITY);
    assert_integral(&[(shapes[0], Pose::IDENTITY), (shapes[1], pose), (shapes[2], opposite)]);
}

#[test]
fn a_half_space_has_no_mass() {
    assert_eq!(Shape::<D3>::half_space(Vec3::Y).mass_properties(DENSITY), MassProperties::NONE);
}

proptest! {
    #![proptest_config(crate::seeded(8))]

    #[test]
    fn mass_centre_and_inertia_match_integration(
        size in uniform3(0.4f32..1.2), at in uniform3(-1f32..1.0), turn in uniform3(-3f32..3.0),
    ) {
        assert_alone_and_together::<D2>(size, Pose::new(Vec2::new(at[0], at[1]), turn[0]));
        assert_alone_and_together::<D3>(size, Pose::new(at.into(), Quat::from_turn(turn.into())));
    }

    #[test]
    fn inverse_inertia_undoes_inertia_at_any_scale(
        size in uniform3(0.2f32..1.2), turn in uniform3(-3f32..3.0),
    ) {
        for scale in [1e-4, 1.0, 1e4] {
            let brick = Shape::<D3>::cuboid(Vec3::from(size) * scale).mass_properties(DENSITY);
            let inertia = brick.inertia.rotated(Quat::from_turn(turn.into()));
            let spin = Vec3::new(0.3, -0.5, 0.8);
            prop_assert!(inertia.inverted().times(inertia.times(spin)).abs_diff_eq(spin, 1e-4));
        }
    }

    #[test]
    fn setting_the_mass_is_like_changing_the_density(size in uniform3(0.2f32..1.2)) {
        let brick = Shape::<D3>::cuboid(size.into());
        let heavy = brick.mass_properties(DENSITY);
        let scaled = brick.mass_properties(1.0).with_mass(heavy.mass);
        prop_assert!((scaled.inertia.diagonal / heavy.inertia.diagonal).abs_diff_eq(Vec3::ONE, 1e-5));
    }
}
