//! Checks of input, by the engine's limits and in its words. The first failure is kept, so a run of
//! checks needs one test at its end; an early return from each would take far more code.

use ishigaki_core::glam::Vec2;

/// The kinds of refusal, in the order in which `errors.ts` words them.
#[derive(Clone, Copy)]
pub enum Code {
    NotFinite,
    OutOfRange,
    NotUnit,
    Unsupported,
    NotFound,
    SameBody,
}

#[derive(Clone, Copy)]
pub struct Refusal {
    pub code: Code,
    pub what: &'static str,
    pub remedy: &'static str,
    pub range: Vec2,
}

pub struct Checks {
    pub refusal: Option<Refusal>,
}

impl Checks {
    /// `Some` if nothing has been refused.
    pub fn passed(&self) -> Option<()> {
        self.refusal.is_none().then_some(())
    }

    #[inline(never)]
    pub fn refuse_if(
        &mut self,
        is_bad: bool,
        code: Code,
        what: &'static str,
        remedy: &'static str,
    ) {
        if is_bad {
            self.refusal.get_or_insert(Refusal { code, what, remedy, range: Vec2::ZERO });
        }
    }

    #[inline(never)]
    pub fn range(&mut self, what: &'static str, value: f32, min: f32, max: f32) {
        if !(min..=max).contains(&value) {
            let code = if value.is_finite() { Code::OutOfRange } else { Code::NotFinite };
            self.refusal.get_or_insert(Refusal {
                code,
                what,
                remedy: "",
                range: Vec2::new(min, max),
            });
        }
    }

    #[inline(never)]
    pub fn size(&mut self, what: &'static str, value: f32, limit: f32) {
        self.range(what, value, -limit, limit);
    }

    #[inline(never)]
    pub fn vector(&mut self, what: &'static str, vector: Vec2, limit: f32) {
        self.size(what, vector.x, limit);
        self.size(what, vector.y, limit);
    }
}
