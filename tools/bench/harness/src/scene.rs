//! A scene that belongs to no engine. A 2D scene lies in the plane z = 0.

use std::ops::Range;

use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use crate::{Body, Joint, Walker};

pub const FRAME_SECONDS: f32 = 1.0 / 60.0;

#[derive(Clone, Serialize, Deserialize)]
pub struct Scene {
    pub is_2d: bool,
    /// Along y, in m/s².
    pub gravity: f32,
    /// Of every surface that does not say otherwise.
    pub friction: f32,
    pub restitution: f32,
    pub geometries: Vec<Geometry>,
    /// Each lists the shapes of a body that has several. None of them is a compound.
    pub compounds: Vec<Vec<Shape>>,
    /// All that there will ever be: those that are built with the world, and then each wave's.
    pub bodies: Vec<Body>,
    pub joints: Vec<Joint>,
    /// In the order of their arrival.
    pub waves: Vec<Wave>,
    /// How far below its start each body should end, where that is not 0.
    pub falls: Vec<f32>,
    /// An impulse on the first dynamic body in the first frame, and the point where it acts.
    pub nudge: Option<([f32; 3], [f32; 3])>,
    /// The force, in newtons, that pulls each dynamic body at the origin.
    pub pull: f32,
    /// After how many frames the last body is removed.
    pub last_removed_after: Option<usize>,
    /// The origin and the travel of casts, which are shared out among the frames after the first.
    pub casts: Vec<[[f32; 3]; 2]>,
    /// The half side of the cube that is cast, or 0 for rays.
    pub cast_half_side: f32,
    /// Characters, which set out in the second frame.
    pub walkers: Vec<Walker>,
}

impl Default for Scene {
    fn default() -> Self {
        Self {
            is_2d: false,
            gravity: -9.81,
            friction: 0.6,
            restitution: 0.0,
            geometries: Vec::new(),
            compounds: Vec::new(),
            bodies: Vec::new(),
            joints: Vec::new(),
            waves: Vec::new(),
            falls: Vec::new(),
            nudge: None,
            pull: 0.0,
            last_removed_after: None,
            casts: Vec::new(),
            cast_half_side: 0.0,
            walkers: Vec::new(),
        }
    }
}

impl Scene {
    /// What is built with the world.
    pub fn first_batch(&self) -> Batch {
        let (bodies, joints) = match self.waves.first() {
            Some(Wave { batch, .. }) => (batch.bodies.start, batch.joints.start),
            None => (self.bodies.len(), self.joints.len()),
        };
        Batch { bodies: 0..bodies, joints: 0..joints }
    }

    /// What is in the world during a frame. The first frame is 1.
    pub fn present(&self, frame: usize) -> impl Iterator<Item = Batch> {
        let mut first = self.first_batch();
        first.bodies.end -= usize::from(self.last_removed_after.is_some_and(|last| frame > last));
        let is_here = move |wave: &&Wave| wave.frames.contains(&frame);
        [first].into_iter().chain(self.waves.iter().filter(is_here).map(|wave| wave.batch.clone()))
    }
}

/// Bodies and joints that are added together, as runs of the scene's lists.
#[derive(Clone, Serialize, Deserialize)]
pub struct Batch {
    pub bodies: Range<usize>,
    pub joints: Range<usize>,
}

/// A batch that is in the world for some frames only. Its joints hold none but its own bodies.
#[derive(Clone, Serialize, Deserialize)]
pub struct Wave {
    pub batch: Batch,
    pub frames: Range<usize>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Shape {
    Ball {
        radius: f32,
    },
    Cuboid {
        half_extents: [f32; 3],
    },
    /// In 2D only: a cuboid away from its body's origin.
    OffsetCuboid {
        half_extents: [f32; 2],
        centre: [f32; 2],
    },
    /// Along y.
    Capsule {
        half_length: f32,
        radius: f32,
    },
    /// In 2D only.
    RoundedCuboid {
        half_extents: [f32; 2],
        radius: f32,
    },
    /// The scene's geometry of this index.
    Geometry(usize),
    /// The scene's compound of this index.
    Compound(usize),
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Geometry {
    Hull(Vec<[f32; 3]>),
    /// In 3D only. The triangles go anticlockwise round its front.
    Mesh(Vec<[f32; 3]>, Vec<[u32; 3]>),
    /// In 2D only: a closed chain that goes clockwise, and keeps bodies inside it.
    Ring(Vec<[f32; 3]>),
    /// In 2D only. It is solid from both sides.
    Segment([[f32; 3]; 2]),
}

impl Geometry {
    pub fn points(&self) -> &[[f32; 3]] {
        match self {
            Self::Hull(points) | Self::Mesh(points, _) | Self::Ring(points) => points,
            Self::Segment(ends) => ends,
        }
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Pose {
    pub position: [f32; 3],
    /// A unit quaternion: x, y, z, w.
    pub rotation: [f32; 4],
}

impl Pose {
    pub fn new(position: impl Into<[f32; 3]>, rotation: impl Into<[f32; 4]>) -> Self {
        Self { position: position.into(), rotation: rotation.into() }
    }

    pub fn planar([x, y]: [f32; 2], angle: f32) -> Self {
        let (sin, cos) = (angle / 2.0).sin_cos();
        Self { position: [x, y, 0.0], rotation: [0.0, 0.0, sin, cos] }
    }

    /// The turn about z.
    pub fn angle(&self) -> f32 {
        2.0 * self.rotation[2].atan2(self.rotation[3])
    }

    /// Its x, y and z axes.
    pub fn axes(&self) -> [[f32; 3]; 3] {
        Vec3::AXES.map(|axis| (Quat::from_array(self.rotation) * axis).into())
    }

    /// Where a frame that is given in this one lies in the world.
    pub fn compose(&self, local: &Self) -> Self {
        let turn = Quat::from_array(self.rotation);
        let position = turn * Vec3::from(local.position) + Vec3::from(self.position);
        Self::new(position, turn * Quat::from_array(local.rotation))
    }

    pub fn inverse(&self) -> Self {
        let back = Quat::from_array(self.rotation).inverse();
        Self::new(back * -Vec3::from(self.position), back)
    }
}
