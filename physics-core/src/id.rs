//! Generational ids. Each reuse of a slot has a new generation, so a stale id matches nothing.

macro_rules! generational_id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name {
            index: u32,
            generation: u32,
        }

        impl $name {
            #[doc(hidden)]
            pub const fn new(index: u32, generation: u32) -> Self {
                Self { index, generation }
            }

            /// A small number that no other living object of this kind has, for indexing an array
            /// of your own. It is reused after a removal.
            pub const fn index(self) -> usize {
                self.index as usize
            }

            /// The id as one number, for passing through another language.
            pub const fn to_bits(self) -> u64 {
                (self.generation as u64) << 32 | self.index as u64
            }

            /// The inverse of [`to_bits`](Self::to_bits).
            pub const fn from_bits(bits: u64) -> Self {
                Self::new(bits as u32, (bits >> 32) as u32)
            }
        }
    };
}

generational_id! {
    /// Names a body.
    BodyId
}
generational_id! {
    /// Names one of the shapes of a body.
    ShapeId
}
generational_id! {
    /// Names a joint.
    JointId
}
generational_id! {
    /// Names a hull, an outline or a mesh that a world keeps.
    GeometryId
}
