//! A scene that belongs to no engine. A 2D scene lies in the plane z = 0.

use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use crate::{Joint, Walker};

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
    pub bodies: Vec<Body>,
    pub joints: Vec<Joint>,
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
            bodies: Vec::new(),
            joints: Vec::new(),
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

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Shape {
    Ball {
        radius: f32,
    },
    Cuboid {
        half_extents: [f32; 3],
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
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Geometry {
    Hull(Vec<[f32; 3]>),
    /// In 3D only. The triangles go anticlockwise round its front.
    Mesh(Vec<[f32; 3]>, Vec<[u32; 3]>),
    /// In 2D only: a closed chain that goes clockwise, and keeps bodies inside it.
    Ring(Vec<[f32; 3]>),
}

/// How a kinematic body moves: it turns about z, and sways along x as `reach × sin(rate × t)`.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Drive {
    pub spin: f32,
    pub reach: f32,
    pub rate: f32,
    pub is_frictionless: bool,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Body {
    pub shape: Shape,
    pub pose: Pose,
    pub velocity: [f32; 3],
    /// `None` for a fixed or kinematic body.
    pub density: Option<f32>,
    pub drive: Option<Drive>,
    /// Linear and angular: the rates at which its speeds decay, in 1/s.
    pub damping: [f32; 2],
}

impl Body {
    pub fn friction(&self, scene: &Scene) -> f32 {
        if self.drive.is_some_and(|drive| drive.is_frictionless) { 0.0 } else { scene.friction }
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
