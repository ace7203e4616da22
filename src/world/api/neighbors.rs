//! The shapes near a kinematic body that it would collide with if it were dynamic. A character steers by them.

use super::filter::is_solid_from;
use crate::world::collide::{SortedQuery, belt_velocity};
use crate::world::scene::{BodyIndex, ShapeIndex};
use crate::{BodyKind, Collider, Pipeline, World};
use ishigaki_core::joint::Constraint;
use ishigaki_core::storage::Storage;
use ishigaki_core::{Aabb, BodyId, Dim, Error, Pose, RigidBody, ShapeId};
use ishigaki_narrowphase::Solid;

/// A shape, with its body.
pub(crate) struct Neighbor<'a, D: Dim> {
    pub body: BodyId,
    pub shape: ShapeId,
    pub kind: BodyKind,
    pub rotation_locked: bool,
    pub rigid: &'a RigidBody<D>,
    /// The velocities with which its body will begin the coming step.
    pub velocity: D::Vector,
    pub angular_velocity: D::Angular,
    pub collider: &'a Collider<D>,
    pub solid: Solid<'a, D>,
}

impl<D: Dim> Neighbor<'_, D> {
    /// Where its shape is now.
    pub fn pose(&self) -> Pose<D> {
        self.rigid.pose().compose(&self.collider.pose)
    }

    /// Its solid side, if it is one-way.
    pub fn solid_side(&self) -> Option<D::Vector> {
        self.collider.is_one_way().then(|| self.collider.solid_side(self.pose().rotation))?
    }

    /// Whether it stops what it meets with this outward `normal`, as all but a one-way shape do.
    pub fn is_solid_from(&self, normal: D::Vector) -> bool {
        is_solid_from(self.solid_side(), normal)
    }

    /// The velocity of its belt where its outward normal is `normal`, if it is a conveyor.
    pub fn surface_velocity(&self, normal: D::Vector) -> D::Vector {
        belt_velocity(self.collider, self.rigid, normal)
    }
}

/// Walks the neighbors of a shape by ascending index. It borrows nothing, so they can be pushed on the way.
pub(crate) struct Neighbors<D: Dim> {
    own: ShapeIndex,
    query: SortedQuery<D>,
    dt: f32,
}

impl<D: Dim> Neighbors<D> {
    /// Those of `shape`, which must exist, that may reach into `region`, before a step of `dt` seconds.
    pub fn new(shape: ShapeId, region: Aabb<D>, dt: f32) -> Self {
        Self { own: ShapeIndex(shape.index() as u32), query: SortedQuery::new(region), dt }
    }

    pub fn next<'a, S: Storage, P: Pipeline<D, S>>(
        &mut self,
        world: &'a World<D, S, P>,
    ) -> Option<Neighbor<'a, D>> {
        let (scene, own) = (&world.scene, &world.scene.shapes[self.own]);
        loop {
            let index = self.query.next(&world.collision.broadphase)?;
            let other = &scene.shapes[index];
            let bodies: [BodyIndex; 2] = [own.body, other.body];
            if own.body != other.body
                && !other.collider.sensor
                && own.collider.layers.meet(other.collider.layers)
                && !scene.is_excluded(bodies)
                && scene.joints_between(bodies).all(Constraint::bodies_collide)
            {
                return Some(world.neighbor_at(index, self.dt));
            }
        }
    }
}

impl<D: Dim, S: Storage, P: Pipeline<D, S>> World<D, S, P> {
    pub(crate) fn as_neighbor(&self, shape: ShapeId, dt: f32) -> Result<Neighbor<'_, D>, Error> {
        Ok(self.neighbor_at(self.scene.shapes.find(shape)?, dt))
    }

    fn neighbor_at(&self, shape: ShapeIndex, dt: f32) -> Neighbor<'_, D> {
        let (scene, body) = (&self.scene, self.scene.shapes[shape].body);
        let (velocity, angular_velocity) = self.coming_motion(body, dt);
        Neighbor {
            body: scene.bodies.id(body),
            shape: scene.shapes.id(shape),
            kind: scene.bodies.records[body].kind,
            rotation_locked: scene.bodies.records[body].rotation_locked,
            rigid: &scene.bodies.rigid[body],
            velocity,
            angular_velocity,
            collider: &scene.shapes[shape].collider,
            solid: scene.shapes.solid(shape),
        }
    }

    /// The velocities that a body will have in a step of `dt` seconds. One that is
    /// [moved to a pose](crate::BodyMut::move_to) is given them only as that begins.
    fn coming_motion(&self, body: BodyIndex, dt: f32) -> (D::Vector, D::Angular) {
        let (scene, mut rigid) = (&self.scene, self.scene.bodies.rigid[body]);
        if scene.is_steered(body) {
            let target =
                (0..).map_while(|place| scene.targets.get(place)).find(|it| it.body == body);
            let (travel, turn) = target
                .map_or_else(Default::default, |it| (it.pose.position - rigid.center, it.turn));
            (rigid.velocity, rigid.angular_velocity) = (travel / dt, turn / dt);
            if !self.limits().holds(&rigid) {
                return Default::default();
            }
        }
        (rigid.velocity, rigid.angular_velocity)
    }
}
