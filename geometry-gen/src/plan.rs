//! The one iterator behind every structure: courses from the bottom, each made of rows.

use crate::Brick;
use core::fmt::Debug;
use ishigaki_core::Dim;

/// A structure whose parameters have been checked.
pub(crate) trait Plan<D: Dim>: Clone {
    /// A line or ring of bricks, and how much of it has been laid.
    type Row: Clone;

    /// The number of courses, merlons and domes included.
    fn courses(&self) -> u32;

    /// The start of a row, or `None` past the last row of the course.
    fn row(&self, course: u32, index: u32) -> Option<Self::Row>;

    /// The next brick of a row.
    fn lay(&self, course: u32, row: &mut Self::Row) -> Option<Brick<D>>;

    /// Counts by a dry run, so that the count cannot disagree with the bricks.
    fn into_bricks(self) -> impl ExactSizeIterator<Item = Brick<D>> + Clone + Debug {
        let row = self.row(0, 0);
        let mut bricks = Bricks::<D, Self> { plan: self, course: 0, index: 0, row, left: 0 };
        bricks.left = bricks.clone().count();
        bricks
    }
}

#[derive(Clone)]
struct Bricks<D: Dim, P: Plan<D>> {
    plan: P,
    course: u32,
    index: u32,
    row: Option<P::Row>,
    left: usize,
}

impl<D: Dim, P: Plan<D>> Iterator for Bricks<D, P> {
    type Item = Brick<D>;

    fn next(&mut self) -> Option<Brick<D>> {
        loop {
            if let Some(row) = &mut self.row {
                if let Some(brick) = self.plan.lay(self.course, row) {
                    self.left = self.left.saturating_sub(1);
                    return Some(brick);
                }
                self.index += 1;
            } else if self.course + 1 < self.plan.courses() {
                (self.course, self.index) = (self.course + 1, 0);
            } else {
                return None;
            }
            self.row = self.plan.row(self.course, self.index);
        }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left, Some(self.left))
    }
}

impl<D: Dim, P: Plan<D>> Debug for Bricks<D, P> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Bricks").field("left", &self.left).finish_non_exhaustive()
    }
}

impl<D: Dim, P: Plan<D>> ExactSizeIterator for Bricks<D, P> {}
