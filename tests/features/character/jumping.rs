//! Flight, and one-way ledges.

use super::rig::*;
use crate::support::*;

fn a_jump_is_a_parabola<D: Level>() -> Outcome {
    on_every_level::<D>(&|rig| {
        rig.terrain(&[[-2.0, 0.0], [9.0, 0.0]])?;
        rig.run(0.5, 3.0);
        let (start, mut time) = (rig.feet(), 0.0);
        // To hold the button does nothing in the air.
        rig.watch(1.0, rig.walk(3.0).jump(rig.length(5.0)), &mut |rig, _| {
            time += DT;
            assert!(!rig.is_grounded());
            assert_near(rig.feet() - start, xy(3.0 * time, (5.0 - 0.5 * G * time) * time), EXACT);
        });
        rig.run(2.0 * DT, 3.0);
        assert!(rig.is_grounded());
        assert_near(rig.feet() - start, xy(3.0 * (1.0 + 2.0 * DT), 0.0), EXACT);
        Ok(())
    })
}

fn a_ceiling_ends_a_jump<D: Level>() -> Outcome {
    on_every_level::<D>(&|rig| {
        rig.floor();
        rig.terrain(&[[9.0, HEIGHT + 0.5], [-2.0, HEIGHT + 0.5]])?;
        rig.run(0.5, 3.0);
        rig.step(rig.walk(3.0).jump(rig.length(8.0)));
        let (mut top, mut airborne) = (0.0f32, DT);
        rig.watch(1.0, rig.walk(3.0), &mut |rig, moved| {
            top = top.max(rig.feet().get(1));
            airborne += if rig.is_grounded() { 0.0 } else { DT };
            assert_near(moved.get(0) / DT, 3.0, 0.01);
        });
        assert_near(top, 0.5, EXACT);
        assert_near(airborne, (8.0 - (64.0 - G).sqrt()) / G + (1.0 / G).sqrt(), 1.5 * DT);
        Ok(())
    })
}

fn pressed_against_a_wall_it_rises_and_falls_freely<D: Level>() -> Outcome {
    on_every_level::<D>(&|rig| {
        rig.terrain(&[[RADIUS, -30.0], [RADIUS, 9.0]])?;
        rig.hero.launch(rig.vector(xy(0.0, 6.0)))?;
        rig.watch(3.0, rig.walk(2.0), &mut |rig, _| assert!(!rig.is_grounded()));
        assert_near(rig.feet(), xy(0.0, 6.0 * 3.0 - 0.5 * G * 9.0), 0.01);
        Ok(())
    })
}

fn it_jumps_while_it_runs_up_a_slope<D: Level>() -> Outcome {
    on_every_level::<D>(&|rig| {
        rig.terrain(&[[-2.0, 0.0], [1.0, 0.0], [11.0, 10.0]])?;
        rig.run(0.6, 5.0);
        rig.step(rig.walk(5.0).jump(rig.length(3.0)));
        let mut airborne = DT;
        rig.watch(0.9, rig.walk(5.0), &mut |rig, _| {
            airborne += if rig.is_grounded() { 0.0 } else { DT }
        });
        assert_near(airborne, 2.0 * 3.0 / G, DT);
        Ok(())
    })
}

/// A row of one-way tiles whose top is at `height`.
fn ledge<D: Level>(rig: &mut Rig<D>, height: f32) {
    for x in -4..=8i8 {
        let tile = rig.block(BodyKind::Fixed, [0.25, 0.1], [0.5 * f32::from(x), height - 0.1]);
        rig.world.add(tile.one_way(xy(0.0, 1.0)));
    }
}

fn it_jumps_up_through_ledges_and_drops_through_one_at_a_time<D: Level>() -> Outcome {
    everywhere::<D>(&|rig| {
        rig.floor();
        ledge(rig, 1.0);
        ledge(rig, 2.0);
        // It walks through them, and a jump that is short of the top changes nothing.
        rig.run(DT, 0.0);
        rig.step(rig.walk(1.0).jump(rig.length((2.0 * G * 0.9).sqrt())));
        rig.run(1.0, 1.0);
        assert_near(rig.feet().get(1), 0.0, EXACT);
        assert_near(rig.velocity(), xy(1.0, 0.0), 1e-3);
        rig.step(rig.walk(0.0).jump(rig.length((2.0 * G * 2.2).sqrt())));
        rig.run(1.0, 0.0);
        rig.run_grounded(1.0, 1.0);
        rig.run_grounded(0.1, 0.0);
        for height in [2.0, 1.0, 0.0, 0.0] {
            assert_near(rig.feet().get(1), height, EXACT);
            rig.assert_held(0.0);
            rig.step(rig.walk(0.0).drop_through(true));
            rig.run(0.6, 0.0);
        }
        Ok(())
    })
}

fn a_one_sided_mesh_stops_it_only_from_the_front<D: Level>() -> Outcome {
    let mut rig = Rig::<D>::plain()?;
    rig.floor();
    let wall = D::terrain(&mut rig.world, &[[2.0, 3.0], [2.0, 0.0]], |mesh| mesh.one_sided());
    rig.world.add(Body::fixed(wall));
    rig.run(2.0, 2.0);
    assert!(rig.feet().get(0) > 3.5);
    rig.run(2.0, -2.0);
    assert_near(rig.feet(), xy(2.0 + RADIUS, 0.0), EXACT);
    Ok(())
}

fn when_gravity_turns_over_it_lands_on_the_ceiling<D: Level>() -> Outcome {
    everywhere::<D>(&|rig| {
        rig.floor();
        let ceiling = rig.fixed([9.0, 0.5], [0.0, 4.5]);
        rig.run(0.1, 0.0);
        rig.hero.set_gravity(Some(rig.vector(xy(0.0, G))))?;
        rig.run(0.5, 0.0);
        assert_near(rig.feet(), xy(0.0, HEIGHT + 0.5 * G * 0.25), EXACT);
        rig.run(0.5, 0.0);
        assert_near(rig.feet(), xy(0.0, 4.0), EXACT);
        assert_eq!(rig.hero.ground().map(|ground| ground.body), Some(ceiling));
        Ok(())
    })
}

in_2d_and_3d!(
    a_jump_is_a_parabola,
    a_ceiling_ends_a_jump,
    pressed_against_a_wall_it_rises_and_falls_freely,
    it_jumps_while_it_runs_up_a_slope,
    it_jumps_up_through_ledges_and_drops_through_one_at_a_time,
    a_one_sided_mesh_stops_it_only_from_the_front,
    when_gravity_turns_over_it_lands_on_the_ceiling,
);
