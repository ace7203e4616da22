//! The surface that some tiles make together, as probes find it.

use crate::world::collide::encounter::Encounter;
use crate::world::scene::{PairKey, is_surface};
use core::iter::successors;
use ishigaki_core::math::{Rotation, Vector, min};
use ishigaki_core::{Dim, NarrowPhase, Pose};
use ishigaki_narrowphase::{Projection, Solid};

/// Surfaces that meet at an angle with a lesser sine than this are flat. It is well above rounding.
const FLAT_SINE: f32 = 0.002;
/// How many slops below a flat seam its plane lies: too far to touch what rests on the neighbour, which
/// may be of another material.
const SUNKEN: f32 = 2.0;
/// Tiles are equally near to a probe within this many slops.
const TIE: f32 = 0.25;
/// The most convex parts that are taken to meet at one point. Four squares of two triangles do.
pub const MOST_TILES: usize = 8;
/// How often a probe is put back over the surface. Each time it leaves one more buried face behind.
const PROBES: usize = 4;

/// A convex solid. Here all is placed relative to the centre of mass of a contact's second body.
#[derive(Clone, Copy)]
pub struct Tile<'a, D: Dim> {
    pub solid: Solid<'a, D>,
    pose: Pose<D>,
}

/// The tiles within a stride of the place of a contact. The first is the contact's own.
pub struct Junction<'a, 't, D: Dim> {
    pub tiles: &'t [Tile<'a, D>],
    pub place: D::Vector,
    /// The centre of the shape that meets them.
    pub center: D::Vector,
    /// How far probes go: further than a body sinks, and not off the tile that they start from.
    pub stride: f32,
    pub slop: f32,
}

impl<'a, D: Dim> Tile<'a, D> {
    /// The second shape of a `pair`, when the second body of an `encounter` has made a further `turn`.
    pub fn new<N: NarrowPhase<D>>(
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
    pub fn project(&self, point: D::Vector) -> Projection<D> {
        self.solid.project_point(&self.pose, point)
    }

    /// Its nearest point, which may be inside it.
    pub fn nearest(&self, point: D::Vector) -> D::Vector {
        let found = self.project(point);
        if found.distance > 0.0 { found.point } else { point }
    }

    /// Whether it goes on from a `place` in a `direction`, to any degree, over a `stride`.
    pub fn rises(&self, place: D::Vector, direction: D::Vector, stride: f32) -> bool {
        let foot = self.nearest(place);
        (self.nearest(foot + direction * stride) - foot).length() > FLAT_SINE * stride
    }
}

impl<D: Dim> Junction<'_, '_, D> {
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
    pub fn plane(&self, outwards: D::Vector) -> Option<(D::Vector, D::Vector)> {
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
