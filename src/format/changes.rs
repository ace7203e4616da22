//! Writes a record of warm state as the words in which it differs from a guess: a mask, and then those words.

use super::{Section, Writer};
use ishigaki_core::Error;
use ishigaki_core::flat::{Flat, RECORD_WORDS, Record};

/// A run of records of one kind. Each is guessed to be like the last, and the first to be zeros.
pub struct Column {
    guess: Record,
}

impl Column {
    pub const NEW: Self = Self { guess: Record::ZEROS };

    /// Takes a better guess for the next record. Reading must take the same.
    pub fn expect(&mut self, guess: &impl Flat) -> &mut Self {
        self.guess.len = 0;
        guess.pack_into((), &mut self.guess);
        self
    }

    pub fn write<At>(&mut self, writer: &mut Writer<'_>, value: &impl Flat<At>, at: At) {
        let mut record = Record::ZEROS;
        value.pack_into(at, &mut record);
        self.write_changes(writer, &mut record);
    }

    fn write_changes(&mut self, writer: &mut Writer<'_>, record: &mut Record) {
        let (mut mask, mut count) = (0u64, 0);
        // The words that differ move to the front, with no branch.
        for index in 0..record.len.div_ceil(4).min(RECORD_WORDS) {
            let word = record.words[index];
            let differs = core::mem::replace(&mut self.guess.words[index], word) != word;
            record.words[count % RECORD_WORDS] = word;
            (mask, count) = (mask | u64::from(differs) << index, count + usize::from(differs));
        }
        writer.value(&mask);
        writer.bytes(record.words[..count].as_flattened());
    }

    pub fn read<At>(
        &mut self,
        section: &mut Section<'_>,
        value: &mut impl Flat<At>,
        at: At,
    ) -> Result<(), Error> {
        self.correct_guess(section)?;
        value.unpack_from(at, &mut self.guess);
        Ok(())
    }

    fn correct_guess(&mut self, section: &mut Section<'_>) -> Result<(), Error> {
        let mut mask: u64 = section.read()?;
        for &word in section.take(4 * mask.count_ones() as usize)?.as_chunks().0 {
            self.guess.words[mask.trailing_zeros() as usize % RECORD_WORDS] = word;
            mask &= mask - 1;
        }
        self.guess.len = 0;
        Ok(())
    }
}
