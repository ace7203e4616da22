//! Cars and other machines that meet the ground.

use crate::support::*;
use ishigaki::glam::{Quat, Vec3};

in_2d_and_3d!(
    a_car_rests_on_its_springs_and_sleeps,
    a_car_speeds_up_and_brakes_by_its_torque,
    a_car_that_lands_tilted_keeps_its_hubs_on_their_axes,
    a_coasting_car_keeps_its_speed_and_its_stance,
    a_servo_wakes_its_load_and_then_lets_it_sleep,
    a_joint_that_breaks_by_torque_is_reported,
);

const CHASSIS_MASS: f32 = 1200.0;
const WHEEL_MASS: f32 = 20.0;
const RADIUS: f32 = 0.35;
const WHEELBASE: f32 = 2.6;
/// Of all the springs together.
const STIFFNESS: f32 = 1.2e5;

/// It faces along x, and has two wheels in 2D and four in 3D. The front ones come first.
struct Car<D: Space> {
    world: Heap<D>,
    chassis: BodyId,
    wheels: Vec<JointId>,
}

impl<D: Space> Car<D> {
    /// With its lowest wheel `height` above the ground.
    fn new(rotation: D::Rotation, height: f32) -> Result<Self, Error> {
        let sides: &[f32] = if D::AXES == 2 { &[0.0] } else { &[-0.8, 0.8] };
        let hub = |x: f32, z: f32| rotation.apply(xyz(x * WHEELBASE, -0.4, z));
        let hubs = [0.5, -0.5].map(|x| sides.iter().map(|&z| hub(x, z)).collect::<Vec<_>>());
        let hubs = hubs.concat();
        let lowest = hubs.iter().map(|hub| hub.get(1)).fold(0.0, f32::min);
        let position = xy(0.0, height + RADIUS - lowest);

        let mut world = Heap::<D>::new();
        world.add(ground().friction(1.0));
        let hull = Body::dynamic(Shape::cuboid(xyz(1.8, 0.25, 0.7))).mass(CHASSIS_MASS);
        let chassis = world.add(hull.posed(Pose { position, rotation }));
        let share = 1.0 / hubs.len() as f32;
        let mut wheels = Vec::new();
        for hub in hubs.into_iter().map(|hub| position + hub) {
            let tyre = world.add(ball(RADIUS, 0.0, 0.0).at(hub).mass(WHEEL_MASS).friction(1.0));
            let joint = D::wheel(hub, rotation).limits(-0.1, 0.25).collide(false);
            let spring = Spring::stiffness(STIFFNESS * share, 1.2e4 * share);
            wheels.push(world.add_joint(chassis, tyre, joint.sprung(spring))?);
        }
        Ok(Self { world, chassis, wheels })
    }

    fn parked() -> Result<Self, Error> {
        let mut car = Self::new(D::Rotation::IDENTITY, 0.0)?;
        car.world.run(3.0);
        Ok(car)
    }

    fn set_wheels(&mut self, change: impl Fn(Joint<D>) -> Joint<D>) -> Outcome {
        for &wheel in &self.wheels {
            self.world.set_joint(wheel, change(*self.world.joint(wheel)?.get()))?;
        }
        Ok(())
    }

    fn speed(&self) -> f32 {
        self.world.velocity(self.chassis).get(0)
    }

    /// The greatest distance of a hub from its suspension axis.
    fn worst_hub(&self) -> f32 {
        let off_axis = |joint: JointRef<'_, D>| {
            let ([mount, hub], up) =
                (joint.anchors(), joint.poses()[0].rotation.apply(xy(0.0, 1.0)));
            (hub - mount - up * up.dot(hub - mount)).length()
        };
        self.world.joints().map(off_axis).fold(0.0, f32::max)
    }

    fn assert_stance(&self) {
        for joint in self.world.joints() {
            assert_near(joint.position().unwrap(), CHASSIS_MASS * G / STIFFNESS, 2e-3);
        }
    }
}

fn a_car_rests_on_its_springs_and_sleeps<D: Space>() -> Outcome {
    let car = Car::<D>::parked()?;
    car.assert_stance();
    assert!(car.world.is_asleep());
    Ok(())
}

fn a_car_speeds_up_and_brakes_by_its_torque<D: Space>() -> Outcome {
    let mut car = Car::<D>::parked()?;
    let count = car.wheels.len() as f32;
    // A wheel that rolls has its spin to speed up as well.
    let mass = CHASSIS_MASS + count * WHEEL_MASS * (1.0 + D::ball(RADIUS).1);
    let torque_for = |acceleration: f32| acceleration * mass * RADIUS / count;
    car.set_wheels(|wheel| wheel.motor(-9.0 / RADIUS, torque_for(3.0)))?;
    car.world.run(2.0);
    assert_share(car.speed(), 6.0, 0.02);
    car.world.run(3.0);
    assert_share(car.speed(), 9.0, 0.01);

    let start = car.world.position(car.chassis);
    car.set_wheels(|wheel| wheel.without_motor().friction(torque_for(4.0)))?;
    car.world.run(5.0);
    assert_share((car.world.position(car.chassis) - start).get(0), 9.0 * 9.0 / (2.0 * 4.0), 0.02);
    assert!(car.world.is_asleep());
    Ok(())
}

fn a_car_that_lands_tilted_keeps_its_hubs_on_their_axes<D: Space>() -> Outcome {
    let (sin, cos) = (PI / 8.0).sin_cos();
    let mut tilts: Vec<D::Rotation> =
        vec![turned::<D>(PI / 4.0).into(), turned::<D>(-PI / 4.0).into()];
    if D::AXES == 3 {
        let about = |x: f32, z: f32| D::Rotation::from_components([x * sin, 0.0, z * sin, cos]);
        tilts.extend([about(1.0, 0.0), about(0.6, 0.8)]);
    }
    let mut gaps = Vec::new();
    for tilt in tilts {
        let mut car = Car::<D>::new(tilt, 2.0)?;
        let gap_after_step = |_| {
            car.world.run(DT);
            car.worst_hub()
        };
        gaps.push((0..240).map(gap_after_step).fold(0.0, f32::max));
    }
    assert!(gaps.iter().all(|&gap| gap < 5e-3), "{gaps:?}");
    Ok(())
}

fn a_coasting_car_keeps_its_speed_and_its_stance<D: Space>() -> Outcome {
    let mut car = Car::<D>::parked()?;
    car.world.body_mut(car.chassis)?.set_velocity(xy(15.0, 0.0))?;
    for &wheel in &car.wheels {
        let mut tyre = car.world.body_mut(car.world.joint(wheel)?.bodies().1)?;
        tyre.set_velocity(xy(15.0, 0.0))?;
        tyre.set_angular_velocity(about_z(-15.0 / RADIUS))?;
    }
    car.world.run(5.0);
    assert_share(car.world.velocity(car.chassis), xy(15.0, 0.0), 0.01);
    assert!(car.worst_hub() < 1e-3, "{}", car.worst_hub());
    car.assert_stance();
    Ok(())
}

#[test]
fn a_steered_car_turns_on_the_circle_of_its_wheelbase() -> Outcome {
    let (mut car, radius) = (Car::<D3>::parked()?, 8.0);
    // Each wheel is square to the line from the centre of the turn, and rolls at its own speed.
    for (index, &wheel) in car.wheels.iter().enumerate() {
        let (ahead, out) = ([WHEELBASE, 0.0][index / 2], radius + [-0.8, 0.8][index % 2]);
        let joint = car.world.joint(wheel)?.get().steer(ahead.atan2(out), 5e3);
        let joint = if index == 3 { joint.motor(-0.4 * out / RADIUS, 600.0) } else { joint };
        car.world.set_joint(wheel, joint)?;
    }
    car.world.run(5.0);
    let chassis = car.world.body(car.chassis)?;
    assert_share(chassis.angular_velocity(), Vec3::Y * 0.4, 0.02);
    let rear_axle = chassis.pose().to_world(Vec3::X * (-0.5 * WHEELBASE));
    assert_share(chassis.velocity_at(rear_axle).length(), 0.4 * radius, 0.02);
    Ok(())
}

#[test]
fn a_car_on_trailing_arms_coasts_without_folding() -> Outcome {
    let (mut world, speed) = (with_ground::<D3, Growable>(), Vec3::Z * 10.0);
    let hull = Body::dynamic(Shape::cuboid(Vec3::new(0.6, 0.2, 2.0))).mass(CHASSIS_MASS);
    let chassis = world.add(hull.at(Vec3::Y * 0.8).velocity(speed));
    let mut tyres = Vec::new();
    for (x, z) in [(-1.0, -1.3), (1.0, -1.3), (-1.0, 1.3), (1.0, 1.3)] {
        let hub = Vec3::new(x, RADIUS, z);
        let arm = Body::dynamic(Shape::cuboid(Vec3::new(0.03, 0.03, 0.25))).mass(10.0);
        let arm = world.add(arm.at(hub + Vec3::Z * 0.25).velocity(speed));
        let tyre = Body::dynamic(Shape::ball(RADIUS)).mass(WHEEL_MASS).velocity(speed);
        let tyre = world.add(tyre.at(hub).angular_velocity(Vec3::X * (10.0 / RADIUS)));
        let hinge = |anchor| Joint::<D3>::hinge(anchor, Vec3::X).collide(false);
        world.add_joint(chassis, arm, hinge(hub + Vec3::Z * 0.5))?;
        world.add_joint(arm, tyre, hinge(hub))?;
        world.add_joint(chassis, tyre, Joint::spring(hub + Vec3::Y * 0.6, hub, 8.0, 1.5))?;
        tyres.push(tyre);
    }
    for _ in 0..300 {
        world.run(DT);
        let axle = |body| world.body(body).map(|body| Quat::apply(body.rotation(), Vec3::X));
        for &tyre in &tyres {
            assert_near(axle(tyre)?, axle(chassis)?, 0.5f32.to_radians());
        }
    }
    assert_share(world.velocity(chassis), speed, 0.02);
    Ok(())
}

fn a_servo_wakes_its_load_and_then_lets_it_sleep<D: Space>() -> Outcome {
    let mut world = Heap::<D>::new();
    let lift = world.add(Body::dynamic(slab(0.5, 0.1)).mass(10.0));
    let load = world.add(Body::dynamic(cube(0.2)).mass(50.0).at(xy(0.2, 0.3)));
    let rail = world.pin(lift, Joint::slider(xy(0.0, 0.0), xy(0.0, 1.0)))?;
    // The last is slower than a body that may fall asleep.
    for (height, speed) in [(0.0, 1.0), (1.0, 1.0), (1.02, 0.01)] {
        world.set_joint(rail, world.joint(rail)?.get().motor_to(height, speed, 2e3))?;
        world.run(4.0);
        assert_near(world.position(load), xy(0.2, height + 0.3), 3e-3);
        assert!(world.is_asleep());
    }
    Ok(())
}

fn a_joint_that_breaks_by_torque_is_reported<D: Space>() -> Outcome {
    // 1 kg at 1 m and 10 kg at 1.5 m have a moment of 16 g. The box is let go on a contact that
    // gives, and such a load peaks at up to twice its weight.
    for (strength, breaks) in [(32.0 * G, false), (14.0 * G, true)] {
        let mut world = Heap::<D>::new();
        let shelf = world.add(Body::dynamic(slab(1.0, 0.05)).mass(1.0).at(xy(1.0, 0.0)));
        world.add(Body::dynamic(cube(0.1)).mass(10.0).at(xy(1.5, 0.15)));
        world.pin(shelf, Joint::weld(xy(0.0, 0.0)).breaking_torque(strength))?;
        let broke = world.run(1.0).iter().any(|event| matches!(event, Event::JointBroke { .. }));
        assert_eq!((broke, world.joint_count()), (breaks, usize::from(!breaks)));
    }
    Ok(())
}
