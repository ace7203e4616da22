//! A character controller. It keeps nothing in the world but a kinematic body.
//!
//! | file | job |
//! |---|---|
//! | `update` | one step, from top to bottom |
//! | `overlaps`, `gliding`, `walking` | getting out of things; flying and being carried; moving over the ground |
//! | `pushing` | trading momentum with dynamic bodies |
//! | `ground` | what can be stood on |
//! | `probe`, `forecast` | what is in the way, and where it will be |
//! | `capsule`, `planes` | a sweep against one shape; clipping a motion |
//! | `settings`, `input` | what a user gives |
//! | `stored` | what is saved |

mod capsule;
mod forecast;
mod gliding;
mod ground;
mod input;
mod overlaps;
mod planes;
mod probe;
mod pushing;
mod settings;
mod stored;
mod update;
mod walking;

pub use ground::Ground;
pub use input::CharacterInput;
pub use settings::CharacterSettings;
pub(crate) use stored::StoredCharacter;

use crate::limits::GREATEST_GRAVITY;
use crate::{Body, BodyKind, BodyRef, Collider, Pipeline, World};
use capsule::body_shape;
use ishigaki_core::math::{Rotation, Vector, atan2};
use ishigaki_core::storage::Storage;
use ishigaki_core::{BodyId, Dim, Error, Pose, ShapeId};
use pushing::{Load, Thrown};

/// A body that leans by less than this, in radians, is upright but for rounding.
const LEAN: f32 = 1e-5;

/// An upright capsule that walks, jumps, crouches, climbs steps, rides platforms and pushes things.
///
/// It is a plain value that steers one kinematic body, whose origin is at its feet. To roll back, keep a
/// copy of it with each [`Snapshot`](crate::Snapshot). [The manual](crate::manual::character) has the details.
///
/// ```
/// use ishigaki::d3::{Body, Character, CharacterInput, CharacterSettings, Shape, Vec3, World};
///
/// let mut world = World::new();
/// world.add_body(Body::fixed(Shape::half_space(Vec3::Y)))?;
/// world.add_body(Body::fixed(Shape::cuboid(Vec3::new(2.0, 0.2, 2.0))).at(Vec3::X * 3.0))?;
///
/// let mut hero = Character::new(&mut world, CharacterSettings::new(1.8, 0.3), Vec3::ZERO)?;
/// for _ in 0..60 {
///     hero.update(&mut world, CharacterInput::walk(Vec3::X * 3.0), 1.0 / 60.0)?;
///     world.step(1.0 / 60.0)?;
/// }
/// // He has stepped up onto the slab.
/// assert!(hero.ground().is_some());
/// assert!((world.body(hero.body())?.position().y - 0.2).abs() < 1e-3);
/// # Ok::<(), ishigaki::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Character<D: Dim> {
    body: BodyId,
    shape: ShapeId,
    /// That of its world, which cannot change while the body is in it.
    length_unit: f32,
    settings: CharacterSettings,
    gravity: Option<D::Vector>,
    velocity: D::Vector,
    /// The velocity of the ground that it last stood on. It walks and steers relative to that.
    frame: D::Vector,
    /// Where its last update sent its feet.
    destination: D::Vector,
    ground: Option<Ground<D>>,
    load: Option<Load<D::Vector>>,
    thrown: Thrown,
    is_crouching: bool,
    is_crushed: bool,
    /// Whether it is on its way through a one-way shape.
    drops: bool,
}

impl<D: Dim> Character<D> {
    /// Adds its body to a world, upright and with its feet at `position`. It finds its ground, and gets out
    /// of what it overlaps, in its first [`update`](Self::update). Settings that are out of range are refused.
    pub fn new<S: Storage, P: Pipeline<D, S>>(
        world: &mut World<D, S, P>,
        settings: CharacterSettings,
        position: D::Vector,
    ) -> Result<Self, Error> {
        settings.check(world.length_unit())?;
        let (shape, pose) = body_shape(&settings, settings.height);
        let unturned = D::Rotation::IDENTITY;
        let rotation = upright::<D>(unturned, world.gravity()).unwrap_or(unturned);
        // With friction, it would drag along what it brushes past with no limit of force.
        let body = Body::kinematic(Collider::new(shape).posed(pose).friction(0.0));
        let body = world.add_body(body.lock_rotation(true).posed(Pose { position, rotation }))?;
        Ok(Self {
            body,
            shape: world.body(body)?.first_shape(),
            length_unit: world.length_unit(),
            settings,
            gravity: None,
            velocity: D::Vector::ZERO,
            frame: D::Vector::ZERO,
            destination: position,
            ground: None,
            load: None,
            thrown: Thrown::default(),
            is_crouching: false,
            is_crushed: false,
            drops: false,
        })
    }

    /// Its body, which events and queries name. Use that to read or interpolate its position, to teleport
    /// it, to give its collider [`Layers`](crate::Layers), and to remove it.
    pub fn body(&self) -> BodyId {
        self.body
    }

    /// What it stands on. There is none in the air, or on a slope that is too steep.
    pub fn ground(&self) -> Option<Ground<D>> {
        self.ground
    }

    /// The velocity that it would fly on with. On the ground, that is the ground's plus its own level one.
    /// Its body's velocity has the climbing of slopes and steps too.
    pub fn velocity(&self) -> D::Vector {
        self.velocity
    }

    /// Whether it is crouching, by choice or for want of room.
    pub fn is_crouching(&self) -> bool {
        self.is_crouching
    }

    /// Whether it is in something that it cannot get out of, as under a press. What then happens is for
    /// the game to say: the press goes through it, and it goes through no fixed shape.
    pub fn is_crushed(&self) -> bool {
        self.is_crushed
    }

    /// Takes it off the ground with this velocity: for a double jump, a springboard or a blast. After a
    /// teleport, launch it at zero to stop it.
    pub fn launch(&mut self, velocity: D::Vector) -> Result<(), Error> {
        input::check_velocity("velocity", velocity, self.length_unit)?;
        (self.velocity, self.ground) = (velocity, None);
        Ok(())
    }

    /// Its own gravity, if it has one.
    pub fn gravity(&self) -> Option<D::Vector> {
        self.gravity
    }

    /// Gives it a gravity of its own, or with `None` the world's. That may point anywhere, and change in
    /// every step. It turns about its middle to stand against it, and with no gravity stays as it is.
    pub fn set_gravity(&mut self, gravity: Option<D::Vector>) -> Result<(), Error> {
        let limit = GREATEST_GRAVITY * self.length_unit;
        gravity.map_or(Ok(()), |gravity| Error::check_vector("gravity", gravity, limit))?;
        self.gravity = gravity;
        Ok(())
    }

    /// Its settings, to read or to change and pass to [`set_settings`](Self::set_settings).
    pub fn settings(&self) -> CharacterSettings {
        self.settings
    }

    /// Changes its settings. It grows from its feet, whether or not there is room.
    pub fn set_settings<S: Storage, P: Pipeline<D, S>>(
        &mut self,
        world: &mut World<D, S, P>,
        settings: CharacterSettings,
    ) -> Result<(), Error> {
        settings.check(world.length_unit())?;
        self.checked_body(world)?;
        let changed = Self { settings, ..*self };
        changed.reshape(world)?;
        *self = changed;
        Ok(())
    }

    /// How tall it is now.
    fn height(&self) -> f32 {
        if self.is_crouching { self.settings.crouch_height } else { self.settings.height }
    }

    /// Gives its body the size that it has now.
    fn reshape<S: Storage, P: Pipeline<D, S>>(
        &self,
        world: &mut World<D, S, P>,
    ) -> Result<(), Error> {
        let (shape, pose) = body_shape(&self.settings, self.height());
        world.set_collider(self.shape, world.collider(self.shape)?.with_shape(shape).posed(pose))
    }

    fn checked_body<'a, S: Storage, P: Pipeline<D, S>>(
        &self,
        world: &'a World<D, S, P>,
    ) -> Result<BodyRef<'a, D, S, P>, Error> {
        let body = world.body(self.body)?;
        if world.body_of(self.shape)? != self.body {
            Err(Error::ShapeNotFound)
        } else if body.kind() != BodyKind::Kinematic {
            Err(Error::unsupported("a character's body must be kinematic", "set its kind back"))
        } else {
            Ok(body)
        }
    }
}

/// A `rotation` turned the short way until its y axis is against `gravity`, unless it need not turn.
fn upright<D: Dim>(rotation: D::Rotation, gravity: D::Vector) -> Option<D::Rotation> {
    let (from, to) = (rotation.axes()[1], -gravity.direction()?);
    let (sine, cosine) = (D::cross(from, to), from.dot(to));
    // Upside down, any axis will do.
    let axis = if sine.length() > LEAN { sine } else { D::cross(from, D::perpendicular(from)) };
    let angle = Some(atan2(sine.length(), cosine)).filter(|&angle| angle > LEAN)?;
    Some(rotation.turned(axis.direction()? * angle))
}
