//! Prints the bytes of RAM that each unit of capacity takes on this processor.
#![no_std]
#![no_main]

use ishigaki::{D2, D3, Dim, Fixed, Storage, World};
use ishigaki_firmware::board::{self, entry};

/// The bytes that each of 32 more takes, rounded up. Sets of bits grow in steps of 32.
fn each<D: Dim, Less: Storage, More: Storage>() -> usize {
    (size_of::<World<D, More>>() - size_of::<World<D, Less>>()).div_ceil(32)
}

fn print<D: Dim>() {
    type Base = Fixed<32, 32, 0, 32, 32>;
    let figures = [
        ("empty", size_of::<World<D, Fixed<0, 0, 0, 0, 0>>>()),
        ("body", each::<D, Base, Fixed<64, 32, 0, 32, 64>>()),
        ("shape", each::<D, Base, Fixed<32, 32, 0, 32, 64>>()),
        ("pair", each::<D, Base, Fixed<32, 64, 0, 32, 32>>()),
        ("joint", each::<D, Base, Fixed<32, 32, 32, 32, 32>>()),
        ("event", each::<D, Base, Fixed<32, 32, 0, 64, 32>>()),
    ];
    for (name, bytes) in figures {
        board::print(if D::AXES == 2 { b"2D-" } else { b"3D-" });
        board::print_figure(name, bytes);
    }
}

#[entry]
fn main() -> ! {
    print::<D2>();
    print::<D3>();
    board::exit(true)
}
