//! Sets out a structure, and lists its stones.

use crate::engine::Error;
use crate::wire::{Put, Wire};
use crate::{D, brickwork, stonework};
use ishigaki::masonry::{Brick, Part, Stone};

/// In the order that `masonry.ts` names them.
const PARTS: [Part; 12] = {
    use Part::*;
    [Wall, Lintel, Merlon, Tower, Dome, Capstone, Pyramid, Voussoir, Pier, Gable, Quoin, Core]
};

/// A box has no corners, and its half extents in their place.
impl Put for Stone<D> {
    #[inline(never)]
    fn put(self, wire: &mut Wire) {
        let part = PARTS.iter().position(|&part| part == self.part()).unwrap_or(0);
        wire.put(self.pose()).put(self.course()).put(part);
        if let Some(brick) = self.as_brick() {
            wire.put(0u32).put(brick.half_extents());
        } else {
            wire.put(self.corners().len());
            for &corner in self.corners() {
                wire.put(corner);
            }
        }
    }
}

impl Put for Brick<D> {
    fn put(self, wire: &mut Wire) {
        wire.put(Stone::from(self));
    }
}

/// Reads the parameters of one kind of structure, and writes its stones.
type Generator = fn(&mut Wire) -> Result<(), Error>;

/// In the order that `structures.ts` names them.
const KINDS: &[Generator] = &[
    brickwork::wall,
    brickwork::pyramid,
    stonework::arch,
    #[cfg(feature = "d3")]
    brickwork::solid::tower,
    #[cfg(feature = "d3")]
    brickwork::solid::castle,
    #[cfg(feature = "d3")]
    brickwork::solid::building,
    #[cfg(feature = "d3")]
    stonework::vault,
    #[cfg(feature = "d3")]
    stonework::dome,
    #[cfg(feature = "d3")]
    stonework::ishigaki,
];

exports! { |world, wire|
    fn set_out() { KINDS[wire.get::<usize>() % KINDS.len()](wire)? }
}
