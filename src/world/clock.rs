//! What the world remembers from one step to the next, beyond its tables.

#[derive(Clone, Copy)]
pub(super) struct Clock {
    /// The length of the last solve, which is also the guess for the next.
    pub dt: f32,
    /// How many solves the last step had.
    pub passes: u32,
    /// The seconds since islands were last checked for sleep.
    pub since_sleep_check: f32,
    /// Some body may be waiting to have the loads under it worked out.
    pub unbalanced: bool,
    /// Bodies have been bonded at some time.
    pub has_mortar: bool,
}

impl Clock {
    pub const START: Self =
        Self { dt: 0.0, passes: 0, since_sleep_check: 0.0, unbalanced: false, has_mortar: false };
}
