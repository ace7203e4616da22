//! Arches, vaults and domes, over all proportions and five decades of size.

use crate::stone_oracle::{Hull, assert_fitted, assert_grounded, hulls, parry_finds_overlap};
use crate::strategies::config;
use ishigaki_core::glam::{Quat, Vec3};
use ishigaki_core::math::Rotation;
use ishigaki_core::{D2, D3, Dim, Error, Pose};
use ishigaki_geometry_gen::{Arch, Dome, Ishigaki, Part, Vault};
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;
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

pub fn shares<const N: usize>() -> impl Strategy<Value = [f32; N]> {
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

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn vaults_fit_in_bond(kind in 0..3, ring in shares(), walls in option::of(shares()), along in 2..6u32, [length, gap] in shares()) {
        let (vault, stones) = ring!(Vault, kind, ring, 24);
        let vault = raised!(vault, walls, "wall", walls, 3);
        let length = pick!("vault length", length, |x| vault.length(x, along));
        let vault = vault.length(length, along);
        let gap = pick!("joint gap", gap, |x| vault.joint_gap(x));
        let hulls = hulls(vault.joint_gap(gap).stones());
        assert_grounded(&hulls);

        // Rows of `along` and `along + 1` stones by turns. In bond, two rows share 2 × `along` beds.
        let top = hulls.iter().filter(|hull| hull.part == Part::Pier).map(|hull| hull.course + 1).max();
        let rows = stones + 2 * top.unwrap_or(0);
        prop_assert_eq!(hulls.len() as u32, rows * along + rows / 2);
        let joints = assert_fitted(&hulls, gap);
        let beds = joints.iter().filter(|joint| joint.normal.z.abs() < 0.5).count();
        prop_assert_eq!(beds as u32, (rows - 1) * 2 * along);
        prop_assert_eq!(joints.len() - beds, hulls.len() - rows as usize);
    }

    #[test]
    fn domes_fit([radius, thickness, ring, courses, gap] in shares(), eye in option::of(share()), lunes: bool, drum in option::of(shares())) {
        let radius = pick!("dome radius", radius, |x| Dome::new(x, 0.0, 0, 0));
        let thickness = pick!("dome thickness", thickness, |x| Dome::new(radius, x, 0, 0));
        let ring = pick!("dome stones", ring, |x| Dome::new(radius, thickness, 0, x as u32)) as u32;
        let eye = eye.map(|eye| pick!("eye radius", eye, |x| Dome::new(radius, thickness, 0, ring).eye(x)));
        let dome = |courses| {
            let dome = eye.into_iter().fold(Dome::new(radius, thickness, courses, ring), Dome::eye);
            if lunes { dome.lunes() } else { dome }
        };
        let courses = pick!("dome courses", courses, |x| dome(x as u32)) as u32;
        let dome = raised!(dome(courses), drum, "drum", drum, 3);
        let gap = pick!("joint gap", gap, |x| dome.joint_gap(x));
        let hulls = hulls(dome.joint_gap(gap).stones());
        assert_grounded(&hulls);
        prop_assert_eq!(count(&hulls, Part::Voussoir), courses * ring);
        prop_assert_eq!(count(&hulls, Part::Capstone) == 0, eye.is_some());

        // Each voussoir has a neighbour on each side, and lies on one stone or astride two.
        let mut met = vec![[0; 2]; hulls.len()];
        for [a, b] in assert_fitted(&hulls, gap).into_iter().map(|joint| joint.stones) {
            met[b][usize::from(hulls[a].course < hulls[b].course)] += 1;
            met[a][0] += u32::from(hulls[a].course == hulls[b].course);
        }
        let first = count(&hulls, Part::Pier) / ring;
        let mut under_crown = 0;
        for (hull, [beside, under]) in hulls.iter().zip(met).filter(|(hull, _)| hull.course > first) {
            match hull.part {
                Part::Capstone => under_crown += under,
                _ => prop_assert_eq!([beside, under], [2, if lunes { 1 } else { 2 }]),
            }
        }
        prop_assert_eq!(under_crown, if eye.is_some() { 0 } else { ring });
    }
}

#[test]
fn the_intrados_has_the_span_and_rise_that_were_asked_for() {
    for (arch, rise, springing) in [
        (Arch::<D2>::pointed(4.0, 3.0, 0.4, 12), 3.0, 0.0),
        (Arch::spanning(4.0, 0.8, 0.4, 12), 0.8, 0.2),
    ] {
        let hulls = hulls(arch.stones());
        let corners = || hulls.iter().flat_map(|hull| &hull.corners);
        for (x, y) in [(-2.0, springing), (0.0, springing + rise), (2.0, springing)] {
            assert!(corners().any(|at| (at.x - x).hypot(at.y - y) < 1e-5), "{x}, {y}");
        }
    }
}

#[test]
fn fine_lunes_have_the_corners_and_the_volume_of_a_hemispherical_shell() {
    let dome = Dome::new(5.0, 0.25, 12, 64).lunes();
    let hulls = hulls(dome.stones());
    for hull in hulls.iter().filter(|hull| hull.part == Part::Voussoir) {
        assert_eq!(hull.corners.len(), 8);
        assert!(hull.corners.iter().all(|at| ((at.length() - 5.0).abs() - 0.125).abs() < 1e-5));
    }
    // Chords of 7.2° and 5.6° cut off about 0.6%.
    let shell = 2.0 / 3.0 * PI * (5.125f32.powi(3) - 4.875f32.powi(3));
    let volume: f32 = hulls.iter().map(Hull::volume).sum();
    assert!((0.99..1.0).contains(&(volume / shell)), "{volume}");
}

#[test]
fn the_stones_of_a_dome_s_course_are_alike() {
    let stones: Vec<_> =
        Dome::new(3.0, 0.3, 6, 20).eye(1.0).drum(0.6, 1.0, 2).stones().unwrap().collect();
    for course in stones.chunks(20) {
        assert!(course.iter().all(|stone| stone.corners() == course[0].corners()));
    }
}

#[test]
fn parry_finds_that_stones_touch_and_do_not_overlap() {
    for hulls in [
        hulls(Arch::<D2>::pointed(3.0, 2.0, 0.4, 9).stones()),
        hulls(Vault::spanning(3.0, 1.0, 0.4, 8).walls(1.0, 1.0, 2).stones()),
        hulls(Dome::new(3.0, 0.4, 6, 20).drum(0.6, 1.0, 2).stones()),
        hulls(Ishigaki::new(8.0, 6.0, 5.0).stones()),
    ] {
        assert_eq!([0.999, 1.001].map(|scale| parry_finds_overlap(&hulls, scale)), [false, true]);
    }
}

#[test]
fn a_pose_carries_every_stone() {
    let pose =
        Pose::<D3>::new(Vec3::new(3.0, -2.0, 7.0), Quat::from_turn(Vec3::new(0.3, 1.0, -0.5)));
    macro_rules! moves {
        ($($structure:expr),*) => {$(
            let moved = $structure.at(pose.position).rotated(pose.rotation).stones().unwrap();
            for (home, away) in $structure.stones().unwrap().zip(moved) {
                for (&from, &to) in home.corners().iter().zip(away.corners()) {
                    let expected = pose.to_world(home.pose().to_world(from));
                    assert!(expected.distance(away.pose().to_world(to)) < 1e-5);
                }
            }
        )*};
    }
    moves!(
        Arch::<D3>::spanning(3.0, 1.0, 0.3, 7).piers(1.0, 1.0, 2),
        Vault::pointed(3.0, 2.0, 0.3, 7),
        Dome::new(2.0, 0.3, 4, 14).drum(0.5, 1.0, 2),
        Ishigaki::new(5.0, 6.0, 2.0)
    );
}

fn wild_length() -> impl Strategy<Value = f32> {
    let wild = vec![0.0, -1.0, 1e-30, 1e30, f32::INFINITY, f32::NAN];
    prop_oneof![6 => 0.2f32..3.0, 1 => select(wild)]
}

proptest! {
    #![proptest_config(config(4000))]

    #[test]
    fn any_parameters_give_an_error_with_a_range_or_sound_stones(
        x in prop::array::uniform7(wild_length()),
        n in prop::array::uniform3(prop_oneof![6 => 0..12u32, 1 => select(vec![5000, 1 << 31, u32::MAX])]),
    ) {
        macro_rules! judge {
            ($($structure:expr),*) => {$(
                match $structure.stones() {
                    Ok(stones) => stones.for_each(|stone| {
                        assert!(stone.position().is_finite() && stone.corners().iter().all(|at| at.is_finite()));
                    }),
                    Err(Error::OutOfRange { what, min, max, .. }) => assert!(min <= max, "{what}"),
                    Err(error) => assert!(matches!(error, Error::NotFinite { .. })),
                }
            )*};
        }
        let (thickness, gap) = (0.2 * x[2], 0.001 * x[6]);
        judge!(
            Arch::<D2>::segmental(x[0], x[1], thickness, n[0]).joint_gap(gap),
            Arch::<D3>::spanning(x[0], x[1], thickness, n[0]).piers(x[3], x[4], n[1]).depth(x[5]),
            Vault::pointed(x[0], x[1], thickness, n[0]).walls(x[3], x[4], n[1]).length(x[5], n[2]),
            Dome::new(x[0], thickness, n[0], n[1]).eye(x[1]).drum(x[3], x[4], n[2]).joint_gap(gap),
            Ishigaki::new(2.0 * x[0] * x[3], 2.0 * x[1] * x[3], 0.3 * x[2] * x[3]).stone_size(0.3 * x[3]).batter(0.3 * x[4], 0.1 * x[5]).seed(n[0])
        );
    }
}

#[test]
fn stonework_errors_name_the_parameter_and_its_range() {
    let arch = Arch::<D3>::semicircular(2.0, 0.5, 9);
    let refusals = [
        (Arch::<D2>::semicircular(2.0, 0.5, 1).stones().err(), "arch stones", 2.0, 549.0),
        (Arch::<D2>::segmental(2.0, 4.0, 0.5, 9).stones().err(), "arch embrace", 0.1, PI),
        (Arch::<D2>::pointed(4.0, 1.0, 0.5, 9).stones().err(), "arch rise", 2.0, 8.0),
        (arch.piers(0.4, 1.0, 2).stones().err(), "pier width", 0.5, 90.0),
        (arch.joint_gap(0.1).stones().err(), "joint gap", 0.0, 0.05),
        (arch.at(Vec3::X * 2e6).stones().err(), "position", -1e6, 1e6),
        (
            Vault::semicircular(2.0, 0.5, 9).length(4.0, 1).stones().err(),
            "vault stones along",
            2.0,
            2048.0,
        ),
        (Dome::new(2.0, 0.5, 20, 8).stones().err(), "dome courses", 1.0, 19.0),
    ];
    for (error, what, min, max) in refusals {
        assert_eq!(error, Some(Error::out_of_range(what, min, max)));
    }
    let unturned = arch.rotated(Quat::from_array([0.0; 4]));
    assert_eq!(unturned.stones().err(), Some(Error::not_unit("rotation")));
}
