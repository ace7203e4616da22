//! Clippy on the firmware and the same-bits program, which are outside the main workspace.

use super::table::Table;
use super::tools::{self, Build, CORTEX_M4F, Need, RV32IMC};
use crate::Result;

pub const NEEDS: &[Need] = &[Need::Target(CORTEX_M4F), Need::Target(RV32IMC)];

pub fn check(table: &mut Table) -> Result {
    let host = tools::ask_rustc("host-tuple")?;
    let builds = [
        Build::release("firmware", CORTEX_M4F),
        Build { options: &["--no-default-features"], ..Build::release("firmware", RV32IMC) },
        Build::release("same-bits", CORTEX_M4F),
        Build::release("same-bits", &host),
    ];
    let verdict = builds.iter().try_for_each(Build::lint).map_err(|error| error.to_string());
    table.verdict("source", "clippy", "", verdict);
    Ok(())
}
