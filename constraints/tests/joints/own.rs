//! A joint of one's own, beside the built-in ones.

use crate::rig::*;
use ishigaki_constraints::{Joint, JointOr};
use ishigaki_core::joint::{Constraint, Row};
use ishigaki_core::math::Vector;
use ishigaki_core::{Dim, Error, Pose};

in_both_dimensions!(
    both_sorts_act_in_one_machine,
    built_in_joints_give_the_same_bits_when_wrapped,
    its_own_checks_and_answers_come_through,
);

/// Keeps two bodies at the same height.
#[derive(Clone)]
struct Level {
    strength: f32,
}

impl<D: Dim> Constraint<D> for Level {
    fn attach(&mut self, _: [Pose<D>; 2], _: f32) -> Result<(), Error> {
        Error::check_range("strength", self.strength, 0.0, f32::MAX)
    }

    fn rows(&self, [a, b]: [Pose<D>; 2], mut add: impl FnMut(Row<D>)) {
        add(Row::along(D::Vector::axis(1), (b.position - a.position).get(1)));
    }

    fn breaks_at(&self) -> f32 {
        self.strength
    }
}

fn both_sorts_act_in_one_machine<D: Dim>() {
    let (mut rig, up) = (Rig::<D, JointOr<D, Level>>::new(), at::<D>(0.0, 1.0, 0.0));
    let (lift, load) = (rig.ball(D::Vector::ZERO, 1.0), rig.ball(at::<D>(1.0, 0.0, 0.0), 3.0));
    rig.join(WORLD, lift, Joint::slider(D::Vector::ZERO, up).motor(100.0, 60.0).into());
    rig.join(lift, load, JointOr::Own(Level { strength: 100.0 }));
    rig.run(1.0);
    assert_share(rig.bodies[1].velocity.get(1), 60.0 / 4.0 - G, 0.005);
    assert_share(rig.links[1].force.get(1), 45.0, 0.005);
}

fn built_in_joints_give_the_same_bits_when_wrapped<D: Dim>() {
    fn run<D: Dim, J: Constraint<D> + From<Joint<D>>>() -> Rig<D, J> {
        let (mut rig, place) = (Rig::<D, J>::new(), |x, y| at::<D>(x, y, 0.0));
        let [a, b, c, d] = [0.0, 1.0, 2.0, 3.0].map(|x| rig.ball(place(x, 0.0), 1.0 + x));
        let [ends, wheels] = [0.0, 9.0].map(|y| [place(1.0, y), place(2.0, y)]);
        rig.join(WORLD, a, hinge(place(0.0, 0.0)).limits(0.0, 9.0).motor(20.0, 1.0).into());
        rig.join(b, c, Joint::pulley(ends, wheels, 1.0).max_force(22.0).into());
        rig.join(WORLD, d, Joint::weld(place(4.0, 0.0)).breaking_torque(1.0).into());
        rig.run(1.0);
        rig
    }
    assert_eq!(run::<D, JointOr<D, Level>>().bodies, run::<D, Joint<D>>().bodies);
}

fn its_own_checks_and_answers_come_through<D: Dim>() {
    let mut own = JointOr::<D, Level>::Own(Level { strength: -1.0 });
    let refusal = Error::out_of_range("strength", 0.0, f32::MAX);
    assert_eq!((own.attach([Pose::IDENTITY; 2], 1.0), own.breaks_at()), (Err(refusal), -1.0));
    let motor = hinge::<D>(D::Vector::ZERO).motor(1.0, 1.0).collide(false);
    let motor = JointOr::<D, Level>::from(motor);
    assert!(motor.is_driving() && !motor.bodies_collide());
    assert!(!own.is_driving() && own.bodies_collide());
}
