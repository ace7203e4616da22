//! The methods of a world, but for its step. Each checks all that it is given before it changes
//! anything, and then calls on the parts.

mod blast;
mod bodies;
mod body_mut;
mod body_ref;
mod casts;
mod contact_info;
mod events;
mod exclusions;
mod filter;
mod geometry;
mod hash;
mod joint_ref;
mod joints;
mod loads;
mod mass;
mod mortar;
mod neighbors;
mod outline;
mod preflight;
mod queries;
mod saving;
mod settings;
mod shapes;
mod sleep;
mod snapshot;
mod sticking;
mod targets;
mod upkeep;

pub use body_mut::BodyMut;
pub use body_ref::BodyRef;
pub use casts::Hit;
pub(crate) use casts::rounding;
pub use contact_info::ContactInfo;
pub use filter::Filter;
pub use joint_ref::JointRef;
pub use loads::Load;
pub(crate) use neighbors::{Neighbor, Neighbors};
pub use outline::Segment;
pub use preflight::Finding;
pub use queries::{Overlap, ShapeContact};
pub use saving::{Loaded, Saving};
pub use snapshot::Snapshot;
