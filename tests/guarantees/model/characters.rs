//! The calls on characters.

use super::calls::{Caller, UNSUPPORTED};
use super::space::Space;
use ishigaki::math::Vector;
use ishigaki::{BodyKind, Character, CharacterInput, CharacterSettings, Error, Storage};

/// How many are steered. The oldest is then left to itself.
const CHARACTERS: usize = 2;

impl<D: Space, S: Storage> Caller<'_, D, S> {
    pub fn edit_characters(&mut self) -> Result<(), Error> {
        let (verb, count) = (self.input.below(16), self.ledger.characters.len());
        if verb == 0 || count == 0 {
            return self.add_character();
        }
        let at = self.input.below(count);
        let before @ (mut character, shape) = self.ledger.characters[at];
        let body = character.body();
        let kind = self.ledger.bodies.iter().find(|entry| entry.0 == body).map(|entry| entry.1);
        if verb > 2 {
            self.foresee(kind.is_none(), Error::BodyNotFound);
            self.foresee(self.ledger.gone_shapes.contains(&shape), Error::ShapeNotFound);
            self.foresee(kind.is_some_and(|kind| kind != BodyKind::Kinematic), UNSUPPORTED);
        }
        let answer = match verb {
            1 => character.launch(self.input.vector(8.0)),
            2 => character.set_gravity((!self.input.one_in(3)).then(|| self.input.vector(10.0))),
            3 => {
                let settings = self.settings();
                character.set_settings(self.world, settings)
            }
            _ => self.update(&mut character),
        };
        assert!(answer.is_ok() || character == before.0, "{answer:?} changed the character");
        answer?;
        assert!(character.velocity().length().is_finite(), "{character:?} is not finite");
        self.ledger.characters[at].0 = character;
        // It gives its body a capsule as it crouches, stands or is resized.
        for entry in self.ledger.shapes.iter_mut().filter(|entry| entry.0 == shape) {
            entry.2 = self.world.collider(shape)?.shape();
        }
        // Half of the updates are followed by their step, as in a game.
        if verb >= 10 { self.step_by(1.0 / 60.0) } else { Ok(()) }
    }

    fn settings(&mut self) -> CharacterSettings {
        let input = &mut self.input;
        let radius = input.positive(0.3);
        let settings = CharacterSettings::new(2.0 * radius + input.size(), radius);
        match input.below(6) {
            0 => settings.mass(input.positive(200.0)),
            1 => settings.max_slope(input.positive(1.4)).step_height(0.0),
            2 => settings.acceleration(input.positive(50.0)).air_acceleration(0.0),
            3 => settings.crouch_height(2.0 * radius),
            _ => settings,
        }
    }

    fn add_character(&mut self) -> Result<(), Error> {
        let (settings, feet) = (self.settings(), self.input.vector(1.0));
        self.room_for_body()?;
        let character = Character::new(self.world, settings, feet)?;
        let shape = self.world.body(character.body())?.first_shape();
        self.note_body(character.body(), BodyKind::Kinematic, self.world.collider(shape)?.shape());
        if self.ledger.characters.len() == CHARACTERS {
            self.ledger.characters.remove(0);
        }
        self.ledger.characters.push((character, shape));
        Ok(())
    }

    fn update(&mut self, character: &mut Character<D>) -> Result<(), Error> {
        let input = &mut self.input;
        let walk = CharacterInput::walk(input.vector(5.0));
        let jump = if input.one_in(4) { input.positive(6.0) } else { 0.0 };
        let wish = walk.jump(jump).crouch(input.one_in(4)).drop_through(input.one_in(4));
        let dt = input.dt(&[0.0, 1e-4, 1e-3, 0.1, 0.7]);
        character.update(self.world, wish, dt)?;
        if dt > 0.0 && !self.world.body(character.body())?.is_set_aside() {
            self.ledger.cancel_target(character.body());
        }
        let ground = character.ground().filter(|_| dt > 0.0);
        assert!(ground.is_none_or(|ground| (ground.normal.length() - 1.0).abs() < 1e-3));
        Ok(())
    }
}
