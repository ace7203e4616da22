//! The bytes of a saved world, as [the manual](crate::manual::saving#format-1) lays them out.
//!
//! | file | job |
//! |---|---|
//! | `writer`, `reader` | the header, the sections and the checksum |
//! | `records`, `collider`, `event`, `joint` | what the sections of the scene hold |
//! | `changes` | the warm state, as the words in which each record differs from a guess |
//!
//! The scene is kept for good. The order of the fields and variants of its records is the format, so
//! none may be added, moved or removed. To store more, make a format 2, and go on reading this one.

mod changes;
mod collider;
mod event;
mod joint;
mod reader;
mod records;
mod writer;

pub use changes::Column;
pub use collider::StoredCollider;
pub use event::{StoredEvent, StoredTouch};
pub use joint::{SavableJoint, StoredJointOr};
pub use reader::{Section, Sections};
pub use records::*;
pub use writer::Writer;

use core::hash::Hasher;
use twox_hash::XxHash32;

const MAGIC: [u8; 8] = *b"ishigaki";
const FORMAT: u8 = 1;

/// The magic, the length of all the bytes, the format, and the dimension.
const HEADER_BYTES: usize = 18;
/// The length of the rest of a section, and the number of its records.
const SECTION_HEADER_BYTES: usize = 12;
const CHECKSUM_BYTES: usize = 4;

fn checksum(bytes: &[u8]) -> [u8; CHECKSUM_BYTES] {
    XxHash32::oneshot(0, bytes).to_le_bytes()
}

/// The same, as a number, for the words of geometry.
pub fn checksum_of_words(words: &[u32]) -> u32 {
    let mut hasher = XxHash32::with_seed(0);
    as_little_endian(words, &mut |bytes| hasher.write(bytes));
    hasher.finish_32()
}

/// Passes the bytes of some `words` on, a block at a time.
fn as_little_endian(words: &[u32], take: &mut dyn FnMut(&[u8])) {
    let mut block = [[0; 4]; 64];
    for words in words.chunks(block.len()) {
        block.iter_mut().zip(words).for_each(|(bytes, word)| *bytes = word.to_le_bytes());
        take(block[..words.len()].as_flattened());
    }
}
