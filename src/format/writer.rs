//! Writes the header, the sections and the checksum.

use super::{CHECKSUM_BYTES, FORMAT, MAGIC, SECTION_HEADER_BYTES, as_little_endian, checksum};
use ishigaki_core::Error;
use postcard::ser_flavors::Flavor;
use serde::Serialize;

/// Fills a buffer. Past its end it only counts, so as to tell how long one must be.
pub struct Writer<'a> {
    buffer: &'a mut [u8],
    len: usize,
    /// Where the open section starts, and how many records it has.
    section: (usize, u32),
    /// Whether a user's joint has refused to be written.
    has_failed: bool,
}

impl<'a> Writer<'a> {
    pub fn new(buffer: &'a mut [u8], axes: usize) -> Self {
        let mut writer = Self { buffer, len: 0, section: (0, 0), has_failed: false };
        writer.bytes(&MAGIC);
        writer.bytes(&0u64.to_le_bytes());
        writer.bytes(&[FORMAT, axes as u8]);
        writer.open_section();
        writer
    }

    #[inline]
    fn overwrite(&mut self, at: usize, bytes: &[u8]) {
        if let Some(place) = self.buffer.get_mut(at..).and_then(|rest| rest.get_mut(..bytes.len()))
        {
            place.copy_from_slice(bytes);
        }
    }

    #[inline]
    pub fn bytes(&mut self, bytes: &[u8]) {
        self.overwrite(self.len, bytes);
        self.len = self.len.saturating_add(bytes.len());
    }

    pub fn words(&mut self, words: &[u32]) {
        as_little_endian(words, &mut |bytes| self.bytes(bytes));
    }

    /// Writes a value that is no record of its own.
    pub fn value(&mut self, value: &impl Serialize) {
        self.has_failed |= postcard::serialize_with_flavor(value, &mut *self).is_err();
    }

    /// Adds a record to the open section.
    pub fn record(&mut self, record: &impl Serialize) {
        self.value(record);
        self.section.1 += 1;
    }

    fn open_section(&mut self) {
        self.section = (self.len, 0);
        self.bytes(&[0; SECTION_HEADER_BYTES]);
    }

    fn close_section(&mut self) {
        let (start, count) = self.section;
        let len = (self.len - start).saturating_sub(SECTION_HEADER_BYTES);
        self.overwrite(start, &(len as u64).to_le_bytes());
        self.overwrite(start.saturating_add(8), &count.to_le_bytes());
    }

    /// Closes the open section, and opens the next.
    pub fn next_section(&mut self) {
        self.close_section();
        self.open_section();
    }

    /// Returns the length of all that was written.
    pub fn finish(mut self) -> Result<usize, Error> {
        if self.has_failed {
            return Err(Error::unsupported(
                "a joint of your own could not be serialised",
                "give it only what postcard can write",
            ));
        }
        self.close_section();
        let needed = self.len.saturating_add(CHECKSUM_BYTES);
        if needed > self.buffer.len() {
            return Err(Error::buffer_too_short(needed));
        }
        self.overwrite(MAGIC.len(), &(needed as u64).to_le_bytes());
        self.bytes(&checksum(&self.buffer[..self.len]));
        Ok(needed)
    }
}

impl Flavor for &mut Writer<'_> {
    type Output = ();

    #[inline]
    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.try_extend(&[byte])
    }

    #[inline]
    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        self.bytes(bytes);
        Ok(())
    }

    fn finalize(self) -> postcard::Result<()> {
        Ok(())
    }
}
