//! The top-down schedule against the plain sweep that it stands for.

#[path = "../tests/contacts/heap.rs"]
mod heap;

use crate::{ImpulseSolver, NoJoint, Preset};
use heap::{DT, Heap, config, heap};
use ishigaki_core::math::Vector;
use ishigaki_core::parallel::Serial;
use ishigaki_core::storage::Growable;
use ishigaki_core::{D2, D3, Dim};
use proptest::prelude::*;

fn simd_top_down_equals_a_sequential_sweep<D: Dim>(start: Heap<D>, gravity: [f32; 3]) {
    let gravity = D::Vector::from_fn(|axis| gravity[axis]);
    let [mut wide, mut plain] = [const { ImpulseSolver::<D, Growable>::new() }; 2];
    wide.set_preset(Preset::TopDown);
    plain.set_preset(Preset::TopDown);
    plain.limit_lanes(1);
    plain.workspace.schedule.one_by_one = true;
    let (mut a, mut b) = (start.clone(), start.clone());
    a.step(&mut wide, gravity, DT / 2.0, &Serial);
    b.step(&mut plain, gravity, DT / 2.0, &Serial);
    assert!(a.fingerprint() == b.fingerprint());
    assert_eq!(plain.workspace.schedule.level_ends.len(), plain.workspace.schedule.entries.len());

    // The plain sweep did go down along gravity, to within a band: a quarter of the mean lever arm.
    let contacts = || {
        plain.workspace.schedule.entries.iter().map(|entry| &start.contacts[entry.contact as usize])
    };
    let band = 0.25 * contacts().map(|contact| contact.middle().length()).sum::<f32>()
        / contacts().count() as f32;
    let mut deepest = f32::MIN;
    for contact in contacts() {
        let depth = (start.bodies[contact.bodies[0] as usize].center + contact.middle())
            .dot(gravity)
            / gravity.length();
        assert!(depth > deepest - 1.01 * band);
        deepest = ishigaki_core::math::max(deepest, depth);
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn in_2d(heap in heap::<D2>(120, 2), x in -9.0..9.0f32, y in 1.0..9.0f32) {
        simd_top_down_equals_a_sequential_sweep(heap, [x, -y, 0.0]);
    }

    #[test]
    fn in_3d(heap in heap::<D3>(120, 2), x in -9.0..9.0f32, y in -9.0..9.0f32, z in 1.0..9.0f32) {
        simd_top_down_equals_a_sequential_sweep(heap, [x, y, z]);
    }
}
