//! Bad parameters get an error that names them.

use crate::strategies::config;
use ishigaki_core::glam::{Quat, Vec3};
use ishigaki_core::{D2, D3, Error};
use ishigaki_geometry_gen::{
    ArchHead, Battlements, Building, Castle, Gables, Opening, Pyramid, Side, Tower, Wall,
};
use proptest::prelude::*;
use proptest::sample::select;

macro_rules! refused {
    ($structure:expr, $what:literal, $min:expr, $max:expr) => {
        assert_eq!($structure.bricks().err(), Some(Error::out_of_range($what, $min, $max)))
    };
    ($structure:expr, $start:literal) => {
        let message = $structure.bricks().err().unwrap().to_string();
        assert!(message.starts_with($start), "{message}");
    };
}

#[test]
fn errors_name_the_parameter_and_its_range() {
    let wall = || Wall::<D3>::new(10, 6);
    refused!(Wall::<D2>::new(0, 3), "wall length", 1.0, 2048.0);
    refused!(Wall::<D2>::new(2000, 3000), "wall courses", 1.0, 2000.0);
    refused!(wall().leaves(0), "wall leaves", 1.0, 16.0);
    refused!(wall().opening(Opening::door(8, 2, 3)), "opening start", 1.0, 7.0);
    refused!(wall().opening(Opening::door(2, 2, 6)), "opening height", 1.0, 5.0);
    refused!(wall().battlements(Battlements::new(0, 1)), "merlon width", 1.0, 10.0);
    refused!(wall().head_gap(-0.01), "head gap", 0.0, 0.05);
    refused!(wall().bed_gap(1.0), "bed gap", 0.0, 0.0625);
    refused!((0..17).fold(wall(), |w, _| w.opening(Opening::door(1, 1, 1))), "openings", 0.0, 16.0);
    refused!(Tower::new(5, 3), "tower bricks", 6.0, 2048.0);
    refused!(Tower::new(16, 3).rings(9), "tower rings", 1.0, 3.0);
    refused!(Tower::new(16, 3).capstone(), "dome courses", 1.0, 256.0);
    refused!(Pyramid::<D3>::new(8).hollow(4, 3), "chamber height", 1.0, 2.0);
    refused!(Pyramid::<D3>::new(1000), "pyramid base", 1.0, 125.0);
    refused!(Castle::new(8, 4).brick_size(Vec3::ONE), "brick thickness", 0.05, 0.75);
    refused!(Castle::new(3, 4).towers(Tower::new(48, 4)), "castle width", 5.0, 2048.0);

    refused!(
        wall().opening(Opening::door(1, 2, 3)).opening(Opening::door(3, 2, 3)),
        "two openings"
    );
    refused!(wall().at(Vec3::NAN), "position is NaN");
    refused!(wall().rotated(Quat::from_array([0.0; 4])), "rotation does not have length 1");
    refused!(Castle::new(8, 4).towers(Tower::new(8, 4).at(Vec3::X)), "a castle's tower");
}

#[test]
fn buildings_and_arches_name_their_parameters() {
    macro_rules! range {
        ($structure:expr, $what:literal, $min:expr, $max:expr) => {
            assert_eq!($structure.stones().err(), Some(Error::out_of_range($what, $min, $max)))
        };
    }
    let house = || Building::new(10, 4, 6);
    refused!(Building::new(1, 4, 6), "building width", 2.0, 2048.0);
    refused!(Building::new(4, 5000, 6), "building depth", 2.0, 2048.0);
    refused!(Building::new(4, 4, 0), "building courses", 1.0, 4096.0);
    refused!(house().leaves(17), "building leaves", 1.0, 16.0);
    refused!(house().opening(Side::Left, Opening::door(1, 3, 2)), "opening width", 1.0, 2.0);
    refused!(house().gables(Gables::stepped(0)), "gable courses", 2.0, 20.0);

    // A semicircle over 3 bricks, with a ring a brick deep, is 5 bricks wide and 5 courses high.
    let round = |start, height| Opening::door(start, 3, height).arched(ArchHead::Semicircular);
    let wall = |courses| Wall::<D2>::new(12, courses);
    range!(wall(6).opening(round(4, 1)), "wall courses", 7.0, 4096.0);
    range!(wall(9).opening(round(1, 1)), "opening start", 2.0, 7.0);
    range!(wall(9).opening(round(4, 4)), "opening height", 1.0, 3.0);
    range!(
        wall(9).opening(round(4, 1).arched(ArchHead::Segmental { rise: 4 })),
        "arch rise",
        1.0,
        3.0
    );
    range!(
        wall(9).opening(round(4, 1).arched(ArchHead::Pointed { rise: 2 })),
        "arch rise",
        3.0,
        9.0
    );
    range!(Castle::new(9, 9).arched_gate(4, 2, ArchHead::Semicircular), "gate width", 1.0, 3.0);
    let crowded = wall(9).opening(round(2, 2)).opening(Opening::door(6, 1, 2));
    assert!(crowded.stones().unwrap_err().to_string().starts_with("two openings meet"));

    for error in [
        wall(9).opening(round(4, 2)).bricks().err(),
        Building::new(12, 4, 9).opening(Side::Back, round(4, 2)).bricks().err(),
        Castle::new(9, 9).arched_gate(3, 2, ArchHead::Semicircular).bricks().err(),
        house().gables(Gables::raked(4)).bricks().err(),
    ] {
        assert!(error.unwrap().to_string().contains("call `stones()`"));
    }
}

#[test]
fn both_ends_of_the_radius_range_work() {
    for gap in 0..50 {
        let tower = |radius| Tower::with_radius(radius, 1).head_gap(gap as f32 * 1e-3).bricks();
        let Some(Error::OutOfRange { min, max, .. }) = tower(0.0).err() else { panic!() };
        assert_eq!([min, max].map(|radius| tower(radius).unwrap().len()), [6, 2048]);
    }
}

fn wild_count() -> impl Strategy<Value = u32> {
    prop_oneof![8 => 0..12u32, 1 => select(vec![5000, 1 << 30, u32::MAX - 1, u32::MAX])]
}

fn wild_length(usual: f32) -> impl Strategy<Value = f32> {
    let wild = vec![0.0, -1.0, 1e-30, 1e30, f32::INFINITY, f32::NAN];
    prop_oneof![12 => Just(usual), 1 => select(wild)]
}

proptest! {
    #![proptest_config(config(4000))]

    #[test]
    fn any_parameters_give_an_error_with_a_range_or_sound_bricks(
        n in prop::array::uniform8(wild_count()),
        size in [wild_length(0.5), wild_length(0.25), wild_length(0.25)],
        gap in wild_length(0.01),
        radius in wild_length(2.0),
    ) {
        macro_rules! judge {
            ($structure:expr) => {
                match $structure.brick_size(size.into()).head_gap(gap).bricks() {
                    Ok(bricks) => bricks.for_each(|brick| {
                        assert!(brick.position().is_finite() && brick.half_extents().min_element() > 0.0);
                    }),
                    Err(Error::OutOfRange { what, min, max, .. }) => assert!(min <= max, "{what}"),
                    Err(error) => assert!(matches!(error, Error::NotFinite { .. })),
                }
            };
        }
        let battlements = Battlements::new(n[6], n[7]).courses(n[5]);
        let window = Opening::window(n[2], n[3], n[4], n[5]);
        judge!(Wall::<D3>::new(n[0], n[1]).opening(window));
        judge!(Wall::<D3>::new(n[0], n[1]).leaves(n[2]).battlements(battlements));
        judge!(Pyramid::<D3>::new(n[0]).courses(n[1]).hollow(n[2], n[3]));
        judge!(Tower::with_radius(radius, n[0]).rings(n[1]).dome(n[2]).capstone());
        judge!(Castle::rectangular(n[0], n[1], n[2]).gate(n[3], n[4]).towers(Tower::new(n[5], n[6])));
    }

    #[test]
    fn any_parameters_give_an_error_with_a_range_or_sound_stones(
        n in prop::array::uniform8(wild_count()),
        size in [wild_length(0.5), wild_length(0.25), wild_length(0.25)],
        gap in wild_length(0.01),
    ) {
        macro_rules! judge {
            ($structure:expr) => {
                match $structure.brick_size(size.into()).head_gap(gap).bed_gap(gap).stones() {
                    Ok(stones) => stones.for_each(|stone| {
                        assert!(stone.position().is_finite() && stone.corners().len() >= 6);
                    }),
                    Err(Error::OutOfRange { what, min, max, .. }) => assert!(min <= max, "{what}"),
                    Err(error) => assert!(matches!(error, Error::NotFinite { .. })),
                }
            };
        }
        judge!(Building::new(n[0], n[1], n[2]).leaves(n[3]).gables(Gables::raked(n[4])));
        for head in [ArchHead::Semicircular, ArchHead::Segmental { rise: n[6] }, ArchHead::Pointed { rise: n[6] }] {
            let window = Opening::window(n[2], n[3], n[4], n[5]).arched(head);
            judge!(Wall::<D3>::new(n[0], n[1]).opening(window));
            judge!(Building::new(n[7], n[0], n[1]).opening(Side::Left, window));
            judge!(Castle::new(n[0], n[1]).arched_gate(n[4], n[5], head));
        }
    }
}
