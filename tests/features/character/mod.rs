//! The character controller. Most scenes are played as they are, far from the origin, tilted and scaled,
//! and on a mesh, on whole boxes and on flush tiles.

mod bodies;
mod jumping;
mod platforms;
mod rig;
mod state;
mod walking;
