//! Text, and the styles that it is drawn in.
//!
//! Text is drawn in up to three passes: the shadow, the outline and the letters. Each pass collects
//! a line's glyph blocks in a bitmap window of 64 columns, and paints the window whenever it is
//! full.

use std::fmt::{Display, Write};

use arrayvec::ArrayString;
use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use super::Canvas;
use crate::graphics::font::ROWS;
use crate::graphics::raster::{Area, Surface, with_simd};
use crate::{Colour, Font, Point, Rect};

/// How to draw text. A plain [`Colour`] converts to one.
///
/// ```
/// # use nibbit::{Colour, Image, TextStyle};
/// # let mut image = Image::new(320, 240);
/// # let mut screen = image.canvas();
/// const TITLE: TextStyle = TextStyle::new(Colour::YELLOW).centred().scale(3).outline(Colour::PLUM);
/// screen.fill_rect(TITLE.bounds("GAME OVER", (160, 100)).grow(8), Colour::NAVY);
/// screen.text("GAME OVER", (160, 100), TITLE);
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct TextStyle<'a> {
    font: &'a Font,
    colour: Colour,
    /// The alignment, as the number of half line widths to the left of the position: 0, 1 or 2.
    halves_left: i64,
    /// Whether the position is halfway down the text, and not at its top.
    middle: bool,
    scale: i64,
    wrap: Option<i64>,
    shadow: Option<Colour>,
    outline: Option<Colour>,
}

impl From<Colour> for TextStyle<'_> {
    #[inline]
    fn from(colour: Colour) -> Self {
        Self::new(colour)
    }
}

impl<'a> TextStyle<'a> {
    /// The default font at its own size, starting at the position.
    #[inline]
    pub const fn new(colour: Colour) -> Self {
        let font = Font::DEFAULT;
        Self {
            font,
            colour,
            halves_left: 0,
            middle: false,
            scale: 1,
            wrap: None,
            shadow: None,
            outline: None,
        }
    }

    /// In another colour.
    #[inline]
    pub const fn colour(self, colour: Colour) -> Self {
        Self { colour, ..self }
    }

    /// In another font.
    #[inline]
    pub const fn font(self, font: &'a Font) -> Self {
        Self { font, ..self }
    }

    /// With the middle of each line at the position's `x`.
    #[doc(alias = "centered")]
    #[inline]
    pub const fn centred(self) -> Self {
        Self { halves_left: 1, ..self }
    }

    /// [Centred](Self::centred), and also with the text's middle at the position's `y`, as for a label
    /// at a button's [`centre`](Rect::centre).
    #[inline]
    pub const fn middle(self) -> Self {
        Self { middle: true, ..self.centred() }
    }

    /// With the end of each line at the position's `x`.
    #[inline]
    pub const fn right_aligned(self) -> Self {
        Self { halves_left: 2, ..self }
    }

    /// Scaled up by a whole number, up to 4,096. Nothing is drawn at a scale below 1.
    #[inline]
    pub const fn scale(self, times: i32) -> Self {
        let scale = match times {
            ..0 => 0,
            0..4096 => times,
            4096.. => 4096,
        };
        Self { scale: scale as i64, ..self }
    }

    /// Wrapped between words, so that no line is wider than this many pixels. A word that is too
    /// long for a line is split.
    #[inline]
    pub const fn wrap(self, width: i32) -> Self {
        Self { wrap: Some(width as i64), ..self }
    }

    /// With a shadow, one of the font's pixels down and to the right.
    #[inline]
    pub const fn shadow(self, colour: Colour) -> Self {
        Self { shadow: Some(colour), ..self }
    }

    /// With an outline, one of the font's pixels thick.
    #[inline]
    pub const fn outline(self, colour: Colour) -> Self {
        Self { outline: Some(colour), ..self }
    }

    /// The box that a text's lines take up when it is drawn at a position. That includes the gap
    /// after the last character and below the last line, but no shadow or outline.
    #[doc(alias = "measure", alias = "width")]
    pub fn bounds(&self, text: impl Display, at: impl Into<Point>) -> Rect {
        let Point { x, y } = at.into();
        let (mut width, mut height, mut top) = (0, 0, 0);
        with_str(&text, &mut |text| {
            top = self.top(text, y);
            for line in self.lines(text) {
                width = width.max(self.font.width(line) * self.scale);
                height += self.line_height();
            }
        });
        Area::new(i64::from(x) - width * self.halves_left / 2, top, width, height).into()
    }

    /// The y at which the first line starts. Vertical centring uses the span from the top of the
    /// first line to the baseline of the last, which is about a quarter of a line above its bottom.
    fn top(&self, text: &str, y: i32) -> i64 {
        let below_baseline = i64::from((self.font.line_height() + 2) / 4) * self.scale;
        let height = || self.lines(text).count() as i64 * self.line_height() - below_baseline;
        i64::from(y) - if self.middle { height() / 2 } else { 0 }
    }

    fn line_height(&self) -> i64 {
        i64::from(self.font.line_height()) * self.scale
    }

    #[inline]
    fn lines<'t>(&self, text: &'t str) -> impl Iterator<Item = &'t str> {
        self.font.lines(text, self.wrap.map(|width| width / self.scale.max(1)))
    }

    fn draw(&self, surface: &mut Surface, text: &str, Point { x, y }: Point) {
        let (x, y, outlined) = (i64::from(x), self.top(text, y), self.outline.is_some());
        if let Some(colour) = self.shadow {
            self.draw_pass(surface, text, (x + self.scale, y + self.scale), colour, outlined);
        }
        if let Some(colour) = self.outline {
            self.draw_pass(surface, text, (x, y), colour, true);
        }
        self.draw_pass(surface, text, (x, y), self.colour, false);
    }

    /// Draws the visible lines in one colour, and if `bold`, a pixel thicker all round.
    fn draw_pass(
        &self,
        surface: &mut Surface,
        text: &str,
        at: (i64, i64),
        colour: Colour,
        bold: bool,
    ) {
        let (font, view, mut y) = (self.font, surface.area(), at.1);
        let ink_top = i64::from(font.ink_top - 1) * self.scale;
        let ink_bottom = ink_top + i64::from(font.ink_height + 2) * self.scale;
        for line in self.lines(text) {
            if y + ink_top >= view.y + view.height {
                break;
            }
            if y + ink_bottom > view.y {
                let shift = match self.halves_left {
                    0 => 0,
                    halves => font.width(line) * self.scale * halves / 2,
                };
                let painter =
                    LinePainter { origin: (at.0 - shift, y), scale: self.scale, colour, bold };
                painter.line(surface, font, line);
            }
            y += self.line_height();
        }
    }
}

/// Draws one line in one colour.
struct LinePainter {
    origin: (i64, i64),
    scale: i64,
    colour: Colour,
    bold: bool,
}

impl LinePainter {
    /// The columns of the window that glyph blocks may use. The other two are for thickening.
    const COLUMNS: i64 = 62;

    fn line(&self, surface: &mut Surface, font: &Font, line: &str) {
        match font.is_plain {
            true => {
                with_simd!(surface.level, simd => self.set::<_, true>(simd, surface, font, line))
            }
            false => {
                with_simd!(surface.level, simd => self.set::<_, false>(simd, surface, font, line))
            }
        }
    }

    /// Shifts glyph blocks into a window, and paints it whenever the next block does not fit.
    #[inline(always)]
    fn set<S: Simd, const PLAIN: bool>(
        &self,
        simd: S,
        surface: &mut Surface,
        font: &Font,
        line: &str,
    ) {
        let height = (font.ink_height as usize).min(ROWS);
        let empty = [u64x8::splat(simd, 0); ROWS / 8];
        let (mut window, mut left, mut top, mut pen) = (empty, 0, font.ink_top, 0);
        let mut paint = |window: [u64x8<S>; ROWS / 8], left: i64, top: i32| {
            self.window(
                surface,
                &window.map(|half| half.to_array()).as_flattened()[..height],
                left,
                top,
            );
        };
        font.for_each_block::<PLAIN>(
            line,
            #[inline(always)]
            |block| {
                let x = if PLAIN { pen } else { pen + i64::from(block.x) };
                let room = Self::COLUMNS - i64::from(block.width);
                if (x - left) as u64 > room as u64 || !PLAIN && block.y != top {
                    paint(window, left, top);
                    (window, left, top) = (empty, x, block.y);
                }
                for (half, rows) in window.iter_mut().zip(block.rows.as_chunks().0) {
                    *half |=
                        u64x8::load_array_ref(simd, rows) << u64x8::splat(simd, (x - left) as u64);
                }
                pen += i64::from(block.advance);
            },
        );
        paint(window, left, top);
    }

    #[inline(never)]
    fn window(&self, surface: &mut Surface, rows: &[u64], left: i64, top: i32) {
        let margin = i64::from(self.bold);
        let x = self.origin.0 + (left - margin) * self.scale;
        let y = self.origin.1 + (i64::from(top) - margin) * self.scale;
        if !self.bold {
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

impl Canvas<'_> {
    /// Draws any value that implements `Display`, with the top of its first line at the position.
    ///
    /// The style is a [`Colour`] or a [`TextStyle`]. With `format_args!`, nothing is allocated for
    /// text of up to 16 kB, which is several screenfuls.
    #[doc(alias = "print")]
    #[inline]
    pub fn text<'f>(
        &mut self,
        text: impl Display,
        at: impl Into<Point>,
        style: impl Into<TextStyle<'f>>,
    ) {
        let (at, style) = (at.into(), style.into());
        with_str(&text, &mut |text| style.draw(&mut self.surface, text, at));
    }
}

/// Formats a value, on the stack if it fits there, and passes the text to `use_text`.
fn with_str(value: &dyn Display, use_text: &mut dyn FnMut(&str)) {
    let mut short = ArrayString::<16_384>::new();
    match write!(short, "{value}") {
        Ok(()) => use_text(&short),
        Err(_) => use_text(&value.to_string()),
    }
}
