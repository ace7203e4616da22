//! Counts the bytes that Rust and C code have asked for and not given back.

use std::alloc::{GlobalAlloc, Layout, System};
use std::ffi::c_void;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

static LIVE: AtomicUsize = AtomicUsize::new(0);
static PEAK: AtomicUsize = AtomicUsize::new(0);

pub fn live() -> usize {
    LIVE.load(Relaxed)
}

/// The most that was live at once since the last call.
pub fn take_peak() -> usize {
    PEAK.swap(live(), Relaxed)
}

fn count(added: usize, removed: usize) {
    let change = added.wrapping_sub(removed);
    PEAK.fetch_max(LIVE.fetch_add(change, Relaxed).wrapping_add(change), Relaxed);
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: every call goes to `System` unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size(), 0);
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(layout.size(), 0);
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(size, layout.size());
        unsafe { System.realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(0, layout.size());
        unsafe { System.dealloc(block, layout) }
    }
}

/// A counted block for C code. C frees by pointer alone, so the layout is kept just before the
/// block, in a header that is not counted.
pub fn c_allocate(size: usize, alignment: usize) -> *mut c_void {
    let header = alignment.max(size_of::<Layout>());
    let layout = Layout::from_size_align(header + size, header).expect("a valid alignment");
    count(size, 0);
    // SAFETY: the layout is not empty, and its header has the size and alignment of a `Layout`.
    unsafe {
        let start = System.alloc(layout);
        if start.is_null() {
            std::alloc::handle_alloc_error(layout);
        }
        start.add(header).cast::<Layout>().sub(1).write(layout);
        start.add(header).cast()
    }
}

/// # Safety
///
/// `block` is null, or came from [`c_allocate`] and has not been freed.
pub unsafe extern "C" fn c_free(block: *mut c_void) {
    if !block.is_null() {
        // SAFETY: `c_allocate` put the layout there, in a header as long as the alignment.
        unsafe {
            let layout = block.cast::<Layout>().sub(1).read();
            count(0, layout.size() - layout.align());
            System.dealloc(block.cast::<u8>().sub(layout.align()), layout);
        }
    }
}
