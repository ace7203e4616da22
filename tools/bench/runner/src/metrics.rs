//! Figures drawn from one run.

use bench_harness::{Body, FRAME_SECONDS, Outcome, Pose, Scene, Shape};
use glam::Vec3;

use crate::siege;

pub type Metric = fn(&Scene, &Outcome) -> f64;
/// Compares a struck structure with the same one left standing, in that order.
pub type Damage = fn(&Scene, &Outcome, &Outcome) -> f64;

fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    values.sum::<f64>() / count
}

/// The value that the share `below` of them do not exceed; `None` if there are none.
pub fn quantile(values: impl Iterator<Item = f64>, below: f64) -> Option<f64> {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    let rank = (values.len() as f64 * below).ceil() as usize;
    values.get(rank.saturating_sub(1)).copied()
}

const FIVE_SECONDS: usize = (5.0 / FRAME_SECONDS + 0.5) as usize;

pub fn frame_ms(_: &Scene, run: &Outcome) -> f64 {
    1e3 * mean(run.frame_times.iter().copied())
}

/// As Box2D and Box3D time their own scenes. The first frame finishes the building of the world.
pub fn frame_ms_after_first(_: &Scene, run: &Outcome) -> f64 {
    1e3 * mean(run.frame_times.iter().copied().skip(1))
}

pub fn frame_ms_until_5_s(_: &Scene, run: &Outcome) -> f64 {
    1e3 * mean(run.frame_times.iter().copied().take(FIVE_SECONDS))
}

pub fn frame_us_in_second_half(_: &Scene, run: &Outcome) -> f64 {
    1e6 * mean(run.frame_times.iter().copied().skip(run.frame_times.len() / 2))
}

pub fn p99_ms(_: &Scene, run: &Outcome) -> f64 {
    1e3 * quantile(run.frame_times.iter().copied(), 0.99).unwrap_or(f64::NAN)
}

pub fn build_and_first_frame_ms(_: &Scene, run: &Outcome) -> f64 {
    1e3 * (run.build_time + run.frame_times[0])
}

pub fn stage_ms<const STAGE: usize>(_: &Scene, run: &Outcome) -> f64 {
    1e3 * run.stage_times[STAGE] / run.frame_times.len() as f64
}

/// The share of the frames' time that lies outside the jobs that threads share.
pub fn serial_percent(scene: &Scene, run: &Outcome) -> f64 {
    100.0 * (1.0 - stage_ms::<4>(scene, run) / frame_ms(scene, run))
}

pub fn touching_pairs(_: &Scene, run: &Outcome) -> f64 {
    mean(run.censuses.iter().map(|census| census.touching_pairs as f64))
}

pub fn ns_a_pair(scene: &Scene, run: &Outcome) -> f64 {
    1e6 * frame_ms(scene, run) / touching_pairs(scene, run)
}

pub fn awake_bodies(_: &Scene, run: &Outcome) -> f64 {
    mean(run.censuses.iter().map(|census| census.awake_bodies as f64))
}

pub fn awake_at_end(_: &Scene, run: &Outcome) -> f64 {
    run.censuses.last().map_or(f64::NAN, |census| census.awake_bodies as f64)
}

pub fn dynamic_bodies(scene: &Scene, _: &Outcome) -> f64 {
    scene.bodies.iter().filter(|body| body.density.is_some()).count() as f64
}

pub fn heap_kb_a_body(scene: &Scene, run: &Outcome) -> f64 {
    run.peak_heap as f64 / 1e3 / dynamic_bodies(scene, run)
}

pub fn snapshot_bytes_a_body(scene: &Scene, run: &Outcome) -> f64 {
    mean(run.snapshots.iter().map(|snapshot| snapshot.bytes as f64)) / dynamic_bodies(scene, run)
}

pub fn save_and_restore_ms(_: &Scene, run: &Outcome) -> f64 {
    1e3 * mean(run.snapshots.iter().map(|snapshot| snapshot.save_and_restore_time))
}

/// `PART` is 0 for all of a saved world, and 1 for its scene alone.
pub fn stored_bytes_a_body<const PART: usize>(scene: &Scene, run: &Outcome) -> f64 {
    mean(run.snapshots.iter().map(|it| it.stored[PART].bytes as f64)) / dynamic_bodies(scene, run)
}

pub fn to_bytes_ms<const PART: usize>(_: &Scene, run: &Outcome) -> f64 {
    1e3 * mean(run.snapshots.iter().map(|it| it.stored[PART].write_time))
}

pub fn from_bytes_ms<const PART: usize>(_: &Scene, run: &Outcome) -> f64 {
    1e3 * mean(run.snapshots.iter().map(|it| it.stored[PART].read_time))
}

/// From each of `starts` to where that body ended.
fn shifts<'a>(starts: impl Iterator<Item = &'a Pose>, run: &Outcome) -> impl Iterator<Item = Vec3> {
    let ends = starts.zip(&run.final_poses);
    ends.map(|(start, end)| Vec3::from(end.position) - Vec3::from(start.position))
}

fn as_built(scene: &Scene) -> impl Iterator<Item = &Pose> {
    scene.bodies.iter().map(|body| &body.pose)
}

fn worst_mm(scene: &Scene, run: &Outcome, length: fn(Vec3) -> f32) -> f64 {
    1e3 * shifts(as_built(scene), run).map(|shift| f64::from(length(shift))).fold(0.0, f64::max)
}

fn count_bricks(scene: &Scene, shifts: impl Iterator<Item = Vec3>, test: fn(Vec3) -> bool) -> f64 {
    let is_brick = |body: &Body| matches!(body.shape, Shape::Cuboid { .. });
    scene.bodies.iter().zip(shifts).filter(|&(body, shift)| is_brick(body) && test(shift)).count()
        as f64
}

fn is_displaced(shift: Vec3) -> bool {
    shift.length() > siege::DISPLACED
}

pub fn bricks_off_their_start(scene: &Scene, run: &Outcome) -> f64 {
    count_bricks(scene, shifts(as_built(scene), run), is_displaced)
}

pub fn bricks_displaced(scene: &Scene, struck: &Outcome, unstruck: &Outcome) -> f64 {
    count_bricks(scene, shifts(unstruck.final_poses.iter(), struck), is_displaced)
}

pub fn bricks_fallen(scene: &Scene, struck: &Outcome, unstruck: &Outcome) -> f64 {
    /// In metres: most of a course, which is 0.25 m high.
    const FALL: f32 = 0.2;
    count_bricks(scene, shifts(unstruck.final_poses.iter(), struck), |shift| shift.y < -FALL)
}

pub fn shift_mm(scene: &Scene, run: &Outcome) -> f64 {
    worst_mm(scene, run, Vec3::length)
}

pub fn sideways_mm(scene: &Scene, run: &Outcome) -> f64 {
    worst_mm(scene, run, |shift| shift.with_y(0.0).length())
}

/// A rise counts as much as a fall.
pub fn sink_mm(scene: &Scene, run: &Outcome) -> f64 {
    worst_mm(scene, run, |shift| shift.y.abs())
}

/// From where each body should have ended to where it did.
fn misses(scene: &Scene, run: &Outcome) -> impl Iterator<Item = Vec3> {
    let falls = scene.falls.iter().chain(std::iter::repeat(&0.0));
    shifts(as_built(scene), run).zip(falls).map(|(shift, fall)| shift + Vec3::Y * fall)
}

pub fn off_seat_mm(scene: &Scene, run: &Outcome) -> f64 {
    1e3 * f64::from(misses(scene, run).map(Vec3::length).fold(0.0, f32::max))
}

pub fn height_off_seat_mm(scene: &Scene, run: &Outcome) -> f64 {
    1e3 * f64::from(misses(scene, run).map(|miss| miss.y.abs()).fold(0.0, f32::max))
}

pub fn highest_mm(_: &Scene, run: &Outcome) -> f64 {
    1e3 * f64::from(run.final_poses.iter().map(|pose| pose.position[1]).fold(0.0, f32::max))
}

/// The deepest that two balls overlap at the end. It tries every pair, so it suits a small scene.
pub fn ball_overlap_mm(scene: &Scene, run: &Outcome) -> f64 {
    let ball = |(body, pose): (&Body, &Pose)| match body.shape {
        Shape::Ball { radius } => Some((Vec3::from(pose.position), radius)),
        _ => None,
    };
    let balls: Vec<_> = scene.bodies.iter().zip(&run.final_poses).filter_map(ball).collect();
    let depths = balls.iter().enumerate().flat_map(|(rank, a)| {
        balls[..rank].iter().map(move |b| f64::from(a.1 + b.1 - a.0.distance(b.0)))
    });
    1e3 * depths.fold(0.0, f64::max)
}

pub fn excursion_mm(_: &Scene, run: &Outcome) -> f64 {
    1e3 * f64::from(run.worst_excursion)
}

pub fn joint_gap_mm(_: &Scene, run: &Outcome) -> f64 {
    1e3 * f64::from(run.worst_joint_gap)
}

/// The least that a dynamic body went along x. It shows a car that stalled or overturned.
pub fn shortest_drive_m(scene: &Scene, run: &Outcome) -> f64 {
    let moves = scene.bodies.iter().zip(shifts(as_built(scene), run));
    let drives = moves.filter(|(body, _)| body.density.is_some()).map(|(_, shift)| shift.x);
    drives.fold(f32::INFINITY, f32::min).into()
}

pub fn final_mm_a_second(_: &Scene, run: &Outcome) -> f64 {
    1e3 * f64::from(run.worst_final_speed)
}

pub fn us_a_cast(scene: &Scene, run: &Outcome) -> f64 {
    1e6 * run.frame_times[1..].iter().sum::<f64>() / scene.casts.len() as f64
}

/// It shows whether the engines found the same hits.
pub fn mean_cast_m(scene: &Scene, run: &Outcome) -> f64 {
    f64::from(Vec3::from(scene.casts[0][1]).length()) * run.cast_fractions
        / scene.casts.len() as f64
}

/// The moves that all the walkers made.
fn walker_frames(scene: &Scene, run: &Outcome) -> f64 {
    (scene.walkers.len() * (run.frame_times.len() - 1)) as f64
}

/// The world's step is included.
pub fn us_a_walker(scene: &Scene, run: &Outcome) -> f64 {
    1e6 * run.frame_times[1..].iter().sum::<f64>() / walker_frames(scene, run)
}

pub fn mean_walk_m(scene: &Scene, run: &Outcome) -> f64 {
    run.walked.level_distance / scene.walkers.len() as f64
}

pub fn mean_climb_m(scene: &Scene, run: &Outcome) -> f64 {
    run.walked.climb / scene.walkers.len() as f64
}

pub fn grounded_percent(scene: &Scene, run: &Outcome) -> f64 {
    100.0 * run.walked.grounded_frames as f64 / walker_frames(scene, run)
}

pub fn heap_mb(_: &Scene, run: &Outcome) -> f64 {
    run.peak_heap as f64 / 1e6
}

/// Where each dynamic body that is there in the last frame started, and where it ended.
fn journeys(scene: &Scene, run: &Outcome) -> Vec<[Vec3; 2]> {
    let present = scene.present(run.frame_times.len()).flat_map(|batch| batch.bodies);
    let dynamic = present.filter(|&body| scene.bodies[body].density.is_some());
    let ends = |body: usize| [scene.bodies[body].pose, run.final_poses[body]];
    dynamic.map(|body| ends(body).map(|pose| pose.position.into())).collect()
}

pub fn mean_height_m(scene: &Scene, run: &Outcome) -> f64 {
    mean(journeys(scene, run).iter().map(|[_, end]| end.y.into()))
}

pub fn mean_fall_m(scene: &Scene, run: &Outcome) -> f64 {
    mean(journeys(scene, run).iter().map(|[start, end]| (start.y - end.y).into()))
}

pub fn mean_shift_m(scene: &Scene, run: &Outcome) -> f64 {
    mean(journeys(scene, run).iter().map(|[start, end]| start.distance(*end).into()))
}

pub fn mean_shift_mm(scene: &Scene, run: &Outcome) -> f64 {
    1e3 * mean_shift_m(scene, run)
}

pub fn hits_a_frame(_: &Scene, run: &Outcome) -> f64 {
    run.hits as f64 / run.frame_times.len() as f64
}

/// The dynamic bodies that end beneath the origin of body 0, where no scene that asks has any way to go.
pub fn bodies_lost(scene: &Scene, run: &Outcome) -> f64 {
    let floor = scene.bodies[0].pose.position[1];
    journeys(scene, run).iter().filter(|[_, end]| end.y < floor).count() as f64
}

/// The dynamic bodies that end farther from the origin of body 0 than the washer's drum reaches.
pub fn bodies_out_of_drum(scene: &Scene, run: &Outcome) -> f64 {
    let hub = Vec3::from(scene.bodies[0].pose.position);
    journeys(scene, run).iter().filter(|[_, end]| end.distance(hub) > 18.0).count() as f64
}
