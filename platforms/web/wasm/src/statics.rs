//! Structures at rest: settling them, their loads, and their mistakes.

use crate::engine::{Finding, Load};
use crate::wire::{Put, Wire};

impl Put for Load {
    #[inline(never)]
    fn put(self, wire: &mut Wire) {
        wire.put(self.bodies).put([self.point, self.normal]).put(self.area).put(self.force);
        wire.put(self.torque).put(self.center_of_pressure).put(self.bonded);
        wire.put([self.sliding, self.hinging, self.cracking, self.crushing, self.utilization()]);
    }
}

impl Put for Finding {
    fn put(self, wire: &mut Wire) {
        match self {
            Self::Overlap { bodies, depth, .. } => _ = wire.put(0u32).put(bodies).put(depth),
            Self::Unsupported { body, .. } => _ = wire.put(1u32).put(body),
            _ => {}
        }
    }
}

exports! { |world, wire|
    fn settle() { world.settle()? }
    fn settle_asleep() { world.settle_asleep()? }
    fn loads() {
        match wire.get() {
            Some(body) => wire.put_all(world.body(body)?.loads()),
            None => wire.put_all(world.loads()),
        }
    }
    fn preflight() { wire.put_all(world.preflight()) }
}
