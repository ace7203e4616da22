//! Bonds, open touches and the like, which the scene holds for a world that has no warm state to go on from.

use crate::format::{Link, Section, Sections, StoredBond, StoredTouch, Writer};
use crate::tolerances::REST_SPEED;
use crate::world::collide::{describe_pair, may_pair};
use crate::world::scene::{
    ContactCache, ContactFlags, Pair, PairFlags, PairIndex, PairSlot, PartIndices, Place,
    ShapeIndex, usual_pair_limit,
};
use crate::{Pipeline, World};
use ishigaki_core::math::Rotation as _;
use ishigaki_core::storage::Storage;
use ishigaki_core::stored::{Rotation, Vector};
use ishigaki_core::{Capacity, Dim, Error, Manifold};

/// A touch that has ended and is still to be reported, and whether it was a sensor's.
pub(super) type Ending = (StoredTouch, bool);

pub(super) fn ending_of(slot: PairSlot) -> Option<Ending> {
    match slot {
        PairSlot::Living(_) => None,
        PairSlot::TouchEnded(touch) => Some((touch.into(), false)),
        PairSlot::SensorLeft(touch) => Some((touch.into(), true)),
    }
}

pub(super) fn slot_of((touch, is_sensor): Ending) -> PairSlot {
    if is_sensor { PairSlot::SensorLeft(touch.into()) } else { PairSlot::TouchEnded(touch.into()) }
}

impl<D: Dim, S: Storage, P: Pipeline<D, S>> World<D, S, P> {
    pub(super) fn write_links(&self, writer: &mut Writer<'_>) {
        let pairs = &self.scene.pairs;
        for eldest in pairs.taken().iter().filter(|&pair| pairs.is_eldest(pair)) {
            let siblings = core::iter::successors(Some(eldest), |&pair| pairs.next_sibling(pair));
            siblings.filter_map(|pair| self.link_of(pair)).for_each(|link| writer.record(&link));
        }
    }

    pub(super) fn write_endings(&self, writer: &mut Writer<'_>) {
        let pairs = &self.scene.pairs;
        let endings = pairs.pending.iter().filter_map(|pair| ending_of(pairs.slots[pair]));
        endings.for_each(|ending| writer.record(&ending));
    }

    /// `None` if the poses of the pair's shapes tell all.
    fn link_of(&self, pair: PairIndex) -> Option<Link<D>> {
        let scene = &self.scene;
        let Pair { shapes, parts, flags, contact, .. } = scene.pairs[pair];
        let bond = (self.features.bonds.have_been_used() && scene.is_bonded(pair)).then(|| {
            let (contact, cache) = (&scene.contacts.list[contact], &scene.contacts.caches[contact]);
            StoredBond {
                rotations: cache.rotations.map(Rotation),
                span: Vector(contact.span),
                normal: Vector(contact.normal),
                corners: core::array::from_fn(|at| contact.offsets().get(at).copied().map(Vector)),
                strengths: [contact.bond.tension, contact.bond.shear, cache.crushing_force],
            }
        });
        let link = Link {
            shapes: shapes.map(|shape| shape.0),
            parts: [parts.get(0), parts.get(1)],
            is_open: flags.has(PairFlags::ANNOUNCED | PairFlags::SECONDED),
            is_passing: flags.has(PairFlags::PASSING),
            has_stuck: !flags.has(PairFlags::STICKY | PairFlags::SENSOR)
                && self.features.sticking.sticky_side(scene, scene.bodies_of(shapes)).is_some(),
            bond,
        };
        (link.is_open || link.is_passing || link.has_stuck || link.bond.is_some()).then_some(link)
    }

    /// Whether two shapes could be a pair, in this order.
    pub(super) fn could_pair(&self, shapes: [ShapeIndex; 2]) -> bool {
        let scene = &self.scene;
        shapes.iter().all(|&shape| scene.shapes.living.contains(shape) && self.is_in_play(shape))
            && may_pair(scene, shapes)
            && (scene.bodies.is_dynamic(scene.shapes[shapes[0]].body)
                || shapes.iter().any(|&shape| scene.shapes[shape].collider.sensor))
    }

    /// Gives a world that has its scene all that a warm state would have.
    pub(super) fn start_cold(&mut self, sections: &Sections<'_>) -> Result<(), Error> {
        // The sleepers wake to find their contacts. `moved` holds them meanwhile.
        let mut cursor = 0;
        while let Some(body) = self.scene.bodies.living.next(&mut cursor) {
            let bodies = &mut self.scene.bodies;
            if !bodies.records[body].set_aside {
                let is_sleeper = bodies.is_sleeper(body);
                bodies.moved.set(body, is_sleeper);
                bodies.awake.set(body, is_sleeper || bodies.awake.contains(body));
                bodies.disturbed.insert(body);
                for shape in self.scene.shapes_of(body) {
                    self.collision.refit(&self.scene, shape, false);
                }
            }
            if P::HAS_RESTING_LOADS {
                self.features.resting_loads.body_added(body);
            }
        }
        sections.endings.each(|_, ending| {
            self.scene
                .pairs
                .push_slot(Some(slot_of(ending)))
                .map(drop)
                .ok_or(Error::Full(Capacity::Pairs))
        })?;
        self.read_links(sections.links)?;
        if !self.scene.bodies.moved.is_empty() {
            self.find_resting_contacts();
            let mut cursor = 0;
            while let Some(body) = self.scene.bodies.moved.next(&mut cursor) {
                self.islands.put_back_to_sleep(&mut self.scene, &mut self.collision, body);
            }
            self.scene.bodies.moved.clear();
            self.drop_contacts_that_would_wake();
            self.islands.find_frontier(&self.scene);
        }
        Ok(())
    }

    /// A contact wakes a sleeper as it begins. So those with moving bodies are left for the first step to
    /// begin, unless the bytes say that they had.
    fn drop_contacts_that_would_wake(&mut self) {
        let (scene, mut cursor) = (&mut self.scene, 0);
        while let Some(contact) = scene.contacts.active.next(&mut cursor) {
            let ContactCache { pair, .. } = scene.contacts.caches[contact];
            let Pair { shapes, flags, .. } = scene.pairs[pair];
            let had_begun =
                scene.is_bonded(pair) || flags.has(PairFlags::ANNOUNCED | PairFlags::SECONDED);
            let (bodies, rest_speed) =
                (scene.bodies_of(shapes), REST_SPEED * scene.settings.length_unit());
            if !had_begun
                && bodies.iter().any(|&body| scene.bodies.is_sleeper(body))
                && bodies.iter().any(|&body| scene.bodies.top_speed(body) > rest_speed)
            {
                scene.drop_contact(pair);
            }
        }
    }

    /// Begins a step, with no more pairs than the shapes of a usual world have.
    fn find_resting_contacts(&mut self) {
        let (settings, usual) =
            (self.scene.settings, usual_pair_limit(self.scene.shapes.slots(), 0));
        let limit = self.scene.pair_limit().min(usual);
        self.scene.settings.change(|choices| choices.pair_limit = Some(limit));
        self.prepare_to_settle(&mut Default::default());
        self.scene.settings = settings;
    }

    fn read_links(&mut self, section: Section<'_>) -> Result<(), Error> {
        // The last pair, and whether one of its siblings stands for an open touch.
        let (mut last, mut is_announced) = (None::<PairIndex>, false);
        section.each(|_, link: Link<D>| {
            let (shapes, parts) = (link.shapes.map(ShapeIndex), PartIndices::new(link.parts));
            section
                .require(self.could_pair(shapes) && [parts.get(0), parts.get(1)] == link.parts)?;
            let sibling = last.filter(|&last| self.scene.pairs[last].shapes == shapes);
            section
                .require(sibling.is_none_or(|sibling| self.scene.pairs[sibling].parts < parts))?;
            is_announced &= sibling.is_some();

            let pairing = self.pairing();
            let (_, mut flags) = describe_pair(pairing.scene, &pairing.listener, shapes);
            let is_open = link.is_open && flags.has(PairFlags::REPORTS);
            flags.set(
                if is_announced { PairFlags::SECONDED } else { PairFlags::ANNOUNCED },
                is_open,
            );
            flags.set(PairFlags::MEETS, is_open);
            flags.set(PairFlags::PASSING, link.is_passing);
            flags.set(PairFlags::STICKY, flags.has(PairFlags::STICKY) && !link.has_stuck);
            let place = sibling.map_or(Place::First, Place::After);
            last = self.scene.pairs.insert((shapes, parts), flags, place);
            is_announced |= is_open;

            let pair = last.ok_or(Error::Full(Capacity::Pairs))?;
            let is_solid = !flags.has(PairFlags::SENSOR);
            section.require(link.bond.is_none() || is_solid && P::HAS_MORTAR)?;
            if link.bond.is_some() || is_open && is_solid && !link.is_passing {
                if !self.pairing().start_contact(pair) {
                    return Err(Error::Full(Capacity::Pairs));
                }
                let contact = self.scene.pairs[pair].contact;
                self.scene.contacts.caches[contact].flags.set(ContactFlags::TOUCHES, is_open);
            }
            link.bond.map_or(Ok(()), |bond| self.read_bond(pair, bond))
        })
    }

    fn read_bond(&mut self, pair: PairIndex, bond: StoredBond<D>) -> Result<(), Error> {
        let (limits, mut manifold) = (self.limits(), Manifold::new(bond.normal.0, 0.0));
        Error::check_unit("bond", bond.normal.0)?;
        for (id, Vector(corner)) in (0..).zip(bond.corners.into_iter().flatten()) {
            if !manifold.push(limits.checked_loaded("bond", corner)?, 0.0, id) {
                return Err(Error::invalid_bytes("bond"));
            }
        }
        manifold.points().first().ok_or(Error::invalid_bytes("bond"))?;
        for strength in bond.strengths {
            Error::check_range("bond", strength, f32::MIN_POSITIVE, f32::MAX)?;
        }
        bond.rotations.iter().try_for_each(|rotation| rotation.0.check("bond"))?;
        let (index, contacts) = (self.scene.pairs[pair].contact, &mut self.scene.contacts);
        let (contact, cache) = (&mut contacts.list[index], &mut contacts.caches[index]);
        contact.set_manifold(&manifold, limits.checked_loaded("bond", bond.span.0)?);
        cache.rotations = bond.rotations.map(|rotation| rotation.0);
        self.features.bonds.set(contact, cache, bond.strengths);
        Ok(())
    }
}
