//! Arguments and results as runs of `f64`. An optional value is a 0, or a 1 and then the value.

use crate::body::{Motion, motion};
use crate::checks::{Checks, Refusal};
use crate::list::List;
use crate::outline::{Form, Outline};
use ishigaki_core::glam::{Vec2, Vec4Swizzles};

/// Enough for any call.
const ARGUMENTS: usize = 64;
/// Whether the call failed, and the number of results.
const HEADER: usize = 2;

pub struct Wire {
    pub arguments: [f64; ARGUMENTS],
    next: usize,
    results: List<f64>,
    pub checks: Checks,
}

impl Wire {
    pub const BLANK: Self = Self {
        arguments: [0.0; ARGUMENTS],
        next: 0,
        results: List::EMPTY,
        checks: Checks { refusal: None },
    };

    pub fn begin(&mut self) {
        self.next = 0;
        self.results.clear();
        self.put_vector(Vec2::ZERO);
    }

    /// A refusal is sent as its facts, which `errors.ts` words.
    pub fn finish(&mut self) -> *const f64 {
        if let Some(Refusal { code, what, remedy, range }) = self.checks.refusal.take() {
            self.begin();
            self.put_count(code as usize);
            for text in [what, remedy] {
                self.put_count(text.as_ptr() as usize);
                self.put_count(text.len());
            }
            self.put_vector(range);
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

    /// An optional number, or `otherwise`.
    #[inline(never)]
    pub fn number_or(&mut self, otherwise: f32) -> f32 {
        if self.flag() { self.number() } else { otherwise }
    }

    #[inline(never)]
    pub fn flag_or(&mut self, otherwise: bool) -> bool {
        if self.flag() { self.flag() } else { otherwise }
    }

    pub fn vector(&mut self) -> Vec2 {
        Vec2::new(self.number(), self.number())
    }

    pub fn vector_or(&mut self, otherwise: Vec2) -> Vec2 {
        if self.flag() { self.vector() } else { otherwise }
    }

    /// Overwrites the linear part and the angular part, each if it was given.
    #[inline(never)]
    pub fn update_motion(&mut self, old: &mut Motion) {
        *old = motion(self.vector_or(old.xy()), self.number_or(old.z));
    }

    pub fn outline(&mut self) -> Outline {
        let form =
            [Form::Ball, Form::Cuboid, Form::Capsule, Form::HalfSpace][self.id() as usize % 4];
        let first = self.number();
        Outline {
            form,
            numbers: Vec2::new(first, if form == Form::Ball { first } else { self.number() }),
        }
    }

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

    #[inline(never)]
    pub fn put_motion(&mut self, motion: Motion) {
        self.put_vector(motion.xy());
        self.put(motion.z);
    }
}
