//! A solver for balls that do not turn, in about a kilobyte of code.
//!
//! It has the soft, warm-started normal row of [`ImpulseSolver`](crate::ImpulseSolver), on one lane
//! and one thread. No setting is a length, so it works alike in metres and in pixels.
//!
//! ```
//! use ishigaki_core::{D2, Manifold, glam::Vec2};
//! use ishigaki_solver::particles::{Particle, ParticleSolver, Touch};
//!
//! // A ball about to hit an equal one, and the gap that a narrowphase would find.
//! let mut balls = [Particle::<D2>::new(Vec2::ZERO, 1.0, 1.0), Particle::new(Vec2::X, 1.0, 1.0)];
//! balls[0].velocity = Vec2::X * 3.0;
//! let mut touches = [Touch::new([0, 1], &Manifold::new(Vec2::X, 0.01), &[])];
//!
//! ParticleSolver::new(1.0 / 60.0, Vec2::ZERO, 0.0)?.step(&mut balls, &mut touches)?;
//! assert!(balls[0].velocity.length() < 1e-4 && (balls[1].velocity.x - 3.0).abs() < 1e-4);
//! # Ok::<(), ishigaki_core::Error>(())
//! ```

use crate::normal_row::{NormalRow, Softness};
use ishigaki_core::math::{Vector, max, min, recip_or_zero, sqrt};
use ishigaki_core::{Dim, Error, Manifold};

const SUBSTEPS: u32 = 4;
/// The frequency of a contact's spring, in cycles a substep.
const STIFFNESS: f32 = 0.25;
/// The damping ratio of a contact.
const DAMPING: f32 = 10.0;
/// The bounce threshold is the speed that gravity gives in this many steps: 1 m/s at 60 Hz.
const BOUNCE_STEPS: f32 = 6.0;
/// A relaxing sweep looks ahead by only the substep over this. With a whole substep, a speculative
/// contact would slow a particle, and so make it bounce, before it has arrived.
const RELAX_LOOKAHEAD_DIVISOR: f32 = 16.0;

// A substep has three sweeps: warm start, solve with the bias that pushes overlaps apart, and, once
// the particles have moved, relax. One more sweep ends the step, for restitution and friction.
const WARM_START: u32 = 0;
const SOLVE: u32 = 1;
const RELAX: u32 = 2;
const BOUNCE: u32 = 3;

/// A point mass. Its size is the narrowphase's business.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[repr(C)]
pub struct Particle<D: Dim> {
    /// Where it is.
    pub position: D::Vector,
    /// How fast it moves.
    pub velocity: D::Vector,
    /// One over its mass. With 0, as for a wall, neither gravity nor a touch changes its velocity.
    pub inverse_mass: f32,
    /// The share of its speed that it keeps in a bounce. Of two particles, the greater counts.
    pub restitution: f32,
}

impl<D: Dim> Particle<D> {
    /// A particle at rest.
    pub const fn new(position: D::Vector, inverse_mass: f32, restitution: f32) -> Self {
        Self { position, velocity: D::Vector::ZERO, inverse_mass, restitution }
    }

    #[inline(always)]
    fn gravity_scale(&self) -> f32 {
        if self.inverse_mass > 0.0 { 1.0 } else { 0.0 }
    }
}

/// Two particles that touch, or may within a step.
#[derive(Clone, Copy, Debug)]
pub struct Touch<D: Dim> {
    pair: [u32; 2],
    normal: D::Vector,
    /// The gap. During a step, the particles' first distance along the normal is taken off it, so
    /// that adding their present one gives the present gap.
    gap: f32,
    /// The effective mass.
    mass: f32,
    /// Along the normal, in one substep.
    impulse: f32,
    /// The same, summed over the step.
    total: f32,
    /// The speed at which the two are to part, if they meet.
    rebound: f32,
}

impl<D: Dim> Touch<D> {
    /// The touch, for one step, of two different particles, by index. If the pair is among the
    /// `earlier` touches, from the step before, it starts from that one's impulse: piles need that.
    #[inline]
    pub fn new(pair: [u32; 2], manifold: &Manifold<D>, earlier: &[Self]) -> Self {
        let same = |touch: &&Self| touch.pair[0] == pair[0] && touch.pair[1] == pair[1];
        Self {
            pair,
            normal: manifold.normal(),
            gap: manifold.separation(),
            mass: 0.0,
            impulse: earlier.iter().find(same).map_or(0.0, |touch| touch.impulse),
            total: 0.0,
            rebound: 0.0,
        }
    }

    /// The indices of its particles.
    pub const fn pair(&self) -> [u32; 2] {
        self.pair
    }

    /// Solves its row, and returns the change in its impulse.
    #[inline(always)]
    fn separate(
        &mut self,
        row: &NormalRow<f32>,
        span: D::Vector,
        velocity: D::Vector,
    ) -> D::Vector {
        let (gap, speed) = (self.gap + span.dot(self.normal), velocity.dot(self.normal));
        let impulse = row.solve(self.impulse, self.mass, gap, speed);
        // Each substep has two sweeps that come here, so each counts for half.
        self.total += 0.5 * impulse;
        self.normal * (impulse - core::mem::replace(&mut self.impulse, impulse))
    }
}

/// Moves particles through one step under gravity and their touches.
#[derive(Clone, Copy, Debug)]
pub struct ParticleSolver<D: Dim> {
    /// The length of a substep, in seconds.
    h: f32,
    gravity: D::Vector,
    friction: f32,
}

impl<D: Dim> ParticleSolver<D> {
    /// Steps of `dt` seconds. `friction` slows all sliding by Coulomb's law, but holds nothing
    /// still on a slope.
    #[inline]
    pub fn new(dt: f32, gravity: D::Vector, friction: f32) -> Result<Self, Error> {
        Error::check_range("dt", dt, 1e-6, 1.0)?;
        Error::check_vector("gravity", gravity, 1e9)?;
        Error::check_range("friction", friction, 0.0, 1e9)?;
        Ok(Self { h: dt / SUBSTEPS as f32, gravity, friction })
    }

    /// Takes one step. If a touch names a particle that is not there, none is changed.
    #[inline]
    pub fn step(
        &self,
        particles: &mut [Particle<D>],
        touches: &mut [Touch<D>],
    ) -> Result<(), Error> {
        for touch in &mut *touches {
            let particle = |end: usize| particles.get(touch.pair[end] as usize);
            let (Some(a), Some(b)) = (particle(0), particle(1)) else {
                return Err(Error::BodyNotFound);
            };
            self.prepare(touch, a, b);
        }

        // Worked out for a substep of 1, which the compiler can do.
        let (spring, inverse_h) = (Softness::spring(STIFFNESS, DAMPING, 1.0), 1.0 / self.h);
        let soft = row(Softness { bias_rate: spring.bias_rate * inverse_h, ..spring }, inverse_h);
        let rigid = row(Softness::RIGID, RELAX_LOOKAHEAD_DIVISOR * inverse_h);

        // One loop makes every sweep, which keeps the code small.
        for sweep in 0..3 * SUBSTEPS + 1 {
            let kind = if sweep == 3 * SUBSTEPS { BOUNCE } else { sweep % 3 };
            for particle in &mut *particles {
                match kind {
                    WARM_START => {
                        particle.velocity += self.gravity * (self.h * particle.gravity_scale())
                    }
                    RELAX => particle.position += particle.velocity * self.h,
                    _ => break,
                }
            }
            let row = if kind == SOLVE { soft } else { rigid };
            for touch in &mut *touches {
                apply(particles, touch, |touch, span, velocity| match kind {
                    WARM_START => touch.normal * touch.impulse,
                    BOUNCE => self.bounce_and_friction(touch, velocity),
                    _ => touch.separate(&row, span, velocity),
                });
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn prepare(&self, touch: &mut Touch<D>, a: &Particle<D>, b: &Particle<D>) {
        // The speed of impact follows from `v² = v₀² + 2 a d`, wherever in the step it falls. The
        // velocity lags the position by half a substep; ignoring that would lose height at each
        // bounce.
        let closing_acceleration =
            self.gravity.dot(touch.normal) * (a.gravity_scale() - b.gravity_scale());
        let lag = 0.5 * self.h * closing_acceleration;
        let approach = (a.velocity - b.velocity).dot(touch.normal) + lag;
        let impact =
            sqrt(max(approach * approach + 2.0 * closing_acceleration * max(touch.gap, 0.0), 0.0));
        let slowest = self.gravity.length() * (self.h * (SUBSTEPS as f32 * BOUNCE_STEPS));
        if approach > slowest {
            touch.rebound = max(a.restitution, b.restitution) * impact;
            touch.rebound += min(lag, touch.rebound);
        }
        touch.mass = recip_or_zero(a.inverse_mass + b.inverse_mass);
        touch.gap -= (b.position - a.position).dot(touch.normal);
    }

    /// The impulse of restitution and friction, for a whole step.
    #[inline(always)]
    fn bounce_and_friction(&self, touch: &Touch<D>, velocity: D::Vector) -> D::Vector {
        if touch.total <= 0.0 {
            return D::Vector::ZERO;
        }
        let speed = velocity.dot(touch.normal);
        let bounce =
            if touch.rebound > 0.0 { max(touch.rebound - speed, 0.0) * touch.mass } else { 0.0 };
        let slide = velocity - touch.normal * speed;
        // With no slide this is a NaN or infinite, and `min` picks the mass.
        let max_mass = self.friction * (touch.total + bounce) / slide.length();
        touch.normal * bounce - slide * min(max_mass, touch.mass)
    }
}

#[inline(always)]
fn row(softness: Softness<f32>, inverse_h: f32) -> NormalRow<f32> {
    NormalRow {
        softness,
        inverse_h,
        max_push_speed: f32::INFINITY,
        parting: None,
        speculative_above: 0.0,
        min_impulse: 0.0,
    }
}

/// Applies to each pair the `impulse` that follows from their relative position and velocity.
#[inline(always)]
fn apply<D: Dim>(
    particles: &mut [Particle<D>],
    touch: &mut Touch<D>,
    impulse: impl Fn(&mut Touch<D>, D::Vector, D::Vector) -> D::Vector,
) {
    let (i, j) = (touch.pair[0] as usize, touch.pair[1] as usize);
    let (Some(&a), Some(&b)) = (particles.get(i), particles.get(j)) else { return };
    let impulse = impulse(touch, b.position - a.position, b.velocity - a.velocity);
    particles[i].velocity = a.velocity - impulse * a.inverse_mass;
    particles[j].velocity = b.velocity + impulse * b.inverse_mass;
}
