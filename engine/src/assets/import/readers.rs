//! The large readers that a game may not need.
//!
//! They are reached only through this table. `assets!` fills in those that its folder has files
//! for, so the linker drops the others.

use super::art::aseprite::Aseprite;
use super::art::atlas::Atlas;
use super::art::gif::Gif;
use super::art::picture::Picture;
use super::element::Element;
use super::fonts::charset::{self, Characters};
use super::fonts::{SizedFont, bmfont, truetype};
use super::maps::map_loader::MapLoader;
use super::maps::{ldtk, tiled};
use super::sounds::{ReadSound, modules, mp3, vorbis, wav};
use crate::assets::{Assets, Name};
use crate::{Map, Result};

/// Declares the table from each reader's name, type and function.
macro_rules! readers {
    ($($name:ident: $kind:ty = $function:expr;)*) => {
        /// Which readers an `Assets` value has. Make it in a `const` block, so that no unused
        /// reader is named in the program.
        #[doc(hidden)]
        #[derive(Clone, Copy, Default)]
        pub struct Readers {
            $(pub(super) $name: Option<$kind>,)*
        }

        impl Readers {
            pub const NONE: Self = Self { $($name: None,)* };
            pub const ALL: Self = Self::NONE$(.$name())*;

            $(pub const fn $name(self) -> Self {
                Self { $name: Some($function), ..self }
            })*
        }
    };
}

// `assets!` has a test for each of these names.
readers! {
    // Art
    aseprite: fn(&[u8]) -> Result<Box<dyn Picture + '_>> =
        |bytes| Ok(Box::new(Aseprite::open(bytes)?));
    atlas: fn(&Assets, &Name, &[u8]) -> Result<Box<dyn Picture>> =
        |assets, name, bytes| Ok(Box::new(Atlas::open(assets, name, bytes)?));
    gif: fn(&[u8]) -> Result<Box<dyn Picture + '_>> = |bytes| Ok(Box::new(Gif::open(bytes)?));

    // Fonts
    charsets: fn(&str, &[u32]) -> Option<Characters> = charset::decode_by_table;
    truetype: fn(crate::assets::Bytes, Option<i32>) -> Result<crate::Font> = truetype::read;
    bmfont: fn(&crate::Assets, &Name, &[u8]) -> Result<SizedFont> = bmfont::read;

    // Maps
    ldtk: fn(&Element, &Name, usize, &mut MapLoader) -> Result<Vec<crate::World>> = ldtk::read;
    tiled: fn(&Element, &Name, &mut MapLoader) -> Result<Map> = tiled::read;
    patterns: fn(&Element, &[Name]) -> Result<Vec<(Name, crate::Point)>> = tiled::world::matches;
    classes: fn(&Name, &mut MapLoader) -> Result<Option<tiled::Classes>> = tiled::Classes::for_map;
    zstd: fn(&[u8], usize) -> Result<Vec<u8>> = tiled::unpack_zstd;

    // Sounds
    wav: ReadSound = wav::read;
    vorbis: ReadSound = vorbis::read;
    mp3: ReadSound = mp3::read;
    protracker: ReadSound = modules::read_mod;
    fasttracker: ReadSound = modules::read_xm;
    scream_tracker: ReadSound = modules::read_s3m;
    impulse_tracker: ReadSound = modules::read_it;
}
