//! The scene that is measured: ten stacks of five 1 m boxes, with sleeping off.

use crate::board;
use ishigaki::math::Vector;
use ishigaki::stages::Pipeline;
use ishigaki::{Body, Dim, Error, Fixed, Shape, Storage, World};

const STACKS: usize = 10;
const HEIGHT: usize = 5;
const BOXES: usize = STACKS * HEIGHT;

/// Room for the boxes and the ground, a pair under each box, one event, and nothing else.
pub type Capacities<const JOINTS: usize = 0> =
    Fixed<{ BOXES + 1 }, BOXES, JOINTS, 1, { BOXES + 1 }, 0, 0, 0, 0>;

/// Builds the scene, prints the cost of its 61st step, and exits.
pub fn measure<D: Dim, S: Storage, P: Pipeline<D, S>>(world: &mut World<D, S, P>) -> ! {
    board::paint_stack();
    let stood = run(world);
    board::print_figure("stack", board::stack_high_water());
    board::exit(matches!(stood, Ok(true)))
}

/// Returns whether there was room for everything, and the stacks still stand.
fn run<D: Dim, S: Storage, P: Pipeline<D, S>>(world: &mut World<D, S, P>) -> Result<bool, Error> {
    let (right, up) = (D::Vector::axis(0), D::Vector::axis(1));
    let place =
        |index: usize| right * (2 * (index / HEIGHT)) as f32 + up * (0.5 + (index % HEIGHT) as f32);

    world.set_sleeping(false);
    let ground = Shape::cuboid(D::Vector::splat(25.0) - up * 24.0);
    world.add_body(Body::fixed(ground).at(-up))?;
    for index in 0..BOXES {
        world.add_body(Body::dynamic(Shape::cuboid(D::Vector::splat(0.5))).at(place(index)))?;
    }

    let (mut had_room, mut instructions) = (true, 0);
    for _ in 0..61 {
        let report;
        (report, instructions) = board::count_instructions(|| world.step(1.0 / 60.0));
        had_room &= report?.had_room();
    }
    board::print_figure("instructions", instructions);

    let mut boxes = world.bodies().skip(1).enumerate();
    Ok(had_room && boxes.all(|(index, body)| (body.position() - place(index)).length() < 0.02))
}
