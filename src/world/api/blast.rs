//! Explosions.

use super::body_mut::push;
use crate::world::collide::SortedQuery;
use crate::world::scene::ShapeIndex;
use crate::{Filter, Pipeline, World};
use ishigaki_core::math::Vector;
use ishigaki_core::storage::Storage;
use ishigaki_core::{Aabb, Dim, Error, RigidBody};
use ishigaki_narrowphase::project_point;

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
            while let Some(shape) = query.next(&self.collision.broadphase) {
                let Some(pushed) = self.blasted(shape, center, radius, impulse, &filter) else {
                    continue;
                };
                self.limits().check_body(&pushed)?;
                if commit {
                    let body = self.scene.shapes[shape].body;
                    self.scene.bodies.rigid[body] = pushed;
                    self.wake(body);
                    count += 1;
                }
            }
        }
        Ok(count)
    }

    /// The body of `shape` after a blast, if that reaches it and this is its nearest shape.
    fn blasted(
        &self,
        shape: ShapeIndex,
        center: D::Vector,
        radius: f32,
        impulse: f32,
        filter: &Filter,
    ) -> Option<RigidBody<D>> {
        let body = self.scene.shapes[shape].body;
        let mut rigid = self.scene.bodies.rigid[body];
        let shapes = self.scene.shapes_of(body).filter(|&shape| filter.admits(&self.scene, shape));
        let projections = shapes.map(|shape| {
            let record = &self.scene.shapes[shape];
            (shape, project_point(&record.collider.shape, &record.pose(&rigid), center))
        });
        let (nearest, surface) = projections
            .reduce(|best, next| if next.1.distance < best.1.distance { next } else { best })?;
        if nearest != shape || !rigid.is_dynamic() || surface.distance >= radius {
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
