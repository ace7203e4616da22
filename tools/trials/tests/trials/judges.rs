//! Each judge passes a true run, and fails a run that breaks its rule. The broken runs are of
//! another scene than the one that is judged, or are forged, so they need no fault in the engine.

use glam::DVec3;
use trials::judges::{ENGINE, energy, judge, rest, standing};
use trials::run::{Record, run};
use trials::scene::{GRAVITY, Ride, Scene};
use trials::statics::Verdict;

use crate::support::*;

fn record(scene: &Scene) -> Record {
    run(scene, 1).unwrap()
}

#[test]
fn a_block_passes_whether_it_grips_slides_drops_or_rides() {
    for dimension in DIMENSIONS {
        let mut dropped = column(dimension, 1, 0.5, 0.2);
        (dropped.pieces[0].drop_height, dropped.tilt.turns_ground) = (1.0, true);
        let ride = Some(Ride { acceleration: DVec3::new(1.0, 2.0, 0.0), steps: 60 });
        let carried = Scene { ride, ..column(dimension, 1, 0.5, 0.0) };
        let sliding = column(dimension, 1, 0.1, 0.2);
        for (scene, verdict) in
            [(dropped, Verdict::Stands), (carried, Verdict::Stands), (sliding, Verdict::Falls)]
        {
            let outcome = judge(&scene, 1);
            assert_eq!((outcome.verdict, outcome.faults), (Some(verdict), vec![]), "{scene:#?}");
        }
    }
}

#[test]
fn statics_faults_the_wrong_friction_either_way() {
    for dimension in DIMENSIONS {
        let [grips, slides] = [0.5, 0.1].map(|friction| column(dimension, 1, friction, 0.2));
        assert!(
            standing::agrees_with_statics(&grips, Some(Verdict::Stands), &record(&slides)).is_err()
        );
        assert!(
            standing::agrees_with_statics(&slides, Some(Verdict::Falls), &record(&grips)).is_err()
        );
    }
}

#[test]
fn the_balance_falls_by_the_energy_of_a_drop_and_a_rebound_is_a_fault() {
    for dimension in DIMENSIONS {
        let mut scene = column(dimension, 1, 0.5, 0.0);
        scene.pieces[0].drop_height = 2.0;
        let mut record = record(&scene);
        assert_eq!(energy::gains_none(&scene, &record), Ok(()));

        let weight = 1000.0 * GRAVITY;
        let last = record.energy.last_mut().unwrap();
        assert!((last.balance / weight + 2.0).abs() < 0.01);
        last.balance += 0.03 * weight;
        assert!(energy::gains_none(&scene, &record).is_err());
    }
}

#[test]
fn the_work_of_a_ride_is_neither_a_gain_nor_a_loss() {
    for dimension in DIMENSIONS {
        // With no friction, the ground slides away under the block, which gains speed in its frame.
        let ride = Some(Ride { acceleration: DVec3::X, steps: 60 });
        let record = record(&Scene { ride, ..column(dimension, 1, 0.0, 0.0) });
        let peak = record.energy[59];
        assert!((peak.kinetic - 500.0).abs() < 5.0 && peak.balance.abs() < 15.0);
    }
}

#[test]
fn overlap_faults_a_piece_that_is_sunk_by_three_percent() {
    for dimension in DIMENSIONS {
        let scene = column(dimension, 2, 0.5, 0.0);
        for (piece, depth, passes) in
            [(0, 0.01, true), (0, 0.03, false), (1, 0.03, false), (0, 9.0, false)]
        {
            let mut record = record(&scene);
            record.tracks[piece].end.as_mut().unwrap().center.y -= depth;
            assert_eq!(rest::barely_overlaps(&scene, &record).is_ok(), passes);
        }
    }
}

#[test]
fn sleep_faults_what_is_awake_unless_it_may_be_moving() {
    for dimension in DIMENSIONS {
        let scene = column(dimension, 2, 0.5, 0.0);
        let mut record = record(&scene);
        assert_eq!(rest::sleeps_once_stopped(&scene, None, &record), Ok(()));
        record.is_asleep = false;
        assert!(rest::sleeps_once_stopped(&scene, None, &record).is_err());
        record.tracks[1].late_shift = 0.01;
        assert_eq!(rest::sleeps_once_stopped(&scene, None, &record), Ok(()));
        assert!(rest::sleeps_once_stopped(&scene, Some(Verdict::Stands), &record).is_err());
    }
}

#[test]
fn an_error_from_the_engine_is_a_fault() {
    let mut scene = column(DIMENSIONS[0], 1, 0.5, 0.0);
    scene.pieces[0].mass = 1e30;
    assert_eq!(judge(&scene, 1).faults[0].0, ENGINE);
}
