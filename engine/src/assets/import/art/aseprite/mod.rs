//! Aseprite files, flattened as Aseprite exports them.
//!
//! `parse` finds the layers, cels and tags without decompressing any, so that an oversized file is
//! refused at once. `flatten` then paints one frame at a time.

mod blend;
mod flatten;
mod parse;

use std::rc::Rc;

use super::picture::{Details, Picture, Pixels, Rgba, Row};
use crate::{Result, Tag};

pub(in crate::assets) fn recognises(bytes: &[u8]) -> bool {
    bytes.get(4..6) == Some(&[0xe0, 0xa5])
}

pub(in crate::assets) struct Aseprite<'a> {
    width: usize,
    height: usize,
    /// Bytes a pixel: 1 for indexed, 2 for grey and 4 for RGBA.
    pixel_size: usize,
    transparent_index: u8,
    layers: Vec<Layer>,
    tilesets: Vec<Tileset<'a>>,
    frames: Vec<Frame<'a>>,
    tags: Vec<Tag>,
}

struct Frame<'a> {
    milliseconds: u16,
    palette: Rc<Vec<Rgba>>,
    /// In order of layer.
    cels: Vec<Cel<'a>>,
}

struct Layer {
    name: String,
    /// Whether it is exported: it and all its groups are visible, and it is not a reference layer.
    shown: bool,
    background: bool,
    opacity: u8,
    mode: u16,
    /// Whether its appearance depends on a group that is composited separately from the layers
    /// below.
    needs_group: bool,
    tileset: Option<u32>,
}

/// What one layer holds in one frame.
#[derive(Clone, Copy)]
struct Cel<'a> {
    layer: usize,
    x: i16,
    y: i16,
    opacity: u8,
    z_index: i16,
    block: Block<'a>,
    /// For a block of tiles, the bit masks for the tile's number and for its x, y and diagonal
    /// flips.
    masks: Option<[u32; 4]>,
}

struct Tileset<'a> {
    id: u32,
    tile_height: usize,
    /// The tiles, one below the other, or `None` if they are in another file.
    block: Option<Block<'a>>,
}

/// A grid of pixels or tiles, as it is stored.
#[derive(Clone, Copy)]
struct Block<'a> {
    width: usize,
    height: usize,
    item_size: usize,
    compressed: bool,
    bytes: &'a [u8],
}

impl Picture for Aseprite<'_> {
    fn size(&self) -> (usize, usize) {
        (self.width, self.height)
    }

    fn frames(&self) -> usize {
        self.frames.len()
    }

    fn swatches(&self) -> Vec<Rgba> {
        self.frames[0].palette.to_vec()
    }

    fn details(&self) -> Details {
        let durations = self.frames.iter().map(|frame| frame.milliseconds.into()).collect();
        Details { durations, tags: self.tags.clone(), names: Vec::new() }
    }

    fn scan(&mut self, frames: usize, take: &mut dyn FnMut(Row) -> Result<()>) -> Result<()> {
        let mut painter = flatten::Painter::new(self)?;
        for frame in 0..frames {
            let (colours, indices) = painter.paint(frame)?;
            let mut indices = indices.chunks(self.width);
            for (y, colours) in colours.chunks(self.width).enumerate() {
                let pixels = Pixels::Direct(colours, indices.next().unwrap_or_default());
                take(Row { frame, y, x: 0, step: 1, pixels, repeats: false })?;
            }
        }
        Ok(())
    }
}
