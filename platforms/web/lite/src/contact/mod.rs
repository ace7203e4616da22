//! Two bodies that are near each other: where they touch, and the impulses between them.

mod blow;

pub use blow::Phase;

use crate::body::{Body, Kind, motion};
use crate::meeting::{Approach, meet};
use crate::normal_row::{NormalRow, Softness};
use crate::rows::{Ends, Row, Sweep, dot, relative};
use crate::step::Substep;
use crate::table::{RESERVED, Table};
use crate::tolerances::Tolerances;
use ishigaki_core::PairCache;
use ishigaki_core::glam::{Vec4, Vec4Swizzles};
use ishigaki_core::math::{max, min, sqrt};

/// No load or blow brings a body's centre nearer to a fixed body than this share of its inner radius.
const LEAST_CLEARANCE: f32 = 0.5;

/// How far ahead manifolds are found, in seconds.
#[derive(Clone, Copy, Default)]
pub struct Foresight {
    /// They hold all that the bodies may meet in this time.
    pub lookahead: f32,
    /// That of a body that rolls slowly is taken at this time.
    pub lead: f32,
}

/// Weighs relative motion by how far it can move the two outlines against each other.
#[inline(always)]
fn swings(a: &Body, b: &Body) -> Vec4 {
    Vec4::new(1.0, 1.0, a.swing, b.swing)
}

#[derive(Clone, Copy, Default)]
struct Point {
    row: Row,
    /// When the manifold was found.
    gap: f32,
    id: u16,
    /// Whether the last biased sweep pushed it out of an overlap.
    is_pushed_out: bool,
    /// If it is to rebound from the present blow, the impulse that it has taken.
    compression: f32,
}

/// A manifold is kept, its lever arms frozen, until its bodies have moved by its `leeway`. That saves
/// time, and keeps a tall column from buckling on its soft contacts.
#[derive(Clone, Copy, Default)]
pub struct Contact {
    /// The first is dynamic. Both are reserved once the contact is dropped.
    pub bodies: [usize; 2],
    /// The next in its first body's list.
    pub next: Option<u32>,
    /// False if a joint keeps its bodies from colliding.
    collides: bool,
    count: usize,
    points: [Point; 2],
    /// Both points lie on one tangent, so they share this.
    sliding: Row,
    friction: f32,
    restitution: f32,
    /// Whether it is to rebound from the present blow.
    is_bouncing: bool,
    /// Relative motion from when the manifold was found to when this step began.
    drift: Vec4,
    leeway: f32,
    /// From the first body's centre to the second body, along the normal, when the manifold was found.
    clearance: f32,
    /// A gap that counts as none.
    slop: f32,
    cache: PairCache,
}

impl Contact {
    pub fn new(bodies: [usize; 2], next: Option<u32>, collides: bool) -> Self {
        Self { bodies, next, collides, ..Self::default() }
    }

    pub fn drop_out(&mut self) {
        self.bodies = [RESERVED; 2];
    }

    /// Whether the bodies touch, or nearly.
    pub fn has_points(&self) -> bool {
        self.count > 0
    }

    fn points(&self) -> impl Iterator<Item = &Point> {
        self.points.iter().take(self.count)
    }

    fn points_mut(&mut self) -> impl Iterator<Item = &mut Point> {
        self.points.iter_mut().take(self.count)
    }

    /// How many of its points bear a load.
    #[inline(never)]
    fn pressing(&self) -> usize {
        self.points().filter(|point| point.row.impulse > 0.0).count()
    }

    /// Finds the manifold again if the bodies are about to outrun it.
    #[inline(always)]
    pub fn update(&mut self, bodies: &Table<Body>, foresight: Foresight, unit: f32) {
        let (a, b) = (&bodies[self.bodies[0]], &bodies[self.bodies[1]]);
        let moved = self.drift + relative(a.travel, b.travel);
        let ahead = relative(a.velocity, b.velocity) * foresight.lookahead;
        if dot(moved.abs() + ahead.abs(), swings(a, b)) >= self.leeway {
            self.find_manifold(bodies, foresight, unit);
        }
    }

    #[inline(never)]
    pub fn find_manifold(&mut self, bodies: &Table<Body>, foresight: Foresight, unit: f32) {
        if !self.collides {
            return;
        }
        let (a, b) = (&bodies[self.bodies[0]], &bodies[self.bodies[1]]);
        let ends = Ends::of(bodies, self.bodies);
        let tolerances = Tolerances::new(min(a.inner_radius, b.inner_radius), unit);

        let ahead = ends.velocity * foresight.lookahead;
        // A frozen point lags behind that of a body that rolls, and would feed its rocking. So the
        // manifold is taken from within the time that it will serve.
        let speed = dot(ends.velocity.abs(), swings(a, b));
        let is_rolling = self.pressing() == 1;
        let lead =
            if is_rolling { min(0.5 * tolerances.margin() / speed, foresight.lead) } else { 0.0 };
        let approach = Approach {
            lead,
            travel: ahead.xy(),
            margin: tolerances.margin() + (ahead.abs() * swings(a, b)).zw().element_sum(),
            graze: tolerances.slop(),
        };
        let (manifold, shift) = meet([a, b], approach, &mut self.cache);

        let normal = manifold.normal();
        let shift = ends.velocity * lead + Vec4::new(shift.x, shift.y, 0.0, 0.0);
        let span = (b.place - a.place + ends.travel + shift).xy();
        let (old, mut least_gap) = (*self, f32::MAX);
        for (point, found) in self.points.iter_mut().zip(manifold.points()) {
            let half_gap = normal * (0.5 * found.separation);
            let arms = [found.offset - half_gap, found.offset + half_gap - span];
            let same = old.points().find(|point| point.id == found.id);

            point.row.impulse = same.map_or(0.0, |point| point.row.impulse);
            point.row.aim(normal, arms, &ends);
            (point.gap, point.id) = (found.separation - dot(point.row.jacobian, shift), found.id);
            if point.gap < least_gap {
                least_gap = point.gap;
                self.clearance = found.separation + (arms[0] - shift.xy()).dot(normal);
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
        let least_leeway = if self.pressing() > 0 { tolerances.margin() } else { self.slop };
        self.leeway = max(manifold.separation() - dot(shift.abs(), swings(a, b)), least_leeway);
    }

    #[inline(always)]
    pub fn solve(&mut self, bodies: &mut Table<Body>, sweep: Sweep, substep: &Substep) {
        let load = |contact: &Self| contact.points().map(|point| point.row.impulse).sum::<f32>();
        if sweep != Sweep::Biased && load(self) == 0.0 && self.sliding.impulse == 0.0 {
            return;
        }
        let mut ends = Ends::of(bodies, self.bodies);
        if sweep == Sweep::WarmStart {
            for row in self.points().map(|point| &point.row).chain([&self.sliding]) {
                ends.push(row.jacobian * row.impulse);
            }
            return ends.apply(bodies);
        }

        let moved = self.drift + ends.travel;
        let softness = if sweep == Sweep::Biased { substep.contact } else { Softness::RIGID };
        let normal = NormalRow { softness, ..substep.normal_row };
        for Point { row, gap, is_pushed_out, .. } in self.points_mut() {
            // A body that is still closing its gap is left to strike.
            if sweep == Sweep::Biased || *is_pushed_out {
                let (gap, speed) = (*gap + dot(row.jacobian, moved), row.speed(&ends));
                row.set_impulse(normal.solve(row.impulse, row.mass, gap, speed), &mut ends);
                *is_pushed_out = gap <= 0.0 && row.impulse > 0.0;
            }
        }
        let grip = self.friction * load(self);
        self.sliding.seek(0.0, -grip, grip, &mut ends);
        ends.apply(bodies);
    }

    /// After a move of `seconds`, puts a body back that has sunk too far into a fixed one. A contact
    /// gives way under a crushing load, and a body that was just struck has not been solved for it.
    pub fn keep_out(&self, bodies: &mut Table<Body>, seconds: f32) {
        if bodies[self.bodies[1]].kind != Kind::Fixed {
            return;
        }
        let body = &mut bodies[self.bodies[0]];
        let normal = self.points[0].row.jacobian.xy();
        let clearance = self.clearance + normal.dot((self.drift - body.travel).xy());
        // One that was placed deeper is left for the solver to ease out.
        let before = clearance + normal.dot(body.velocity.xy()) * seconds;
        let excess = min(before, LEAST_CLEARANCE * body.inner_radius) - clearance;
        body.travel -= motion(normal * max(excess, 0.0), 0.0);
    }

    #[inline(never)]
    pub fn scale_impulses(&mut self, factor: f32) {
        self.points.iter_mut().for_each(|point| point.row.impulse *= factor);
        self.sliding.impulse *= factor;
    }

    /// Only a face that presses at both ends keeps its manifold for long.
    pub fn expire_unless_seated(&mut self) {
        if self.has_points() && self.pressing() < 2 {
            self.leeway = 0.0;
        }
    }

    pub fn end_step(&mut self, bodies: &Table<Body>) {
        self.drift += Ends::of(bodies, self.bodies).travel;
    }
}
