//! Writes what a batch has found back to its contacts.
#![allow(unsafe_code)]

use super::fields::gather;
use super::{Rows, give};
use crate::scheme::Scheme;
use crate::wide::{Space, WideVector};
use ishigaki_core::Contact;
use ishigaki_core::lanes::Lanes;
use ishigaki_core::math::{Points, Vector};

impl<D: Space, L: Lanes> Rows<'_, D, L> {
    /// `contacts` is indexed by lane.
    #[inline(always)]
    pub fn store(
        &self,
        contacts: &mut impl core::ops::IndexMut<usize, Output = Contact<D>>,
        scheme: &Scheme,
    ) {
        let (head, zero, inverse_h) = (&*self.head, L::splat(0.0), L::splat(scheme.inverse_h));
        let (mut forces, mut separations) = ([zero; 4], [zero; 4]);
        for ((point, force), separation) in
            self.points.iter().zip(&mut forces).zip(&mut separations)
        {
            *force = point.impulse * inverse_h;
            *separation = point.separation + point.opening(head.shift);
        }
        // A soft contact gives under load. The preload moves its rest length out by as much, slowly.
        let give = give::<D, L>(self.points, self.class, scheme);
        let preload = head.preload + (give - head.preload) * L::splat(scheme.preload_gain);

        let (mut force, mut torque) =
            D::friction_impulse(&head.axes, head.friction_impulse * inverse_h);
        if let (Some(rolling), true) = (&self.extra, self.class.rolls()) {
            torque = torque + rolling.state * inverse_h;
        }

        if scheme.trust < 1.0 {
            let (mut lanes, trust) = (L::Each::filled(&contacts[0]), L::splat(scheme.trust));
            for (lane, contact) in lanes.as_mut().iter_mut().enumerate() {
                *contact = &contacts[lane];
            }
            let old = lanes.as_ref();
            for (new, old) in
                forces.iter_mut().zip(gather!(old: Contact<D>, forces)).take(self.points.len())
            {
                *new = old + (*new - old) * trust;
            }
            let old_force = D::Linear::<L>::from_fields(&gather!(old: Contact<D>, friction_force));
            let old_torque = D::Spin::<L>::from_fields(&gather!(old: Contact<D>, torque));
            (force, torque) = (
                old_force + (force - old_force) * trust,
                old_torque + (torque - old_torque) * trust,
            );
        }

        macro_rules! scatter {
            ($fields:expr, |$contact:ident, $quad:ident| $write:expr) => {
                L::scatter(
                    $fields,
                    #[inline(always)]
                    |lane, $quad| {
                        let $contact = &mut contacts[lane];
                        $write
                    },
                )
            };
        }
        let most = 2 * (D::AXES - 1);
        scatter!(forces, |contact, quad| contact.forces.as_mut().copy_from_slice(&quad[..most]));
        scatter!(separations, |contact, quad| contact
            .separations
            .as_mut()
            .copy_from_slice(&quad[..most]));
        scatter!(force.to_quad(head.total), |contact, quad| {
            (contact.friction_force, contact.impulse) =
                (Vector::from_fn(|axis| quad[axis]), quad[3]);
        });
        scatter!(torque.to_quad(preload), |contact, quad| {
            (contact.torque, contact.preload) = (Vector::from_fn(|axis| quad[axis]), quad[3]);
        });
    }
}
