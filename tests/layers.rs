//! The modules of `src/world` use only those below them; see docs/architecture.md.

use std::fs;
use std::path::{Path, PathBuf};

/// From the top down.
const LAYERS: [&str; 5] = ["api", "features", "islands", "collide", "scene"];

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
}

/// The code of a file without its comments.
fn code(path: &Path) -> String {
    let text = fs::read_to_string(path).unwrap();
    text.lines().filter_map(|line| line.split("//").next()).collect::<Vec<_>>().join("\n")
}

#[test]
fn no_layer_reaches_up() {
    let world = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/world");
    for (depth, layer) in LAYERS.into_iter().enumerate().skip(1) {
        for path in sources(&world.join(layer)) {
            let code = code(&path);
            let mut words = code.split(|c: char| !c.is_alphanumeric() && c != '_');
            assert!(!words.any(|word| word == "World"), "{path:?} names World");
            for above in &LAYERS[..depth] {
                assert!(!code.contains(&format!("{above}::")), "{path:?} uses {above}");
            }
        }
    }
}
