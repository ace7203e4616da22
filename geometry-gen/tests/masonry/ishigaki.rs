//! Japanese castle walls, over all proportions and seeds.

use crate::arches::{pick, shares};
use crate::stone_oracle::{Hull, assert_fitted, assert_grounded, hulls, rounding};
use crate::strategies::config;
use ishigaki_geometry_gen::{Ishigaki, Part};
use parry3d::glamx::Vec3;
use proptest::prelude::*;

/// Any wall. One of its three sizes takes its whole range, and the others a part, to keep it quick.
fn ishigaki() -> impl Strategy<Value = Ishigaki> {
    (shares(), 0..3usize, any::<u32>()).prop_map(|([size, foot, top, x, z, y], free, seed)| {
        let parts = [[1.0, 0.1, 0.25], [0.1, 1.0, 0.25], [0.25, 0.25, 0.65]][free];
        let size = pick!("stone size", size, |x| Ishigaki::new(0.0, 0.0, 0.0).stone_size(x));
        let sized = |width, depth, height| Ishigaki::new(width, depth, height).stone_size(size);
        let width = pick!("ishigaki width", x * parts[0], |x| sized(x, 0.0, 0.0));
        let depth = pick!("ishigaki depth", z * parts[1], |x| sized(width, x, 0.0));
        let height = pick!("ishigaki height", y * parts[2], |x| sized(width, depth, x));
        let wall = sized(width, depth, height).seed(seed);
        let foot = pick!("foot batter", foot, |x| wall.batter(x, 0.0));
        wall.batter(foot, pick!("top batter", top, |x| wall.batter(foot, x)))
    })
}

/// The stones fit, and each lies on beds that a friction of 0.5 holds, and against the core.
fn assert_well_laid(wall: Ishigaki) {
    let hulls = hulls(wall.stones());
    assert_grounded(&hulls);
    let (mut bedded, mut backed) = (vec![false; hulls.len()], vec![false; hulls.len()]);
    for joint in assert_fitted(&hulls, 0.0) {
        let [lower, upper] = joint.stones.map(|index| &hulls[index]);
        if (lower.part == Part::Core) != (upper.part == Part::Core) {
            backed[joint.stones[1]] |= lower.course == upper.course;
        } else if lower.course < upper.course {
            assert!(joint.normal.with_y(0.0).length() < 0.5 * joint.normal.y, "{joint:?}");
            bedded[joint.stones[1]] = true;
        }
    }
    for (index, hull) in hulls.iter().enumerate() {
        assert!(bedded[index] || hull.course == 0, "{hull:?}");
        assert!(backed[index] || hull.part == Part::Core, "{hull:?}");
    }
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn walls_are_well_laid(wall in ishigaki()) {
        assert_well_laid(wall);
    }
}

#[test]
fn the_highest_wall_is_well_laid() {
    assert_well_laid(Ishigaki::new(8.0, 8.0, 128.0).stone_size(1.0).batter(0.2, 0.0));
}

#[test]
fn quoins_alternate_up_a_curve_that_steepens() {
    let hulls = hulls(Ishigaki::new(9.0, 7.0, 6.0).batter(0.7, 0.1).stones());
    let is_here =
        |hull: &&Hull| hull.part == Part::Quoin && hull.origin.x > 0.0 && hull.origin.z > 0.0;
    let quoins: Vec<_> = hulls.iter().filter(is_here).collect();
    assert_eq!(quoins.len(), 10);
    for quoin in quoins {
        let [[x0, x1], [y, _], [z0, z1]] = Vec3::AXES.map(|axis| quoin.extent(axis));
        let ratio = (x1 - x0) / (z1 - z0);
        assert!(if quoin.course % 2 == 0 { ratio > 1.5 } else { ratio < 1.0 / 1.5 }, "{ratio}");
        // The integral, from the top down, of a batter that grows by 0.1 a metre.
        let out = 0.1 * (6.0 - y) + 0.05 * (6.0 - y).powi(2);
        assert!((x1 - 4.5 - out).hypot(z1 - 3.5 - out) < rounding(&hulls));
    }
}

#[test]
fn a_seed_chooses_the_stones_and_no_two_are_alike() {
    let stones =
        |seed| Ishigaki::new(6.0, 6.0, 3.0).seed(seed).stones().unwrap().collect::<Vec<_>>();
    assert_eq!(stones(1), stones(1));
    let both = [stones(1), stones(2)].concat();
    let facing: Vec<_> = both.iter().filter(|stone| stone.part() == Part::Wall).collect();
    for (index, stone) in facing.iter().enumerate() {
        assert!(facing[..index].iter().all(|other| other.corners() != stone.corners()));
    }
}
