//! Sprites and backdrops.

use super::Canvas;
use crate::graphics::raster::{Area, SLACK, Source, Surface, TRANSPARENT};
use crate::{Point, Sprite};

impl Canvas<'_> {
    /// Draws an [`Image`](crate::Image) or a [`Sprite`], skipping its transparent pixels.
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
        backdrop(&mut self.surface, &picture.into(), at.into());
    }
}

fn backdrop(surface: &mut Surface, sprite: &Sprite, at: Point) {
    let (x, y) = (i64::from(at.x), i64::from(at.y));
    let one = sprite.area(x, y);
    if one.width <= 0 || one.height <= 0 {
        return;
    }
    let draw = |surface: &mut Surface, copy: Area| {
        sprite.draw(surface, x + copy.x - one.x, y + copy.y - one.y)
    };
    if one.width > 16 || one.height > 16 {
        return cover(surface, one, draw);
    }
    // A small picture is first repeated into a larger one, so that there are fewer to draw.
    let patch =
        Area { width: 64 / one.width * one.width, height: 16 / one.height * one.height, ..one };
    let mut pixels = [TRANSPARENT; 64 * 16 + SLACK];
    cover(&mut Surface::new(&mut pixels, patch), one, draw);
    let source = Source::new(&pixels, patch.width as usize, patch.height as usize);
    cover(surface, patch, |surface, copy| surface.blit(&source, copy.x, copy.y));
}

/// Calls `draw` for each visible cell of the endless grid that has `one` as a cell.
fn cover(surface: &mut Surface, one: Area, draw: impl Fn(&mut Surface, Area)) {
    let view = surface.area();
    let (left, up) =
        ((view.x - one.x).rem_euclid(one.width), (view.y - one.y).rem_euclid(one.height));
    let all = Area::new(view.x - left, view.y - up, view.width + left, view.height + up);
    all.tiles(one.width as usize, one.height as usize).for_each(|copy| draw(surface, copy));
}
