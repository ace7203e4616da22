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
