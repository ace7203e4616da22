//! Writes what a batch has found back to its contacts.

use super::{Rows, give};
use crate::scheme::Scheme;
use crate::wide::{Space, WideVector};
use ishigaki_core::Contact;
use ishigaki_core::lanes::Lanes;
use ishigaki_core::math::Vector;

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

        let (force, mut torque) =
            D::friction_impulse(&head.axes, head.friction_impulse * inverse_h);
        if let (Some(rolling), true) = (&self.extra, self.class.rolls()) {
            torque = torque + rolling.state * inverse_h;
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
