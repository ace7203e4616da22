//! Builds a batch's rows from its contacts, and warm-starts them with the forces of the last step.
#![allow(unsafe_code)]

use super::fields::{gather, gather_offset};
use super::{Bodies, Extra, Header, Point, Rows, Twist, compression, prefetch, recip_or_zero};
use crate::scheme::Scheme;
use crate::wide::{Space, WideVector};
use ishigaki_core::lanes::Lanes;
use ishigaki_core::math::Points;
use ishigaki_core::{Contact, RigidBody, friction_shares};

/// Friction acts over the whole patch, whose mean radius is about this share of its corners'.
const PATCH_RADIUS: f32 = 0.55;

/// A preload is capped at this many times the compression under its present load, so that it cannot
/// throw bodies apart when the load goes. At 1, every fluctuation of a load would cut it, and
/// rubble would never come to rest.
const MAX_PRELOAD_RATIO: f32 = 2.0;

/// `J M⁻¹ Jᵀ`, in blocks: the change in a contact's coordinates per unit of impulse in each.
struct InverseEffectiveMass<D: Space, L: Lanes> {
    normal: D::PerAxis<D::Linear<L>>,
    coupling: D::PerAxis<D::Spin<L>>,
    /// As many rows are used as there are friction coordinates.
    friction: D::PerAxis<D::Spin<L>>,
}

impl<D: Space, L: Lanes> InverseEffectiveMass<D, L> {
    #[inline(always)]
    fn of_body(axes: &D::Axes<L>, arm: D::Linear<L>, inverse_mass: &D::InverseMass<L>) -> Self {
        // The torque on the body per impulse in each coordinate.
        let mut normal_torques = D::per_axis(D::cross_wide(arm, D::normal(axes)));
        let mut friction_torques = D::per_axis(D::twist_axis(axes));
        for i in 0..D::AXES - 1 {
            normal_torques[i + 1] = D::tilt_axis(axes, i);
            friction_torques[i] = D::cross_wide(arm, D::tangent(axes, i));
        }
        let (normal, spin) =
            (D::per_axis(D::Linear::<L>::zero()), D::per_axis(D::Spin::<L>::zero()));
        let mut response = Self { normal, coupling: spin, friction: spin };
        // Unrolled by hand: the compiler finds the loop too long, and would keep it all in memory.
        response.fill_row(0, inverse_mass, &normal_torques, &friction_torques);
        response.fill_row(1, inverse_mass, &normal_torques, &friction_torques);
        if D::AXES == 3 {
            response.fill_row(2, inverse_mass, &normal_torques, &friction_torques);
        }
        response.normal[0][0] = response.normal[0][0] + inverse_mass[0];
        for i in 0..D::AXES - 1 {
            response.friction[i][i] = response.friction[i][i] + inverse_mass[0];
        }
        response
    }

    #[inline(always)]
    fn fill_row(
        &mut self,
        row: usize,
        inverse_mass: &D::InverseMass<L>,
        normal_torques: &D::PerAxis<D::Spin<L>>,
        friction_torques: &D::PerAxis<D::Spin<L>>,
    ) {
        let (normal_turn, friction_turn) = (
            D::apply_inverse_inertia(inverse_mass, normal_torques[row]),
            D::apply_inverse_inertia(inverse_mass, friction_torques[row]),
        );
        for i in 0..D::AXES {
            self.normal[row][i] =
                if i < row { self.normal[i][row] } else { normal_torques[i].dot(normal_turn) };
        }
        for i in 0..D::Spin::<L>::LEN {
            self.coupling[row][i] = friction_torques[i].dot(normal_turn);
            self.friction[row][i] = friction_torques[i].dot(friction_turn);
        }
    }

    #[inline(always)]
    fn of_pair(header: &Header<D, L>) -> Self {
        let mut sum = Self::of_body(&header.axes, header.arms[0], &header.inverse_mass[0]);
        let second = Self::of_body(&header.axes, header.arms[1], &header.inverse_mass[1]);
        for i in 0..D::AXES {
            sum.normal[i] = sum.normal[i] + second.normal[i];
            sum.coupling[i] = sum.coupling[i] + second.coupling[i];
            sum.friction[i] = sum.friction[i] + second.friction[i];
        }
        sum
    }

    /// One effective mass for all directions of sliding, so that friction opposes the slide
    /// exactly. It is a lower bound, by Gershgorin's theorem: a sweep that overshot would be
    /// amplified by the next warm start.
    #[inline(always)]
    fn slide_mass(&self) -> L {
        let k = &self.friction;
        recip_or_zero(if D::AXES == 2 {
            k[0][0]
        } else {
            k[0][0].greatest(k[1][1]) + k[0][1].greatest(-k[0][1])
        })
    }
}

/// The preload for this step: the `stored` one, capped; or for a contact that is
/// [marked steady](Contact::mark_steady), its whole `compression` at once.
#[inline(always)]
fn starting_preload<D: Space, L: Lanes>(stored: L, compression: L) -> L {
    // Lanes have no test for equality, and no real preload comes near half of the mark.
    let steady_above = L::splat(0.5 * Contact::<D>::STEADY_PRELOAD);
    stored.above(steady_above, compression, stored.least(compression * L::splat(MAX_PRELOAD_RATIO)))
}

impl<D: Space, L: Lanes> Rows<'_, D, L> {
    /// `contacts` has one for each lane, and their bodies' indices are valid.
    #[inline(always)]
    pub fn prepare(&mut self, contacts: &[&Contact<D>], bodies: &[RigidBody<D>], scheme: &Scheme) {
        let (header, h) = (&mut *self.header, L::splat(scheme.h));
        prefetch::<_, L>(header);
        let has_mass = |side| self.class.moves(side) || scheme.held_bodies_keep_mass;
        header.prepare_body(0, has_mass(0), contacts, bodies);
        header.prepare_body(1, has_mass(1), contacts, bodies);

        let (normal, span) = (
            gather!(contacts: Contact<D>, normal, preload),
            gather!(contacts: Contact<D>, span, friction),
        );
        let (preload, friction) = (normal[D::AXES], span[D::AXES]);
        let (normal, span) =
            (D::Linear::<L>::from_fields(&normal), D::Linear::<L>::from_fields(&span));
        // `response` holds each point's offset until their middle is known.
        for (point, separation) in
            self.points.iter_mut().zip(gather!(contacts: Contact<D>, separations))
        {
            point.separation = separation;
        }
        for (p, point) in self.points.iter_mut().enumerate() {
            // SAFETY: a batch has as many points as each of its contacts.
            let offset = unsafe { gather_offset::<D, L>(contacts, p) };
            point.response = WideVector::from_fields(&offset);
        }
        let shares = friction_shares(
            self.points.len(),
            #[inline(always)]
            |p| {
                let apart = self.points[p].response - self.points[0].response;
                (self.points[p].separation, apart.dot(apart))
            },
        );
        let mut middle = D::Linear::<L>::zero();
        for (point, share) in self.points.iter().zip(shares) {
            middle = middle + point.response * share;
        }
        header.axes = D::axes(normal);
        header.arms = [middle, middle - span];
        (header.displacement, header.total_impulse) = (D::Linear::zero(), L::splat(0.0));
        header.friction = friction;

        // One non-penetration row for each point.
        let response = InverseEffectiveMass::of_pair(header);
        let forces = gather!(contacts: Contact<D>, forces);
        let mut radius = L::splat(0.0);
        for ((point, force), share) in self.points.iter_mut().zip(forces).zip(shares) {
            prefetch::<_, L>(point);
            point.prepare(&header.axes, point.response - middle, &response);
            point.impulse = force * h;
            radius = radius + point.lever.dot(point.lever).sqrt() * share;
        }
        let compression = compression::<D, L>(self.points, self.class, scheme);
        header.preload = starting_preload::<D, L>(preload, compression);

        // Friction: one row for each tangent, and in 3D one against twisting, at the middle.
        header.coupling = response.coupling;
        header.slide_mass = response.slide_mass();
        if let [twist] = header.twist.as_mut() {
            let k = &response.friction;
            let radius = radius * L::splat(PATCH_RADIUS);
            *twist = Twist {
                coupling: [k[0][2], k[1][2]],
                effective_mass: recip_or_zero(k[2][2]),
                radius,
            };
        }

        // The stored forces are in the world's axes, so they survive a change of tangents.
        let force = D::Linear::<L>::from_fields(&gather!(contacts: Contact<D>, friction_force));
        let torque = D::Spin::<L>::from_fields(&gather!(contacts: Contact<D>, torque));
        // The whole torque of a contact that resists rolling is taken to be against rolling.
        let twisting = if self.class.rolls() { D::Spin::zero() } else { torque };
        header.friction_impulse = D::friction_coordinates(&header.axes, (force, twisting)) * h;
        if let Some(extra) = &mut self.extra {
            **extra = if self.class.rolls() {
                let [limit, ..] = gather!(contacts: Contact<D>, rolling_resistance);
                let turn = D::inverse_inertia_bound(&header.inverse_mass[0])
                    + D::inverse_inertia_bound(&header.inverse_mass[1]);
                Extra { limit, strength: recip_or_zero(turn), state: torque * h }
            } else {
                let (slip, turn) = (
                    gather!(contacts: Contact<D>, bond.slip),
                    gather!(contacts: Contact<D>, bond.turn),
                );
                let [.., tension, shear] = gather!(
                    contacts: Contact<D>, bond.slip, bond.tension, bond.shear; skip D::AXES - 2
                );
                let (slip, turn) = (WideVector::from_fields(&slip), WideVector::from_fields(&turn));
                let state = D::friction_coordinates(&header.axes, (slip, turn));
                let share = L::splat(1.0 / self.points.len() as f32);
                Extra { limit: tension * share * h, strength: shear * h, state }
            };
        }
    }

    /// The warm start of the first substep: applies the impulses that the last step ended with.
    #[inline(always)]
    pub fn warm_start(&self, bodies: Bodies<'_, D>) {
        let mut normal = D::Linear::<L>::zero();
        for point in &*self.points {
            normal = normal + point.coordinates(point.impulse);
        }
        let mut impulse = self.header.impulse(normal, self.header.friction_impulse);
        if let (Some(rolling), true) = (&self.extra, self.class.rolls()) {
            impulse.1 = impulse.1 + rolling.state;
        }
        let mut velocities = bodies.velocities(self.header);
        self.header.apply(&mut velocities, impulse);
        bodies.set_velocities(self.header, self.class, velocities);
    }
}

impl<D: Space, L: Lanes> Header<D, L> {
    #[inline(always)]
    fn prepare_body(
        &mut self,
        side: usize,
        has_mass: bool,
        contacts: &[&Contact<D>],
        bodies: &[RigidBody<D>],
    ) {
        let fixed = RigidBody::FIXED;
        let mut lanes = L::Each::<&RigidBody<D>>::filled(&fixed);
        for (lane, body) in lanes.as_mut().iter_mut().enumerate() {
            let index = contacts[lane].bodies[side];
            self.bodies[side].as_mut()[lane] = index;
            if has_mass {
                *body = &bodies[index as usize];
            }
        }
        let bodies = lanes.as_ref();
        // Seven floats take two loads in 3D. In 2D the second is not used.
        self.inverse_mass[side] = D::inverse_mass(
            gather!(bodies: RigidBody<D>, inverse_mass, inverse_inertia),
            gather!(bodies: RigidBody<D>, inverse_mass, inverse_inertia; skip 4 * (D::AXES - 2)),
        );
    }
}

impl<D: Space, L: Lanes> Point<D, L> {
    /// `offset` is from the middle of the points.
    #[inline(always)]
    fn prepare(
        &mut self,
        axes: &D::Axes<L>,
        offset: D::Linear<L>,
        response: &InverseEffectiveMass<D, L>,
    ) {
        let torque = D::cross_wide(offset, D::normal(axes));
        self.response = response.normal[0];
        for i in 0..D::AXES - 1 {
            self.lever[i] = D::tilt_axis(axes, i).dot(torque);
            self.response = self.response + response.normal[i + 1] * self.lever[i];
        }
        self.effective_mass = recip_or_zero(self.project(self.response));
    }
}
