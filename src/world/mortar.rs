//! Mortar: contacts that also pull, until they crack.
//!
//! A bonded contact keeps the manifold that it was made with, and turns it along with its bodies.
//! Its gaps are measured from how the bodies lay then, so mortar fills whatever joint they had.

use super::World;
use super::bounds::turned_since;
use super::collide::scene;
use super::pairs::{Pair, Watch};
use crate::{Pipeline, StepReport};
use ishigaki_core::math::{Rotation, Vector, max, min};
use ishigaki_core::storage::Storage;
use ishigaki_core::{BodyId, Bond, Capacity, Contact, Dim, Error, Manifold, RigidBody};

/// The turn, in radians, after which a bond's frame is brought up to date. The error is its square.
const REFRAME_ANGLE: f32 = 0.01;

/// The strength of a bond, in pascals. In 2D, bricks count as one unit deep.
///
/// ```
/// use ishigaki::d3::{Body, Mortar, Shape, Vec3, World};
/// use ishigaki::masonry::Wall;
///
/// let mut world = World::new();
/// world.add_body(Body::fixed(Shape::half_space(Vec3::Y)))?;
/// for brick in Wall::new(4, 3).bricks()? {
///     world.add_body(Body::from(brick).density(1900.0))?;
/// }
/// assert!(world.bond_touching(Mortar::new(100e3, 200e3))? > 12);
/// # Ok::<(), ishigaki::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Mortar {
    tensile: f32,
    shear: f32,
    to_fixed: bool,
}

impl Mortar {
    /// Cracks where the pull passes `tensile`, or the shear passes `shear` plus friction. Lime
    /// mortar has about 100 kPa and 200 kPa, and crumbles; cement has five to ten times that, and
    /// breaks into slabs.
    pub const fn new(tensile: f32, shear: f32) -> Self {
        Self { tensile, shear, to_fixed: false }
    }

    /// Whether [`bond_touching`](World::bond_touching) also bonds to fixed and kinematic bodies.
    pub const fn also_fixed(self, to_fixed: bool) -> Self {
        Self { to_fixed, ..self }
    }
}

impl<D: Dim, S: Storage, P: Pipeline<D, S>> World<D, S, P> {
    /// Bonds all dynamic bodies that lie face to face, and returns the number of bonds. Mortar
    /// fills joints up to a fifth as wide as the thinner body is thick, and 10 cm at most.
    pub fn bond_touching(&mut self, mortar: Mortar) -> Result<usize, Error> {
        self.prepare_to_bond(mortar)?;
        let mut count = 0;
        for index in 0..self.pairs.records.len() as u32 {
            let wanted = self.pairs.is_living(index)
                && (mortar.to_fixed
                    || !self.rules().is_anchored(self.pairs.records[index as usize].shapes));
            count += usize::from(wanted && self.bond_pair(index, mortar));
        }
        Ok(count)
    }

    /// Bonds two bodies that lie face to face.
    pub fn bond(&mut self, a: BodyId, b: BodyId, mortar: Mortar) -> Result<(), Error> {
        let (a, b) = (self.bodies.index(a)?, self.bodies.index(b)?);
        self.prepare_to_bond(mortar)?;
        let (mut shapes, mut bonded) = (self.bodies.records[a as usize].first_shape, false);
        while let Some(shape) = self.shapes.next(&mut shapes) {
            let mut pairs = self.shapes.nodes[shape as usize].first_pair;
            while let Some((pair, other)) = self.pairs.next(&mut pairs) {
                bonded |= self.shapes.body(other) == b && self.bond_pair(pair, mortar);
            }
        }
        if bonded {
            Ok(())
        } else {
            Err(Error::unsupported("the bodies do not lie face to face", "use a weld joint"))
        }
    }

    /// The number of bonds that have not broken.
    pub fn bond_count(&self) -> usize {
        let bonded = |&slot: &u32| self.pairs.watches[slot as usize].flags.has(Watch::<D>::BONDED);
        self.pairs.living_contacts.bits().into_iter().filter(bonded).count()
    }

    fn prepare_to_bond(&mut self, mortar: Mortar) -> Result<(), Error> {
        Error::check_range("tensile strength", mortar.tensile, 1e-6, 1e15)?;
        Error::check_range("shear strength", mortar.shear, 1e-6, 1e15)?;
        let mut report = StepReport::default();
        self.find_pairs(&mut report);
        if report.had_room() { Ok(()) } else { Err(Error::Full(Capacity::Pairs)) }
    }

    /// Returns whether the pair's shapes lie face to face, and are now bonded.
    fn bond_pair(&mut self, index: u32, mortar: Mortar) -> bool {
        let Pair { shapes, flags, contact, mut cache, .. } = self.pairs.records[index as usize];
        let scene = scene!(self);
        let encounter = scene.encounter(shapes);
        let ([a, b], widest) = (encounter.bodies, encounter.tolerances.mortar_gap());
        let mut pair = encounter.at_rest();
        pair.margin = widest;
        let manifold = encounter.collide(&pair, a.center, &mut cache);
        let area = area(&manifold);
        let faces = manifold.points().iter().all(|point| point.separation < widest)
            && area > encounter.tolerances.margin() * if D::AXES == 2 { 1.0 } else { widest };
        let (span, rotations) = (b.center - a.center, [a.rotation, b.rotation]);
        if !faces || flags.has(Pair::SENSOR) || contact == super::NONE && !self.start_contact(index)
        {
            return false;
        }
        self.wake_contact(index);
        let slot = self.pairs.records[index as usize].contact as usize;
        let (contact, watch) = (&mut self.pairs.contacts[slot], &mut self.pairs.watches[slot]);
        contact.set_manifold(&manifold, span);
        (contact.bond.tension, contact.bond.shear) = (mortar.tensile * area, mortar.shear * area);
        (watch.rotations, watch.range_squared) = (rotations, Watch::<D>::STALE);
        watch.flags.set(Watch::<D>::BONDED, true);
        self.clock.has_mortar = true;
        true
    }
}

/// The area of a patch, or its length in 2D.
fn area<D: Dim>(manifold: &Manifold<D>) -> f32 {
    let corner = |i: usize| {
        manifold
            .points()
            .get(i)
            .or(manifold.points().first())
            .map_or(D::Vector::ZERO, |point| point.offset)
    };
    if D::AXES == 2 {
        return (corner(1) - corner(0)).length();
    }
    // Half the cross product of the diagonals, which are the pairing that gives the most.
    let across = |[a, b, c, d]: [usize; 4]| {
        0.5 * D::cross(corner(a) - corner(b), corner(c) - corner(d)).length()
    };
    max(across([0, 1, 2, 3]), max(across([0, 2, 1, 3]), across([0, 3, 1, 2])))
}

/// Measures how far a bond is strained.
#[inline]
pub(super) fn strain<D: Dim>(
    contact: &mut Contact<D>,
    watch: &mut Watch<D>,
    [a, b]: [&RigidBody<D>; 2],
) {
    let frame = turned_since(a, watch.rotations[0]);
    let mut turn_a = frame.small_turn();
    if turn_a.length_squared() > REFRAME_ANGLE * REFRAME_ANGLE {
        let frame = frame.renormalized();
        contact.rotate(frame);
        watch.rotations = [a.rotation, frame.compose(watch.rotations[1]).renormalized()];
        turn_a = D::Angular::ZERO;
    }
    let turn_b = turned_since(b, watch.rotations[1]).small_turn();
    let turn = turn_b - turn_a;
    // The second body's displacement from where it belongs, at the first's centre.
    let base = b.center - a.center - contact.span - D::spin_cross(turn_b, contact.span);
    let (opening, slope) = (base.dot(contact.normal), -D::spin_cross(turn, contact.normal));
    // Unused points are done too, since that is quicker than counting.
    for (gap, offset) in contact.separations.as_mut().iter_mut().zip(contact.offsets.as_ref()) {
        *gap = opening + slope.dot(*offset);
    }
    (contact.bond.slip, contact.bond.turn) = (base + D::spin_cross(turn, contact.middle()), turn);
}

/// Breaks a bond if the forces of the last solve were too much for it. Returns whether it did.
#[inline]
fn crack<D: Dim>(contact: &mut Contact<D>, watch: &mut Watch<D>) -> bool {
    let (load, count) = (contact.load(), contact.len() as f32);
    // Corner forces that carry a moment stand for a stress that is linear across the joint, and
    // that peaks at three times their share.
    let least = contact.forces().iter().fold(f32::MAX, |least, &force| min(least, force));
    let pull = -(load + 3.0 * (least * count - load));
    // The solver holds each force at its limit; rounding keeps it a hair below.
    let grip = 0.999 * (contact.bond.shear + contact.friction * max(load, 0.0));
    let arm = contact.offsets()[0] - contact.middle();
    let (twist, radius_squared) =
        (D::spin_cross(contact.torque, arm).length_squared(), arm.length_squared());
    let cracks = pull > 0.999 * contact.bond.tension
        || contact.friction_force.length_squared() > grip * grip
        || twist > 0.25 * grip * grip * radius_squared * radius_squared;
    if cracks {
        contact.bond = Bond::default();
        contact.forces_mut().iter_mut().for_each(|force| *force = max(*force, 0.0));
        (contact.friction_force, contact.torque) = (D::Vector::ZERO, D::Angular::ZERO);
        watch.flags.set(Watch::<D>::BONDED, false);
    }
    cracks
}

impl<D: Dim, S: Storage, P: Pipeline<D, S>> World<D, S, P> {
    /// Breaks the bonds that the last solve overloaded.
    pub(super) fn crack_mortar(&mut self) {
        if !self.clock.has_mortar {
            return;
        }
        for slot in self.pairs.active_contacts.bits() {
            let (contact, watch) =
                (&mut self.pairs.contacts[slot as usize], &mut self.pairs.watches[slot as usize]);
            if watch.flags.has(Watch::<D>::BONDED) && crack(contact, watch) {
                let point = self.bodies.rigid[contact.bodies[0] as usize].center + contact.middle();
                self.events.push(crate::Event::BondBroke {
                    bodies: contact.bodies.map(|body| self.bodies.id(body)),
                    point,
                });
            }
        }
    }
}
