//! A world with a broadphase and a joint that the library has never seen.

use crate::support::*;
use ishigaki::stages::{BroadPhase, Constraint, Convex, ImpulseSolver, Pipeline, Row};
use std::collections::BTreeMap;
use std::ops::ControlFlow;

/// Looks at every proxy, and backwards.
struct Scan<D: Dim>(BTreeMap<u32, Aabb<D>>);

impl<D: Dim> BroadPhase<D> for Scan<D> {
    fn set(&mut self, proxy: u32, bounds: &Aabb<D>) -> Outcome {
        self.0.insert(proxy, *bounds);
        Ok(())
    }

    fn remove(&mut self, proxy: u32) {
        self.0.remove(&proxy);
    }

    fn bounds(&self, proxy: u32) -> Option<Aabb<D>> {
        self.0.get(&proxy).copied()
    }

    fn query(&self, region: &Aabb<D>, mut visit: impl FnMut(u32) -> ControlFlow<()>) {
        let mut found = self.0.iter().rev().filter(|(_, bounds)| bounds.overlaps(region));
        let _ = found.try_for_each(|(&proxy, _)| visit(proxy));
    }
}

/// The second body spins `ratio` times as fast as the first, the other way.
#[derive(Clone)]
struct Gears {
    ratio: f32,
}

impl<D: Dim> Constraint<D> for Gears {
    fn attach(&mut self, _: [Pose<D>; 2], _: f32) -> Outcome {
        Error::check_range("ratio", self.ratio, 0.01, 100.0)
    }

    fn rows(&self, _: [Pose<D>; 2], mut add: impl FnMut(Row<D>)) {
        add(Row::geared([about_z(-self.ratio), about_z(1.0)], 0.0));
    }
}

struct Own;

impl<D: Dim> Pipeline<D, Growable> for Own {
    type BroadPhase = Scan<D>;
    type NarrowPhase = Convex;
    type Solver = ImpulseSolver<D, Growable>;
    type Joint = Gears;
}

fn own_world<D: Dim>() -> World<D, Growable, Own> {
    World::with_stages(Scan(BTreeMap::new()), Convex, ImpulseSolver::new())
}

fn own_broadphase_gives_the_same_bits<D: Space>() -> Outcome {
    let (mut own, mut standard) = (own_world::<D>(), Heap::<D>::new());
    topple_a_wall(&mut own)?;
    topple_a_wall(&mut standard)?;
    assert_eq!(own.state_hash(), standard.state_hash());
    Ok(())
}

fn own_joint_gears_two_wheels<D: Space>() -> Outcome {
    let mut world = own_world::<D>();
    let [driver, driven] = [0.0, 2.0].map(|x| world.add(ball(0.5, x, 0.0).mass(4.0)));
    assert!(world.add_joint(driver, driven, Gears { ratio: 0.0 }).is_err());
    world.add_joint(driver, driven, Gears { ratio: 3.0 })?;
    for _ in 0..60 {
        world.body_mut(driver)?.apply_torque(about_z(2.0))?;
        world.step(DT)?;
    }
    // Through gears, an inertia counts by the square of the ratio.
    let spin = 2.0 / (D::ball(0.5).1 * (1.0 + 9.0));
    assert_share(world.body(driver)?.angular_velocity(), about_z(spin), 0.01);
    assert_share(world.body(driven)?.angular_velocity(), about_z(-3.0 * spin), 0.01);
    let sticky = world.add_body(ball(0.1, 9.0, 0.0).sticky(Sticky::within(0.0)));
    assert!(matches!(sticky, Err(Error::Unsupported { .. })));
    Ok(())
}

/// Its sticky bodies pass through what they have joined.
struct Merging;

impl<D: Dim> Pipeline<D, Growable> for Merging {
    type BroadPhase = Scan<D>;
    type NarrowPhase = Convex;
    type Solver = ImpulseSolver<D, Growable>;
    type Joint = Joint<D>;

    fn sticky_joint(joint: Joint<D>) -> Option<Joint<D>> {
        Some(joint.collide(false))
    }
}

fn a_touch_that_sticking_ends_is_reported<D: Space>() -> Outcome {
    let mut world: World<D, Growable, Merging> =
        World::with_stages(Scan(BTreeMap::new()), Convex, ImpulseSolver::new());
    world.add(ball(0.5, 0.0, 0.0).sticky(Sticky::within(0.0)).report_touches(true));
    world.add(ball(0.5, 1.0, 0.0));
    let events = world.run(0.1);
    assert!(
        matches!(events[..], [Event::TouchBegan(_), Event::Stuck { .. }, Event::TouchEnded(_)]),
        "{events:?}"
    );
    assert_eq!(world.step(DT)?.near_pairs, 0);
    Ok(())
}

in_2d_and_3d!(
    own_broadphase_gives_the_same_bits,
    own_joint_gears_two_wheels,
    a_touch_that_sticking_ends_is_reported
);
