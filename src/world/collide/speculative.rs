//! Speculative contacts: where two moving shapes will touch in the coming solve, if they do.
//!
//! A speculative contact has an open gap, which it lets the bodies close but not pass, so nothing
//! tunnels. But its plane is infinite, and would also stop a body that is about to miss: a *ghost
//! collision*. So before a gap is trusted to close, the shapes are moved along their paths to the
//! time of impact, and the manifold is taken from there.

use super::encounter::{Encounter, SceneView};
use super::passing::gap_if_passing;
use crate::world::scene::{free_travel, free_turn};
use ishigaki_core::math::{Rotation, Vector, max, min, sqrt};
use ishigaki_core::{Dim, Manifold, NarrowPhase, PairCache, Pose, ShapePair};

/// How far to look, in steps: the last sweep of a usual solve sees a quarter of one beyond it.
pub const HORIZON: f32 = 1.25;
/// Newton's method on the gap converges in two or three moves, save at a graze.
const MOST_MOVES: usize = 8;
/// The most moves that are added for shapes that turn far in a step.
const MOST_TURNING_MOVES: usize = 48;
/// A gap must be about to close by this many slops before the paths are followed. With less, the
/// jitter of bodies that lie side by side would count.
const LEAST_CLOSING: f32 = 0.05;
/// How deep the shapes are moved into each other, in slops. It is deeper than a graze, so that at
/// the seam of two flush boxes the top face is found.
const IMPACT_DEPTH: f32 = 2.0;

/// What two shapes will do in the coming solve.
pub struct Outlook<D: Dim> {
    /// Measured from the first centre of mass.
    pub manifold: Manifold<D>,
    /// From the first centre of mass to the second, where the manifold was found.
    pub span: D::Vector,
    /// At most the present distance between the shapes.
    pub gap: f32,
    /// How many seconds ahead the manifold was found. Its gaps have been taken back to the present.
    pub time: f32,
    pub verdict: Verdict,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    /// They stay apart, and need no contact.
    Apart,
    /// They touch or nearly do, and the manifold can be kept.
    Near,
    /// They only seemed about to meet, and the gaps have been widened to let them by.
    Miss,
    /// The manifold is that of the moment when they meet.
    Hit,
}

impl<D: Dim, N: NarrowPhase<D>> Encounter<'_, D, N> {
    /// The pair as it is now, with a margin for all that its bodies may do in a step.
    #[inline]
    pub fn in_motion(&self) -> ShapePair<'_, D> {
        let (SceneView { gravity, dt, .. }, [a, b]) = (self.view, self.bodies);
        let mut pair = self.at_rest();
        pair.travel = free_travel(b, *gravity, *dt) - free_travel(a, *gravity, *dt);
        pair.margin = self.tolerances.margin()
            + free_turn(a, *dt) * self.spin_radius(0)
            + free_turn(b, *dt) * self.spin_radius(1);
        pair.graze = self.tolerances.slop();
        pair
    }

    /// The outlook of shapes that plainly stay apart.
    #[inline]
    pub fn passing(&self) -> Option<Outlook<D>> {
        let (SceneView { gravity, dt, bodies, .. }, [a, b]) = (self.view, self.bodies);
        let travel = free_travel(b, *gravity, *dt) - free_travel(a, *gravity, *dt);
        let records = [&bodies[self.shapes[0].body], &bodies[self.shapes[1].body]];
        let gap = gap_if_passing(self.bodies, records, travel, self.tolerances.padding())?;
        let manifold = Manifold::new(D::Vector::axis(1), gap);
        Some(Outlook {
            manifold,
            span: b.center - a.center,
            gap,
            time: 0.0,
            verdict: Verdict::Apart,
        })
    }

    /// What the shapes will do. If they are `loaded`, they already press on each other and cannot
    /// miss. The manifold is taken `lead` steps ahead, if they are still in touch by then.
    #[inline]
    pub fn outlook(&self, loaded: bool, lead: f32, cache: &mut PairCache) -> Outlook<D> {
        let (SceneView { gravity, dt, .. }, [a, b]) = (self.view, self.bodies);
        let (margin, slop) = (self.tolerances.margin(), self.tolerances.slop());
        let pair = self.in_motion();
        if lead > 0.0 {
            let (mut manifold, span) = self.collide_after(lead, pair, cache);
            let touches = !manifold.points().is_empty() && manifold.separation().abs() < margin;
            self.rewind(&mut manifold, span, lead, f32::MIN);
            // One that has been jolted may by then be touching the far side.
            let gap = self.least_gap_after(&manifold, span, 0.0);
            if touches && gap > -self.tolerances.padding() {
                return Outlook { manifold, span, gap, time: lead * dt, verdict: Verdict::Near };
            }
        }

        let manifold = self.collide(&pair, a.center, cache);
        let (gap, normal, span) = (manifold.separation(), manifold.normal(), b.center - a.center);
        let mut outlook = Outlook { manifold, span, gap, time: 0.0, verdict: Verdict::Apart };
        let has_points = !manifold.points().is_empty();
        if gap > pair.reach(normal) {
            return outlook;
        }
        if has_points && (loaded && gap < margin || gap < -slop) {
            outlook.verdict = Verdict::Near;
            return outlook;
        }

        let least_gap = self.least_gap_after(&manifold, span, HORIZON);
        // How much more of the gap gravity and forces close.
        let falling =
            max((a.free_acceleration(*gravity) - b.free_acceleration(*gravity)).dot(normal), 0.0)
                * dt
                * dt;
        if has_points && min(gap, least_gap) < margin + falling {
            outlook.verdict = Verdict::Near;
        }
        let straight = self.straight_steps();
        if least_gap < min(gap, 0.0) - LEAST_CLOSING * slop || straight < HORIZON {
            self.follow_paths(pair, *cache, straight, &mut outlook);
        }
        outlook
    }

    /// For how many steps the points of the shapes keep to straight lines, within a padding. One that
    /// turns by θ at a radius R leaves its tangent by R θ² / 2.
    #[inline]
    fn straight_steps(&self) -> f32 {
        let bend = |side: usize| {
            self.bodies[side].angular_velocity.length_squared() * self.spin_radius(side)
        };
        let (bend, most) =
            (0.5 * (bend(0) + bend(1)) * self.view.dt * self.view.dt, self.tolerances.padding());
        if bend * HORIZON * HORIZON <= most {
            HORIZON
        } else {
            max(sqrt(most / bend), HORIZON / MOST_TURNING_MOVES as f32)
        }
    }

    /// The manifold of `pair`, and the span of its bodies, after `steps` at the present velocities.
    fn collide_after(
        &self,
        steps: f32,
        mut pair: ShapePair<'_, D>,
        cache: &mut PairCache,
    ) -> (Manifold<D>, D::Vector) {
        let time = steps * self.view.dt;
        let mut centers = [D::Vector::ZERO; 2];
        for (side, body) in self.bodies.into_iter().enumerate() {
            let position = body.center + body.velocity * time;
            let rotation = body.rotation.turned(body.angular_velocity * time);
            pair.poses[side] = self.shapes[side].pose_at(body, Pose { position, rotation });
            centers[side] = position;
        }
        (self.collide(&pair, centers[0], cache), centers[1] - centers[0])
    }

    /// Takes gaps that lie `steps` ahead back to the present, along the same straight lines that the
    /// solver will assume. None gets below `least`, save those that have closed: they must do so on time.
    pub fn rewind(&self, manifold: &mut Manifold<D>, span: D::Vector, steps: f32, least: f32) {
        let normal = manifold.normal();
        for point in manifold.points_mut() {
            let closed = self.closing(normal, point.offset, span) * steps;
            let least =
                if point.separation < 0.0 && closed > 0.0 { min(least, 0.0) } else { least };
            point.separation = max(point.separation + closed, least);
        }
    }

    /// The narrowest gap after `steps`, if the manifold's plane were all there is.
    #[inline]
    fn least_gap_after(&self, manifold: &Manifold<D>, span: D::Vector, steps: f32) -> f32 {
        let mut least = f32::MAX;
        self.for_each_gap(manifold, span, |gap, closing| least = min(least, gap - closing * steps));
        least
    }

    /// Visits each gap of a manifold with how far it closes in a step. Shapes that brush edges
    /// have no points, and one gap.
    #[inline]
    fn for_each_gap(
        &self,
        manifold: &Manifold<D>,
        span: D::Vector,
        mut visit: impl FnMut(f32, f32),
    ) {
        let [a, b] = self.bodies;
        if manifold.points().is_empty() {
            visit(
                manifold.separation(),
                (a.velocity - b.velocity).dot(manifold.normal()) * self.view.dt,
            );
        }
        for point in manifold.points() {
            visit(point.separation, self.closing(manifold.normal(), point.offset, span));
        }
    }

    /// Finds the time of impact: moves the shapes on until they overlap a little, or are seen to miss.
    /// A manifold foretells the next move for as many steps as the paths are `straight`.
    fn follow_paths(
        &self,
        pair: ShapePair<'_, D>,
        mut cache: PairCache,
        straight: f32,
        outlook: &mut Outlook<D>,
    ) {
        let slop = self.tolerances.slop();
        let (mut time, mut manifold, mut span) = (0.0, outlook.manifold, outlook.span);
        let (mut moves, is_curved) = (0, straight < HORIZON);
        while time < HORIZON {
            let mut wait = f32::MAX;
            self.for_each_gap(&manifold, span, |gap, closing| {
                if closing > 0.0 {
                    // Shapes that overlap with no points meet at a hidden edge, and a face may come after it.
                    let is_hidden = gap < 0.0 && manifold.points().is_empty();
                    let way = if is_hidden {
                        self.tolerances.padding()
                    } else {
                        max(gap + IMPACT_DEPTH * slop, 0.0)
                    };
                    wait = min(wait, way / closing);
                }
            });
            if is_curved && wait > straight {
                // Conservative advancement: the gap cannot close any sooner than this.
                let linear =
                    (self.bodies[0].velocity - self.bodies[1].velocity).dot(manifold.normal());
                let closing = max(linear + self.swing_speed(), f32::MIN_POSITIVE) * self.view.dt;
                wait = max(straight, manifold.separation() / closing);
                if time + wait > HORIZON + straight {
                    break;
                }
            } else if moves == MOST_MOVES || moves > 0 && time + wait > HORIZON {
                break;
            } else {
                moves += 1;
            }
            time = min(time + wait, HORIZON);
            (manifold, span) = self.collide_after(time, pair, &mut cache);
            if !manifold.points().is_empty()
                && (manifold.separation() < -slop || moves == MOST_MOVES)
            {
                // Along another normal, the nearest points are not as far apart.
                let cos = max(manifold.normal().dot(outlook.manifold.normal()), 0.0);
                self.rewind(&mut manifold, span, time, min(outlook.gap, outlook.gap * cos));
                let time = time * self.view.dt;
                *outlook =
                    Outlook { manifold, span, gap: outlook.gap, time, verdict: Verdict::Hit };
                return;
            }
        }
        // They miss. The contact stays in case a velocity changes, with gaps that let them by.
        let normal = outlook.manifold.normal();
        for point in outlook.manifold.points_mut() {
            let closing = self.closing_speed(normal, point.offset, outlook.span);
            point.separation = max(point.separation, self.view.clock.clearing_gap(closing));
            outlook.verdict = Verdict::Miss;
        }
    }
}
