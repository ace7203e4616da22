//! The cap on refinement, and how it is shared out.

use crate::support::*;

in_2d_and_3d!(
    an_ordinary_stack_is_not_refined,
    the_cap_is_kept_and_reported,
    a_share_of_the_cap_holds_steady,
    a_small_island_is_served_beside_a_large_one,
    refinement_ends_when_the_load_goes,
    an_impact_keeps_within_the_cap,
    a_jointed_island_is_refined,
    refinement_is_the_same_on_any_storage_and_threads,
);

/// A column of 1 m cubes at `x`, with these masses from the bottom up. Returns the top one.
fn stack<D: Dim>(world: &mut impl Scene<D>, x: f32, masses: &[f32]) -> (BodyId, D::Vector) {
    let mut lay = |(level, &mass): (usize, &f32)| {
        let place = xy(x + 0.02 * (level % 2) as f32, level as f32 + 0.5);
        (world.add(Body::dynamic(cube(0.5)).mass(mass).at(place)), place)
    };
    masses.iter().enumerate().map(&mut lay).collect::<Laid<D>>()[masses.len() - 1]
}

fn awake<D: Dim, S: Storage>() -> World<D, S> {
    let mut world = with_ground();
    world.set_sleeping(false);
    world
}

fn an_ordinary_stack_is_not_refined<D: Space>() -> Outcome {
    let mut world: Heap<D> = awake();
    stack(&mut world, 0.0, &[10.0; 5]);
    for (x, y) in [(5.0, 0.5), (6.0, 0.5), (7.0, 0.5), (5.5, 1.5), (6.5, 1.5), (6.0, 2.5)] {
        world.add(Body::dynamic(cube(0.5)).at(xy(x, y)));
    }
    for _ in 0..120 {
        let report = world.step(DT)?;
        assert_eq!((report.refinement_work, report.held_back), (0, false));
    }
    Ok(())
}

fn the_cap_is_kept_and_reported<D: Space>() -> Outcome {
    let first_step = |cap| {
        let mut world: Heap<D> = awake();
        (0..8u8).for_each(|x| _ = stack(&mut world, 2.0 * f32::from(x), &[1.0, 1000.0]));
        world.set_refinement_cap(cap);
        world.step(DT)
    };
    let asked = first_step(RefinementCap::AtMost(u32::MAX))?;
    assert!(asked.refinement_work > 0 && !asked.held_back);
    for cap in 0..2 * asked.refinement_work {
        let report = first_step(RefinementCap::AtMost(cap as u32))?;
        assert!(report.refinement_work <= cap, "{cap}: {report:?}");
        assert_eq!(report.held_back, report.refinement_work < asked.refinement_work, "{cap}");
        assert_eq!(report.held_back, cap < asked.refinement_work, "{cap}");
    }
    Ok(())
}

/// The cap is too small for the wall. Were the stack to take the wall's part between surveys, its
/// contacts would soften and stiffen by turns.
fn a_share_of_the_cap_holds_steady<D: Space>() -> Outcome {
    let mut world: Heap<D> = awake();
    world.lay(Wall::<D>::new(8, 12).at(xy(10.0, 0.0)).bricks()?);
    world.bond_touching(Mortar::CEMENT)?;
    for (mass, y) in [(1.0, 0.01), (1000.0, 0.03)] {
        world.add(Body::dynamic(cube(0.01)).mass(mass).at(xy(0.0, y)));
    }
    world.set_refinement_cap(RefinementCap::AtMost(280));
    world.settle()?;
    let first = world.step(DT)?.refinement_work;
    for _ in 0..60 {
        let report = world.step(DT)?;
        assert!(first > 0 && report.held_back && report.refinement_work == first, "{report:?}");
    }
    Ok(())
}

fn an_impact_keeps_within_the_cap<D: Space>() -> Outcome {
    for cap in [0, 20, 100, 1000] {
        let (mut world, mut held_back) = (awake::<D, Growable>(), false);
        world.set_refinement_cap(RefinementCap::AtMost(cap));
        stack(&mut world, 0.0, &[1.0; 3]);
        world.add(Body::dynamic(cube(0.5)).mass(1000.0).at(xy(0.1, 5.0)));
        for _ in 0..90 {
            let report = world.step(DT)?;
            assert!(report.refinement_work <= cap as usize, "{cap}: {report:?}");
            held_back |= report.held_back;
        }
        assert!(held_back, "{cap}");
    }
    Ok(())
}

fn a_small_island_is_served_beside_a_large_one<D: Space>() -> Outcome {
    let mut world: Heap<D> = awake();
    world.lay(Wall::<D>::new(12, 20).bricks()?);
    let (heavy, place) = stack(&mut world, 20.0, &[1.0, 1000.0]);
    world.set_refinement_cap(RefinementCap::AtMost(100));
    for _ in 0..120 {
        assert!(world.step(DT)?.held_back);
        assert_near(world.position(heavy), place, 0.005);
    }
    Ok(())
}

fn refinement_ends_when_the_load_goes<D: Space>() -> Outcome {
    let mut world: Heap<D> = awake();
    let (heavy, _) = stack(&mut world, 0.0, &[1.0, 1000.0]);
    assert!(world.step(DT)?.refinement_work > 0);
    world.remove_body(heavy)?;
    world.run(1.0);
    assert_eq!(world.step(DT)?.refinement_work, 0);
    Ok(())
}

fn a_jointed_island_is_refined<D: Space>() -> Outcome {
    let mut world: Heap<D> = awake();
    let (heavy, place) = stack(&mut world, 0.0, &[1.0, 1000.0]);
    let lamp = world.add(Body::dynamic(Shape::ball(0.1)).at(place + xy(0.7, 0.0)));
    world.add_joint(heavy, lamp, Joint::weld(place))?;
    let report = world.step(DT)?;
    assert!(report.refinement_work > 0 && !report.held_back);
    world.run(2.0);
    assert_near(world.position(heavy), place, 0.005);
    Ok(())
}

/// Islands of several grades, a cap that binds, and a rollback in the middle of an impact.
fn refinement_is_the_same_on_any_storage_and_threads<D: Space>() -> Outcome {
    fn play<D: Dim, S: Storage>(threads: usize) -> Result<Vec<(u64, usize)>, Error> {
        let (mut world, threads) = (awake::<D, S>(), Threads::new(threads).unwrap());
        world.set_refinement_cap(RefinementCap::AtMost(3000));
        world.lay(Wall::<D>::new(8, 12).bricks()?);
        for (x, ratio) in [(5.0, 1.0), (7.0, 100.0), (9.0, 1000.0)] {
            stack(&mut world, x, &[1.0, ratio]);
        }
        world.add(Body::dynamic(cube(0.5)).mass(50.0).at(xy(5.1, 3.0)));
        world.run(0.33);
        let (snapshot, mut hashes) = (world.snapshot(), Vec::new());
        for _ in 0..2 {
            world.restore(&snapshot);
            for _ in 0..40 {
                let work = world.step_on(&threads, DT)?.refinement_work;
                hashes.push((world.state_hash(), work));
            }
        }
        assert_eq!(hashes[..40], hashes[40..]);
        assert!(hashes.iter().all(|&(_, work)| work > 0));
        Ok(hashes)
    }
    let expected = play::<D, Growable>(1)?;
    assert_eq!(play::<D, Growable>(4)?, expected);
    assert_eq!(on_large_stack(|| play::<D, Heapless>(1))?, expected);
    Ok(())
}
