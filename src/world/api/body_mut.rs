//! Changing bodies. A change wakes the body, and whatever it affects; setting what is already so does not.

use super::mass::MassRule;
use super::upkeep::Moved;
use crate::world::islands::put_to_sleep;
use crate::world::scene::BodyIndex;
use crate::{BodyKind, BodyRef, Pipeline, Standard, Sticky, World};
use ishigaki_core::math::{Inertia, Vector};
use ishigaki_core::storage::Storage;
use ishigaki_core::{BodyId, Dim, Error, Pose, RigidBody};

/// A body of a world, to change.
///
/// Forces and impulses on a body that is not dynamic are refused, since they would do nothing.
pub struct BodyMut<'a, D: Dim, S: Storage, P: Pipeline<D, S> = Standard> {
    pub(super) world: &'a mut World<D, S, P>,
    pub(super) index: BodyIndex,
}

impl<D: Dim, S: Storage, P: Pipeline<D, S>> World<D, S, P> {
    /// A body, to change.
    pub fn body_mut(&mut self, id: BodyId) -> Result<BodyMut<'_, D, S, P>, Error> {
        Ok(BodyMut { index: self.scene.bodies.find(id)?, world: self })
    }

    /// Gives a body the velocities and forces of `changed`, which are allowed.
    pub(super) fn set_motion(&mut self, body: BodyIndex, changed: &RigidBody<D>) {
        let old = core::mem::replace(&mut self.scene.bodies.rigid[body], *changed);
        if old != *changed {
            if !old.is_dynamic() {
                let linear = changed.velocity - old.velocity;
                let angular = changed.angular_velocity - old.angular_velocity;
                self.features.ramps.add(&mut self.scene.bodies, body, linear, angular);
            }
            self.wake(body);
        }
    }

    /// Puts a body at a valid `pose` at once, and back in play.
    pub(super) fn teleport(&mut self, body: BodyIndex, pose: &Pose<D>) {
        self.scene.bodies.records[body].set_aside = false;
        self.scene.bodies.rigid[body].set_pose(pose);
        self.scene.bodies.moved.insert(body);
        self.body_changed(body, Moved::Body);
    }
}

pub(super) fn push<D: Dim>(
    body: &mut RigidBody<D>,
    impulse: D::Vector,
    angular_impulse: D::Angular,
) {
    body.velocity += impulse * body.inverse_mass;
    body.angular_velocity += body.inverse_inertia.times(angular_impulse);
}

impl<D: Dim, S: Storage, P: Pipeline<D, S>> BodyMut<'_, D, S, P> {
    /// The body, to read.
    pub fn get(&self) -> BodyRef<'_, D, S, P> {
        BodyRef { world: self.world, index: self.index }
    }

    /// Sets the velocity of its centre of mass.
    ///
    /// A kinematic body whose velocity changes in every step is taken to accelerate smoothly, so
    /// that what it carries keeps its grip. It moves by `velocity × dt` all the same.
    pub fn set_velocity(&mut self, velocity: D::Vector) -> Result<(), Error> {
        self.change_velocity(|body| body.velocity = velocity)
    }

    /// Sets its spin, in radians a second.
    pub fn set_angular_velocity(&mut self, angular_velocity: D::Angular) -> Result<(), Error> {
        self.change_velocity(|body| body.angular_velocity = angular_velocity)
    }

    /// Changes its momentum at once, through its centre of mass.
    pub fn apply_impulse(&mut self, impulse: D::Vector) -> Result<(), Error> {
        self.check_load("impulse", impulse)?;
        self.change(|body| push(body, impulse, D::Angular::ZERO))
    }

    /// Changes its momentum at once, at a point of the world.
    pub fn apply_impulse_at(&mut self, impulse: D::Vector, point: D::Vector) -> Result<(), Error> {
        self.check_load("impulse", impulse)?;
        self.world.limits().check_point("point", point)?;
        self.change(|body| push(body, impulse, D::cross(point - body.center, impulse)))
    }

    /// Changes its angular momentum at once.
    pub fn apply_angular_impulse(&mut self, impulse: D::Angular) -> Result<(), Error> {
        self.check_load("angular impulse", impulse)?;
        self.change(|body| push(body, D::Vector::ZERO, impulse))
    }

    /// Adds a force through its centre of mass, for the next step only.
    pub fn apply_force(&mut self, force: D::Vector) -> Result<(), Error> {
        self.check_load("force", force)?;
        self.change(|body| body.force += force)
    }

    /// Adds a force at a point of the world, for the next step only.
    pub fn apply_force_at(&mut self, force: D::Vector, point: D::Vector) -> Result<(), Error> {
        self.check_load("force", force)?;
        self.world.limits().check_point("point", point)?;
        self.change(|body| {
            body.force += force;
            body.torque += D::cross(point - body.center, force);
        })
    }

    /// Adds a torque, for the next step only.
    pub fn apply_torque(&mut self, torque: D::Angular) -> Result<(), Error> {
        self.check_load("torque", torque)?;
        self.change(|body| body.torque += torque)
    }

    /// Sets the rates at which its velocity and its spin decay, per second.
    pub fn set_damping(&mut self, linear: f32, angular: f32) -> Result<(), Error> {
        self.change(|body| (body.linear_damping, body.angular_damping) = (linear, angular))
    }

    /// Sets how much of gravity it feels.
    pub fn set_gravity_scale(&mut self, gravity_scale: f32) -> Result<(), Error> {
        self.change(|body| body.gravity_scale = gravity_scale)
    }

    /// [`set_pose`](Self::set_pose) without turning.
    pub fn set_position(&mut self, position: D::Vector) -> Result<(), Error> {
        self.set_pose(Pose { position, ..self.get().pose() })
    }

    /// [`set_pose`](Self::set_pose) without moving its origin.
    pub fn set_rotation(&mut self, rotation: D::Orientation) -> Result<(), Error> {
        self.set_pose(Pose::new(self.get().position(), rotation))
    }

    /// Teleports it, with the velocity that it has. It meets nothing on the way, and loses its
    /// mortar. A body that was set aside is back in play.
    #[doc(alias = "teleport")]
    pub fn set_pose(&mut self, pose: Pose<D>) -> Result<(), Error> {
        let (world, body) = (&mut *self.world, self.index);
        let checked = world.limits().checked_pose(pose)?;
        world.scene.cancel_target(body);
        if world.scene.bodies.records[body].set_aside
            || ![pose, checked].contains(&world.scene.bodies.pose(body))
        {
            world.teleport(body, &checked);
        }
        Ok(())
    }

    /// Makes it fixed, which stops it, or kinematic or dynamic. Mortar is lost, with no event, between two
    /// bodies of which neither is then dynamic, and may be on an outline, or with no room for one more pair.
    pub fn set_kind(&mut self, kind: BodyKind) -> Result<(), Error> {
        self.set_rule(MassRule { kind, ..self.world.mass_rule(self.index) })
    }

    /// Gives it a total mass, or with `None` lets the densities decide.
    pub fn set_mass(&mut self, mass: Option<f32>) -> Result<(), Error> {
        self.set_rule(MassRule { given_mass: mass, ..self.world.mass_rule(self.index) })
    }

    /// Keeps it from turning, or lets it turn.
    pub fn set_rotation_locked(&mut self, rotation_locked: bool) -> Result<(), Error> {
        self.set_rule(MassRule { rotation_locked, ..self.world.mass_rule(self.index) })
    }

    /// Makes it sticky, or not. The joints that it has made stay.
    pub fn set_sticky(&mut self, sticky: Option<Sticky>) -> Result<(), Error> {
        let (world, body) = (&mut *self.world, self.index);
        let sticky = world.checked_sticky(sticky)?;
        if world.features.sticking.of(&world.scene, body) != sticky {
            world.offer_sticking(body);
            world.features.sticking.set(&mut world.scene, body, sticky);
            world.body_changed(body, Moved::Nothing);
        }
        Ok(())
    }

    /// Gives it a number of your own.
    pub fn set_tag(&mut self, tag: u64) {
        self.world.scene.bodies.records[self.index].set_tag(tag);
    }

    /// Wakes it. Changes do that by themselves; this keeps it from sleeping for another half second.
    pub fn wake(&mut self) {
        self.world.wake(self.index);
    }

    fn check_load<V: Vector>(&self, what: &'static str, load: V) -> Result<(), Error> {
        Error::check_vector(what, load, f32::MAX)?;
        if self.world.scene.bodies.is_dynamic(self.index) {
            Ok(())
        } else {
            Err(Error::unsupported(
                "only a dynamic body takes forces and impulses",
                "set its velocity, or its kind",
            ))
        }
    }

    fn change(&mut self, change: impl FnOnce(&mut RigidBody<D>)) -> Result<(), Error> {
        let mut changed = self.world.scene.bodies.rigid[self.index];
        change(&mut changed);
        self.replace_motion(&changed)
    }

    /// The same for a velocity, which takes the place of all that [`move_to`](Self::move_to) gave.
    fn change_velocity(&mut self, change: impl FnOnce(&mut RigidBody<D>)) -> Result<(), Error> {
        let is_steered = self.world.scene.is_steered(self.index);
        self.change(|body| {
            if is_steered {
                (body.velocity, body.angular_velocity) = (D::Vector::ZERO, D::Angular::ZERO);
            }
            change(body);
        })?;
        self.world.scene.forget_target(self.index);
        Ok(())
    }

    /// Takes `changed` as the body's new velocities and forces, if they are allowed.
    fn replace_motion(&mut self, changed: &RigidBody<D>) -> Result<(), Error> {
        let (world, body) = (&mut *self.world, self.index);
        world.limits().check_body(changed)?;
        world.mass_rule(body).check_motion(changed)?;
        world.set_motion(body, changed);
        Ok(())
    }

    fn set_rule(&mut self, rule: MassRule) -> Result<(), Error> {
        let (world, body) = (&mut *self.world, self.index);
        let mass = world.weigh(body, rule, None, None)?;
        if rule != world.mass_rule(body) {
            if rule.kind != world.mass_rule(body).kind {
                world.scene.bodies.clear_forces(body);
                world.scene.forget_target(body);
                world.offer_sticking(body);
            }
            let rotation = world.scene.bodies.rigid[body].rotation;
            if let Some(target) = world.scene.target_mut(body).filter(|_| rule.rotation_locked) {
                (target.pose.rotation, target.turn) = (rotation, D::Angular::ZERO);
            }
            let record = &mut world.scene.bodies.records[body];
            (record.kind, record.rotation_locked) = (rule.kind, rule.rotation_locked);
            record.given_mass = rule.given_mass.unwrap_or(0.0);
            rule.restrain(&mut world.scene.bodies.rigid[body]);
            // First, as it wakes both bodies of each contact.
            world.remake_pairs(body);
            if rule.kind == BodyKind::Fixed {
                put_to_sleep(&mut world.scene, &mut world.collision, body);
            }
            world.set_mass(body, &mass, Moved::Nothing);
            // Its contacts must find their forces again, and an immovable body holds no island awake for that.
            for end in world.scene.contacts_of(body) {
                world.islands.keep_awake(world.scene.shapes[end.other].body);
            }
        }
        Ok(())
    }
}

impl<D: Dim, S: Storage, P: Pipeline<D, S>> core::fmt::Debug for BodyMut<'_, D, S, P> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        self.get().fmt(f)
    }
}
