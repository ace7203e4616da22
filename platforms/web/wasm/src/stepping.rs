//! Settings, time, and what comes out of a step.

use crate::characters;
use crate::engine::{Error, Event, FixedStep, Preset, RefinementCap};
use crate::wire::{Put, Wire};

/// Counts out the steps of `advance`. It is set as the world is made.
static mut CLOCK: Option<FixedStep> = None;

fn with_clock<T>(action: impl FnOnce(&mut Option<FixedStep>) -> T) -> T {
    let clock = &raw mut CLOCK;
    // SAFETY: the module has one thread, and no action calls this again.
    action(unsafe { &mut *clock })
}

/// The seconds in a step of `advance`.
pub fn time_step() -> Option<f32> {
    with_clock(|clock| clock.as_ref().map(FixedStep::dt))
}

/// The numbers of a pose: a position, then an angle or a quaternion.
const POSE_LENGTH: usize = if cfg!(feature = "d3") { 7 } else { 3 };

impl Put for Event {
    fn put(self, wire: &mut Wire) {
        let (kind, touch): (u32, _) = match self {
            Self::TouchBegan(touch) => (0, touch),
            Self::TouchEnded(touch) => (1, touch),
            Self::SensorEntered(touch) => (2, touch),
            Self::SensorLeft(touch) => (3, touch),
            _ => {
                match self {
                    Self::Impact { bodies, shapes, point, normal, impulse, .. } => {
                        wire.put(4u32).put(bodies).put(shapes).put(point).put(normal).put(impulse)
                    }
                    Self::JointBroke { joint, .. } => wire.put(5u32).put(joint),
                    Self::Stuck { bodies, joint, .. } => wire.put(6u32).put(bodies).put(joint),
                    Self::BondBroke { bodies, point, .. } => wire.put(7u32).put(bodies).put(point),
                    Self::SetAside { body, .. } => wire.put(8u32).put(body),
                    _ => wire.put(9u32),
                };
                return;
            }
        };
        wire.put(kind).put(touch.bodies).put(touch.shapes);
    }
}

exports! { |world, wire|
    fn set_length_unit() { world.set_length_unit(wire.get())? }
    fn set_gravity() {
        world.set_gravity(wire.get())?;
        characters::note_change();
    }
    fn set_bounce_threshold() { world.set_bounce_threshold(wire.get())? }
    fn set_sleeping() { world.set_sleeping(wire.get()) }
    fn set_pair_limit() { world.set_pair_limit(wire.get()) }
    fn set_refinement_cap() {
        let (automatic, work) = (wire.get(), wire.get());
        world.set_refinement_cap(if automatic { RefinementCap::Automatic } else { RefinementCap::AtMost(work) })
    }
    fn set_preset() {
        world.set_preset(if wire.get() { Preset::TopDown } else { Preset::Substep })
    }
    fn clear() { world.clear() }
    fn status() {
        wire.put(world.body_count()).put(world.is_asleep() && !characters::any_is_due(world));
    }
    fn state_hash() {
        let hash = world.state_hash();
        wire.put([(hash >> 32) as u32, hash as u32]);
    }

    fn step() {
        let (dt, begins_frame) = (wire.get(), wire.get());
        if begins_frame {
            wire.moved.clear();
        }
        wire.moved.extend(world.moved_bodies().map(|body| body.id()));
        characters::update_all(world, dt)?;
        let report = world.step(dt)?;
        wire.put([report.awake_bodies, report.touching_pairs]).put(report.pairs_needed);
        wire.put(report.refinement_work).put(report.held_back);
        if report.events_needed.or(report.joints_needed).is_some() {
            Err(Error::Full(ishigaki::Capacity::Events))?;
        }
        for &event in world.events() {
            wire.put(event);
        }
    }
    fn set_clock() {
        let clock = FixedStep::new(wire.get(), wire.get())?;
        with_clock(|slot| *slot = Some(clock))
    }
    fn tick() {
        with_clock(|clock| {
            if let Some(clock) = clock {
                let tick = clock.advance(wire.get())?;
                wire.put(tick.steps).put([tick.dropped, clock.fraction()]);
            }
            Ok::<_, Error>(())
        })?
    }
    fn poses() {
        let fraction: f32 = wire.get();
        Error::check_range("fraction", fraction, 0.0, 1.0)?;
        for body in world.bodies() {
            while wire.len() < body.id().index() * POSE_LENGTH {
                wire.put(f32::NAN);
            }
            wire.put(if fraction < 1.0 { body.interpolated_pose(fraction) } else { body.pose() });
        }
    }
}
