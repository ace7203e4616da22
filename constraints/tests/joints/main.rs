//! Joints under the impulse solver, checked against mechanics.

/// Runs each function, which is generic over the dimension, as a test in 2D and in 3D.
macro_rules! in_both_dimensions {
    ($($test:ident),* $(,)?) => {
        mod d2 {
            $(#[test] fn $test() { super::$test::<ishigaki_core::D2>(); })*
        }
        mod d3 {
            $(#[test] fn $test() { super::$test::<ishigaki_core::D3>(); })*
        }
    };
}

mod balls;
mod breaking;
mod forces;
mod gears;
mod hinges;
mod locks;
mod own;
mod properties;
mod pulleys;
mod references;
mod rig;
mod seam;
mod servos;
mod settings;
mod sliders;
mod springs;
mod structures;
mod swings;
mod wheels;
mod winding;
