//! Checks the header and the checksum, and finds the sections.

use super::{CHECKSUM_BYTES, FORMAT, HEADER_BYTES, MAGIC, checksum};
use ishigaki_core::{Error, Unreadable};
use serde::Deserialize;

/// The sections of format 1, in their order.
pub struct Sections<'a> {
    pub settings: Section<'a>,
    pub geometries: Section<'a>,
    pub bodies: Section<'a>,
    pub shape_slots: Section<'a>,
    pub shapes: Section<'a>,
    pub joints: Section<'a>,
    pub exclusions: Section<'a>,
    pub targets: Section<'a>,
    pub events: Section<'a>,
    pub links: Section<'a>,
    pub endings: Section<'a>,
    pub characters: Section<'a>,
    pub host: Section<'a>,
    pub warm: Section<'a>,
}

impl<'a> Sections<'a> {
    /// Of bytes that are whole, and that hold a world with so many `axes`.
    pub fn open(bytes: &'a [u8], axes: usize) -> Result<Self, Error> {
        let mut rest = Section::new("header", unwrap(bytes, axes).map_err(Error::Unreadable)?);
        let sections = Self {
            settings: rest.section("settings")?,
            geometries: rest.section("geometry")?,
            bodies: rest.section("bodies")?,
            shape_slots: rest.section("slots of shapes")?,
            shapes: rest.section("shapes")?,
            joints: rest.section("joints")?,
            exclusions: rest.section("exclusions")?,
            targets: rest.section("targets")?,
            events: rest.section("events")?,
            links: rest.section("links")?,
            endings: rest.section("ended touches")?,
            characters: rest.section("characters")?,
            host: rest.section("npm's steering")?,
            warm: rest.section("warm state")?,
        };
        rest.finish().map(|()| sections)
    }
}

/// What lies between the header and the checksum. Every format keeps the magic, the length and the
/// checksum where they are, so damage is not taken for a newer format.
fn unwrap(bytes: &[u8], axes: usize) -> Result<&[u8], Unreadable> {
    if !bytes.iter().zip(MAGIC).all(|(&byte, magic)| byte == magic) {
        return Err(Unreadable::NotAWorld);
    }
    let (covered, sum) = bytes.split_last_chunk::<CHECKSUM_BYTES>().ok_or(Unreadable::Truncated)?;
    let (header, rest) =
        covered.split_first_chunk::<HEADER_BYTES>().ok_or(Unreadable::Truncated)?;
    let [_, _, _, _, _, _, _, _, len @ .., format, dimension] = *header;
    if u64::from_le_bytes(len) > bytes.len() as u64 {
        Err(Unreadable::Truncated)
    } else if u64::from_le_bytes(len) < bytes.len() as u64 || checksum(covered) != *sum {
        Err(Unreadable::Damaged)
    } else if format != FORMAT {
        Err(Unreadable::Newer)
    } else if usize::from(dimension) != axes {
        Err(Unreadable::OtherDimension)
    } else {
        Ok(rest)
    }
}

/// The part of a section that is still to be read.
#[derive(Clone, Copy)]
pub struct Section<'a> {
    name: &'static str,
    /// The number of its records, which is no more than that of its bytes.
    pub count: usize,
    pub bytes: &'a [u8],
}

impl<'a> Section<'a> {
    fn new(name: &'static str, bytes: &'a [u8]) -> Self {
        Self { name, count: 0, bytes }
    }

    /// The error for anything that is wrong in it.
    pub fn invalid(&self) -> Error {
        Error::invalid_bytes(self.name)
    }

    pub fn require(&self, holds: bool) -> Result<(), Error> {
        if holds { Ok(()) } else { Err(self.invalid()) }
    }

    #[inline]
    pub fn take(&mut self, len: usize) -> Result<&'a [u8], Error> {
        self.bytes.split_off(..len).ok_or(self.invalid())
    }

    pub fn read<T: Deserialize<'a>>(&mut self) -> Result<T, Error> {
        let (value, rest) = postcard::take_from_bytes(self.bytes).map_err(|_| self.invalid())?;
        self.bytes = rest;
        Ok(value)
    }

    /// Requires that all has been read.
    pub fn finish(self) -> Result<(), Error> {
        self.require(self.bytes.is_empty())
    }

    /// Passes each record to `load`, with its number. If that refuses its numbers, the section is invalid.
    pub fn each<T: Deserialize<'a>>(
        mut self,
        mut load: impl FnMut(usize, T) -> Result<(), Error>,
    ) -> Result<(), Error> {
        for number in 0..self.count {
            load(number, self.read()?).map_err(|error| self.blame(error))?;
        }
        self.finish()
    }

    /// The error for one that a world gave on being handed what was read.
    pub fn blame(&self, error: Error) -> Error {
        if matches!(error, Error::Full(_) | Error::Unreadable(_)) { error } else { self.invalid() }
    }

    fn section(&mut self, name: &'static str) -> Result<Self, Error> {
        let (len, count) = self.read()?;
        let len = usize::try_from(u64::from_le_bytes(len)).unwrap_or(usize::MAX);
        let section =
            Self { name, count: u32::from_le_bytes(count) as usize, bytes: self.take(len)? };
        section.require(section.count <= len).map(|()| section)
    }
}
