//! One trait for each stage of a step.

use crate::joint::{Constraint, JointLink};
use crate::math::Vector;
use crate::parallel::{Executor, Serial};
use crate::storage::{Bits, sort_by_key};
use crate::{Aabb, Contact, Dim, Error, Manifold, Pose, RigidBody, Shape};
use core::ops::ControlFlow;

/// Finds which of many boxes overlap. A *proxy* is a small number that the caller picks for a box.
pub trait BroadPhase<D: Dim>: Send + Sync {
    /// Adds a proxy, or moves it. Moving must not fail for valid bounds.
    fn set(&mut self, proxy: u32, bounds: &Aabb<D>) -> Result<(), Error>;

    /// Removes a proxy, if it is there.
    fn remove(&mut self, proxy: u32);

    /// The bounds that a proxy was last given.
    fn bounds(&self, proxy: u32) -> Option<Aabb<D>>;

    /// Visits each proxy that overlaps `region` once, in any order, until `visit` breaks.
    fn query(&self, region: &Aabb<D>, visit: impl FnMut(u32) -> ControlFlow<()>);

    /// Visits, at least once, each proxy that `bounds` meets while it moves by `travel`; for a ray,
    /// `bounds` is a point. `visit` returns the fraction of the way that is still of interest.
    fn cast(&self, bounds: &Aabb<D>, travel: D::Vector, mut visit: impl FnMut(u32) -> f32) {
        self.query(&bounds.swept(travel), |proxy| {
            visit(proxy);
            ControlFlow::Continue(())
        });
    }

    /// Lists in `found`, ascending, the proxies that overlap `region` and that `keep` accepts, and
    /// returns how many there are. If that is more than `found` holds, pass a longer slice.
    fn sorted_query(
        &self,
        region: &Aabb<D>,
        mut keep: impl FnMut(u32) -> bool,
        found: &mut [u32],
    ) -> usize {
        let mut count = 0;
        self.query(region, |proxy| {
            if keep(proxy) {
                if let Some(slot) = found.get_mut(count) {
                    *slot = proxy;
                }
                count += 1;
            }
            ControlFlow::Continue(())
        });
        let listed = count.min(found.len());
        sort_by_key(&mut found[..listed], |&proxy| proxy);
        count
    }

    /// Reports each overlapping pair with a proxy in `moved` once, in an order that is the same
    /// for every broadphase. `scratch` needs room for the most neighbours that one proxy has; as
    /// many as there are proxies is always enough. If it has less, the list ends early with an
    /// error.
    fn pairs(
        &self,
        moved: Bits<'_>,
        scratch: &mut [u32],
        mut report: impl FnMut(u32, u32),
    ) -> Result<(), Error> {
        for proxy in moved {
            let Some(bounds) = self.bounds(proxy) else { continue };
            let count = self.sorted_query(
                &bounds,
                |other| other > proxy || !moved.contains(other),
                scratch,
            );
            let Some(others) = scratch.get(..count) else {
                return Err(Error::out_of_range("the length of scratch", count as f32, f32::MAX));
            };
            others.iter().for_each(|&other| report(proxy, other));
        }
        Ok(())
    }
}

/// Two placed shapes, and how near they must come to be of interest.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ShapePair<'a, D: Dim> {
    /// The shapes.
    pub shapes: [&'a Shape<D>; 2],
    /// Their poses.
    pub poses: [Pose<D>; 2],
    /// The speculative distance: points with a wider gap may be left out, unless `travel` closes
    /// it.
    pub margin: f32,
    /// How far the second shape is about to move, relative to the first.
    pub travel: D::Vector,
    /// Boxes that overlap by less than this along two face normals meet only at their edges, and
    /// get no points. That prevents ghost collisions as a box slides over the seam between two
    /// others.
    pub graze: f32,
    /// What stands behind the shapes, if either is a [handle](Shape::Geometry).
    #[doc(hidden)]
    pub geometry: Option<&'a dyn PairGeometry<D>>,
}

/// Two convex parts, at least one of which is of stored geometry.
#[doc(hidden)]
pub trait PairGeometry<D: Dim>: Sync {
    fn collide(&self, pair: &ShapePair<'_, D>, cache: &mut PairCache) -> Manifold<D>;
}

impl<D: Dim> core::fmt::Debug for dyn PairGeometry<D> + '_ {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.write_str("..")
    }
}

impl<'a, D: Dim> ShapePair<'a, D> {
    /// Two shapes at rest, with no margin.
    #[inline(always)]
    pub fn new(shapes: [&'a Shape<D>; 2], poses: [Pose<D>; 2]) -> Self {
        Self { shapes, poses, margin: 0.0, travel: D::Vector::ZERO, graze: 0.0, geometry: None }
    }

    /// The widest gap of interest along a `normal` from the first shape to the second.
    #[inline(always)]
    pub fn reach(&self, normal: D::Vector) -> f32 {
        self.margin + crate::math::max(-self.travel.dot(normal), 0.0)
    }
}

/// What a narrowphase remembers about one pair, such as the axis that last separated it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PairCache {
    hint: u8,
    /// With the hint, it holds an axis.
    more: u8,
}

crate::flat!(impl[] PairCache { hint, more });

impl PairCache {
    /// The number last stored; 0 at first.
    #[inline(always)]
    pub const fn hint(self) -> u8 {
        self.hint
    }

    /// Stores a number for the next call.
    #[inline(always)]
    pub const fn set_hint(&mut self, hint: u8) {
        self.hint = hint;
    }

    /// Stores a unit vector, to within a degree. It is projected onto an octahedron, whose half with
    /// negative z is unfolded to fill a square.
    #[doc(hidden)]
    #[inline]
    pub fn set_axis<D: Dim>(&mut self, axis: D::Vector) {
        let on_octahedron = axis / axis.abs().fold(|a, b| a + b);
        let (x, y) = (on_octahedron.get(0), on_octahedron.get(1));
        let (x, y) = if axis.get(2) < 0.0 { unfold(x, y) } else { (x, y) };
        [self.hint, self.more] = [x, y].map(|value| (value * 127.0 + 128.5) as u8);
    }

    /// The stored unit vector; none at first.
    #[doc(hidden)]
    #[inline]
    pub fn axis<D: Dim>(self) -> Option<D::Vector> {
        let [x, y] = [self.hint, self.more].map(|byte| (f32::from(byte) - 128.0) * (1.0 / 127.0));
        let z = 1.0 - x.abs() - y.abs();
        let (x, y) = if z < 0.0 { unfold(x, y) } else { (x, y) };
        D::Vector::from_fn(|axis| [x, y, z][axis]).direction().filter(|_| self.more != 0)
    }
}

/// Mirrors a point in the nearest side of the square |x| + |y| = 1.
#[inline]
fn unfold(x: f32, y: f32) -> (f32, f32) {
    ((1.0 - y.abs()).copysign(x), (1.0 - x.abs()).copysign(y))
}

/// Finds where two shapes touch.
pub trait NarrowPhase<D: Dim>: Send + Sync {
    /// The manifold of `pair`. It must depend on the arguments alone: threads call it in any order.
    fn collide(&self, pair: &ShapePair<'_, D>, cache: &mut PairCache) -> Manifold<D>;
}

/// All that a solver works on. The `active` sets pick out what is awake; the rest is left alone.
#[non_exhaustive]
pub struct SolveContext<'a, D: Dim, J> {
    /// The time to advance by, in seconds.
    pub dt: f32,
    /// The acceleration of free fall.
    pub gravity: D::Vector,
    /// The length of a metre, which scales every tolerance.
    pub length_unit: f32,
    /// Bodies that meet more slowly than this do not bounce.
    pub bounce_threshold: f32,
    /// How many times finer than usual to solve, from 1 to 256. The solver takes substeps at so
    /// many times the rate, and its contacts give way less by the square of it.
    pub refinement: u32,
    /// How many sweeps the solver may add where its usual ones have not converged, as in an impact.
    /// It subtracts those that it makes.
    pub spare_sweeps: Option<&'a mut u32>,
    /// Lets bodies without mass accelerate. In the solve, such a body moves at its velocity plus `t`
    /// times its [`force`](RigidBody::force), and likewise for spin and torque, as `t` runs from the
    /// first of these numbers to the second. It is left with the velocities that it had.
    pub ramp: [f32; 2],
    /// Whether a contact with a body that is held still is as soft as if that were free. Its force
    /// then does not jump as the body falls asleep, but it stops a blow more slowly.
    pub held_bodies_keep_mass: bool,
    /// All bodies.
    pub bodies: &'a mut [RigidBody<D>],
    /// The bodies to move. Others are held still.
    pub active_bodies: Bits<'a>,
    /// All contacts.
    pub contacts: &'a mut [Contact<D>],
    /// The contacts to solve.
    pub active_contacts: Bits<'a>,
    /// All joints.
    pub joints: &'a mut [JointLink<D, J>],
    /// The joints to solve.
    pub active_joints: Bits<'a>,
    /// The threads to use.
    pub executor: &'a dyn Executor,
}

impl<'a, D: Dim, J> SolveContext<'a, D, J> {
    /// Everything active, on one thread, in metres.
    pub fn new(
        dt: f32,
        gravity: D::Vector,
        bodies: &'a mut [RigidBody<D>],
        contacts: &'a mut [Contact<D>],
        joints: &'a mut [JointLink<D, J>],
    ) -> Self {
        Self {
            dt,
            gravity,
            length_unit: 1.0,
            bounce_threshold: 1.0,
            refinement: 1,
            spare_sweeps: None,
            ramp: [0.0; 2],
            held_bodies_keep_mass: false,
            active_bodies: Bits::first(bodies.len()),
            active_contacts: Bits::first(contacts.len()),
            active_joints: Bits::first(joints.len()),
            bodies,
            contacts,
            joints,
            executor: &Serial,
        }
    }
}

/// Moves bodies through time under their contacts and joints.
pub trait Solver<D: Dim>: Send + Sync {
    /// Advances the active bodies, and stores forces and separations in the contacts and joints.
    /// On an error no body has moved.
    ///
    /// If a joint or the executor panics, the bodies, contacts and joints may be left part of the
    /// way through the step. The solver itself must stay fit for the next call.
    fn solve<J: Constraint<D>>(&mut self, context: SolveContext<'_, D, J>) -> Result<(), Error>;

    /// Into how many equal parts, each with its own collision pass, to cut a step of `dt` seconds.
    fn collision_passes(&self, dt: f32) -> u32 {
        let _ = dt;
        1
    }

    /// At most how far a contact gives way with no [`refinement`](SolveContext::refinement), per unit
    /// of its load over its effective mass: 1 / ω², in s². With 0, a world takes contacts to be
    /// rigid, and never asks for refinement.
    fn compliance(&self) -> f32 {
        0.0
    }

    /// The length of its substeps in a solve of `dt` with no refinement, if it integrates them by
    /// semi-implicit Euler. A world then resolves impacts before each solve. With `None` it leaves them
    /// all to the solver.
    fn substep(&self, dt: f32) -> Option<f32> {
        let _ = dt;
        None
    }
}
