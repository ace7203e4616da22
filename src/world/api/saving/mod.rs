//! Saving a world as bytes, and loading one.
//!
//! | file | job |
//! |---|---|
//! | `options` | what a user chooses, and is told |
//! | `write`, `read` | the scene |
//! | `admission` | whether a world can take some bytes, before it is changed |
//! | `geometry` | hulls and meshes, which may be left out |
//! | `warm` | the warm state, which only the same release reads |
//! | `links` | bonds and open touches, and starting from them with no warm state |

mod admission;
mod geometry;
mod links;
mod options;
mod read;
mod warm;
mod write;

pub use options::{Loaded, Saving};

use crate::format::{SavableJoint, Sections, StoredSettings, Writer};
use crate::{Pipeline, World};
#[cfg(feature = "alloc")]
use alloc::{vec, vec::Vec};
use ishigaki_core::storage::Storage;
use ishigaki_core::{Dim, Error};
use ishigaki_solver::{ImpulseSolver, Preset};

impl<D: Dim, S: Storage> World<D, S> {
    /// All of the world as bytes, to keep or to send. [The manual](crate::manual::saving) has the details.
    ///
    /// ```
    /// use ishigaki::d3::{Body, Shape, World};
    ///
    /// let mut world = World::new();
    /// let ball = world.add_body(Body::dynamic(Shape::ball(0.5)))?;
    /// let mut twin = World::from_bytes(&world.to_bytes())?;
    ///
    /// world.step(1.0 / 60.0)?;
    /// twin.step(1.0 / 60.0)?;
    /// assert_eq!(twin.body(ball)?.position(), world.body(ball)?.position());
    /// # Ok::<(), ishigaki::Error>(())
    /// ```
    ///
    /// A world does not know its [`Character`](crate::Character)s; pass those to [`Saving::characters`].
    #[cfg(feature = "alloc")]
    #[doc(alias = "serialize")]
    pub fn to_bytes(&self) -> Vec<u8> {
        // Only a handle that is left out, or a joint of one's own, can fail.
        self.to_bytes_with(Saving::whole()).unwrap_or_default()
    }

    /// The world that some bytes hold. They may come from anywhere: bad ones get an
    /// [`Error::Unreadable`].
    ///
    /// It gives the world alone. Use [`load_bytes`](Self::load_bytes) to get back saved characters, to learn whether
    /// the load [is exact](Loaded::is_exact), or to supply geometry that was left out.
    #[doc(alias = "deserialize")]
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let mut world = Self::new();
        world.load_in_place(bytes)?;
        Ok(world)
    }
}

impl<D: Dim, S: Storage, P, const TOP_DOWN: bool> World<D, S, P>
where
    P: Pipeline<D, S, Solver = ImpulseSolver<D, S, TOP_DOWN>, Joint: SavableJoint<D>>,
{
    /// [`to_bytes`](Self::to_bytes), with a choice of what is saved. It fails if a handle that is left out is
    /// not this world's, or if a joint of your own cannot be serialized.
    #[cfg(feature = "alloc")]
    pub fn to_bytes_with(&self, saving: Saving<'_, D>) -> Result<Vec<u8>, Error> {
        let mut bytes = vec![0; self.likely_bytes(saving)];
        loop {
            match self.write_bytes(&mut bytes, saving) {
                Err(Error::BufferTooShort { needed, .. }) => bytes = vec![0; needed],
                written => {
                    bytes.truncate(written?);
                    bytes.shrink_to_fit();
                    return Ok(bytes);
                }
            }
        }
    }

    /// Writes the world to the start of a `buffer`, with no heap, and returns how many bytes that took.
    /// If they do not fit, [`Error::BufferTooShort`] says how many there are.
    ///
    /// ```
    /// use ishigaki::d2::{Body, FixedWorld, Saving, Shape};
    ///
    /// let mut world = FixedWorld::<4, 8>::new();
    /// let ball = world.add_body(Body::dynamic(Shape::ball(0.5)))?;
    /// let mut buffer = [0; 1024];
    /// let len = world.write_bytes(&mut buffer, Saving::whole())?;
    ///
    /// world.remove_body(ball)?;
    /// world.load_bytes(&buffer[..len])?;
    /// assert!(world.body(ball).is_ok());
    /// # Ok::<(), ishigaki::Error>(())
    /// ```
    pub fn write_bytes(&self, buffer: &mut [u8], saving: Saving<'_, D>) -> Result<usize, Error> {
        for handle in saving.left_out {
            self.solid(*handle)?.geometry().ok_or(Error::GeometryNotFound)?;
        }
        let mut writer = Writer::new(buffer, D::AXES);
        self.write_scene(&mut writer, saving, self.preset() != Preset::Substep);
        writer.next_section();
        if saving.has_warm_state {
            self.write_warm_state(&mut writer);
        }
        writer.finish()
    }

    /// Becomes the world that some bytes hold, ids and settings included. On fixed storage it needs no heap.
    /// Geometry that the bytes [leave out](Saving::without_geometry) is taken from this world.
    ///
    /// An error leaves the world as it was, with one exception. Fixed storage has no room for a second
    /// world, so bytes that were forged, with a good checksum and [invalid](crate::Unreadable::Invalid)
    /// content, may leave it empty.
    pub fn load_bytes<'a>(&mut self, bytes: &'a [u8]) -> Result<Loaded<'a, D>, Error>
    where
        P: Pipeline<D, S, BroadPhase: Clone, NarrowPhase: Clone>,
    {
        if S::IS_GROWABLE { self.load_beside(bytes) } else { self.load_in_place(bytes) }
    }

    /// Apart, so that fixed storage never has a second world on the stack.
    #[inline(never)]
    fn load_beside<'a>(&mut self, bytes: &'a [u8]) -> Result<Loaded<'a, D>, Error>
    where
        P: Pipeline<D, S, BroadPhase: Clone, NarrowPhase: Clone>,
    {
        let (broadphase, narrowphase) = (&self.collision.broadphase, &self.collision.narrowphase);
        let mut world =
            Self::with_stages(broadphase.clone(), narrowphase.clone(), self.solver.clone());
        world.collision.remove_proxies(self.scene.shapes.slots());
        world.scene.shapes.geometries.clone_from(&self.scene.shapes.geometries);
        let loaded = world.load_in_place(bytes)?;
        *self = world;
        Ok(loaded)
    }

    fn load_in_place<'a>(&mut self, bytes: &'a [u8]) -> Result<Loaded<'a, D>, Error> {
        let sections = Sections::open(bytes, D::AXES)?;
        let mut section = sections.settings;
        let settings: StoredSettings<D> = section.read()?;
        section.finish()?;
        let warm = Self::usable_warm_state(sections.warm);
        self.admit_bytes(&sections, &settings, warm, TOP_DOWN)?;
        let loaded = Loaded::new(&sections, settings.length_unit, warm.is_some())?;

        self.reset();
        self.solver.load_preset(if settings.top_down { Preset::TopDown } else { Preset::Substep });
        let outcome = self.read_scene(&sections, &settings).and_then(|()| match warm {
            Some(warm) => self.read_warm_state(warm),
            None => self.start_cold(&sections),
        });
        if outcome.is_err() {
            self.reset();
            self.scene.shapes.geometries.truncate(0);
        } else if !P::HAS_SLEEP {
            let mut cursor = 0;
            while let Some(body) = self.scene.bodies.living.next(&mut cursor) {
                if self.scene.bodies.is_sleeper(body) {
                    self.wake(body);
                }
            }
        }
        outcome.map(|()| loaded)
    }
}
