//! Bodies and joints under the impulse solver, with no collisions.

use ishigaki_constraints::Joint;
use ishigaki_core::glam::{Vec2, Vec3};
use ishigaki_core::joint::{Constraint, JointLink};
use ishigaki_core::math::{Inertia, Rotation, Vector, max};
use ishigaki_core::storage::Growable;
use ishigaki_core::{
    Contact, D2, D3, Dim, MassProperties, Pose, RigidBody, Shape, SolveContext, Solver,
};
use ishigaki_solver::{ImpulseSolver, Preset};
use std::any::Any;

pub const WORLD: u32 = u32::MAX;
pub const G: f32 = 9.81;
pub const DT: f32 = 1.0 / 60.0;
pub const PRESETS: [Preset; 2] = [Preset::Substep, Preset::TopDown];

/// A vector; in 2D, without its `z`.
pub fn at<D: Dim>(x: f32, y: f32, z: f32) -> D::Vector {
    D::Vector::from_fn(|axis| [x, y, z][axis])
}

#[derive(Clone)]
pub struct Rig<D: Dim, J = Joint<D>> {
    pub bodies: Vec<RigidBody<D>>,
    pub links: Vec<JointLink<D, J>>,
    pub contacts: Vec<Contact<D>>,
    pub gravity: D::Vector,
    pub solver: ImpulseSolver<D, Growable>,
}

impl<D: Dim, J: Constraint<D>> Rig<D, J> {
    pub fn new() -> Self {
        let (gravity, solver) = (at::<D>(0.0, -G, 0.0), ImpulseSolver::new());
        Self { bodies: vec![], links: vec![], contacts: vec![], gravity, solver }
    }

    pub fn weightless() -> Self {
        Self { gravity: D::Vector::ZERO, ..Self::new() }
    }

    pub fn with(mut self, preset: Preset) -> Self {
        self.solver.set_preset(preset);
        self
    }

    /// Adds a body; with no `mass`, a fixed one.
    pub fn add(&mut self, shape: Shape<D>, position: D::Vector, mass: f32) -> u32 {
        let mass = if mass > 0.0 {
            shape.mass_properties(1.0).with_mass(mass)
        } else {
            MassProperties::NONE
        };
        self.bodies.push(RigidBody::new(&Pose::at(position), &mass));
        self.bodies.len() as u32 - 1
    }

    /// Adds a ball of radius 0.1 m.
    pub fn ball(&mut self, position: D::Vector, mass: f32) -> u32 {
        self.add(Shape::ball(0.1), position, mass)
    }

    pub fn poses(&self, bodies: [u32; 2]) -> [Pose<D>; 2] {
        bodies.map(|body| self.bodies.get(body as usize).map_or(Pose::IDENTITY, RigidBody::pose))
    }

    pub fn join(&mut self, a: u32, b: u32, mut joint: J) {
        joint.attach(self.poses([a, b]), 1.0).unwrap();
        self.links.push(JointLink::new([a, b], joint));
    }

    pub fn step_by(&mut self, dt: f32) {
        let Self { bodies, links, contacts, gravity, solver } = self;
        let passes = solver.collision_passes(dt);
        for _ in 0..passes {
            solver
                .solve(SolveContext::new(dt / passes as f32, *gravity, bodies, contacts, links))
                .unwrap();
        }
    }

    /// Steps for `seconds`, and returns the greatest `measure` after any step.
    pub fn worst(&mut self, seconds: f32, mut measure: impl FnMut(&Self) -> f32) -> f32 {
        (0..(seconds / DT).round() as usize).fold(f32::NEG_INFINITY, |worst, _| {
            self.step_by(DT);
            let value = measure(self);
            assert!(value.is_finite() && self.energy().is_finite());
            max(worst, value)
        })
    }

    pub fn run(&mut self, seconds: f32) {
        self.worst(seconds, |_| 0.0);
    }

    /// The distance between the anchors of a joint.
    pub fn span(&self, link: &JointLink<D, J>) -> f32 {
        let [a, b] = link.joint.anchors(self.poses(link.bodies));
        (b - a).length()
    }

    pub fn widest_span(&self) -> f32 {
        self.links.iter().map(|link| self.span(link)).fold(0.0, max)
    }

    pub fn top_speed(&self) -> f32 {
        self.bodies.iter().map(|body| body.velocity.length()).fold(0.0, max)
    }

    pub fn kinetic_energy(&self) -> f32 {
        self.sum(|body| {
            let spin = body.angular_velocity;
            0.5 * body.velocity.length_squared() / body.inverse_mass
                + 0.5 * spin.dot(body.inverse_inertia.inverted().times(spin))
        })
    }

    /// Kinetic and gravitational.
    pub fn energy(&self) -> f32 {
        self.kinetic_energy() - self.sum(|body| self.gravity.dot(body.center) / body.inverse_mass)
    }

    /// What [`energy`](Self::energy) misses, since velocities are half a substep behind positions.
    pub fn lag(&self) -> f32 {
        let h = if self.solver.preset() == Preset::Substep { DT / 4.0 } else { DT / 2.0 };
        self.sum(|body| 0.5 * h * self.gravity.dot(body.velocity) / body.inverse_mass)
    }

    fn sum(&self, of: impl Fn(&RigidBody<D>) -> f32) -> f32 {
        self.bodies.iter().filter(|body| body.is_dynamic()).map(of).sum()
    }
}

/// Scenes of one joint, and what can be measured of them.
impl<D: Dim> Rig<D> {
    /// Adds a ball at the origin, and joins the world to it.
    pub fn holding(mut self, mass: f32, joint: Joint<D>) -> Self {
        let ball = self.ball(D::Vector::ZERO, mass);
        self.join(WORLD, ball, joint);
        self
    }

    /// Changes the settings of a joint.
    pub fn change(&mut self, link: usize, change: impl FnOnce(Joint<D>) -> Joint<D>) {
        let mut joint = change(self.links[link].joint);
        joint.attach(self.poses(self.links[link].bodies), 1.0).unwrap();
        self.links[link].joint = joint;
    }

    /// The [`Joint::position`] of a joint.
    pub fn position(&self, link: usize) -> f32 {
        self.links[link].joint.position(self.poses(self.links[link].bodies)).unwrap()
    }

    /// A body's spin about z.
    pub fn spin(&self, body: usize) -> f32 {
        about_z(self.bodies[body].angular_velocity)
    }

    /// The mean time from one rise of `measure` through zero to the next, over `seconds`.
    pub fn period(&mut self, seconds: f32, measure: impl Fn(&Self) -> f32) -> f32 {
        let (mut time, mut last, mut rises) = (0.0, measure(self), Vec::new());
        self.worst(seconds, |rig| {
            let now = measure(rig);
            time += DT;
            if last < 0.0 && now >= 0.0 {
                rises.push(time - DT * now / (now - last));
            }
            last = now;
            now
        });
        assert!(rises.len() > 1, "it does not swing");
        (rises[rises.len() - 1] - rises[0]) / (rises.len() - 1) as f32
    }
}

/// Makes a joint between bodies at two points.
pub type Maker<D> = fn(<D as Dim>::Vector, <D as Dim>::Vector) -> Joint<D>;

pub fn pin<D: Dim>(a: D::Vector, b: D::Vector) -> Joint<D> {
    Joint::point((a + b) * 0.5)
}

/// The same joint, but not one that the solver can take for a plain pivot.
pub fn breakable_pin<D: Dim>(a: D::Vector, b: D::Vector) -> Joint<D> {
    pin(a, b).breaking_force(1e12)
}

/// Scenes of balls 0.25 m apart.
impl<D: Dim> Rig<D> {
    fn link(&mut self, a: u32, b: u32, joint: Maker<D>) {
        self.join(a, b, joint(self.bodies[a as usize].center, self.bodies[b as usize].center));
    }

    /// Balls with the given places and masses, each joined to the next.
    pub fn string(balls: impl Iterator<Item = (D::Vector, f32)>, joint: Maker<D>) -> Self {
        let mut rig = Self::new();
        for (position, mass) in balls {
            let ball = rig.ball(position, mass);
            if ball > 0 {
                rig.link(ball - 1, ball, joint);
            }
        }
        rig
    }

    /// 30 balls held out level from a fixed one.
    pub fn chain(last_mass: f32, joint: Maker<D>) -> Self {
        let mass = |i| if i == 30 { last_mass } else { f32::from(i > 0) };
        Self::string((0..=30u8).map(|i| (at::<D>(f32::from(i) * 0.25, 0.0, 0.0), mass(i))), joint)
    }

    /// 39 balls between two posts, along `sweep` radians of a circle; the middle one weighs 20.
    pub fn bridge(sweep: f32, joint: Maker<D>) -> Self {
        let mut end = D::Vector::ZERO;
        let balls = (0..=40u8).map(|i| {
            let (sin, cos) = (sweep * (f32::from(i) - 19.5) / 40.0).sin_cos();
            let here = end;
            end += at::<D>(cos, sin, 0.0) * 0.25;
            (here, if i == 20 { 20.0 } else { f32::from(i % 40 > 0) })
        });
        Self::string(balls, joint)
    }

    /// A closed ring of 40 balls, level in 3D, that hangs from the world by one of them.
    pub fn necklace(joint: Maker<D>) -> Self {
        let balls = (0..40u8).map(|i| {
            let (sin, cos) = (f32::from(i) * std::f32::consts::TAU / 40.0).sin_cos();
            (at::<D>(cos, if D::AXES == 2 { sin } else { 0.0 }, sin) * 1.593, 1.0)
        });
        let mut rig = Self::string(balls, joint);
        rig.link(39, 0, joint);
        rig.join(WORLD, 0, Joint::point(rig.bodies[0].center));
        rig
    }

    /// A square of balls, level in 3D and upright in 2D, held where `is_fixed(column, row)`.
    pub fn net(side: u32, is_fixed: fn(u32, u32) -> bool, joint: Maker<D>) -> Self {
        let mut rig = Self::new();
        for (column, row) in (0..side * side).map(|i| (i % side, i / side)) {
            let (x, z) = (column as f32 * 0.25, row as f32 * 0.25);
            let position = at::<D>(x, if D::AXES == 2 { -z } else { 0.0 }, z);
            rig.ball(position, f32::from(!is_fixed(column, row)));
        }
        (0..side * side).filter(|i| i % side > 0).for_each(|i| rig.link(i - 1, i, joint));
        (side..side * side).for_each(|i| rig.link(i - side, i, joint));
        rig
    }
}

/// A hinge about z.
pub fn hinge<D: Dim>(anchor: D::Vector) -> Joint<D> {
    let (x, y) = (anchor.get(0), anchor.get(1));
    let flat = Joint::<D2>::hinge(at::<D2>(x, y, 0.0));
    let solid = Joint::<D3>::hinge(at::<D3>(x, y, anchor.get(2)), at::<D3>(0.0, 0.0, 1.0));
    either(flat, solid)
}

/// A wheel that rides along y and rolls about z.
pub fn wheel<D: Dim>(hub: D::Vector) -> Joint<D> {
    let flat = Joint::<D2>::wheel(solid(hub).truncate(), Vec2::Y);
    either(flat, Joint::<D3>::wheel(solid(hub), Vec3::Y, Vec3::Z))
}

/// Gears that both turn about z.
pub fn gears<D: Dim>(centers: [D::Vector; 2], ratio: f32) -> Joint<D> {
    let centers = centers.map(solid);
    let flat = Joint::<D2>::gears(centers.map(Vec3::truncate), ratio);
    either(flat, Joint::<D3>::gears(centers, [Vec3::Z; 2], ratio))
}

fn solid<V: Vector>(vector: V) -> Vec3 {
    Vector::from_fn(|axis| if axis < V::AXES { vector.get(axis) } else { 0.0 })
}

/// Whichever of the two joints is in the dimension `D`.
fn either<D: Dim>(flat: Joint<D2>, solid: Joint<D3>) -> Joint<D> {
    *[&flat as &dyn Any, &solid].into_iter().find_map(|joint| joint.downcast_ref()).unwrap()
}

/// A spin or a torque about z.
pub fn around_z<A: Vector>(amount: f32) -> A {
    A::axis(A::AXES - 1) * amount
}

/// A rotation about z.
pub fn turned<D: Dim>(angle: f32) -> D::Rotation {
    let (sin, cos) = if D::AXES == 2 { angle } else { angle / 2.0 }.sin_cos();
    let parts = if D::AXES == 2 { [cos, sin, 0.0, 0.0] } else { [0.0, 0.0, sin, cos] };
    D::Rotation::from_components(parts)
}

/// The part of a spin or a torque that is about z.
pub fn about_z<A: Vector>(angular: A) -> f32 {
    angular.get(A::AXES - 1)
}

/// The moment of inertia of a ball of radius 0.1 m and 1 kg.
pub fn ball_inertia<D: Dim>() -> f32 {
    0.01 * if D::AXES == 2 { 0.5 } else { 0.4 }
}

#[track_caller]
pub fn assert_near(found: f32, expected: f32, tolerance: f32) {
    assert!((found - expected).abs() <= tolerance, "{found} is not {expected} ± {tolerance}");
}

#[track_caller]
pub fn assert_below(found: f32, limit: f32) {
    assert!(found < limit, "{found} is not below {limit}");
}

/// Checks that `found` is within a `share` of what is `expected`.
#[track_caller]
pub fn assert_share(found: f32, expected: f32, share: f32) {
    assert_near(found, expected, share * expected.abs());
}
