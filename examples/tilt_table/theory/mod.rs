//! What mechanics says of rigid masonry, worked out with no use of the engine.

mod limit_analysis;
mod rocking;

pub use limit_analysis::{Block, greatest_slope, lune_arch};
pub use rocking::RockingBlock;
