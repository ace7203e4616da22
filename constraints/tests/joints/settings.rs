//! Attaching, and refusing settings that make no sense.

use crate::rig::*;
use ishigaki_constraints::Joint;
use ishigaki_core::glam::Vec3;
use ishigaki_core::joint::Constraint;
use ishigaki_core::math::{Rotation, Vector};
use ishigaki_core::{D2, D3, Dim, Error, Pose};

in_both_dimensions!(
    bad_settings_are_named_and_change_nothing,
    attaching_again_moves_nothing,
    only_running_motors_and_drags_drive,
);

fn pose<D: Dim>(amount: f32) -> Pose<D> {
    let rotation = D::Rotation::from_turn(D::Angular::splat(amount));
    Pose { position: at::<D>(amount, 2.0, -amount), rotation }
}

fn bad_settings_are_named_and_change_nothing<D: Dim>() {
    let (a, b) = (D::Vector::ZERO, at::<D>(1.0, 0.0, 0.0));
    let cases: [(Joint<D>, &str); 16] = [
        (Joint::point(b * f32::NAN), "anchor is NaN"),
        (Joint::point_local(a, b * 1e9), "anchor is out of range"),
        (Joint::rod(a, a), "length is out of range"),
        (Joint::rope(a, b).length(-1.0), "length is out of range"),
        (Joint::point(a).length(1.0), "no length"),
        (Joint::weld(a).motor(1.0, 1.0), "only a hinge"),
        (Joint::rod(a, b).limits(0.0, 1.0), "only a hinge"),
        (Joint::point(a).target(b), "only a drag"),
        (hinge(a).limits(-90.0, 90.0), "lower limit"),
        (hinge(a).limits(1.0, 0.0), "upper limit"),
        (hinge(a).motor(f32::INFINITY, 1.0), "motor speed"),
        (hinge(a).motor(1.0, -1.0), "motor torque"),
        (Joint::spring(a, b, -1.0, 0.0), "hertz"),
        (Joint::spring(a, b, 1.0, f32::NAN), "damping"),
        (Joint::drag(a, f32::NAN), "maximum force"),
        (Joint::point(a).breaking_force(-1.0), "breaking force"),
    ];
    for (mut joint, cause) in cases {
        let before = format!("{joint:?}");
        let message = joint.attach([pose(0.3), pose(-1.0)], 1.0).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
        assert_eq!(format!("{joint:?}"), before);
    }
}

fn attaching_again_moves_nothing<D: Dim>() {
    let (a, b) = (at::<D>(1.0, 2.0, 3.0), at::<D>(0.0, 1.0, -1.0));
    for mut joint in [
        Joint::<D>::point(a),
        Joint::rope(a, b),
        hinge(a),
        Joint::weld(a),
        Joint::drag(a, 1.0).target(b),
    ] {
        let (poses, given) = ([pose(0.3), pose(-1.0)], joint.anchors([Pose::IDENTITY; 2]));
        joint.attach(poses, 1.0).unwrap();
        for (found, given) in joint.anchors(poses).into_iter().zip(given) {
            assert_below((found - given).length(), 1e-5);
        }
        let attached = joint;
        joint.attach([pose(2.0), pose(0.1)], 1.0).unwrap();
        assert_eq!(joint, attached);
    }
}

fn only_running_motors_and_drags_drive<D: Dim>() {
    let hinge = hinge::<D>(D::Vector::ZERO);
    assert!(
        hinge.motor(-1.0, 1.0).is_driving() && Joint::<D>::drag(D::Vector::ZERO, 1.0).is_driving()
    );
    assert!(![hinge, hinge.motor(0.0, 1.0), hinge.motor(1.0, 0.0)].iter().any(Joint::is_driving));
}

#[test]
fn a_hinge_needs_a_unit_axis() {
    let result = Joint::<D3>::hinge(Vec3::ZERO, Vec3::ONE).attach([Pose::IDENTITY; 2], 1.0);
    assert_eq!(result, Err(Error::not_unit("hinge axis")));
}

#[test]
fn a_joint_is_small() {
    assert!(size_of::<Joint<D2>>() <= 88 && size_of::<Joint<D3>>() <= 112);
}
