//! Joints.

use crate::Vector;
use crate::engine::{BodyId, Joint};
use crate::wire::{Get, Wire};

#[inline(never)]
fn with_options(mut joint: Joint, wire: &mut Wire) -> Joint {
    options!(wire, joint: local_anchors(a, b), target, length, motor(speed, torque), softness(hertz, damping), max_force, breaking_force, collide);
    if wire.get() {
        joint = joint.without_limits();
        options!(wire, joint: limits(min, max));
    }
    joint
}

impl Get for Joint {
    fn get(wire: &mut Wire) -> Self {
        let kind: u32 = wire.get();
        let [a, b]: [Vector; 2] = [wire.get(), wire.get()];
        #[cfg(feature = "d3")]
        let axis = wire.get();
        let joint = match kind {
            0 => Self::point(a),
            1 => Self::rod(a, b),
            2 => Self::rope(a, b),
            #[cfg(feature = "d3")]
            3 => Self::hinge(a, axis),
            #[cfg(not(feature = "d3"))]
            3 => Self::hinge(a),
            4 => Self::weld(a),
            // The options always hold a drag's force.
            _ => Self::drag(a, 0.0),
        };
        with_options(joint, wire)
    }
}

exports! { |world, wire|
    fn add_joint() {
        let id = match (wire.get::<Option<BodyId>>(), wire.get(), wire.get()) {
            (Some(a), b, joint) => world.add_joint(a, b, joint)?,
            (None, b, joint) => world.pin(b, joint)?,
        };
        wire.put(id);
    }
    fn update_joint() {
        let id = wire.get();
        world.set_joint(id, with_options(*world.joint(id)?.get(), wire))?
    }
    fn remove_joint() { world.remove_joint(wire.get())? }
    fn has_joint() {
        let found = world.joint(wire.get()).is_ok();
        wire.put(found);
    }
    fn joint() {
        let joint = world.joint(wire.get())?;
        let (a, b) = joint.bodies();
        wire.put(a).put(b).put(joint.anchors()).put(joint.force()).put(joint.torque());
        wire.put(joint.angle());
    }
    fn joints() {
        for joint in world.joints() {
            wire.put(joint.id());
        }
    }
    fn joined_group() {
        for body in world.joined_group(wire.get())? {
            wire.put(body);
        }
    }
}
