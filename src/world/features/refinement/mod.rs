//! Refinement: spends more work on the islands whose load needs it.
//!
//! A contact is a spring on its bodies' effective mass, so a heavy load presses it in and a tall
//! stack buckles on it. With *k* times the substeps the spring can have *k* times the frequency,
//! and gives way 1 / *k*² as far, on any slope. Each island gets the *k* that it asks for, as far as
//! a cap on work allows, and the islands of one [`Grade`] are solved together.

mod arching;
mod budget;
mod demand;
mod grade;
mod group;
mod passes;
mod rocking;
mod survey;

pub use grade::Grade;
pub use group::Group;

use crate::world::islands::Worklist;
use crate::world::scene::{BodyIndex, BodySet, PerBody, Scene, Slot};
use crate::{Pipeline, RefinementCap};
use budget::{Budget, Share};
use grade::Grades;
use ishigaki_core::Dim;
use ishigaki_core::storage::Storage;
use passes::Cut;

/// The seconds between surveys of all islands. Between them, only those that change are surveyed,
/// unless there is no cap on work.
const SURVEY_INTERVAL: f32 = 0.25;
/// The work of a joint, where that of a contact is 1.
const JOINT_WORK: u32 = 16;
/// The usual sweeps a second, by which added ones are counted as work.
const SWEEP_RATE: f32 = 480.0;

/// What a body knows of its island, as of the last survey of that.
#[derive(Clone, Copy, Default)]
struct Membership {
    /// What the island asks for.
    wanted: Grade,
    /// For how many solves a lower level would have done.
    calm_solves: u8,
    /// For how many more solves it counts as in an impact.
    impact_solves: u8,
    /// What it was last solved at.
    granted: Grade,
    /// The work of solving it once.
    work: u32,
}

pub struct Refinement<S: Storage> {
    members: PerBody<S, Membership>,
    /// Bodies whose islands are to be surveyed before the next solve.
    due: BodySet<S>,
    /// The bodies of the islands that ask for refinement; once they have been planned, that get it.
    refined: BodySet<S>,
    /// Those of islands that may have none. They are left until the next full survey.
    passed_over: BodySet<S>,
    /// Scratch: those that the surveys before one solve have reached.
    surveyed: BodySet<S>,
    /// Whether an island that was passed over had asked for refinement.
    any_refused: bool,
    /// Of the allowance, when it was last too little for an island. While that is passed over, the others
    /// must not take its part: they would lose it at each full survey, and each change strains them.
    least_halvings: u8,
    since_full_survey: f32,
    cut: Cut,
    pub group: Group<S>,
}

ishigaki_core::clone_in_place!(impl[S: Storage] Refinement<S> {
    members, due, refined, passed_over, surveyed, any_refused, least_halvings, since_full_survey, cut, group
});

ishigaki_core::flat!(impl[] Membership { wanted, calm_solves, impact_solves, granted, work });
ishigaki_core::flat!(impl[S: Storage] Refinement<S> { any_refused, least_halvings, since_full_survey, cut });
ishigaki_core::flat!(impl[S: Storage] Refinement<S>, at BodyIndex { members, due, refined, passed_over });

/// How the coming solve is to be refined.
pub struct Plan {
    /// The grades that some island has, but for the usual one.
    pub grades: Grades,
    /// The extra work of the pass, and of all islands' substeps.
    pub work: usize,
    /// How many sweeps may be added to each solve of struck islands.
    pub spare_sweeps: u32,
    /// Whether some island gets less than it asked for.
    pub held_back: bool,
}

impl<S: Storage> Refinement<S> {
    pub const EMPTY: Self = Self {
        members: PerBody::<S, _>::EMPTY,
        due: BodySet::<S>::EMPTY,
        refined: BodySet::<S>::EMPTY,
        passed_over: BodySet::<S>::EMPTY,
        surveyed: BodySet::<S>::EMPTY,
        any_refused: false,
        least_halvings: 0,
        since_full_survey: 0.0,
        cut: Cut::NONE,
        group: Group::EMPTY,
    };

    /// Prepares for the body that is about to fill a vacant slot. Returns whether there was room.
    pub fn admit(&mut self, body: BodyIndex) -> bool {
        self.members.put(body, Membership::default())
            && [&mut self.due, &mut self.refined, &mut self.passed_over, &mut self.surveyed]
                .into_iter()
                .all(|set| set.reserve(body))
    }

    /// Whether the warm state that has been loaded could be that of a world.
    pub fn is_valid(&self) -> bool {
        let members = (0..self.members.len() as u32).map(|body| &self.members[BodyIndex(body)]);
        self.cut.is_valid() && members.flat_map(|it| [it.wanted, it.granted]).all(Grade::is_valid)
    }

    /// Forgets a body that is removed.
    pub fn forget(&mut self, body: BodyIndex) {
        self.passed_over.remove(body);
    }

    /// Has a body's island surveyed before the next solve.
    pub fn island_changed(&mut self, body: BodyIndex) {
        self.due.insert(body);
    }

    /// The same for each of some bodies.
    pub fn islands_changed(&mut self, bodies: &BodySet<S>) {
        self.due.insert_all(bodies);
    }

    /// Has all islands surveyed before the next solve.
    pub fn cap_changed(&mut self) {
        self.since_full_survey = SURVEY_INTERVAL;
    }

    /// Chooses each island's grade for the coming solve, by a solver of this `compliance`.
    pub fn plan<D: Dim, P: Pipeline<D, S>>(
        &mut self,
        scene: &mut Scene<D, S, P>,
        compliance: f32,
        has_mortar: bool,
        mut list: Worklist<'_>,
    ) -> Plan {
        self.since_full_survey += scene.clock.dt;
        let is_analysis = scene.settings.refinement_cap() == RefinementCap::Unlimited;
        if self.since_full_survey >= SURVEY_INTERVAL || is_analysis {
            (self.since_full_survey, self.any_refused, self.least_halvings) = (0.0, false, 0);
            self.passed_over.clear();
            self.due.insert_all(&scene.bodies.awake);
        }
        // Those that have woken since the step began are disturbed.
        self.due.insert_all(&scene.bodies.disturbed);
        self.due.insert_all(&self.refined);
        for joint in scene.joints.active.iter().filter(|_| S::HAS_JOINTS) {
            if scene.joints[joint].gap > demand::GREATEST_GAP {
                let bodies = scene.joints.bodies(joint).into_iter();
                bodies
                    .filter(|&body| body != BodyIndex::NONE)
                    .for_each(|body| _ = self.due.insert(body));
            }
        }
        self.group.reserve(scene);
        self.refined.clear();
        self.surveyed.clear();
        let cap = scene.settings.refinement_cap().extra_work(usual_work(scene), has_mortar);
        let (mut budget, mut cursor) = (Budget::new(cap), 0);
        budget.spend(self.cut.work);
        let may_bend = has_mortar || S::HAS_GEOMETRY && scene.shapes.geometries.slots() > 0;
        while let Some(body) = self.due.next(&mut cursor) {
            self.survey(scene, body, (compliance, may_bend), &mut budget, &mut list);
        }
        self.due.clear();
        self.grant(scene, budget.share(self.least_halvings))
    }

    /// Gives each island that asks for refinement as much as its `share` buys.
    fn grant<D: Dim, P: Pipeline<D, S>>(
        &mut self,
        scene: &mut Scene<D, S, P>,
        share: Share,
    ) -> Plan {
        let (mut grades, mut held_back, mut cursor) = (Grades::NONE, false, 0);
        while let Some(body) = self.refined.next(&mut cursor) {
            let member = &mut self.members[body];
            let level = member.wanted.within(share.allowance, member.work).level();
            let is_struck = member.wanted.is_struck() && share.spare_solves > 0;
            member.regrade(scene, body, Grade::new(level, is_struck));
            held_back |= member.granted != member.wanted;
            if member.granted == Grade::USUAL {
                self.refined.remove(body);
                self.passed_over.insert(body);
                (self.any_refused, self.least_halvings) = (true, share.halvings);
            } else {
                grades.insert(member.granted);
            }
        }
        let spare_sweeps = (share.spare_solves as f32 * SWEEP_RATE * scene.clock.dt) as u32;
        let held_back = held_back || self.any_refused;
        Plan { grades, work: (share.work / self.cut.parts()) as usize, spare_sweeps, held_back }
    }
}

/// The work of solving all that is awake, with no refinement.
fn usual_work<D: Dim, S: Storage, P: Pipeline<D, S>>(scene: &Scene<D, S, P>) -> usize {
    scene.contacts.active.len() + JOINT_WORK as usize * scene.joints.active.len()
}
