//! Makes flush shapes one surface, on one body or on many.
//!
//! A body sinks a little into what it presses on, so it would strike the edge, or the buried side, of
//! the next tile: a *ghost collision*. Such a contact is known by its place and its normal: another
//! shape passes through the same point, and rises from there in the direction of the normal. The contact
//! then gets the plane of the surface that the tiles make together. The narrowphase does the same for
//! the parts of one mesh.

mod junction;

use super::encounter::Encounter;
use super::obstacles::DEEPEST;
use super::speculative::{Outlook, Verdict};
use crate::world::scene::{Pair, PairFlags, PairKey, Pairs};
use ishigaki_core::math::{Rotation, Vector, max, min};
use ishigaki_core::storage::Storage;
use ishigaki_core::{Dim, Manifold, ManifoldPoint, NarrowPhase, PairCache, Pose, Shape};
use junction::{Junction, MOST_TILES, Tile};

/// A shape that is deeper in a tile than this share of its inner radius keeps its contact as it is. Probes
/// get lost there, and the sweep that leaves a shape at up to twice this counts on the contact to push it out.
const DEEPEST_GHOST: f32 = 0.5 * DEEPEST;
/// The error of a position, as a share of its distance from the origin.
const ROUNDING: f32 = 4.0 * f32::EPSILON;
/// The other pairs of the first shape of a pair.
pub struct Neighbors<'a, S: Storage> {
    pairs: &'a Pairs<S>,
    own: PairKey,
}

impl<'a, S: Storage> Neighbors<'a, S> {
    pub fn new(pairs: &'a Pairs<S>, own: PairKey) -> Self {
        Self { pairs, own }
    }

    /// Gives a ghost contact with an immovable shape the manifold of the surface that it is part of.
    /// Returns whether the body is on its way through that surface already.
    #[inline(never)]
    pub fn smooth<D: Dim, N: NarrowPhase<D>>(
        &self,
        encounter: &Encounter<'_, D, N>,
        outlook: &mut Outlook<D>,
    ) -> bool {
        let is_news = |pair: &Pair| pair.shapes != self.own.0 || pair.flags.has(PairFlags::PASSING);
        // Shapes that overlap have no one place where they meet.
        let overlap = max(-outlook.manifold.separation(), 0.0);
        let mut size = encounter.shapes[0].collider.shape.inner_radius();
        let is_sunk = overlap > DEEPEST_GHOST * size && !encounter.shapes[1].collider.is_one_way();
        if is_sunk || !self.flush(encounter).any(is_news) {
            return false;
        }
        let (normal, tolerances) = (outlook.manifold.normal(), encounter.tolerances);
        let gap_then = |point: &ManifoldPoint<D>| {
            point.separation
                - encounter.closing_speed(normal, point.offset, outlook.span) * outlook.time
        };
        let points = outlook.manifold.points().iter();
        let Some(deepest) = points.reduce(|a, b| if gap_then(b) < gap_then(a) { b } else { a })
        else {
            return false;
        };
        // The manifold may be of a later time, by when the tiles have turned.
        let turn = D::Rotation::from_turn(encounter.bodies[1].angular_velocity * outlook.time);
        let own = Tile::new(encounter, self.own, turn);
        let place = own.nearest(
            deepest.offset + normal * (0.5 * outlook.manifold.separation()) - outlook.span,
        );

        let extent = outlook.span.length() + encounter.bodies[1].center.length();
        let slop = tolerances.slop() + ROUNDING * extent;
        let (mut tiles, mut count, mut passing) = ([own; MOST_TILES], 1, [false; MOST_TILES]);
        let touch = slop + overlap;
        for pair in self.flush(encounter) {
            let tile = Tile::new(encounter, pair.key(), turn);
            if count < MOST_TILES && tile.project(place).distance <= touch {
                (tiles[count], passing[count]) = (tile, pair.flags.has(PairFlags::PASSING));
                (size, count) = (min(size, tile.solid.shape().inner_radius()), count + 1);
            }
        }
        let stride = max(0.5 * size, tolerances.margin());
        let rises = |tile: &Tile<'_, D>| tile.rises(place, -normal, stride);
        if !tiles[1..count].iter().any(rises) {
            return false;
        }
        // Probes must find the tiles beyond too, or they would take the next seam for a ledge.
        for pair in self.flush(encounter) {
            let tile = Tile::new(encounter, pair.key(), turn);
            let gap = tile.project(place).distance;
            if count < MOST_TILES && touch < gap && gap < stride {
                (tiles[count], count) = (tile, count + 1);
            }
        }
        let (shape, body) = (encounter.shapes[0], encounter.bodies[0]);
        let middle = shape
            .pose(body)
            .to_world(encounter.view.geometries.solid(&shape.collider.shape).ball().0);
        // A path that is followed freely may dive into the floor, but the present centre is on the right side.
        let center = turn.apply(middle - encounter.bodies[1].center);
        let junction = Junction { tiles: &tiles[..count], place, center, stride, slop };
        let Some(plane) = junction.plane(-normal) else { return false };
        // The plane is no wider than the tiles, or it would bear up what hangs over a ledge.
        let is_over = |place| {
            junction.tiles.iter().any(|tile| tile.project(place).distance < tolerances.margin())
        };
        // A probe that was lost in a thin tile has found its underside.
        let is_under =
            (center - plane.0).dot(plane.1) < 0.0 && !encounter.shapes[1].collider.is_one_way();
        encounter.meet_plane(outlook, plane, &|place| !is_under && is_over(place));
        // At speed a body meets tiles before it has entered the ones between.
        let any_passing = self.flush(encounter).any(|pair| pair.flags.has(PairFlags::PASSING));
        let depth =
            if any_passing { tolerances.margin() } else { shape.collider.shape.inner_radius() };
        tiles.iter().zip(passing).any(|(tile, is_passing)| is_passing && rises(tile))
            || outlook.manifold.points().iter().any(|point| point.separation < -depth)
    }

    /// The other pairs with solid shapes that are immovable, and move as the second of this pair does.
    fn flush<D: Dim, N: NarrowPhase<D>>(
        &self,
        encounter: &Encounter<'_, D, N>,
    ) -> impl Iterator<Item = &'a Pair> {
        let (key @ ([first, _], parts), own) = (self.own, encounter.bodies[1]);
        self.pairs.of_shape(first).filter(move |pair| {
            let other = &encounter.view.rigid[encounter.view.shapes[pair.shapes[1]].body];
            let slip = || own.velocity_at(other.center - own.center) - other.velocity;
            pair.shapes[0] == first
                && !other.is_dynamic()
                && pair.key() != key
                && pair.parts.get(0) == parts.get(0)
                && !pair.flags.has(PairFlags::SENSOR)
                && slip().length() * encounter.view.dt < encounter.tolerances.slop()
        })
    }
}

impl<D: Dim, N: NarrowPhase<D>> Encounter<'_, D, N> {
    /// Takes a plane for the second shape. Its `point` is measured from that one's centre of mass. Only
    /// the points are kept whose places, measured likewise, are `wanted`.
    fn meet_plane(
        &self,
        outlook: &mut Outlook<D>,
        (point, normal): (D::Vector, D::Vector),
        wanted: &dyn Fn(D::Vector) -> bool,
    ) {
        let (plane, body, span) = (Shape::half_space(normal), self.bodies[0], outlook.span);
        let (mut pair, position) = (self.in_motion(), D::Vector::ZERO);
        let rotation = body.rotation.turned(body.angular_velocity * outlook.time);
        pair.shapes[1] = &plane;
        pair.poses =
            [self.shapes[0].pose_at(body, Pose { position, rotation }), Pose::at(span + point)];
        let whole = self.collide(&pair, position, &mut PairCache::default());
        let mut kept = Manifold::new(whole.normal(), whole.separation());
        for at in whole
            .points()
            .iter()
            .filter(|at| wanted(at.offset - normal * (0.5 * at.separation) - span))
        {
            kept.push(at.offset, at.separation, at.id);
        }
        self.rewind(&mut kept, span, outlook.time / self.view.dt, f32::MIN);
        if kept.points().is_empty() || outlook.verdict == Verdict::Miss {
            // The contact stays, with nothing to do, so that its pair need not be tested again and again.
            kept = Manifold::new(whole.normal(), whole.separation());
            kept.push(position, self.open_gap(), 0);
            outlook.verdict = Verdict::Miss;
        }
        outlook.manifold = kept;
    }
}
