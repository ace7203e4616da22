//! Lets a kinematic body whose velocity is set in every step accelerate smoothly.
//!
//! Taken literally, it would jump to each new velocity, and what it carries would slip at every jump,
//! however well within its grip. So the solver ramps the velocity through the step, about the one
//! that was set, by as much as that has changed. The body ends in the same place.
//!
//! A ramp is no steeper than the change before it, as with the minmod slope limiter. So one sudden
//! change is left a jump, and does not overshoot.

use crate::world::scene::{Bodies, BodyIndex, BodySet, PerBody};
use ishigaki_core::Dim;
use ishigaki_core::math::Vector;
use ishigaki_core::storage::Storage;

pub struct Ramps<S: Storage> {
    /// By how much each body's velocity, and its spin, changed before the last step.
    last_changes: PerBody<S, [f32; 2]>,
    /// The bodies with a change before the last step or the coming one.
    changing: BodySet<S>,
}

ishigaki_core::clone_in_place!(impl[S: Storage] Ramps<S> { last_changes, changing });

ishigaki_core::flat!(impl[S: Storage] Ramps<S>, at BodyIndex { last_changes, changing });

impl<S: Storage> Ramps<S> {
    pub const EMPTY: Self =
        Self { last_changes: PerBody::<S, _>::EMPTY, changing: BodySet::<S>::EMPTY };

    /// Prepares for the body that is about to fill a vacant slot. Returns whether there was room.
    pub fn admit(&mut self, body: BodyIndex) -> bool {
        self.last_changes.put(body, [0.0; 2]) && self.changing.reserve(body)
    }

    /// Notes a change to the velocities of a kinematic body. Its force and torque, for which it has
    /// no other use, hold the changes until the end of the next step.
    pub fn add<D: Dim>(
        &mut self,
        bodies: &mut Bodies<D, S>,
        body: BodyIndex,
        linear: D::Vector,
        angular: D::Angular,
    ) {
        bodies.rigid[body].force += linear;
        bodies.rigid[body].torque += angular;
        self.changing.insert(body);
    }

    /// Limits the ramps of the coming step.
    pub fn limit<D: Dim>(&mut self, bodies: &mut Bodies<D, S>) {
        let mut cursor = 0;
        while let Some(body) = self.changing.next(&mut cursor) {
            let (rigid, last) = (&mut bodies.rigid[body], &mut self.last_changes[body]);
            if rigid.is_dynamic() || !bodies.awake.contains(body) {
                *last = [0.0; 2];
            } else {
                limit(&mut rigid.force, &mut last[0]);
                limit(&mut rigid.torque, &mut last[1]);
            }
            self.changing.set(body, *last != [0.0; 2]);
        }
    }
}

/// Shortens a `change` to the length of the `last` one, which it then is.
fn limit<V: Vector>(change: &mut V, last: &mut f32) {
    let length = change.length();
    if length > *last {
        *change = *change * (*last / length);
    }
    *last = length;
}
