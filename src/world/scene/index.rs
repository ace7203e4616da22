//! One type of index for each table, so that one cannot be used in another's place.

use core::marker::PhantomData;

/// The number of a slot in a table. The stage traits take it as a bare `u32`.
pub trait Slot: Copy + Eq {
    /// No slot: the end of a list, or the world itself as one end of a joint. No table has it, so
    /// looking it up gives `None` with no test of its own.
    const NONE: Self;

    fn new(number: u32) -> Self;

    fn number(self) -> u32;
}

macro_rules! slots {
    ($($name:ident),*) => {$(
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
        pub struct $name(pub u32);

        impl Slot for $name {
            const NONE: Self = Self(u32::MAX);

            #[inline(always)]
            fn new(number: u32) -> Self {
                Self(number)
            }

            #[inline(always)]
            fn number(self) -> u32 {
                self.0
            }
        }
    )*};
}

slots!(BodyIndex, ShapeIndex, PairIndex, ContactIndex, JointIndex);

/// The two bodies of a contact or a joint, which the solver knows by number.
#[inline(always)]
pub fn bodies_at([a, b]: [u32; 2]) -> [BodyIndex; 2] {
    [BodyIndex(a), BodyIndex(b)]
}

/// One of the two ends of a pair or a joint. Each end is a link in the list of its shape or body.
#[derive(Clone, Copy, PartialEq)]
pub struct End<I> {
    /// The index times two, plus the side.
    packed: u32,
    of: PhantomData<I>,
}

ishigaki_core::flat!(impl[I] End<I> { packed });

impl<I: Slot> End<I> {
    /// The end of a list. Its index is past every table.
    pub const NONE: Self = Self { packed: u32::MAX, of: PhantomData };

    #[inline(always)]
    pub fn new(index: I, side: usize) -> Self {
        Self { packed: 2 * index.number() + side as u32, of: PhantomData }
    }

    #[inline(always)]
    pub fn index(self) -> I {
        I::new(self.packed / 2)
    }

    /// 0 or 1.
    #[inline(always)]
    pub fn side(self) -> usize {
        self.packed as usize % 2
    }
}
