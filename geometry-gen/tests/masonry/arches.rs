//! arches
