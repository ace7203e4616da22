use ishigaki_core::glam::{Quat, Vec3};
use ishigaki_core::math::Rotation;
use ishigaki_core::{Aabb, D3, Pose, Shape};
use proptest::array::uniform3;
use proptest::prelude::*;

/// Whole numbers, so that faces often touch and the points inside can be listed.
fn whole(range: core::ops::Range<i8>) -> impl Strategy<Value = Vec3> {
    uniform3(range).prop_map(|v| Vec3::from(v.map(f32::from)))
}

fn aabb() -> impl Strategy<Value = Aabb<D3>> {
    (whole(-3..1), whole(0..5)).prop_map(|(min, size)| Aabb { min, max: min + size })
}

fn holds(aabb: &Aabb<D3>, point: Vec3) -> bool {
    point.cmpge(aabb.min).all() && point.cmple(aabb.max).all()
}

fn points(aabb: Aabb<D3>) -> impl Iterator<Item = Vec3> {
    (0..512)
        .map(|i| Vec3::from([i % 8, i / 8 % 8, i / 64].map(|n| n as f32 - 3.0)))
        .filter(move |&point| holds(&aabb, point))
}

proptest! {
    #![proptest_config(crate::seeded(1000))]

    #[test]
    fn overlap_and_containment_agree_with_the_points_inside(a in aabb(), b in aabb()) {
        prop_assert_eq!(a.overlaps(&b), points(b).any(|point| holds(&a, point)));
        prop_assert_eq!(a.contains(&b), points(b).all(|point| holds(&a, point)));
        prop_assert!(a.grown(1.0).contains(&a) && !a.contains(&a.grown(1.0)));
    }

    #[test]
    fn a_swept_box_is_the_hull_of_its_ends(a in aabb(), travel in whole(-4..5)) {
        let hull = Aabb { min: a.min.min(a.min + travel), max: a.max.max(a.max + travel) };
        prop_assert_eq!(a.swept(travel), hull);
    }

    #[test]
    fn entry_is_the_first_point_inside(a in aabb(), origin in whole(-3..4), travel in whole(-4..5)) {
        // Faces are crossed at whole twelfths of the way.
        let scaled = Aabb { min: a.min * 12.0, max: a.max * 12.0 };
        let first = (0..=12).find(|&n| holds(&scaled, origin * 12.0 + travel * n as f32));
        prop_assert_eq!(a.entry(origin, travel), first.map(|n| n as f32 / 12.0));
    }

    #[test]
    fn a_cuboids_bounds_are_the_hull_of_its_corners(half in whole(1..5), turn in whole(-3..4)) {
        let pose = Pose::<D3>::new(Vec3::X, Quat::from_turn(turn));
        let corner = |i: u8| Vec3::from([1, 2, 4].map(|bit| if i & bit == 0 { -1.0 } else { 1.0 }));
        let max = (0..8).map(|i| pose.to_world(half * corner(i))).fold(Vec3::MIN, Vec3::max);
        let bounds = Shape::cuboid(half).bounds(&pose);
        prop_assert!(bounds.max.abs_diff_eq(max, 1e-5));
        prop_assert!(bounds.min.abs_diff_eq(Vec3::X * 2.0 - max, 1e-5));
    }
}
