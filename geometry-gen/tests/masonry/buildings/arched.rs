//! Arches over the openings of walls, buildings and castles.

use super::{SIDES, house};
use crate::oracle::{self, blocks, least_lap};
use crate::stone_oracle::{Hull, hulls, joints, overlap, rounding};
use crate::strategies::{Stock, bond, config, fitted_by_name, stock, wall};
use ishigaki_core::glam::{Quat, Vec2, Vec3};
use ishigaki_core::math::min;
use ishigaki_core::{D2, D3, Dim, Error};
use ishigaki_geometry_gen::{ArchHead, BrickBond, Castle, Gables, Opening, Part, Stone, Wall};
use proptest::prelude::*;
use proptest::sample::select;

/// A kind of arch, given its rise.
type Kind = fn(u32) -> ArchHead;

fn kind() -> impl Strategy<Value = Kind> {
    let kinds: [Kind; 3] = [
        |_| ArchHead::Semicircular,
        |rise| ArchHead::Segmental { rise },
        |rise| ArchHead::Pointed { rise },
    ];
    select(kinds.to_vec())
}

/// Bricks, and a bed gap.
fn bedded(thickest: f32) -> impl Strategy<Value = (Stock, f32)> {
    let bed = prop_oneof![Just(0.0), 0.0f32..0.25];
    (stock(thickest), bed).prop_map(|(stock, bed)| (stock, bed * stock.size.y))
}

/// The joints of a ring are as wide as the beds, up to a twenty-fifth of a brick.
fn ring_joint((stock, bed): (Stock, f32)) -> f32 {
    min(bed, stock.pitch() / 25.0)
}

/// A wall with one arched window, as near to these figures as it allows, and the figures.
fn pierced(
    (stock, bed): (Stock, f32),
    kind: Kind,
    [length, courses, start, sill, width, height, rise]: [u32; 7],
) -> (Wall<D3>, [u32; 7]) {
    let wall = |[length, courses, start, sill, width, height, rise]: [u32; 7]| {
        let window = Opening::window(start, sill, width, height).arched(kind(rise));
        Wall::new(length, courses)
            .brick_size(stock.size)
            .head_gap(stock.gap)
            .bed_gap(bed)
            .opening(window)
    };
    let wanted = [
        ("wall length", length),
        ("wall courses", courses),
        ("opening start", start),
        ("opening sill", sill),
        ("opening width", width),
        ("opening height", height),
        ("arch rise", rise),
    ];
    let figures = fitted_by_name(wanted, |figures| wall(figures).stones().err());
    (wall(figures), figures)
}

fn figures() -> impl Strategy<Value = [u32; 7]> {
    [0..16u32, 0..16, 0..8, 0..3, 0..8, 0..4, 0..16]
}

/// Nothing overlaps, every stone is convex, only voussoirs and gables are cut, and none is a sliver.
fn assert_well_cut<D: Dim>(
    stones: Result<impl ExactSizeIterator<Item = Stone<D>> + Clone, Error>,
    bricks @ (stock, _): (Stock, f32),
) -> Vec<Hull> {
    for stone in stones.clone().unwrap().filter(|stone| stone.part() != Part::Gable) {
        assert_eq!(stone.as_brick().is_none(), stone.part() == Part::Voussoir);
    }
    let hulls = hulls(stones);
    if let Some([a, b]) = overlap(&hulls, min(stock.gap, ring_joint(bricks))) {
        panic!("{:?} is too near {:?}", a.corners, b.corners);
    }
    // No thinner than the thinnest brick that there may be, a twentieth of its length.
    for hull in hulls.iter().filter(|hull| hull.part != Part::Gable) {
        assert!(hull.is_convex() && 2.0 * hull.inset() >= stock.size.x / 20.0, "{hull:?}");
    }
    hulls
}

/// How far a point lies outside the intrados, from the middle of the springing line.
fn beyond_intrados(head: ArchHead, half: f32, gauge: f32, point: Vec2) -> f32 {
    let (centre, radius) = match head {
        ArchHead::Segmental { rise } => {
            let rise = (rise as f32 * gauge).clamp(half / 4.0, half);
            let radius = (half * half + rise * rise) / (2.0 * rise);
            (Vec2::new(0.0, rise - radius), radius)
        }
        ArchHead::Pointed { rise } => {
            let rise = (rise as f32 * gauge).clamp(half, 3.0 * half);
            let radius = (half * half + rise * rise) / (2.0 * half);
            (Vec2::new(half - radius, 0.0), radius)
        }
        _ => (Vec2::ZERO, half),
    };
    Vec2::new(point.x.abs(), point.y).distance(centre) - radius
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn an_arched_wall_is_solid_down_to_the_intrados(
        stock in stock(1.0),
        kind in kind(),
        figures in figures(),
        bond in bond(),
        leaves in 1..4u32,
    ) {
        let stock = Stock { gap: 0.0, ..stock };
        let (wall, [length, courses, start, sill, width, height, rise]) =
            pierced((stock, 0.0), kind, figures);
        let hulls = assert_well_cut(wall.bond(bond).leaves(leaves).stones(), (stock, 0.0));
        let (size, slack) = (stock.size, rounding(&hulls));
        let half = 0.5 * width as f32 * size.x;
        let origin = Vec2::new(
            (start as f32 - 0.5 * length as f32) * size.x + half,
            (sill + height) as f32 * size.y,
        );

        // The soffits are chords, from one springing to the other.
        let ring = hulls.iter().filter(|hull| hull.part == Part::Voussoir);
        let corners = ring.flat_map(|hull| &hull.corners).map(|at| Vec2::new(at.x, at.y) - origin);
        let beyond = |at: &Vec2| beyond_intrados(kind(rise), half, size.y, *at);
        assert!(corners.clone().all(|at| beyond(&at) >= -2.0 * slack));
        let mut soffit: Vec<_> = corners.filter(|at| beyond(at) <= 2.0 * slack).collect();
        soffit.sort_by(|a, b| a.x.atan2(a.y).total_cmp(&b.x.atan2(b.y)));
        for (end, x) in [(soffit[0], -half), (soffit[soffit.len() - 1], half)] {
            assert!(end.distance(Vec2::X * x) <= 4.0 * slack);
        }
        let head: f32 = soffit.windows(2).map(|ends| 0.5 * ends[1].perp_dot(ends[0])).sum();
        let face = (length * courses - width * height) as f32 * size.x * size.y - head;
        let laid = hulls.iter().map(|hull| f64::from(hull.volume())).sum::<f64>() as f32
            / (leaves as f32 * size.z);
        assert!((laid / face - 1.0).abs() < 1e-4, "{laid} {face}");
    }

    #[test]
    fn a_ring_of_any_width_lies_face_to_face(
        bricks in bedded(1.0),
        kind in kind(),
        width in prop_oneof![1..8u32, 1..70u32],
        share in 0.0f32..1.0,
    ) {
        let rise = share * share * 1.6 * width as f32 * bricks.0.pitch() / bricks.0.size.y;
        let (wall, _) = pierced(bricks, kind, [width + 16, 0, 0, 0, width, 1, rise as u32]);
        let ring: Vec<_> =
            wall.stones().unwrap().filter(|stone| stone.part() == Part::Voussoir).collect();
        let ring = assert_well_cut(Ok(ring.into_iter()), bricks);
        assert_eq!(joints(&ring, ring_joint(bricks)).len(), ring.len() - 1);
    }

    #[test]
    fn arches_and_lintels_share_a_wall(
        wall in wall::<D2>(20),
        bricks in bedded(1.0),
        bond in bond(),
        arches in arches(20),
    ) {
        let (stock, bed) = bricks;
        let wall =
            wall.bond(bond).brick_size(stock.size.truncate()).head_gap(stock.gap).bed_gap(bed);
        let wall = arches.into_iter().fold(wall, |wall, arch| {
            Some(wall.clone().opening(arch)).filter(|wall| wall.stones().is_ok()).unwrap_or(wall)
        });
        prop_assume!(wall.bricks().is_err(), "no arch fitted");
        assert_well_cut(wall.stones(), bricks);
        let boxes: Vec<_> = wall.stones().unwrap().filter_map(|stone| stone.as_brick()).collect();
        let boxes = blocks(Ok(boxes.into_iter()));
        let quarter = 0.25 * stock.pitch() - oracle::rounding(&boxes);
        assert!(boxes.iter().all(|block| 2.0 * block.half.x + stock.gap >= quarter));
        assert!(bond == BrickBond::Stack || least_lap(&boxes, 0, 0.0, stock.gap) >= quarter);
    }

    #[test]
    fn without_arches_the_stones_are_the_bricks(
        wall in wall::<D3>(8),
        bond in bond(),
        house in house(4, 3, 2),
    ) {
        let (wall, castle) = (wall.bond(bond), Castle::new(7, 4).gate(2, 2));
        assert!(wall.stones().unwrap().eq(wall.bricks().unwrap().map(Stone::from)));
        assert!(castle.stones().unwrap().eq(castle.bricks().unwrap().map(Stone::from)));
        assert!(
            house.building.stones().unwrap().eq(house.building.bricks().unwrap().map(Stone::from))
        );
    }
}

/// Arched openings to throw at a wall of up to `most` bricks and courses.
fn arches(most: u32) -> impl Strategy<Value = Vec<Opening>> {
    let arch = (2..most, 0..most / 2, 1..5u32, 1..3u32, kind(), 1..5u32);
    let arch = arch.prop_map(|(start, sill, width, height, kind, rise)| {
        Opening::window(start, sill, width, height).arched(kind(rise))
    });
    prop::collection::vec(arch, 0..60)
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn arches_fit_every_side_of_a_building(
        house in house(11, 10, 2),
        arches in arches(8),
        turn in prop::array::uniform3(-3.0f32..3.0),
    ) {
        let building =
            house.gabled(Gables::raked, 4).0.rotated(Quat::from_scaled_axis(Vec3::from(turn)));
        let building = arches.into_iter().zip(SIDES.into_iter().cycle()).fold(
            building,
            |building, (arch, side)| {
                Some(building.clone().opening(side, arch))
                    .filter(|b| b.stones().is_ok())
                    .unwrap_or(building)
            },
        );
        prop_assume!(building.stones().unwrap().any(|stone| stone.part() == Part::Voussoir));
        assert_well_cut(building.stones(), (house.stock, 0.0));
    }

    #[test]
    fn a_gate_is_the_arch_of_a_wall(bricks in bedded(0.72), kind in kind(), figures in figures()) {
        let ((stock, bed), [length, courses, _, _, width, height, rise]) = (bricks, figures);
        let castle = |[length, courses, width, height, rise]: [u32; 5]| {
            let castle =
                Castle::rectangular(length, 3, courses).arched_gate(width, height, kind(rise));
            castle.brick_size(stock.size).head_gap(stock.gap).bed_gap(bed)
        };
        let wanted = [
            ("castle width", length),
            ("castle courses", courses),
            ("gate width", width),
            ("gate height", height),
            ("arch rise", rise),
        ];
        let figures @ [length, courses, width, height, rise] =
            fitted_by_name(wanted, |figures| castle(figures).stones().err());
        let gate = assert_well_cut(castle(figures).stones(), bricks);
        let wall =
            hulls(pierced(bricks, kind, [length, courses, 0, 0, width, height, rise]).0.stones());
        let [gate, wall] = [gate, wall].map(|hulls| {
            hulls.iter().filter(|hull| hull.part == Part::Voussoir).map(Hull::volume).sum::<f32>()
        });
        assert!((gate / wall - 1.0).abs() < 1e-3);
    }
}
