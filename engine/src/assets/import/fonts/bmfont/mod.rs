//! AngelCode's BMFont: a list of where each glyph is in some pictures, which are called pages.
//!
//! The list is read from its `binary` form, or from its `text` form, which includes XML.

mod binary;
mod text;

use std::collections::BTreeMap;

use super::page::{self, CHANNELS, Ink, Page};
use super::{MAX_DISTANCE, SizedFont, count_pixels};
use crate::assets::import::art::picture_file;
use crate::assets::{Name, Within};
use crate::graphics::font::Pictures;
use crate::{Assets, Font, Point, Rect, Result};

/// The most kerning pairs.
const MAX_PAIRS: usize = 1 << 20;

#[derive(Default)]
struct List {
    size: i32,
    line_height: i32,
    /// The character set, if the codes are not Unicode or Latin-1.
    charset: Option<String>,
    /// Whether each channel of a page holds other glyphs.
    is_packed: bool,
    pages: BTreeMap<i32, String>,
    entries: Vec<Entry>,
    kerning: Vec<([char; 2], i32)>,
    pixels: usize,
}

struct Entry {
    /// Some writers give the glyph for missing characters a code of -1.
    code: i32,
    rect: Rect,
    offset: Point,
    advance: i32,
    page: i32,
    channels: i32,
}

pub(super) fn recognises(bytes: &[u8]) -> bool {
    let start = &bytes[..bytes.len().min(4096)];
    let has = |word: &[u8]| start.windows(word.len()).any(|it| it.eq_ignore_ascii_case(word));
    bytes.starts_with(b"BMF") || has(b"lineHeight") || has(b"<Char ")
}

pub(in crate::assets) fn read(assets: &Assets, name: &Name, bytes: &[u8]) -> Result<SizedFont> {
    let mut list =
        if bytes.starts_with(b"BMF") { binary::read(bytes)? } else { text::read(bytes)? };
    if list.entries.is_empty() {
        bail!("it is damaged: it lists no characters");
    }
    if !(1..=2 * MAX_DISTANCE).contains(&list.line_height) {
        bail!("its lineHeight is {}, and must be from 1 to {}", list.line_height, 2 * MAX_DISTANCE);
    }
    if let Some(charset) = &list.charset
        && list.entries.iter().any(|entry| entry.code > 127)
        && list.entries.iter().all(|entry| entry.code < 256)
    {
        bail!("its character set, {charset}, is not supported; export it again as Unicode");
    }
    let (mut pictures, mut budget) = (Pictures::default(), page::MAX_PIXELS);
    list.entries.sort_by_key(|entry| entry.page);
    let mut glyphs = Vec::with_capacity(list.entries.len());
    for entries in list.entries.chunk_by(|a, b| a.page == b.page) {
        let file = list.page_name(assets, name, entries[0].page)?;
        let page = assets.open(&file, |_, bytes| {
            Page::read(&mut *picture_file::open(&bytes, assets.readers)?, &mut budget)
        })?;
        // A box may hang over the edge of its page by its padding. Real fonts also list a few glyphs
        // that have since been cropped off the page, and those are left out.
        let inside = |entry: &Entry| entry.rect.intersection(page.bounds);
        let is_lost = |entry: &&Entry| inside(entry).is_empty() && !entry.rect.is_empty();
        if entries.iter().filter(is_lost).count() * 2 >= entries.len() {
            let Rect { width, height, .. } = page.bounds;
            bail!(
                "its glyphs are outside {file}, which is {width}x{height}; export the two together"
            );
        }
        let usual = page.ink(entries.iter().map(inside));
        for entry in entries.iter().filter(|entry| !is_lost(entry)) {
            let (rect, channel) = (inside(entry), entry.channels as u8 & CHANNELS);
            let is_alone = list.is_packed && channel.is_power_of_two();
            let ink = if is_alone { Ink(channel, channel) } else { usual };
            let glyph = page.glyph(rect, ink, entry.offset, entry.advance);
            glyphs.push((char::from_u32(entry.code as u32).unwrap_or('\u{fffd}'), glyph));
        }
    }
    (pictures.glyphs, pictures.kerning) =
        (glyphs.into_iter().collect(), list.kerning.into_iter().collect());
    let size =
        Some(list.size.saturating_abs()).filter(|size| (1..=2 * MAX_DISTANCE).contains(size));
    let font: Font = pictures.into_font(list.line_height);
    Ok((font, size.unwrap_or(list.line_height)))
}

impl List {
    fn add(&mut self, entry: Entry) -> Result<()> {
        let Entry { rect: Rect { x, y, width, height }, offset, advance, .. } = entry;
        let distances = [width, height, offset.x, offset.y, advance];
        if distances.iter().any(|it| !(-MAX_DISTANCE..=MAX_DISTANCE).contains(it)) {
            bail!("character {} has a size, offset or advance of over {MAX_DISTANCE}", entry.code);
        }
        if [x, y, width, height].iter().any(|it| !(0..1 << 16).contains(it)) {
            bail!("it is damaged: character {} is not within any page", entry.code);
        }
        count_pixels(&mut self.pixels, width, height)?;
        self.entries.push(entry);
        Ok(())
    }

    fn kern(&mut self, first: i32, second: i32, amount: i32) -> Result<()> {
        if self.kerning.len() == MAX_PAIRS {
            bail!("it is too large: it has over {MAX_PAIRS} kerning pairs");
        }
        if let [Some(first), Some(second)] = [first, second].map(|code| char::from_u32(code as u32))
            && amount != 0
        {
            self.kerning.push(([first, second], amount.clamp(-MAX_DISTANCE, MAX_DISTANCE)));
        }
        Ok(())
    }

    /// The file of a page. Fonts are often renamed or moved after export, so if the stated file is
    /// missing, one beside the font is used: of the stated name, or else of the font's own.
    fn page_name(&self, assets: &Assets, font: &Name, page: i32) -> Result<Name> {
        let own = format!("{}.png", font.stem());
        let stated = match self.pages.get(&page) {
            Some(stated) => stated,
            None if self.pages.is_empty() && page == 0 => &own,
            None => bail!("it is damaged: it names no file for page {page}"),
        };
        let beside = stated.rsplit(['/', '\\']).next().unwrap_or(stated);
        let paths =
            [stated, beside, &own].into_iter().take(if self.pages.len() > 1 { 2 } else { 3 });
        let mut names = paths.filter_map(|path| font.sibling(path).ok());
        let found = names.find(|name| assets.folder.read(name).is_ok());
        found.map_or_else(|| font.sibling(stated).within(format_args!("page {page}")), Ok)
    }
}
