//! Explosions.

use super::body_mut::push;
use crate::world::collide::SortedQuery;
use crate::world::scene::BodyIndex;
use crate::{Filter, Pipeline, World};
use ishigaki_core::math::Vector;
use ishigaki_core::storage::Storage;
use ishigaki_core::{Aabb, Dim, Error, RigidBody};

impl<D: Dim, S: Storage, P: Pipeline<D, S>> World<D, S, P> {
    /// Pushes each dynamic body within `radius` of `center` away from it, at its nearest point.
    /// A body at the centre gets all of `impulse`, and one at the edge none. Returns how many it hit.
    pub fn blast(
        &mut self,
        center: D::Vector,
        radius: f32,
        impulse: f32,
        filter: Filter,
    ) -> Result<usize, Error> {
        self.limits().check_point("center", center)?;
        self.limits().check_distance("radius", radius)?;
        Error::check_range("impulse", impulse, f32::MIN, f32::MAX)?;
        let mut count = 0;
        // Tried on all bodies first, so that a refusal leaves none pushed.
        for commit in [false, true] {
            let mut query = SortedQuery::new(Aabb::around(center, D::Vector::splat(radius)));
            // Each body is seen to once, however many of its shapes are near.
            self.collision.visited_bodies(&self.scene).clear();
            while let Some(shape) = query.next(&self.collision.broadphase) {
                let body = self.scene.shapes[shape].body;
                if !(self.scene.bodies.is_dynamic(body)
                    && self.collision.visited_bodies(&self.scene).insert(body))
                {
                    continue;
                }
                let Some(pushed) = self.blasted(body, center, radius, impulse, &filter) else {
                    continue;
                };
                self.limits().check_body(&pushed)?;
                if commit {
                    self.scene.bodies.rigid[body] = pushed;
                    self.wake(body);
                    count += 1;
                }
            }
        }
        Ok(count)
    }

    /// A body after a blast, if that reaches it.
    fn blasted(
        &self,
        body: BodyIndex,
        center: D::Vector,
        radius: f32,
        impulse: f32,
        filter: &Filter,
    ) -> Option<RigidBody<D>> {
        let mut rigid = self.scene.bodies.rigid[body];
        let shapes = self.scene.shapes_of(body).filter(|&shape| filter.admits(&self.scene, shape));
        let projections = shapes.map(|shape| {
            let (solid, pose) = self.scene.placed(shape);
            solid.project_point(&pose, center)
        });
        let surface = projections
            .reduce(|best, next| if next.distance < best.distance { next } else { best })?;
        if surface.distance >= radius {
            return None;
        }
        let (point, distance) = if surface.distance > 0.0 {
            (surface.point, surface.distance)
        } else {
            (rigid.center, 0.0)
        };
        let away = (point - center).direction().unwrap_or(D::Vector::axis(1));
        let impulse = away * (impulse * (1.0 - distance / radius));
        let moment = D::cross(point - rigid.center, impulse);
        push(&mut rigid, impulse, moment);
        Some(rigid)
    }
}
