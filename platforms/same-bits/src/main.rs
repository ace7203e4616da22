//! Prints a line `LANES SCENE HASH` for each scene at each lane width that the processor has.
//! `cargo xtask platforms` compares the lines from all platforms.
#![cfg_attr(target_os = "none", no_std, no_main)]

mod scenes;

/// On a microcontroller the worlds are fixed.
#[cfg(target_os = "none")]
mod platform {
    use ishigaki::{D2, D3, Fixed, World};
    use ishigaki_firmware::board::{self, entry};
    use static_cell::ConstStaticCell;

    type Capacities = Fixed<64, 256, 24, 64, 72, 6, 4096, 2, 2>;
    static WORLDS: ConstStaticCell<(World<D2, Capacities>, World<D3, Capacities>)> =
        ConstStaticCell::new((World::new(), World::new()));

    #[entry]
    fn main() -> ! {
        let (plane, space) = WORLDS.take();
        super::report(plane, board::print);
        super::report(space, board::print);
        board::exit(true)
    }
}

/// Elsewhere they grow.
#[cfg(not(target_os = "none"))]
fn main() {
    report(&mut ishigaki::d2::World::new(), print);
    report(&mut ishigaki::d3::World::new(), print);
}

#[cfg(not(any(target_os = "none", target_arch = "wasm32")))]
fn print(text: &[u8]) {
    print!("{}", String::from_utf8_lossy(text));
}

#[cfg(target_arch = "wasm32")]
fn print(text: &[u8]) {
    #[link(wasm_import_module = "console")]
    unsafe extern "C" {
        safe fn put(byte: u8);
    }
    text.iter().for_each(|&byte| put(byte));
}

fn report<D: scenes::Space, S: ishigaki::Storage>(
    world: &mut ishigaki::World<D, S>,
    print: fn(&[u8]),
) {
    let digit = |value: u64| print(&[b"0123456789abcdef"[value as usize % 16]]);
    for lanes in [1, 4, 8] {
        for (name, scene) in scenes::all() {
            *world = ishigaki::World::new();
            world.solver_mut().limit_lanes(lanes);
            if world.lanes() != lanes {
                break;
            }
            digit(lanes as u64);
            print(if D::AXES == 2 { b" 2D-" } else { b" 3D-" });
            print(name.as_bytes());
            print(b" ");
            match scenes::play(world, scene) {
                Ok(hash) => (0..16).rev().for_each(|place| digit(hash >> (4 * place))),
                Err(scenes::Failure(why)) => {
                    print(b"failed: ");
                    print(why.as_bytes());
                }
            }
            print(b"\n");
        }
    }
}
