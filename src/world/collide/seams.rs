//! Makes flush shapes one surface, on one body or on many.
//!
//! A body sinks a little into what it presses on, so it would strike the edge, or the buried side, of
//! the next tile: a *ghost collision*. Such a contact is known by its place and its normal: another
//! shape passes through the same point, and rises from there in the direction of the normal. The
//! narrowphase does the same for the parts of one mesh.

use super::speculative::{Encounter, Outlook};
use crate::world::scene::{Pair, PairFlags, PairKey, Pairs};
use ishigaki_core::math::{Rotation, Vector, max, min};
use ishigaki_core::storage::Storage;
use ishigaki_core::{Dim, NarrowPhase, Pose};
use ishigaki_narrowphase::{Projection, Solid};

/// Surfaces that meet at an angle with a lesser sine than this are flat. It is well above rounding.
const FLAT_SINE: f32 = 0.002;

/// The other pairs of the first shape of a pair.
pub struct Neighbors<'a, S: Storage> {
    pairs: &'a Pairs<S>,
    own: PairKey,
}

/// What becomes of a contact at a seam.
pub enum Seam<D: Dim> {
    /// The surface goes on flat, or falls away, and the neighbour bears the body.
    Hidden,
    /// The body is on its way through the neighbour, which is one-way, and so through this too.
    Passed,
    /// The surface rises, as at the foot of a ramp. Its plane has this pose and normal, relative to the
    /// centre of mass of the second body.
    Hollow { point: D::Vector, normal: D::Vector },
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

    /// The seam that all the points of a manifold with an immovable shape lie on, if they do.
    #[inline(never)]
    pub fn seam<D: Dim, N: NarrowPhase<D>>(
        &self,
        encounter: &Encounter<'_, D, N>,
        outlook: &Outlook<D>,
    ) -> Option<Seam<D>> {
        let mut flush = self.flush(encounter).peekable();
        flush.peek()?;
        let (own, normal) = (self.tile(encounter, self.own), outlook.manifold.normal());
        // The manifold may be of a later time, by when the tiles have turned.
        let back = D::Rotation::from_turn(encounter.bodies[1].angular_velocity * -outlook.time);
        let (outwards, mut seam) = (back.apply(-normal), None);
        for point in outlook.manifold.points() {
            let gap = point.separation
                - encounter.closing_speed(normal, point.offset, outlook.span) * outlook.time;
            let on_surface = back.apply(point.offset + normal * (0.5 * gap) - outlook.span);
            let place = own.nearest(on_surface);
            let found = self.flush(encounter).find_map(|pair| {
                let tile = self.tile(encounter, pair.key());
                let seam = seam_at(encounter, place, outwards, [&own, &tile])?;
                Some(if pair.flags.has(PairFlags::PASSING) { Seam::Passed } else { seam })
            })?;
            if matches!(seam, None | Some(Seam::Hidden)) {
                seam = Some(found);
            }
        }
        match seam? {
            Seam::Passed if !encounter.shapes[1].collider.is_one_way() => None,
            Seam::Hollow { point, normal } => Some(Seam::Hollow {
                point: back.apply_inverse(point),
                normal: back.apply_inverse(normal),
            }),
            seam => Some(seam),
        }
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
    ) -> Tile<'e, D> {
        let (view, (shapes, parts)) = (encounter.view, pair);
        let (record, frame) = (&view.shapes[shapes[1]], &view.rigid[encounter.shapes[1].body]);
        let pose = record.pose(&view.rigid[record.body]);
        // The encounter's bodies may have been moved on from those of the scene.
        let turn = encounter.bodies[1].rotation.compose(frame.rotation.inverted());
        Tile {
            solid: view.geometries.solid(&record.collider.shape).part(parts.get(1)),
            pose: Pose {
                position: turn.apply(pose.position - frame.center),
                rotation: turn.compose(pose.rotation),
            },
        }
    }
}

/// The seam at a `place` of one tile, whose contact normal is `outwards`, if a neighbour makes one.
fn seam_at<D: Dim, N: NarrowPhase<D>>(
    encounter: &Encounter<'_, D, N>,
    place: D::Vector,
    outwards: D::Vector,
    [own, neighbor]: [&Tile<'_, D>; 2],
) -> Option<Seam<D>> {
    let (slop, foot) = (encounter.tolerances.slop(), neighbor.nearest(place));
    if (foot - place).length() > slop {
        return None;
    }
    // Probes go further than a body sinks, and stay over the tile that they start from.
    let size = min(
        encounter.shapes[0].collider.shape.inner_radius(),
        neighbor.solid.shape().inner_radius(),
    );
    let stride = max(0.5 * size, encounter.tolerances.margin());
    let rises = |tile: &Tile<'_, D>, from: D::Vector, direction: D::Vector| {
        (tile.nearest(from + direction * stride) - tile.nearest(from)).length() > FLAT_SINE * stride
    };
    let is_same = |a: D::Vector, b: D::Vector| (a - b).length() < FLAT_SINE;
    if !rises(neighbor, foot, outwards) {
        return None;
    }
    let surface = neighbor.project(foot + outwards * stride);
    let up = surface.normal;
    if is_same(up, outwards) {
        return None;
    }
    let top = foot + up * (surface.point - foot).dot(up);
    let beyond = own.project(top + up * stride);
    if (beyond.point - own.nearest(top)).length() <= FLAT_SINE * stride + slop {
        return Some(Seam::Hidden);
    }
    // A wall that stands on a floor is no ghost.
    (!is_same(beyond.normal, outwards) && beyond.distance > slop)
        .then_some(Seam::Hollow { point: beyond.point, normal: beyond.normal })
}
