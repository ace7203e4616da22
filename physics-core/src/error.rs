//! The one error type of all the crates.

use core::fmt;

/// How far the squared length of a unit vector or rotation may be from 1. It passes components that
/// were typed to three decimal places.
const UNIT_TOLERANCE: f32 = 2e-3;

/// Why a call was refused. A refused call changes nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Error {
    /// A number was NaN or infinite.
    #[non_exhaustive]
    NotFinite {
        /// The argument's name.
        what: &'static str,
    },
    /// A number lay outside the range that works.
    #[non_exhaustive]
    OutOfRange {
        /// The argument's name.
        what: &'static str,
        /// The least value that works.
        min: f32,
        /// The greatest value that works.
        max: f32,
    },
    /// A rotation or a direction did not have length 1.
    #[non_exhaustive]
    NotUnit {
        /// The argument's name.
        what: &'static str,
    },
    /// The call makes no sense for this body, shape or joint.
    #[non_exhaustive]
    Unsupported {
        /// What was asked.
        what: &'static str,
        /// What to do instead.
        remedy: &'static str,
    },
    /// The body was removed, or belongs to another world.
    BodyNotFound,
    /// The shape was removed, or belongs to another world.
    ShapeNotFound,
    /// The joint broke, was removed, or belongs to another world.
    JointNotFound,
    /// A body was joined to itself.
    SameBody,
    /// Storage has no room left.
    Full(Capacity),
    /// One element of a list was bad.
    #[non_exhaustive]
    BadElement {
        /// The list's name.
        what: &'static str,
        /// The element's index.
        index: u32,
        /// What is wrong with it.
        flaw: Flaw,
    },
    /// The geometry was removed, or belongs to another world.
    GeometryNotFound,
    /// A body still has a shape that is made of the geometry.
    GeometryInUse,
    /// Some bytes could not be loaded as a world.
    Unreadable(Unreadable),
    /// The buffer is too short for the bytes of the world.
    #[non_exhaustive]
    BufferTooShort {
        /// The length that is enough.
        needed: usize,
    },
}

/// Why some bytes could not be loaded as a world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Unreadable {
    /// They do not begin as a saved world does.
    NotAWorld,
    /// They end too soon.
    Truncated,
    /// They do not match their checksum, or go on past their end.
    Damaged,
    /// They are in a format that only a later release reads.
    Newer,
    /// They hold a 2D world and this is 3D, or the reverse.
    OtherDimension,
    /// They leave out geometry, and this world does not have the same in the same place.
    #[non_exhaustive]
    MissingGeometry {
        /// The index of its id.
        index: u32,
    },
    /// They match their checksum, but hold what no world could.
    #[non_exhaustive]
    Invalid {
        /// The part that is wrong.
        what: &'static str,
    },
}

/// What is wrong with an [element](Error::BadElement).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Flaw {
    /// It has a number that is NaN or infinite.
    NotFinite,
    /// It is over 10⁹ from the origin along an axis.
    TooFar,
    /// It has an index past the end of the list that it refers to.
    BadIndex,
    /// The edge that starts there meets another edge of the outline.
    CrossesItself,
    /// It has a coefficient outside the range that works.
    OutOfRange,
}

/// One of the limits of a [`Storage`](crate::storage::Storage).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Capacity {
    /// Bodies of every kind.
    Bodies,
    /// Shapes, over all bodies.
    Shapes,
    /// Pairs of shapes that are near each other.
    Pairs,
    /// Joints.
    Joints,
    /// Events in one step.
    Events,
    /// Hulls, outlines and meshes.
    Geometries,
    /// The 32-bit words that geometry is built in.
    Words,
    /// Pairs of bodies whose collision is switched off.
    Exclusions,
    /// Kinematic bodies that are moved to a pose in one step.
    Targets,
}

impl Error {
    /// `what` must lie in `min..=max`.
    pub const fn out_of_range(what: &'static str, min: f32, max: f32) -> Self {
        Self::OutOfRange { what, min, max }
    }

    /// `what` must have length 1.
    pub const fn not_unit(what: &'static str) -> Self {
        Self::NotUnit { what }
    }

    /// `what` cannot be done; `remedy` can.
    pub const fn unsupported(what: &'static str, remedy: &'static str) -> Self {
        Self::Unsupported { what, remedy }
    }

    /// The element at `index` of the list `what` has a `flaw`.
    #[doc(hidden)]
    pub const fn bad_element(what: &'static str, index: usize, flaw: Flaw) -> Self {
        Self::BadElement { what, index: index as u32, flaw }
    }

    /// Saved bytes have a part `what` that no world could have written.
    #[doc(hidden)]
    pub const fn invalid_bytes(what: &'static str) -> Self {
        Self::Unreadable(Unreadable::Invalid { what })
    }

    /// Saved bytes leave out the geometry at `index`, which the world lacks.
    #[doc(hidden)]
    pub const fn missing_geometry(index: u32) -> Self {
        Self::Unreadable(Unreadable::MissingGeometry { index })
    }

    /// A buffer must be `needed` bytes long.
    #[doc(hidden)]
    pub const fn buffer_too_short(needed: usize) -> Self {
        Self::BufferTooShort { needed }
    }

    /// Passes a `value` that is finite and lies in `min..=max`.
    pub fn check_range(what: &'static str, value: f32, min: f32, max: f32) -> Result<(), Self> {
        if !value.is_finite() {
            Err(Self::NotFinite { what })
        } else if value < min || value > max {
            Err(Self::OutOfRange { what, min, max })
        } else {
            Ok(())
        }
    }

    /// Passes a `vector` whose components are finite and within `±limit`.
    pub fn check_vector<V: crate::math::Vector>(
        what: &'static str,
        vector: V,
        limit: f32,
    ) -> Result<(), Self> {
        (0..V::AXES).try_for_each(|axis| Self::check_range(what, vector.get(axis), -limit, limit))
    }

    /// Passes a `direction` of length 1, to within rounding.
    pub fn check_unit<V: crate::math::Vector>(
        what: &'static str,
        direction: V,
    ) -> Result<(), Self> {
        Self::check_unit_square(what, direction.length_squared())
    }

    pub(crate) fn check_unit_square(what: &'static str, length_squared: f32) -> Result<(), Self> {
        Self::check_range(what, length_squared, 0.0, f32::MAX)?;
        if (length_squared - 1.0).abs() < UNIT_TOLERANCE {
            Ok(())
        } else {
            Err(Self::NotUnit { what })
        }
    }
}

impl fmt::Display for Capacity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Bodies => "BODIES",
            Self::Shapes => "SHAPES",
            Self::Pairs => "PAIRS",
            Self::Joints => "JOINTS",
            Self::Events => "EVENTS",
            Self::Geometries => "GEOMETRIES",
            Self::Words => "WORDS",
            Self::Exclusions => "EXCLUSIONS",
            Self::Targets => "TARGETS",
        })
    }
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NotFinite => "is NaN or infinite; pass finite numbers",
            Self::TooFar => "is too far out; keep coordinates within 1e9",
            Self::BadIndex => "has an index past the end of its list; count from 0",
            Self::CrossesItself => "starts an edge that meets another; pass a simple polygon",
            Self::OutOfRange => {
                "is out of range; keep restitution from 0 to 1, and the rest from 0 to 1000"
            }
        })
    }
}

impl fmt::Display for Unreadable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NotAWorld => "the bytes are not a saved world; pass those that to_bytes gave",
            Self::Truncated => "the bytes are cut short; pass all of them",
            Self::Damaged => "the bytes are damaged; get another copy, and send it as binary",
            Self::Newer => "the bytes are from a newer release; upgrade ishigaki",
            Self::OtherDimension => "the bytes are of the other dimension; load them in that one",
            Self::MissingGeometry { index } => {
                return write!(
                    f,
                    "the bytes leave out geometry {index}, which this world lacks; first add the same geometry in the same order"
                );
            }
            Self::Invalid { what } => {
                return write!(f, "the bytes are invalid in their {what}; do not trust their source");
            }
        })
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let not_found = |f: &mut fmt::Formatter<'_>, noun| {
            write!(f, "{noun} not found: it is gone, or belongs to another world; forget its id")
        };
        match self {
            Self::NotFinite { what } => {
                write!(f, "{what} is NaN or infinite; pass a finite number")
            }
            Self::OutOfRange { what, min, max } => {
                write!(f, "{what} is out of range; pass a value from {min:?} to {max:?}")
            }
            Self::NotUnit { what } => write!(f, "{what} does not have length 1; normalise it"),
            Self::Unsupported { what, remedy } => write!(f, "{what}; {remedy}"),
            Self::BodyNotFound => not_found(f, "body"),
            Self::ShapeNotFound => not_found(f, "shape"),
            Self::JointNotFound => not_found(f, "joint"),
            Self::GeometryNotFound => not_found(f, "geometry"),
            Self::GeometryInUse => {
                f.write_str("the geometry is in use; first remove the shapes that are made of it")
            }
            Self::BadElement { what, index, flaw } => write!(f, "{what}[{index}] {flaw}"),
            Self::Unreadable(why) => why.fmt(f),
            Self::BufferTooShort { needed } => {
                write!(f, "the buffer is too short; pass one of {needed} bytes")
            }
            Self::SameBody => f.write_str("a body cannot be joined to itself; pass two bodies"),
            Self::Full(capacity) => {
                write!(
                    f,
                    "storage is full; raise the {capacity} capacity, or remove something first"
                )
            }
        }
    }
}

impl core::error::Error for Error {}
