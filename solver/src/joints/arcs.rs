//! Allowing for the curves that joints make bodies follow.
//!
//! A Jacobian takes an anchor to go straight on. If a row's speed were held at zero, the bodies would
//! leave their arcs along the tangent, and each substep would remove the part of the velocity that
//! no longer fits: a share `θ²` of the energy, for a turn of `θ`. So a rigid row aims for the chord
//! instead, as SHAKE does (Ryckaert et al. 1977). Its *arc* is the speed that it has on average over
//! the substep, less that at its start, and the target is lower by that much.
//!
//! The arcs are first found for the velocities with which the bodies enter the substep. The velocity
//! across a row is then only reflected, which neither loses energy nor makes it.

use super::blocks::Block;
use super::each_row;
use super::nodes::{Nodes, Placement};
use super::row::{SolverRow, jacobian};
use super::twist::Pair;
use crate::motion::Packed;
use crate::scheme::Scheme;
use core::ops::Range;
use ishigaki_core::joint::{Constraint, JointLink};
use ishigaki_core::math::{Vector, max};
use ishigaki_core::{Dim, RigidBody};

/// Squared turns in one substep. Below a milliradian an arc saves less than 0.03% of the energy a second, and above 1.5 radians it
/// is not well enough known to follow.
pub(super) const CURVED_TURNS: Range<f32> = 1e-6..1.5 * 1.5;
/// Above 0.05 radians, it matters to the gap that the solve has changed the velocities.
pub(super) const FAST_TURNS: Range<f32> = 0.05 * 0.05..CURVED_TURNS.end;
/// A correction that is too small to solve again for, in metres or radians.
pub(super) const TOLERANCE: f32 = 5e-4;

/// The shares of a substep at which to sample a speed for its mean: Gauss's rules of one point and
/// of two.
const MIDPOINT: [f32; 1] = [0.5];
const TWO_POINTS: [f32; 2] = [0.211_324_87, 0.788_675_1];

/// A joint, and all that is needed to ask it for its rows.
pub(super) struct Arcs<'a, 'b, D: Dim, J> {
    pub block: &'a Block<D>,
    pub link: &'a JointLink<D, J>,
    pub bodies: &'a [RigidBody<D>],
    pub nodes: &'a Nodes<'b, D>,
    pub scheme: &'a Scheme,
}

impl<D: Dim, J: Constraint<D>> Arcs<'_, '_, D, J> {
    /// Starts a substep.
    pub fn predict(&self, rows: &mut [SolverRow<D>]) {
        let velocities = self.block.bodies.map(|body| {
            self.nodes.entering(body) + Packed::new(D::Vector::ZERO, self.nodes.get(body).unforced)
        });
        if CURVED_TURNS.contains(&self.block.turn_squared(velocities, self.scheme)) {
            self.measure(rows, velocities, &MIDPOINT);
            for row in rows {
                row.arc = core::mem::take(&mut row.change);
                row.targets = [row.targets[0] - row.arc, row.targets[1] - row.arc];
            }
        }
    }

    /// Corrects the biased targets for the present velocities. Returns whether that changed enough
    /// to solve again.
    pub fn correct(&self, rows: &mut [SolverRow<D>]) -> bool {
        let velocities = self.block.bodies.map(|body| self.nodes.velocity(body));
        let mut changed = false;
        if FAST_TURNS.contains(&self.block.turn_squared(velocities, self.scheme)) {
            self.measure(rows, velocities, &TWO_POINTS);
            for row in rows {
                let arc = core::mem::take(&mut row.change);
                let change = arc - core::mem::replace(&mut row.arc, arc);
                row.targets[1] -= change;
                let unit = if row.is_angle { 1.0 } else { self.scheme.length_unit };
                changed |= !row.is_at_bound && change.abs() * self.scheme.h > TOLERANCE * unit;
            }
        }
        changed
    }

    /// Leaves each rigid row's arc in its `change`.
    #[inline(never)]
    fn measure(&self, rows: &mut [SolverRow<D>], velocities: [Packed<D>; 2], shares: &[f32]) {
        let (pair, weight) = (Pair::new(velocities), 1.0 / shares.len() as f32);
        for share in shares {
            let time = share * self.scheme.h;
            let ahead = [velocities[0] * time, velocities[1] * time];
            let Placement { poses, arms } = self.nodes.place(self.link, self.bodies, Some(&ahead));
            let mut rows = rows.iter_mut();
            each_row(&self.link.joint, poses, &mut |description| {
                if let Some(row) = rows.next().filter(|row| row.is_rigid()) {
                    let mut difference = jacobian(&description, &arms);
                    difference.add_scaled(&row.jacobian, -1.0);
                    row.change += weight * difference.dot(&pair);
                }
            });
        }
    }
}

impl<D: Dim> Block<D> {
    /// The greatest turn in a substep: of either body, or of the anchors round each other.
    pub fn turn_squared(&self, [a, b]: [Packed<D>; 2], scheme: &Scheme) -> f32 {
        let Self { arms, curvature, .. } = *self;
        let travel = (b.linear() + D::spin_cross(b.angular(), arms[1]))
            - (a.linear() + D::spin_cross(a.angular(), arms[0]));
        let spin = max(a.angular().length_squared(), b.angular().length_squared());
        max(spin, travel.length_squared() * curvature * curvature) * scheme.h * scheme.h
    }
}
