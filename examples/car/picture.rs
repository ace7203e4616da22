//! How the car and its course look. Nothing here affects how they move.

use std::f32::consts::FRAC_PI_2;

use ishigaki::d3::{BodyKind, Error, Pose, Quat, Vec3, World};

use crate::car::{Car, WHEEL_RADIUS};
use crate::support::{Camera, Colour, Solid, solids_of};

const PAINT: Colour = Colour::rgb(214, 58, 44);
const GLASS: Colour = Colour::rgb(120, 165, 200);
const LAMP: Colour = Colour::rgb(255, 240, 170);
const RUBBER: Colour = Colour::rgb(48, 48, 54);
const WHITE: Colour = Colour::rgb(230, 230, 228);
const TARMAC: Colour = Colour::rgb(122, 124, 130);
const ORANGE: Colour = Colour::rgb(250, 150, 40);

/// The scene, and a camera that travels beside the car.
pub fn shoot(world: &World, car: &Car) -> Result<(Vec<Solid>, Camera), Error> {
    let chassis = world.body(car.chassis)?.pose();
    let mut solids: Vec<Solid> = road().chain(trim(chassis)).collect();
    for body in world.bodies() {
        match body.kind() {
            _ if body.id() == car.chassis => solids.extend(solids_of(world, body, PAINT)),
            _ if body.joints().next().is_some() => solids.extend(wheel(body.pose())),
            BodyKind::Fixed => solids.extend(solids_of(world, body, Colour::SANDSTONE)),
            _ => solids.extend(solids_of(world, body, ORANGE)),
        }
    }
    for &wheel in &car.wheels {
        let [mount, hub] = world.joint(wheel)?.anchors();
        let inner = chassis.to_world(chassis.to_local(mount) * Vec3::new(1.0, 0.4, 0.2));
        let along = Quat::from_rotation_arc(Vec3::Y, (hub - inner).normalize());
        let half_length = hub.distance(inner) / 2.0;
        solids.push(Solid::capsule(half_length, 0.05, hub.midpoint(inner), along, Colour::IRON));
    }
    let target = Vec3::new(chassis.position.x + 0.6, 0.7, 0.5 * chassis.position.z);
    Ok((solids, Camera { eye: target + Vec3::new(6.0, 2.8, 9.0), target }))
}

/// A box that is fixed to something at `pose`.
fn block(pose: Pose, center: [f32; 3], half_extents: [f32; 3], colour: Colour) -> Solid {
    Solid::cuboid(half_extents.into(), pose.to_world(center.into()), pose.rotation, colour)
}

fn road() -> impl Iterator<Item = Solid> {
    let dashes = (-8..32).flat_map(|index| [-3.1, 3.1].map(|z| [3.0 * index as f32, 0.0, z]));
    dashes.map(|center| block(Pose::IDENTITY, center, [0.8, 0.008, 0.1], WHITE)).chain([block(
        Pose::IDENTITY,
        [35.0, 0.0, 0.0],
        [65.0, 0.004, 3.5],
        TARMAC,
    )])
}

/// Windows, lamps and bumpers.
fn trim(chassis: Pose) -> [Solid; 6] {
    [
        block(chassis, [-0.3, 0.48, 0.0], [0.81, 0.16, 0.54], GLASS),
        block(chassis, [-0.3, 0.48, 0.0], [0.7, 0.16, 0.63], GLASS),
        block(chassis, [1.8, 0.07, -0.48], [0.02, 0.08, 0.13], LAMP),
        block(chassis, [1.8, 0.07, 0.48], [0.02, 0.08, 0.13], LAMP),
        block(chassis, [1.82, -0.16, 0.0], [0.06, 0.07, 0.74], Colour::IRON),
        block(chassis, [-1.82, -0.16, 0.0], [0.06, 0.07, 0.74], Colour::IRON),
    ]
}

/// A ball that rolls on an axle is drawn as a tyre, with a bar that shows it turning.
fn wheel(pose: Pose) -> [Solid; 3] {
    let across = pose.rotation * Quat::from_rotation_x(FRAC_PI_2);
    [
        Solid::cylinder(0.15, WHEEL_RADIUS, pose.position, across, RUBBER),
        Solid::cylinder(0.16, 0.24, pose.position, across, WHITE),
        block(pose, [0.0; 3], [0.22, 0.04, 0.17], Colour::IRON),
    ]
}
