//! Makes flush shapes one surface, on one body or on many.
//!
//! A body sinks a little into what it presses on, so it would strike the edge, or the buried side, of
//! the next tile: a *ghost collision*. Such a contact is known by its place and its normal: another
//! shape passes through the same point, and rises from there in the direction of the normal. The contact
//! then gets the plane of the surface that the tiles make together. The narrowphase does the same for
//! the parts of one mesh.

use super::encounter::Encounter;
use super::obstacles::DEEPEST;
use super::speculative::{Outlook, Verdict};
use crate::world::scene::{Pair, PairFlags, PairKey, Pairs, is_surface};
use core::iter::successors;
use ishigaki_core::math::{Rotation, Vector, max, min};
use ishigaki_core::storage::Storage;
use ishigaki_core::{Dim, Manifold, ManifoldPoint, NarrowPhase, PairCache, Pose, Shape};
use ishigaki_narrowphase::{Projection, Solid};

/// Surfaces that meet at an angle with a lesser sine than this are flat. It is well above rounding.
const FLAT_SINE: f32 = 0.002;
/// How many slops below a flat seam its plane lies: too far to touch what rests on the neighbour, which
/// may be of another material.
const SUNKEN: f32 = 2.0;
/// A shape that is deeper in a tile than this share of its inner radius keeps its contact as it is. Probes
/// get lost there, and the sweep that leaves a shape at up to twice this counts on the contact to push it out.
const DEEPEST_GHOST: f32 = 0.5 * DEEPEST;
/// The error of a position, as a share of its distance from the origin.
const ROUNDING: f32 = 4.0 * f32::EPSILON;
/// Tiles are equally near to a probe within this many slops.
const TIE: f32 = 0.25;
/// The most convex parts that are taken to meet at one point. Four squares of two triangles do.
const MOST_TILES: usize = 8;
/// How often a probe is put back over the surface. Each time it leaves one more buried face behind.
const PROBES: usize = 4;

/// The other pairs of the first shape of a pair.
pub struct Neighbors<'a, S: Storage> {
    pairs: &'a Pairs<S>,
    own: PairKey,
}

/// A convex solid. Here all is placed relative to the centre of mass of a contact's second body.
#[derive(Clone, Copy)]
struct Tile<'a, D: Dim> {
    solid: Solid<'a, D>,
    pose: Pose<D>,
}

/// The tiles that pass through the place of a contact. The first is the contact's own.
struct Junction<'a, 't, D: Dim> {
    tiles: &'t [Tile<'a, D>],
    place: D::Vector,
    /// The centre of the shape that meets them.
    center: D::Vector,
    /// How far probes go: further than a body sinks, and not off the tile that they start from.
    stride: f32,
    slop: f32,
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
        for pair in self.flush(encounter) {
            let tile = Tile::new(encounter, pair.key(), turn);
            if count < MOST_TILES && tile.project(place).distance <= slop + overlap {
                (tiles[count], passing[count]) = (tile, pair.flags.has(PairFlags::PASSING));
                (size, count) = (min(size, tile.solid.shape().inner_radius()), count + 1);
            }
        }
        let (shape, body) = (encounter.shapes[0], encounter.bodies[0]);
        let middle = shape
            .pose(body)
            .to_world(encounter.view.geometries.solid(&shape.collider.shape).ball().0);
        // A path that is followed freely may dive into the floor, but the present centre is on the right side.
        let center = turn.apply(middle - encounter.bodies[1].center);
        let junction = Junction {
            tiles: &tiles[..count],
            place,
            center,
            stride: max(0.5 * size, tolerances.margin()),
            slop,
        };
        let rises = |rank: &usize| junction.rises(&tiles[*rank], -normal);
        let Some(plane) = (1..count).find(rises).and_then(|_| junction.plane(-normal)) else {
            return false;
        };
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
        (1..count).any(|rank| passing[rank] && rises(&rank))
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

impl<'a, D: Dim> Tile<'a, D> {
    /// The second shape of a `pair`, when the second body of an `encounter` has made a further `turn`.
    fn new<N: NarrowPhase<D>>(
        encounter: &Encounter<'a, D, N>,
        (shapes, parts): PairKey,
        turn: D::Rotation,
    ) -> Self {
        let view = encounter.view;
        let (record, frame) = (&view.shapes[shapes[1]], &view.rigid[encounter.shapes[1].body]);
        let pose = record.pose(&view.rigid[record.body]);
        // The encounter's bodies may have been moved on from those of the scene.
        let turn = turn.compose(encounter.bodies[1].rotation).compose(frame.rotation.inverted());
        Self {
            solid: view.geometries.solid(&record.collider.shape).part(parts.get(1)),
            pose: Pose {
                position: turn.apply(pose.position - frame.center),
                rotation: turn.compose(pose.rotation),
            },
        }
    }

    #[inline(never)]
    fn project(&self, point: D::Vector) -> Projection<D> {
        self.solid.project_point(&self.pose, point)
    }

    /// Its nearest point, which may be inside it.
    fn nearest(&self, point: D::Vector) -> D::Vector {
        let found = self.project(point);
        if found.distance > 0.0 { found.point } else { point }
    }
}

impl<D: Dim> Junction<'_, '_, D> {
    /// Whether a tile goes on from the place in a `direction`, to any degree.
    fn rises(&self, tile: &Tile<'_, D>, direction: D::Vector) -> bool {
        let foot = tile.nearest(self.place);
        (tile.nearest(foot + direction * self.stride) - foot).length() > FLAT_SINE * self.stride
    }

    /// The point and the normal of all the tiles together, nearest to a `probe`.
    fn surface(&self, probe: D::Vector) -> Option<(D::Vector, D::Vector)> {
        let mut projections = [None; MOST_TILES];
        projections
            .iter_mut()
            .zip(self.tiles)
            .for_each(|(slot, tile)| *slot = Some((tile, tile.project(probe))));
        let least = projections
            .iter()
            .flatten()
            .fold(f32::MAX, |least, (_, found)| min(least, found.distance));
        // Beside a seam, the edge of one tile is all but as near as the face of the next. The face is further aside.
        let nearest = projections
            .into_iter()
            .flatten()
            .filter(|(_, found)| found.distance <= least + TIE * self.slop);
        let aside = |found: &Projection<D>| (found.point - self.place).length_squared();
        let (tile, found) = nearest.reduce(|a, b| if aside(&b.1) > aside(&a.1) { b } else { a })?;
        // A probe may have sunk through a facet.
        let is_behind =
            is_surface(tile.solid.shape()) && found.normal.dot(self.center - found.point) < 0.0;
        Some((found.point, if is_behind { -found.normal } else { found.normal }))
    }

    /// A point near the place, on the way to the centre, that is clear of the tiles.
    fn way_out(&self) -> D::Vector {
        let way = self.center - self.place;
        let shares = successors(Some(self.stride / way.length()), |share| Some(2.0 * share));
        let mut probes =
            shares.take_while(|&share| share < 1.0).map(|share| self.place + way * share);
        probes
            .find(|&probe| self.tiles.iter().all(|tile| tile.project(probe).distance > self.slop))
            .unwrap_or(self.center)
    }

    /// The point and the normal of the plane that takes the place of a contact whose normal is
    /// `outwards`, unless that is right.
    fn plane(&self, outwards: D::Vector) -> Option<(D::Vector, D::Vector)> {
        let is_same = |a: D::Vector, b: D::Vector| (a - b).length() < FLAT_SINE;
        let (mut top, mut up) = (self.way_out(), D::Vector::ZERO);
        for _ in 0..PROBES {
            let (point, normal) = self.surface(top + up * self.stride)?;
            top = self.place + normal * (point - self.place).dot(normal);
            if is_same(normal, core::mem::replace(&mut up, normal)) {
                break;
            }
        }
        let own = self.tiles.first()?;
        let beyond = own.project(top + up * self.stride);
        let is_flat =
            (beyond.point - own.nearest(top)).length() <= FLAT_SINE * self.stride + self.slop;
        // Unless it goes on flat or falls away, the surface rises: as a ramp, or as a wall on a floor.
        let plane = if is_flat {
            (top - up * (SUNKEN * self.slop), up)
        } else {
            (beyond.point, beyond.normal)
        };
        (!is_same(plane.1, outwards) && beyond.distance > self.slop).then_some(plane)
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
