//! How deep the stack has been: paint it, and later look for the lowest word that has changed.

const PAINT: u32 = 0x5afe_57ac;
/// Words left unpainted below a local variable, for the frame that does the painting.
const OWN_FRAME: usize = 32;

unsafe extern "C" {
    /// The end of the statics, which is as low as the stack can go.
    static mut __sheap: u32;
    static _stack_start: u32;
}

/// Marks the unused stack. Call it first, with interrupts off.
#[inline(never)]
pub fn paint_stack() {
    let local = 0u32;
    let top = (&raw const local).wrapping_sub(OWN_FRAME).addr();
    let mut word = &raw mut __sheap;
    while word.addr() < top {
        // SAFETY: there is no heap, so nothing lives between the statics and the stack pointer.
        unsafe { word.write_volatile(PAINT) };
        word = word.wrapping_add(1);
    }
}

/// The most bytes of stack that have been in use since [`paint_stack`].
pub fn stack_high_water() -> usize {
    let mut word = &raw const __sheap;
    // SAFETY: this is RAM, and the paint ends below the frames that are in use.
    while unsafe { word.read_volatile() } == PAINT {
        word = word.wrapping_add(1);
    }
    (&raw const _stack_start).addr() - word.addr()
}
