//! Composites the cels of a frame into one picture.

use std::collections::BTreeMap;
use std::hint::select_unpredictable;
use std::ops::Range;

use flate2::{Decompress, FlushDecompress, Status};

use super::blend::{Mode, blend};
use super::{Aseprite, Block, Cel, Layer};
use crate::Result;
use crate::assets::Within;
use crate::assets::import::art::picture::{Rgba, multiply};
use crate::assets::import::binary::Reader;

/// The most bytes of cels that are kept from one frame to the next.
const MAX_KEPT: usize = 32 << 20;

/// No compressed byte stands for more bytes than this.
const MAX_RATIO: usize = 1032;

pub(super) struct Painter<'a> {
    file: &'a Aseprite<'a>,
    tilesets: BTreeMap<u32, Tiles>,
    /// The last cel of each layer, which the next frame may link to: its stored bytes, and its items.
    kept: BTreeMap<usize, (&'a [u8], Vec<u8>)>,
    kept_size: usize,
    colours: Vec<Rgba>,
    /// The palette index of the topmost layer at each pixel. Empty unless the file is indexed.
    indices: Vec<u8>,
}

/// A decompressed tileset.
struct Tiles {
    width: usize,
    height: usize,
    pixels: Vec<u8>,
}

impl<'a> Painter<'a> {
    pub fn new(file: &'a Aseprite) -> Result<Self> {
        let mut tilesets = BTreeMap::new();
        for tileset in &file.tilesets {
            let Some(block) = tileset.block else { continue };
            let tiles = Tiles {
                width: block.width,
                height: tileset.tile_height,
                pixels: block.unpack(Vec::new())?,
            };
            tilesets.insert(tileset.id, tiles);
        }
        let area = file.width * file.height;
        let indices = vec![0; if file.pixel_size == 1 { area } else { 0 }];
        Ok(Self {
            file,
            tilesets,
            kept: BTreeMap::new(),
            kept_size: 0,
            colours: vec![[0; 4]; area],
            indices,
        })
    }

    /// The colours and indices of a frame's pixels.
    pub fn paint(&mut self, number: usize) -> Result<(&[Rgba], &[u8])> {
        let (frame, layers) = (&self.file.frames[number], &self.file.layers);
        let mut cels: Vec<&Cel> = frame.cels.iter().filter(|cel| layers[cel.layer].shown).collect();
        cels.sort_by_key(|cel| (cel.layer as i32 + i32::from(cel.z_index), cel.z_index));
        self.colours.fill([0; 4]);
        for cel in cels {
            let layer = &layers[cel.layer];
            self.add(cel, layer, &frame.palette).within(format_args!(
                "frame {}, layer {:?}",
                number + 1,
                layer.name
            ))?;
        }
        Ok((&self.colours, &self.indices))
    }

    fn add(&mut self, cel: &Cel<'a>, layer: &Layer, palette: &[Rgba]) -> Result<()> {
        let (stored, mut items) = self.kept.remove(&cel.layer).unwrap_or_default();
        self.kept_size -= items.capacity();
        if !std::ptr::eq(stored, cel.block.bytes) {
            items = cel.block.unpack(items)?;
        }
        self.composite(cel, &items, layer, palette)?;
        if self.kept_size + items.capacity() <= MAX_KEPT {
            self.kept_size += items.capacity();
            self.kept.insert(cel.layer, (cel.block.bytes, items));
        }
        Ok(())
    }

    fn composite(
        &mut self,
        cel: &Cel,
        items: &[u8],
        layer: &Layer,
        palette: &[Rgba],
    ) -> Result<()> {
        if layer.needs_group {
            bail!("opacity and blending in a group that is composed separately are not supported");
        }
        let Some(mode) = Mode::numbered(layer.mode) else {
            bail!("blend mode {} is not supported; merge the layer down", layer.mode);
        };
        let opacity = multiply(cel.opacity, layer.opacity);
        let tiles = match (cel.masks, layer.tileset.and_then(|id| self.tilesets.get(&id))) {
            (Some(masks), Some(tiles)) => Some((masks, tiles)),
            (Some(_), None) => bail!("its tileset is not in this file, which is not supported"),
            (None, _) => None,
        };

        let file = self.file;
        let (across, down) = tiles.map_or((1, 1), |(_, tiles)| (tiles.width, tiles.height));
        let columns = visible(cel.x, cel.block.width * across, file.width);
        if columns.is_empty() {
            return Ok(());
        }
        let mut swatches = [[0; 4]; 256];
        swatches[..palette.len()].copy_from_slice(palette);
        if !layer.background {
            swatches[usize::from(file.transparent_index)] = [0; 4];
        }
        let (size, mut assembled) = (file.pixel_size, Vec::new());
        let hole = if size == 1 { &[file.transparent_index][..] } else { &[0; 4][..size] };

        for y in visible(cel.y, cel.block.height * down, file.height) {
            let pixels = match tiles {
                None => {
                    &items[(y * cel.block.width + columns.start) * size..][..columns.len() * size]
                }
                Some((masks, tiles)) => {
                    assembled.clear();
                    for x in columns.clone() {
                        let place = y / down * cel.block.width + x / across;
                        let tile = item(items, place, cel.block.item_size);
                        assembled.extend(
                            tiles.pixel(tile, masks, (x % across, y % down), size).unwrap_or(hole),
                        );
                    }
                    &assembled[..]
                }
            };
            let row = y.wrapping_add_signed(cel.y.into()) * file.width;
            let start = row + columns.start.wrapping_add_signed(cel.x.into());
            let below = &mut self.colours[start..];
            match size {
                1 => {
                    let colour = |&index: &u8| swatches[usize::from(index)];
                    composite_row(below, pixels.iter().map(colour), opacity, mode);
                    for (own, index) in self.indices[start..].iter_mut().zip(pixels) {
                        *own = select_unpredictable(colour(index)[3] > 0, *index, *own);
                    }
                }
                2 => {
                    let colour = |&[grey, alpha]: &[u8; 2]| [grey, grey, grey, alpha];
                    composite_row(below, pixels.as_chunks().0.iter().map(colour), opacity, mode);
                }
                _ => composite_row(below, pixels.as_chunks().0.iter().copied(), opacity, mode),
            }
        }
        Ok(())
    }
}

/// Composites one row of pixels over another.
fn composite_row(
    below: &mut [Rgba],
    above: impl Iterator<Item = Rgba> + Clone,
    opacity: u8,
    mode: Mode,
) {
    let is_solid = |all: bool, [.., alpha]: Rgba| all & matches!(alpha, 0 | 255);
    // Most pixel art only covers what lies below, which needs no arithmetic and no branch.
    let covers =
        opacity == 255 && matches!(mode, Mode::Normal) && above.clone().fold(true, is_solid);
    let pairs = below.iter_mut().zip(above);
    if covers {
        for (below, above) in pairs {
            let [kept, new] = [*below, above].map(u32::from_le_bytes);
            *below = select_unpredictable(above[3] > 0, new, kept).to_le_bytes();
        }
    } else {
        for (below, above) in pairs.filter(|(_, above)| above[3] > 0) {
            *below = blend(*below, above, opacity, mode);
        }
    }
}

impl Tiles {
    /// A pixel of a tile with its flips, or `None` where the tile is empty.
    fn pixel(
        &self,
        tile: &[u8],
        [number, flip_x, flip_y, diagonal]: [u32; 4],
        (x, y): (usize, usize),
        size: usize,
    ) -> Option<&[u8]> {
        let tile = tile.iter().rfold(0, |value, &byte| value << 8 | u32::from(byte));
        let x = if tile & flip_x != 0 { self.width - 1 - x } else { x };
        let y = if tile & flip_y != 0 { self.height - 1 - y } else { y };
        let (x, y) = if tile & diagonal != 0 { (y, x) } else { (x, y) };
        let tile_size = self.width * self.height * size;
        let pixels = self.pixels.get(((tile & number) as usize).checked_mul(tile_size)?..)?;
        let inside = x < self.width && y < self.height && !pixels.is_empty();
        inside.then(|| item(pixels, y * self.width + x, size))
    }
}

impl Block<'_> {
    /// Its items, in a buffer whose memory is used again.
    fn unpack(self, mut items: Vec<u8>) -> Result<Vec<u8>> {
        let length = self.width * self.height * self.item_size;
        if !self.compressed || length == 0 {
            return Ok(Reader::new(self.bytes).take(length)?.to_vec());
        }
        items.resize(length.min(self.bytes.len().saturating_mul(MAX_RATIO)), 0);
        let mut zlib = Decompress::new(true);
        let status = zlib.decompress(self.bytes, &mut items, FlushDecompress::Finish);
        if status.within("it is damaged")? != Status::StreamEnd || zlib.total_out() != length as u64
        {
            bail!(
                "it is damaged: a compressed block does not hold the {length} bytes that it should"
            );
        }
        Ok(items)
    }
}

fn item(items: &[u8], place: usize, size: usize) -> &[u8] {
    &items[place * size..][..size]
}

/// The part of a cel's length that lies on the canvas, counted from the cel's own start.
fn visible(start: i16, length: usize, canvas: usize) -> Range<usize> {
    let start = isize::from(start);
    0_usize.saturating_add_signed(-start)..length.min(canvas.saturating_add_signed(-start))
}
