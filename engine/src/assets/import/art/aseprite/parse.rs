//! The header, frames and chunks of an Aseprite file.

use std::rc::Rc;

use super::{Aseprite, Block, Cel, Frame, Layer, Tileset};
use crate::assets::Within;
use crate::assets::import::art::picture::{Rgba, check_frames, check_size};
use crate::assets::import::binary::Reader;
use crate::{Result, Tag, TagDirection};

/// The most pixels in one frame, in one cel, and in all the tilesets.
const MAX_BLOCK: u64 = 16 << 20;

/// The most pixels in all the cels, which bounds the time to flatten them.
const MAX_CELS: u64 = 1 << 30;

const MAX_CHUNKS: usize = 1 << 19;

/// What a group passes on to the layers inside it.
#[derive(Clone, Copy)]
struct Group {
    shown: bool,
    translucent: bool,
}

struct Parser<'a> {
    file: Aseprite<'a>,
    has_opacity: bool,
    composes_groups: bool,
    /// The groups that the next layer may be in, outermost first.
    groups: Vec<Group>,
    palette: Rc<Vec<Rgba>>,
    has_new_palette: bool,
    chunks: usize,
}

impl<'a> Aseprite<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self> {
        let mut reader = Reader::new(bytes);
        let mut header = Reader::new(reader.take(128)?);
        let (frames, width, height) = (header.skip(6)?.u16()?, header.u16()?, header.u16()?);
        let (depth, flags, speed) = (header.u16()?, header.u32()?, header.u16()?);
        if !matches!(depth, 8 | 16 | 32) || [frames, width, height].contains(&0) {
            bail!("it is damaged: its header has {frames} frames of {width}x{height}x{depth} bits");
        }
        check_size(width.into(), height.into())?;
        let area = u64::from(width) * u64::from(height);
        check("a frame has", area, MAX_BLOCK)?;
        check_frames(area * u64::from(frames))?;

        let mut parser = Parser {
            file: Self {
                width: width.into(),
                height: height.into(),
                pixel_size: usize::from(depth / 8),
                transparent_index: header.skip(8)?.u8()?,
                layers: Vec::new(),
                tilesets: Vec::new(),
                frames: Vec::new(),
                tags: Vec::new(),
            },
            has_opacity: flags & 1 != 0,
            composes_groups: flags & 2 != 0,
            groups: Vec::new(),
            palette: Rc::default(),
            has_new_palette: false,
            chunks: 0,
        };
        for frame in 1..=frames {
            parser.frame(&mut reader, speed).within(format_args!("frame {frame}"))?;
        }

        let mut file = parser.file;
        file.tags.retain_mut(|tag| {
            tag.frames.end = tag.frames.end.min(frames.into());
            !tag.frames.is_empty()
        });
        let cels = file.frames.iter().flat_map(|frame| &frame.cels);
        let work = |cel: &Cel| cel.block.items() + if cel.masks.is_some() { area } else { 0 };
        check("its cels have", cels.map(work).sum(), MAX_CELS)?;
        let tiles = file.tilesets.iter().filter_map(|tileset| tileset.block);
        check("its tilesets have", tiles.map(Block::items).sum(), MAX_BLOCK)?;
        Ok(file)
    }
}

impl<'a> Parser<'a> {
    fn frame(&mut self, file: &mut Reader<'a>, speed: u16) -> Result<()> {
        let mut frame = sized(file)?;
        if frame.u16()? != 0xf1fa {
            bail!("it is damaged: no frame starts here");
        }
        let (old_count, milliseconds, count) = (frame.u16()?, frame.u16()?, frame.skip(2)?.u32()?);
        let mut cels = Vec::new();
        for _ in 0..if count == 0 { old_count.into() } else { count } {
            self.chunks += 1;
            if self.chunks > MAX_CHUNKS {
                bail!("it has over {MAX_CHUNKS} layers, cels and other parts");
            }
            let mut chunk = sized(&mut frame)?;
            match chunk.u16()? {
                0x0004 if !self.has_new_palette => self.old_palette(chunk, |level| level)?,
                0x0011 if !self.has_new_palette => self.old_palette(chunk, |v| v << 2 | v >> 4)?,
                0x2004 => self.layer(chunk)?,
                0x2005 => cels.push(self.cel(chunk)?),
                0x2018 => self.tags(chunk)?,
                0x2019 => self.palette(chunk)?,
                0x2023 => self.tileset(chunk)?,
                _ => {}
            }
        }
        cels.sort_by_key(|cel| cel.layer);
        let milliseconds = if milliseconds == 0 { speed } else { milliseconds };
        self.file.frames.push(Frame { milliseconds, palette: self.palette.clone(), cels });
        Ok(())
    }

    fn layer(&mut self, mut chunk: Reader) -> Result<()> {
        let (flags, kind, depth) = (chunk.u16()?, chunk.u16()?, chunk.u16()?);
        let (mode, opacity) = (chunk.skip(4)?.u16()?, chunk.u8()?);
        let opacity = if self.has_opacity { opacity } else { 255 };
        let name = string(chunk.skip(3)?)?;
        let (visible, background, reference) = (flags & 1 != 0, flags & 8 != 0, flags & 64 != 0);

        self.groups.truncate(depth.into());
        let parent = self.groups.last().copied();
        let shown = visible && !reference && parent.is_none_or(|group| group.shown);
        let inherited = parent.is_some_and(|group| group.translucent);
        let needs_group = self.composes_groups && (inherited || parent.is_some() && mode != 0);
        let mut tileset = None;
        match kind {
            1 => self
                .groups
                .push(Group { shown, translucent: inherited || opacity < 255 || mode != 0 }),
            2 => tileset = Some(chunk.u32()?),
            3.. if shown => bail!("layer {name:?} is of kind {kind}, which is not supported"),
            _ => {}
        }
        let (opacity, mode) = if background { (255, 0) } else { (opacity, mode) };
        self.file.layers.push(Layer {
            name,
            shown,
            background,
            opacity,
            mode,
            needs_group,
            tileset,
        });
        Ok(())
    }

    fn cel(&self, mut chunk: Reader<'a>) -> Result<Cel<'a>> {
        let (layer, x, y) = (usize::from(chunk.u16()?), chunk.i16()?, chunk.i16()?);
        let (opacity, kind, z_index) = (chunk.u8()?, chunk.u16()?, chunk.i16()?);
        if layer >= self.file.layers.len() {
            bail!("it is damaged: a cel is on layer {layer}, which does not exist");
        }
        chunk.skip(5)?;
        if kind == 1 {
            let earlier = self.file.frames.get(usize::from(chunk.u16()?));
            let cels = earlier.map_or(&[][..], |frame| &frame.cels);
            let Ok(source) = cels.binary_search_by_key(&layer, |cel| cel.layer) else {
                bail!("it is damaged: a cel is linked to one that does not come before it");
            };
            return Ok(Cel { x, y, opacity, z_index, ..cels[source] });
        }

        let (width, height) = (chunk.u16()?.into(), chunk.u16()?.into());
        let (item_size, masks) = match kind {
            0 | 2 => (self.file.pixel_size, None),
            3 => {
                let bits @ (8 | 16 | 32) = chunk.u16()? else {
                    bail!("it is damaged: its tiles do not have 8, 16 or 32 bits");
                };
                let masks = [chunk.u32()?, chunk.u32()?, chunk.u32()?, chunk.u32()?];
                chunk.skip(10)?;
                (usize::from(bits / 8), Some(masks))
            }
            _ => bail!("cels of kind {kind} are not supported"),
        };
        let block = Block { width, height, item_size, compressed: kind != 0, bytes: chunk.rest() };
        check("a cel has", block.items(), MAX_BLOCK)?;
        Ok(Cel { layer, x, y, opacity, z_index, block, masks })
    }

    fn tags(&mut self, mut chunk: Reader) -> Result<()> {
        let count = chunk.u16()?;
        chunk.skip(8)?;
        self.file.tags.clear();
        for _ in 0..count {
            let frames = usize::from(chunk.u16()?)..usize::from(chunk.u16()?) + 1;
            let direction = match chunk.u8()? {
                1 => TagDirection::Reverse,
                2 => TagDirection::PingPong,
                3 => TagDirection::PingPongReverse,
                _ => TagDirection::Forward,
            };
            let repeat = chunk.u16()?;
            let name = string(chunk.skip(10)?)?;
            self.file.tags.push(Tag { name, frames, direction, repeat });
        }
        Ok(())
    }

    fn tileset(&mut self, mut chunk: Reader<'a>) -> Result<()> {
        let (id, flags, count) = (chunk.u32()?, chunk.u32()?, chunk.u32()?);
        let (width, tile_height) = (chunk.u16()?, chunk.u16()?);
        if width == 0 || tile_height == 0 {
            bail!("it is damaged: its tiles are {width}x{tile_height}");
        }
        let height = u64::from(tile_height) * u64::from(count);
        check("a tileset has", u64::from(width) * height, MAX_BLOCK)?;
        string(chunk.skip(16)?)?;
        let (links_to_file, has_tiles) = (flags & 1 != 0, flags & 2 != 0);
        chunk.skip(if links_to_file { 8 } else { 0 })?;
        let mut block = None;
        if has_tiles {
            let (width, height, item_size) = (width.into(), height as usize, self.file.pixel_size);
            let bytes = chunk.skip(4)?.rest();
            block = Some(Block { width, height, item_size, compressed: true, bytes });
        }
        self.file.tilesets.push(Tileset { id, tile_height: tile_height.into(), block });
        Ok(())
    }

    fn palette(&mut self, mut chunk: Reader) -> Result<()> {
        self.has_new_palette = true;
        let (size, first, last) = (chunk.u32()?, chunk.u32()?, chunk.u32()?);
        chunk.skip(8)?;
        Rc::make_mut(&mut self.palette).truncate(size as usize);
        for index in first..=last.min(255) {
            let (has_name, colour) = (chunk.u16()? & 1 != 0, chunk.array()?);
            if has_name {
                string(&mut chunk)?;
            }
            self.set_swatch(index as usize, colour);
        }
        Ok(())
    }

    fn old_palette(&mut self, mut chunk: Reader, scale: fn(u8) -> u8) -> Result<()> {
        let mut index = 0;
        for _ in 0..chunk.u16()? {
            index += usize::from(chunk.u8()?);
            // A count of 0 stands for 256.
            for _ in 0..=chunk.u8()?.wrapping_sub(1) {
                let [r, g, b] = chunk.array()?.map(scale);
                self.set_swatch(index, [r, g, b, 255]);
                index += 1;
            }
        }
        Ok(())
    }

    fn set_swatch(&mut self, index: usize, colour: Rgba) {
        if index < 256 {
            let palette = Rc::make_mut(&mut self.palette);
            palette.resize(palette.len().max(index + 1), [0, 0, 0, 255]);
            palette[index] = colour;
        }
    }
}

impl Block<'_> {
    fn items(self) -> u64 {
        self.width as u64 * self.height as u64
    }
}

/// Reads a section that starts with its own length, which includes those four bytes.
fn sized<'a>(reader: &mut Reader<'a>) -> Result<Reader<'a>> {
    let length = reader.u32()?.saturating_sub(4);
    reader.take(length as usize).map(Reader::new)
}

fn string(reader: &mut Reader) -> Result<String> {
    let length = reader.u16()?;
    Ok(String::from_utf8_lossy(reader.take(length.into())?).into_owned())
}

fn check(what: &str, pixels: u64, limit: u64) -> Result<()> {
    if pixels > limit {
        bail!("{what} {pixels} pixels, and the limit is {limit}");
    }
    Ok(())
}
