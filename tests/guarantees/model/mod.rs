//! Reads bytes as calls on a world, valid and not, and checks the world against a simple model.
//! A property test and a fuzzer share this entry point.

mod calls;
mod characters;
mod geometry;
mod input;
mod ledger;
mod saving;
mod space;

use ishigaki::{D2, D3, Dim, Event, Fixed, Growable, RefinementCap, Saving, Storage, World};
use ledger::Ledger;
use space::Space;

/// The bytes of a script that make one call.
pub const CALL_BYTES: usize = 28;

const BODIES: usize = 12;
const PAIRS: usize = 48;
const JOINTS: usize = 6;
const EVENTS: usize = 16;
const SHAPES: usize = 16;
const GEOMETRIES: usize = 4;
const WORDS: usize = 1024;
const EXCLUSIONS: usize = 3;
const TARGETS: usize = 2;

type Room = Fixed<BODIES, PAIRS, JOINTS, EVENTS, SHAPES, GEOMETRIES, WORDS, EXCLUSIONS, TARGETS>;

/// All that can be seen of one call.
#[derive(Debug, PartialEq)]
struct Outcome<D: Dim> {
    accepted: bool,
    overflowed: bool,
    hash: u64,
    events: Vec<Event<D>>,
}

/// Panics if the world breaks a promise. The first byte picks the dimension, whether numbers may
/// be extreme, and the cap on refinement.
pub fn run(script: &[u8]) {
    let Some((mode, calls)) = script.split_first() else { return };
    let (calls, wild): (Vec<_>, _) = (calls.chunks(CALL_BYTES).collect(), mode & 2 != 0);
    let cap = refinement_cap(u32::from(mode >> 2 & 7));
    if mode & 1 == 0 {
        on_both_storages::<D2>(&calls, wild, cap)
    } else {
        on_both_storages::<D3>(&calls, wild, cap)
    }
}

/// One of eight.
fn refinement_cap(rank: u32) -> RefinementCap {
    if rank == 7 { RefinementCap::Automatic } else { RefinementCap::AtMost(10 * rank * rank) }
}

fn on_both_storages<D: Space>(calls: &[&[u8]], wild: bool, cap: RefinementCap) {
    let growable = play::<D, Growable>(calls, wild, cap, false);
    let fixed = play::<D, Room>(calls, wild, cap, true);
    for (growable, fixed) in growable.iter().zip(&fixed).take_while(|(_, fixed)| !fixed.overflowed)
    {
        assert_eq!(growable, fixed, "the storages differ");
    }
}

/// Makes the calls, then rewinds and makes most of them again, less those that were refused, and
/// now and then from saved bytes.
fn play<D: Space, S: Storage>(
    calls: &[&[u8]],
    wild: bool,
    cap: RefinementCap,
    fixed: bool,
) -> Vec<Outcome<D>> {
    let make = |world: &mut World<D, S>, ledger: &mut Ledger<D>, bytes: &[u8]| {
        let (before, input) = (world.state_hash(), input::Input::new(bytes, wild));
        let mut caller =
            calls::Caller { world, ledger, input, fixed, foreseen: Vec::new(), overflowed: false };
        let (accepted, overflowed) = (caller.call(), caller.overflowed);
        ledger.audit(world);
        let hash = world.state_hash();
        assert!(accepted || hash == before, "a refused call changed the world");
        Outcome { accepted, overflowed, hash, events: world.events().to_vec() }
    };
    let (mut world, mut ledger) = (World::<D, S>::new(), Ledger::<D>::default());
    world.set_pair_limit(PAIRS);
    world.set_refinement_cap(cap);
    let (early, late) = calls.split_at(calls.len() / 3);
    let mut outcomes: Vec<_> =
        early.iter().map(|call| make(&mut world, &mut ledger, call)).collect();
    let (snapshot, mut old_ledger) = (world.snapshot(), ledger.clone());
    outcomes.extend(late.iter().map(|call| make(&mut world, &mut ledger, call)));

    world.clear();
    for _ in 0..=PAIRS / EVENTS {
        world.step(1.0 / 60.0).unwrap();
        ledger.follow_or_catch_up(&world, false);
    }
    assert_eq!(ledger.open, [], "touches outlived their bodies");

    world.restore(&snapshot);
    for (call, outcome) in late.iter().zip(&outcomes[early.len()..]).filter(|(_, o)| o.accepted) {
        match call.last().map_or(0, |byte| byte % 8) {
            0 => assert!(world.load_bytes(&world.to_bytes()).unwrap().is_exact()),
            1 => {
                _ = World::<D, S>::from_bytes(&world.to_bytes_with(Saving::scene()).unwrap())
                    .unwrap()
            }
            _ => {}
        }
        assert_eq!(&make(&mut world, &mut old_ledger, call), outcome, "the replay differs");
    }
    outcomes
}
