//! Reads a saved world from standard input, takes so many steps, and writes it to standard output.
//! The npm package's tests compare that with their own.

use ishigaki::{D2, D3, Dim, Error, Growable, Unreadable, World};
use std::io::{Read, Write};

fn go_on<D: Dim>(bytes: &[u8], steps: usize) -> Result<Vec<u8>, Error> {
    let mut world = World::<D, Growable>::from_bytes(bytes)?;
    (0..steps).try_for_each(|_| world.step(1.0 / 60.0).map(drop))?;
    Ok(world.to_bytes())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (steps, mut bytes) =
        (std::env::args().nth(1).ok_or("pass the steps")?.parse()?, Vec::new());
    std::io::stdin().read_to_end(&mut bytes)?;
    let bytes = match go_on::<D2>(&bytes, steps) {
        Err(Error::Unreadable(Unreadable::OtherDimension)) => go_on::<D3>(&bytes, steps),
        outcome => outcome,
    };
    Ok(std::io::stdout().write_all(&bytes?)?)
}
