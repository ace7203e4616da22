//! Loads the fields of contacts and bodies into lanes, four floats at a time.
//!
//! Their layouts put a scalar after the vector that it is used with, so that one load gets both. A
//! load that wants fewer than four floats runs on into the next fields, and ignores them.
//!
//! Invariant: a load reads no padding. glam's features can add some, so this is checked at compile
//! time. With `cuda`, a `Vec2` is aligned to 8 bytes; then a 2D contact has padding between its
//! floats, and a load from it reads only the fields that it names.
#![allow(unsafe_code)]

use core::mem::offset_of;
use ishigaki_core::lanes::Lanes;
use ishigaki_core::{Contact, Dim, RigidBody};

const FLOAT: usize = size_of::<f32>();
const QUAD: usize = 4 * FLOAT;

/// A range of bytes in a struct that holds only floats.
#[derive(Clone, Copy)]
pub(super) struct FloatRange {
    start: usize,
    end: usize,
}

impl FloatRange {
    /// The field at `offset`, which is made of floats. The function only supplies its type.
    pub const fn field<T, F>(offset: usize, _: fn(&T) -> &F) -> Self {
        Self { start: offset, end: offset + size_of::<F>() }
    }

    /// This range and the `next`, which must follow it at once.
    pub const fn join(self, next: Self) -> Self {
        assert!(self.end == next.start, "the solver cannot gather across padding or other fields");
        Self { start: self.start, end: next.end }
    }

    /// Without its first `floats`.
    pub const fn skip(self, floats: usize) -> Self {
        assert!(self.start + floats * FLOAT < self.end);
        Self { start: self.start + floats * FLOAT, end: self.end }
    }

    /// The bytes of a `T` to load for up to four floats from the start of this range.
    pub const fn to_load<T: Gather>(self) -> Self {
        let end = self.start + QUAD;
        match T::UNPADDED {
            Some(floats) => assert!(floats.start <= self.start && end <= floats.end),
            None if self.end < end => return self,
            None => {}
        }
        Self { start: self.start, end }
    }
}

/// The [`FloatRange`] of some fields, which must be neighbours.
macro_rules! float_range {
    ($type:ty: $($first:ident).+ $(, $($next:ident).+)*) => {
        $crate::contacts::fields::FloatRange::field(
            core::mem::offset_of!($type, $($first).+),
            |item: &$type| &item.$($first).+,
        )
        $(.join($crate::contacts::fields::float_range!($type: $($next).+)))*
    };
}
pub(super) use float_range;

/// A struct that is gathered from.
pub(super) trait Gather {
    /// The floats that a load may run on into, unless there is padding among them.
    const UNPADDED: Option<FloatRange>;
}

impl<D: Dim> Gather for RigidBody<D> {
    const UNPADDED: Option<FloatRange> = Some(float_range!(Self:
        velocity, angular_velocity, inverse_mass, inverse_inertia, local_inverse_inertia,
        local_center
    ));
}

impl<D: Dim> Gather for Contact<D> {
    const UNPADDED: Option<FloatRange> = if align_of::<D::Vector>() == align_of::<f32>() {
        Some(float_range!(Self:
            normal, preload, span, friction, friction_force, impulse, torque, restitution, offsets,
            separations, forces, rolling_resistance, bond.turn, bond.slip, bond.tension, bond.shear
        ))
    } else {
        None
    };
}

/// The floats in `range` of each lane's item, transposed, and filled up to four with zeros.
///
/// # Safety
/// `range` is no longer than four floats, and holds only floats of a `T`.
#[inline(always)]
pub(super) unsafe fn load<T, L: Lanes>(items: &[&T], range: FloatRange) -> [L; 4] {
    debug_assert!(range.end <= size_of::<T>());
    L::gather(
        #[inline(always)]
        |lane| {
            let (mut quad, len) = ([0.0; 4], (range.end - range.start) / FLOAT);
            // SAFETY: the caller's promise.
            unsafe {
                let first = core::ptr::from_ref(items[lane]).byte_add(range.start).cast::<f32>();
                first.copy_to_nonoverlapping(quad.as_mut_ptr(), len);
            }
            quad
        },
    )
}

/// `gather!(items: Type, a, b)` is the first four floats of the neighbouring fields `a` and `b`,
/// for each lane. Floats past the last field mean nothing. `; skip n` starts `n` floats further on.
macro_rules! gather {
    ($items:ident: $type:ty, $($($field:ident).+),+ $(; skip $skip:expr)?) => {{
        let range = const {
            super::fields::float_range!($type: $($($field).+),+)$(.skip($skip))?.to_load::<$type>()
        };
        // SAFETY: `to_load` has checked the range.
        unsafe { super::fields::load::<$type, L>($items, range) }
    }};
}
pub(super) use gather;

/// [`gather!`] for the offset of one point of each contact.
///
/// # Safety
/// `point` is below the most points that a contact can have.
#[inline(always)]
pub(super) unsafe fn gather_offset<D: Dim, L: Lanes>(
    contacts: &[&Contact<D>],
    point: usize,
) -> [L; 4] {
    // If the load of the last offset holds only floats, so does that of each one before it.
    let len = const {
        let FloatRange { end, .. } = float_range!(Contact<D>: offsets);
        let last = FloatRange { start: end - size_of::<D::Vector>(), end }.to_load::<Contact<D>>();
        last.end - last.start
    };
    let start = offset_of!(Contact<D>, offsets) + point * size_of::<D::Vector>();
    // SAFETY: the check above, and the caller's promise.
    unsafe { load(contacts, FloatRange { start, end: start + len }) }
}
