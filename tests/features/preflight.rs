//! The check before the first step.

use crate::support::*;
use ishigaki::glam::{Quat, Vec3};
use ishigaki::stages::*;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

fn depths<D: Dim, S: Storage>(world: &World<D, S>) -> Vec<f32> {
    let depth = |finding| match finding {
        Finding::Overlap { depth, .. } => Some(depth),
        _ => None,
    };
    world.preflight().filter_map(depth).collect()
}

fn unsupported<D: Dim, S: Storage>(world: &World<D, S>) -> Vec<BodyId> {
    let body = |finding| match finding {
        Finding::Unsupported { body, .. } => Some(body),
        _ => None,
    };
    world.preflight().filter_map(body).collect()
}

/// Half a brick's length and thickness.
const HX: f32 = 0.25;
const HZ: f32 = 0.125;

/// The radius at which `count` bricks along the tangent just meet.
fn snug_radius(count: u32) -> f32 {
    HX / (PI / count as f32).tan() + HZ
}

/// Lays a ring by hand; each brick is turned by `twist` from the tangent.
fn lay_ring(world: &mut Heap<D3>, count: u32, radius: f32, twist: f32) {
    for index in 0..count {
        let (sin, cos) = (TAU * index as f32 / count as f32).sin_cos();
        let brick = Body::dynamic(Shape::cuboid(Vec3::new(HX, 0.125, HZ)));
        let turn = Quat::from_rotation_y(sin.atan2(cos) + twist);
        world.add(brick.at(Vec3::new(radius * sin, 0.125, radius * cos)).rotated(turn));
    }
}

#[test]
fn catches_ring_bricks_turned_radially() {
    let outer = snug_radius(16);
    let inner = ((outer - HZ).powi(2) - HX * HX).sqrt() - HZ;
    let tower = |twist| {
        let mut world = with_ground();
        lay_ring(&mut world, 16, outer, twist);
        lay_ring(&mut world, 12, inner, twist);
        world
    };
    assert_eq!(tower(0.0).preflight().next(), None);
    // Radial bricks reach into the other ring; those in line with each other by the most.
    let deepest = depths(&tower(FRAC_PI_2)).into_iter().fold(0.0, f32::max);
    assert_near(deepest, 2.0 * HX - (outer - inner), 1e-4);
    assert!(deepest > 0.1);
}

#[test]
fn catches_an_inner_ring_set_in_by_one_thickness() {
    let (mut world, outer) = (with_ground(), snug_radius(24));
    lay_ring(&mut world, 24, outer, 0.0);
    lay_ring(&mut world, 20, outer - 2.0 * HZ, 0.0);
    // The inner bricks' outer corners stick out past the outer bricks' inner faces.
    let corner = (outer - HZ).hypot(HX) - (outer - HZ);
    let depths = depths(&world);
    assert!(depths.len() >= 20);
    assert_near(depths.into_iter().fold(0.0, f32::max), corner, 0.001);
    assert_near(corner, 0.015, 0.002);
}

fn lists_each_overlap_once_with_its_depth<D: Space, S: Storage>() -> Outcome {
    let mut world = World::<D, S>::new();
    let floor = world.add(ground());
    let sunk = world.add(Body::dynamic(cube(0.5)).at(xy(0.0, 0.47)));
    let [left, right] = [3.0, 3.9].map(|x| world.add(ball(0.5, x, 0.5)));
    // None of these is a mistake.
    world.add(Body::fixed(cube(0.5)).at(xy(9.0, 0.0)));
    world.add(Body::fixed(cube(2.0)).sensor(true));
    let [a, b] = [6.0, 6.2].map(|x| world.add(ball(0.5, x, 0.5)));
    world.add_joint(a, b, Joint::point(xy(6.1, 0.5)).collide(false))?;

    let findings: Vec<_> = world.preflight().collect();
    assert_eq!(findings.len(), 2, "{findings:?}");
    for (finding, expected) in findings.iter().zip([([sunk, floor], 0.03), ([left, right], 0.1)]) {
        let Finding::Overlap { bodies, depth, .. } = *finding else { panic!("{finding}") };
        assert_eq!(bodies, expected.0);
        assert_near(depth, expected.1, 1e-5);
    }
    Ok(())
}

fn lists_the_bodies_that_rest_on_nothing<D: Space, S: Storage>() -> Outcome {
    let mut world: World<D, S> = with_ground();
    let block = |x, y| Body::dynamic(cube(0.5)).at(xy(x, y));
    let floating = world.add(block(0.0, 0.505));
    world.add(block(0.0, 1.505));
    world.add(Body::fixed(cube(0.5)).at(xy(3.0, 3.0)));
    let beside = world.add(block(4.0, 3.0));
    let beneath = world.add(block(2.9, 2.0));
    let hung = world.add(block(7.0, 3.0));
    world.pin(hung, Joint::point(xy(7.0, 4.0)))?;
    world.add(block(10.0, 3.0).gravity_scale(0.0));
    let balloon = world.add(block(13.0, 0.5).gravity_scale(-1.0));
    assert_eq!(unsupported(&world), [floating, beside, beneath, balloon]);
    world.bond_touching(Mortar::new(1e6, 1e6).also_fixed(true))?;
    assert_eq!(unsupported(&world), []);
    Ok(())
}

/// Counts the pairs that it is asked about.
struct Counting<'a>(&'a AtomicUsize);

impl<D: Dim> NarrowPhase<D> for Counting<'_> {
    fn collide(&self, pair: &ShapePair<'_, D>, cache: &mut PairCache) -> Manifold<D> {
        self.0.fetch_add(1, Relaxed);
        Convex.collide(pair, cache)
    }
}

impl<D: Dim> Pipeline<D, Growable> for Counting<'_> {
    type BroadPhase = SpatialHash<D, Growable>;
    type NarrowPhase = Self;
    type Solver = ImpulseSolver<D, Growable>;
    type Joint = Joint<D>;
}

fn does_the_same_work_for_each_brick_of_any_wall<D: Space>() -> Outcome {
    let per_brick = |side| {
        let count = AtomicUsize::new(0);
        let mut world: World<D, Growable, Counting<'_>> =
            World::with_stages(SpatialHash::new(), Counting(&count), ImpulseSolver::new());
        world.add_body(ground())?;
        for brick in Wall::<D>::new(side, side).bricks()? {
            world.add_body(brick.into())?;
        }
        assert_eq!(world.preflight().next(), None);
        Ok(count.load(Relaxed) as f32 / world.body_count() as f32)
    };
    assert_share(per_brick(160)?, per_brick(20)?, 0.15);
    Ok(())
}

in_2d_and_3d!(does_the_same_work_for_each_brick_of_any_wall);
on_each_storage!(lists_each_overlap_once_with_its_depth, lists_the_bodies_that_rest_on_nothing);
