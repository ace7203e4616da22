//! The table of hulls, outlines and meshes, which shapes name by a handle.

use super::geometry_words::{Home, Pool};
use ishigaki_core::storage::{Buffer, Storage};
use ishigaki_core::{Capacity, Dim, Error, GeometryId, Shape};
use ishigaki_narrowphase::{Build, Geometry, Solid};

#[derive(Clone)]
struct Record<D: Dim> {
    /// With no words, unless they are static.
    geometry: Geometry<'static, D>,
    home: Home,
    /// It changes as the slot is filled, and as it is vacated.
    generation: u32,
    /// How many shapes are made of it. In a vacant slot, the next vacancy.
    users: u32,
}

pub struct Geometries<D: Dim, S: Storage> {
    records: S::Geometries<Record<D>>,
    pool: Pool<S>,
    /// One more than the slot that was vacated last, or 0.
    vacancy: u32,
    /// The convex parts of all the shapes that have many.
    parts_in_use: usize,
}

ishigaki_core::clone_in_place!(impl[D: Dim, S: Storage] Geometries<D, S> { records, pool, vacancy, parts_in_use });

/// What a slot holds, as it is saved.
pub enum GeometrySlot<'a> {
    /// One more than the slot that is filled after it, or 0.
    Vacant(u32),
    /// The words, and whether they take room in the pool.
    Filled(&'a [u32], bool),
}

/// The table as slices, which hide the kind of storage.
#[derive(Clone, Copy)]
pub struct GeometryView<'a, D: Dim> {
    records: &'a [Record<D>],
    pool: &'a [u32],
}

impl<'a, D: Dim> GeometryView<'a, D> {
    /// A shape with its data, if it is a handle to a slot.
    #[inline]
    pub fn solid(self, shape: &Shape<D>) -> Solid<'a, D> {
        let geometry = slot_of(shape).and_then(|slot| self.records.get(slot)).map(|record| {
            record
                .home
                .words(self.pool)
                .map_or(record.geometry, |words| record.geometry.moved(words))
        });
        Solid::of(*shape, geometry)
    }
}

#[inline]
fn slot_of<D: Dim>(shape: &Shape<D>) -> Option<usize> {
    if let Shape::Geometry { id, .. } = shape { Some(id.index()) } else { None }
}

/// Whether a shape is a mesh or a height field.
#[inline]
pub fn is_surface<D: Dim>(shape: &Shape<D>) -> bool {
    matches!(shape, Shape::Geometry { kind, .. } if kind.is_surface())
}

impl<D: Dim, S: Storage> Geometries<D, S> {
    pub const EMPTY: Self =
        Self { records: Buffer::EMPTY, pool: Pool::EMPTY, vacancy: 0, parts_in_use: 0 };

    #[inline]
    pub fn view(&self) -> GeometryView<'_, D> {
        let records: &[_] = if S::HAS_GEOMETRY { &self.records } else { &[] };
        GeometryView { records, pool: self.pool.words() }
    }

    /// The solid of a shape that has been [found](Self::find).
    #[inline]
    pub fn solid(&self, shape: &Shape<D>) -> Solid<'_, D> {
        if S::HAS_GEOMETRY { self.view().solid(shape) } else { Solid::from(*shape) }
    }

    /// The solid of any shape, unless it is a handle to geometry that is not here.
    #[inline]
    pub fn find(&self, shape: &Shape<D>) -> Result<Solid<'_, D>, Error> {
        let solid = self.solid(shape);
        let is_here = |slot: usize| {
            solid.geometry().zip(self.id(slot)).is_some_and(|(data, id)| data.handle(id) == *shape)
        };
        if slot_of(shape).is_none_or(is_here) { Ok(solid) } else { Err(Error::GeometryNotFound) }
    }

    fn id(&self, slot: usize) -> Option<GeometryId> {
        Some(GeometryId::new(slot as u32, self.records.get(slot)?.generation))
    }

    pub fn parts_in_use(&self) -> usize {
        if S::HAS_GEOMETRY { self.parts_in_use } else { 0 }
    }

    /// Builds geometry, and keeps it if its handle passes the `check`.
    pub fn build(
        &mut self,
        description: &dyn Build<D>,
        check: impl FnOnce(&Shape<D>) -> Result<(), Error>,
    ) -> Result<Shape<D>, Error> {
        self.reserve()?;
        let (geometry, home) = self.pool.build(description)?;
        let words = home.words(self.pool.words()).unwrap_or(&[]);
        if let Err(error) = check(&geometry.moved(words).handle(GeometryId::new(0, 0))) {
            self.pool.free(home, core::iter::empty());
            return Err(error);
        }
        self.insert(geometry, home)
    }

    /// Keeps geometry whose words stay where they are.
    pub fn borrow(&mut self, geometry: Geometry<'static, D>) -> Result<Shape<D>, Error> {
        self.reserve()?;
        self.insert(geometry, Home::Static)
    }

    fn reserve(&mut self) -> Result<(), Error> {
        let room = self.vacancy > 0 || self.records.reserve(self.records.len() + 1);
        if room { Ok(()) } else { Err(Error::Full(Capacity::Geometries)) }
    }

    fn insert(&mut self, geometry: Geometry<'static, D>, home: Home) -> Result<Shape<D>, Error> {
        let slot = self.vacancy.checked_sub(1).map_or(self.records.len(), |slot| slot as usize);
        let (generation, next) = self
            .records
            .get(slot)
            .map_or((1, 0), |old| (old.generation.wrapping_add(1), old.users));
        let words = home.words(self.pool.words()).unwrap_or(geometry.words());
        let handle = geometry.moved(words).handle(GeometryId::new(slot as u32, generation));
        self.vacancy = next;
        self.put(slot, Record { geometry, home, generation, users: 0 }).map(|()| handle)
    }

    fn put(&mut self, slot: usize, record: Record<D>) -> Result<(), Error> {
        if self.records.put(slot, record) { Ok(()) } else { Err(Error::Full(Capacity::Geometries)) }
    }

    /// Frees the geometry of a handle that no shape is made of.
    pub fn remove(&mut self, shape: &Shape<D>) -> Result<(), Error> {
        self.find(shape)?;
        let slot = slot_of(shape).ok_or(Error::GeometryNotFound)?;
        let record = self.records.get_mut(slot).ok_or(Error::GeometryNotFound)?;
        if record.users > 0 {
            return Err(Error::GeometryInUse);
        }
        record.generation = record.generation.wrapping_add(1);
        record.users = core::mem::replace(&mut self.vacancy, slot as u32 + 1);
        self.free(slot);
        Ok(())
    }

    /// Counts a shape that is added, or with `-1` one that is removed.
    #[inline]
    pub(super) fn count_user(&mut self, shape: &Shape<D>, change: i32) {
        let solid = self.solid(shape);
        let parts = solid.geometry().filter(|_| solid.has_parts()).map_or(0, |it| it.part_count());
        if S::HAS_GEOMETRY
            && let Some(record) = slot_of(shape).and_then(|at| self.records.get_mut(at))
        {
            record.users = record.users.wrapping_add_signed(change);
            self.parts_in_use =
                self.parts_in_use.wrapping_add_signed(parts as isize * change as isize);
        }
    }
}

/// Saving and loading.
impl<D: Dim, S: Storage> Geometries<D, S> {
    /// The number of slots that have ever been used.
    pub fn slots(&self) -> usize {
        self.records.len()
    }

    /// One more than the slot that is filled next, or 0 for a new one.
    pub fn vacancy(&self) -> u32 {
        self.vacancy
    }

    /// The generation and the content of a slot.
    pub fn slot(&self, slot: usize) -> Option<(u32, GeometrySlot<'_>)> {
        let record = self.records.get(slot)?;
        let content = match record.home.words(self.pool.words()).unwrap_or(record.geometry.words())
        {
            [] => GeometrySlot::Vacant(record.users),
            words => GeometrySlot::Filled(words, matches!(record.home, Home::Pooled { .. })),
        };
        Some((record.generation, content))
    }

    /// The handle to what a slot holds.
    pub fn handle(&self, slot: usize) -> Option<Shape<D>> {
        let (_, GeometrySlot::Filled(words, _)) = self.slot(slot)? else { return None };
        Some(self.records.get(slot)?.geometry.moved(words).handle(self.id(slot)?))
    }

    pub(super) fn forget_users(&mut self) {
        self.records.iter_mut().for_each(|record| record.users = 0);
        (self.vacancy, self.parts_in_use) = (0, 0);
    }

    /// Frees the words of a slot, if there is one.
    pub fn free(&mut self, slot: usize) {
        let Some(record) = self.records.get_mut(slot) else { return };
        record.geometry = record.geometry.moved(&[]);
        let home = core::mem::replace(&mut record.home, Home::Static);
        self.pool.free(home, self.records.iter_mut().map(|record| &mut record.home));
    }

    /// Frees and forgets all but the first so many slots.
    pub fn truncate(&mut self, slots: usize) {
        (slots..self.slots()).rev().for_each(|slot| self.free(slot));
        self.records.truncate(slots);
    }

    /// Fills a slot that is [free](Self::free), or the first unused one.
    pub fn load(&mut self, slot: usize, description: &dyn Build<D>) -> Result<(), Error> {
        let (geometry, home) = self.pool.build(description)?;
        self.put(slot, Record { geometry, home, generation: 0, users: 0 })
    }

    /// Leaves such a slot [vacant](GeometrySlot::Vacant).
    pub fn load_vacant(&mut self, slot: usize, next: u32) -> Result<(), Error> {
        let geometry = Geometry::built(&[]);
        self.put(slot, Record { geometry, home: Home::Static, generation: 0, users: next })
    }

    pub fn set_generation(&mut self, slot: usize, generation: u32) {
        if let Some(record) = self.records.get_mut(slot) {
            record.generation = generation;
        }
    }

    /// Sets the first [vacancy](Self::vacancy), if only vacant slots follow from it, and none twice.
    pub fn set_vacancy(&mut self, first: u32) -> bool {
        let mut next = first;
        for _ in 0..self.slots() {
            if let Some((_, GeometrySlot::Vacant(after))) =
                self.slot((next as usize).wrapping_sub(1))
            {
                next = after;
            }
        }
        self.vacancy = if next == 0 { first } else { 0 };
        next == 0
    }
}
