use ishigaki_core::glam::{DQuat, DVec2, Quat, Vec2, Vec3};
use ishigaki_core::math::{Rot2, Rotation, sin_cos};
use ishigaki_core::{D3, Pose};
use proptest::prelude::*;

fn vector() -> impl Strategy<Value = Vec3> {
    prop::array::uniform3(-1f32..1.0).prop_map(Vec3::from)
}

/// On both sides of the size at which `from_turn` changes its method.
fn turn() -> impl Strategy<Value = Vec3> {
    let scale = prop::sample::select(vec![0.0, 1e-4, 0.1, 4.0]);
    (vector(), scale).prop_map(|(vector, scale)| vector * scale)
}

fn exact(turn: Vec3) -> DQuat {
    DQuat::from_scaled_axis(turn.as_dvec3())
}

#[track_caller]
fn assert_rotates_like(ours: Quat, theirs: DQuat) {
    for (axis, ours_turned) in Vec3::AXES.into_iter().zip(ours.axes()) {
        let turned = (theirs * axis.as_dvec3()).as_vec3();
        assert!(ours.apply(axis).abs_diff_eq(turned, 3e-6), "{ours} is not {theirs}");
        assert!(ours_turned.abs_diff_eq(turned, 3e-6), "{ours} is not {theirs}");
    }
}

#[test]
fn sine_and_cosine_are_good_to_2e_7_over_thousands_of_radians() {
    for step in [1e-5, 0.01] {
        for angle in (-400_000..400_000).map(|n| n as f32 * step) {
            let (ours, theirs) = (sin_cos(angle), f64::from(angle).sin_cos());
            assert!((f64::from(ours.0) - theirs.0).abs() < 2e-7, "sin {angle}");
            assert!((f64::from(ours.1) - theirs.1).abs() < 2e-7, "cos {angle}");
        }
    }
}

#[test]
fn any_finite_angle_is_a_rotation_and_no_other() {
    for angle in [0.0, 1e9, -1e20, f32::MAX] {
        assert_eq!(Rot2::from(angle).check("angle"), Ok(()));
    }
    assert!(Rot2::from(f32::NAN).check("angle").is_err());
    assert!(Rot2::from(f32::INFINITY).check("angle").is_err());
    assert!(Quat::from_xyzw(0.0, 0.0, 0.0, 1.1).check("rotation").is_err());
}

#[test]
fn many_small_turns_add_up_and_stay_of_unit_length() {
    let turn = Vec3::new(0.01, -0.02, 0.005);
    let ours = (0..10_000).fold(Quat::IDENTITY, |rotation, _| rotation.turned(turn));
    assert!(ours.as_dquat().abs_diff_eq(exact(turn * 10_000.0), 1e-4));
    assert!((ours.as_dquat().length() - 1.0).abs() < 2e-7);
}

proptest! {
    #![proptest_config(crate::seeded(1000))]

    #[test]
    fn quaternions_match_double_precision(a in turn(), b in turn()) {
        let (first, second) = (Quat::from_turn(a), Quat::from_turn(b));
        assert_rotates_like(first, exact(a));
        assert_rotates_like(first.inverted(), exact(a).inverse());
        assert_rotates_like(second.compose(first), exact(b) * exact(a));
        assert_rotates_like(first.turned(b), exact(b) * exact(a));
        assert_rotates_like(first.blend(second, 0.3), exact(a).lerp(exact(b), 0.3));
    }

    #[test]
    fn plane_rotations_match_double_precision(a in -3f32..3.0, b in -3f32..3.0, v in vector()) {
        let (first, v): (Rot2, Vec2) = (a.into(), v.truncate());
        let exact = |angle: f32| DVec2::from_angle(angle.into()).rotate(v.as_dvec2()).as_vec2();
        prop_assert!(first.apply(v).abs_diff_eq(exact(a), 1e-6));
        prop_assert!(first.apply_inverse(v).abs_diff_eq(exact(-a), 1e-6));
        prop_assert!(first.turned(b).apply(v).abs_diff_eq(exact(a + b), 1e-6));
        prop_assert!((f32::from(first) - a).abs() < 1e-6);
    }

    #[test]
    fn a_small_turn_is_recovered_from_either_sign_of_its_quaternion(turn in vector()) {
        let rotation = Quat::from_turn(turn * 0.01);
        prop_assert!(rotation.small_turn().abs_diff_eq(turn * 0.01, 1e-6));
        prop_assert!((-rotation).small_turn().abs_diff_eq(turn * 0.01, 1e-6));
    }

    #[test]
    fn poses_compose_as_their_maps_do(a in turn(), b in turn(), at in vector(), point in vector()) {
        let outer = Pose::<D3>::new(at, Quat::from_turn(a));
        let inner = Pose::<D3>::new(at.cross(Vec3::X), Quat::from_turn(b));
        let (both, nested) = (outer.compose(&inner), outer.to_world(inner.to_world(point)));
        prop_assert!(both.to_world(point).abs_diff_eq(nested, 1e-5));
        prop_assert!(both.to_local(nested).abs_diff_eq(point, 1e-5));
        prop_assert!(outer.relative(&both).to_world(point).abs_diff_eq(inner.to_world(point), 1e-5));
    }
}
