//! Lays the warm state of a world out as bytes, for saving. The layout holds for one release only.

use crate::math::Symmetric3;
use crate::{Aabb, Dim, Pose};
use glam::{Quat, Vec2, Vec3};

/// The most 32-bit words of a [`Record`].
pub const RECORD_WORDS: usize = 64;

/// The fields of one value, end to end and little-endian.
pub struct Record {
    pub words: [[u8; 4]; RECORD_WORDS],
    /// How many bytes have been put or taken.
    pub len: usize,
}

impl Record {
    pub const ZEROS: Self = Self { words: [[0; 4]; RECORD_WORDS], len: 0 };

    #[inline(always)]
    fn next<const N: usize>(&mut self) -> Option<&mut [u8; N]> {
        self.len += N;
        debug_assert!(self.len <= 4 * RECORD_WORDS);
        self.words.as_flattened_mut().get_mut(self.len - N..)?.first_chunk_mut()
    }
}

/// A value that has warm state, or a table that has some for each slot `At`.
pub trait Flat<At = ()> {
    fn pack_into(&self, at: At, record: &mut Record);

    /// Any bytes are taken.
    fn unpack_from(&mut self, at: At, record: &mut Record);
}

/// Implements [`Flat`] by some fields, which with `at Index` are tables. Those in a second pair of
/// braces are lists. Fields of under four bytes go last, to keep the others on whole words.
#[doc(hidden)]
#[macro_export]
macro_rules! flat {
    (
        impl[$($generics:tt)*] $type:ty $(, at $at:ty)?
        { $($field:tt),* $(,)? } $({ $($list:ident),* } $({ $($small:ident),* })?)?
    ) => {
        impl<$($generics)*> $crate::flat::Flat<$($at)?> for $type {
            #[inline]
            fn pack_into(&self, at: $crate::flat!(@or_unit $($at)?), record: &mut $crate::flat::Record) {
                $($crate::flat::Flat::pack_into(&self.$field, at, record);)*
                $($($crate::flat::Flat::pack_into(self.$list.as_ref(), at, record);)*
                $($($crate::flat::Flat::pack_into(&self.$small, at, record);)*)?)?
            }

            #[inline]
            fn unpack_from(&mut self, at: $crate::flat!(@or_unit $($at)?), record: &mut $crate::flat::Record) {
                $($crate::flat::Flat::unpack_from(&mut self.$field, at, record);)*
                $($($crate::flat::Flat::unpack_from(self.$list.as_mut(), at, record);)*
                $($($crate::flat::Flat::unpack_from(&mut self.$small, at, record);)*)?)?
            }
        }
    };
    (@or_unit) => { () };
    (@or_unit $at:ty) => { $at };
}

macro_rules! flat_as_bytes {
    ($($type:ty: $to:expr, $from:expr;)*) => {$(
        impl Flat for $type {
            #[inline]
            fn pack_into(&self, (): (), record: &mut Record) {
                if let Some(bytes) = record.next() {
                    *bytes = $to(*self);
                }
            }

            #[inline]
            fn unpack_from(&mut self, (): (), record: &mut Record) {
                if let Some(bytes) = record.next() {
                    *self = $from(*bytes);
                }
            }
        }
    )*};
}

flat_as_bytes! {
    bool: |flag| [u8::from(flag)], |[byte]: [u8; 1]| byte != 0;
    u8: u8::to_le_bytes, u8::from_le_bytes;
    u16: u16::to_le_bytes, u16::from_le_bytes;
    u32: u32::to_le_bytes, u32::from_le_bytes;
    f32: f32::to_le_bytes, f32::from_le_bytes;
}

impl<T: Flat> Flat for [T] {
    #[inline]
    fn pack_into(&self, (): (), record: &mut Record) {
        self.iter().for_each(|item| item.pack_into((), record));
    }

    #[inline]
    fn unpack_from(&mut self, (): (), record: &mut Record) {
        self.iter_mut().for_each(|item| item.unpack_from((), record));
    }
}

impl<T: Flat, const N: usize> Flat for [T; N] {
    #[inline]
    fn pack_into(&self, (): (), record: &mut Record) {
        self.as_slice().pack_into((), record);
    }

    #[inline]
    fn unpack_from(&mut self, (): (), record: &mut Record) {
        self.as_mut_slice().unpack_from((), record);
    }
}

flat!(impl[A: Flat, B: Flat] (A, B) { 0, 1 });
flat!(impl[] Vec2 { x, y });
flat!(impl[] Vec3 { x, y, z });
flat!(impl[] Quat { x, y, z, w });
flat!(impl[] Symmetric3 { diagonal, mixed });
flat!(impl[D: Dim] Pose<D> { position, rotation });
flat!(impl[D: Dim] Aabb<D> { min, max });
