//! Circles in a box: the grid finds pairs, the narrowphase measures them, the solver moves them.
//!
//! Each instance of the module is one scene. `particles.ts` checks all input, writes it into
//! [`SHARED`], and calls [`advance`].
#![no_std]

use core::mem::replace;
use core::ops::ControlFlow;
use ishigaki_broadphase::Grid;
use ishigaki_core::glam::Vec2;
use ishigaki_core::math::max;
use ishigaki_core::storage::{Buffer, Fixed, Inline};
use ishigaki_core::{Aabb, BroadPhase, D2, Error, FixedStep, Manifold};
use ishigaki_narrowphase::{ball_ball, ball_half_space};
use ishigaki_solver::particles::{Particle, ParticleSolver, Touch};

/// The most particles, plus one: slot 0 stands for the walls.
const SLOTS: usize = 1 << 14;
/// The most touches between particles. Four to each, with the walls, always have room besides.
const PAIRS: usize = 12 * SLOTS;
const DT: f32 = 1.0 / 60.0;
/// The most steps in one frame.
const CATCH_UP: u32 = 4;
/// How far beyond its path a particle looks for touches, in radii.
const MARGIN: f32 = 0.2;
/// A particle is still if a step moves it no more than gravity times this: 0.3 px/s at 980 px/s².
const STILL: f32 = 0.02 * DT * DT;
/// The cosine and sine of 16°: steep enough to slide on, with the usual friction.
const TILT: Vec2 = Vec2::new(0.96, 0.28);

type Touches = Inline<Touch<D2>, { PAIRS + 4 * SLOTS }>;

/// What the loader reads and writes, as floats.
#[repr(C)]
pub struct Shared {
    radii: [f32; SLOTS],
    /// Where each particle was a step ago.
    previous: [Vec2; SLOTS],
    /// Where to draw it: between there and where it is.
    drawn: [Vec2; SLOTS],
    particles: [Particle<D2>; SLOTS],
}

struct Scene {
    grid: Grid<D2, Fixed<SLOTS, 0>>,
    /// Of this step and the last, by turns; ordered by their first particle.
    touches: [Touches; 2],
    flipped: bool,
    /// Where each particle's touches end.
    ends: [usize; SLOTS],
    /// The seconds that have passed since the last step.
    owed: f32,
    still_steps: i32,
}

#[unsafe(no_mangle)]
static mut SHARED: Shared = Shared {
    radii: [0.0; SLOTS],
    previous: [Vec2::ZERO; SLOTS],
    drawn: [Vec2::ZERO; SLOTS],
    particles: [Particle::new(Vec2::ZERO, 0.0, 0.0); SLOTS],
};

static mut SCENE: Scene = Scene {
    grid: Grid::EMPTY,
    touches: [Touches::EMPTY; 2],
    flipped: false,
    ends: [0; SLOTS],
    owed: 0.0,
    still_steps: 0,
};

/// Lets `elapsed` seconds pass for `count` particles. Takes and returns the number of steps for
/// which all have been still; returns less than 0 if some touches found no room.
///
/// # Safety
/// The numbers are in the ranges that `particles.ts` allows, so that no stage refuses them.
#[unsafe(no_mangle)]
unsafe extern "C" fn advance(
    still_steps: i32,
    count: usize,
    elapsed: f32,
    width: f32,
    height: f32,
    gravity_x: f32,
    gravity_y: f32,
    friction: f32,
) -> i32 {
    // SAFETY: the module has one thread and no imports, so nothing else runs during this call.
    #[allow(clippy::deref_addrof)]
    let (scene, shared) = unsafe { (&mut *&raw mut SCENE, &mut *&raw mut SHARED) };
    let (size, gravity) = (Vec2::new(width, height), Vec2::new(gravity_x, gravity_y));
    scene.still_steps = still_steps;
    let result = scene.advance(shared, count % SLOTS + 1, elapsed, size, gravity, friction);
    // SAFETY: the caller's promise. It lets the compiler leave the second set of checks out.
    unsafe { result.unwrap_unchecked() };
    scene.still_steps
}

impl Scene {
    #[inline(always)]
    fn advance(
        &mut self,
        shared: &mut Shared,
        slots: usize,
        elapsed: f32,
        size: Vec2,
        gravity: Vec2,
        friction: f32,
    ) -> Result<(), Error> {
        let solver = ParticleSolver::new(DT, gravity, friction)?;
        // Made anew, so that its settings are constants to the compiler.
        let mut clock = FixedStep::new(DT, CATCH_UP)?;
        let steps = clock.advance(self.owed + max(elapsed, 0.0))?.steps;
        let fraction = clock.fraction();
        self.owed = fraction * DT;
        for _ in 0..steps {
            self.still_steps += 1;
            self.grid = Grid::EMPTY;
            self.grid.resize(Aabb { min: Vec2::ZERO, max: size })?;
            let touches = self.collide(shared, slots, size, gravity);
            solver.step(&mut shared.particles[..slots], touches)?;
        }
        for slot in 1..slots {
            let (from, to) = (shared.previous[slot], shared.particles[slot].position);
            shared.drawn[slot] = from + (to - from) * fraction;
        }
        Ok(())
    }

    /// Lists the touches of the coming step. Each particle meets those before it, then joins the grid.
    #[inline(always)]
    fn collide(
        &mut self,
        shared: &mut Shared,
        slots: usize,
        size: Vec2,
        gravity: Vec2,
    ) -> &mut [Touch<D2>] {
        self.flipped ^= true;
        let [even, odd] = &mut self.touches;
        let (touches, earlier) = if self.flipped { (odd, even) } else { (even, odd) };
        touches.truncate(0);

        let mut start = 0;
        for slot in 1..slots {
            let Particle { position, velocity, .. } = shared.particles[slot];
            let radius = shared.radii[slot];
            let moved = position - replace(&mut shared.previous[slot], position);
            if moved.length_squared() > gravity.length_squared() * (STILL * STILL) {
                self.still_steps = self.still_steps.min(0);
            }

            let end = self.ends[slot];
            let own = earlier.get(replace(&mut start, end)..end).unwrap_or_default();
            let travel = (velocity + gravity * DT) * DT;
            let reach = |travel: Vec2| move |normal| MARGIN * radius + max(travel.dot(normal), 0.0);

            let mut outward = Vec2::X;
            for side in 0..4 {
                let corner = if side < 2 { Vec2::ZERO } else { size };
                let wall = ball_half_space(radius, outward, corner - position, reach(travel));
                add(touches, [slot as u32, 0], &wall, own);
                outward = outward.perp();
            }

            let bounds = Aabb::around(position, Vec2::splat(radius * (1.0 + MARGIN))).swept(travel);
            self.grid.query(&bounds, |other| {
                let index = other as usize % SLOTS;
                let (them, radii) = (&shared.particles[index], [radius, shared.radii[index]]);
                let reach = reach((velocity - them.velocity) * DT);
                let manifold =
                    ball_ball(radii, off_plumb(them.position - position, gravity), reach);
                if touches.len() < PAIRS {
                    add(touches, [slot as u32, other], &manifold, own);
                } else {
                    self.still_steps = i32::MIN;
                }
                ControlFlow::Continue(())
            });
            assert!(self.grid.set(slot as u32, &bounds).is_ok());
            self.ends[slot] = touches.len();
        }
        touches
    }
}

/// The line between two centres, turned if it lies exactly along gravity. Nothing else would ever
/// upset a tower of particles that were dropped from one place.
#[inline(always)]
fn off_plumb(span: Vec2, gravity: Vec2) -> Vec2 {
    let is_plumb = span.perp_dot(gravity) == 0.0 && span.dot(gravity) != 0.0;
    if is_plumb { TILT.rotate(span) } else { span }
}

#[inline(always)]
fn add(touches: &mut Touches, pair: [u32; 2], manifold: &Manifold<D2>, earlier: &[Touch<D2>]) {
    if !manifold.points().is_empty() {
        assert!(touches.push(Touch::new(pair, manifold, earlier)));
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    core::arch::wasm32::unreachable()
}
