//! Cuts a step into more collision passes, while bodies that touch move fast for their size.
//!
//! A contact's normal and lever arms are fixed for a pass. A body that tumbles past another leaves
//! them behind and sinks in, and gains energy as it is pushed out. No number of substeps mends that.

use super::{Budget, Refinement, usual_work};
use crate::Pipeline;
use crate::world::scene::{Scene, bodies_at};
use ishigaki_core::Dim;
use ishigaki_core::math::{Vector, max, min, sqrt};
use ishigaki_core::storage::Storage;

/// How far one shape may move past another in a pass, as a share of the smaller's inner radius.
const GREATEST_STRIDE: f32 = 0.25;
/// No pass is cut that is shorter than this many seconds. So none becomes shorter than a usual
/// substep, of 1/240 s, and the substeps stay as they were.
const SHORTEST_TO_CUT: f32 = 1.0 / 125.0;
/// The most parts into which a pass is cut.
const MOST_PARTS: u32 = 4;
/// So many pairs that are only near take about the work of one contact.
const TESTS_PER_CONTACT: usize = 2;

/// How the passes of a step are cut.
#[derive(Clone, Copy)]
pub(super) struct Cut {
    /// How many times each is halved.
    halvings: u32,
    /// What that adds to the work of one pass.
    pub work: u32,
}

ishigaki_core::flat!(impl[] Cut { halvings, work });

impl Cut {
    pub const NONE: Self = Self { halvings: 0, work: 0 };

    pub fn is_valid(self) -> bool {
        self.halvings <= MOST_PARTS.ilog2()
    }

    pub fn parts(self) -> u32 {
        1 << self.halvings
    }
}

impl<S: Storage> Refinement<S> {
    /// Chooses into how many parts each coming pass, of `dt` seconds, is cut. The whole world is, so
    /// the cap must afford that, as it must an island.
    pub fn cut_passes<D: Dim, P: Pipeline<D, S>>(
        &mut self,
        scene: &Scene<D, S, P>,
        dt: f32,
    ) -> u32 {
        let cap = scene.settings.refinement_cap().extra_work(usual_work(scene), false);
        // On a fine mesh, most of a pass goes to the facets that are near and do not touch.
        let tests = scene.pairs.probing.len() / TESTS_PER_CONTACT;
        let work = usual_work(scene).max(scene.bodies.awake.len()).max(tests) as u32;
        let haste = if Budget::new(cap).can_refine(work) {
            haste(scene, GREATEST_STRIDE / dt)
        } else {
            0.0
        };
        let (mut parts, mut dt) = (1, dt);
        while haste * dt > GREATEST_STRIDE && dt > SHORTEST_TO_CUT && parts < MOST_PARTS {
            (parts, dt) = (2 * parts, 0.5 * dt);
        }
        self.cut = Cut { halvings: parts.ilog2(), work: (parts - 1) * work };
        parts
    }
}

/// The greatest speed at which the shapes of a contact move past each other, in inner radii a second.
/// Up to `calm`, it may be too high.
fn haste<D: Dim, S: Storage, P: Pipeline<D, S>>(scene: &Scene<D, S, P>, calm: f32) -> f32 {
    let of_contact = |index| {
        let (contact, cache) = (&scene.contacts.list[index], &scene.contacts.caches[index]);
        let [a, b] = bodies_at(contact.bodies).map(|body| &scene.bodies.rigid[body]);
        let inner_radius = |shape| scene.shapes[shape].collider.shape.inner_radius();
        let [first, second] = scene.pairs[cache.pair].shapes;
        let size = min(inner_radius(first), inner_radius(second));
        // An immovable body keeps the path for which the contact was found.
        let speed = if b.is_dynamic() { (b.velocity - a.velocity).length() } else { 0.0 };
        let mut swing = sqrt(cache.swing_squared([a, b]));
        if speed + swing > calm * size {
            // That holds for any axis. A log that rolls swings only by its girth.
            let [a, b] = [(a, first), (b, second)]
                .map(|(body, shape)| body.angular_velocity.length() * scene.spin_radius(shape));
            swing = min(swing, sqrt(a * a + b * b));
        }
        (speed + swing) / size
    };
    scene.contacts.active.iter().map(of_contact).fold(0.0, max)
}
