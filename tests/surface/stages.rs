//! A world in which every stage is the user's own, and the stock stages with no world.

use crate::{DT, Outcome, assert_near};
use ishigaki::d3::{Aabb, Body, Error, Filter, Joint, Pose, Preset, Shape, Vec3};
use ishigaki::stages::{
    Bits, BitsIter, Bond, BroadPhase, Constraint, Contact, Convex, Executor, Grid, ImpulseSolver,
    JointLink, Manifold, ManifoldPoint, NarrowPhase, NoJoint, PairCache, Pipeline, RigidBody, Row,
    Serial, ShapePair, SolveContext, Solver, SpatialHash,
};
use ishigaki::{D3, Fixed, MassProperties, World};
use std::collections::BTreeMap;
use std::ops::ControlFlow;

type Room = Fixed<4, 8, 2>;

/// Each `impl` for it has the required methods alone.
struct Own;

#[derive(Default)]
struct EveryBox(BTreeMap<u32, Aabb>);

impl BroadPhase<D3> for EveryBox {
    fn set(&mut self, proxy: u32, bounds: &Aabb) -> Outcome {
        self.0.insert(proxy, *bounds);
        Ok(())
    }

    fn remove(&mut self, proxy: u32) {
        self.0.remove(&proxy);
    }

    fn bounds(&self, proxy: u32) -> Option<Aabb> {
        self.0.get(&proxy).copied()
    }

    fn query(&self, region: &Aabb, mut visit: impl FnMut(u32) -> ControlFlow<()>) {
        let mut found = self.0.iter().filter(|(_, bounds)| bounds.overlaps(region));
        _ = found.try_for_each(|(&proxy, _)| visit(proxy));
    }
}

/// For balls only.
impl NarrowPhase<D3> for Own {
    fn collide(&self, pair: &ShapePair<'_, D3>, _: &mut PairCache) -> Manifold<D3> {
        let [a, b] = pair.shapes.map(Shape::outer_radius);
        let span = pair.poses[1].position - pair.poses[0].position;
        let (normal, gap) = (span.normalize(), span.length() - a - b);
        let mut manifold = Manifold::new(normal, gap);
        assert!(gap > pair.reach(normal) || manifold.push(normal * (a + gap / 2.0), gap, 0));
        manifold
    }
}

/// Turns gravity upside down.
struct Inverted(ImpulseSolver<D3, Room>);

impl Solver<D3> for Inverted {
    fn solve<J: Constraint<D3>>(&mut self, mut context: SolveContext<'_, D3, J>) -> Outcome {
        assert!(context.dt > 0.0 && context.length_unit > 0.0 && context.bounce_threshold > 0.0);
        assert!(context.active_bodies.count() <= context.bodies.len());
        assert!(context.active_contacts.count() <= context.contacts.len());
        assert!(context.active_joints.count() <= context.joints.len());
        (context.gravity, context.executor) = (-context.gravity, &Serial);
        self.0.solve(context)
    }
}

/// Keeps two bodies at the same height.
#[derive(Clone)]
struct Level;

impl Constraint<D3> for Level {
    fn attach(&mut self, _: [Pose; 2], _: f32) -> Outcome {
        Ok(())
    }

    fn rows(&self, [a, b]: [Pose; 2], mut add: impl FnMut(Row<D3>)) {
        add(Row::along(Vec3::Y, b.position.y - a.position.y));
    }
}

impl Executor for Own {
    fn workers(&self) -> usize {
        2
    }

    fn run(&self, job: &(dyn Fn(usize) + Sync)) {
        (0..2).for_each(job);
    }
}

impl Pipeline<D3, Room> for Own {
    type BroadPhase = EveryBox;
    type NarrowPhase = Own;
    type Solver = Inverted;
    type Joint = Level;
}

#[test]
fn every_stage_is_swapped() -> Outcome {
    let solver = Inverted(ImpulseSolver::new());
    let mut world = World::<D3, Room, Own>::with_stages(EveryBox::default(), Own, solver);
    let ceiling = world.add_body(Body::fixed(Shape::ball(1.0)).at(Vec3::Y * 2.0))?;
    let ball = Body::dynamic(Shape::ball(0.5));
    let [stopped, tied] = [world.add_body(ball)?, world.add_body(ball.at(Vec3::X * 5.0))?];
    world.add_joint(stopped, tied, Level)?;
    (0..90).try_for_each(|_| world.step_on(&Own, DT).map(drop))?;
    assert_near(world.body(tied)?.position().y, 0.5);
    let hit = world.cast_ray(Vec3::Y * 9.0, Vec3::NEG_Y * 9.0, Filter::SOLID)?;
    assert_eq!(hit.map(|hit| hit.body), Some(ceiling));
    assert!(Own::sticky_joint(Joint::point(Vec3::ZERO)).is_none());
    Ok(())
}

fn find_pairs(mut boxes: impl BroadPhase<D3>) -> Result<Vec<(u32, u32)>, Error> {
    let at = |x: u32| Aabb::around(Vec3::X * x as f32, Vec3::splat(0.6));
    (0..4).try_for_each(|proxy| boxes.set(proxy, &at(proxy)))?;
    boxes.remove(3);
    assert_eq!((boxes.bounds(0), boxes.bounds(3)), (Some(at(0)), None));
    let (mut scratch, mut met, mut pairs) = ([0; 4], Vec::new(), Vec::new());
    assert_eq!(boxes.sorted_query(&at(1), |proxy| proxy != 1, &mut scratch), 2);
    assert_eq!(scratch[..2], [0, 2]);
    boxes.cast(&at(9), Vec3::NEG_X * 6.0, |proxy| {
        met.push(proxy);
        1.0
    });
    assert!(met.contains(&2));
    boxes.pairs(Bits::first(3), &mut scratch, |a, b| pairs.push((a, b)))?;
    Ok(pairs)
}

#[test]
fn broadphases_alone() -> Outcome {
    let region = Aabb::around(Vec3::ZERO, Vec3::splat(10.0));
    let mut grid = Grid::<D3, Room>::EMPTY;
    grid.resize(region)?;
    assert_eq!(grid.region(), Grid::<D3, Room>::new(region)?.region());
    assert_eq!(find_pairs(grid)?, [(0, 1), (1, 2)]);
    assert_eq!(find_pairs(SpatialHash::<D3, Room>::new())?, [(0, 1), (1, 2)]);

    let bits = Bits::first(9).below(4);
    let some: BitsIter<'_> = bits.range(2..9);
    assert!(bits.contains(3) && !bits.is_empty() && some.eq([2, 3]));
    assert!(bits.into_iter().eq(0..4) && Bits::from_words(&[0b100, 1]).into_iter().eq([2, 32]));
    Ok(())
}

#[test]
fn narrowphase_and_solver_alone() -> Outcome {
    let (ball, poses) = (Shape::ball(0.5), [Pose::IDENTITY, Pose::at(Vec3::NEG_Y)]);
    let (mut pair, mut cache) = (ShapePair::new([&ball; 2], poses), PairCache::default());
    (pair.margin, pair.travel, pair.graze) = (0.1, Vec3::ZERO, 0.0);
    let mut manifold = Convex.collide(&pair, &mut cache);
    cache.set_hint(3);
    manifold.points_mut()[0].id = cache.hint().into();
    let ManifoldPoint { offset, separation, id, .. } = manifold.points()[0];
    assert_eq!((id, manifold.flipped(Vec3::NEG_Y).normal()), (3, -manifold.normal()));
    assert_near(separation, manifold.separation());

    let mut bodies = [RigidBody::new(&poses[0], &MassProperties::NONE), RigidBody::FIXED];
    bodies[0].set_mass(&poses[0], &ball.mass_properties(1.0).with_mass(1.0));
    bodies[0].set_rotation(poses[0].rotation);
    bodies[1].set_pose(&poses[1]);
    let mut contacts = [Contact::new([0, 1])];
    contacts[0].set_manifold(&manifold, Vec3::NEG_Y);
    contacts[0].rotate(poses[0].rotation);
    (contacts[0].separations_mut()[0], contacts[0].forces_mut()[0]) = (0.0, 9.81);
    (contacts[0].friction, contacts[0].restitution, contacts[0].rolling_resistance) =
        (0.5, 0.0, 0.0);

    let (mut solver, gravity) = (ImpulseSolver::<D3, Room>::new(), Vec3::NEG_Y * 9.81);
    solver.set_preset(Preset::Substep);
    assert!(
        solver.preset() == Preset::Substep && solver.lanes() > 0 && solver.collision_passes(DT) > 0
    );
    for _ in 0..60 {
        solver.solve(SolveContext::<D3, NoJoint>::new(
            DT,
            gravity,
            &mut bodies,
            &mut contacts,
            &mut [],
        ))?;
    }
    let ([contact], [body, ground]) = (contacts, bodies);
    assert_eq!((contact.bodies, contact.len(), contact.is_empty()), ([0, 1], 1, false));
    assert_near(contact.load(), 9.81);
    assert_near(contact.forces()[0] * DT, contact.impulse);
    assert_near(contact.separations()[0], 0.0);
    assert_near(contact.least_separation(), 0.0);
    assert_near(contact.middle().distance(contact.offsets()[0]), 0.0);
    assert_near(contact.parting_speed([&body, &ground], offset), 0.0);
    assert_near(contact.normal.dot(contact.span), 1.0);
    assert_near(contact.friction_force.length() + contact.torque.length(), 0.0);
    let Bond { turn, slip, tension, shear, .. } = contact.bond;
    assert!(!contact.is_bonded() && turn == slip && tension == shear);

    assert!(body.is_dynamic() && body.free_acceleration(gravity) == gravity);
    assert_eq!((body.pose().position, body.pose().rotation), (body.center, body.rotation));
    assert_eq!(body.velocity_at(Vec3::X), body.velocity + body.angular_velocity.cross(Vec3::X));
    assert_eq!([body.local_center, body.force, body.torque], [Vec3::ZERO; 3]);
    assert_eq!([body.gravity_scale, body.linear_damping, body.angular_damping], [1.0, 0.0, 0.0]);
    assert_near(body.inverse_mass, 1.0);
    assert_near(body.inverse_inertia.diagonal.x, body.local_inverse_inertia.diagonal.x);
    Ok(())
}

#[test]
fn a_joint_as_a_solver_sees_it() -> Outcome {
    let (mut joint, poses) = (Joint::point(Vec3::X), [Pose::IDENTITY; 2]);
    joint.attach(poses, 1.0)?;
    assert_eq!((joint.anchors(poses), joint.as_pivot()), ([Vec3::X; 2], Some([Vec3::X; 2])));
    assert!(joint.bodies_collide() && !joint.is_driving());
    assert_eq!([joint.slips_at(), joint.breaks_at()], [f32::INFINITY; 2]);
    let link = JointLink::<D3, _>::new([0, 1], joint);
    assert_eq!((link.bodies, link.joint, link.broken), ([0, 1], joint, false));
    assert_eq!([link.force, link.torque], [Vec3::ZERO; 2]);

    let row = Row::<D3>::about(Vec3::Z, 1.0);
    assert_eq!(row, Row::geared([Vec3::Z; 2], 1.0));
    let row = row.bounded(-2.0, 2.0).driven(3.0).soft(4.0, 5.0).curved(6.0);
    assert_eq!((row.linear, row.angular, row.bounds), (Vec3::ZERO, [Vec3::Z; 2], [-2.0, 2.0]));
    assert_eq!(
        [row.error, row.speed, row.hertz, row.damping, row.curvature],
        [1.0, 3.0, 4.0, 5.0, 6.0]
    );
    Ok(())
}
