//! Dynamic bodies, sensors and other characters.

use super::rig::*;
use crate::support::*;

fn add_crate<D: Level>(rig: &mut Rig<D>, mass: f32, x: f32) -> BodyId {
    rig.world.add(rig.block(BodyKind::Dynamic, [0.5, 0.4], [x, 0.4]).mass(mass))
}

/// Friction holds a crate with 0.5 m g, and the character pushes with its mass times its acceleration.
fn it_pushes_a_crate_unless_friction_is_stronger<D: Level>() -> Outcome {
    let heaviest = MASS * ACCELERATION / (0.5 * G);
    for (mass, moves) in [(2.0, true), (0.5 * heaviest, true), (1.2 * heaviest, false)] {
        everywhere::<D>(&|rig| {
            rig.floor();
            let load = add_crate(rig, mass, 1.0);
            rig.run(1.5, 1.5);
            let before = rig.position(load);
            rig.run_grounded(1.0, 1.5);
            // It lags by the speed that friction takes from the two in one step.
            let lag = 0.5 * G * DT * (1.0 + mass / MASS);
            let (expected, error) = if moves { (1.5 - lag, 0.02) } else { (0.0, 1e-3) };
            assert_near(rig.position(load) - before, xy(expected, 0.0), error);
            assert_near(rig.position(load) - rig.feet(), xy(0.5 + RADIUS + 0.02, 0.4), 0.025);
            Ok(())
        })?;
    }
    Ok(())
}

fn it_does_not_crush_a_crate_against_a_wall<D: Level>() -> Outcome {
    everywhere::<D>(&|rig| {
        rig.floor();
        rig.fixed([0.05, 2.0], [3.05, 2.0]);
        let load = add_crate(rig, 5.0, 1.0);
        rig.watch(2.0, rig.walk(4.0), &mut |rig, _| {
            assert!((rig.position(load) - rig.feet()).get(0) > 0.5 + RADIUS - 0.01);
        });
        assert_near(rig.position(load), xy(2.5, 0.4), 0.01);
        assert_near(rig.feet(), xy(2.0 - RADIUS, 0.0), 0.01);
        Ok(())
    })
}

/// With no grip and no friction, momentum is kept, and the two go on together.
fn a_sliding_block_takes_it_along<D: Level>() -> Outcome {
    for mass in [20.0, 240.0, 8000.0] {
        everywhere::<D>(&|rig| {
            rig.floor();
            rig.configure(|settings| settings.acceleration(0.0))?;
            let block = rig.block(BodyKind::Dynamic, [0.5, 0.5], [-2.0, 0.5]).mass(mass);
            let block = rig.world.add(block.friction(0.0).velocity(rig.vector(xy(4.0, 0.0))));
            rig.run_grounded(1.0, 0.0);
            let common = xy(4.0 * mass / (mass + MASS), 0.0);
            assert_share(rig.velocity(), common, 0.02);
            assert_share(rig.seen(rig.world.velocity(block)), common, 0.02);
            Ok(())
        })?;
    }
    Ok(())
}

fn a_ball_bounces_off_it<D: Level>() -> Outcome {
    let mut rig = Rig::<D>::plain()?;
    rig.floor();
    let ball = ball(0.1, 2.0, 1.0).mass(0.5).restitution(0.8).gravity_scale(0.0);
    let ball = rig.world.add(ball.velocity(xy(-10.0, 0.0)));
    rig.run_grounded(0.5, 0.0);
    assert_share(rig.world.velocity(ball), xy(8.0, 0.0), 0.03);
    assert_near(rig.feet(), xy(0.0, 0.0), 0.01);
    Ok(())
}

fn it_weighs_on_what_it_stands_on<D: Level>() -> Outcome {
    for mass in [5.0, 500.0] {
        let mut rig = Rig::<D>::plain()?;
        let floor = rig.floor();
        let stool = add_crate(&mut rig, mass, 0.0);
        rig.put(0.0, 1.3)?;
        rig.run(3.0, 0.0);
        rig.assert_held(0.0);
        assert_near(rig.feet(), xy(0.0, 0.8), 3e-3);
        let contact = rig.world.body(stool)?.contacts().find(|contact| contact.other == floor);
        assert_share(contact.unwrap().force, xy(0.0, (mass + MASS) * G), 0.02);
    }
    Ok(())
}

/// The plank is far lighter than the character, whose end goes down no faster than a stone falls.
fn it_tips_a_seesaw<D: Level>() -> Outcome {
    let mut rig = Rig::<D>::plain()?;
    rig.fixed([9.0, 0.5], [0.0, -1.5]);
    let plank = rig.world.add(rig.block(BodyKind::Dynamic, [2.0, 0.05], [-1.5, -0.05]).mass(10.0));
    rig.world.pin(plank, D::hinge(xy(-1.5, -0.05)))?;
    let mut time = 0.0;
    rig.watch(0.3, rig.walk(0.0), &mut |rig, _| {
        time += DT;
        assert!(rig.is_grounded() && -rig.feet().get(1) < 0.5 * G * time * time + EXACT);
    });
    assert!(-rig.feet().get(1) > 0.7 * 0.5 * G * time * time, "{:?}", rig.feet());
    rig.run_grounded(2.0, 0.0);
    assert_near(angle(rig.world.body(plank)?.pose()), -(0.9f32 / 2.0).asin(), 0.02);
    Ok(())
}

fn it_sets_off_sensors_and_passes_what_it_does_not_collide_with<D: Level>() -> Outcome {
    everywhere::<D>(&|rig| {
        rig.floor();
        let gate = rig.world.add(rig.block(BodyKind::Fixed, [0.01, 1.0], [1.0, 1.0]).sensor(true));
        let mist = rig.block(BodyKind::Fixed, [0.5, 1.0], [3.0, 1.0]).layers(Layers::new(1, !1));
        rig.world.add(mist);
        let door = rig.fixed([0.1, 1.0], [4.0, 1.0]);
        rig.world.set_pair_collides(door, rig.hero.body(), false)?;
        rig.fixed([0.01, 1.0], [5.0, 1.0]);
        rig.world.add(rig.block(BodyKind::Fixed, [0.5, 1.0], [5.55, 1.0]).sensor(true));
        let mut seen = vec![];
        rig.watch(1.0, rig.walk(9.0), &mut |rig, _| {
            seen.extend(rig.world.events().iter().map(|event| match *event {
                Event::SensorEntered(touch) => (touch.bodies, true),
                Event::SensorLeft(touch) => (touch.bodies, false),
                _ => panic!("{event:?}"),
            }));
        });
        let pair = [gate, rig.hero.body()];
        assert_eq!(seen, [(pair, true), (pair, false)]);
        assert_near(rig.feet().get(0), 4.99 - RADIUS, EXACT);
        Ok(())
    })
}

fn two_characters_block_each_other_in_either_order<D: Level>() -> Outcome {
    for speeds in [[3.0, -3.0], [3.0, 0.0], [0.0, -3.0]] {
        let mut rig = Rig::<D>::plain()?;
        rig.floor();
        let mut other = Character::new(&mut rig.world, rig.hero.settings(), xy(2.0, 0.0))?;
        for _ in 0..120 {
            other.update(&mut rig.world, CharacterInput::walk(xy(speeds[1], 0.0)), DT)?;
            rig.run_grounded(DT, speeds[0]);
            assert!((rig.position(other.body()) - rig.feet()).get(0) > 2.0 * RADIUS - 0.02);
        }
        let middle = 0.5 * (rig.feet() + rig.position(other.body())).get(0);
        assert_near(middle, 1.0 + (1.0 - RADIUS) * (speeds[0] + speeds[1]) / 3.0, 0.06);
    }
    Ok(())
}

fn a_ball_that_rolls_out_from_under_it_does_not_fling_it<D: Level>() -> Outcome {
    let mut rig = Rig::<D>::plain()?;
    rig.floor();
    rig.world.add(ball(0.1, 0.05, 0.1).mass(1.0));
    rig.put(0.0, 0.2)?;
    // Its fall is worth √(2 g h). Its load on a light body lags, which lets it gain a little more.
    let fastest = 1.2 * (2.0 * G * 0.2).sqrt();
    rig.watch(2.0, rig.walk(0.0), &mut |rig, _| assert!(rig.velocity().length() < fastest));
    rig.run(1.0, 0.0);
    assert_near(rig.feet().get(1), 0.0, 0.01);
    rig.assert_held(0.0);
    Ok(())
}

fn it_rides_a_lift_on_a_crate_or_on_another_character<D: Level>() -> Outcome {
    for mass in [Some(10.0), Some(300.0), None] {
        let mut rig = Rig::<D>::plain()?;
        let lift = rig.moving([2.0, 0.1], [0.0, -0.1], [0.0; 2]);
        let below = mass.map(|mass| add_crate(&mut rig, mass, 0.0));
        let short = CharacterSettings::new(0.8, 0.4);
        let mut other = Character::new(&mut rig.world, short, xy(below.map_or(0.0, |_| 1.5), 0.0))?;
        rig.put(0.0, 0.8)?;
        for step in 0..180u8 {
            let speed = (f32::from(step) * DT - 0.5).clamp(0.0, 1.0);
            rig.world.body_mut(lift)?.set_velocity(xy(speed, 2.0 * speed))?;
            other.update(&mut rig.world, CharacterInput::default(), DT)?;
            rig.step(rig.walk(0.0));
            assert!(rig.is_grounded() || speed == 0.0);
        }
        assert_eq!(rig.hero.ground().map(|on| on.body), below.or(Some(other.body())));
        assert_near(rig.feet() - rig.position(lift), xy(0.0, 0.9), 0.02);
    }
    Ok(())
}

fn what_drives_it_drives_a_crate_beyond_it<D: Level>() -> Outcome {
    everywhere::<D>(&|rig| {
        rig.floor();
        let wall = rig.moving([0.1, 1.0], [-0.5, 1.0], [2.0, 0.0]);
        let load = add_crate(rig, 200.0, 1.0);
        rig.watch(1.5, rig.walk(0.0), &mut |rig, _| assert!(!rig.hero.is_crushed()));
        assert_near(rig.feet() - rig.position(wall), xy(0.1 + RADIUS, -1.0), EXACT);
        assert_near(rig.position(load) - rig.feet(), xy(0.5 + RADIUS, 0.4), 0.04);
        Ok(())
    })
}

in_2d_and_3d!(
    what_drives_it_drives_a_crate_beyond_it,
    a_ball_that_rolls_out_from_under_it_does_not_fling_it,
    it_rides_a_lift_on_a_crate_or_on_another_character,
    it_pushes_a_crate_unless_friction_is_stronger,
    it_does_not_crush_a_crate_against_a_wall,
    a_sliding_block_takes_it_along,
    a_ball_bounces_off_it,
    it_weighs_on_what_it_stands_on,
    it_tips_a_seesaw,
    it_sets_off_sensors_and_passes_what_it_does_not_collide_with,
    two_characters_block_each_other_in_either_order,
);
