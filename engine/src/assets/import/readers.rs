//! The large readers that a game may not need.
//!
//! They are reached only through this table. `assets!` fills in those that its folder has files
//! for, so the linker drops the others.

use super::aseprite::Aseprite;
use super::charset::{self, Characters};
use super::element::Element;
use super::map_loader::MapLoader;
use super::picture::Picture;
use super::tiled::Classes;
use super::{ldtk, tiled};
use crate::assets::Name;
use crate::{Map, Result};

type OpenPicture = fn(&[u8]) -> Result<Box<dyn Picture + '_>>;
type ReadProject = fn(&Element, &Name, usize, &mut MapLoader) -> Result<Vec<Map>>;
type ReadMap = fn(&Element, &Name, &mut MapLoader) -> Result<Map>;
type Decompress = fn(&[u8], usize) -> Result<Vec<u8>>;
type DecodeCharset = fn(&str, &[u32]) -> Option<Characters>;
type ReadClasses = fn(&Name, &mut MapLoader) -> Result<Option<Classes>>;

#[derive(Clone, Copy, Default)]
pub(in crate::assets) struct Readers {
    pub(super) aseprite: Option<OpenPicture>,
    pub(super) ldtk: Option<ReadProject>,
    pub(super) tiled: Option<ReadMap>,
    pub(super) zstd: Option<Decompress>,
    pub(super) charsets: Option<DecodeCharset>,
    pub(super) classes: Option<ReadClasses>,
}

impl Readers {
    /// Call it in a `const` block, so that no unused reader is named in the program.
    pub const fn only(aseprite: bool, ldtk: bool, tiled: bool, zstd: bool) -> Self {
        Self {
            aseprite: if aseprite {
                Some(|bytes| Ok(Box::new(Aseprite::open(bytes)?)))
            } else {
                None
            },
            ldtk: if ldtk { Some(ldtk::read) } else { None },
            tiled: if tiled { Some(tiled::read) } else { None },
            zstd: if zstd { Some(tiled::unpack_zstd) } else { None },
            charsets: None,
            classes: None,
        }
    }

    /// Adds the reader of Tiled's project files.
    pub fn with_tiled_projects(self) -> Self {
        Self { classes: Some(Classes::for_map), ..self }
    }

    /// Adds the tables of the character sets that a font may have besides Unicode.
    pub fn with_charsets(self) -> Self {
        Self { charsets: Some(charset::decode_by_table), ..self }
    }
}
