//! Paints lines of text.
//!
//! Text is drawn in up to three passes: the shadow, the outline and the letters. Each pass collects
//! a line's glyph blocks in a bitmap window of 64 columns, and paints the window whenever it is
//! full.

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use super::TextStyle;
use super::layout::{Content, Piece, icon_top};
use crate::graphics::font::{Face, GlyphBlock, ROWS, unicode};
use crate::graphics::raster::{Surface, with_simd};
use crate::{Colour, Image, Point};

impl TextStyle<'_> {
    /// Not generic, so that it is compiled with the engine and not with each game.
    #[inline(never)]
    pub(in crate::graphics) fn draw_plain(&self, surface: &mut Surface, text: &str, at: Point) {
        self.draw(surface, text, at);
    }

    #[inline]
    pub(in crate::graphics) fn draw(
        &self,
        surface: &mut Surface,
        content: &(impl Content + ?Sized),
        at: Point,
    ) {
        let (face, scale) = (&self.font.face(), self.scale);
        let origin = (i64::from(at.x), self.top(content, face, at.y));
        let end = self.reveal.map_or(usize::MAX, |count| revealed(content.characters(), count));
        let letters =
            Painter { origin, scale, colour: self.colour, is_flat: false, is_bold: false };
        if let Some(colour) = self.shadow {
            let (origin, is_bold) = ((origin.0 + scale, origin.1 + scale), self.outline.is_some());
            let shadow = Painter { origin, colour, is_flat: true, is_bold, ..letters };
            self.draw_pass(surface, content, face, end, shadow);
        }
        if let Some(colour) = self.outline {
            let outline = Painter { colour, is_flat: true, is_bold: true, ..letters };
            self.draw_pass(surface, content, face, end, outline);
        }
        self.draw_pass(surface, content, face, end, letters);
    }

    /// Draws the visible lines, as far as the byte `end`.
    #[inline(never)]
    fn draw_pass(
        &self,
        surface: &mut Surface,
        content: &(impl Content + ?Sized),
        face: &Face,
        end: usize,
        mut painter: Painter,
    ) {
        let (view, (x, mut y), scale) = (surface.area(), painter.origin, self.scale);
        // How far ink and its outline may reach beyond a line, at its top and at its bottom.
        let over = i64::from(1 - face.metrics.ink.0.min(0)) * scale;
        let under = i64::from(1 + (face.metrics.ink.1 - face.metrics.line_height).max(0)) * scale;
        for line in self.lines(content, face) {
            if y - over >= view.y + view.height || line.range.start >= end {
                break;
            }
            let top = y + line.above * scale;
            y += line.height * scale;
            if y + under <= view.y {
                continue;
            }
            let shift = match self.halves_left {
                0 => 0,
                halves => line.width(content, face) * scale * halves / 2,
            };
            painter.origin = (x - shift, top);
            for piece in content.pieces(line.range.start..line.range.end.min(end)) {
                painter.origin.0 += painter.piece(surface, face, piece) * scale;
            }
            if line.has_hyphen && line.range.end <= end {
                let last = content.pieces(line.range).last();
                let colour = if let Some(Piece::Words(_, colour)) = last { colour } else { None };
                painter.piece(surface, face, Piece::Words("-", colour));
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
        let mut width = 0;
        let result = &mut width;
        with_simd!(surface.level, simd => *result = self.set(simd, surface, face, words));
        width
    }

    /// Shifts glyph blocks into a window, and paints it whenever the next block does not fit. A
    /// block outside the font's band is painted by itself.
    #[inline(always)]
    fn set<S: Simd>(&self, simd: S, surface: &mut Surface, face: &Face, words: &str) -> i64 {
        let (mut window, mut left) = ([u64x8::splat(simd, 0); ROWS / 8], 0);
        let (mut at, mut pen) = (0, 0);
        loop {
            while let Some(block) = face.quick(words, at) {
                self.add(simd, surface, face, (&mut window, &mut left), block, pen);
                (at, pen) = (at + 1, pen + i64::from(block.advance));
            }
            if at >= words.len() {
                self.flush(surface, face, window, left);
                return pen;
            }
            let step = face.step(words, at);
            for block in step.blocks {
                let x = pen + i64::from(block.x);
                if block.y == face.metrics.band_top {
                    self.add(simd, surface, face, (&mut window, &mut left), block, x);
                } else {
                    self.rows(surface, &block.rows[..block.height as usize], x, block.y);
                }
            }
            (at, pen) = (at + step.len, pen + i64::from(step.advance + step.kerning));
        }
    }

    #[inline(always)]
    fn add<S: Simd>(
        &self,
        simd: S,
        surface: &mut Surface,
        face: &Face,
        (window, left): (&mut Window<S>, &mut i64),
        block: &GlyphBlock,
        x: i64,
    ) {
        if (x - *left) as u64 > (Self::COLUMNS - i64::from(block.width)) as u64 {
            self.flush(surface, face, *window, *left);
            (*window, *left) = ([u64x8::splat(simd, 0); ROWS / 8], x);
        }
        for (half, rows) in window.iter_mut().zip(block.rows.as_chunks().0) {
            *half |= u64x8::load_array_ref(simd, rows) << u64x8::splat(simd, (x - *left) as u64);
        }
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
