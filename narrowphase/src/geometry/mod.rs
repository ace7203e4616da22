//! Stored geometry: hulls, outlines, meshes and height fields, each a block of words with no pointers.
//!
//! | file | job |
//! |---|---|
//! | `words`, `check` | the layout, and whether some words keep to it |
//! | `hull`, `facet` | the two kinds of convex part |
//! | `surface`, `tree` | the facets of a mesh or height field; finding those that are near |
//! | `part` | going through the parts of any solid |
//! | `path` | the parts that a moving shape comes near, each with its distance |
//! | `contact`, `queries`, `drawing` | manifolds; distances and casts; edges and triangles |

mod check;
mod contact;
mod drawing;
pub mod facet;
pub mod hull;
mod part;
mod path;
mod polygons;
mod queries;
pub mod surface;
pub mod tree;
pub mod words;

use crate::{Distance, Hit, Projection, Solid};
use ishigaki_core::math::Inertia;
use ishigaki_core::{
    Aabb, Dim, Error, GeometryId, GeometryKind, Manifold, MassProperties, PairCache, Pose, Shape,
    ShapePair,
};
use words::{Words, composite, field};

/// A hull, an outline, a mesh or a height field that has been [built](crate::Build). It borrows a
/// block of words, which may lie in flash. To ask about it, make it a [`Solid`].
///
/// ```
/// use ishigaki_narrowphase::{Build, D2, Geometry, Hull, glam::Vec2};
///
/// let mut buffer = [0; 128];
/// let wedge = Hull::<D2>::new(&[Vec2::ZERO, Vec2::X, Vec2::Y]).build(&mut buffer)?;
/// // A build script can write the words out as a `static`, for firmware to read back.
/// let same = Geometry::<D2>::from_words(wedge.words())?;
/// assert!((same.mass_properties(2.0).mass - 1.0).abs() < 1e-6);
/// # Ok::<(), ishigaki_narrowphase::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Geometry<'a, D: Dim> {
    pub(crate) words: Words<'a>,
    pub(crate) routines: &'static Routines<D>,
}

/// The code for geometry. Only making some names it, so a program that makes none does not link it.
#[allow(clippy::type_complexity)]
pub struct Routines<D: Dim> {
    pub bounds: fn(&Solid<'_, D>, &Pose<D>) -> Aabb<D>,
    pub parts_in: fn(&Solid<'_, D>, &Pose<D>, &Aabb<D>, &mut dyn FnMut(u32, Aabb<D>)),
    pub collide: fn(&[Solid<'_, D>; 2], &ShapePair<'_, D>, &mut PairCache) -> Manifold<D>,
    pub distance: fn([&Solid<'_, D>; 2], [Pose<D>; 2], f32) -> Option<Distance<D>>,
    pub project_point: fn(&Solid<'_, D>, &Pose<D>, D::Vector) -> Projection<D>,
    pub cast_ray: fn(&Solid<'_, D>, &Pose<D>, D::Vector, D::Vector) -> Option<Hit<D>>,
    pub cast:
        fn(&Solid<'_, D>, &Pose<D>, D::Vector, &Solid<'_, D>, &Pose<D>, f32) -> Option<Hit<D>>,
    edges: fn(&Geometry<'_, D>, &mut dyn FnMut([D::Vector; 2])),
}

impl<'a, D: Dim> Geometry<'a, D> {
    /// Reads back the [`words`](Self::words) of geometry that this release or an earlier one built. It
    /// takes time linear in their number.
    pub fn from_words(words: &'a [u32]) -> Result<Self, Error> {
        check::check::<D>(Words(words))?;
        Ok(Self::built(words))
    }

    /// Of words that are known to be sound, or of none.
    #[doc(hidden)]
    pub fn built(words: &'a [u32]) -> Self {
        let routines = &Routines {
            bounds: queries::bounds,
            parts_in: queries::parts_in,
            collide: contact::collide,
            distance: queries::distance,
            project_point: queries::project_point,
            cast_ray: queries::cast_ray,
            cast: queries::cast,
            edges: drawing::edges,
        };
        Self { words: Words(words), routines }
    }

    /// The same geometry, whose words have moved to `words`.
    #[doc(hidden)]
    #[inline]
    pub fn moved<'b>(&self, words: &'b [u32]) -> Geometry<'b, D> {
        Geometry { words: Words(words), routines: self.routines }
    }

    /// All its data, which is the same on every platform.
    pub fn words(&self) -> &'a [u32] {
        self.words.0
    }

    /// What it is.
    #[inline]
    pub fn kind(&self) -> GeometryKind {
        self.words.kind()
    }

    /// Its mass as a solid. `density` is per area in 2D. A mesh or a height field has none.
    pub fn mass_properties(&self, density: f32) -> MassProperties<D> {
        if self.kind().is_surface() {
            return MassProperties::NONE;
        }
        let mass = density * self.words.float(field::VOLUME);
        let inertia = D::Inertia::from_columns(|axis| self.words.vector(field::INERTIA + 3 * axis));
        MassProperties::new(mass, self.words.vector(field::CENTROID), inertia * mass)
    }

    /// A handle to it under this `id`.
    #[doc(hidden)]
    #[inline]
    pub fn handle(&self, id: GeometryId) -> Shape<D> {
        let [inner, outer] =
            [field::INNER_RADIUS, field::OUTER_RADIUS].map(|at| self.words.float(at));
        Shape::geometry(id, self.kind(), inner, outer)
    }

    /// At most how many convex parts it has.
    #[doc(hidden)]
    pub fn part_count(&self) -> usize {
        let items = self.words.section(composite::ITEMS).quads().len();
        match self.kind() {
            GeometryKind::Hull => 1,
            GeometryKind::HeightField => items * surface::BLOCK as usize,
            _ => items,
        }
    }
}

impl<D: Dim> core::fmt::Debug for Geometry<'_, D> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Geometry")
            .field("kind", &self.kind())
            .field("words", &self.words.0.len())
            .finish()
    }
}
