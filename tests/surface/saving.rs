//! Saving a world as bytes, and loading it.

use crate::{DT, Outcome};
use ishigaki::d2::{
    Body, Character, CharacterSettings, Error, FixedWorld, Loaded, Saving, Shape, Unreadable, Vec2,
    World,
};

#[test]
fn a_world_is_saved_and_loaded() -> Outcome {
    let corners = [Vec2::ZERO, Vec2::X, Vec2::Y];
    let mut world = World::new();
    let wedge = world.add_hull(&corners)?;
    let body = world.add_body(Body::dynamic(wedge).tag(5))?;
    let hero = Character::new(&mut world, CharacterSettings::new(1.8, 0.3), Vec2::X * 9.0)?;

    let bytes: Vec<u8> = world.to_bytes();
    let mut twin: World = World::from_bytes(&bytes)?;
    assert_eq!(twin.geometries().collect::<Vec<Shape>>(), [wedge]);
    world.step(DT)?;
    twin.step(DT)?;
    assert_eq!(twin.state_hash(), world.state_hash());

    let (level, heroes) = ([wedge], [hero]);
    let saving: Saving<'_> = Saving::scene().without_geometry(&level).characters(&heroes);
    let bytes: Vec<u8> = world.to_bytes_with(saving)?;
    let mut fixed = FixedWorld::<4, 8, 0, 4, 4, 1, 256>::new();
    let missing = fixed.load_bytes(&bytes).unwrap_err();
    assert!(matches!(missing, Error::Unreadable(Unreadable::MissingGeometry { index: 0u32, .. })));
    fixed.add_hull(&corners)?;
    let loaded: Loaded<'_> = fixed.load_bytes(&bytes)?;
    assert!(!loaded.is_exact() && loaded.characters().eq(heroes));
    assert_eq!(fixed.body(body)?.tag(), 5);

    let Err(Error::BufferTooShort { needed, .. }) = fixed.write_bytes(&mut [], Saving::whole())
    else {
        panic!("an empty buffer is too short");
    };
    let mut buffer = vec![0u8; needed];
    assert_eq!(fixed.write_bytes(&mut buffer, Saving::whole())?, needed);
    assert!(world.load_bytes(&buffer)?.is_exact());
    Ok(())
}

#[test]
fn bad_bytes_say_why() {
    fn is_savable<J: ishigaki::stages::SavableJoint<ishigaki::D2>>() {}
    is_savable::<ishigaki::d2::Joint>();
    is_savable::<ishigaki::stages::NoJoint>();

    let bytes = ishigaki::d3::World::new().to_bytes_with(ishigaki::d3::Saving::whole()).unwrap();
    let damaged = [&bytes[..bytes.len() - 1], &[!bytes[bytes.len() - 1]]].concat();
    for (bytes, why) in [
        (&b"{}"[..], Unreadable::NotAWorld),
        (&bytes[..30], Unreadable::Truncated),
        (&damaged, Unreadable::Damaged),
        (&bytes, Unreadable::OtherDimension),
    ] {
        assert_eq!(World::from_bytes(bytes).unwrap_err(), Error::Unreadable(why));
        assert!(!matches!(why, Unreadable::Newer | Unreadable::Invalid { what: "", .. }));
    }
}
