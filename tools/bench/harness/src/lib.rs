//! What the runner and its workers share: scenes as plain data, and the loop that times an engine.

mod body;
pub mod heap;
mod job;
mod joint;
mod measure;
mod scene;
mod walker;
pub mod wire;

pub use body::{Body, Drive};
pub use job::{Census, Entrant, Job, Outcome, Snapshot, Stored, Variant};
pub use joint::{Joint, JointKind, Motor, Spring};
pub use measure::{Engine, measure};
pub use scene::{Batch, FRAME_SECONDS, Geometry, Pose, Scene, Shape, Wave};
pub use walker::{Stance, Walked, Walker};

/// Any error that ends a run.
pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;
