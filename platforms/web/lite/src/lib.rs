//! One small 2D world as a wasm instance. To read it, start at `step.rs`.
//!
//! The spatial hash and the narrowphase are the engine's stages. Its solver and joints would not fit,
//! so this has its own, on the same normal row. Calls have the shape that `../../wasm/src/lib.rs`
//! describes, and `../../src/lite/` is the other side.
#![no_std]

extern crate alloc;

// The engine's own files, so that both entries have the same numbers and formulas. They are private
// to their crates, and hold more than is used here.
#[allow(dead_code)]
#[path = "../../../../src/limits.rs"]
mod limits;
#[allow(dead_code)]
#[path = "../../../../solver/src/normal_row.rs"]
mod normal_row;
#[allow(dead_code)]
#[path = "../../../../src/tolerances.rs"]
mod tolerances;

mod body;
mod calls;
mod checks;
mod contact;
mod edits;
mod heap;
mod islands;
mod joint;
mod list;
mod meeting;
mod outline;
mod pairs;
mod rows;
mod scene;
mod step;
mod table;
mod wire;

type Aabb = ishigaki_core::Aabb<ishigaki_core::D2>;
type Pose = ishigaki_core::Pose<ishigaki_core::D2>;
type Shape = ishigaki_core::Shape<ishigaki_core::D2>;

/// Ends the instance. `engine.ts` words it as an error.
#[inline(always)]
fn trap() -> ! {
    core::arch::wasm32::unreachable()
}

/// Ignoring the message keeps Rust's formatting out of the module.
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    trap()
}
