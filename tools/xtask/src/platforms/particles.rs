//! The size of the tiny wasm module.

use super::table::Table;
use super::tools::{self, Need};
use crate::{Result, process};
use std::process::Command;

pub const NEEDS: &[Need] = &[
    Need::Target(tools::WASM),
    tools::NODE,
    tools::WASM_OPT,
    Need::Program("wasm-metadce", "a recent binaryen"),
    Need::Program("npm", "Debian's npm"),
];

pub fn check(table: &mut Table) -> Result {
    let folder = process::in_repository("platforms/particles");
    let npm = |words: &[&str]| {
        let mut npm = Command::new("npm");
        npm.current_dir(&folder).env("CARGO_TARGET_DIR", tools::build_folder()?);
        tools::output(npm.arg("--silent").args(words))
    };
    eprintln!("particles for {}", tools::WASM);
    if !folder.join("node_modules").is_dir() {
        npm(&["ci"])?;
    }
    // It prints "gzipped: the script with its wasm = SIZE, of LIMIT".
    let printed = npm(&["run", "build"])?;
    let size = printed.split_once(" = ").and_then(|(_, rest)| rest.split(',').next());
    let bytes = size.ok_or("the particles' build did not print its size")?.parse()?;
    table.figure("wasm particles", "module and loader, gzipped", bytes, Some(4096));
    Ok(())
}
