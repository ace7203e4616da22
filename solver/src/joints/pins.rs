//! Paths of plain point joints: what [`band`](super::band) does row by row, done a joint at a time.
//!
//! The impulses `p` that change the speeds of the gaps by `b` satisfy, at each pin `k`,
//!
//! ```text
//! K[k] p[k] − C[k] p[k−1] − C[k+1]ᵀ p[k+1] = b[k]
//! ```
//!
//! where `K` is how a pin answers its own impulse, and `C` how it answers that of the pin before.
//! The Thomas algorithm solves this with one pass down the path and one back.

use super::nodes::{Node, Nodes};
use super::paths::Member;
use super::tuning::{AIM_TOLERANCE, closing_speed, give, memory};
use crate::scheme::Scheme;
use ishigaki_core::joint::{Constraint, JointLink};
use ishigaki_core::math::{Rotation, Vector, max, recip_or_zero};
use ishigaki_core::{Dim, RigidBody};

/// A square matrix, by columns. In 2D the third is zero.
#[derive(Clone, Copy)]
struct Matrix<D: Dim>([D::Vector; 3]);

impl<D: Dim> Matrix<D> {
    const ZERO: Self = Self([D::Vector::ZERO; 3]);

    #[inline(always)]
    fn from_fn(column: impl Fn(usize) -> D::Vector) -> Self {
        Self([column(0), column(1), if D::AXES == 3 { column(2) } else { D::Vector::ZERO }])
    }

    #[inline(always)]
    fn times(&self, vector: D::Vector) -> D::Vector {
        let sum = self.0[0] * vector.get(0) + self.0[1] * vector.get(1);
        if D::AXES == 3 { sum + self.0[2] * vector.get(2) } else { sum }
    }

    #[inline(always)]
    fn transpose_times(&self, vector: D::Vector) -> D::Vector {
        D::Vector::from_fn(|axis| self.0[axis].dot(vector))
    }

    /// The inverse of a symmetric matrix with `extra` added to its diagonal; only the lower half is
    /// read. Pivots are kept at `extra` or more, which rounding alone would not ensure.
    #[inline(always)]
    fn inverted(&self, extra: f32) -> Self {
        let at = |row, column: usize| self.0[column].get(row);
        let pivot = |value: f32| recip_or_zero(max(value, 0.0) + extra);
        // L D Lᵀ, then the product of the inverses.
        let d0 = pivot(at(0, 0));
        let (l10, l20) = (at(1, 0) * d0, at(2, 0) * d0);
        let d1 = pivot(at(1, 1) - l10 * at(1, 0));
        let mut entries = [[d0 + l10 * l10 * d1, -l10 * d1, 0.0], [-l10 * d1, d1, 0.0], [0.0; 3]];
        if D::AXES == 3 {
            let u21 = at(2, 1) - l20 * at(1, 0);
            let l21 = u21 * d1;
            let zz = pivot(at(2, 2) - l20 * at(2, 0) - l21 * u21);
            let m20 = l10 * l21 - l20;
            let (xz, yz) = (m20 * zz, -l21 * zz);
            let xy = entries[0][1] + m20 * yz;
            entries = [[entries[0][0] + m20 * xz, xy, xz], [xy, d1 - l21 * yz, yz], [xz, yz, zz]];
        }
        Self::from_fn(|column| D::Vector::from_fn(|row| entries[column][row]))
    }
}

/// How a body answers a unit impulse along each axis at the tip of an arm.
struct Response<D: Dim> {
    inverse_mass: f32,
    spins: [D::Angular; 3],
}

impl<D: Dim> Response<D> {
    #[inline(always)]
    fn new(node: &Node<D>, arm: D::Vector) -> Self {
        Self { inverse_mass: node.inverse_mass, spins: node.spins_at(arm) }
    }

    /// The velocities that result at the tip of `arm`.
    #[inline(always)]
    fn at(&self, arm: D::Vector) -> Matrix<D> {
        Matrix::from_fn(|column| {
            let turning = D::spin_cross(self.spins[column], arm);
            D::Vector::from_fn(|row| {
                if row == column { turning.get(row) + self.inverse_mass } else { turning.get(row) }
            })
        })
    }
}

/// A point joint. Its impulse acts on the later body of the path.
#[derive(Clone, Copy)]
pub(super) struct Pin<D: Dim> {
    pub link: u32,
    /// How many pins of the path come before it.
    pub place: u32,
    bodies: [u32; 2],
    /// −1 if the path runs against the link.
    sign: f32,
    /// From the centres of mass, in the bodies' frames and in the world's.
    local_arms: [D::Vector; 2],
    arms: [D::Vector; 2],
    /// The speed at which the gap should open while pushing, and the swerve that this allows for.
    target: D::Vector,
    swerve: D::Vector,
    impulse: D::Vector,
    /// The sum of the impulses of earlier substeps.
    earlier: D::Vector,
    /// The mass that the pin moves, with all pins before it holding.
    mass: Matrix<D>,
    /// `C` times the mass of the pin before.
    carry: Matrix<D>,
    /// Between the two passes, the impulse that it needs if the pins after it do nothing.
    step: D::Vector,
}

impl<D: Dim> Pin<D> {
    pub fn new<J: Constraint<D>>(
        member: Member,
        place: u32,
        link: &JointLink<D, J>,
        bodies: &[RigidBody<D>],
        scheme: &Scheme,
    ) -> Self {
        let anchors = link.joint.as_pivot().unwrap_or_default();
        let local_arm = |side: usize| {
            let body = bodies.get(member.bodies[side] as usize);
            anchors[side ^ usize::from(member.flipped)]
                - body.map_or(D::Vector::ZERO, |body| body.local_center)
        };
        let (sign, zero) = (if member.flipped { -1.0 } else { 1.0 }, D::Vector::ZERO);
        Self {
            link: member.link,
            place,
            bodies: member.bodies,
            sign,
            local_arms: [local_arm(0), local_arm(1)],
            arms: [zero; 2],
            target: zero,
            swerve: zero,
            impulse: D::Vector::from_fn(|axis| link.row_forces[axis]) * (sign * scheme.h),
            earlier: zero,
            mass: Matrix::ZERO,
            carry: Matrix::ZERO,
            step: zero,
        }
    }

    pub fn store<J>(&self, link: &mut JointLink<D, J>, scheme: &Scheme) {
        link.force = (self.earlier + self.impulse) * (self.sign / scheme.dt);
        link.torque = D::Angular::ZERO;
        for axis in 0..D::AXES {
            link.row_forces[axis] = self.impulse.get(axis) * self.sign * scheme.inverse_h;
        }
    }
}

/// Starts a substep: measures the gaps, factorises the equations and warm-starts. If `repeated`,
/// the velocities already hold the last impulses, at the last arms.
#[inline(never)]
pub(super) fn prepare<D: Dim>(
    path: &mut [Pin<D>],
    nodes: &mut Nodes<'_, D>,
    repeated: bool,
    scheme: &Scheme,
) {
    let memory = memory(scheme);
    let mut mass_before = Matrix::<D>::ZERO;
    let mut shared = Response::<D> { inverse_mass: 0.0, spins: [D::Angular::ZERO; 3] };
    let (mut linear, mut angular) = (D::Vector::ZERO, D::Angular::ZERO);
    for pin in path.iter_mut() {
        let (a, b) = (nodes.get(pin.bodies[0]), nodes.get(pin.bodies[1]));
        let arms = [a.rotation.apply(pin.local_arms[0]), b.rotation.apply(pin.local_arms[1])];
        let gap = a.offset_to(b) + (arms[1] - arms[0]);
        (pin.target, pin.swerve) = (-closing_speed(gap, false, scheme), D::Vector::ZERO);

        let coupling = shared.at(arms[0]);
        shared = Response::new(b, arms[1]);
        let (own_a, own_b) = (Response::new(a, arms[0]).at(arms[0]), shared.at(arms[1]));
        let own = Matrix::<D>::from_fn(|column| own_a.0[column] + own_b.0[column]);
        let trace = D::Vector::from_fn(|axis| own.0[axis].get(axis)).fold(|a, b| a + b);
        let carry = Matrix::<D>::from_fn(|column| coupling.times(mass_before.0[column]));
        let row = |index| D::Vector::from_fn(|column| coupling.0[column].get(index));
        let reduced = Matrix::<D>::from_fn(|column| own.0[column] - carry.times(row(column)));
        let give =
            give(gap.length_squared(), arms[0].length_squared() + arms[1].length_squared(), scheme);
        mass_before = reduced.inverted(trace * give * (1.0 / D::AXES as f32));
        (pin.mass, pin.carry) = (mass_before, carry);

        let given = if repeated { pin.impulse } else { D::Vector::ZERO };
        pin.earlier += given;
        pin.impulse = pin.impulse * memory;
        let torque =
            |side: usize| D::cross(arms[side], pin.impulse) - D::cross(pin.arms[side], given);
        nodes.push(pin.bodies[0], linear - (pin.impulse - given), angular - torque(0));
        (linear, angular) = (pin.impulse - given, torque(1));
        pin.arms = arms;
    }
    if let Some(last) = path.last() {
        nodes.push(last.bodies[1], linear, angular);
    }
}

/// Allows in the targets for the arcs that the anchors will follow. Returns if that changed much.
#[inline(never)]
pub(super) fn aim<D: Dim>(path: &mut [Pin<D>], nodes: &Nodes<'_, D>, scheme: &Scheme) -> bool {
    let mut changed = false;
    for pin in path {
        let swerve = nodes.swerve(pin.bodies[1], pin.arms[1], scheme)
            - nodes.swerve(pin.bodies[0], pin.arms[0], scheme);
        if swerve != pin.swerve {
            let change = swerve - core::mem::replace(&mut pin.swerve, swerve);
            pin.target -= change * scheme.inverse_h;
            changed |= change.length() > AIM_TOLERANCE * scheme.length_unit;
        }
    }
    changed
}

/// Gives every gap of the path its target speed.
#[inline(never)]
pub(super) fn solve<D: Dim>(path: &mut [Pin<D>], nodes: &mut Nodes<'_, D>, pushing: bool) {
    let Some(first_body) = path.first().map(|pin| pin.bodies[0]) else { return };
    let (mut a, mut shortfall) = (nodes.velocity(first_body), D::Vector::ZERO);
    for pin in path.iter_mut() {
        let b = nodes.velocity(pin.bodies[1]);
        let speed = (b - a).linear()
            + (D::spin_cross(b.angular(), pin.arms[1]) - D::spin_cross(a.angular(), pin.arms[0]));
        let target = if pushing { pin.target } else { D::Vector::ZERO };
        shortfall = (target - speed) + pin.carry.times(shortfall);
        pin.step = pin.mass.times(shortfall);
        a = b;
    }
    // Each body takes the impulses of its two pins at once.
    let (mut passed, mut linear, mut angular) =
        (D::Vector::ZERO, D::Vector::ZERO, D::Angular::ZERO);
    for pin in path.iter_mut().rev() {
        let step = pin.step + passed;
        pin.impulse += step;
        nodes.push(pin.bodies[1], linear + step, angular + D::cross(pin.arms[1], step));
        (linear, angular) = (-step, D::cross(step, pin.arms[0]));
        passed = pin.carry.transpose_times(step);
    }
    nodes.push(first_body, linear, angular);
}
