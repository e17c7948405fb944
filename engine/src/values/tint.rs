//! Tables that turn each colour into another, for light and shadow.
//!
//! A table is worked out by blending each colour of a palette towards a target, and taking the slot
//! that looks most like the result. The arithmetic is in integers, so it is the same everywhere.

use serde::{Deserialize, Serialize};

use crate::{Colour, Ink, Palette};

/// A table that gives each colour a new one.
///
/// Pass it to any shape in place of a colour, and the shape recolours what is already there. Each
/// pixel is recoloured once in a call, and transparent pixels stay transparent.
///
/// ```
/// # use nibbit::{Tint, prelude::*};
/// # let mut image = Image::new(WIDTH, HEIGHT);
/// # let mut screen = image.canvas();
/// const SHADOW: Tint = Tint::darker(&Palette::DEFAULT, 0.5);
/// screen.clear(Colour::GREEN);
/// screen.fill_ellipse((150, 116, 20, 8), SHADOW);
/// assert_eq!(screen.get((160, 120)), Some(Colour::FOREST));
/// ```
#[doc(alias = "remap", alias = "shadow", alias = "lut")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[must_use]
pub struct Tint([Colour; 16]);

impl Tint {
    /// A table in which the colour in slot `n` becomes `to[n]`.
    pub const fn new(to: [Colour; 16]) -> Self {
        Self(to)
    }

    /// Darkens, from not at all at 0 to the palette's darkest at 1. No colour gets lighter.
    pub const fn darker(palette: &Palette, amount: f32) -> Self {
        Self::towards(palette, [0; 3], amount)
    }

    /// Lightens, from not at all at 0 to the palette's lightest at 1. No colour gets darker.
    pub const fn lighter(palette: &Palette, amount: f32) -> Self {
        Self::towards(palette, [255; 3], amount)
    }

    /// Blends towards a red, green and blue, such as that of water or fog, by an amount from 0 to 1.
    pub const fn towards(palette: &Palette, rgb: [u8; 3], amount: f32) -> Self {
        // The cast turns NaN into 0.
        let weight = (amount.clamp(0.0, 1.0) * 256.0) as i32;
        let (mut to, mut slot) = (Colour::ALL, 0);
        while slot < to.len() {
            to[slot] = blend(palette, to[slot], Look::of(rgb), weight);
            slot += 1;
        }
        Self(to)
    }

    /// The same table, except that `from` becomes `to`. A colour that becomes itself glows in the
    /// dark.
    pub const fn with(mut self, from: Colour, to: Colour) -> Self {
        self.0[from.index() as usize] = to;
        self
    }

    /// What each slot becomes, in the form that [`Sprite::recolour_all`](crate::Sprite::recolour_all)
    /// takes.
    #[inline]
    pub const fn colours(self) -> [Colour; 16] {
        self.0
    }
}

/// The slot that looks most like a colour that has moved `weight` 256ths of the way to a target.
const fn blend(palette: &Palette, colour: Colour, target: Look, weight: i32) -> Colour {
    let start = Look::of(palette.rgb(colour));
    let wanted = start.towards(target, weight);
    // Staying put counts double, so that a small palette still shows a change.
    let (mut best, mut least, mut slot) = (colour, 2 * start.difference(wanted), 0);
    while slot < Colour::ALL.len() {
        let look = Look::of(palette.rgb(Colour::ALL[slot]));
        let is_backwards = (look.light - start.light) * (target.light - start.light).signum() < 0;
        if !is_backwards && look.difference(wanted) < least {
            (best, least) = (Colour::ALL[slot], look.difference(wanted));
        }
        slot += 1;
    }
    best
}

/// A colour as its lightness, and how much redder and bluer it is than the grey of that lightness.
#[derive(Clone, Copy)]
struct Look {
    light: i32,
    red: i32,
    blue: i32,
}

impl Look {
    const fn of([r, g, b]: [u8; 3]) -> Self {
        let (r, g, b) = (r as i32, g as i32, b as i32);
        let light = 5 * r + 9 * g + 2 * b;
        Self { light, red: 16 * r - light, blue: 16 * b - light }
    }

    const fn towards(self, other: Self, weight: i32) -> Self {
        Self {
            light: self.light + (other.light - self.light) * weight / 256,
            red: self.red + (other.red - self.red) * weight / 256,
            blue: self.blue + (other.blue - self.blue) * weight / 256,
        }
    }

    /// Lightness counts most, because it is what makes a shadow read as one.
    const fn difference(self, other: Self) -> i32 {
        let (red, blue) = (self.red - other.red, self.blue - other.blue);
        4 * (self.light - other.light).pow(2) + 2 * red * red + blue * blue
    }
}

/// What a shape is drawn with: a [`Colour`], `None` to erase, or a [`Tint`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a colour",
    note = "write a name, such as `Colour::WHITE`, or a slot, as in `Colour::wrapping(7)`"
)]
pub trait Paint: Copy {
    #[doc(hidden)]
    fn coat(self) -> Coat;
}

/// The two kinds of [`Paint`]. Games cannot name this type, so they cannot add a kind.
#[derive(Clone, Copy)]
pub enum Coat {
    Flat(Option<Colour>),
    Tint(Tint),
}

#[diagnostic::do_not_recommend]
impl<I: Ink> Paint for I {
    #[inline(always)]
    fn coat(self) -> Coat {
        Coat::Flat(self.colour())
    }
}

impl Paint for Tint {
    #[inline(always)]
    fn coat(self) -> Coat {
        Coat::Tint(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    fn digits(tint: Tint) -> String {
        tint.colours().map(|colour| format!("{:x}", colour.index())).concat()
    }

    #[test]
    fn the_default_palette_keeps_its_hues_in_shadow_and_light() {
        let palette = &Palette::DEFAULT;
        assert_eq!(digits(Tint::darker(palette, 0.5)), "0011215d24431125");
        assert_eq!(digits(Tint::lighter(palette, 0.5)), "dd666677ef7666f7");
        assert_eq!(digits(Tint::darker(palette, 1.0)), "0000000000000000");
        assert_eq!(digits(Tint::lighter(palette, f32::INFINITY)), "7777777777777777");
    }

    #[test]
    fn darker_is_never_lighter_and_no_amount_changes_nothing() {
        for seed in 0..300 {
            let mut rng = Rng::new(seed);
            // Few levels, so that slots repeat and the extremes come up.
            let mut level = || [0, 255, rng.bits() as u8][rng.range(0..3)];
            let palette = &Palette::new([(); 16].map(|()| [level(), level(), level()]));
            for amount in [0.0, -1.0, f32::NAN] {
                let tint = Tint::towards(palette, [level(), level(), level()], amount);
                assert_eq!(tint.colours(), Colour::ALL);
            }
            let light = |colour: Colour| Look::of(palette.rgb(colour)).light;
            let amount = rng.range(0.0..1.2);
            let darker = Tint::darker(palette, amount).colours().map(light);
            let lighter = Tint::lighter(palette, amount).colours().map(light);
            for (slot, own) in Colour::ALL.map(light).into_iter().enumerate() {
                assert!((darker[slot]..=lighter[slot]).contains(&own), "seed {seed}");
            }
        }
    }
}
