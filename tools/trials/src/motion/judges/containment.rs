//! Nothing leaves a closed room, lodges in its wall, or falls through the ground.

use super::culprit;
use crate::machines::Faults;
use crate::motion::fixtures::Room;
use crate::motion::play::Record;
use crate::motion::setup::Setup;
use crate::motion::terrain::Terrain;

/// The judge that is named when the centre of a shape is beyond the outer face of a wall.
pub const ESCAPE: &str = "escape";
/// The judge that is named when a shape stays out beyond that face by over half of its thickness.
pub const PIERCING: &str = "piercing";
/// For this many steps on end. A blow may drive a corner through a thin wall for a moment.
pub const PIERCING_STEPS: usize = 15;

/// A fault for each body that escapes, and for each other one that pierces a wall.
pub fn faults(setup: &Setup, room: &Room, record: &Record) -> Faults {
    let planes = room.planes(setup.dimension);
    let of_body = |body: usize| {
        let (mut steps_out, mut piercing) = (0, None);
        for (step, states) in record.iter().enumerate() {
            let mut pierced = None;
            for part in &setup.movers[body].parts {
                let solid = states[body].frame.place_solid(part);
                for &(normal, inner) in &planes {
                    let (outer, along) = (inner + room.thickness, solid.center.dot(normal));
                    if along > outer || along.is_nan() {
                        let culprit = culprit(setup, record, step, body);
                        return Some((
                            ESCAPE,
                            format!("through the wall at {normal:.2} in {culprit}"),
                        ));
                    }
                    // The extent is a bound on the support, and is far quicker for a rock.
                    let limit = outer + solid.shape.thickness() / 2.0;
                    if along + solid.extent(normal) > limit && solid.support(normal) > limit {
                        pierced = Some(normal);
                    }
                }
            }
            steps_out = if pierced.is_some() { steps_out + 1 } else { 0 };
            if let (Some(normal), PIERCING_STEPS, None) = (pierced, steps_out, &piercing) {
                let culprit = culprit(setup, record, step + 1 - steps_out, body);
                piercing = Some((PIERCING, format!("in the wall at {normal:.2} from {culprit}")));
            }
        }
        piercing
    };
    (0..setup.movers.len()).filter_map(of_body).collect()
}

/// A fault for each body that has the centre of a shape under the ground, before any has gone over its edge.
pub fn falls(setup: &Setup, terrain: &Terrain, record: &Record) -> Faults {
    let of_body = |body: usize| {
        for (step, states) in record.iter().enumerate() {
            for part in &setup.movers[body].parts {
                let center = states[body].frame.place_solid(part).center;
                if center.is_nan() || center.y < terrain.height(setup.dimension, center)? {
                    let culprit = culprit(setup, record, step, body);
                    return Some((ESCAPE, format!("through the ground in {culprit}")));
                }
            }
        }
        None
    };
    (0..setup.movers.len()).filter_map(of_body).collect()
}
