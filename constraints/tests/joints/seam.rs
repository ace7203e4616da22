//! Joints that a user writes, and what the solver does with the links it is given.

use crate::rig::*;
use ishigaki_constraints::Joint;
use ishigaki_core::joint::{Constraint, Row};
use ishigaki_core::math::Vector;
use ishigaki_core::storage::{Bits, Fixed};
use ishigaki_core::{Capacity, D2, Dim, Error, Pose, SolveContext, Solver};
use ishigaki_solver::ImpulseSolver;

in_both_dimensions!(
    fixed_storage_and_a_fresh_solver_give_the_same_bits,
    a_body_that_is_not_active_is_held_still,
    a_length_unit_only_scales_the_motion,
);

/// The second body turns half as fast as the first; said `copies` times over.
#[derive(Clone)]
struct Gears {
    copies: usize,
}

impl Constraint<D2> for Gears {
    fn attach(&mut self, _: [Pose<D2>; 2], _: f32) -> Result<(), Error> {
        Ok(())
    }

    fn rows(&self, _: [Pose<D2>; 2], mut add: impl FnMut(Row<D2>)) {
        (0..self.copies).for_each(|_| add(Row::geared([1.0, 2.0], 0.0)));
    }
}

fn geared(copies: usize) -> Rig<D2, Gears> {
    let mut rig = Rig::weightless();
    let (a, b) = (rig.ball(at::<D2>(0.0, 0.0, 0.0), 1.0), rig.ball(at::<D2>(1.0, 0.0, 0.0), 1.0));
    rig.join(a, b, Gears { copies });
    rig.bodies[0].angular_velocity = 5.0;
    rig
}

fn solve<D: Dim, J: Constraint<D>>(
    rig: &mut Rig<D, J>,
    solver: &mut impl Solver<D>,
) -> Result<(), Error> {
    solver.solve(SolveContext::new(DT, rig.gravity, &mut rig.bodies, &mut [], &mut rig.links))
}

#[test]
fn a_joint_of_ones_own_holds_even_with_redundant_rows() {
    for copies in [1, 4, 6] {
        let mut rig = geared(copies);
        rig.run(0.1);
        // The second wheel weighs on the first with a quarter of its inertia.
        assert_near(rig.bodies[0].angular_velocity, 5.0 / 1.25, 1e-4);
        assert_near(rig.bodies[1].angular_velocity, 2.5 / 1.25, 1e-4);
    }
}

#[test]
fn a_refused_solve_moves_nothing() {
    let mut twice = geared(1);
    twice.links.push(twice.links[0].clone());
    let mut selfish = geared(1);
    selfish.links[0].bodies = [1, 1];
    let too_many = Error::unsupported("a joint has too many rows", "split it into two joints");
    for (mut rig, error) in
        [(geared(7), too_many), (twice, Error::Full(Capacity::Joints)), (selfish, Error::SameBody)]
    {
        let (mut solver, before) = (ImpulseSolver::<D2, Fixed<2, 1, 1>>::new(), rig.bodies.clone());
        assert_eq!(solve(&mut rig, &mut solver), Err(error));
        assert_eq!(rig.bodies, before);
        assert_eq!(solve(&mut geared(1), &mut solver), Ok(()));
    }
}

fn fixed_storage_and_a_fresh_solver_give_the_same_bits<D: Dim>() {
    let mut rig = Rig::<D>::net(4, |column, row| column + row == 0, pin);
    rig.join(3, 12, Joint::rope(rig.bodies[3].center, rig.bodies[12].center));
    let mut twin = rig.clone();
    for _ in 0..120 {
        rig.step_by(DT);
        solve(&mut twin, &mut ImpulseSolver::<D, Fixed<16, 1, 25>>::new()).unwrap();
        assert_eq!(rig.bodies, twin.bodies);
    }
}

fn a_body_that_is_not_active_is_held_still<D: Dim>() {
    let balls = [(at::<D>(0.0, -0.25, 0.0), 1.0), (D::Vector::ZERO, 1.0)];
    let Rig { mut bodies, mut links, mut solver, gravity, .. } =
        Rig::<D>::string(balls.into_iter(), pin);
    let asleep = bodies[1];
    for _ in 0..60 {
        let mut context = SolveContext::new(DT, gravity, &mut bodies, &mut [], &mut links);
        context.active_bodies = Bits::first(1);
        solver.solve(context).unwrap();
    }
    assert_eq!(bodies[1], asleep);
    assert_near(bodies[0].center.get(1), -0.25, 1e-4);
}

fn a_length_unit_only_scales_the_motion<D: Dim>() {
    let swing = |unit: f32| {
        let mut rig = Rig::<D>::new();
        let place = |x: f32| at::<D>(x * unit, 0.0, 0.0);
        for x in [1.0, 2.0, 3.0] {
            rig.add(ishigaki_core::Shape::ball(0.1 * unit), place(x), 1.0);
        }
        rig.join(WORLD, 0, hinge(place(0.0)).limits(0.5, 1.0));
        rig.join(0, 1, Joint::point_local(place(0.2), place(-0.2)));
        rig.join(1, 2, Joint::rod(place(2.0), place(3.0)));
        for _ in 0..120 {
            let mut context =
                SolveContext::new(DT, rig.gravity * unit, &mut rig.bodies, &mut [], &mut rig.links);
            context.length_unit = unit;
            rig.solver.solve(context).unwrap();
        }
        rig.bodies[2].center / unit
    };
    assert_below((swing(1.0) - swing(64.0)).length(), 1e-3);
}
