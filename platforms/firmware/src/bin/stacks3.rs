//! The measured scene in 3D.
#![no_std]
#![no_main]

use ishigaki::{D3, World};
use ishigaki_firmware::{board::entry, stacks};
use static_cell::ConstStaticCell;

static WORLD: ConstStaticCell<World<D3, stacks::Capacities>> = ConstStaticCell::new(World::new());

#[entry]
fn main() -> ! {
    stacks::measure(WORLD.take())
}
