//! One Gauss-Seidel visit to a batch.

use super::{Bodies, Head, Rows, prefetch};
use crate::normal_row::{NormalRow, Softness};
use crate::scheme::Scheme;
use crate::wide::{Screw, Space, WideVector};
use ishigaki_core::lanes::Lanes;

/// How often a sweep goes round the points of a contact in an impact. Once, and the first point
/// would spin a box that lands flat, and friction would turn the spin into a skid.
const IMPACT_ROUNDS: usize = 6;

/// What a sweep does.
#[derive(Clone, Copy)]
pub(crate) struct Sweep {
    /// Pushes overlaps apart; otherwise it only stops approach.
    pub pushes: bool,
    /// The bodies have moved since the last sweep.
    pub after_move: bool,
    /// The last sweep of its substep.
    pub last: bool,
}

impl<D: Space, L: Lanes> Rows<'_, D, L> {
    #[inline(always)]
    pub fn sweep(&mut self, bodies: Bodies<'_, D>, sweep: Sweep, scheme: &Scheme) {
        let head = &mut *self.head;
        let zero = L::splat(0.0);
        prefetch::<_, L>(head);
        if sweep.after_move {
            head.shift = D::normal_coordinates(&head.axes, head.relative(&bodies.shifts(head)));
        }
        let softness = if sweep.pushes { scheme.softness } else { Softness::RIGID }.splat::<L>();
        let mut row = NormalRow {
            softness,
            inverse_h: L::splat(scheme.inverse_h),
            max_push: L::splat(scheme.max_push) + softness.rate * head.preload,
            open_above: zero,
            floor: zero,
        };
        let mut velocities = bodies.velocities(head);
        let mut bond = None;
        if let Some(extra) = &mut self.extra {
            if self.class.is_bonded() {
                (row.open_above, row.floor) = (L::splat(f32::INFINITY), -extra.limit);
                bond = Some((extra.strength, extra.state));
            } else {
                let mut load = zero;
                for point in &*self.points {
                    load = load + point.impulse;
                }
                let rolling = velocities[1].1 - velocities[0].1;
                let impulse = (extra.state - rolling * extra.strength).capped(extra.limit * load);
                head.apply(&mut velocities, (D::Linear::zero(), impulse - extra.state));
                extra.state = impulse;
            }
        }

        let relative = head.relative(&velocities);
        let mut speeds = D::normal_coordinates(&head.axes, relative);
        let mut shift = head.shift;
        shift[0] = shift[0] - head.preload;
        let (mut change, mut load) = (D::Linear::<L>::zero(), zero);
        for _ in 0..if self.class.is_lively() && self.points.len() > 1 { IMPACT_ROUNDS } else { 1 }
        {
            load = zero;
            for point in &mut *self.points {
                prefetch::<_, L>(point);
                let gap = point.separation + point.opening(shift);
                let impulse = row.solve(point.impulse, point.mass, gap, point.opening(speeds));
                let added = impulse - point.impulse;
                point.impulse = impulse;
                speeds = speeds + point.response * added;
                change = change + point.coordinates(added);
                load = load + impulse;
            }
        }
        if sweep.last {
            head.total = head.total + load;
        }

        let impulse = if !sweep.pushes || scheme.friction_while_pushing || bond.is_some() {
            let friction = head.solve_friction(relative, change, load, bond, softness);
            head.impulse(change, friction)
        } else {
            D::normal_impulse(&head.axes, change)
        };
        head.apply(&mut velocities, impulse);
        bodies.set_velocities(head, self.class, velocities);
    }
}

impl<D: Space, L: Lanes> Head<D, L> {
    /// Returns the change in the friction impulse. `relative` is the velocity from before the
    /// normal rows added `normal_change`; a `bond` is its greatest shear and its slip.
    #[inline(always)]
    fn solve_friction(
        &mut self,
        relative: Screw<D, L>,
        normal_change: D::Linear<L>,
        load: L,
        bond: Option<(L, D::Spin<L>)>,
        softness: Softness<L>,
    ) -> D::Spin<L> {
        let mut speeds = D::friction_coordinates(&self.axes, relative);
        for i in 0..D::AXES {
            speeds = speeds + self.coupling[i] * normal_change[i];
        }
        let old = self.friction_impulse;
        let (mut new, mut limit) = (old, self.friction * load);
        if let Some((shear, slip)) = bond {
            // Mortar pulls a slip back, with the spring of the normal rows.
            limit = limit.greatest(L::splat(0.0)) + shear;
            speeds = speeds * softness.firmness + slip * softness.rate;
            new = new * softness.firmness;
        }

        let mut slide = D::Tangential::<L>::zero();
        for i in 0..D::AXES - 1 {
            slide[i] = new[i] - speeds[i] * self.slide_mass;
        }
        slide = slide.capped(limit);
        for i in 0..D::AXES - 1 {
            new[i] = slide[i];
        }
        if let [twist] = self.twist.as_ref() {
            let speed = speeds[2]
                + twist.coupling[0] * (new[0] - old[0])
                + twist.coupling[1] * (new[1] - old[1]);
            let limit = limit * twist.radius;
            new[2] = (new[2] - speed * twist.mass).greatest(-limit).least(limit);
        }
        self.friction_impulse = new;
        new - old
    }
}
