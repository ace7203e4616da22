//! Characters. They are kept here, so that a snapshot has them and a step can move them.

use crate::Vector;
use crate::engine::{
    BodyId, BodyKind, Character, CharacterInput, CharacterSettings, Error, ShapeId, World,
};
use crate::wire::Wire;
use alloc::vec::Vec;
use core::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// A character, and what it has been told to do.
struct Steered {
    character: Character,
    capsule: ShapeId,
    /// It holds until the next is given.
    input: CharacterInput,
    /// These wait for a step, since a frame may have none, and are then used up.
    jump: f32,
    drops: bool,
}

/// By ascending id of their bodies. Those whose body is gone stay until the next step.
static mut CHARACTERS: Vec<Steered> = Vec::new();
/// Whether a character, or what may be around one, has been changed since the last step.
static IS_DUE: AtomicBool = AtomicBool::new(false);

/// Notes a change that may set a character moving, though it wakes no body.
pub fn note_change() {
    IS_DUE.store(true, Relaxed);
}

fn with_all<T>(action: impl FnOnce(&mut Vec<Steered>) -> T) -> T {
    let all = &raw mut CHARACTERS;
    // SAFETY: the module has one thread, and no action calls this again.
    action(unsafe { &mut *all })
}

#[inline(never)]
fn place(all: &[Steered], body: BodyId) -> Result<usize, usize> {
    all.binary_search_by_key(&body, |steered| steered.character.body())
}

/// Calls `action` with the character whose body is the next argument.
fn with_character(
    world: &mut World,
    wire: &mut Wire,
    action: fn(&mut Steered, &mut World, &mut Wire) -> Result<(), Error>,
) -> Result<(), Error> {
    const NO_CHARACTER: Error =
        Error::unsupported("the body is not a character", "make one with add_character");
    let body = world.body(wire.get())?.id();
    with_all(|all| {
        let place = place(all, body).map_err(|_| NO_CHARACTER)?;
        action(&mut all[place], world, wire)
    })
}

/// Plans the move of every character for a step of `dt` seconds. One whose body has been given
/// another kind waits until that is kinematic again.
pub fn update_all(world: &mut World, dt: f32) -> Result<(), Error> {
    if dt == 0.0 {
        return Ok(());
    }
    with_all(|all| {
        all.retain(|steered| world.body(steered.character.body()).is_ok());
        for steered in all {
            if world.body(steered.character.body())?.kind() == BodyKind::Kinematic {
                let mut input = steered.input.jump(steered.jump);
                if steered.drops {
                    input = input.drop_through(true);
                }
                steered.character.update(world, input, dt)?;
            }
            (steered.jump, steered.drops) = (0.0, false);
        }
        IS_DUE.store(false, Relaxed);
        Ok(())
    })
}

/// Whether a character may start to move in the next step, though no body is awake.
pub fn any_is_due(world: &World) -> bool {
    IS_DUE.load(Relaxed)
        && with_all(|all| all.iter().any(|steered| world.body(steered.character.body()).is_ok()))
}

/// Refuses a shape that a character cannot do without.
pub fn check_removable(shape: ShapeId) -> Result<(), Error> {
    if with_all(|all| all.iter().any(|steered| steered.capsule == shape)) {
        return Err(Error::unsupported("a character needs its capsule", "remove the body"));
    }
    Ok(())
}

/// `settings`, with the options that were given.
#[inline(never)]
fn with_options(mut settings: CharacterSettings, wire: &mut Wire) -> CharacterSettings {
    options!(wire, settings: crouch_height, step_height, max_slope, mass, acceleration, air_acceleration);
    settings
}

/// Gives a character the gravity that was given, if any was.
fn read_gravity(character: &mut Character, wire: &mut Wire) -> Result<(), Error> {
    wire.get::<Option<_>>().map_or(Ok(()), |gravity| character.set_gravity(gravity))
}

exports! { |world, wire|
    fn add_character() {
        let settings = with_options(CharacterSettings::new(wire.get(), wire.get()), wire);
        let mut character = Character::new(world, settings, wire.get::<Option<_>>().unwrap_or_default())?;
        let body = character.body();
        if let Err(error) = read_gravity(&mut character, wire) {
            world.remove_body(body)?;
            Err(error)?;
        }
        let (capsule, input) = (world.body(body)?.first_shape(), CharacterInput::default());
        let steered = Steered { character, capsule, input, jump: 0.0, drops: false };
        with_all(|all| all.insert(place(all, body).unwrap_or_else(|place| place), steered));
        wire.put(body);
        note_change();
    }
    fn update_character() {
        with_character(world, wire, |steered, world, wire| {
            let (mut character, old) = (steered.character, steered.character.settings());
            let height = wire.get::<Option<_>>().unwrap_or(old.get_height());
            let settings = CharacterSettings::new(height, wire.get::<Option<_>>().unwrap_or(old.get_radius()))
                .crouch_height(old.get_crouch_height())
                .step_height(old.get_step_height())
                .max_slope(old.get_max_slope())
                .mass(old.get_mass())
                .acceleration(old.get_acceleration())
                .air_acceleration(old.get_air_acceleration());
            let settings = with_options(settings, wire);
            read_gravity(&mut character, wire)?;
            character.set_settings(world, settings)?;
            steered.character = character;
            note_change();
            Ok(())
        })?
    }
    fn steer_character() {
        with_character(world, wire, |steered, world, wire| {
            let walk: Vector = wire.get::<Option<_>>().unwrap_or_default();
            let jump = wire.get::<Option<_>>().unwrap_or(0.0);
            let [crouch, drops] = [(); 2].map(|()| wire.get::<Option<_>>().unwrap_or(false));
            let input = CharacterInput::walk(walk).crouch(crouch).drop_through(drops);
            // A step of no length only checks the input.
            steered.character.update(world, input.jump(jump), 0.0)?;
            if input != steered.input || jump > 0.0 {
                note_change();
            }
            steered.jump = ishigaki::math::max(steered.jump, jump);
            (steered.input, steered.drops) = (input, steered.drops || drops);
            Ok(())
        })?
    }
    fn launch_character() {
        with_character(world, wire, |steered, _, wire| {
            steered.character.launch(wire.get())?;
            note_change();
            Ok(())
        })?
    }
    fn character() {
        with_character(world, wire, |Steered { character, .. }, _, wire| {
            wire.put(character.velocity()).put([character.is_crouching(), character.is_crushed()]);
            wire.put(character.ground().is_some());
            if let Some(ground) = character.ground() {
                wire.put(ground.body).put(ground.shape).put([ground.point, ground.normal, ground.velocity]);
                wire.put(ground.angular_velocity);
            }
            Ok(())
        })?
    }
}
