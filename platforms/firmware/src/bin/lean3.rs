//! The measured scene in 3D, with the lean pipeline.
#![no_std]
#![no_main]

use ishigaki::{D3, World};
use ishigaki_firmware::{board::entry, lean, stacks};
use static_cell::ConstStaticCell;

static WORLD: ConstStaticCell<World<D3, stacks::Capacities, lean::Lean>> =
    ConstStaticCell::new(lean::world());

#[entry]
fn main() -> ! {
    stacks::measure(WORLD.take())
}
