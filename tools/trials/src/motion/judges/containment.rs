//! Nothing leaves a closed room, or lodges in its wall.

use super::culprit;
use crate::machines::Faults;
use crate::motion::fixtures::Room;
use crate::motion::play::Record;
use crate::motion::setup::Setup;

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
