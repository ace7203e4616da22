//! What a `World` promises, checked against mechanics. Most tests are written once and run in both
//! dimensions; in 3D they play out in the plane z = 0.

// Expected values need not have the same bits everywhere.
#![allow(clippy::disallowed_methods)]

#[macro_use]
mod support;

mod arches;
mod assemblies;
mod bodies;
mod bounces;
mod buildings;
mod casts;
mod character;
mod conveyors;
mod determinism;
mod editing;
mod events;
mod filtering;
mod geometry;
mod hard_cases;
mod heaps;
mod hulls;
mod joints;
mod lean;
mod limits;
mod loads;
mod machines;
mod materials;
mod meshes;
mod mortar;
mod own_stages;
mod partial_sleep;
mod paths;
mod preflight;
mod queries;
mod reading;
mod refinement;
mod rigidity;
mod seams;
mod shapes;
mod standing;
mod sticking;
mod stiffness;
mod tunneling;
