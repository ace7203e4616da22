//! Arches, vaults, domes and castle walls of cut stone, in a world at its default settings.

use crate::support::*;
use ishigaki::masonry::{Arch, Dome, Ishigaki, Part, Stone, Vault};

/// Lays the stones on the ground. Those of the `fixed` parts are left out of the list.
fn built<D: Dim>(
    stones: impl Iterator<Item = Stone<D>>,
    fixed: &[Part],
) -> Result<(Heap<D>, Laid<D>), Error> {
    let (mut world, mut laid) = (with_ground(), Vec::new());
    for stone in stones {
        if fixed.contains(&stone.part()) {
            let hull = world.add_hull(stone.corners())?;
            world.add(Body::fixed(hull).posed(stone.pose()).friction(0.6));
        } else {
            let body = world.stone_body(stone)?.density(DENSITY).friction(0.6);
            laid.push((world.add(body), stone.position()));
        }
    }
    Ok((world, laid))
}

/// Dry stones pass the pre-flight, and in 10 s none moves by a centimetre. The `fixed` parts are
/// held.
#[track_caller]
fn assert_stands<D: Dim>(stones: impl Iterator<Item = Stone<D>>, fixed: &[Part]) -> Outcome {
    let (mut world, laid) = built(stones, fixed)?;
    assert_eq!(world.preflight().collect::<Vec<_>>(), []);
    world.run(10.0);
    assert!(world.worst_shift(&laid) < 0.01, "{}", world.worst_shift(&laid));
    Ok(())
}

/// Mortar makes a bond at each of so many `joints`, and one under each stone on the ground. None
/// breaks under the stones' weight.
#[track_caller]
fn assert_bonds<D: Dim>(stones: impl Iterator<Item = Stone<D>> + Clone, joints: usize) -> Outcome {
    let grounded = stones.clone().filter(|stone| stone.course() == 0).count();
    let (mut world, _) = built(stones, &[])?;
    assert_eq!(world.bond_touching(Mortar::new(1e6, 2e6).also_fixed(true))?, joints + grounded);
    assert_eq!(world.preflight().collect::<Vec<_>>(), []);
    world.run(1.0);
    assert_eq!(world.bond_count(), joints + grounded);
    Ok(())
}

in_2d_and_3d!(arches_stand, too_thin_an_arch_falls, mortar_fills_every_joint_of_an_arch);

/// A semicircle needs a thickness of 0.1075 radii, and the other two less.
fn arches_stand<D: Space>() -> Outcome {
    assert_stands(Arch::<D>::semicircular(2.0, 0.4, 15).stones()?, &[])?;
    assert_stands(Arch::<D>::semicircular(2.0, 0.4, 12).piers(1.2, 1.5, 3).stones()?, &[])?;
    assert_stands(Arch::<D>::spanning(4.0, 0.8, 0.3, 11).stones()?, &[Part::Pier])?;
    assert_stands(Arch::<D>::spanning(4.0, 1.2, 0.3, 11).piers(2.0, 1.5, 2).stones()?, &[])?;
    assert_stands(Arch::<D>::pointed(3.0, 2.2, 0.4, 14).stones()?, &[])?;
    assert_stands(Arch::<D>::pointed(3.0, 2.2, 0.4, 15).piers(1.0, 1.5, 3).stones()?, &[])
}

fn too_thin_an_arch_falls<D: Space>() -> Outcome {
    let (mut world, laid) = built(Arch::<D>::semicircular(2.0, 0.18, 20).stones()?, &[])?;
    world.run(5.0);
    assert!(world.worst_shift(&laid) > 1.0);
    Ok(())
}

fn mortar_fills_every_joint_of_an_arch<D: Space>() -> Outcome {
    for gap in [0.0, 0.01] {
        for arch in [
            Arch::<D>::semicircular(2.0, 0.4, 15),
            Arch::spanning(4.0, 0.8, 0.3, 11),
            Arch::pointed(3.0, 2.2, 0.4, 14),
            Arch::pointed(3.0, 2.2, 0.4, 15).piers(1.0, 1.5, 3),
        ] {
            let stones = arch.joint_gap(gap).stones()?;
            assert_bonds(stones.clone(), stones.len() - 1)?;
        }
    }
    Ok(())
}

/// Its joints are 4.3° from upright, and it cannot drop between them.
#[test]
fn a_wedged_keystone_passes_the_preflight() -> Outcome {
    let (world, _) = built(Arch::<D2>::semicircular(2.0, 0.4, 21).stones()?, &[])?;
    assert_eq!(world.preflight().collect::<Vec<_>>(), []);
    Ok(())
}

#[test]
fn vaults_stand() -> Outcome {
    assert_stands(Vault::semicircular(2.0, 0.4, 15).stones()?, &[])?;
    assert_stands(Vault::spanning(4.0, 0.8, 0.3, 11).stones()?, &[Part::Pier])?;
    assert_stands(
        Vault::pointed(3.0, 2.2, 0.4, 14).length(5.0, 5).walls(1.0, 1.5, 3).stones()?,
        &[],
    )
}

#[test]
fn mortar_fills_every_joint_of_a_vault() -> Outcome {
    for gap in [0.0, 0.01] {
        let vault = Vault::pointed(3.0, 2.2, 0.4, 10).walls(1.0, 1.0, 2).joint_gap(gap);
        // 14 rows, of 4 and 5 stones by turns, have 3 or 4 head joints, and 8 beds to the next row.
        assert_bonds(vault.stones()?, 7 * (3 + 4) + 13 * 8)?;
    }
    Ok(())
}

/// With no hoop tension a hemisphere needs a thickness of 0.043 radii.
#[test]
fn staggered_domes_stand() -> Outcome {
    assert_stands(Dome::new(3.0, 0.4, 6, 12).stones()?, &[])?;
    assert_stands(Dome::new(3.0, 0.3, 8, 24).stones()?, &[])?;
    assert_stands(Dome::new(3.0, 0.3, 8, 24).eye(0.8).drum(0.9, 1.5, 3).stones()?, &[])
}

#[test]
fn domes_of_lunes_stand() -> Outcome {
    assert_stands(Dome::new(3.0, 0.3, 8, 24).lunes().eye(0.8).stones()?, &[])?;
    assert_stands(Dome::new(5.0, 0.4, 12, 16).lunes().stones()?, &[])?;
    assert_stands(Dome::new(5.0, 0.25, 12, 32).lunes().stones()?, &[])
}

/// It is so large that the default cap affords it only a part of the refinement that it asks for.
#[test]
fn a_thin_dome_of_many_lunes_stands_once_settled() -> Outcome {
    let (mut world, laid) = built(Dome::new(5.0, 0.25, 12, 64).lunes().stones()?, &[])?;
    world.settle()?;
    world.run(5.0);
    assert!(world.worst_shift(&laid) < 0.01);
    Ok(())
}

#[test]
fn too_thin_a_dome_of_lunes_falls() -> Outcome {
    let (mut world, laid) = built(Dome::new(5.0, 0.15, 12, 16).lunes().stones()?, &[])?;
    world.run(5.0);
    assert!(world.worst_shift(&laid) > 1.0);
    Ok(())
}

#[test]
fn mortar_fills_every_joint_of_a_dome() -> Outcome {
    for gap in [0.0, 0.01] {
        // For each stone of a ring: 6 head joints, 5 beds, single or double, and 1 under the crown.
        let dome = Dome::new(3.0, 0.3, 6, 12).joint_gap(gap);
        assert_bonds(dome.lunes().stones()?, 12 * (6 + 5 + 1))?;
        assert_bonds(dome.stones()?, 12 * (6 + 2 * 5 + 1))?;
        // A crown of three sectors has three joints of its own.
        assert_bonds(
            Dome::new(3.0, 0.3, 3, 20).joint_gap(gap).stones()?,
            20 * (3 + 2 * 2 + 1) + 3,
        )?;
        // Of 7 beds, that between the drum and the dome is single.
        let open = Dome::new(3.0, 0.3, 6, 20).eye(0.8).drum(0.6, 1.0, 2).joint_gap(gap);
        assert_bonds(open.stones()?, 20 * (8 + 2 * 6 + 1))?;
    }
    Ok(())
}

#[test]
fn ishigaki_stand() -> Outcome {
    assert_stands(Ishigaki::new(6.0, 5.0, 4.0).stones()?, &[])?;
    assert_stands(Ishigaki::new(6.0, 6.0, 3.0).batter(0.0, 0.0).seed(1).stones()?, &[])?;
    assert_stands(Ishigaki::new(6.0, 6.0, 3.0).batter(1.0, 1.0).seed(2).stones()?, &[])?;
    assert_stands(Ishigaki::new(13.0, 10.0, 6.0).seed(1583).stones()?, &[])
}

/// Without `settle`, its weight comes on all at once, and wedges the stones 14 mm down.
#[test]
fn a_high_ishigaki_stands_once_settled() -> Outcome {
    let (mut world, laid) = built(Ishigaki::new(13.0, 10.0, 9.0).seed(1583).stones()?, &[])?;
    assert_eq!(world.preflight().count(), 0);
    world.settle()?;
    world.run(10.0);
    assert!(world.worst_shift(&laid) < 0.01);
    Ok(())
}

/// The most slender stones that the ranges allow are still solids to the hull builder.
#[test]
fn a_world_takes_the_most_slender_stones() -> Outcome {
    built(Arch::<D3>::semicircular(1.0, 0.005, 2).depth(1e-4).stones()?, &[])?;
    built(Arch::<D3>::semicircular(1.0, 1.0, 78).depth(200.0).stones()?, &[])?;
    built(Dome::new(1.0, 0.5, 64, 128).stones()?.step_by(128), &[])?;
    built(Dome::new(1.0, 0.005, 1, 6).stones()?, &[])?;
    Ok(())
}
