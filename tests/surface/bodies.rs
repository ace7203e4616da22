//! Describing, reading and changing bodies and their shapes.

use super::dim::{
    Aabb, Body, BodyId, BodyKind, BodyMut, BodyRef, Collider, Error, Layers, Pose, Shape, ShapeId,
    World,
};
use super::{Vector, about_z, spin, turn};
use crate::{DT, Outcome, assert_near};
use ishigaki::math::Inertia;
use std::f32::consts::FRAC_PI_2;

#[test]
fn a_body_reads_back_as_described() -> Outcome {
    let mut world = World::new();
    let described = Body::new(BodyKind::Dynamic, Shape::ball(0.5))
        .at(Vector::Y)
        .rotated(turn(FRAC_PI_2))
        .velocity(Vector::X)
        .angular_velocity(spin(2.0))
        .mass(4.0)
        .damping(0.25, 0.5)
        .gravity_scale(2.0)
        .tag(u64::MAX);
    let id = world.add_body(described)?;
    let body: BodyRef<'_> = world.body(id)?;
    assert_eq!((body.id(), body.kind(), body.tag()), (id, BodyKind::Dynamic, u64::MAX));
    assert_eq!((body.damping(), body.gravity_scale()), ((0.25, 0.5), 2.0));
    assert_eq!((body.position(), body.center_of_mass()), (Vector::Y, Vector::Y));
    assert_eq!(body.velocity(), Vector::X);
    assert_near(body.mass(), 4.0);
    assert_near(body.pose().to_world(Vector::X).y, 2.0);
    assert_near(Pose::new(Vector::ZERO, body.rotation()).to_world(Vector::X).y, 1.0);
    assert_near(body.velocity_at(Vector::ZERO).x, 3.0);
    let momentum = about_z(body.angular_momentum());
    assert_near(about_z(body.inertia().times(body.angular_velocity())), momentum);
    assert_near(body.kinetic_energy(), 2.0 + momentum);
    assert!(!(body.is_asleep() || body.is_set_aside() || body.is_rotation_locked()));
    assert!(body.sticky().is_none() && body.joints().next().is_none());
    assert_eq!(BodyId::from_bits(id.to_bits()).index(), id.index());

    let posed = world.add_body(Body::kinematic(Shape::ball(0.5)).posed(Pose::at(Vector::X)))?;
    assert_eq!(world.body(posed)?.kind(), BodyKind::Kinematic);
    assert_eq!(world.bodies().map(|body| body.id()).collect::<Vec<_>>(), [id, posed]);
    world.remove_body(id)?;
    assert!(matches!(world.body(id), Err(Error::BodyNotFound)));
    assert_eq!(world.body_count(), 1);
    world.clear();
    assert_eq!(world.body_count(), 0);
    Ok(())
}

#[test]
fn a_collider_reads_back_as_described() -> Outcome {
    macro_rules! surfaced {
        ($builder:expr) => {
            $builder
                .density(2.0)
                .friction(0.25)
                .restitution(0.5)
                .rolling_resistance(0.125)
                .layers(Layers::new(2, 6))
                .sensor(true)
                .report_touches(true)
                .one_way(Vector::Y)
        };
    }
    let mut world = World::new();
    let body = world.add_body(surfaced!(Body::fixed(Shape::ball(1.0))))?;
    let collider = world.collider(world.body(body)?.first_shape())?;
    assert_eq!(collider, surfaced!(Collider::from(Shape::ball(1.0))));
    assert_eq!((collider.get_density(), collider.get_friction()), (2.0, 0.25));
    assert_eq!((collider.get_restitution(), collider.get_rolling_resistance()), (0.5, 0.125));
    assert_eq!((collider.get_layers().member_of(), collider.get_layers().accepts()), (2, 6));
    assert!(collider.is_sensor() && collider.reports_touches());
    assert_eq!(collider.get_one_way(), Some(Vector::Y));
    assert_eq!(collider.without_one_way().get_one_way(), None);
    assert_eq!(Layers::default(), Layers::DEFAULT);
    Ok(())
}

#[test]
fn shapes_come_and_go() -> Outcome {
    let mut world = World::new();
    let body = world.add_body(Body::dynamic(Shape::ball(0.5)))?;
    let arm = Collider::new(Shape::capsule(1.0, 0.25)).at(Vector::X * 2.0).rotated(turn(FRAC_PI_2));
    assert_eq!(arm, Collider::new(arm.shape()).posed(arm.local_pose()));
    let shape = world.add_shape(body, arm)?;
    assert_eq!(world.body_of(ShapeId::from_bits(shape.to_bits()))?, body);
    assert_eq!(world.body(body)?.shapes().last().map(ShapeId::index), Some(shape.index()));
    let Aabb { min, max } = world.body(body)?.bounds();
    assert_near(min.x, -0.5);
    assert_near(max.x, 3.25);
    assert_near(max.y, 0.5);

    world.set_collider(shape, arm.with_shape(Shape::ball(0.5)))?;
    assert_near(world.body(body)?.center_of_mass().x, 1.0);
    world.remove_shape(shape)?;
    assert!(matches!(world.collider(shape), Err(Error::ShapeNotFound)));
    Ok(())
}

#[test]
fn a_body_is_pushed_and_changed() -> Outcome {
    let mut world = World::new();
    let id = world.add_body(Body::dynamic(Shape::ball(0.5)).lock_rotation(true))?;
    let mut body: BodyMut<'_> = world.body_mut(id)?;
    body.set_rotation_locked(false)?;
    body.set_mass(Some(2.0))?;
    body.set_gravity_scale(0.0)?;
    body.set_damping(0.0, 0.0)?;
    body.set_tag(7);
    body.wake();
    body.set_velocity(Vector::X)?;
    body.set_angular_velocity(spin(0.0))?;
    body.apply_impulse(Vector::X * 2.0)?;
    body.apply_impulse_at(Vector::X * 2.0, Vector::Y)?;
    body.apply_angular_impulse(spin(2.0))?;
    body.apply_force(Vector::X / DT)?;
    body.apply_force_at(Vector::X / DT, Vector::Y)?;
    body.apply_torque(spin(1.0 / DT))?;
    assert_eq!(body.get().tag(), 7);
    world.step(DT)?;
    let moved = world.moved_bodies().next().unwrap();
    assert_near(moved.velocity().x, 4.0);
    assert_near(about_z(moved.angular_velocity()), 0.0);
    assert_near(2.0 * moved.interpolated_pose(0.5).position.x / moved.position().x, 1.0);

    let mut body = world.body_mut(id)?;
    body.set_position(Vector::X * 2.0)?;
    body.set_rotation(turn(1.0))?;
    assert_near(body.get().pose().to_world(Vector::X).x, 2.0 + 1f32.cos());
    body.set_pose(Pose::IDENTITY)?;
    body.set_kind(BodyKind::Fixed)?;
    assert_eq!((body.get().position(), body.get().velocity()), (Vector::ZERO, Vector::ZERO));
    Ok(())
}

#[test]
fn bad_input_is_refused_by_kind() -> Outcome {
    let mut world = World::new();
    let ball = Body::dynamic(Shape::ball(0.5));
    let Err(Error::NotFinite { what, .. }) = world.add_body(ball.at(Vector::NAN)) else { panic!() };
    assert!(!what.is_empty());
    let Err(Error::OutOfRange { what, min, max, .. }) = world.add_body(ball.friction(-1.0)) else {
        panic!()
    };
    assert!(!what.is_empty() && -1.0 < min && min < max);
    let floor = |normal| Body::fixed(Shape::half_space(normal));
    assert!(matches!(world.add_body(floor(Vector::ZERO)), Err(Error::NotUnit { what: _, .. })));
    assert_eq!(world.body_count(), 0);

    let floor = world.add_body(floor(Vector::Y))?;
    let error = world.body_mut(floor)?.apply_force(Vector::X).unwrap_err();
    let Error::Unsupported { what, remedy, .. } = error else { panic!() };
    assert!(error.to_string().contains(what) && error.to_string().contains(remedy));
    Ok(())
}
