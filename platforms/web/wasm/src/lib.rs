//! One world as a wasm instance, in 2D or, with the `d3` feature, in 3D.
//!
//! Every call has one shape. The caller writes numbers to the buffer at `arguments()`, calls an
//! export with no parameters, and reads numbers from the address that it returns: first whether
//! it failed, then how many results follow. `wire.rs` says how values become numbers, and
//! `../../src/` is the other side. Arguments that are too many for that buffer go to `overflow(count)`.
//!
//! All state is in the instance's memory, so a copy of that memory is a snapshot.
#![no_std]

extern crate alloc;

/// Applies the builder methods whose optional arguments were given, reading them in this order.
macro_rules! options {
    ($wire:ident, $builder:ident: $($method:ident $(($($part:ident),*))?),*) => {$(
        if $wire.get() {
            $builder = options!(@call $wire, $builder, $method $(, $($part)*)?);
        }
    )*};
    (@call $wire:ident, $builder:ident, $method:ident) => { $builder.$method($wire.get()) };
    (@call $wire:ident, $builder:ident, $method:ident, $($part:ident)*) => {{
        $(let $part = $wire.get();)*
        $builder.$method($($part),*)
    }};
}

/// Defines exports, whose bodies see the world and the wire under the names given first.
macro_rules! exports {
    (|$world:ident, $wire:ident| $(fn $name:ident() $body:block)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $name() -> *const f64 {
            #[allow(unused_variables)]
            crate::serve(|$world, $wire| {
                $body;
                Ok(())
            })
        }
    )*};
}

mod bodies;
mod brickwork;
mod characters;
mod geometry;
mod joints;
mod masonry;
mod mortar;
mod pushing;
mod queries;
mod reading;
mod saving;
mod statics;
mod stepping;
mod stonework;
mod wire;

#[cfg(not(feature = "d3"))]
use ishigaki::{D2 as D, d2 as engine, d2::Vec2 as Vector};
#[cfg(feature = "d3")]
use ishigaki::{D3 as D, d3 as engine, d3::Vec3 as Vector};

use engine::{Error, World};
use wire::Wire;

#[global_allocator]
static HEAP: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

static mut WORLD: World = World::new();
static mut WIRE: Wire = Wire::new();

/// Ignoring the message keeps Rust's formatting out of the module.
#[panic_handler]
fn trap(_: &core::panic::PanicInfo) -> ! {
    core::arch::wasm32::unreachable()
}

#[unsafe(no_mangle)]
extern "C" fn arguments() -> *mut f64 {
    // SAFETY: this only takes an address.
    unsafe { (&raw mut WIRE.arguments).cast() }
}

#[unsafe(no_mangle)]
extern "C" fn overflow(count: usize) -> *mut f64 {
    let wire = &raw mut WIRE;
    // SAFETY: as in `serve`.
    let wire = unsafe { &mut *wire };
    wire.overflow = alloc::vec![0.0; count];
    wire.overflow.as_mut_ptr()
}

#[inline(never)]
fn serve(call: fn(&mut World, &mut Wire) -> Result<(), Error>) -> *const f64 {
    let (world, wire) = (&raw mut WORLD, &raw mut WIRE);
    // SAFETY: the module has one thread and imports nothing, so calls never overlap.
    let (world, wire) = unsafe { (&mut *world, &mut *wire) };
    wire.begin();
    let outcome = call(world, wire);
    wire.finish(outcome)
}
