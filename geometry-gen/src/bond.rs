//! Where the head joints of a straight course fall.
//!
//! Everything is counted in quarter bricks, so joints are exact. Masonry begins and ends on even
//! quarters. The joints of two courses are staggered either by a half brick, or by one keeping to
//! the even quarters and the other to the odd ones.

/// A brick's length, in quarters.
pub(crate) const BRICK: u32 = 4;
/// A header's width on the face of a wall, in quarters.
pub(crate) const HALF: u32 = 2;
/// A three-quarter bat: a brick that is cut to start a course on an odd quarter.
pub(crate) const THREE_QUARTERS: u32 = 3;

/// The pattern of stretchers (bricks along the wall) and headers (bricks across it).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BrickBond {
    /// Stretchers only, each course shifted by half a brick.
    #[default]
    Running,
    /// Stretchers only, each squarely on the one below: a row of separate columns.
    Stack,
    /// Courses of headers and of stretchers in turn, lapped by a quarter brick.
    English,
    /// Headers and stretchers in turn in every course, each header centred on a stretcher.
    Flemish,
}

impl BrickBond {
    pub(crate) fn has_headers(self) -> bool {
        matches!(self, Self::English | Self::Flemish)
    }

    pub(crate) fn joints(self, course: u32) -> Joints {
        match (self, course % 2) {
            (Self::Stack, _) | (Self::Running, 0) => Joints::stretchers(0),
            (Self::Running, _) => Joints::stretchers(HALF),
            (Self::English, 0) => Joints { period: 2, at: [0, 0] },
            (Self::English, _) => Joints::stretchers(THREE_QUARTERS),
            (Self::Flemish, 0) => Joints { period: 6, at: [0, 2] },
            (Self::Flemish, _) => Joints { period: 6, at: [3, 5] },
        }
    }
}

/// The joints of an endless course: one or two in each period.
#[derive(Clone, Copy)]
pub(crate) struct Joints {
    period: u32,
    at: [u32; 2],
}

/// A stretch of a course, in quarters.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Span {
    pub from: u32,
    pub to: u32,
}

impl Span {
    /// `bricks` long, in the middle of a side `whole` bricks long.
    pub fn centered(bricks: u32, whole: u32) -> Self {
        Self { from: (whole - bricks) * HALF, to: (whole + bricks) * HALF }
    }

    pub fn len(self) -> u32 {
        self.to - self.from
    }

    pub fn contains(self, x: u32) -> bool {
        self.from <= x && x < self.to
    }

    /// Whether a joint at `x` would leave a lintel over this span less than half a brick to bear
    /// on.
    pub fn forbids_joint_above(self, x: u32) -> bool {
        self.from < x + HALF && x < self.to + HALF
    }
}

impl Joints {
    pub fn stretchers(shift: u32) -> Self {
        Self { period: BRICK, at: [shift % BRICK; 2] }
    }

    fn has(self, x: u32) -> bool {
        self.at.contains(&(x % self.period))
    }

    /// The end of the brick that starts at `x` in the masonry `solid`, passing over `bridged`
    /// joints.
    pub fn next(self, x: u32, solid: Span, bridged: impl Fn(u32) -> bool) -> u32 {
        let Span { from, to } = solid;
        // A pier one brick wide is built of whole bricks, unless this is a course of headers.
        if solid.len() == BRICK && (self.period == BRICK || !self.has(from + HALF)) {
            return to;
        }
        // A joint one quarter from an end would leave a sliver. It moves in by a half, which
        // keeps it odd and leaves a three-quarter bat.
        let is_joint = |x: u32| {
            self.has(x)
                || (x == from + THREE_QUARTERS && self.has(from + 1))
                || (x + THREE_QUARTERS == to && self.has(to - 1))
        };
        (x + HALF..=to - HALF).find(|&x| is_joint(x) && !bridged(x)).unwrap_or(to)
    }
}
