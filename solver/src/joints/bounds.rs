//! The impulses that a joint may have: each row's bounds, a bundle's length, and the joint's caps.

use super::blocks::Block;
use super::row::SolverRow;
use crate::scheme::Scheme;
use ishigaki_core::Dim;
use ishigaki_core::math::{Vector, clamp, max, min, sqrt};

/// An impulse that is this share of its bound has reached it, give or take rounding.
pub(super) const AT_BOUND: f32 = 0.9999;
/// A row is taken so far past its bound that rounding cannot leave it short of one of zero.
const PAST_BOUND: f32 = 1.0 + 4.0 * f32::EPSILON;
/// A change of speed that is not worth solving the system again for, in m/s or rad/s. It opens a
/// joint by 0.04 mm in one substep, and the next one allows for it.
const SPEED_TOLERANCE: f32 = 0.01;

/// The greatest impulse, and angular impulse, of a joint's rows together.
#[derive(Clone, Copy)]
pub(super) struct Caps {
    impulses: [f32; 2],
    pub reached: [bool; 2],
}

impl Caps {
    pub fn new(impulses: [f32; 2]) -> Self {
        Self { impulses, reached: [false; 2] }
    }

    pub fn exist(&self) -> bool {
        self.impulses != [f32::INFINITY; 2]
    }

    /// Bundles the rows that have no bound but a cap, so that the joint slips along the pull.
    pub fn bundle<D: Dim>(&self, rows: &mut [SolverRow<D>]) {
        for row in rows.iter_mut().filter(|row| self.exist() && !row.is_bounded()) {
            if self.impulses[usize::from(row.is_angle)] < f32::INFINITY {
                row.bundle = u8::MAX - u8::from(row.is_angle);
            }
        }
    }

    pub fn covers<D: Dim>(&self, row: &SolverRow<D>) -> bool {
        self.impulses[usize::from(row.is_angle)] < f32::INFINITY
    }
}

pub(super) fn are_bundled<D: Dim>(row: &SolverRow<D>, next: &SolverRow<D>) -> bool {
    row.bundle != 0 && row.bundle == next.bundle
}

impl<D: Dim> SolverRow<D> {
    /// Whether so much impulse would disturb the rest of the system.
    #[inline(always)]
    pub fn is_disturbed_by(&self, impulse: f32, scheme: &Scheme) -> bool {
        let unit = if self.is_angle { 1.0 } else { scheme.length_unit };
        impulse.abs() * self.diagonal > SPEED_TOLERANCE * unit
    }

    /// Makes the change lead to `impulse`. Returns whether that is much of a difference.
    #[inline(always)]
    fn redirect(&mut self, impulse: f32, scheme: &Scheme) -> bool {
        let wanted = core::mem::replace(&mut self.change, impulse - self.impulse);
        self.is_disturbed_by(wanted - self.change, scheme)
    }

    #[inline(always)]
    fn wanted(&self) -> f32 {
        self.impulse + self.change
    }
}

impl<D: Dim> Block<D> {
    /// Cuts the `change` of each of its `rows` back to what is allowed, and notes which then are at a
    /// bound. Returns whether it cut much.
    pub fn project(&mut self, rows: &mut [SolverRow<D>], scheme: &Scheme) -> bool {
        let mut is_cut = false;
        for bundle in rows.chunk_by_mut(are_bundled) {
            let [least, most] = bundle[0].bounds;
            if !bundle[0].is_bounded() {
                bundle.iter_mut().for_each(|row| row.is_at_bound = false);
            } else if let [row] = bundle {
                let wanted = row.wanted();
                row.is_at_bound = wanted <= least * AT_BOUND || wanted >= most * AT_BOUND;
                is_cut |= row.redirect(clamp(wanted, least, most), scheme);
            } else {
                let size =
                    sqrt(bundle.iter().fold(0.0, |sum, row| sum + row.wanted() * row.wanted()));
                for row in bundle {
                    row.is_at_bound = size >= most * AT_BOUND;
                    is_cut |= size > most && row.redirect(row.wanted() * (most / size), scheme);
                }
            }
        }
        if self.caps.exist() {
            let (force, torque) = self.load(rows, |_, row| row.wanted());
            let (sizes, caps) = ([force.length(), torque.length()], self.caps.impulses);
            self.caps.reached = [0, 1].map(|kind| sizes[kind] >= caps[kind] * AT_BOUND);
            for row in rows {
                let kind = usize::from(row.is_angle);
                row.is_at_bound |= self.caps.reached[kind];
                is_cut |= sizes[kind] > caps[kind]
                    && row.redirect(row.wanted() * (caps[kind] / sizes[kind]), scheme);
            }
        }
        is_cut
    }

    /// The share of their `change` that takes its `rows` to a cap, or 1 if they stay within both.
    pub fn share_to_cap(&self, rows: &[SolverRow<D>]) -> f32 {
        if !self.caps.exist() {
            return 1.0;
        }
        let (now, change) =
            (self.load(rows, |_, row| row.impulse), self.load(rows, |_, row| row.change));
        let [force, torque] = self.caps.impulses;
        let shares =
            [share_to_length(now.0, change.0, force), share_to_length(now.1, change.1, torque)];
        // The rows of a cap that has been reached are held, and it is only rounding if they change.
        (0..2)
            .filter(|&kind| !self.caps.reached[kind])
            .fold(1.0, |least, kind| min(shares[kind], least))
    }
}

/// The share of their `change` that takes the first of some `rows` to its bound, or 1 if none gets
/// there. Bundles are not counted.
pub(super) fn share_to_bounds<D: Dim>(rows: &[SolverRow<D>]) -> f32 {
    let moving = rows.iter().filter(|row| row.bundle == 0 && row.change != 0.0);
    moving.fold(1.0, |least, row| {
        let way = row.bounds[usize::from(row.change > 0.0)] - row.impulse;
        min(way / row.change * PAST_BOUND, least)
    })
}

/// The positive root of `|now + share × change| = length`, or 1 if that is less.
fn share_to_length<V: Vector>(now: V, change: V, length: f32) -> f32 {
    let (square, outward) = (change.length_squared(), now.dot(change));
    let spare = length * length - now.length_squared();
    if square == 0.0 || square + 2.0 * outward < spare {
        return 1.0;
    }
    let middle = outward / square;
    sqrt(middle * middle + max(spare, 0.0) / square) - middle
}
