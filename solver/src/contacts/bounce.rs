//! Restitution. It is applied after the substeps, which have only stopped the bodies, and takes the
//! speed of impact from their velocities before the step.
#![allow(unsafe_code)]

use super::fields::gather;
use super::{Bodies, Rows};
use crate::scheme::Scheme;
use crate::wide::{Space, SpatialVector, WideVector};
use ishigaki_core::lanes::Lanes;
use ishigaki_core::math::{Points, Vector};
use ishigaki_core::{Contact, RigidBody};

/// Sweeps over the points of one contact, so that a box that lands flat leaves flat.
const SWEEPS: usize = 8;
/// The target speed of a point that does not bounce: so low that its impulse is clamped to zero.
const NO_BOUNCE: f32 = f32::MIN;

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
        let (header, zero) = (&mut *self.header, L::splat(0.0));
        // `acceleration` is that of the bodies towards each other, from gravity and forces.
        let [restitution, acceleration, ..] = L::gather(
            #[inline(always)]
            |i| {
                let [a, b] =
                    contacts[i].bodies.map(|body| before[body as usize].free_acceleration(gravity));
                [contacts[i].late_restitution(), (a - b).dot(contacts[i].normal), 0.0, 0.0]
            },
        );
        let old = [velocity::<D, L>(contacts, before, 0), velocity::<D, L>(contacts, before, 1)];
        let old_speeds = D::normal_coordinates(&header.axes, header.relative(&old));

        // The speed of impact follows from `v² = v₀² + 2 a d`, over the distance that was closed.
        // In semi-implicit Euler the velocity lags the position by half a substep; without the
        // allowance for that, each bounce would lose height.
        let lag = acceleration * L::splat(0.5 * scheme.h);
        let no_bounce = L::splat(NO_BOUNCE);
        let mut targets = [no_bounce; 4];
        for (point, target) in self.points.iter().zip(&mut targets) {
            let (approach, closed) =
                (-point.project(old_speeds), -point.project(header.displacement));
            let impact_speed = ((approach + lag) * (approach + lag)
                + (acceleration + acceleration) * closed)
                .greatest(zero)
                .sqrt();
            let bounces = approach.above(
                L::splat(scheme.bounce_threshold),
                header.total_impulse * restitution,
                zero,
            );
            // A point that is still more than a substep away has not hit anything.
            let arrived =
                (approach * L::splat(scheme.h)).above(point.separation - closed, bounces, zero);
            *target = arrived.above(zero, restitution * impact_speed + lag, no_bounce);
        }

        let mut velocities = bodies.velocities(header);
        let mut speeds = D::normal_coordinates(&header.axes, header.relative(&velocities));
        let mut impulses = [zero; 4];
        for _ in 0..if self.points.len() == 1 { 1 } else { SWEEPS } {
            for ((point, &target), impulse) in self.points.iter().zip(&targets).zip(&mut impulses) {
                let new = (*impulse + point.effective_mass * (target - point.project(speeds)))
                    .greatest(zero);
                speeds = speeds + point.response * (new - *impulse);
                *impulse = new;
            }
        }
        let mut change = D::Linear::<L>::zero();
        for (point, &impulse) in self.points.iter_mut().zip(&impulses) {
            change = change + point.coordinates(impulse);
            // Bodies that fly apart must not be warm-started in the next step.
            point.impulse = impulse.above(zero, zero, point.impulse);
        }
        header.total_impulse = header.total_impulse + change[0];
        header.apply(&mut velocities, D::normal_impulse(&header.axes, change));
        bodies.set_velocities(header, self.class, velocities);
    }
}

#[inline(always)]
fn velocity<D: Space, L: Lanes>(
    contacts: &[&Contact<D>],
    bodies: &[RigidBody<D>],
    side: usize,
) -> SpatialVector<D, L> {
    let mut lanes = L::Each::<&RigidBody<D>>::filled(&bodies[0]);
    for (body, contact) in lanes.as_mut().iter_mut().zip(contacts) {
        *body = &bodies[contact.bodies[side] as usize];
    }
    let bodies = lanes.as_ref();
    let (linear, spin) =
        (gather!(bodies: RigidBody<D>, velocity), gather!(bodies: RigidBody<D>, angular_velocity));
    (WideVector::from_fields(&linear), WideVector::from_fields(&spin))
}
