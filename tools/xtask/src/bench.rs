//! `cargo xtask bench`: hands over to the runner in `tools/bench`, which has the options.

use crate::{Result, process};

pub fn run(arguments: &[String]) -> Result {
    process::run(
        process::cargo("tools/bench")
            .args(["run", "--release", "--package", "bench-runner", "--"])
            .args(arguments),
    )
}
