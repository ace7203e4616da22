//! One Gauss-Seidel iteration on a batch: rolling resistance, non-penetration, then friction.

use super::{Bodies, Class, Extra, Header, Point, Rows, prefetch};
use crate::normal_row::{NormalRow, Parting, Softness};
use crate::scheme::Scheme;
use crate::wide::{Space, SpatialVector, WideVector};
use ishigaki_core::lanes::{Lanes, MAX_LANES};
use ishigaki_core::math::Vector;

/// Iterations over the points of a contact in an impact. With only one, the first point would spin
/// a box that lands flat, and friction would turn the spin into a skid.
const IMPACT_ITERATIONS: usize = 6;

/// A contact has converged when a sweep changes its bodies' speed by less than this many of their
/// radii a second.
const CONVERGED_RATE: f32 = 0.1;

/// What a sweep does.
#[derive(Clone, Copy)]
pub(crate) struct Sweep {
    /// Whether it pushes overlaps apart. A relaxing sweep only stops bodies from approaching.
    pub use_bias: bool,
    /// How many sweeps of its kind have come before it in this substep.
    pub iteration: usize,
}

impl<D: Space, L: Lanes> Rows<'_, D, L> {
    /// [`sweep`](Self::sweep) for the commonest batches, with the same bits. Returns whether this is one.
    ///
    /// Each gets a copy of the code with its loops unrolled and its branches gone, which saves a tenth of
    /// the time. That is only for the widest lanes, where the size of the code matters least.
    #[inline(always)]
    pub fn sweep_if_plain(&mut self, bodies: Bodies<'_, D>, sweep: Sweep, scheme: &Scheme) -> bool {
        (const { L::COUNT == MAX_LANES })
            && scheme.parting.is_none()
            && !scheme.converges
            && (D::AXES == 3 && self.sweep_if_plain_with::<4>(bodies, sweep, scheme)
                || self.sweep_if_plain_with::<2>(bodies, sweep, scheme)
                || self.sweep_if_plain_with::<1>(bodies, sweep, scheme))
    }

    #[inline(always)]
    fn sweep_if_plain_with<const POINTS: usize>(
        &mut self,
        bodies: Bodies<'_, D>,
        sweep: Sweep,
        scheme: &Scheme,
    ) -> bool {
        let class = Class(Class::PLAIN << 2 | (POINTS - 1) as u8);
        if self.class != class {
            return false;
        }
        let (header, points) = (&mut *self.header, &mut self.points[..POINTS]);
        let mut rows = Rows { class, header, points, extra: None };
        let (still, scheme) =
            (None::<fn(_) -> _>, &Scheme { parting: None, converges: false, ..*scheme });
        if sweep.use_bias {
            rows.sweep(bodies, still, Sweep { use_bias: true, ..sweep }, scheme);
        } else {
            rows.sweep(bodies, still, Sweep { use_bias: false, ..sweep }, scheme);
        }
        true
    }

    /// Returns whether some contact was far from solved, if the scheme needs to know.
    ///
    /// `surface_velocity` gives that of a lane's contact, if any lane has one. So few do that it
    /// gets no room in the rows.
    #[inline(always)]
    pub fn sweep(
        &mut self,
        bodies: Bodies<'_, D>,
        surface_velocity: Option<impl Fn(usize) -> D::Vector>,
        sweep: Sweep,
        scheme: &Scheme,
    ) -> bool {
        let header = &mut *self.header;
        let zero = L::splat(0.0);
        prefetch::<_, L>(header);
        let after_move = !sweep.use_bias && sweep.iteration == 0;
        if after_move {
            header.displacement =
                D::normal_coordinates(&header.axes, header.relative(&bodies.displacements(header)));
        }
        let softness =
            if sweep.use_bias { self.class.softness(scheme) } else { Softness::RIGID }.splat::<L>();
        let mut row = NormalRow {
            softness,
            inverse_h: L::splat(scheme.inverse_h),
            max_push_speed: L::splat(scheme.max_push_speed) + softness.bias_rate * header.preload,
            parting: scheme.parting.filter(|_| sweep.use_bias).map(Parting::splat),
            speculative_above: zero,
            min_impulse: zero,
        };
        let mut velocities = bodies.velocities(header);
        let mut bond = None;
        if let Some(extra) = &mut self.extra {
            if self.class.is_bonded() {
                // Mortar is a spring across an open gap too, and may pull.
                (row.speculative_above, row.min_impulse) = (L::splat(f32::INFINITY), -extra.limit);
                row.parting = None;
                // The slip must follow the bodies through the step. Pulled back in every substep by
                // what it was at the start, a stiff bond would overshoot, and shake itself apart.
                let mut slip = extra.state;
                if sweep.use_bias {
                    let moved = header.relative(&bodies.displacements(header));
                    slip = slip + D::friction_coordinates(&header.axes, moved);
                }
                bond = Some((extra.strength, slip));
            } else {
                header.solve_rolling(extra, self.points, &mut velocities);
            }
        }

        let relative = header.relative(&velocities);
        let iterations = match self.points.len() {
            2.. if self.class.is_impact() => IMPACT_ITERATIONS,
            // These pass a blow on. With one iteration, a column that lands is left swaying.
            points if scheme.converges => points,
            _ => 1,
        };
        let (change, load) =
            header.solve_points(self.points, &row, relative, iterations, !sweep.use_bias);
        if !sweep.use_bias {
            header.total_impulse = header.total_impulse + if after_move { load } else { change[0] };
        }

        // The bias tilts a face, and with no friction to answer that, a dry wall flutters. At a point
        // or an edge it is not needed, and would roll the balls that a strained joint pulls at, for
        // ever. So there it waits for the relaxing sweep, unless the sweeps are repeated.
        let is_repeated = scheme.converges || scheme.biased_sweeps > 1;
        let impulse = if !sweep.use_bias || self.points.len() > 2 || is_repeated || bond.is_some() {
            let mut sliding = relative;
            if let Some(surface_velocity) = surface_velocity {
                // Subtracting 0 leaves the other lanes every bit, where adding it would make −0 into 0.
                let opposite = L::gather(
                    #[inline(always)]
                    |lane| {
                        let velocity = D::Vector::ZERO - surface_velocity(lane);
                        [velocity.get(0), velocity.get(1), velocity.get(2), 0.0]
                    },
                );
                sliding.0 = sliding.0 - D::Linear::<L>::from_fields(&opposite);
            }
            let friction = header.solve_friction(sliding, change, load, bond, softness);
            header.impulse(change, friction)
        } else {
            D::normal_impulse(&header.axes, change)
        };
        header.apply(&mut velocities, impulse);
        bodies.set_velocities(header, self.class, velocities);
        scheme.converges && header.is_significant(impulse.0, self.class)
    }
}

impl<D: Space, L: Lanes> Header<D, L> {
    /// Whether, in any lane, an impulse changes the bodies' speed by much for their size.
    #[inline(always)]
    fn is_significant(&self, impulse: D::Linear<L>, class: Class) -> bool {
        // The centre of an immovable body may be anywhere.
        let [a, b] = [usize::from(!class.moves(0)), usize::from(class.moves(1))];
        let (a, b) = (self.arms[a], self.arms[b]);
        let least = a.dot(a).least(b.dot(b)) * L::splat(CONVERGED_RATE * CONVERGED_RATE);
        let change = impulse * (self.inverse_mass[0][0] + self.inverse_mass[1][0]);
        let mut any = false;
        L::scatter(
            [change.dot(change) - least; 4],
            #[inline(always)]
            |_, [excess, ..]| any |= excess > 0.0,
        );
        any
    }

    /// Rolling resistance: a torque against the relative spin, bounded by the load.
    #[inline(always)]
    fn solve_rolling(
        &self,
        rolling: &mut Extra<D, L>,
        points: &[Point<D, L>],
        velocities: &mut [SpatialVector<D, L>; 2],
    ) {
        let mut load = L::splat(0.0);
        for point in points {
            load = load + point.impulse;
        }
        let spin = velocities[1].1 - velocities[0].1;
        let impulse = (rolling.state - spin * rolling.strength).capped(rolling.limit * load);
        self.apply(velocities, (D::Linear::zero(), impulse - rolling.state));
        rolling.state = impulse;
    }

    /// Non-penetration, given the bodies' `relative` velocity. Returns the change in the impulse,
    /// in normal coordinates, for the caller to apply; and the load, which is the sum of the
    /// points' accumulated impulses.
    #[inline(always)]
    fn solve_points(
        &self,
        points: &mut [Point<D, L>],
        row: &NormalRow<L>,
        relative: SpatialVector<D, L>,
        iterations: usize,
        backwards: bool,
    ) -> (D::Linear<L>, L) {
        let mut speeds = D::normal_coordinates(&self.axes, relative);
        let mut displacement = self.displacement;
        displacement[0] = displacement[0] - self.preload;
        let (mut change, mut load) = (D::Linear::<L>::zero(), L::splat(0.0));
        for _ in 0..iterations {
            load = L::splat(0.0);
            for rank in 0..points.len() {
                let point = &mut points[if backwards { points.len() - 1 - rank } else { rank }];
                prefetch::<_, L>(point);
                let gap = point.separation + point.project(displacement);
                let impulse =
                    row.solve(point.impulse, point.effective_mass, gap, point.project(speeds));
                let added = impulse - point.impulse;
                point.impulse = impulse;
                speeds = speeds + point.response * added;
                change = change + point.coordinates(added);
                load = load + impulse;
            }
        }
        (change, load)
    }

    /// Coulomb friction: stops the sliding with an impulse of at most `friction × load`, and
    /// returns the change in that impulse.
    ///
    /// `relative` is the velocity from before the normal rows added `normal_change`; a `bond` is
    /// its greatest shear and its slip.
    #[inline(always)]
    fn solve_friction(
        &mut self,
        relative: SpatialVector<D, L>,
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
            speeds = speeds * softness.mass_scale + slip * softness.bias_rate;
            new = new * softness.mass_scale;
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
            new[2] = (new[2] - speed * twist.effective_mass).greatest(-limit).least(limit);
        }
        self.friction_impulse = new;
        new - old
    }
}
