//! The statics solve against closed forms.

use std::f64::consts::FRAC_PI_4;

use glam::DVec3;
use trials::scene::{GRAVITY, Ride, Scene};
use trials::solid::{Dimension, Solid};
use trials::statics::{Verdict, verdict};

use crate::support::*;

/// `scene` takes how near it is to its limit, which is at 1. At `unsure` from the limit there must
/// be no verdict, and at `clear` there must be one.
#[track_caller]
fn assert_limit(unsure: f64, clear: f64, scene: impl Fn(Dimension, f64) -> Scene) {
    let (stands, falls) = (Some(Verdict::Stands), Some(Verdict::Falls));
    for dimension in DIMENSIONS {
        for (share, expected) in [
            (1.0 - clear, stands),
            (1.0 - unsure, None),
            (1.0 + unsure, None),
            (1.0 + clear, falls),
        ] {
            assert_eq!(verdict(&scene(dimension, share)), expected, "{dimension:?} at {share}");
        }
    }
}

#[test]
fn a_block_slides_when_the_gradient_exceeds_friction() {
    assert_limit(0.08, 0.12, |dimension, share| column(dimension, 1, 0.5, 0.5 * share));
}

#[test]
fn a_block_slides_alike_on_every_bearing() {
    for bearing in [10.0, 22.5, 45.0, 100.0] {
        assert_limit(0.08, 0.12, |dimension, share| {
            let mut scene = column(dimension, 1, 0.5, 0.5 * share);
            scene.tilt.bearing = if dimension == Dimension::Two { 180.0 } else { bearing };
            scene
        });
    }
}

#[test]
fn a_column_tips_when_the_gradient_exceeds_its_width_over_its_height() {
    assert_limit(0.08, 0.12, |dimension, share| column(dimension, 20, 0.5, share / 20.0));
}

fn ladder(dimension: Dimension, angle: f64, friction: f64) -> Scene {
    let ladder =
        Solid::block(dimension.vector(1.0, 0.002, 0.3), DVec3::ZERO).turned(DVec3::Z * angle);
    let ladder = ladder.moved(DVec3::new(-ladder.extent(DVec3::X), -ladder.bottom(), 0.0));
    let mut scene = scene_of(dimension, friction, &[ladder]);
    scene.fixtures.push(cube(dimension, 0.5, 0.0));
    scene
}

#[test]
fn a_drop_on_two_planes_at_once_gets_no_verdict() {
    for dimension in DIMENSIONS {
        let mut scene = ladder(dimension, 1.2, 0.5);
        assert_eq!(verdict(&scene), Some(Verdict::Stands));
        scene.pieces[0].drop_height = 0.05;
        assert_eq!(verdict(&scene), None);
    }
}

/// A thin ladder at θ to the ground, with friction μ at both ends, slips when tan θ < (1 − μ²) / 2μ.
#[test]
fn a_ladder_slips_when_friction_is_too_low_for_its_angle() {
    assert_limit(0.08, 0.15, |dimension, share| {
        let limit = 0.4f64;
        let angle = ((1.0 - limit * limit) / (2.0 * limit)).atan();
        ladder(dimension, angle, limit * (2.0 - share))
    });
}

/// From the top down, cubes can overhang by 1/2, 1/4, 1/6 and so on.
#[test]
fn an_overhang_tips_beyond_the_harmonic_series() {
    // The top patch is half a cube wide, so its margin is 5% of the overhang; the lowest has 8%.
    assert_limit(0.04, 0.12, |dimension, share| {
        let offsets = [0.0, 1.0 / 6.0, 1.0 / 6.0 + 0.25, 1.0 / 6.0 + 0.25 + 0.5];
        let solids = [0, 1, 2, 3].map(|i| cube(dimension, offsets[i] * share, i as f64));
        scene_of(dimension, 0.5, &solids)
    });
}

#[test]
fn a_heavy_load_beyond_the_edge_tips_a_light_plank() {
    // The plank's centre is 0.5 m inside the edge, and the load's is 0.5 m beyond it.
    for dimension in DIMENSIONS {
        for (mass, expected) in [(700.0, Verdict::Stands), (1400.0, Verdict::Falls)] {
            let plank = Solid::block(dimension.vector(3.0, 0.5, 1.0), DVec3::Y);
            let mut scene = scene_of(dimension, 0.5, &[plank, cube(dimension, 1.0, 1.5)]);
            scene.fixtures.push(cube(dimension, 0.0, 0.0));
            scene.pieces[1].mass = mass;
            assert_eq!(verdict(&scene), Some(expected));
        }
    }
}

#[test]
fn an_unstable_equilibrium_gets_no_verdict() {
    for dimension in DIMENSIONS {
        let on_its_edge = cube(dimension, 0.0, 0.0).turned(DVec3::Z * FRAC_PI_4);
        let on_its_edge = on_its_edge.moved(DVec3::NEG_Y * on_its_edge.bottom());
        assert_eq!(verdict(&scene_of(dimension, 0.5, &[on_its_edge])), None);
    }
}

#[test]
fn what_only_wedging_would_hold_gets_no_verdict() {
    for dimension in DIMENSIONS {
        // Upright jaws make head joints; leaning ones are caught by their self-stress.
        for lean in [0.0, 0.1] {
            let lean = glam::DQuat::from_rotation_z(lean);
            let at = |x| Solid {
                center: DVec3::Y * 3.0 + lean * DVec3::X * x,
                rotation: lean,
                ..cube(dimension, 0.0, 0.0)
            };
            let mut scene = scene_of(dimension, 0.5, &[at(0.0)]);
            scene.fixtures.extend([at(-1.0), at(1.0)]);
            assert_eq!(verdict(&scene), None);
        }
    }
}

/// A plank with a cube on each arm, beyond the edges of its support.
fn seesaw(dimension: Dimension) -> Scene {
    let plank = Solid::block(dimension.vector(4.0, 0.2, 1.0), DVec3::Y);
    let loads = [cube(dimension, 1.2, 1.2), cube(dimension, -1.2, 1.2)];
    let mut scene = scene_of(dimension, 0.5, &[plank, loads[0], loads[1]]);
    scene.fixtures.push(cube(dimension, 0.0, 0.0));
    scene
}

#[test]
fn a_drop_keeps_the_verdict_only_if_the_blow_is_borne() {
    for dimension in DIMENSIONS {
        let (mut squarely, mut on_an_arm) = (column(dimension, 3, 0.5, 0.0), seesaw(dimension));
        on_an_arm.pieces[0].mass = 10_000.0;
        assert_eq!(verdict(&on_an_arm), Some(Verdict::Stands));
        (squarely.pieces[2].drop_height, on_an_arm.pieces[2].drop_height) = (1.0, 1.0);
        assert_eq!(verdict(&squarely), Some(Verdict::Stands));
        assert_eq!(verdict(&on_an_arm), None);
    }
}

#[test]
fn what_is_built_one_by_one_must_stand_at_each_stage() {
    for dimension in DIMENSIONS {
        let mut scene = seesaw(dimension);
        assert_eq!(verdict(&scene), Some(Verdict::Stands));
        scene.pieces[2].arrival = 60;
        assert_eq!(verdict(&scene), None);
    }
}

#[test]
fn a_ride_counts_as_a_tilt() {
    for dimension in DIMENSIONS {
        for (share, expected) in [(0.88, Some(Verdict::Stands)), (0.92, None)] {
            let ride = Ride { acceleration: DVec3::X * share * GRAVITY / 4.0, steps: 60 };
            let scene = Scene { ride: Some(ride), ..column(dimension, 4, 0.5, 0.0) };
            assert_eq!(verdict(&scene), expected);
        }
    }
}
