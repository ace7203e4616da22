//! Saving and loading hulls, outlines and meshes. What is left out is taken from the same slot of the
//! world that loads.

use super::Saving;
use crate::format::{Section, StoredGeometry, Writer, checksum_of_words};
use crate::world::scene::GeometrySlot;
use crate::{Pipeline, World};
use ishigaki_core::storage::{Buffer, Storage};
use ishigaki_core::{Capacity, Dim, Error};
use ishigaki_narrowphase::{Build, Geometry, Room};

/// The generation of a slot, and what it holds.
type Record<'a> = (u32, StoredGeometry<&'a [u8]>);

/// The little-endian bytes of geometry, which are checked once they are words.
struct Unchecked<'a>(&'a [u8]);

impl<D: Dim> Build<D> for Unchecked<'_> {
    fn build_in(&self, room: &mut dyn Room) -> Result<(Geometry<'static, D>, usize), Error> {
        let (quads, []) = self.0.as_chunks() else { return Err(Error::invalid_bytes("geometry")) };
        let words = room.grown(quads.len()).get_mut(..quads.len());
        let words = words.ok_or(Error::Full(Capacity::Words))?;
        words.iter_mut().zip(quads).for_each(|(word, &bytes)| *word = u32::from_le_bytes(bytes));
        Ok((Geometry::from_words(words)?.moved(&[]), quads.len()))
    }
}

impl<D: Dim, S: Storage, P: Pipeline<D, S>> World<D, S, P> {
    /// The generation and the content of each slot, and whether it is to be left out.
    fn geometry_slots(
        &self,
        saving: Saving<'_, D>,
    ) -> impl Iterator<Item = (u32, GeometrySlot<'_>, bool)> {
        let geometries = &self.scene.shapes.geometries;
        (0..geometries.slots()).filter(|_| S::HAS_GEOMETRY).filter_map(move |slot| {
            let is_left_out =
                geometries.handle(slot).is_some_and(|it| saving.left_out.contains(&it));
            geometries.slot(slot).map(|(generation, content)| (generation, content, is_left_out))
        })
    }

    /// At most how many bytes its section takes.
    #[cfg(feature = "alloc")]
    pub(super) fn geometry_bytes(&self, saving: Saving<'_, D>) -> usize {
        let bytes = |slot| match slot {
            (_, GeometrySlot::Filled(words, _), false) => 16 + size_of_val(words),
            _ => 24,
        };
        self.geometry_slots(saving).map(bytes).sum()
    }

    pub(super) fn write_geometry(&self, writer: &mut Writer<'_>, saving: Saving<'_, D>) {
        for (generation, content, is_left_out) in self.geometry_slots(saving) {
            let (stored, words) = match content {
                GeometrySlot::Vacant(next) => (StoredGeometry::Vacant(next), &[][..]),
                GeometrySlot::Filled(words, _) if is_left_out => {
                    let (words, checksum) = (words.len() as u64, checksum_of_words(words));
                    (StoredGeometry::LeftOut { words, checksum }, &[][..])
                }
                GeometrySlot::Filled(words, _) => {
                    (StoredGeometry::Words(size_of_val(words)), words)
                }
            };
            writer.record(&(generation, stored));
            writer.words(words);
        }
    }

    /// Checks that the world has all that is left out, and room for the rest.
    pub(super) fn admit_geometry(&self, section: Section<'_>) -> Result<(), Error> {
        let mut pooled = 0;
        section.each(|slot, (_, stored): Record<'_>| {
            pooled += match (stored, self.scene.shapes.geometries.slot(slot)) {
                (StoredGeometry::Vacant(_), _) => 0,
                (StoredGeometry::Words(bytes), _) => bytes.len() / 4,
                (
                    StoredGeometry::LeftOut { words, checksum },
                    Some((_, GeometrySlot::Filled(own, is_pooled))),
                ) if (own.len() as u64, checksum_of_words(own)) == (words, checksum) => {
                    own.len() * usize::from(is_pooled)
                }
                _ => return Err(Error::missing_geometry(slot as u32)),
            };
            Ok(())
        })?;
        let fits = S::IS_GROWABLE || pooled <= <S::GeometryWords as Buffer<u32>>::LIMIT;
        if fits { Ok(()) } else { Err(Error::Full(Capacity::Words)) }
    }

    pub(super) fn read_geometry(
        &mut self,
        section: Section<'_>,
        vacancy: u32,
    ) -> Result<(), Error> {
        let geometries = &mut self.scene.shapes.geometries;
        // All the old goes first, to make room.
        geometries.truncate(section.count);
        section.each(|slot, (_, stored): Record<'_>| {
            if !matches!(stored, StoredGeometry::LeftOut { .. }) {
                geometries.free(slot);
            }
            Ok(())
        })?;
        section.each(|slot, (generation, stored): Record<'_>| {
            match stored {
                StoredGeometry::Vacant(next) => geometries.load_vacant(slot, next)?,
                StoredGeometry::Words(bytes) => geometries.load(slot, &Unchecked(bytes))?,
                StoredGeometry::LeftOut { .. } => {}
            }
            geometries.set_generation(slot, generation);
            Ok(())
        })?;
        section.require(geometries.set_vacancy(vacancy))
    }
}
