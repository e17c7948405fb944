//! All that is loaded once and never changes. Every snapshot of the game shares one copy.

use std::rc::Rc;

use nibbit::Result;
use nibbit::prelude::*;

use crate::level::Level;

/// The levels in order, each with the folder of its scenery.
const LEVELS: [(&str, &str); 3] =
    [("meadow.tmx", "meadow"), ("ruins.tmx", "ruins"), ("peak.tmx", "peak")];
/// The width and height of a cell in hero.png and things.png.
pub const CELL: i32 = 24;

pub struct Content {
    /// A row for each `Pose`.
    pub hero: Sheet,
    /// A row for each `Kind`.
    pub things: Sheet,
    pub logo: Image,
    pub sounds: Sounds,
    pub levels: Vec<Rc<Level>>,
    /// The backdrop of the title and the ending.
    pub title: Rc<Level>,
    /// The coins of all levels together.
    pub coins: usize,
}

/// The sounds that the engine has no ready-made [`Effect`] for.
pub struct Sounds {
    pub stomp: Sound,
    pub bounce: Sound,
    pub crumble: Sound,
}

impl Content {
    pub fn load(assets: &Assets) -> Result<Self> {
        let load = |(file, scenery)| Level::load(assets, file, scenery).map(Rc::new);
        let levels = LEVELS.into_iter().map(load).collect::<Result<Vec<_>>>()?;
        // Sprites keep to the first twelve colours, which are the same in every level's palette.
        let sprites = assets.with_palette(levels[0].palette);
        Ok(Self {
            hero: Sheet::new(&sprites.image("hero.png")?, (CELL, CELL))?,
            things: Sheet::new(&sprites.image("things.png")?, (CELL, CELL))?,
            logo: sprites.image("logo.png")?,
            sounds: Sounds {
                stomp: Sound::mml("v12 q8 @slide(-10) o4 g32 @env(0,140,0,0) @slide(12) o5 c16")?,
                bounce: Sound::mml("@triangle v15 q8 @vibrato(90,22) @slide(24) o3 g8.")?,
                crumble: Sound::mml("@noise v7 @env(0,70,0,0) l32 o4 c o3 g o4 d o3 e c16")?,
            },
            title: load(("title.tmx", "peak"))?,
            coins: levels.iter().map(|level| level.coins()).sum(),
            levels,
        })
    }
}
