//! Motion that dies away does not reach the subnormal numbers, which some processors are slow on.
#![cfg(target_arch = "x86_64")]
#![allow(unsafe_code)]

use crate::scene::*;
use ishigaki::math::Vector;
use ishigaki::{Body, D2, D3, Dim, Growable, Shape, World};
use std::hint::black_box;

/// The bit of the SSE status register that an instruction sets if an operand is subnormal.
const SUBNORMAL_OPERAND: u32 = 1 << 1;

/// Whether there has been such an instruction since the last call.
fn take_flag() -> bool {
    let mut status = 0u32;
    // SAFETY: it clears one flag of the register, and changes no mode.
    unsafe {
        std::arch::asm!("stmxcsr [{}]", in(reg) &raw mut status);
        std::arch::asm!("ldmxcsr [{}]", in(reg) &(status & !SUBNORMAL_OPERAND));
    }
    status & SUBNORMAL_OPERAND != 0
}

fn steps_with_subnormals<D: Dim>() -> Outcome {
    let (right, up) = (D::Vector::axis(0), D::Vector::axis(1));
    let mut world = World::<D, Growable>::new();
    world.set_sleeping(false);
    world.add_body(Body::fixed(Shape::half_space(up)))?;
    let cube = Body::dynamic(Shape::cuboid(D::Vector::splat(0.5)));
    for level in [0.5, 1.5, 2.5, 3.5, 4.5] {
        world.add_body(cube.at(up * level))?;
    }
    let adrift = cube.at(up * 9.0).velocity(right).angular_velocity(D::Angular::splat(1.0));
    world.add_body(adrift.gravity_scale(0.0).damping(3.0, 3.0))?;

    let mut count = 0;
    for _ in 0..2400 {
        take_flag();
        world.step(1.0 / 60.0)?;
        count += u32::from(take_flag());
    }
    assert!(count <= 24, "{count} steps of 2,400");
    Ok(())
}

#[test]
fn a_stack_and_a_damped_body_use_them_in_at_most_one_step_of_a_hundred() -> Outcome {
    black_box(black_box(1e-40f32) * 2.0);
    assert!(take_flag(), "the processor does not report them");
    steps_with_subnormals::<D2>().and(steps_with_subnormals::<D3>())
}
