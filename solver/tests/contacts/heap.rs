//! Random heaps of bodies and contacts. The solver does not care whether shapes could make them.

extern crate std;

use ishigaki_core::joint::JointLink;
use ishigaki_core::math::{Inertia, Rotation, Vector};
use ishigaki_core::parallel::Executor;
use ishigaki_core::{
    Contact, Dim, Manifold, MassProperties, Pose, RigidBody, Shape, SolveContext, Solver,
};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use std::vec::Vec;

use super::NoJoint;

pub const DT: f32 = 1.0 / 60.0;

pub fn config() -> Config {
    Config {
        cases: 48,
        rng_seed: RngSeed::Fixed(2476),
        failure_persistence: None,
        ..Config::default()
    }
}

#[derive(Clone, Debug)]
pub struct Heap<D: Dim> {
    pub bodies: Vec<RigidBody<D>>,
    pub contacts: Vec<Contact<D>>,
}

fn vector<V: Vector>(reach: f32) -> impl Strategy<Value = V> {
    prop::array::uniform3(-1000..=1000)
        .prop_map(move |v| V::from_fn(|axis| v[axis] as f32 * reach / 1000.0))
}

fn body<D: Dim>() -> impl Strategy<Value = RigidBody<D>> {
    let motion = (vector::<D::Vector>(2.0), vector::<D::Angular>(2.0));
    (vector::<D::Vector>(3.0), vector::<D::Angular>(2.0), vector::<D::Vector>(0.3), 1..20u8, motion)
        .prop_map(|(position, turn, size, density, motion)| {
            let mass = Shape::<D>::cuboid(size.abs() + D::Vector::splat(0.5))
                .mass_properties(f32::from(density));
            let mut body =
                RigidBody::new(&Pose { position, rotation: D::Rotation::from_turn(turn) }, &mass);
            (body.velocity, body.angular_velocity) = motion;
            body
        })
}

/// Up to `most` bodies, of which the first `fixed` are fixed, with three contacts for each. All
/// gaps are 0 or more, so that nothing is pushed apart.
pub fn heap<D: Dim>(most: usize, fixed: usize) -> impl Strategy<Value = Heap<D>> {
    let points = prop::collection::vec((vector::<D::Vector>(0.5), 0..3u8), 1..=2 * (D::AXES - 1));
    let contact = (any::<[u16; 2]>(), vector::<D::Vector>(1.0), points, 0..10u8);
    (prop::collection::vec(body::<D>(), 3..most), prop::collection::vec(contact, 3 * most))
        .prop_map(move |(mut bodies, contacts)| {
            for body in &mut bodies[..fixed] {
                *body = RigidBody::new(&body.pose(), &MassProperties::NONE);
            }
            let count = bodies.len();
            let contacts =
                contacts.into_iter().take(3 * count).map(|([a, b], normal, points, friction)| {
                    let a = usize::from(a) % count;
                    let b = (a + 1 + usize::from(b) % (count - 1)) % count;
                    let span = bodies[b].center - bodies[a].center;
                    let mut manifold =
                        Manifold::new(normal.direction().unwrap_or(D::Vector::axis(1)), 0.0);
                    for (id, (offset, gap)) in (0..).zip(points) {
                        manifold.push(span * 0.5 + offset, f32::from(gap) * 0.005, id);
                    }
                    let mut contact = Contact::new([a as u32, b as u32]);
                    contact.set_manifold(&manifold, span);
                    contact.friction = f32::from(friction) * 0.1;
                    contact
                });
            Heap { contacts: contacts.collect(), bodies }
        })
}

#[allow(dead_code, reason = "two test binaries share this file")]
impl<D: Dim> Heap<D> {
    pub fn step(
        &mut self,
        solver: &mut impl Solver<D>,
        gravity: D::Vector,
        dt: f32,
        executor: &dyn Executor,
    ) {
        let joints: &mut [JointLink<D, NoJoint>] = &mut [];
        let mut context =
            SolveContext::new(dt, gravity, &mut self.bodies, &mut self.contacts, joints);
        context.executor = executor;
        solver.solve(context).unwrap();
    }

    /// Everything that a solve writes, as text: equal only if all bits are.
    pub fn fingerprint(&self) -> std::string::String {
        std::format!("{self:?}")
    }

    fn dynamic(&self) -> impl Iterator<Item = &RigidBody<D>> {
        self.bodies.iter().filter(|body| body.is_dynamic())
    }

    pub fn momentum(&self) -> D::Vector {
        self.dynamic().fold(D::Vector::ZERO, |sum, body| sum + body.velocity / body.inverse_mass)
    }

    pub fn energy(&self) -> f32 {
        let twice = |body: &RigidBody<D>| {
            body.velocity.length_squared() / body.inverse_mass
                + spin_momentum(body).dot(body.angular_velocity)
        };
        0.5 * self.dynamic().map(twice).sum::<f32>()
    }

    /// About the origin, with the bodies placed as in `then`, where the contacts were made.
    pub fn angular_momentum(&self, then: &Self) -> D::Angular {
        self.dynamic().zip(then.dynamic()).fold(D::Angular::ZERO, |sum, (body, then)| {
            sum + spin_momentum(body) + D::cross(then.center, body.velocity / body.inverse_mass)
        })
    }
}

fn spin_momentum<D: Dim>(body: &RigidBody<D>) -> D::Angular {
    body.inverse_inertia.inverted().times(body.angular_velocity)
}
