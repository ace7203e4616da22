//! What the runner asks of a worker, and what it gets back.

use serde::{Deserialize, Serialize};

use crate::{Pose, Scene, Walked};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Entrant {
    Ishigaki(Variant),
    Rapier,
    /// Box2D or Box3D, as the scene demands.
    Box,
}

/// One departure from ishigaki's default settings, or none.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Variant {
    Default,
    TopDown,
    BottomUp,
    Mortared,
    /// Resting loads are solved before the first frame.
    Settled,
    /// The cap on refinement is 0.
    Unrefined,
    /// Its work is cut for sixteen threads, and done by one.
    Shared,
}

#[derive(Serialize, Deserialize)]
pub struct Job {
    pub entrant: Entrant,
    pub scene: Scene,
    pub threads: usize,
    pub sleeping: bool,
    pub frames: usize,
    /// Tensile and shear strength in pascals, for [`Variant::Mortared`].
    pub mortar: [f32; 2],
    /// Whether to read every pose after every frame, for the `worst_` figures.
    pub watched: bool,
    /// Whether to time a save and a restore after every turn.
    pub snapshots: bool,
}

impl Job {
    /// How many frames a worker steps before the next has the processor. Short turns spread any
    /// disturbance over all engines; long ones let each keep its caches warm.
    pub const FRAMES_A_TURN: usize = 20;

    pub fn turns(&self) -> usize {
        self.frames.div_ceil(Self::FRAMES_A_TURN)
    }
}

/// Times are in seconds and lengths in metres.
#[derive(Default, Serialize, Deserialize)]
pub struct Outcome {
    pub build_time: f64,
    pub frame_times: Vec<f64>,
    /// [`Engine::stage_times`](crate::Engine::stage_times), summed over all frames; zero for a peer.
    pub stage_times: [f64; 5],
    pub peak_heap: usize,
    /// Counted at the end of each turn.
    pub censuses: Vec<Census>,
    pub final_poses: Vec<Pose>,
    /// The farthest that any body ever was from its start.
    pub worst_excursion: f32,
    pub worst_joint_gap: f32,
    /// The fastest that any body moved in the last second, in m/s.
    pub worst_final_speed: f32,
    pub snapshots: Vec<Snapshot>,
    /// The sum of the fractions at which the casts ended.
    pub cast_fractions: f64,
    pub walked: Walked,
    /// The hits that were reported, in all frames.
    pub hits: usize,
}

/// Counts, each by the engine's own idea of touching and of sleep.
#[derive(Serialize, Deserialize)]
pub struct Census {
    /// Those with an awake body.
    pub touching_pairs: usize,
    pub awake_bodies: usize,
}

#[derive(Serialize, Deserialize)]
pub struct Snapshot {
    pub bytes: usize,
    pub save_and_restore_time: f64,
    /// As bytes: all of it, and the scene alone.
    pub stored: [Stored; 2],
}

#[derive(Serialize, Deserialize)]
pub struct Stored {
    pub bytes: usize,
    pub write_time: f64,
    pub read_time: f64,
}
