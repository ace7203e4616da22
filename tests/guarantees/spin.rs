//! Bodies that turn by radians in one step. Only space has precession.

use crate::scene::*;
use ishigaki::D3;
use ishigaki::d3::{Body, Collider, Joint, Quat, Shape, Vec3, World};

/// A square wheel on the x axis, 0.1 m from the origin.
fn wheel(spin: f32) -> Body {
    let wheel = Body::dynamic(Shape::cuboid(Vec3::new(0.02, 0.2, 0.2)));
    wheel.at(Vec3::X * 0.1).angular_velocity(Vec3::X * spin)
}

#[test]
fn a_free_body_keeps_its_angular_momentum() -> Outcome {
    for spin in [30.0, 100.0, 300.0] {
        let mut world = weightless::<D3>()?;
        let body = world.add_body(wheel(0.0).angular_velocity(Vec3::new(spin, 0.2 * spin, 0.0)))?;
        let before = world.body(body)?.angular_momentum();
        world.run(2.0);
        let drift = world.body(body)?.angular_momentum().distance(before) / before.length();
        assert_near!(drift, 0.0, 0.05, spin);
    }
    Ok(())
}

#[test]
fn a_flywheel_stays_on_its_axle() -> Outcome {
    for spin in [100.0, 150.0, 300.0, 600.0] {
        let mut world = World::new();
        let body = world.add_body(wheel(spin))?;
        world.pin(body, Joint::hinge(Vec3::ZERO, Vec3::X))?;
        world.run(4.0);
        assert_near!(world.place(body).distance(Vec3::X * 0.1), 0.0, 1e-4, spin);
        assert_near!(world.body(body)?.angular_velocity().x / spin, 1.0, 0.001, spin);
    }
    Ok(())
}

#[test]
fn a_gyroscope_precesses_at_torque_over_momentum() -> Outcome {
    let (mut world, spin) = (World::new(), 100.0);
    let body = world.add_body(wheel(spin))?;
    world.pin(body, Joint::point(Vec3::ZERO))?;
    world.run(3.0);
    let (place, gyration_squared) = (world.place(body), 2.0 * 0.2 * 0.2 / 3.0);
    let rate = G * 0.1 / (gyration_squared * spin);
    assert_near!((-place.z).atan2(place.x), 3.0 * rate, 0.06);
    assert_near!(place.y, 0.0, 0.01);
    Ok(())
}

#[test]
fn a_top_on_ice_keeps_spinning() -> Outcome {
    let mut world = World::new();
    world.add_body(Body::fixed(Shape::half_space(Vec3::Y)).friction(0.0))?;
    let spindle = Body::dynamic(Shape::capsule(0.04, 0.005)).at(Vec3::Y * 0.0442);
    let axis = Vec3::new(-(0.2f32.sin()), 0.2f32.cos(), 0.0);
    let top = spindle.rotated(Quat::from_rotation_z(0.2)).angular_velocity(axis * 100.0);
    let top = world.add_body(top)?;
    world.add_shape(top, Collider::new(Shape::cuboid(Vec3::new(0.05, 0.005, 0.05))))?;
    let before = world.body(top)?.angular_momentum().y;
    world.run(2.0);
    assert_near!(world.body(top)?.angular_momentum().y / before, 1.0, 0.03);
    Ok(())
}
