//! Random pairs of shapes, and helpers that every test uses.

use ishigaki_core::math::{Rotation, Vector};
use ishigaki_core::{Dim, Manifold, NarrowPhase, PairCache, Pose, Shape, ShapePair};
use ishigaki_narrowphase::{Convex, distance};
use proptest::array::{uniform2, uniform3};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use std::f32::consts::FRAC_PI_2;

/// Two shapes near each other, from centimetres to tens of metres across.
#[derive(Clone, Copy, Debug)]
pub struct Scene<D: Dim> {
    pub shapes: [Shape<D>; 2],
    pub poses: [Pose<D>; 2],
    pub scale: f32,
    /// A spare vector, up to `scale` along each axis.
    pub spare: D::Vector,
}

impl<D: Dim> Scene<D> {
    pub fn pair(&self) -> ShapePair<'_, D> {
        ShapePair::new(self.shapes.each_ref(), self.poses)
    }

    pub fn swapped(mut self) -> Self {
        self.shapes.reverse();
        self.poses.reverse();
        self
    }

    /// The error allowed in a length.
    pub fn rounding(&self) -> f32 {
        2e-5 * self.scale
    }
}

pub fn collide<D: Dim>(pair: &ShapePair<'_, D>) -> Manifold<D> {
    Convex.collide(pair, &mut PairCache::default())
}

pub fn touch<D: Dim>(shapes: [Shape<D>; 2], poses: [Pose<D>; 2]) -> Manifold<D> {
    collide(&ShapePair::new(shapes.each_ref(), poses))
}

pub fn ids<D: Dim>(manifold: &Manifold<D>) -> Vec<u16> {
    let mut ids: Vec<_> = manifold.points().iter().map(|point| point.id).collect();
    ids.sort_unstable();
    ids
}

pub fn vector<V: Vector>(numbers: [f32; 3]) -> V {
    V::from_fn(|axis| numbers[axis])
}

pub fn turn<D: Dim>(numbers: [f32; 3]) -> D::Rotation {
    D::Rotation::from_turn(vector(numbers))
}

pub fn within(limit: f32) -> impl Strategy<Value = [f32; 3]> {
    uniform3(-1.0..1.0f32).prop_map(move |numbers| numbers.map(|x| x * limit))
}

pub fn shape<D: Dim>(kind: u8, size: [f32; 3], scale: f32) -> Shape<D> {
    match kind {
        0 => Shape::ball(size[0] * scale),
        1 | 2 => Shape::capsule(size[0] * scale, 0.5 * size[1] * scale),
        3 => Shape::half_space(vector::<D::Vector>(size).direction().unwrap()),
        _ => Shape::cuboid(vector::<D::Vector>(size) * scale),
    }
}

/// Half the rotations are square to the axes, exactly or nearly: that is where the ties are.
pub fn rotation<D: Dim>() -> impl Strategy<Value = D::Rotation> {
    let wobble = prop::sample::select(&[0.0, 0.0, 1e-5, 1e-3, 0.01, 0.1][..]);
    let square =
        (0..D::Angular::AXES, 0..4u8, wobble, within(1.0)).prop_map(|(axis, n, wobble, lean)| {
            D::Rotation::from_turn(D::Angular::axis(axis) * (FRAC_PI_2 * f32::from(n)))
                .turned(vector::<D::Angular>(lean) * wobble)
        });
    prop_oneof![square, within(3.2).prop_map(turn::<D>)]
}

/// Half the scenes are then moved until the shapes just touch, as they mostly do in a simulation.
pub fn scenes<D: Dim>() -> impl Strategy<Value = Scene<D>> {
    let body = (0..8u8, uniform3(0.1..1.0f32), within(0.9), rotation::<D>());
    let gap = prop::option::of(-0.02..0.01f32);
    (uniform2(body), -2.0..1.5f32, within(1.0), gap)
        .prop_filter("two half-spaces", |(bodies, ..)| bodies.iter().any(|body| body.0 != 3))
        .prop_map(|(bodies, exponent, spare, gap)| {
            let scale = 10.0f32.powf(exponent);
            let shapes = bodies.map(|(kind, size, ..)| shape(kind, size, scale));
            let mut poses = bodies.map(|(.., at, rotation)| Pose {
                position: vector::<D::Vector>(at) * scale,
                rotation,
            });
            if let Some(gap) = gap {
                let between = distance(shapes.each_ref(), poses);
                poses[1].position += between.normal * (gap * scale - between.distance);
            }
            Scene { shapes, poses, scale, spare: vector::<D::Vector>(spare) * scale }
        })
}

/// Runs `test` on seeded values. `PROPTEST_CASES` asks for more of them.
pub fn for_all<S: Strategy>(values: S, test: impl Fn(S::Value)) {
    let config = Config {
        cases: Config::default().cases.max(4000),
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 0,
        max_local_rejects: u32::MAX,
        ..Config::default()
    };
    let outcome = TestRunner::new(config).run(&values, |value| {
        test(value);
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure:?}"));
}

#[track_caller]
pub fn assert_near<V: Vector>(found: V, expected: V, tolerance: f32) {
    assert!(
        (found - expected).length() <= tolerance,
        "{found:?} is not {expected:?} ± {tolerance}"
    );
}

/// Makes a 2D and a 3D test of each generic function.
macro_rules! in_both_dimensions {
    ($($name:ident),* $(,)?) => {$(
        mod $name {
            #[test]
            fn d2() {
                super::$name::<ishigaki_core::D2>();
            }

            #[test]
            fn d3() {
                super::$name::<ishigaki_core::D3>();
            }
        }
    )*};
}
pub(crate) use in_both_dimensions;
