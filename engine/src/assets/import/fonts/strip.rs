//! LÖVE's image fonts: glyphs in one row, with columns of the top left pixel's colour between them.

use super::page::{self, Page};
use super::{MAX_DISTANCE, count_pixels};
use crate::assets::import::art::picture::Picture;
use crate::{Font, Point, Rect, Result};

pub(super) fn read(picture: &mut dyn Picture, characters: &str) -> Result<Font> {
    let mut page = Page::read(picture, &mut { page::MAX_PIXELS })?;
    let (Rect { width, height, .. }, count) = (page.bounds, characters.chars().count());
    let columns = Vec::from_iter(0..if height > 0 { width } else { 0 });
    let is_gap = |x: i32| page.is_like_corner(Point::new(x, 0));
    let runs = columns.chunk_by(|&a, &b| is_gap(a) == is_gap(b)).filter(|run| !is_gap(run[0]));
    let boxes = Vec::from_iter(runs.map(|run| Rect::new(run[0], 0, run.len() as i32, height)));
    // As in LÖVE, the list may name a few more characters than the picture has.
    if boxes.len() * 2 <= count {
        bail!(
            "it has {} glyphs for {count} characters. Glyphs must be in one row, with columns of the \
             top left pixel's colour between them; load a grid with Font::monospaced",
            boxes.len()
        );
    }
    let boxes = &boxes[..count.min(boxes.len())];
    let mut pixels = 0;
    for rect in boxes {
        if rect.width.max(height) > MAX_DISTANCE {
            bail!(
                "it is too large: a glyph is {}x{height}, and the limit is {MAX_DISTANCE} a side",
                rect.width
            );
        }
        count_pixels(&mut pixels, rect.width, height)?;
    }
    page.erase_corner_colour();
    let ink = page.ink(boxes.iter().copied());
    let glyphs = boxes.iter().map(|&rect| page.glyph(rect, ink, Point::ZERO, rect.width));
    Ok(Font::from_glyphs(height, characters.chars().zip(glyphs)))
}
