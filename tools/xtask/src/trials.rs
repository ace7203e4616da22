//! `cargo xtask trials`: hands over to `tools/trials`, which has the options.

use crate::{Result, process};

pub fn run(arguments: &[String]) -> Result {
    // The dev profile is optimised, and keeps the engine's debug assertions.
    process::run(process::cargo(".").args(["run", "--package", "trials", "--"]).args(arguments))
}
