//! Saving a world as bytes, and loading it.

mod bad_bytes;
mod fair;
mod files;
mod forgery;
mod resuming;
