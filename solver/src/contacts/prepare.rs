//! Builds a batch's rows from its contacts, and applies the forces of the last step.
#![allow(unsafe_code)]

use super::fields::{gather, gather_offset};
use super::{Bodies, Class, Extra, Head, Point, Rows, Twist, give, prefetch, recip_or_zero};
use crate::scheme::Scheme;
use crate::wide::{Space, WideVector};
use ishigaki_core::lanes::Lanes;
use ishigaki_core::math::Points;

use ishigaki_core::{Contact, RigidBody};

/// Friction acts over the whole patch, whose mean radius is about this share of its corners'.
const PATCH_RADIUS: f32 = 0.55;

/// A preload is cut back at once to this many times what its load explains, so that it cannot throw
/// bodies apart. At 1, each flicker of a load would cut it, and rubble would never stop twitching.
const PRELOAD_LEEWAY: f32 = 2.0;

/// How a contact's coordinates answer an impulse in each of them: `J M⁻¹ Jᵀ`, in blocks.
struct Response<D: Space, L: Lanes> {
    normal: D::PerAxis<D::Linear<L>>,
    coupling: D::PerAxis<D::Spin<L>>,
    /// As many rows are used as there are friction coordinates.
    friction: D::PerAxis<D::Spin<L>>,
}

impl<D: Space, L: Lanes> Response<D, L> {
    #[inline(always)]
    fn of_body(axes: &D::Axes<L>, arm: D::Linear<L>, mobility: &D::Mobility<L>) -> Self {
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
        response.fill_row(0, mobility, &normal_torques, &friction_torques);
        response.fill_row(1, mobility, &normal_torques, &friction_torques);
        if D::AXES == 3 {
            response.fill_row(2, mobility, &normal_torques, &friction_torques);
        }
        response.normal[0][0] = response.normal[0][0] + mobility[0];
        for i in 0..D::AXES - 1 {
            response.friction[i][i] = response.friction[i][i] + mobility[0];
        }
        response
    }

    #[inline(always)]
    fn fill_row(
        &mut self,
        row: usize,
        mobility: &D::Mobility<L>,
        normal_torques: &D::PerAxis<D::Spin<L>>,
        friction_torques: &D::PerAxis<D::Spin<L>>,
    ) {
        let (normal_turn, friction_turn) =
            (D::turn(mobility, normal_torques[row]), D::turn(mobility, friction_torques[row]));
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
    fn of_pair(head: &Head<D, L>) -> Self {
        let mut sum = Self::of_body(&head.axes, head.arms[0], &head.mobility[0]);
        let second = Self::of_body(&head.axes, head.arms[1], &head.mobility[1]);
        for i in 0..D::AXES {
            sum.normal[i] = sum.normal[i] + second.normal[i];
            sum.coupling[i] = sum.coupling[i] + second.coupling[i];
            sum.friction[i] = sum.friction[i] + second.friction[i];
        }
        sum
    }

    /// One mass for all directions of sliding, so that friction opposes the slide exactly. It is
    /// the least of them: a sweep that overshot would be amplified by the next warm start.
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

impl<D: Space, L: Lanes> Rows<'_, D, L> {
    /// `contacts` has one for each lane, and their bodies' indices are valid.
    #[inline(always)]
    pub fn prepare(&mut self, contacts: &[&Contact<D>], bodies: &[RigidBody<D>], scheme: &Scheme) {
        let (head, h) = (&mut *self.head, L::splat(scheme.h));
        prefetch::<_, L>(head);
        head.prepare_body(0, self.class, contacts, bodies);
        head.prepare_body(1, self.class, contacts, bodies);

        let (normal, span) = (
            gather!(contacts: Contact<D>, normal, preload),
            gather!(contacts: Contact<D>, span, friction),
        );
        let (preload, friction) = (normal[D::AXES], span[D::AXES]);
        let (normal, span) =
            (D::Linear::<L>::from_fields(&normal), D::Linear::<L>::from_fields(&span));
        // The offsets wait in `response` until their middle is known.
        let mut middle = D::Linear::<L>::zero();
        for (point, separation) in
            self.points.iter_mut().zip(gather!(contacts: Contact<D>, separations))
        {
            point.separation = separation;
        }
        for (p, point) in self.points.iter_mut().enumerate() {
            // SAFETY: a batch has as many points as each of its contacts.
            let offset = unsafe { gather_offset::<D, L>(contacts, p) };
            point.response = WideVector::from_fields(&offset);
            middle = middle + point.response;
        }
        let share = L::splat(1.0 / self.points.len() as f32);
        middle = middle * share;
        head.axes = D::axes(normal);
        head.arms = [middle, middle - span];
        (head.shift, head.total) = (D::Linear::zero(), L::splat(0.0));
        head.friction = friction;

        let response = Response::of_pair(head);
        let forces = gather!(contacts: Contact<D>, forces);
        let mut radius = L::splat(0.0);
        for (point, force) in self.points.iter_mut().zip(forces) {
            prefetch::<_, L>(point);
            point.prepare(&head.axes, point.response - middle, &response);
            point.impulse = force * h;
            radius = radius + point.lever.dot(point.lever).sqrt();
        }
        let give = give::<D, L>(self.points, self.class, scheme);
        head.preload = preload.above(
            L::splat(0.5 * f32::MAX),
            give,
            preload.least(give * L::splat(PRELOAD_LEEWAY)),
        );
        head.coupling = response.coupling;
        head.slide_mass = response.slide_mass();
        if let [twist] = head.twist.as_mut() {
            let k = &response.friction;
            let radius = radius * share * L::splat(PATCH_RADIUS);
            *twist = Twist { coupling: [k[0][2], k[1][2]], mass: recip_or_zero(k[2][2]), radius };
        }

        let force = D::Linear::<L>::from_fields(&gather!(contacts: Contact<D>, friction_force));
        let torque = D::Spin::<L>::from_fields(&gather!(contacts: Contact<D>, torque));
        // The whole torque of a contact that resists rolling is taken to be against rolling.
        let twisting = if self.class.rolls() { D::Spin::zero() } else { torque };
        head.friction_impulse = D::friction_coordinates(&head.axes, (force, twisting)) * h;
        if let Some(extra) = &mut self.extra {
            **extra = if self.class.rolls() {
                let [limit, ..] = gather!(contacts: Contact<D>, rolling_resistance);
                let turn =
                    D::greatest_turn(&head.mobility[0]) + D::greatest_turn(&head.mobility[1]);
                Extra { limit, strength: recip_or_zero(turn), state: torque * h }
            } else {
                let (slip, turn) = (
                    gather!(contacts: Contact<D>, bond.slip),
                    gather!(contacts: Contact<D>, bond.turn),
                );
                let [.., tension, shear] = gather!(contacts: Contact<D>, bond.slip, bond.tension, bond.shear; skip D::AXES - 2);
                let (slip, turn) = (WideVector::from_fields(&slip), WideVector::from_fields(&turn));
                let state = D::friction_coordinates(&head.axes, (slip, turn));
                Extra { limit: tension * share * h, strength: shear * h, state }
            };
        }
    }

    /// Applies the impulses that the last step ended with.
    #[inline(always)]
    pub fn warm_start(&self, bodies: Bodies<'_, D>) {
        let mut normal = D::Linear::<L>::zero();
        for point in &*self.points {
            normal = normal + point.coordinates(point.impulse);
        }
        let mut impulse = self.head.impulse(normal, self.head.friction_impulse);
        if let (Some(rolling), true) = (&self.extra, self.class.rolls()) {
            impulse.1 = impulse.1 + rolling.state;
        }
        let mut velocities = bodies.velocities(self.head);
        self.head.apply(&mut velocities, impulse);
        bodies.set_velocities(self.head, self.class, velocities);
    }
}

impl<D: Space, L: Lanes> Head<D, L> {
    #[inline(always)]
    fn prepare_body(
        &mut self,
        side: usize,
        class: Class,
        contacts: &[&Contact<D>],
        bodies: &[RigidBody<D>],
    ) {
        let fixed = RigidBody::FIXED;
        let mut lanes = L::Each::<&RigidBody<D>>::filled(&fixed);
        for (lane, body) in lanes.as_mut().iter_mut().enumerate() {
            let index = contacts[lane].bodies[side];
            self.bodies[side].as_mut()[lane] = index;
            if class.moves(side) {
                *body = &bodies[index as usize];
            }
        }
        let bodies = lanes.as_ref();
        // Seven floats take two loads in 3D. In 2D the second is not used.
        self.mobility[side] = D::mobility(
            gather!(bodies: RigidBody<D>, inverse_mass, inverse_inertia),
            gather!(bodies: RigidBody<D>, inverse_mass, inverse_inertia; skip 4 * (D::AXES - 2)),
        );
    }
}

impl<D: Space, L: Lanes> Point<D, L> {
    /// `offset` is from the middle of the points.
    #[inline(always)]
    fn prepare(&mut self, axes: &D::Axes<L>, offset: D::Linear<L>, response: &Response<D, L>) {
        let torque = D::cross_wide(offset, D::normal(axes));
        self.response = response.normal[0];
        for i in 0..D::AXES - 1 {
            self.lever[i] = D::tilt_axis(axes, i).dot(torque);
            self.response = self.response + response.normal[i + 1] * self.lever[i];
        }
        self.mass = recip_or_zero(self.opening(self.response));
    }
}
