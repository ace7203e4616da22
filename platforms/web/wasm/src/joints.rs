//! Joints.

use crate::engine::{Axes, BodyId, Error, Joint, JointKind, Spring};
use crate::wire::{Get, Wire};
use crate::{D, Vector};
use ishigaki::Dim;

impl Get for Spring {
    fn get(wire: &mut Wire) -> Self {
        let (by_stiffness, strength, damper) = (wire.get(), wire.get(), wire.get());
        if by_stiffness { Self::stiffness(strength, damper) } else { Self::hertz(strength, damper) }
    }
}

#[cfg(feature = "d3")]
pub const AXES: [Axes; 6] =
    [Axes::X, Axes::Y, Axes::Z, Axes::ABOUT_X, Axes::ABOUT_Y, Axes::ABOUT_Z];
#[cfg(not(feature = "d3"))]
pub const AXES: [Axes; 3] = [Axes::X, Axes::Y, Axes::ABOUT_Z];

/// A flag for each of `AXES`.
impl Get for Axes {
    fn get(wire: &mut Wire) -> Self {
        AXES.iter().fold(Self::NONE, |axes, &axis| if wire.get() { axes | axis } else { axes })
    }
}

/// Whether the joint's reference has any effect.
fn has_reference(joint: &Joint) -> bool {
    use JointKind::{Ball, Hinge, Lock, Slider, Weld, Wheel};
    matches!((joint.kind(), D::AXES), (Hinge | Weld | Slider | Ball | Lock, _) | (Wheel, 3))
}

#[inline(never)]
fn with_options(mut joint: Joint, wire: &mut Wire) -> Result<Joint, Error> {
    options!(wire, joint: local_anchors(a, b), target, length, softness(hertz, damping), max_force, breaking_force, collide);
    if wire.get() {
        joint = joint.without_limits();
        options!(wire, joint: limits(min, max));
    }
    if wire.get() {
        joint = joint.without_motor();
        options!(wire, joint: motor(speed, torque));
    }
    if wire.get() {
        joint = joint.sprung(wire.get::<Option<_>>().unwrap_or(Spring::NONE));
    }
    options!(wire, joint: motor_to(target, speed, torque), spring_rest, friction, stiffness(stiffness, viscosity), breaking_torque,
        local_axis, local_axle);
    if wire.get() {
        if !has_reference(&joint) {
            let remedy = "use a hinge, slider, weld or lock, or in 3D a ball or wheel";
            return Err(Error::unsupported("this joint has no reference", remedy));
        }
        joint = joint.reference(wire.get());
    }
    #[cfg(feature = "d3")]
    options!(wire, joint: steer(angle, torque), swing_limit, pose);
    Ok(joint)
}

/// A kind, two anchors, and then what only that kind needs.
impl Get for Joint {
    fn get(wire: &mut Wire) -> Self {
        let kind: u32 = wire.get();
        let [a, b]: [Vector; 2] = [wire.get(), wire.get()];
        match kind {
            0 => Self::point(a),
            1 => Self::rod(a, b),
            2 => Self::rope(a, b),
            3 => Self::weld(a),
            // The options always hold a drag's force.
            4 => Self::drag(a, 0.0),
            5 => Self::slider(a, wire.get()),
            6 => Self::pulley([a, b], [wire.get(), wire.get()], wire.get()),
            7 => Self::lock(a, wire.get()),
            #[cfg(not(feature = "d3"))]
            _ => match kind {
                8 => Self::hinge(a),
                9 => Self::wheel(a, wire.get()),
                _ => Self::gears([a, b], wire.get()),
            },
            #[cfg(feature = "d3")]
            _ => match kind {
                8 => Self::hinge(a, wire.get()),
                9 => Self::wheel(a, wire.get(), wire.get()),
                10 => Self::gears([a, b], [wire.get(), wire.get()], wire.get()),
                _ => Self::ball(a, wire.get()),
            },
        }
    }
}

exports! { |world, wire|
    fn add_joint() {
        let id = match (wire.get::<Option<BodyId>>(), wire.get(), with_options(wire.get(), wire)?) {
            (Some(a), b, joint) => world.add_joint(a, b, joint)?,
            (None, b, joint) => world.pin(b, joint)?,
        };
        wire.put(id);
    }
    fn update_joint() {
        let id = wire.get();
        world.set_joint(id, with_options(*world.joint(id)?.get(), wire)?)?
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
        wire.put(joint.angle()).put(joint.position());
        wire.put(joint.get().get_reference().filter(|_| has_reference(joint.get())));
        #[cfg(feature = "d3")]
        wire.put(joint.swing()).put(joint.steering_angle());
        #[cfg(not(feature = "d3"))]
        wire.put([None::<f32>; 2]);
    }
    fn joints() {
        for joint in world.joints() {
            wire.put(joint.id());
        }
    }
    fn are_joined() {
        let joined = world.are_joined(wire.get(), wire.get())?;
        wire.put(joined);
    }
    fn joined_group() {
        for body in world.joined_group(wire.get())? {
            wire.put(body);
        }
    }
}
