//! Appends words to a buffer that may grow, and fills in a header.

use crate::geometry::words::{HEADER, SECTIONS, Words, field, signature};
use ishigaki_core::math::Vector;
use ishigaki_core::{Capacity, Dim, Error, GeometryKind};

/// Words to build in.
pub trait Room {
    /// All the words, after growing to at least `len` if it can. Those that it had are kept.
    fn grown(&mut self, len: usize) -> &mut [u32];
}

impl Room for &mut [u32] {
    fn grown(&mut self, _: usize) -> &mut [u32] {
        self
    }
}

/// Lays out one block of geometry.
pub struct Writer<'a> {
    room: &'a mut dyn Room,
    /// Where its header is. An outline has hulls within it.
    base: usize,
    /// Its words so far.
    pub len: usize,
}

impl<'a> Writer<'a> {
    /// Starts with a header of zeros at `base`.
    pub fn new<D: Dim>(
        room: &'a mut dyn Room,
        base: usize,
        kind: GeometryKind,
    ) -> Result<Self, Error> {
        let mut writer = Self { room, base, len: 0 };
        writer.append(HEADER)?;
        writer.set(field::SIGNATURE, signature::<D>(kind));
        Ok(writer)
    }

    /// Starts another block at the end of this one. Add its length to this one's when it is done.
    pub fn nested<D: Dim>(&mut self, kind: GeometryKind) -> Result<Writer<'_>, Error> {
        Writer::new::<D>(self.room, self.base + self.len, kind)
    }

    /// Makes room for `more` words at once, so that a heap grows no further than it must.
    pub fn reserve(&mut self, more: usize) -> Result<(), Error> {
        let end = (self.base + self.len).saturating_add(more);
        if self.room.grown(end).len() >= end { Ok(()) } else { Err(Error::Full(Capacity::Words)) }
    }

    /// Adds `count` zeros, and returns them.
    pub fn append(&mut self, count: usize) -> Result<&mut [u32], Error> {
        self.reserve(count)?;
        let start = self.len;
        self.len += count;
        let added = self.tail(start);
        added.fill(0);
        Ok(added)
    }

    /// Its words from `start` on.
    #[inline]
    pub fn tail(&mut self, start: usize) -> &mut [u32] {
        self.room.grown(0).get_mut(self.base + start..self.base + self.len).unwrap_or(&mut [])
    }

    pub fn words(&mut self) -> Words<'_> {
        Words(self.tail(0))
    }

    /// Takes out the `count` words from `start` on, which were scratch.
    pub fn discard(&mut self, start: usize, count: usize) {
        self.tail(start).copy_within(count.., 0);
        self.len -= count;
    }

    #[inline]
    pub fn set(&mut self, index: usize, word: u32) {
        if let Some(slot) = self.tail(index).first_mut() {
            *slot = word;
        }
    }

    pub fn set_float(&mut self, index: usize, value: f32) {
        self.set(index, value.to_bits());
    }

    pub fn set_vector<V: Vector>(&mut self, index: usize, vector: V) {
        (0..V::AXES).for_each(|axis| self.set_float(index + axis, vector.get(axis)));
    }

    /// Adds the components of each of `vectors`.
    pub fn append_vectors<V: Vector>(&mut self, vectors: &[V]) -> Result<(), Error> {
        let added = self.append(vectors.len().saturating_mul(V::AXES))?;
        for (words, vector) in added.chunks_exact_mut(V::AXES).zip(vectors) {
            (0..V::AXES).for_each(|axis| words[axis] = vector.get(axis).to_bits());
        }
        Ok(())
    }

    /// Ends a section here. Those after it are empty until they are ended.
    pub fn end_section(&mut self, section: usize) {
        (section..SECTIONS).for_each(|later| self.set(field::ENDS + later, self.len as u32));
    }
}

/// Writes one of the bytes that are packed in `words`, which start as zeros.
#[inline]
pub fn put_byte(words: &mut [u32], index: usize, byte: u8) {
    if let Some(word) = words.get_mut(index / 4) {
        *word |= u32::from(byte) << (8 * (index % 4));
    }
}
