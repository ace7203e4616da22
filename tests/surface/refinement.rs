//! The cap on refinement.

use crate::{DT, Outcome};
use ishigaki::d3::{Body, RefinementCap, Shape, Vec3, World};

#[test]
fn the_cap_can_be_set_and_its_effect_read() -> Outcome {
    let mut world = World::new();
    assert_eq!(world.refinement_cap(), RefinementCap::Automatic);
    let cube = Body::dynamic(Shape::cuboid(Vec3::splat(0.5)));
    world.add_body(Body::fixed(Shape::half_space(Vec3::Y)))?;
    world.add_body(cube.mass(1.0).at(Vec3::Y * 0.5))?;
    world.add_body(cube.mass(1000.0).at(Vec3::Y * 1.5))?;
    world.set_refinement_cap(RefinementCap::Unlimited);
    assert!(!world.step(DT)?.held_back);
    world.set_refinement_cap(RefinementCap::AtMost(0));
    assert_eq!(world.step(DT)?.refinement_work, 0);
    Ok(())
}
