//! Parameters that should be accepted, over all proportions and five decades of size.

use ishigaki_core::glam::Vec3;
use ishigaki_core::{Dim, Error};
use ishigaki_geometry_gen::{Battlements, BrickBond, Castle, Opening, Pyramid, Tower, Wall};
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

pub fn config(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

#[derive(Clone, Copy, Debug)]
pub struct Stock {
    pub size: Vec3,
    pub gap: f32,
}

impl Stock {
    pub fn pitch(&self) -> f32 {
        self.size.x + self.gap
    }
}

/// Bricks up to `thickest` times their length, with the proportions where the rules change.
pub fn stock(thickest: f32) -> impl Strategy<Value = Stock> {
    let length = (-2.9f32..1.9).prop_map(|power| 10f32.powf(power));
    let thickness = prop_oneof![0.051..thickest, select(vec![0.25, 0.4999, 0.5, thickest])];
    let gap = prop_oneof![Just(0.0), 0.0f32..0.99];
    (length, 0.051f32..3.9, thickness, gap).prop_map(|(length, height, thickness, gap)| Stock {
        size: length * Vec3::new(1.0, height, thickness),
        gap: gap * length * ishigaki_core::math::min(0.1, thickness / 4.0),
    })
}

/// `wanted`, brought into the range that an error names: which puts the ranges to the test too.
pub fn fitted(wanted: u32, attempt: impl Fn(u32) -> Option<Error>) -> u32 {
    match attempt(wanted) {
        Some(Error::OutOfRange { min, max, .. }) => wanted.clamp(min as u32, max as u32),
        _ => wanted,
    }
}

fn battlements(side: u32) -> impl Strategy<Value = Option<Battlements>> {
    let most = side.min(3);
    let each = (1..=most, 1..=most, 1..4u32);
    option::of(each.prop_map(|(merlon, crenel, h)| Battlements::new(merlon, crenel).courses(h)))
}

pub fn bond() -> impl Strategy<Value = BrickBond> {
    select(vec![BrickBond::Running, BrickBond::Stack, BrickBond::English, BrickBond::Flemish])
}

/// Openings are thrown at the wall, and those that it accepts are kept.
pub fn wall<D: Dim>(most: u32) -> impl Strategy<Value = Wall<D>> {
    (1..=most, 1..=most).prop_flat_map(|(length, courses)| {
        let opening = (0..length, 0..courses, 1..4u32, 1..4u32);
        let parts = (battlements(length), prop::collection::vec(opening, 0..16));
        parts.prop_map(move |(battlements, openings)| {
            let wall = battlements.into_iter().fold(Wall::new(length, courses), Wall::battlements);
            openings.into_iter().fold(wall, |wall, (start, sill, width, height)| {
                let pierced = wall.clone().opening(Opening::window(start, sill, width, height));
                if pierced.bricks().is_ok() { pierced } else { wall }
            })
        })
    })
}

pub fn pyramid<D: Dim>(most: u32) -> impl Strategy<Value = Pyramid<D>> {
    let parts = (1..=most, 1..=most, option::of((1..most, 1..most)));
    parts.prop_map(|(base, courses, chamber)| {
        let courses = courses.min(base);
        let solid = Pyramid::<D>::new(base).courses(courses);
        let Some((width, height)) = chamber.filter(|_| base >= 4 && courses >= 2) else {
            return solid;
        };
        let width = fitted(width, |width| solid.clone().hollow(width, 1).bricks().err());
        let height = fitted(height, |height| solid.clone().hollow(width, height).bricks().err());
        solid.hollow(width, height)
    })
}

/// A tower with no bricks of its own yet, that suits `stock`.
pub fn tower(stock: Stock, girth: u32, courses: u32) -> impl Strategy<Value = Tower> {
    let dome = option::of((1..=2 * courses, any::<bool>()));
    let parts = (6..=girth, option::of(0.01f32..1.0), 1..=courses, 1..5u32, dome);
    parts.prop_map(move |(bricks, slack, courses, rings, dome)| {
        let tower = slack.map_or(Tower::new(bricks, courses), |slack| {
            let half_angle = std::f32::consts::PI / (bricks as f32 + slack);
            Tower::with_radius(0.5 * (stock.pitch() / half_angle.tan() + stock.size.z), courses)
        });
        let sized = tower.brick_size(stock.size).head_gap(stock.gap);
        let tower = tower.rings(fitted(rings, |rings| sized.rings(rings).bricks().err()));
        match dome {
            Some((courses, true)) => tower.dome(courses).capstone(),
            Some((courses, false)) => tower.dome(courses),
            None => tower,
        }
    })
}

/// A castle without towers, and its outside size in bricks.
pub fn castle(most: u32, courses: u32) -> impl Strategy<Value = (Castle, [u32; 2])> {
    let parts =
        (3..=most, 3..=most, 1..=courses, battlements(3), option::of((1..most, 1..courses)));
    parts.prop_map(|(width, depth, courses, battlements, gate)| {
        let castle = Castle::rectangular(width, depth, courses);
        let castle = battlements.into_iter().fold(castle, Castle::battlements);
        let gate = gate.into_iter().filter(|_| width >= 5 && courses >= 2);
        let castle = gate.fold(castle, |c, (w, h)| c.gate(w.min(width - 4), h.min(courses - 1)));
        (castle, [width, depth])
    })
}

/// The parameters `wanted`, each brought into the range that an error gives under its name, until
/// the structure is accepted. A range that does not help fails the test.
pub fn fitted_by_name<const N: usize>(
    mut wanted: [(&str, u32); N],
    attempt: impl Fn([u32; N]) -> Option<Error>,
) -> [u32; N] {
    for _ in 0..2 * N {
        let values = wanted.map(|(_, value)| value);
        let Some(error) = attempt(values) else { return values };
        let Error::OutOfRange { what, min, max, .. } = error else { panic!("{error}") };
        let (_, value) = wanted.iter_mut().find(|(name, _)| *name == what).expect(what);
        *value = (*value).clamp(min as u32, max as u32);
    }
    panic!("{wanted:?} is still refused");
}
