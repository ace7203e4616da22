//! One seeded scene of a family: making it, judging it and shrinking it.

use std::fmt::Debug;
use std::time::{Duration, Instant};

use proptest::strategy::{BoxedStrategy, Strategy, ValueTree};
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use rayon::prelude::*;

use crate::families::Family;
use crate::judges::{Outcome, judge};
use crate::scene::Scene;
use crate::solid::Dimension;

/// Shrinking stops after this many runs, with the simplest failure so far.
const MOST_SHRINKS: usize = 600;

/// Names a scene. The same three give the same scene, whatever else is run.
#[derive(Clone, Copy)]
pub struct Trial {
    /// Its family.
    pub family: Family,
    /// The seed of the whole run.
    pub seed: u64,
    /// Its number in the family. Even ones are 2D, and odd ones 3D.
    pub number: u64,
}

/// A trial that has been run.
pub struct Judged {
    /// Which.
    pub trial: Trial,
    /// Its scene.
    pub scene: Scene,
    /// How it fared.
    pub outcome: Outcome,
    /// The time on the clock for statics, the run and the judges.
    pub time: Duration,
}

/// Draws the scene of a family, a seed and a number from the family's `scenes`.
pub(crate) fn draw<T: Debug>(
    family: &str,
    seed: u64,
    number: u64,
    scenes: impl FnOnce(Dimension) -> BoxedStrategy<T>,
) -> Box<dyn ValueTree<Value = T>> {
    let mut key = [0; 32];
    let parts = [seed, number].into_iter().flat_map(u64::to_le_bytes);
    key.iter_mut().zip(parts.chain(family.bytes())).for_each(|(to, byte)| *to = byte);
    let random = TestRng::from_seed(RngAlgorithm::ChaCha, &key);
    let dimension = [Dimension::Two, Dimension::Three][(number % 2) as usize];
    let mut runner = TestRunner::new_with_rng(Config::default(), random);
    scenes(dimension).new_tree(&mut runner).expect("no family filters its scenes")
}

/// The simplest scene found that still `fails`.
pub(crate) fn shrink<T: Debug>(
    mut tree: Box<dyn ValueTree<Value = T>>,
    fails: impl Fn(&T) -> bool,
) -> T {
    let (mut simplest, mut failed) = (tree.current(), true);
    let mut runs = 0;
    while runs < MOST_SHRINKS && (!failed && tree.complicate() || tree.simplify()) {
        let scene = tree.current();
        // Many of the numbers drawn are unused in any one scene, and need no run.
        failed = format!("{scene:?}") == format!("{simplest:?}") || {
            runs += 1;
            let fails = fails(&scene);
            if fails {
                simplest = scene;
            }
            fails
        };
    }
    simplest
}

impl Trial {
    fn tree(&self) -> Box<dyn ValueTree<Value = Scene>> {
        draw(self.family.name, self.seed, self.number, |dimension| self.family.scenes(dimension))
    }

    /// Its scene.
    pub fn scene(&self) -> Scene {
        self.tree().current()
    }

    /// The simplest scene found that the named judge still faults.
    pub fn shrink(&self, judge_name: &str, refinement: usize) -> Scene {
        shrink(self.tree(), |scene| {
            judge(scene, refinement).faults.iter().any(|it| it.0 == judge_name)
        })
    }
}

/// Judges trials on all cores, and keeps their order.
pub fn judge_all(trials: &[Trial], refinement: usize) -> Vec<Judged> {
    let judged = |&trial: &Trial| {
        let (scene, started) = (trial.scene(), Instant::now());
        let outcome = judge(&scene, refinement);
        Judged { trial, scene, outcome, time: started.elapsed() }
    };
    trials.par_iter().with_max_len(1).map(judged).collect()
}
