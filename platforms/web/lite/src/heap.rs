//! An allocator that never frees. Only a few lists allocate, each keeps its room for good, and each
//! grows by a factor; so what they leave behind is a small multiple of what they hold.

use core::alloc::{GlobalAlloc, Layout};
use core::arch::wasm32::{memory_grow, memory_size};
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

const PAGE: usize = 1 << 16;

/// The number of bytes that are free at the end of the memory.
struct Bump(AtomicUsize);

#[global_allocator]
static HEAP: Bump = Bump(AtomicUsize::new(0));

// SAFETY: each block is aligned, lies in pages that this has added to the memory, and follows the
// last. Nothing else grows the memory, and the module has one thread.
unsafe impl GlobalAlloc for Bump {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let (free, needed) = (self.0.load(Relaxed), layout.size() + layout.align());
        let start = (memory_size(0) * PAGE).wrapping_sub(free);
        let pages = needed.saturating_sub(free).div_ceil(PAGE);
        if memory_grow(0, pages) == usize::MAX {
            return core::ptr::null_mut();
        }
        self.0.store(free + pages * PAGE - needed, Relaxed);
        start.next_multiple_of(layout.align()) as *mut u8
    }

    unsafe fn dealloc(&self, _: *mut u8, _: Layout) {}
}
