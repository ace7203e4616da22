//! Reads bytes as two placed shapes, and checks the narrowphase on them. A fuzzer shares this.

use ishigaki::math::{Rotation, Vector, max};
use ishigaki::stages::{Convex, NarrowPhase, PairCache, ShapePair};
use ishigaki::{D2, D3, Dim, Pose, Shape};
use ishigaki_narrowphase::{cast_ray, cast_shape, distance, project_point};

struct Numbers<'a>(core::slice::Iter<'a, u8>);

impl Numbers<'_> {
    fn byte(&mut self) -> u8 {
        self.0.next().copied().unwrap_or(0)
    }

    /// From −2 to 2: often a round number, or a hair off one, where ties are broken.
    fn signed(&mut self) -> f32 {
        let (coarse, fine) = (self.byte(), f32::from(self.byte() as i8));
        let round = f32::from((coarse << 4) as i8) / 64.0;
        round + fine * [0.0, 1e-8, 1e-5, 1e-3][usize::from(coarse >> 6)]
    }

    fn vector<V: Vector>(&mut self) -> V {
        V::from_fn(|_| self.signed())
    }

    fn size(&mut self, scale: f32) -> f32 {
        (self.signed().abs() + 1.0 / 64.0) * scale
    }

    fn placed<D: Dim>(&mut self, scale: f32) -> (Shape<D>, Pose<D>) {
        let shape = match self.byte() % 6 {
            0 => Shape::ball(self.size(scale)),
            1 => Shape::capsule(self.size(scale), self.size(scale)),
            2 => Shape::half_space(D::Vector::axis(1)),
            _ => Shape::cuboid(D::Vector::from_fn(|_| self.size(scale))),
        };
        let turn = self.vector::<D::Angular>() * core::f32::consts::PI;
        let rotation = D::Rotation::from_turn(turn).renormalized();
        (shape, Pose { position: self.vector::<D::Vector>() * scale, rotation })
    }
}

/// Panics if an answer is wrong.
pub fn run(bytes: &[u8]) {
    check::<D2>(Numbers(bytes.iter()));
    check::<D3>(Numbers(bytes.iter()));
}

fn check<D: Dim>(mut numbers: Numbers<'_>) {
    let scale = [1.0, 1e-3, 30.0, 1e5][usize::from(numbers.byte() % 4)];
    let ((a, pose_a), (b, pose_b)) = (numbers.placed::<D>(scale), numbers.placed::<D>(scale));
    let mut pair = ShapePair::new([&a, &b], [pose_a, pose_b]);
    pair.margin = numbers.signed().abs() * 0.1 * scale;
    pair.travel = numbers.vector::<D::Vector>() * scale;
    let mut cache = PairCache::default();
    cache.set_hint(numbers.byte());
    let manifold = Convex.collide(&pair, &mut cache);
    let is_unit = |normal: D::Vector| (normal.length() - 1.0).abs() < 1e-3;
    assert!(is_unit(manifold.normal()), "{pair:?} {manifold:?}");
    if [a, b].iter().all(|shape| matches!(shape, Shape::HalfSpace { .. })) {
        return assert!(manifold.points().is_empty());
    }

    let (nearest, slack) = (distance([&a, &b], pair.poses), 2e-3 * scale);
    assert!(is_unit(nearest.normal), "{pair:?} {nearest:?}");
    assert!(manifold.separation() <= max(nearest.distance, 0.0) + slack, "{pair:?} {manifold:?}");
    assert!(nearest.distance > -slack || !manifold.points().is_empty(), "{pair:?} {nearest:?}");
    for point in manifold.points() {
        assert!((point.offset.length() + point.separation).is_finite(), "{pair:?} {manifold:?}");
    }
    if nearest.distance > 0.0 {
        for (side, point) in nearest.points.into_iter().enumerate() {
            let off = project_point(pair.shapes[side], &pair.poses[side], point).distance;
            assert!(off.abs() < slack, "{pair:?} {nearest:?}");
        }
    }
    if let Some(hit) = cast_ray(&a, &pose_a, pose_b.position, pair.travel) {
        assert!((0.0..=1.0).contains(&hit.fraction) && is_unit(hit.normal), "{pair:?} {hit:?}");
        assert!(project_point(&a, &pose_a, hit.point).distance < slack, "{pair:?} {hit:?}");
    }
    let gap_at = |fraction: f32| {
        let position = pose_b.position + pair.travel * fraction;
        distance([&a, &b], [pose_a, Pose { position, ..pose_b }]).distance
    };
    match cast_shape(&b, &pose_b, pair.travel, &a, &pose_a) {
        Some(hit) => {
            assert!(is_unit(hit.normal) && gap_at(hit.fraction) < slack, "{pair:?} {hit:?}")
        }
        None => assert!([0.0, 0.5, 1.0].iter().all(|&at| gap_at(at) > -slack), "{pair:?} missed"),
    }
}
