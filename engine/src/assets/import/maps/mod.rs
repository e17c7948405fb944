//! Tiled and LDtk maps.
//!
//! Both are parsed through `element`. They load their pictures through `map_loader`, and `budget`
//! limits their memory.

mod budget;
pub(super) mod ldtk;
pub(super) mod map_loader;
pub(super) mod tiled;

use super::{Readers, element};
use crate::assets::{Assets, Name, Within};
use crate::{Map, Result};
use map_loader::MapLoader;

impl Assets {
    /// A Tiled map (.tmx or .tmj), or the first level of an LDtk project.
    pub fn map(&self, name: &str) -> Result<Map> {
        self.maps(name, 1)?.pop().ok_or("it has no levels").within(name)
    }

    /// Every level of an LDtk project, in all its worlds. A Tiled map is one level.
    pub fn levels(&self, name: &str) -> Result<Vec<Map>> {
        self.maps(name, usize::MAX)
    }

    fn maps(&self, name: &str, most: usize) -> Result<Vec<Map>> {
        self.load(name, |name, bytes| {
            self.read_maps(name, &bytes, most, &mut MapLoader::new(self, bytes.len()))
        })
    }

    pub(super) fn read_maps(
        &self,
        name: &Name,
        bytes: &[u8],
        most: usize,
        loader: &mut MapLoader,
    ) -> Result<Vec<Map>> {
        element::read(bytes, |root| match self.readers {
            Readers { ldtk: Some(read), .. } if ldtk::recognises(root) => {
                read(root, name, most, loader)
            }
            Readers { tiled: Some(read), .. } => Ok(vec![read(root, name, loader)?]),
            _ => bail!("{}", tiled::NOT_A_MAP),
        })
    }
}
