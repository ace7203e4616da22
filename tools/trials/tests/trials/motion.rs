//! Each judge of motion passes a true run and fails a broken one, and each family starts fairly.

use glam::DVec3;
use trials::judges::ENGINE;
use trials::motion::fixtures::{Fixtures, Floor, Room};
use trials::motion::judges::containment::{self, ESCAPE, PIERCING, PIERCING_STEPS};
use trials::motion::judges::{agreement, energy};
use trials::motion::play::{Record, play};
use trials::motion::setup::{Frame, Mover, Setup, Shake};
use trials::motion::{Case, Expectation, FAMILIES};
use trials::separation::overlap_share;
use trials::solid::{Dimension, Solid};

use crate::support::*;

const ROOM: Room = Room { sides: 4, apothem: 2.0, half_depth: 2.0, thickness: 0.02 };

/// A cube of 1 m and 1 kg, with its centre at y = 0.5.
fn thrown(dimension: Dimension, velocity: DVec3) -> Setup {
    let frame = Frame { origin: DVec3::Y * 0.5, ..Frame::default() };
    let parts = vec![cube(dimension, 0.0, -0.5)];
    let mover = Mover { parts, frame, mass: 1.0, velocity, ..Mover::default() };
    Setup::new(dimension, Frame::default(), vec![mover])
}

fn record(setup: &Setup) -> Record {
    play(setup, 1).unwrap()
}

fn judges_at_fault(setup: &Setup, record: &Record) -> Vec<&'static str> {
    containment::faults(setup, &ROOM, record).into_iter().map(|fault| fault.0).collect()
}

#[test]
fn a_body_escapes_from_a_room_that_has_no_walls() {
    for dimension in DIMENSIONS {
        for (normal, _) in ROOM.planes(dimension) {
            let open = Setup { has_gravity: false, ..thrown(dimension, normal * 3.0) };
            assert_eq!(judges_at_fault(&open, &record(&open)), [ESCAPE]);
            let closed = Setup { fixtures: Fixtures::Room(ROOM), ..open };
            assert!(judges_at_fault(&closed, &record(&closed)).is_empty());
        }
    }
}

#[test]
fn a_shaken_room_is_judged_where_it_is() {
    for dimension in DIMENSIONS {
        // Half a period carries the room 2 × 6 / π = 3.8 m, so its wall must push the cube along.
        let (stroke, still) = (DVec3::X * 6.0, DVec3::ZERO);
        let shake =
            Some(Shake { stroke, rocking: still, spin: still, frequency: 0.5, is_jerky: false });
        let setup = Setup { fixtures: Fixtures::Room(ROOM), shake, ..thrown(dimension, still) };
        let record = record(&setup);
        assert!(judges_at_fault(&setup, &record).is_empty());
        assert!(record.iter().any(|states| states[0].center.x < -1.4));
    }
}

#[test]
fn a_rod_that_stays_in_a_wall_pierces_it() {
    for dimension in DIMENSIONS {
        let mut setup = Setup { has_gravity: false, ..thrown(dimension, DVec3::ZERO) };
        setup.movers[0].parts = vec![Solid::block(dimension.vector(1.0, 0.1, 0.1), DVec3::ZERO)];
        for (steps, judges) in [(PIERCING_STEPS - 1, &[][..]), (PIERCING_STEPS, &[PIERCING])] {
            let mut forged = record(&setup);
            forged[5..5 + steps].iter_mut().for_each(|states| states[0].frame.origin.x = 1.7);
            assert_eq!(judges_at_fault(&setup, &forged), judges);
        }
    }
}

#[test]
fn free_flight_keeps_its_energy_and_a_forged_one_does_not() {
    for dimension in DIMENSIONS {
        let setup = thrown(dimension, DVec3::new(20.0, 3.0, 0.0));
        for (factor, is_kept, never_rises) in
            [(1.0, true, true), (0.97, false, true), (1.03, false, false)]
        {
            let mut forged = record(&setup);
            forged[30..].iter_mut().for_each(|states| states[0].kinetic *= factor);
            assert_eq!(energy::is_kept(&setup, &forged).is_ok(), is_kept);
            assert_eq!(energy::never_rises(&setup, &forged).is_ok(), never_rises);
        }
        let mut given_back = record(&setup);
        given_back[30][0].kinetic *= 0.9;
        assert!(energy::never_rises(&setup, &given_back).is_err());
    }
}

#[test]
fn a_drag_or_a_hop_or_a_turn_is_a_disagreement() {
    for dimension in DIMENSIONS {
        let (low, high) = (dimension.vector(-5.0, -1.0, -5.0), dimension.vector(20.0, 0.0, 5.0));
        let floor = Floor { low, high, tiles: [1, 1] };
        let setup =
            Setup { fixtures: Fixtures::Floor(floor), ..thrown(dimension, DVec3::X * 10.0) };
        let reference = agreement::reference(&setup, &floor, 1).unwrap();
        assert_eq!(reference.len(), setup.steps + 1);
        assert_eq!(agreement::agrees(&setup, &reference, &record(&setup)), Ok(()));

        let dragged = record(&Setup { friction: 0.1, ..setup.clone() });
        let (mut hopped, mut turned) = (record(&setup), record(&setup));
        hopped[50][0].center.y += 0.03;
        turned[50][0].frame.rotation = dimension.rotation([0.1, 0.0, 0.0]);
        for (broken, way) in [(dragged, "along"), (hopped, "height"), (turned, "rotation")] {
            assert!(agreement::agrees(&setup, &reference, &broken).unwrap_err().contains(way));
        }
    }
}

#[test]
fn rounding_alone_is_no_disagreement() {
    let tiles = FAMILIES.iter().find(|family| family.name == "tiles").unwrap();
    for number in 0..60 {
        let Case { setup, expectation, .. } = tiles.case(1, number);
        let Expectation::AsOnOnePiece(floor) = expectation else { panic!("{expectation:?}") };
        let reference = agreement::reference(&setup, &floor, 1).unwrap();
        let moved = record(&agreement::one_piece(&setup, &floor, 1.0));
        assert_eq!(agreement::agrees(&setup, &reference, &moved), Ok(()), "scene {number}");
    }
}

#[test]
fn a_refusal_is_the_engine_s_fault() {
    let setup = thrown(Dimension::Two, DVec3::NAN);
    let case = Case { kind: "flight", setup, expectation: Expectation::KeepsEnergy };
    assert_eq!(case.judge(1).faults[0].0, ENGINE);
}

#[test]
fn bodies_start_apart_and_within_their_room() {
    for (family, number) in FAMILIES.iter().flat_map(|it| (0..100).map(move |number| (it, number)))
    {
        let setup = family.case(1, number).setup;
        let solids = |mover: &Mover| -> Vec<_> {
            mover.parts.iter().map(|part| mover.frame.place_solid(part)).collect()
        };
        let mut earlier = Vec::new();
        for mover in &setup.movers {
            for solid in solids(mover) {
                let is_apart = earlier.iter().all(|other| overlap_share(&solid, other) < 1e-6);
                assert!(is_apart, "{} {number}", family.name);
            }
            earlier.extend(solids(mover));
            if let Fixtures::Room(room) = setup.fixtures {
                let is_within =
                    |&(normal, inner): &(DVec3, f64)| mover.support(normal) < inner + 1e-9;
                assert!(
                    room.planes(setup.dimension).iter().all(is_within),
                    "{} {number}",
                    family.name
                );
            }
        }
    }
}
