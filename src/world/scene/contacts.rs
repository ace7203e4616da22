//! The table of contacts. Each belongs to one pair.

use super::index::{BodyIndex, ContactIndex, PairIndex, Slot};
use super::pairs::{Pair, PairFlags};
use super::table::{IndexSet, Table};
use super::walk::Walk;
use super::{Scene, flags};
use crate::Pipeline;
use crate::tolerances::Tolerances;
use ishigaki_core::math::{Rotation, Vector};
use ishigaki_core::storage::Storage;
use ishigaki_core::{Contact, Dim, PairCache, RigidBody};

flags! {
    ContactFlags {
        /// The surfaces touch, whether or not they press.
        TOUCHES = 0,
        /// They are about to meet fast enough for an impact event.
        STRIKES = 1,
        /// Its pair reports touches, or may stick.
        OBSERVED = 2,
        /// The manifold has no points left.
        PARTED = 3,
        /// Mortar holds it, so its manifold is never found again.
        BONDED = 4,
        /// The manifold is that of a coming impact.
        HIT = 5,
        /// It stops its bodies by more than a margin, so what follows them needs contacts too.
        STOPS = 6,
        /// It has parted, as one shape is on its way through the other, which is one-way.
        PASSED = 7,
    }
}

/// What the scene knows about a contact beyond what the solver needs: mostly, whether its manifold
/// can be used again.
#[derive(Clone, Copy)]
pub struct ContactCache<D: Dim> {
    /// The bodies' rotations when the manifold was found.
    pub rotations: [D::Rotation; 2],
    /// How far the outline of each shape moves per radian, squared.
    pub radii_squared: [f32; 2],
    /// How far the bodies can move before the manifold is stale, squared.
    pub range_squared: f32,
    /// In a step of several passes, the mean force along the normal over those so far.
    pub mean_load: f32,
    /// The impulse of its impacts in the last solve, of which the solver knows nothing.
    pub blow: f32,
    /// The load that would crush its mortar, if it were spread evenly.
    pub crushing_force: f32,
    pub pair: PairIndex,
    pub narrowphase: PairCache,
    pub flags: ContactFlags,
    /// For how many milliseconds its mortar has been overloaded, and not closing.
    pub overload: u8,
}

ishigaki_core::flat!(impl[D: Dim] ContactCache<D> {
    rotations, radii_squared, range_squared, mean_load, blow, crushing_force, narrowphase, flags, overload
});

impl<D: Dim> ContactCache<D> {
    /// A range that even bodies at rest are past.
    const NO_RANGE: f32 = -1.0;

    #[inline]
    fn new(pair: PairIndex, narrowphase: PairCache, flags: ContactFlags) -> Self {
        Self {
            rotations: [D::Rotation::IDENTITY; 2],
            radii_squared: [0.0; 2],
            range_squared: Self::NO_RANGE,
            mean_load: 0.0,
            blow: 0.0,
            crushing_force: 0.0,
            pair,
            narrowphase,
            flags,
            overload: 0,
        }
    }

    /// How fast the bodies' turning moves the outlines of their shapes, squared. It is 0 for balls.
    #[inline(always)]
    pub fn swing_squared(&self, [a, b]: [&RigidBody<D>; 2]) -> f32 {
        a.angular_velocity.length_squared() * self.radii_squared[0]
            + b.angular_velocity.length_squared() * self.radii_squared[1]
    }

    /// Has the manifold found again in the next step.
    #[inline]
    pub fn invalidate(&mut self) {
        self.range_squared = Self::NO_RANGE;
    }

    #[inline(always)]
    pub fn is_bonded(&self) -> bool {
        self.flags.has(ContactFlags::BONDED)
    }
}

pub struct Contacts<D: Dim, S: Storage> {
    pub list: Table<ContactIndex, S::Pairs<Contact<D>>>,
    pub caches: Table<ContactIndex, S::Pairs<ContactCache<D>>>,
    pub living: IndexSet<ContactIndex, S::PairBits>,
    /// Those with an awake body.
    pub active: IndexSet<ContactIndex, S::PairBits>,
}

ishigaki_core::clone_in_place!(impl[D: Dim, S: Storage] Contacts<D, S> { list, caches, living, active });

ishigaki_core::flat!(impl[D: Dim, S: Storage] Contacts<D, S>, at ContactIndex { caches, active });

impl<D: Dim, S: Storage> Contacts<D, S> {
    pub const EMPTY: Self = Self {
        list: Table::EMPTY,
        caches: Table::EMPTY,
        living: IndexSet::EMPTY,
        active: IndexSet::EMPTY,
    };

    #[inline]
    fn put(&mut self, index: ContactIndex, contact: Contact<D>, cache: ContactCache<D>) -> bool {
        self.living.reserve(index)
            && self.active.reserve(index)
            && self.caches.reserve(index)
            && self.list.put(index, contact)
            && self.caches.put(index, cache)
    }

    /// Appends a saved slot, which is vacant if its `pair` is [`Slot::NONE`]. Returns whether there was room.
    pub fn push_slot(&mut self, pair: PairIndex, bodies: [BodyIndex; 2]) -> bool {
        let index = ContactIndex(self.list.len() as u32);
        let cache = ContactCache::new(pair, PairCache::default(), ContactFlags::default());
        let room = self.put(index, Contact::new(bodies.map(Slot::number)), cache);
        self.living.set(index, room && pair != PairIndex::NONE);
        room
    }

    /// All that a contact gave along its normal in the last solve.
    #[inline]
    pub fn impulse(&self, contact: ContactIndex) -> f32 {
        self.list[contact].impulse + self.caches[contact].blow
    }
}

impl<D: Dim, S: Storage, P: Pipeline<D, S>> Scene<D, S, P> {
    /// A pair's contact, if it has one.
    #[inline]
    pub fn contact(&self, pair: PairIndex) -> Option<&Contact<D>> {
        self.contacts.list.get(self.pairs[pair].contact)
    }

    /// Takes the pass that has just been solved into each contact's mean load.
    pub fn average_loads(&mut self) {
        let (contacts, share) = (&mut self.contacts, 1.0 / (self.clock.pass + 1) as f32);
        for index in contacts.active.iter() {
            let (impulse, cache) = (contacts.impulse(index), &mut contacts.caches[index]);
            cache.mean_load = cache.mean_load * (1.0 - share) + impulse / self.clock.dt * share;
        }
    }

    /// The tolerances of a contact's two shapes.
    pub fn contact_tolerances(&self, contact: ContactIndex) -> Tolerances {
        let [a, b] = self.pairs[self.contacts.caches[contact].pair].shapes;
        self.shapes[a].tolerances_with(&self.shapes[b], self.settings.length_unit())
    }

    /// Has the manifolds of a body's contacts found again in the next step.
    pub fn invalidate_contacts(&mut self, body: BodyIndex) {
        let mut contacts = self.contacts_of(body).detach();
        while let Some(end) = contacts.next(self) {
            self.contacts.caches[end.contact].invalidate();
        }
    }

    /// Whether mortar holds a pair.
    pub fn is_bonded(&self, pair: PairIndex) -> bool {
        P::HAS_MORTAR
            && self
                .contacts
                .caches
                .get(self.pairs[pair].contact)
                .is_some_and(ContactCache::is_bonded)
    }

    /// Gives a pair an active contact that is due for a manifold. Returns whether there was room.
    pub fn add_contact(&mut self, pair: PairIndex, contact: Contact<D>) -> bool {
        let (contacts, owner) = (&mut self.contacts, &mut self.pairs[pair]);
        let index = contacts.living.first_absent();
        let mut flags = ContactFlags::default();
        flags.set(ContactFlags::OBSERVED, owner.flags.has(PairFlags::REPORTS | PairFlags::STICKY));
        let room = contacts.put(index, contact, ContactCache::new(pair, owner.cache, flags));
        if room {
            owner.contact = index;
            contacts.living.insert(index);
            self.set_pair_awake(pair, true);
        }
        room
    }

    /// Takes a pair's contact away, if it has one, and makes the pair due for a test.
    pub fn drop_contact(&mut self, pair: PairIndex) {
        let owner = &mut self.pairs[pair];
        let index = core::mem::replace(&mut owner.contact, ContactIndex::NONE);
        if let Some(cache) = self.contacts.caches.get(index) {
            owner.cache = cache.narrowphase;
            self.contacts.living.remove(index);
            self.contacts.active.remove(index);
        }
        self.set_pair_awake(pair, true);
    }

    /// Keeps a body's contacts where they are as its mass changes, and its centre of mass moves by
    /// `shift` in its own frame. Their forces were for the old mass, and are forgotten.
    pub fn rebase_contacts(&mut self, body: BodyIndex, shift: D::Vector) {
        let mut contacts = self.contacts_of(body).detach();
        while let Some(end) = contacts.next(self) {
            let (contact, cache) =
                (&mut self.contacts.list[end.contact], &self.contacts.caches[end.contact]);
            if contact.bodies[0] == body.0 {
                let shift = cache.rotations[0].apply(shift);
                contact.offsets.as_mut().iter_mut().for_each(|offset| *offset -= shift);
                contact.span -= shift;
            } else {
                contact.span += cache.rotations[1].apply(shift);
            }
            contact.scale_load(0.0);
            contact.torque = D::Angular::ZERO;
        }
    }

    /// Puts a pair, or its contact if it has one, into the coming steps, or takes it out.
    #[inline]
    pub fn set_pair_awake(&mut self, pair: PairIndex, awake: bool) {
        let record = &mut self.pairs[pair];
        record.slack = Pair::NO_SLACK;
        let (contact, has_contact) = (record.contact, record.has_contact());
        self.pairs.probing.set(pair, awake && !has_contact);
        if has_contact {
            self.contacts.active.set(contact, awake);
            // It may wake in mid-step.
            self.contacts.caches[contact].mean_load = self.contacts.list[contact].load();
        }
    }
}
