//! The colours. Eleven slots never change. The other five belong to the scenery, so one set of
//! tiles is a garden, a desert or a cave according to the palette.

use nibbit::{Colour, Palette, TextStyle};

use crate::rules::{Mode, Run};

pub const INK: Colour = Colour::BLACK;
pub const WALL: Colour = Colour::wrapping(0x4);
pub const SHADE: Colour = Colour::wrapping(0x5);
pub const GROUND: Colour = Colour::wrapping(0x6);
pub const GROUND_LIGHT: Colour = Colour::wrapping(0xf);

/// Text on a bar or a panel.
pub const fn shadowed(colour: Colour) -> TextStyle<'static> {
    TextStyle::new(colour).shadow(INK)
}

/// Text over a board.
pub const FLOATING: TextStyle = TextStyle::new(Colour::WHITE).centred().outline(INK);

/// The look of the scenery.
#[derive(Clone, Copy)]
pub enum Theme {
    Garden,
    Desert,
    Snow,
    Cave,
    Lawn,
    Beach,
    Dusk,
}

impl Theme {
    /// The theme of what a run has on screen.
    pub fn of(run: &Run) -> Self {
        match run.campaign() {
            Some(campaign) => Self::of_round(campaign.round()),
            None if run.mode() == Mode::Classic => Self::Lawn,
            None => Self::Beach,
        }
    }

    /// Worm has a new theme every two rounds.
    pub fn of_round(round: usize) -> Self {
        [Self::Garden, Self::Desert, Self::Snow, Self::Cave][round / 2 % 4]
    }

    pub fn palette(self) -> Palette {
        let [shade, ground, ground_light, wall, wall_top] = match self {
            Self::Garden => [0x5fa84e, 0x8fd05e, 0x98d868, 0x9c5238, 0xd98a52],
            Self::Desert => [0xcf9f5e, 0xefcd86, 0xf4d693, 0x96584a, 0xc98a62],
            Self::Snow => [0xa3bde0, 0xdbe9f7, 0xe6f1fc, 0x4a6cb4, 0x7fb4e8],
            Self::Cave => [0x262040, 0x3b3358, 0x423a62, 0x574a7e, 0x8577ad],
            Self::Lawn => [0x9cc96e, 0xbfe58c, 0xc6ea96, 0x9c5238, 0xd98a52],
            Self::Beach => [0xdcbd84, 0xf5dfa8, 0xf9e7b6, 0x2f86c8, 0x8adcf0],
            Self::Dusk => [0x222852, 0x2d3a6e, 0x314078, 0x574a7e, 0x8577ad],
        };
        Palette::from_hex([
            0x1b1633,
            0x302c63,
            0x8a2c5a,
            0x1f6b4a,
            wall,
            shade,
            ground,
            0xfff8e8, //
            0xe8404e,
            0xff9636,
            0xffdd4a,
            0x58c84c,
            0x56b0f4,
            wall_top,
            0xff8fae,
            ground_light,
        ])
    }
}
