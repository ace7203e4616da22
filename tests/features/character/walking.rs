//! Floors, walls, slopes and stairs.

use super::rig::*;
use crate::support::*;

fn it_walks_over_seams_at_its_speed_and_stops_at_a_wall<D: Level>() -> Outcome {
    on_every_level::<D>(&|rig| {
        rig.terrain(&[[-2.0, 0.0], [8.0, 0.0], [8.0, 3.0]])?;
        rig.assert_held(0.0);
        rig.watch(1.5, rig.walk(4.0), &mut |rig, _| {
            assert!(rig.is_grounded() && rig.feet().get(1).abs() < EXACT);
        });
        assert_near(rig.feet(), xy(distance_from_rest(4.0, 1.5), 0.0), 2.0 * EXACT);
        rig.run_grounded(1.0, 4.0);
        assert_near(rig.feet(), xy(8.0 - RADIUS, 0.0), EXACT);
        assert_near(rig.velocity(), xy(0.0, 0.0), 1e-2);
        rig.assert_held(4.0);
        // It leaves the wall as it would start anywhere else.
        rig.run_grounded(0.5, -4.0);
        assert_near(rig.feet().get(0), 8.0 - RADIUS - distance_from_rest(4.0, 0.5), 2.0 * EXACT);
        Ok(())
    })
}

fn no_speed_takes_it_through_a_thin_wall<D: Level>() -> Outcome {
    on_every_level::<D>(&|rig| {
        rig.terrain(&[[-2.0, 0.0], [8.0, 0.0], [8.0, 9.0]])?;
        rig.configure(|settings| settings.acceleration(1e7))?;
        rig.run(0.1, 0.0);
        rig.run_grounded(0.1, 500.0);
        assert_near(rig.feet(), xy(8.0 - RADIUS, 0.0), EXACT);
        rig.put(0.0, 5.0)?;
        rig.hero.launch(rig.vector(xy(900.0, -200.0)))?;
        rig.run(0.1, 0.0);
        assert_near(rig.feet(), xy(8.0 - RADIUS, 0.0), EXACT);
        Ok(())
    })
}

/// Along a high wall, along one that is just too high to climb, and onto one that is not.
#[test]
fn it_slides_along_a_wall_and_gains_no_speed_from_a_low_one() -> Outcome {
    for height in [3.0, STEP + 0.02, STEP - 0.02, 0.15] {
        on_every_level::<D3>(&|rig| {
            rig.terrain(&[[-2.0, 0.0], [1.0, 0.0], [1.0, height], [9.0, height]])?;
            let wanted = xyz(1.0, 0.0, 4.0);
            rig.step(rig.walk(0.0));
            rig.watch(2.0, CharacterInput::walk(rig.vector(wanted)), &mut |rig, moved| {
                assert!(rig.is_grounded());
                assert!(moved.with_y(0.0).length() / DT < wanted.length() + 0.01, "{moved}");
            });
            let climbs = height < STEP;
            assert_near(rig.velocity(), if climbs { wanted } else { wanted.with_x(0.0) }, 0.01);
            assert_near(rig.feet().y, if climbs { height } else { 0.0 }, EXACT);
            assert!(rig.feet().z > 7.7);
            Ok(())
        })?;
    }
    Ok(())
}

#[test]
fn it_comes_to_rest_in_a_sharp_corner() -> Outcome {
    let mut rig = Rig::<D3>::plain()?;
    rig.floor();
    let half_angle = 10f32.to_radians();
    for side in [-1.0, 1.0] {
        let wall = Shape::half_space(xyz(-half_angle.sin(), 0.0, side * half_angle.cos()));
        rig.world.add(Body::fixed(wall).at(xy(5.0, 0.0)));
    }
    rig.watch(2.0, CharacterInput::walk(xyz(4.0, 0.0, 1.0)), &mut |_, _| {});
    assert_near(rig.feet(), xy(5.0 - RADIUS / half_angle.sin(), 0.0), 2.0 * EXACT);
    rig.assert_held(4.0);
    Ok(())
}

fn it_holds_on_a_slope_and_stays_on_it_both_ways<D: Level>() -> Outcome {
    for (degrees, speed) in [(20.0f32, 1.0), (49.0, 3.0), (40.0, 12.0)] {
        let (angle, top) = (degrees.to_radians(), 3.0 * degrees.to_radians().tan());
        on_every_level::<D>(&|rig| {
            rig.terrain(&[[-12.0, 0.0], [0.0, 0.0], [3.0, top], [15.0, top]])?;
            let rest = 1.5 * angle.tan() + hover(angle);
            rig.put(1.5, rest + 0.5)?;
            rig.run(0.5, 0.0);
            assert_near(rig.feet(), xy(1.5, rest), EXACT);
            assert_near(
                rig.hero.ground().map(|on| rig.seen(on.normal) * rig.length(1.0)).unwrap(),
                xy(-angle.sin(), angle.cos()),
                2e-3,
            );
            rig.assert_held(0.0);
            // Over the crest, and back down past the foot.
            let seconds = (5.0 / speed * 60.0f32).round() * DT;
            rig.run_grounded(seconds, speed);
            assert_near(rig.feet(), xy(1.5 + distance_from_rest(speed, seconds), top), 0.01);
            rig.run_grounded(0.4, 0.0);
            rig.run_grounded(2.0 * seconds, -speed);
            assert!(rig.feet().get(0) < -1.0 && rig.feet().get(1).abs() < EXACT);
            Ok(())
        })?;
    }
    Ok(())
}

fn it_slides_down_a_steep_slope_and_stands_still_at_its_foot<D: Level>() -> Outcome {
    for angle in [52f32.to_radians(), 75f32.to_radians()] {
        on_every_level::<D>(&|rig| {
            rig.terrain(&[[-9.0, 0.0], [0.0, 0.0], [9.0 * angle.cos(), 9.0 * angle.sin()]])?;
            let uphill = xy::<D::Vector>(angle.cos(), angle.sin());
            let start = uphill * 7.0 + xy(0.0, hover(angle));
            rig.put(start.get(0), start.get(1))?;
            // Steering into the slope makes no difference.
            rig.watch(1.0, rig.walk(5.0).jump(rig.length(5.0)), &mut |rig, _| {
                assert!(!rig.is_grounded());
            });
            assert_near(rig.feet(), start - uphill * (0.5 * G * angle.sin()), 0.02);
            rig.run(2.0, 5.0);
            assert_near(rig.feet(), xy(-RADIUS * (0.5 * angle).tan(), 0.0), EXACT);
            rig.assert_held(5.0);
            rig.assert_held(0.0);
            Ok(())
        })?;
    }
    Ok(())
}

fn wedged_between_two_slopes_it_stands_and_can_jump_out<D: Level>() -> Outcome {
    on_every_level::<D>(&|rig| {
        let angle = 65f32.to_radians();
        rig.terrain(&[[-2.0, 2.0 * angle.tan()], [0.0, 0.0], [2.0, 2.0 * angle.tan()]])?;
        rig.put(0.4, 3.0)?;
        rig.run(4.0, 0.0);
        assert_near(rig.feet(), xy(0.0, hover(angle)), 2.0 * EXACT);
        rig.assert_held(0.0);
        rig.assert_held(3.0);
        rig.step(rig.walk(0.0).jump(rig.length(4.0)));
        rig.run(0.4 - DT, 0.0);
        assert_near(rig.feet().get(1), hover(angle) + 4.0 * 0.4 - 0.5 * G * 0.16, 3.0 * EXACT);
        Ok(())
    })
}

fn it_takes_stairs_both_ways_and_never_leaves_the_ground<D: Level>() -> Outcome {
    for (riser, tread, speed) in
        [(0.18, 0.25, 0.5), (0.18, 0.25, 8.0), (STEP, 0.5, 0.5), (STEP, 0.4, 4.0)]
    {
        on_every_level::<D>(&|rig| {
            let stair =
                |n: u8| [n, n + 1].map(|up| [0.5 + tread * f32::from(n), riser * f32::from(up)]);
            let stairs = (0..4).flat_map(stair);
            let profile: Vec<_> =
                [[-9.0, 0.0]].into_iter().chain(stairs).chain([[9.0, 4.0 * riser]]).collect();
            rig.terrain(&profile)?;
            rig.run(DT, 0.0);
            let seconds = (3.2 / speed * 60.0f32).round() * DT;
            rig.run_grounded(seconds, speed);
            assert_near(rig.feet(), xy(distance_from_rest(speed, seconds), 4.0 * riser), 0.02);
            rig.run_grounded(0.3, 0.0);
            rig.run_grounded(0.5 * seconds, -speed);
            // It can stop halfway.
            rig.run_grounded(0.3, 0.0);
            rig.assert_held(0.0);
            rig.run_grounded(0.8 * seconds, -speed);
            assert!(rig.feet().get(0) < 0.2 && rig.feet().get(1).abs() < EXACT, "{:?}", rig.feet());
            Ok(())
        })?;
    }
    Ok(())
}

fn it_climbs_what_is_low_enough_and_no_more<D: Level>() -> Outcome {
    // The limit, the height, the width of the face, and the room above the floor.
    for (limit, height, bevel, room, climbs) in [
        (STEP, STEP + 0.01, 0.0, 9.0, false),
        (0.15, 0.14, 0.0, 9.0, true),
        (0.15, 0.17, 0.0, 9.0, false),
        (0.6, 0.58, 0.0, 9.0, true),
        (STEP, 0.3, 0.15, 9.0, true),
        (STEP, 0.45, 0.2, 9.0, false),
        (STEP, 0.2, 0.0, HEIGHT + 0.21, true),
        (STEP, 0.2, 0.0, HEIGHT + 0.1, false),
    ] {
        println!("a step of {height}, {bevel} wide, under {room}");
        on_every_level::<D>(&|rig| {
            rig.terrain(&[[-2.0, 0.0], [1.0, 0.0], [1.0 + bevel, height], [5.0, height]])?;
            rig.fixed([5.0, 0.5], [0.0, room + 0.5]);
            let limit = rig.length(limit);
            rig.configure(|settings| settings.step_height(limit))?;
            rig.run(DT, 0.0);
            rig.run_grounded(2.0, 1.0);
            assert_eq!(rig.feet().get(0) > 1.9, climbs, "{:?}", rig.feet());
            if !climbs {
                assert!(rig.feet().get(0) < 1.0);
                rig.assert_held(1.0);
            }
            Ok(())
        })?;
    }
    Ok(())
}

fn off_a_cliff_it_leaves_the_ground_once<D: Level>() -> Outcome {
    for speed in [0.3, 5.0] {
        on_every_level::<D>(&|rig| {
            rig.terrain(&[[-2.0, 0.0], [0.5, 0.0], [0.5, -2.0], [19.0, -2.0]])?;
            rig.run(DT, 0.0);
            let mut grounded = vec![];
            rig.watch(3.6, rig.walk(speed), &mut |rig, _| grounded.push(rig.is_grounded()));
            grounded.dedup();
            assert_eq!(grounded, [true, false, true]);
            assert_near(rig.feet().get(1), -2.0, EXACT);
            Ok(())
        })?;
    }
    Ok(())
}

fn it_crouches_under_a_beam_and_stands_only_past_it<D: Level>() -> Outcome {
    on_every_level::<D>(&|rig| {
        rig.terrain(&[[-2.0, 0.0], [9.0, 0.0]])?;
        rig.terrain(&[[4.0, 3.0], [4.0, 1.0], [2.0, 1.0], [2.0, 3.0]])?;
        let head = |rig: &Rig<D>| {
            let above = rig.feet() + xy(0.0, 2.0);
            let from = rig.pose(above.get(0), above.get(1), 0.0).position;
            let hits = rig.world.cast_ray_all(from, rig.vector(xy(0.0, -2.0)), Filter::SOLID);
            let hit = hits.unwrap().find(|hit| hit.body == rig.hero.body());
            2.0 * (1.0 - hit.unwrap().fraction)
        };
        rig.run(1.5, 2.0);
        assert_near(rig.feet(), xy(2.0 - RADIUS, 0.0), EXACT);
        rig.watch(0.5, rig.walk(2.0).crouch(true), &mut |_, _| {});
        assert_near(head(rig), 0.5 * HEIGHT, 0.015);
        rig.watch(1.5, rig.walk(2.0), &mut |rig, moved| {
            let was_at = (rig.feet() - moved).get(0);
            assert!(rig.is_grounded());
            assert!(rig.hero.is_crouching() == (was_at < 4.3) || (was_at - 4.3).abs() < 0.01);
        });
        assert_near(head(rig), HEIGHT, 0.015);
        Ok(())
    })
}

fn it_walks_round_a_planet<D: Level>() -> Outcome {
    let mut rig = Rig::<D>::plain()?;
    let center = xy::<D::Vector>(0.0, -5.0);
    rig.world.add(Body::fixed(Shape::ball(5.0)).at(center));
    // Its middle goes at the walking speed.
    let steps = (TAU * (5.0 + 0.5 * HEIGHT) / 6.0 / DT) as usize;
    for _ in 0..steps {
        let up = (rig.feet() - center).direction().unwrap();
        rig.hero.set_gravity(Some(up * -G))?;
        rig.step(CharacterInput::walk(D::spin_cross(about_z(-6.0), up)));
        assert!(rig.is_grounded());
        assert_near((rig.feet() - center).length(), 5.0, EXACT);
    }
    assert_near(rig.feet(), xy(0.0, 0.0), 2.0);
    Ok(())
}

in_2d_and_3d!(
    it_walks_over_seams_at_its_speed_and_stops_at_a_wall,
    no_speed_takes_it_through_a_thin_wall,
    it_holds_on_a_slope_and_stays_on_it_both_ways,
    it_slides_down_a_steep_slope_and_stands_still_at_its_foot,
    wedged_between_two_slopes_it_stands_and_can_jump_out,
    it_takes_stairs_both_ways_and_never_leaves_the_ground,
    it_climbs_what_is_low_enough_and_no_more,
    off_a_cliff_it_leaves_the_ground_once,
    it_crouches_under_a_beam_and_stands_only_past_it,
    it_walks_round_a_planet,
);
