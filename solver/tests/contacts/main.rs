//! What holds for any bodies and contacts, in 2D and 3D.

mod heap;

use heap::{DT, Heap, config, heap};
use ishigaki_core::math::{Inertia, Vector};
use ishigaki_core::parallel::{Serial, Threads};
use ishigaki_core::storage::{Fixed, Growable};
use ishigaki_core::{
    Contact, D2, D3, Dim, Error, RigidBody, SolveContext, Solver, joint::JointLink,
};
use ishigaki_solver::{ImpulseSolver, NoJoint, Preset};
use proptest::prelude::*;

fn solver<D: Dim>(preset: Preset, lanes: usize) -> ImpulseSolver<D, Growable> {
    let mut solver = ImpulseSolver::new();
    solver.set_preset(preset);
    solver.limit_lanes(lanes);
    solver
}

fn preset() -> impl Strategy<Value = Preset> {
    prop::sample::select(vec![Preset::Substep, Preset::TopDown])
}

fn keeps_momentum<D: Dim>(mut before: Heap<D>, preset: Preset) {
    // Contacts keep it to rounding. A tumbling body does so only to second order, so none tumbles.
    for body in &mut before.bodies {
        body.local_inverse_inertia = D::Inertia::uniform(4.0 * body.inverse_mass);
        body.set_rotation(body.rotation);
    }
    let mut after = before.clone();
    after.step(&mut solver(preset, 8), D::Vector::ZERO, DT, &Serial);
    let scale: f32 = before.bodies.iter().map(|body| 2.0 / body.inverse_mass).sum();
    assert!((after.momentum() - before.momentum()).length() < 1e-5 * scale);
    let change = after.angular_momentum(&before) - before.angular_momentum(&before);
    assert!(change.length() < 1e-4 * scale, "{change:?} of {scale}");
}

fn gains_no_energy<D: Dim>(mut heap: Heap<D>, preset: Preset) {
    let (start, mut solver) = (heap.energy(), solver(preset, 8));
    for _ in 0..5 {
        heap.step(&mut solver, D::Vector::ZERO, DT, &Serial);
        assert!(heap.energy() <= start * 1.0001, "{} from {start}", heap.energy());
    }
}

fn obeys_coulomb<D: Dim>(mut heap: Heap<D>, preset: Preset) {
    heap.step(&mut solver(preset, 8), D::Vector::axis(1) * -9.81, DT, &Serial);
    for contact in &heap.contacts {
        assert!(contact.forces().iter().all(|&force| force >= 0.0));
        assert!(contact.friction_force.length() <= contact.friction * contact.load() * 1.0001);
    }
}

/// With every class of contact, and one body that has more contacts than there are colours.
fn same_bits_on_any_lanes_threads_and_storage<D: Dim>(mut heap: Heap<D>, preset: Preset) {
    let hub = heap.bodies.len() as u32 - 1;
    for (index, contact) in heap.contacts.iter_mut().enumerate() {
        match index % 7 {
            0 => contact.restitution = 0.5,
            1 => contact.rolling_resistance = 0.1,
            2 => (contact.bond.tension, contact.bond.shear) = (50.0, 80.0),
            3 if contact.bodies[0] != hub => contact.bodies[1] = hub,
            _ => {}
        }
    }
    fn run<D: Dim>(heap: &Heap<D>, solver: &mut impl Solver<D>, threads: usize) -> String {
        let (mut heap, threads) = (heap.clone(), Threads::new(threads).unwrap());
        (0..3).for_each(|_| heap.step(solver, D::Vector::axis(1) * -9.81, DT, &threads));
        heap.fingerprint()
    }
    let expected = run(&heap, &mut solver(preset, 1), 1);
    assert!(!expected.contains("NaN"));
    for (lanes, threads) in [(4, 1), (8, 1), (1, 2), (8, 16)] {
        assert!(
            run(&heap, &mut solver(preset, lanes), threads) == expected,
            "{lanes} lanes, {threads} threads"
        );
    }
    let mut fixed = Box::new(ImpulseSolver::<D, Fixed<600, 1800>>::new());
    fixed.set_preset(preset);
    assert!(run(&heap, &mut *fixed, 1) == expected, "fixed storage");
}

fn leaving_out_top_down_changes_no_bit<D: Dim>(mut full: Heap<D>, _: Preset) {
    let mut lean = full.clone();
    let mut with = ImpulseSolver::<D, Growable>::new();
    let mut without = ImpulseSolver::<D, Growable, false>::default().clone();
    assert_eq!(format!("{with:?}"), format!("{without:?}"));
    assert_eq!(with.collision_passes(0.1), without.collision_passes(0.1));
    for _ in 0..3 {
        full.step(&mut with, D::Vector::axis(1) * -9.81, DT, &Serial);
        lean.step(&mut without, D::Vector::axis(1) * -9.81, DT, &Serial);
    }
    assert!(full.fingerprint() == lean.fingerprint());
}

macro_rules! in_both_dimensions {
    ($($property:ident($most:literal, $fixed:literal, $cases:literal)),*) => {$(
        mod $property {
            use super::*;

            proptest! {
                #![proptest_config(ProptestConfig { cases: $cases, ..config() })]

                #[test]
                fn in_2d(heap in heap::<D2>($most, $fixed), preset in preset()) {
                    $property(heap, preset);
                }

                #[test]
                fn in_3d(heap in heap::<D3>($most, $fixed), preset in preset()) {
                    $property(heap, preset);
                }
            }
        }
    )*};
}

in_both_dimensions!(
    keeps_momentum(30, 0, 64),
    gains_no_energy(30, 2, 64),
    obeys_coulomb(30, 2, 64),
    leaving_out_top_down_changes_no_bit(60, 2, 16),
    same_bits_on_any_lanes_threads_and_storage(600, 2, 4)
);

#[test]
fn a_contact_with_a_bad_body_is_refused_and_nothing_moves() {
    for (pair, error) in [([0, 7], Error::BodyNotFound), ([0, 0], Error::SameBody)] {
        let mut bodies = [RigidBody::<D2>::FIXED];
        bodies[0].velocity.x = 1.0;
        let joints: &mut [JointLink<D2, NoJoint>] = &mut [];
        let contacts = &mut [Contact::new(pair)];
        let context = SolveContext::new(DT, Vector::ZERO, &mut bodies, contacts, joints);
        assert_eq!(solver(Preset::Substep, 8).solve(context), Err(error));
        assert_eq!(bodies[0].center.x, 0.0);
    }
}
