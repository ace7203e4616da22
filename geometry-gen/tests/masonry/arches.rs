//! Arches, vaults and domes, over all proportions and five decades of size.

use crate::stone_oracle::{Hull, assert_fitted, assert_grounded, hulls};
use crate::strategies::config;
use ishigaki_core::{D2, D3, Dim, Error};
use ishigaki_geometry_gen::{Arch, Part};
use proptest::option;
use proptest::prelude::*;
use std::f32::consts::PI;

/// How far through its range a parameter lies. The ends are tried often.
pub fn share() -> impl Strategy<Value = f32> {
    prop_oneof![1 => Just(0.0), 1 => Just(1.0), 6 => 0.0f32..1.0]
}

/// The value that lies a `share` of the way through the range that the refusal of -1 names, which
/// must be that of `name`. Ranges that do not start at 0 are spread by ratio.
#[track_caller]
pub fn within(name: &str, share: f32, attempt: impl Fn(f32) -> Option<Error>) -> f32 {
    let Some(Error::OutOfRange { what, min, max, .. }) = attempt(-1.0) else { panic!("{name}") };
    assert_eq!(what, name);
    let value = if min > 0.0 { min * (max / min).powf(share) } else { max * share };
    if share < 1.0 { value.clamp(min, max) } else { max }
}

/// A value for `$x` in `$structure`, by [`within`].
macro_rules! pick {
    ($name:expr, $share:expr, |$x:ident| $structure:expr) => {
        $crate::arches::within($name, $share, |$x| $structure.stones().err())
    };
}
pub(crate) use pick;

/// A ring of one of the three kinds, with up to `$most` stones, and their number.
macro_rules! ring {
    ($type:ty, $kind:expr, $shares:expr, $most:expr) => {{
        let [a, b, c, d]: [f32; 4] = $shares;
        let (make, names): (fn(f32, f32, f32, u32) -> $type, _) = match $kind {
            0 => (<$type>::segmental, ["arch radius", "arch embrace"]),
            1 => (<$type>::spanning, ["arch span", "arch rise"]),
            _ => (<$type>::pointed, ["arch span", "arch rise"]),
        };
        let size = pick!(names[0], a, |x| make(x, 0.0, 1.0, 0));
        let shape = pick!(names[1], b, |x| make(size, x, 1.0, 0));
        let thickness = pick!("arch thickness", c, |x| make(size, shape, x, 0));
        let stones = pick!("arch stones", d, |x| make(size, shape, thickness, x as u32)) as u32;
        (make(size, shape, thickness, stones.min($most)), stones.min($most))
    }};
}

/// `$structure` on piers, walls or a drum of up to `$most` courses, if there are shares for them.
macro_rules! raised {
    ($structure:expr, $method:ident, $name:literal, $shares:expr, $most:expr) => {
        $shares.map_or($structure, |[a, b, c]: [f32; 3]| {
            let on = |width, height, courses| $structure.$method(width, height, courses);
            let width = pick!(concat!($name, " width"), a, |x| on(x, 0.0, 0));
            let height = pick!(concat!($name, " height"), b, |x| on(width, x, 0));
            let courses = pick!(concat!($name, " courses"), c, |x| on(width, height, x as u32));
            on(width, height, $most.min(courses as u32))
        })
    };
}

fn shares<const N: usize>() -> impl Strategy<Value = [f32; N]> {
    std::array::from_fn(|_| share())
}

fn count(hulls: &[Hull], part: Part) -> u32 {
    hulls.iter().filter(|hull| hull.part == part).count() as u32
}

/// An arch is a chain: each stone has a joint with the next.
fn assert_chain<D: Dim>(arch: Arch<D>, stones: u32, gap: f32) {
    let gap = pick!("joint gap", gap, |x| arch.joint_gap(x));
    let hulls = hulls(arch.joint_gap(gap).stones());
    assert_eq!(count(&hulls, Part::Voussoir), stones);
    assert_eq!(assert_fitted(&hulls, gap).len(), hulls.len() - 1);
    assert_grounded(&hulls);
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn arches_fit(kind in 0..3, ring in shares(), piers in option::of(shares()), [depth, gap] in shares()) {
        let (arch, stones) = ring!(Arch<D3>, kind, ring, 1024);
        let arch = raised!(arch, piers, "pier", piers, 256);
        assert_chain(arch.depth(pick!("arch depth", depth, |x| arch.depth(x))), stones, gap);
    }

    #[test]
    fn flat_arches_fit(kind in 0..3, ring in shares(), piers in option::of(shares()), gap in share()) {
        let (arch, stones) = ring!(Arch<D2>, kind, ring, 64);
        assert_chain(raised!(arch, piers, "pier", piers, 8), stones, gap);
    }

    #[test]
    fn voussoirs_are_alike_with_their_corners_on_the_circles(embrace in prop_oneof![Just(PI), 0.5..PI], thickness in 0.02f32..1.0, stones in 2..40u32) {
        let arch = Arch::<D2>::segmental(3.0, embrace, thickness, stones);
        let wedges: Vec<_> = arch.stones().unwrap().filter(|stone| stone.part() == Part::Voussoir).collect();
        prop_assert!(wedges.iter().all(|wedge| wedge.corners() == wedges[0].corners()));

        let hulls = hulls(arch.stones());
        let half = 0.5 * embrace;
        let springing = if embrace < PI { 0.5 * thickness } else { 0.0 };
        let center = springing - (3.0 - 0.5 * thickness) * half.cos();
        for corner in hulls.iter().filter(|hull| hull.part == Part::Voussoir).flat_map(|hull| &hull.corners) {
            let (radius, angle) = (corner.x.hypot(corner.y - center), corner.x.atan2(corner.y - center));
            let joint = (angle + half) / (2.0 * half) * stones as f32;
            prop_assert!(((radius - 3.0).abs() - 0.5 * thickness).abs() < 1e-5);
            prop_assert!((joint - joint.round()).abs() < 1e-3);
        }
    }
}
