//! Bytes that are cut, damaged or forged, and worlds that have no room for them.

use super::fair::{Fair, Room, Space};
use super::forgery;
use crate::heap::peak_during;
use crate::scene::*;
use ishigaki::{Capacity, D2, D3, Fixed, Saving, Unreadable};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use std::sync::LazyLock;

fn saved<D: Space>(step: u8) -> Result<[Vec<u8>; 2], Error> {
    let mut world = Heap::<D>::new();
    let fair = Fair::before(&mut world, step)?;
    Ok([Saving::whole(), Saving::scene()].map(|saving| fair.save(&world, saving)))
}

/// The error for some bytes, which leave a world with a ball in it as it was.
fn refusal<D: Dim, S: Storage>(bytes: &[u8]) -> Error {
    let mut world = Box::new(World::<D, S>::new());
    world.add_body(Body::dynamic(Shape::ball(0.5))).unwrap();
    let before = world.to_bytes();
    let error = world.load_bytes(bytes).unwrap_err();
    assert_eq!(world.to_bytes(), before, "{error}");
    error
}

fn harm_is_named_and_changes_nothing<D: Space>() -> Outcome {
    let [_, bytes] = saved::<D>(45)?;
    let assert_refused = |bytes: &[u8], why| {
        let errors = [refusal::<D, Growable>(bytes), refusal::<D, Room>(bytes)];
        assert_eq!(errors, [Error::Unreadable(why); 2]);
    };
    for at in (0..64).chain((64..bytes.len()).step_by(37)).chain([bytes.len() - 1]) {
        assert_refused(&bytes[..at], Unreadable::Truncated);
        let mut flipped = bytes.clone();
        flipped[at] ^= 1 << (at % 8);
        match at {
            0..8 => assert_refused(&flipped, Unreadable::NotAWorld),
            // A length that is too great cannot be told from bytes that are missing.
            8..16 if flipped[at] > bytes[at] => assert_refused(&flipped, Unreadable::Truncated),
            _ => assert_refused(&flipped, Unreadable::Damaged),
        }
    }
    assert_refused(&[&bytes[..], &[0]].concat(), Unreadable::Damaged);
    for (at, value, why) in
        [(16, 2, Unreadable::Newer), (17, 5 - bytes[17], Unreadable::OtherDimension)]
    {
        let mut other = bytes.clone();
        other[at] = value;
        forgery::seal(&mut other);
        assert_refused(&other, why);
    }
    Ok(())
}

#[test]
fn too_little_capacity_is_named_and_changes_nothing() -> Outcome {
    type Small = Fixed<4, 2, 1, 1, 5, 1, 96, 1, 1>;
    type Crowd = fn(&mut Heap<D2>, [BodyId; 3]) -> Outcome;
    fn ball(x: f32) -> Body<D2> {
        Body::dynamic(Shape::ball(0.5)).at(xy(x, 0.0))
    }
    fn polygon(world: &mut Heap<D2>, corners: u8) -> Outcome {
        let points = (0..corners).map(f32::from).map(|x| xy(x, x * x));
        world.add_hull(&points.collect::<Vec<_>>()).map(drop)
    }
    let crowds: [(Capacity, Crowd); 9] = [
        (Capacity::Bodies, |world, _| (0..2).try_for_each(|_| world.add_body(ball(9.0)).map(drop))),
        (Capacity::Shapes, |world, [a, ..]| {
            (0..3).try_for_each(|_| world.add_shape(a, cube(1.0)).map(drop))
        }),
        (Capacity::Pairs, |world, _| {
            world.add_body(Body::fixed(cube(99.0))).and_then(|_| world.step(DT)).map(drop)
        }),
        (Capacity::Joints, |world, [a, b, _]| {
            [a, b].into_iter().try_for_each(|it| world.pin(it, Joint::weld(xy(0.0, 0.0))).map(drop))
        }),
        (Capacity::Events, |world, _| {
            world
                .add_body(Body::fixed(cube(5.0)).sensor(true))
                .and_then(|_| world.step(DT))
                .map(drop)
        }),
        (Capacity::Geometries, |world, _| polygon(world, 3).and(polygon(world, 3))),
        (Capacity::Words, |world, _| polygon(world, 30)),
        (Capacity::Exclusions, |world, [a, b, c]| {
            world.set_pair_collides(a, b, false).and(world.set_pair_collides(a, c, false))
        }),
        (Capacity::Targets, |world, [a, b, _]| {
            [a, b].into_iter().try_for_each(|id| {
                let mut body = world.body_mut(id)?;
                body.set_kind(BodyKind::Kinematic)?;
                body.move_to(Pose::IDENTITY)
            })
        }),
    ];
    for (capacity, crowd) in crowds {
        let mut world = Heap::<D2>::new();
        let bodies = [0.0, 2.0, 9.0].map(|x| world.add_body(ball(x)).unwrap());
        World::<D2, Small>::from_bytes(&world.to_bytes())?;
        crowd(&mut world, bodies)?;
        assert_eq!(refusal::<D2, Small>(&world.to_bytes()), Error::Full(capacity));
    }
    Ok(())
}

/// Vacant slots take the fewest bytes for the most memory, and a heap at one point has the most pairs.
#[test]
fn memory_is_in_proportion_to_the_bytes() -> Outcome {
    let mut world = Heap::<D3>::new();
    world.set_pair_limit(usize::MAX);
    for index in 0..1500u16 {
        let at = xy(2.0 * f32::from(index), 0.0);
        let ball = world.add_body(Body::dynamic(Shape::ball(0.5)).at(at).gravity_scale(0.0))?;
        world.pin(ball, Joint::point(at))?;
    }
    world.settle_asleep()?;
    assert!(world.is_asleep());
    let mut heaped = world.to_bytes_with(Saving::scene())?;
    for index in 1..1500u16 {
        let place = [2.0 * f32::from(index), 0.0, 0.0, 0.0, 0.0, 0.0, 1.0].map(f32::to_le_bytes);
        let at = heaped.windows(28).position(|bytes| bytes == place.as_flattened()).unwrap();
        heaped[at..at + 4].fill(0);
    }
    forgery::seal(&mut heaped);
    world.clear();
    for bytes in [heaped, world.to_bytes_with(Saving::scene())?] {
        let (loaded, peak) = peak_during(|| Heap::<D3>::from_bytes(&bytes));
        assert!(
            loaded.is_ok() && (peak as usize) < 512 * bytes.len(),
            "{peak} for {}",
            bytes.len()
        );
    }
    Ok(())
}

static ORIGINALS: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
    [12, 45, 75]
        .into_iter()
        .flat_map(|step| [saved::<D2>(step), saved::<D3>(step)])
        .flat_map(Result::unwrap)
        .collect()
});

/// A few bytes to write over others: any, or those of a float or an integer at an extreme.
fn patch() -> impl Strategy<Value = Vec<u8>> {
    let floats = [0.0, -1.0, 1e-40, 1e-9, 1e9, 1e30, f32::MAX, f32::INFINITY, f32::NAN];
    prop_oneof![
        any::<u8>().prop_map(|byte| vec![byte]),
        (0..8u8).prop_map(|byte| vec![byte]),
        proptest::sample::select(floats.to_vec()).prop_map(|float| float.to_le_bytes().to_vec()),
        Just(vec![0xff; 4]),
    ]
}

#[test]
fn forged_bytes_harm_nothing() {
    let cases = std::env::var("ISHIGAKI_FORGERIES").map_or(3000, |cases| cases.parse().unwrap());
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(19),
        failure_persistence: None,
        ..Config::default()
    };
    let edits = proptest::collection::vec((any::<proptest::sample::Index>(), patch()), 1..4);
    let loaded = std::cell::Cell::new(0);
    proptest!(config, |(original in 0..ORIGINALS.len(), edits in edits)| {
        let mut bytes = ORIGINALS[original].clone();
        for (at, patch) in edits {
            let at = at.index(bytes.len() - patch.len());
            bytes[at..][..patch.len()].copy_from_slice(&patch);
        }
        loaded.set(loaded.get() + u32::from(forgery::run(&bytes)));
    });
    // Both the checks and the engine behind them have been tried.
    assert!((cases / 10..cases * 9 / 10).contains(&loaded.get()), "{} loaded", loaded.get());
}

in_2d_and_3d!(harm_is_named_and_changes_nothing);
