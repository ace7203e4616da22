//! What a step has to tell.

use ishigaki_core::{BodyId, Dim, JointId, ShapeId};

/// Two shapes, and their bodies. In an event about an end, any of them may be gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Touch {
    /// The bodies.
    pub bodies: [BodyId; 2],
    /// Their shapes, in the same order.
    pub shapes: [ShapeId; 2],
}

impl Touch {
    /// The body that `body` touches, if it is one of the two.
    pub fn other(&self, body: BodyId) -> Option<BodyId> {
        self.bodies.iter().position(|&id| id == body).map(|side| self.bodies[1 - side])
    }
}

/// Something that happened in the last step; see [`World::events`](crate::World::events).
///
/// Each beginning is followed by exactly one end, even if a body is removed. Sleep causes neither.
///
/// Events are `Copy`. To change the world while reading them, with no heap, take them by index:
///
/// ```
/// use ishigaki::d2::{Body, Event, FixedWorld, Shape};
///
/// let mut world = FixedWorld::<4, 4>::new();
/// let hero = world.add_body(Body::dynamic(Shape::ball(0.5)))?;
/// world.add_body(Body::fixed(Shape::ball(0.1)).sensor(true))?;
/// world.step(1.0 / 60.0)?;
/// for index in 0..world.events().len() {
///     if let Event::SensorEntered(touch) = world.events()[index]
///         && let Some(coin) = touch.other(hero)
///     {
///         world.remove_body(coin)?;
///     }
/// }
/// assert_eq!(world.body_count(), 1);
/// # Ok::<(), ishigaki::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event<D: Dim> {
    /// Two shapes began to touch. One has [`report_touches`](crate::Collider::report_touches) on.
    TouchBegan(Touch),
    /// They no longer touch.
    TouchEnded(Touch),
    /// The second shape entered the first, which is a sensor.
    SensorEntered(Touch),
    /// It left.
    SensorLeft(Touch),
    /// Two bodies struck each other. One's shape has `report_touches` on.
    #[non_exhaustive]
    Impact {
        /// The bodies.
        bodies: [BodyId; 2],
        /// Their shapes, in the same order.
        shapes: [ShapeId; 2],
        /// Where.
        point: D::Vector,
        /// The unit vector from the first body towards the second.
        normal: D::Vector,
        /// The impulse along it.
        impulse: f32,
    },
    /// A joint passed its breaking force, and is gone.
    #[non_exhaustive]
    JointBroke {
        /// The id that it had.
        joint: JointId,
        /// The bodies that it joined. The first is `None` if it was a [`pin`](crate::World::pin).
        bodies: (Option<BodyId>, BodyId),
    },
    /// A sticky body joined another.
    #[non_exhaustive]
    Stuck {
        /// The sticky body, then the other.
        bodies: [BodyId; 2],
        /// The new joint.
        joint: JointId,
    },
    /// Mortar cracked or was crushed under load. The two bodies are an ordinary contact from now on.
    #[non_exhaustive]
    BondBroke {
        /// The bodies.
        bodies: [BodyId; 2],
        /// The middle of the joint.
        point: D::Vector,
    },
    /// A body left the range of the world. It stays where it last was, and neither moves nor
    /// collides until it is given a [pose](crate::BodyMut::set_pose).
    #[non_exhaustive]
    SetAside {
        /// The body.
        body: BodyId,
    },
}
