//! Speech that appears character by character, and page by page.

use std::sync::Arc;

use crate::{Colour, Font, Point, Rect, Text, TextStyle};

/// A text that appears in a box character by character, and waits for a button after each page.
///
/// Keep it in the game, [`update`](Self::update) it on each tick, and draw it with
/// [`Canvas::dialogue`](crate::Canvas::dialogue). The default one is already finished. Clones share
/// their pages.
///
/// ```
/// # use nibbit::{Dialogue, prelude::*};
/// # let mut image = Image::new(320, 240);
/// # let (mut screen, pressed) = (image.canvas(), false);
/// let mut talk = Dialogue::new("It is dark below. Take a torch.", (16, 196, 288, 30), Colour::WHITE);
///
/// talk.update(pressed);
///
/// if !talk.is_finished() {
///     screen.fill_rect(talk.bounds().grow(6), Colour::NAVY);
///     screen.dialogue(&talk);
/// }
/// ```
#[derive(Clone, Debug)]
pub struct Dialogue {
    pages: Arc<[Text]>,
    bounds: Rect,
    /// The style is drawn with this font, so that a dialogue borrows nothing.
    font: Font,
    style: TextStyle<'static>,
    speed: f32,
    page: usize,
    /// The characters of the page that have appeared.
    shown: f32,
}

impl Default for Dialogue {
    fn default() -> Self {
        Self::new("", Rect::default(), Colour::WHITE)
    }
}

impl Dialogue {
    /// A string or a [`Text`], split into [pages](Text::pages) for a box. The style's alignment
    /// applies within the box.
    pub fn new<'f>(
        text: impl Into<Text>,
        bounds: impl Into<Rect>,
        style: impl Into<TextStyle<'f>>,
    ) -> Self {
        let (bounds, style) = (bounds.into(), style.into());
        Self {
            pages: text.into().pages((bounds.width, bounds.height), style).into(),
            bounds,
            font: style.font.clone(),
            style: TextStyle { font: Font::DEFAULT, wrap: None, ..style },
            speed: 0.5,
            page: 0,
            shown: 0.0,
        }
    }

    /// With this many characters appearing on each tick, instead of 0.5. If the number is not above
    /// 0, each page appears at once.
    #[must_use]
    pub fn speed(self, characters: f32) -> Self {
        Self { speed: if characters > 0.0 { characters } else { f32::INFINITY }, ..self }
    }

    /// Advances by a tick. If `pressed`, it shows the rest of the page, or goes on from a page that
    /// is all showing.
    ///
    /// It returns whether a character has appeared, which is the time to play a voice's blip.
    pub fn update(&mut self, pressed: bool) -> bool {
        let Some(page) = self.pages.get(self.page) else { return false };
        let (before, len) = (self.shown, page.len() as f32);
        if pressed && before >= len {
            (self.page, self.shown) = (self.page + 1, 0.0);
            return false;
        }
        self.shown = if pressed { len } else { len.min(before + self.speed) };
        self.shown as u32 > before as u32
    }

    /// Whether a page is all showing, so that the next press goes on from it.
    pub fn is_waiting(&self) -> bool {
        self.pages.get(self.page).is_some_and(|page| self.shown >= page.len() as f32)
    }

    /// Whether the last page has been dismissed.
    pub fn is_finished(&self) -> bool {
        self.page >= self.pages.len()
    }

    /// The box that the text is in.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// The page, and where and how to draw it.
    pub(in crate::graphics) fn view(&self) -> Option<(&Text, Point, TextStyle<'_>)> {
        let Rect { x, y, width, height } = self.bounds;
        let x = x.saturating_add((i64::from(width) * self.style.halves_left / 2) as i32);
        let y = y.saturating_add(if self.style.middle { height / 2 } else { 0 });
        let style = self.style.font(&self.font).reveal(self.shown as u32);
        Some((self.pages.get(self.page)?, Point::new(x, y), style))
    }
}
