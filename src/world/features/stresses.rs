//! How much of each of its strengths a joint between two faces uses.

use crate::world::scene::ContactCache;
use ishigaki_core::math::{Vector, max, min, recip_or_zero, sqrt};
use ishigaki_core::{Contact, Dim};

/// Corner forces that carry a moment stand for a stress that is linear across the joint, and that
/// peaks at this many times their share.
pub const BENDING_PEAK: f32 = 3.0;
/// The lever arm of a patch's resistance to twisting, as a share of its radius.
const TWIST_ARM: f32 = 0.5;

/// The greatest tensile and compressive stress in a bond, each as a share of its strength.
#[inline]
pub fn cracking_and_crushing<D: Dim>(contact: &Contact<D>, cache: &ContactCache<D>) -> [f32; 2] {
    let (load, count) = (contact.load(), contact.len() as f32);
    let widen = |(least, most), force: f32| (min(least, force), max(most, force));
    let forces = contact.forces().iter().zip(warping(contact)).map(|(force, warp)| force - warp);
    let (least, most) = forces.fold((f32::MAX, f32::MIN), widen);
    // The stress at a corner, times the area.
    let peak = |force: f32| load + BENDING_PEAK * (force * count - load);
    [-peak(least) / contact.bond.tension, peak(most) / cache.crushing_force]
}

/// Four corners can push and pull against each other with no effect on the bodies. This is that part
/// of their forces, which the solver leaves to chance and which stands for no stress.
#[inline]
fn warping<D: Dim>(contact: &Contact<D>) -> [f32; 4] {
    let (&[a, b, c, d], forces) = (contact.offsets(), contact.forces()) else { return [0.0; 4] };
    // Each corner's part is as the signed area of the triangle of the other three.
    let area = |p: D::Vector, q: D::Vector, r: D::Vector| {
        let twice = D::cross(q - p, r - p);
        D::Vector::from_fn(|axis| twice.get(axis)).dot(contact.normal)
    };
    let mode = [area(b, c, d), area(a, d, c), area(a, b, d), area(a, c, b)];
    let dot = |with: &[f32]| mode.iter().zip(with).map(|(part, other)| part * other).sum::<f32>();
    let amount = dot(forces) * recip_or_zero(dot(&mode));
    mode.map(|part| part * amount)
}

/// The shear or the torsion, whichever is more, as a share of what cohesion and friction hold (Mohr-Coulomb).
#[inline]
pub fn sliding<D: Dim>(contact: &Contact<D>) -> f32 {
    let strength = contact.bond.shear + contact.friction * max(contact.load(), 0.0);
    // The rest of the torque resists rolling.
    let twist_squared = contact.torque.length_squared()
        - D::spin_cross(contact.torque, contact.normal).length_squared();
    let arm = (contact.offsets.as_ref()[0] - contact.middle()) * TWIST_ARM;
    let torsion_squared = twist_squared * recip_or_zero(arm.length_squared());
    sqrt(max(contact.friction_force.length_squared(), torsion_squared)) * recip_or_zero(strength)
}

/// How far from the middle of a joint towards its edge the `pressure` lies, which is measured as the
/// contact's offsets are. It is 1 at the edge, and for a joint that is only an edge or a point.
pub fn hinging<D: Dim>(contact: &Contact<D>, pressure: D::Vector) -> f32 {
    let (corners, middle) = (contact.offsets(), contact.middle());
    if corners.len() < D::AXES {
        return 1.0;
    }
    // The greatest share of the patch's reach, across any line through two corners.
    let share_along = |direction: D::Vector| {
        let reach = |most, &corner: &D::Vector| max(most, (corner - middle).dot(direction));
        (pressure - middle).dot(direction) * recip_or_zero(corners.iter().fold(0.0, reach))
    };
    let across = |side: D::Vector| {
        let outwards = D::cross(side, contact.normal);
        if D::AXES == 2 { side } else { D::Vector::from_fn(|axis| outwards.get(axis)) }
    };
    let sides = corners.iter().flat_map(|&from| corners.iter().map(move |&to| to - from));
    sides.map(across).map(share_along).fold(0.0, max)
}

/// The area of the patch between some corners, or its length in 2D.
pub fn area<D: Dim>(corners: impl Iterator<Item = D::Vector> + Clone) -> f32 {
    let corner =
        |i: usize| corners.clone().nth(i).or(corners.clone().next()).unwrap_or(D::Vector::ZERO);
    if D::AXES == 2 {
        return (corner(1) - corner(0)).length();
    }
    // Half the cross product of the diagonals, which are the pairing that gives the most.
    let across = |[a, b, c, d]: [usize; 4]| {
        0.5 * D::cross(corner(a) - corner(b), corner(c) - corner(d)).length()
    };
    max(across([0, 1, 2, 3]), max(across([0, 2, 1, 3]), across([0, 3, 1, 2])))
}
