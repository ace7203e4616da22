//! The car: five bodies and four joints. It faces along x.

use ishigaki::d3::{Body, BodyId, Collider, Error, Joint, JointId, Shape, Spring, Vec3, World};

pub const WHEEL_RADIUS: f32 = 0.42;
/// Each corner carries 250 kg, so this sags by 10 cm and bounces 1.6 times a second.
const SUSPENSION: Spring = Spring::stiffness(25_000.0, 1_800.0);
/// At each wheel, in N m.
const DRIVE_TORQUE: f32 = 500.0;
const BRAKE_TORQUE: f32 = 800.0;
const STEERING_TORQUE: f32 = 5_000.0;

pub struct Car {
    pub chassis: BodyId,
    /// The front ones come first.
    pub wheels: Vec<JointId>,
}

impl Car {
    pub fn new(world: &mut World, place: Vec3) -> Result<Self, Error> {
        let hull = Body::dynamic(Shape::cuboid(Vec3::new(1.8, 0.22, 0.7))).mass(1_000.0);
        let chassis = world.add_body(hull.at(place))?;
        let cabin = Collider::new(Shape::cuboid(Vec3::new(0.8, 0.25, 0.62))).density(100.0);
        world.add_shape(chassis, cabin.at(Vec3::new(-0.3, 0.47, 0.0)))?;

        let mut wheels = Vec::new();
        for (x, z) in [(1.25, -0.95), (1.25, 0.95), (-1.25, -0.95), (-1.25, 0.95)] {
            let hub = place + Vec3::new(x, -0.38, z);
            let tyre = Body::dynamic(Shape::ball(WHEEL_RADIUS)).mass(25.0).friction(1.0);
            let tyre = world.add_body(tyre.at(hub))?;
            // The axle points left, so that a positive speed is forwards.
            let mount = Joint::wheel(hub, Vec3::Y, Vec3::NEG_Z).sprung(SUSPENSION);
            wheels.push(world.add_joint(chassis, tyre, mount.limits(-0.05, 0.3).collide(false))?);
        }
        Ok(Self { chassis, wheels })
    }

    /// Makes for `speed`, in m/s, with the front wheels turned left by `steering` radians.
    pub fn drive(&self, world: &mut World, speed: f32, steering: f32) -> Result<(), Error> {
        let torque = if speed == 0.0 { BRAKE_TORQUE } else { DRIVE_TORQUE };
        for (index, &wheel) in self.wheels.iter().enumerate() {
            let mut joint = world.joint(wheel)?.get().motor(speed / WHEEL_RADIUS, torque);
            if index < 2 {
                joint = joint.steer(steering, STEERING_TORQUE);
            }
            world.set_joint(wheel, joint)?;
        }
        Ok(())
    }
}
