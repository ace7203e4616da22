//! The calls that add and remove geometry.

use super::GEOMETRIES;
use super::calls::{Caller, UNSUPPORTED};
use super::space::Space;
use ishigaki::geometry::Hull;
use ishigaki::masonry::Arch;
use ishigaki::math::Vector;
use ishigaki::{Capacity, Error, Shape, Storage};

impl<D: Space, S: Storage> Caller<'_, D, S> {
    /// A handle, which may be stale, unless there has never been one.
    pub fn handle(&mut self) -> Option<Shape<D>> {
        let (living, gone) = (self.ledger.geometries.clone(), self.ledger.gone_geometries.clone());
        match gone.first() {
            Some(&stale) => Some(self.pick(&living, &gone, stale, Error::GeometryNotFound)),
            None => (!living.is_empty()).then(|| self.input.one_of(&living)),
        }
    }

    pub fn edit_geometry(&mut self) -> Result<(), Error> {
        let verb = self.input.below(12);
        if verb < 3 {
            return self.remove_geometry();
        }
        self.room(self.ledger.geometries.len() == GEOMETRIES, Capacity::Geometries)?;
        let (world, input) = (&mut *self.world, &mut self.input);
        let answer = match verb {
            3 => world.add_static_geometry(D::built()),
            4 => {
                let mut stones = Arch::<D>::semicircular(1.0, 0.4, 5).stones()?;
                let stone = stones.nth(input.below(5)).unwrap();
                let is_new = |handle: &Shape<D>| !self.ledger.geometries.contains(handle);
                world.stone_body(stone).map(|_| world.geometries().find(is_new).unwrap())
            }
            5..8 => {
                // The ends of the axes keep it from being flat.
                let mut points: Vec<_> =
                    (0..D::AXES).map(|axis| D::Vector::axis(axis) * input.size()).collect();
                points.extend([D::Vector::splat(-input.size()), input.vector(0.6)]);
                let hull = Hull::new(&points);
                match input.below(4) {
                    0 => world.add_geometry(&hull.rounded(input.positive(0.2))),
                    1 => world.add_geometry(&hull.simplified(D::AXES + 1)),
                    _ => world.add_hull(&points),
                }
            }
            _ => D::add_own_geometry(input, world),
        };
        // The model does not count words.
        self.overflowed = self.fixed && answer == Err(Error::Full(Capacity::Words));
        self.foresee(self.overflowed, Error::Full(Capacity::Words));
        // Extreme sizes can make it flat.
        let is_flat = self.input.wild && matches!(answer, Err(Error::Unsupported { .. }));
        self.foresee(is_flat || self.input.invalid, UNSUPPORTED);
        assert!(!self.ledger.gone_geometries.contains(&answer?), "a handle was given out twice");
        self.ledger.geometries.push(answer?);
        Ok(())
    }

    fn remove_geometry(&mut self) -> Result<(), Error> {
        let Some(handle) = self.handle() else {
            self.foresee(true, Error::GeometryNotFound);
            return self.world.remove_geometry(Shape::ball(1.0));
        };
        self.foresee(self.ledger.shapes.iter().any(|s| s.2 == handle), Error::GeometryInUse);
        self.world.remove_geometry(handle)?;
        self.ledger.geometries.retain(|&other| other != handle);
        self.ledger.gone_geometries.push(handle);
        Ok(())
    }
}
