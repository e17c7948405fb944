//! Sprites, backdrops and nine-slice frames.

use super::Canvas;
use crate::graphics::raster::{Area, SLACK, Source, Surface, TRANSPARENT};
use crate::{Point, Rect, Sprite};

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

    /// Draws a frame of any size, such as a dialogue box, from a small picture of one.
    ///
    /// `middle` is the part of the picture that lies inside its borders. The four corners are drawn
    /// once, and the sides and the middle repeat to fill `rect`. If that is too small for the
    /// borders, they lose their inner pixels.
    ///
    /// ```
    /// # use nibbit::Image;
    /// let (frame, mut panel) = (Image::from_hex("121 3.3 121")?, Image::new(6, 3));
    /// panel.canvas().nine_slice(&frame, (1, 1, 1, 1), (0, 0, 6, 3));
    /// assert_eq!(panel, Image::from_hex("122221 3....3 122221")?);
    /// # Ok::<(), nibbit::Error>(())
    /// ```
    #[doc(alias = "nine_patch", alias = "panel", alias = "frame")]
    pub fn nine_slice<'s>(
        &mut self,
        picture: impl Into<Sprite<'s>>,
        middle: impl Into<Rect>,
        rect: impl Into<Rect>,
    ) {
        nine_slice(&mut self.surface, &picture.into(), middle.into().into(), rect.into().into());
    }
}

fn backdrop(surface: &mut Surface, sprite: &Sprite, at: Point) {
    let (x, y) = (i64::from(at.x), i64::from(at.y));
    let one = sprite.area(x, y);
    repeat(surface, one, &|surface, copy| {
        sprite.draw(surface, x + copy.x - one.x, y + copy.y - one.y)
    });
}

/// One of the three bands of a frame along an axis. Each pair is a start and a length.
struct Band {
    in_picture: (i64, i64),
    in_frame: (i64, i64),
}

/// Cuts a side of the picture, which is `size` long, and a side of the frame into bands.
fn bands(size: i64, middle: (i64, i64), (start, len): (i64, i64)) -> [Band; 3] {
    let (len, before) = (len.max(0), middle.0.clamp(0, size));
    let after = size - (middle.0 + middle.1).clamp(before, size);
    let borders = len.min(before + after);
    let first = before * borders / (before + after).max(1);
    let last = borders - first;
    [
        Band { in_picture: (0, first), in_frame: (start, first) },
        Band {
            in_picture: (before, size - before - after),
            in_frame: (start + first, len - borders),
        },
        Band { in_picture: (size - last, last), in_frame: (start + len - last, last) },
    ]
}

fn nine_slice(surface: &mut Surface, sprite: &Sprite, middle: Area, frame: Area) {
    let whole = sprite.area(0, 0);
    let columns = bands(whole.width, (middle.x, middle.width), (frame.x, frame.width));
    for row in bands(whole.height, (middle.y, middle.height), (frame.y, frame.height)) {
        for column in &columns {
            let ((x, width), (y, height)) = (column.in_frame, row.in_frame);
            let ((left, across), (top, down)) = (column.in_picture, row.in_picture);
            let draw = |surface: &mut Surface, copy: Area| {
                let (x, y) = (copy.x - left - whole.x, copy.y - top - whole.y);
                sprite.draw(&mut surface.clip(copy), x, y);
            };
            let one = Area::new(x, y, across, down);
            repeat(&mut surface.clip(Area { width, height, ..one }), one, &draw);
        }
    }
}

/// Covers a surface with copies of what `draw` puts in the area `one`.
fn repeat(surface: &mut Surface, one: Area, draw: &dyn Fn(&mut Surface, Area)) {
    if one.width <= 0 || one.height <= 0 {
        return;
    }
    let view = surface.area();
    if one.width > 16 || one.height > 16 || view.width * view.height <= 4 * one.width * one.height {
        return cover(surface, one, draw);
    }
    // A small picture is first repeated into a larger one, so that there are fewer to draw.
    let fit = |most: i64, seen: i64, side: i64| most.min(seen + side - 1) / side * side;
    let (width, height) = (fit(64, view.width, one.width), fit(16, view.height, one.height));
    let patch = Area { width, height, ..one };
    let mut pixels = [TRANSPARENT; 64 * 16 + SLACK];
    let (row, strip) = (Area { height: one.height, ..patch }, (width * one.height) as usize);
    cover(&mut Surface::new(&mut pixels, row), one, draw);
    for start in (strip..(width * height) as usize).step_by(strip) {
        pixels.copy_within(..strip, start);
    }
    let source = Source::new(&pixels, width as usize, height as usize);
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
