//! Text with coloured spans and icons, and its pages.

use std::fmt::{self, Display, Write};
use std::mem;
use std::ops::Range;

use super::layout::{Content, ICON, Piece};
use crate::graphics::font::unicode;
use crate::{Colour, Image, Point, Rect, Sprite, TextStyle};

/// Text with coloured spans and icons. Draw it with [`Canvas::rich_text`](crate::Canvas::rich_text),
/// or show it in a [`Dialogue`](crate::Dialogue).
///
/// It is built by calls and has no markup, so whatever a player types shows as it was typed.
///
/// ```
/// # use nibbit::{Colour, Image, Text};
/// # let (mut image, key, name) = (Image::new(320, 240), Image::new(8, 8), "[red]Ann");
/// # let mut screen = image.canvas();
/// let hint = Text::new("Take the ").icon(&key).then(", ").coloured(name, Colour::YELLOW).then("!");
/// screen.rich_text(&hint, (8, 8), Colour::WHITE);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Text {
    characters: String,
    /// Each span ends at a byte of the characters, and starts where the one before it ends.
    spans: Vec<(usize, Span)>,
    /// The bytes at which a page must start, in order.
    page_starts: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Span {
    Words(Option<Colour>),
    Icon(Image),
}

impl Text {
    /// A text that starts with some words in the style's colour.
    pub fn new(words: impl Display) -> Self {
        Self::default().then(words)
    }

    /// With more words in the style's colour.
    pub fn then(mut self, words: impl Display) -> Self {
        self.push(&words, Span::Words(None));
        self
    }

    /// With more words in a colour of their own.
    #[doc(alias = "colored", alias = "span")]
    pub fn coloured(mut self, words: impl Display, colour: Colour) -> Self {
        self.push(&words, Span::Words(Some(colour)));
        self
    }

    /// With a copy of an [`Image`] or a [`Sprite`] as the next character.
    ///
    /// It is centred on the capital letters, and its line grows to hold it. Only the top left
    /// 1,024x1,024 pixels of a larger one are kept.
    pub fn icon<'s>(mut self, icon: impl Into<Sprite<'s>>) -> Self {
        let sprite = icon.into();
        let bounds = sprite.bounds(Point::ZERO);
        let mut image = Image::new(bounds.width.clamp(0, 1024), bounds.height.clamp(0, 1024));
        image.canvas().camera(bounds.position()).sprite(sprite, Point::ZERO);
        self.push(&ICON, Span::Icon(image));
        self
    }

    /// With what follows starting one of its [`pages`](Self::pages). Drawn whole, the text starts a
    /// new line there.
    pub fn new_page(self) -> Self {
        let mut text = self.then('\n');
        text.page_starts.push(text.characters.len());
        text
    }

    /// The number of characters, as [`TextStyle::reveal`] counts them.
    pub fn len(&self) -> u32 {
        unicode::starts(&self.characters).count() as u32
    }

    /// Whether its [`len`](Self::len) is 0.
    pub fn is_empty(&self) -> bool {
        unicode::starts(&self.characters).next().is_none()
    }

    /// The box that the text takes up when it is drawn at a position, as [`TextStyle::bounds`] gives
    /// it for plain text.
    pub fn bounds<'f>(&self, at: impl Into<Point>, style: impl Into<TextStyle<'f>>) -> Rect {
        style.into().measure(self, at.into())
    }

    /// The text wrapped and split into pages that each fit a box of this size in this style.
    ///
    /// A page has a newline wherever it was wrapped, so it can be drawn with no wrapping. It has at
    /// least one line, however low the box is, and neither starts nor ends with a blank one.
    pub fn pages<'f>(&self, size: impl Into<Point>, style: impl Into<TextStyle<'f>>) -> Vec<Self> {
        let size = size.into();
        let style = style.into().wrap(size.x);
        let (face, mut page_starts) = (style.font.face(), self.page_starts.iter().peekable());
        let (mut pages, mut page) = (Vec::new(), Self::default());
        let (mut height, mut newlines) = (0, 0);
        for line in style.lines(self, &face) {
            let mut is_full = (height + line.height) * style.scale > size.y.into();
            while page_starts.next_if(|&&start| start <= line.range.start).is_some() {
                is_full = true;
            }
            if is_full && height > 0 {
                pages.push(mem::take(&mut page));
                (height, newlines) = (0, 0);
            }
            if !line.range.is_empty() {
                page.push(&"\n".repeat(mem::take(&mut newlines)), Span::Words(None));
                page.append(self, line.range, line.has_hyphen);
            } else if height == 0 {
                continue;
            }
            (height, newlines) = (height + line.height, newlines + 1);
        }
        pages.extend((height > 0).then_some(page));
        pages
    }

    /// Adds a part of another text, and perhaps a hyphen in the colour that the part ends in.
    fn append(&mut self, other: &Self, range: Range<usize>, has_hyphen: bool) {
        let mut last = None;
        for piece in other.pieces(range) {
            match piece {
                Piece::Words(words, colour) => {
                    self.push(&words, Span::Words(colour));
                    last = colour;
                }
                Piece::Icon(icon) => self.push(&ICON, Span::Icon(icon.clone())),
            }
        }
        if has_hyphen {
            // It replaces the soft one.
            self.characters.pop();
            self.characters.push('-');
            self.spans.pop();
            self.spans.push((self.characters.len(), Span::Words(last)));
        }
    }

    fn push(&mut self, words: &dyn Display, span: Span) {
        let start = self.characters.len();
        // A value that fails to format has still written its start, which is kept.
        write!(self.characters, "{words}").ok();
        match self.spans.last_mut() {
            _ if self.characters.len() == start => {}
            Some((end, last @ Span::Words(_))) if *last == span => *end = self.characters.len(),
            _ => self.spans.push((self.characters.len(), span)),
        }
    }
}

impl Content for Text {
    fn characters(&self) -> &str {
        &self.characters
    }

    fn pieces(&self, Range { mut start, end }: Range<usize>) -> impl Iterator<Item = Piece<'_>> {
        let first = self.spans.partition_point(|&(span_end, _)| span_end <= start);
        self.spans[first..].iter().map_while(move |(span_end, span)| {
            let range = mem::replace(&mut start, *span_end)..end.min(*span_end);
            (range.start < end).then(|| match span {
                Span::Words(colour) => Piece::Words(&self.characters[range], *colour),
                Span::Icon(icon) => Piece::Icon(icon),
            })
        })
    }
}

impl From<&str> for Text {
    fn from(words: &str) -> Self {
        Self::new(words)
    }
}

impl From<&String> for Text {
    fn from(words: &String) -> Self {
        Self::new(words)
    }
}

impl From<String> for Text {
    fn from(words: String) -> Self {
        Self::new(words)
    }
}

/// The characters with no colours, and U+FFFC for each icon.
impl Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.characters)
    }
}
