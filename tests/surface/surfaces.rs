//! Conveyors, combining rules, moving to a pose, and pairs that do not collide.

use crate::{DT, Outcome, assert_near};
use ishigaki::stages::Contact;
use ishigaki::{Capacity, Combine, D2, Error, d2, d3};

#[test]
fn a_belt_carries_a_crate_by_the_friction_that_its_rule_gives() -> Outcome {
    use d3::{Body, Collider, Shape, Vec3, World};
    let mut world = World::new();
    let belt = Collider::new(Shape::half_space(Vec3::Y))
        .surface_velocity(Vec3::Z * 3.0)
        .friction(0.1)
        .friction_combine(Combine::Min)
        .restitution_combine(Some(Combine::Multiply));
    assert_eq!(belt.get_surface_velocity(), Vec3::Z * 3.0);
    assert_eq!(belt.get_friction_combine(), Some(Combine::Min));
    assert_eq!(belt.restitution_combine(None).get_restitution_combine(), None);
    world.add_body(Body::fixed(belt))?;
    let parcel = Body::dynamic(Shape::cuboid(Vec3::splat(0.5)))
        .at(Vec3::Y * 0.5)
        .surface_velocity(Vec3::ZERO)
        .friction_combine(Combine::Average)
        .restitution_combine(Combine::GeometricMean);
    assert!(world.add_body(parcel.surface_velocity(Vec3::NAN)).is_err());
    let parcel = world.add_body(parcel.restitution_combine(Combine::Max))?;
    world.step(1.0)?;
    assert_near(world.body(parcel)?.velocity().z, 0.981);
    Ok(())
}

#[test]
fn a_solver_is_told_the_surface_velocity() {
    let mut contact = Contact::<D2>::new([0, 1]);
    assert_eq!(contact.surface_velocity(), d2::Vec2::ZERO);
    contact.set_surface_velocity(d2::Vec2::X);
    assert_eq!(contact.surface_velocity(), d2::Vec2::X);
}

#[test]
fn a_lift_with_no_heap_takes_one_rider_and_passes_through_another() -> Outcome {
    use d2::{Body, FixedSnapshot, FixedWorld, Pose, Shape, Vec2};
    let mut world = FixedWorld::<4, 8, 0, 16, 4, 0, 0, 1, 1>::new();
    let platform = Body::kinematic(Shape::cuboid(Vec2::new(2.0, 0.1)));
    let lift = world.add_body(platform)?;
    let spare = world.add_body(platform.at(Vec2::X * 9.0))?;
    let ball = Body::dynamic(Shape::ball(0.2));
    let rider = world.add_body(ball.at(Vec2::new(-1.0, 0.3)))?;
    let ghost = world.add_body(ball.at(Vec2::new(1.0, 0.3)))?;

    world.set_pair_collides(lift, ghost, false)?;
    assert!(world.pair_collides(lift, rider)? && !world.pair_collides(ghost, lift)?);
    let refusal = world.set_pair_collides(lift, rider, false);
    assert_eq!(refusal, Err(Error::Full(Capacity::Exclusions)));
    let mut snapshot = FixedSnapshot::<4, 8, 0, 16, 4, 0, 0, 1, 1>::new();
    world.save(&mut snapshot);

    for step in 1..=60 {
        world.body_mut(lift)?.move_to(Pose::at(Vec2::Y * (step as f32 / 60.0)))?;
        let refusal = world.body_mut(spare)?.move_to(Pose::IDENTITY);
        assert_eq!(refusal, Err(Error::Full(Capacity::Targets)));
        world.step(DT)?;
    }
    assert_eq!(world.body(lift)?.position(), Vec2::Y);
    assert_near(world.body(rider)?.position().y, 1.3);
    assert_near(world.body(ghost)?.velocity().y, -9.81);
    Ok(())
}
