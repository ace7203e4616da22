//! A setup, and what mechanics expects of it.

use super::fixtures::{Build, Fixtures, Floor, Room};
use super::judges::{agreement, containment, energy};
use super::play::play;
use super::setup::Setup;
use super::terrain::Terrain;
use crate::judges::{ENGINE, Ruling};
use crate::machines::Faults;
use crate::solid::Dimension;

/// What a run must do.
#[derive(Clone, Copy, Debug)]
pub enum Expectation {
    /// Every body stays in this room.
    StaysIn(Room),
    /// No body falls through this ground.
    StaysOn(Terrain),
    /// It goes as it does on this floor in one piece.
    AsOnOnePiece(Floor),
    /// Its energy is constant.
    KeepsEnergy,
    /// Its energy never rises.
    GainsNoEnergy,
}

/// A scene of a family of motion.
#[derive(Clone, Debug)]
pub struct Case {
    /// What happens in it, for the report.
    pub kind: &'static str,
    /// What is run.
    pub setup: Setup,
    /// What that must do.
    pub expectation: Expectation,
}

/// How a case fared.
#[derive(Clone, Debug)]
pub struct Outcome {
    /// False if it is too chaotic to be judged.
    pub has_verdict: bool,
    /// Each judge that found a fault, and the fault.
    pub faults: Faults,
}

impl Case {
    /// Runs it, with each step cut into `refinement`, and judges it.
    pub fn judge(&self, refinement: usize) -> Outcome {
        self.try_judge(refinement)
            .unwrap_or_else(|error| Outcome { has_verdict: true, faults: vec![(ENGINE, error)] })
    }

    fn try_judge(&self, refinement: usize) -> Result<Outcome, String> {
        let (setup, mut has_verdict) = (&self.setup, true);
        let record = play(setup, refinement)?;
        let named = |name, ruling: Ruling| Vec::from_iter(ruling.err().map(|fault| (name, fault)));
        let faults = match self.expectation {
            Expectation::StaysIn(room) => containment::faults(setup, &room, &record),
            Expectation::StaysOn(terrain) => containment::falls(setup, &terrain, &record),
            Expectation::AsOnOnePiece(floor) => {
                let reference = agreement::reference(setup, &floor, refinement)?;
                let ruling = agreement::agrees(setup, &reference, &record);
                has_verdict = ruling.is_err() || agreement::is_long_enough(setup, &reference);
                named("agreement", ruling)
            }
            Expectation::KeepsEnergy => named("conservation", energy::is_kept(setup, &record)),
            Expectation::GainsNoEnergy => named("gain", energy::never_rises(setup, &record)),
        };
        Ok(Outcome { has_verdict, faults })
    }

    /// The rows of the report in which it counts.
    pub fn traits(&self) -> Vec<&'static str> {
        let dimension = if self.setup.dimension == Dimension::Two { "2D" } else { "3D" };
        let build = match self.setup.build {
            _ if matches!(self.setup.fixtures, Fixtures::None) => "no fixtures",
            Build::Shapes => "boxes of one body",
            Build::Hulls => "hulls of one body",
            Build::Mesh => "one mesh",
            Build::Bodies => "separate boxes",
            Build::Meshes => "separate meshes",
            Build::OneWay => "one-way boxes",
        };
        let bounce = if self.setup.restitution > 0.0 { "bouncy" } else { "dull" };
        vec![dimension, self.kind, build, bounce]
    }
}
