//! Any shape, with its data at hand.

use crate::cast::cast_convex;
use crate::geometry::words::field;
use crate::{Convex, Distance, Geometry, Hit, Material, Projection};
use ishigaki_core::math::Vector;
use ishigaki_core::{
    Aabb, Dim, GeometryId, GeometryKind, Manifold, MassProperties, NarrowPhase, PairCache,
    PairGeometry, Pose, Shape, ShapePair,
};

/// A [`Shape`] or some [`Geometry`], which answers the same questions as the functions of this crate.
///
/// A mesh has no inside: a point's distance is to its nearest facet, and a shape overlaps it by as
/// much as it overlaps one facet. An overlap with an outline is likewise that with one convex piece.
///
/// ```
/// use ishigaki_narrowphase::{Build, D3, Mesh, Pose, Shape, Solid, glam::Vec3};
///
/// let corners = [Vec3::ZERO, Vec3::Z * 4.0, Vec3::X * 4.0];
/// let mut buffer = [0; 128];
/// let floor = Solid::from(Mesh::<D3>::new(&corners, &[[0, 1, 2]]).build(&mut buffer)?);
/// let hit = floor.cast_ray(&Pose::IDENTITY, Vec3::ONE, Vec3::Y * -2.0).unwrap();
/// assert_eq!((hit.fraction, hit.normal, hit.facet), (0.5, Vec3::Y, Some(0)));
///
/// let drum = Solid::from(Shape::cylinder(1.0, 0.5));
/// let mut points = 0;
/// drum.contacts(&Pose::at(Vec3::ONE), &floor, &Pose::IDENTITY, 0.01, |manifold| {
///     points += manifold.points().len();
/// });
/// assert_eq!(points, 4);
/// # Ok::<(), ishigaki_narrowphase::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Solid<'a, D: Dim> {
    pub(crate) shape: Shape<D>,
    pub(crate) geometry: Option<Geometry<'a, D>>,
    /// The one convex part of the geometry that is meant, if not all.
    pub(crate) part: Option<u32>,
}

impl<D: Dim> From<Shape<D>> for Solid<'_, D> {
    #[inline]
    fn from(shape: Shape<D>) -> Self {
        Self { shape, geometry: None, part: None }
    }
}

impl<'a, D: Dim> From<Geometry<'a, D>> for Solid<'a, D> {
    #[inline]
    fn from(geometry: Geometry<'a, D>) -> Self {
        Self::of(geometry.handle(GeometryId::new(0, 0)), Some(geometry))
    }
}

impl<'a, D: Dim> Solid<'a, D> {
    /// Its geometry, if it has any.
    pub fn geometry(&self) -> Option<Geometry<'a, D>> {
        self.geometry
    }

    /// An axis-aligned box around it at `pose`. It is tight, but for a mesh that is turned.
    #[inline]
    pub fn bounds(&self, pose: &Pose<D>) -> Aabb<D> {
        match self.geometry {
            Some(geometry) => (geometry.routines.bounds)(self, pose),
            None => self.shape.bounds(pose),
        }
    }

    /// Its mass. `density` is per area in 2D. A half-space and a mesh have none.
    #[inline]
    pub fn mass_properties(&self, density: f32) -> MassProperties<D> {
        match self.geometry {
            Some(geometry) => geometry.mass_properties(density),
            None => self.shape.mass_properties(density),
        }
    }

    /// As [`project_point`](crate::project_point).
    #[inline]
    pub fn project_point(&self, pose: &Pose<D>, point: D::Vector) -> Projection<D> {
        match self.geometry {
            Some(geometry) => (geometry.routines.project_point)(self, pose, point),
            None => crate::project_point(&self.shape, pose, point),
        }
    }

    /// As [`cast_ray`](crate::cast_ray).
    #[inline]
    pub fn cast_ray(&self, pose: &Pose<D>, origin: D::Vector, travel: D::Vector) -> Option<Hit<D>> {
        match self.geometry {
            Some(geometry) => (geometry.routines.cast_ray)(self, pose, origin, travel),
            None => crate::cast_ray(&self.shape, pose, origin, travel),
        }
    }

    /// As [`cast_shape`](crate::cast_shape). Each convex part of this solid is cast in turn.
    #[inline]
    pub fn cast(
        &self,
        pose: &Pose<D>,
        travel: D::Vector,
        other: &Solid<'_, D>,
        other_pose: &Pose<D>,
    ) -> Option<Hit<D>> {
        self.cast_past_grazes(pose, travel, other, other_pose, 0.0)
    }

    /// [`cast`](Self::cast), which passes each convex part that it would enter by no more than `graze`.
    #[doc(hidden)]
    #[inline]
    pub fn cast_past_grazes(
        &self,
        pose: &Pose<D>,
        travel: D::Vector,
        other: &Solid<'_, D>,
        other_pose: &Pose<D>,
        graze: f32,
    ) -> Option<Hit<D>> {
        match self.geometry.or(other.geometry) {
            Some(geometry) => {
                (geometry.routines.cast)(self, pose, travel, other, other_pose, graze)
            }
            None => cast_convex(&self.shape, pose, travel, &other.shape, other_pose, graze),
        }
    }

    /// As [`distance`](crate::distance()).
    #[inline]
    pub fn distance(
        &self,
        pose: &Pose<D>,
        other: &Solid<'_, D>,
        other_pose: &Pose<D>,
    ) -> Distance<D> {
        let found = self.distance_within(pose, other, other_pose, f32::MAX);
        found.unwrap_or(Distance::never([*pose, *other_pose]))
    }

    /// The [`distance`](Self::distance), if it is no more than `limit`. On a mesh that is quicker.
    #[inline]
    pub fn distance_within(
        &self,
        pose: &Pose<D>,
        other: &Solid<'_, D>,
        other_pose: &Pose<D>,
        limit: f32,
    ) -> Option<Distance<D>> {
        let poses = [*pose, *other_pose];
        match self.geometry.or(other.geometry) {
            Some(geometry) => (geometry.routines.distance)([self, other], poses, limit),
            None => Some(crate::distance([&self.shape, &other.shape], poses))
                .filter(|found| found.distance <= limit),
        }
    }

    /// Calls `visit` with the manifold of each two convex parts that come within `margin`. The seams
    /// between the parts of one solid give none.
    pub fn contacts(
        &self,
        pose: &Pose<D>,
        other: &Solid<'_, D>,
        other_pose: &Pose<D>,
        margin: f32,
        mut visit: impl FnMut(Manifold<D>),
    ) {
        let (solids, poses) = ([*self, *other], [*pose, *other_pose]);
        let bounds =
            [self.bounds(pose), other.bounds(other_pose)].map(|bounds| bounds.grown(margin));
        Solid::pairs_of_parts(&solids, &poses, &bounds, [margin; 2], &mut |[first, second]| {
            let parts = Parts([solids[0].part(first), solids[1].part(second)]);
            let mut pair = parts.pair(poses);
            pair.margin = margin;
            let manifold = Convex.collide(&pair, &mut PairCache::default());
            if !manifold.points().is_empty() {
                visit(manifold);
            }
        });
    }

    pub(crate) fn is_round(&self) -> bool {
        match self.geometry {
            Some(geometry) => {
                !geometry.kind().is_surface() && geometry.words.float(field::ROUNDING) > 0.0
            }
            None => crate::cast::is_round(&self.shape),
        }
    }
}

/// What a world needs, to give each two convex parts a pair of their own.
#[doc(hidden)]
impl<'a, D: Dim> Solid<'a, D> {
    #[inline]
    pub fn of(shape: Shape<D>, geometry: Option<Geometry<'a, D>>) -> Self {
        Self { shape, geometry, part: None }
    }

    #[inline]
    pub fn shape(&self) -> &Shape<D> {
        &self.shape
    }

    /// Whether it stands for many convex parts.
    #[inline]
    pub fn has_parts(&self) -> bool {
        self.part.is_none()
            && self.geometry.is_some_and(|geometry| geometry.kind() != GeometryKind::Hull)
    }

    /// One of its convex parts. A solid that is convex is its own only part.
    #[inline]
    #[must_use]
    pub fn part(self, index: u32) -> Self {
        if self.has_parts() { Self { part: Some(index), ..self } } else { self }
    }

    /// The centre of the balls of its inner radius and of the radius that is returned, which holds it.
    #[inline]
    pub fn ball(&self) -> (D::Vector, f32) {
        match self.geometry {
            Some(geometry) => {
                (geometry.words.vector(field::CENTER), geometry.words.float(field::RADIUS))
            }
            None => (D::Vector::ZERO, self.shape.outer_radius()),
        }
    }

    /// The material of a part, if it has its own.
    pub fn material(&self) -> Option<Material> {
        self.surface()?.material(self.part?)
    }

    /// Visits, ascending, the parts that may reach into `region`, with their bounds. A convex solid
    /// gives its `own` bounds.
    #[inline]
    pub fn parts_in(
        &self,
        pose: &Pose<D>,
        region: &Aabb<D>,
        own: &Aabb<D>,
        visit: &mut dyn FnMut(u32, Aabb<D>),
    ) {
        match self.geometry {
            Some(geometry) if self.has_parts() => {
                (geometry.routines.parts_in)(self, pose, region, visit)
            }
            _ => visit(0, *own),
        }
    }

    /// Visits, ascending, each two parts that may meet while two solids stay within their `bounds`, and
    /// while one that has many parts moves by no more than its `leeway`.
    pub fn pairs_of_parts(
        solids: &[Self; 2],
        poses: &[Pose<D>; 2],
        bounds: &[Aabb<D>; 2],
        leeway: [f32; 2],
        visit: &mut dyn FnMut([u32; 2]),
    ) {
        let first_leeway = if solids[0].has_parts() { leeway[0] } else { 0.0 };
        solids[0].parts_in(
            &poses[0],
            &bounds[1].grown(leeway[0]),
            &bounds[0],
            &mut |first, near| {
                let region = near.grown(first_leeway + leeway[1]);
                solids[1].parts_in(&poses[1], &region, &bounds[1], &mut |second, _| {
                    visit([first, second])
                });
            },
        );
    }
}

/// Two convex solids.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct Parts<'a, D: Dim>(pub [Solid<'a, D>; 2]);

impl<D: Dim> Parts<'_, D> {
    /// The two at rest, for a narrowphase.
    #[inline]
    pub fn pair(&self, poses: [Pose<D>; 2]) -> ShapePair<'_, D> {
        let [a, b] = &self.0;
        let mut pair = ShapePair::new([&a.shape, &b.shape], poses);
        if a.geometry.is_some() || b.geometry.is_some() {
            pair.geometry = Some(self);
        }
        pair
    }
}

impl<D: Dim> PairGeometry<D> for Parts<'_, D> {
    fn collide(&self, pair: &ShapePair<'_, D>, cache: &mut PairCache) -> Manifold<D> {
        match self.0[0].geometry.or(self.0[1].geometry) {
            Some(geometry) => (geometry.routines.collide)(&self.0, pair, cache),
            None => Manifold::new(D::Vector::axis(1), crate::ordered::INFINITE_GAP),
        }
    }
}
