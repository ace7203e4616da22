//! The one iterator behind every structure: courses from the bottom, each made of rows.

use core::fmt::Debug;

/// A structure whose parameters have been checked. A `Piece` is a brick or a stone.
pub(crate) trait Plan<Piece: Clone>: Clone {
    /// A line or ring of bricks, and how much of it has been laid.
    type Row: Clone;

    /// The number of courses, merlons and domes included.
    fn courses(&self) -> u32;

    /// The start of a row, or `None` past the last row of the course.
    fn row(&self, course: u32, index: u32) -> Option<Self::Row>;

    /// The next brick of a row.
    fn lay(&self, course: u32, row: &mut Self::Row) -> Option<Piece>;

    /// Counts by a dry run, so that the count cannot disagree with the bricks.
    fn into_bricks(self) -> impl ExactSizeIterator<Item = Piece> + Clone + Debug {
        let row = self.row(0, 0);
        let mut bricks = Bricks::<Piece, Self> { plan: self, course: 0, index: 0, row, left: 0 };
        bricks.left = bricks.clone().count();
        bricks
    }
}

#[derive(Clone)]
struct Bricks<Piece: Clone, P: Plan<Piece>> {
    plan: P,
    course: u32,
    index: u32,
    row: Option<P::Row>,
    left: usize,
}

impl<Piece: Clone, P: Plan<Piece>> Iterator for Bricks<Piece, P> {
    type Item = Piece;

    fn next(&mut self) -> Option<Piece> {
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

impl<Piece: Clone, P: Plan<Piece>> Debug for Bricks<Piece, P> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Bricks").field("left", &self.left).finish_non_exhaustive()
    }
}

impl<Piece: Clone, P: Plan<Piece>> ExactSizeIterator for Bricks<Piece, P> {}
