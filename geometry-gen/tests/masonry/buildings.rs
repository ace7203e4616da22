//! Buildings: their corners, openings and gables.

mod arched;

use crate::oracle::{Block, blocks, collision, least_lap, rounding, stands};
use crate::stone_oracle::{self, Hull, hulls, overlap};
use crate::strategies::{Stock, bond, config, fitted, stock};
use ishigaki_core::glam::Vec3;
use ishigaki_core::math::{max, min};
use ishigaki_geometry_gen::{BrickBond, Building, Gables, Opening, Part, Side};
use proptest::prelude::*;
use proptest::sample::select;

const SIDES: [Side; 4] = [Side::Front, Side::Right, Side::Back, Side::Left];

/// A building with lintels and no gables, and what it was made from.
#[derive(Clone, Debug)]
struct House {
    building: Building,
    /// In bricks; its y is in courses.
    room: Vec3,
    bond: BrickBond,
    leaves: u32,
    stock: Stock,
    /// The area of its openings, in bricks by courses.
    open: u32,
}

/// Openings are thrown at it, and those that it accepts are kept.
fn house(side: u32, courses: u32, leaves: u32) -> impl Strategy<Value = House> {
    let opening = (select(&SIDES[..]), 1..side, 0..courses, 1..4u32, 1..4u32);
    let openings = prop::collection::vec(opening, 0..40);
    let parts = (2..=side, 2..=side, 1..=courses, bond(), 1..=leaves, stock(1.0), openings);
    parts.prop_map(|(width, depth, courses, bond, leaves, stock, openings)| {
        let building = Building::new(width, depth, courses).bond(bond).leaves(leaves);
        let (mut building, mut open) = (building.brick_size(stock.size).head_gap(stock.gap), 0);
        for (side, start, sill, width, height) in openings {
            let pierced =
                building.clone().opening(side, Opening::window(start, sill, width, height));
            if pierced.bricks().is_ok() {
                (building, open) = (pierced, open + width * height);
            }
        }
        let room = Vec3::new(width as f32, courses as f32, depth as f32);
        House { building, room, bond, leaves, stock, open }
    })
}

impl House {
    fn leaf(&self) -> f32 {
        self.stock.size.z + self.stock.gap
    }

    /// From the middle to `leaves` into a wall, along x or z. The walls start in mid-joint.
    fn out(&self, axis: usize, leaves: f32) -> f32 {
        0.5 * self.room[axis] * self.stock.pitch() + leaves * self.leaf()
    }

    /// With gables as near `courses` high as it allows, and their courses.
    fn gabled(&self, kind: fn(u32) -> Gables, courses: u32) -> (Building, u32) {
        let gabled = |courses| self.building.clone().gables(kind(courses));
        let courses = fitted(courses, |courses| gabled(courses).stones().err());
        (gabled(courses), courses)
    }
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn walls_fill_all_but_the_room_and_the_openings(
        house in prop_oneof![4 => house(8, 6, 4), 1 => house(3, 2, 16)],
    ) {
        let (blocks, stock) = (blocks(house.building.bricks()), house.stock);
        assert_eq!(collision(&blocks, 0.5 * stock.gap), None);
        // Each brick has half of the joints round it.
        let plan = |block: &Block| [block.half.x, block.half.z].map(|half| 2.0 * half + stock.gap);
        let laid: f64 = blocks.iter().map(plan).map(|[x, z]| f64::from(x * z)).sum();
        let within = |leaves: f32| 4.0 * house.out(0, leaves) * house.out(2, leaves);
        let leaves = house.leaves as f32;
        let open = house.open as f32 * stock.pitch() * leaves * house.leaf();
        let expected = (within(leaves) - within(0.0)) * house.room.y - open;
        assert!((laid as f32 / expected - 1.0).abs() < 1e-4, "{laid} {expected}");

        let (quarter, slack) = (0.25 * stock.pitch(), rounding(&blocks));
        for [x, z] in blocks.iter().filter(|block| block.part == Part::Wall).map(plan) {
            assert!(
                min(x, z) >= min(quarter, house.leaf()) - slack && max(x, z) >= quarter - slack
            );
            assert!(max(x, z) <= max(4.5 * quarter, 2.0 * house.leaf()) + slack);
        }
    }

    #[test]
    fn every_leaf_breaks_joint_through_the_corners(house in house(8, 6, 5), gable in 1..12u32) {
        prop_assume!(house.bond != BrickBond::Stack);
        let (blocks, stock) =
            (blocks(house.gabled(Gables::stepped, gable).0.bricks()), house.stock);
        let (quarter, slack) = (0.25 * stock.pitch(), rounding(&blocks));
        for axis in [0, 2] {
            // A slice along x would cross the gables, and find the joints between their leaves.
            let mut wall = blocks.clone();
            wall.retain(|block| axis == 2 || block.part != Part::Gable);
            let mut between_corners = wall.clone();
            between_corners
                .retain(|b| b.centre[axis].abs() - b.half[axis] < house.out(axis, 0.0) - slack);
            for leaf in 0..house.leaves {
                for slice in [1.0, -1.0].map(|sign| sign * house.out(2 - axis, leaf as f32 + 0.25))
                {
                    let lap = |blocks| least_lap(blocks, axis, slice, stock.gap) + slack;
                    assert!(lap(&between_corners) >= quarter);
                    assert!(lap(&wall) >= min(quarter, 0.5 * house.leaf()));
                }
            }
        }
    }

    #[test]
    fn every_course_ties_every_leaf_of_every_corner(house in house(6, 5, 5)) {
        let blocks = blocks(house.building.bricks());
        for (course, leaf) in
            (0..house.room.y as u32).flat_map(|c| (0..house.leaves).map(move |l| (c, l)))
        {
            for corner in [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)] {
                // Whether one brick lies both in the corner and in the wall along `axis`.
                let ties = |axis: usize, course: u32| {
                    let mut point = Vec3::Y * (course as f32 + 0.5) * house.stock.size.y;
                    point[2 - axis] = house.out(2 - axis, leaf as f32 + 0.5);
                    let ends =
                        [house.out(axis, 0.35), house.out(axis, 0.0) - 0.2 * house.stock.pitch()];
                    blocks.iter().any(|block| {
                        ends.iter().all(|&end| {
                            point[axis] = end;
                            block.holds(point * Vec3::new(corner.0, 1.0, corner.1))
                        })
                    })
                };
                assert!(ties(0, course) != ties(2, course));
                assert!(course == 0 || ties(0, course) != ties(0, course - 1));
            }
        }
    }
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn raked_gables_are_triangles(
        house in house(7, 2, 3),
        courses in 1..20u32,
        bed in prop_oneof![Just(0.0), 0.0f32..0.25],
    ) {
        let (stock, (building, courses)) = (house.stock, house.gabled(Gables::raked, courses));
        let bed = bed * stock.size.y;
        let mut hulls = hulls(building.bed_gap(bed).stones());
        assert!(overlap(&hulls, min(stock.gap, bed)).is_none());
        let (gauge, slack) = (stock.size.y + bed, stone_oracle::rounding(&hulls));
        let (eaves, height) = (house.room.y * gauge, courses as f32 * gauge - bed);
        let half_base = house.out(2, house.leaves as f32) - 0.5 * stock.gap;

        hulls.retain(|hull| hull.part == Part::Gable);
        for slope in [height, -height].map(|z| Vec3::new(0.0, half_base, z).normalize()) {
            let rake = slope.y * (eaves + height);
            for course in hulls.chunk_by(|a, b| a.course == b.course) {
                let outermost = course
                    .iter()
                    .map(|hull| hull.extent(slope.to_array().into())[1])
                    .fold(f32::MIN, max);
                assert!((outermost - rake).abs() <= slack);
            }
        }
        for hull in &hulls {
            let [from, to] = hull.extent([0.0, 0.0, 1.0].into());
            assert!(hull.is_convex() && to - from + stock.gap >= 0.2 * stock.pitch(), "{hull:?}");
        }
        if stock.gap == 0.0 && bed == 0.0 {
            let both = 2.0 * half_base * height * house.leaves as f32 * house.leaf();
            assert!((hulls.iter().map(Hull::volume).sum::<f32>() / both - 1.0).abs() < 1e-3);
        }
    }

    #[test]
    fn dry_buildings_stand(house in house(4, 4, 2), gable in 1..5u32) {
        let blocks = blocks(house.gabled(Gables::stepped, gable).0.bricks());
        assert_eq!(collision(&blocks, 0.5 * house.stock.gap), None);
        assert!(stands(&blocks));
    }
}

#[test]
fn a_single_leaf_is_of_whole_bricks_and_a_stepped_gable_a_pyramid() {
    let blocks = blocks(Building::new(6, 4, 5).gables(Gables::stepped(5)).bricks());
    assert!(
        blocks
            .iter()
            .all(|block| block.half.element_product() == 1.0 / 256.0 || block.part == Part::Gable)
    );
    let gables = blocks.iter().filter(|block| block.part == Part::Gable);
    let volume: f32 = gables.clone().map(|block| 8.0 * block.half.element_product()).sum();
    assert_eq!(volume, 2.0 * (5.0 + 4.0 + 3.0 + 2.0 + 1.0) / 32.0);
    assert_eq!(blocks.len() - gables.count(), 5 * 2 * (6 + 5));
}

#[test]
fn an_opening_starts_from_the_left_as_seen_from_outside() {
    for (side, outwards) in SIDES.into_iter().zip([Vec3::Z, Vec3::X, Vec3::NEG_Z, Vec3::NEG_X]) {
        let blocks = blocks(Building::new(8, 8, 3).opening(side, Opening::door(1, 1, 2)).bricks());
        let door = outwards * 2.125 + outwards.cross(Vec3::Y) * 1.25 + Vec3::Y * 0.2;
        assert!(!blocks.iter().any(|block| block.holds(door)), "{side:?}");
    }
}
