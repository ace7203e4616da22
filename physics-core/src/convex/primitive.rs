//! The cores of the shapes that need no stored geometry.

use super::{Convex, Core, Extent, Face, Guess, MOST_CORNERS, Separation};
use crate::math::{Rotation, Vector, clamp, max, min};
use crate::{Dim, Manifold, PairCache, Pose, Shape, ShapePair};

/// A cylinder that is tilted by less than this many radians stands on corners that are fixed to it.
/// With more, one corner is the lowest point of its rim.
const UPRIGHT: f32 = 1e-4;
/// The cosine of each corner of a cylinder's cap, by sixteenths of a turn.
const CAP_COSINES: [f32; MOST_CORNERS] = {
    let (a, b, c) = (0.923_879_5, core::f32::consts::FRAC_1_SQRT_2, 0.382_683_43);
    [1.0, a, b, c, 0.0, -c, -b, -a, -1.0, -a, -b, -c, 0.0, c, b, a]
};

/// A pose whose rotation is a matrix, which is quicker to apply many times.
#[derive(Clone, Copy)]
pub struct Frame<D: Dim> {
    /// Its origin.
    pub origin: D::Vector,
    axes: [D::Vector; 3],
}

impl<D: Dim> Frame<D> {
    /// At `origin`, turned by `rotation`.
    #[inline]
    pub fn new(origin: D::Vector, rotation: D::Rotation) -> Self {
        Self { origin, axes: rotation.axes() }
    }

    /// Takes a direction out of this frame.
    #[inline]
    pub fn turn(&self, local: D::Vector) -> D::Vector {
        let flat = self.axes[0] * local.get(0) + self.axes[1] * local.get(1);
        if D::AXES == 2 { flat } else { flat + self.axes[2] * local.get(2) }
    }

    /// Takes a direction into this frame.
    #[inline]
    pub fn turn_back(&self, direction: D::Vector) -> D::Vector {
        D::Vector::from_fn(|axis| self.axes[axis].dot(direction))
    }

    /// Takes a point out of this frame.
    #[inline]
    pub fn place(&self, local: D::Vector) -> D::Vector {
        self.origin + self.turn(local)
    }
}

#[derive(Clone, Copy)]
enum Kind<V> {
    Point,
    /// Along y, with this half length.
    Segment(f32),
    /// With these half extents.
    Box(V),
    /// Along y, with this half length and radius.
    Cylinder(f32, f32),
    /// Behind the plane through the origin with this normal.
    HalfSpace(V),
}

/// The core of a [`Shape`].
pub struct Primitive<D: Dim> {
    kind: Kind<D::Vector>,
    frame: Frame<D>,
    radius: f32,
    inner_radius: f32,
    is_cropped: bool,
}

impl<D: Dim> Primitive<D> {
    /// The part of a shape that can matter to an `other`, measured from `origin`. Stored geometry has
    /// no core here.
    pub fn new(
        shape: &Shape<D>,
        pose: &Pose<D>,
        origin: D::Vector,
        other: Extent<D>,
    ) -> Option<Self> {
        let mut frame = Frame::new(pose.position - origin, pose.rotation);
        let mut is_cropped = false;
        let mut cropped = |half| {
            let part = crop(&mut frame, half, other.center - origin, other.radius);
            is_cropped = part != half;
            Kind::Box(part)
        };
        let (kind, radius) = match *shape {
            Shape::Ball { radius } => (Kind::Point, radius),
            Shape::Capsule { half_length, radius } => (Kind::Segment(half_length), radius),
            Shape::Cuboid { half_extents } => (cropped(half_extents), 0.0),
            Shape::RoundedCuboid { half_extents, radius, .. } => (cropped(half_extents), radius),
            Shape::Cylinder { half_length, radius, .. } => {
                (Kind::Cylinder(half_length, radius), 0.0)
            }
            Shape::HalfSpace { normal } => (Kind::HalfSpace(normal), 0.0),
            Shape::Geometry { .. } => return None,
        };
        Some(Self { kind, frame, radius, inner_radius: shape.inner_radius(), is_cropped })
    }

    /// The whole shape.
    #[inline]
    pub fn convex(&self) -> Convex<'_, D> {
        Convex {
            core: self,
            radius: self.radius,
            center: self.frame.origin,
            is_point: matches!(self.kind, Kind::Point),
            // A half-space must be the one that is asked to guess.
            inner_radius: if let Kind::HalfSpace(_) = self.kind {
                f32::MAX
            } else {
                self.inner_radius
            },
        }
    }

    /// The outward normal at the part of the surface that is nearest to a point, and the signed
    /// distance, in the core's own frame.
    fn locate(&self, point: D::Vector) -> (D::Vector, f32) {
        let up = D::Vector::axis(1);
        // The nearest point of the core; and for a point inside, the shortest way out.
        let (nearest, way_out) = match self.kind {
            Kind::HalfSpace(normal) => return (normal, normal.dot(point)),
            Kind::Point => (D::Vector::ZERO, (up, 0.0)),
            Kind::Segment(half) => {
                (up * clamp(point.get(1), -half, half), (D::Vector::axis(0), 0.0))
            }
            Kind::Box(half) => {
                let gaps = point.abs() - half;
                let axis = greatest_axis(gaps);
                let normal = D::Vector::axis(axis) * sign(point.get(axis));
                (point.upper(-half).lower(half), (normal, gaps.get(axis)))
            }
            Kind::Cylinder(half, radius) => {
                let (y, across) = (point.get(1), point - up * point.get(1));
                let (outwards, distance) = (radial(across), across.length());
                let (side, end) = ((outwards, distance - radius), (up * sign(y), y.abs() - half));
                let foot = if distance > radius { outwards * radius } else { across };
                (foot + up * clamp(y, -half, half), if end.1 > side.1 { end } else { side })
            }
        };
        let excess = point - nearest;
        excess.direction().map_or(way_out, |normal| (normal, excess.length()))
    }
}

impl<D: Dim> Core<D> for Primitive<D> {
    fn support(&self, direction: D::Vector) -> D::Vector {
        let (way, up) = (self.frame.turn_back(direction), D::Vector::axis(1));
        self.frame.place(match self.kind {
            Kind::Point | Kind::HalfSpace(_) => D::Vector::ZERO,
            Kind::Segment(half) => up * half.copysign(way.get(1)),
            Kind::Box(half) => half.zip(way, f32::copysign),
            Kind::Cylinder(half, radius) => {
                up * half.copysign(way.get(1)) + radial(way - up * way.get(1)) * radius
            }
        })
    }

    fn face(&self, direction: D::Vector, _: D::Vector, face: &mut Face<D>) {
        let (way, up) = (self.frame.turn_back(direction), D::Vector::axis(1));
        let across = way - up * way.get(1);
        let mut set = |id: usize, normal, count: usize, corner: &dyn Fn(usize) -> D::Vector| {
            let corners = (0..count).map(|index| self.frame.place(corner(index)));
            face.set(id as u16, self.frame.turn(normal), corners);
        };
        let mut line = |half: f32, radius: f32| {
            let outwards = radial(across);
            set(0, outwards, 2, &|end| outwards * radius + up * [half, -half][end % 2]);
        };
        match self.kind {
            Kind::Point => set(0, way, 1, &|_| D::Vector::ZERO),
            Kind::HalfSpace(normal) => set(0, normal, 0, &|_| D::Vector::ZERO),
            Kind::Segment(half) => line(half, 0.0),
            Kind::Cylinder(half, radius) if way.get(1).abs() < across.length() => {
                line(half, radius)
            }
            Kind::Cylinder(half, radius) => {
                let is_tilted = across.length_squared() > UPRIGHT * UPRIGHT;
                let x = radial(if is_tilted { across } else { D::Vector::ZERO }) * radius;
                let (z, normal) = (D::spin_cross(D::Angular::axis(1), x), up * sign(way.get(1)));
                let cos = |corner: usize| CAP_COSINES[corner % MOST_CORNERS];
                set(1 + usize::from(way.get(1) < 0.0), normal, MOST_CORNERS, &|corner| {
                    normal * half + x * cos(corner) + z * cos(corner + MOST_CORNERS / 4)
                });
            }
            Kind::Box(half) => {
                let axis = greatest_axis(way.abs());
                let normal = D::Vector::axis(axis) * sign(way.get(axis));
                let [u, v] = [1, 2].map(|step| D::Vector::axis((axis + step) % D::AXES));
                let id = 2 * axis + usize::from(way.get(axis) < 0.0);
                set(id, normal, 2 * D::AXES - 2, &|corner| {
                    let side = normal + u * [1.0, -1.0, -1.0, 1.0][corner % 4];
                    half * if D::AXES == 2 { side } else { side + v * [1.0, -1.0][corner / 2 % 2] }
                });
            }
        }
    }

    fn is_cropped(&self) -> bool {
        self.is_cropped
    }

    fn guess(&self, other: &Convex<'_, D>) -> Guess<D> {
        let (normal, gap) = self.locate(self.frame.turn_back(other.center - self.frame.origin));
        let normal = self.frame.turn(normal);
        if let Kind::HalfSpace(_) = self.kind {
            let lowest = other.core.support(-normal);
            Guess::Exact(Separation::of_point(
                lowest,
                normal,
                gap + (lowest - other.center).dot(normal),
            ))
        } else if other.is_point {
            Guess::Exact(Separation::of_point(other.center, normal, gap))
        } else {
            Guess::Axis(normal)
        }
    }
}

/// Cuts a box down to the part that a ball at `center` can meet, so that a huge floor is as exact as
/// a small one. Moves `frame` to the middle of that part, and returns its half extents.
fn crop<D: Dim>(
    frame: &mut Frame<D>,
    half: D::Vector,
    center: D::Vector,
    radius: f32,
) -> D::Vector {
    if half.fold(max) <= 4.0 * radius || radius == 0.0 {
        return half;
    }
    let local = frame.turn_back(center - frame.origin);
    let nearest = local.upper(-half).lower(half);
    // No way out by a cut side may be shorter than the true one.
    let reach = D::Vector::splat(2.0 * radius + (half - nearest.abs()).fold(min));
    let (low, high) = ((-half - nearest).upper(-reach), (half - nearest).lower(reach));
    frame.origin = center + frame.turn((nearest - local) + (low + high) * 0.5);
    (high - low) * 0.5
}

/// The unit vector along one that is at right angles to y.
#[inline]
fn radial<V: Vector>(across: V) -> V {
    across.direction().unwrap_or(V::axis(0))
}

#[inline]
fn sign(x: f32) -> f32 {
    1.0_f32.copysign(x)
}

#[inline]
fn greatest_axis<V: Vector>(v: V) -> usize {
    (1..V::AXES).fold(0, |best, axis| if v.get(axis) > v.get(best) { axis } else { best })
}

/// The cores of a pair, and the origin that they measure from.
fn cores<D: Dim>(pair: &ShapePair<'_, D>) -> Option<([Primitive<D>; 2], D::Vector)> {
    let extents = [0, 1].map(|side| Extent::of(pair.shapes[side], &pair.poses[side]));
    let origin = Extent::origin(extents);
    let core = |side: usize| {
        Primitive::new(
            pair.shapes[side],
            &pair.poses[side],
            origin,
            extents[1 - side].in_motion(pair),
        )
    };
    Some(([core(0)?, core(1)?], origin))
}

pub fn collide<D: Dim>(pair: &ShapePair<'_, D>, cache: &mut PairCache) -> Manifold<D> {
    let Some(([a, b], origin)) = cores(pair) else {
        return Manifold::new(D::Vector::axis(1), f32::MAX);
    };
    let shapes = [a.convex(), b.convex()];
    Separation::track(&shapes, pair, cache).manifold(&shapes, pair, origin)
}

pub fn separate<D: Dim>(pair: &ShapePair<'_, D>) -> Option<Separation<D>> {
    let ([a, b], origin) = cores(pair)?;
    let shapes = [a.convex(), b.convex()];
    Some(Separation::find(&shapes).of_surfaces(&shapes, origin))
}
