//! A slice whose items several threads change, never the same one at once.
#![allow(unsafe_code)]

use super::{Executor, Stage, Stages, run_stages};
use core::marker::PhantomData;
use core::ops::Range;

/// A mutable slice that can be copied to other threads. Its users prove that accesses are disjoint.
pub struct Shared<'a, T> {
    start: *mut T,
    len: usize,
    borrow: PhantomData<&'a mut [T]>,
}

impl<T> Clone for Shared<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}
impl<T> Copy for Shared<'_, T> {}

// SAFETY: all access is through unsafe methods whose callers rule out races.
unsafe impl<T: Send + Sync> Sync for Shared<'_, T> {}

impl<'a, T> Shared<'a, T> {
    /// Shares `items` for as long as they are borrowed.
    #[inline(always)]
    pub fn new(items: &'a mut [T]) -> Self {
        Self { start: items.as_mut_ptr(), len: items.len(), borrow: PhantomData }
    }

    /// # Safety
    /// `index` is in bounds.
    #[inline(always)]
    pub unsafe fn pointer(self, index: usize) -> *mut T {
        debug_assert!(index < self.len);
        // SAFETY: the caller's promise.
        unsafe { self.start.add(index) }
    }

    /// # Safety
    /// Nothing changes the slice while the result lives.
    #[inline(always)]
    pub unsafe fn all(self) -> &'a [T] {
        // SAFETY: the caller's promise.
        unsafe { core::slice::from_raw_parts(self.start, self.len) }
    }

    /// The part of `range` that is in bounds.
    ///
    /// # Safety
    /// Nothing else touches those items while the result lives.
    #[inline(always)]
    pub unsafe fn part(self, range: Range<usize>) -> &'a mut [T] {
        let end = range.end.min(self.len);
        let start = range.start.min(end);
        // SAFETY: in bounds, and exclusive by the caller's promise.
        unsafe { core::slice::from_raw_parts_mut(self.start.add(start), end - start) }
    }
}

/// Calls `work` on disjoint chunks of two parallel arrays, each with the range that it covers and
/// at least `grain` long.
pub fn for_each_chunk<A: Send + Sync, B: Send + Sync>(
    executor: &dyn Executor,
    (first, second): (&mut [A], &mut [B]),
    grain: usize,
    work: impl Fn(Range<u32>, &mut [A], &mut [B]) + Sync,
) {
    struct Chunks<'a, A, B, F>(Shared<'a, A>, Shared<'a, B>, usize, F);

    impl<A: Send + Sync, B: Send + Sync, F: Fn(Range<u32>, &mut [A], &mut [B]) + Sync> Stages
        for Chunks<'_, A, B, F>
    {
        fn phases(&self) -> usize {
            1
        }

        fn stages(&self, _: usize) -> usize {
            1
        }

        fn size(&self, _: Stage) -> (usize, usize) {
            (self.0.len, self.2)
        }

        unsafe fn work(&self, _: Stage, range: Range<usize>) {
            // SAFETY: each item is given out once.
            let (first, second) =
                unsafe { (self.0.part(range.clone()), self.1.part(range.clone())) };
            self.3(range.start as u32..range.end as u32, first, second);
        }
    }

    run_stages(executor, &Chunks(Shared::new(first), Shared::new(second), grain, work));
}
