//! What a user chooses in saving, and is told on loading.

use crate::Character;
use crate::character::StoredCharacter;
use crate::format::{Section, Sections};
use ishigaki_core::{Dim, Error, Shape};

/// What to [save](crate::World::to_bytes_with).
///
/// ```
/// use ishigaki::d2::{Character, CharacterSettings, Saving, Vec2, World};
///
/// let mut world = World::new();
/// let hero = Character::new(&mut world, CharacterSettings::new(1.8, 0.3), Vec2::ZERO)?;
/// let bytes = world.to_bytes_with(Saving::scene().characters(&[hero]))?;
///
/// let mut resumed = World::new();
/// assert!(resumed.load_bytes(&bytes)?.characters().eq([hero]));
/// # Ok::<(), ishigaki::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Saving<'a, D: Dim> {
    pub(super) has_warm_state: bool,
    pub(super) left_out: &'a [Shape<D>],
    pub(super) characters: &'a [Character<D>],
    pub(super) host: &'a [u8],
}

impl<'a, D: Dim> Saving<'a, D> {
    /// The scene and the solver's warm state. In the same release, a world that is loaded from them
    /// goes on with the same bits.
    pub const fn whole() -> Self {
        Self { has_warm_state: true, left_out: &[], characters: &[], host: &[] }
    }

    /// The scene alone, which is several times smaller. A world that is loaded from it finds its
    /// contacts and their forces anew, so it goes on alike, but not with the same bits.
    pub const fn scene() -> Self {
        Self { has_warm_state: false, ..Self::whole() }
    }

    /// Leaves out the data of these handles, such as a level. The world that
    /// [loads](crate::World::load_bytes) the bytes must have the same geometry under the same index,
    /// as it does if both added theirs in the same order.
    pub const fn without_geometry(self, left_out: &'a [Shape<D>]) -> Self {
        Self { left_out, ..self }
    }

    /// Saves these too, for [`Loaded::characters`] to give back.
    pub const fn characters(self, characters: &'a [Character<D>]) -> Self {
        Self { characters, ..self }
    }

    /// What the npm package keeps beside the world.
    #[doc(hidden)]
    pub const fn host(self, host: &'a [u8]) -> Self {
        Self { host, ..self }
    }
}

/// What [`load_bytes`](crate::World::load_bytes) found beside the world.
#[derive(Clone, Copy)]
pub struct Loaded<'a, D: Dim> {
    is_exact: bool,
    length_unit: f32,
    characters: Section<'a>,
    host: &'a [u8],
    dimension: D,
}

impl<'a, D: Dim> Loaded<'a, D> {
    pub(super) fn new(
        sections: &Sections<'a>,
        length_unit: f32,
        is_exact: bool,
    ) -> Result<Self, Error> {
        let (characters, host) = (sections.characters, sections.host.bytes);
        characters.each(|_, stored: StoredCharacter<D>| stored.load(length_unit).map(drop))?;
        Ok(Self { is_exact, length_unit, characters, host, dimension: D::default() })
    }

    /// Whether the world goes on with the same bits as the one that was saved. It does not if the bytes
    /// hold the scene alone, or are from another release, or from a pipeline that steps differently.
    /// Peers in lockstep should check this.
    pub fn is_exact(&self) -> bool {
        self.is_exact
    }

    /// The characters that were [saved](Saving::characters), in their order.
    pub fn characters(&self) -> impl Iterator<Item = Character<D>> + use<'a, D> {
        let (mut section, unit) = (self.characters, self.length_unit);
        // All have been checked.
        (0..section.count)
            .map_while(move |_| section.read::<StoredCharacter<D>>().ok()?.load(unit).ok())
    }

    /// See [`Saving::host`].
    #[doc(hidden)]
    pub fn host(&self) -> &'a [u8] {
        self.host
    }
}

impl<D: Dim> core::fmt::Debug for Loaded<'_, D> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Loaded")
            .field("dimension", &self.dimension)
            .field("is_exact", &self.is_exact)
            .field("characters", &self.characters.count)
            .finish()
    }
}
