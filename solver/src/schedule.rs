//! The order of a sweep, and which contacts may be solved at once.
//!
//! Contacts are sorted into *levels*, by greedy graph colouring. No two in a level share a body
//! that moves, so solving them in any order, or all at once on lanes and threads, gives the bits of
//! a plain sequential sweep. The kernels' freedom from data races rests on this.

use crate::contacts::Class;
use ishigaki_core::lanes::prefetch;
use ishigaki_core::math::{Vector, min, recip_or_zero};
use ishigaki_core::storage::{Bits, Buffer, Storage, sort_by_key};
use ishigaki_core::{Capacity, Contact, Dim, Error, RigidBody};

/// The colours, one bit each, for contacts between two moving bodies.
const DYNAMIC_COLORS: u32 = (1 << 26) - 1;
/// The colours for contacts with an immovable body. They are swept last, so that their correction
/// wins. The top bit is never given, or a body with every colour would look [`IMMOVABLE`].
const STATIC_COLORS: u32 = !DYNAMIC_COLORS >> 1 & !DYNAMIC_COLORS;
/// The colour of a contact for which none was free. Such contacts get further levels afterwards.
const NO_COLOR: u32 = 32;
/// How many contacts ahead a walk over them prefetches.
const PREFETCH_DISTANCE: usize = 16;

/// A contact's index, with its level or colour above its class in `key`.
#[derive(Clone, Copy)]
pub(crate) struct Entry {
    pub contact: u32,
    key: u32,
}

impl Entry {
    const BLANK: Self = Self { contact: 0, key: 0 };

    fn rank(&self) -> (u32, u32) {
        (self.key, self.contact)
    }

    fn level(self) -> u32 {
        self.key / Class::COUNT as u32
    }

    fn class(self) -> usize {
        self.key as usize % Class::COUNT
    }

    fn set_level(&mut self, level: u32) {
        self.key = level * Class::COUNT as u32 + self.class() as u32;
    }
}

/// Up to a lane's width of consecutive entries of one level and class.
#[derive(Clone, Copy)]
pub(crate) struct Batch {
    pub first_entry: u32,
    /// Where its rows start, in lanes.
    pub first_word: u32,
    pub len: u8,
    pub class: Class,
    /// Whether any of its contacts has a surface velocity. As a bit of the class, that would double
    /// the keys to count in every sort.
    pub conveys: bool,
}

/// The contacts to schedule.
#[derive(Clone, Copy)]
pub(crate) struct Graph<'a, D: Dim> {
    pub contacts: &'a [Contact<D>],
    pub active_contacts: Bits<'a>,
    pub bodies: &'a [RigidBody<D>],
    pub active_bodies: Bits<'a>,
}

/// The mark of a body that contacts cannot move. For any other, the mark is its free colours, or
/// the complement of its first free level.
const IMMOVABLE: u32 = 0;

pub(crate) struct Schedule<S: Storage> {
    /// In the order of a sweep.
    pub entries: S::Pairs<Entry>,
    pub batches: S::Pairs<Batch>,
    /// Where each level ends in `batches`.
    pub level_ends: S::Pairs<u32>,

    /// Whether any contact has a surface velocity.
    conveys: bool,
    /// By body. All are [`IMMOVABLE`] between solves; no user's code runs while any is not.
    marks: S::Bodies<u32>,
    /// Gives each contact a level of its own, in the order of height: a plain sequential sweep.
    #[cfg(test)]
    pub one_by_one: bool,
}

impl<S: Storage> Schedule<S> {
    pub const EMPTY: Self = Self {
        entries: Buffer::EMPTY,
        batches: Buffer::EMPTY,
        level_ends: Buffer::EMPTY,
        conveys: false,
        marks: Buffer::EMPTY,
        #[cfg(test)]
        one_by_one: false,
    };

    /// Makes room for any schedule of so many contacts. Returns `false` if it cannot.
    pub fn reserve(&mut self, contacts: usize) -> bool {
        self.entries.reserve(contacts)
            && self.batches.reserve(contacts)
            && self.level_ends.reserve(contacts)
    }

    /// Sorts the contacts by level, and within a level by class. With `TOP_DOWN`, the levels follow
    /// the direction `down` if there is one.
    pub fn sort<D: Dim, const TOP_DOWN: bool>(
        &mut self,
        graph: Graph<'_, D>,
        down: Option<D::Vector>,
        scratch: &mut [u32],
    ) -> Result<(), Error> {
        let count = graph.active_contacts.count();
        if !self.marks.grow(graph.bodies.len(), IMMOVABLE) {
            return Err(Error::Full(Capacity::Bodies));
        }
        if !self.entries.grow(count, Entry::BLANK) {
            return Err(Error::Full(Capacity::Pairs));
        }
        let listed = assign_levels::<D, TOP_DOWN>(graph, down, &mut self.marks, &mut self.entries)?;
        self.entries.truncate(listed.count);
        self.conveys = listed.conveys;
        #[cfg(test)]
        if self.one_by_one {
            (0..).zip(self.entries.iter_mut()).for_each(|(level, entry)| entry.set_level(level));
        }

        sort_entries(&mut self.entries, scratch);
        Ok(())
    }

    /// Cuts the sorted entries into batches of up to `lanes`, and returns the size of all their
    /// rows, given the size of one batch's in `words`.
    pub fn make_batches(
        &mut self,
        lanes: usize,
        words: impl Fn(Class) -> usize,
    ) -> Result<usize, Error> {
        self.batches.truncate(0);
        self.level_ends.truncate(0);
        let (mut first, mut total) = (0, 0);
        while let Some(&entry) = self.entries.get(first) {
            let end = first + self.entries[first..].partition_point(|next| next.key == entry.key);
            let class = Class(entry.class() as u8);
            let (words, mut fits) = (words(class), true);
            while first < end {
                let len = lanes.min(end - first);
                fits &= self.batches.push(Batch {
                    first_entry: first as u32,
                    first_word: total as u32,
                    len: len as u8,
                    class,
                    conveys: false,
                });
                (first, total) = (first + len, total + words);
                fits &= total <= i32::MAX as usize;
            }
            let ends_level = self.entries.get(end).is_none_or(|next| next.level() != entry.level());
            if !fits || ends_level && !self.level_ends.push(self.batches.len() as u32) {
                return Err(Error::Full(Capacity::Pairs));
            }
        }
        Ok(total)
    }

    /// Marks the batches in which a contact has a surface velocity.
    pub fn mark_conveying<D: Dim>(&mut self, contacts: &[Contact<D>]) {
        if self.conveys {
            for batch in self.batches.iter_mut() {
                let entries = self.entries.iter().skip(batch.first_entry as usize);
                batch.conveys = (entries.take(batch.len.into()))
                    .any(|entry| contacts[entry.contact as usize].conveys());
            }
        }
    }
}

/// What was found while the contacts were listed.
#[derive(Clone, Copy)]
struct Listed {
    count: usize,
    /// Whether any has a surface velocity.
    conveys: bool,
}

/// Lists the contacts in `entries`, each with its level.
fn assign_levels<D: Dim, const TOP_DOWN: bool>(
    graph: Graph<'_, D>,
    down: Option<D::Vector>,
    marks: &mut [u32],
    entries: &mut [Entry],
) -> Result<Listed, Error> {
    let reset = |marks: &mut [u32], moving: u32| {
        for body in graph.active_bodies {
            marks[body as usize] =
                if graph.bodies[body as usize].is_dynamic() { moving } else { IMMOVABLE };
        }
    };
    reset(marks, !0);
    let colored = color(graph, &mut marks[..graph.bodies.len()], entries);
    if let Ok(Listed { count, .. }) = colored {
        let entries = &mut entries[..count];
        if TOP_DOWN && let Some(down) = down {
            sort_by_height(graph, down, entries);
            reset(marks, !0);
            assign_levels_in_order(graph, marks, entries.iter_mut());
        } else if entries.iter().any(|entry| entry.level() == NO_COLOR) {
            reset(marks, !NO_COLOR);
            assign_levels_in_order(
                graph,
                marks,
                entries.iter_mut().filter(|entry| entry.level() == NO_COLOR),
            );
        }
    }
    reset(marks, IMMOVABLE);
    colored
}

/// Gives each contact the first colour that neither of its moving bodies has yet.
fn color<D: Dim>(
    graph: Graph<'_, D>,
    marks: &mut [u32],
    entries: &mut [Entry],
) -> Result<Listed, Error> {
    let (mut count, mut conveys) = (0, false);
    for index in graph.active_contacts {
        let contact = &graph.contacts[index as usize];
        prefetch(contact, PREFETCH_DISTANCE * size_of::<Contact<D>>());
        let [a, b] = contact.bodies.map(|body| body as usize);
        let (Some(&free_a), Some(&free_b)) = (marks.get(a), marks.get(b)) else {
            return Err(Error::BodyNotFound);
        };
        if a == b {
            return Err(Error::SameBody);
        }
        if contact.is_empty() || free_a | free_b == IMMOVABLE {
            continue;
        }
        let immovable = [free_a == IMMOVABLE, free_b == IMMOVABLE];
        let free = if immovable[0] || immovable[1] {
            (free_a | free_b) & STATIC_COLORS
        } else {
            free_a & free_b & DYNAMIC_COLORS
        };
        // The lowest set bit.
        let taken = free & free.wrapping_neg();
        (marks[a], marks[b]) = (free_a & !taken, free_b & !taken);
        let key = free.trailing_zeros() * Class::COUNT as u32
            + u32::from(Class::of(contact, immovable).0);
        entries[count] = Entry { contact: index, key };
        count += 1;
        conveys |= contact.conveys();
    }
    Ok(Listed { count, conveys })
}

/// Sorts by band of height, and within a band by colour. Sorted by bare height, contacts that are
/// level but for rounding would come in a random order, and need far more levels.
fn sort_by_height<D: Dim>(graph: Graph<'_, D>, down: D::Vector, entries: &mut [Entry]) {
    const BANDS_PER_ARM: f32 = 4.0;
    const COLORS: u32 = 2 * NO_COLOR;
    const BANDS: u32 = u32::MAX / COLORS / Class::COUNT as u32;
    let down = down.direction().unwrap_or(D::Vector::ZERO);
    let contact = |entry: &Entry| &graph.contacts[entry.contact as usize];
    let depth = |contact: &Contact<D>| {
        (graph.bodies[contact.bodies[0] as usize].center + contact.middle()).dot(down)
    };
    let (mut top, mut arms) = (f32::MAX, 0.0);
    for contact in entries.iter().map(contact) {
        top = min(top, depth(contact));
        arms += contact.middle().length();
    }
    // The mean lever arm is about half a body, so a band is well under the height of one.
    let bands_per_length = BANDS_PER_ARM * entries.len() as f32 * recip_or_zero(arms);
    for entry in &mut *entries {
        let band = (((depth(contact(entry)) - top) * bands_per_length + 0.5) as u32).min(BANDS);
        entry.set_level(band * COLORS + entry.level());
    }
    sort_by_key(entries, Entry::rank);
}

/// Gives each contact the first level after those of the earlier contacts on its moving bodies.
fn assign_levels_in_order<'a, D: Dim>(
    graph: Graph<'_, D>,
    marks: &mut [u32],
    entries: impl Iterator<Item = &'a mut Entry>,
) {
    for entry in entries {
        let bodies = graph.contacts[entry.contact as usize].bodies.map(|body| body as usize);
        let level = bodies
            .iter()
            .filter(|&&body| marks[body] != IMMOVABLE)
            .map(|&body| !marks[body])
            .max()
            .unwrap_or(0);
        for body in bodies {
            if marks[body] != IMMOVABLE {
                marks[body] = !(level + 1);
            }
        }
        entry.set_level(level);
    }
}

/// Sorts by key. It is a counting sort if `scratch` has room for a copy and a count for each key,
/// and the keys are dense enough for that to be faster.
fn sort_entries(entries: &mut [Entry], scratch: &mut [u32]) {
    const MAX_KEYS_PER_ENTRY: usize = 32;
    let keys = entries.iter().fold(0, |all, entry| all | entry.key) as usize + 1;
    let room = scratch
        .get_mut(..keys + 2 * entries.len())
        .filter(|_| keys < MAX_KEYS_PER_ENTRY * entries.len());
    let Some((counts, copy)) = room.map(|room| room.split_at_mut(keys)) else {
        return sort_by_key(entries, Entry::rank);
    };
    let copy = copy.as_chunks_mut::<2>().0;
    counts.fill(0);
    for (entry, copy) in entries.iter().zip(&mut *copy) {
        counts[entry.key as usize] += 1;
        *copy = [entry.contact, entry.key];
    }
    let mut start = 0;
    for count in &mut *counts {
        start += core::mem::replace(count, start);
    }
    for &mut [contact, key] in copy {
        let next = &mut counts[key as usize];
        entries[*next as usize] = Entry { contact, key };
        *next += 1;
    }
}
