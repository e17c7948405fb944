//! JSON sheets, whose frames are packed into one or more pictures, which are called pages here.
//!
//! Each frame is put back as it was before it was packed: turned upright, and with the transparent
//! border that was trimmed off. Pixels that are in no frame are ignored.

mod json;
mod page;

use super::picture::{Details, Picture, Pixels, Rgba, Row, check_frames, check_size};
use super::picture_file;
use crate::assets::import::text::excerpt;
use crate::assets::{Assets, Bytes, Name, Within, utf8};
use crate::{Result, Tag, TagDirection};
use json::{List, MAX_ITEMS};
use page::Page;

/// The largest JSON file, in bytes.
const MAX_SIZE: usize = 16 << 20;

/// The most pages, and the most bytes in all of their files.
const MAX_PAGES: usize = 256;
const MAX_PAGE_BYTES: usize = 64 << 20;

pub(in crate::assets) const NOT_A_SHEET: &str = "it has no frames; \
    export the sheet from Aseprite or TexturePacker as JSON (hash or array)";

pub(in crate::assets) struct Atlas {
    assets: Assets,
    pages: Vec<(Name, Bytes)>,
    /// In order of page.
    frames: Vec<Frame>,
    details: Details,
    swatches: Vec<Rgba>,
}

struct Frame {
    page: usize,
    /// The top left corner of its pixels in the page.
    corner: (usize, usize),
    /// The size of those pixels when they are upright.
    kept: (usize, usize),
    is_rotated: bool,
    /// Where they go in the whole frame.
    offset: (i64, i64),
    size: (usize, usize),
}

impl Atlas {
    pub fn open(assets: &Assets, name: &Name, bytes: &[u8]) -> Result<Self> {
        if bytes.len() > MAX_SIZE {
            bail!("it is too large: the limit for a JSON sheet is {} MiB", MAX_SIZE >> 20);
        }
        let file: json::File = serde_json::from_str(utf8(bytes)?)
            .within("it is damaged, or is not a sheet from Aseprite or TexturePacker")?;
        let meta = file.meta.unwrap_or_default();
        let textures = file.textures.into_iter().flat_map(|List(textures)| textures);
        let pages = (file.frames.map(|frames| (meta.image, frames)).into_iter())
            .chain(textures.map(|(_, texture)| (texture.image, texture.frames)));

        let mut atlas = Self {
            assets: assets.clone(),
            pages: Vec::new(),
            frames: Vec::new(),
            details: Details::default(),
            swatches: Vec::new(),
        };
        let (mut page_bytes, mut page_pixels) = (0, 0);
        for (image, List(frames)) in pages.filter(|(_, List(frames))| !frames.is_empty()) {
            if atlas.pages.len() == MAX_PAGES {
                bail!("it has over {MAX_PAGES} pictures; split it into several sheets");
            }
            let page = find_page(assets, name, image.as_deref())?;
            let (bytes, size) = assets.open(&page, |_, bytes| {
                let size = atlas.inspect_page(&bytes)?;
                Ok((bytes, size))
            })?;
            (page_bytes, page_pixels) = (page_bytes + bytes.len(), page_pixels + size.0 * size.1);
            if page_bytes > MAX_PAGE_BYTES || page_pixels > 4 * page::MAX_AREA {
                bail!("its pictures are too large together; split it into several sheets");
            }
            for (key, frame) in frames {
                atlas.add_frame(key, frame, &page, size)?;
            }
            atlas.pages.push((page, bytes));
        }
        match atlas.frames.len() {
            0 => bail!("{NOT_A_SHEET}"),
            count if count > MAX_ITEMS => bail!("it has over {MAX_ITEMS} frames"),
            _ => check_frames(atlas.frames.iter().map(|it| (it.size.0 * it.size.1) as u64).sum())?,
        }
        for (_, tag) in meta.frame_tags.into_iter().flat_map(|List(tags)| tags) {
            let tag = read_tag(&tag, atlas.frames.len())
                .within(format_args!("tag {}", excerpt(&tag.name)))?;
            atlas.details.tags.extend(Some(tag).filter(|tag| !tag.frames.is_empty()));
        }
        Ok(atlas)
    }

    /// Returns the size of a page, and keeps the swatches of the first.
    fn inspect_page(&mut self, bytes: &[u8]) -> Result<(usize, usize)> {
        let picture = picture_file::open(bytes, self.assets.readers)?;
        let (width, height) = picture.size();
        if width * height > page::MAX_AREA {
            bail!(
                "it is {width}x{height}, and a sheet's picture may have {} pixels",
                page::MAX_AREA
            );
        }
        if self.pages.is_empty() {
            self.swatches = picture.swatches();
        }
        Ok((width, height))
    }

    fn add_frame(
        &mut self,
        key: Option<String>,
        entry: json::Frame,
        page: &Name,
        page_size: (usize, usize),
    ) -> Result<()> {
        let number = self.frames.len();
        let frame = Frame::new(&entry, self.pages.len(), page, page_size);
        let name = key.or(entry.filename).unwrap_or_else(|| number.to_string());
        self.frames.push(frame.within(format_args!("frame {}", excerpt(&name)))?);
        self.details.names.push(name);
        // The sheet has durations if any frame has one.
        let durations = &mut self.details.durations;
        if entry.duration.is_some() || !durations.is_empty() {
            let usual = crate::graphics::sprite::USUAL_MILLIS;
            durations.resize(number, usual);
            durations.push(entry.duration.map_or(usual, |millis| millis.0.max(0) as u32));
        }
        Ok(())
    }
}

impl Frame {
    fn new(entry: &json::Frame, page: usize, name: &Name, limits: (usize, usize)) -> Result<Self> {
        let json::Area { x, y, w, h } = entry.frame;
        let [x, y, w, h] = [x, y, w, h].map(|number| i64::from(number.0));
        let is_rotated = entry.rotated.unwrap_or(false);
        let (across, down) = if is_rotated { (h, w) } else { (w, h) };
        let (width, height) = (limits.0 as i64, limits.1 as i64);
        if x.min(y).min(w).min(h) < 0 || x + across > width || y + down > height {
            bail!(
                "it is {across}x{down} at ({x}, {y}), which is not inside {name} \
                 ({width}x{height}); export the picture and the JSON together"
            );
        }
        let trim = entry.sprite_source_size.as_ref();
        let offset = trim.map_or((0, 0), |trim| (trim.x.0.into(), trim.y.0.into()));
        // Aseprite counts its inner padding in `frame`, and in neither of the other sizes.
        let extra = trim.and_then(|it| Some((w - i64::from(it.w?.0), h - i64::from(it.h?.0))));
        let padding = match extra {
            Some((a, b)) if a == b && a % 2 == 0 && (0..=w.min(h)).contains(&a) => a / 2,
            _ => 0,
        };
        let (x, y, w, h) = (x + padding, y + padding, w - 2 * padding, h - 2 * padding);
        let whole = entry.source_size.as_ref().map(|size| (size.w.0.into(), size.h.0.into()));
        let (width, height) = whole.unwrap_or((offset.0 + w, offset.1 + h));
        let [width, height] = [width, height].map(|side| side.clamp(1, u32::MAX.into()) as u32);
        check_size(width, height)?;
        Ok(Self {
            page,
            corner: (x as usize, y as usize),
            kept: (w as usize, h as usize),
            is_rotated,
            offset,
            size: (width as usize, height as usize),
        })
    }

    /// Copies one row of the frame from the pixels of its page.
    fn copy_row<T: Copy + Default>(&self, y: usize, page: &[T], stride: usize, row: &mut Vec<T>) {
        row.clear();
        row.resize(self.size.0, T::default());
        let (width, height) = (self.kept.0 as i64, self.kept.1 as i64);
        let (left, line) = (self.offset.0, y as i64 - self.offset.1);
        let (start, end) = (left.max(0), (left + width).min(self.size.0 as i64));
        if !(0..height).contains(&line) || start >= end {
            return;
        }
        let (target, skipped) = (&mut row[start as usize..end as usize], (start - left) as usize);
        let (line, pixels) = (line as usize, &page[self.corner.1 * stride + self.corner.0..]);
        if self.is_rotated {
            let column = pixels[skipped * stride + self.kept.1 - 1 - line..].iter().step_by(stride);
            target.iter_mut().zip(column).for_each(|(to, &from)| *to = from);
        } else {
            target.copy_from_slice(&pixels[line * stride + skipped..][..target.len()]);
        }
    }
}

impl Picture for Atlas {
    fn size(&self) -> (usize, usize) {
        self.frames[0].size
    }

    fn frame_size(&self, frame: usize) -> (usize, usize) {
        self.frames[frame].size
    }

    fn frames(&self) -> usize {
        self.frames.len()
    }

    fn swatches(&self) -> Vec<Rgba> {
        self.swatches.clone()
    }

    fn details(&self) -> Details {
        self.details.clone()
    }

    fn scan(&mut self, frames: usize, take: &mut dyn FnMut(Row) -> Result<()>) -> Result<()> {
        let (mut colours, mut indices, mut number) = (Vec::new(), Vec::new(), 0);
        for frames in self.frames[..frames].chunk_by(|a, b| a.page == b.page) {
            let (name, bytes) = &self.pages[frames[0].page];
            let page = Page::decode(bytes, self.assets.readers).within(name)?;
            for frame in frames {
                for y in 0..frame.size.1 {
                    frame.copy_row(y, &page.colours, page.width, &mut colours);
                    indices.clear();
                    if !page.indices.is_empty() {
                        frame.copy_row(y, &page.indices, page.width, &mut indices);
                    }
                    let pixels = Pixels::Direct(&colours, &indices);
                    take(Row { frame: number, y, x: 0, step: 1, pixels, repeats: false })?;
                }
                number += 1;
            }
        }
        Ok(())
    }
}

/// The picture that a sheet names. Some exports name it by its path on the artist's machine, or not
/// at all, so it may also be beside the sheet, under the last part of that path or the sheet's name.
fn find_page(assets: &Assets, sheet: &Name, path: Option<&str>) -> Result<Name> {
    let (own, stem) = (path.filter(|path| !path.is_empty()), format!("{}.png", sheet.stem()));
    let first = own.unwrap_or(&stem);
    let last_part = first.rsplit(['/', '\\']).next().unwrap_or(first);
    let mut names = [first, last_part, &stem].into_iter().flat_map(|path| sheet.sibling(path));
    names.find(|name| assets.folder.read(name).is_ok()).map_or_else(|| sheet.sibling(first), Ok)
}

/// Aseprite lists every tag even when it exports only some frames, so a tag may end past them.
fn read_tag(tag: &json::FrameTag, count: usize) -> Result<Tag> {
    let direction =
        match &*tag.direction.as_deref().unwrap_or("forward").trim().to_ascii_lowercase() {
            "forward" => TagDirection::Forward,
            "reverse" => TagDirection::Reverse,
            "pingpong" => TagDirection::PingPong,
            "pingpong_reverse" => TagDirection::PingPongReverse,
            other => {
                bail!("{} is not forward, reverse, pingpong or pingpong_reverse", excerpt(other))
            }
        };
    let (from, to) = (tag.from.0, tag.to.0);
    if !(0..=to).contains(&from) {
        bail!("it cannot run from frame {from} to frame {to}");
    }
    let frames = from as usize..count.min(to as usize + 1);
    let repeat = tag.repeat.map_or(0, |repeat| repeat.0.clamp(0, u16::MAX.into()) as u16);
    Ok(Tag { name: tag.name.clone(), frames, direction, repeat })
}
