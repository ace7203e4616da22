//! Draws where the load goes.

use glam::{Quat, Vec3};
use ishigaki::d3::{BodyRef, Load};

use super::{Colour, Solid};

const THRUST: Colour = Colour::rgb(20, 40, 120);
const HINGE: Colour = Colour::rgb(255, 255, 255);
/// A joint is drawn as a hinge once its centre of pressure is this far out.
const HINGED: f32 = 0.98;
/// From unloaded to fully loaded.
const RAMP: [Colour; 3] =
    [Colour::rgb(170, 200, 225), Colour::rgb(245, 220, 130), Colour::rgb(215, 60, 45)];

/// The colour for a `share` from 0 to 1.
pub fn heat(share: f32) -> Colour {
    let place = 2.0 * share.clamp(0.0, 1.0);
    let below = usize::from(place > 1.0);
    Colour(RAMP[below].0.lerp(RAMP[below + 1].0, place - below as f32))
}

/// The greatest force in any joint of a stone.
pub fn greatest_force(stone: BodyRef<'_>) -> f32 {
    stone.loads().map(|load| load.force.length()).fold(0.0, f32::max)
}

/// The line of thrust through a stone, from the centre of pressure of the joint that bears most to that
/// of the one that most opposes it. It is `width` thick, and each point of it is moved by `place`.
pub fn line_of_thrust(stone: BodyRef<'_>, width: f32, place: impl Fn(Vec3) -> Vec3) -> Vec<Solid> {
    let greatest = |measure: &dyn Fn(&Load) -> f32| {
        stone
            .loads()
            .filter(|load| measure(load) > 0.0)
            .max_by(|a, b| measure(a).total_cmp(&measure(b)))
    };
    let Some(below) = greatest(&|load| load.force.length()) else { return Vec::new() };
    let above = greatest(&|load| -load.force.dot(below.force));
    let point = |load: Load| load.center_of_pressure.map(&place);
    let (Some(from), Some(to)) =
        (point(below), above.map_or(Some(place(stone.center_of_mass())), point))
    else {
        return Vec::new();
    };
    let (along, length) = (to - from).normalize_and_length();
    let rotation = Quat::from_rotation_arc(Vec3::Y, along);
    let mut solids =
        vec![Solid::capsule(0.5 * length, 0.5 * width, from.midpoint(to), rotation, THRUST)];
    let hinges = [Some(below), above]
        .into_iter()
        .flatten()
        .filter(|load| !load.bonded && load.hinging > HINGED);
    solids.extend(hinges.filter_map(point).map(|at| Solid::ball(1.6 * width, at, HINGE)));
    solids
}
