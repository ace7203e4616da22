//! A sequential-impulse solver for contacts and joints, on SIMD lanes and threads.
//!
//! Three things are kept apart: the *scheme* says how many substeps and sweeps a step has, the
//! *schedule* says in what order a sweep visits the contacts and which of them may be solved at
//! once, and the *kernels* solve them. Results are the same for any number of lanes or threads.
//! Wider lanes come with the `simd` and `std` features of `ishigaki-core`, and threads with its
//! `parallel`.
//!
//! The method is Erin Catto's soft step. Each substep integrates velocities, warm-starts, solves
//! with a bias that pushes overlaps apart, integrates positions, and relaxes. To read the source,
//! start at `plan/sequence.rs`, which lists those phases, and `normal_row.rs`.
//!
//! ```
//! use ishigaki_core::{glam::Vec2, joint::JointLink, storage::Fixed, *};
//! use ishigaki_solver::{ImpulseSolver, NoJoint};
//!
//! // A ball on the ground, and the contact that a narrowphase would find.
//! let mass = Shape::<D2>::ball(0.5).mass_properties(1.0);
//! let ball = RigidBody::new(&Pose::at(Vec2::Y * 0.5), &mass);
//! let mut bodies = [ball, RigidBody::new(&Pose::IDENTITY, &MassProperties::NONE)];
//! let mut manifold = Manifold::new(Vec2::NEG_Y, 0.0);
//! manifold.push(Vec2::NEG_Y * 0.5, 0.0, 0);
//! let mut contacts = [Contact::new([0, 1])];
//! contacts[0].set_manifold(&manifold, Vec2::NEG_Y * 0.5);
//!
//! let mut solver = ImpulseSolver::<D2, Fixed<2, 1>>::new();
//! let joints: &mut [JointLink<D2, NoJoint>] = &mut [];
//! for _ in 0..60 {
//!     solver.solve(SolveContext::new(1.0 / 60.0, Vec2::NEG_Y * 9.81, &mut bodies, &mut contacts, joints))?;
//! }
//! assert!((contacts[0].load() / (mass.mass * 9.81) - 1.0).abs() < 0.01);
//! # Ok::<(), Error>(())
//! ```
#![no_std]

mod contacts;
mod integrate;
mod joints;
mod motion;
mod normal_row;
pub mod particles;
mod parts;
mod plan;
mod schedule;
mod scheme;
mod solver;
mod wide;
mod workspace;

#[cfg(test)]
mod sequential_tests;

pub use joints::NoJoint;
pub use scheme::Preset;
pub use solver::ImpulseSolver;
