//! How a body sticks to others, as a user describes it.

/// How a sticky body joins others: by a point joint at its own surface, on the line between the
/// two centres, or where they are nearest if one is not dynamic. It joins a body once; if the joint
/// is removed, not again until they have parted, or a change of kind or stickiness has made them unable
/// to stick and then able. An outline may also stick again after a change of kind or of reporting.
///
/// ```
/// use ishigaki::d3::{Body, Shape, Sticky, Vec3, World};
///
/// let mut world = World::new();
/// let fruit = Body::dynamic(Shape::ball(0.04));
/// let green = world.add_body(fruit.sticky(Sticky::within(0.005)))?;
/// let ripe = world.add_body(fruit.at(Vec3::X * 0.082))?;
/// world.step(1.0 / 60.0)?;
/// assert!(world.are_joined(green, ripe)?);
/// # Ok::<(), ishigaki::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq)]
#[must_use]
pub struct Sticky {
    pub(crate) distance: f32,
    pub(crate) terms: StickyTerms,
}

/// All of a [`Sticky`] but its distance.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct StickyTerms {
    /// The high bytes of an `f32`. Every body stores its terms, and this keeps them to 4 bytes.
    breaking_force: [u8; 3],
    flags: u8,
}

impl Sticky {
    const ON: u8 = 1;
    const TO_STICKY: u8 = 2;
    const TO_FIXED: u8 = 4;

    pub(crate) const NOT: Self = Self::within(0.0).with(Self::ON, false);

    /// Joins each dynamic body that is not sticky and whose surface comes within `distance`.
    pub const fn within(distance: f32) -> Self {
        let terms = StickyTerms { breaking_force: [0; 3], flags: Self::ON };
        Self { distance, terms }.breaking_force(f32::INFINITY)
    }

    /// Whether it joins other sticky bodies too.
    pub const fn also_sticky(self, to_sticky: bool) -> Self {
        self.with(Self::TO_STICKY, to_sticky)
    }

    /// Whether it joins fixed and kinematic bodies too.
    pub const fn also_fixed(self, to_fixed: bool) -> Self {
        self.with(Self::TO_FIXED, to_fixed)
    }

    /// The [`breaking_force`](crate::Joint::breaking_force) of the joints that it makes, rounded down by at most 0.004%.
    /// By default they never break. Between two sticky bodies, the lesser force counts.
    /// A new joint must also stop the two from parting, so a weak one lets go of a fast body.
    pub const fn breaking_force(mut self, force: f32) -> Self {
        // A NaN that is one only by its low byte must not become infinity.
        let [high @ .., _] = if force.is_nan() { f32::NAN } else { force }.to_be_bytes();
        self.terms.breaking_force = high;
        self
    }

    /// How near a body must come.
    pub const fn distance(self) -> f32 {
        self.distance
    }

    /// Whether [`also_sticky`](Self::also_sticky) is on.
    pub const fn joins_sticky(self) -> bool {
        self.has(Self::TO_STICKY)
    }

    /// Whether [`also_fixed`](Self::also_fixed) is on.
    pub const fn joins_fixed(self) -> bool {
        self.has(Self::TO_FIXED)
    }

    /// Its [`breaking_force`](Self::breaking_force); infinite if it has none.
    pub const fn get_breaking_force(self) -> f32 {
        let [a, b, c] = self.terms.breaking_force;
        f32::from_be_bytes([a, b, c, 0])
    }

    const fn with(mut self, flag: u8, on: bool) -> Self {
        self.terms.flags = if on { self.terms.flags | flag } else { self.terms.flags & !flag };
        self
    }

    const fn has(self, flag: u8) -> bool {
        self.terms.flags & flag != 0
    }

    /// False only for [`NOT`](Self::NOT).
    pub(crate) const fn is_on(self) -> bool {
        self.has(Self::ON)
    }
}

impl core::fmt::Debug for Sticky {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Sticky")
            .field("distance", &self.distance)
            .field("also_sticky", &self.joins_sticky())
            .field("also_fixed", &self.joins_fixed())
            .field("breaking_force", &self.get_breaking_force())
            .finish()
    }
}
