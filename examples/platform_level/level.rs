//! The level. It runs along x, and is 3 m wide.

use ishigaki::d3::{Body, BodyId, BodyKind, Error, Pose, Quat, Shape, Vec3, World};

pub const HALF_WIDTH: f32 = 1.5;
/// The height of the terrace, which has the conveyor and the low beam.
pub const TERRACE: f32 = 0.8;
/// Where the conveyor begins and ends, and its speed.
pub const BELT: [f32; 2] = [5.0, 9.0];
pub const BELT_SPEED: f32 = 2.5;
/// The middle of the lift, and the height that it rises to.
pub const LIFT_X: f32 = 21.0;
pub const TOP: f32 = 3.6;

/// The bodies that the game needs to know.
pub struct Level {
    pub belt: BodyId,
    pub lift: BodyId,
    pub ledge: BodyId,
    /// A sensor on the lift's place, which starts it.
    pub switch: BodyId,
    pub coins: Vec<BodyId>,
    /// For how long the lift has run, in seconds.
    pub lift_time: Option<f32>,
}

/// A box from `left` to `right`, and from `bottom` to `top`.
fn block(kind: BodyKind, [left, right]: [f32; 2], [bottom, top]: [f32; 2]) -> Body {
    let half = Vec3::new(0.5 * (right - left), 0.5 * (top - bottom), HALF_WIDTH);
    Body::new(kind, Shape::cuboid(half)).at(Vec3::new(left + half.x, bottom + half.y, 0.0))
}

impl Level {
    pub fn build(world: &mut World) -> Result<Self, Error> {
        let fixed = |span, heights| block(BodyKind::Fixed, span, heights);
        world.add_body(Body::fixed(Shape::half_space(Vec3::Y)))?;
        for stair in [1.0, 2.0, 3.0, 4.0] {
            world.add_body(fixed(
                [1.5 + 0.4 * stair, BELT[0]],
                [0.2 * (stair - 1.0), 0.2 * stair],
            ))?;
        }
        let belt = fixed(BELT, [0.0, TERRACE]).surface_velocity(Vec3::X * BELT_SPEED);
        let belt = world.add_body(belt)?;
        // The terrace goes on under a low beam, to a pit that a crate will fill.
        world.add_body(fixed([BELT[1], 16.0], [0.0, TERRACE]))?;
        world.add_body(fixed([10.5, 12.0], [TERRACE + 1.15, TERRACE + 2.4]))?;
        let post = Shape::cuboid(Vec3::new(0.75, 0.575, 0.2));
        world.add_body(Body::fixed(post).at(Vec3::new(
            11.25,
            TERRACE + 0.575,
            0.2 - HALF_WIDTH,
        )))?;
        let cube = Body::dynamic(Shape::cuboid(Vec3::new(0.5, 0.5 * TERRACE, 0.5))).mass(60.0);
        world.add_body(cube.at(Vec3::new(14.0, 1.5 * TERRACE, 0.0)))?;
        world.add_body(fixed([17.3, LIFT_X - 1.0], [0.0, TERRACE]))?;

        let shaft = [LIFT_X - 1.0, LIFT_X + 1.0];
        let lift = world.add_body(block(BodyKind::Kinematic, shaft, [TERRACE - 0.2, TERRACE]))?;
        let switch = fixed([LIFT_X, LIFT_X + 0.2], [TERRACE, TERRACE + 0.5]).sensor(true);
        let switch = world.add_body(switch)?;
        // Past a gap is a ledge, and under that a ramp to the ground.
        let ledge = world.add_body(fixed([24.0, 28.0], [TOP - 0.12, TOP]).one_way(Vec3::Y))?;
        let ramp = Body::fixed(Shape::cuboid(Vec3::new(3.5, 0.6, HALF_WIDTH)));
        world.add_body(ramp.at(Vec3::new(28.0, 0.3, 0.0)).rotated(Quat::from_rotation_z(-0.26)))?;

        let coins = [[7.0, 2.0], [11.25, 1.3], [18.6, 3.3], [23.0, 6.2], [27.1, 2.3], [32.5, 1.0]];
        let coin = |[x, y]: [f32; 2]| Body::fixed(Shape::ball(0.18)).at(Vec3::new(x, y, 0.0));
        let coins = coins.into_iter().map(|at| world.add_body(coin(at).sensor(true)));
        Ok(Self {
            belt,
            lift,
            ledge,
            switch,
            coins: coins.collect::<Result<_, _>>()?,
            lift_time: None,
        })
    }

    /// Once it has been started, eases the lift to the top in two seconds.
    pub fn run_lift(&mut self, world: &mut World, dt: f32) -> Result<(), Error> {
        let Some(time) = &mut self.lift_time else { return Ok(()) };
        *time += dt;
        let share = (0.5 * *time).clamp(0.0, 1.0);
        let floor = TERRACE + (TOP - TERRACE) * share * share * (3.0 - 2.0 * share);
        world.body_mut(self.lift)?.move_to(Pose::at(Vec3::new(LIFT_X, floor - 0.1, 0.0)))
    }
}
