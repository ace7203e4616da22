//! What each feature adds to a firmware that has no other.

use super::firmware::{build, figure};
use super::image::Image;
use super::table::{Table, grouped};
use super::tools::{self, Build, CORTEX_M4F, Need};
use crate::Result;

pub const NEEDS: &[Need] = &[Need::Target(CORTEX_M4F), tools::QEMU_ARM];

/// As `src/bin/feature.rs` of the firmware names them.
const FEATURES: [&str; 11] = [
    "joints",
    "sticking",
    "mortar",
    "touch-events",
    "resting-loads",
    "refinement",
    "impacts",
    "sleep",
    "seams",
    "continuous-collision",
    "top-down",
];

pub fn weigh(table: &mut Table) -> Result {
    for axes in 2..=3 {
        let bare = measure(axes, "nothing")?;
        for feature in FEATURES {
            let with = measure(axes, feature)?;
            let [flash, instructions] = [0, 1].map(|at| grouped(with[at].saturating_sub(bare[at])));
            let what = format!("{feature} adds bytes of flash / instructions a step");
            table.note(&format!("Cortex-M4F {axes}D"), &what, &format!("{flash} / {instructions}"));
        }
    }
    Ok(())
}

/// The bytes of flash, and the instructions of a step.
fn measure(axes: u8, feature: &str) -> Result<[u64; 2]> {
    let flags = &format!("--cfg=with=\"{axes}d\" --cfg=with=\"{feature}\"");
    let (path, printed) = Build { flags, ..build(CORTEX_M4F) }.run("feature")?;
    Ok([Image::read(&path)?.flash, figure(&printed, "instructions")?])
}
