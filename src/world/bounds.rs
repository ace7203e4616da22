//! Keeps each proxy around all that its shape is expected to cover in the coming solve.

use super::World;
use super::shapes::Movement;
use crate::Pipeline;
use ishigaki_core::math::{Rotation, Vector, max, min, recip_or_zero};
use ishigaki_core::storage::Storage;
use ishigaki_core::{Aabb, BroadPhase, Dim, RigidBody};

/// For how many further steps of its present travel a fast shape's new bounds make room.
const STEPS_AHEAD: f32 = 8.0;
/// But for no more than this many of its inner radii, or it would pair with a crowd.
const RADII_AHEAD: f32 = 3.0;
/// Bounds are too loose when they are this many paddings longer than new ones would be.
const LOOSE: f32 = 8.0;

/// How far a free body's centre moves in `dt`; a little more, to cover any number of substeps.
#[inline]
pub(super) fn free_travel<D: Dim>(body: &RigidBody<D>, gravity: D::Vector, dt: f32) -> D::Vector {
    (body.velocity + body.free_acceleration(gravity) * dt) * dt
}

/// The angle of a body's turn in `dt`, up to the 2 radians that carry a point as far as it can go.
#[inline]
pub(super) fn free_turn<D: Dim>(body: &RigidBody<D>, dt: f32) -> f32 {
    min(body.angular_velocity.length() * dt, 2.0)
}

/// How a body has turned since it had the rotation `then`.
#[inline(always)]
pub(super) fn turned_since<D: Dim>(body: &RigidBody<D>, then: D::Rotation) -> D::Rotation {
    body.rotation.compose(then.inverted())
}

/// The distance that a point at radius 1 is carried, at most, between two rotations; squared.
#[inline(always)]
pub(super) fn chord_squared<D: Dim>(from: D::Rotation, to: D::Rotation) -> f32 {
    let (a, b) = (from.components(), to.components());
    let square = |i: usize| (a[i] - b[i]) * (a[i] - b[i]);
    // A quaternion turns by half the angle.
    if D::AXES == 2 {
        square(0) + square(1)
    } else {
        4.0 * ((square(0) + square(1)) + (square(2) + square(3)))
    }
}

impl<D: Dim, S: Storage, P: Pipeline<D, S>> World<D, S, P> {
    /// Refits the bodies whose expected motion has changed since the last solve.
    pub(super) fn refit_disturbed(&mut self, dt: f32) {
        let all = core::mem::replace(&mut self.clock.dt, dt) != dt;
        let mut cursor = 0;
        while let Some(body) =
            if all { &self.bodies.awake } else { &self.bodies.disturbed }.next(&mut cursor)
        {
            if self.bodies.awake.contains(body) {
                self.expect_motion(body, None);
            }
        }
        self.bodies.disturbed.clear();
    }

    /// Predicts an awake body's next move, given its centre's path and its turn if it has just
    /// `moved`, and refits the shapes that may then leave their bounds.
    #[inline]
    pub(super) fn expect_motion(&mut self, body: u32, moved: Option<(D::Vector, f32)>) {
        let gravity = self.gravity();
        let (rigid, record) =
            (&self.bodies.rigid[body as usize], &self.bodies.records[body as usize]);
        let (travel, turn, radius) = (
            free_travel(rigid, gravity, self.clock.dt),
            free_turn(rigid, self.clock.dt),
            record.radius,
        );
        let mut cursor = record.first_shape;
        while let Some(shape) = self.shapes.next(&mut cursor) {
            let radius = self.shapes.records[shape as usize].turn_radius(radius);
            let odometer = &mut self.shapes.odometers[shape as usize];
            if let Some((travel, turn)) = moved {
                odometer.moved = Movement { travel, swing: turn * radius };
                odometer.room -= odometer.moved.reach();
            }
            odometer.ahead = Movement { travel, swing: turn * radius };
            if odometer.room < odometer.ahead.reach() {
                self.refit(shape, false);
            }
        }
    }

    /// How far a body's centre was last expected to move. Each of its shapes knows.
    #[inline]
    pub(super) fn expected_travel(&self, body: u32) -> D::Vector {
        self.shapes.odometers[self.bodies.records[body as usize].first_shape as usize].ahead.travel
    }

    /// Gives a shape new bounds if its old ones are too tight or far too loose, or if `forced`.
    pub(super) fn refit(&mut self, shape: u32, forced: bool) {
        let record = &self.shapes.records[shape as usize];
        let (rigid, body) =
            (&self.bodies.rigid[record.body as usize], &self.bodies.records[record.body as usize]);
        let tolerances = record.tolerances(self.length_unit());
        let still = record
            .collider
            .shape
            .bounds(&record.pose(rigid))
            .grown(tolerances.margin() + body.sticky.distance());
        let travel = free_travel(rigid, self.gravity(), self.clock.dt);
        let needed = still
            .swept(travel)
            .grown(free_turn(rigid, self.clock.dt) * record.turn_radius(body.radius));
        let step = rigid.velocity * self.clock.dt;
        let steps = min(
            STEPS_AHEAD,
            RADII_AHEAD * record.collider.shape.inner_radius() * recip_or_zero(step.length()),
        );
        let roomy = needed.swept(step * steps).grown(tolerances.padding());

        let fits = |old: &Aabb<D>| {
            let waste = (old.max - old.min) - (roomy.max - roomy.min);
            !forced && old.contains(&needed) && waste.fold(max) < LOOSE * tolerances.padding()
        };
        let bounds = self.broadphase.bounds(shape).filter(fits).unwrap_or_else(|| {
            // Only a faulty broadphase refuses to move a proxy, and it would then miss pairs anyway.
            let _ = self.broadphase.set(shape, &roomy);
            self.shapes.unpaired.insert(shape);
            roomy
        });
        self.shapes.odometers[shape as usize].room =
            (still.min - bounds.min).lower(bounds.max - still.max).fold(min);
    }
}
