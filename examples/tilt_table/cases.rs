//! The cases by which the engine is validated. The tests include this file too.

use glam::Vec2;
use ishigaki::math::{Rotation, Vector};
use ishigaki::{Dim, Error, Pose, RefinementCap};

use super::experiment::{Experiment, Profile, Unknown};
use super::table::{DT, Motion, Table};
use super::theory::RockingBlock;

/// More friction than any of these needs to fail by hinges alone.
const ROUGH: f32 = 1.5;
/// The width of the block, which is 1 m high.
const BLOCK_WIDTH: f32 = 0.25;

pub type Case<D> = (String, Experiment<D>);

fn semicircle(stones: u32) -> Profile {
    Profile::Round { stones, embrace: 180.0 }
}

pub fn arches<D: Dim>() -> Vec<Case<D>> {
    let thinnest = [8, 12, 20].map(|stones| {
        let experiment = Experiment::of_profile(semicircle(stones), 0.15, 0.6, Unknown::Thickness);
        (format!("semicircle of {stones} stones: least t/R"), experiment)
    });
    let smoothest = [0.108, 0.12, 0.15, 0.2].map(|thickness| {
        let experiment = Experiment::of_profile(semicircle(20), thickness, 0.6, Unknown::Friction);
        (format!("of 20 stones, t/R {thickness}: least friction"), experiment)
    });
    let steepest = [0.12, 0.15, 0.2].map(|thickness| {
        let experiment = Experiment::of_profile(semicircle(20), thickness, 1.0, Unknown::Slope);
        (format!("of 20 stones, t/R {thickness}: greatest slope"), experiment)
    });
    let oppenheim = Profile::Round { stones: 7, embrace: 157.5 };
    let pointed = Profile::Pointed { stones: 16, rise: 0.75 };
    let others = [("Oppenheim's arch", oppenheim), ("pointed, of 16 stones", pointed)].map(
        |(name, profile)| {
            let experiment = Experiment::of_profile(profile, 0.15, ROUGH, Unknown::Slope);
            (format!("{name}, t/R 0.15: greatest slope"), experiment)
        },
    );
    thinnest.into_iter().chain(smoothest).chain(steepest).chain(others).collect()
}

pub fn pulses<D: Dim>() -> Vec<Case<D>> {
    let case = |seconds| {
        let unknown = Unknown::Pulse(seconds);
        let experiment = Experiment::of_profile(Profile::Block, BLOCK_WIDTH, ROUGH, unknown);
        (format!("block of 0.25 × 1 m, pulse of {seconds} s: greatest g"), experiment)
    };
    [0.25, 0.5, 1.0].map(case).into()
}

/// Theory gives only an upper bound for these.
pub fn walls<D: Dim>() -> Vec<Case<D>> {
    let (ferris, usual) = ((Vec2::new(0.4, 0.175), 0.65), (Vec2::new(0.5, 0.25), 0.6));
    let case = |(length, courses, (brick, friction))| {
        let wall = Profile::Wall { length, courses, brick };
        let name = format!("wall of {length} × {courses}, friction {friction}: greatest slope");
        (name, Experiment::of_profile(wall, 0.0, friction, Unknown::Slope))
    };
    [(5, 6, ferris), (4, 12, usual), (6, 12, usual), (8, 6, usual)].map(case).into()
}

pub fn dome() -> Case<ishigaki::D3> {
    let experiment = Experiment::of_lunes(12, 16, 0.05, ROUGH, Unknown::Thickness);
    ("hemisphere of 12 courses of 16 stones: least t/R".into(), experiment)
}

/// What [`rock`] measures.
pub const ROCKING: [&str; 4] =
    ["lands after, s", "first peak / α", "second peak / α", "third peak / α"];

pub fn rock_in_theory() -> [f32; 4] {
    RockingBlock::new(BLOCK_WIDTH.into(), 1.0).let_go(0.5).map(|figure| figure as f32)
}

/// Lets the block go at half of its tipping angle α.
pub fn rock<D: Dim>(cap: RefinementCap) -> Result<Vec<f32>, Error> {
    let mut table = Table::<D>::new(&Profile::Block.build(BLOCK_WIDTH, ROUGH)?, cap)?;
    let ((block, center), tipping) = (table.laid[0], BLOCK_WIDTH.atan());
    let about_z = D::Angular::axis(D::Angular::AXES - 1);
    let rotation = D::Rotation::from_turn(about_z * (0.5 * tipping));
    let edge = D::Vector::axis(0) * (-0.5 * BLOCK_WIDTH);
    let position = edge + rotation.apply(center - edge);
    table.world.body_mut(block)?.set_pose(Pose { position, rotation })?;

    let mut leans = Vec::new();
    for _ in 0..(2.5 / DT) as u32 {
        let side = table.world.body(block)?.pose().rotation.apply(D::Vector::axis(0));
        leans.push(side.get(1).asin() / tipping);
        table.step(Motion::Tilt(0.0), 0.0)?;
    }
    let mut swings = leans.chunk_by(|a, b| a * b > 0.0);
    let fall = swings.next().unwrap_or_default();
    let landing = fall
        .last_chunk()
        .map(|[before, last]| (fall.len() as f32 - 1.0 + last / (before - last)) * DT);
    let peaks = swings.map(|swing| swing.iter().fold(0.0, |peak, lean| lean.abs().max(peak)));
    Ok(landing.into_iter().chain(peaks.take(3)).collect())
}
