//! Builds geometry in a buffer, with no other memory than a little stack.
//!
//! | file | job |
//! |---|---|
//! | `hull`, `outline`, `mesh`, `height_field` | check the input, and lay each kind out |
//! | `lattice` | exact tests of which side a point is on |
//! | `quickhull`, `faces` | the facets round a cloud of points; merging them into faces |
//! | `moments` | volume, centroid and inertia |
//! | `decomposition` | cuts an outline into convex pieces |
//! | `materials`, `tree` | what meshes, height fields and outlines share |
//! | `writer` | appends to the buffer |

mod decomposition;
mod faces;
mod height_field;
mod hull;
mod lattice;
mod materials;
mod mesh;
mod moments;
mod outline;
mod quickhull;
mod tree;
mod writer;

pub use height_field::HeightField;
pub use hull::Hull;
pub use materials::is_valid_material;
pub use mesh::Mesh;
pub use outline::Outline;
pub use writer::Room;

use crate::Geometry;
use ishigaki_core::math::Vector;
use ishigaki_core::{Capacity, Dim, Error, Flaw};

/// The greatest coordinate.
pub const FARTHEST: f32 = 1e9;
/// The most vertices of a hull, so that each has a byte for its index.
pub const MOST_VERTICES: usize = 255;
/// The most facets of a mesh, and pieces of an outline. One word can then name one of each.
pub const MOST_FACETS: usize = 1 << 24;
pub const MOST_PIECES: usize = 1 << 8;

/// A description of geometry: a [`Hull`], an [`Outline`], a [`Mesh`] or a [`HeightField`]. It is not for
/// you to implement.
pub trait Build<D: Dim> {
    /// Builds it at the start of `buffer`. The rest of that is scratch, and may be used again
    /// afterwards. Each description says how many words are enough.
    ///
    /// With too few, the error is [`Error::Full`]. A NaN, a point too far out or a bad index is an
    /// [`Error::BadElement`], and data that is too flat to make the shape is [`Error::Unsupported`].
    fn build<'a>(&self, mut buffer: &'a mut [u32]) -> Result<Geometry<'a, D>, Error> {
        let (geometry, len) = self.build_in(&mut buffer)?;
        Ok(geometry.moved(buffer.get(..len).unwrap_or(&[])))
    }

    /// Returns geometry that is still to be [moved](Geometry::moved) to the first so many words.
    #[doc(hidden)]
    fn build_in(&self, room: &mut dyn Room) -> Result<(Geometry<'static, D>, usize), Error>;
}

/// To build geometry that is built already is to copy it.
impl<D: Dim> Build<D> for Geometry<'_, D> {
    fn build_in(&self, room: &mut dyn Room) -> Result<(Geometry<'static, D>, usize), Error> {
        let words = self.words();
        let copy = room.grown(words.len()).get_mut(..words.len());
        copy.ok_or(Error::Full(Capacity::Words))?.copy_from_slice(words);
        Ok((self.moved(&[]), words.len()))
    }
}

/// Passes a list of no more than `most` and no fewer than `least` elements.
fn check_len(what: &'static str, len: usize, least: usize, most: usize) -> Result<(), Error> {
    let error = Error::out_of_range(what, least as f32, most as f32);
    if (least..=most).contains(&len) { Ok(()) } else { Err(error) }
}

/// Passes a list whose coordinates are all finite and in range.
fn check_points<V: Vector>(what: &'static str, points: &[V]) -> Result<(), Error> {
    let is_bad = |point: &V| !(0..V::AXES).all(|axis| point.get(axis).abs() <= FARTHEST);
    let Some((index, point)) = points.iter().enumerate().find(|(_, point)| is_bad(point)) else {
        return Ok(());
    };
    let is_finite = (0..V::AXES).all(|axis| point.get(axis).is_finite());
    Err(Error::bad_element(what, index, if is_finite { Flaw::TooFar } else { Flaw::NotFinite }))
}
