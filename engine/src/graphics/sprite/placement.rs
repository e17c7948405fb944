//! Works out where a sprite lands, and picks the kernel that draws it.

use super::Sprite;
use crate::graphics::raster::{Area, SAME_COLOURS, Surface, Texture, Warp};
use crate::{Coordinate, Point, Rect, Vec2};

impl Sprite<'_> {
    /// The box that the sprite covers when it is drawn at a position.
    #[inline]
    pub fn bounds(&self, at: impl Into<Point>) -> Rect {
        let Point { x, y } = at.into();
        self.area(x.into(), y.into()).into()
    }

    #[inline]
    pub(crate) fn area(&self, x: i64, y: i64) -> Area {
        match self.corner(x, y) {
            Some((x, y)) => self.source.area(x, y),
            None => self.warped_area(x, y),
        }
    }

    /// Inlined, so that the choice of kernel is usually made at compile time.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn draw(&self, surface: &mut Surface, x: i64, y: i64) {
        let Self { source, flips, colours, .. } = *self;
        match self.corner(x, y) {
            Some((x, y)) => surface.blit_styled(&source, x, y, flips, colours.as_ref()),
            None => self.draw_warped(surface, x, y),
        }
    }

    /// The picture with its flips and colours, unless it is empty.
    #[inline]
    pub(crate) fn texture(&self) -> Option<Texture<'_>> {
        Texture::new(self.source, self.flips, self.colours.unwrap_or(SAME_COLOURS))
    }

    #[inline(never)]
    fn warped_area(&self, x: i64, y: i64) -> Area {
        self.warp(x, y).map_or(Area::new(x, y, 0, 0), |warp| warp.area)
    }

    #[inline(never)]
    fn draw_warped(self, surface: &mut Surface, x: i64, y: i64) {
        if let Some(warp) = self.warp(x, y) {
            surface.warp(&self.source, &warp, self.colours.as_ref());
        }
    }

    /// Where the top left corner goes, if the sprite is neither scaled nor turned.
    #[inline(always)]
    fn corner(&self, x: i64, y: i64) -> Option<(i64, i64)> {
        if self.scale != Self::UNSCALED || self.degrees != 0.0 {
            return None;
        }
        let Some(pivot) = self.pivot else { return Some((x, y)) };
        let pivot = Point::from(self.mirrored(pivot));
        Some((x - i64::from(pivot.x), y - i64::from(pivot.y)))
    }

    /// Where the flips take a point of the picture.
    #[inline(always)]
    fn mirrored(&self, Vec2 { x, y }: Vec2) -> Vec2 {
        let x = if self.flips[0] { self.width() as f32 - x } else { x };
        Vec2::new(x, if self.flips[1] { self.height() as f32 - y } else { y })
    }

    /// The warp for a scaled or rotated sprite, or `None` if there is nothing to draw.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn warp(&self, x: i64, y: i64) -> Option<Warp> {
        let size = [self.width(), self.height()].map(f64::from);
        let axis = |n: usize, scale: f32| {
            let mut scale = f64::from(if self.flips[n] { -scale } else { scale });
            if scale.abs() * size[n] > Warp::MAX_SIDE {
                scale = greatest_scale(size[n]).copysign(scale);
            }
            (size[n] > 0.0 && scale.abs() >= Warp::MIN_SCALE).then_some(scale)
        };
        let scale = [axis(0, self.scale.x)?, axis(1, self.scale.y)?];
        let direction =
            if self.degrees == 0.0 { Vec2::new(1.0, 0.0) } else { Vec2::from_angle(self.degrees) };
        let (cos, sin) = (f64::from(direction.x), f64::from(direction.y));
        let centre = match self.pivot {
            None => [0, 1].map(|n| size[n] * scale[n].abs() / 2.0),
            Some(pivot) => {
                let across = (size[0] / 2.0 - f64::from(pivot.x)) * scale[0];
                let down = (size[1] / 2.0 - f64::from(pivot.y)) * scale[1];
                // The pivot keeps its place within its pixel, so that turning does not wobble.
                let Vec2 { x, y } = self.mirrored(pivot);
                let [x, y] = [x, y].map(|n| f64::from(n) - f64::from(n.pixel()));
                [x + across * cos - down * sin, y + across * sin + down * cos]
            }
        };
        let in_reach = centre.iter().all(|distance| distance.abs() < 1e12);
        (in_reach && self.degrees.is_finite())
            .then(|| Warp::new(&self.source, scale, [cos, sin], [x, y], centre))
    }
}

/// Cold, so that other sprites do not wait for its division.
#[cold]
#[inline(never)]
fn greatest_scale(side: f64) -> f64 {
    Warp::MAX_SIDE / side
}
