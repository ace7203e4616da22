//! Arguments and results as runs of `f64`. An optional value is a 0, or a 1 and then the value.

use crate::Shape;
use alloc::vec::Vec;
use ishigaki_core::Error;
use ishigaki_core::glam::Vec2;
use ishigaki_core::math::Rot2;

/// Enough for any call.
const ARGUMENTS: usize = 64;
/// Whether the call failed, and the number of results.
const HEADER: usize = 2;

pub struct Wire {
    pub arguments: [f64; ARGUMENTS],
    next: usize,
    results: Vec<f64>,
}

impl Wire {
    pub const BLANK: Self = Self { arguments: [0.0; ARGUMENTS], next: 0, results: Vec::new() };

    pub fn begin(&mut self) {
        self.next = 0;
        self.results.clear();
        self.put_vector(Vec2::ZERO);
    }

    pub fn finish(&mut self, outcome: Result<(), Error>) -> *const f64 {
        if let Err(error) = outcome {
            self.begin();
            self.put_error(error);
            self.results[0] = 1.0;
        }
        self.results[1] = self.len() as f64;
        self.results.as_ptr()
    }

    /// The number of results so far.
    pub fn len(&self) -> usize {
        self.results.len() - HEADER
    }

    #[inline(never)]
    pub fn id(&mut self) -> f64 {
        self.next += 1;
        self.arguments[(self.next - 1) % ARGUMENTS]
    }

    #[inline(never)]
    pub fn number(&mut self) -> f32 {
        self.id() as f32
    }

    #[inline(never)]
    pub fn flag(&mut self) -> bool {
        self.id() != 0.0
    }

    #[inline(never)]
    pub fn vector(&mut self) -> Vec2 {
        Vec2::new(self.number(), self.number())
    }

    /// Each of these overwrites its place with an optional argument, if that was given.
    #[inline(never)]
    pub fn update_number(&mut self, place: &mut f32) {
        if self.flag() {
            *place = self.number();
        }
    }

    #[inline(never)]
    pub fn update_vector(&mut self, place: &mut Vec2) {
        if self.flag() {
            *place = self.vector();
        }
    }

    #[inline(never)]
    pub fn update_rotation(&mut self, place: &mut Rot2) {
        if self.flag() {
            *place = self.number().into();
        }
    }

    #[inline(never)]
    pub fn update_flag(&mut self, place: &mut bool) {
        if self.flag() {
            *place = self.flag();
        }
    }

    #[inline(never)]
    pub fn shape(&mut self) -> Shape {
        match self.id() as u32 {
            0 => Shape::ball(self.number()),
            1 => Shape::cuboid(self.vector()),
            2 => Shape::capsule(self.number(), self.number()),
            _ => Shape::half_space(self.vector()),
        }
    }

    #[inline(never)]
    pub fn put_id(&mut self, id: f64) {
        self.results.push(id);
    }

    #[inline(never)]
    pub fn put(&mut self, number: f32) {
        self.put_id(number.into());
    }

    #[inline(never)]
    pub fn put_count(&mut self, count: usize) {
        self.put_id(count as f64);
    }

    #[inline(never)]
    pub fn put_vector(&mut self, vector: Vec2) {
        self.put(vector.x);
        self.put(vector.y);
    }

    /// The facts of an error; `errors.ts` words them.
    fn put_error(&mut self, error: Error) {
        let (mut remedy_given, mut range) = ("", Vec2::ZERO);
        let (code, subject) = match error {
            Error::NotFinite { what, .. } => (0, what),
            Error::OutOfRange { what, min, max, .. } => {
                range = Vec2::new(min, max);
                (1, what)
            }
            Error::NotUnit { what, .. } => (2, what),
            Error::Unsupported { what, remedy, .. } => {
                remedy_given = remedy;
                (3, what)
            }
            Error::BodyNotFound => (4, "body"),
            Error::ShapeNotFound => (4, "shape"),
            Error::JointNotFound => (4, "joint"),
            Error::SameBody => (5, ""),
            _ => (6, ""),
        };
        self.put_count(code);
        for text in [subject, remedy_given] {
            self.put_count(text.as_ptr() as usize);
            self.put_count(text.len());
        }
        self.put_vector(range);
    }
}
