//! Continuous collision after the solve, for what speculative contacts could not foresee.
//!
//! A contact is a plane, found for the path that a body was expected to take, and it gives way under a
//! load. So a body that is deflected, that turns far, or that is crushed may end up inside or beyond
//! something. If it has moved far enough for that, its shapes are swept along the path that it really took, and where one would sink too
//! deep, the end of that path is moved: first along the obstacle, and at last back to it.

use super::bounds::Odometer;
use super::obstacles::{CLEARANCE, DEEPEST, Obstacles, Stop};
use super::{Collision, Listener, Pairing};
use crate::world::scene::{BodyIndex, Leg, Scene, ShapeIndex, free_turn, turned_since};
use crate::{BodyKind, Pipeline};
use ishigaki_core::math::{Rotation, Vector, clamp, flushed, max, recip_or_zero};
use ishigaki_core::storage::Storage;
use ishigaki_core::{Dim, Pose};

impl<D: Dim, S: Storage, P: Pipeline<D, S>, L: Listener<D, S, P>> Pairing<'_, D, S, P, L> {
    /// Takes a dynamic body that the solver has just moved out of all that it went through.
    #[inline]
    pub fn undo_tunneling(&mut self, body: BodyIndex) {
        let (scene, collision) = (&*self.scene, &mut *self.collision);
        let (moved, record) = (scene.bodies.displacement(body), &scene.bodies.records[body]);
        let expected = collision.expected_travel(scene, body) * (1.0 - record.struck_at);
        // A body that only fell short has stayed on the stretch that contacts were found for.
        let along = moved.travel.dot(expected) * recip_or_zero(expected.length_squared());
        let strayed = flushed(moved.travel - expected * clamp(along, 0.0, 1.0)).length_squared();
        let (mut strays, mut is_at_risk, mut swings) = (false, false, false);
        for shape in scene.shapes_of(body) {
            let deepest = DEEPEST * scene.shapes[shape].collider.shape.inner_radius();
            strays |= strayed > deepest * deepest
                || !collision.starved.is_empty() && collision.starved.contains(shape);
            let swing = moved.turn * scene.turned_radius(shape);
            swings |= swing > deepest;
            let odometer = &mut collision.odometers[shape];
            if odometer.is_near_immovable {
                let spin = free_turn(&scene.bodies.rigid[body], scene.clock.dt);
                let reach = moved.travel.length() + max(swing, spin * scene.spin_radius(shape));
                odometer.room_to_sink -= reach;
                if odometer.room_to_sink <= 0.0 {
                    let (depth, any_kinematic) = depth_in_immovable(scene, shape, reach);
                    odometer.room_to_sink = if any_kinematic { 0.0 } else { deepest - depth };
                    is_at_risk |= depth > deepest;
                }
            }
        }
        let drives = record.has_joints() && (strays || swings);
        if strays || is_at_risk {
            self.correct_path(body, strays);
        }
        if S::HAS_JOINTS && drives {
            self.push_aside(body);
        }
    }

    /// Has a jointed body, which is not put back, take along a light one that it went through. A motor
    /// can swing a flipper through a ball before either has a contact.
    #[inline(never)]
    fn push_aside(&mut self, body: BodyIndex) {
        let stop = self.collision.first_stop(self.scene, body, Obstacles::Lighter, Leg::Last);
        let other = stop.map(|stop| self.scene.shapes[stop.pair.0[1]].body);
        if let Some(other) = other.filter(|&other| self.scene.bodies.awake.contains(other)) {
            self.collision.slide(self.scene, other, Obstacles::Only(body));
            self.scene.invalidate_contacts(other);
            self.correct_path(other, false);
        }
    }

    #[inline(never)]
    fn correct_path(&mut self, body: BodyIndex, strays: bool) {
        let (scene, collision) = (&mut *self.scene, &*self.collision);
        let is_jointed = S::HAS_JOINTS && scene.bodies.records[body].has_joints();
        let end = scene.bodies.center_pose(body);
        // Putting a jointed body back opens its joints, so that is not done for what can give way.
        if strays && !is_jointed {
            collision.stop_at_dynamic(scene, body);
        }
        // What cannot give way comes later, so that its correction wins.
        if collision.slide(scene, body, Obstacles::Immovable) {
            collision.slide(scene, body, Obstacles::Fixed);
        }
        if scene.bodies.center_pose(body) != end {
            scene.invalidate_contacts(body);
        }
        if strays && P::HAS_TOUCH_EVENTS && collision.has_sensors {
            self.find_sensors_on(body, &self.scene.path(body, Leg::Last));
        }
    }
}

/// At most how deep a shape that has `moved` by so far is in the immovable ones that it is paired with,
/// and whether any of those is kinematic.
fn depth_in_immovable<D: Dim, S: Storage, P: Pipeline<D, S>>(
    scene: &Scene<D, S, P>,
    shape: ShapeIndex,
    moved: f32,
) -> (f32, bool) {
    let (bodies, body) = (&scene.bodies, scene.shapes[shape].body);
    let (mut deepest, mut any_kinematic) = (0.0, false);
    for end in scene.pairs_of_shape(shape) {
        let other = scene.shapes[end.other].body;
        let (own, obstacle) = (&bodies.rigid[body], &bodies.rigid[other]);
        if obstacle.is_dynamic() {
            continue;
        }
        let mut depth = moved
            + match scene.contacts.list.get(end.contact) {
                Some(contact) => max(-contact.least_separation(), 0.0),
                None => -max(scene.pairs[end.pair].slack, 0.0),
            };
        if bodies.awake.contains(other) {
            // What rides on it has moved as far, and not against it.
            let (travel, lever) = (bodies.travel(body), (obstacle.center - own.center).length());
            depth += (travel - bodies.travel(other)).length() - travel.length()
                + free_turn(obstacle, scene.clock.dt)
                    * (lever + bodies.records[body].radius + travel.length());
        }
        deepest = max(deepest, depth);
        any_kinematic |= bodies.records[other].kind == BodyKind::Kinematic;
    }
    (deepest, any_kinematic)
}

impl<D: Dim, S: Storage, P: Pipeline<D, S>> Collision<D, S, P> {
    /// Fetches the pairs that [`undo_tunneling`](Pairing::undo_tunneling) is about to walk for some awake
    /// bodies, from the `first` on. Returns the number of the body at which it stopped.
    pub fn prefetch_obstacles(&self, scene: &Scene<D, S, P>, first: BodyIndex) -> u32 {
        let mut cursor = first.0;
        let shapes = core::iter::from_fn(|| scene.bodies.awake.next(&mut cursor))
            .map(|body| scene.bodies.records[body].first_shape);
        let is_due =
            |odometer: &Odometer<D>| odometer.is_near_immovable && odometer.room_to_sink <= 0.0;
        scene.pairs.prefetch_lists(shapes.filter(|&shape| is_due(&self.odometers[shape])));
        if cursor == first.0 { u32::MAX } else { cursor }
    }

    /// Puts a body back to where it met a dynamic one. It keeps its velocity for their next contact.
    fn stop_at_dynamic(&self, scene: &mut Scene<D, S, P>, body: BodyIndex) {
        let Some(Stop { time, pair, .. }) =
            self.first_stop(scene, body, Obstacles::Dynamic, Leg::Last)
        else {
            return;
        };
        let [own, other] = scene.bodies_of(pair.0).map(|body| scene.path(body, Leg::Last));
        // It is not carried further than it went by itself.
        let relative = own.travel - other.travel;
        let is_carried = relative.length_squared() < own.travel.length_squared();
        let mut pose = own.at(time);
        if is_carried {
            pose.position += other.travel * (1.0 - time);
        }
        place(scene, body, pose);
    }

    /// Moves the end of a body's path along some `obstacles`, until it is clear of them.
    /// Returns whether it had to be left on a kinematic one instead, which may carry it anywhere.
    fn slide(&self, scene: &mut Scene<D, S, P>, body: BodyIndex, obstacles: Obstacles) -> bool {
        // It may meet an obstacle for each axis, and then still turn into one.
        for tries_left in (0..=D::AXES + 1).rev() {
            let Some(Stop { time, pair: (shapes, _), normal }) =
                self.first_stop(scene, body, obstacles, Leg::Last)
            else {
                break;
            };
            let obstacle = scene.shapes[shapes[1]].body;
            let frame = scene.bodies.center_pose(obstacle);
            let met = scene.path(obstacle, Leg::Last).at(time);
            let met = met.relative(&scene.path(body, Leg::Last).at(time));
            if tries_left == 0 {
                place(scene, body, frame.compose(&met));
                return scene.bodies.awake.contains(obstacle);
            }
            let mut end = frame.relative(&scene.bodies.center_pose(body));
            let clearance =
                CLEARANCE * DEEPEST * scene.shapes[shapes[0]].collider.shape.inner_radius();
            let beyond = max((end.position - met.position).dot(normal) + clearance, 0.0);
            end.position -= normal * beyond;
            let mut end = frame.compose(&end);
            let keeps_turn =
                tries_left > D::AXES || scene.shapes[shapes[0]].turn_radius(1.0) == 0.0;
            end.rotation = if keeps_turn {
                scene.bodies.rigid[body].rotation
            } else {
                frame.rotation.compose(met.rotation).renormalized()
            };
            place(scene, body, end);
            // Otherwise its next contact stops it. But none will come, or not before the obstacle has stopped.
            if self.starved.contains(shapes[0]) || obstacles == Obstacles::Only(obstacle) {
                let path = scene.path(obstacle, Leg::Last);
                let then = path.at(time).rotation;
                let velocity = (path.travel + D::spin_cross(path.turn, then.apply(met.position)))
                    / scene.clock.dt;
                let (rigid, normal) = (&mut scene.bodies.rigid[body], then.apply(normal));
                rigid.velocity -= normal * max((rigid.velocity - velocity).dot(normal), 0.0);
            }
        }
        false
    }
}

/// Moves a body's centre of mass to a `pose`. Its spin turns with it, which keeps its energy.
fn place<D: Dim, S: Storage, P: Pipeline<D, S>>(
    scene: &mut Scene<D, S, P>,
    body: BodyIndex,
    pose: Pose<D>,
) {
    let rigid = &mut scene.bodies.rigid[body];
    rigid.center = pose.position;
    if pose.rotation != rigid.rotation && !scene.bodies.records[body].rotation_locked {
        let back = turned_since(rigid, pose.rotation).inverted();
        rigid.angular_velocity = back.apply_angular(rigid.angular_velocity);
        rigid.set_rotation(pose.rotation);
    }
}
