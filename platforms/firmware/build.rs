//! Hands the linker the memory map for the architecture, and the runtime's script.

use std::{env, fs};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (architecture, out) = (env::var("CARGO_CFG_TARGET_ARCH")?, env::var("OUT_DIR")?);
    fs::copy(format!("memory/{architecture}.x"), format!("{out}/memory.x"))?;
    println!("cargo::rerun-if-changed=memory");
    println!("cargo::rustc-link-search={out}");
    println!("cargo::rustc-link-arg=-Tlink.x");
    Ok(())
}
