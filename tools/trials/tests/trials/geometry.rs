//! Gaps against closed forms, and the promises that every generated scene keeps.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, SQRT_2};

use glam::DVec3;
use trials::families::{FAMILIES, MOST_PIECES};
use trials::separation::{gap, overlap_share};
use trials::solid::{Dimension, Shape, Solid};
use trials::trial::Trial;

use crate::support::*;

#[track_caller]
fn assert_gap(a: Solid, b: Solid, expected: f64) {
    for actual in [gap(&a, &b), gap(&b, &a)] {
        assert!((actual - expected).abs() < 1e-6, "{actual} is not {expected}");
    }
}

#[test]
fn gaps_match_closed_forms() {
    for dimension in DIMENSIONS {
        let under = cube(dimension, 0.0, 0.0);
        let on_its_edge = cube(dimension, 0.0, 1.0).turned(DVec3::Z * FRAC_PI_4);
        let capsule = Solid::new(Shape::Capsule(2.0, 0.2), DVec3::new(1.0, 1.1, 0.0));
        assert_gap(under, cube(dimension, 0.3, 0.9), -0.1);
        assert_gap(under, on_its_edge, 0.5 - SQRT_2 / 2.0);
        assert_gap(under, Solid::new(Shape::Ball(0.6), DVec3::new(0.8, 1.4, 0.0)), -0.1);
        assert_gap(under, capsule, 0.3);
        assert_gap(under, capsule.turned(DVec3::Z * FRAC_PI_2), -0.1);
        assert_gap(capsule, Solid::new(Shape::Ball(0.5), DVec3::ZERO), 0.3);
    }
    let edgewise = |y, axis: DVec3| cube(Dimension::Three, 0.0, y).turned(axis * FRAC_PI_4);
    assert_gap(edgewise(0.0, DVec3::X), edgewise(1.4, DVec3::Z), 1.4 - SQRT_2);
}

#[test]
fn scenes_keep_to_their_ranges_and_start_free_of_overlap() {
    for &family in FAMILIES {
        for number in 0..300 {
            let scene = Trial { family, seed: 2, number }.scene();
            assert!((1..=MOST_PIECES).contains(&scene.pieces.len()), "{scene:#?}");
            for (index, piece) in scene.pieces.iter().enumerate() {
                let shape = piece.solid.shape;
                assert!(shape.thickness() > 0.00999 && shape.length() < 10.001, "{scene:#?}");
                assert!(scene.pieces.iter().all(|it| piece.mass / it.mass < 1000.1), "{scene:#?}");
                let earlier = scene.pieces[..index].iter().map(|it| scene.released(it));
                for other in earlier.chain(scene.fixtures.clone()) {
                    assert!(overlap_share(&scene.released(piece), &other) < 1e-6, "{scene:#?}");
                }
            }
        }
    }
}
