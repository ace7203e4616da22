//! Bad input is refused at the call, and a body that goes bad later is set aside.

use crate::scene::*;
use ishigaki::{Filter, Mortar};

in_2d_and_3d!(
    settling_on_absurd_joints_leaves_their_loads_finite,
    each_bad_number_is_named_and_changes_nothing,
    a_body_that_leaves_the_range_is_set_aside_and_disturbs_no_other,
    a_body_set_aside_lets_go_and_comes_back,
    a_joint_forgets_the_load_that_flung_its_body_away,
    the_stated_limits_are_accepted,
);

type Call<D> = fn(&mut Heap<D>, BodyId, f32) -> Outcome;

fn ball<D: Dim>() -> Body<D> {
    Body::dynamic(Shape::ball(0.5))
}

fn each_bad_number_is_named_and_changes_nothing<D: Dim>() -> Outcome {
    // The name in the error, finite values that are out of range, and the call.
    let calls: [(&str, &[f32], Call<D>); 20] = [
        ("radius", &[0.0, -1.0, 2e7], |w, _, x| {
            w.add_body(Body::dynamic(Shape::ball(x))).map(drop)
        }),
        ("half_extents", &[0.0, -1.0], |w, b, x| w.add_shape(b, block(1.0, x, 1.0)).map(drop)),
        ("half_length", &[0.0, -1.0], |w, b, x| w.add_shape(b, Shape::capsule(x, 1.0)).map(drop)),
        ("position", &[2e6], |w, _, x| w.add_body(ball().at(xy(x, 0.0))).map(drop)),
        ("position", &[-2e6], |w, b, x| w.body_mut(b)?.set_position(xy(0.0, x))),
        ("density", &[0.0, -1.0], |w, _, x| w.add_body(ball().density(x)).map(drop)),
        ("friction", &[-0.1], |w, _, x| w.add_body(ball().friction(x)).map(drop)),
        ("restitution", &[-0.1, 1.1], |w, _, x| w.add_body(ball().restitution(x)).map(drop)),
        ("mass", &[0.0, -1.0], |w, b, x| w.body_mut(b)?.set_mass(Some(x))),
        ("velocity", &[2e5], |w, b, x| w.body_mut(b)?.set_velocity(xy(x, 0.0))),
        ("angular velocity", &[2e5], |w, b, x| {
            w.body_mut(b)?.set_angular_velocity(D::Angular::splat(x))
        }),
        ("impulse", &[], |w, b, x| w.body_mut(b)?.apply_impulse(xy(x, 0.0))),
        ("force", &[], |w, b, x| w.body_mut(b)?.apply_force(xy(x, 0.0))),
        ("linear damping", &[-1.0], |w, b, x| w.body_mut(b)?.set_damping(x, 0.0)),
        ("gravity", &[2e5], |w, _, x| w.set_gravity(xy(x, 0.0))),
        ("length unit", &[0.0, -1.0], |w, _, x| w.set_length_unit(x)),
        ("bounce threshold", &[-1.0], |w, _, x| w.set_bounce_threshold(x)),
        ("joint anchor", &[2e6], |w, b, x| w.pin(b, Joint::point(xy(x, 0.0))).map(drop)),
        ("radius", &[-1.0], |w, _, x| w.blast(D::Vector::ZERO, x, 1.0, Filter::SOLID).map(drop)),
        ("tensile strength", &[0.0], |w, _, x| w.bond_touching(Mortar::new(x, 1.0)).map(drop)),
    ];
    let mut world = grounded::<D>()?;
    let top = add_stack(&mut world, 3, 1.0)?;
    world.run_until_asleep();
    let mut untouched = world.clone();
    for (name, out_of_range, call) in calls {
        for value in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
            let answer = call(&mut world, top, value);
            assert!(
                matches!(answer, Err(Error::NotFinite { what, .. }) if what == name),
                "{name}: {answer:?}"
            );
        }
        for &value in out_of_range {
            let answer = call(&mut world, top, value);
            assert!(
                matches!(answer, Err(Error::OutOfRange { what, .. }) if what == name),
                "{name}: {answer:?}"
            );
        }
    }
    assert_eq!(world.add_joint(top, top, Joint::point(D::Vector::ZERO)), Err(Error::SameBody));
    assert_eq!(
        world.add_body(Body::fixed(Shape::half_space(xy(0.0, 2.0)))),
        Err(Error::not_unit("normal"))
    );

    assert!(world.is_asleep());
    let futures = [&mut world, &mut untouched].map(|world| {
        let dropped = world.add_body(ball().at(xy(0.3, 4.0)).report_touches(true));
        (dropped, world.run(1.0), world.state_hash())
    });
    assert_eq!(futures[0], futures[1]);
    Ok(())
}

#[test]
fn a_rotation_must_be_a_rotation() {
    use ishigaki::{d2, d3};
    let stretched = ball().rotated(d3::Quat::from_xyzw(0.0, 1.0, 0.0, 1.0));
    assert_eq!(d3::World::new().add_body(stretched), Err(Error::not_unit("rotation")));
    for angle in [f32::NAN, f32::INFINITY] {
        let answer = d2::World::new().add_body(ball().rotated(angle));
        assert!(matches!(answer, Err(Error::NotFinite { what: "rotation", .. })), "{answer:?}");
    }
}

fn a_body_that_leaves_the_range_is_set_aside_and_disturbs_no_other<D: Dim>() -> Outcome {
    let far = ball().at(xy(9.99e5, 100.0));
    for runaway in [far.velocity(xy(9e4, 0.0)), far.velocity(xy(0.0, -99_999.99))] {
        let mut world = grounded::<D>()?;
        let top = add_stack(&mut world, 3, 1.0)?;
        let mut alone = world.clone();
        let runaway = world.add_body(runaway)?;
        assert_eq!(world.step(DT)?.set_aside, 1);
        assert!(matches!(world.events(), [Event::SetAside { body, .. }] if *body == runaway));
        assert_eq!(world.run_until_asleep(), []);
        assert!(world.body(runaway)?.is_set_aside());
        assert_eq!(world.place(runaway), xy(9.99e5, 100.0));
        alone.run_until_asleep();
        assert_eq!(world.body(top)?.pose(), alone.body(top)?.pose());
    }
    Ok(())
}

fn a_body_set_aside_lets_go_and_comes_back<D: Dim>() -> Outcome {
    let mut world = Heap::<D>::new();
    let carrier =
        world.add_body(Body::kinematic(cube(1.0)).at(xy(1e6, 0.0)).velocity(xy(30.0, 0.0)))?;
    let load = world.add_body(ball().at(xy(1e6 - 100.0, 0.0)))?;
    let rope = world.add_joint(
        carrier,
        load,
        Joint::rope(world.place(carrier), world.place(load)).length(200.0),
    )?;
    assert_eq!(world.step(DT)?.set_aside, 1);
    world.body_mut(load)?.set_velocity(D::Vector::ZERO)?;
    world.assert_fall(&[load]);

    world.remove_joint(rope)?;
    world.body_mut(carrier)?.set_position(D::Vector::ZERO)?;
    world.body_mut(load)?.set_position(xy(0.0, 1.5))?;
    world.run_until_asleep();
    assert!(!world.body(carrier)?.is_set_aside());
    assert_near!(world.y(load), 1.0, 0.002);
    Ok(())
}

fn a_joint_forgets_the_load_that_flung_its_body_away<D: Dim>() -> Outcome {
    let mut world = Heap::<D>::new();
    let bob = world.add_body(ball().at(xy(1e6, 0.0)).velocity(xy(9e4, 0.0)))?;
    let leash = world.pin(bob, Joint::drag(xy(1e6, 0.0), 100.0))?;
    assert_eq!(world.step(DT)?.set_aside, 1);
    assert_eq!(world.joint(leash)?.force(), D::Vector::ZERO);
    Ok(())
}

fn the_stated_limits_are_accepted<D: Dim>() -> Outcome {
    let mut world = weightless::<D>()?;
    world.add_body(Body::fixed(cube(2e7)).at(xy(0.0, -1e6)).sensor(true))?;
    world.add_body(Body::dynamic(Shape::ball(1e-5)).at(xy(-1e6, 1e6)))?;
    world.add_body(ball().velocity(xy(1e5, 0.0)).mass(1e20))?;
    world.add_body(ball().at(xy(0.0, 9.0)).angular_velocity(about_z::<D>(1e5)).mass(1e-12))?;
    assert_eq!(world.step(5.0)?.set_aside, 0);
    Ok(())
}

/// Found by the fuzzer: a small ball, pinned at several points that are 100 km away.
fn settling_on_absurd_joints_leaves_their_loads_finite<D: Dim>() -> Outcome {
    let mut world = Heap::<D>::new();
    let ball = world.add_body(Body::dynamic(Shape::ball(0.01)))?;
    for missing in [3, 2, 3, 3, 0] {
        let anchor = D::Vector::from_fn(|axis| if axis == missing { 0.0 } else { -9e4 });
        world.pin(ball, Joint::point(anchor))?;
    }
    world.settle()?;
    assert!(world.joints().all(|joint| joint.force().length().is_finite()));
    Ok(())
}
