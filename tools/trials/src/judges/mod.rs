//! The judges. Each reads a scene and the record of its run, and none has a stored answer.

pub mod energy;
pub mod rest;
pub mod standing;

use std::panic::catch_unwind;

use crate::run::{Record, run};
use crate::scene::Scene;
use crate::statics::{self, Verdict};

/// What a judge found: nothing amiss, or a fault in words.
pub type Ruling = Result<(), String>;

type Judge = fn(&Scene, Option<Verdict>, &Record) -> Ruling;

/// The judges of a run that reached its end, by name.
pub const JUDGES: [(&str, Judge); 4] = [
    ("statics", standing::agrees_with_statics),
    ("energy", |scene, _, record| energy::gains_none(scene, record)),
    ("overlap", |scene, _, record| rest::barely_overlaps(scene, record)),
    ("sleep", rest::sleeps_once_stopped),
];

/// The judge that is named when the engine panics, returns an error or drops something.
pub const ENGINE: &str = "engine";

/// How a scene fared.
#[derive(Clone, Debug)]
pub struct Outcome {
    /// What statics said of it.
    pub verdict: Option<Verdict>,
    /// Whether every piece had stopped by the end.
    pub came_to_rest: bool,
    /// Each judge that found a fault, and the fault.
    pub faults: Vec<(&'static str, String)>,
}

/// Runs a scene and judges it. `refinement` is as for [`run`].
pub fn judge(scene: &Scene, refinement: usize) -> Outcome {
    let verdict = statics::verdict(scene);
    let ran = catch_unwind(|| run(scene, refinement)).unwrap_or_else(|_| Err("it panicked".into()));
    match ran {
        Ok(record) => {
            let fault =
                |(name, judge): &(_, Judge)| Some((*name, judge(scene, verdict, &record).err()?));
            let faults = JUDGES.iter().filter_map(fault).collect();
            Outcome { verdict, came_to_rest: rest::has_stopped(&record), faults }
        }
        Err(error) => {
            Outcome { verdict, came_to_rest: false, faults: vec![(ENGINE, error.to_string())] }
        }
    }
}
