//! Judges that know only boxes, and nothing of how they were set out.

use ishigaki_core::glam::{Mat3, Quat, Vec2, Vec3, Vec3Swizzles};
use ishigaki_core::math::{Rotation, Vector};
use ishigaki_core::{Dim, Error};
use ishigaki_geometry_gen::{Brick, Part};
use microlp::{ComparisonOp, LinearExpr, OptimizationDirection, Problem};
use parry3d::{math, query, shape::Cuboid};

/// A brick of either dimension. One from the plane is given a square plan's worth of thickness.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Block {
    pub centre: Vec3,
    pub rotation: Quat,
    pub half: Vec3,
    pub course: u32,
    pub part: Part,
}

/// Collects the bricks, holding the iterator to its count at every step and to its order.
pub fn blocks<D: Dim>(
    bricks: Result<impl ExactSizeIterator<Item = Brick<D>>, Error>,
) -> Vec<Block> {
    let mut bricks = bricks.unwrap();
    let (promised, mut blocks) = (bricks.len(), Vec::<Block>::new());
    while let Some(brick) = bricks.next() {
        let lift = |v: D::Vector| Vec3::new(v.get(0), v.get(1), v.get(2));
        let (mut half, parts) = (lift(brick.half_extents()), brick.pose().rotation.components());
        let mut rotation = Quat::from_array(parts);
        if D::AXES == 2 {
            rotation = Quat::from_rotation_z(parts[1].atan2(parts[0]));
            half.z = half.y;
        }
        let (course, part) = (brick.course(), brick.part());
        assert!(half.min_element() > 0.0, "{brick:?}");
        assert!(blocks.last().is_none_or(|last| last.course <= course));
        blocks.push(Block { centre: lift(brick.position()), rotation, half, course, part });
        assert_eq!(bricks.len() + blocks.len(), promised);
    }
    assert_eq!((blocks.len(), bricks.next()), (promised, None));
    blocks
}

impl Block {
    fn axes(&self) -> Mat3 {
        Mat3::from_quat(self.rotation)
    }

    pub fn reach(&self) -> Vec3 {
        self.axes().abs() * self.half
    }

    pub fn holds(&self, point: Vec3) -> bool {
        (self.axes().transpose() * (point - self.centre)).abs().cmple(self.half).all()
    }

    fn footprint(&self) -> Vec<Vec2> {
        [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)]
            .map(|(x, z)| (self.centre + self.axes() * (self.half * Vec3::new(x, 0.0, z))).xz())
            .to_vec()
    }
}

/// A few units in the last place of the largest coordinate.
pub fn rounding(blocks: &[Block]) -> f32 {
    let extent = blocks.iter().fold(Vec3::ZERO, |most, b| most.max(b.centre.abs() + b.reach()));
    8.0 * f32::EPSILON * extent.max_element()
}

/// Two blocks that meet when each is grown by `growth` in plan and shrunk by rounding.
pub fn collision(blocks: &[Block], growth: f32) -> Option<(Block, Block)> {
    let change = Vec3::new(growth, 0.0, growth) - rounding(blocks);
    let grown = blocks.iter().map(|b| Block { half: b.half + change, ..*b });
    let grown: Vec<_> = grown.map(|b| (b, b.reach())).collect();
    let cuboid = |b: &Block| Cuboid::new(b.half.to_array().into());
    let pose = |b: &Block| {
        let rotation = math::Rotation::from_array(b.rotation.to_array());
        math::Pose::from_parts(b.centre.to_array().into(), rotation)
    };
    grown.iter().enumerate().find_map(|(index, (a, a_reach))| {
        let meets = |(b, b_reach): &&(Block, Vec3)| {
            (a.centre - b.centre).abs().cmple(*a_reach + *b_reach).all()
                && query::intersection_test(&pose(a), &cuboid(a), &pose(b), &cuboid(b))
                    .unwrap()
                    .intersecting
        };
        grown[..index].iter().find(meets).map(|(b, _)| (*a, *b))
    })
}

/// The part of one anticlockwise convex polygon inside another (Sutherland and Hodgman).
fn clip(mut polygon: Vec<Vec2>, window: &[Vec2]) -> Vec<Vec2> {
    for (a, b) in edges(window) {
        let inside = |point: Vec2| (b - a).perp_dot(point - a);
        let kept = edges(&polygon).flat_map(|(p, q)| {
            let (from, to) = (inside(p), inside(q));
            let crossing = ((from >= 0.0) != (to >= 0.0)).then(|| p.lerp(q, from / (from - to)));
            (from >= 0.0).then_some(p).into_iter().chain(crossing)
        });
        polygon = kept.collect();
    }
    polygon
}

fn edges(polygon: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> {
    polygon.iter().copied().zip(polygon.iter().copied().cycle().skip(1))
}

/// Where `upper` lies on `lower`, drawn in by a twentieth so that no brick balances on an edge.
fn bed(upper: &Block, lower: &Block) -> Vec<Vec2> {
    let apart = (upper.centre - lower.centre).abs() - upper.reach() - lower.reach();
    if upper.centre.y <= lower.centre.y || apart.y.abs() > 1e-3 * upper.half.y {
        return Vec::new();
    }
    let patch = clip(upper.footprint(), &lower.footprint());
    let area: f32 = edges(&patch).map(|(p, q)| 0.5 * (p - patch[0]).perp_dot(q - patch[0])).sum();
    if [upper, lower].iter().all(|block| area < 1e-2 * block.half.x * block.half.z) {
        return Vec::new();
    }
    let middle = patch.iter().sum::<Vec2>() / patch.len() as f32;
    patch.iter().map(|corner| corner.lerp(middle, 0.05)).collect()
}

/// Whether upright blocks can stand on y = 0 by vertical pushes alone, with no friction: whether
/// some non-negative forces at the corners of the beds balance every weight and every moment.
pub fn stands(blocks: &[Block]) -> bool {
    let mut problem = Problem::new(OptimizationDirection::Minimize);
    let mut balances = vec![[(); 3].map(|()| LinearExpr::empty()); blocks.len()];
    let unit = blocks[0].half;
    let grounded = |block: &Block| (block.centre.y - block.half.y).abs() < 1e-3 * block.half.y;
    for (above, upper) in blocks.iter().enumerate() {
        for (below, lower) in blocks.iter().enumerate() {
            for corner in bed(upper, lower) {
                let force = problem.add_var(0.0, (0.0, f64::INFINITY));
                for (index, sign) in [(above, 1.0), (below, -1.0)] {
                    let arm = (corner - blocks[index].centre.xz()) / unit.x;
                    for (balance, share) in balances[index].iter_mut().zip([1.0, arm.x, arm.y]) {
                        balance.add(force, f64::from(sign * share));
                    }
                }
            }
        }
    }
    // The ground can answer any push that falls on a block lying flat on it.
    for (block, balance) in blocks.iter().zip(balances).filter(|(block, _)| !grounded(block)) {
        let weight = f64::from((block.half / unit).element_product());
        for (sum, load) in balance.into_iter().zip([weight, 0.0, 0.0]) {
            problem.add_constraint(sum, ComparisonOp::Eq, load);
        }
    }
    match problem.solve() {
        Ok(_) => true,
        Err(microlp::Error::Infeasible) => false,
        Err(error) => panic!("{error}"),
    }
}

/// The least distance along `axis` (x or z) between head joints of neighbouring courses, in the
/// upright slice at `slice` on the other axis. Joints are no wider than `gap`.
pub fn least_lap(blocks: &[Block], axis: usize, slice: f32, gap: f32) -> f32 {
    let cut = |b: &&Block| (b.centre[2 - axis] - slice).abs() < b.half[2 - axis];
    let mut cut: Vec<_> = blocks.iter().filter(cut).collect();
    cut.sort_by(|a, b| a.course.cmp(&b.course).then(a.centre[axis].total_cmp(&b.centre[axis])));
    let widest = gap + rounding(blocks);
    let joint = |pair: &[&Block]| {
        let end = pair[0].centre[axis] + pair[0].half[axis];
        let start = pair[1].centre[axis] - pair[1].half[axis];
        let is_joint = pair[0].course == pair[1].course && start - end <= widest;
        is_joint.then_some((pair[0].course, 0.5 * (start + end)))
    };
    let joints: Vec<_> = cut.windows(2).filter_map(joint).collect();
    let laps = joints.iter().flat_map(|&(course, at)| {
        joints.iter().filter(move |above| above.0 == course + 1).map(move |j| (j.1 - at).abs())
    });
    laps.fold(f32::INFINITY, ishigaki_core::math::min)
}

#[test]
fn the_judges_can_say_no() {
    let block = |x: f32, course: u32| Block {
        centre: Vec3::new(x, course as f32 + 0.5, 0.0),
        rotation: Quat::IDENTITY,
        half: Vec3::new(1.0, 0.5, 0.5),
        course,
        part: Part::Wall,
    };
    assert!(collision(&[block(0.0, 0), block(2.0, 0)], 0.0).is_none());
    assert!(collision(&[block(0.0, 0), block(1.9999, 0)], 0.0).is_some());
    // Two blocks on a third can overhang by a half and a quarter of their length, and no more.
    assert!(stands(&[block(0.0, 0), block(0.45, 1), block(1.35, 2)]));
    assert!(!stands(&[block(0.0, 0), block(0.6, 1), block(1.5, 2)]));
    assert!(!stands(&[block(0.0, 0), block(0.0, 2)]));
    let lapped = [block(0.0, 0), block(2.0, 0), block(0.25, 1), block(2.25, 1)];
    assert_eq!(least_lap(&lapped, 0, 0.0, 0.0), 0.25);
}
