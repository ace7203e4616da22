use core::ops::ControlFlow::{self, Break, Continue};
use ishigaki_broadphase::{Grid, SpatialHash};
use ishigaki_core::math::Vector;
use ishigaki_core::storage::{BitSet, Fixed, Growable, Heap};
use ishigaki_core::{Aabb, BroadPhase, D2, D3, Dim, Error};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const ROOM: usize = 600;

/// The reference: it tests every box.
struct Everything<D: Dim>(Vec<Option<Aabb<D>>>);

impl<D: Dim> BroadPhase<D> for Everything<D> {
    fn set(&mut self, proxy: u32, bounds: &Aabb<D>) -> Result<(), Error> {
        self.0[proxy as usize] = Some(*bounds);
        Ok(())
    }

    fn remove(&mut self, proxy: u32) {
        self.0[proxy as usize] = None;
    }

    fn bounds(&self, proxy: u32) -> Option<Aabb<D>> {
        self.0[proxy as usize]
    }

    fn query(&self, region: &Aabb<D>, mut visit: impl FnMut(u32) -> ControlFlow<()>) {
        let overlaps = |&proxy: &u32| self.bounds(proxy).is_some_and(|b| b.overlaps(region));
        let _ = (0..ROOM as u32).filter(overlaps).try_for_each(&mut visit);
    }
}

type Triple = [f32; 3];

#[derive(Clone, Debug)]
struct Scene {
    /// A proxy, and its new centre and half extents, or `None` to remove it.
    edits: Vec<(u32, Option<(Triple, Triple)>)>,
    /// A centre, half extents and a travel.
    probes: Vec<(Triple, Triple, Triple)>,
    offset: f32,
    unit: f32,
    grid_half: f32,
}

fn scene() -> impl Strategy<Value = Scene> {
    // Quarters make faces touch exactly, and fall on the faces of cells.
    let quarters = |most: i8| (0..=most).prop_map(|n| f32::from(n) / 4.0);
    let place = || {
        let far = prop_oneof![Just(643.0f32), Just(-16_381.0), -1e9f32..1e9];
        prop::array::uniform3(prop_oneof![40 => -8f32..8.0, 40 => quarters(24), 1 => far])
    };
    let size = || {
        prop_oneof![
            10 => prop::array::uniform3(0.3f32..0.6),
            4 => prop::array::uniform3(quarters(4)),
            1 => (-24..50, prop::array::uniform3(0f32..1.0))
                .prop_map(|(power, shape)| shape.map(|x| x * 2f32.powi(power))),
        ]
    };
    let travel = prop::array::uniform3(
        prop_oneof![2 => Just(0.0), 4 => -20f32..20.0, 2 => quarters(16), 1 => -1e6f32..1e6],
    );
    let edit = (0..ROOM as u32, prop::option::weighted(0.85, (place(), size())));
    let probe = (place(), prop_oneof![Just([0.0; 3]), size()], travel);
    (
        prop::collection::vec(edit, 0..1500),
        prop::collection::vec(probe, 40),
        prop::sample::select(vec![0.0, 0.0, -3e3, 5e6]),
        prop::sample::select(vec![1.0, 1.0, 0.01, 100.0]),
        prop::sample::select(vec![0.0, 3.0, 10.0, 1e5]),
    )
        .prop_map(|(edits, probes, offset, unit, grid_half)| Scene {
            edits,
            probes,
            offset,
            unit,
            grid_half,
        })
}

impl Scene {
    fn vector<D: Dim>(&self, triple: Triple) -> D::Vector {
        D::Vector::from_fn(|axis| triple[axis] * self.unit)
    }

    fn aabb<D: Dim>(&self, center: Triple, half: Triple) -> Aabb<D> {
        Aabb::around(self.vector::<D>(center.map(|x| x + self.offset)), self.vector::<D>(half))
    }

    fn built<D: Dim, B: BroadPhase<D>>(&self, mut boxes: B) -> B {
        for &(proxy, edit) in &self.edits {
            match edit {
                Some((center, half)) => boxes.set(proxy, &self.aabb(center, half)).unwrap(),
                None => boxes.remove(proxy),
            }
        }
        boxes
    }

    fn check<D: Dim>(&self) {
        let region = self.aabb::<D>([0.0; 3], [self.grid_half; 3]);
        let truth = self.built(Everything::<D>(vec![None; ROOM]));
        let mut resized = self.built(Grid::<D, Growable>::EMPTY);
        resized.resize(region).unwrap();
        self.compare(&truth, &resized);
        // Storage does not even change the order of visits.
        assert_eq!(
            self.compare(&truth, &self.built(SpatialHash::<D, Growable>::new())),
            self.compare(&truth, &self.built(SpatialHash::<D, Fixed<ROOM, 0>>::new())),
        );
        assert_eq!(
            self.compare(&truth, &self.built(Grid::<D, Growable>::new(region).unwrap())),
            self.compare(&truth, &self.built(Grid::<D, Fixed<ROOM, 0>>::new(region).unwrap())),
        );
    }

    /// Returns all visits, in order.
    fn compare<D: Dim>(&self, truth: &Everything<D>, boxes: &impl BroadPhase<D>) -> Vec<u32> {
        assert!((0..ROOM as u32).all(|proxy| boxes.bounds(proxy) == truth.bounds(proxy)));
        assert_eq!(pairs(boxes, 1), pairs(truth, 1));
        assert_eq!(pairs(boxes, 7), pairs(truth, 7));

        let mut visits = Vec::new();
        for &(center, half, travel) in &self.probes {
            let (bounds, travel) = (self.aabb::<D>(center, half), self.vector::<D>(travel));
            for region in [bounds, bounds.swept(travel)] {
                let mut found = query(boxes, &region);
                visits.extend(&found);
                found.sort_unstable();
                assert_eq!(found, query(truth, &region));

                let mut calls = 0;
                boxes.query(&region, |_| {
                    calls += 1;
                    Break(())
                });
                assert_eq!(calls, found.len().min(1));
            }
            visits.extend(check_cast(truth, boxes, &bounds, travel));
        }
        visits
    }
}

fn query<D: Dim>(boxes: &impl BroadPhase<D>, region: &Aabb<D>) -> Vec<u32> {
    let mut found = Vec::new();
    boxes.query(region, |proxy| {
        found.push(proxy);
        Continue(())
    });
    found
}

/// The pairs when every `stride`th proxy has moved.
fn pairs<D: Dim>(boxes: &impl BroadPhase<D>, stride: usize) -> Vec<(u32, u32)> {
    let mut moved = BitSet::<Heap<u32>>::EMPTY;
    assert!(moved.reserve(ROOM as u32));
    assert!((0..ROOM as u32).step_by(stride).all(|proxy| moved.insert(proxy)));
    let mut pairs = Vec::new();
    boxes.pairs(moved.bits(), &mut [0; ROOM], |a, b| pairs.push((a, b))).unwrap();
    pairs
}

/// When `bounds` first meets `target`, in double precision.
fn meeting<D: Dim>(bounds: &Aabb<D>, travel: D::Vector, target: &Aabb<D>) -> Option<f64> {
    let (mut enter, mut leave) = (0f64, 1f64);
    for axis in 0..D::AXES {
        let part = |vector: D::Vector| f64::from(vector.get(axis));
        let (low, high) =
            (part(target.min) - part(bounds.max), part(target.max) - part(bounds.min));
        if part(travel) != 0.0 {
            let (a, b) = (low / part(travel), high / part(travel));
            (enter, leave) = (enter.max(a.min(b)), leave.min(a.max(b)));
        } else if low > 0.0 || high < 0.0 {
            return None;
        }
    }
    (enter <= leave).then_some(enter)
}

fn check_cast<D: Dim>(
    truth: &Everything<D>,
    boxes: &impl BroadPhase<D>,
    bounds: &Aabb<D>,
    travel: D::Vector,
) -> Vec<u32> {
    let time = |proxy| meeting(bounds, travel, &truth.bounds(proxy)?);
    let magnitude = (bounds.min.abs() + bounds.max.abs() + travel.abs()).fold(|a, b| a + b);
    let loose = bounds.grown(magnitude * 1e-5);

    let mut met = Vec::new();
    boxes.cast(bounds, travel, |proxy| {
        assert!(!met.contains(&proxy), "{proxy} was visited twice");
        assert!(meeting(&loose, travel, &truth.bounds(proxy).unwrap()).is_some());
        met.push(proxy);
        1.0
    });
    assert!((0..ROOM as u32).all(|proxy| time(proxy).is_none() || met.contains(&proxy)));

    // Cutting the way short at each hit still finds the first. Those met at once are passed over.
    let later = |proxy| time(proxy).filter(|&time| time > 0.0).unwrap_or(1.0);
    let mut first = 1f64;
    boxes.cast(bounds, travel, |proxy| {
        first = first.min(later(proxy));
        first as f32
    });
    assert_eq!(first, (0..ROOM as u32).map(later).fold(1.0, f64::min));
    met
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        max_shrink_iters: 200,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn pairs_queries_and_casts_match_testing_every_box_in_2d(scene in scene()) {
        scene.check::<D2>();
    }

    #[test]
    fn pairs_queries_and_casts_match_testing_every_box_in_3d(scene in scene()) {
        scene.check::<D3>();
    }
}
