//! How much stiffer an island's contacts must be for it to behave as a rigid one would.

use super::arching::Arching;
use super::grade::MOST_DOUBLINGS;
use crate::Pipeline;
use crate::tolerances::Tolerances;
use crate::world::scene::{BodyIndex, PairEnd, Scene, Settings, bodies_at};
use ishigaki_core::joint::{Constraint, JointLink};
use ishigaki_core::math::{Vector, clamp, max, min, recip_or_zero};
use ishigaki_core::storage::Storage;
use ishigaki_core::{Dim, RigidBody};

/// How far a contact may give way, as a share of the inner radius of its smaller shape.
const GREATEST_STRAIN: f32 = 0.01;
/// How far a joint may open, in metres. What is seen in one step sets the substeps of the next, and
/// a machine that begins to flail may then open ten times as far.
pub const GREATEST_GAP: f32 = 2e-4;
/// Sixteen times the substeps close so much, with headroom. A wider gap is one that joints were made
/// with, or cannot close, and more substeps would not help.
const WIDEST_CURABLE_GAP: f32 = 100.0 * GREATEST_GAP;
/// The share of its buckling load that a stack may carry. It leans further than a rigid one by about
/// as much, and so topples that much sooner.
const GREATEST_BUCKLING: f32 = 0.05;
/// Greenhill's column of weight `q` per length buckles at `q H³ / EI` = 7.84. With joints of
/// stiffness `k r²`, `q H³ / EI` is 3 times the mean sag times `H / r²`.
const BUCKLING_FACTOR: f32 = 3.0 / 7.84;

/// Sums over the bodies and contacts of an island. All that gives way is as if it were not refined.
pub struct Demand<D: Dim> {
    /// The unit vector against gravity, or zero.
    up: D::Vector,
    /// The solver's, in s².
    compliance: f32,
    /// By how many times all its limits are tightened.
    strictness: f32,
    /// The greatest strain of a contact.
    strain: f32,
    /// The sum of how far each contact gives per unit of load, over its size squared.
    flexibility: f32,
    /// The sum of how far each contact would turn under its load at a lever arm of 1, in 1/m.
    turn: f32,
    /// The sum of each such turn times its contact's height.
    turn_moment: f32,
    weight: f32,
    /// The sum of each body's weight times its place.
    moment: D::Vector,
    /// The sum of the places of the contacts with immovable bodies.
    footing: D::Vector,
    /// The number of those.
    feet: f32,
    /// The centre of the first body.
    origin: D::Vector,
    /// How far the island reaches from there, squared.
    reach_squared: f32,
    /// The height of the lowest contact.
    base: f32,
    /// The height of the highest centre of mass.
    top: f32,
    /// The number of contacts and joints with immovable bodies.
    supports: f32,
    /// Bodies that are not meant to bounce strike each other.
    is_struck: bool,
    /// The sum, over the bonds, of load times strain. Over the weight, it is how far the island sags on
    /// them, as a share of their size.
    bond_work: f32,
    /// The sum, over the bonds, of how far each gives per unit of load, over its size cubed.
    bond_flexibility: f32,
    /// The weight of the bodies that are joined to other dynamic ones.
    jointed_weight: f32,
    /// The number of contacts of such bodies, and the greatest strain of one per unit of load.
    jointed_contacts: f32,
    jointed_flexibility: f32,
    /// The greatest strain of one, under its load.
    jointed_strain: f32,
    /// Whether a joint may load them with more than the island's weight.
    is_driven: bool,
    /// The widest that a joint opens, in metres.
    gap: f32,
    /// How far short it falls as it rocks, as a share of its size.
    shortfall: f32,
    arching: Arching,
}

impl<D: Dim> Demand<D> {
    pub fn new(settings: &Settings<D>, compliance: f32, origin: D::Vector) -> Self {
        Self {
            up: (-settings.gravity()).direction().unwrap_or(D::Vector::ZERO),
            compliance,
            strictness: settings.refinement_cap().strictness(),
            strain: 0.0,
            flexibility: 0.0,
            turn: 0.0,
            turn_moment: 0.0,
            weight: 0.0,
            moment: D::Vector::ZERO,
            footing: D::Vector::ZERO,
            feet: 0.0,
            origin,
            reach_squared: 0.0,
            base: f32::MAX,
            top: f32::MIN,
            supports: 0.0,
            is_struck: false,
            bond_work: 0.0,
            bond_flexibility: 0.0,
            jointed_weight: 0.0,
            jointed_contacts: 0.0,
            jointed_flexibility: 0.0,
            jointed_strain: 0.0,
            is_driven: false,
            gap: 0.0,
            shortfall: 0.0,
            arching: Arching::default(),
        }
    }

    pub fn add_body<S: Storage, P: Pipeline<D, S>>(
        &mut self,
        scene: &Scene<D, S, P>,
        body: BodyIndex,
        is_jointed: bool,
    ) {
        let rigid = &scene.bodies.rigid[body];
        let weight = weight(rigid, scene.settings.gravity());
        let height = rigid.center.dot(self.up);
        self.weight += weight;
        self.arching.add_body(scene, body);
        self.jointed_weight += if is_jointed { weight } else { 0.0 };
        self.moment += rigid.center * weight;
        self.top = max(self.top, height);
        let reach = (rigid.center - self.origin).length() + scene.bodies.records[body].radius;
        self.reach_squared = max(self.reach_squared, reach * reach);
    }

    /// Adds a contact that was last solved with this `refinement`, and may be of a body that
    /// `is_jointed` to another dynamic one.
    pub fn add_contact<S: Storage, P: Pipeline<D, S>>(
        &mut self,
        scene: &Scene<D, S, P>,
        end: &PairEnd,
        refinement: u32,
        is_jointed: bool,
    ) {
        let (contact, gravity) = (&scene.contacts.list[end.contact], scene.settings.gravity());
        let [a, b] = bodies_at(contact.bodies);
        let (a, b) = (&scene.bodies.rigid[a], &scene.bodies.rigid[b]);
        let inner_radius = |shape| scene.shapes[shape].collider.shape.inner_radius();
        let size = min(inner_radius(end.shape), inner_radius(end.other));
        let give_per_load = self.compliance * (a.inverse_mass + b.inverse_mass);

        // The force of a blow is gone before it has pressed the spring in, and needs no stiffness.
        let pressed_in = contact.compression() * (refinement * refinement) as f32;
        let lasting_load = if contact.is_bonded() {
            // It is bent by forces that sum to nothing.
            contact.forces().iter().map(|force| force.abs()).sum()
        } else {
            min(contact.load(), pressed_in / give_per_load)
        };
        // A load takes many steps to build up under a heavy body, and by then it has sunk.
        let load = max(lasting_load, max(weight(a, gravity), weight(b, gravity)));
        let strain = load * give_per_load / size;
        if is_jointed {
            self.jointed_strain = max(self.jointed_strain, strain);
            self.jointed_contacts += 1.0;
            self.jointed_flexibility = max(self.jointed_flexibility, give_per_load / size);
        } else {
            self.strain = max(self.strain, strain);
        }
        self.flexibility += give_per_load / (size * size);
        let place = a.center + contact.middle();
        let height = place.dot(self.up);
        self.turn += strain / size;
        self.turn_moment += strain / size * height;
        self.base = min(self.base, height);

        if contact.is_bonded() {
            self.bond_work += load * strain;
            self.bond_flexibility += give_per_load / (size * size * size);
        }
        self.arching.add_contact(scene, end, self.up, give_per_load / size);
        let slop = Tolerances::new(size, scene.settings.length_unit()).slop();
        let is_struck = |(&offset, &gap): (&D::Vector, &f32)| {
            let closing = -contact.parting_speed([a, b], offset) * scene.clock.dt;
            closing.abs() > slop && gap < max(closing, 0.0)
        };
        self.is_struck |= contact.late_restitution() == 0.0
            && contact.offsets().iter().zip(contact.separations()).any(is_struck);
        if !b.is_dynamic() {
            self.supports += 1.0;
            (self.footing, self.feet) = (self.footing + place, self.feet + 1.0);
        }
    }

    /// Adds a joint that was last solved with this `refinement`, and may be to something immovable.
    pub fn add_joint(
        &mut self,
        link: &JointLink<D, impl Constraint<D>>,
        refinement: u32,
        is_support: bool,
    ) {
        let gap = link.gap;
        self.is_driven |= is_support || link.joint.is_driving();
        self.gap = max(self.gap, min(gap * (refinement * refinement) as f32, WIDEST_CURABLE_GAP));
        self.supports += f32::from(u8::from(is_support));
    }

    /// Notes the [`shortfall`](super::rocking::shortfall) of an island of one body.
    pub fn rocks(&mut self, shortfall: f32) {
        self.shortfall = shortfall;
    }

    /// Whether it is masonry that bends, which a preload cannot prevent: mortared, or of cut stones
    /// that are laid dry on sloping beds.
    pub fn bends(&self) -> bool {
        self.bond_flexibility > 0.0 || self.arching.is_laid()
    }

    /// How many times the substeps must be doubled, for `headroom` times the load. Each time,
    /// contacts give and joints open a quarter as far. What nothing holds up falls freely, and its
    /// contacts need none.
    pub fn level(&self, headroom: f32) -> u8 {
        let headroom = headroom * self.strictness;
        // It falls only by half each time.
        let rocking = self.shortfall * self.shortfall / GREATEST_STRAIN;
        let sag = max(self.sag(), self.arching.sag(self.weight, self.supports));
        let strain = max(max(self.strain, sag), max(self.machine_strain(), rocking));
        let buckling = headroom * self.buckling() / GREATEST_BUCKLING;
        // The estimate is rough, so a stack that is refined at all is given a margin.
        let buckling = if buckling > 1.0 { 2.0 * buckling } else { buckling };
        let loaded = if self.supports > 0.0 {
            // A load that comes at once overshoots by the root of the give, however small that is. So
            // tighter limits stiffen even an island that is within them.
            max(max(headroom * strain / GREATEST_STRAIN, buckling), self.strictness)
        } else {
            0.0
        };
        let mut excess = max(loaded, headroom * self.gap / GREATEST_GAP);
        let mut doublings = 0;
        while excess > 1.0 && doublings < MOST_DOUBLINGS {
            (excess, doublings) = (excess / 4.0, doublings + 1);
        }
        doublings
    }

    /// The strain of the contacts of jointed bodies: the greater of two estimates.
    fn machine_strain(&self) -> f32 {
        // Joints pass a machine's whole weight to the few parts that touch something.
        let shared_load = self.jointed_weight * recip_or_zero(self.jointed_contacts);
        // From their loads, but where joints only press parts against each other, that is a misfit.
        let explained =
            if self.is_driven { f32::MAX } else { self.weight * self.jointed_flexibility };
        max(shared_load * self.jointed_flexibility, min(self.jointed_strain, explained))
    }

    /// How far the island sags on its bonds, as a share of their size: the greater of two estimates.
    /// A cantilever sags by far more than any one bond gives.
    fn sag(&self) -> f32 {
        let (per_weight, per_foot) = (recip_or_zero(self.weight), recip_or_zero(self.feet));
        // From its overhang, which is known before any bond bears it. The moment falls as the square
        // of the way to the tip, so its mean square is a fifth of that at the root.
        let offset = self.moment * per_weight - self.footing * per_foot;
        let overhang = (offset - self.up * offset.dot(self.up)) * per_foot;
        let bent = self.bond_flexibility * self.weight * overhang.length_squared() / 5.0;
        // From its loads, but no more than its weight explains: the force of a misfit grows with the
        // stiffness, and would ask for more without end.
        let explained = self.bond_flexibility * self.weight * self.reach_squared;
        max(bent, min(self.bond_work * per_weight, explained))
    }

    /// The share of its buckling load that the island carries: the greater of two estimates.
    fn buckling(&self) -> f32 {
        // From its weight, which is known before any contact bears it. The supports share that, and
        // the load falls from there to nothing at the top, so its mean square is a third of theirs.
        // The mean sag is the sum of load² × give over the weight.
        let height_by_weight = 2.0 * (self.moment.dot(self.up) - self.base * self.weight);
        let uniform = BUCKLING_FACTOR * self.flexibility * height_by_weight
            / (3.0 * self.supports * self.supports);
        // From its loads, which may sit at the top: Dunkerley's sum, over the contacts, of the share
        // that each would carry if it alone gave way. Its load is taken to lie as far up the rest
        // of the island as the centre of mass lies up the whole, and half way at least.
        let height = 2.0 * self.weight * (self.top - self.base);
        let way_up = clamp(height_by_weight * recip_or_zero(height), 0.5, 1.0);
        max(uniform, way_up * (self.turn * self.top - self.turn_moment) / self.supports)
    }

    /// Whether it is in an impact.
    pub fn is_struck(&self) -> bool {
        self.is_struck
    }
}

/// The force of gravity and of the user on a body; 0 unless it is dynamic.
fn weight<D: Dim>(body: &RigidBody<D>, gravity: D::Vector) -> f32 {
    body.free_acceleration(gravity).length() * recip_or_zero(body.inverse_mass)
}
