//! The tilt-and-topple toy, and its picture in the docs.

use super::table::{Table, Verdict};
use super::tools::{self, Build, CORTEX_M4F, Need};
use crate::{Result, process};
use std::fmt::Write;
use std::path::PathBuf;

pub const NEEDS: &[Need] = &[Need::Target(CORTEX_M4F), tools::QEMU_ARM];

const PICTURE: &str = "docs/images/toy.svg";
const WIDTH: usize = 128;
const HEIGHT: usize = 64;
/// Between frames, in pixels.
const GAP: usize = 4;

/// Returns the program's path, and its frames: lines in which `#` is a lit pixel.
pub fn play() -> Result<(PathBuf, Vec<String>)> {
    let (path, printed) = Build::release("firmware", CORTEX_M4F).run("toy")?;
    Ok((path, printed.split_terminator("\n\n").map(String::from).collect()))
}

/// The tower reaches the top quarter of the display in the first frame, and not in the last.
pub fn topples(frames: &[String]) -> Verdict {
    let is_tall = |frame: &String| {
        let mut top = frame.lines().take(HEIGHT / 4).skip(2);
        top.any(|row| row.get(4..WIDTH - 4).is_some_and(|inside| inside.contains('#')))
    };
    match frames {
        [first, .., last] if is_tall(first) && !is_tall(last) => Ok(()),
        _ => Err("the frames do not show a tower that stands and then falls".into()),
    }
}

pub fn save_picture(table: &mut Table) -> Result {
    let (_, frames) = play()?;
    let mut path = String::new();
    for (place, frame) in frames.iter().enumerate() {
        for (y, row) in frame.lines().enumerate() {
            let mut x = GAP + place * (WIDTH + GAP);
            for run in row.as_bytes().chunk_by(|a, b| a == b) {
                if run[0] == b'#' {
                    write!(path, "M{x} {}.5h{}", y + GAP, run.len())?;
                }
                x += run.len();
            }
        }
    }
    let (width, height) = (GAP + frames.len() * (WIDTH + GAP), HEIGHT + 2 * GAP);
    let svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{}" shape-rendering="crispEdges">
<rect width="100%" height="100%" fill="#0b1016"/>
<path stroke="#9fe3ff" d="{path}"/>
</svg>
"##,
        2 * width
    );
    std::fs::write(process::in_repository(PICTURE), svg)?;
    table.verdict("Cortex-M4F toy", "topples", PICTURE, topples(&frames));
    Ok(())
}
