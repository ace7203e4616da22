//! Named bits in one byte.

/// Declares a type of up to eight flags, which combine with `|`.
macro_rules! flags {
    ($(#[$doc:meta])* $name:ident { $($(#[$flag_doc:meta])* $flag:ident = $bit:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Default)]
        pub struct $name(u8);

        ishigaki_core::flat!(impl[] $name { 0 });

        impl $name {
            $($(#[$flag_doc])* pub const $flag: Self = Self(1 << $bit);)*

            #[inline(always)]
            pub fn has(self, any_of: Self) -> bool {
                self.0 & any_of.0 != 0
            }

            #[inline(always)]
            pub fn set(&mut self, flags: Self, on: bool) {
                self.0 = if on { self.0 | flags.0 } else { self.0 & !flags.0 };
            }
        }

        impl core::ops::BitOr for $name {
            type Output = Self;

            #[inline(always)]
            fn bitor(self, other: Self) -> Self {
                Self(self.0 | other.0)
            }
        }
    };
}

pub(in crate::world) use flags;
