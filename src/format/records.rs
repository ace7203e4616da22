//! The records of the scene, but for colliders, joints, events and characters.

use ishigaki_core::math::Vector as AnyVector;
use ishigaki_core::stored::{Pose, Rotation, Vector};
use ishigaki_core::{BodyId, Dim, JointId, ShapeId};
use serde::{Deserialize, Serialize};

/// An index, and a generation.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Id(u32, pub u32);

macro_rules! ids {
    ($($type:ty),*) => {$(
        impl From<$type> for Id {
            fn from(id: $type) -> Self {
                Self(id.index() as u32, (id.to_bits() >> 32) as u32)
            }
        }

        impl From<Id> for $type {
            fn from(Id(index, generation): Id) -> Self {
                Self::new(index, generation)
            }
        }
    )*};
}

ids!(BodyId, ShapeId, JointId);

/// Whether a vector is all zero bits, and so can be left out. −0 is not.
pub fn is_blank(vector: impl AnyVector) -> bool {
    (0..3).all(|axis| vector.get(axis).to_bits() == 0)
}

/// `None` is a default that follows the length unit, or for the limit on pairs the storage.
#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub struct StoredSettings<D: Dim> {
    pub length_unit: f32,
    pub gravity: Option<Vector<D::Vector>>,
    pub bounce_threshold: Option<f32>,
    pub sleeping: bool,
    pub pair_limit: Option<u64>,
    pub refinement_cap: StoredCap,
    pub top_down: bool,
    /// One more than the slot of geometry that is filled next, or 0 for a new one.
    pub geometry_vacancy: u32,
    pub needs: Needs,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum StoredCap {
    Automatic,
    AtMost(u32),
    Unlimited,
}

/// What the scene has that a pipeline may leave out.
#[derive(Serialize, Deserialize)]
pub struct Needs {
    pub mortar: bool,
    pub sticking: bool,
    pub touch_events: bool,
    pub own_joints: bool,
}

/// Its words are little-endian bytes. A writer puts their number here, and then the bytes.
#[derive(Serialize, Deserialize)]
pub enum StoredGeometry<Bytes> {
    /// One more than the slot that is filled after it, or 0.
    Vacant(u32),
    Words(Bytes),
    LeftOut {
        words: u64,
        checksum: u32,
    },
}

/// A linear part, and an angular one.
type Spatial<D> = (Vector<<D as Dim>::Vector>, Vector<<D as Dim>::Angular>);

#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub struct StoredBody<D: Dim> {
    pub kind: StoredKind,
    pub state: State,
    /// Of its centre of mass.
    pub pose: Pose<D>,
    /// Its velocity and spin, unless both are zero.
    pub motion: Option<Spatial<D>>,
    /// The force and the torque for the next step, unless both are zero.
    pub load: Option<Spatial<D>>,
    /// Unless the densities give it.
    pub mass: Option<f32>,
    /// Linear damping, angular damping and gravity scale, unless they are 0, 0 and 1.
    pub drag: Option<[f32; 3]>,
    pub rotation_locked: bool,
    /// Whether its velocity is that of a move to a pose, and so lasts for one step.
    pub is_steered: bool,
    pub sticky: Option<StoredSticky>,
    pub tag: u64,
}

#[derive(Serialize, Deserialize)]
pub enum StoredKind {
    Fixed,
    Kinematic,
    Dynamic,
}

/// A fixed body is never awake.
#[derive(PartialEq, Serialize, Deserialize)]
pub enum State {
    Awake,
    Asleep,
    SetAside,
}

#[derive(Serialize, Deserialize)]
pub struct StoredSticky {
    pub distance: f32,
    pub breaking_force: f32,
    pub also_sticky: bool,
    pub also_fixed: bool,
}

/// The slot of a kinematic body, the pose of its origin after the next step, and its turn on the way.
pub type StoredTarget<D> = (u32, Pose<D>, Vector<<D as Dim>::Angular>);

/// What two convex parts have between them that their poses do not tell.
#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Link<D: Dim> {
    /// Their slots. Links of the same two follow each other, by ascending parts.
    pub shapes: [u32; 2],
    /// The piece or the facet of each; 0 for a convex shape.
    pub parts: [u32; 2],
    /// The shapes have been reported to touch, and not yet to part.
    pub is_open: bool,
    /// One is on its way through the other, which is one-way.
    pub is_passing: bool,
    /// They have stuck together, and will not again until they have parted.
    pub has_stuck: bool,
    pub bond: Option<StoredBond<D>>,
}

/// How two bodies would lie if their mortar had no strain, in the world's axes.
#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub struct StoredBond<D: Dim> {
    pub rotations: [Rotation<D>; 2],
    /// From the first centre of mass to the second.
    pub span: Vector<D::Vector>,
    /// From the first body towards the second.
    pub normal: Vector<D::Vector>,
    /// Of the joint, from the first centre of mass.
    pub corners: [Option<Vector<D::Vector>>; 4],
    /// The forces at which it fails: in tension, in shear and in compression.
    pub strengths: [f32; 3],
}
