//! The record of an event.

use super::Id;
use crate::{Event, Touch};
use ishigaki_core::Dim;
use ishigaki_core::stored::Vector;
use serde::{Deserialize, Serialize};

/// Two bodies, and their shapes.
#[derive(Serialize, Deserialize)]
pub struct StoredTouch([Id; 2], [Id; 2]);

impl From<Touch> for StoredTouch {
    fn from(touch: Touch) -> Self {
        Self(touch.bodies.map(Id::from), touch.shapes.map(Id::from))
    }
}

impl From<StoredTouch> for Touch {
    fn from(StoredTouch(bodies, shapes): StoredTouch) -> Self {
        Self { bodies: bodies.map(Id::into), shapes: shapes.map(Id::into) }
    }
}

/// The fields are those of [`Event`].
#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub enum StoredEvent<D: Dim> {
    TouchBegan(StoredTouch),
    TouchEnded(StoredTouch),
    SensorEntered(StoredTouch),
    SensorLeft(StoredTouch),
    Impact { touch: StoredTouch, point: Vector<D::Vector>, normal: Vector<D::Vector>, impulse: f32 },
    JointBroke { joint: Id, bodies: (Option<Id>, Id) },
    Stuck { bodies: [Id; 2], joint: Id },
    BondBroke { bodies: [Id; 2], point: Vector<D::Vector> },
    SetAside { body: Id },
}

impl<D: Dim> StoredEvent<D> {
    pub fn new(event: Event<D>) -> Self {
        match event {
            Event::TouchBegan(touch) => Self::TouchBegan(touch.into()),
            Event::TouchEnded(touch) => Self::TouchEnded(touch.into()),
            Event::SensorEntered(touch) => Self::SensorEntered(touch.into()),
            Event::SensorLeft(touch) => Self::SensorLeft(touch.into()),
            Event::Impact { bodies, shapes, point, normal, impulse } => {
                let touch = Touch { bodies, shapes }.into();
                Self::Impact { touch, point: Vector(point), normal: Vector(normal), impulse }
            }
            Event::JointBroke { joint, bodies: (a, b) } => {
                Self::JointBroke { joint: joint.into(), bodies: (a.map(Id::from), b.into()) }
            }
            Event::Stuck { bodies, joint } => {
                Self::Stuck { bodies: bodies.map(Id::from), joint: joint.into() }
            }
            Event::BondBroke { bodies, point } => {
                Self::BondBroke { bodies: bodies.map(Id::from), point: Vector(point) }
            }
            Event::SetAside { body } => Self::SetAside { body: body.into() },
        }
    }

    pub fn load(self) -> Event<D> {
        match self {
            Self::TouchBegan(touch) => Event::TouchBegan(touch.into()),
            Self::TouchEnded(touch) => Event::TouchEnded(touch.into()),
            Self::SensorEntered(touch) => Event::SensorEntered(touch.into()),
            Self::SensorLeft(touch) => Event::SensorLeft(touch.into()),
            Self::Impact { touch, point: Vector(point), normal: Vector(normal), impulse } => {
                let Touch { bodies, shapes } = touch.into();
                Event::Impact { bodies, shapes, point, normal, impulse }
            }
            Self::JointBroke { joint, bodies: (a, b) } => {
                Event::JointBroke { joint: joint.into(), bodies: (a.map(Id::into), b.into()) }
            }
            Self::Stuck { bodies, joint } => {
                Event::Stuck { bodies: bodies.map(Id::into), joint: joint.into() }
            }
            Self::BondBroke { bodies, point: Vector(point) } => {
                Event::BondBroke { bodies: bodies.map(Id::into), point }
            }
            Self::SetAside { body } => Event::SetAside { body: body.into() },
        }
    }
}
