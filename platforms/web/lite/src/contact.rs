//! Two bodies that are near each other: where they touch, and the impulses between them.

use crate::body::{Body, Kind};
use crate::normal_row::{NormalRow, Softness};
use crate::rows::{Ends, Sweep, dot, jacobian, relative};
use crate::step::Substep;
use crate::table::{RESERVED, Table};
use crate::tolerances::Tolerances;
use ishigaki_core::glam::{Vec2, Vec4, Vec4Swizzles};
use ishigaki_core::math::{clamp, max, min, recip_or_zero, sqrt};
use ishigaki_core::{D2, Manifold, NarrowPhase, PairCache, ShapePair};
use ishigaki_narrowphase::Convex;

/// The sweeps over the two points of a bounce. A flat landing needs them to stay flat.
const BOUNCE_SWEEPS: u32 = 24;
/// No load or blow takes a body deeper into a fixed one than this share of its inner radius.
const DEEPEST: f32 = 0.5;

/// Where two bodies touch; the numbers are those of a `ShapePair`.
#[inline(never)]
pub fn manifold(
    [a, b]: [&Body; 2],
    travel: Vec2,
    margin: f32,
    graze: f32,
    cache: &mut PairCache,
) -> Manifold<D2> {
    let (a, b) = (a.solid(), b.solid());
    let mut pair = ShapePair::new([&a.0, &b.0], [a.1, b.1]);
    (pair.travel, pair.margin, pair.graze) = (travel, margin, graze);
    Convex.collide(&pair, cache)
}

#[derive(Clone, Copy, Default)]
struct Row {
    jacobian: Vec4,
    /// The effective mass.
    mass: f32,
    /// In one substep.
    impulse: f32,
    /// For a point, its gap when the manifold was found, and its feature id.
    gap: f32,
    id: u16,
}

impl Row {
    #[inline(never)]
    fn aim(&mut self, direction: Vec2, arms: [Vec2; 2], ends: &Ends) {
        self.jacobian = jacobian(direction, arms);
        self.mass = recip_or_zero(dot(self.jacobian * self.jacobian, ends.inverse_mass));
    }

    #[inline(always)]
    fn set_impulse(&mut self, impulse: f32, ends: &mut Ends) {
        ends.push(self.jacobian * (impulse - self.impulse));
        self.impulse = impulse;
    }

    /// Brings its speed as near to zero as an impulse from `least` to `most` can.
    #[inline(always)]
    fn stop(&mut self, least: f32, most: f32, ends: &mut Ends) {
        let wanted = self.impulse - self.mass * dot(self.jacobian, ends.velocity);
        self.set_impulse(clamp(wanted, least, most), ends);
    }
}

/// A manifold is kept, its lever arms frozen, until its bodies have moved by its `leeway`. That saves
/// time, and keeps a tall column from buckling on its soft contacts.
#[derive(Clone, Copy, Default)]
pub struct Contact {
    /// The first is dynamic. Both are reserved once the contact is dropped.
    pub bodies: [usize; 2],
    /// The next in its first body's list.
    pub next: Option<u32>,
    count: usize,
    points: [Row; 2],
    /// Both points lie on one tangent, so they share this.
    sliding: Row,
    friction: f32,
    restitution: f32,
    /// Relative motion from when the manifold was found to when this step began.
    drift: Vec4,
    leeway: f32,
    /// A gap that counts as none.
    slop: f32,
    cache: PairCache,
}

impl Contact {
    pub fn new(bodies: [usize; 2], next: Option<u32>) -> Self {
        Self { bodies, next, ..Self::default() }
    }

    pub fn drop_out(&mut self) {
        self.bodies = [RESERVED; 2];
    }

    /// Whether the bodies touch, or nearly.
    pub fn has_points(&self) -> bool {
        self.count > 0
    }

    fn points(&mut self) -> impl Iterator<Item = &mut Row> {
        self.points.iter_mut().take(self.count)
    }

    /// Finds the manifold again if the bodies will have outrun it in `lookahead` seconds.
    #[inline(never)]
    pub fn update(&mut self, bodies: &Table<Body>, lookahead: f32, unit: f32) {
        let (a, b) = (&bodies[self.bodies[0]], &bodies[self.bodies[1]]);
        let ends = Ends::of(bodies, self.bodies);
        let ahead = ends.velocity * lookahead;
        // A half-space swings as far as the other body is from its origin.
        let span = b.place - a.place + ends.travel;
        let swings = Vec4::new(
            1.0,
            1.0,
            a.swing,
            min(b.swing, span.x.abs() + span.y.abs() + a.outer_radius),
        );
        if dot((self.drift + ends.travel).abs() + ahead.abs(), swings) < self.leeway {
            return;
        }

        let tolerances = Tolerances::new(min(a.inner_radius, b.inner_radius), unit);
        let margin = tolerances.margin() + (ahead.abs() * swings).zw().element_sum();
        let manifold = manifold([a, b], ahead.xy(), margin, tolerances.slop(), &mut self.cache);

        let normal = manifold.normal();
        let (old, mut least_gap) = (*self, f32::MAX);
        for (row, point) in self.points.iter_mut().zip(manifold.points()) {
            let half_gap = normal * (0.5 * point.separation);
            let arms = [point.offset - half_gap, point.offset + half_gap - span.xy()];
            let same = old.points.iter().take(old.count).find(|row| row.id == point.id);
            (row.gap, row.id) = (point.separation, point.id);
            row.impulse = same.map_or(0.0, |row| row.impulse);
            row.aim(normal, arms, &ends);
            if point.separation < least_gap {
                least_gap = point.separation;
                self.sliding.aim(normal.perp(), arms, &ends);
            }
        }
        self.count = manifold.points().len();
        if !old.has_points() {
            self.sliding.impulse = 0.0;
        }
        self.friction = sqrt(a.friction * b.friction);
        self.restitution = max(a.restitution, b.restitution);
        (self.drift, self.slop) = (-ends.travel, tolerances.slop());
        let least_leeway = if self.has_points() { tolerances.margin() } else { self.slop };
        self.leeway = max(manifold.separation(), least_leeway);
    }

    #[inline(always)]
    pub fn solve(&mut self, bodies: &mut Table<Body>, sweep: Sweep, substep: &Substep) {
        let mut ends = Ends::of(bodies, self.bodies);
        let moved = self.drift + ends.travel;
        let softness = if sweep == Sweep::Biased { substep.contact } else { Softness::RIGID };
        let normal = NormalRow { softness, ..substep.normal_row };
        let mut load = 0.0;
        for point in self.points() {
            if sweep == Sweep::WarmStart {
                ends.push(point.jacobian * point.impulse);
                continue;
            }
            let gap = point.gap + dot(point.jacobian, moved);
            // Relaxing must not slow a body that has yet to arrive, or it would not bounce.
            if sweep == Sweep::Biased || point.impulse > 0.0 {
                let speed = dot(point.jacobian, ends.velocity);
                point.set_impulse(normal.solve(point.impulse, point.mass, gap, speed), &mut ends);
                load += point.impulse;
            }
        }
        if sweep == Sweep::WarmStart {
            ends.push(self.sliding.jacobian * self.sliding.impulse);
        } else {
            self.sliding.stop(-self.friction * load, self.friction * load, &mut ends);
        }
        ends.apply(bodies);
    }

    /// Bounces the bodies if they strike within the substep, and returns whether they did. By
    /// Poisson's law, they get `1 + restitution` times the impulse that would stop them.
    pub fn bounce(&self, bodies: &mut Table<Body>, substep: &Substep) -> bool {
        if self.restitution == 0.0 {
            return false;
        }
        let mut ends = Ends::of(bodies, self.bodies);
        // The velocity runs half a substep of gravity ahead of the position. Left in, that would add
        // height at each bounce.
        let [a, b] = self.bodies;
        ends.velocity -= relative(substep.kick(&bodies[a]), substep.kick(&bodies[b])) * 0.5;
        let moved = self.drift + ends.travel + ends.velocity * substep.seconds;
        let arrives = |point: &Row| point.gap + dot(point.jacobian, moved) < self.slop;
        let is_fast = |point: &Row| dot(point.jacobian, ends.velocity) < -substep.bounce_threshold;
        if !self.points.iter().take(self.count).any(|point| arrives(point) && is_fast(point)) {
            return false;
        }

        let mut blow = *self;
        blow.scale_impulses(0.0);
        for _ in 0..BOUNCE_SWEEPS {
            for point in blow.points().filter(|point| arrives(point)) {
                point.stop(0.0, f32::MAX, &mut ends);
            }
        }
        let mut grip = 0.0;
        for point in blow.points() {
            point.set_impulse(point.impulse * (1.0 + self.restitution), &mut ends);
            grip += self.friction * point.impulse;
        }
        blow.sliding.stop(-grip, grip, &mut ends);
        ends.apply(bodies);
        true
    }

    /// After a move of `seconds`, puts a body back that has sunk too far into a fixed one. A contact
    /// gives way under a crushing load, and a body that was just struck has not been solved for it.
    pub fn keep_out(&self, bodies: &mut Table<Body>, seconds: f32) {
        if bodies[self.bodies[1]].kind != Kind::Fixed {
            return;
        }
        let body = &mut bodies[self.bodies[0]];
        for point in self.points.iter().take(self.count) {
            let gap =
                point.gap + dot(point.jacobian, self.drift + relative(body.travel, Vec4::ZERO));
            // One that was placed deeper is left for the solver to ease out.
            let before = gap - dot(point.jacobian, relative(body.velocity, Vec4::ZERO)) * seconds;
            let excess = min(before, -DEEPEST * body.inner_radius) - gap;
            body.travel -= point.jacobian * Vec4::new(1.0, 1.0, 0.0, 0.0) * max(excess, 0.0);
        }
    }

    pub fn scale_impulses(&mut self, factor: f32) {
        for row in self.points.iter_mut().chain([&mut self.sliding]) {
            row.impulse *= factor;
        }
    }

    /// Takes in the step's travel. Only a face that presses at both ends keeps its manifold from step
    /// to step: a body that rolls or tips would gain or lose energy on a frozen point.
    pub fn end_step(&mut self, bodies: &Table<Body>) {
        self.drift += Ends::of(bodies, self.bodies).travel;
        let pressing = self.points().filter(|point| point.impulse > 0.0).count();
        if self.has_points() && pressing < 2 {
            self.leeway = 0.0;
        }
    }
}
