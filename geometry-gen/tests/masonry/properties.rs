//! What must hold for every structure.

use crate::oracle::{Block, blocks, collision, least_lap, rounding, stands};
use crate::strategies::{Stock, bond, castle, config, fitted, pyramid, stock, tower, wall};
use ishigaki_core::glam::{Mat3, Quat, Vec3};
use ishigaki_core::{D2, D3};
use ishigaki_geometry_gen::{BrickBond, Castle, Corners, Part, Tower};
use proptest::prelude::*;
use proptest::sample::select;

/// A castle's bricks may be three quarters as thick as they are long, less a quarter of a joint.
const CASTLE_BRICK: f32 = 0.72;

macro_rules! built {
    ($structure:expr, $stock:expr) => {
        blocks($structure.brick_size($stock.size).head_gap($stock.gap).bricks())
    };
    (flat $structure:expr, $stock:expr) => {
        blocks($structure.brick_size($stock.size.truncate()).head_gap($stock.gap).bricks())
    };
}

fn corners() -> impl Strategy<Value = Corners> {
    select(vec![Corners::Alternating, Corners::Butted])
}

fn stocked_tower(thickest: f32, girth: u32, courses: u32) -> impl Strategy<Value = (Stock, Tower)> {
    stock(thickest).prop_flat_map(move |stock| (Just(stock), tower(stock, girth, courses)))
}

/// Straight work keeps the whole head gap between any two bricks, and has no slivers and no
/// brick longer than a whole one, lintels aside.
fn assert_well_cut(blocks: &[Block], stock: Stock) {
    assert_eq!(collision(blocks, 0.5 * stock.gap), None);
    let slack = rounding(blocks);
    for block in blocks.iter().filter(|block| block.part != Part::Lintel) {
        assert!(2.0 * block.half.x <= stock.size.x + slack, "{block:?}");
        assert!(2.0 * block.half.x + stock.gap >= 0.25 * stock.pitch() - slack, "{block:?}");
    }
}

fn assert_lapped(blocks: &[Block], axis: usize, slice: f32, stock: Stock) {
    let lap = least_lap(blocks, axis, slice, stock.gap);
    assert!(lap >= 0.25 * stock.pitch() - rounding(blocks), "lap {lap} in the slice at {slice}");
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn walls_are_well_laid(wall in wall::<D3>(14), bond in bond(), leaves in 1..6u32, stock in stock(1.0)) {
        let blocks = built!(wall.bond(bond).leaves(leaves), stock);
        assert_well_cut(&blocks, stock);
        for leaf in (0..leaves).filter(|_| bond != BrickBond::Stack) {
            let slice = (leaf as f32 - 0.5 * (leaves - 1) as f32) * (stock.size.z + stock.gap);
            assert_lapped(&blocks, 0, slice, stock);
        }
    }

    #[test]
    fn flat_walls_are_well_laid(wall in wall::<D2>(20), bond in bond(), stock in stock(1.0)) {
        let blocks = built!(flat wall.bond(bond), stock);
        assert_well_cut(&blocks, stock);
        if bond != BrickBond::Stack {
            assert_lapped(&blocks, 0, 0.0, stock);
        }
    }

    #[test]
    fn pyramids_are_well_laid(solid in pyramid::<D3>(9), flat in pyramid::<D2>(30), stock in stock(1.0), slice in -2.0f32..2.0) {
        for (blocks, slice) in [(built!(solid, stock), slice), (built!(flat flat, stock), 0.0)] {
            assert_well_cut(&blocks, stock);
            assert_lapped(&blocks, 0, slice * stock.size.x, stock);
        }
    }

    #[test]
    fn towers_never_overlap((stock, tower) in stocked_tower(1.0, 100, 3)) {
        // Corners meet at an angle, so they come a little closer than faces do.
        assert_eq!(collision(&built!(tower, stock), 0.3 * stock.gap), None);
    }

    #[test]
    fn tower_courses_break_joint(bricks in 6..200u32, stock in stock(1.0)) {
        let blocks = built!(Tower::new(bricks, 2), stock);
        let (lower, upper) = blocks.split_at(bricks as usize);
        let bearing = |block: &Block| block.centre.x.atan2(block.centre.z);
        let step = std::f32::consts::TAU / bricks as f32;
        for block in upper {
            let shift = ((bearing(block) - bearing(&lower[0])) / step).rem_euclid(1.0);
            assert!((shift - 0.5).abs() < 1e-3, "{shift}");
        }
    }

    #[test]
    fn castle_faces_break_joint_round_the_corners((castle, sides) in castle(12, 6), stock in stock(CASTLE_BRICK)) {
        let blocks = built!(castle, stock);
        for (axis, across) in [(0, sides[1]), (2, sides[0])] {
            let face = 0.5 * (across as f32 * stock.pitch() - stock.gap - stock.size.z);
            assert_lapped(&blocks, axis, face, stock);
            assert_lapped(&blocks, axis, -face, stock);
        }
    }

    #[test]
    fn castles_never_overlap((castle, _) in castle(12, 6), corners in corners(), stock in stock(CASTLE_BRICK)) {
        assert_eq!(collision(&built!(castle.corners(corners), stock), 0.5 * stock.gap), None);
    }

    #[test]
    fn towers_clear_the_walls_and_each_other((stock, tower) in stocked_tower(CASTLE_BRICK, 60, 2), side in 1..12u32) {
        let castle = |side| Castle::new(side, 7).towers(tower).tower_clearance(0.0);
        let side = fitted(side, |side| castle(side).brick_size(stock.size).head_gap(stock.gap).bricks().err());
        assert_eq!(collision(&built!(castle(side), stock), 0.0), None);
    }

    #[test]
    fn a_pose_moves_the_whole_and_a_bed_gap_lifts_each_course(
        (castle, _) in castle(6, 3),
        place in prop::array::uniform3(-50.0f32..50.0),
        turn in prop::array::uniform3(-3.0f32..3.0),
        bed_gap in 0.0f32..0.06,
    ) {
        let castle = castle.towers(Tower::new(8, 2).dome(2).capstone());
        let (place, turn) = (Vec3::from(place), Quat::from_scaled_axis(turn.into()));
        let moved = blocks(castle.clone().at(place).rotated(turn * 1.0005).bed_gap(bed_gap).bricks());
        assert_eq!(collision(&moved, 0.0), None);
        for (home, moved) in blocks(castle.bricks()).iter().zip(&moved) {
            let (lifted, turn) = (home.centre + Vec3::Y * bed_gap * home.course as f32, Mat3::from_quat(turn));
            assert!(moved.centre.distance(place + turn * lifted) < 1e-4);
            assert!(Mat3::from_quat(moved.rotation).abs_diff_eq(turn * Mat3::from_quat(home.rotation), 1e-5));
            assert_eq!((moved.half, moved.part), (home.half, home.part));
        }
    }

    #[test]
    fn a_flat_wall_turns_in_its_plane(wall in wall::<D2>(6), angle in -3.0f32..3.0) {
        let turned = blocks(wall.clone().rotated(angle).bricks());
        assert_eq!(collision(&turned, 0.0), None);
        for (home, turned) in blocks(wall.bricks()).iter().zip(&turned) {
            assert!(turned.centre.distance(Mat3::from_rotation_z(angle) * home.centre) < 1e-5);
        }
    }
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn dry_walls_stand(wall in wall::<D3>(8), bond in bond(), leaves in 1..4u32, stock in stock(1.0)) {
        assert!(stands(&built!(wall.bond(bond).leaves(leaves), stock)));
    }

    #[test]
    fn dry_pyramids_stand(solid in pyramid::<D3>(5), flat in pyramid::<D2>(12), stock in stock(1.0)) {
        assert!(stands(&built!(solid, stock)));
        assert!(stands(&built!(flat flat, stock)));
    }

    #[test]
    fn dry_towers_and_domes_stand((stock, tower) in stocked_tower(1.0, 20, 3)) {
        assert!(stands(&built!(tower, stock)));
    }

    #[test]
    fn dry_castles_stand((castle, _) in castle(7, 4), corners in corners(), stock in stock(CASTLE_BRICK)) {
        assert!(stands(&built!(castle.corners(corners), stock)));
    }
}
