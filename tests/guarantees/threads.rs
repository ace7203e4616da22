//! However workers are scheduled, and even if one panics, a step ends.

use crate::scene::*;
use ishigaki::stages::{
    Convex, Executor, ImpulseSolver, Manifold, NarrowPhase, PairCache, Pipeline, ShapePair,
    SpatialHash,
};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicIsize, Ordering::Relaxed};

in_2d_and_3d!(
    any_schedule_of_sixteen_workers_gives_the_same_bits,
    a_stage_that_panics_hangs_no_worker
);

/// Sixteen workers, run by a function.
struct Sixteen(fn(&(dyn Fn(usize) + Sync)));

impl Executor for Sixteen {
    fn workers(&self) -> usize {
        16
    }

    fn run(&self, job: &(dyn Fn(usize) + Sync)) {
        self.0(job);
    }
}

fn executors() -> Vec<Box<dyn Executor>> {
    vec![
        Box::new(Sixteen(|job| (0..16).rev().for_each(job))),
        Box::new(Sixteen(|job| {
            std::thread::scope(|scope| {
                (0..16).for_each(|worker| _ = scope.spawn(move || job(worker)))
            });
        })),
        #[cfg(feature = "parallel")]
        Box::new(ishigaki::Threads::new(16).unwrap()),
    ]
}

/// Enough contacts for every stage to be shared out.
fn crowd<D: Dim>() -> impl Iterator<Item = Body<D>> {
    let place = |index: usize| xy((index / 3) as f32 * 1.01 - 400.0, (index % 3) as f32 + 0.5);
    (0..2400).map(move |index| {
        Body::dynamic(cube(1.0)).at(place(index)).velocity(xy((index % 7) as f32 * 0.2, 0.0))
    })
}

fn any_schedule_of_sixteen_workers_gives_the_same_bits<D: Dim>() -> Outcome {
    let mut world = grounded::<D>()?;
    crowd().try_for_each(|body| world.add_body(body).map(drop))?;
    let start = world.snapshot();
    world.run(10.0 * DT);
    let expected = world.state_hash();
    for executor in executors() {
        world.restore(&start);
        (0..10).try_for_each(|_| world.step_on(&*executor, DT).map(drop))?;
        assert_eq!(world.state_hash(), expected);
    }
    Ok(())
}

/// A narrowphase that panics when its count runs out.
struct Fuse(AtomicIsize);

impl<D: Dim> NarrowPhase<D> for Fuse {
    fn collide(&self, pair: &ShapePair<'_, D>, cache: &mut PairCache) -> Manifold<D> {
        if self.0.fetch_sub(1, Relaxed) == 0 {
            std::panic::resume_unwind(Box::new("the fuse blew"));
        }
        Convex.collide(pair, cache)
    }
}

impl<D: Dim> Pipeline<D, Growable> for Fuse {
    type BroadPhase = SpatialHash<D, Growable>;
    type NarrowPhase = Self;
    type Solver = ImpulseSolver<D, Growable>;
    type Joint = Joint<D>;
}

fn a_stage_that_panics_hangs_no_worker<D: Dim>() -> Outcome {
    for executor in executors() {
        for calls in [0, 3000, 9000] {
            let fuse = Fuse(AtomicIsize::new(calls));
            let mut world = World::<D, Growable, Fuse>::with_stages(
                SpatialHash::new(),
                fuse,
                ImpulseSolver::new(),
            );
            crowd().chain([slab(1000.0)]).try_for_each(|body| world.add_body(body).map(drop))?;
            assert!(catch_unwind(AssertUnwindSafe(|| world.step_on(&*executor, DT))).is_err());
            assert_eq!(world.step_on(&*executor, DT)?.awake_bodies, 2400);
        }
    }
    Ok(())
}
