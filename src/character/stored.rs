//! A character, as format 1 of a saved world holds it. The order of fields is the format, and must never change.

use super::pushing::Load;
use super::{Character, CharacterSettings, Ground};
use crate::format::Id;
use crate::limits::Limits;
use ishigaki_core::stored::Vector;
use ishigaki_core::{Dim, Error};
use serde::{Deserialize, Serialize};

/// The fields are those of [`Character`].
#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub struct StoredCharacter<D: Dim> {
    body: Id,
    shape: Id,
    /// Height, radius, crouch height, step height, steepest slope, mass, acceleration, and that in the air.
    settings: [f32; 8],
    gravity: Option<Vector<D::Vector>>,
    velocity: Vector<D::Vector>,
    frame: Vector<D::Vector>,
    destination: Vector<D::Vector>,
    ground: Option<StoredGround<D>>,
    /// The support, and the velocity.
    load: Option<[Vector<D::Vector>; 2]>,
    thrown: [Option<Id>; 4],
    is_crouching: bool,
    is_crushed: bool,
    drops: bool,
}

/// The fields are those of [`Ground`].
#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
struct StoredGround<D: Dim> {
    body: Id,
    shape: Id,
    point: Vector<D::Vector>,
    normal: Vector<D::Vector>,
    velocity: Vector<D::Vector>,
    angular_velocity: Vector<D::Angular>,
    is_firm: bool,
}

impl<D: Dim> StoredCharacter<D> {
    pub fn new(character: &Character<D>) -> Self {
        let settings = &character.settings;
        Self {
            body: character.body.into(),
            shape: character.shape.into(),
            settings: [
                settings.height,
                settings.radius,
                settings.crouch_height,
                settings.step_height,
                settings.max_slope,
                settings.mass,
                settings.acceleration,
                settings.air_acceleration,
            ],
            gravity: character.gravity.map(Vector),
            velocity: Vector(character.velocity),
            frame: Vector(character.frame),
            destination: Vector(character.destination),
            ground: character.ground.map(|ground| StoredGround {
                body: ground.body.into(),
                shape: ground.shape.into(),
                point: Vector(ground.point),
                normal: Vector(ground.normal),
                velocity: Vector(ground.velocity),
                angular_velocity: Vector(ground.angular_velocity),
                is_firm: ground.is_firm,
            }),
            load: character.load.map(|load| [load.support, load.velocity].map(Vector)),
            thrown: character.thrown.map(|body| body.map(Id::from)),
            is_crouching: character.is_crouching,
            is_crushed: character.is_crushed,
            drops: character.drops,
        }
    }

    /// The character in a world of this `length_unit`, if its numbers are valid.
    pub fn load(self, length_unit: f32) -> Result<Character<D>, Error> {
        let [height, radius, crouch_height, step_height, max_slope, mass, on_ground, in_air] =
            self.settings;
        let settings = CharacterSettings::new(height, radius)
            .crouch_height(crouch_height)
            .step_height(step_height)
            .max_slope(max_slope)
            .mass(mass)
            .acceleration(on_ground)
            .air_acceleration(in_air);
        settings.check(length_unit)?;
        let limits = Limits { unit: length_unit };
        let checked =
            |Vector(vector): Vector<D::Vector>| limits.checked_loaded("character", vector);
        let ground = |ground: StoredGround<D>| {
            Error::check_unit("character's ground", ground.normal.0)?;
            Ok::<_, Error>(Ground {
                body: ground.body.into(),
                shape: ground.shape.into(),
                point: checked(ground.point)?,
                normal: ground.normal.0,
                velocity: checked(ground.velocity)?,
                angular_velocity: limits.checked_loaded("character", ground.angular_velocity.0)?,
                is_firm: ground.is_firm,
            })
        };
        let load = |[Vector(support), velocity]: [Vector<D::Vector>; 2]| {
            Error::check_vector("character", support, f32::MAX)?;
            Ok::<_, Error>(Load { support, velocity: checked(velocity)? })
        };
        let mut character = Character {
            body: self.body.into(),
            shape: self.shape.into(),
            length_unit,
            settings,
            gravity: None,
            velocity: checked(self.velocity)?,
            frame: checked(self.frame)?,
            destination: checked(self.destination)?,
            ground: self.ground.map(ground).transpose()?,
            load: self.load.map(load).transpose()?,
            thrown: self.thrown.map(|body| body.map(Id::into)),
            is_crouching: self.is_crouching,
            is_crushed: self.is_crushed,
            drops: self.drops,
        };
        character.set_gravity(self.gravity.map(|gravity| gravity.0))?;
        Ok(character)
    }
}
