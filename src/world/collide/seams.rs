//! Makes flush shapes one surface, on one body or on many.
//!
//! A body sinks a little into what it presses on, so it would strike the edge, or the buried side, of
//! the next tile: a *ghost collision*. Such a contact is known by its place and its normal: another
//! shape passes through the same point, and rises from there in the direction of the normal. The
//! narrowphase does the same for the parts of one mesh.

use super::speculative::{Encounter, Outlook};
use crate::world::scene::{Pair, PairFlags, PairKey, Pairs, is_surface};
use ishigaki_core::math::{Rotation, Vector, max, min};
use ishigaki_core::storage::Storage;
use ishigaki_core::{Dim, ManifoldPoint, NarrowPhase, Pose};
use ishigaki_narrowphase::{Projection, Solid};

/// Surfaces that meet at an angle with a lesser sine than this are flat. It is well above rounding.
const FLAT_SINE: f32 = 0.002;
/// How many slops below a flat seam its plane lies: too far to touch what rests on the neighbour, which
/// may be of another material.
const SUNKEN: f32 = 2.0;

/// The other pairs of the first shape of a pair.
pub struct Neighbors<'a, S: Storage> {
    pairs: &'a Pairs<S>,
    own: PairKey,
}

/// The surface that a body should meet at a seam, in place of an edge or a buried side.
struct Plane<D: Dim> {
    point: D::Vector,
    normal: D::Vector,
}

/// A convex solid, placed relative to the centre of mass of the second body of a contact.
struct Tile<'a, D: Dim> {
    solid: Solid<'a, D>,
    pose: Pose<D>,
}

impl<D: Dim> Tile<'_, D> {
    fn project(&self, point: D::Vector) -> Projection<D> {
        self.solid.project_point(&self.pose, point)
    }

    /// Its nearest point, which may be inside it.
    fn nearest(&self, point: D::Vector) -> D::Vector {
        let found = self.project(point);
        if found.distance > 0.0 { found.point } else { point }
    }
}

impl<'a, S: Storage> Neighbors<'a, S> {
    pub fn new(pairs: &'a Pairs<S>, own: PairKey) -> Self {
        Self { pairs, own }
    }

    /// Gives a ghost contact with an immovable shape the manifold of the surface that it is part of.
    /// Returns whether the body is on its way through a neighbour in that surface, which is one-way.
    #[inline(never)]
    pub fn smooth<D: Dim, N: NarrowPhase<D>>(
        &self,
        encounter: &Encounter<'_, D, N>,
        outlook: &mut Outlook<D>,
    ) -> bool {
        let (mut flush, normal) = (self.flush(encounter).peekable(), outlook.manifold.normal());
        let gap_then = |point: &&ManifoldPoint<D>| {
            point.separation
                - encounter.closing_speed(normal, point.offset, outlook.span) * outlook.time
        };
        let points = outlook.manifold.points().iter().filter(|_| flush.peek().is_some());
        let Some(deepest) = points.reduce(|a, b| if gap_then(&b) < gap_then(&a) { b } else { a })
        else {
            return false;
        };
        // The manifold may be of a later time, by when the tiles have turned.
        let turn = D::Rotation::from_turn(encounter.bodies[1].angular_velocity * outlook.time);
        let own = self.tile(encounter, self.own, turn);
        let place = own.nearest(
            deepest.offset + normal * (0.5 * outlook.manifold.separation()) - outlook.span,
        );
        for pair in flush {
            let neighbor = self.tile(encounter, pair.key(), turn);
            if let Some(Plane { point, normal }) =
                plane_at(encounter, outlook, place, [&own, &neighbor])
            {
                // The plane is no wider than the two, or it would bear up what hangs over a ledge.
                let margin = encounter.tolerances.margin();
                let is_over = |place| {
                    [&own, &neighbor].iter().any(|tile| tile.project(place).distance < margin)
                };
                encounter.meet_plane(outlook, (point, normal), &is_over);
                return pair.flags.has(PairFlags::PASSING);
            }
        }
        false
    }

    /// The pairs with other solid shapes that are immovable, and move as the second of this pair does.
    fn flush<D: Dim, N: NarrowPhase<D>>(
        &self,
        encounter: &Encounter<'_, D, N>,
    ) -> impl Iterator<Item = &'a Pair> {
        let (([first, second], parts), own) = (self.own, encounter.bodies[1]);
        self.pairs.of_shape(first).filter(move |pair| {
            let other = &encounter.view.rigid[encounter.view.shapes[pair.shapes[1]].body];
            let slip = || own.velocity_at(other.center - own.center) - other.velocity;
            pair.shapes[0] == first
                && !other.is_dynamic()
                && (pair.shapes[1] != second
                    || pair.flags.has(PairFlags::PASSING) && pair.parts != parts)
                && pair.parts.get(0) == parts.get(0)
                && !pair.flags.has(PairFlags::SENSOR)
                && slip().length() * encounter.view.dt < encounter.tolerances.slop()
        })
    }

    fn tile<'e, D: Dim, N: NarrowPhase<D>>(
        &self,
        encounter: &Encounter<'e, D, N>,
        pair: PairKey,
        later: D::Rotation,
    ) -> Tile<'e, D> {
        let (view, (shapes, parts)) = (encounter.view, pair);
        let (record, frame) = (&view.shapes[shapes[1]], &view.rigid[encounter.shapes[1].body]);
        let pose = record.pose(&view.rigid[record.body]);
        // The encounter's bodies may have been moved on from those of the scene.
        let turn = later.compose(encounter.bodies[1].rotation).compose(frame.rotation.inverted());
        Tile {
            solid: view.geometries.solid(&record.collider.shape).part(parts.get(1)),
            pose: Pose {
                position: turn.apply(pose.position - frame.center),
                rotation: turn.compose(pose.rotation),
            },
        }
    }
}

/// The surface at a `place` of one tile, if a neighbour makes the contact there a ghost.
fn plane_at<D: Dim, N: NarrowPhase<D>>(
    encounter: &Encounter<'_, D, N>,
    outlook: &Outlook<D>,
    place: D::Vector,
    [own, neighbor]: [&Tile<'_, D>; 2],
) -> Option<Plane<D>> {
    let (slop, foot) = (encounter.tolerances.slop(), neighbor.nearest(place));
    if (foot - place).length() > slop {
        return None;
    }
    // Probes go further than a body sinks, and stay over the tile that they start from.
    let size = min(
        encounter.shapes[0].collider.shape.inner_radius(),
        neighbor.solid.shape().inner_radius(),
    );
    let (stride, outwards) =
        (max(0.5 * size, encounter.tolerances.margin()), -outlook.manifold.normal());
    let is_same = |a: D::Vector, b: D::Vector| (a - b).length() < FLAT_SINE;
    let probe = foot + outwards * stride;
    if (neighbor.nearest(probe) - foot).length() <= FLAT_SINE * stride {
        return None;
    }
    // A probe on a facet has no side, so it is lifted towards the body.
    let lift = (-outlook.span - probe).direction()? * (2.0 * slop);
    let surface = neighbor.project(probe + lift);
    let is_facet = is_surface(neighbor.solid.shape());
    let up =
        if is_facet && surface.normal.dot(lift) < 0.0 { -surface.normal } else { surface.normal };
    if is_same(up, outwards) {
        return None;
    }
    let top = foot + up * (surface.point - foot).dot(up);
    let beyond = own.project(top + up * stride);
    if (beyond.point - own.nearest(top)).length() <= FLAT_SINE * stride + slop {
        // The surface goes on flat, or falls away. The neighbour bears the body while it can.
        return Some(Plane { point: top - up * (SUNKEN * slop), normal: up });
    }
    // It rises, as at the foot of a ramp. But a wall that stands on a floor is no ghost.
    (!is_same(beyond.normal, outwards) && beyond.distance > slop)
        .then_some(Plane { point: beyond.point, normal: beyond.normal })
}
