//! Whether contact forces can balance given loads, as a linear program. Its variables are forces
//! along the edges of a friction pyramid at each corner of each patch, and none may be negative.

use std::f64::consts::{PI, TAU};
use std::time::Duration;

use glam::{DMat3, DVec3};
use microlp::{ComparisonOp, Error, OptimizationDirection, Problem, Variable};

use super::contacts::Patch;
use crate::scene::Scene;
use crate::solid::Dimension;

/// The share by which friction and the extent of patches are lessened or increased.
const MARGIN: f64 = 0.1;
/// Of the pyramid that stands for a friction cone in 3D.
const FACETS: u32 = 8;
/// Smaller coefficients are left out, since the solver wants them within a factor of a million.
const ROUNDING: f64 = 1e-5;
/// No one force exceeds the whole load by more than this. Without a bound, the solver stalls on
/// programs that have no solution.
const LEVERAGE: f64 = 10.0;
/// A solve that stalls even so is given up, and the scene gets no verdict.
const PATIENCE: Duration = Duration::from_secs(10);

/// Which way every approximation errs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bias {
    /// What balances so, surely does.
    Cautious,
    /// What cannot balance even so, surely cannot.
    Generous,
}

/// Some of a scene's pieces, and how they touch.
pub struct Assembly<'a> {
    pub scene: &'a Scene,
    pub patches: Vec<&'a Patch>,
    pub bias: Bias,
}

impl Assembly<'_> {
    /// Whether it can bear a force along `down` at the centre of each piece, of the given size.
    /// `None` if the solver cannot tell.
    pub fn bears(&self, loads: &[f64], down: DVec3) -> Option<bool> {
        // The solver's tolerance is absolute, so the least load is made 1.
        let unit = loads.iter().copied().filter(|&load| load > 0.0).fold(f64::MAX, f64::min);
        let loads: Vec<f64> = loads.iter().map(|load| load / unit).collect();
        // Most stacks and walls balance on forces that all point straight up, which is a far
        // smaller program. Those forces are inside the friction cones, so its "yes" is good.
        let plumb = self.program(&loads, down, |normal| self.plumb_line(normal, down));
        if is_feasible(&plumb.0) == Some(true) {
            return Some(true);
        }
        is_feasible(&self.program(&loads, down, |normal| self.pyramid(normal, down)).0)
    }

    /// Whether its pieces can press on each other with no load at all, as a wedge can.
    pub fn can_wedge(&self) -> Option<bool> {
        // With level beds alone, nothing holds the top piece down.
        if self.patches.iter().all(|patch| patch.normal.y.abs() > 1.0 - 1e-12) {
            return Some(false);
        }
        let (loads, down) = (vec![0.0; self.scene.pieces.len()], DVec3::NEG_Y);
        let (mut problem, forces) = self.program(&loads, down, |normal| self.pyramid(normal, down));
        problem.add_constraint(forces.into_iter().map(|force| (force, 1.0)), ComparisonOp::Eq, 1.0);
        is_feasible(&problem)
    }

    /// `edges` gives the directions in which a patch with a given normal can push.
    fn program(
        &self,
        loads: &[f64],
        down: DVec3,
        edges: impl Fn(DVec3) -> Vec<DVec3>,
    ) -> (Problem, Vec<Variable>) {
        // In a frame whose y is against the load, plumb forces have exact zeros for other parts.
        let up = -down.normalize();
        let x = up.cross(DVec3::Z).normalize();
        let upright = DMat3::from_cols(x, up, x.cross(up)).transpose();
        let mut problem = Problem::new(OptimizationDirection::Minimize);
        problem.set_time_limit(PATIENCE);
        let greatest_force = LEVERAGE * loads.iter().sum::<f64>().max(1.0);
        let mut forces = Vec::new();
        // For each piece, the terms of its force and of its torque, by axis.
        let mut balances = vec![[const { Vec::new() }; 6]; loads.len()];
        for patch in &self.patches {
            let middle = patch.corners.iter().sum::<DVec3>() / patch.corners.len() as f64;
            for edge in edges(patch.normal) {
                for &corner in &patch.corners {
                    let point = middle.lerp(corner, self.factor());
                    let force = problem.add_var(0.0, (0.0, greatest_force));
                    forces.push(force);
                    for (piece, push) in [(Some(patch.piece), edge), (patch.other, -edge)] {
                        let Some(piece) = piece else { continue };
                        let solid = &self.scene.pieces[piece].solid;
                        let torque = (point - solid.center).cross(push) / solid.shape.length();
                        let parts =
                            [push, torque].into_iter().flat_map(|it| (upright * it).to_array());
                        for (terms, part) in balances[piece].iter_mut().zip(parts) {
                            terms.extend((part.abs() > ROUNDING).then_some((force, part)));
                        }
                    }
                }
            }
        }
        for (balance, &load) in balances.into_iter().zip(loads) {
            let needed = [0.0, load, 0.0, 0.0, 0.0, 0.0];
            for (terms, needed) in balance.into_iter().zip(needed) {
                problem.add_constraint(terms, ComparisonOp::Eq, needed);
            }
        }
        (problem, forces)
    }

    fn factor(&self) -> f64 {
        if self.bias == Bias::Cautious { 1.0 - MARGIN } else { 1.0 + MARGIN }
    }

    /// The push along the load's own line, if friction allows it.
    fn plumb_line(&self, normal: DVec3, down: DVec3) -> Vec<DVec3> {
        let push = down.normalize() * down.dot(normal).signum();
        let grip = self.scene.friction * self.factor() * push.dot(normal);
        if push.cross(normal).length() <= grip { vec![push] } else { Vec::new() }
    }

    /// The edges of a pyramid inside the friction cone if cautious, and round it if generous.
    /// Either meets the cone in the downhill direction, where most of the friction is needed.
    fn pyramid(&self, normal: DVec3, down: DVec3) -> Vec<DVec3> {
        let friction = self.scene.friction * self.factor();
        if self.scene.dimension == Dimension::Two {
            let tangent = normal.cross(DVec3::Z) * friction;
            return vec![normal + tangent, normal - tangent];
        }
        let downhill = down.reject_from(normal);
        let is_level = downhill.length() < 1e-6;
        let downhill =
            if is_level { normal.any_orthonormal_vector() } else { downhill.normalize() };
        let half_facet = if self.bias == Bias::Cautious { 0.0 } else { PI / f64::from(FACETS) };
        let edge = |facet| {
            let (sin, cos) = (half_facet + TAU * f64::from(facet) / f64::from(FACETS)).sin_cos();
            normal + (downhill * cos + normal.cross(downhill) * sin) * friction / half_facet.cos()
        };
        (0..FACETS).map(edge).collect()
    }
}

fn is_feasible(problem: &Problem) -> Option<bool> {
    match problem.solve() {
        Ok(outcome) => outcome.into_solution().ok().map(|_| true),
        Err(Error::Infeasible) => Some(false),
        Err(_) => None,
    }
}
