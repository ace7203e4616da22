//! Values as runs of `f64`, which hold any `f32` or `u32` exactly.
//!
//! An optional value is a 0, or a 1 and then the value. A list of arguments starts with its length, and
//! one of results runs to the end.

use crate::engine::{BodyId, Error, JointId, Layers, Pose, Shape, ShapeId};
use alloc::vec::Vec;
use ishigaki::geometry::{GeometryId, GeometryKind};
use ishigaki::math::Vector as _;
use ishigaki::{Flaw, Unreadable};

/// Enough for any call but one with geometry or many openings.
const ARGUMENTS: usize = 128;
/// Whether the call failed, and the number of results.
const HEADER: usize = 2;

pub struct Wire {
    pub arguments: [f64; ARGUMENTS],
    /// All the arguments of the present call, if they are more.
    pub overflow: Vec<f64>,
    /// The last handle that each index of geometry had.
    pub geometries: Vec<Shape>,
    /// A saved world, on its way out or in.
    pub bytes: Vec<u8>,
    /// The bodies that the world listed as moved before each step of this frame.
    pub moved: Vec<BodyId>,
    next: usize,
    results: Vec<f64>,
}

impl Wire {
    pub const fn new() -> Self {
        Self {
            arguments: [0.0; ARGUMENTS],
            overflow: Vec::new(),
            geometries: Vec::new(),
            bytes: Vec::new(),
            moved: Vec::new(),
            next: 0,
            results: Vec::new(),
        }
    }

    pub fn begin(&mut self) {
        self.next = 0;
        self.results.clear();
        self.put([0.0; HEADER]);
    }

    pub fn finish(&mut self, outcome: Result<(), Error>) -> *const f64 {
        self.overflow = Vec::new();
        if let Err(error) = outcome {
            self.begin();
            self.put(error);
        }
        let header = [f64::from(u8::from(outcome.is_err())), self.len() as f64];
        self.results[..HEADER].copy_from_slice(&header);
        self.results.as_ptr()
    }

    /// The number of results so far.
    pub fn len(&self) -> usize {
        self.results.len() - HEADER
    }

    pub fn get<T: Get>(&mut self) -> T {
        T::get(self)
    }

    /// Where the next argument is.
    pub fn place(&self) -> usize {
        self.next
    }

    /// Reads the arguments again from a `place`.
    pub fn go_to(&mut self, place: usize) {
        self.next = place;
    }

    pub fn put(&mut self, value: impl Put) -> &mut Self {
        value.put(self);
        self
    }

    /// Keeps some bytes, and puts their address and their length.
    pub fn send(&mut self, bytes: Vec<u8>) {
        self.bytes = bytes;
        self.put([self.bytes.as_ptr() as usize, self.bytes.len()]);
    }

    /// Notes the handle that an id of geometry stands for.
    pub fn note_geometry(&mut self, shape: Shape) {
        if let Shape::Geometry { id, .. } = shape {
            self.geometries.resize(self.geometries.len().max(id.index() + 1), shape);
            self.geometries[id.index()] = shape;
        }
    }

    pub fn put_all(&mut self, values: impl Iterator<Item: Put>) {
        for value in values {
            self.put(value);
        }
    }

    #[inline(never)]
    fn read(&mut self) -> f64 {
        self.next += 1;
        *self.overflow.get(self.next - 1).unwrap_or(&self.arguments[(self.next - 1) % ARGUMENTS])
    }

    #[inline(never)]
    fn write(&mut self, number: f64) {
        self.results.push(number);
    }
}

/// An argument.
pub trait Get {
    fn get(wire: &mut Wire) -> Self;
}

/// A result.
pub trait Put {
    fn put(self, wire: &mut Wire);
}

macro_rules! both_ways {
    ($($type:ty: |$from:ident| $get:expr, |$value:ident, $to:ident| $put:expr;)*) => {$(
        impl Get for $type {
            #[inline(never)]
            fn get($from: &mut Wire) -> Self {
                $get
            }
        }

        impl Put for $type {
            #[inline(never)]
            fn put(self, $to: &mut Wire) {
                let $value = self;
                $put;
            }
        }
    )*};
}

both_ways! {
    f32: |wire| wire.read() as f32, |value, wire| wire.write(value.into());
    u32: |wire| wire.read() as u32, |value, wire| wire.write(value.into());
    u64: |wire| wire.read() as u64, |value, wire| wire.write(value as f64);
    usize: |wire| wire.read() as usize, |value, wire| wire.write(value as f64);
    bool: |wire| wire.read() != 0.0, |value, wire| wire.write(u8::from(value).into());
    crate::Vector: |wire| Self::from_fn(|_| wire.get()), |value, wire| wire.put(value.to_array());
    Pose: |wire| Self::new(wire.get(), wire.get()), |pose, wire| {
        wire.put(pose.position).put(<crate::D as ishigaki::Dim>::Orientation::from(pose.rotation))
    };
    BodyId: |wire| Self::from_bits(get_id(wire, 1)), |id, wire| put_id(wire, id.to_bits(), 1);
    ShapeId: |wire| Self::from_bits(get_id(wire, 2)), |id, wire| put_id(wire, id.to_bits(), 2);
    JointId: |wire| Self::from_bits(get_id(wire, 3)), |id, wire| put_id(wire, id.to_bits(), 3);
    GeometryId: |wire| Self::from_bits(get_id(wire, 0)), |id, wire| put_id(wire, id.to_bits(), 0);
}

#[cfg(feature = "d3")]
both_ways! {
    crate::engine::Quat: |wire| Self::from_xyzw(wire.get(), wire.get(), wire.get(), wire.get()),
        |value, wire| wire.put(value.to_array());
}

/// An id is its generation, two bits for its kind, then its index: never 0. It fits the 53 bits of
/// an `f64` while the generation is below 2²⁷. Memory runs out before the indices do.
const INDEX_BITS: u32 = 24;

fn put_id(wire: &mut Wire, bits: u64, kind: u64) {
    wire.write((((bits >> 32) << 2 | kind) << INDEX_BITS | bits & u64::from(u32::MAX)) as f64);
}

/// An id of another kind becomes one that names nothing.
fn get_id(wire: &mut Wire, kind: u64) -> u64 {
    let number = wire.read() as u64;
    let (above, index) = (number >> INDEX_BITS, number & ((1 << INDEX_BITS) - 1));
    if above & 3 == kind { (above >> 2) << 32 | index } else { u64::MAX }
}

impl<T: Get> Get for Option<T> {
    fn get(wire: &mut Wire) -> Self {
        wire.get::<bool>().then(|| wire.get())
    }
}

impl<T: Get> Get for Vec<T> {
    fn get(wire: &mut Wire) -> Self {
        (0..wire.get::<usize>()).map(|_| wire.get()).collect()
    }
}

impl<T: Put> Put for Option<T> {
    fn put(self, wire: &mut Wire) {
        wire.put(self.is_some());
        if let Some(value) = self {
            wire.put(value);
        }
    }
}

impl<A: Put, B: Put> Put for (A, B) {
    fn put(self, wire: &mut Wire) {
        wire.put(self.0).put(self.1);
    }
}

impl<T: Put + Copy, const N: usize> Put for [T; N] {
    fn put(self, wire: &mut Wire) {
        for &value in &self {
            wire.put(value);
        }
    }
}

impl Get for Shape {
    fn get(wire: &mut Wire) -> Self {
        match wire.get::<u32>() {
            0 => Self::ball(wire.get()),
            1 => Self::cuboid(wire.get()),
            2 => Self::capsule(wire.get(), wire.get()),
            3 => Self::half_space(wire.get()),
            4 => Self::rounded_cuboid(wire.get(), wire.get()),
            #[cfg(feature = "d3")]
            6 => Self::cylinder(wire.get(), wire.get()),
            _ => {
                let wanted: GeometryId = wire.get();
                match wire.geometries.get(wanted.index()) {
                    Some(&shape @ Self::Geometry { id, .. }) if id == wanted => shape,
                    // The world refuses it.
                    _ => Self::geometry(wanted, GeometryKind::Hull, 0.0, 0.0),
                }
            }
        }
    }
}

impl Get for Layers {
    fn get(wire: &mut Wire) -> Self {
        Self::new(wire.get(), wire.get())
    }
}

impl Put for &'static str {
    fn put(self, wire: &mut Wire) {
        wire.put([self.as_ptr() as usize, self.len()]);
    }
}

/// The facts of an error; `errors.ts` words them.
impl Put for Error {
    fn put(self, wire: &mut Wire) {
        let (mut subject, mut advice, mut range) = ("", "", [0.0; 2]);
        let code: u32;
        match self {
            Self::NotFinite { what, .. } => (code, subject) = (0, what),
            Self::OutOfRange { what, min, max, .. } => {
                (code, subject, range) = (1, what, [min, max])
            }
            Self::NotUnit { what, .. } => (code, subject) = (2, what),
            Self::Unsupported { what, remedy, .. } => (code, subject, advice) = (3, what, remedy),
            Self::BodyNotFound => (code, subject) = (4, "body"),
            Self::ShapeNotFound => (code, subject) = (4, "shape"),
            Self::JointNotFound => (code, subject) = (4, "joint"),
            Self::GeometryNotFound => (code, subject) = (4, "geometry"),
            Self::GeometryInUse => code = 7,
            Self::BadElement { what, index, flaw, .. } => {
                (subject, range[0]) = (what, index as f32);
                code = match flaw {
                    Flaw::NotFinite => 8,
                    Flaw::TooFar => 9,
                    Flaw::BadIndex => 10,
                    Flaw::CrossesItself => 11,
                    _ => 12,
                }
            }
            Self::Unreadable(why) => match why {
                Unreadable::NotAWorld => code = 13,
                Unreadable::Truncated => code = 14,
                Unreadable::Newer => code = 16,
                Unreadable::OtherDimension => code = 17,
                Unreadable::MissingGeometry { index, .. } => (code, range[0]) = (18, index as f32),
                Unreadable::Invalid { what, .. } => (code, subject) = (19, what),
                _ => code = 15,
            },
            Self::SameBody => code = 5,
            Self::Full(_) => code = 6,
            _ => (code, subject, advice) = (3, "the call was refused", "check its arguments"),
        }
        wire.put(code).put(subject).put(advice).put(range);
    }
}
