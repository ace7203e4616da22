//! Sensors and touches follow the path that a body takes.
