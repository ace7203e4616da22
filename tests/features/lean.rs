//! A world whose pipeline leaves features out.

use crate::support::*;
use ishigaki::stages::{Convex, ImpulseSolver, Pipeline, SpatialHash};

/// Everything is left out but resting loads and refinement, if `LOADS`.
struct Lean<const LOADS: bool>;

impl<D: Dim, const LOADS: bool> Pipeline<D, Growable> for Lean<LOADS> {
    type BroadPhase = SpatialHash<D, Growable>;
    type NarrowPhase = Convex;
    type Solver = ImpulseSolver<D, Growable, false>;
    type Joint = Joint<D>;

    const HAS_MORTAR: bool = false;
    const HAS_STICKING: bool = false;
    const HAS_RESTING_LOADS: bool = LOADS;
    const HAS_REFINEMENT: bool = LOADS;
    const HAS_TOUCH_EVENTS: bool = false;

    fn sticky_joint(joint: Joint<D>) -> Option<Joint<D>> {
        Some(joint)
    }
}

fn lean_world<D: Dim, const LOADS: bool>() -> World<D, Growable, Lean<LOADS>> {
    World::with_stages(SpatialHash::new(), Convex, ImpulseSolver::new())
}

fn unused_features_change_no_bit<D: Space>() -> Outcome {
    let (mut lean, mut standard) = (lean_world::<D, true>(), Heap::<D>::new());
    topple_a_wall(&mut lean)?;
    topple_a_wall(&mut standard)?;
    assert_eq!(lean.state_hash(), standard.state_hash());
    assert_eq!((lean.preset(), lean.lanes()), (standard.preset(), standard.lanes()));
    Ok(())
}

fn a_load_is_exact_only_in_a_pipeline_that_steps_alike<D: Space>() -> Outcome {
    struct Sleepless;
    impl<D: Dim> Pipeline<D, Growable> for Sleepless {
        type BroadPhase = SpatialHash<D, Growable>;
        type NarrowPhase = Convex;
        type Solver = ImpulseSolver<D, Growable>;
        type Joint = Joint<D>;
        const HAS_SLEEP: bool = false;
    }
    let mut standard = Heap::<D>::new();
    topple_a_wall(&mut standard)?;
    let mut world =
        World::<D, _, Sleepless>::with_stages(SpatialHash::new(), Convex, ImpulseSolver::new());
    assert!(lean_world::<D, true>().load_bytes(&standard.to_bytes())?.is_exact());
    assert!(!world.load_bytes(&standard.to_bytes())?.is_exact());
    world.step(DT)?;
    let own = world.to_bytes_with(ishigaki::Saving::whole())?;
    assert!(world.load_bytes(&own)?.is_exact());
    assert!(world.to_bytes_with(ishigaki::Saving::whole())? == own);
    Ok(())
}

fn what_is_left_out_is_refused<D: Space>() -> Outcome {
    let mut world = lean_world::<D, false>();
    let brick = Body::dynamic(cube(0.5));
    let [lower, upper] = [0.0, 1.0].map(|y| world.add(brick.at(xy(0.0, y))));
    let (before, shape) = (world.state_hash(), world.body(lower)?.first_shape());
    let (mortar, sticky) = (Mortar::new(1e5, 1e5), Sticky::within(0.1));
    let collider = Collider::new(cube(0.5));
    for (refusal, constant) in [
        (world.bond_touching(mortar).err(), "HAS_MORTAR"),
        (world.bond(lower, upper, mortar).err(), "HAS_MORTAR"),
        (world.add_body(brick.sticky(sticky)).err(), "HAS_STICKING"),
        (world.body_mut(lower)?.set_sticky(Some(sticky)).err(), "HAS_STICKING"),
        (world.add_body(brick.sensor(true)).err(), "HAS_TOUCH_EVENTS"),
        (world.add_shape(lower, collider.report_touches(true)).err(), "HAS_TOUCH_EVENTS"),
        (world.set_collider(shape, collider.sensor(true)).err(), "HAS_TOUCH_EVENTS"),
    ] {
        assert!(refusal.is_some_and(|error| error.to_string().contains(constant)), "{refusal:?}");
    }
    world.body_mut(lower)?.set_sticky(None)?;
    assert_eq!((world.body(lower)?.sticky(), world.bond_count()), (None, 0));
    assert_eq!(world.state_hash(), before);
    Ok(())
}

fn a_stack_finds_its_loads_without_statics<D: Space>() -> Outcome {
    let mut world = lean_world::<D, false>();
    let floor = world.add(ground());
    let add =
        |level| world.add(Body::dynamic(cube(0.5)).mass(10.0).at(xy(0.0, 0.5 + level as f32)));
    let stack: Vec<BodyId> = (0..5).map(add).collect();
    // It could sleep before its preloads had grown.
    world.set_sleeping(false);
    world.run(5.0);
    world.set_sleeping(true);
    world.run(1.0);
    assert!(world.is_asleep());
    assert_near(world.position(stack[4]), xy(0.0, 4.5), 0.001);
    let carried: f32 = world.body(floor)?.contacts().map(|contact| -contact.force.get(1)).sum();
    assert_share(carried, 5.0 * 10.0 * G, 0.01);
    Ok(())
}

in_2d_and_3d!(
    a_load_is_exact_only_in_a_pipeline_that_steps_alike,
    unused_features_change_no_bit,
    what_is_left_out_is_refused,
    a_stack_finds_its_loads_without_statics
);
