//! Reading back all that was set: of a body, a shape, a joint and the world.

use crate::engine::{Combine, JointKind, Preset, RefinementCap, Shape, Spring};
use crate::joints::AXES;
use crate::wire::{Put, Wire};
use crate::{D, engine};
use ishigaki::Dim;
use ishigaki::math::{Inertia, Vector};

impl Put for Shape {
    fn put(self, wire: &mut Wire) {
        match self {
            Self::Ball { radius, .. } => wire.put((0u32, radius)),
            Self::Cuboid { half_extents, .. } => wire.put((1u32, half_extents)),
            Self::Capsule { half_length, radius, .. } => wire.put((2u32, [half_length, radius])),
            Self::HalfSpace { normal, .. } => wire.put((3u32, normal)),
            Self::RoundedCuboid { half_extents, radius, .. } => {
                wire.put((4u32, half_extents)).put(radius)
            }
            Self::Geometry { id, .. } => wire.put((5u32, id)),
            Self::Cylinder { half_length, radius, .. } => wire.put((6u32, [half_length, radius])),
            _ => unreachable!("no call makes another shape"),
        };
    }
}

impl Put for Combine {
    fn put(self, wire: &mut Wire) {
        wire.put(COMBINES.iter().take_while(|&&rule| rule != self).count());
    }
}

/// In the order of `COMBINES` in `dimension.ts`.
pub const COMBINES: [Combine; 5] =
    [Combine::GeometricMean, Combine::Average, Combine::Min, Combine::Multiply, Combine::Max];

impl Put for JointKind {
    fn put(self, wire: &mut Wire) {
        use JointKind::*;
        let kinds = [Point, Rod, Rope, Weld, Drag, Slider, Pulley, Lock, Hinge, Wheel, Gears, Ball];
        wire.put(kinds.iter().take_while(|&&kind| kind != self).count());
    }
}

impl Put for Spring {
    fn put(self, wire: &mut Wire) {
        match self {
            Self::Hertz { hertz, damping, .. } => wire.put((false, [hertz, damping])),
            Self::Stiffness { stiffness, viscosity, .. } => {
                wire.put((true, [stiffness, viscosity]))
            }
            _ => unreachable!("no call makes another spring"),
        };
    }
}

impl Put for engine::Sticky {
    fn put(self, wire: &mut Wire) {
        wire.put(self.distance()).put([self.joins_sticky(), self.joins_fixed()]);
        wire.put(self.get_breaking_force());
    }
}

exports! { |world, wire|
    fn settings() {
        wire.put(world.gravity()).put(world.length_unit()).put(world.is_sleeping_enabled());
        wire.put(world.bounce_threshold()).put(world.preset() == Preset::TopDown);
        wire.put(match world.refinement_cap() {
            RefinementCap::Automatic => None,
            RefinementCap::AtMost(work) => Some(work),
            _ => Some(u32::MAX),
        });
    }
    fn pair_limit() { wire.put(world.pair_limit()); }
    fn body_details() {
        let body = world.body(wire.get())?;
        wire.put(body.tag()).put(body.damping()).put(body.gravity_scale()).put(body.is_rotation_locked());
        wire.put(body.sticky()).put(body.is_set_aside());
        type Angular = <D as Dim>::Angular;
        for axis in 0..<Angular as Vector>::AXES {
            wire.put(Inertia::<D>::times(&body.inertia(), Angular::axis(axis)));
        }
        wire.put(body.angular_momentum()).put(body.kinetic_energy());
        wire.put_all(body.joints());
    }
    fn tag() {
        let tag = world.body(wire.get())?.tag();
        wire.put(tag);
    }
    fn bounds() {
        let bounds = world.body(wire.get())?.bounds();
        wire.put([bounds.min, bounds.max]);
    }
    fn velocity_at() {
        let (body, point) = (world.body(wire.get())?, wire.get());
        engine::Error::check_vector("point", point, f32::MAX)?;
        wire.put(body.velocity_at(point));
    }
    fn moved_bodies() {
        let earlier = wire.moved.clone().into_iter().filter(|&body| world.body(body).is_ok());
        wire.put_all(earlier.chain(world.moved_bodies().map(|body| body.id())))
    }
    fn outlines() {
        let only: Option<engine::BodyId> = wire.get();
        only.map(|body| world.body(body)).transpose()?;
        world.outlines(|line| {
            if only.is_none_or(|body| body == line.body) {
                wire.put(line.ends);
            }
        })
    }

    fn shape() {
        let id = wire.get();
        let collider = world.collider(id)?;
        wire.put(world.body_of(id)?).put(collider.shape()).put(collider.local_pose());
        wire.put([collider.get_density(), collider.get_friction()]);
        wire.put([collider.get_restitution(), collider.get_rolling_resistance()]);
        wire.put([collider.get_layers().member_of(), collider.get_layers().accepts()]);
        wire.put([collider.is_sensor(), collider.reports_touches()]);
        wire.put(collider.get_one_way()).put(collider.get_surface_velocity());
        wire.put([collider.get_friction_combine(), collider.get_restitution_combine()]);
    }

    fn joint_settings() {
        let joint = world.joint(wire.get())?.get();
        wire.put(joint.kind()).put(joint.get_local_anchors()).put(joint.get_length()).put(joint.get_limits());
        wire.put(joint.get_motor_target()).put(joint.get_motor());
        wire.put(joint.get_friction()).put(joint.get_spring()).put(joint.get_spring_rest());
        wire.put(joint.get_softness()).put(joint.get_stiffness());
        wire.put([joint.get_max_force(), joint.get_breaking_force(), joint.get_breaking_torque()]);
        wire.put(joint.get_collide()).put([joint.get_local_axis(), joint.get_local_axle()]);
        wire.put(joint.get_ratio()).put(joint.get_pulley_wheels());
        wire.put(joint.get_locked_axes().map(|locked| AXES.map(|axis| locked.contains(axis))));
        #[cfg(feature = "d3")]
        wire.put(joint.get_steering()).put(joint.get_swing_limit()).put(joint.get_pose());
        #[cfg(not(feature = "d3"))]
        wire.put([None::<f32>; 3]);
    }
}
