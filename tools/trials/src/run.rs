//! Runs a scene, and records what the judges need.

use std::error::Error;

use glam::DVec3;
use ishigaki::{BodyId, D2, D3};

use crate::forms::Forms;
use crate::scene::{GRAVITY, Piece, STEP, Scene};
use crate::separation::overlap_share;
use crate::solid::{Dimension, Solid};
pub use crate::stage::Line;
use crate::stage::{Stage, State};

/// The last seconds of a run, in which a piece that has stopped gets nowhere. The engine promises
/// sleep after half a second at rest.
pub const WATCH: f64 = 2.0;
/// A dropped piece is held to its place from this many steps after free fall would land it.
const LANDING_STEPS: f64 = 3.0;

/// What happened in a run.
#[derive(Clone, Default)]
pub struct Record {
    /// One for each piece.
    pub tracks: Vec<Track>,
    /// One for each step.
    pub energy: Vec<Energy>,
    /// Whether the world was asleep at the end.
    pub is_asleep: bool,
    /// The outlines at the start and at the end.
    pub outlines: [Vec<Line>; 2],
}

/// What happened to a piece.
#[derive(Clone, Copy, Default)]
pub struct Track {
    /// Where it ended; none if it left over the edge of the ground.
    pub end: Option<Solid>,
    /// The farthest that a point of it was from its place, once it had landed.
    pub greatest_shift: f64,
    /// The farthest that a point of it moved in the last [`WATCH`]; zero if all slept.
    pub late_shift: f64,
}

/// The energy of all pieces after a step, in joules, in the ground's frame.
#[derive(Clone, Copy, Default)]
pub struct Energy {
    /// The change in kinetic and potential energy since the start, less what the ride gave and
    /// what pieces brought or took away. In nature it never rises.
    pub balance: f64,
    /// The kinetic energy alone.
    pub kinetic: f64,
}

/// Runs a scene until it sleeps or its time is up, with each step cut into `refinement` steps.
pub fn run(scene: &Scene, refinement: usize) -> Result<Record, Box<dyn Error>> {
    match scene.dimension {
        Dimension::Two => run_in::<D2>(scene, refinement),
        Dimension::Three => run_in::<D3>(scene, refinement),
    }
}

/// How long a scene has to fall and settle, in seconds. Toppling takes a few times √(height / g).
fn settling_time(scene: &Scene) -> f64 {
    let height = scene.pieces.iter().map(|piece| scene.released(piece).top()).fold(0.0, f64::max);
    6.0 + 10.0 * (height / GRAVITY).sqrt()
}

/// A piece that is in the world.
#[derive(Clone, Copy)]
struct Actor {
    index: usize,
    id: BodyId,
    state: State,
    /// Where it was when the watch began.
    watched_from: Solid,
}

fn run_in<D: Forms>(scene: &Scene, refinement: usize) -> Result<Record, Box<dyn Error>> {
    let mut stage = Stage::<D>::new(scene)?;
    let mut record =
        Record { tracks: vec![Track::default(); scene.pieces.len()], ..Record::default() };
    let mut actors: Vec<Actor> = Vec::new();
    let (down, left_alone) = (scene.down(), scene.left_alone_at());
    let watch_begins = left_alone + (settling_time(scene) / STEP) as usize;
    let mut balance = 0.0;

    for step in 0..watch_begins + (WATCH / STEP) as usize {
        for (index, piece) in scene.pieces.iter().enumerate().filter(|it| it.1.arrival == step) {
            let solid = clear_of(&actors, scene.released(piece));
            let id = stage.add(&solid, piece.mass)?;
            actors.push(Actor {
                index,
                id,
                state: stage.state(id, solid.shape)?,
                watched_from: solid,
            });
        }
        if step == 0 {
            record.outlines[0] = stage.outlines()?;
        }
        for part in 1..=refinement {
            if scene.ride.is_some() {
                stage.drive(scene.ride_velocity(step as f64 + part as f64 / refinement as f64))?;
            }
            let report = stage.world.step((STEP / refinement as f64) as f32)?;
            if !report.had_room() || report.set_aside > 0 {
                return Err(format!("step {step} reported {report:?}").into());
            }
        }

        let boost = scene.ride_velocity(step as f64 + 1.0) - scene.ride_velocity(step as f64);
        let mut kinetic = 0.0;
        for actor in &mut actors {
            let (piece, track) = (&scene.pieces[actor.index], &mut record.tracks[actor.index]);
            let state = stage.state(actor.id, piece.solid.shape)?;
            balance += energy_gain(piece, [&actor.state, &state], down, boost);
            kinetic += kinetic_energy(piece, &state);
            actor.state = state;
            if step as f64 >= piece.landing_time() / STEP + LANDING_STEPS {
                track.greatest_shift =
                    track.greatest_shift.max(state.solid.shift_from(&piece.solid));
            }
            if step <= watch_begins {
                actor.watched_from = state.solid;
            }
            track.late_shift = track.late_shift.max(state.solid.shift_from(&actor.watched_from));
        }
        record.energy.push(Energy { balance, kinetic });

        // What goes over the edge would fall for ever, and keep the rest from being judged at rest.
        let ground = scene.fixtures[0].shape.core().0;
        let has_left = |actor: &mut Actor| {
            let center = actor.state.solid.center.abs();
            center.x > ground.x || ground.z > 0.0 && center.z > ground.z
        };
        for actor in actors.extract_if(.., has_left) {
            stage.world.remove_body(actor.id)?;
            record.tracks[actor.index].greatest_shift = f64::INFINITY;
        }
        record.is_asleep = stage.world.is_asleep();
        if record.is_asleep && step as f64 > left_alone as f64 + LANDING_STEPS {
            record.tracks.iter_mut().for_each(|track| track.late_shift = 0.0);
            break;
        }
    }
    for actor in actors {
        record.tracks[actor.index].end = Some(actor.state.solid);
    }
    record.outlines[1] = stage.outlines()?;
    Ok(record)
}

/// Raises a new piece over whatever has moved into its place, as a hand would. An overlap under
/// 1% is left, so that a brick still goes in beside a flush neighbour.
fn clear_of(actors: &[Actor], mut solid: Solid) -> Solid {
    while actors.iter().any(|actor| overlap_share(&solid, &actor.state.solid) > 0.01) {
        solid = solid.moved(DVec3::Y * 0.01 * solid.shape.thickness());
    }
    solid
}

fn kinetic_energy(piece: &Piece, state: &State) -> f64 {
    piece.mass * state.velocity.length_squared() / 2.0 + state.spin_energy
}

/// The energy that a piece gained in a step, beyond the work of gravity and of the ride, whose
/// velocity changed by `boost`.
fn energy_gain(piece: &Piece, [before, after]: [&State; 2], down: DVec3, boost: DVec3) -> f64 {
    let travel = after.solid.center - before.solid.center;
    // An engine may take the boost as spread over the step, or all at its start. It is allowed
    // whichever does more work.
    let spread = -boost.dot(travel) / STEP;
    let at_once = boost.length_squared() / 2.0 - boost.dot(before.velocity);
    let work = piece.mass * (GRAVITY * down.dot(travel) + spread.max(at_once));
    kinetic_energy(piece, after) - kinetic_energy(piece, before) - work
}
