//! Physics.
#![no_std]
