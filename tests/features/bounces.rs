//! Impacts, against the laws of impact.
