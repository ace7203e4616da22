//! Flush shapes are one surface.
