//! 32-bit RISC-V.

use riscv::register::minstret;
pub use riscv_rt::entry;

/// Runs `work`, and returns its result and the instructions that it took.
pub fn count_instructions<T>(work: impl FnOnce() -> T) -> (T, usize) {
    let start = minstret::read();
    let result = work();
    (result, minstret::read().wrapping_sub(start))
}

/// Without this a fault, such as a stack overflow, would hang.
#[unsafe(export_name = "ExceptionHandler")]
extern "C" fn fault(_: &riscv_rt::TrapFrame) -> ! {
    super::exit(false)
}
