//! Textbook mechanics, from centimetres to tens of metres.

use crate::scene::*;

in_2d_and_3d!(
    a_block_slides_as_far_as_friction_lets_it,
    a_block_grips_below_the_angle_of_friction_and_slips_above,
    a_ball_rolls_down_a_slope,
    a_skidding_ball_ends_up_rolling,
    a_post_topples_just_when_its_weight_leaves_its_base,
    a_free_spin_keeps_its_momentum_and_energy,
    a_stack_stands_still_in_any_order_and_direction,
);

const SIZES: [f32; 4] = [0.02, 0.2, 2.0, 30.0];

/// `1 / (1 + I / m r²)` for a disc or a sphere.
pub fn rolling_share<D: Dim>() -> f32 {
    if D::AXES == 2 { 2.0 / 3.0 } else { 5.0 / 7.0 }
}

/// Puts a body on a slope of this `gradient`, which is level ground with gravity tilted.
fn on_slope<D: Dim>(gradient: f32, body: Body<D>, height: f32) -> Result<(Heap<D>, BodyId), Error> {
    let mut world = grounded::<D>()?;
    world.set_gravity(xy(gradient * G, -G))?;
    let body = world.add_body(body.at(xy(0.0, height)))?;
    Ok((world, body))
}

fn tile<D: Dim>(size: f32) -> Body<D> {
    Body::dynamic(block(0.5 * size, 0.2 * size, 0.5 * size))
}

fn a_block_slides_as_far_as_friction_lets_it<D: Dim>() -> Outcome {
    for size in SIZES {
        let (mut world, tile) =
            on_slope(0.0, tile::<D>(size).velocity(xyz(3.0, 0.0, 4.0)), 0.2 * size)?;
        let velocity = world.motion(tile);
        let distance = velocity * (velocity.length() / (2.0 * 0.5 * G));
        world.run_until_asleep();
        assert_near!(
            (world.place(tile) - xy(0.0, 0.2 * size) - distance).length(),
            0.0,
            0.02 * distance.length(),
            size
        );
    }
    Ok(())
}

fn a_block_grips_below_the_angle_of_friction_and_slips_above<D: Dim>() -> Outcome {
    for size in SIZES {
        let (mut world, gripping) = on_slope(0.48, tile::<D>(size), 0.2 * size)?;
        world.set_sleeping(false);
        world.run(10.0);
        assert_near!(world.x(gripping), 0.0, min(0.02 * size, 0.003), size);
        let (mut world, slipping) = on_slope(0.6, tile::<D>(size), 0.2 * size)?;
        world.run(2.0);
        assert_near!(world.motion(slipping).get(0), 0.1 * G * 2.0, 0.02, size);
    }
    Ok(())
}

fn a_ball_rolls_down_a_slope<D: Dim>() -> Outcome {
    for size in SIZES {
        let (mut world, ball) =
            on_slope::<D>(0.2, Body::dynamic(Shape::ball(0.5 * size)), 0.5 * size)?;
        world.run(1.0);
        assert_near!(world.motion(ball).get(0), 0.2 * G * rolling_share::<D>(), 0.02, size);
    }
    Ok(())
}

fn a_skidding_ball_ends_up_rolling<D: Dim>() -> Outcome {
    for size in SIZES {
        let ball = Body::dynamic(Shape::ball(0.5 * size)).velocity(xy(2.0, 0.0));
        let (mut world, ball) = on_slope::<D>(0.0, ball, 0.5 * size)?;
        world.run(3.0);
        let speed = 2.0 * rolling_share::<D>();
        assert_near!(world.motion(ball).get(0), speed, 0.02, size);
        assert_near!(world.body(ball)?.angular_velocity().length() * 0.5 * size, speed, 0.02, size);
    }
    Ok(())
}

fn a_post_topples_just_when_its_weight_leaves_its_base<D: Dim>() -> Outcome {
    for size in SIZES {
        for (gradient, topples) in [(0.22, false), (0.28, true)] {
            let post = Body::dynamic(block(0.125 * size, 0.5 * size, 0.5 * size));
            let (mut world, post) = on_slope::<D>(gradient, post, 0.5 * size)?;
            // At the usual step, contacts are too soft for a base 5 mm wide; short steps stiffen them.
            let dt = if size < 0.1 { 1.0 / 960.0 } else { DT };
            for _ in 0..((1.0 + 3.0 * size.sqrt()) / dt) as usize {
                world.step(dt)?;
            }
            assert_near!(
                world.y(post) / size,
                if topples { 0.125 } else { 0.5 },
                0.02,
                (size, gradient)
            );
        }
    }
    Ok(())
}

fn a_free_spin_keeps_its_momentum_and_energy<D: Dim>() -> Outcome {
    for size in SIZES {
        let mut world = weightless::<D>()?;
        let spin = D::Angular::from_fn(|axis| [1.0, 4.0, 0.5][axis]);
        let book = world.add_body(
            Body::dynamic(block(0.5 * size, 0.3 * size, 0.1 * size)).angular_velocity(spin),
        )?;
        let (momentum, energy) =
            (world.body(book)?.angular_momentum(), world.body(book)?.kinetic_energy());
        world.run(10.0);
        let book = world.body(book)?;
        assert_near!(
            (book.angular_momentum() - momentum).length() / momentum.length(),
            0.0,
            0.02,
            size
        );
        assert_near!(book.kinetic_energy() / energy, 1.0, 0.01, size);
    }
    Ok(())
}

fn a_stack_stands_still_in_any_order_and_direction<D: Dim>() -> Outcome {
    for (preset, sideways) in [(Preset::Substep, 0.001), (Preset::TopDown, 0.008)] {
        for up in [D::Vector::axis(1), D::Vector::axis(0)] {
            for order in [[0, 1, 2, 3, 4], [4, 3, 2, 1, 0], [2, 4, 0, 3, 1]] {
                let mut world = Heap::<D>::new();
                world.set_preset(preset);
                world.set_sleeping(false);
                world.set_gravity(up * -G)?;
                world.add_body(Body::fixed(cube(20.0)).at(up * -10.0))?;
                let cubes = order.map(|level| {
                    (
                        level,
                        world
                            .add_body(Body::dynamic(cube(1.0)).at(up * (level as f32 + 0.5)))
                            .unwrap(),
                    )
                });
                world.run(60.0);
                let moved = world.place(cubes.into_iter().max().unwrap().1) - up * 4.5;
                assert_near!(moved.dot(up), 0.0, 0.001, (preset, up, order));
                assert_near!(moved.length(), 0.0, sideways, (preset, up, order));
            }
        }
    }
    Ok(())
}
