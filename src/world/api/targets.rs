//! Moving kinematic bodies to a pose.

use super::BodyMut;
use crate::world::scene::{BodyIndex, Target, is_moving, turned_since};
use crate::{BodyKind, Pipeline, World};
use ishigaki_core::math::{Rotation, Vector, atan2};
use ishigaki_core::storage::Storage;
use ishigaki_core::{Dim, Error, Pose};

impl<D: Dim, S: Storage, P: Pipeline<D, S>> BodyMut<'_, D, S, P> {
    /// Moves a kinematic body to `pose` in the course of the next step, however long that is. Unlike
    /// [`set_pose`](Self::set_pose), it pushes what is in its way and carries what rides on it.
    ///
    /// Its origin goes in a straight line, and it turns the short way. It arrives exactly, and in later
    /// steps stands still; until the next of them, its velocity reads as that with which it came. Call
    /// this before every step to follow a path.
    ///
    /// The last call before a step counts, and setting its pose, kind or a velocity calls the move off.
    /// If it would have to pass the greatest speed that a world allows, it is teleported. A body that is
    /// not kinematic is refused, and so is a turn of one whose rotation is locked.
    ///
    /// On fixed storage, each body takes one of the `TARGETS` capacity until the step.
    ///
    /// ```
    /// use ishigaki::d2::{Body, Pose, Shape, Vec2, World};
    ///
    /// let mut world = World::new();
    /// let lift = world.add_body(Body::kinematic(Shape::cuboid(Vec2::new(1.0, 0.1))))?;
    /// let rider = world.add_body(Body::dynamic(Shape::ball(0.2)).at(Vec2::Y * 0.3))?;
    /// for step in 1..=100 {
    ///     world.body_mut(lift)?.move_to(Pose::at(Vec2::Y * step as f32 / 100.0))?;
    ///     world.step(1.0 / 60.0)?;
    /// }
    /// assert_eq!(world.body(lift)?.position(), Vec2::Y);
    /// assert!((world.body(rider)?.position().y - 1.3).abs() < 0.01);
    /// # Ok::<(), ishigaki::Error>(())
    /// ```
    #[doc(alias = "set_next_kinematic_position")]
    pub fn move_to(&mut self, pose: Pose<D>) -> Result<(), Error> {
        let (world, body) = (&mut *self.world, self.index);
        let mut checked = world.limits().checked_pose(pose)?;
        let (rigid, rule) = (world.scene.bodies.rigid[body], world.mass_rule(body));
        if rule.kind != BodyKind::Kinematic {
            return Err(Error::unsupported(
                "only a kinematic body can be moved to a pose",
                "set its kind, or teleport it",
            ));
        }
        // Renormalizing may change a rotation by a bit, and a body that is not to turn must not.
        if pose.rotation == rigid.rotation {
            checked.rotation = rigid.rotation;
        }
        let mut arrived = rigid;
        arrived.rotation = checked.rotation;
        arrived.angular_velocity = turn_of::<D>(turned_since(&arrived, rigid.rotation));
        rule.check_motion(&arrived)?;
        world.scene.set_target(Target { body, pose: checked, turn: arrived.angular_velocity })
    }
}

impl<D: Dim, S: Storage, P: Pipeline<D, S>> World<D, S, P> {
    /// Begins a step of `dt` seconds: gives each body that has a target the velocity to reach it, and
    /// stops those that have arrived.
    pub(in crate::world) fn head_for_targets(&mut self, dt: f32) {
        if !S::HAS_TARGETS {
            return;
        }
        let mut cursor = 0;
        while let Some(body) = self.scene.targets.steered.next(&mut cursor) {
            if !self.scene.has_target(body) {
                self.scene.forget_target(body);
                self.halt(body);
            }
        }
        let mut place = 0;
        while let Some(Target { body, pose, turn }) = self.scene.targets.get(place) {
            place += 1;
            // A kinematic body's centre of mass is its origin.
            let mut moving = self.scene.bodies.rigid[body];
            (moving.velocity, moving.angular_velocity) =
                ((pose.position - moving.center) / dt, turn / dt);
            if self.scene.bodies.records[body].set_aside || !self.limits().holds(&moving) {
                self.halt(body);
                self.teleport(body, &pose);
            } else if is_moving(&moving) {
                self.set_motion(body, &moving);
            } else {
                self.halt(body);
            }
        }
    }

    /// Stops a kinematic body at once. Were its velocity ramped, it would overshoot and come back.
    fn halt(&mut self, body: BodyIndex) {
        if self.scene.bodies.awake.contains(body) {
            self.scene.bodies.stop(body);
            self.scene.bodies.clear_forces(body);
            self.scene.bodies.disturbed.insert(body);
        }
    }
}

/// The least turn that makes a `rotation`: the inverse of [`Rotation::from_turn`].
fn turn_of<D: Dim>(rotation: D::Rotation) -> D::Angular {
    let [first, second, _, last] = rotation.components();
    if D::AXES == 2 {
        return D::Angular::splat(atan2(second, first));
    }
    // This is 2 sin(θ/2) along the axis, and `last` is ±cos(θ/2).
    let chord = rotation.small_turn();
    let angle = 2.0 * atan2(0.5 * chord.length(), last.abs());
    chord.direction().map_or(D::Angular::ZERO, |axis| axis * angle)
}
