//! Particular structures, against figures worked out from their geometry.

use crate::oracle::{Block, blocks, collision, least_lap, stands};
use ishigaki_core::glam::{Vec2, Vec3, Vec3Swizzles};
use ishigaki_core::{D2, D3};
use ishigaki_geometry_gen::{
    Battlements, BrickBond, Castle, Corners, Opening, Part, Pyramid, Tower, Wall,
};

fn count(blocks: &[Block], part: Part) -> usize {
    blocks.iter().filter(|block| block.part == part).count()
}

fn volume(blocks: &[Block]) -> f32 {
    blocks.iter().map(|block| 8.0 * block.half.element_product()).sum()
}

/// The lengths of a flat wall's bricks in quarters, a line for each course from the bottom.
fn elevation(wall: Wall<D2>) -> Vec<String> {
    let blocks = blocks(wall.bricks());
    let line = |course: &[Block]| course.iter().map(|b| (16.0 * b.half.x).to_string()).collect();
    blocks.chunk_by(|a, b| a.course == b.course).map(line).collect()
}

#[test]
fn the_demolition_castle_is_made_of_whole_bricks() {
    let castle = Castle::new(19, 12).battlements(Battlements::new(1, 3));
    let blocks = blocks(castle.towers(Tower::new(16, 14).rings(2)).bricks());
    let counts = [Part::Wall, Part::Merlon, Part::Tower].map(|part| count(&blocks, part));
    assert_eq!(counts, [12 * 2 * (19 + 18), 20, 4 * 14 * (16 + 12)]);
    assert_eq!(volume(&blocks), 2476.0 / 32.0);
    assert_eq!(collision(&blocks, 0.0), None);
}

#[test]
fn each_bond_has_its_pattern() {
    let courses = |bond| elevation(Wall::new(5, 2).bond(bond));
    assert_eq!(courses(BrickBond::Running), ["44444", "244442"]);
    assert_eq!(courses(BrickBond::Stack), ["44444", "44444"]);
    assert_eq!(courses(BrickBond::English), ["2222222222", "344423"]);
    assert_eq!(courses(BrickBond::Flemish), ["2424242", "3242423"]);
}

#[test]
fn headers_tie_every_leaf_to_the_next() {
    for (bond, leaves) in [BrickBond::English, BrickBond::Flemish].into_iter().zip([4, 3]) {
        let blocks = blocks(Wall::new(6, 4).bond(bond).leaves(leaves).bricks());
        for joint in 1..leaves {
            let z = 0.25 * (joint as f32 - 0.5 * leaves as f32);
            assert!(blocks.iter().any(|b| (b.centre.z - z).abs() < b.half.z), "{bond:?} {joint}");
        }
    }
}

#[test]
fn a_wall_fills_all_but_its_openings() {
    for bond in [BrickBond::Running, BrickBond::Stack, BrickBond::English, BrickBond::Flemish] {
        let wall = Wall::<D3>::new(10, 8).bond(bond).leaves(3).opening(Opening::door(1, 2, 5));
        let blocks = blocks(wall.opening(Opening::window(6, 2, 3, 3)).bricks());
        assert_eq!(volume(&blocks), 3.0 * (80.0 - 10.0 - 9.0) / 32.0);
        for inside in [Vec3::new(-1.5, 0.6, 0.1), Vec3::new(1.25, 0.9, 0.1)] {
            assert!(!blocks.iter().any(|block| block.holds(inside)));
        }
        let lintels: Vec<_> = blocks.iter().filter(|block| block.part == Part::Lintel).collect();
        assert_eq!(lintels.len(), 2);
        for (lintel, [left, right]) in lintels.iter().zip([[-2.0, -1.0], [0.5, 2.0]]) {
            assert!(lintel.centre.x - lintel.half.x <= left - 0.25);
            assert!(lintel.centre.x + lintel.half.x >= right + 0.25);
        }
    }
}

#[test]
fn a_pyramid_is_a_pile_of_squares_less_its_chamber() {
    let squares = (1..=8).map(|side| side * side).sum::<u32>() as f32 / 16.0;
    assert_eq!(volume(&blocks(Pyramid::<D3>::new(8).bricks())), squares);
    let hollow = blocks(Pyramid::<D3>::new(8).hollow(3, 3).bricks());
    assert_eq!(volume(&hollow), squares - 1.5 * 1.5 * 0.75);
    assert!(!hollow.iter().any(|block| block.holds(Vec3::new(0.7, 0.7, -0.7))));
}

#[test]
fn rings_follow_the_chord_formulae() {
    let (hx, hz, mut radius) = (0.25f64, 0.125, 3.0);
    let blocks = blocks(Tower::with_radius(3.0, 1).rings(4).bricks());
    let mut rest = &blocks[..];
    for _ in 0..4 {
        let ring;
        (ring, rest) = rest.split_at((std::f64::consts::PI / (hx / (radius - hz)).atan()) as usize);
        assert!(ring.iter().all(|b| (f64::from(b.centre.xz().length()) - radius).abs() < 1e-5));
        radius = ((radius - hz).powi(2) - hx * hx).sqrt() - hz;
    }
    assert!(rest.is_empty());
}

#[test]
fn a_dome_closes_in_and_is_near_its_limit() {
    let mut blocks = blocks(Tower::new(16, 2).rings(2).dome(8).bricks());
    assert!(stands(&blocks));
    let radius = |block: &Block| block.centre.xz().length();
    let stones: Vec<_> = blocks.iter().filter(|b| b.part == Part::Dome).map(radius).collect();
    let (foot, crown) = (stones[0], stones[stones.len() - 1]);
    assert!(foot - crown > 0.3, "{foot} {crown}");
    for block in blocks.iter_mut().filter(|block| block.part == Part::Dome) {
        let scale = (foot - 2.0 * (foot - radius(block))) / radius(block);
        block.centre *= Vec3::new(scale, 1.0, scale);
    }
    assert!(!stands(&blocks), "twice the overhang should fall");
}

#[test]
fn a_capstone_covers_the_eye() {
    let blocks = blocks(Tower::new(16, 2).rings(2).dome(8).capstone().bricks());
    assert!(stands(&blocks));
    let capstone = blocks.last().unwrap();
    assert_eq!((capstone.part, capstone.course), (Part::Capstone, 10));
    for stone in blocks.iter().filter(|block| block.course == 9) {
        assert!(capstone.holds(stone.centre + Vec3::Y * 0.25));
    }
}

#[test]
fn only_butted_corners_leave_a_joint_from_top_to_bottom() {
    let lap = |corners| {
        let blocks = blocks(Castle::new(6, 4).corners(corners).bricks());
        assert_eq!(volume(&blocks), 4.0 * 22.0 / 32.0);
        least_lap(&blocks, 2, 1.4, 0.0)
    };
    assert_eq!((lap(Corners::Alternating), lap(Corners::Butted)), (0.25, 0.0));
}

#[test]
fn the_longest_and_roundest_do_not_overlap() {
    let size = Vec2::new(0.215, 0.065);
    assert_eq!(collision(&blocks(Wall::<D2>::new(2048, 2).brick_size(size).bricks()), 0.0), None);
    let tower = blocks(Tower::new(2048, 1).rings(2).bricks());
    assert_eq!(collision(&tower, 0.0), None);
}
