//! Sprites, layers and tilemaps.

use super::Canvas;
use crate::raster::Area;
use crate::{Point, Sprite, Tilemap};

impl Canvas<'_> {
    /// Draws an [`Image`](crate::Image) or a [`Sprite`], but for its transparent pixels.
    ///
    /// Its top left corner goes at the position, unless it has a [pivot](Sprite::pivot).
    #[doc(alias = "blit", alias = "blt", alias = "spr")]
    #[inline(always)]
    pub fn sprite<'s>(&mut self, sprite: impl Into<Sprite<'s>>, at: impl Into<Point>) {
        let Point { x, y } = at.into();
        sprite.into().draw(&mut self.surface, x.into(), y.into());
    }

    /// Covers the view with copies of a picture, edge to edge, one of them at the position.
    ///
    /// This makes a layer that scrolls for ever. For a single row of copies, clip to that row.
    #[doc(alias = "parallax", alias = "repeat")]
    pub fn backdrop<'s>(&mut self, picture: impl Into<Sprite<'s>>, at: impl Into<Point>) {
        self.cover(&picture.into(), at.into());
    }

    fn cover(&mut self, sprite: &Sprite, at: Point) {
        let view = self.surface.area();
        let one = sprite.area(at.x.into(), at.y.into());
        if one.width <= 0 || one.height <= 0 {
            return;
        }
        let (left, up) =
            ((view.x - one.x).rem_euclid(one.width), (view.y - one.y).rem_euclid(one.height));
        let all = Area::new(view.x - left, view.y - up, view.width + left, view.height + up);
        for copy in all.tiles(one.width as usize, one.height as usize) {
            let (x, y) = (i64::from(at.x) + copy.x - one.x, i64::from(at.y) + copy.y - one.y);
            sprite.draw(&mut self.surface, x, y);
        }
    }

    /// Draws a tilemap with its top left corner at the position. Only visible tiles cost time.
    #[doc(alias = "bltm")]
    #[inline]
    pub fn tilemap(&mut self, tilemap: &Tilemap, at: impl Into<Point>) {
        tilemap.draw(&mut self.surface, at.into());
    }
}
