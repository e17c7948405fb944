//! The canvas, through which all drawing goes.
//!
//! A canvas borrows a rectangle of an image's pixels. A camera, clip, zoom or pattern makes
//! another canvas that borrows from the first, so no drawing state outlives its use. This file has the
//! canvas and those views. The methods for shapes, pictures and text each have their own file.

pub(crate) mod clock;
mod light;
mod pictures;
mod shapes;
#[cfg(test)]
mod tests;
mod text;
mod textures;

use crate::graphics::raster::{Area, Pattern, Surface, to_byte};
use crate::values::Coat;
use crate::{Colour, Image, Ink, Paint, Point, Rect, Rng};

/// Draws on the screen or on any other [`Image`].
///
/// Methods take what to draw, then where, then the colour. Where a shape takes a colour, `None`
/// erases to transparent, and a [`Tint`](crate::Tint) recolours what is there. All drawing is
/// clipped, so no argument can make it panic, and a call's cost depends only on what is visible.
///
/// A canvas keeps no settings. [`camera`](Self::camera), [`clip`](Self::clip),
/// [`viewport`](Self::viewport), [`zoom`](Self::zoom), [`pattern`](Self::pattern) and
/// [`dither`](Self::dither) each return a *view*: a temporary canvas that borrows this one. Use it
/// for one call, or keep it in a variable for several.
///
/// ```
/// # use nibbit::{Colour, Image};
/// # let mut image = Image::new(320, 240);
/// # let mut screen = image.canvas();
/// let mut world = screen.camera((1000, 0));
/// world.fill_circle((1160, 120), 20, Colour::YELLOW);
/// world.dither(0.5).fill_rect((1000, 130, 320, 110), Colour::BLUE);
/// screen.text("SCORE 0", (4, 4), Colour::WHITE);
/// ```
pub struct Canvas<'a> {
    pub(crate) surface: Surface<'a>,
    pub(crate) frame: clock::Moment<'a>,
}

/// What a game's `draw` may ask about the frame, beyond its own state. The machine answers.
pub(crate) trait FrameFacts: Sync {
    /// The name of the control with this code.
    fn label(&self, control: u8) -> &str;

    fn local_player(&self) -> Option<usize>;
}

impl Image {
    /// A canvas that draws on this image.
    #[inline]
    pub fn canvas(&mut self) -> Canvas<'_> {
        Canvas { surface: self.surface(), frame: clock::Moment::NONE }
    }
}

impl Canvas<'_> {
    /// A scrolled view, in which `position` is drawn where this canvas draws (0, 0).
    #[doc(alias = "scroll")]
    #[inline]
    #[must_use = "a view changes only what is drawn through it"]
    pub fn camera(&mut self, position: impl Into<Point>) -> Canvas<'_> {
        let Point { x, y } = position.into();
        let mut surface = self.surface.reborrow();
        surface.scroll(x.into(), y.into());
        Canvas { surface, frame: self.frame }
    }

    /// A view that draws only inside a rectangle. Positions stay as they are.
    #[inline]
    #[must_use = "a view changes only what is drawn through it"]
    pub fn clip(&mut self, rect: impl Into<Rect>) -> Canvas<'_> {
        Canvas { surface: self.surface.clip(rect.into().into()), frame: self.frame }
    }

    /// A view of a rectangle, with (0, 0) at its top left corner, as for one half of a split screen.
    #[doc(alias = "split")]
    #[inline]
    #[must_use = "a view changes only what is drawn through it"]
    pub fn viewport(&mut self, rect: impl Into<Rect>) -> Canvas<'_> {
        let area = Area::from(rect.into());
        let mut surface = self.surface.clip(area);
        surface.scroll(-area.x, -area.y);
        Canvas { surface, frame: self.frame }
    }

    /// A view in which each pixel is a square of `times` by `times`. (0, 0) stays where it is.
    ///
    /// `zoom(2)` makes the screen 160x120. Cameras, clips and patterns that come after it count in
    /// the large pixels. What is not drawn over keeps its finer detail, and reading a large pixel
    /// gives its top left one. Nothing is drawn at a zoom below 1.
    ///
    /// Nested zooms multiply, up to 16,384. A pattern between two of them counts in the pixels of the
    /// inner one.
    #[doc(alias = "scale")]
    #[inline]
    #[must_use = "a view changes only what is drawn through it"]
    pub fn zoom(&mut self, times: i32) -> Canvas<'_> {
        let surface = match times {
            ..=0 => self.surface.clip(Area::new(0, 0, 0, 0)),
            1 => self.surface.reborrow(),
            2.. => self.surface.reborrow().zoom(times),
        };
        Canvas { surface, frame: self.frame }
    }

    /// A view that draws only the set bits of a 4x4 pattern, and leaves the other pixels alone.
    ///
    /// Each hex digit is a row, top first, with its highest bit on the left: `0xa5a5` is a
    /// chequerboard and `0xf0f0` is stripes. The pattern is fixed to the world, so it scrolls with
    /// the camera. Nested patterns draw only the pixels that both allow.
    #[doc(alias = "fillp")]
    #[inline]
    #[must_use = "a view changes only what is drawn through it"]
    pub fn pattern(&mut self, bits: u16) -> Canvas<'_> {
        let mut surface = self.surface.reborrow();
        surface.pattern.0 &= bits;
        Canvas { surface, frame: self.frame }
    }

    /// A view that draws an evenly spread fraction of its pixels, from none at 0 to all at 1, in 16
    /// steps.
    #[doc(alias = "alpha", alias = "opacity")]
    #[inline]
    #[must_use = "a view changes only what is drawn through it"]
    pub fn dither(&mut self, share: f32) -> Canvas<'_> {
        self.pattern(Pattern::dither((share * 16.0 + 0.5) as u8).0)
    }

    /// The part of the world that this canvas shows.
    #[inline]
    pub fn bounds(&self) -> Rect {
        self.surface.area().into()
    }

    /// The colour of a pixel, or `None` if it is transparent or outside the view.
    #[doc(alias = "pget")]
    #[inline]
    pub fn get(&self, at: impl Into<Point>) -> Option<Colour> {
        let Point { x, y } = at.into();
        Colour::new(self.surface.get(x.into(), y.into())?)
    }

    /// Sets one pixel.
    #[doc(alias = "pset")]
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    #[cfg_attr(any(debug_assertions, target_family = "wasm"), inline)]
    pub fn pixel(&mut self, at: impl Into<Point>, colour: impl Paint) {
        let Point { x, y } = at.into();
        match colour.coat() {
            Coat::Flat(ink) => self.surface.plot(x.into(), y.into(), to_byte(ink)),
            Coat::Tint(_) => self.fill_rect((x, y, 1, 1), colour),
        }
    }

    /// Fills the whole view.
    #[doc(alias = "cls")]
    #[inline]
    pub fn clear(&mut self, colour: impl Paint) {
        self.fill_area(self.surface.area(), colour);
    }

    /// Gives every pixel of the view a random colour. It takes one number from `rng`.
    pub fn noise(&mut self, rng: &mut Rng) {
        self.surface.noise(rng.bits() as u32);
    }

    /// Replaces every pixel of the view with a function of its position and its colour.
    ///
    /// ```
    /// # use nibbit::{Colour, Image};
    /// # let mut image = Image::new(320, 240);
    /// # let mut screen = image.canvas();
    /// screen.shade(|at, _old| Colour::wrapping((at.x ^ at.y) as u32 / 8));
    /// ```
    #[inline]
    pub fn shade<C: Ink>(&mut self, mut colour: impl FnMut(Point, Option<Colour>) -> C) {
        let at = |x: i64, y: i64| Point::new(x as i32, y as i32);
        self.surface.map(|x, y, old| to_byte(colour(at(x, y), Colour::new(old))));
    }
}
