//! Switching collision off for one pair of bodies.

use crate::world::scene::{BodyIndex, Walk};
use crate::{BodyKind, Pipeline, World};
use ishigaki_core::storage::Storage;
use ishigaki_core::{BodyId, Dim, Error};

impl<D: Dim, S: Storage, P: Pipeline<D, S>> World<D, S, P> {
    /// Switches collision between two bodies off, or on again. While it is off they pass through each
    /// other, and have no touch events, sensor events or mortar; queries still find both. It lasts
    /// until either is removed. Switching it on does not override their layers, or a joint.
    ///
    /// On fixed storage, each pair that is off takes one of the `EXCLUSIONS` capacity, which is 0 unless it
    /// is given. The same body twice is refused.
    ///
    /// ```
    /// use ishigaki::d2::{Body, Shape, Vec2, World};
    ///
    /// let mut world = World::new();
    /// let archer = world.add_body(Body::dynamic(Shape::capsule(0.6, 0.3)))?;
    /// let arrow = world.add_body(Body::dynamic(Shape::ball(0.02)).velocity(Vec2::X * 50.0))?;
    /// world.set_pair_collides(archer, arrow, false)?;
    /// world.step(1.0 / 60.0)?;
    /// assert_eq!(world.body(archer)?.velocity().x, 0.0);
    /// # Ok::<(), ishigaki::Error>(())
    /// ```
    #[doc(alias = "ignore_collision")]
    pub fn set_pair_collides(&mut self, a: BodyId, b: BodyId, collides: bool) -> Result<(), Error> {
        let bodies @ [a, b] = self.find_two_bodies(a, b)?;
        if self.scene.set_excluded(bodies, !collides)? {
            // The ground has a pair with every brick, so go through those of a body that moves.
            let body = if self.scene.bodies.records[a].kind == BodyKind::Fixed { b } else { a };
            // Contacts wake their bodies as they come and go.
            let mut shapes = self.scene.shapes_of(body).detach();
            while let Some(shape) = shapes.next(&self.scene) {
                self.pairing().drop_forbidden_pairs(shape);
            }
        }
        Ok(())
    }

    /// False if [`set_pair_collides`](Self::set_pair_collides) has switched off collision between two
    /// bodies. It does not look at their layers or joints.
    pub fn pair_collides(&self, a: BodyId, b: BodyId) -> Result<bool, Error> {
        Ok(!self.scene.is_excluded(self.find_two_bodies(a, b)?))
    }

    fn find_two_bodies(&self, a: BodyId, b: BodyId) -> Result<[BodyIndex; 2], Error> {
        let bodies = [self.scene.bodies.find(a)?, self.scene.bodies.find(b)?];
        if a == b {
            return Err(Error::unsupported("a body never collides with itself", "pass two bodies"));
        }
        Ok(bodies)
    }
}
