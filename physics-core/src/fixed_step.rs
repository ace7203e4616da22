//! Turns the uneven time between frames into even steps.

use crate::Error;

/// Counts out steps of one length, however often it is called.
///
/// ```
/// use ishigaki_core::FixedStep;
///
/// let mut clock = FixedStep::new(1.0 / 60.0, 8)?;
/// let tick = clock.advance(0.04)?;
/// assert_eq!(tick.steps, 2); // step twice by `clock.dt()`, then draw at `clock.fraction()`
/// assert!((clock.fraction() - 0.4).abs() < 1e-4);
/// # Ok::<(), ishigaki_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FixedStep {
    dt: f32,
    max_steps: u32,
    /// Time not yet stepped, in steps; below 1.
    owed: f32,
}

/// What to do this frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tick {
    /// Steps to take.
    pub steps: u32,
    /// Seconds given up because catching up would have passed the cap.
    pub dropped: f32,
}

impl FixedStep {
    /// Steps of `dt` seconds, at most `max_steps` a frame. Without that cap, a slow frame would
    /// need more steps, which would make the next one slower still.
    #[inline]
    pub fn new(dt: f32, max_steps: u32) -> Result<Self, Error> {
        Error::check_range("dt", dt, 1e-6, 1.0)?;
        Error::check_range("max_steps", max_steps as f32, 1.0, 1e6)?;
        Ok(Self { dt, max_steps, owed: 0.0 })
    }

    /// Adds `elapsed` seconds of real time.
    #[inline]
    pub fn advance(&mut self, elapsed: f32) -> Result<Tick, Error> {
        Error::check_range("elapsed", elapsed, 0.0, f32::MAX)?;
        let owed = self.owed + elapsed / self.dt;
        if owed >= (self.max_steps + 1) as f32 {
            let dropped = elapsed + (self.owed - self.max_steps as f32) * self.dt;
            self.owed = 0.0;
            return Ok(Tick { steps: self.max_steps, dropped });
        }
        let steps = owed as u32;
        self.owed = owed - steps as f32;
        Ok(Tick { steps, dropped: 0.0 })
    }

    /// The length of a step, in seconds.
    pub const fn dt(&self) -> f32 {
        self.dt
    }

    /// How far real time is into the next step, from 0 to 1: the weight for interpolating poses.
    pub const fn fraction(&self) -> f32 {
        self.owed
    }
}
