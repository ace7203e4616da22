//! Characters. They are kept here, so that a snapshot has them and a step can move them.

use crate::Vector;
use crate::engine::{
    BodyId, BodyKind, BodyRef, Character, CharacterInput, CharacterSettings, Error, Loaded,
    ShapeId, World,
};
use crate::stepping::time_step;
use crate::wire::Wire;
use alloc::vec::Vec;
use core::sync::atomic::{AtomicBool, Ordering::Relaxed};
use ishigaki::math::{Vector as _, max};

/// A character, and what it has been told to do.
struct Steered {
    character: Character,
    capsule: ShapeId,
    orders: Orders,
}

#[derive(Clone, Copy, Default)]
struct Orders {
    /// These hold until the next are given.
    walk: Vector,
    crouch: bool,
    drop_through: bool,
    /// These wait for a step, since a frame may have none, and are then used up.
    jump: f32,
    drops: bool,
}

impl Orders {
    fn input(self) -> CharacterInput {
        let input = CharacterInput::walk(self.walk).crouch(self.crouch).jump(self.jump);
        input.drop_through(self.drop_through || self.drops)
    }

    /// As they are saved: seven little-endian floats. It is part of format 1.
    fn to_bytes(self) -> [[u8; 4]; 7] {
        let Self { walk, crouch, drop_through, jump, drops } = self;
        let [crouch, drop_through, drops] = [crouch, drop_through, drops].map(f32::from);
        [walk.get(0), walk.get(1), walk.get(2), crouch, drop_through, jump, drops]
            .map(f32::to_le_bytes)
    }

    fn from_bytes(bytes: [[u8; 4]; 7]) -> Self {
        let floats @ [.., crouch, drop_through, jump, drops] = bytes.map(f32::from_le_bytes);
        let [crouch, drop_through, drops] = [crouch, drop_through, drops].map(|flag| flag != 0.0);
        Self { walk: Vector::from_fn(|axis| floats[axis]), crouch, drop_through, jump, drops }
    }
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

/// Checks the orders of a character, whatever the kind of its body.
fn check_orders(mut character: Character, world: &mut World, orders: Orders) -> Result<(), Error> {
    // A step of no length only checks: first the input, and last that the body is kinematic.
    match character.update(world, orders.input(), 0.0) {
        Err(Error::Unsupported { .. }) => Ok(()),
        outcome => outcome,
    }
}

/// Refuses a character in a world whose steps are too short for `Character::update`.
fn check_time_step() -> Result<(), Error> {
    if time_step().is_some_and(|dt| dt < 1e-4) {
        let remedy = "create the world with a time_step of 0.0001 or more";
        return Err(Error::unsupported("time_step is too short for a character", remedy));
    }
    Ok(())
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
                steered.character.update(world, steered.orders.input(), dt)?;
            }
            (steered.orders.jump, steered.orders.drops) = (0.0, false);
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

/// The characters of a world, and their orders as bytes.
pub fn save(world: &World) -> (Vec<Character>, Vec<u8>) {
    let (mut characters, mut orders) = (Vec::new(), Vec::new());
    with_all(|all| {
        for steered in all.iter().filter(|steered| world.body(steered.character.body()).is_ok()) {
            characters.push(steered.character);
            orders.extend_from_slice(steered.orders.to_bytes().as_flattened());
        }
    });
    (characters, orders)
}

/// Takes the characters of a `world` that has just been loaded in place of all others. Those that Rust
/// saved have no orders, and may be in any order.
pub fn load(world: &mut World, loaded: &Loaded<'_>) -> Result<(), Error> {
    const INVALID: Error = Error::invalid_bytes("characters");
    let (mut all, mut orders) = (Vec::new(), loaded.host().as_chunks().0.as_chunks().0.iter());
    for character in loaded.characters() {
        let orders = orders.next().copied().map(Orders::from_bytes).unwrap_or_default();
        let Ok(body) = world.body(character.body()) else { continue };
        let (capsule, Err(place)) = (body.first_shape(), place(&all, body.id())) else {
            Err(INVALID)?
        };
        check_orders(character, world, orders).map_err(|_| INVALID)?;
        check_time_step()?;
        all.insert(place, Steered { character, capsule, orders });
    }
    with_all(|old| *old = all);
    note_change();
    Ok(())
}

/// Refuses a shape that a character cannot do without.
pub fn check_removable(shape: ShapeId) -> Result<(), Error> {
    if with_all(|all| all.iter().any(|steered| steered.capsule == shape)) {
        return Err(Error::unsupported("a character needs its capsule", "remove the body"));
    }
    Ok(())
}

/// Refuses a body whose velocity a character sets in every step.
pub fn check_unsteered(body: BodyRef<'_>) -> Result<(), Error> {
    if body.kind() == BodyKind::Kinematic && with_all(|all| place(all, body.id()).is_ok()) {
        let remedy = "use teleport, steer_character or launch_character";
        return Err(Error::unsupported("a character sets its own velocity", remedy));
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
        check_time_step()?;
        let settings = with_options(CharacterSettings::new(wire.get(), wire.get()), wire);
        let mut character = Character::new(world, settings, wire.get::<Option<_>>().unwrap_or_default())?;
        let body = character.body();
        if let Err(error) = read_gravity(&mut character, wire) {
            world.remove_body(body)?;
            Err(error)?;
        }
        let capsule = world.body(body)?.first_shape();
        let steered = Steered { character, capsule, orders: Orders::default() };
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
            let (new, old) = (Orders { walk, crouch, drop_through: drops, jump, drops }, steered.orders);
            check_orders(steered.character, world, new)?;
            if (walk, crouch, drops) != (old.walk, old.crouch, old.drop_through) || jump > 0.0 {
                note_change();
            }
            steered.orders = Orders { jump: max(old.jump, jump), drops: old.drops || drops, ..new };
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
    fn characters() { wire.put_all(save(world).0.iter().map(Character::body)) }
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
