//! The choice of stages.

use core::marker::PhantomData;
use ishigaki_broadphase::SpatialHash;
use ishigaki_constraints::{Joint, JointOr};
use ishigaki_core::joint::Constraint;
use ishigaki_core::storage::Storage;
use ishigaki_core::{BroadPhase, Dim, NarrowPhase, Solver};
use ishigaki_narrowphase::Convex;
use ishigaki_solver::ImpulseSolver;

/// The stages of a [`World`](crate::World). Implement it on a type of your own to swap any of them,
/// or to leave out features that your program does not need.
///
/// ```
/// use ishigaki::stages::{Convex, Grid, ImpulseSolver, Pipeline};
/// use ishigaki::{Aabb, D2, Growable, Joint, World, glam::Vec2};
///
/// struct Arena;
///
/// impl Pipeline<D2, Growable> for Arena {
///     type BroadPhase = Grid<D2, Growable>;
///     type NarrowPhase = Convex;
///     type Solver = ImpulseSolver<D2, Growable>;
///     type Joint = Joint<D2>;
/// }
///
/// let grid = Grid::new(Aabb::around(Vec2::ZERO, Vec2::splat(50.0)))?;
/// let mut world = World::<D2, Growable, Arena>::with_stages(grid, Convex, ImpulseSolver::new());
/// world.step(1.0 / 60.0)?;
/// # Ok::<(), ishigaki::Error>(())
/// ```
///
/// What is left out is not linked, and a call that needs it is refused. The solver's
/// [`Preset::TopDown`](crate::Preset::TopDown) is left out by the last parameter of [`ImpulseSolver`].
///
/// ```
/// use ishigaki::stages::{Convex, ImpulseSolver, NoJoint, Pipeline, SpatialHash};
/// use ishigaki::{Body, D2, Fixed, Shape, World};
///
/// type Room = Fixed<8, 16>;
/// struct Lean;
///
/// impl Pipeline<D2, Room> for Lean {
///     type BroadPhase = SpatialHash<D2, Room>;
///     type NarrowPhase = Convex;
///     type Solver = ImpulseSolver<D2, Room, false>;
///     type Joint = NoJoint;
///
///     const HAS_MORTAR: bool = false;
///     const HAS_STICKING: bool = false;
///     const HAS_RESTING_LOADS: bool = false;
///     const HAS_REFINEMENT: bool = false;
///     const HAS_IMPACTS: bool = false;
///     const HAS_TOUCH_EVENTS: bool = false;
///     const HAS_SLEEP: bool = false;
///     const HAS_SEAMS: bool = false;
///     const HAS_CONTINUOUS_COLLISION: bool = false;
/// }
///
/// let mut world = World::<D2, Room, Lean>::with_stages(SpatialHash::new(), Convex, ImpulseSolver::new());
/// let ball = Body::dynamic(Shape::ball(0.5));
/// world.add_body(ball)?;
/// assert!(world.add_body(ball.sensor(true)).is_err());
/// # Ok::<(), ishigaki::Error>(())
/// ```
pub trait Pipeline<D: Dim, S: Storage> {
    /// Finds the shapes that are near each other.
    type BroadPhase: BroadPhase<D>;
    /// Finds where they touch.
    type NarrowPhase: NarrowPhase<D>;
    /// Moves the bodies.
    type Solver: Solver<D>;
    /// What [`add_joint`](crate::World::add_joint) takes.
    type Joint: Constraint<D>;

    /// Whether bodies can be [bonded](crate::World::bond_touching).
    const HAS_MORTAR: bool = true;
    /// Whether bodies can be [sticky](crate::Sticky).
    const HAS_STICKING: bool = true;
    /// Whether a stack is given its loads by statics as a weight comes or goes. Without that, a tall
    /// one dips under a new weight, and springs up when it loses one.
    const HAS_RESTING_LOADS: bool = true;
    /// Whether loaded islands are [solved more finely](crate::World::set_refinement_cap).
    const HAS_REFINEMENT: bool = true;
    /// Whether bounces happen one after another, each at its own time within a step. Without that, all
    /// happen together as the step ends: a fast ricochet loses the rest of its step, friction acts in
    /// half of a bounce only, and a blow does not run through a row of balls.
    const HAS_IMPACTS: bool = true;
    /// Whether shapes can be [sensors](crate::Collider::sensor), or
    /// [report touches](crate::Collider::report_touches).
    const HAS_TOUCH_EVENTS: bool = true;
    /// Whether bodies that have come to rest [go to sleep](crate::World::set_sleeping). Without that, the
    /// sleepers of a saved world wake as it is loaded.
    const HAS_SLEEP: bool = true;
    /// Whether flush shapes are one surface. Without that, a body that slides over fixed tiles can catch
    /// on their seams. The facets of one mesh are smooth either way.
    const HAS_SEAMS: bool = true;
    /// Whether bodies are followed along the paths that they take. Without that, only a collision that
    /// could be foreseen as the step began is stopped in time. A body that is deflected, spun or crushed can
    /// then pass through a thin wall, and a stack that falls with gaps in it overlaps as it lands.
    const HAS_CONTINUOUS_COLLISION: bool = true;

    /// Wraps the point joint that a sticky body makes. Without it, sticky bodies are refused.
    fn sticky_joint(joint: Joint<D>) -> Option<Self::Joint> {
        let _ = joint;
        None
    }
}

/// The stages that a world has unless you pick others.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Standard;

impl<D: Dim, S: Storage> Pipeline<D, S> for Standard {
    type BroadPhase = SpatialHash<D, S>;
    type NarrowPhase = Convex;
    type Solver = ImpulseSolver<D, S>;
    type Joint = Joint<D>;

    fn sticky_joint(joint: Joint<D>) -> Option<Joint<D>> {
        Some(joint)
    }
}

/// The [`Standard`] stages, with a joint of your `Own` beside the built-in ones.
///
/// ```
/// use ishigaki::stages::{Constraint, Row, WithJoint};
/// use ishigaki::{Body, D2, Error, Growable, Joint, JointOr, Pose, Shape, World, glam::Vec2};
///
/// /// Keeps two bodies at the same height.
/// #[derive(Clone)]
/// struct Level;
///
/// impl Constraint<D2> for Level {
///     fn attach(&mut self, _: [Pose<D2>; 2], _: f32) -> Result<(), Error> {
///         Ok(())
///     }
///
///     fn rows(&self, [a, b]: [Pose<D2>; 2], mut add: impl FnMut(Row<D2>)) {
///         add(Row::along(Vec2::Y, b.position.y - a.position.y));
///     }
/// }
///
/// let mut world = World::<D2, Growable, WithJoint<Level>>::with_own_joint();
/// let ball = Body::dynamic(Shape::ball(0.1));
/// let (held, free) = (world.add_body(ball)?, world.add_body(ball.at(Vec2::X))?);
/// world.pin(held, Joint::point(Vec2::ZERO).into())?;
/// world.add_joint(held, free, JointOr::Own(Level))?;
/// world.step(1.0)?;
/// assert!(world.body(free)?.position().y.abs() < 1e-3);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct WithJoint<Own>(PhantomData<Own>);

impl<D: Dim, S: Storage, Own: Constraint<D>> Pipeline<D, S> for WithJoint<Own> {
    type BroadPhase = SpatialHash<D, S>;
    type NarrowPhase = Convex;
    type Solver = ImpulseSolver<D, S>;
    type Joint = JointOr<D, Own>;

    fn sticky_joint(joint: Joint<D>) -> Option<Self::Joint> {
        Some(joint.into())
    }
}
