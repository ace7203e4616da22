//! What the programs in `src/bin` share: the board, and the scene that is measured on it.
#![no_std]

pub mod board;
pub mod lean;
pub mod stacks;
