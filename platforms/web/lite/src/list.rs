//! A vector whose bounds check is a bare trap. That of a `Vec` carries its file and line, which would
//! add much to so small a module.

use alloc::vec::Vec;
use core::ops::{Deref, DerefMut, Index, IndexMut};

pub struct List<T>(Vec<T>);

impl<T> List<T> {
    pub const EMPTY: Self = Self(Vec::new());

    #[inline(never)]
    pub fn push(&mut self, item: T) {
        self.0.push(item);
    }
}

impl<T> Deref for List<T> {
    type Target = Vec<T>;

    fn deref(&self) -> &Vec<T> {
        &self.0
    }
}

impl<T> DerefMut for List<T> {
    fn deref_mut(&mut self) -> &mut Vec<T> {
        &mut self.0
    }
}

impl<T> Index<usize> for List<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, index: usize) -> &T {
        self.0.get(index).unwrap_or_else(|| crate::trap())
    }
}

impl<T> IndexMut<usize> for List<T> {
    #[inline(always)]
    fn index_mut(&mut self, index: usize) -> &mut T {
        self.0.get_mut(index).unwrap_or_else(|| crate::trap())
    }
}
