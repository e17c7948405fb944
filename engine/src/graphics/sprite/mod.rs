//! Sprites, sheets and animations.
//!
//! A `Sprite` borrows pixels from an image or from a cell of a `Sheet`, and adds options such as
//! flips and scale. `placement` turns those options into a call to a kernel. An `Animation` only
//! maps a tick to a frame number, so none of these types keeps time.

mod animation;
mod names;
mod overlap;
mod passes;
mod placement;
mod sheet;
mod tag;

pub use animation::Animation;
pub use sheet::Sheet;
#[cfg(feature = "import")]
pub(crate) use tag::USUAL_MILLIS;
pub use tag::{Tag, TagDirection};

use crate::graphics::raster::{Recolouring, SAME_COLOURS, Source, to_byte};
use crate::{Colour, Image, Ink, Rect, Vec2};

/// A borrowed picture, and how to flip, scale, turn and recolour it. It costs nothing to make.
///
/// In whatever order you call them, flips and scale apply first, and then rotation.
///
/// ```
/// # use nibbit::{Colour, Image};
/// # let (ship, mut image) = (Image::new(16, 16), Image::new(320, 240));
/// # let mut screen = image.canvas();
/// screen.sprite(ship.sprite().flip_x().recolour(Colour::RED, Colour::BLUE), (20, 20));
/// screen.sprite(ship.sprite().centred().scale(1.5).rotate(30.0), (160, 120));
/// ```
#[derive(Clone, Copy)]
#[must_use = "a sprite does nothing until it is drawn"]
pub struct Sprite<'a> {
    source: Source<'a>,
    flips: [bool; 2],
    colours: Option<Recolouring>,
    scale: Vec2,
    degrees: f32,
    pivot: Option<Vec2>,
}

impl Image {
    /// This image as a sprite, to be flipped, scaled, turned or recoloured.
    #[inline]
    pub fn sprite(&self) -> Sprite<'_> {
        Sprite::new(self.source())
    }
}

impl<'a> From<&'a Image> for Sprite<'a> {
    #[inline]
    fn from(image: &'a Image) -> Self {
        image.sprite()
    }
}

impl<'a> Sprite<'a> {
    const UNSCALED: Vec2 = Vec2::new(1.0, 1.0);

    #[inline]
    fn new(source: Source<'a>) -> Self {
        let scale = Self::UNSCALED;
        Self { source, flips: [false; 2], colours: None, scale, degrees: 0.0, pivot: None }
    }

    /// The picture's width, before any scale or rotation.
    #[inline]
    pub fn width(&self) -> i32 {
        self.source.width as i32
    }

    /// The picture's height, before any scale or rotation.
    #[inline]
    pub fn height(&self) -> i32 {
        self.source.height as i32
    }

    /// Only the part of the picture that lies inside a rectangle.
    #[inline]
    pub fn part(self, rect: impl Into<Rect>) -> Self {
        Self { source: self.source.crop(rect.into().into()), ..self }
    }

    /// Mirrors left and right.
    #[inline]
    pub fn flip_x(self) -> Self {
        self.flip(true, false)
    }

    /// Mirrors top and bottom.
    #[inline]
    pub fn flip_y(self) -> Self {
        self.flip(false, true)
    }

    /// Mirrors on each axis for which you pass `true`, as in `flip(faces_left, false)`.
    #[inline]
    pub fn flip(self, x: bool, y: bool) -> Self {
        Self { flips: [self.flips[0] ^ x, self.flips[1] ^ y], ..self }
    }

    /// Multiplies the size. A side grows to at most 32,768 pixels.
    ///
    /// Nothing is drawn at a scale that is NaN or nearer to zero than 1/8192. A negative one mirrors.
    #[inline]
    pub fn scale(self, factor: f32) -> Self {
        self.stretch(factor, factor)
    }

    /// Like [`scale`](Self::scale), with a factor for each axis.
    #[inline]
    pub fn stretch(self, x: f32, y: f32) -> Self {
        Self { scale: Vec2::new(self.scale.x * x, self.scale.y * y), ..self }
    }

    /// Rotates clockwise about the pivot, or about the middle if there is no pivot. Quarter turns
    /// are exact.
    ///
    /// Nothing is drawn at an angle that is not finite.
    #[inline]
    pub fn rotate(self, degrees: f32) -> Self {
        Self { degrees: self.degrees + degrees, ..self }
    }

    /// Sets the point of the picture that goes at the drawing position, such as a hero's feet. The
    /// sprite then flips, scales and rotates about it. (0, 0) is the picture's top left corner.
    #[doc(alias = "origin", alias = "anchor")]
    #[inline]
    pub fn pivot(self, point: impl Into<Vec2>) -> Self {
        Self { pivot: Some(point.into()), ..self }
    }

    /// Puts the [pivot](Self::pivot) in the middle of the picture.
    #[doc(alias = "centered")]
    #[inline]
    pub fn centred(self) -> Self {
        self.pivot(Vec2::new(self.width() as f32, self.height() as f32) / 2.0)
    }

    /// Draws one of the picture's own colours as another. If `to` is `None`, that colour is not
    /// drawn.
    #[doc(alias = "pal", alias = "recolor")]
    #[inline]
    pub fn recolour(self, from: Colour, to: impl Ink) -> Self {
        // The table is made whole, because reading it just after one byte is written is slow.
        let (old, to) = (self.colours.unwrap_or(SAME_COLOURS), to_byte(to));
        let colours = std::array::from_fn(|n| if n as u8 == from.index() { to } else { old[n] });
        Self { colours: Some(colours), ..self }
    }

    /// Recolours through a table: the colour in slot `n` is drawn as `to[n]`.
    #[inline]
    pub fn recolour_all(self, to: [Colour; 16]) -> Self {
        Self { colours: Some(to.map(Colour::index)), ..self }
    }

    /// Draws every opaque pixel in one colour, for a shadow or a flash.
    #[inline]
    pub fn silhouette(self, colour: Colour) -> Self {
        self.recolour_all([colour; 16])
    }
}
