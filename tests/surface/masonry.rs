//! Every structure, with every setting.

use crate::{Outcome, assert_near};
use ishigaki::glam::{Quat, Vec2, Vec3};
use ishigaki::masonry::{
    Battlements, Brick, BrickBond, Castle, Corners, Opening, Part, Pyramid, Tower, Wall,
};
use ishigaki::{Body, D2, D3, Dim, Pose, Shape, d3};

#[track_caller]
fn assert_parts<D: Dim>(bricks: impl ExactSizeIterator<Item = Brick<D>> + Clone, parts: &[Part]) {
    assert_eq!(bricks.len(), bricks.clone().count());
    assert!(bricks.clone().is_sorted_by_key(|brick| brick.course()));
    assert!(parts.iter().all(|&part| bricks.clone().any(|brick| brick.part() == part)));
}

#[test]
fn structures_have_their_parts() -> Outcome {
    macro_rules! sited {
        ($builder:expr, $size:expr, $turn:expr) => {
            $builder.brick_size($size).head_gap(0.01).bed_gap(0.01).at($size).rotated($turn)
        };
    }
    let (flat, solid, turn) = (Vec2::new(1.0, 0.5), Vec3::new(1.0, 0.5, 0.5), Quat::IDENTITY);
    let teeth = Battlements::new(1, 1).courses(2);
    for bond in [BrickBond::Running, BrickBond::Stack, BrickBond::English, BrickBond::Flemish] {
        let wall = Wall::<D3>::new(9, 6).bond(bond).leaves(2).opening(Opening::door(3, 2, 3));
        assert_parts(sited!(wall, solid, turn).bricks()?, &[Part::Wall, Part::Lintel]);
    }
    let wall = Wall::<D2>::new(9, 6).opening(Opening::window(3, 1, 2, 2)).battlements(teeth);
    assert_parts(sited!(wall, flat, 0.5).bricks()?, &[Part::Lintel, Part::Merlon]);

    let tower = Tower::new(16, 4).rings(2).dome(4).capstone();
    assert_parts(sited!(tower, solid, turn).bricks()?, &[Part::Tower, Part::Dome, Part::Capstone]);
    let pyramid = Pyramid::<D3>::new(10).hollow(4, 4).courses(8);
    assert_parts(sited!(pyramid, solid, turn).bricks()?, &[Part::Pyramid, Part::Lintel]);
    assert_eq!(sited!(Pyramid::<D2>::new(4), flat, 0.0).bricks()?.len(), 10);

    for corners in [Corners::Alternating, Corners::Butted] {
        let castle = Castle::rectangular(11, 9, 6).corners(corners).gate(3, 3).battlements(teeth);
        let castle = castle.towers(Tower::with_radius(2.0, 4)).tower_clearance(0.1);
        assert_parts(sited!(castle, solid, turn).bricks()?, &[Part::Wall, Part::Tower]);
    }
    Ok(())
}

#[test]
fn bricks_become_bodies() -> Outcome {
    let mut world = d3::World::new();
    world.add_body(Body::fixed(Shape::half_space(Vec3::Y)))?;
    for brick in Castle::new(5, 2).bricks()? {
        assert_eq!(brick.shape(), Shape::cuboid(brick.half_extents()));
        assert_eq!(brick.pose(), Pose::new(brick.position(), brick.rotation()));
        let body = world.add_body(Body::from(brick))?;
        assert_near(world.body(body)?.position().distance(brick.position()), 0.0);
    }
    assert_eq!(world.preflight().next(), None);
    Ok(())
}
