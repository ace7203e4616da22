//! The exports. Each reads its arguments in the order in which `../../src/lite/writers.ts` lists them.

use crate::body::{Body, Kind, motion};
use crate::joint::Joint;
use crate::limits::{GREATEST_GRAVITY, LENGTH_UNITS};
use crate::scene::Scene;
use crate::table::{Named, RESERVED};
use crate::wire::Wire;
use crate::{Pose, Shape};
use ishigaki_core::glam::{Vec2, Vec4Swizzles};
use ishigaki_core::{Error, FixedStep, NarrowPhase, PairCache, ShapePair};
use ishigaki_narrowphase::Convex;

const EARTH_GRAVITY: f32 = 9.81;
/// In seconds. A shorter step than the first moves nothing that an `f32` can show.
const SHORTEST_STEP: f32 = 1e-9;
const LONGEST_STEP: f32 = 10.0;
/// The numbers of a pose: x, y and an angle.
const POSE_LENGTH: usize = 3;

struct State {
    scene: Scene,
    wire: Wire,
    clock: Option<FixedStep>,
}

static mut STATE: State = State { scene: Scene::BLANK, wire: Wire::BLANK, clock: None };

#[unsafe(no_mangle)]
extern "C" fn arguments() -> *mut f64 {
    // SAFETY: this only takes an address.
    unsafe { (&raw mut STATE.wire.arguments).cast() }
}

#[inline(never)]
fn serve(call: fn(&mut State) -> Result<(), Error>) -> *const f64 {
    let state = &raw mut STATE;
    // SAFETY: the module has one thread and imports nothing, so calls never overlap.
    let state = unsafe { &mut *state };
    state.wire.begin();
    let outcome = call(state);
    state.wire.finish(outcome)
}

/// Defines exports, whose bodies see the state under the names given first.
macro_rules! exports {
    (|$scene:ident, $wire:ident, $clock:ident| $(fn $name:ident() $body:block)*) => {$(
        #[unsafe(no_mangle)]
        #[allow(unused_variables)]
        extern "C" fn $name() -> *const f64 {
            serve(|State { scene: $scene, wire: $wire, clock: $clock }| {
                $body;
                Ok(())
            })
        }
    )*};
}

#[inline(never)]
fn read_body(scene: &Scene, wire: &mut Wire) -> Result<usize, Error> {
    scene.bodies.find(wire.id(), Named::Body).ok_or(Error::BodyNotFound)
}

#[inline(never)]
fn read_joint(scene: &Scene, wire: &mut Wire) -> Result<usize, Error> {
    scene.joints.find(wire.id(), Named::Joint).ok_or(Error::JointNotFound)
}

/// Reads a body's id, and changes the body by the arguments that follow.
#[inline(never)]
fn change_body(
    scene: &mut Scene,
    wire: &mut Wire,
    change: fn(&mut Body, &mut Wire),
) -> Result<(), Error> {
    let slot = read_body(scene, wire)?;
    let mut body = scene.bodies[slot];
    change(&mut body, wire);
    scene.change_body(slot, &mut body)
}

#[inline(never)]
fn read_material(body: &mut Body, wire: &mut Wire) {
    if wire.flag() {
        body.shape = wire.shape();
    }
    wire.update_rotation(&mut body.local_rotation);
    wire.update_number(&mut body.density);
    wire.update_number(&mut body.friction);
    wire.update_number(&mut body.restitution);
}

#[inline(never)]
fn read_placement(body: &mut Body, wire: &mut Wire) {
    wire.update_vector(&mut body.pose.position);
    wire.update_rotation(&mut body.pose.rotation);
    body.is_set_aside = false;
}

#[inline(never)]
fn read_velocity(body: &mut Body, wire: &mut Wire) {
    let (mut linear, mut angular) = (body.velocity.xy(), body.velocity.z);
    wire.update_vector(&mut linear);
    wire.update_number(&mut angular);
    body.velocity = motion(linear, angular);
}

#[inline(never)]
fn read_joint_settings(joint: &mut Joint, scene: &Scene, wire: &mut Wire) -> Result<(), Error> {
    if wire.flag() {
        if !joint.is_drag {
            return Err(Error::unsupported("only a drag has a target", "use a drag"));
        }
        joint.anchors[0] = scene.bodies[joint.bodies[0]].pose.to_local(wire.vector());
    }
    if wire.flag() {
        wire.update_number(&mut joint.hertz);
        wire.update_number(&mut joint.damping);
    }
    wire.update_number(&mut joint.max_force);
    wire.update_flag(&mut joint.collide);
    joint.check(scene.limits)
}

#[inline(never)]
fn read_gravity(scene: &mut Scene, wire: &mut Wire) -> Result<(), Error> {
    let mut gravity = scene.gravity;
    wire.update_vector(&mut gravity);
    Error::check_vector("gravity", gravity, GREATEST_GRAVITY * scene.limits.unit)?;
    if core::mem::replace(&mut scene.gravity, gravity) != gravity {
        let mut cursor = RESERVED;
        while let Some(slot) = scene.bodies.next(&mut cursor) {
            scene.wake(slot);
        }
    }
    Ok(())
}

#[inline(never)]
fn put_pose(pose: Pose, wire: &mut Wire) {
    wire.put_vector(pose.position);
    wire.put(pose.rotation.into());
}

fn count_awake(scene: &Scene) -> usize {
    let mut cursor = RESERVED;
    core::iter::from_fn(|| scene.bodies.next(&mut cursor))
        .filter(|&slot| scene.bodies[slot].is_awake)
        .count()
}

/// Reads a filter, and lists the bodies that it admits and that come `within` a distance of `shape`.
#[inline(never)]
fn put_overlaps(scene: &Scene, wire: &mut Wire, shape: &Shape, pose: Pose, within: f32) {
    let except = wire.flag().then(|| wire.id());
    let dynamic = wire.flag().then(|| wire.flag());
    let mut cursor = RESERVED;
    while let Some(slot) = scene.bodies.next(&mut cursor) {
        let (body, id) = (&scene.bodies[slot], scene.bodies.id(slot, Named::Body));
        if except == Some(id) || dynamic == Some(!body.is_dynamic()) || body.is_set_aside {
            continue;
        }
        let pair = ShapePair::new([shape, &body.shape], [pose, body.shape_pose()]);
        let distance = Convex.collide(&pair, &mut PairCache::default()).separation();
        if distance <= within {
            wire.put_id(id);
            wire.put_id(scene.bodies.id(slot, Named::Shape));
            wire.put(distance);
        }
    }
}

exports! { |scene, wire, clock|
    fn set_up() {
        *clock = Some(FixedStep::new(wire.number(), wire.id() as u32)?);
        let unit = wire.number();
        Error::check_range("length unit", unit, LENGTH_UNITS[0], LENGTH_UNITS[1])?;
        (scene.limits.unit, scene.bounce_threshold) = (unit, unit);
        wire.update_number(&mut scene.bounce_threshold);
        scene.limits.check_distance("bounce threshold", scene.bounce_threshold)?;
        scene.may_sleep = wire.flag();
        scene.gravity = Vec2::new(0.0, -EARTH_GRAVITY * unit);
        scene.bodies.add_vacancy(Body::DEFAULT);
        read_gravity(scene, wire)?
    }
    fn set_gravity() { read_gravity(scene, wire)? }
    fn body_count() { wire.put_count(scene.bodies.count) }
    fn awake_count() { wire.put_count(count_awake(scene)) }
    fn clear() {
        let mut cursor = RESERVED;
        while let Some(slot) = scene.bodies.next(&mut cursor) {
            scene.remove_body(slot);
        }
    }

    fn tick() {
        if let Some(clock) = clock {
            let elapsed = wire.number();
            let tick = clock.advance(if elapsed < 0.0 && elapsed.is_finite() { 0.0 } else { elapsed })?;
            wire.put_count(tick.steps as usize);
            wire.put(tick.dropped);
            wire.put(clock.fraction());
        }
    }
    fn step() {
        let seconds = wire.number();
        Error::check_range("dt", seconds, 0.0, LONGEST_STEP)?;
        scene.touching.clear();
        if seconds >= SHORTEST_STEP {
            scene.step(seconds, |scene, slot| wire.put_id(scene.bodies.id(slot, Named::Body)));
        }
        wire.put_count(count_awake(scene));
        wire.put_count(scene.touching.len());
        let missed = scene.pairs.missed;
        wire.put_count(if missed > 0 { scene.pairs.contacts.len() + missed } else { 0 });
    }
    fn poses() {
        let fraction = wire.number();
        Error::check_range("fraction", fraction, 0.0, 1.0)?;
        let mut cursor = RESERVED;
        while let Some(slot) = scene.bodies.next(&mut cursor) {
            while wire.len() < (slot - 1) * POSE_LENGTH {
                wire.put(f32::NAN);
            }
            let Body { pose, previous, is_awake, .. } = &scene.bodies[slot];
            put_pose(if fraction < 1.0 && *is_awake { previous.blend(pose, fraction) } else { *pose }, wire);
        }
    }

    fn add_body() {
        let mut body = Body::DEFAULT;
        body.kind = match wire.id() as u32 {
            0 => Kind::Dynamic,
            1 => Kind::Fixed,
            _ => Kind::Kinematic,
        };
        read_material(&mut body, wire);
        read_placement(&mut body, wire);
        read_velocity(&mut body, wire);
        body.given_mass = wire.flag().then(|| wire.number());
        body.damping = motion(Vec2::splat(wire.number()), wire.number());
        wire.update_number(&mut body.gravity_scale);
        wire.update_flag(&mut body.is_rotation_locked);
        let slot = scene.add_body(body)?;
        wire.put_id(scene.bodies.id(slot, Named::Body));
    }
    fn remove_body() { scene.remove_body(read_body(scene, wire)?) }
    fn has_body() {
        let is_found = read_body(scene, wire).is_ok();
        wire.put_count(is_found.into());
    }
    fn body() {
        let slot = read_body(scene, wire)?;
        let body = &scene.bodies[slot];
        wire.put_count(body.kind as usize);
        put_pose(body.pose, wire);
        wire.put_vector(body.velocity.xy());
        wire.put(body.velocity.z);
        wire.put_vector(body.pose.position);
        wire.put(body.mass);
        wire.put_count((!body.is_awake).into());
        wire.put_id(scene.bodies.id(slot, Named::Shape));
    }
    fn bodies() {
        let mut cursor = RESERVED;
        while let Some(slot) = scene.bodies.next(&mut cursor) {
            wire.put_id(scene.bodies.id(slot, Named::Body));
        }
    }
    fn teleport() { change_body(scene, wire, read_placement)? }
    fn set_velocity() { change_body(scene, wire, read_velocity)? }
    fn wake() { scene.wake(read_body(scene, wire)?) }
    fn apply_impulse() {
        let slot = read_body(scene, wire)?;
        let mut body = scene.bodies[slot];
        let (impulse, mut point) = (wire.vector(), body.pose.position);
        wire.update_vector(&mut point);
        Error::check_vector("impulse", impulse, f32::MAX)?;
        if !body.is_dynamic() {
            return Err(Error::unsupported("only a dynamic body takes impulses", "set its velocity"));
        }
        scene.limits.check_point("point", point)?;
        body.velocity += motion(impulse, (point - body.pose.position).perp_dot(impulse)) * body.inverse_mass;
        scene.change_body(slot, &mut body)?
    }
    fn update_shape() {
        let slot = scene.bodies.find(wire.id(), Named::Shape).ok_or(Error::ShapeNotFound)?;
        let mut body = scene.bodies[slot];
        read_material(&mut body, wire);
        scene.change_body(slot, &mut body)?
    }

    fn pick() {
        let (point, within) = (wire.vector(), wire.number());
        scene.limits.check_point("point", point)?;
        scene.limits.check_distance("distance", within)?;
        put_overlaps(scene, wire, &Shape::ball(0.0), Pose::at(point), within)
    }
    fn overlapping() {
        let mut probe = Body::DEFAULT;
        probe.shape = wire.shape();
        probe.pose.position = wire.vector();
        wire.update_rotation(&mut probe.pose.rotation);
        probe.complete(scene.limits)?;
        put_overlaps(scene, wire, &probe.shape, probe.pose, 0.0)
    }

    fn add_joint() {
        let is_drag = !wire.flag();
        let first = if wire.flag() { read_body(scene, wire)? } else { RESERVED };
        let mut joint = Joint::new([first, read_body(scene, wire)?], is_drag);
        if first == joint.bodies[1] {
            return Err(Error::SameBody);
        }
        let anchor = wire.vector();
        for (local, slot) in joint.anchors.iter_mut().zip(joint.bodies) {
            *local = scene.bodies[slot].pose.to_local(anchor);
        }
        read_joint_settings(&mut joint, scene, wire)?;
        let slot = scene.joints.insert(joint);
        scene.joint_changed(&joint, !joint.collide);
        wire.put_id(scene.joints.id(slot, Named::Joint));
    }
    fn update_joint() {
        let slot = read_joint(scene, wire)?;
        let mut joint = scene.joints[slot];
        read_joint_settings(&mut joint, scene, wire)?;
        let old = core::mem::replace(&mut scene.joints[slot], joint);
        scene.joint_changed(&joint, joint.collide != old.collide)
    }
    fn remove_joint() { scene.remove_joint(read_joint(scene, wire)?) }
    fn has_joint() {
        let is_found = read_joint(scene, wire).is_ok();
        wire.put_count(is_found.into());
    }
}
