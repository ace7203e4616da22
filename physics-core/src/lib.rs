//! The maths, shapes, storage and stage traits that the ishigaki physics crates share.
#![no_std]
