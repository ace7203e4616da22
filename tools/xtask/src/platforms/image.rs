//! What a linked ELF file holds.

use crate::Result;
use object::{Object, ObjectSection, ObjectSymbol};
use std::path::Path;

pub struct Symbol {
    /// Demangled.
    pub name: String,
    pub section: String,
    pub size: u64,
    /// Empty for one that has no bytes in the file.
    pub bytes: Vec<u8>,
}

pub struct Image {
    /// The bytes of code, constants, vectors and initial values.
    pub flash: u64,
    /// The bytes of RAM that statics take.
    pub statics: u64,
    pub symbols: Vec<Symbol>,
}

impl Image {
    pub fn read(path: &Path) -> Result<Self> {
        let bytes = std::fs::read(path)?;
        let file = object::File::parse(&*bytes)?;
        let mut image = Self { flash: 0, statics: 0, symbols: Vec::new() };
        for section in file.sections() {
            if section.kind() != object::SectionKind::UninitializedData && is_loaded(&section) {
                image.flash += section.size();
            }
            if [".data", ".bss", ".uninit"].contains(&section.name()?) {
                image.statics += section.size();
            }
        }
        for symbol in file.symbols() {
            let Some(index) = symbol.section_index() else { continue };
            let section = file.section_by_index(index)?;
            let bytes = section.data_range(symbol.address(), symbol.size())?.unwrap_or_default();
            image.symbols.push(Symbol {
                name: format!("{:#}", rustc_demangle::demangle(symbol.name()?)),
                section: section.name()?.into(),
                size: symbol.size(),
                bytes: bytes.into(),
            });
        }
        Ok(image)
    }

    /// The first symbol whose name passes a test.
    pub fn find(&self, test: impl Fn(&str) -> bool) -> Option<&Symbol> {
        self.symbols.iter().find(|symbol| test(&symbol.name))
    }
}

fn is_loaded(section: &object::Section) -> bool {
    matches!(section.flags(), object::SectionFlags::Elf { sh_flags }
        if sh_flags & u64::from(object::elf::SHF_ALLOC) != 0)
}
