//! Gathers the velocities of a batch's bodies into lanes, and scatters them back.
#![allow(unsafe_code)]

use super::{Class, Header};
use crate::motion::Packed;
use crate::wide::{Space, SpatialVector, WideVector};
use ishigaki_core::lanes::Lanes;
use ishigaki_core::parallel::Shared;

/// The velocities and displacements of all bodies, for one batch to use.
#[derive(Clone, Copy)]
pub(crate) struct Bodies<'a, D: Space> {
    velocities: Shared<'a, Packed<D>>,
    displacements: Shared<'a, Packed<D>>,
}

impl<'a, D: Space> Bodies<'a, D> {
    /// # Safety
    /// It is used only with prepared batches whose indices are in bounds. While it is, nothing
    /// else touches the bodies that they move, and nothing writes the others.
    #[inline(always)]
    pub unsafe fn new(
        velocities: Shared<'a, Packed<D>>,
        displacements: Shared<'a, Packed<D>>,
    ) -> Self {
        Self { velocities, displacements }
    }

    #[inline(always)]
    pub(super) fn velocities<L: Lanes>(self, header: &Header<D, L>) -> [SpatialVector<D, L>; 2] {
        [
            load::<D, L>(self.velocities, &header.bodies[0]),
            load::<D, L>(self.velocities, &header.bodies[1]),
        ]
    }

    #[inline(always)]
    pub(super) fn displacements<L: Lanes>(self, header: &Header<D, L>) -> [SpatialVector<D, L>; 2] {
        [
            load::<D, L>(self.displacements, &header.bodies[0]),
            load::<D, L>(self.displacements, &header.bodies[1]),
        ]
    }

    #[inline(always)]
    pub(super) fn set_velocities<L: Lanes>(
        self,
        header: &Header<D, L>,
        class: Class,
        [a, b]: [SpatialVector<D, L>; 2],
    ) {
        if class.moves(0) {
            save::<D, L>(self.velocities, &header.bodies[0], a);
        }
        if class.moves(1) {
            save::<D, L>(self.velocities, &header.bodies[1], b);
        }
    }
}

#[inline(always)]
fn load<D: Space, L: Lanes>(
    from: Shared<'_, Packed<D>>,
    indices: &L::Each<u32>,
) -> SpatialVector<D, L> {
    let first = load_quad::<D, L>(from, indices, 0);
    let spin = if D::AXES == 2 { [first[2]; 4] } else { load_quad::<D, L>(from, indices, 1) };
    (WideVector::from_fields(&first), WideVector::from_fields(&spin))
}

#[inline(always)]
fn load_quad<D: Space, L: Lanes>(
    from: Shared<'_, Packed<D>>,
    indices: &L::Each<u32>,
    quad: usize,
) -> [L; 4] {
    L::gather(
        #[inline(always)]
        // SAFETY: the promise of `Bodies::new`.
        |lane| unsafe { (*from.pointer(indices.as_ref()[lane] as usize)).quad(quad) },
    )
}

#[inline(always)]
fn save<D: Space, L: Lanes>(
    to: Shared<'_, Packed<D>>,
    indices: &L::Each<u32>,
    (linear, spin): SpatialVector<D, L>,
) {
    // The unused fields take a copy of a used one; nothing reads them.
    let [first, second] = [linear.to_quad(spin[0]), spin.to_quad(spin[0])];
    save_quad::<D, L>(to, indices, 0, first);
    if D::AXES == 3 {
        save_quad::<D, L>(to, indices, 1, second);
    }
}

#[inline(always)]
fn save_quad<D: Space, L: Lanes>(
    to: Shared<'_, Packed<D>>,
    indices: &L::Each<u32>,
    quad: usize,
    fields: [L; 4],
) {
    L::scatter(
        fields,
        #[inline(always)]
        // SAFETY: the promise of `Bodies::new`.
        |lane, value| unsafe {
            (*to.pointer(indices.as_ref()[lane] as usize)).set_quad(quad, value)
        },
    );
}
