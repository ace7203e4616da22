//! The one loop that times every engine.

use std::io::{stdin, stdout};
use std::time::Instant;

use glam::Vec3;

use crate::{
    Batch, Census, Drive, FRAME_SECONDS, Job, Outcome, Pose, Result, Scene, Snapshot, Stance, heap,
    wire,
};

pub trait Engine: Sized {
    /// A world that holds the scene's first batch.
    fn build(job: &Job) -> Result<Self>;

    /// Batches come in the order of the scene's lists.
    fn add(&mut self, scene: &Scene, batch: &Batch) -> Result<()>;

    /// Advances by [`FRAME_SECONDS`].
    fn step(&mut self) -> Result<()>;

    /// Puts a force on a body, at a point of the world, for the next step.
    fn push(&mut self, body: usize, force: [f32; 3], point: [f32; 3]) -> Result<()>;

    /// Sets a kinematic body's velocity, and its spin about z.
    fn drive(&mut self, body: usize, velocity: [f32; 3], spin: f32) -> Result<()>;

    /// The fraction of its travel at which a cube, or with no size a ray, first meets something.
    fn cast(&self, _origin: [f32; 3], _travel: [f32; 3], _half_side: f32) -> Result<Option<f32>> {
        Err("this engine takes no part in casts".into())
    }

    /// Has the scene's walker of this index walk at a level `velocity`, and fall, in the next step.
    fn walk(&mut self, _walker: usize, _velocity: [f32; 3]) -> Result<()> {
        Err("this engine has no characters".into())
    }

    fn stance(&self, _walker: usize) -> Result<Stance> {
        Err("this engine has no characters".into())
    }

    /// Its joints go with it.
    fn remove(&mut self, body: usize) -> Result<()>;

    /// The pose of the scene's body of this index.
    fn pose(&self, body: usize) -> Result<Pose>;

    /// Describes the last step.
    fn census(&self) -> Census;

    /// How many hits the last step reported.
    fn hits(&mut self) -> usize;

    /// Seconds of the last step in broadphase, narrowphase, solver and sleep; and then, for
    /// [`Variant::Shared`](crate::Variant::Shared), in jobs that threads share.
    fn stage_times(&self) -> [f64; 5] {
        [0.0; 5]
    }

    fn snapshot(&mut self) -> Result<Option<Snapshot>> {
        Ok(None)
    }
}

/// Does a job, one turn for each message from the runner, and answers with the outcome.
pub fn measure<E: Engine>(job: &Job) -> Result<()> {
    let (mut orders, mut answers) = (stdin().lock(), stdout().lock());
    // Everything is reserved first, so that all later growth of the heap is the engine's.
    let mut outcome = Outcome {
        frame_times: Vec::with_capacity(job.frames),
        censuses: Vec::with_capacity(job.turns()),
        snapshots: Vec::with_capacity(job.turns()),
        final_poses: job.scene.bodies.iter().map(|body| body.pose).collect(),
        ..Outcome::default()
    };
    let mut feet: Vec<_> = job.scene.walkers.iter().map(|walker| walker.feet).collect();
    // A search of a million bodies before each frame would empty the engine's caches.
    let driven = job.scene.bodies.iter().enumerate();
    let drives: Vec<_> = driven.filter_map(|(index, body)| Some((index, body.drive?))).collect();
    let mut velocities = Vec::with_capacity(feet.len());
    wire::send(&mut answers, &())?;
    wire::receive::<()>(&mut orders)?;
    heap::take_peak();
    let heap_before = heap::live();

    let start = Instant::now();
    let mut engine = E::build(job)?;
    outcome.build_time = start.elapsed().as_secs_f64();

    let mut casts = job.scene.casts.chunks(job.scene.casts.len() / (job.frames - 1).max(1) + 1);
    for frame in 1..=job.frames {
        meddle(&mut engine, &job.scene, &drives, frame)?;
        // Rapier's queries see a level only after a step.
        let walkers = job.scene.walkers.iter().filter(|_| frame > 1);
        velocities.clear();
        velocities.extend(walkers.map(|walker| walker.velocity(frame)));
        let start = Instant::now();
        exchange_waves(&mut engine, &job.scene, frame)?;
        for (walker, &velocity) in velocities.iter().enumerate() {
            engine.walk(walker, velocity)?;
        }
        engine.step()?;
        for &[origin, travel] in (frame > 1).then(|| casts.next()).flatten().unwrap_or(&[]) {
            let fraction = engine.cast(origin, travel, job.scene.cast_half_side)?;
            outcome.cast_fractions += f64::from(fraction.unwrap_or(1.0));
        }
        outcome.frame_times.push(start.elapsed().as_secs_f64());
        outcome.hits += engine.hits();
        for (walker, feet) in feet.iter_mut().enumerate().take(velocities.len()) {
            let stance = engine.stance(walker)?;
            outcome.walked.add(std::mem::replace(feet, stance.feet), stance);
        }
        for (total, time) in outcome.stage_times.iter_mut().zip(engine.stage_times()) {
            *total += time;
        }
        if job.watched || frame == job.frames {
            observe(&engine, job, frame, &mut outcome)?;
        }
        if frame % Job::FRAMES_A_TURN == 0 || frame == job.frames {
            outcome.peak_heap = outcome.peak_heap.max(heap::take_peak() - heap_before);
            outcome.censuses.push(engine.census());
            if job.snapshots {
                outcome.snapshots.extend(engine.snapshot()?);
            }
            wire::send(&mut answers, &())?;
            wire::receive::<()>(&mut orders)?;
            heap::take_peak();
        }
    }
    wire::send(&mut answers, &outcome)
}

/// Removes the waves whose time is up, and adds those that are due. It is timed with the frame, as
/// in the benchmarks of Box2D and Box3D.
fn exchange_waves(engine: &mut impl Engine, scene: &Scene, frame: usize) -> Result<()> {
    for wave in scene.waves.iter().filter(|wave| wave.frames.end == frame) {
        wave.batch.bodies.clone().try_for_each(|body| engine.remove(body))?;
    }
    let mut due = scene.waves.iter().filter(|wave| wave.frames.start == frame);
    due.try_for_each(|wave| engine.add(scene, &wave.batch))
}

/// Does what else a scene asks for before a frame. It is not timed.
fn meddle(
    engine: &mut impl Engine,
    scene: &Scene,
    drives: &[(usize, Drive)],
    frame: usize,
) -> Result<()> {
    let mut dynamic = (0..scene.bodies.len()).filter(|&body| scene.bodies[body].density.is_some());
    if scene.pull > 0.0 {
        for body in dynamic.clone() {
            let place = engine.pose(body)?.position;
            engine.push(body, (Vec3::from(place).normalize() * -scene.pull).into(), place)?;
        }
    }
    if let (Some((impulse, point)), 1) = (scene.nudge, frame) {
        let body = dynamic.next().ok_or("nothing to nudge")?;
        engine.push(body, impulse.map(|part| part / FRAME_SECONDS), point)?;
    }
    for (body, drive) in drives {
        engine.drive(*body, drive.velocity(frame), drive.spin)?;
    }
    if scene.last_removed_after == Some(frame - 1) {
        engine.remove(scene.bodies.len() - 1)?;
    }
    Ok(())
}

fn observe(engine: &impl Engine, job: &Job, frame: usize, outcome: &mut Outcome) -> Result<()> {
    let distance = |a: [f32; 3], b: [f32; 3]| Vec3::from(a).distance(b.into());
    let in_last_second = (job.frames - frame) as f32 * FRAME_SECONDS < 1.0;
    for index in job.scene.present(frame).flat_map(|batch| batch.bodies) {
        let (body, last) = (&job.scene.bodies[index], &mut outcome.final_poses[index]);
        let pose = engine.pose(index)?;
        if !pose.position.iter().chain(&pose.rotation).all(|value| value.is_finite()) {
            return Err(format!("body {index} has no finite pose at frame {frame}").into());
        }
        let excursion = distance(pose.position, body.pose.position);
        outcome.worst_excursion = outcome.worst_excursion.max(excursion);
        if in_last_second {
            let speed = distance(pose.position, last.position) / FRAME_SECONDS;
            outcome.worst_final_speed = outcome.worst_final_speed.max(speed);
        }
        *last = pose;
    }
    for joint in job.scene.present(frame).flat_map(|batch| &job.scene.joints[batch.joints]) {
        outcome.worst_joint_gap = outcome.worst_joint_gap.max(joint.gap(&outcome.final_poses));
    }
    Ok(())
}
