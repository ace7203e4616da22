//! Joints, sticky bodies and mortar.

use super::dim::{
    Body, Error, Event, Joint, JointId, JointKind, JointRef, Mortar, Pose, Shape, Sticky, World,
};
use super::{Vector, about_z, hinge, turn};
use crate::{DT, Outcome, assert_near};

/// It weighs 9.81 N.
fn ball() -> Body {
    Body::dynamic(Shape::ball(0.1)).mass(1.0)
}

/// The events of a second.
fn run(world: &mut World) -> Result<Vec<Event>, Error> {
    let mut events = Vec::new();
    for _ in 0..60 {
        world.step(DT)?;
        events.extend_from_slice(world.events());
    }
    Ok(events)
}

#[test]
fn each_kind_holds_a_weight() -> Outcome {
    let (hook, center) = (Vector::Y, Vector::ZERO);
    for (joint, kind) in [
        (Joint::point(hook), JointKind::Point),
        (Joint::point_local(hook, hook), JointKind::Point),
        (Joint::rod(hook, center), JointKind::Rod),
        (Joint::spring(hook, center, 5.0, 1.0), JointKind::Rod),
        (Joint::rope(hook, center), JointKind::Rope),
        (hinge(hook), JointKind::Hinge),
        (Joint::weld(hook), JointKind::Weld),
        (Joint::drag(center, 100.0).target(center), JointKind::Drag),
    ] {
        let mut world = World::new();
        let body = world.add_body(ball())?;
        let id = world.pin(body, joint)?;
        run(&mut world)?;
        let joint: JointRef<'_> = world.joint(id)?;
        assert_eq!((joint.id(), joint.bodies(), joint.get().kind()), (id, (None, body), kind));
        assert_near(joint.force().y, 9.81);
        assert_near(about_z(joint.torque()), 0.0);
        assert_near(joint.anchors()[1].x, 0.0);
    }
    Ok(())
}

#[test]
fn settings_read_back() {
    let door = hinge(Vector::ZERO).limits(-1.0, 1.0).motor(2.0, 3.0).softness(4.0, 0.5);
    assert_eq!((door.get_limits(), door.without_limits().get_limits()), (Some((-1.0, 1.0)), None));
    assert_eq!((door.get_motor(), door.get_softness()), (Some((2.0, 3.0)), Some((4.0, 0.5))));
    let rod = Joint::rod(Vector::ZERO, Vector::X).length(2.0).max_force(5.0).breaking_force(6.0);
    assert_eq!((rod.get_length(), rod.get_collide()), (Some(2.0), true));
    assert_eq!((rod.get_max_force(), rod.get_breaking_force()), (5.0, 6.0));
    let anchors = rod.local_anchors(Vector::X, Vector::Y).get_local_anchors();
    assert_eq!(anchors, Some([Vector::X, Vector::Y]));
}

#[test]
fn a_motor_turns_and_its_joint_breaks() -> Outcome {
    let mut world = World::new();
    let [post, wheel] = [world.add_body(Body::fixed(Shape::ball(0.1)))?, world.add_body(ball())?];
    assert_eq!(world.add_joint(wheel, wheel, Joint::weld(Vector::ZERO)), Err(Error::SameBody));
    let axle = world.add_joint(post, wheel, hinge(Vector::ZERO).motor(1.0, 50.0).collide(false))?;
    assert_eq!(JointId::from_bits(axle.to_bits()).index(), axle.index());
    assert!(world.are_joined(post, wheel)?);
    assert_eq!(world.joined_group(wheel)?.collect::<Vec<_>>(), [wheel, post]);
    assert_eq!(world.body(wheel)?.joints().collect::<Vec<_>>(), [axle]);
    run(&mut world)?;
    let joint = world.joints().next().unwrap();
    assert_near(joint.angle().unwrap(), 1.0);
    let poses = [Pose::IDENTITY, Pose::new(Vector::ZERO, turn(0.5))];
    assert_near(joint.get().angle(poses).unwrap(), 0.5);

    world.set_joint(axle, joint.get().breaking_force(1.0))?;
    let events = run(&mut world)?;
    let [Event::JointBroke { joint, bodies, .. }] = events[..] else { panic!("{events:?}") };
    assert_eq!((joint, bodies, world.joint_count()), (axle, (Some(post), wheel), 0));
    assert_eq!(world.remove_joint(axle), Err(Error::JointNotFound));
    Ok(())
}

#[test]
fn a_sticky_body_hangs_by_its_breaking_force() -> Outcome {
    const GUM: Sticky = Sticky::within(0.01).also_sticky(true).also_fixed(true);
    assert!(GUM.distance() == 0.01 && GUM.joins_sticky() && GUM.joins_fixed());
    assert!(!GUM.also_fixed(false).joins_fixed() && GUM.get_breaking_force().is_infinite());

    for (own, other, holds) in [(20.0, 20.0, true), (8.0, 20.0, false), (20.0, 8.0, false)] {
        let mut world = World::new();
        let ceiling = Body::fixed(Shape::cuboid(Vector::ONE)).at(Vector::Y * 1.105);
        let ceiling = world.add_body(ceiling.sticky(GUM.breaking_force(other)))?;
        let gum = world.add_body(ball().gravity_scale(0.0))?;
        for bad in [-1.0, f32::NAN] {
            assert!(world.body_mut(gum)?.set_sticky(Some(GUM.breaking_force(bad))).is_err());
        }
        world.body_mut(gum)?.set_sticky(Some(GUM.breaking_force(own)))?;
        assert_eq!(world.body(gum)?.sticky().map(Sticky::get_breaking_force), Some(own));
        let events = run(&mut world)?;
        world.body_mut(gum)?.set_gravity_scale(1.0)?;
        run(&mut world)?;
        let Event::Stuck { bodies, joint, .. } = events[0] else { panic!("{events:?}") };
        assert!(bodies.contains(&gum) && bodies.contains(&ceiling));
        assert_eq!(world.joint(joint).is_ok(), holds);
        assert_eq!(world.body(gum)?.position().y > -0.1, holds);
    }
    Ok(())
}

#[test]
fn mortar_holds_until_it_is_pulled() -> Outcome {
    let mut world = World::new();
    let floor = world.add_body(Body::fixed(Shape::cuboid(Vector::ONE)).at(Vector::NEG_Y))?;
    let block = Body::dynamic(Shape::cuboid(Vector::splat(0.5)));
    let low = world.add_body(block.at(Vector::Y * 0.5))?;
    let high = world.add_body(block.at(Vector::Y * 1.5))?;
    let lime = Mortar::new(1e5, 2e5);
    assert_eq!(world.bond_touching(lime.also_fixed(false))?, 1);
    world.bond(floor, low, Mortar::new(1e7, 1e7))?;
    world.settle()?;
    assert!(run(&mut world)?.is_empty() && world.bond_count() == 2);
    assert!(world.body(high)?.contacts().any(|contact| contact.bonded));

    world.body_mut(high)?.set_gravity_scale(-30.0)?;
    let events = run(&mut world)?;
    let [Event::BondBroke { bodies, point, .. }] = events[..] else { panic!("{events:?}") };
    assert!(bodies.contains(&low) && bodies.contains(&high) && (point.y - 1.0).abs() < 0.25);
    Ok(())
}
