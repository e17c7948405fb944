//! A colour is one of the palette's 16 slots.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, de};

/// One of the 16 slots of the [`Palette`](crate::Palette). It cannot be out of range.
///
/// The constants are named after what the default palette shows in each slot.
#[doc(alias = "Color")]
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Colour(u8);

impl Colour {
    /// Slot 0.
    pub const BLACK: Self = Self(0);
    /// Slot 1, a dark blue.
    pub const NAVY: Self = Self(1);
    /// Slot 2, a dark purple.
    pub const PLUM: Self = Self(2);
    /// Slot 3, a dark green.
    pub const FOREST: Self = Self(3);
    /// Slot 4.
    pub const BROWN: Self = Self(4);
    /// Slot 5, a dark grey.
    pub const SLATE: Self = Self(5);
    /// Slot 6, a light grey.
    pub const SILVER: Self = Self(6);
    /// Slot 7.
    pub const WHITE: Self = Self(7);
    /// Slot 8.
    pub const RED: Self = Self(8);
    /// Slot 9.
    pub const ORANGE: Self = Self(9);
    /// Slot 10.
    pub const YELLOW: Self = Self(10);
    /// Slot 11.
    pub const GREEN: Self = Self(11);
    /// Slot 12.
    pub const BLUE: Self = Self(12);
    /// Slot 13.
    pub const LAVENDER: Self = Self(13);
    /// Slot 14.
    pub const PINK: Self = Self(14);
    /// Slot 15.
    pub const PEACH: Self = Self(15);

    /// Every colour, in slot order.
    pub const ALL: [Self; 16] = {
        let mut all = [Self(0); 16];
        let mut slot = 0;
        while slot < all.len() {
            all[slot] = Self(slot as u8);
            slot += 1;
        }
        all
    };

    /// The colour in a slot, or `None` past slot 15.
    #[inline]
    pub const fn new(slot: u8) -> Option<Self> {
        if slot < 16 { Some(Self(slot)) } else { None }
    }

    /// The colour in slot `n % 16`, so that any counter cycles through the palette.
    #[inline]
    pub const fn wrapping(n: u32) -> Self {
        Self((n % 16) as u8)
    }

    /// The slot, from 0 to 15.
    #[inline]
    pub const fn index(self) -> u8 {
        self.0
    }
}

/// What a pixel can be set to: a [`Colour`], or an `Option` of one, where `None` is transparent.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a colour",
    note = "write a name, such as `Colour::WHITE`, or a slot, as in `Colour::wrapping(7)`"
)]
pub trait Ink: Copy {
    /// The colour, or `None` for transparent.
    fn colour(self) -> Option<Colour>;
}

impl Ink for Colour {
    #[inline]
    fn colour(self) -> Option<Colour> {
        Some(self)
    }
}

impl Ink for Option<Colour> {
    #[inline]
    fn colour(self) -> Option<Colour> {
        self
    }
}

impl<'a> Deserialize<'a> for Colour {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        let slot = u8::deserialize(deserializer)?;
        Self::new(slot).ok_or_else(|| de::Error::custom(format_args!("there is no colour {slot}")))
    }
}

impl fmt::Debug for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Colour({})", self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_colour_is_out_of_range() {
        assert_eq!(Colour::new(15), Some(Colour::PEACH));
        assert_eq!(Colour::new(16), None);
        assert_eq!(Colour::wrapping(17), Colour::NAVY);
        assert_eq!(Colour::wrapping(u32::MAX), Colour::PEACH);
        assert!(Colour::ALL.iter().map(|colour| colour.index()).eq(0..16));
    }
}
