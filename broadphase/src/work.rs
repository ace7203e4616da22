//! Tests of how many heads of lists and entries a call reads.

extern crate std;

use crate::{Grid, SpatialHash};
use core::cell::Cell;
use core::ops::ControlFlow::Continue;
use ishigaki_core::math::Vector;
use ishigaki_core::storage::Growable;
use ishigaki_core::{Aabb, BroadPhase, D2, D3, Dim};

std::thread_local!(static READS: Cell<u32> = const { Cell::new(0) });

pub fn count() {
    READS.set(READS.get() + 1);
}

fn reads(call: impl FnOnce()) -> u32 {
    READS.set(0);
    call();
    READS.get()
}

const COUNT: u32 = 15_625;

fn side<D: Dim>() -> u32 {
    if D::AXES == 2 { 125 } else { 25 }
}

fn cube<D: Dim>(center: D::Vector, half: f32) -> Aabb<D> {
    Aabb::around(center, D::Vector::splat(half))
}

/// One of a solid block of unit cubes.
fn member<D: Dim>(index: u32) -> Aabb<D> {
    let side = side::<D>();
    cube(D::Vector::from_fn(|axis| (index / side.pow(axis as u32) % side) as f32), 0.5)
}

fn filled<D: Dim, B: BroadPhase<D>>(mut boxes: B) -> B {
    (0..COUNT).for_each(|index| boxes.set(index, &member(index)).unwrap());
    boxes
}

fn query_reads<D: Dim>(boxes: &impl BroadPhase<D>, region: Aabb<D>) -> u32 {
    reads(|| boxes.query(&region, |_| Continue(())))
}

fn mean_query_reads<D: Dim>(boxes: &impl BroadPhase<D>) -> u32 {
    (0..COUNT).map(|index| query_reads(boxes, member(index))).sum::<u32>() / COUNT
}

macro_rules! for_each_kind {
    ($check:ident) => {
        $check::<D2>(filled(SpatialHash::<D2, Growable>::new()));
        $check::<D3>(filled(SpatialHash::<D3, Growable>::new()));
        $check::<D2>(filled(Grid::<D2, Growable>::new(cube(Vector::ZERO, 200.0)).unwrap()));
        $check::<D3>(filled(Grid::<D3, Growable>::new(cube(Vector::ZERO, 30.0)).unwrap()));
    };
}

#[test]
fn mixed_sizes_and_huge_ground_add_a_list_of_one_each() {
    fn check<D: Dim>(mut boxes: impl BroadPhase<D>) {
        // Four cells an axis, each a bucket of two entries or so.
        let alone = mean_query_reads(&boxes);
        assert!(alone <= 4 * 4u32.pow(D::AXES as u32), "{alone}");

        let halves = [1e-3, 0.02, 5.0, 60.0, 1e3, 1e7, 1e15];
        for (proxy, half) in (COUNT..).zip(halves) {
            boxes.set(proxy, &cube(D::Vector::axis(1) * -half, half)).unwrap();
        }
        let mixed = mean_query_reads(&boxes);
        assert!(mixed <= alone + 2 * halves.len() as u32 + 1, "{alone} became {mixed}");
    }
    for_each_kind!(check);
}

#[test]
fn a_huge_region_reads_each_proxy_once_and_a_thin_one_reads_few() {
    fn check<D: Dim>(boxes: impl BroadPhase<D>) {
        assert_eq!(query_reads(&boxes, cube(D::Vector::ZERO, 1e15)), 1 + COUNT);
        let thin = cube(D::Vector::splat(9.0), 0.1).swept(D::Vector::axis(1) * 50.0);
        let read = query_reads(&boxes, thin);
        assert!(read < COUNT / 10, "{read}");
    }
    for_each_kind!(check);
}

#[test]
fn a_cast_reads_only_along_its_way_and_only_as_far_as_asked() {
    fn check<D: Dim>(boxes: impl BroadPhase<D>) {
        let start = cube(D::Vector::splat(-2.2), 0.0);
        let diagonal = D::Vector::splat(side::<D>() as f32 + 4.0);
        let through = reads(|| boxes.cast(&start, diagonal, |_| 1.0));
        // The swept box holds every proxy.
        assert!(through < COUNT / 4, "{through}");

        let travel = D::Vector::splat(1e6);
        let first_hit = reads(|| {
            boxes.cast(&start, travel, |proxy| {
                member::<D>(proxy).entry(start.min, travel).unwrap_or(1.0)
            });
        });
        assert!(first_hit < COUNT / 40, "{first_hit}");

        let miss = reads(|| boxes.cast(&start, -travel, |_| 1.0));
        assert!(miss < 4 * COUNT, "{miss}");
    }
    for_each_kind!(check);
}
