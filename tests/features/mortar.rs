//! Bonds against statics, and what they do to masonry.

use crate::support::*;

const LIME: Mortar = Mortar::new(1e5, 2e5);

fn cracks<D: Dim>(events: &[Event<D>]) -> Vec<([BodyId; 2], D::Vector)> {
    let crack = |event: &Event<D>| match *event {
        Event::BondBroke { bodies, point, .. } => Some((bodies, point)),
        _ => None,
    };
    events.iter().filter_map(crack).collect()
}

/// A beam `HEIGHT` high of `count` bricks `length` long, bonded to a pier at x = 0. Returns where
/// it first cracks.
fn cantilever<D: Space>(count: u32, length: f32, tensile: f32) -> Result<Option<f32>, Error> {
    let mut world = Heap::<D>::new();
    world.add(Body::fixed(cube(0.5)).at(xy(-0.5, 0.0)));
    for index in 0..count {
        let brick = Body::dynamic(Shape::cuboid(xyz(length / 2.0, HEIGHT / 2.0, 0.125)));
        world.add(brick.at(xy(length * (index as f32 + 0.5), 0.0)).density(DENSITY));
    }
    assert_eq!(world.bond_touching(Mortar::new(tensile, 1e7).also_fixed(true))?, count as usize);
    // A load that comes all at once would count twice.
    world.settle()?;
    Ok(cracks(&world.run(3.0)).first().map(|(_, point)| point.get(0)))
}

const HEIGHT: f32 = 0.25;

fn cantilever_breaks_at_the_length_that_statics_gives<D: Space>() -> Outcome {
    for (length, tensile) in [(0.125, 1e5), (0.125, 5e5), (0.25, 1e6), (0.5, 3e6)] {
        // The root's moment ρ g b h L² / 2 over the section modulus b h² / 6 is the stress.
        let statics = (tensile * HEIGHT / (3.0 * DENSITY * G)).sqrt();
        let mut trials =
            (1..40).map(|count| (count, cantilever::<D>(count, length, tensile).unwrap()));
        let (count, crack) = trials.find(|(_, crack)| crack.is_some()).expect("it never broke");
        assert_share(count as f32 * length, statics, 0.15);
        assert_near(crack.unwrap(), 0.0, 0.01);
    }
    Ok(())
}

/// A brick hangs from the side of another, which is frozen after they are bonded.
fn a_bond_outlasts_a_change_of_kind_or_of_reporting<D: Space>() -> Outcome {
    for (frozen, kind, reports) in [
        (0, BodyKind::Fixed, false),
        (1, BodyKind::Fixed, false),
        (0, BodyKind::Kinematic, true),
        (1, BodyKind::Kinematic, true),
    ] {
        // The root's moment ρ g b h L² / 2 over b h² / 6, for a cube of 0.5 m.
        let stress = 3.0 * DENSITY * G * 0.5;
        for (share, holds) in [(1.5, true), (0.5, false)] {
            let mut world = Heap::<D>::new();
            let brick = Collider::new(cube(0.25)).at(xy(0.1, 0.2)).density(DENSITY);
            let bricks = [0.0, 0.5].map(|x| world.add(Body::dynamic(brick).at(xy(x, 0.0))));
            world.bond(bricks[0], bricks[1], Mortar::new(share * stress, 1e7))?;
            world.body_mut(bricks[frozen])?.set_kind(kind)?;
            let (hung, start) = (bricks[1 - frozen], world.position(bricks[1 - frozen]));
            world.set_collider(world.body(hung)?.first_shape(), brick.report_touches(reports))?;
            assert_eq!(world.bond_count(), 1);
            world.settle()?;
            assert_eq!(cracks(&world.run(1.0)).is_empty(), holds, "{frozen} {share}");
            assert_eq!((world.position(hung) - start).length() < 0.001, holds);
        }
    }
    Ok(())
}

fn a_beam_does_not_sleep_before_it_has_its_load_back<D: Space>() -> Outcome {
    for steps in 0..12 {
        let mut world = Heap::<D>::new();
        let support = world.add(Body::fixed(slab(0.2, 0.1)));
        let bricks =
            [0.4, 0.8, 1.2].map(|x| Body::dynamic(slab(0.2, 0.1)).at(xy(x, 0.0)).mass(32.0));
        bricks.into_iter().for_each(|brick| _ = world.add(brick));
        world.bond_touching(Mortar::new(5e6, 5e6).also_fixed(true))?;
        world.settle()?;
        (0..steps).try_for_each(|_| world.step(DT).map(drop))?;
        world.body_mut(support)?.set_kind(BodyKind::Dynamic)?;
        world.body_mut(support)?.set_kind(BodyKind::Fixed)?;
        world.run(3.0);
        let root = world.body(support)?.loads().next().unwrap();
        assert_share(root.force.get(1).abs(), 3.0 * 32.0 * G, 0.02);
    }
    Ok(())
}

/// The old pair keeps its slot until the end of its touch is reported.
fn a_bond_is_carried_over_only_within_the_limit_on_pairs<D: Space>() -> Outcome {
    for limit in [1, 2] {
        let mut world = weightless::<D, Growable>();
        world.set_pair_limit(limit);
        let brick = Body::dynamic(cube(0.25)).report_touches(true);
        let [first, second] = [0.0, 0.5].map(|x| world.add(brick.at(xy(x, 0.0))));
        world.bond(first, second, LIME)?;
        world.step(DT)?;
        world.body_mut(first)?.set_kind(BodyKind::Fixed)?;
        assert_eq!(world.bond_count(), limit - 1);
    }
    Ok(())
}

fn bond_breaks_at_its_strength_with_one_event<D: Space, S: Storage>() -> Outcome {
    // A thin tile with a bed of 1 m², so that a push at its bed does not tip it.
    let bed = xy(0.0, 0.0);
    for (direction, strength) in [(xy::<D::Vector>(0.0, 1.0), 1e4), (xy(1.0, 0.0), 3e4)] {
        let mut world = weightless::<D, S>();
        let floor = world.add(ground().friction(0.0));
        let tile = world.add(Body::dynamic(slab(0.5, 0.1)).at(xy(0.0, 0.1)));
        world.bond(floor, tile, Mortar::new(1e4, 3e4))?;
        assert!(world.body(tile)?.contacts().all(|contact| contact.bonded));
        let mut force = 0.0;
        while world.bond_count() == 1 && force < 2.0 * strength {
            force += strength / 200.0;
            world.body_mut(tile)?.apply_force_at(direction * force, bed)?;
            world.step(DT)?;
        }
        assert_share(force, strength, 0.05);
        let [(bodies, point)] = cracks(world.events())[..] else { panic!("{:?}", world.events()) };
        assert!(bodies.contains(&floor) && bodies.contains(&tile));
        assert_near(point, bed, 0.01);

        // From now on it is an ordinary contact: it bears, and it lets go.
        world.set_gravity(xy(0.0, -G))?;
        assert_eq!(cracks(&world.run(2.0)), []);
        assert_near(world.position(tile).get(1), 0.1, 0.002);
        world.body_mut(tile)?.set_velocity(xy(0.0, 2.0))?;
        world.run(0.1);
        assert!(world.position(tile).get(1) > 0.2);
    }
    Ok(())
}

fn only_faces_are_bonded<D: Space>() -> Outcome {
    let mut world: Heap<D> = with_ground();
    let block = |x| Body::dynamic(cube(0.25)).at(xy(x, 0.25));
    let [a, b, far] = [0.0, 0.51, 2.0].map(|x| world.add(block(x)));
    let round = world.add(ball(0.25, -0.5, 0.25));
    assert!(world.bond(a, far, LIME).is_err() && world.bond(a, round, LIME).is_err());
    assert!(world.bond(a, b, Mortar::new(-1.0, 1.0)).is_err());
    assert_eq!((world.bond_touching(LIME)?, world.bond_count()), (1, 1));
    world.remove_body(b)?;
    assert_eq!(world.bond_count(), 0);
    Ok(())
}

#[test]
fn castle_with_real_joints_stands_and_sleeps() -> Outcome {
    let castle = Castle::new(9, 10).gate(3, 6).battlements(Battlements::new(1, 1));
    let castle = castle.towers(Tower::new(12, 12)).head_gap(0.01).bed_gap(0.01);
    let mut world: Heap<D3> = with_ground();
    let laid = world.lay(castle.bricks()?);
    let bonds = world.bond_touching(LIME.also_fixed(true))?;
    assert!(bonds > 2 * laid.len());
    assert_eq!(world.preflight().next(), None);
    assert_eq!(cracks(&world.run(3.0)), []);
    assert!(world.is_asleep());
    assert_eq!(world.bond_count(), bonds);
    assert_near(world.worst_shift(&laid), 0.0, 0.005);
    Ok(())
}

/// Knocks a wall down. Returns the share of neighbouring bricks that still lie as they were laid,
/// less any that a dry wall has left standing, and the number of bricks that were carried off with
/// a bond intact.
fn knock_down<D: Space>(mortar: Option<Mortar>, height: f32) -> Result<(f32, usize), Error> {
    let mut world: Heap<D> = with_ground();
    let laid = world.lay(Wall::<D>::new(12, 12).bricks()?);
    mortar.map(|mortar| world.bond_touching(mortar)).transpose()?;
    world.settle()?;
    let shot = Body::dynamic(Shape::ball(0.4)).density(8.0 * DENSITY);
    world.add(match D::AXES {
        2 => shot.at(xy(-4.0, height)).velocity(xy(20.0, 0.0)).mass(4000.0),
        _ => shot.at(xyz(1.0, height, -1.0)).velocity(xyz(0.0, 0.0, 20.0)),
    });
    let offsets = |world: &Heap<D>| {
        let pairs = laid.iter().flat_map(|a| laid.iter().map(move |b| (a, b)));
        let pairs = pairs.filter(|(a, b)| a.0 != b.0 && (a.1 - b.1).length() < 0.4);
        let offset = |a, b| world.body(a).unwrap().pose().to_local(world.position(b));
        pairs
            .map(|(a, b)| (offset(a.0, b.0), (world.position(a.0) - a.1).length() < 0.005))
            .collect::<Vec<_>>()
    };
    let before = offsets(&world);
    world.run(4.0);
    let moved = laid.iter().filter(|&&(brick, at)| (world.position(brick) - at).length() > 0.2);
    let bonded = |brick| world.body(brick).unwrap().contacts().any(|contact| contact.bonded);
    let in_slabs = moved.filter(|(brick, _)| bonded(*brick)).count();
    let kept = before.iter().zip(offsets(&world)).filter(|&(&(before, _), (after, stands))| {
        (before - after).length() < 0.005 && (mortar.is_some() || !stands)
    });
    Ok((kept.count() as f32 / before.len() as f32, in_slabs))
}

fn mortared_wall_breaks_into_slabs_where_a_dry_one_scatters<D: Space>() -> Outcome {
    // In the plane the shot runs along the wall, which is far stronger that way.
    let tensile = if D::AXES == 2 { 3e5 } else { 1e6 };
    // A collapse is chaotic, so these are means over five shots.
    let (mut dry, mut mortared, mut in_slabs) = (0.0, 0.0, 0);
    for height in [1.9, 1.95, 2.0, 2.05, 2.1] {
        let (whole, bricks) = knock_down::<D>(Some(Mortar::new(tensile, 2.0 * tensile)), height)?;
        (mortared, in_slabs) = (mortared + whole / 5.0, in_slabs + bricks);
        dry += knock_down::<D>(None, height)?.0 / 5.0;
    }
    assert!(dry < 0.1, "{dry} of the dry wall is whole");
    assert!((0.3..0.9).contains(&mortared), "{mortared} of the mortared wall is whole");
    assert!(in_slabs >= 5 * 15, "{in_slabs} bricks went in slabs");
    Ok(())
}

/// `Wall::new(length, 12)`, bonded to the ground, and how far it leans under 0.01 g across it.
fn lean_of_wall(length: u32) -> Result<f32, Error> {
    let mut world: Heap<D3> = with_ground();
    let laid = world.lay(Wall::<D3>::new(length, 12).bricks()?);
    world.bond_touching(Mortar::new(1e6, 2e6).also_fixed(true))?;
    world.set_gravity(xyz(0.0, -G, 0.01 * G))?;
    let mut farthest = 0.0;
    for _ in 0..20 {
        assert_eq!(cracks(&world.run(0.25)), []);
        farthest = world.worst_shift(&laid).max(farthest);
    }
    Ok(farthest)
}

#[test]
fn a_wall_barely_leans_under_a_light_sideways_load() -> Outcome {
    assert_near(lean_of_wall(8)?, 0.0, 0.0005);
    // This one is too large to be refined fully.
    assert_near(lean_of_wall(200)?, 0.0, 0.02);
    Ok(())
}

/// The mortar is half as strong again as statics asks.
fn a_cantilever_barely_dips<D: Space>() -> Outcome {
    for count in [6u8, 10, 16] {
        let mut world = Heap::<D>::new();
        world.add(Body::fixed(cube(0.5)).at(xy(-0.5, 0.0)));
        let brick = Body::dynamic(cube(HEIGHT / 2.0)).density(DENSITY);
        let places = (0..count).map(|index| xy(HEIGHT * (f32::from(index) + 0.5), 0.0));
        let laid: Laid<D> = places.map(|place| (world.add(brick.at(place)), place)).collect();
        let stress = 3.0 * DENSITY * G * HEIGHT * f32::from(count).powi(2);
        world.bond_touching(Mortar::new(1.5 * stress, 1e7).also_fixed(true))?;
        world.settle()?;
        for _ in 0..120 {
            assert_eq!(cracks(&world.run(DT)), []);
            assert_near(world.worst_shift(&laid), 0.0, 0.005);
        }
    }
    Ok(())
}

fn a_pier_cracks_at_the_sideways_load_that_statics_gives<D: Space>() -> Outcome {
    let (height, thickness) = (2.0, 0.25);
    let mut world: Heap<D> = with_ground();
    let brick = Body::dynamic(Shape::cuboid(xyz(0.125, 0.125, 0.25))).density(DENSITY);
    let places = (0..8u8).map(|course| xy(0.0, 0.125 + 0.25 * f32::from(course)));
    let laid: Laid<D> = places.map(|place| (world.add(brick.at(place)), place)).collect();
    world.bond_touching(LIME.also_fixed(true))?;
    let mut load = 0.0;
    while load < 1.0 && cracks(&world.run(DT)).is_empty() {
        load += 0.02 * DT;
        world.set_gravity(xy(load * G, -G))?;
    }
    // At the foot, the bending stress 3 ρ a h² / t passes the strength plus the weight, ρ g h.
    let weight = DENSITY * G * height;
    assert_share(load, (1e5 + weight) * thickness / (3.0 * weight * height), 0.05);
    assert_near(world.worst_shift(&laid), 0.0, 0.01);
    Ok(())
}

/// However far past its strength, since a bond that creeps or sleeps must crack all the same.
fn an_overloaded_cantilever_never_sleeps_whole<D: Space>() -> Outcome {
    for (length, tensile, counts) in [(0.125, 1e5, 6..10), (0.25, 1e6, 9..13), (0.5, 3e6, 8..12)] {
        for count in counts {
            assert!(cantilever::<D>(count, length, tensile)?.is_some(), "{count} of {length} m");
        }
    }
    Ok(())
}

fn mortar_is_crushed_at_its_strength<D: Space>() -> Outcome {
    // Off centre by a twelfth of the bed, the stress at the edge is half as much again as the mean.
    for (offset, peak) in [(0.0, 1.0), (1.0 / 12.0, 1.5)] {
        let mut world = weightless::<D, Growable>();
        let floor = world.add(ground());
        let tile = world.add(Body::dynamic(slab(0.5, 0.5)).density(DENSITY).at(xy(0.0, 0.5)));
        world.bond(floor, tile, Mortar::LIME)?;
        let mut force = 0.0;
        while world.bond_count() == 1 && force < 4e6 {
            force += 4e3;
            world.body_mut(tile)?.apply_force_at(xy(0.0, -force), xy(offset, 1.0))?;
            world.step(DT)?;
        }
        assert_share(force, 2e6 / peak, 0.05);
        assert_eq!(cracks(world.events()).len(), 1);
    }
    assert!(Heap::<D>::new().bond_touching(LIME.crushing(0.0)).is_err());
    Ok(())
}

fn a_blow_crushes_only_mortar_that_has_a_crushing_strength<D: Space>() -> Outcome {
    for (mortar, speed, bonds) in [(LIME, 20.0, 1), (Mortar::LIME, 20.0, 0), (Mortar::LIME, 1.0, 1)]
    {
        let mut world = weightless::<D, Growable>();
        let floor = world.add(ground());
        let tile = world.add(Body::dynamic(slab(0.25, 0.25)).density(DENSITY).at(xy(0.0, 0.25)));
        world.bond(floor, tile, mortar)?;
        world.add(ball(0.5, 0.0, 1.5).mass(5000.0).velocity(xy(0.0, -speed)));
        world.run(1.0);
        assert_eq!(world.bond_count(), bonds, "{mortar:?} at {speed} m/s");
    }
    Ok(())
}

#[test]
fn mortared_work_gives_less_than_dry() -> Outcome {
    let walls = [(1, [0.0, 0.06]), (8, [0.0, 0.04]), (8, [0.3, 0.0])];
    let walls =
        walls.map(|(length, push)| (Wall::<D3>::new(length, 8).bricks().unwrap().collect(), push));
    let tower = (Tower::new(12, 12).bricks()?.collect::<Vec<_>>(), [0.1, 0.0]);
    for (bricks, [x, z]) in walls.into_iter().chain([tower]) {
        let [dry, mortared] = [None, Some(Mortar::LIME.also_fixed(true))].map(|mortar| {
            let mut world: Heap<D3> = with_ground();
            let laid = world.lay(bricks.iter().copied());
            mortar.map(|mortar| world.bond_touching(mortar).unwrap());
            for step in 1..=120u8 {
                let share = (f32::from(step) / 60.0).min(1.0);
                world.set_gravity(xyz(x * share * G, -G, z * share * G)).unwrap();
                assert_eq!(cracks(&world.run(DT)), []);
            }
            world.worst_shift(&laid)
        });
        assert!(mortared < dry, "{} bricks: {mortared} m against {dry} m", bricks.len());
    }
    Ok(())
}

fn a_slab_flies_and_lands_whole<D: Space>() -> Outcome {
    for tilt in [0.0, 0.4, 1.2] {
        let mut world: Heap<D> = with_ground();
        let slab = Wall::<D>::new(2, 3).rotated(turned::<D>(tilt)).at(xy(0.0, 1.0));
        let laid = world.lay(slab.bricks()?);
        let bonds = world.bond_touching(Mortar::CEMENT)?;
        for &(brick, _) in &laid {
            world.body_mut(brick)?.set_velocity(xy(3.0, 1.0))?;
        }
        world.run(5.0);
        // It is in the air for half a second.
        assert!(world.is_asleep() && world.worst_shift(&laid) > 1.5);
        assert_eq!(world.bond_count(), bonds);
        for [(a, from), (b, to)] in laid.windows(2).map(|two| [two[0], two[1]]) {
            assert_near(
                (world.position(a) - world.position(b)).length(),
                (from - to).length(),
                0.001,
            );
        }
    }
    Ok(())
}

in_2d_and_3d!(
    an_overloaded_cantilever_never_sleeps_whole,
    mortar_is_crushed_at_its_strength,
    a_blow_crushes_only_mortar_that_has_a_crushing_strength,
    a_slab_flies_and_lands_whole,
    a_bond_outlasts_a_change_of_kind_or_of_reporting,
    a_bond_is_carried_over_only_within_the_limit_on_pairs,
    a_beam_does_not_sleep_before_it_has_its_load_back,
    cantilever_breaks_at_the_length_that_statics_gives,
    a_pier_cracks_at_the_sideways_load_that_statics_gives,
    a_cantilever_barely_dips,
    only_faces_are_bonded,
    mortared_wall_breaks_into_slabs_where_a_dry_one_scatters,
);
on_each_storage!(bond_breaks_at_its_strength_with_one_event);
