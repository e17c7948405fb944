//! The styles that text is drawn in, and the room that it takes in them.

use std::fmt::{Display, Write};

use arrayvec::ArrayString;

use super::layout::{Content, Lines};
use crate::graphics::font::Face;
use crate::graphics::raster::{Area, IS_COMPACT};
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
    pub(super) font: &'a Font,
    pub(super) colour: Colour,
    /// The alignment, as the number of half line widths to the left of the position: 0, 1 or 2.
    pub(super) halves_left: i64,
    /// Whether the position is halfway down the text, and not at its top.
    pub(super) middle: bool,
    pub(super) scale: i64,
    pub(super) wrap: Option<i64>,
    pub(super) shadow: Option<Colour>,
    pub(super) outline: Option<Colour>,
    pub(super) reveal: Option<u32>,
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
            reveal: None,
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

    /// Wrapped where Unicode allows a line to break, so that no line is wider than this many pixels.
    /// A word that is too long for a line is split.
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

    /// With only this many characters showing, each where it is when the whole text shows.
    ///
    /// A letter with its accents counts as one character, and so does an icon, a space or a newline.
    #[doc(alias = "typewriter")]
    #[inline]
    pub const fn reveal(self, characters: u32) -> Self {
        Self { reveal: Some(characters), ..self }
    }

    /// The box that a text's lines take up when it is drawn at a position. That includes the gap
    /// after the last character and below the last line, but no shadow or outline.
    #[doc(alias = "measure", alias = "width")]
    pub fn bounds(&self, text: impl Display, at: impl Into<Point>) -> Rect {
        let (at, mut bounds) = (at.into(), Rect::default());
        with_str(&text, &mut |text| bounds = self.measure(text, at));
        bounds
    }

    pub(super) fn measure(&self, content: &(impl Content + ?Sized), at: Point) -> Rect {
        let (face, mut width, mut height) = (&self.font.face(), 0, 0);
        for line in self.lines(content, face) {
            width = width.max(line.width(content, face) * self.scale);
            height += line.height * self.scale;
        }
        let x = i64::from(at.x) - width * self.halves_left / 2;
        Area::new(x, self.top(content, face, at.y), width, height).into()
    }

    /// The y at which the first line starts.
    #[inline]
    pub(super) fn top(&self, content: &(impl Content + ?Sized), face: &Face, y: i32) -> i64 {
        i64::from(y) - if self.middle { self.half_height(content, face) } else { 0 }
    }

    /// The distance from the top of a text to its middle, which is halfway from the top of the first
    /// line's capitals to the baseline of the last line.
    #[inline(never)]
    fn half_height(&self, content: &(impl Content + ?Sized), face: &Face) -> i64 {
        let (mut first, mut last, mut y) = (None, 0, 0);
        for line in self.lines(content, face) {
            (last, y) = (y + line.above, y + line.height);
            first.get_or_insert(last);
        }
        let capitals = i64::from(face.metrics.cap_top + face.metrics.baseline);
        (first.unwrap_or(0) + last + capitals) * self.scale / 2
    }

    #[inline]
    pub(super) fn lines<'t, C: Content + ?Sized>(
        &self,
        content: &'t C,
        face: &'t Face,
    ) -> Lines<'t, C> {
        Lines::new(content, face, self.wrap.map(|width| width / self.scale.max(1)))
    }
}

/// Formats a value, on the stack if it fits there, and passes the text to `use_text`.
#[inline(never)]
pub(in crate::graphics) fn with_str(value: &dyn Display, use_text: &mut dyn FnMut(&str)) {
    if IS_COMPACT {
        return with_long_str(value, use_text);
    }
    let mut short = ArrayString::<1024>::new();
    match write!(short, "{value}") {
        Ok(()) => use_text(&short),
        Err(_) => with_long_str(value, use_text),
    }
}

/// Apart from `with_str`, because each page of stack that a function takes costs time.
#[cold]
#[inline(never)]
fn with_long_str(value: &dyn Display, use_text: &mut dyn FnMut(&str)) {
    let mut long = ArrayString::<16_384>::new();
    match write!(long, "{value}") {
        Ok(()) => use_text(&long),
        Err(_) => use_text(&value.to_string()),
    }
}
