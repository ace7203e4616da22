//! The engine against the limits of rigid masonry, on the rig and the cases of the `tilt_table` example.

#[allow(dead_code)]
#[path = "../../examples/tilt_table"]
mod rig {
    pub mod cases;
    pub mod experiment;
    pub mod search;
    pub mod table;
    pub mod theory;
}

use crate::support::*;
use rig::cases::{self, Case};
use rig::experiment::{Experiment, Profile, Unknown};
use rig::search::Danger;
use rig::table::{Motion, Table};

/// Each cap, with the share by which a limit may then be missed.
const CAPS: [(RefinementCap, f32); 2] =
    [(RefinementCap::Automatic, 0.05), (RefinementCap::Unlimited, 0.02)];

fn theory<D: Dim>(experiment: &Experiment<D>) -> f32 {
    experiment.predict().unwrap().unwrap()
}

/// It stands at the share `short` of its limit, and falls at the share `past` it.
fn assert_limit<D: Dim>((name, experiment): &Case<D>, cap: RefinementCap, [short, past]: [f32; 2]) {
    let (limit, sign) =
        (theory(experiment), if experiment.danger() == Danger::More { 1.0 } else { -1.0 });
    let falls = |share: f32| experiment.falls(limit * (1.0 + sign * share), cap).unwrap();
    assert_eq!([falls(-short), falls(past)], [false, true], "{name}, {cap:?}");
}

/// Milankovitch's thickness, and Cocchetti and Rizzi's two frictions.
#[test]
fn limit_analysis_gives_the_published_figures() {
    let arch = Profile::Round { stones: 90, embrace: 180.0 };
    let limit =
        |thickness, unknown| theory::<D2>(&Experiment::of_profile(arch, thickness, 0.6, unknown));
    assert_share(limit(0.15, Unknown::Thickness), 0.1075, 0.002);
    assert_share(limit(0.1075, Unknown::Friction), 0.3958, 0.002);
    let least = (19..=21u8).map(|percent| limit(0.01 * f32::from(percent), Unknown::Friction));
    assert_share(least.fold(1.0, f32::min), 0.3092, 0.004);
}

/// The figures come from another implementation of the same models.
#[test]
fn theory_agrees_with_an_independent_computation() {
    let assert_all = |cases: &[Case<D2>], figures: &[f32]| {
        assert_eq!(cases.len(), figures.len());
        cases
            .iter()
            .zip(figures)
            .for_each(|(case, &figure)| assert_share(theory(&case.1), figure, 0.003));
    };
    let (arches, slope) = (cases::arches(), |degrees: f32| degrees.to_radians().tan());
    assert_all(&arches[..3], &[0.1, 0.1049, 0.1074]);
    assert_all(&arches[4..6], &[0.383, 0.351]);
    assert_all(&arches[7..11], &[slope(2.78), slope(8.49), slope(15.94), 0.3736]);
    assert_all(&cases::pulses(), &[0.409, 0.294, 0.256]);
    assert_all(&cases::walls(), &[0.643, 0.471, 0.494, 0.571]);
    assert_share(theory(&cases::dome().1), 0.0428, 0.003);
    for (figure, expected) in cases::rock_in_theory().into_iter().zip([0.3492, 0.387, 0.306, 0.246])
    {
        assert_share(figure, expected, 0.003);
    }
}

fn arches_and_blocks_fall_at_their_limits<D: Space>() -> Outcome {
    for case in cases::arches::<D>().into_iter().chain(cases::pulses()) {
        CAPS.into_iter().for_each(|(cap, share)| assert_limit(&case, cap, [share; 2]));
    }
    Ok(())
}

fn walls_fall_a_little_below_their_upper_bounds<D: Space>() -> Outcome {
    for case in cases::walls::<D>() {
        assert_limit(&case, RefinementCap::Automatic, [0.1, 0.0]);
    }
    Ok(())
}

#[test]
fn a_dome_falls_at_its_least_thickness() {
    CAPS.into_iter().for_each(|(cap, share)| assert_limit(&cases::dome(), cap, [share; 2]));
}

fn a_block_rocks_as_housner_says<D: Space>() -> Outcome {
    for (cap, share) in CAPS {
        let figures = cases::rock::<D>(cap)?;
        assert_eq!(figures.len(), 4);
        figures
            .into_iter()
            .zip(cases::rock_in_theory())
            .for_each(|(it, theory)| assert_share(it, theory, share));
    }
    Ok(())
}

fn an_arch_barely_moves_even_unsettled<D: Space>() -> Outcome {
    let arch = Profile::Round { stones: 20, embrace: 180.0 }.build::<D>(0.15, 0.6)?;
    let mut table = Table::new(&arch, RefinementCap::Automatic)?;
    table.world.set_sleeping(false);
    for _ in 0..1200 {
        table.step(Motion::Tilt(0.0), 0.0)?;
        assert_near(table.worst_shift()?, 0.0, 0.002);
    }
    Ok(())
}

in_2d_and_3d!(
    arches_and_blocks_fall_at_their_limits,
    walls_fall_a_little_below_their_upper_bounds,
    a_block_rocks_as_housner_says,
    an_arch_barely_moves_even_unsettled,
);
