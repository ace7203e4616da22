//! The character controller.
