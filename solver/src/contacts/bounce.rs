//! Restitution, applied once the step has brought the bodies together.
#![allow(unsafe_code)]

use super::fields::gather;
use super::{Bodies, Rows};
use crate::scheme::Scheme;
use crate::wide::{Screw, Space, WideVector};
use ishigaki_core::lanes::Lanes;
use ishigaki_core::math::{Points, Vector};
use ishigaki_core::{Contact, RigidBody};

/// Sweeps over the points of one contact, so that a box that lands flat leaves flat.
const SWEEPS: usize = 8;

impl<D: Space, L: Lanes> Rows<'_, D, L> {
    /// `before` holds the bodies as they were when the step began.
    #[inline(always)]
    pub fn bounce(
        &mut self,
        bodies: Bodies<'_, D>,
        contacts: &[&Contact<D>],
        before: &[RigidBody<D>],
        gravity: D::Vector,
        scheme: &Scheme,
    ) {
        let (head, zero) = (&mut *self.head, L::splat(0.0));
        let [restitution, pull, ..] = L::gather(
            #[inline(always)]
            |i| {
                let [a, b] =
                    contacts[i].bodies.map(|body| before[body as usize].free_acceleration(gravity));
                [contacts[i].restitution, (a - b).dot(contacts[i].normal), 0.0, 0.0]
            },
        );
        let old = [velocity::<D, L>(contacts, before, 0), velocity::<D, L>(contacts, before, 1)];
        let old_speeds = D::normal_coordinates(&head.axes, head.relative(&old));

        // The integrator's velocity lags its position by half a substep of `pull`. Allowing for
        // that, and for the speed gained over the gap, makes a bounce keep its height.
        let lag = pull * L::splat(0.5 * scheme.h);
        let never = L::splat(f32::MIN);
        let mut targets = [never; 4];
        for (point, target) in self.points.iter().zip(&mut targets) {
            let (approach, closed) = (-point.opening(old_speeds), -point.opening(head.shift));
            let meeting = ((approach + lag) * (approach + lag) + (pull + pull) * closed)
                .greatest(zero)
                .sqrt();
            let bounces =
                approach.above(L::splat(scheme.bounce_threshold), head.total * restitution, zero);
            // A corner that is still well clear has not hit anything.
            let arrived =
                (approach * L::splat(scheme.h)).above(point.separation - closed, bounces, zero);
            *target = arrived.above(zero, restitution * meeting + lag, never);
        }

        let mut velocities = bodies.velocities(head);
        let mut speeds = D::normal_coordinates(&head.axes, head.relative(&velocities));
        let mut impulses = [zero; 4];
        for _ in 0..if self.points.len() == 1 { 1 } else { SWEEPS } {
            for ((point, &target), impulse) in self.points.iter().zip(&targets).zip(&mut impulses) {
                let new = (*impulse + point.mass * (target - point.opening(speeds))).greatest(zero);
                speeds = speeds + point.response * (new - *impulse);
                *impulse = new;
            }
        }
        let mut change = D::Linear::<L>::zero();
        for (point, &impulse) in self.points.iter_mut().zip(&impulses) {
            change = change + point.coordinates(impulse);
            // Bodies that fly apart carry no load into the next step.
            point.impulse = impulse.above(zero, zero, point.impulse);
        }
        head.total = head.total + change[0];
        head.apply(&mut velocities, D::normal_impulse(&head.axes, change));
        bodies.set_velocities(head, self.class, velocities);
    }
}

#[inline(always)]
fn velocity<D: Space, L: Lanes>(
    contacts: &[&Contact<D>],
    bodies: &[RigidBody<D>],
    side: usize,
) -> Screw<D, L> {
    let mut lanes = L::Each::<&RigidBody<D>>::filled(&bodies[0]);
    for (body, contact) in lanes.as_mut().iter_mut().zip(contacts) {
        *body = &bodies[contact.bodies[side] as usize];
    }
    let bodies = lanes.as_ref();
    let (linear, spin) =
        (gather!(bodies: RigidBody<D>, velocity), gather!(bodies: RigidBody<D>, angular_velocity));
    (WideVector::from_fields(&linear), WideVector::from_fields(&spin))
}
