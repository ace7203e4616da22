use ishigaki_broadphase::{Grid, SpatialHash};
use ishigaki_core::glam::Vec2;
use ishigaki_core::storage::{Fixed, Growable};
use ishigaki_core::{Aabb, BroadPhase, Capacity, D2, D3, Error};

fn square(x: f32) -> Aabb<D2> {
    Aabb::around(Vec2::new(x, 0.0), Vec2::ONE)
}

fn found(boxes: &impl BroadPhase<D2>, region: Aabb<D2>) -> Vec<u32> {
    let mut found = [0; 16];
    let count = boxes.sorted_query(&region, |_| true, &mut found);
    found[..count].to_vec()
}

#[test]
fn a_refused_call_names_its_cause_and_changes_nothing() {
    let mut boxes = SpatialHash::<D2, Fixed<4, 0>>::new();
    boxes.set(3, &square(0.0)).unwrap();
    let inverted = Aabb { min: Vec2::ONE, max: Vec2::ZERO };

    assert_eq!(boxes.set(4, &square(0.0)), Err(Error::Full(Capacity::Shapes)));
    assert_eq!(boxes.set(u32::MAX, &square(0.0)), Err(Error::Full(Capacity::Shapes)));
    assert!(matches!(boxes.set(3, &square(f32::NAN)), Err(Error::NotFinite { .. })));
    assert!(matches!(boxes.set(3, &square(f32::INFINITY)), Err(Error::NotFinite { .. })));
    assert!(matches!(boxes.set(3, &inverted), Err(Error::OutOfRange { .. })));
    assert!(Grid::<D2, Growable>::new(inverted).is_err());
    boxes.remove(0);
    boxes.remove(u32::MAX);

    assert_eq!(boxes.bounds(3), Some(square(0.0)));
    assert_eq!(found(&boxes, square(0.0)), [3]);
}

#[test]
fn an_infinite_region_holds_everything_and_a_nan_one_nothing() {
    let mut boxes = SpatialHash::<D2, Growable>::new();
    (0..10).for_each(|proxy| boxes.set(proxy, &square(proxy as f32)).unwrap());
    assert_eq!(found(&boxes, square(0.0).grown(f32::INFINITY)).len(), 10);
    assert_eq!(found(&boxes, square(f32::NAN)), []);
}

#[test]
fn restoring_a_copy_forgets_what_was_there() {
    let mut saved = Grid::<D2, Growable>::new(square(0.0).grown(50.0)).unwrap();
    (0..6).for_each(|proxy| saved.set(proxy, &square(proxy as f32 * 3.0)).unwrap());
    let mut other = Grid::<D2, Growable>::EMPTY;
    (0..16).for_each(|proxy| other.set(proxy, &square(0.0).grown(9.0)).unwrap());

    other.clone_from(&saved);
    assert_eq!(other.region(), saved.region());
    assert_eq!(found(&other, square(4.5)), [1, 2]);
}

#[test]
fn memory_is_as_documented() {
    type Few = Fixed<100, 0>;
    type More = Fixed<200, 0>;
    assert_eq!(size_of::<Grid<D2, More>>() - size_of::<Grid<D2, Few>>(), 100 * 36);
    assert_eq!(size_of::<Grid<D3, More>>() - size_of::<Grid<D3, Few>>(), 100 * 44);
    assert!(size_of::<SpatialHash<D2, Few>>() <= 100 * 36 + 610);
}
