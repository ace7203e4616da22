//! Judges that know only the hulls of stones, and nothing of how they were cut.

use ishigaki_core::math::{Rotation, Vector, max, min};
use ishigaki_core::{Dim, Error};
use ishigaki_geometry_gen::{Part, Stone};
use parry3d::glamx::{Quat, Vec3};
use parry3d::math::Pose;
use parry3d::query;
use parry3d::shape::ConvexPolyhedron;

/// A stone of either dimension. One from the plane is drawn out along z by its own size.
#[derive(Clone, Debug)]
pub struct Hull {
    /// In the world.
    pub corners: Vec<Vec3>,
    pub origin: Vec3,
    pub course: u32,
    pub part: Part,
    faces: Vec<Face>,
    bounds: [Vec3; 2],
}

/// A plane through three corners that has all the others behind it, to within rounding.
#[derive(Clone, Debug)]
struct Face {
    normal: Vec3,
    /// The corners in that plane, anticlockwise.
    outline: Vec<Vec3>,
}

/// Collects the stones, holding the iterator to its count at every step and to its order.
pub fn hulls<D: Dim>(stones: Result<impl ExactSizeIterator<Item = Stone<D>>, Error>) -> Vec<Hull> {
    let mut stones = stones.unwrap();
    let (promised, mut hulls) = (stones.len(), Vec::<Hull>::new());
    while let Some(stone) = stones.next() {
        assert!(hulls.last().is_none_or(|last| last.course <= stone.course()));
        hulls.push(Hull::of(&stone));
        assert_eq!(stones.len() + hulls.len(), promised);
    }
    assert_eq!((hulls.len(), stones.next()), (promised, None));
    let slack = rounding(&hulls);
    hulls.iter_mut().for_each(|hull| hull.faces = faces(&hull.corners, slack));
    hulls
}

/// A few units in the last place of the largest `f32` coordinate.
pub fn rounding(hulls: &[Hull]) -> f32 {
    let extent = hulls.iter().flat_map(|hull| hull.bounds).map(|end| end.abs().max_element());
    8.0 * f32::EPSILON * extent.fold(0.0, max)
}

impl Hull {
    fn of<D: Dim>(stone: &Stone<D>) -> Self {
        let lift = |v: D::Vector| Vec3::from_array([0, 1, 2].map(|axis| v.get(axis)));
        let parts = stone.pose().rotation.components();
        let mut rotation = Quat::from_array(parts);
        let mut local: Vec<_> = stone.corners().iter().copied().map(lift).collect();
        if D::AXES == 2 {
            rotation = Quat::from_rotation_z(parts[1].atan2(parts[0]));
            let size = local.iter().map(|corner| corner.length()).fold(0.0, max);
            local = local.iter().flat_map(|at| [at.with_z(-size), at.with_z(size)]).collect();
        }
        let origin = lift(stone.position());
        let corners = local.iter().map(|&corner| origin + rotation * corner).collect();
        Self::new(corners, origin, stone.course(), stone.part())
    }

    fn new(corners: Vec<Vec3>, origin: Vec3, course: u32, part: Part) -> Self {
        assert!(corners.iter().all(|corner| corner.is_finite()), "{corners:?}");
        let bounds = [Vec3::min, Vec3::max].map(|end| corners.iter().copied().fold(origin, end));
        Self { corners, origin, course, part, faces: Vec::new(), bounds }
    }

    fn is_near(&self, other: &Self, reach: f32) -> bool {
        let apart = (self.bounds[0] - other.bounds[1]).max(other.bounds[0] - self.bounds[1]);
        apart.max_element() <= reach
    }

    /// The least and the greatest extent along a direction.
    pub fn extent(&self, direction: Vec3) -> [f32; 2] {
        let along = self.corners.iter().map(|corner| corner.dot(direction));
        along.fold([f32::MAX, f32::MIN], |[low, high], at| [min(low, at), max(high, at)])
    }

    /// How far the origin of its frame lies inside it.
    pub fn inset(&self) -> f32 {
        let depth = |face: &Face| face.normal.dot(face.outline[0] - self.origin);
        self.faces.iter().map(depth).reduce(min).unwrap_or(0.0)
    }

    /// Whether every corner is on its surface, so that it is the solid that its corners outline.
    pub fn is_convex(&self) -> bool {
        self.corners.iter().all(|at| self.faces.iter().any(|face| face.outline.contains(at)))
    }

    pub fn volume(&self) -> f32 {
        let cone = |face: &Face| {
            area(&face.outline, face.normal) * face.normal.dot(face.outline[0] - self.origin) / 3.0
        };
        self.faces.iter().map(cone).sum()
    }

    /// parry's hull, about `origin` and in `unit`s, since its tolerances are absolute.
    fn parry(&self, origin: Vec3, unit: f32) -> ConvexPolyhedron {
        let points: Vec<_> = self.corners.iter().map(|&at| (at - origin) / unit).collect();
        ConvexPolyhedron::from_convex_hull(&points).unwrap()
    }
}

/// By trying every three corners. Of the planes that hold the same corners, that of the largest
/// triangle is the truest.
fn faces(corners: &[Vec3], slack: f32) -> Vec<Face> {
    let mut planes = Vec::new();
    for (i, &a) in corners.iter().enumerate() {
        for (j, &b) in corners[..i].iter().enumerate() {
            for cross in corners[..j].iter().map(|&c| (b - a).cross(c - a)) {
                let Some(normal) = cross.try_normalize() else { continue };
                let bounds = |normal: &Vec3| corners.iter().all(|&at| normal.dot(at - a) <= slack);
                let outwards = [normal, -normal].into_iter().filter(bounds);
                planes.extend(outwards.map(|normal| (cross.length(), normal, a)));
            }
        }
    }
    planes.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut faces = Vec::<Face>::new();
    for (_, normal, point) in planes {
        let mut outline = corners.to_vec();
        outline.retain(|&at| normal.dot(at - point) >= -slack);
        if !faces.iter().any(|face| outline.iter().all(|at| face.outline.contains(at))) {
            let middle = outline.iter().sum::<Vec3>() / outline.len() as f32;
            let (x, y) = normal.any_orthonormal_pair();
            let bearing = |at: &Vec3| (at - middle).dot(y).atan2((at - middle).dot(x));
            outline.sort_by(|a, b| bearing(a).total_cmp(&bearing(b)));
            faces.push(Face { normal, outline });
        }
    }
    faces
}

fn sides(outline: &[Vec3]) -> impl Iterator<Item = [Vec3; 2]> {
    (0..outline.len()).map(|index| [outline[index], outline[(index + 1) % outline.len()]])
}

fn area(outline: &[Vec3], normal: Vec3) -> f32 {
    sides(outline).map(|[p, q]| 0.5 * (p - outline[0]).cross(q - outline[0]).dot(normal)).sum()
}

fn near_pairs(hulls: &[Hull], reach: f32) -> impl Iterator<Item = [usize; 2]> {
    let pairs = (0..hulls.len()).flat_map(|b| (0..b).map(move |a| [a, b]));
    pairs.filter(move |&[a, b]| hulls[a].is_near(&hulls[b], reach))
}

/// Two stones that are less than `gap` apart, beyond rounding; with no gap, two that overlap.
///
/// A pair is cleared by a direction along which they lie apart: the normal of a face, or the one
/// that parry finds between their hulls. That is proof, however it was found.
pub fn overlap(hulls: &[Hull], gap: f32) -> Option<[&Hull; 2]> {
    let least = gap - rounding(hulls);
    near_pairs(hulls, gap).map(|pair| pair.map(|index| &hulls[index])).find(|&[a, b]| {
        let parts = |normal: Vec3| b.extent(normal)[0] - a.extent(normal)[1] >= least;
        let edges = |hull: &Hull| -> Vec<Vec3> {
            hull.faces.iter().flat_map(|face| sides(&face.outline)).map(|[p, q]| q - p).collect()
        };
        let by_parry = || {
            let unit = (a.bounds[1] - a.bounds[0]).length();
            let ([first, second], at) = ([a, b].map(|h| h.parry(a.origin, unit)), Pose::IDENTITY);
            let contact = query::contact(&at, &first, &at, &second, 1e3).unwrap();
            contact.is_some_and(|contact| parts(contact.normal1.normalize()))
        };
        let by_edges = || {
            let others = edges(b);
            let across = |edge: Vec3| {
                others.iter().filter_map(move |&other| edge.cross(other).try_normalize())
            };
            edges(a).into_iter().flat_map(across).any(parts)
        };
        !(a.faces.iter().any(|face| parts(face.normal))
            || b.faces.iter().any(|face| parts(-face.normal))
            || by_edges()
            || by_parry())
    })
}

/// Whether parry alone finds two hulls that meet, once each is scaled by `scale` about its origin.
pub fn parry_finds_overlap(hulls: &[Hull], scale: f32) -> bool {
    let shapes: Vec<_> = hulls.iter().map(|hull| hull.parry(hull.origin, 1.0 / scale)).collect();
    near_pairs(hulls, rounding(hulls)).any(|[a, b]| {
        let at = Pose::from_translation(hulls[b].origin - hulls[a].origin);
        // Its `intersection_test` can take hulls that are nearly a millimetre apart for touching.
        query::distance(&Pose::IDENTITY, &shapes[a], &at, &shapes[b]).unwrap().distance <= 0.0
    })
}

/// Where two stones lie face to face.
#[derive(Clone, Debug)]
pub struct Joint {
    pub stones: [usize; 2],
    /// From the first to the second.
    pub normal: Vec3,
}

/// Every pair of faces that lie `gap` apart, to within rounding, over more than a line.
pub fn joints(hulls: &[Hull], gap: f32) -> Vec<Joint> {
    let slack = rounding(hulls);
    let mut joints = Vec::new();
    for stones @ [a, b] in near_pairs(hulls, gap + slack) {
        let joint = |(near, far): (&Face, &Face)| {
            let mut outline = far.outline.clone();
            for [from, to] in sides(&near.outline) {
                outline = behind(&outline, from, (to - from).cross(near.normal));
            }
            let apart = |at: &Vec3| near.normal.dot(at - near.outline[0]);
            let girth: f32 = sides(&outline).map(|[p, q]| p.distance(q)).sum();
            let is_joint = outline.iter().all(|at| (apart(at) - gap).abs() <= 2.0 * slack)
                && -area(&outline, near.normal) > 4.0 * slack * girth;
            is_joint.then_some(Joint { stones, normal: near.normal })
        };
        let pairs = hulls[a]
            .faces
            .iter()
            .flat_map(|near| hulls[b].faces.iter().map(move |far| (near, far)));
        joints.extend(
            pairs.filter(|(near, far)| near.normal.dot(far.normal) < -0.999).find_map(joint),
        );
    }
    joints
}

/// The part of an outline behind the plane through `point` that faces `outwards`.
fn behind(outline: &[Vec3], point: Vec3, outwards: Vec3) -> Vec<Vec3> {
    let mut kept = Vec::new();
    for ends in sides(outline) {
        let [from, to] = ends.map(|end| outwards.dot(end - point));
        kept.extend((from <= 0.0).then_some(ends[0]));
        kept.extend((from * to < 0.0).then(|| ends[0].lerp(ends[1], from / (from - to))));
    }
    kept
}

/// What must hold of any stonework with joints `gap` wide: each stone is a convex solid round its
/// origin, none comes within a gap of another, and each lies face to face with one. Returns the
/// joints.
#[track_caller]
pub fn assert_fitted(hulls: &[Hull], gap: f32) -> Vec<Joint> {
    let slack = rounding(hulls);
    for hull in hulls {
        assert!(hull.is_convex() && hull.inset() > slack, "{hull:?}");
    }
    if let Some([a, b]) = overlap(hulls, gap) {
        panic!("{:?} is too near {:?}", a.corners, b.corners);
    }
    let joints = joints(hulls, gap);
    for (index, hull) in hulls.iter().enumerate() {
        assert!(
            joints.iter().any(|joint| joint.stones.contains(&index)),
            "{index} is loose: {hull:?}"
        );
    }
    joints
}

/// Upright work stands on y = 0.
#[track_caller]
pub fn assert_grounded(hulls: &[Hull]) {
    for hull in hulls {
        let [lowest, _] = hull.extent(Vec3::Y);
        assert!(lowest >= -rounding(hulls) && (hull.course > 0 || lowest <= rounding(hulls)));
    }
}

#[test]
fn the_judges_of_stones_can_say_no() {
    let cube = |origin: Vec3, turn: f32| {
        let corner =
            |bits: u32| Vec3::from_array([1, 2, 4].map(|bit| f32::from(bits & bit > 0) - 0.5));
        let corners = (0..8).map(|bits| origin + Quat::from_rotation_z(turn) * corner(bits));
        let hull = Hull::new(corners.collect(), origin, 0, Part::Wall);
        Hull { faces: faces(&hull.corners, 1e-6), ..hull }
    };
    let pair =
        |x: f32, y: f32, turn: f32| [cube(Vec3::ZERO, 0.0), cube(Vec3::new(x, y, 0.0), turn)];
    assert!(overlap(&pair(1.0, 0.3, 0.0), 0.0).is_none());
    assert!(overlap(&pair(0.9999, 0.3, 0.0), 0.0).is_some());
    assert!(overlap(&pair(1.05, 0.3, 0.0), 0.1).is_some());
    assert_eq!(joints(&pair(1.0, 0.3, 0.0), 0.0).len(), 1);
    // Apart; edge to edge; edge to face.
    for cubes in [pair(1.0001, 0.3, 0.0), pair(1.0, 1.0, 0.0), pair(1.00499, 0.0, 0.01)] {
        assert!(joints(&cubes, 0.0).is_empty());
    }
    let mut dented = cube(Vec3::ZERO, 0.0);
    assert!(dented.is_convex() && (dented.volume() - 1.0).abs() < 1e-6);
    dented.corners.push(Vec3::X * 0.4);
    assert!(!dented.is_convex());
}
