//! A caught panic in a user's code leaves nothing behind that a restore does not undo.

use crate::scene::*;
use ishigaki::stages::{Constraint, Convex, Executor, ImpulseSolver, Pipeline, Row, SpatialHash};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicIsize, Ordering::Relaxed};

in_2d_and_3d!(
    a_restore_undoes_a_panic_in_any_call_to_a_joint,
    a_panic_that_the_executor_swallows_still_ends_the_step
);

/// Counts calls down, and panics in the one that finds it at zero.
#[derive(Clone, Default)]
struct Countdown(Arc<AtomicIsize>);

impl Countdown {
    fn panic_after(&self, calls: isize) {
        self.0.store(calls, Relaxed);
    }

    fn disarm(&self) {
        self.panic_after(-1);
    }

    fn has_fired(&self) -> bool {
        self.0.load(Relaxed) < 0
    }

    fn tick(&self) {
        if self.0.fetch_sub(1, Relaxed) == 0 {
            resume_unwind(Box::new("the countdown ran out"));
        }
    }
}

/// A joint that may panic in any of the methods that a solver calls.
#[derive(Clone)]
struct Faulty<D: Dim>(Joint<D>, Countdown);

impl<D: Dim> Faulty<D> {
    fn joint(&self) -> &Joint<D> {
        self.1.tick();
        &self.0
    }
}

impl<D: Dim> Constraint<D> for Faulty<D> {
    fn attach(&mut self, poses: [Pose<D>; 2], length_unit: f32) -> Outcome {
        self.0.attach(poses, length_unit)
    }

    fn rows(&self, poses: [Pose<D>; 2], add: impl FnMut(Row<D>)) {
        self.joint().rows(poses, add);
    }

    fn anchors(&self, poses: [Pose<D>; 2]) -> [D::Vector; 2] {
        self.joint().anchors(poses)
    }

    fn slips_at(&self) -> f32 {
        self.joint().slips_at()
    }

    fn breaks_at(&self) -> f32 {
        self.joint().breaks_at()
    }

    fn as_pivot(&self) -> Option<[D::Vector; 2]> {
        self.joint().as_pivot()
    }
}

struct WithFaultyJoints;

impl<D: Dim> Pipeline<D, Growable> for WithFaultyJoints {
    type BroadPhase = SpatialHash<D, Growable>;
    type NarrowPhase = Convex;
    type Solver = ImpulseSolver<D, Growable>;
    type Joint = Faulty<D>;
}

/// Two pendulums, and so many cubes that slide on the ground.
fn scene<D: Dim>(
    cubes: usize,
    countdown: &Countdown,
) -> Result<World<D, Growable, WithFaultyJoints>, Error> {
    countdown.disarm();
    let mut world = World::with_stages(SpatialHash::new(), Convex, ImpulseSolver::new());
    world.add_body(slab(1000.0))?;
    for index in 0..cubes {
        let sliding = Body::dynamic(cube(1.0)).velocity(xy(2.0, 0.0));
        world.add_body(sliding.at(xy(1.5 * index as f32, 0.5)))?;
    }
    let (low, high) = (xy(0.0, 5.0), xy(0.0, 9.0));
    for (anchor, joint) in [(low, Joint::point(low)), (high, Joint::rod(high, xy(2.0, 9.0)))] {
        let bob = world.add_body(Body::dynamic(cube(0.5)).at(anchor + xy(2.0, 0.0)))?;
        world.pin(bob, Faulty(joint, countdown.clone()))?;
    }
    Ok(world)
}

/// Has a step panic at its first call to a joint, then at its second, and so on to its last.
fn restores_after_each_panic<D: Dim>(cubes: usize, executor: &dyn Executor) -> Outcome {
    let countdown = Countdown::default();
    let mut world = scene::<D>(cubes, &countdown)?;
    let start = world.snapshot();
    world.step(DT)?;
    let expected = world.state_hash();
    for calls in 0.. {
        world.restore(&start);
        countdown.panic_after(calls);
        let outcome = catch_unwind(AssertUnwindSafe(|| world.step_on(executor, DT)));
        assert_eq!(outcome.is_err(), countdown.has_fired(), "at call {calls}");
        if outcome.is_ok() {
            // The rod is asked for its anchors, limit and rows in each of four substeps.
            assert!(calls > 3 * 4, "the joints were hardly called");
            break;
        }
        world.restore(&start);
        world.step(DT)?;
        assert_eq!(world.state_hash(), expected, "after a panic at call {calls}");
    }
    Ok(())
}

fn a_restore_undoes_a_panic_in_any_call_to_a_joint<D: Dim>() -> Outcome {
    restores_after_each_panic::<D>(3, &ishigaki::stages::Serial)
}

/// Like a pool that only logs the panics of its jobs.
struct Swallowing;

impl Executor for Swallowing {
    fn workers(&self) -> usize {
        2
    }

    fn run(&self, job: &(dyn Fn(usize) + Sync)) {
        (0..2).for_each(|worker| _ = catch_unwind(AssertUnwindSafe(|| job(worker))));
    }
}

fn a_panic_that_the_executor_swallows_still_ends_the_step<D: Dim>() -> Outcome {
    // Enough bodies for the solve to be handed to the executor.
    restores_after_each_panic::<D>(300, &Swallowing)
}
