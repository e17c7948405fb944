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
use crate::{Map, Result, World};
use map_loader::MapLoader;

impl Assets {
    /// A Tiled map (.tmx or .tmj), or the first level of an LDtk project or a Tiled world.
    pub fn map(&self, name: &str) -> Result<Map> {
        let mut levels = self.maps(name, 1)?.into_iter().flat_map(|world| world.levels);
        levels.next().ok_or("it has no levels").within(name)
    }

    /// Every level of an LDtk project, in all its worlds, or of a Tiled world. A Tiled map is one
    /// level.
    pub fn levels(&self, name: &str) -> Result<Vec<Map>> {
        Ok(self.worlds(name)?.into_iter().flat_map(|world| world.levels).collect())
    }

    /// A Tiled world (.world), or the first world of an LDtk project. A Tiled map is a world of one
    /// level.
    pub fn world(&self, name: &str) -> Result<World> {
        let mut worlds = self.worlds(name)?.into_iter();
        worlds.find(|world| !world.levels.is_empty()).ok_or("it has no levels").within(name)
    }

    /// Every world of an LDtk project. Tiled's files have one.
    pub fn worlds(&self, name: &str) -> Result<Vec<World>> {
        self.maps(name, usize::MAX)
    }

    fn maps(&self, name: &str, most: usize) -> Result<Vec<World>> {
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
    ) -> Result<Vec<World>> {
        element::read(bytes, |root| match self.readers {
            Readers { ldtk: Some(read), .. } if ldtk::recognises(root) => {
                read(root, name, most, loader)
            }
            Readers { tiled: Some(read), .. } => {
                let levels = match tiled::world::recognises(root) {
                    true => tiled::world::read(root, name, most, read, loader)?,
                    false => vec![read(root, name, loader)?],
                };
                Ok(vec![World { name: name.stem().to_owned(), levels }])
            }
            _ => bail!("{}", tiled::NOT_A_MAP),
        })
    }
}
