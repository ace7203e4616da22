//! Sliders, wheels, ball joints, gears, pulleys, locks, and a joint of one's own beside them.

use crate::{DT, Outcome, assert_near};
use ishigaki::d3::{Axes, Body, Joint, JointKind, Pose, Quat, Shape, Spring, Vec3, World};
use ishigaki::stages::{Constraint, Row, WithJoint};
use ishigaki::{D3, Growable, JointOr, d2};

/// It weighs 9.81 N.
fn ball() -> Body {
    Body::dynamic(Shape::ball(0.5)).mass(1.0)
}

/// A world in which `joint` has held a ball for 2 s.
fn held_by(joint: Joint) -> Result<World, ishigaki::Error> {
    let mut world = World::new();
    let body = world.add_body(ball())?;
    world.pin(body, joint)?;
    (0..120).try_for_each(|_| world.step(DT).map(drop))?;
    Ok(world)
}

#[test]
fn each_kind_holds_a_weight_in_space() -> Outcome {
    let (center, side) = (Vec3::ZERO, Vec3::X);
    for (joint, kind) in [
        (Joint::slider(center, side), JointKind::Slider),
        (Joint::wheel(center, Vec3::Y, Vec3::Z), JointKind::Wheel),
        (Joint::ball(center, side), JointKind::Ball),
        (Joint::pulley([side, center], [side + Vec3::Y, Vec3::Y], 2.0), JointKind::Pulley),
        (Joint::lock(center, Axes::Y | Axes::Z | Axes::ABOUT_X | Axes::ABOUT_Y), JointKind::Lock),
    ] {
        let world = held_by(joint)?;
        let joint = world.joints().next().unwrap();
        assert_eq!(joint.get().kind(), kind);
        assert_near(joint.force().y, 9.81);
    }
    Ok(())
}

#[test]
fn machines_work_in_the_plane() -> Outcome {
    use d2::{Axes, Body, Joint, Shape, Spring, Vec2, World};
    let (mut world, centers) = (World::new(), [Vec2::ZERO, Vec2::X * 2.0, Vec2::X * 4.0]);
    let [a, b, c] = centers.map(|at| Body::dynamic(Shape::ball(0.5)).mass(1.0).at(at));
    let (a, b, c) = (world.add_body(a)?, world.add_body(b)?, world.add_body(c)?);
    world.pin(a, Joint::wheel(centers[0], Vec2::Y).reference(0.0).motor(1.0, 100.0))?;
    world.pin(b, Joint::lock(centers[1], Axes::X | Axes::Y))?;
    world.add_joint(a, b, Joint::gears([centers[0], centers[1]], -2.0))?;
    let spring = Spring::stiffness(98.1, 20.0);
    let rail = world.pin(c, Joint::slider(centers[2], Vec2::Y).sprung(spring).spring_rest(1.0))?;
    (0..120).try_for_each(|_| world.step(DT).map(drop))?;
    assert_near(world.body(b)?.angular_velocity(), -2.0);
    assert_near(world.joint(rail)?.position().unwrap(), 0.9);
    assert_near(world.joint(rail)?.get().get_reference().unwrap(), 0.0);
    Ok(())
}

#[test]
fn motors_reach_their_targets() -> Outcome {
    let world =
        held_by(Joint::hinge(Vec3::ZERO, Vec3::Z).limits(-9.0, 9.0).motor_to(7.0, 5.0, 1e3))?;
    let hinge = world.joints().next().unwrap();
    assert_near(hinge.position().unwrap(), 7.0);
    assert_eq!(hinge.get().position(hinge.poses()), hinge.position());

    let world = held_by(Joint::wheel(Vec3::ZERO, Vec3::Y, Vec3::Z).steer(0.5, 1e3))?;
    let wheel = world.joints().next().unwrap();
    assert_near(wheel.steering_angle().unwrap(), 0.5);
    assert_eq!(wheel.get().steering_angle(wheel.poses()), wheel.steering_angle());

    let pose = Quat::from_rotation_z(0.5);
    let world = held_by(Joint::ball(Vec3::ZERO, Vec3::X).pose(pose).motor(2.0, 1e3))?;
    let ball = world.joints().next().unwrap();
    assert_near(ball.swing().unwrap(), 0.5);
    assert_eq!(ball.get().swing(ball.poses()), ball.swing());
    Ok(())
}

#[test]
fn settings_read_back() {
    let (zero, spring) = (Vec3::ZERO, Spring::hertz(2.0, 0.5));
    let rail = Joint::slider(zero, Vec3::X).local_axis(Vec3::Y).motor_to(1.0, 2.0, 3.0);
    assert_eq!((rail.get_local_axis(), rail.get_motor_target()), (Some(Vec3::Y), Some(1.0)));
    assert_eq!(rail.without_motor().get_motor(), None);
    let rail = rail.sprung(spring).spring_rest(4.0).friction(5.0).breaking_torque(6.0);
    assert_eq!((rail.get_spring(), rail.sprung(Spring::NONE).get_spring()), (Some(spring), None));
    assert_eq!(
        [rail.get_spring_rest(), rail.get_friction(), rail.get_breaking_torque()],
        [4.0, 5.0, 6.0]
    );
    assert!(matches!(spring, Spring::Hertz { hertz: 2.0, damping: 0.5, .. }));
    assert!(matches!(
        Spring::stiffness(1.0, 2.0),
        Spring::Stiffness { stiffness: 1.0, viscosity: 2.0, .. }
    ));
    assert_eq!(Joint::rod(zero, Vec3::X).stiffness(7.0, 8.0).get_stiffness(), Some((7.0, 8.0)));

    let wheel = Joint::wheel(zero, Vec3::Y, Vec3::Z).local_axle(Vec3::X).steer(0.1, 9.0);
    assert_eq!((wheel.get_local_axle(), wheel.get_steering()), (Some(Vec3::X), Some((0.1, 9.0))));
    let turn = Quat::from_rotation_x(1.0);
    let hip = Joint::ball(zero, Vec3::X).swing_limit(1.0).pose(turn).reference(turn);
    assert_eq!((hip.get_swing_limit(), hip.get_pose()), (Some(1.0), Some(turn)));
    assert_near(hip.get_reference().unwrap().x, turn.x);

    let gears = Joint::gears([zero, Vec3::X], [Vec3::Z; 2], -2.0);
    assert_eq!((gears.kind(), gears.get_ratio()), (JointKind::Gears, Some(-2.0)));
    assert_eq!(Joint::pulley([zero; 2], [Vec3::Y; 2], 1.0).get_pulley_wheels(), Some([Vec3::Y; 2]));
    let axes = Joint::lock(zero, Axes::NONE | Axes::ABOUT_Z).get_locked_axes().unwrap();
    assert!(axes.contains(Axes::ABOUT_Z) && !axes.contains(Axes::X));
}

/// A spring that holds the second body at a height in the world.
#[derive(Clone)]
struct Hover(f32);

impl Constraint<D3> for Hover {
    fn attach(&mut self, _: [Pose; 2], _: f32) -> Outcome {
        Ok(())
    }

    fn rows(&self, [_, body]: [Pose; 2], mut add: impl FnMut(Row<D3>)) {
        let row = Row::along_each([Vec3::ZERO, Vec3::Y], body.position.y - self.0);
        add(row.sprung(98.1, 20.0).bundled(0));
    }

    fn row_count(&self) -> Option<usize> {
        Some(1)
    }

    fn follow(&mut self, _: [Pose; 2]) {}

    fn uses_world_frame(&self) -> bool {
        true
    }

    fn breaks_at_torque(&self) -> f32 {
        f32::INFINITY
    }
}

#[test]
fn a_joint_of_ones_own_works_beside_the_built_in_ones() -> Outcome {
    let mut world = ishigaki::World::<D3, Growable, WithJoint<Hover>>::with_own_joint();
    let body = world.add_body(ball())?;
    let rail = world.pin(body, Joint::slider(Vec3::ZERO, Vec3::Y).into())?;
    world.pin(body, JointOr::Own(Hover(1.0)))?;
    (0..120).try_for_each(|_| world.step(DT).map(drop))?;
    assert_near(world.body(body)?.position().y, 0.9);
    assert!(matches!(world.joint(rail)?.get(), JointOr::BuiltIn(_)));
    Ok(())
}
