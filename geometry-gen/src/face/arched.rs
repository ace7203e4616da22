//! Adds the stones of arches to a plan that leaves room for them.

use crate::Stone;
use crate::plan::Plan;
use core::fmt::Debug;
use core::marker::PhantomData;
use ishigaki_core::Dim;

/// A plan's wedge stone of a course, by its index in that course.
type Voussoir<D, P> = fn(&P, u32, usize) -> Option<Stone<D>>;

/// The pieces of `plan`, with each course led by its wedge stones.
pub(crate) fn with_voussoirs<D: Dim, Piece: Clone + Into<Stone<D>>, P: Plan<Piece>>(
    plan: P,
    voussoir: Voussoir<D, P>,
) -> impl ExactSizeIterator<Item = Stone<D>> + Clone + Debug {
    Arched { plan, voussoir, piece: PhantomData }.into_bricks()
}

#[derive(Clone)]
struct Arched<D: Dim, Piece, P> {
    plan: P,
    voussoir: Voussoir<D, P>,
    piece: PhantomData<Piece>,
}

#[derive(Clone)]
enum Row<R> {
    Voussoirs { laid: usize },
    Wall(R),
}

impl<D: Dim, Piece: Clone + Into<Stone<D>>, P: Plan<Piece>> Plan<Stone<D>> for Arched<D, Piece, P> {
    type Row = Row<P::Row>;

    fn courses(&self) -> u32 {
        self.plan.courses()
    }

    fn row(&self, course: u32, index: u32) -> Option<Self::Row> {
        match index.checked_sub(1) {
            Some(index) => self.plan.row(course, index).map(Row::Wall),
            None => Some(Row::Voussoirs { laid: 0 }),
        }
    }

    fn lay(&self, course: u32, row: &mut Self::Row) -> Option<Stone<D>> {
        match row {
            Row::Voussoirs { laid } => {
                (self.voussoir)(&self.plan, course, *laid).inspect(|_| *laid += 1)
            }
            Row::Wall(row) => self.plan.lay(course, row).map(Into::into),
        }
    }
}
