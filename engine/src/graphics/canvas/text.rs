//! Plain text, rich text and dialogue.

use std::fmt::Display;

use super::Canvas;
use crate::graphics::text::with_str;
use crate::{Dialogue, Point, Text, TextStyle};

impl Canvas<'_> {
    /// Draws any value that implements `Display`, with the top of its first line at the position.
    ///
    /// The style is a [`Colour`](crate::Colour) or a [`TextStyle`]. With `format_args!`, nothing is
    /// allocated for text of up to 16 kB, which is several screenfuls.
    #[doc(alias = "print")]
    #[inline]
    pub fn text<'f>(
        &mut self,
        text: impl Display,
        at: impl Into<Point>,
        style: impl Into<TextStyle<'f>>,
    ) {
        let (at, style) = (at.into(), style.into());
        with_str(&text, &mut |text| style.draw_plain(&mut self.surface, text, at));
    }

    /// Like [`text`](Self::text), for a [`Text`] with colours and icons.
    pub fn rich_text<'f>(
        &mut self,
        text: &Text,
        at: impl Into<Point>,
        style: impl Into<TextStyle<'f>>,
    ) {
        style.into().draw(&mut self.surface, text, at.into());
    }

    /// Draws as much of a dialogue's page as has appeared, with no box behind it.
    pub fn dialogue(&mut self, dialogue: &Dialogue) {
        if let Some((page, at, style)) = dialogue.view() {
            self.rich_text(page, at, style);
        }
    }
}
