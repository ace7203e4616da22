#![allow(unsafe_code)]

use core::ops::Range;
use ishigaki_core::parallel::{
    Executor, Serial, Stage, Stages, Threads, for_each_chunk, run_stages,
};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

/// Sixteen workers, scheduled in ways that a user's executor might.
enum Sixteen {
    OwnThreads,
    InTurn,
    Never,
}

impl Executor for Sixteen {
    fn workers(&self) -> usize {
        16
    }

    fn run(&self, job: &(dyn Fn(usize) + Sync)) {
        match self {
            Self::OwnThreads => thread::scope(|scope| {
                (0..16).for_each(|worker| drop(scope.spawn(move || job(worker))));
            }),
            Self::InTurn => (0..16).rev().for_each(job),
            Self::Never => {}
        }
    }
}

/// Runs `check` with each executor, and fails rather than hangs.
fn with_each_executor(check: fn(&dyn Executor)) {
    let (done, finished) = mpsc::channel();
    thread::spawn(move || {
        check(&Serial);
        check(&Sixteen::OwnThreads);
        check(&Sixteen::InTurn);
        check(&Sixteen::Never);
        check(&Threads::new(16).unwrap());
        check(&Threads::all());
        done.send(()).unwrap();
    });
    finished.recv_timeout(Duration::from_secs(120)).expect("a check failed or hung");
}

/// Counts how often each item is done.
struct Tally {
    stages: Vec<Vec<AtomicU32>>,
    /// The stage whose first item panics.
    faulty: Option<usize>,
}

impl Tally {
    fn new(sizes: &[usize], faulty: Option<usize>) -> Self {
        let stage = |&size| (0..size).map(|_| AtomicU32::new(0)).collect();
        Self { stages: sizes.iter().map(stage).collect(), faulty }
    }

    fn all_done(&self, stages: Range<usize>, times: u32) -> bool {
        self.stages[stages].iter().flatten().all(|item| item.load(Relaxed) == times)
    }
}

impl Stages for Tally {
    /// Three stages to a phase.
    fn phases(&self) -> usize {
        self.stages.len().div_ceil(3)
    }

    fn stages(&self, phase: usize) -> usize {
        3.min(self.stages.len() - 3 * phase)
    }

    fn size(&self, Stage { phase, index }: Stage) -> (usize, usize) {
        (self.stages[3 * phase + index].len(), index)
    }

    unsafe fn work(&self, Stage { phase, index }: Stage, items: Range<usize>) {
        let stage = 3 * phase + index;
        assert!(self.all_done(0..stage, 1), "stage {stage} began early");
        assert!(self.faulty != Some(stage) || items.start > 0, "the planned fault");
        // Lets other workers overtake this one, even on one core.
        thread::yield_now();
        for item in &self.stages[stage][items] {
            item.fetch_add(1, Relaxed);
        }
    }
}

#[test]
fn each_item_is_done_once_and_stages_keep_their_order() {
    with_each_executor(|executor| {
        for sizes in [&[][..], &[0, 0], &[1, 1, 1], &[0, 500, 1, 0, 63, 64, 65, 2, 997, 0]] {
            for _ in 0..4 {
                let tally = Tally::new(sizes, None);
                run_stages(executor, &tally);
                assert!(tally.all_done(0..sizes.len(), 1), "{sizes:?}");
            }
        }
    });
}

#[test]
fn a_panic_reaches_the_caller_and_later_stages_never_begin() {
    with_each_executor(|executor| {
        let tally = Tally::new(&[200, 200, 200], Some(1));
        assert!(catch_unwind(AssertUnwindSafe(|| run_stages(executor, &tally))).is_err());
        assert!(tally.all_done(0..1, 1) && tally.all_done(2..3, 0));
    });
}

#[test]
fn chunks_cover_a_slice_and_know_where_they_are() {
    with_each_executor(|executor| {
        let (mut first, mut second) = (vec![0; 1000], Vec::from_iter(0..1000));
        for_each_chunk(executor, (&mut first, &mut second), 30, |range, first, second| {
            assert!(first.len() >= 30 && second.iter().copied().eq(range.clone()));
            first.iter_mut().zip(range).for_each(|(item, index)| *item += index + 1);
        });
        assert!(first.into_iter().eq(1..=1000));
    });
}
