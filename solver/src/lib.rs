//! A sequential-impulse solver for contacts and joints, on SIMD lanes and threads.
#![no_std]
