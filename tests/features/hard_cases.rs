//! The contact scenes of Erin Catto's Solver2D, which were made to tell solvers apart.

use crate::support::*;
use glam::Vec2;

fn level_world() -> Heap<D2> {
    let mut world = World::new();
    world.set_gravity(xy(0.0, -10.0)).unwrap();
    world.add(ground());
    world
}

fn block(half_width: f32, half_height: f32) -> Body<D2> {
    Body::dynamic(slab(half_width, half_height)).density(1.0).friction(0.6)
}

fn circle(radius: f32, x: f32, y: f32) -> Body<D2> {
    ball(radius, x, y).density(1.0).friction(0.6)
}

/// The centres of a pyramid whose squares are `pitch` apart, from the bottom up.
fn pyramid(base: u8, pitch: f32) -> impl Iterator<Item = Vec2> {
    let row = move |row| {
        (0..base - row)
            .map(move |column| Vec2::new(f32::from(2 * column + row) / 2.0, f32::from(row)))
    };
    (0..base).flat_map(row).map(move |cell| cell * pitch)
}

fn top_speed(world: &Heap<D2>) -> f32 {
    world.bodies().map(|body| body.velocity().length()).fold(0.0, f32::max)
}

/// Returns how far the worst square ends from its place.
fn drop_heavy_squares_on_pyramids(cap: RefinementCap) -> f32 {
    let (mut world, mut laid) = (level_world(), Vec::new());
    world.set_refinement_cap(cap);
    for (left, density) in [(-33.0, 100.0), (-11.0, 200.0), (11.0, 300.0)] {
        for (rank, cell) in pyramid(10, 2.0).enumerate() {
            let (place, body) = (cell + Vec2::new(left, 1.0), block(1.0, 1.0).friction(0.5));
            let body = if rank == 54 {
                body.density(density).at(place + 2.0 * Vec2::Y)
            } else {
                body.at(place)
            };
            laid.push((world.add(body), place));
        }
    }
    // A heavy square can rock for ten seconds on those that it has shifted.
    world.run(20.0);
    assert!(world.is_asleep());
    world.worst_shift(&laid)
}

/// The three blows together ask for more than the default cap, and some squares of 2 m slide.
#[test]
fn pyramids_stand_when_a_heavy_square_drops_on_each() {
    let shifts =
        [RefinementCap::Automatic, RefinementCap::Unlimited].map(drop_heavy_squares_on_pyramids);
    assert_near(shifts[0], 0.0, 0.5);
    assert_near(shifts[1], 0.0, 0.02);
}

#[test]
fn two_small_squares_bear_a_great_one_that_falls_on_them() {
    let mut world = level_world();
    let places = [-9.0, 9.0].map(|x| Vec2::new(x, 0.5));
    let mut laid: Laid<D2> = places.map(|at| (world.add(block(0.5, 0.5).at(at)), at)).into();
    laid.push((world.add(block(10.0, 10.0).at(xy(0.0, 26.0))), xy(0.0, 11.0)));
    world.run(10.0);
    assert_near(world.worst_shift(&laid), 0.0, 0.05);
    assert!(world.is_asleep());
}

#[test]
fn circles_do_not_jump_when_a_heavy_one_is_taken_off() -> Outcome {
    let mut world = level_world();
    world.set_sleeping(false);
    let laid: Laid<D2> = [0.5, 1.5].map(|y| (world.add(circle(0.5, 0.0, y)), xy(0.0, y))).into();
    let heavy = world.add(circle(0.5, 0.0, 2.5).density(100.0));
    world.run(2.0);
    world.remove_body(heavy)?;
    for _ in 0..120 {
        world.run(DT);
        assert_near(world.worst_shift(&laid), 0.0, 0.002);
    }
    Ok(())
}

#[test]
fn a_pyramid_that_starts_overlapped_parts_gently() {
    let mut world = level_world();
    let squares: Vec<_> =
        pyramid(4, 0.75).map(|cell| world.add(block(0.5, 0.5).at(cell + 0.5 * Vec2::Y))).collect();
    for _ in 0..300 {
        world.run(DT);
        assert!(world.position(squares[9]).y < 3.55, "{}", world.position(squares[9]));
    }
    assert_near(world.position(squares[9]).y, 3.5, 0.01);
    assert!(world.is_asleep());
}

#[test]
fn circles_that_cannot_fit_stay_in_their_box_and_calm_down() {
    let mut world = weightless::<D2, Growable>();
    for side in [-1.0, 1.0] {
        let wall = Body::fixed(Shape::capsule(10.5, 0.5));
        world.add(wall.at(xy(10.5 * side, 0.0)));
        world.add(wall.at(xy(0.0, 10.25 * side)).rotated(FRAC_PI_2));
    }
    let across = |index: u16| 0.72 * (f32::from(index) - 12.0);
    let circles: Vec<_> =
        (0..625).map(|i| world.add(circle(0.5, across(i % 25), across(i / 25)))).collect();
    world.run(5.0);
    assert!(circles.iter().all(|&body| world.position(body).abs().max_element() < 10.25));
    assert!(top_speed(&world) < 0.01);
}

#[test]
fn a_house_of_cards_stands() {
    let (mut world, mut laid) = (level_world(), Vec::new());
    let mut lay = |place: Vec2, degrees: f32| {
        let card = block(0.001, 0.2).friction(0.7).at(place).rotated(degrees.to_radians());
        laid.push((world.add(card), place));
    };
    for storey in 0..5u8 {
        for pair in 0..5 - storey {
            let left =
                Vec2::new(0.175 * f32::from(2 * pair + storey), 0.18 + 0.37 * f32::from(storey));
            if pair + storey < 4 {
                lay(left + Vec2::new(0.25, 0.185), 90.0);
            }
            lay(left, -25.0);
            lay(left + 0.175 * Vec2::X, 25.0);
        }
    }
    world.run(10.0);
    assert_near(world.worst_shift(&laid), 0.0, 0.05);
}

#[test]
fn a_row_of_dominoes_falls_flat() -> Outcome {
    let mut world = level_world();
    let dominoes: Vec<_> =
        (0..15u8).map(|x| world.add(block(0.125, 0.5).at(xy(x.into(), 0.5)))).collect();
    world.body_mut(dominoes[0])?.apply_impulse_at(xy(0.2, 0.0), xy(0.0, 1.0))?;
    world.run(20.0);
    for domino in dominoes {
        assert!(world.position(domino).y < 0.3, "{}", world.position(domino));
    }
    Ok(())
}

#[test]
fn stacks_of_squares_and_of_circles_land_and_stand() {
    let (mut world, mut laid) = (level_world(), Vec::new());
    for level in (0..15u8).map(f32::from) {
        let place = Vec2::new(if level % 2.0 == 0.0 { -0.01 } else { 0.01 }, level + 0.5);
        let square = block(0.5, 0.5).friction(0.3).at(place + Vec2::Y * (0.05 + 0.1 * level));
        laid.push((world.add(square), place));
    }
    for level in (0..10u8).map(f32::from) {
        laid.push((world.add(circle(1.0, 10.0, 4.0 + 3.0 * level)), xy(10.0, 1.0 + 2.0 * level)));
    }
    world.run(10.0);
    assert_near(world.worst_shift(&laid), 0.0, 0.05);
    assert!(world.is_asleep());
}

#[test]
fn squares_on_a_ramp_grip_or_slide_as_their_friction_says() -> Outcome {
    let (sin, cos) = 0.25f32.sin_cos();
    for friction in [0.75f32, 0.5, 0.35, 0.1, 0.0] {
        let mut world = Heap::<D2>::new();
        world.set_gravity(xy(10.0 * sin, -10.0 * cos))?;
        world.add(ground().friction(0.2));
        let square = world.add(block(0.5, 0.5).density(25.0).friction(friction).at(xy(0.0, 0.5)));
        world.run(3.0);
        let acceleration = (10.0 * (sin - (0.2 * friction).sqrt() * cos)).max(0.0);
        assert_near(world.velocity(square).x, 3.0 * acceleration, 0.01);
    }
    Ok(())
}

#[test]
fn circles_that_rush_at_a_post_pack_round_it() -> Outcome {
    let mut world = weightless::<D2, Growable>();
    world.add(Body::fixed(Shape::ball(0.5)).friction(0.2));
    let spiral = (0..400u16).map(f32::from).map(|i| Vec2::from_angle(0.2 * i) * (5.0 + 0.05 * i));
    let circles: Vec<_> =
        spiral.map(|at| world.add(circle(0.5, at.x, at.y).density(100.0).friction(0.2))).collect();
    for _ in 0..600 {
        for &body in &circles {
            let pull = -1000.0 * world.position(body).normalize();
            world.body_mut(body)?.apply_force(pull)?;
        }
        world.run(DT);
    }
    let places: Vec<_> = circles.iter().map(|&body| world.position(body)).collect();
    let nearest = |(rank, a): (usize, &Vec2)| {
        places[..rank].iter().map(|b| a.distance(*b)).fold(a.length(), f32::min)
    };
    let least = places.iter().enumerate().map(nearest).fold(1.0, f32::min);
    assert_near(least, 1.0, 0.02);
    // Packed loosely, with 80% of the plane covered, they reach 11.2 m.
    assert!(places.iter().all(|place| place.length() < 12.0));
    Ok(())
}
