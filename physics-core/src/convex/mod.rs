//! Collision between any two convex shapes, from their support mappings.
//!
//! A shape is a convex *core*, grown by a radius. [`Separation::find`] gives the axis along which two
//! are farthest apart, and [`Separation::manifold`] the points at which they touch.
//!
//! This is narrowphase work. It lies here so that [`Shape::cylinder`] can name it: a program that
//! makes no such shape then does not link it.
//!
//! | file | job |
//! |---|---|
//! | `primitive` | the cores of the shapes that need no stored geometry |
//! | `separation` | the best axis of shapes that are apart, or overlap a little |
//! | `simplex` | the point of a segment, triangle or tetrahedron that is nearest to the origin |
//! | `expansion` | the best axis of shapes that overlap deeply |
//! | `patch` | clips two faces to each other |
//! | `reduction` | picks the points of a patch to keep |

mod expansion;
mod patch;
mod primitive;
mod reduction;
mod separation;
mod simplex;

pub use expansion::{outward, reaches_horizon};
pub use primitive::{Frame, Primitive};
pub use separation::Separation;
pub use simplex::nearest_to_origin;

use crate::math::Vector;
use crate::{Dim, Manifold, PairCache, Pose, Shape, ShapePair};

/// The most corners of a [`Face`]. A face that has more gives an even choice of them.
pub const MOST_CORNERS: usize = 16;

/// A convex set in its place. Both cores of a pair use the world's axes, and measure from a point
/// near the smaller, so that the numbers are small.
pub trait Core<D: Dim> {
    /// Its farthest point along `direction`.
    fn support(&self, direction: D::Vector) -> D::Vector;

    /// Of its faces that hold the point `near`, the one that most nearly faces along the unit
    /// `direction`.
    fn face(&self, direction: D::Vector, near: D::Vector, face: &mut Face<D>);

    /// Whether it is only the part of a large shape that is near the other.
    fn is_cropped(&self) -> bool {
        false
    }

    /// What it can tell about its separation from `other` without a search.
    fn guess(&self, other: &Convex<'_, D>) -> Guess<D>;
}

/// All points within `radius` of a core.
#[derive(Clone, Copy)]
pub struct Convex<'a, D: Dim> {
    /// The core.
    pub core: &'a dyn Core<D>,
    /// How far the surface is from the core.
    pub radius: f32,
    /// A point well inside the core.
    pub center: D::Vector,
    /// Whether the core is that point alone.
    pub is_point: bool,
    /// The length that its tolerances are shares of; huge if it has no thickness to go by.
    pub inner_radius: f32,
}

/// The answer of [`Core::guess`].
pub enum Guess<D: Dim> {
    /// The separation itself.
    Exact(Separation<D>),
    /// A unit vector towards the other that is worth trying.
    Axis(D::Vector),
}

/// A flat piece of a core's surface: a polygon, a segment or a point.
pub struct Face<D: Dim> {
    /// In order round it, either way.
    pub corners: heapless::Vec<D::Vector, MOST_CORNERS>,
    /// The unit vector out of it.
    pub normal: D::Vector,
    /// Tells it from the core's other faces.
    pub id: u16,
}

impl<D: Dim> Face<D> {
    /// Becomes a face with the first [`MOST_CORNERS`] of `corners`.
    #[inline]
    pub fn set(&mut self, id: u16, normal: D::Vector, corners: impl Iterator<Item = D::Vector>) {
        (self.id, self.normal) = (id, normal);
        self.corners.clear();
        corners.take(MOST_CORNERS).for_each(|corner| _ = self.corners.push(corner));
    }

    #[inline]
    fn empty() -> Self {
        Self { corners: heapless::Vec::new(), normal: D::Vector::ZERO, id: 0 }
    }
}

/// The code that a cylinder or a rounded cuboid carries with it. It is packed, so that a pointer
/// does not pad every shape.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
pub struct Linked<D: Dim>(&'static Routines<D>);

struct Routines<D: Dim> {
    collide: fn(&ShapePair<'_, D>, &mut PairCache) -> Manifold<D>,
    separate: fn(&ShapePair<'_, D>) -> Option<Separation<D>>,
    spread: fn(&Shape<D>) -> (f32, D::Vector),
}

impl<D: Dim> Linked<D> {
    pub(crate) const NEW: Self = Self(&Routines {
        collide: primitive::collide,
        separate: primitive::separate,
        spread: crate::mass::curved_spread,
    });

    /// The manifold of two shapes that need no stored geometry.
    #[inline]
    pub fn collide(self, pair: &ShapePair<'_, D>, cache: &mut PairCache) -> Manifold<D> {
        (self.0.collide)(pair, cache)
    }

    /// The separation of their surfaces, in the world.
    #[inline]
    pub fn separate(self, pair: &ShapePair<'_, D>) -> Option<Separation<D>> {
        (self.0.separate)(pair)
    }

    #[inline]
    pub(crate) fn spread(self, shape: &Shape<D>) -> (f32, D::Vector) {
        (self.0.spread)(shape)
    }
}

impl<D: Dim> PartialEq for Linked<D> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<D: Dim> core::fmt::Debug for Linked<D> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.write_str("..")
    }
}

/// A ball that holds a shape, in the world.
#[derive(Clone, Copy)]
pub struct Extent<D: Dim> {
    /// Its centre.
    pub center: D::Vector,
    /// Its radius.
    pub radius: f32,
}

impl<D: Dim> Extent<D> {
    /// Of a shape that needs no stored geometry.
    #[inline]
    pub fn of(shape: &Shape<D>, pose: &Pose<D>) -> Self {
        Self { center: pose.position, radius: shape.outer_radius() }
    }

    /// The point that the cores of two shapes measure from.
    #[inline]
    pub fn origin([a, b]: [Self; 2]) -> D::Vector {
        if b.radius < a.radius { b.center } else { a.center }
    }

    /// All that the shape may reach, as one of a `pair`.
    #[inline]
    pub fn in_motion(self, pair: &ShapePair<'_, D>) -> Self {
        Self { radius: self.radius + pair.margin + pair.travel.abs().fold(|a, b| a + b), ..self }
    }
}

/// The vector with the components of a cross product in 3D.
#[inline(always)]
pub fn as_vector<D: Dim>(angular: D::Angular) -> D::Vector {
    D::Vector::from_fn(|axis| angular.get(axis))
}
