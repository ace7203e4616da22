//! Threads, lanes and storage change the speed, and never a bit of the result.

use crate::support::*;

/// What can be seen of a step.
type Frame<D> = (u64, Vec<Event<D>>);

#[derive(Clone, Copy)]
struct Siege {
    preset: Preset,
    mortar: bool,
    steps: usize,
}

impl Siege {
    /// An iron ball on a chain's end goes through some hundreds of bricks: enough for every stage
    /// to be shared out among threads.
    fn play<D: Space, S: Storage>(
        self,
        threads: usize,
        lanes: usize,
    ) -> Result<Vec<Frame<D>>, Error> {
        let mut world: World<D, S> = with_ground();
        world.set_preset(self.preset);
        world.solver_mut().limit_lanes(lanes);
        let laid = world.lay(Wall::<D>::new(26, 22).bricks()?);
        if self.mortar {
            world.bond_touching(Mortar::new(1e5, 2e5))?;
        }
        let iron = ball(0.8, -7.6, 1.5).density(8.0 * DENSITY).report_touches(true);
        let mut last = world.add(iron.velocity(xyz(25.0, 0.0, 0.5)));
        for link in 0..4 {
            let x = -8.7 - 0.5 * link as f32;
            let next = world.add(ball(0.2, x, 1.5).velocity(xy(25.0, 0.0)));
            world.add_joint(last, next, Joint::point(xy(x + 0.25, 1.5)))?;
            last = next;
        }
        let threads = Threads::new(threads)?;
        let mut frames = Vec::new();
        for _ in 0..self.steps {
            assert!(world.step_on(&threads, DT)?.had_room());
            frames.push((world.state_hash(), world.events().to_vec()));
        }
        assert!(world.shifts(&laid).filter(|&shift| shift > 0.1).count() > 20, "no collapse");
        Ok(frames)
    }

    fn is_the_same_everywhere<D: Space>(self) -> Outcome {
        let plain = self.play::<D, Growable>(1, 1)?;
        let differs_at = |other: Vec<Frame<D>>| plain.iter().zip(other).position(|(a, b)| *a != b);
        for (threads, lanes) in [(1, 4), (1, 8), (2, 8), (16, 4)] {
            let other = self.play::<D, Growable>(threads, lanes)?;
            assert_eq!(differs_at(other), None, "{threads} threads, {lanes} lanes");
        }
        let fixed = on_large_stack(|| self.play::<D, Heapless>(2, 8))?;
        assert_eq!(differs_at(fixed), None, "fixed storage");
        Ok(())
    }
}

fn collapse_under_substep<D: Space>() -> Outcome {
    Siege { preset: Preset::Substep, mortar: false, steps: 90 }.is_the_same_everywhere::<D>()
}

fn collapse_under_top_down<D: Space>() -> Outcome {
    Siege { preset: Preset::TopDown, mortar: false, steps: 25 }.is_the_same_everywhere::<D>()
}

fn collapse_with_mortar<D: Space>() -> Outcome {
    Siege { preset: Preset::Substep, mortar: true, steps: 45 }.is_the_same_everywhere::<D>()
}

in_2d_and_3d!(collapse_under_substep, collapse_under_top_down, collapse_with_mortar);

/// One thread solves a scene this large in parts, to keep them in its cache. Sixteen take it whole.
#[test]
fn a_large_scene_of_many_islands_has_the_same_bits_in_parts() -> Outcome {
    let mut world: Heap<D3> = with_ground();
    let lift = Body::kinematic(Shape::cuboid(xyz(40.0, 0.1, 0.4))).velocity(xy(0.0, 0.5));
    world.add(lift.at(xyz(0.0, -0.1, 0.0)));
    let (mut dice, mut tops) = (Dice::new(), Vec::new());
    for index in 0..30_000 {
        // Level by level, so that no island is one stretch of the tables.
        let (level, x, z) = (index / 7500, index % 75 - 37, index / 75 % 100 - 50);
        let place = xyz(x as f32, 0.25 + 0.5 * level as f32, z as f32);
        tops.push(world.add(Body::dynamic(cube(0.25)).at(place).velocity(dice.vector(0.1))));
    }
    for (a, b) in [(29_999, 26_000), (23_000, 23_001)] {
        let ends = [a, b].map(|index| world.position(tops[index]));
        world.add_joint(tops[a], tops[b], Joint::rod(ends[0], ends[1]))?;
    }
    let (mut whole, threads) = (world.clone(), Threads::new(16)?);
    for _ in 0..4 {
        assert!(world.step(DT)?.touching_pairs >= 29_000);
        whole.step_on(&threads, DT)?;
        assert_eq!(world.state_hash(), whole.state_hash());
    }
    Ok(())
}
