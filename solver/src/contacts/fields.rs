//! Loads the fields of contacts and bodies into lanes, four floats at a time.
//!
//! Their layouts put a number that is needed after each vector, so one load gets both.
#![allow(unsafe_code)]

use ishigaki_core::lanes::Lanes;

/// The four floats that start `offset` bytes into each lane's item, field by field.
///
/// # Safety
/// Those bytes are floats of the item.
#[inline(always)]
pub(super) unsafe fn quads<T, L: Lanes>(items: &[&T], offset: usize) -> [L; 4] {
    debug_assert!(offset + 16 <= size_of::<T>());
    L::gather(
        #[inline(always)]
        // SAFETY: the caller's promise.
        |lane| unsafe {
            core::ptr::from_ref(items[lane]).byte_add(offset).cast::<[f32; 4]>().read()
        },
    )
}

/// `gather!(items: Type, field)` is the four floats from that field on, or from `skip` floats into it.
/// Only for fields that `Contact` and `RigidBody` follow with floats enough, as their docs say.
macro_rules! gather {
    ($items:ident: $type:ty, $($field:ident).+ $(, $skip:expr)?) => {
        // SAFETY: both types are `repr(C)`, and all floats in the stretch that is gathered from.
        unsafe { super::fields::quads::<$type, L>($items, core::mem::offset_of!($type, $($field).+) $(+ 4 * $skip)?) }
    };
}
pub(super) use gather;
