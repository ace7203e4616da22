//! What a world asks of the heap, under an allocator that counts.

use ishigaki::masonry::Wall;
use ishigaki::math::Vector;
use ishigaki::{Body, Collider, D2, D3, Dim, Error, Filter, Growable, Joint, Mortar};
use ishigaki::{Preset, Shape, Sticky, World};
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

const DT: f32 = 1.0 / 60.0;

thread_local! {
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
    static BYTES_HELD: Cell<isize> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: every call is passed on unchanged to the system's allocator.
#[allow(unsafe_code)]
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        BYTES_HELD.set(BYTES_HELD.get() + layout.size() as isize);
        // SAFETY: the caller's promises are the ones that `System` needs.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        BYTES_HELD.set(BYTES_HELD.get() - layout.size() as isize);
        // SAFETY: the block came from `System`, with this layout.
        unsafe { System.dealloc(block, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn allocations_in(work: impl FnOnce() -> Result<(), Error>) -> Result<usize, Error> {
    let before = ALLOCATIONS.get();
    work()?;
    Ok(ALLOCATIONS.get() - before)
}

fn xy<V: Vector>(x: f32, y: f32) -> V {
    V::from_fn(|axis| [x, y, 0.0][axis])
}

fn run<D: Dim>(world: &mut World<D, Growable>, steps: usize) -> Result<(), Error> {
    (0..steps).try_for_each(|_| world.step(DT).map(drop))
}

/// A dry wall, a mortared one, a sensor, a lamp on a joint and a rock.
fn yard<D: Dim>() -> Result<World<D, Growable>, Error> {
    let mut world = World::new();
    world.add_body(Body::fixed(Shape::half_space(xy(0.0, 1.0))))?;
    for x in [0.0, 10.0] {
        world.bond_touching(Mortar::new(1e5, 2e5))?;
        for brick in Wall::<D>::new(10, 8).at(xy(x, 0.0)).bricks()? {
            world.add_body(Body::from(brick).report_touches(true))?;
        }
    }
    world.add_body(Body::fixed(Shape::ball(1.0)).sensor(true))?;
    let lamp = world.add_body(Body::dynamic(Shape::ball(0.2)).at(xy(5.0, 2.0)))?;
    world.pin(lamp, Joint::point(xy(5.0, 3.0)))?;
    let corner = |at: usize| D::Vector::from_fn(|axis| f32::from(u8::from(at == axis)));
    let rock = world.add_hull(&[0, 1, 2, 3].map(corner))?;
    world.add_body(Body::dynamic(rock).at(xy(-6.0, 0.0)))?;
    Ok(world)
}

fn scene_at_rest<D: Dim>() -> Result<(), Error> {
    for preset in [Preset::Substep, Preset::TopDown] {
        for sleeping in [true, false] {
            let mut world = yard::<D>()?;
            world.set_preset(preset);
            world.set_sleeping(sleeping);
            assert!(allocations_in(|| run(&mut world, 20))? > 0, "nothing is being counted");
            // This takes in the step in which it falls asleep.
            assert_eq!(allocations_in(|| run(&mut world, 120))?, 0, "{preset:?}, {sleeping}");
            assert_eq!(world.is_asleep(), sleeping);
        }
    }
    Ok(())
}

fn reading<D: Dim>() -> Result<(), Error> {
    let mut world = yard::<D>()?;
    run(&mut world, 5)?;
    let allocations = allocations_in(|| {
        assert!(world.cast_ray(xy(-9.0, 1.1), xy(20.0, 0.0), Filter::SOLID)?.is_some());
        assert!(world.near_point(xy(0.0, 1.0), 20.0, Filter::SOLID)?.count() > 100);
        assert!(world.bodies().flat_map(|body| body.contacts()).count() > 100);
        assert_eq!(world.preflight().count(), 0);
        Ok(())
    })?;
    assert_eq!(allocations, 0);
    Ok(())
}

fn reused_snapshot<D: Dim>() -> Result<(), Error> {
    let mut world = yard::<D>()?;
    run(&mut world, 20)?;
    let mut snapshot = world.snapshot();
    let allocations = allocations_in(|| {
        (0..20).try_for_each(|_| {
            world.save(&mut snapshot);
            run(&mut world, 3)?;
            world.restore(&snapshot);
            run(&mut world, 2)
        })
    })?;
    assert_eq!(allocations, 0);
    Ok(())
}

fn thousand_rounds_of_fruit<D: Dim>() -> Result<(), Error> {
    let mut world = World::<D, Growable>::new();
    let mut after_first = None;
    for round in 0..1000 {
        let plate = world.add_body(Body::kinematic(Shape::half_space(xy(0.0, 1.0))))?;
        for side in [-0.2, 0.2] {
            let rim = Collider::new(Shape::cuboid(D::Vector::splat(0.05))).at(xy(side, 0.05));
            world.add_shape(plate, rim)?;
        }
        for index in 0..9 {
            let place = xy(
                0.09 * (index % 3 - 1) as f32 + 0.003 * index as f32,
                0.05 + 0.1 * (index / 3) as f32,
            );
            let fruit = Body::dynamic(Shape::ball(0.04)).at(place).report_touches(true);
            world.add_body(if index % 2 == 0 {
                fruit
            } else {
                fruit.sticky(Sticky::within(0.005))
            })?;
        }
        run(&mut world, 20)?;
        assert!(world.joint_count() >= 4);
        world.clear();
        run(&mut world, 1)?;
        assert_eq!(
            (world.body_count(), world.joint_count(), world.step(DT)?.near_pairs),
            (0, 0, 0)
        );
        assert_eq!(*after_first.get_or_insert(BYTES_HELD.get()), BYTES_HELD.get(), "round {round}");
    }
    Ok(())
}

#[test]
fn a_scene_at_rest_allocates_nothing() -> Result<(), Error> {
    scene_at_rest::<D2>().and(scene_at_rest::<D3>())
}

#[test]
fn reading_a_world_allocates_nothing() -> Result<(), Error> {
    reading::<D2>().and(reading::<D3>())
}

#[test]
fn a_reused_snapshot_allocates_nothing() -> Result<(), Error> {
    reused_snapshot::<D2>().and(reused_snapshot::<D3>())
}

#[test]
fn a_thousand_rounds_of_fruit_end_with_the_memory_of_the_first() -> Result<(), Error> {
    thousand_rounds_of_fruit::<D2>().and(thousand_rounds_of_fruit::<D3>())
}

/// The count is by thread, so it is summed over the pool, which the whole test runs inside.
#[test]
fn steps_on_threads_allocate_nothing() -> Result<(), Error> {
    let mut world = yard::<D3>()?;
    for brick in Wall::<D3>::new(40, 16).at(xy(40.0, 0.0)).bricks()? {
        world.add_body(Body::from(brick))?;
    }
    world.set_sleeping(false);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    let mut steps = |count| {
        pool.install(|| {
            (0..count).try_for_each(|_| world.step_on(&ishigaki::Threads::all(), DT).map(drop))
        })
    };
    let total = || pool.broadcast(|_| ALLOCATIONS.get()).iter().sum::<usize>();
    steps(120)?;
    let before = total();
    steps(120)?;
    assert!(before > 0, "nothing is being counted");
    assert_eq!(total(), before);
    Ok(())
}
