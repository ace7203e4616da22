//! The few things that let one test serve both dimensions and both kinds of storage.

pub use ishigaki::masonry::{Battlements, Brick, Castle, Opening, Pyramid, Tower, Wall};
pub use ishigaki::math::{Inertia, Rotation, Vector};
pub use ishigaki::*;
pub use std::f32::consts::{FRAC_PI_2, PI, TAU};

pub const DT: f32 = 1.0 / 60.0;
pub const G: f32 = 9.81;
/// Of brick, in kg/m³.
pub const DENSITY: f32 = 1900.0;

pub type Outcome = Result<(), Error>;
pub type Heap<D> = World<D, Growable>;
/// One size for all tests, since each size compiles the engine again.
pub type Heapless = Fixed<640, 12_288, 64, 512, 640, 8, 32_768, 4>;

/// Makes two tests of each `fn name<D: Space>() -> Outcome`.
macro_rules! in_2d_and_3d {
    ($($name:ident),* $(,)?) => {$(
        mod $name {
            use crate::support::*;
            #[test]
            fn d2() -> Outcome { super::$name::<D2>() }
            #[test]
            fn d3() -> Outcome { super::$name::<D3>() }
        }
    )*};
}

/// Makes four tests of each `fn name<D: Space, S: Storage>() -> Outcome`.
macro_rules! on_each_storage {
    ($($name:ident),* $(,)?) => {$(
        mod $name {
            use crate::support::*;
            #[test]
            fn d2() -> Outcome { super::$name::<D2, Growable>() }
            #[test]
            fn d3() -> Outcome { super::$name::<D3, Growable>() }
            #[test]
            fn d2_fixed() -> Outcome { on_large_stack(super::$name::<D2, Heapless>) }
            #[test]
            fn d3_fixed() -> Outcome { on_large_stack(super::$name::<D3, Heapless>) }
        }
    )*};
}

/// A fixed world is megabytes large, and a test keeps it on the stack.
pub fn on_large_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(256 << 20).spawn_scoped(scope, work);
        thread.unwrap().join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

pub type Finish<D> = for<'a> fn(geometry::Mesh<'a, D>) -> geometry::Mesh<'a, D>;

/// What differs between the dimensions.
pub trait Space: Dim {
    /// A hinge about z.
    fn hinge(anchor: Self::Vector) -> Joint<Self>;
    /// A wheel that rides along y and rolls about z, on a chassis that has this `rotation`.
    fn wheel(hub: Self::Vector, rotation: Self::Rotation) -> Joint<Self>;
    /// The volume of a ball, and its inertia over its mass times its radius squared.
    fn ball(radius: f32) -> (f32, f32);
    /// A mesh with a `profile` in the plane z = 0, and its front on the left of that. In 3D it reaches
    /// 5 m each way, in strips of 1 m.
    fn terrain<S: Storage>(
        world: &mut World<Self, S>,
        profile: &[[f32; 2]],
        finish: Finish<Self>,
    ) -> Shape<Self>;
}

impl Space for D2 {
    fn hinge(anchor: glam::Vec2) -> Joint<Self> {
        Joint::<D2>::hinge(anchor)
    }

    fn wheel(hub: glam::Vec2, rotation: math::Rot2) -> Joint<Self> {
        Joint::<D2>::wheel(hub, rotation.apply(glam::Vec2::Y))
    }

    fn ball(radius: f32) -> (f32, f32) {
        (PI * radius.powi(2), 0.5)
    }

    fn terrain<S: Storage>(
        world: &mut World<Self, S>,
        profile: &[[f32; 2]],
        finish: Finish<Self>,
    ) -> Shape<Self> {
        let points: Vec<_> = profile.iter().rev().map(|&point| point.into()).collect();
        world.add_geometry(&finish(geometry::Mesh::chain(&points))).unwrap()
    }
}

impl Space for D3 {
    fn hinge(anchor: glam::Vec3) -> Joint<Self> {
        Joint::<D3>::hinge(anchor, glam::Vec3::Z)
    }

    fn wheel(hub: glam::Vec3, rotation: glam::Quat) -> Joint<Self> {
        Joint::<D3>::wheel(hub, rotation.apply(glam::Vec3::Y), rotation.apply(glam::Vec3::Z))
    }

    fn ball(radius: f32) -> (f32, f32) {
        (4.0 / 3.0 * PI * radius.powi(3), 0.4)
    }

    fn terrain<S: Storage>(
        world: &mut World<Self, S>,
        profile: &[[f32; 2]],
        finish: Finish<Self>,
    ) -> Shape<Self> {
        let row = |&[x, y]: &[f32; 2]| (-5..=5i8).map(move |z| xyz(x, y, z.into()));
        let points: Vec<_> = profile.iter().flat_map(row).collect();
        let firsts = (0..points.len() as u32 - 11).filter(|at| at % 11 < 10);
        let triangles: Vec<_> =
            firsts.flat_map(|at| [[at, at + 1, at + 11], [at + 1, at + 12, at + 11]]).collect();
        world.add_geometry(&finish(geometry::Mesh::new(&points, &triangles))).unwrap()
    }
}

pub fn xyz<V: Vector>(x: f32, y: f32, z: f32) -> V {
    V::from_fn(|axis| [x, y, z][axis])
}

pub fn xy<V: Vector>(x: f32, y: f32) -> V {
    xyz(x, y, 0.0)
}

/// A spin or a torque about z.
pub fn about_z<A: Vector>(amount: f32) -> A {
    A::axis(A::AXES - 1) * amount
}

/// The part of a spin or a torque that is about z.
pub fn z_part<A: Vector>(angular: A) -> f32 {
    angular.get(A::AXES - 1)
}

/// A rotation about z.
pub fn turned<D: Dim>(angle: f32) -> D::Orientation {
    let (sin, cos) = if D::AXES == 2 { angle } else { angle / 2.0 }.sin_cos();
    let components = if D::AXES == 2 { [cos, sin, 0.0, 0.0] } else { [0.0, 0.0, sin, cos] };
    D::Rotation::from_components(components).into()
}

/// How far a pose is turned about z.
pub fn angle<D: Dim>(pose: Pose<D>) -> f32 {
    let x_axis = pose.rotation.apply(xy(1.0, 0.0));
    x_axis.get(1).atan2(x_axis.get(0))
}

/// A box of these half extents that is 1 m deep, so that its mass is the same in 2D and 3D.
pub fn slab<D: Dim>(x: f32, y: f32) -> Shape<D> {
    Shape::cuboid(xyz(x, y, 0.5))
}

pub fn cube<D: Dim>(half: f32) -> Shape<D> {
    Shape::cuboid(D::Vector::splat(half))
}

/// The corners of a box.
pub fn corners<V: Vector>(half: V) -> Vec<V> {
    (0..1 << V::AXES)
        .map(|bits: usize| V::from_fn(|axis| [-1.0, 1.0][bits >> axis & 1]) * half)
        .collect()
}

/// A level profile from x = −10 to 10, in steps of half a metre.
pub fn level() -> Vec<[f32; 2]> {
    (-20..=20i8).map(|step| [0.5 * f32::from(step), 0.0]).collect()
}

/// A dynamic ball.
pub fn ball<D: Dim>(radius: f32, x: f32, y: f32) -> Body<D> {
    Body::dynamic(Shape::ball(radius)).at(xy(x, y))
}

/// A fixed box whose top is at y = 0.
pub fn ground<D: Dim>() -> Body<D> {
    Body::fixed(Shape::cuboid(xyz(100.0, 1.0, 100.0))).at(xy(0.0, -1.0)).friction(0.6)
}

pub fn with_ground<D: Dim, S: Storage>() -> World<D, S> {
    let mut world = World::new();
    world.add_body(ground()).unwrap();
    world
}

pub fn weightless<D: Dim, S: Storage>() -> World<D, S> {
    let mut world = World::new();
    world.set_gravity(D::Vector::ZERO).unwrap();
    world
}

/// Bodies, each with the place where it started.
pub type Laid<D> = Vec<(BodyId, <D as Dim>::Vector)>;

/// Conveniences that take ids to be valid.
pub trait Scene<D: Dim> {
    fn add(&mut self, body: Body<D>) -> BodyId;
    fn position(&self, body: BodyId) -> D::Vector;
    fn velocity(&self, body: BodyId) -> D::Vector;
    /// Steps at 60 Hz, and returns the events.
    fn run(&mut self, seconds: f32) -> Vec<Event<D>>;

    fn lay(&mut self, bricks: impl IntoIterator<Item = Brick<D>>) -> Laid<D> {
        let body = |brick| Body::from(brick).density(DENSITY).friction(0.6);
        bricks.into_iter().map(|brick| (self.add(body(brick)), brick.position())).collect()
    }

    fn shifts(&self, laid: &Laid<D>) -> impl Iterator<Item = f32> {
        laid.iter().map(|&(body, start)| (self.position(body) - start).length())
    }

    fn worst_shift(&self, laid: &Laid<D>) -> f32 {
        self.shifts(laid).fold(0.0, f32::max)
    }
}

impl<D: Dim, S: Storage, P: stages::Pipeline<D, S>> Scene<D> for World<D, S, P> {
    fn add(&mut self, body: Body<D>) -> BodyId {
        self.add_body(body).unwrap()
    }

    fn position(&self, body: BodyId) -> D::Vector {
        self.body(body).unwrap().position()
    }

    fn velocity(&self, body: BodyId) -> D::Vector {
        self.body(body).unwrap().velocity()
    }

    fn run(&mut self, seconds: f32) -> Vec<Event<D>> {
        let mut events = Vec::new();
        for _ in 0..(seconds / DT).round() as usize {
            let report = self.step(DT).unwrap();
            assert!(report.had_room() && report.set_aside == 0, "{report:?}");
            events.extend(self.events());
        }
        events
    }
}

/// Throws an iron ball through a wall.
pub fn topple_a_wall<D: Dim>(world: &mut impl Scene<D>) -> Outcome {
    world.add(ground());
    let laid = world.lay(Wall::<D>::new(6, 6).bricks()?);
    world.add(ball(0.4, -3.0, 1.0).density(8000.0).velocity(xyz(12.0, 0.0, 0.5)));
    world.run(2.0);
    assert!(world.worst_shift(&laid) > 0.5);
    Ok(())
}

/// Checks that two numbers, or vectors, are at most `tolerance` apart.
#[track_caller]
pub fn assert_near<V: Vector>(actual: V, expected: V, tolerance: f32) {
    let error = (actual - expected).length();
    assert!(error <= tolerance, "{actual:?} is not within {tolerance} of {expected:?}");
}

/// The same, with the tolerance as a share of what is expected.
#[track_caller]
pub fn assert_share<V: Vector>(actual: V, expected: V, share: f32) {
    assert_near(actual, expected, share * expected.length());
}

/// Seeded numbers for scattering bodies.
pub struct Dice(proptest::test_runner::TestRng);

impl Dice {
    pub fn new() -> Self {
        use proptest::test_runner::{RngAlgorithm, TestRng};
        Self(TestRng::deterministic_rng(RngAlgorithm::ChaCha))
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        use proptest::prelude::*;
        low + (high - low) * (self.0.next_u32() as f32 / u32::MAX as f32)
    }

    pub fn vector<V: Vector>(&mut self, reach: f32) -> V {
        V::from_fn(|_| self.between(-reach, reach))
    }

    pub fn pose<D: Dim>(&mut self, reach: f32) -> Pose<D> {
        Pose { position: self.vector(reach), rotation: D::Rotation::from_turn(self.vector(3.0)) }
    }

    pub fn shape<D: Dim>(&mut self) -> Shape<D> {
        match self.between(0.0, 3.0) as u32 {
            0 => Shape::ball(self.between(0.1, 0.5)),
            1 => Shape::capsule(self.between(0.1, 0.5), self.between(0.1, 0.3)),
            _ => Shape::cuboid(D::Vector::from_fn(|_| self.between(0.1, 0.5))),
        }
    }
}
