//! Buildings and arched openings, as bodies: they stand dry, pass pre-flight and take mortar.

use crate::support::*;
use ishigaki::masonry::{ArchHead, BrickBond, Building, Gables, Part, Side, Stone};

in_2d_and_3d!(arches_in_a_wall_stand_dry, mortar_fills_every_joint_of_an_arch,);

const HEADS: [ArchHead; 3] =
    [ArchHead::Semicircular, ArchHead::Segmental { rise: 1 }, ArchHead::Pointed { rise: 5 }];

fn build<D: Dim>(stones: impl Iterator<Item = Stone<D>>) -> Result<(Heap<D>, Laid<D>), Error> {
    let (mut world, mut laid) = (with_ground(), Vec::new());
    for stone in stones {
        let body = world.stone_body(stone)?.density(DENSITY).friction(0.6);
        laid.push((world.add(body), stone.position()));
    }
    Ok((world, laid))
}

/// It passes pre-flight, and after `prepare` no stone moves by a fiftieth of a course.
#[track_caller]
fn assert_stands<D: Dim>(
    stones: impl Iterator<Item = Stone<D>>,
    prepare: fn(&mut Heap<D>) -> Outcome,
) -> Outcome {
    let (mut world, laid) = build(stones)?;
    assert_eq!(world.preflight().next(), None);
    prepare(&mut world)?;
    world.run(4.0);
    let shift = world.worst_shift(&laid);
    assert!(shift < 0.005, "{shift}");
    Ok(())
}

fn as_laid<D: Dim>(_: &mut Heap<D>) -> Outcome {
    Ok(())
}

/// What an arch needs in a structure that is too large for the default cap to refine in full.
fn settled<D: Dim>(world: &mut Heap<D>) -> Outcome {
    world.settle()
}

/// A door 1.5 m wide, with 2.5 m of wall on each side.
fn doorway<D: Dim>(head: ArchHead) -> Wall<D> {
    Wall::new(13, 14).opening(Opening::door(5, 3, 4).arched(head))
}

fn arches_in_a_wall_stand_dry<D: Space>() -> Outcome {
    for head in HEADS {
        assert_stands(doorway::<D>(head).stones()?, as_laid)?;
        assert_stands(
            doorway::<D>(head).bond(BrickBond::Flemish).head_gap(0.01).stones()?,
            as_laid,
        )?;
    }
    Ok(())
}

/// The ring's n stones have n − 1 joints between them, whether those are open or tight.
fn mortar_fills_every_joint_of_an_arch<D: Space>() -> Outcome {
    let mortar = Mortar::new(100e3, 200e3);
    for (head, gap) in HEADS.into_iter().flat_map(|head| [(head, 0.0), (head, 0.01)]) {
        let stones = doorway::<D>(head).head_gap(gap).bed_gap(gap).stones()?;
        let (mut ring, laid) =
            build(stones.clone().filter(|stone| stone.part() == Part::Voussoir))?;
        assert_eq!(ring.bond_touching(mortar)?, laid.len() - 1, "{head:?} {gap}");

        let (mut world, laid) = build(stones)?;
        let bonds = world.bond_touching(mortar.also_fixed(true))?;
        assert_eq!(world.preflight().next(), None);
        world.settle()?;
        world.run(1.0);
        assert_eq!(world.bond_count(), bonds, "{head:?} {gap}");
        assert!(world.worst_shift(&laid) < 0.005, "{head:?} {gap}");
    }
    Ok(())
}

#[test]
fn houses_stand_dry() -> Outcome {
    let house = Building::new(9, 5, 10)
        .opening(Side::Front, Opening::door(3, 2, 5).arched(ArchHead::Semicircular))
        .opening(Side::Right, Opening::window(2, 3, 1, 2).arched(ArchHead::Pointed { rise: 2 }))
        .opening(Side::Back, Opening::window(1, 3, 3, 4))
        .opening(Side::Left, Opening::door(1, 2, 7));
    assert_stands(house.clone().gables(Gables::raked(6)).stones()?, as_laid)?;
    assert_stands(
        house.clone().bond(BrickBond::English).gables(Gables::stepped(7)).stones()?,
        settled,
    )?;
    assert_stands(
        house.bond(BrickBond::Flemish).leaves(3).gables(Gables::raked(5)).stones()?,
        settled,
    )
}

#[test]
fn a_castle_with_an_arched_gate_stands_dry() -> Outcome {
    let castle = Castle::rectangular(13, 5, 12).battlements(Battlements::new(1, 1));
    assert_stands(castle.arched_gate(3, 5, ArchHead::Semicircular).stones()?, settled)
}

#[test]
fn a_wide_arch_stands_dry() -> Outcome {
    let wall =
        Wall::<D2>::new(22, 20).opening(Opening::door(8, 6, 4).arched(ArchHead::Semicircular));
    assert_stands(wall.stones()?, settled)
}
