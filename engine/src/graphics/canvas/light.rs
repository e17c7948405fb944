//! Paint, which is a colour or a tint, and the calls that exist for light and shadow.

use super::Canvas;
use crate::graphics::raster::{Area, Glow, Surface, to_byte};
use crate::values::Coat;
use crate::{Coordinate, Paint, Point, Sprite};

impl Canvas<'_> {
    /// Paints the shape of a picture's opaque pixels, where [`sprite`](Self::sprite) would draw them.
    ///
    /// With a [`Tint`](crate::Tint), this casts a sprite's shadow or shines a beam of any shape.
    #[doc(alias = "mask")]
    pub fn stencil<'s>(
        &mut self,
        shape: impl Into<Sprite<'s>>,
        at: impl Into<Point>,
        paint: impl Paint,
    ) {
        let (shape, Point { x, y }) = (shape.into(), at.into());
        let (x, y) = (i64::from(x), i64::from(y));
        let draw = &mut |stencil: &mut Surface| shape.draw(stencil, x, y);
        self.surface.tint_where(shape.area(x, y), &paint.coat().into(), draw);
    }

    /// Paints all of the view that no light reaches. Each light is a centre and a radius.
    ///
    /// A light thins out in a dither over the last `edge` pixels of its radius. With an `edge` of 0
    /// it has the pixels of [`fill_circle`](Self::fill_circle).
    ///
    /// ```
    /// # use nibbit::{Tint, prelude::*};
    /// # let mut image = Image::new(WIDTH, HEIGHT);
    /// # let (mut screen, hero, lamp) = (image.canvas(), Point::new(99, 99), Point::new(200, 50));
    /// const DUSK: Tint = Tint::darker(&Palette::DEFAULT, 0.5);
    /// screen.darkness(&[(hero, 60), (lamp, 24)], 16, DUSK);
    /// screen.darkness(&[(hero, 90), (lamp, 40)], 16, Colour::BLACK);
    /// ```
    #[doc(alias = "torch", alias = "light", alias = "spotlight", alias = "vignette")]
    pub fn darkness(
        &mut self,
        lights: &[(impl Into<Point> + Copy, impl Coordinate)],
        edge: impl Coordinate,
        paint: impl Paint,
    ) {
        let edge = i64::from(edge.pixel().max(0));
        let glow = |n: usize| {
            let (Point { x, y }, radius) =
                (lights[n].0.into(), lights[n].1.pixel().min(Glow::MAX_RADIUS).into());
            Glow { centre: (x.into(), y.into()), radius, edge }
        };
        self.surface.tint_outside(lights.len(), &glow, &paint.coat().into());
    }

    /// Draws a shape that lies within `area`. The kind of paint is known at compile time, so a game
    /// that has no tints links none of their code.
    #[inline(always)]
    pub(super) fn paint(
        &mut self,
        paint: impl Paint,
        area: impl FnOnce() -> Area,
        shape: impl Fn(&mut Surface, u8),
    ) {
        match paint.coat() {
            Coat::Flat(ink) => shape(&mut self.surface, to_byte(ink)),
            tint => self.surface.tint_where(area(), &tint.into(), &mut |stencil| shape(stencil, 0)),
        }
    }
}
