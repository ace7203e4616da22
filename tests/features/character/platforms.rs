//! Kinematic bodies that carry and shove a character.

use super::rig::*;
use crate::support::*;

fn it_neither_sinks_into_a_lift_nor_hovers_over_it<D: Level>() -> Outcome {
    for (speed, is_one_way) in [(2.0, false), (2.0, true), (15.0, false)] {
        everywhere::<D>(&|rig| {
            let lift = rig.block(BodyKind::Kinematic, [2.0, 0.05], [0.0, -0.05]);
            let lift = rig.world.add(if is_one_way { lift.one_way(xy(0.0, 1.0)) } else { lift });
            rig.run(DT, 0.0);
            // It starts and turns back with a jerk, while the character paces to and fro.
            for step in 0..360 {
                let way = |period: u32| if (step / period).is_multiple_of(2) { 1.0 } else { -1.0 };
                let velocity = rig.vector(xy(0.5, speed * way(60)));
                rig.world.body_mut(lift)?.set_velocity(velocity)?;
                rig.run_grounded(DT, way(45));
                assert_near((rig.feet() - rig.position(lift)).get(1), 0.05, EXACT);
            }
            Ok(())
        })?;
    }
    Ok(())
}

fn a_jump_on_a_moving_platform_ends_where_it_began<D: Level>() -> Outcome {
    for velocity in [[6.0, 0.0], [-3.0, 2.0], [1.0, -4.0], [40.0, 0.0]] {
        everywhere::<D>(&|rig| {
            let car = rig.moving([1.0, 0.1], [0.0, -0.1], [0.0; 2]);
            let back = rig.moving([0.02, 2.0], [-0.02 - RADIUS, 2.0], [0.0; 2]);
            rig.run(DT, 0.0);
            let moving = rig.vector(xy(velocity[0], velocity[1]));
            rig.world.body_mut(car)?.set_velocity(moving)?;
            rig.world.body_mut(back)?.set_velocity(moving)?;
            rig.run_grounded(0.2, 0.0);
            rig.step(rig.walk(0.0).jump(rig.length(4.0)));
            rig.run(0.4 - DT, 0.0);
            assert_near(rig.feet() - rig.position(car), xy(0.0, 0.1 + 1.6 - 0.08 * G), 3.0 * EXACT);
            rig.run(0.5, 0.0);
            rig.run_grounded(0.2, 0.0);
            assert_near(rig.feet() - rig.position(car), xy(0.0, 0.1), 4.0 * EXACT);
            Ok(())
        })?;
    }
    Ok(())
}

#[test]
fn a_turntable_takes_it_round_a_circle() -> Outcome {
    everywhere::<D3>(&|rig| {
        let table = rig.block(BodyKind::Kinematic, [20.0, 0.1], [-3.0, -0.1]);
        let table = rig.world.add(table);
        rig.run(DT, 0.0);
        let spin = rig.spin(xyz(0.0, 2.0, 0.0));
        rig.world.body_mut(table)?.set_angular_velocity(spin)?;
        rig.run_grounded(5.0, 0.0);
        assert_near(rig.feet(), xyz(3.0 * 10f32.cos() - 3.0, 0.0, -3.0 * 10f32.sin()), 0.01);
        let ground = rig.hero.ground().unwrap();
        assert_eq!(ground.angular_velocity, spin);
        assert_near(rig.seen(ground.velocity).length(), 6.0, 0.02);
        Ok(())
    })
}

fn it_rides_a_tipping_plank_until_that_is_too_steep<D: Level>() -> Outcome {
    everywhere::<D>(&|rig| {
        let plank = rig.block(BodyKind::Kinematic, [4.0, 0.1], [-2.0, -0.1]);
        let plank = rig.world.add(plank);
        rig.run(DT, 0.0);
        let spin = rig.spin(about_z(0.5));
        rig.world.body_mut(plank)?.set_angular_velocity(spin)?;
        rig.run_grounded(1.7, 0.0);
        let (sin, cos) = 0.85f32.sin_cos();
        let ankle = xy::<D::Vector>(cos, sin) * 2.0 + xy::<D::Vector>(-sin, cos) * (0.1 + RADIUS);
        assert_near(rig.feet() - rig.position(plank), ankle - xy(0.0, RADIUS), 2.0 * EXACT);
        rig.run(0.1, 0.0);
        assert!(!rig.is_grounded());
        Ok(())
    })
}

fn it_boards_a_lift_that_comes_up_through_the_floor<D: Level>() -> Outcome {
    everywhere::<D>(&|rig| {
        rig.floor();
        let lift = rig.moving([1.0, 0.1], [0.0, -1.1], [0.0, 3.0]);
        rig.watch(1.0, rig.walk(0.0), &mut |rig, _| {
            assert!(rig.is_grounded());
            assert_near(rig.feet().get(1), (rig.position(lift).get(1) + 0.1).max(0.0), EXACT);
        });
        // The floor takes it off again.
        let down = rig.vector(xy(0.0, -3.0));
        rig.world.body_mut(lift)?.set_velocity(down)?;
        rig.run_grounded(1.0, 0.0);
        assert_near(rig.feet(), xy(0.0, 0.0), EXACT);
        Ok(())
    })
}

fn a_moving_wall_shoves_it_at_its_own_speed<D: Level>() -> Outcome {
    for (speed, walk) in [(2.0, 0.0), (2.0, -3.0), (2.0, 1.0), (40.0, 0.0)] {
        everywhere::<D>(&|rig| {
            rig.floor();
            let wall = rig.moving([0.02, 1.0], [-0.5, 1.0], [0.0; 2]);
            rig.run(DT, 0.0);
            let velocity = rig.vector(xy(speed, 0.0));
            rig.world.body_mut(wall)?.set_velocity(velocity)?;
            rig.run_grounded(0.3, walk);
            rig.watch(0.3, rig.walk(walk), &mut |rig, _| {
                assert_near(rig.feet() - rig.position(wall), xy(RADIUS + 0.02, -1.0), EXACT);
                assert!(rig.is_grounded() && !rig.hero.is_crushed());
            });
            Ok(())
        })?;
    }
    Ok(())
}

fn a_press_crushes_it_and_does_not_push_it_through_the_floor<D: Level>() -> Outcome {
    on_every_level::<D>(&|rig| {
        rig.terrain(&[[-5.0, 0.0], [5.0, 0.0]])?;
        let press = rig.moving([4.0, 2.0], [0.0, HEIGHT + 2.5], [0.0, -1.0]);
        rig.watch(1.5, rig.walk(0.0), &mut |rig, _| {
            let room = rig.position(press).get(1) - 2.0 - HEIGHT;
            assert!(rig.hero.is_crushed() == (room < 0.0) || room.abs() < 0.05);
            assert_near(rig.feet(), xy(0.0, 0.0), EXACT);
        });
        rig.world.remove_body(press)?;
        rig.assert_held(0.0);
        assert!(!rig.hero.is_crushed());
        Ok(())
    })
}

fn it_rides_a_lift_that_is_moved_to_poses<D: Level>() -> Outcome {
    everywhere::<D>(&|rig| {
        let lift = rig.moving([1.0, 0.05], [0.0, -0.05], [0.0; 2]);
        rig.run(DT, 0.0);
        for step in 1..=200u8 {
            let path = |step: u8| (0.05 * f32::from(step)).sin();
            // It is left alone now and then, and stops.
            if step % 50 < 40 {
                let pose = rig.pose(path(step), 2.0 * path(step) - 0.05, 0.0);
                rig.world.body_mut(lift)?.move_to(pose)?;
            }
            rig.run_grounded(DT, 0.0);
            assert_near(rig.feet() - rig.position(lift), xy(0.0, 0.05), EXACT);
        }
        Ok(())
    })
}

fn a_conveyor_adds_its_speed_and_a_wall_holds_it_back<D: Level>() -> Outcome {
    everywhere::<D>(&|rig| {
        let belt = rig.block(BodyKind::Fixed, [9.0, 0.1], [0.0, -0.1]);
        rig.world.add(belt.surface_velocity(xy(rig.length(2.0), 0.0)));
        rig.fixed([0.5, 2.0], [5.5, 2.0]);
        rig.step(rig.walk(0.0));
        for (speed, total) in [(0.0, 2.0), (-2.0, 0.0), (1.0, 3.0)] {
            rig.run_grounded(0.2, speed);
            rig.watch(0.3, rig.walk(speed), &mut |_, moved| {
                assert_near(moved / DT, xy(total, 0.0), 0.01)
            });
        }
        rig.run_grounded(2.0, 0.0);
        assert_near(rig.feet(), xy(5.0 - RADIUS, 0.0), EXACT);
        rig.assert_held(0.0);
        Ok(())
    })
}

in_2d_and_3d!(
    it_rides_a_lift_that_is_moved_to_poses,
    a_conveyor_adds_its_speed_and_a_wall_holds_it_back,
    it_neither_sinks_into_a_lift_nor_hovers_over_it,
    a_jump_on_a_moving_platform_ends_where_it_began,
    it_rides_a_tipping_plank_until_that_is_too_steep,
    it_boards_a_lift_that_comes_up_through_the_floor,
    a_moving_wall_shoves_it_at_its_own_speed,
    a_press_crushes_it_and_does_not_push_it_through_the_floor,
);
