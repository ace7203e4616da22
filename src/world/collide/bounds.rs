//! Keeps each proxy around all that its shape is expected to cover in the coming solve.

use super::Collision;
use crate::Pipeline;
use crate::world::scene::{BodyIndex, Displacement, Scene, ShapeIndex, free_travel, free_turn};
use ishigaki_core::math::{Vector, max, min, recip_or_zero};
use ishigaki_core::storage::Storage;
use ishigaki_core::{Aabb, BroadPhase, Dim};

/// For how many further steps of its present travel a fast shape's new bounds make room.
const STEPS_AHEAD: f32 = 8.0;
/// But for no more than this many of its inner radii, or it would pair with a crowd.
const RADII_AHEAD: f32 = 1.5;
/// A shape that travels further than this many of its inner radii in a step is *swift*. Its bounds
/// overlap those of all that fly with it, so it looks for its pairs afresh in each step, and takes
/// only those that it nears.
const SWIFT_RADII: f32 = 0.75;
/// For how many steps of its present motion the parts of an outline or a mesh keep their pairs.
const STEPS_OF_PARTS: f32 = 4.0;
/// Bounds are too loose when they are this many paddings longer than new ones would be.
const LOOSE_PADDINGS: f32 = 8.0;

/// How a shape moves. It lets a proxy or a pair skip its test until the room that it had may be
/// used up.
#[derive(Clone, Copy, Default)]
pub struct Odometer<D: Dim> {
    /// In the last solve.
    pub moved: Movement<D>,
    /// Expected in the coming one.
    pub ahead: Movement<D>,
    /// How much more it can move before it may need new bounds.
    room: f32,
    /// See [`SWIFT_RADII`].
    pub is_swift: bool,
    /// Whether it may have a pair with a fixed or kinematic body.
    pub is_near_immovable: bool,
    /// How much more it can move before it may be too deep in one of those.
    pub room_to_sink: f32,
}

ishigaki_core::flat!(impl[D: Dim] Odometer<D> { moved, ahead, room, room_to_sink, is_swift, is_near_immovable });
ishigaki_core::flat!(impl[D: Dim] Movement<D> { travel, swing });

impl<D: Dim> Odometer<D> {
    /// At most how far the shape moves before it is refitted.
    pub fn leeway(&self) -> f32 {
        max(self.room, self.ahead.reach())
    }

    /// Has the shape refitted after the present solve.
    pub(super) fn use_up_room(&mut self) {
        (self.room, self.room_to_sink) = (-1.0, 0.0);
    }
}

/// A shape's move in one solve.
#[derive(Clone, Copy, Default)]
pub struct Movement<D: Dim> {
    /// Of its body's centre of mass.
    pub travel: D::Vector,
    /// At most how far the body's turn carries its outline.
    swing: f32,
}

impl<D: Dim> Movement<D> {
    #[inline(always)]
    fn new(body: Displacement<D>, turn_radius: f32) -> Self {
        Self { travel: body.travel, swing: body.turn * turn_radius }
    }

    /// At most how far the shape's bounds move along any axis.
    #[inline(always)]
    pub fn reach(&self) -> f32 {
        self.travel.abs().fold(max) + self.swing
    }

    /// At most how much nearer two shapes come. The sum of the components needs no square root.
    #[inline(always)]
    pub fn approach(&self, other: &Self) -> f32 {
        (self.travel - other.travel).abs().fold(|a, b| a + b) + (self.swing + other.swing)
    }
}

impl<D: Dim, S: Storage, P: Pipeline<D, S>> Collision<D, S, P> {
    /// Sets the length of the coming solve, and refits the bodies whose expected motion has changed
    /// since the last one: all, if that had another length.
    pub fn refit_disturbed(&mut self, scene: &mut Scene<D, S, P>, dt: f32) {
        let all = core::mem::replace(&mut scene.clock.dt, dt) != dt;
        let (changed, mut cursor) =
            (if all { &scene.bodies.awake } else { &scene.bodies.disturbed }, 0);
        while let Some(body) = changed.next(&mut cursor) {
            if scene.bodies.awake.contains(body) {
                self.expect_motion(scene, body, None);
            }
        }
        scene.bodies.disturbed.clear();
    }

    /// Predicts the next move of an awake body that may just have `moved`, and refits the shapes
    /// that may then leave their bounds.
    #[inline]
    pub fn expect_motion(
        &mut self,
        scene: &Scene<D, S, P>,
        body: BodyIndex,
        moved: Option<Displacement<D>>,
    ) {
        let ahead = free_displacement(scene, body);
        for shape in scene.shapes_of(body) {
            let odometer = &mut self.odometers[shape];
            if let Some(moved) = moved {
                odometer.moved = Movement::new(moved, scene.turned_radius(shape));
                odometer.room -= odometer.moved.reach();
            }
            odometer.ahead = Movement::new(ahead, scene.spin_radius(shape));
            if odometer.room < odometer.ahead.reach() || odometer.is_swift {
                self.refit(scene, shape, true);
            }
        }
    }

    /// Predicts the move of a body that has been struck.
    pub(super) fn expect_new_motion(&mut self, scene: &Scene<D, S, P>, body: BodyIndex) {
        let ahead = free_displacement(scene, body);
        for shape in scene.shapes_of(body) {
            let odometer = &mut self.odometers[shape];
            odometer.ahead = Movement::new(ahead, scene.spin_radius(shape));
        }
    }

    /// Notes that a body has stopped, and is not expected to move.
    pub fn expect_rest(&mut self, scene: &Scene<D, S, P>, body: BodyIndex) {
        for shape in scene.shapes_of(body) {
            let Odometer { is_swift, is_near_immovable, .. } = self.odometers[shape];
            self.odometers[shape] = Odometer { is_near_immovable, ..Odometer::default() };
            if is_swift {
                self.unpaired.insert(shape);
            }
        }
    }

    /// How far a body's centre was last expected to move. Each of its shapes knows.
    #[inline(always)]
    pub fn expected_travel(&self, scene: &Scene<D, S, P>, body: BodyIndex) -> D::Vector {
        self.odometers[scene.bodies.records[body].first_shape].ahead.travel
    }

    /// Gives a shape new bounds, unless it `may_keep` its old ones and they are neither too tight
    /// nor far too loose.
    pub fn refit(&mut self, scene: &Scene<D, S, P>, shape: ShapeIndex, may_keep: bool) {
        let (record, dt) = (&scene.shapes[shape], scene.clock.dt);
        let (rigid, body) = (&scene.bodies.rigid[record.body], &scene.bodies.records[record.body]);
        let tolerances = record.tolerances(scene.settings.length_unit());
        let geometry = &record.collider.shape;
        self.has_sensors |= record.collider.sensor;
        let still = scene
            .shapes
            .solid(shape)
            .bounds(&record.pose(rigid))
            .grown(tolerances.margin() + body.reach);
        let needed = still
            .swept(free_travel(rigid, scene.settings.gravity(), dt))
            .grown(free_turn(rigid, dt) * scene.spin_radius(shape));
        let (step, size) = (rigid.velocity * dt, geometry.inner_radius());
        let is_swift = step.length() > SWIFT_RADII * size && rigid.is_dynamic();
        let may_keep = may_keep && !is_swift && !self.odometers[shape].is_swift;
        let steps = if is_swift {
            0.0
        } else {
            min(STEPS_AHEAD, RADII_AHEAD * size * recip_or_zero(step.length()))
        };
        let fattened = needed.swept(step * steps).grown(tolerances.padding());

        let fits = |old: &Aabb<D>| {
            let waste = (old.max - old.min) - (fattened.max - fattened.min);
            may_keep
                && old.contains(&needed)
                && waste.fold(max) < LOOSE_PADDINGS * tolerances.padding()
        };
        let bounds = self.broadphase.bounds(shape.0).filter(fits).unwrap_or_else(|| {
            // Only a faulty broadphase refuses to move a proxy, and it would then miss pairs anyway.
            let _ = self.broadphase.set(shape.0, &fattened);
            self.unpaired.insert(shape);
            fattened
        });
        let odometer = &mut self.odometers[shape];
        odometer.room = (still.min - bounds.min).lower(bounds.max - still.max).fold(min);
        odometer.is_swift = is_swift;
        if scene.shapes.has_parts(shape) {
            // Its parts move within the bounds, as those of a turning drum do.
            odometer.room = min(odometer.room, STEPS_OF_PARTS * odometer.ahead.reach());
            self.unpaired.insert(shape);
        }
    }
}

/// How a body will move in the coming solve, if nothing is in its way.
#[inline(always)]
fn free_displacement<D: Dim, S: Storage, P: Pipeline<D, S>>(
    scene: &Scene<D, S, P>,
    body: BodyIndex,
) -> Displacement<D> {
    let (rigid, dt) = (&scene.bodies.rigid[body], scene.clock.dt);
    Displacement {
        travel: free_travel(rigid, scene.settings.gravity(), dt),
        turn: free_turn(rigid, dt),
    }
}
