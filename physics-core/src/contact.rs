//! A persistent manifold between two bodies, with the forces that warm-start the next step.

use crate::friction::friction_shares;
use crate::math::{Points, Rotation, Vector};
use crate::{Dim, Manifold, RigidBody};

/// A new normal with a greater cosine than this (26°) to the old one carries the same load.
const SAME_NORMAL_COS: f32 = 0.9;

/// What a solver is told about two bodies that touch, and what it remembers for the next step.
///
/// The offsets and the normal stay as they were set, while the solver keeps the separations up to
/// date. So a contact can be reused, with no narrowphase, for as long as its bodies barely move. A
/// point with a positive separation is a speculative contact: it lets the bodies close the gap, but
/// no more.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[repr(C)]
pub struct Contact<D: Dim> {
    /// The indices of the two bodies.
    pub bodies: [u32; 2],
    len: u8,
    /// The bodies strike each other in this step or the last, or are being pushed apart, so the
    /// stored forces are a poor guess.
    #[doc(hidden)]
    pub sudden: bool,
    /// It had no load when it got its manifold.
    was_unloaded: bool,
    /// A world has seen to its bounces before the solve, so the solver only stops its bodies.
    #[doc(hidden)]
    pub has_bounced: bool,
    /// Unless it is bonded, `bond.slip` holds its surface velocity. A contact never needs both.
    conveys: bool,
    // The solver loads the fields from here to `bond` four floats at a time, and asserts their
    // order when compiled.
    /// The unit vector from the first body towards the second.
    pub normal: D::Vector,
    /// How much of the contact's compression under its steady load is cancelled, as a length. Only
    /// the solver and the methods below use it; see [`mark_steady`](Self::mark_steady).
    #[doc(hidden)]
    pub preload: f32,
    /// From the first centre of mass to the second, when the manifold was set.
    pub span: D::Vector,
    /// The Coulomb coefficient.
    pub friction: f32,
    /// The friction force on the second body, at the [`friction_point`](Self::friction_point).
    pub friction_force: D::Vector,
    /// The total impulse along the normal in the last step.
    pub impulse: f32,
    /// The torque on the second body that resists twisting and rolling.
    pub torque: D::Angular,
    /// The coefficient of restitution: the speed after a bounce over the speed before.
    pub restitution: f32,
    #[doc(hidden)]
    pub offsets: D::Points<D::Vector>,
    #[doc(hidden)]
    pub separations: D::Points<f32>,
    #[doc(hidden)]
    pub forces: D::Points<f32>,
    /// The greatest torque against rolling over the normal force: a length.
    pub rolling_resistance: f32,
    /// The mortar between the bodies.
    pub bond: Bond<D>,
    ids: D::Points<u16>,
}

/// Cohesion in a contact. With both strengths 0 there is none, and the other fields mean nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
#[repr(C)]
pub struct Bond<D: Dim> {
    /// How far the second body has turned from how it was bonded.
    pub turn: D::Angular,
    /// How far it has slid from there.
    pub slip: D::Vector,
    /// The greatest pull that the whole patch carries, as a force.
    pub tension: f32,
    /// The greatest shear that it carries on top of friction, as a force.
    pub shear: f32,
}

crate::flat!(impl[D: Dim] Contact<D> {
    normal, preload, span, friction, friction_force, impulse, torque, restitution, rolling_resistance, bond
} { offsets, separations, forces, ids } { len, sudden, was_unloaded, has_bounced, conveys });
crate::flat!(impl[D: Dim] Bond<D> { turn, slip, tension, shear });

impl<D: Dim> Contact<D> {
    /// The preload of a contact that is [marked steady](Self::mark_steady). It is a value, and not
    /// a flag, so that the solver's lanes load it with the normal.
    #[doc(hidden)]
    pub const STEADY_PRELOAD: f32 = f32::MAX;

    /// A contact with no points, friction or bounce.
    #[inline]
    pub fn new(bodies: [u32; 2]) -> Self {
        let zero = D::Vector::ZERO;
        Self {
            bodies,
            len: 0,
            sudden: false,
            was_unloaded: false,
            has_bounced: false,
            conveys: false,
            normal: zero,
            preload: 0.0,
            span: zero,
            friction: 0.0,
            friction_force: zero,
            impulse: 0.0,
            torque: D::Angular::ZERO,
            restitution: 0.0,
            offsets: Points::filled(zero),
            separations: Points::filled(0.0),
            forces: Points::filled(0.0),
            rolling_resistance: 0.0,
            bond: Bond::default(),
            ids: Points::filled(0),
        }
    }

    /// Takes a new manifold, whose offsets are from the first body's centre of mass; `span` leads
    /// from there to the second's. Points are matched by id and keep their forces, for the warm
    /// start.
    #[inline]
    pub fn set_manifold(&mut self, manifold: &Manifold<D>, span: D::Vector) {
        let (old_ids, old_forces, old_len, old_load) =
            (self.ids, self.forces, self.len(), self.load());
        let same_side = self.normal.dot(manifold.normal()) > SAME_NORMAL_COS;
        self.forces = Points::filled(0.0);
        self.len = manifold.points().len() as u8;
        // A landing begins with no load, and takes two steps.
        self.sudden = self.was_unloaded || old_load == 0.0;
        self.was_unloaded = old_load == 0.0;
        let mut unmatched = 0u32;
        for (i, point) in manifold.points().iter().enumerate() {
            self.offsets.as_mut()[i] = point.offset;
            self.separations.as_mut()[i] = point.separation;
            self.ids.as_mut()[i] = point.id;
            match old_ids.as_ref().iter().take(old_len).position(|&id| id == point.id) {
                Some(old) => self.forces.as_mut()[i] = old_forces.as_ref()[old],
                None => unmatched |= 1 << i,
            }
        }
        // Clipping gives the points of flush faces new ids at the slightest shift, though the load
        // is the same. So the unmatched points share the force of those that went.
        if unmatched != 0 && same_side {
            let share =
                crate::math::max(old_load - self.load(), 0.0) / unmatched.count_ones() as f32;
            for (i, force) in self.forces.as_mut().iter_mut().enumerate() {
                if unmatched >> i & 1 != 0 {
                    *force = share;
                }
            }
        }
        (self.normal, self.span) = (manifold.normal(), span);
    }

    /// The number of points.
    #[inline(always)]
    pub fn len(&self) -> usize {
        usize::from(self.len).min(self.forces.as_ref().len())
    }

    /// Whether there are no points.
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Where the points are, from the first body's centre of mass.
    #[inline(always)]
    pub fn offsets(&self) -> &[D::Vector] {
        &self.offsets.as_ref()[..self.len()]
    }

    /// The gap at each point; negative where the bodies overlap.
    #[inline(always)]
    pub fn separations(&self) -> &[f32] {
        &self.separations.as_ref()[..self.len()]
    }

    /// The least of the [`separations`](Self::separations), or `f32::MAX` if there are none.
    #[inline]
    pub fn least_separation(&self) -> f32 {
        self.separations().iter().fold(f32::MAX, |least, &gap| crate::math::min(least, gap))
    }

    /// The gaps, for a solver to keep up to date as it moves the bodies.
    #[inline(always)]
    pub fn separations_mut(&mut self) -> &mut [f32] {
        let len = self.len();
        &mut self.separations.as_mut()[..len]
    }

    /// The force along the normal at each point.
    #[inline(always)]
    pub fn forces(&self) -> &[f32] {
        &self.forces.as_ref()[..self.len()]
    }

    /// The forces, for a solver to store.
    #[inline(always)]
    pub fn forces_mut(&mut self) -> &mut [f32] {
        let len = self.len();
        &mut self.forces.as_mut()[..len]
    }

    /// The whole force along the normal.
    #[inline(always)]
    pub fn load(&self) -> f32 {
        self.forces.as_ref().iter().fold(0.0, |sum, force| sum + force)
    }

    /// The mean of the [`offsets`](Self::offsets).
    #[inline]
    pub fn middle(&self) -> D::Vector {
        let sum = |offsets: &[D::Vector]| offsets.iter().fold(D::Vector::ZERO, |sum, &at| sum + at);
        match self.offsets.as_ref() {
            // The usual case, whose length is known to the compiler.
            all if all.len() == self.len() => sum(all) / all.len() as f32,
            _ => sum(self.offsets()) / self.len().max(1) as f32,
        }
    }

    /// Where friction acts: the middle of the points that are not lifted off.
    pub fn friction_point(&self) -> D::Vector {
        let (offsets, separations) = (self.offsets(), self.separations());
        let point = |p: usize| (separations[p], (offsets[p] - offsets[0]).length_squared());
        let shares = offsets.iter().zip(friction_shares(offsets.len(), point));
        shares.fold(D::Vector::ZERO, |sum, (&offset, share)| sum + offset * share)
    }

    /// The restitution that is left to the solver.
    #[doc(hidden)]
    #[inline(always)]
    pub fn late_restitution(&self) -> f32 {
        if self.has_bounced { 0.0 } else { self.restitution }
    }

    /// Whether mortar holds it.
    #[inline(always)]
    pub fn is_bonded(&self) -> bool {
        self.bond.tension + self.bond.shear > 0.0
    }

    /// Whether it has a [`surface_velocity`](Self::surface_velocity).
    #[doc(hidden)]
    #[inline(always)]
    pub fn conveys(&self) -> bool {
        self.conveys && !self.is_bonded()
    }

    /// What conveyor belts add to the velocity of the second body's surface relative to the first's.
    /// Friction opposes the sum. A bonded contact has none.
    #[inline]
    pub fn surface_velocity(&self) -> D::Vector {
        if self.conveys() { self.bond.slip } else { D::Vector::ZERO }
    }

    /// Sets the [`surface_velocity`](Self::surface_velocity), unless it is bonded.
    #[inline]
    pub fn set_surface_velocity(&mut self, velocity: D::Vector) {
        if !self.is_bonded() {
            (self.conveys, self.bond.slip) = (velocity != D::Vector::ZERO, velocity);
        }
    }

    /// Whether two faces are pressed together at every corner.
    #[doc(hidden)]
    #[inline]
    pub fn is_seated(&self) -> bool {
        self.len() >= D::AXES && self.separations().iter().all(|&gap| gap < self.preload)
    }

    /// How far its springs are pressed in, at the deepest point.
    #[doc(hidden)]
    #[inline]
    pub fn compression(&self) -> f32 {
        self.preload - self.least_separation()
    }

    /// Says that the stored forces are a resting load, so that the next solve cancels all the
    /// compression that they cause at once.
    #[doc(hidden)]
    #[inline]
    pub fn mark_steady(&mut self) {
        self.preload = Self::STEADY_PRELOAD;
    }

    /// Scales the stored forces, and the preload that answers them.
    #[doc(hidden)]
    pub fn scale_load(&mut self, share: f32) {
        self.forces_mut().iter_mut().for_each(|force| *force *= share);
        self.friction_force = self.friction_force * share;
        self.preload *= share;
    }

    /// How fast the gap at `offset` opens, given the two bodies.
    #[inline(always)]
    pub fn parting_speed(&self, [a, b]: [&RigidBody<D>; 2], offset: D::Vector) -> f32 {
        (b.velocity_at(offset - self.span) - a.velocity_at(offset)).dot(self.normal)
    }

    /// Turns the whole contact, forces included, about the first body's centre of mass.
    pub fn rotate(&mut self, rotation: D::Rotation) {
        let vectors = [&mut self.normal, &mut self.span, &mut self.friction_force];
        for vector in vectors.into_iter().chain(self.offsets.as_mut()) {
            *vector = rotation.apply(*vector);
        }
        self.torque = rotation.apply_angular(self.torque);
    }
}
