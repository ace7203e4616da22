//! The facets round a cloud of points, by Quickhull (Barber, Dobkin and Huhdanpaa, 1996): a simplex
//! grows to the point that is farthest outside it, again and again.
//!
//! Each new facet looks through the whole cloud for its farthest point, so nothing is stored for a
//! point. Stopping early leaves a good hull of fewer vertices.

use super::lattice::{Lattice, Point, cross, dot, minus, to_vector};
use ishigaki_core::convex::reaches_horizon;
use ishigaki_core::glam::Vec3;
use ishigaki_core::{Dim, Error};

/// A cloud is flat if it is thinner than this many grains.
const FLAT: f32 = 16.0;
/// A point is on a facet if it is within this many grains.
pub const ON_FACET: f32 = 4.0;

pub const FLAT_CLOUD: Error = Error::unsupported(
    "the points of a hull all lie in one plane, on one line or at one place",
    "give it thickness, or use a mesh",
);

/// The indices of a facet's vertices, a byte each; its farthest point; and how far that is, as a float.
pub type Facet = [u32; 3];

#[inline]
pub fn corners(facet: &Facet) -> [u8; 3] {
    let [a, b, c, _] = facet[0].to_le_bytes();
    [a, b, c]
}

/// Points by their index.
pub struct Cloud<'a, V> {
    pub len: usize,
    pub at: &'a dyn Fn(usize) -> V,
}

pub struct Polytope<'a, D: Dim> {
    cloud: &'a Cloud<'a, D::Vector>,
    pub lattice: Lattice<D::Vector>,
    /// The index in the cloud of each vertex.
    vertices: &'a mut [u32],
    pub vertex_count: usize,
    facets: &'a mut [Facet],
    facet_count: usize,
}

/// The words of scratch for a hull of so many vertices.
pub fn scratch_len<D: Dim>(vertices: usize) -> usize {
    // The new facets lie beside those that they replace.
    vertices + 3 * (D::AXES * vertices + 2)
}

impl<'a, D: Dim> Polytope<'a, D> {
    /// Grows a hull of up to `most` vertices. Returns also whether it holds all the points.
    pub fn around(
        cloud: &'a Cloud<'a, D::Vector>,
        most: usize,
        scratch: &'a mut [u32],
    ) -> Result<(Self, bool), Error> {
        let lattice = Lattice::over((0..cloud.len).map(cloud.at)).ok_or(FLAT_CLOUD)?;
        let (vertices, facets) = scratch.split_at_mut(most.min(scratch.len()));
        let facets = facets.as_chunks_mut().0;
        let mut hull = Self { cloud, lattice, vertices, vertex_count: 0, facets, facet_count: 0 };
        hull.span()?;
        while let Some(point) = hull.farthest_outside() {
            if hull.vertex_count == most {
                return Ok((hull, false));
            }
            hull.grow_to(point);
        }
        Ok((hull, true))
    }

    pub fn facets(&self) -> &[Facet] {
        self.facets.get(..self.facet_count).unwrap_or(&[])
    }

    /// Where a vertex is, as it was given.
    pub fn vertex(&self, index: u8) -> D::Vector {
        (self.cloud.at)(self.vertices.get(usize::from(index)).copied().unwrap_or(0) as usize)
    }

    /// A point on the plane of a facet, and its outward normal.
    pub fn plane(&self, corners: [u8; 3]) -> (Point, Point) {
        let [a, b, c] = corners.map(|corner| self.lattice.round(self.vertex(corner)));
        (a, cross(minus(b, a), if D::AXES == 2 { [0, 0, 1] } else { minus(c, a) }))
    }

    /// The point with the best score, and that score. Ties go to the last in the order of x, y and z,
    /// which is a true corner, whatever the order of the cloud.
    fn best<T: PartialOrd + Copy>(&self, score: impl Fn(Point) -> T) -> (u32, T) {
        let rank = |index: usize| {
            let point = self.lattice.round((self.cloud.at)(index));
            (score(point), point)
        };
        let (mut best, mut top) = (0, rank(0));
        for index in 1..self.cloud.len {
            let rank = rank(index);
            if rank.0 >= top.0 && rank > top {
                (best, top) = (index, rank);
            }
        }
        (best as u32, top.0)
    }

    fn add_vertex(&mut self, point: u32) -> u8 {
        if let Some(slot) = self.vertices.get_mut(self.vertex_count) {
            *slot = point;
        }
        self.vertex_count += 1;
        (self.vertex_count - 1) as u8
    }

    /// How far from a plane a point is, whose product with its `normal` is `height`.
    fn distance(&self, height: i64, normal: Point) -> f32 {
        self.lattice.length(height as f32 / to_vector::<Vec3>(normal).length())
    }

    /// Makes the first simplex, of points that are far apart.
    fn span(&mut self) -> Result<(), Error> {
        let round = |hull: &Self, vertex: u8| hull.lattice.round(hull.vertex(vertex));
        self.add_vertex(self.best(|_| 0).0);
        let first = round(self, 0);
        self.add_vertex(self.best(|point| dot(minus(point, first), minus(point, first))).0);
        if D::AXES == 3 {
            let line = minus(round(self, 1), first);
            let off_line =
                |point| to_vector::<Vec3>(cross(line, minus(point, first))).length_squared();
            self.add_vertex(self.best(off_line).0);
        }
        let normal = self.plane([0, 1, 2]).1;
        let (apex, height) = self.best(|point| dot(normal, minus(point, first)).abs());
        if height == 0 || self.distance(height, normal) < FLAT * self.lattice.grain {
            return Err(FLAT_CLOUD);
        }
        self.add_vertex(apex);
        for omitted in 0..=D::AXES {
            let [a, b, c] = [1, 2, D::AXES].map(|step| ((omitted + step) % (D::AXES + 1)) as u8);
            let (base, normal) = self.plane([a, b, c]);
            let faces_out = dot(normal, minus(round(self, omitted as u8), base)) < 0;
            self.add_facet(if faces_out { [a, b, c] } else { [b, a, c] });
        }
        Ok(())
    }

    fn add_facet(&mut self, [a, b, c]: [u8; 3]) {
        let c = if D::AXES == 2 { b } else { c };
        let (base, normal) = self.plane([a, b, c]);
        let (farthest, height) = self.best(|point| dot(normal, minus(point, base)));
        let facet =
            [u32::from_le_bytes([a, b, c, 0]), farthest, self.distance(height, normal).to_bits()];
        if let Some(slot) = self.facets.get_mut(self.facet_count) {
            (*slot, self.facet_count) = (facet, self.facet_count + 1);
        }
    }

    fn farthest_outside(&self) -> Option<u32> {
        let distance = |facet: &Facet| f32::from_bits(facet[2]);
        let facet =
            self.facets().iter().reduce(|a, b| if distance(b) > distance(a) { b } else { a })?;
        (distance(facet) > ON_FACET * self.lattice.grain).then_some(facet[1])
    }

    /// Replaces the facets that a point sees with ones that join it to their horizon.
    fn grow_to(&mut self, point: u32) {
        let newest = self.add_vertex(point);
        let (apex, all) = (self.lattice.round(self.vertex(newest)), self.facet_count);
        let mut kept = all;
        for index in (0..all).rev() {
            let (base, normal) = self.plane(corners(&self.facets[index]));
            if dot(normal, minus(apex, base)) > 0 {
                kept -= 1;
                self.facets.swap(index, kept);
            }
        }
        for (index, slot) in
            (kept..all).flat_map(|index| (0..D::AXES).map(move |slot| (index, slot)))
        {
            let mut facet = corners(&self.facets[index]);
            if reaches_horizon::<D>(facet, slot, self.facets[kept..all].iter().map(corners)) {
                facet[slot] = newest;
                self.add_facet(facet);
            }
        }
        self.facets.copy_within(all..self.facet_count, kept);
        self.facet_count -= all - kept;
    }
}
