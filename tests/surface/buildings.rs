//! Buildings, and arches over openings.

use crate::Outcome;
use ishigaki::glam::{Quat, Vec3};
use ishigaki::masonry::{
    ArchHead, BrickBond, Building, Castle, Gables, Opening, Part, Side, Stone, Wall,
};
use ishigaki::{D2, D3, Dim};

#[track_caller]
fn assert_parts<D: Dim>(stones: impl ExactSizeIterator<Item = Stone<D>> + Clone, parts: &[Part]) {
    assert_eq!(stones.len(), stones.clone().count());
    assert!(parts.iter().all(|&part| stones.clone().any(|stone| stone.part() == part)));
}

#[test]
fn a_building_has_its_parts() -> Outcome {
    const GABLES: [Gables; 2] = [Gables::stepped(5), Gables::raked(5)];
    let size = Vec3::new(1.0, 0.5, 0.5);
    let house = Building::new(7, 5, 6).bond(BrickBond::English).leaves(3).brick_size(size);
    let mut house = house.head_gap(0.01).bed_gap(0.01).at(size).rotated(Quat::IDENTITY);
    for side in [Side::Front, Side::Right, Side::Back, Side::Left] {
        house = house.opening(side, Opening::door(1, 2, 3));
    }
    let [stepped, raked] = GABLES.map(|gables| house.clone().gables(gables));
    assert_eq!(stepped.bricks()?.len(), stepped.stones()?.len());
    assert_parts(raked.stones()?, &[Part::Wall, Part::Lintel, Part::Gable]);
    assert!(raked != stepped && raked.bricks().is_err());
    Ok(())
}

#[test]
fn openings_take_arches() -> Outcome {
    const DOOR: Opening = Opening::door(3, 2, 3).arched(ArchHead::Semicircular);
    let parts = [Part::Wall, Part::Voussoir];
    assert_parts(Building::new(8, 4, 9).opening(Side::Front, DOOR).stones()?, &parts);
    for head in
        [ArchHead::Semicircular, ArchHead::Segmental { rise: 1 }, ArchHead::Pointed { rise: 3 }]
    {
        assert_parts(Wall::<D2>::new(8, 10).opening(DOOR.arched(head)).stones()?, &parts);
        assert_parts(Wall::<D3>::new(8, 10).opening(DOOR.arched(head)).stones()?, &parts);
        assert_parts(Castle::new(8, 10).arched_gate(2, 3, head).stones()?, &parts);
    }
    assert!(Wall::<D3>::new(8, 10).opening(DOOR).bricks().is_err());
    Ok(())
}
