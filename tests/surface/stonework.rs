//! Every structure of cut stone, with every setting.

use crate::Outcome;
use ishigaki::glam::{Quat, Vec2, Vec3};
use ishigaki::masonry::{Arch, Dome, Ishigaki, Part, Stone, Vault};
use ishigaki::{D2, D3, Dim};

#[track_caller]
fn assert_parts<D: Dim>(stones: impl ExactSizeIterator<Item = Stone<D>> + Clone, parts: &[Part]) {
    assert_eq!(stones.len(), stones.clone().count());
    assert!(stones.clone().all(|stone| parts.contains(&stone.part())));
    assert!(parts.iter().all(|&part| stones.clone().any(|stone| stone.part() == part)));
}

macro_rules! each_profile {
    ($structure:ty) => {
        [
            <$structure>::semicircular(2.0, 0.4, 9),
            <$structure>::segmental(2.0, 2.5, 0.4, 9),
            <$structure>::spanning(4.0, 1.0, 0.4, 9),
            <$structure>::pointed(4.0, 3.0, 0.4, 9),
        ]
    };
}

#[test]
fn arches_and_vaults_have_their_parts() -> Outcome {
    let parts = [Part::Voussoir, Part::Pier];
    for arch in each_profile!(Arch<D2>) {
        let arch = arch.piers(1.0, 2.0, 4).joint_gap(0.01).at(Vec2::ONE).rotated(0.1);
        assert_parts(arch.stones()?, &parts);
    }
    for arch in each_profile!(Arch<D3>) {
        let arch = arch.piers(1.0, 2.0, 4).depth(1.0).joint_gap(0.01);
        assert_parts(arch.at(Vec3::ONE).rotated(Quat::IDENTITY).stones()?, &parts);
    }
    for vault in each_profile!(Vault) {
        let vault = vault.walls(1.0, 2.0, 4).length(5.0, 6).joint_gap(0.01);
        assert_parts(vault.at(Vec3::ONE).rotated(Quat::IDENTITY).stones()?, &parts);
    }
    Ok(())
}

#[test]
fn domes_and_castle_walls_have_their_parts() -> Outcome {
    let dome = Dome::new(3.0, 0.3, 6, 16).joint_gap(0.01).at(Vec3::ONE).rotated(Quat::IDENTITY);
    assert_parts(dome.lunes().stones()?, &[Part::Voussoir, Part::Capstone]);
    assert_parts(dome.eye(1.0).drum(0.6, 2.0, 4).stones()?, &[Part::Voussoir, Part::Pier]);

    let wall = Ishigaki::new(8.0, 6.0, 4.0).stone_size(0.5).batter(0.6, 0.1).seed(7);
    let stones = wall.at(Vec3::ONE).rotated(Quat::IDENTITY).stones()?;
    assert_parts(stones, &[Part::Wall, Part::Quoin, Part::Core]);
    Ok(())
}

#[test]
fn the_builders_are_plain_values() {
    fn is_plain<T: Copy + std::fmt::Debug + PartialEq + Send + Sync>() {}
    is_plain::<(Arch<D2>, Arch<D3>, Vault, Dome, Ishigaki)>();
}
