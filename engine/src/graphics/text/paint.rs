//! Paints lines of text.
//!
//! Text is drawn in up to three passes: the shadow, the outline and the letters. Each pass collects
//! a line's glyph blocks in a bitmap window of 64 columns, and paints the window whenever it is
//! full.

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use super::TextStyle;
use super::layout::{Content, Line, Piece, icon_top, paragraph_length};
use crate::graphics::font::{Face, GlyphBlock, ROWS, unicode};
use crate::graphics::raster::{IS_COMPACT, Surface, with_simd};
use crate::{Colour, Image, Point};

impl TextStyle<'_> {
    /// Not generic, so that it is compiled with the engine and not with each game.
    #[inline(never)]
    pub(in crate::graphics) fn draw_plain(&self, surface: &mut Surface, text: &str, at: Point) {
        // One line in one colour that starts in view needs no layout.
        let Self { colour, scale, .. } = *self;
        let (origin, view) = ((at.x.into(), at.y.into()), surface.area());
        if let Self {
            halves_left: 0, wrap: None, shadow: None, outline: None, reveal: None, ..
        } = self
            && (view.y..view.y + view.height).contains(&origin.1)
            && !self.middle
            && paragraph_length(text.as_bytes()) == text.len()
        {
            let painter = Painter { origin, scale, colour, is_flat: false, is_bold: false };
            painter.words(surface, &self.font.face(), text);
        } else {
            self.draw(surface, text, at);
        }
    }

    #[inline(never)]
    pub(in crate::graphics) fn draw(
        &self,
        surface: &mut Surface,
        content: &(impl Content + ?Sized),
        at: Point,
    ) {
        let (face, scale, view) = (&self.font.face(), self.scale, surface.area());
        let (left, top) = (i64::from(at.x), self.top(content, face, at.y));
        let end = self.reveal.map_or(usize::MAX, |count| revealed(content.characters(), count));
        // How far ink and its outline may reach beyond a line, at its top and at its bottom.
        let over = i64::from(1 - face.metrics.ink.0.min(0)) * scale;
        let under = i64::from(1 + (face.metrics.ink.1 - face.metrics.line_height).max(0)) * scale;
        // Most texts are one line, which is then found and measured only once for all the passes.
        let mut later = self.lines(content, face);
        let (first, mut first_shift) = (later.next(), None);
        for (pass, colour) in [self.shadow, self.outline, Some(self.colour)].into_iter().enumerate()
        {
            let Some(colour) = colour else { continue };
            let (offset, is_flat) = (if pass == 0 { scale } else { 0 }, pass < 2);
            let is_bold = is_flat && self.outline.is_some();
            let (mut next, mut lines, mut y) = (first.clone(), later.clone(), top + offset);
            while let Some(line) = next {
                if y - over >= view.y + view.height || line.range.start >= end {
                    break;
                }
                let line_top = y + line.above * scale;
                y += line.height * scale;
                if y + under > view.y {
                    let shift = || line.width(content, face) * scale * self.halves_left / 2;
                    let shift = match line.range.start {
                        _ if self.halves_left == 0 => 0,
                        0 => *first_shift.get_or_insert_with(shift),
                        _ => shift(),
                    };
                    let origin = (left + offset - shift, line_top);
                    let painter = Painter { origin, scale, colour, is_flat, is_bold };
                    painter.line(surface, content, face, &line, end);
                }
                next = lines.next();
            }
        }
    }
}

/// The bytes in the first `count` characters of a text.
#[inline(never)]
fn revealed(text: &str, count: u32) -> usize {
    unicode::starts(text).nth(count as usize).unwrap_or(text.len())
}

/// Draws the pieces of one line in one pass.
#[derive(Clone, Copy)]
struct Painter {
    origin: (i64, i64),
    scale: i64,
    colour: Colour,
    /// Whether spans and icons lose their own colours.
    is_flat: bool,
    /// Whether all is a pixel thicker on each side.
    is_bold: bool,
}

type Window<S> = [u64x8<S>; ROWS / 8];

impl Painter {
    /// The columns of the window that glyph blocks may use. The other two are for thickening.
    const COLUMNS: i64 = 62;

    /// Draws a line as far as the byte `end`.
    #[inline(always)]
    fn line(
        mut self,
        surface: &mut Surface,
        content: &(impl Content + ?Sized),
        face: &Face,
        line: &Line,
        end: usize,
    ) {
        let mut last_colour = None;
        for piece in content.pieces(line.range.start..line.range.end.min(end)) {
            if let Piece::Words(_, colour) = piece {
                last_colour = colour;
            }
            self.origin.0 += self.piece(surface, face, piece) * self.scale;
        }
        if line.has_hyphen && line.range.end <= end {
            self.piece(surface, face, Piece::Words("-", last_colour));
        }
    }

    /// Draws a piece at the origin, and returns its width.
    #[inline(always)]
    fn piece(&self, surface: &mut Surface, face: &Face, piece: Piece) -> i64 {
        match piece {
            Piece::Words(words, Some(colour)) if !self.is_flat => {
                Self { colour, ..*self }.words(surface, face, words)
            }
            Piece::Words(words, _) => self.words(surface, face, words),
            Piece::Icon(icon) => {
                self.icon(surface, icon, icon_top(icon, face).into());
                piece.width(face)
            }
        }
    }

    fn icon(&self, surface: &mut Surface, icon: &Image, top: i64) {
        let sprite = icon.sprite().scale(self.scale as f32);
        let sprite = if self.is_flat { sprite.silhouette(self.colour) } else { sprite };
        let reach = i64::from(self.is_bold);
        for y in top - reach..=top + reach {
            for x in -reach..=reach {
                sprite.draw(
                    surface,
                    self.origin.0 + x * self.scale,
                    self.origin.1 + y * self.scale,
                );
            }
        }
    }

    #[inline(never)]
    fn words(&self, surface: &mut Surface, face: &Face, words: &str) -> i64 {
        with_simd!(surface.level, [avx512, avx2], simd => self.set(simd, surface, face, words))
    }

    /// Shifts glyph blocks into a window, and paints it whenever the next block does not fit. A
    /// block outside the font's band is painted by itself.
    #[inline(always)]
    fn set<S: Simd>(&self, simd: S, surface: &mut Surface, face: &Face, words: &str) -> i64 {
        let empty = [u64x8::splat(simd, 0); ROWS / 8];
        let is_tall = IS_COMPACT || face.metrics.band_rows > ROWS / 2;
        // The pen is `shift` to the right of the window's left edge.
        let (mut window, mut left, mut shift, mut rest) = (empty, 0, 0, words.as_bytes());
        loop {
            // This loop calls nothing, so the window stays in registers.
            let is_full = loop {
                let Some((block, after)) = face.quick(rest) else { break false };
                if !Self::add(simd, &mut window, block, shift, is_tall) {
                    break true;
                }
                (rest, shift) = (after, shift + i64::from(block.advance));
            };
            if is_full || rest.is_empty() {
                if !self.flush_plainly(simd, surface, face, window, left) {
                    self.flush(surface, face, window, left);
                }
                (window, left, shift) = (empty, left + shift, 0);
                if rest.is_empty() {
                    return left;
                }
                continue;
            }
            let step = face.step(words, words.len() - rest.len());
            for block in step.blocks {
                let x = shift + i64::from(block.x);
                if block.y != face.metrics.band_top {
                    let rows = &block.rows[..block.height as usize];
                    self.rows(surface, rows, left + x, block.y);
                } else if !Self::add(simd, &mut window, block, x, true) {
                    self.flush(surface, face, window, left);
                    (window, left, shift) = (empty, left + x, shift - x);
                    Self::add(simd, &mut window, block, 0, true);
                }
            }
            (rest, shift) = (&rest[step.len..], shift + i64::from(step.advance + step.kerning));
        }
    }

    /// Puts a block in a window if it fits there, and returns whether it did. Only the upper half is
    /// needed unless the font `is_tall`.
    #[inline(always)]
    fn add<S: Simd>(
        simd: S,
        window: &mut Window<S>,
        block: &GlyphBlock,
        x: i64,
        is_tall: bool,
    ) -> bool {
        let fits = x as u64 <= (Self::COLUMNS - i64::from(block.width)) as u64;
        if fits {
            for (n, rows) in block.rows.as_chunks().0.iter().enumerate() {
                if n == 0 || is_tall {
                    window[n] |= u64x8::load_array_ref(simd, rows) << u64x8::splat(simd, x as u64);
                }
            }
        }
        fits
    }

    /// Paints a window with no more calls, if that is simple, and returns whether it did.
    #[inline(always)]
    fn flush_plainly<S: Simd>(
        &self,
        simd: S,
        surface: &mut Surface,
        face: &Face,
        window: Window<S>,
        left: i64,
    ) -> bool {
        if IS_COMPACT || self.scale != 1 || self.is_bold {
            return false;
        }
        let all = (window[0] | window[1]).to_array().into_iter().fold(0, |all, row| all | row);
        let rows = window.map(|half| half.to_array());
        let rows = &rows.as_flattened()[..face.metrics.band_rows.min(ROWS)];
        let at = (self.origin.0 + left, self.origin.1 + i64::from(face.metrics.band_top));
        surface.plain_bits(simd, (rows, 64 - all.leading_zeros()), at, self.colour.index())
    }

    #[inline(always)]
    fn flush<S: Simd>(&self, surface: &mut Surface, face: &Face, window: Window<S>, left: i64) {
        let rows = window.map(|half| half.to_array());
        let rows = &rows.as_flattened()[..face.metrics.band_rows.min(ROWS)];
        self.rows(surface, rows, left, face.metrics.band_top);
    }

    #[inline(never)]
    fn rows(&self, surface: &mut Surface, rows: &[u64], left: i64, top: i32) {
        let margin = i64::from(self.is_bold);
        let x = self.origin.0 + (left - margin) * self.scale;
        let y = self.origin.1 + (i64::from(top) - margin) * self.scale;
        if !self.is_bold {
            return surface.bits(rows, (x, y), self.scale, self.colour.index());
        }
        let mut thick = [0; ROWS + 2];
        for (n, row) in rows.iter().enumerate() {
            for near in &mut thick[n..n + 3] {
                *near |= row | row << 1 | row << 2;
            }
        }
        surface.bits(&thick[..rows.len() + 2], (x, y), self.scale, self.colour.index());
    }
}
