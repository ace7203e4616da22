//! Limit analysis in the plane, as a linear program: blocks stand if some forces at the ends of their
//! joints, which only push and keep within the cone of friction, balance every one of them.
//!
//! Where joints slide, this lets them open as they do, so true Coulomb friction fails a little sooner.

use std::f64::consts::PI;

use glam::DVec2;
use microlp::{ComparisonOp, OptimizationDirection, Problem};

/// Faces count as one joint if they lie within this share of their length of each other.
const FLUSH: f64 = 1e-4;
/// No slope is tried beyond this one, which keeps the program bounded.
const STEEPEST: f64 = 10.0;

/// A convex polygon.
#[derive(Clone)]
pub struct Block {
    /// Anticlockwise.
    corners: Vec<DVec2>,
    center: DVec2,
    weight: f64,
    is_fixed: bool,
}

impl Block {
    /// A block of even density, with its corners in any order.
    pub fn new(mut corners: Vec<DVec2>, is_fixed: bool) -> Self {
        let inside = corners.iter().sum::<DVec2>() / corners.len() as f64;
        corners.sort_by(|a, b| (*a - inside).to_angle().total_cmp(&(*b - inside).to_angle()));
        let mut block = Self { corners, center: DVec2::ZERO, weight: 0.0, is_fixed };
        let triangle = |(a, b): (DVec2, DVec2)| (0.5 * a.perp_dot(b), (a + b) / 3.0);
        let triangles: Vec<_> = block.faces().map(triangle).collect();
        block.weight = triangles.iter().map(|(area, _)| area).sum();
        block.center = triangles.iter().map(|(area, at)| area * at).sum::<DVec2>() / block.weight;
        block
    }

    fn faces(&self) -> impl Iterator<Item = (DVec2, DVec2)> {
        self.corners.iter().copied().zip(self.corners.iter().copied().cycle().skip(1))
    }

    /// The ends of the joint with another block, and the normal into this one.
    fn joint(&self, other: &Self) -> Option<([DVec2; 2], DVec2)> {
        self.faces().find_map(|(start, end)| {
            let (along, length) = (end - start).normalize_and_length();
            let is_flush = |at: DVec2| along.perp_dot(at - start).abs() < FLUSH * length;
            let (to, from) = other.faces().find(|&(to, from)| is_flush(to) && is_flush(from))?;
            let [from, to] = [from, to].map(|at| along.dot(at - start).clamp(0.0, length));
            (to - from > FLUSH * length)
                .then(|| ([from, to].map(|x| start + along * x), along.perp()))
        })
    }
}

/// The tangent of the greatest tilt towards +x at which blocks stand on the ground y = 0, or `None` if
/// they stand at none.
pub fn greatest_slope(blocks: &[Block], friction: f64) -> Option<f64> {
    let reach =
        blocks.iter().flat_map(|block| &block.corners).fold(0.0, |most, at| at.length().max(most));
    let ground = [(-1.0, -1.0), (1.0, -1.0), (1.0, 0.0), (-1.0, 0.0)];
    let ground = Block::new(ground.map(|corner| DVec2::from(corner) * reach).into(), true);
    let blocks: Vec<&Block> = blocks.iter().chain([&ground]).collect();

    let mut problem = Problem::new(OptimizationDirection::Maximize);
    let slope = problem.add_var(1.0, (0.0, STEEPEST));
    // For each block, the terms of its force along x and y, and of its moment.
    let mut balances = vec![[const { Vec::new() }; 3]; blocks.len()];
    for (first, second) in (0..blocks.len()).flat_map(|b| (0..b).map(move |a| (a, b))) {
        let Some((ends, normal)) = blocks[first].joint(blocks[second]) else { continue };
        for (end, side) in ends.into_iter().flat_map(|end| [(end, -1.0), (end, 1.0)]) {
            let push = problem.add_var(0.0, (0.0, f64::INFINITY));
            let force = normal + normal.perp() * side * friction;
            for (block, force) in [(first, force), (second, -force)] {
                let moment = (end - blocks[block].center).perp_dot(force) / reach;
                for (balance, term) in balances[block].iter_mut().zip([force.x, force.y, moment]) {
                    balance.push((push, term));
                }
            }
        }
    }
    let free = || blocks.iter().zip(&balances).filter(|(block, _)| !block.is_fixed);
    let unit = free().map(|(block, _)| block.weight).fold(0.0, f64::max);
    for (block, [sideways, upwards, moment]) in free() {
        let weight = block.weight / unit;
        let sideways = sideways.iter().copied().chain([(slope, weight)]);
        problem.add_constraint(sideways, ComparisonOp::Eq, 0.0);
        problem.add_constraint(upwards, ComparisonOp::Eq, weight);
        problem.add_constraint(moment, ComparisonOp::Eq, 0.0);
    }
    Some(problem.solve().ok()?.solution()?.objective())
}

/// Two opposite slices of a hemisphere of radius 1. With no hoop tension a dome cracks into such lunes,
/// which stand as an arch whose stones get narrower towards the crown (Heyman).
pub fn lune_arch(thickness: f64, courses: u32) -> Vec<Block> {
    let (inner, outer) = (1.0 - thickness / 2.0, 1.0 + thickness / 2.0);
    let power = |n: i32| (outer.powi(n) - inner.powi(n)) / f64::from(n);
    let stone = |index: u32| {
        let [from, to] =
            [index, index + 1].map(|joint| f64::from(joint) * PI / f64::from(2 * courses));
        let corners = [from, to].map(DVec2::from_angle).map(|at| [at * inner, at * outer]);
        // The integrals over r² cos θ dr dθ of 1, x and y. The lune is as wide as |x|.
        let rise = to.sin() - from.sin();
        let out = (to - from) / 2.0 + ((2.0 * to).sin() - (2.0 * from).sin()) / 4.0;
        let up = (to.sin().powi(2) - from.sin().powi(2)) / 2.0;
        let center = DVec2::new(out, up) * power(4) / (rise * power(3));
        Block { center, weight: rise.abs(), ..Block::new(corners.concat(), false) }
    };
    (0..2 * courses).map(stone).collect()
}
