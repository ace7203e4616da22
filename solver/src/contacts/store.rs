//! Stores a batch's forces, gaps and preloads in its contacts, for the next step to start from.
#![allow(unsafe_code)]

use super::fields::gather;
use super::{Header, Rows, compression};
use crate::scheme::Scheme;
use crate::wide::{Space, WideVector};
use ishigaki_core::Contact;
use ishigaki_core::lanes::Lanes;
use ishigaki_core::math::{Points, Vector};

/// The squared cosine of the steepest contact (2.6°) whose preload follows its load. On the tilted
/// contacts of a heap, a growing preload would keep the heap creeping.
const LEVEL_COS_SQUARED: f32 = 0.998;

impl<D: Space, L: Lanes> Header<D, L> {
    /// `value` where the normal lies along gravity, and 0 elsewhere. With no gravity, a load is as
    /// likely to come from a jam, which a preload would tighten for ever.
    #[inline(always)]
    fn if_level(&self, gravity: D::Vector, value: L) -> L {
        let (normal, mut along) = (D::normal(&self.axes), L::splat(0.0));
        for axis in 0..D::AXES {
            along = along + normal[axis] * L::splat(gravity.get(axis));
        }
        (along * along).above(
            L::splat(LEVEL_COS_SQUARED * gravity.length_squared()),
            value,
            L::splat(0.0),
        )
    }
}

impl<D: Space, L: Lanes> Rows<'_, D, L> {
    /// `contacts` is indexed by lane.
    #[inline(always)]
    pub fn store(
        &self,
        contacts: &mut impl core::ops::IndexMut<usize, Output = Contact<D>>,
        gravity: D::Vector,
        scheme: &Scheme,
    ) {
        let (header, zero, inverse_h) = (&*self.header, L::splat(0.0), L::splat(scheme.inverse_h));
        let (mut forces, mut separations) = ([zero; 4], [zero; 4]);
        for ((point, force), separation) in
            self.points.iter().zip(&mut forces).zip(&mut separations)
        {
            *force = point.impulse * inverse_h;
            *separation = point.separation + point.project(header.displacement);
        }
        // A soft contact is compressed by its load. The preload slowly grows to cancel that.
        let compression = compression::<D, L>(self.points, self.class, scheme);
        let gain = L::splat(scheme.preload_gain);
        let gain = if self.class.is_bonded() { gain } else { header.if_level(gravity, gain) };
        let preload = header.preload + (compression - header.preload) * gain;

        let (mut force, mut torque) =
            D::friction_impulse(&header.axes, header.friction_impulse * inverse_h);
        if let (Some(rolling), true) = (&self.extra, self.class.rolls()) {
            torque = torque + rolling.state * inverse_h;
        }

        // The forces of a very short step are unreliable, so they are blended with the old ones.
        if scheme.step_weight < 1.0 {
            let (mut lanes, step_weight) =
                (L::Each::filled(&contacts[0]), L::splat(scheme.step_weight));
            for (lane, contact) in lanes.as_mut().iter_mut().enumerate() {
                *contact = &contacts[lane];
            }
            let old = lanes.as_ref();
            for (new, old) in
                forces.iter_mut().zip(gather!(old: Contact<D>, forces)).take(self.points.len())
            {
                *new = old + (*new - old) * step_weight;
            }
            let old_force = D::Linear::<L>::from_fields(&gather!(old: Contact<D>, friction_force));
            let old_torque = D::Spin::<L>::from_fields(&gather!(old: Contact<D>, torque));
            (force, torque) = (
                old_force + (force - old_force) * step_weight,
                old_torque + (torque - old_torque) * step_weight,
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
        scatter!(force.to_quad(header.total_impulse), |contact, quad| {
            (contact.friction_force, contact.impulse) =
                (Vector::from_fn(|axis| quad[axis]), quad[3]);
        });
        scatter!(torque.to_quad(preload), |contact, quad| {
            (contact.torque, contact.preload) = (Vector::from_fn(|axis| quad[axis]), quad[3]);
        });
    }
}
