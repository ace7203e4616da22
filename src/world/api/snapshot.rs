//! Saving and restoring a world in memory. A snapshot is a copy, which shares only geometry.

use crate::{Pipeline, Standard, World};
use ishigaki_core::Dim;
use ishigaki_core::storage::Storage;

ishigaki_core::clone_in_place!(
    impl[D: Dim, S: Storage, P: Pipeline<D, S, BroadPhase: Clone, NarrowPhase: Clone, Solver: Clone>] World<D, S, P> {
        scene, collision, islands, features, solver
    }
);

/// All the state of a world at one moment, settings included.
///
/// After restoring it, the same calls give the same bits, ids and events as they did before.
///
/// ```
/// use ishigaki::d2::{Body, Shape, World};
///
/// let mut world = World::new();
/// world.add_body(Body::dynamic(Shape::ball(0.5)))?;
/// let snapshot = world.snapshot();
/// world.step(1.0 / 60.0)?;
/// let hash = world.state_hash();
///
/// world.restore(&snapshot);
/// world.step(1.0 / 60.0)?;
/// assert_eq!(world.state_hash(), hash);
/// # Ok::<(), ishigaki::Error>(())
/// ```
pub struct Snapshot<D: Dim, S: Storage, P: Pipeline<D, S> = Standard> {
    world: World<D, S, P>,
}

impl<D: Dim, S: Storage> Snapshot<D, S> {
    /// A snapshot of an empty world, to [`save`](World::save) into. It can be a `static`.
    pub const fn new() -> Self {
        Self { world: World::new() }
    }
}

impl<D: Dim, S: Storage> Default for Snapshot<D, S> {
    fn default() -> Self {
        Self::new()
    }
}

ishigaki_core::clone_in_place!(
    impl[D: Dim, S: Storage, P: Pipeline<D, S, BroadPhase: Clone, NarrowPhase: Clone, Solver: Clone>] Snapshot<D, S, P> { world }
);

impl<D: Dim, S: Storage, P: Pipeline<D, S>> core::fmt::Debug for Snapshot<D, S, P> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_tuple("Snapshot").field(&self.world).finish()
    }
}

impl<D: Dim, S: Storage, P: Pipeline<D, S, BroadPhase: Clone, NarrowPhase: Clone, Solver: Clone>>
    World<D, S, P>
{
    /// A new snapshot.
    pub fn snapshot(&self) -> Snapshot<D, S, P> {
        Snapshot { world: self.clone() }
    }

    /// Overwrites a snapshot, allocating only if the world has outgrown it.
    pub fn save(&self, snapshot: &mut Snapshot<D, S, P>) {
        snapshot.world.clone_from(self);
    }

    /// Becomes what the snapshot holds, whatever the world held, allocating only if it must grow.
    pub fn restore(&mut self, snapshot: &Snapshot<D, S, P>) {
        self.clone_from(&snapshot.world);
    }
}
