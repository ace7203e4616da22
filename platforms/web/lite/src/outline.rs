//! The four kinds of shape that this entry has. A `Shape` is made only where it is used, so that the
//! compiler can leave out the code for all others.

use crate::Shape;
use crate::checks::{Checks, Code};
use crate::limits::{GREATEST_SIZE, LEAST_SIZE};
use ishigaki_core::Error;
use ishigaki_core::glam::Vec2;

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Ball,
    Cuboid,
    Capsule,
    HalfSpace,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Outline {
    pub form: Form,
    /// The arguments of its constructor. A ball has its radius in both.
    pub numbers: Vec2,
}

impl Outline {
    pub const POINT: Self = Self { form: Form::Ball, numbers: Vec2::ZERO };

    #[inline(always)]
    pub fn shape(self) -> Shape {
        match self.form {
            Form::Ball => Shape::ball(self.numbers.x),
            Form::Cuboid => Shape::cuboid(self.numbers),
            Form::Capsule => Shape::capsule(self.numbers.x, self.numbers.y),
            Form::HalfSpace => Shape::half_space(self.numbers),
        }
    }

    pub fn check(self, unit: f32, checks: &mut Checks) {
        let names = match self.form {
            Form::Ball => ["radius"; 2],
            Form::Cuboid => ["half_extents"; 2],
            Form::Capsule => ["half_length", "radius"],
            Form::HalfSpace => {
                checks.vector("normal", self.numbers, f32::MAX);
                let is_unit = Error::check_unit("", self.numbers).is_ok();
                return checks.refuse_if(!is_unit, Code::NotUnit, "normal", "");
            }
        };
        checks.range(names[0], self.numbers.x, LEAST_SIZE * unit, GREATEST_SIZE * unit);
        checks.range(names[1], self.numbers.y, LEAST_SIZE * unit, GREATEST_SIZE * unit);
    }
}
