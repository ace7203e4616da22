//! The worker for the peers: reads one job from its input and runs it.

mod box2d;
mod box3d;
mod rapier;

use bench_harness::{Census, Entrant, Job, Result, measure, wire};

/// The default of Box2D and Box3D, which take it with each step.
const SUBSTEPS: i32 = 4;

fn main() -> Result<()> {
    let job: Job = wire::receive(&mut std::io::stdin())?;
    #[cfg(all(target_arch = "x86_64", not(target_feature = "avx2")))]
    if std::is_x86_feature_detected!("avx2") {
        return Err("the peers were built without AVX2, which this processor has".into());
    }
    #[cfg(feature = "parallel")]
    if job.entrant == Entrant::Rapier {
        // With this thread in the pool, no step pays for a hand-over.
        rayon::ThreadPoolBuilder::new()
            .num_threads(job.threads)
            .use_current_thread()
            .build_global()?;
    }
    match (job.entrant, job.scene.is_2d) {
        (Entrant::Rapier, true) => measure::<rapier::d2::Rapier>(&job),
        (Entrant::Rapier, false) => measure::<rapier::d3::Rapier>(&job),
        (Entrant::Box, true) => measure::<box2d::Box2d>(&job),
        (Entrant::Box, false) => measure::<box3d::Box3d>(&job),
        (Entrant::Ishigaki(_), _) => Err("ishigaki has a worker of its own".into()),
    }
}

/// Box2D and Box3D colour each awake joint and touching pair, and count each colour.
fn census(colour_counts: &[i32], awake_joints: usize, awake_bodies: i32) -> Census {
    let pairs = (colour_counts.iter().sum::<i32>() as usize).saturating_sub(awake_joints);
    Census { touching_pairs: pairs, awake_bodies: awake_bodies as usize }
}
