//! What a cell of a tilemap holds, and what a tile means to the game.

use std::fmt;
use std::ops::{BitOr, BitOrAssign};

/// A cell of a tilemap's [`Sheet`](crate::Sheet), and the orientation in which it is drawn.
///
/// Transposing applies first, and then the flips, as in Tiled.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Tile(u32);

impl Tile {
    const FLIP_X: u32 = 1;
    const FLIP_Y: u32 = 2;
    const TRANSPOSE: u32 = 4;

    /// Stands for an empty cell. Its index is past the end of any sheet.
    pub(in crate::world) const HOLE: Self = Self(u32::MAX << 3);

    /// The tile that shows a cell of the sheet. An index past the sheet's end shows nothing.
    #[inline]
    pub const fn new(index: usize) -> Self {
        if index < Self::HOLE.index() { Self((index as u32) << 3) } else { Self::HOLE }
    }

    /// The number of its cell in the sheet.
    #[inline]
    pub const fn index(self) -> usize {
        (self.0 >> 3) as usize
    }

    /// Mirrors left and right.
    #[must_use]
    pub const fn flip_x(self) -> Self {
        Self(self.0 ^ Self::FLIP_X)
    }

    /// Mirrors top and bottom.
    #[must_use]
    pub const fn flip_y(self) -> Self {
        Self(self.0 ^ Self::FLIP_Y)
    }

    /// Swaps rows and columns; with `flip_x`, that is a quarter turn clockwise. A tile that is not
    /// square is then cut off at its cell.
    #[must_use]
    pub const fn transpose(self) -> Self {
        Self(self.0 ^ Self::TRANSPOSE)
    }

    /// Whether left and right are mirrored.
    pub const fn is_flipped_x(self) -> bool {
        self.0 & Self::FLIP_X != 0
    }

    /// Whether top and bottom are mirrored.
    pub const fn is_flipped_y(self) -> bool {
        self.0 & Self::FLIP_Y != 0
    }

    /// Whether rows and columns are swapped.
    pub const fn is_transposed(self) -> bool {
        self.0 & Self::TRANSPOSE != 0
    }

    /// Which of the eight orientations it has.
    #[inline]
    pub(in crate::world) const fn orientation(self) -> usize {
        (self.0 & 7) as usize
    }

    /// The same index in one of the eight orientations.
    pub(in crate::world) const fn oriented(self, orientation: usize) -> Self {
        Self(self.0 & !7 | orientation as u32)
    }
}

impl fmt::Debug for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let part = |is_set: bool, call: &'static str| if is_set { call } else { "" };
        let transpose = part(self.is_transposed(), ".transpose()");
        let (x, y) =
            (part(self.is_flipped_x(), ".flip_x()"), part(self.is_flipped_y(), ".flip_y()"));
        write!(f, "Tile::new({}){transpose}{x}{y}", self.index())
    }
}

/// What a tile means to the game. Join flags with `|`.
#[doc(alias = "fget")]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TileFlags(u32);

impl TileFlags {
    /// No flag.
    pub const NONE: Self = Self(0);

    /// Stops a [`Body`](crate::Body) from every side.
    pub const SOLID: Self = Self(1);

    /// Stops a [`Body`](crate::Body) only from above.
    pub const ONE_WAY: Self = Self(2);

    /// One of the game's own flags, such as `const SPIKES: TileFlags = TileFlags::custom(0)`.
    ///
    /// # Panics
    ///
    /// If `n` is 30 or more.
    pub const fn custom(n: u32) -> Self {
        assert!(n < 30, "custom tile flags are numbered from 0 to 29");
        Self(4 << n)
    }

    /// Whether any of the other's flags is set here.
    #[inline]
    pub const fn has(self, any_of: Self) -> bool {
        self.0 & any_of.0 != 0
    }

    /// Only the game's own flags.
    #[cfg(feature = "import")]
    pub(crate) const fn only_custom(self) -> Self {
        Self(self.0 & !(Self::SOLID.0 | Self::ONE_WAY.0))
    }
}

impl BitOr for TileFlags {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for TileFlags {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}
