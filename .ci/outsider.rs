//! A user's first program: a ball knocks a hole in a wall.

use ishigaki::d3::{Body, Error, Shape, Vec3, World};
use ishigaki::masonry::Wall;

fn main() -> Result<(), Error> {
    let mut world = World::new();
    world.add_body(Body::fixed(Shape::half_space(Vec3::Y)))?;
    let mut bricks = Vec::new();
    for brick in Wall::new(6, 6).bricks()? {
        bricks.push((world.add_body(Body::from(brick).density(1900.0))?, brick.position()));
    }
    let ball = Body::dynamic(Shape::ball(0.3)).density(7800.0);
    world.add_body(ball.at(Vec3::new(0.0, 0.8, 2.0)).velocity(Vec3::NEG_Z * 20.0))?;
    world.step(0.5)?;

    let mut displaced = 0;
    for &(brick, start) in &bricks {
        displaced += usize::from(world.body(brick)?.position().distance(start) > 0.1);
    }
    println!("{displaced} of {} bricks displaced", bricks.len());
    assert!(displaced > 4);
    Ok(())
}
