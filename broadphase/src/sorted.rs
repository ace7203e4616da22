//! Finding all the boxes in a region, for a caller that will not stop early.
//!
//! Whether a bucket is empty, a list ends or a box overlaps is unpredictable, and a mispredicted
//! branch costs more than the test does. So this is branchless: a value is always written to the
//! end of a list, and the answer decides whether the list grows.

use crate::cells::{BUCKET, Cells, END, Layout};
use crate::count_work;
use crate::query::overlap;
use core::ops::ControlFlow::Continue;
use ishigaki_core::storage::{Storage, sort_by_key};
use ishigaki_core::{Aabb, Dim};

/// How many buckets are walked side by side, and how many hits are handed over at a time.
const BATCH: usize = 64;

/// The next proxy in a bucket, and the key of the cell that is wanted from it.
type Walk = (u32, u32);

impl<D: Dim, S: Storage, L: Layout<D>> Cells<D, S, L> {
    #[inline]
    pub fn sorted_query(
        &self,
        region: &Aabb<D>,
        mut keep: impl FnMut(u32) -> bool,
        found: &mut [u32],
    ) -> usize {
        let mut count = 0;
        self.query_in_batches(region, &mut |hits| {
            for &proxy in hits.iter().filter(|&&proxy| keep(proxy)) {
                if let Some(slot) = found.get_mut(count) {
                    *slot = proxy;
                }
                count += 1;
            }
        });
        let listed = count.min(found.len());
        sort_by_key(&mut found[..listed], |&proxy| proxy);
        count
    }

    fn query_in_batches(&self, region: &Aabb<D>, visit: &mut dyn FnMut(&[u32])) {
        let (mut walks, mut len, buckets) = ([(0, 0); BATCH], 0, &*self.buckets);
        for index in 0..self.used {
            let Some(block) = self.block_if_cheaper(index, region) else {
                let _ = self.each(index, None, |proxy, entry| {
                    if overlap(&entry.bounds, region) {
                        visit(&[proxy]);
                    }
                    Continue(())
                });
                continue;
            };
            let (corner, strides) = self.key(index, block.low);
            let count = |axis: usize| block.high[axis] - block.low[axis] + 1;
            for z in 0..count(2) {
                for y in 0..count(1) {
                    let mut key = corner.wrapping_add(z * strides[2] + y * strides[1]);
                    for _ in 0..count(0) {
                        count_work();
                        let head = *buckets.get(L::bucket(key, buckets.len())).unwrap_or(&END);
                        walks[len % BATCH] = (head, key);
                        len += usize::from(head != END);
                        if len == BATCH {
                            self.finish_walks(&mut walks, core::mem::take(&mut len), region, visit);
                        }
                        key = key.wrapping_add(strides[0]);
                    }
                }
            }
        }
        self.finish_walks(&mut walks, len, region, visit);
    }

    /// Takes a step of each of the first `len` walks in turn, round a ring, until all have ended.
    #[inline(never)]
    fn finish_walks(
        &self,
        walks: &mut [Walk; BATCH],
        len: usize,
        region: &Aabb<D>,
        visit: &mut dyn FnMut(&[u32]),
    ) {
        let (entries, region) = (&*self.entries, *region);
        let (mut front, mut back, mut hits) = (0, len, [0; BATCH]);
        while front != back {
            let mut count = 0;
            while front != back && count < BATCH {
                count_work();
                let (proxy, key) = walks[front % BATCH];
                front += 1;
                let Some(entry) = entries.get(proxy as usize) else { continue };
                walks[back % BATCH] = (entry.next[BUCKET], key);
                back += usize::from(entry.next[BUCKET] != END);
                hits[count] = proxy;
                count += usize::from((entry.key == key) & overlap(&entry.bounds, &region));
            }
            visit(&hits[..count]);
        }
    }
}
