//! Adding and removing hulls, outlines and meshes.

use crate::{Body, Pipeline, World};
use ishigaki_core::glam::Vec3;
use ishigaki_core::storage::Storage;
use ishigaki_core::{D3, Dim, Error, GeometryId, Shape};
use ishigaki_geometry_gen::Stone;
use ishigaki_narrowphase::{Build, Geometry, Hull, Mesh, Solid};

impl<D: Dim, S: Storage, P: Pipeline<D, S>> World<D, S, P> {
    /// Adds the convex [`Hull`] of any cloud of points: a polygon in 2D. It stays in the frame that
    /// they are in, and serves any number of this world's bodies. Points that enclose nothing are refused,
    /// and so is all that [`add_geometry`](Self::add_geometry) refuses.
    ///
    /// ```
    /// use ishigaki::d2::{Body, Vec2, World};
    ///
    /// let mut world = World::new();
    /// let wedge = world.add_hull(&[Vec2::ZERO, Vec2::X, Vec2::Y])?;
    /// let body = world.add_body(Body::dynamic(wedge).density(2.0))?;
    /// assert!((world.body(body)?.mass() - 1.0).abs() < 1e-6);
    /// # Ok::<(), ishigaki::Error>(())
    /// ```
    pub fn add_hull(&mut self, points: &[D::Vector]) -> Result<Shape<D>, Error> {
        self.add_geometry(&Hull::new(points))
    }

    /// Describes the dynamic body of a [`Stone`], to be given to [`add_body`](Self::add_body). Unless
    /// the stone is a box, this adds its hull. That is kept after the body is removed, until
    /// [`remove_geometry`](Self::remove_geometry). To rebuild a structure often, keep the `Body`s and add them again.
    pub fn stone_body(&mut self, stone: Stone<D>) -> Result<Body<D>, Error> {
        Ok(match stone.as_brick() {
            Some(brick) => Body::from(brick),
            None => Body::dynamic(self.add_hull(stone.corners())?).posed(stone.pose()),
        })
    }

    /// Builds and keeps any kind of [`geometry`](crate::geometry), and returns a handle to it. The
    /// handle is for this world, its snapshots and what is loaded from its bytes.
    ///
    /// Bad data is refused as by [`Build::build`]. Fixed storage needs the `GEOMETRIES` and `WORDS`
    /// capacities, which are 0 unless they are given.
    pub fn add_geometry(&mut self, description: &impl Build<D>) -> Result<Shape<D>, Error> {
        let limits = self.limits();
        self.scene.shapes.geometries.build(description, |shape| limits.check_shape(shape))
    }

    /// Adds geometry that is built already, and leaves its words where they are, such as in flash.
    pub fn add_static_geometry(
        &mut self,
        geometry: Geometry<'static, D>,
    ) -> Result<Shape<D>, Error> {
        self.limits().check_shape(&geometry.handle(GeometryId::new(0, 0)))?;
        self.scene.shapes.geometries.borrow(geometry)
    }

    /// Frees the geometry of a handle. While any body has a shape that is made of it, the error is
    /// [`Error::GeometryInUse`]. For a stale handle or a plain shape, it is [`Error::GeometryNotFound`].
    pub fn remove_geometry(&mut self, shape: Shape<D>) -> Result<(), Error> {
        self.scene.shapes.geometries.remove(&shape)
    }

    /// A handle to each geometry that it keeps, such as after it has been [loaded](Self::load_bytes).
    pub fn geometries(&self) -> impl Iterator<Item = Shape<D>> {
        let geometries = &self.scene.shapes.geometries;
        (0..geometries.slots()).filter_map(|slot| geometries.handle(slot))
    }

    /// Any shape with its data, to draw it or to ask about it apart from any body. A stale handle
    /// gets [`Error::GeometryNotFound`].
    pub fn solid(&self, shape: Shape<D>) -> Result<Solid<'_, D>, Error> {
        self.scene.shapes.geometries.find(&shape)
    }
}

impl<S: Storage, P: Pipeline<D3, S>> World<D3, S, P> {
    /// Adds a [`Mesh`] for fixed and kinematic bodies, solid from both sides. Each triangle is the
    /// indices of three `vertices`.
    pub fn add_mesh(
        &mut self,
        vertices: &[Vec3],
        triangles: &[[u32; 3]],
    ) -> Result<Shape<D3>, Error> {
        self.add_geometry(&Mesh::new(vertices, triangles))
    }
}
