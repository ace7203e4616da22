//! The contact kernels. Each works on a batch: one contact in every SIMD lane, no two of which
//! share a body that moves. In a step they run in this order: [`prepare`], [`sweep`] many times,
//! [`bounce`], [`store`].
//!
//! A contact is solved in its own coordinates (see [`Space`]). The bodies' velocities are
//! projected once, all points are solved against those three numbers (two in 2D), and the summed
//! impulse is applied once. That is the same Gauss-Seidel sweep as point by point on the bodies,
//! for a third of the arithmetic and of the memory.

mod bodies;
mod bounce;
mod fields;
mod prepare;
mod store;
mod sweep;

pub(crate) use bodies::Bodies;
pub(crate) use sweep::Sweep;

use crate::normal_row::Softness;
use crate::scheme::Scheme;
use crate::wide::{Space, SpatialVector, WideVector};
use ishigaki_core::lanes::Lanes;
use ishigaki_core::{Contact, Dim};

/// What the contacts of a batch have in common, so that every lane does the same operations.
///
/// Bits 0 and 1 are the number of points less one, 2 and 3 the kind, and 4 and 5 say whether the
/// first and the second body are immovable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Class(pub u8);

impl Class {
    pub const COUNT: usize = 64;
    const PLAIN: u8 = 0;
    /// Has restitution, or is in an impact at several points.
    const IMPACT: u8 = 1;
    /// Has rolling resistance, and may have restitution too.
    const ROLLING: u8 = 2;
    const BONDED: u8 = 3;

    /// `contact` has at least one point, and `immovable` says which bodies it cannot move.
    #[inline(always)]
    pub fn of<D: Dim>(contact: &Contact<D>, immovable: [bool; 2]) -> Self {
        let kind = if contact.is_bonded() {
            Self::BONDED
        } else if contact.rolling_resistance > 0.0 {
            Self::ROLLING
        } else if contact.late_restitution() > 0.0 || contact.sudden && contact.len() > 1 {
            Self::IMPACT
        } else {
            Self::PLAIN
        };
        Self(
            u8::from(immovable[1]) << 5
                | u8::from(immovable[0]) << 4
                | kind << 2
                | (contact.len() - 1) as u8,
        )
    }

    /// Whether the contacts move the body on this side. If not, batches may share it, and none
    /// writes it.
    #[inline(always)]
    fn moves(self, side: usize) -> bool {
        self.0 >> (4 + side) & 1 == 0
    }

    #[inline(always)]
    fn kind(self) -> u8 {
        self.0 >> 2 & 3
    }

    #[inline(always)]
    pub fn points(self) -> usize {
        usize::from(self.0 & 3) + 1
    }

    #[inline(always)]
    pub fn bounces(self) -> bool {
        matches!(self.kind(), Self::IMPACT | Self::ROLLING)
    }

    #[inline(always)]
    fn is_impact(self) -> bool {
        self.kind() == Self::IMPACT
    }

    #[inline(always)]
    fn rolls(self) -> bool {
        self.kind() == Self::ROLLING
    }

    #[inline(always)]
    fn is_bonded(self) -> bool {
        self.kind() == Self::BONDED
    }

    #[inline(always)]
    fn softness(self, scheme: &Scheme) -> Softness<f32> {
        scheme.softness[usize::from(self.is_bonded())]
    }

    /// The size of a batch's rows, in lanes: a header, the points, and an extra if it needs one.
    #[inline(always)]
    pub fn words<D: Space>(self) -> usize {
        let extra = if self.rolls() || self.is_bonded() { size_of::<Extra<D, f32>>() } else { 0 };
        (size_of::<Header<D, f32>>() + self.points() * size_of::<Point<D, f32>>() + extra)
            / size_of::<f32>()
    }
}

/// What all points of a contact share. Impulses are for one substep, and act on the second body.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Header<D: Space, L: Lanes> {
    /// The bodies' indices.
    bodies: [L::Each<u32>; 2],
    axes: D::Axes<L>,
    /// From each centre of mass to the middle of the points.
    arms: [D::Linear<L>; 2],
    inverse_mass: [D::InverseMass<L>; 2],
    /// The relative motion since the step began, in normal coordinates.
    displacement: D::Linear<L>,
    /// A length that is taken off every gap, to cancel the compression under a steady load.
    preload: L,
    /// The change in friction coordinates per impulse in each normal coordinate.
    coupling: D::PerAxis<D::Spin<L>>,
    /// The Coulomb coefficient.
    friction: L,
    /// Accumulated, in friction coordinates.
    friction_impulse: D::Spin<L>,
    /// The effective mass for sliding.
    slide_mass: L,
    twist: D::Only3d<Twist<L>>,
    /// The normal impulse, summed over the points and the substeps.
    total_impulse: L,
}

/// Friction against turning about the normal, which only 3D has.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Twist<L> {
    /// The change in twist per impulse along each tangent.
    coupling: [L; 2],
    effective_mass: L,
    /// The lever arm of friction: a share of the points' mean distance from their middle.
    radius: L,
}

/// The non-penetration row of one point. In normal coordinates, its Jacobian is `[1, lever]`.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Point<D: Space, L: Lanes> {
    /// How fast the gap opens per unit of each tilt.
    lever: D::Tangential<L>,
    /// The change in normal coordinates per unit of impulse here.
    response: D::Linear<L>,
    /// `1 / (J M⁻¹ Jᵀ)`.
    effective_mass: L,
    /// The gap when the step began.
    separation: L,
    /// Accumulated.
    impulse: L,
}

/// The rows of a contact that resists rolling, or is bonded. None does both.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Extra<D: Space, L: Lanes> {
    /// Rolling: the greatest torque per normal force. Bonded: the greatest pull at a point.
    limit: L,
    /// Rolling: the effective inertia. Bonded: the greatest shear.
    strength: L,
    /// Rolling: the angular impulse. Bonded: the slip, in friction coordinates.
    state: D::Spin<L>,
}

/// Room for the rows of any one contact on one lane.
#[repr(C)]
pub(crate) struct LargestRows<D: Space, const TANGENTS: usize>(
    Header<D, f32>,
    [[Point<D, f32>; 2]; TANGENTS],
    Extra<D, f32>,
);

/// The rows of one batch.
pub(crate) struct Rows<'a, D: Space, L: Lanes> {
    class: Class,
    header: &'a mut Header<D, L>,
    points: &'a mut [Point<D, L>],
    extra: Option<&'a mut Extra<D, L>>,
}

impl<'a, D: Space, L: Lanes> Rows<'a, D, L> {
    /// # Safety
    /// `words` points to `class.words()` initialised lanes that nothing else touches during `'a`.
    /// Only [`prepare`](Self::prepare) may be called until it has been for these words.
    #[inline(always)]
    #[allow(unsafe_code)]
    pub unsafe fn at(words: *mut L, class: Class) -> Self {
        // SAFETY: all three types are nothing but lanes, for which any bits are valid.
        unsafe {
            let header = words.cast::<Header<D, L>>();
            let points = header.add(1).cast::<Point<D, L>>();
            let extra = points.add(class.points()).cast::<Extra<D, L>>();
            Self {
                class,
                header: &mut *header,
                points: core::slice::from_raw_parts_mut(points, class.points()),
                extra: if class.rolls() || class.is_bonded() { Some(&mut *extra) } else { None },
            }
        }
    }
}

impl<D: Space, L: Lanes> Header<D, L> {
    /// The motion of the second body relative to the first, at the middle of the points.
    #[inline(always)]
    fn relative(&self, [a, b]: &[SpatialVector<D, L>; 2]) -> SpatialVector<D, L> {
        let (at_a, at_b) = (
            a.0 + D::spin_cross_wide(a.1, self.arms[0]),
            b.0 + D::spin_cross_wide(b.1, self.arms[1]),
        );
        (at_b - at_a, b.1 - a.1)
    }

    /// Applies an impulse to the second body, and its opposite to the first.
    #[inline(always)]
    fn apply(&self, [a, b]: &mut [SpatialVector<D, L>; 2], (linear, angular): SpatialVector<D, L>) {
        let [inverse_a, inverse_b] = &self.inverse_mass;
        let about_a = D::cross_wide(self.arms[0], linear) + angular;
        a.0 = a.0 - linear * inverse_a[0];
        a.1 = a.1 - D::apply_inverse_inertia(inverse_a, about_a);
        let about_b = D::cross_wide(self.arms[1], linear) + angular;
        b.0 = b.0 + linear * inverse_b[0];
        b.1 = b.1 + D::apply_inverse_inertia(inverse_b, about_b);
    }

    /// The impulse in the world's axes that has these normal and friction coordinates.
    #[inline(always)]
    fn impulse(&self, normal: D::Linear<L>, friction: D::Spin<L>) -> SpatialVector<D, L> {
        let (normal, friction) =
            (D::normal_impulse(&self.axes, normal), D::friction_impulse(&self.axes, friction));
        (normal.0 + friction.0, if D::AXES == 2 { normal.1 } else { normal.1 + friction.1 })
    }
}

impl<D: Space, L: Lanes> Point<D, L> {
    /// `J motion`: how far, or how fast, a motion in normal coordinates opens the gap here.
    #[inline(always)]
    fn project(&self, motion: D::Linear<L>) -> L {
        let mut tilt = self.lever[0] * motion[1];
        if D::AXES == 3 {
            tilt = tilt + self.lever[1] * motion[2];
        }
        motion[0] + tilt
    }

    /// `Jᵀ impulse`: an impulse here, in normal coordinates.
    #[inline(always)]
    fn coordinates(&self, impulse: L) -> D::Linear<L> {
        let mut coordinates = D::Linear::zero();
        coordinates[0] = impulse;
        for i in 1..D::AXES {
            coordinates[i] = self.lever[i - 1] * impulse;
        }
        coordinates
    }
}

/// The mean overlap at which a contact's soft rows would carry their present impulses.
#[inline(always)]
fn compression<D: Space, L: Lanes>(points: &[Point<D, L>], class: Class, scheme: &Scheme) -> L {
    let zero = L::splat(0.0);
    let (mut load, mut mass) = (zero, zero);
    for point in points {
        load = load + point.impulse;
        mass = mass
            + if class.is_bonded() {
                point.effective_mass
            } else {
                point.impulse.above(zero, point.effective_mass, zero)
            };
    }
    load.greatest(zero) * recip_or_zero(mass) * L::splat(class.softness(scheme).compliance())
}

/// Prefetches the rows that lie about a batch and a half ahead. They are read in the order of
/// memory, but too slowly for the processor's own prefetcher to follow.
#[inline(always)]
fn prefetch<T, L: Lanes>(part: &T) {
    const BYTES_AHEAD_PER_LANE: usize = 512;
    if L::COUNT > 1 {
        ishigaki_core::lanes::prefetch(part, BYTES_AHEAD_PER_LANE * L::COUNT);
    }
}

/// `1 / x`, or 0 where nothing can move.
#[inline(always)]
fn recip_or_zero<L: Lanes>(x: L) -> L {
    x.above(L::splat(f32::MIN_POSITIVE), L::splat(1.0) / x, L::splat(0.0))
}
