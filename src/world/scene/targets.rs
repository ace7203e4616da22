//! The poses that kinematic bodies are to reach in the coming step.

use super::Scene;
use super::bodies::Listings;
use super::index::BodyIndex;
use super::table::BodySet;
use crate::Pipeline;
use ishigaki_core::storage::{Buffer, Storage};
use ishigaki_core::{Capacity, Dim, Error, Pose};

#[derive(Clone, Copy)]
pub struct Target<D: Dim> {
    pub body: BodyIndex,
    pub pose: Pose<D>,
    /// From the body's present rotation to that of `pose`, in radians about the world's axes.
    pub turn: D::Angular,
}

pub struct Targets<D: Dim, S: Storage> {
    list: S::Targets<Target<D>>,
    /// The bodies that have a target, or had one in the last step and still have its velocity.
    pub steered: BodySet<S>,
}

ishigaki_core::clone_in_place!(impl[D: Dim, S: Storage] Targets<D, S> { steered } { list });

impl<D: Dim, S: Storage> Targets<D, S> {
    pub const EMPTY: Self = Self { list: Buffer::EMPTY, steered: BodySet::<S>::EMPTY };

    pub fn list(&self) -> &[Target<D>] {
        &self.list
    }

    pub fn get(&self, place: usize) -> Option<Target<D>> {
        self.list.get(place).copied()
    }
}

impl<D: Dim, S: Storage, P: Pipeline<D, S>> Scene<D, S, P> {
    pub fn has_target(&self, body: BodyIndex) -> bool {
        S::HAS_TARGETS && self.bodies.records[body].listings.has(Listings::TARGETS)
    }

    /// Whether every body that has a target is there already.
    pub fn are_at_targets(&self) -> bool {
        !S::HAS_TARGETS
            || self.targets.list.iter().all(|target| target.pose == self.bodies.pose(target.body))
    }

    pub fn is_steered(&self, body: BodyIndex) -> bool {
        S::HAS_TARGETS && self.targets.steered.contains(body)
    }

    pub fn target_mut(&mut self, body: BodyIndex) -> Option<&mut Target<D>> {
        if !self.has_target(body) {
            return None;
        }
        self.targets.list.iter_mut().rfind(|target| target.body == body)
    }

    /// Gives a body a target, in place of any that it has.
    pub fn set_target(&mut self, target: Target<D>) -> Result<(), Error> {
        if let Some(old) = self.target_mut(target.body) {
            *old = target;
        } else if self.targets.steered.reserve(target.body) && self.targets.list.push(target) {
            self.targets.steered.insert(target.body);
            self.bodies.records[target.body].listings.set(Listings::TARGETS, true);
        } else {
            return Err(Error::Full(Capacity::Targets));
        }
        Ok(())
    }

    /// Takes away a body's target, if it has one. It is still steered, and so will stop.
    pub fn cancel_target(&mut self, body: BodyIndex) {
        if let Some(&last) = self.targets.list.last()
            && let Some(target) = self.target_mut(body)
        {
            *target = last;
            self.targets.list.truncate(self.targets.list.len() - 1);
            self.bodies.records[body].listings.set(Listings::TARGETS, false);
        }
    }

    /// Takes away a body's target, and leaves its velocity alone from now on.
    pub fn forget_target(&mut self, body: BodyIndex) {
        if self.is_steered(body) {
            self.cancel_target(body);
            self.targets.steered.remove(body);
        }
    }

    /// Ends a step. The bodies have moved to their targets but for rounding, which this takes out.
    pub fn arrive_at_targets(&mut self) {
        for target in self.targets.list.iter().filter(|_| S::HAS_TARGETS) {
            self.bodies.rigid[target.body].set_pose(&target.pose);
            self.bodies.records[target.body].listings.set(Listings::TARGETS, false);
        }
        self.targets.list.truncate(0);
    }
}
