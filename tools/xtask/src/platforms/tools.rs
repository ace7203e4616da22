//! The compiler's targets and the other programs that the checks need, and running them.

use crate::{Result, process};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

pub const CORTEX_M4F: &str = "thumbv7em-none-eabihf";
pub const CORTEX_M0: &str = "thumbv6m-none-eabi";
pub const RV32IMC: &str = "riscv32imc-unknown-none-elf";
pub const AARCH64: &str = "aarch64-unknown-linux-gnu";
pub const WASM: &str = "wasm32-unknown-unknown";

/// The names and targets of the microcontrollers.
pub const PROCESSORS: [(&str, &str); 3] =
    [("Cortex-M4F", CORTEX_M4F), ("Cortex-M0", CORTEX_M0), ("RV32IMC", RV32IMC)];

pub const QEMU_ARM: Need = Need::Program("qemu-system-arm", "Debian's qemu-system-arm");
pub const QEMU_RISCV: Need = Need::Program("qemu-system-riscv32", "Debian's qemu-system-misc");
pub const NODE: Need = Need::Program("node", "Debian's nodejs");
pub const WASM_OPT: Need = Need::Program("wasm-opt", "a recent binaryen");

/// A program that runs for longer has hung.
const PATIENCE: Duration = Duration::from_secs(300);

/// Something that has to be installed.
pub enum Need {
    Target(&'static str),
    /// A program, and the package that has it.
    Program(&'static str, &'static str),
}

/// Fails with a list of all that is missing.
pub fn require<'a>(needs: impl Iterator<Item = &'a Need>) -> Result {
    let (sysroot, path) = (ask_rustc("sysroot")?, env::var_os("PATH").unwrap_or_default());
    let missing: std::collections::BTreeSet<String> = needs
        .filter_map(|need| match need {
            Need::Target(target) => {
                (!Path::new(&sysroot).join("lib/rustlib").join(target).is_dir())
                    .then(|| format!("the target {target}: rustup target add {target}"))
            }
            Need::Program(name, package) => env::split_paths(&path)
                .all(|folder| !folder.join(name).is_file())
                .then(|| format!("the program {name}: it is in {package}")),
        })
        .collect();
    if missing.is_empty() {
        return Ok(());
    }
    Err(format!("these are missing:\n  {}", Vec::from_iter(missing).join("\n  ")).into())
}

/// The answer to `rustc --print`.
pub fn ask_rustc(what: &str) -> Result<String> {
    Ok(output(Command::new("rustc").args(["--print", what]))?.trim().into())
}

/// Where everything is built.
pub fn build_folder() -> Result<PathBuf> {
    let target = env::var_os("CARGO_TARGET_DIR")
        .map_or_else(|| process::in_repository("target"), PathBuf::from);
    let folder = std::path::absolute(target)?.join("platforms");
    fs::create_dir_all(&folder)?;
    Ok(folder)
}

/// One way to build the programs of a folder in `platforms`.
#[derive(Clone, Copy)]
pub struct Build<'a> {
    pub folder: &'a str,
    pub target: &'a str,
    pub profile: &'a str,
    /// For cargo.
    pub options: &'a [&'a str],
    /// For rustc.
    pub flags: &'a str,
}

impl<'a> Build<'a> {
    pub const fn release(folder: &'a str, target: &'a str) -> Self {
        Self { folder, target, profile: "release", options: &[], flags: "" }
    }

    fn cargo(&self, action: &[&str]) -> Result<Command> {
        let mut cargo = process::cargo(&format!("platforms/{}", self.folder));
        cargo
            .args(action)
            .args(["--quiet", "--target", self.target])
            .args(["--profile", self.profile, "--config", "../firmware/.cargo/config.toml"])
            .args(self.options)
            .env("CARGO_TARGET_DIR", build_folder()?)
            .env_remove("CARGO_ENCODED_RUSTFLAGS")
            // With v0, symbols name their generic arguments: the dimension, and the lanes.
            .env("RUSTFLAGS", format!("-Csymbol-mangling-version=v0 {}", self.flags));
        Ok(cargo)
    }

    /// Fails on any warning from clippy.
    pub fn lint(&self) -> Result {
        eprintln!("clippy on {} for {}", self.folder, self.target);
        process::run(self.cargo(&["clippy"])?.args(["--", "-D", "warnings"]))
    }

    /// Builds a program, and returns its path.
    pub fn compile(&self, program: &str) -> Result<PathBuf> {
        eprintln!("{program} for {} ({}) {}", self.target, self.profile, self.flags);
        process::run(&mut self.cargo(&["build", "--bin", program])?)?;
        let profile = if self.profile == "dev" { "debug" } else { self.profile };
        let path = build_folder()?.join(self.target).join(profile).join(program);
        Ok(if self.target == WASM { path.with_extension("wasm") } else { path })
    }

    /// Builds a program and runs it, under QEMU if need be. Returns its path and what it printed.
    pub fn run(&self, program: &str) -> Result<(PathBuf, String)> {
        let path = self.compile(program)?;
        let printed = output(&mut self.cargo(&["run", "--bin", program])?)
            .map_err(|error| format!("{program} on {}: {error}", self.target))?;
        Ok((path, printed))
    }
}

/// Runs a command to its end, and returns what it printed.
pub fn output(command: &mut Command) -> Result<String> {
    let program = command.get_program().to_string_lossy().into_owned();
    // A file, because QEMU's console loses or waits for bytes when a pipe is full.
    let log =
        build_folder()?.join(format!("output-{}-{:?}", std::process::id(), thread::current().id()));
    command.stdin(Stdio::null()).stdout(fs::File::create(&log)?);
    let mut child = command.spawn().map_err(|error| format!("cannot start {program}: {error}"))?;
    let start = Instant::now();
    while child.try_wait()?.is_none() {
        if start.elapsed() > PATIENCE {
            child.kill()?;
        }
        thread::sleep(Duration::from_millis(10));
    }
    let (status, printed) = (child.wait()?, fs::read_to_string(&log)?);
    fs::remove_file(log)?;
    if status.success() {
        return Ok(printed);
    }
    let (seconds, last) = (start.elapsed().as_secs(), printed.lines().last().unwrap_or(""));
    Err(format!("{program} ended with {status} after {seconds} s; its last line was {last:?}")
        .into())
}
