//! Where things are kept: on the heap, or inline with capacities chosen at compile time.

mod bit_set;
mod bits;
mod buffer;
mod sort;
mod words;

pub use bits::{Bits, BitsIter};
#[cfg(feature = "alloc")]
#[doc(hidden)]
pub use buffer::Heap;

use words::InlineWords;
#[doc(hidden)]
pub use {
    bit_set::BitSet,
    buffer::{Buffer, Inline, Item},
    sort::sort_by_key,
    words::Words,
};

use crate::sealed::Sealed;

/// [`Fixed`] or `Growable`. Each [`Capacity`](crate::Capacity) is a limit of the former.
pub trait Storage: Sealed + Send + Sync + 'static {
    /// Holds one `T` for each body.
    #[doc(hidden)]
    type Bodies<T: Item>: Buffer<T>;
    /// Holds one `T` for each shape.
    #[doc(hidden)]
    type Shapes<T: Item>: Buffer<T>;
    /// Holds one `T` for each pair of shapes that are near each other.
    #[doc(hidden)]
    type Pairs<T: Item>: Buffer<T>;
    /// Holds one `T` for each joint.
    #[doc(hidden)]
    type Joints<T: Item>: Buffer<T>;
    /// Holds one `T` for each event of a step.
    #[doc(hidden)]
    type Events<T: Item>: Buffer<T>;
    /// Holds one `T` for each hull, outline or mesh.
    #[doc(hidden)]
    type Geometries<T: Item>: Buffer<T>;
    /// Holds the words of all geometry, unless each has a block of the heap.
    #[doc(hidden)]
    type GeometryWords: Buffer<u32>;
    /// Holds one `T` for each pair of bodies whose collision is switched off.
    #[doc(hidden)]
    type Exclusions<T: Item>: Buffer<T>;
    /// Holds one `T` for each kinematic body that is to reach a pose in the coming step.
    #[doc(hidden)]
    type Targets<T: Item>: Buffer<T>;
    /// Holds data that is only an optimisation, and so gets no room in fixed storage.
    #[doc(hidden)]
    type Spare<T: Item>: Buffer<T>;
    /// Holds one bit for each body.
    #[doc(hidden)]
    type BodyBits: Words;
    /// Holds one bit for each shape.
    #[doc(hidden)]
    type ShapeBits: Words;
    /// Holds one bit for each pair.
    #[doc(hidden)]
    type PairBits: Words;
    /// Holds one bit for each joint.
    #[doc(hidden)]
    type JointBits: Words;
    /// False if there is no room for any joint, so that the code for joints is not linked.
    #[doc(hidden)]
    const HAS_JOINTS: bool;
    /// The same for geometry.
    #[doc(hidden)]
    const HAS_GEOMETRY: bool;
    /// The same for exclusions.
    #[doc(hidden)]
    const HAS_EXCLUSIONS: bool;
    /// The same for targets.
    #[doc(hidden)]
    const HAS_TARGETS: bool;
    /// Whether it may allocate.
    #[doc(hidden)]
    const IS_GROWABLE: bool;
}

/// Storage on the heap, which grows as needed and never shrinks.
#[cfg(feature = "alloc")]
#[derive(Clone, Copy, Debug)]
pub struct Growable;

#[cfg(feature = "alloc")]
impl Sealed for Growable {}
#[cfg(feature = "alloc")]
impl Storage for Growable {
    type Bodies<T: Item> = Heap<T>;
    type Shapes<T: Item> = Heap<T>;
    type Pairs<T: Item> = Heap<T>;
    type Joints<T: Item> = Heap<T>;
    type Events<T: Item> = Heap<T>;
    type Geometries<T: Item> = Heap<T>;
    type GeometryWords = Inline<u32, 0>;
    type Exclusions<T: Item> = Heap<T>;
    type Targets<T: Item> = Heap<T>;
    type Spare<T: Item> = Heap<T>;
    type BodyBits = Heap<u32>;
    type ShapeBits = Heap<u32>;
    type PairBits = Heap<u32>;
    type JointBits = Heap<u32>;
    const HAS_JOINTS: bool = true;
    const HAS_GEOMETRY: bool = true;
    const HAS_EXCLUSIONS: bool = true;
    const HAS_TARGETS: bool = true;
    const IS_GROWABLE: bool = true;
}

/// Storage inside its owner, with no allocator. Empty, it is all zero bytes.
///
/// A broadphase on its own uses only `SHAPES`, so `Fixed<100>` holds 100 boxes.
#[derive(Clone, Copy, Debug)]
pub struct Fixed<
    const BODIES: usize,
    const PAIRS: usize = 0,
    const JOINTS: usize = 0,
    const EVENTS: usize = 16,
    const SHAPES: usize = BODIES,
    const GEOMETRIES: usize = 0,
    const WORDS: usize = 0,
    const EXCLUSIONS: usize = 0,
    const TARGETS: usize = 8,
>;

impl<
    const B: usize,
    const P: usize,
    const J: usize,
    const E: usize,
    const S: usize,
    const G: usize,
    const W: usize,
    const X: usize,
    const K: usize,
> Sealed for Fixed<B, P, J, E, S, G, W, X, K>
{
}
impl<
    const B: usize,
    const P: usize,
    const J: usize,
    const E: usize,
    const S: usize,
    const G: usize,
    const W: usize,
    const X: usize,
    const K: usize,
> Storage for Fixed<B, P, J, E, S, G, W, X, K>
{
    type Bodies<T: Item> = Inline<T, B>;
    type Shapes<T: Item> = Inline<T, S>;
    type Pairs<T: Item> = Inline<T, P>;
    type Joints<T: Item> = Inline<T, J>;
    type Events<T: Item> = Inline<T, E>;
    type Geometries<T: Item> = Inline<T, G>;
    type GeometryWords = Inline<u32, W>;
    type Exclusions<T: Item> = Inline<T, X>;
    type Targets<T: Item> = Inline<T, K>;
    type Spare<T: Item> = Inline<T, 0>;
    type BodyBits = InlineWords<B>;
    type ShapeBits = InlineWords<S>;
    type PairBits = InlineWords<P>;
    type JointBits = InlineWords<J>;
    const HAS_JOINTS: bool = J > 0;
    const HAS_GEOMETRY: bool = G > 0;
    const HAS_EXCLUSIONS: bool = X > 0;
    const HAS_TARGETS: bool = K > 0;
    const IS_GROWABLE: bool = false;
}

/// Implements `Clone` with a `clone_from` that works field by field. The derived one builds a
/// whole new value, which allocates, or on fixed storage overflows the stack. Buffers of `Copy`
/// items may be listed in a second pair of braces.
#[doc(hidden)]
#[macro_export]
macro_rules! clone_in_place {
    (impl[$($generics:tt)*] $type:ty { $($field:ident),* $(,)? } $({ $($buffer:ident),* })?) => {
        impl<$($generics)*> Clone for $type {
            fn clone(&self) -> Self {
                Self { $($field: self.$field.clone(),)* $($($buffer: self.$buffer.clone(),)*)? }
            }

            fn clone_from(&mut self, source: &Self) {
                $(self.$field.clone_from(&source.$field);)*
                $($($crate::storage::Buffer::copy_from(&mut self.$buffer, &source.$buffer);)*)?
            }
        }
    };
}
