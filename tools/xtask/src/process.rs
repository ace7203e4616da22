//! Running other programs.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::Result;

/// A path given from the top of the repository.
pub fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

/// Cargo, in a folder given from the top of the repository.
pub fn cargo(folder: &str) -> Command {
    let mut command = Command::new(env!("CARGO"));
    command.current_dir(in_repository(folder));
    command
}

/// Runs a command to its end, and fails if it does.
pub fn run(command: &mut Command) -> Result {
    let program = command.get_program().to_string_lossy().into_owned();
    let status = command.status().map_err(|error| format!("cannot start {program}: {error}"))?;
    if status.success() { Ok(()) } else { Err(format!("{program} ended with {status}").into()) }
}
