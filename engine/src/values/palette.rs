//! What each colour looks like on the display.

use std::array;

use serde::{Deserialize, Serialize};

use super::naming::slots_for;
use super::oklab::Lab;
use crate::Colour;

/// The red, green and blue of each of the 16 [`Colour`]s.
///
/// Pictures hold slots, so a change to the palette recolours the whole screen at no cost.
///
/// ```
/// # use nibbit::Palette;
/// let dusk = Palette::DEFAULT.fade([0, 0, 0], 0.5);
/// let flash = Palette::DEFAULT.fade([255, 255, 255], 1.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Palette([[u8; 3]; 16]);

impl Palette {
    /// The palette of PICO-8, by Lexaloffle Games.
    pub const DEFAULT: Self = Self::from_hex([
        0x000000, 0x1d2b53, 0x7e2553, 0x008751, 0xab5236, 0x5f574f, 0xc2c3c7, 0xfff1e8, //
        0xff004d, 0xffa300, 0xffec27, 0x00e436, 0x29adff, 0x83769c, 0xff77a8, 0xffccaa,
    ]);

    /// Sweetie 16, by GrafxKid, in the order that TIC-80 uses.
    pub const SWEETIE_16: Self = Self::from_hex([
        0x1a1c2c, 0x5d275d, 0xb13e53, 0xef7d57, 0xffcd75, 0xa7f070, 0x38b764, 0x257179, //
        0x29366f, 0x3b5dc9, 0x41a6f6, 0x73eff7, 0xf4f4f4, 0x94b0c2, 0x566c86, 0x333c57,
    ]);

    /// DB16, by DawnBringer.
    pub const DAWNBRINGER_16: Self = Self::from_hex([
        0x140c1c, 0x442434, 0x30346d, 0x4e4a4e, 0x854c30, 0x346524, 0xd04648, 0x757161, //
        0x597dce, 0xd27d2c, 0x8595a1, 0x6daa2c, 0xd2aa99, 0x6dc2ca, 0xdad45e, 0xdeeed6,
    ]);

    /// The colours of IBM's Color Graphics Adapter.
    pub const CGA: Self = Self::from_hex([
        0x000000, 0x0000aa, 0x00aa00, 0x00aaaa, 0xaa0000, 0xaa00aa, 0xaa5500, 0xaaaaaa, //
        0x555555, 0x5555ff, 0x55ff55, 0x55ffff, 0xff5555, 0xff55ff, 0xffff55, 0xffffff,
    ]);

    /// The default palette of Pyxel, by Takashi Kitao.
    pub const PYXEL: Self = Self::from_hex([
        0x000000, 0x2b335f, 0x7e2072, 0x19959c, 0x8b4852, 0x395c98, 0xa9c1ff, 0xeeeeee, //
        0xd4186c, 0xd38441, 0xe9c35b, 0x70c6a9, 0x7696de, 0xa3a3a3, 0xff9798, 0xedc7b0,
    ]);

    /// A palette from the red, green and blue of each slot.
    pub const fn new(rgb: [[u8; 3]; 16]) -> Self {
        Self(rgb)
    }

    /// A palette from numbers of the form `0xRRGGBB`.
    pub const fn from_hex(hex: [u32; 16]) -> Self {
        let mut rgb = [[0; 3]; 16];
        let mut slot = 0;
        while slot < rgb.len() {
            let [_, r, g, b] = hex[slot].to_be_bytes();
            rgb[slot] = [r, g, b];
            slot += 1;
        }
        Self(rgb)
    }

    /// The red, green and blue that a colour shows as.
    #[inline]
    pub const fn rgb(&self, colour: Colour) -> [u8; 3] {
        self.0[colour.index() as usize]
    }

    /// Changes what a colour shows as.
    pub const fn set(&mut self, colour: Colour, rgb: [u8; 3]) {
        self.0[colour.index() as usize] = rgb;
    }

    /// The slot that looks closest to a red, green and blue, or the first if several tie. It is the
    /// one that `Assets::nearest` loads that colour as.
    ///
    /// ```
    /// # use nibbit::{Colour, Palette};
    /// assert_eq!(Palette::DEFAULT.nearest([255, 0, 0]), Colour::RED);
    /// assert_eq!(Palette::SWEETIE_16.nearest([255, 255, 255]).index(), 12);
    /// ```
    #[doc(alias = "closest")]
    pub fn nearest(&self, rgb: [u8; 3]) -> Colour {
        Colour::ALL[Lab::of(rgb).nearest(&self.0.map(Lab::of))]
    }

    /// The same colours, moved to the slots whose names suit them best.
    ///
    /// ```
    /// # use nibbit::{Colour, Palette};
    /// assert_eq!(Palette::SWEETIE_16.arranged().rgb(Colour::WHITE), [0xf4; 3]);
    /// ```
    #[must_use]
    pub fn arranged(&self) -> Self {
        let mut arranged = *self;
        for (slot, rgb) in slots_for(&self.0, &Colour::ALL).into_iter().zip(self.0) {
            arranged.set(slot, rgb);
        }
        arranged
    }

    /// Blends this palette with another: the result is this one at an `amount` of 0, and `other` at
    /// 1.
    #[must_use]
    pub fn mix(&self, other: &Self, amount: f32) -> Self {
        // The cast turns NaN into 0.
        let weight = (amount.clamp(0.0, 1.0) * 256.0) as u32;
        let mix = |a: u8, b: u8| (u32::from(a) * (256 - weight) + u32::from(b) * weight + 128) >> 8;
        Self(array::from_fn(|slot| {
            array::from_fn(|channel| mix(self.0[slot][channel], other.0[slot][channel]) as u8)
        }))
    }

    /// Blends every colour towards one colour, such as black for a fade or white for a flash.
    #[doc(alias = "flash")]
    #[must_use]
    pub fn fade(&self, rgb: [u8; 3], amount: f32) -> Self {
        self.mix(&Self([rgb; 16]), amount)
    }
}

impl Default for Palette {
    fn default() -> Self {
        Self::DEFAULT
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arranging_makes_the_names_true() {
        let mut reversed = Palette::DEFAULT;
        reversed.0.reverse();
        assert_eq!(reversed.arranged(), Palette::DEFAULT);
        let named = [Colour::BLACK, Colour::WHITE, Colour::RED, Colour::YELLOW, Colour::GREEN];
        for (palette, expected) in [
            (Palette::DAWNBRINGER_16, [0x140c1c, 0xdeeed6, 0xd04648, 0xdad45e, 0x6daa2c]),
            (Palette::CGA, [0x000000, 0xffffff, 0xff5555, 0xffff55, 0x55ff55]),
        ] {
            let [arranged, hex] =
                [palette.arranged(), Palette::from_hex(array::from_fn(|n| expected[n % 5]))];
            assert_eq!(named.map(|slot| arranged.rgb(slot)), hex.0[..5]);
        }
    }

    #[test]
    fn each_colour_is_nearest_to_itself() {
        for palette in [Palette::DEFAULT, Palette::PYXEL] {
            assert_eq!(palette.0.map(|rgb| palette.nearest(rgb)), Colour::ALL);
        }
        assert_eq!(Palette::new([[9; 3]; 16]).nearest([200; 3]), Colour::BLACK);
    }

    #[test]
    fn a_fade_has_exact_ends_and_takes_any_amount() {
        let white = Palette::new([[255; 3]; 16]);
        for amount in [0.0, -3.0, f32::NAN] {
            assert_eq!(Palette::CGA.fade([255; 3], amount), Palette::CGA);
        }
        for amount in [1.0, f32::INFINITY] {
            assert_eq!(Palette::CGA.fade([255; 3], amount), white);
        }
        let dusk = Palette::DEFAULT.fade([0; 3], 0.5);
        assert_eq!(dusk.rgb(Colour::RED), [128, 0, 39]);
    }
}
