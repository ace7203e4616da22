//! How far a joint has opened, by the trials' own geometry.

use std::f64::consts::{PI, TAU};

use glam::{DQuat, DVec3};

use super::design::{Kind, Machine, Tie};
use crate::solid::Dimension;

/// How a part has moved since the start: what was at `point` is at `rotation × point + shift`.
#[derive(Clone, Copy, Default)]
pub struct Motion {
    pub rotation: DQuat,
    pub shift: DVec3,
}

/// A joint at one moment.
#[derive(Default)]
pub struct Strain {
    /// What it should not allow, in metres and in radians.
    pub gap: f64,
    pub angle: f64,
    /// How far its spring is stretched.
    pub stretch: f64,
}

/// The part of a rotation that is about `axis`, within ±π.
pub fn twist(turn: DQuat, axis: DVec3) -> f64 {
    wrapped(2.0 * turn.xyz().dot(axis).atan2(turn.w))
}

fn wrapped(angle: f64) -> f64 {
    (angle + PI).rem_euclid(TAU) - PI
}

pub fn strain(machine: &Machine, tie: &Tie, motions: &[Motion]) -> Strain {
    let (first, second) =
        (tie.first.map_or_else(Motion::default, |it| motions[it]), motions[tie.second]);
    let a = first.rotation * tie.anchors[0] + first.shift;
    let b = second.rotation * tie.anchors[1] + second.shift;
    // Both are in the frame that the first body had at the start.
    let (offset, turn) =
        (first.rotation.inverse() * (b - a), first.rotation.inverse() * second.rotation);
    let tilt = |axis: DVec3| axis.cross(turn * axis).length().atan2(axis.dot(turn * axis));
    let past_limit = |axis| twist(turn, axis).abs() - tie.play;
    let whole_turn = 2.0 * turn.xyz().length().atan2(turn.w.abs());
    let (apart, travel) = (offset.length(), offset.dot(tie.slide));
    let longer = apart - tie.anchors[0].distance(tie.anchors[1]);
    let off_track =
        (offset - tie.slide * travel).length().max(travel.abs() - 0.5 * tie.play * machine.pitch);

    let (gap, angle, stretch) = match tie.kind {
        Kind::Point => (apart, 0.0, 0.0),
        Kind::Weld => (apart, whole_turn, 0.0),
        Kind::Rod => (longer.abs(), 0.0, 0.0),
        Kind::Rope => (longer, 0.0, 0.0),
        Kind::Spring => (0.0, 0.0, longer),
        Kind::Hinge | Kind::Motor(_) => (apart, tilt(tie.axle), 0.0),
        Kind::Ball if machine.dimension == Dimension::Three => {
            (apart, past_limit(tie.slide).max(tilt(tie.slide) - tie.play), 0.0)
        }
        Kind::Elbow | Kind::Ball => (apart, tilt(tie.axle).max(past_limit(tie.axle)), 0.0),
        Kind::Slider => (off_track, whole_turn, 0.0),
        Kind::Wheel => (off_track, tilt(tie.axle), travel),
        Kind::Lock => (offset.y.abs(), 0.0, 0.0),
        Kind::Pulley => {
            let wheels = machine.wheels(tie);
            let rope = |[a, b]: [DVec3; 2]| a.distance(wheels[0]) + b.distance(wheels[1]);
            (rope([a, b]) - rope(tie.anchors), 0.0, 0.0)
        }
        Kind::Gears(carrier) => {
            let angle = |wheel: Motion| {
                twist(motions[carrier].rotation.inverse() * wheel.rotation, tie.axle)
            };
            (0.0, wrapped(angle(second) + 2.0 * angle(first)).abs(), 0.0)
        }
    };
    Strain { gap, angle, stretch }
}
