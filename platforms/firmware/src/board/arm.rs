//! Cortex-M.

use cortex_m::peripheral::{SYST, syst::SystClkSource};
pub use cortex_m_rt::entry;

/// QEMU runs an instruction a nanosecond, and clocks SysTick at 25 MHz. On a real chip a tick is a
/// cycle: make this 1.
const INSTRUCTIONS_PER_TICK: usize = 40;
/// SysTick has 24 bits.
const FULL: u32 = 0x00ff_ffff;

/// Runs `work`, and returns its result and the instructions that it took, to within 40.
pub fn count_instructions<T>(work: impl FnOnce() -> T) -> (T, usize) {
    // SAFETY: nothing else uses SysTick.
    let mut timer = unsafe { cortex_m::Peripherals::steal() }.SYST;
    timer.set_clock_source(SystClkSource::Core);
    timer.set_reload(FULL);
    timer.clear_current();
    timer.enable_counter();
    let start = SYST::get_current();
    let result = work();
    let ticks = start.wrapping_sub(SYST::get_current()) & FULL;
    (result, ticks as usize * INSTRUCTIONS_PER_TICK)
}

/// Without this a fault, such as a stack overflow, would hang.
#[cortex_m_rt::exception(trampoline = false)]
unsafe fn HardFault() -> ! {
    super::exit(false)
}
