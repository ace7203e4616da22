//! Walks an island to find what it asks for.

use super::demand::Demand;
use super::{Budget, Grade, JOINT_WORK, Membership, Refinement, rocking};
use crate::Pipeline;
use crate::world::islands::Worklist;
use crate::world::scene::{BodyIndex, Scene, Walk};
use ishigaki_core::Dim;
use ishigaki_core::storage::Storage;

/// An island's level rises at once, and falls when a lower one would have done for this many solves.
const CALM_SOLVES: u8 = 30;
/// And would have done for this many times the load. A softer contact takes its load up with an
/// overshoot of at most twice, which must not raise the level again.
const HEADROOM: f32 = 2.0;
/// For how many solves an island counts as struck: that of the blow, and those in which it dies away.
const IMPACT_SOLVES: u8 = 3;

impl<S: Storage> Refinement<S> {
    /// Surveys the island of `first`, unless that has been done, and has it ask for its grade. Only
    /// mortar and hulls make islands that `may_bend`.
    pub(super) fn survey<D: Dim, P: Pipeline<D, S>>(
        &mut self,
        scene: &mut Scene<D, S, P>,
        first: BodyIndex,
        (compliance, may_bend): (f32, bool),
        budget: &mut Budget,
        island: &mut Worklist<'_>,
    ) {
        island.clear();
        if !self.reach(scene, first, island) {
            return;
        }
        let mut demand = Demand::new(&scene.settings, compliance, scene.bodies.rigid[first].center);
        let mut past = Membership { calm_solves: u8::MAX, ..Membership::default() };
        let (mut rank, mut work, mut is_whole) = (0, 0u32, true);
        let (mut touches_sleeper, mut is_refused) = (false, false);
        while let Some(body) = island.get(rank).filter(|_| is_whole) {
            let member = self.members[body];
            past.merge(&member);
            let mut is_jointed = false;
            for end in scene.joints_of(body) {
                is_whole &= self.reach(scene, end.other, island);
                let to_dynamic = scene.bodies.is_dynamic(end.other);
                is_jointed |= to_dynamic;
                demand.add_joint(
                    &scene.joints[end.joint],
                    member.granted.refinement(),
                    !to_dynamic,
                );
                if end.other > body || !to_dynamic {
                    work = work.saturating_add(JOINT_WORK);
                }
            }
            // The rest of an island that asks, and is too large to get anything, need not be weighed.
            is_refused = is_refused
                || rank.is_power_of_two()
                    && !may_bend
                    && !budget.can_refine(work)
                    && demand.level(1.0) > 0;
            if !is_refused {
                demand.add_body(scene, body, is_jointed);
            }
            for end in scene.contacts_of(body) {
                let other = scene.shapes[end.other].body;
                is_whole &= self.reach(scene, other, island);
                touches_sleeper |= scene.bodies.is_sleeper(other);
                // Each is counted once.
                if !is_refused
                    && (scene.pairs[end.pair].shapes[0] == end.shape
                        || !scene.bodies.is_free(other))
                {
                    let is_jointed = is_jointed
                        || scene.bodies.is_free(other) && scene.joints_of(other).next().is_some();
                    demand.add_contact(scene, &end, member.granted.refinement(), is_jointed);
                    work += 1;
                }
            }
            rank += 1;
        }

        if rank == 1 && is_whole && !touches_sleeper && scene.joints_of(first).next().is_none() {
            demand.rocks(rocking::shortfall(scene, first));
        }

        // Stiffer or softer contacts would put the sleepers out of balance.
        let held = Membership { wanted: Grade::new(past.granted.level(), false), ..past };
        let mut member =
            Membership { work, ..if touches_sleeper { held } else { past.after(&demand) } };
        let asks = member.wanted != Grade::USUAL && work > 0;
        let mut is_allowed = is_whole;
        if !budget.can_refine(work) {
            // However large, it gets what the cap affords if it would otherwise bend like rubber.
            is_allowed &= demand.bends();
            self.any_refused |= member.wanted.is_struck();
            member.wanted = Grade::new(member.wanted.level(), false);
        }
        self.any_refused |= asks && !is_allowed;
        let is_refined = asks && is_allowed && member.wanted != Grade::USUAL;
        if is_refined {
            budget.ask(member.wanted, work);
        }
        for body in island.iter() {
            let own = &mut self.members[body];
            if is_refined {
                *own = Membership { granted: own.granted, ..member };
                self.refined.insert(body);
            } else {
                own.regrade(scene, body, Grade::USUAL);
                *own = Membership::default();
                self.passed_over.set(body, !is_allowed || !budget.can_refine(work));
            }
        }
    }

    /// Adds a body to the `island` if it belongs there and is new to it. Returns false if it has
    /// been passed over, which the whole island then is.
    fn reach<D: Dim, P: Pipeline<D, S>>(
        &mut self,
        scene: &Scene<D, S, P>,
        body: BodyIndex,
        island: &mut Worklist<'_>,
    ) -> bool {
        if !scene.bodies.is_free(body) {
            return true;
        }
        if self.passed_over.contains(body) {
            return false;
        }
        if self.surveyed.insert(body) {
            island.push(body);
        }
        true
    }
}

impl Membership {
    /// Notes the grade at which its `body` is to be solved. Contacts that become softer would sink
    /// under their load, so their preloads take that up at once.
    pub(super) fn regrade<D: Dim, S: Storage, P: Pipeline<D, S>>(
        &mut self,
        scene: &mut Scene<D, S, P>,
        body: BodyIndex,
        grade: Grade,
    ) {
        if grade.level() < core::mem::replace(&mut self.granted, grade).level() {
            let mut contacts = scene.contacts_of(body).detach();
            while let Some(end) = contacts.next(scene) {
                scene.contacts.list[end.contact].mark_steady();
            }
        }
    }

    /// Takes in the past of another body of the island, which may have been in another.
    fn merge(&mut self, other: &Self) {
        // The highest level counts, with the least calm that any body has had at it.
        if (other.wanted.level(), !other.calm_solves) > (self.wanted.level(), !self.calm_solves) {
            (self.wanted, self.calm_solves) = (other.wanted, other.calm_solves);
        }
        if other.granted.level() > self.granted.level() {
            self.granted = other.granted;
        }
        self.impact_solves = self.impact_solves.max(other.impact_solves);
    }

    /// What an island with this past asks for now.
    fn after<D: Dim>(self, demand: &Demand<D>) -> Self {
        let (held, ample) = (self.wanted.level(), demand.level(HEADROOM));
        let (level, calm_solves) = if ample >= held {
            (held.max(demand.level(1.0)), 0)
        } else if self.calm_solves < CALM_SOLVES {
            (held, self.calm_solves + 1)
        } else {
            (ample, 0)
        };
        let impact_solves =
            if demand.is_struck() { IMPACT_SOLVES } else { self.impact_solves.saturating_sub(1) };
        Self {
            wanted: Grade::new(level, impact_solves > 0),
            calm_solves,
            impact_solves,
            ..Self::default()
        }
    }
}
