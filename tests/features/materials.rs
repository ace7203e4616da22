//! How the friction and the restitution of two surfaces combine.

use crate::support::*;
use Combine::{Average, GeometricMean, Max, Min, Multiply};

/// The two surfaces' coefficients.
const LOW: f32 = 0.2;
const HIGH: f32 = 0.8;

/// The rules of the two surfaces, and what they make of their coefficients.
const CASES: [(Option<Combine>, Option<Combine>, f32); 10] = [
    (Some(GeometricMean), None, 0.4),
    (None, Some(Average), 0.5),
    (Some(Min), None, 0.2),
    (None, Some(Multiply), 0.16),
    (Some(Max), None, 0.8),
    (Some(Average), Some(GeometricMean), 0.5),
    (Some(Average), Some(Min), 0.2),
    (Some(Multiply), Some(Min), 0.16),
    (Some(Multiply), Some(Max), 0.8),
    (Some(Min), Some(Min), 0.2),
];

/// The coefficient of friction that the slowing of a sliding `body` shows.
fn friction_of<D: Dim>(world: &mut Heap<D>, body: BodyId) -> f32 {
    let before = world.velocity(body).get(0);
    world.run(0.25);
    (before - world.velocity(body).get(0)) / (G * 0.25)
}

fn sledge<D: Dim>() -> Body<D> {
    Body::dynamic(slab(0.5, 0.05)).at(xy(0.0, 0.05)).velocity(xy(5.0, 0.0)).friction(HIGH)
}

fn friction_follows_the_rule_that_takes_precedence<D: Space>() -> Outcome {
    for (of_ground, of_sledge, expected) in CASES.into_iter().chain([(None, None, 0.4)]) {
        let mut world = Heap::<D>::new();
        world.add(ground().friction(LOW).friction_combine(of_ground).restitution_combine(Max));
        let sledge = world.add(sledge().friction_combine(of_sledge));
        assert_share(friction_of(&mut world, sledge), expected, 0.01);
    }
    Ok(())
}

fn restitution_follows_the_rule_that_takes_precedence<D: Space>() -> Outcome {
    for (of_ground, of_ball, expected) in CASES.into_iter().chain([(None, None, 0.8)]) {
        let mut world: Heap<D> = weightless();
        world.add(ground().restitution(LOW).restitution_combine(of_ground).friction_combine(Min));
        let ball = ball(0.1, 0.0, 0.5).velocity(xy(0.0, -5.0)).restitution(HIGH);
        let ball = world.add(ball.restitution_combine(of_ball));
        world.run(0.25);
        assert_share(world.velocity(ball), xy(0.0, 5.0 * expected), 0.01);
    }
    Ok(())
}

fn facets_follow_their_colliders_rule_as_it_changes<D: Space>() -> Outcome {
    const ICE: [geometry::Material; 1] = [geometry::Material::new(LOW, 0.0)];
    let mut world = Heap::<D>::new();
    let mesh = D::terrain(&mut world, &[[-10.0, 0.0], [10.0, 0.0]], |mesh| {
        mesh.materials(&ICE, &[0; 20][..if D::AXES == 2 { 1 } else { 20 }])
    });
    let ground = world.add(Body::fixed(mesh).friction(1.0).friction_combine(Min));
    let sledge = world.add(sledge());
    assert_share(friction_of(&mut world, sledge), LOW, 0.02);

    let shape = world.body(ground)?.first_shape();
    world.set_collider(shape, world.collider(shape)?.friction_combine(Average))?;
    assert_share(friction_of(&mut world, sledge), 0.5, 0.02);
    Ok(())
}

in_2d_and_3d!(
    friction_follows_the_rule_that_takes_precedence,
    restitution_follows_the_rule_that_takes_precedence,
    facets_follow_their_colliders_rule_as_it_changes,
);
