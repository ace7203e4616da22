//! The ragdoll: twelve capsules and eleven joints. In its own frame it stands at the origin and
//! faces along x.

use ishigaki::d3::{Body, BodyId, Error, Joint, Pose, Quat, Shape, Vec3, World};

/// A little friction in each joint, in N m, makes a body limp and not loose.
const JOINT_FRICTION: f32 = 1.5;

/// Adds a doll at `pose`. Returns its hips, belly, chest and head, and then for each side the upper
/// arm, forearm, thigh and shin.
pub fn add(world: &mut World, pose: Pose) -> Result<Vec<BodyId>, Error> {
    let at = |y, z| pose.to_world(Vec3::new(0.0, y, z));
    let (up, right) = (pose.rotation * Vec3::Y, pose.rotation * Vec3::Z);
    let ball = |anchor, limb, swing, twist: f32| {
        Joint::ball(anchor, limb).swing_limit(swing).limits(-twist, twist)
    };

    let hips = bone(world, at(0.96, -0.06), at(0.96, 0.06), 0.12)?;
    let belly = bone(world, at(1.14, -0.04), at(1.14, 0.04), 0.12)?;
    let chest = bone(world, at(1.34, -0.07), at(1.34, 0.07), 0.13)?;
    let head = bone(world, at(1.6, 0.0), at(1.65, 0.0), 0.105)?;
    join(world, hips, belly, ball(at(1.05, 0.0), up, 0.4, 0.3))?;
    join(world, belly, chest, ball(at(1.24, 0.0), up, 0.4, 0.3))?;
    join(world, chest, head, ball(at(1.5, 0.0), up, 0.6, 1.0))?;
    let mut bones = vec![hips, belly, chest, head];

    for side in [-1.0, 1.0] {
        // The arms are held out, in the middle of their cones.
        let [shoulder, elbow, hand] = [0.21, 0.49, 0.78].map(|z| at(1.39, side * z));
        let (arm, forearm) =
            (bone(world, shoulder, elbow, 0.055)?, bone(world, elbow, hand, 0.045)?);
        join(world, chest, arm, ball(shoulder, right * side, 1.5, 1.0))?;
        join(world, arm, forearm, Joint::hinge(elbow, up * side).limits(0.0, 2.4))?;

        let [hip, knee, foot] = [0.88, 0.48, 0.06].map(|y| at(y, side * 0.1));
        let (thigh, shin) = (bone(world, hip, knee, 0.075)?, bone(world, knee, foot, 0.06)?);
        // A leg goes much further forwards than back, so its cone leans forwards, and its
        // angles are measured from a thigh that leans with it.
        let lean = Quat::from_axis_angle(right, 0.6);
        let leaning = lean * world.body(thigh)?.rotation();
        let middle = world.body(hips)?.rotation().inverse() * leaning;
        join(world, hips, thigh, ball(hip, lean * -up, 1.0, 0.5).reference(middle))?;
        join(world, thigh, shin, Joint::hinge(knee, -right).limits(0.0, 2.4))?;
        bones.extend([arm, forearm, thigh, shin]);
    }
    Ok(bones)
}

/// Adds a capsule between two points.
fn bone(world: &mut World, from: Vec3, to: Vec3, radius: f32) -> Result<BodyId, Error> {
    let capsule = Body::dynamic(Shape::capsule(from.distance(to) / 2.0, radius));
    let along = Quat::from_rotation_arc(Vec3::Y, (to - from).normalize());
    world.add_body(capsule.at(from.midpoint(to)).rotated(along).density(1_000.0).friction(0.4))
}

/// Bones overlap where they are joined, so those two must not collide.
fn join(world: &mut World, parent: BodyId, child: BodyId, joint: Joint) -> Result<(), Error> {
    world.add_joint(parent, child, joint.friction(JOINT_FRICTION).collide(false)).map(drop)
}
