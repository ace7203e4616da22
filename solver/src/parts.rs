//! Cuts a large solve into parts that share no active body.
//!
//! A step passes over its rows nine times. Solved one after another, parts that each fit the cache
//! are read from memory only once, and give the very bits that the whole would.

use ishigaki_core::lanes::prefetch;
use ishigaki_core::storage::{BitSet, Bits, Buffer, Storage};
use ishigaki_core::{Contact, Dim, SolveContext};

/// The bytes of rows that a thread can expect to keep in the cache.
pub(crate) const CACHED_BYTES: usize = 3 << 20;
/// A solve is cut up only if it would fill the cache this many times, since finding islands has a
/// cost of its own.
pub(crate) const MIN_PARTS: usize = 3;
/// How many contacts ahead the union-find prefetches.
const PREFETCH_DISTANCE: usize = 32;

/// The island of a body that is not active, and the end of a list.
const NONE: u32 = u32::MAX;

/// The active bodies and contacts of one part.
#[derive(Clone, Copy)]
pub(crate) struct Part<'a> {
    pub bodies: Bits<'a>,
    pub contacts: Bits<'a>,
}

/// A body in a union-find.
#[derive(Clone, Copy)]
struct Member {
    /// Never greater than the body's own index. Once the islands are known, this is its part.
    parent: u32,
    /// For a root, the number of contacts in its island.
    contacts: u32,
}

/// Bodies, or contacts, in a list for each part.
struct Lists<S: Storage> {
    firsts: S::Spare<u32>,
    next: S::Spare<u32>,
    selected: BitSet<S::Spare<u32>>,
}

impl<S: Storage> Lists<S> {
    const EMPTY: Self =
        Self { firsts: Buffer::EMPTY, next: Buffer::EMPTY, selected: BitSet::EMPTY };

    /// Puts each of `items`, which are below `len`, in its part's list. Returns whether there was
    /// room.
    fn fill(&mut self, parts: u32, items: Bits<'_>, len: usize, part: impl Fn(u32) -> u32) -> bool {
        self.firsts.truncate(0);
        let room = self.firsts.grow(parts as usize, NONE)
            && self.next.grow(len, NONE)
            && self.selected.reserve(len as u32);
        for item in items.into_iter().filter(|_| room) {
            if let Some(first) = self.firsts.get_mut(part(item) as usize) {
                self.next[item as usize] = core::mem::replace(first, item);
            }
        }
        room
    }

    fn select(&mut self, part: u32) -> Bits<'_> {
        self.selected.clear();
        let mut item = self.firsts[part as usize];
        while let Some(&next) = self.next.get(item as usize) {
            self.selected.insert(core::mem::replace(&mut item, next));
        }
        self.selected.bits()
    }
}

pub(crate) struct Parts<S: Storage> {
    members: S::Spare<Member>,
    /// By contact: an active body of its island.
    owners: S::Spare<u32>,
    bodies: Lists<S>,
    contacts: Lists<S>,
}

impl<S: Storage> Parts<S> {
    pub const EMPTY: Self = Self {
        members: Buffer::EMPTY,
        owners: Buffer::EMPTY,
        bodies: Lists::EMPTY,
        contacts: Lists::EMPTY,
    };

    /// Gathers islands into parts of about `size` contacts, with all joints in the first. If there
    /// are several, and room for them, returns how many and the most contacts in one.
    pub fn find<D: Dim, J>(
        &mut self,
        context: &SolveContext<'_, D, J>,
        size: usize,
    ) -> Option<(u32, usize)> {
        self.find_islands(context)?;
        let (parts, largest) = self.assign_parts(context.active_bodies, size);
        let part = |body: u32| self.members.get(body as usize).map_or(NONE, |member| member.parent);
        let of_contact = |contact: u32| part(self.owners[contact as usize]);
        let found = parts > 1
            && self.bodies.fill(parts, context.active_bodies, context.bodies.len(), part)
            && self.contacts.fill(
                parts,
                context.active_contacts,
                context.contacts.len(),
                of_contact,
            );
        found.then_some((parts, largest))
    }

    pub fn select(&mut self, part: u32) -> Part<'_> {
        Part { bodies: self.bodies.select(part), contacts: self.contacts.select(part) }
    }

    /// Union-find over the contacts and joints. It returns `None` for a contact with bad indices,
    /// so that the solve can refuse it before any part has moved.
    fn find_islands<D: Dim, J>(&mut self, context: &SolveContext<'_, D, J>) -> Option<()> {
        self.members.truncate(0);
        let room = self.members.grow(context.bodies.len(), Member { parent: NONE, contacts: 0 })
            && self.owners.grow(context.contacts.len(), NONE);
        let first = context.active_bodies.into_iter().next().filter(|_| room)?;
        for body in context.active_bodies {
            self.members[body as usize].parent = body;
        }
        for index in context.active_contacts {
            let bodies = &context.contacts[index as usize].bodies;
            prefetch(bodies, PREFETCH_DISTANCE * size_of::<Contact<D>>());
            let [a, b] = *bodies;
            (a != b && (a.max(b) as usize) < self.members.len()).then_some(())?;
            let root = self.unite(a, b);
            self.owners[index as usize] = root;
            if let Some(root) = self.members.get_mut(root as usize) {
                root.contacts += 1;
            }
        }
        for index in context.active_joints {
            for body in context.joints[index as usize].bodies {
                self.unite(first, body);
            }
        }
        Some(())
    }

    /// Joins the islands of two bodies if both are active. Returns the root of either that is.
    #[inline]
    fn unite(&mut self, a: u32, b: u32) -> u32 {
        let [a, b] = [self.root(a), self.root(b)];
        let (root, other) = (a.min(b), a.max(b));
        if root != other && other != NONE {
            let merged = Member { parent: root, contacts: 0 };
            self.members[root as usize].contacts +=
                core::mem::replace(&mut self.members[other as usize], merged).contacts;
        }
        root
    }

    #[inline]
    fn root(&mut self, mut body: u32) -> u32 {
        loop {
            let parent = self.members.get(body as usize).map_or(NONE, |member| member.parent);
            if parent == body || parent == NONE {
                return parent;
            }
            self.members[body as usize].parent = self.members[parent as usize].parent;
            body = parent;
        }
    }

    /// Packs the islands into parts, and replaces each body's parent with its part. Returns the
    /// number of parts, and the most contacts in one.
    fn assign_parts(&mut self, active: Bits<'_>, size: usize) -> (u32, usize) {
        let (mut part, mut filled, mut largest) = (0, 0, 0);
        for body in active {
            let Member { parent, contacts } = self.members[body as usize];
            if filled > 0 && contacts > 0 && filled + contacts as usize > size {
                (part, filled) = (part + 1, 0);
            }
            filled += contacts as usize;
            largest = largest.max(filled);
            self.members[body as usize].parent =
                if parent == body { part } else { self.members[parent as usize].parent };
        }
        (part + 1, largest)
    }
}
