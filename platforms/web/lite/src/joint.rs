//! A joint that holds a point of one body to a point of another, rigidly or as a spring.

use crate::body::{Body, rotation};
use crate::checks::Checks;
use crate::limits::GREATEST_POSITION;
use crate::normal_row::Softness;
use crate::rows::{Ends, Sweep, dot, jacobian};
use crate::step::Substep;
use crate::table::Table;

use ishigaki_core::glam::{Vec2, Vec4Swizzles};
use ishigaki_core::math::{Rotation, Vector, max, recip_or_zero};

/// The greatest frequency, and damping ratio, of a spring.
const GREATEST_RATE: f32 = 1e6;

#[derive(Clone, Copy)]
pub struct Joint {
    /// For a joint to the world, the first is the reserved slot.
    pub bodies: [usize; 2],
    /// In the frames of the bodies.
    pub anchors: [Vec2; 2],
    pub is_drag: bool,
    /// With 0 it is rigid.
    pub hertz: f32,
    pub damping: f32,
    pub max_force: f32,
    pub collide: bool,
    /// On the second body, in one substep.
    pub impulse: Vec2,
}

impl Joint {
    pub fn new(bodies: [usize; 2], is_drag: bool) -> Self {
        // A drag is quick enough to follow a pointer, and critically damped.
        let hertz = if is_drag { 5.0 } else { 0.0 };
        let (anchors, impulse) = ([Vec2::ZERO; 2], Vec2::ZERO);
        Self {
            bodies,
            anchors,
            is_drag,
            hertz,
            damping: 1.0,
            max_force: f32::INFINITY,
            collide: true,
            impulse,
        }
    }

    pub fn check(&self, unit: f32, checks: &mut Checks) {
        for anchor in self.anchors {
            checks.vector("joint anchor", anchor, GREATEST_POSITION * unit);
        }
        checks.range("hertz", self.hertz, 0.0, GREATEST_RATE);
        checks.range("damping ratio", self.damping, 0.0, GREATEST_RATE);
        if self.max_force != f32::INFINITY {
            checks.range("maximum force", self.max_force, 0.0, f32::MAX);
        }
    }

    #[inline(never)]
    pub fn solve(&mut self, bodies: &mut Table<Body>, sweep: Sweep, substep: &Substep) {
        let mut ends = Ends::of(bodies, self.bodies);
        let (a, b) = (&bodies[self.bodies[0]], &bodies[self.bodies[1]]);
        let arm = |body: &Body, anchor| rotation(body.place.z + body.travel.z).apply(anchor);
        let arms = [arm(a, self.anchors[0]), arm(b, self.anchors[1])];

        let mut change = self.impulse;

        if sweep != Sweep::WarmStart {
            // A spring's bias is its force, so only a rigid joint is relaxed.
            let Softness { bias_rate, mass_scale } = match sweep {
                Sweep::Biased if self.hertz > 0.0 => {
                    Softness::spring(self.hertz, self.damping, substep.seconds)
                }
                Sweep::Biased => substep.joint,
                _ if self.hertz > 0.0 => return,
                _ => Softness::RIGID,
            };
            let gap = (b.place - a.place + ends.travel).xy() + arms[1] - arms[0];
            let fastest = if self.hertz > 0.0 { f32::MAX } else { substep.max_closing_speed };
            let bias = at_most(gap * bias_rate, fastest);
            let wanted = self.impulse * mass_scale - impulse_for(&ends, arms, mass_scale, bias);

            let impulse = at_most(wanted, self.max_force * substep.seconds);
            change = impulse - core::mem::replace(&mut self.impulse, impulse);
        }
        ends.push(jacobian(change, arms));
        ends.apply(bodies);
    }
}

#[inline(never)]
fn at_most(vector: Vec2, length: f32) -> Vec2 {
    let own = Vector::length(vector);
    if own > length { vector * (length / own) } else { vector }
}

/// The impulse that changes the anchors' relative velocity by `scale` times itself plus
/// `bias`. Both rows are solved at once, by Cramer's rule.
fn impulse_for(ends: &Ends, arms: [Vec2; 2], scale: f32, bias: Vec2) -> Vec2 {
    // Scaled by the mass, to keep the determinant in range.
    let mass = recip_or_zero(ends.inverse_mass.x);
    let weights = ends.inverse_mass * mass;
    // Along and across the arm that turns its body most easily, the rows hardly depend on each other.
    // On other axes, rounding would swamp the determinant of a small bob on a long arm.
    let is_first = weights.z * arms[0].length_squared() > weights.w * arms[1].length_squared();
    let along = if is_first { arms[0] } else { arms[1] }.direction().unwrap_or(Vec2::X);
    let across = along.perp();
    let (first, second) = (jacobian(along, arms), jacobian(across, arms));
    let speeds = Vec2::new(dot(first, ends.velocity), dot(second, ends.velocity)) * scale
        + Vec2::new(bias.dot(along), bias.dot(across));
    let (k11, k22) = (dot(first * first, weights), dot(second * second, weights));
    let k12 = dot(first * second, weights);
    let solved =
        along * (k22 * speeds.x - k12 * speeds.y) + across * (k11 * speeds.y - k12 * speeds.x);
    solved * (mass / max(k11 * k22 - k12 * k12, 1.0))
}
