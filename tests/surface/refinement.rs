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

#[test]
fn a_solve_can_be_refined_by_hand() -> Outcome {
    use ishigaki::stages::{ImpulseSolver, JointLink, SolveContext, Solver};
    use ishigaki::{D3, Growable, Joint};

    let (mut spare, mut joints) = (10, Vec::<JointLink<D3, Joint<D3>>>::new());
    let mut context = SolveContext::new(DT, Vec3::NEG_Y, &mut [], &mut [], &mut joints);
    (context.refinement, context.spare_sweeps) = (4, Some(&mut spare));
    (context.ramp, context.held_bodies_keep_mass) = ([-0.5, 0.5], true);
    ImpulseSolver::<D3, Growable>::new().solve(context)?;
    assert_eq!(spare, 10);
    Ok(())
}
