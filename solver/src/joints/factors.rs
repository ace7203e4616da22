//! Measures the gaps of [`pins`](super::pins), and factorises their equations.
//!
//! That takes only poses and masses, so the paths are independent, and each SIMD lane takes its
//! own.

use super::nodes::{Node, Nodes};
use super::padded::Padded;
use super::pins::Pin;
use super::tuning::{bias_rate, regularization, warm_start_factor};
use crate::scheme::Scheme;
use crate::wide::{Space, WideVector};
use core::marker::PhantomData;
use ishigaki_core::lanes::{self, Kernel, Lanes};
use ishigaki_core::math::Vector;
use ishigaki_core::math::{PerDim, Points, Rotation};
use ishigaki_core::{D2, D3, Dim};

/// A square matrix in each lane, by columns.
type Matrix<D, L> = <D as Space>::PerAxis<<D as Space>::Linear<L>>;

/// Four floats from each lane's item of `$items`, field by field.
macro_rules! gather {
    ($items:expr, |$item:ident| $quad:expr) => {
        L::gather(
            #[inline(always)]
            |lane| {
                let $item = $items.as_ref()[lane];
                $quad
            },
        )
    };
}

/// A loop that is sure to be unrolled, so that matrices stay in registers.
macro_rules! each_axis {
    ($axis:ident, $body:block) => {
        each_axis!($axis, $body, 0 1 2)
    };
    ($axis:ident, $body:block, $($index:literal)*) => {$(
        if $index < D::AXES {
            let $axis: usize = $index;
            $body
        }
    )*};
}

/// One end of a pin in each lane.
struct End<D: Space, L: Lanes> {
    arm: D::Linear<L>,
    /// The centre of mass when the step began, and how far it has moved since.
    start: D::Linear<L>,
    displacement: D::Linear<L>,
    inverse_mass: L,
    /// The spins that unit impulses along each axis give at the tip of the arm.
    spins: D::PerAxis<D::Spin<L>>,
}

impl<D: Space, L: Lanes> End<D, L> {
    #[inline(always)]
    fn still() -> Self {
        let (zero, spins) = (D::Linear::zero(), D::per_axis(D::Spin::zero()));
        Self { arm: zero, start: zero, displacement: zero, inverse_mass: L::splat(0.0), spins }
    }

    #[inline(always)]
    fn new(pins: &L::Each<&Pin<D>>, side: usize, all: &Nodes<'_, D>) -> Self {
        let mut nodes = L::Each::<&Node<D>>::filled(all.world);
        for (node, pin) in nodes.as_mut().iter_mut().zip(pins.as_ref()) {
            *node = all.get(pin.bodies[side]);
        }
        let local = D::Linear::from_fields(&gather!(pins, |pin| pin.local_arms[side].quad()));
        let rotation = gather!(nodes, |node| node.rotation.components());
        let start = gather!(nodes, |node| node.start.quad());
        let displacement = gather!(nodes, |node| node.displacement.quad());
        let last = D::Angular::AXES - 1;
        let z = D::Spin::from_fields(&gather!(nodes, |node| node.spins.as_ref()[last].quad()));
        let (arm, mut spins): (D::Linear<L>, _) = if D::AXES == 2 {
            let sine = D::Spin::from_fields(&rotation[1..]);
            (local * rotation[0] + D::spin_cross_wide(sine, local), D::per_axis(z))
        } else {
            let axis = D::Spin::from_fields(&rotation);
            let twice = D::spin_cross_wide(axis, local) * L::splat(2.0);
            (local + twice * rotation[3] + D::spin_cross_wide(axis, twice), D::per_axis(z))
        };
        (spins[0], spins[1]) = (z * -arm[1], z * arm[0]);
        if D::AXES == 3 {
            let x = D::Spin::from_fields(&gather!(nodes, |node| node.spins.as_ref()[0].quad()));
            let y = D::Spin::from_fields(&gather!(nodes, |node| node.spins.as_ref()[1].quad()));
            spins[0] = spins[0] + y * arm[2];
            spins[1] = spins[1] - x * arm[2];
            spins[2] = x * arm[1] - y * arm[0];
        }
        let [inverse_mass, ..] = gather!(nodes, |node| [node.inverse_mass; 4]);
        let displacement = D::Linear::from_fields(&displacement);
        Self { arm, start: D::Linear::from_fields(&start), displacement, inverse_mass, spins }
    }

    /// The velocity at the tip of `arm`, from a unit impulse along `axis` at this end.
    #[inline(always)]
    fn response(&self, axis: usize, arm: D::Linear<L>) -> D::Linear<L> {
        let mut velocity = D::spin_cross_wide(self.spins[axis], arm);
        velocity[axis] = velocity[axis] + self.inverse_mass;
        velocity
    }
}

#[inline(always)]
fn times<D: Space, L: Lanes>(matrix: &Matrix<D, L>, vector: D::Linear<L>) -> D::Linear<L> {
    let sum = matrix[0] * vector[0] + matrix[1] * vector[1];
    if D::AXES == 3 { sum + matrix[2] * vector[2] } else { sum }
}

/// One over a pivot with `extra` added. It is kept at `extra` or more, in spite of rounding.
#[inline(always)]
fn inverse_pivot<L: Lanes>(pivot: L, extra: L) -> L {
    let (zero, pivot) = (L::splat(0.0), pivot.greatest(L::splat(0.0)) + extra);
    pivot.above(L::splat(f32::MIN_POSITIVE), L::splat(1.0) / pivot, zero)
}

/// The inverse of a symmetric matrix with `extra` added to its diagonal. It reads the lower half.
#[inline(always)]
fn inverted<D: Space, L: Lanes>(matrix: &Matrix<D, L>, extra: L) -> Matrix<D, L> {
    // L D Lᵀ, then the product of the inverses.
    let d0 = inverse_pivot(matrix[0][0], extra);
    let l10 = matrix[0][1] * d0;
    let d1 = inverse_pivot(matrix[1][1] - l10 * matrix[0][1], extra);
    let (mut xx, mut xy, mut yy) = (d0 + l10 * l10 * d1, -l10 * d1, d1);
    let mut inverse = *matrix;
    if D::AXES == 3 {
        let l20 = matrix[0][2] * d0;
        let u21 = matrix[1][2] - l20 * matrix[0][1];
        let l21 = u21 * d1;
        let zz = inverse_pivot(matrix[2][2] - l20 * matrix[0][2] - l21 * u21, extra);
        let m20 = l10 * l21 - l20;
        let (xz, yz) = (m20 * zz, -l21 * zz);
        (xx, xy, yy) = (xx + m20 * xz, xy + m20 * yz, yy - l21 * yz);
        (inverse[0][2], inverse[1][2], inverse[2]) =
            (xz, yz, D::Linear::from_fields(&[xz, yz, zz]));
    }
    (inverse[0][0], inverse[0][1], inverse[1][0], inverse[1][1]) = (xx, xy, xy, yy);
    inverse
}

/// Sets the `arms`, biased target, `mass` and `lower_factor` of pins that lie path after path.
pub(super) struct Factorize<'a, 'b, D: Dim> {
    pub pins: &'a mut [Pin<D>],
    pub nodes: &'a Nodes<'b, D>,
    pub scheme: &'a Scheme,
    /// The most lanes to use. It changes the speed, never the result.
    pub lanes: usize,
}

impl<D: Dim> Factorize<'_, '_, D> {
    pub fn start(self) {
        D::specialize::<Dispatch<'_, '_>>(self);
    }
}

impl<D: Space> Factorize<'_, '_, D> {
    /// Where each lane starts, which is at the head of a path, and how many pins it has to do.
    #[inline(always)]
    fn assign_lanes<L: Lanes>(&self) -> (L::Each<usize>, usize) {
        let (mut starts, mut end, mut longest) = (L::Each::filled(0), self.pins.len(), 0);
        for (lane, start) in starts.as_mut().iter_mut().enumerate().rev() {
            let even = lane * self.pins.len() / L::COUNT;
            *start = self.pins.get(even).map_or(0, |pin| even - pin.place as usize);
            (longest, end) = (longest.max(end - *start), *start);
        }
        (starts, longest)
    }

    #[inline(always)]
    fn factorize<L: Lanes>(self) {
        let (mut indices, steps) = self.assign_lanes::<L>();
        let Self { pins: all, nodes, scheme, .. } = self;
        let (zero, blank) = (L::splat(0.0), D::per_axis(D::Linear::<L>::zero()));
        let decay = 1.0 - warm_start_factor(usize::MAX, scheme);
        let (mut mass, mut before) = (blank, End::<D, L>::still());
        for _ in 0..steps {
            let mut pins = L::Each::filled(&all[0]);
            for (pin, &index) in pins.as_mut().iter_mut().zip(indices.as_ref()) {
                *pin = &all[index];
            }
            let (a, b) = (End::<D, L>::new(&pins, 0, nodes), End::<D, L>::new(&pins, 1, nodes));
            let gap = (b.start - a.start) + (b.displacement - a.displacement) + (b.arm - a.arm);

            // The first pin of a path has place 0, and is not coupled to the lane's previous pin.
            let [place, dropped_share, ..] = gather!(pins, |pin| {
                [pin.place as i32 as f32, if pin.is_whole { 0.0 } else { decay }, 0.0, 0.0]
            });
            let (mut own, mut coupling_rows, mut coupling, mut trace) = (blank, blank, blank, zero);
            each_axis!(column, {
                own[column] = a.response(column, a.arm) + b.response(column, b.arm);
                trace = trace + own[column][column];
                let response = before.response(column, a.arm);
                each_axis!(row, {
                    coupling[column][row] = place.above(zero, response[row], zero);
                    coupling_rows[row][column] = coupling[column][row];
                    mass[column][row] = place.above(zero, mass[column][row], zero);
                });
            });
            // Eliminate the previous pin: the Schur complement is `K − C mass Cᵀ`.
            let mut lower_factor = blank;
            each_axis!(column, {
                lower_factor[column] = times::<D, L>(&coupling, mass[column]);
            });
            each_axis!(column, {
                own[column] = own[column] - times::<D, L>(&lower_factor, coupling_rows[column]);
            });
            let regularization =
                regularization(gap.dot(gap), a.arm.dot(a.arm) + b.arm.dot(b.arm), scheme);
            let response = trace * L::splat(1.0 / D::AXES as f32);
            mass = inverted::<D, L>(&own, response * regularization);
            // As `bias_speed`.
            let impulse = D::Linear::<L>::from_fields(&gather!(pins, |pin| pin.impulse.quad()));
            let shortfall = impulse.dot(impulse).sqrt() * dropped_share * response;
            let target = (gap * L::splat(-bias_rate(scheme)))
                .capped(L::splat(scheme.max_push_speed) + shortfall);

            macro_rules! scatter {
                ($vector:expr, $($field:tt)*) => {
                    L::scatter(
                        $vector.to_quad(zero),
                        #[inline(always)]
                        |lane, quad| {
                            all[indices.as_ref()[lane]].$($field)* = Padded::from_quad(quad);
                        },
                    )
                };
            }
            scatter!(a.arm, arms[0]);
            scatter!(b.arm, arms[1]);
            scatter!(target, targets[1]);
            scatter!(mass[0], mass[0]);
            scatter!(mass[1], mass[1]);
            scatter!(lower_factor[0], lower_factor[0]);
            scatter!(lower_factor[1], lower_factor[1]);
            if D::AXES == 3 {
                scatter!(mass[2], mass[2]);
                scatter!(lower_factor[2], lower_factor[2]);
            }
            before = b;
            // A lane that runs out of pins repeats the next lane's, and writes the very same bits.
            for index in indices.as_mut() {
                *index = if *index + 1 == all.len() { 0 } else { *index + 1 };
            }
        }
    }
}

impl<D: Space> Kernel for Factorize<'_, '_, D> {
    type Output = ();

    #[inline(never)]
    fn run<L: Lanes>(self) {
        L::enable(
            #[inline(always)]
            || self.factorize::<L>(),
        );
    }
}

/// Has the kernel compiled in this crate, once for each dimension.
struct Dispatch<'a, 'b>(PhantomData<&'a &'b ()>);

impl<'a, 'b> PerDim for Dispatch<'a, 'b> {
    type Input<D: Dim> = Factorize<'a, 'b, D>;
    type Output<D: Dim> = ();

    fn d2(work: Self::Input<D2>) {
        lanes::dispatch(work.lanes, work);
    }

    fn d3(work: Self::Input<D3>) {
        lanes::dispatch(work.lanes, work);
    }
}
