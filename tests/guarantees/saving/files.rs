//! The files in `tests/saved/`, which every later release must open. Never edit them.
//!
//! Each `.txt` is what [`describe`] gave for the world as it was saved.

use super::fair::{Fair, Space};
use crate::scene::*;
use ishigaki::{Character, CharacterInput, Saving};
use std::fmt::Write;
use std::path::PathBuf;

/// The step before which the fair was saved.
const STEP: u8 = 45;

fn path<D: Dim>(ending: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR"))
        .join(format!("tests/saved/format-1-{}d{ending}", D::AXES))
}

fn floats<V: Vector>(vector: V) -> Vec<f32> {
    (0..V::AXES).map(|axis| vector.get(axis)).collect()
}

/// All that the scene holds and that a user can read, in words that do not depend on a release.
pub fn describe<D: Dim>(world: &Heap<D>) -> String {
    let mut text = String::new();
    macro_rules! line {
        ($name:literal $(, $value:expr)*) => {{
            text += $name;
            $(write!(text, " {:?}", $value).unwrap();)*
            text += "\n";
        }};
    }
    let turn = |rotation: D::Rotation| rotation.components();
    line!("settings", floats(world.gravity()), world.length_unit(), world.bounce_threshold());
    line!(
        " ",
        world.is_sleeping_enabled(),
        world.pair_limit(),
        world.refinement_cap(),
        world.preset()
    );
    line!("bonds and events", world.bond_count(), world.events().len());
    for body in world.bodies() {
        line!(
            "body",
            body.id().to_bits(),
            body.kind(),
            body.tag(),
            body.is_asleep(),
            body.is_set_aside()
        );
        line!(
            " ",
            floats(body.center_of_mass()),
            turn(body.pose().rotation),
            floats(body.velocity()),
            floats(body.angular_velocity())
        );
        let sticky = body.sticky().map(|it| {
            (it.distance(), it.get_breaking_force(), it.joins_sticky(), it.joins_fixed())
        });
        line!(
            " ",
            format!("{:.2e}", body.mass()),
            body.damping(),
            body.gravity_scale(),
            body.is_rotation_locked(),
            sticky
        );
        for other in
            world.bodies().filter(|other| world.pair_collides(body.id(), other.id()) == Ok(false))
        {
            line!("  passes through", other.id().to_bits());
        }
        for id in body.shapes() {
            let it = world.collider(id).unwrap();
            let (pose, layers, shape) = (it.local_pose(), it.get_layers(), it.shape());
            let words = world.solid(shape).unwrap().geometry().map(|geometry| geometry.kind());
            line!(
                "  shape",
                id.to_bits(),
                words,
                format!("{:.2e} {:.2e}", shape.inner_radius(), shape.outer_radius()),
                floats(pose.position),
                turn(pose.rotation)
            );
            line!(
                "   ",
                it.get_density(),
                it.get_friction(),
                it.get_restitution(),
                it.get_rolling_resistance(),
                floats(it.get_surface_velocity())
            );
            line!(
                "   ",
                it.get_friction_combine(),
                it.get_restitution_combine(),
                layers.member_of(),
                layers.accepts(),
                it.is_sensor(),
                it.reports_touches(),
                it.get_one_way().map(floats)
            );
        }
    }
    for joint in world.joints() {
        let (it, (a, b)) = (joint.get(), joint.bodies());
        line!(
            "joint",
            joint.id().to_bits(),
            it.kind(),
            a.map(BodyId::to_bits),
            b.to_bits(),
            it.get_collide()
        );
        line!(
            " ",
            it.get_local_anchors().map(|both| both.map(floats)),
            it.get_local_axis().map(floats),
            it.get_local_axle().map(floats)
        );
        line!(
            " ",
            it.get_length(),
            it.get_limits(),
            it.get_motor(),
            it.get_motor_target(),
            it.get_ratio(),
            it.get_friction(),
            it.get_spring().is_some()
        );
        line!(
            " ",
            it.get_softness(),
            it.get_stiffness(),
            it.get_max_force(),
            it.get_breaking_force(),
            it.get_breaking_torque()
        );
        line!(
            " ",
            joint.angle().map(|angle| format!("{angle:.2}")),
            it.get_pulley_wheels().map(|both| both.map(floats))
        );
    }
    text
}

fn describe_hero<D: Dim>(hero: &Character<D>) -> String {
    let (ground, settings) = (hero.ground().map(|ground| ground.body.to_bits()), hero.settings());
    let state = (hero.body().to_bits(), floats(hero.velocity()), ground, hero.is_crouching());
    format!("character {state:?} {} {}\n", settings.get_height(), settings.get_mass())
}

fn format_1_opens_whole<D: Space>() -> Outcome {
    let expected = std::fs::read_to_string(path::<D>(".txt")).unwrap();
    for ending in ["-scene.world", "-whole.world"] {
        let (mut world, bytes) = (Heap::<D>::new(), std::fs::read(path::<D>(ending)).unwrap());
        let mut hero = world.load_bytes(&bytes)?.characters().next().unwrap();
        assert!(
            (describe(&world) + &describe_hero(&hero)).lines().eq(expected.lines()),
            "{ending}"
        );

        // The hero was in a sensor that had just been removed, and a lift was on its way.
        let lift = world
            .bodies()
            .find(|body| body.kind() == BodyKind::Kinematic && body.id() != hero.body());
        let (lift, bonds) = (lift.unwrap().id(), world.bond_count());
        world.step(DT)?;
        let left = |event: &&Event<D>| matches!(event, Event::SensorLeft(touch) if touch.other(hero.body()).is_some());
        assert_eq!(world.events().iter().filter(left).count(), 1);
        assert_near!(world.body(lift)?.position().get(1), 1.2025, 1e-6);
        assert_eq!(world.bond_count(), bonds);
        // Then the ball comes.
        for _ in 0..40 {
            hero.update(&mut world, CharacterInput::default(), DT)?;
            world.step(DT)?;
        }
        assert!(world.bond_count() < bonds);
    }
    Ok(())
}

/// How the files were made. It refuses to write over one.
#[test]
#[ignore = "it is run once for each format"]
fn write_files() -> Outcome {
    fn write<D: Space>() -> Outcome {
        let mut world = Heap::<D>::new();
        let fair = Fair::before(&mut world, STEP)?;
        for (ending, bytes) in [
            ("-scene.world", fair.save(&world, Saving::scene())),
            ("-whole.world", fair.save(&world, Saving::whole())),
            (".txt", (describe(&world) + &describe_hero(&fair.hero)).into_bytes()),
        ] {
            std::io::Write::write_all(
                &mut std::fs::File::create_new(path::<D>(ending)).unwrap(),
                &bytes,
            )
            .unwrap();
        }
        Ok(())
    }
    write::<ishigaki::D2>().and(write::<ishigaki::D3>())
}

in_2d_and_3d!(format_1_opens_whole);
