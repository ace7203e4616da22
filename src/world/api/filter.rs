//! Choosing the shapes that a query sees.

use crate::Pipeline;
use crate::world::collide::ONE_WAY_COSINE;
use crate::world::scene::{Scene, ShapeIndex};
use ishigaki_core::math::Vector;
use ishigaki_core::storage::Storage;
use ishigaki_core::{BodyId, Dim};

/// Which shapes a query sees.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Filter {
    layers: u32,
    except: Option<BodyId>,
    sensors: bool,
    dynamic: bool,
    others: bool,
    pub(super) one_way: bool,
}

impl Filter {
    /// Every shape that is not a sensor.
    pub const SOLID: Self = Self {
        layers: u32::MAX,
        except: None,
        sensors: false,
        dynamic: true,
        others: true,
        one_way: false,
    };

    /// Only shapes that are in one of these layers.
    pub const fn layers(self, layers: u32) -> Self {
        Self { layers, ..self }
    }

    /// Not the shapes of this body, such as the one that the ray starts in.
    pub const fn except(self, body: BodyId) -> Self {
        Self { except: Some(body), ..self }
    }

    /// Whether sensors are seen too.
    pub const fn sensors(self, sensors: bool) -> Self {
        Self { sensors, ..self }
    }

    /// Whether a [one-way](crate::Collider::one_way) shape stops a cast only where it would stop a body:
    /// on its solid side, and not from within. [`collide_shape`](crate::World::collide_shape) then
    /// gives only the contacts on that side. By default, and for the queries that have no direction, it
    /// is a shape like any other.
    pub const fn one_way(self, one_way: bool) -> Self {
        Self { one_way, ..self }
    }

    /// Only dynamic bodies.
    pub const fn only_dynamic(self) -> Self {
        Self { others: false, ..self }
    }

    /// Only fixed and kinematic bodies.
    pub const fn no_dynamic(self) -> Self {
        Self { dynamic: false, ..self }
    }

    pub(super) fn admits<D: Dim, S: Storage, P: Pipeline<D, S>>(
        &self,
        scene: &Scene<D, S, P>,
        shape: ShapeIndex,
    ) -> bool {
        let record = &scene.shapes[shape];
        record.collider.layers.member_of & self.layers != 0
            && (self.sensors || !record.collider.sensor)
            && if scene.bodies.is_dynamic(record.body) { self.dynamic } else { self.others }
            && self.except != Some(scene.bodies.id(record.body))
    }
}

impl Default for Filter {
    fn default() -> Self {
        Self::SOLID
    }
}

/// Whether a shape, which is one-way if it has a `solid_side`, stops what it meets with this outward `normal`.
pub(super) fn is_solid_from<V: Vector>(solid_side: Option<V>, normal: V) -> bool {
    solid_side.is_none_or(|side| side.dot(normal) >= ONE_WAY_COSINE)
}
