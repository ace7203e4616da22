//! The exports. Each reads its arguments in the order in which `../../src/lite/writers.ts` lists them.

use crate::body::{Body, Kind, motion, unwound};
use crate::checks::Code;
use crate::joint::Joint;
use crate::limits::{GREATEST_GRAVITY, GREATEST_POSITION, GREATEST_SIZE, LENGTH_UNITS};
use crate::meeting::{Approach, meet};
use crate::scene::Scene;
use crate::table::{Named, RESERVED};
use crate::wire::Wire;
use ishigaki_core::glam::{Vec2, Vec4, Vec4Swizzles};
use ishigaki_core::{FixedStep, PairCache};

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

/// A call returns `None` once it has noted a refusal.
#[inline(never)]
fn serve(call: fn(&mut State) -> Option<()>) -> *const f64 {
    let state = &raw mut STATE;
    // SAFETY: the module has one thread and imports nothing, so calls never overlap.
    let state = unsafe { &mut *state };
    state.wire.begin();
    call(state);
    state.wire.finish()
}

/// Defines exports, whose bodies see the state under the names given first.
macro_rules! exports {
    (|$scene:ident, $wire:ident, $clock:ident| $(fn $name:ident() $body:block)*) => {$(
        #[unsafe(no_mangle)]
        #[allow(unused_variables)]
        extern "C" fn $name() -> *const f64 {
            serve(|State { scene: $scene, wire: $wire, clock: $clock }| {
                $body;
                Some(())
            })
        }
    )*};
}

/// Reads an id, and returns its slot.
#[inline(never)]
fn read_slot(scene: &Scene, wire: &mut Wire, named: Named) -> Option<usize> {
    let id = wire.id();
    let (slot, what) = match named {
        Named::Joint => (scene.joints.find(id, named), "joint"),
        _ => (scene.bodies.find(id, named), if named == Named::Body { "body" } else { "shape" }),
    };
    wire.checks.refuse_if(slot.is_none(), Code::NotFound, what, "");
    slot
}

#[inline(never)]
fn put_is_living(scene: &Scene, wire: &mut Wire, named: Named) {
    read_slot(scene, wire, named);
    let is_living = wire.checks.refusal.take().is_none();
    wire.put_count(is_living.into());
}

#[inline(never)]
fn put_id(scene: &Scene, wire: &mut Wire, slot: usize, named: Named) {
    wire.put_id(scene.bodies.id(slot, named));
}

/// Reads the id of a body or of its shape, and changes the body by the arguments that follow.
#[inline(never)]
fn change_body(
    scene: &mut Scene,
    wire: &mut Wire,
    named: Named,
    change: fn(&mut Body, &mut Wire, f32),
) -> Option<()> {
    let slot = read_slot(scene, wire, named)?;
    let mut body = scene.bodies[slot];
    change(&mut body, wire, scene.unit);
    body.complete(scene.unit, &mut wire.checks)?;
    scene.change_body(slot, &mut body);
    Some(())
}

#[inline(never)]
fn read_material(body: &mut Body, wire: &mut Wire) {
    if wire.flag() {
        body.outline = wire.outline();
    }
    body.local_rotation = wire.number_or(body.local_rotation);
    body.density = wire.number_or(body.density);
    body.friction = wire.number_or(body.friction);
    body.restitution = wire.number_or(body.restitution);
}

fn read_impulse(body: &mut Body, wire: &mut Wire, unit: f32) {
    let (impulse, point) = (wire.vector(), wire.vector_or(body.place.xy()));
    wire.checks.vector("impulse", impulse, f32::MAX);
    let (cause, remedy) = ("only a dynamic body takes impulses", "set its velocity");
    wire.checks.refuse_if(!body.is_dynamic(), Code::Unsupported, cause, remedy);
    wire.checks.vector("point", point, GREATEST_POSITION * unit);
    body.velocity +=
        motion(impulse, (point - body.place.xy()).perp_dot(impulse)) * body.inverse_mass;
}

#[inline(never)]
fn read_joint_settings(joint: &mut Joint, scene: &Scene, wire: &mut Wire) -> Option<()> {
    if wire.flag() {
        wire.checks.refuse_if(
            !joint.is_drag,
            Code::Unsupported,
            "only a drag has a target",
            "use a drag",
        );
        joint.anchors[0] = scene.bodies[joint.bodies[0]].local_point(wire.vector());
    }
    if wire.flag() {
        (joint.hertz, joint.damping) = (wire.number(), wire.number_or(joint.damping));
    }
    joint.max_force = wire.number_or(joint.max_force);
    joint.collide = wire.flag_or(joint.collide);
    joint.check(scene.unit, &mut wire.checks);
    wire.checks.passed()
}

#[inline(never)]
fn read_gravity(scene: &mut Scene, wire: &mut Wire) -> Option<()> {
    let gravity = wire.vector_or(scene.gravity);
    wire.checks.vector("gravity", gravity, GREATEST_GRAVITY * scene.unit);
    wire.checks.passed()?;
    if core::mem::replace(&mut scene.gravity, gravity) != gravity {
        let mut cursor = RESERVED;
        while let Some(slot) = scene.bodies.next(&mut cursor) {
            scene.wake(slot);
        }
    }
    Some(())
}

#[inline(never)]
fn put_awake_count(scene: &Scene, wire: &mut Wire) {
    let mut cursor = RESERVED;
    let slots = core::iter::from_fn(|| scene.bodies.next(&mut cursor));
    wire.put_count(slots.filter(|&slot| scene.bodies[slot].is_awake).count());
}

/// Reads a filter, and lists the bodies that it admits and that come `within` a distance of `probe`.
#[inline(never)]
fn put_overlaps(scene: &Scene, wire: &mut Wire, probe: &Body, within: f32) {
    let except = if wire.flag() { scene.bodies.find(wire.id(), Named::Body) } else { None };
    let dynamic = wire.flag().then(|| wire.flag());
    let mut cursor = RESERVED;
    while let Some(slot) = scene.bodies.next(&mut cursor) {
        let body = &scene.bodies[slot];
        if except == Some(slot) || dynamic == Some(!body.is_dynamic()) || body.is_set_aside {
            continue;
        }
        let distance =
            meet([probe, body], Approach::default(), &mut PairCache::default()).0.separation();
        if distance <= within {
            put_id(scene, wire, slot, Named::Body);
            put_id(scene, wire, slot, Named::Shape);
            wire.put(distance);
        }
    }
}

exports! { |scene, wire, clock|
    fn set_up() {
        let (time_step, max_steps, unit) = (wire.number(), wire.number(), wire.number());
        (scene.unit, scene.bounce_threshold) = (unit, wire.number_or(unit));
        wire.checks.range("dt", time_step, 1e-6, 1.0);
        wire.checks.range("max_steps", max_steps, 1.0, 1e6);
        wire.checks.range("length unit", unit, LENGTH_UNITS[0], LENGTH_UNITS[1]);
        wire.checks.range("bounce threshold", scene.bounce_threshold, 0.0, GREATEST_SIZE * unit);
        *clock = FixedStep::new(time_step, max_steps as u32).ok();
        scene.may_sleep = wire.flag();
        scene.gravity = Vec2::new(0.0, -EARTH_GRAVITY * unit);
        scene.bodies.add_vacancy(&Body::DEFAULT);
        read_gravity(scene, wire)
    }
    fn set_gravity() { read_gravity(scene, wire) }
    fn body_count() { wire.put_count(scene.bodies.count) }
    fn awake_count() { put_awake_count(scene, wire) }
    fn clear() {
        let mut cursor = RESERVED;
        while let Some(slot) = scene.bodies.next(&mut cursor) {
            scene.remove_body(slot);
        }
    }

    fn tick() {
        let (clock, elapsed) = (clock.as_mut()?, wire.number());
        wire.checks.size("elapsed", elapsed, f32::MAX);
        wire.checks.passed()?;
        let tick = clock.advance(ishigaki_core::math::max(elapsed, 0.0)).ok()?;
        wire.put_count(tick.steps as usize);
        wire.put(tick.dropped);
        wire.put(clock.fraction());
    }
    fn step() {
        let seconds = wire.number();
        wire.checks.range("dt", seconds, 0.0, LONGEST_STEP);
        wire.checks.passed()?;
        scene.touching.clear();
        if seconds >= SHORTEST_STEP {
            scene.step(seconds, |scene, slot| put_id(scene, wire, slot, Named::Body));
        }
        put_awake_count(scene, wire);
        wire.put_count(scene.touching.len());
        let missed = scene.pairs.missed;
        wire.put_count(if missed > 0 { scene.pairs.contacts.len() + missed } else { 0 });
    }
    fn poses() {
        let fraction = wire.number();
        wire.checks.range("fraction", fraction, 0.0, 1.0);
        let mut cursor = RESERVED;
        while let Some(slot) = scene.bodies.next(&mut cursor) {
            while wire.len() < (slot - 1) * POSE_LENGTH {
                wire.put(f32::NAN);
            }
            let body = &scene.bodies[slot];
            wire.put_motion(unwound(body.place - body.stride * (1.0 - fraction)));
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
        wire.update_motion(&mut body.place);
        wire.update_motion(&mut body.velocity);
        body.given_mass = wire.flag().then(|| wire.number());
        body.damping = motion(Vec2::splat(wire.number()), wire.number());
        body.gravity_scale = wire.number_or(body.gravity_scale);
        body.is_rotation_locked = wire.flag_or(false);
        body.complete(scene.unit, &mut wire.checks)?;
        let slot = scene.add_body(&body);
        put_id(scene, wire, slot, Named::Body);
    }
    fn remove_body() { scene.remove_body(read_slot(scene, wire, Named::Body)?) }
    fn has_body() { put_is_living(scene, wire, Named::Body) }
    fn body() {
        let slot = read_slot(scene, wire, Named::Body)?;
        let body = &scene.bodies[slot];
        wire.put_count(body.kind as usize);
        wire.put_motion(body.place);
        wire.put_motion(body.velocity);
        wire.put_vector(body.place.xy());
        wire.put(body.mass);
        wire.put_count((!body.is_awake).into());
        put_id(scene, wire, slot, Named::Shape);
    }
    fn bodies() {
        let mut cursor = RESERVED;
        while let Some(slot) = scene.bodies.next(&mut cursor) {
            put_id(scene, wire, slot, Named::Body);
        }
    }
    fn teleport() {
        change_body(scene, wire, Named::Body, |body, wire, _| {
            wire.update_motion(&mut body.place);
            (body.stride, body.is_set_aside) = (Vec4::ZERO, false);
        })
    }
    fn set_velocity() {
        change_body(scene, wire, Named::Body, |body, wire, _| wire.update_motion(&mut body.velocity))
    }
    fn apply_impulse() { change_body(scene, wire, Named::Body, read_impulse) }
    fn update_shape() { change_body(scene, wire, Named::Shape, |body, wire, _| read_material(body, wire)) }
    fn wake() { scene.wake(read_slot(scene, wire, Named::Body)?) }

    fn pick() {
        let (point, within) = (wire.vector(), wire.number());
        wire.checks.vector("point", point, GREATEST_POSITION * scene.unit);
        wire.checks.range("distance", within, 0.0, GREATEST_SIZE * scene.unit);
        put_overlaps(scene, wire, &Body { place: motion(point, 0.0), ..Body::DEFAULT }, within)
    }
    fn overlapping() {
        let mut probe = Body { outline: wire.outline(), ..Body::DEFAULT };
        wire.update_motion(&mut probe.place);
        probe.complete(scene.unit, &mut wire.checks)?;
        put_overlaps(scene, wire, &probe, 0.0)
    }

    fn add_joint() {
        let is_drag = !wire.flag();
        let first = if wire.flag() { read_slot(scene, wire, Named::Body)? } else { RESERVED };
        let second = read_slot(scene, wire, Named::Body)?;
        wire.checks.refuse_if(first == second, Code::SameBody, "", "");
        let (mut joint, anchor) = (Joint::new([first, second], is_drag), wire.vector());
        joint.anchors = [scene.bodies[first].local_point(anchor), scene.bodies[second].local_point(anchor)];
        read_joint_settings(&mut joint, scene, wire)?;
        let slot = scene.joints.insert(&joint);
        scene.joint_changed(slot, !joint.collide);
        wire.put_id(scene.joints.id(slot, Named::Joint));
    }
    fn update_joint() {
        let slot = read_slot(scene, wire, Named::Joint)?;
        let mut joint = scene.joints[slot];
        read_joint_settings(&mut joint, scene, wire)?;
        let old = core::mem::replace(&mut scene.joints[slot], joint);
        scene.joint_changed(slot, joint.collide != old.collide)
    }
    fn remove_joint() { scene.remove_joint(read_slot(scene, wire, Named::Joint)?) }
    fn has_joint() { put_is_living(scene, wire, Named::Joint) }
}
