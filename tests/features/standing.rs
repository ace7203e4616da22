//! Structures start without overlap and stand for 12 s with sleeping off.

use crate::support::*;
use ishigaki::masonry::BrickBond;

/// No brick may move by so many metres.
const GREATEST_SHIFT: f32 = 0.001;

#[track_caller]
fn stands<D: Dim>(presets: &[Preset], bricks: impl Iterator<Item = Brick<D>>) -> Outcome {
    let bricks: Vec<_> = bricks.collect();
    for &preset in presets {
        let mut world: Heap<D> = with_ground();
        world.set_sleeping(false);
        world.set_preset(preset);
        let laid = world.lay(bricks.iter().copied());
        assert_eq!(world.preflight().next(), None);
        for second in 1..=12 {
            world.run(1.0);
            let shift = world.worst_shift(&laid);
            assert!(shift < GREATEST_SHIFT, "{preset:?}: a brick is {shift} m off at {second} s");
        }
        let speed = world.bodies().map(|body| body.velocity().length()).fold(0.0, f32::max);
        assert!(speed < 0.008, "{preset:?}: a brick still moves at {speed} m/s");
    }
    Ok(())
}

const BOTH: &[Preset] = &[Preset::Substep, Preset::TopDown];
const DEFAULT: &[Preset] = &[Preset::Substep];

fn wall<D: Space>() -> Outcome {
    stands(BOTH, Wall::<D>::new(10, 12).battlements(Battlements::new(1, 3)).bricks()?)
}

fn pyramid<D: Space>() -> Outcome {
    stands(BOTH, Pyramid::<D>::new(if D::AXES == 2 { 16 } else { 5 }).bricks()?)
}

fn each_bond_with_openings<D: Space>() -> Outcome {
    for bond in [BrickBond::Running, BrickBond::Stack, BrickBond::English, BrickBond::Flemish] {
        let wall = Wall::<D>::new(8, 7).bond(bond).head_gap(0.01);
        let wall = wall.opening(Opening::door(1, 2, 5)).opening(Opening::window(5, 2, 2, 3));
        stands(DEFAULT, wall.bricks()?)?;
    }
    Ok(())
}

fn hollow_pyramid<D: Space>() -> Outcome {
    stands(DEFAULT, Pyramid::<D>::new(7).hollow(3, 2).bricks()?)
}

#[test]
fn round_tower() -> Outcome {
    stands(BOTH, Tower::new(14, 8).rings(2).bricks()?)
}

#[test]
fn domed_tower() -> Outcome {
    stands(DEFAULT, Tower::new(16, 4).rings(2).dome(8).capstone().bricks()?)
}

#[test]
fn small_castle_with_a_gate() -> Outcome {
    let castle = Castle::rectangular(7, 5, 6).gate(2, 4).battlements(Battlements::new(1, 1));
    stands(BOTH, castle.towers(Tower::new(8, 7)).bricks()?)
}

#[test]
fn castle_of_thin_bricks_turned_and_far_off() -> Outcome {
    let castle = Castle::new(5, 8).brick_size(xyz(0.5, 0.25, 0.17));
    stands(
        DEFAULT,
        castle.at(xyz(60.0, 0.0, -70.0)).rotated(glam::Quat::from_rotation_y(0.7)).bricks()?,
    )
}

#[test]
fn castle_of_2476_bricks() -> Outcome {
    let castle = Castle::new(19, 12).battlements(Battlements::new(1, 3));
    let bricks = castle.towers(Tower::new(16, 14).rings(2)).bricks()?;
    assert_eq!(bricks.len(), 2476);
    stands(DEFAULT, bricks)
}

fn five_boxes_under_top_down_wherever_gravity_points<D: Space, S: Storage>() -> Outcome {
    for tilt in [0.0, FRAC_PI_2, PI, 0.7] {
        let frame = Pose::<D>::new(D::Vector::ZERO, turned::<D>(tilt));
        let up = frame.to_world(xy(0.0, 1.0));
        let mut world = World::<D, S>::new();
        world.set_preset(Preset::TopDown);
        world.set_sleeping(false);
        world.set_gravity(up * -G)?;
        world.add(ground().posed(frame).at(-up));
        let places = (0..5).map(|level| up * (0.5 + level as f32));
        let laid = places.map(|at| (world.add(Body::dynamic(cube(0.5)).posed(frame).at(at)), at));
        let laid: Laid<D> = laid.collect();
        world.run(12.0);
        assert_near(world.worst_shift(&laid), 0.0, 0.008);
    }
    Ok(())
}

/// The share of a castle's +x wall that is still in place after a blow from inside.
fn side_wall_left_after_a_blow(corners: masonry::Corners, speed: f32) -> Result<f32, Error> {
    let mut world: Heap<D3> = with_ground();
    let mut wall = world.lay(Castle::new(5, 8).corners(corners).bricks()?);
    let face = wall.iter().map(|(_, at)| at.x).fold(0.0, f32::max);
    // The same bricks' worth for both kinds: the wall between the corners.
    wall.retain(|(_, at)| at.x > face - 0.01 && at.z.abs() < face - 0.01);
    let ram = Body::dynamic(Shape::cuboid(xyz(0.1, 0.3, face - 0.2))).at(xy(face - 0.25, 1.6));
    let ram = world.add(ram.mass(500.0).gravity_scale(0.0).velocity(xy(speed, 0.0)));
    world.run(0.2);
    world.remove_body(ram)?;
    world.run(3.0);
    let fallen = wall.iter().filter(|&&(brick, at)| world.position(brick).y < at.y - 0.1).count();
    Ok(1.0 - fallen as f32 / wall.len() as f32)
}

#[test]
fn alternating_corners_hold_a_blow_that_peels_off_a_butted_wall() -> Outcome {
    // At 1.5 m/s both hold, and at 2.5 m/s the ram goes through either.
    let left = |corners| side_wall_left_after_a_blow(corners, 1.9);
    assert_eq!(left(masonry::Corners::Alternating)?, 1.0);
    assert!(left(masonry::Corners::Butted)? < 0.5);
    Ok(())
}

in_2d_and_3d!(wall, pyramid, each_bond_with_openings, hollow_pyramid);
on_each_storage!(five_boxes_under_top_down_wherever_gravity_points);
