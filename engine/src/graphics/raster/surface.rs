//! The rectangle of pixels that a kernel may change.

use fearless_simd::Level;

use super::Pattern;
use super::zoom::Zoom;
use crate::{Point, Rect};

/// A rectangle in `i64`, so that no sum of `i32` positions, sizes and cameras can overflow.
#[derive(Clone, Copy, Debug)]
pub struct Area {
    pub x: i64,
    pub y: i64,
    pub width: i64,
    pub height: i64,
}

impl Area {
    #[inline]
    pub fn new(x: i64, y: i64, width: i64, height: i64) -> Self {
        Self { x, y, width, height }
    }

    /// The smallest area that holds `first` and all the other pixels.
    #[inline]
    pub fn around(first: Point, others: impl IntoIterator<Item = Point>) -> Self {
        let (mut low, mut high) = (first, first);
        for Point { x, y } in others {
            low = Point::new(low.x.min(x), low.y.min(y));
            high = Point::new(high.x.max(x), high.y.max(y));
        }
        let (x, y) = (i64::from(low.x), i64::from(low.y));
        Self::new(x, y, i64::from(high.x) - x + 1, i64::from(high.y) - y + 1)
    }

    /// The pixels that the two share, if there are any.
    #[inline]
    pub fn intersection(self, other: Self) -> Option<Self> {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let width = (self.x + self.width).min(other.x + other.width) - x;
        let height = (self.y + self.height).min(other.y + other.height) - y;
        (width > 0 && height > 0).then_some(Self::new(x, y, width, height))
    }

    /// The area that a square pen of this width covers as it moves over this one.
    #[inline]
    pub fn thickened(self, pen: i64) -> Self {
        Self::new(self.x - pen / 2, self.y - pen / 2, self.width + pen - 1, self.height + pen - 1)
    }

    /// Covers the area with tiles of one size, row by row. The last ones may stick out.
    #[inline]
    pub fn tiles(self, width: usize, height: usize) -> impl Iterator<Item = Self> {
        let mut next = Self::new(self.x, self.y, width as i64, height as i64);
        std::iter::from_fn(move || {
            let tile = (self.width > 0 && next.y < self.y + self.height).then_some(next)?;
            next.x += next.width;
            if next.x >= self.x + self.width {
                (next.x, next.y) = (self.x, next.y + next.height);
            }
            Some(tile)
        })
    }
}

impl From<Rect> for Area {
    #[inline]
    fn from(rect: Rect) -> Self {
        Self::new(rect.x.into(), rect.y.into(), rect.width.into(), rect.height.into())
    }
}

impl From<Area> for Rect {
    #[inline]
    fn from(area: Area) -> Self {
        let fit = |n: i64| n.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
        Self::new(fit(area.x), fit(area.y), fit(area.width), fit(area.height))
    }
}

/// Pixels to draw on, and the part of the world that they show.
///
/// Clipping and scrolling need no state of their own: one shrinks the surface, and the other
/// changes `left` and `top`.
pub struct Surface<'a> {
    /// Runs from the top left visible pixel to the end of the buffer, slack included.
    pub(super) pixels: &'a mut [u8],
    pub(super) stride: usize,
    pub(super) width: usize,
    pub(super) height: usize,
    /// The world position of the first pixel.
    pub(super) left: i64,
    pub(super) top: i64,
    pub pattern: Pattern,
    pub level: Level,
    /// With a zoom, `pixels` and `stride` are those of the surface that was zoomed.
    pub(super) zoom: Option<Zoom>,
}

impl<'a> Surface<'a> {
    /// A surface over packed rows that are followed by slack, and show `area` of the world.
    #[inline]
    pub fn new(pixels: &'a mut [u8], area: Area) -> Self {
        Self {
            pixels,
            stride: area.width as usize,
            width: area.width as usize,
            height: area.height as usize,
            left: area.x,
            top: area.y,
            pattern: Pattern::SOLID,
            level: Level::new(),
            zoom: None,
        }
    }

    /// The part of the world that is visible.
    #[inline]
    pub fn area(&self) -> Area {
        Area::new(self.left, self.top, self.width as i64, self.height as i64)
    }

    /// The same surface, borrowed for a shorter lifetime.
    #[inline]
    pub fn reborrow(&mut self) -> Surface<'_> {
        Surface { pixels: self.pixels, ..*self }
    }

    /// Moves the world, so that `x`, `y` is where (0, 0) was.
    #[inline]
    pub fn scroll(&mut self, x: i64, y: i64) {
        (self.left, self.top) = (self.left + x, self.top + y);
    }

    #[inline(always)]
    pub(super) fn is_zoomed(&self) -> bool {
        self.zoom.is_some()
    }

    /// Whether a kernel may store whole runs of pixels, with no pattern or zoom to heed.
    #[inline(always)]
    pub(super) fn is_plain(&self) -> bool {
        self.pattern.is_solid() && !self.is_zoomed()
    }

    /// The part of the surface inside an area, which may be none of it.
    #[inline]
    pub fn clip(&mut self, area: Area) -> Surface<'_> {
        self.reborrow().into_clip(area)
    }

    #[inline]
    pub(super) fn into_clip(self, area: Area) -> Self {
        let nothing = Area::new(self.left, self.top, 0, 0);
        let visible = self.area().intersection(area).unwrap_or(nothing);
        self.part(visible)
    }

    /// Whether an area has pixels, and all of them are visible.
    #[inline(always)]
    pub(super) fn holds(&self, area: Area) -> bool {
        let fits =
            |from: i64, len: i64, room: usize| from >= 0 && len > 0 && from + len <= room as i64;
        fits(area.x - self.left, area.width, self.width)
            && fits(area.y - self.top, area.height, self.height)
    }

    /// The part of the surface inside an area, if there is any.
    #[inline]
    pub fn crop(&mut self, area: Area) -> Option<Surface<'_>> {
        // Most calls are wholly visible, and that test is quicker than the intersection.
        let visible = if self.holds(area) { area } else { self.area().intersection(area)? };
        Some(self.reborrow().part(visible))
    }

    #[inline]
    fn part(self, Area { x, y, width, height }: Area) -> Self {
        let (across, down) = (x - self.left, y - self.top);
        let (width, height) = (width as usize, height as usize);
        let Some(mut zoom) = self.zoom else {
            // Writing `None` afresh saves copying the bytes of a zoom that is not there.
            let pixels = &mut self.pixels[down as usize * self.stride + across as usize..];
            return Self { pixels, width, height, left: x, top: y, zoom: None, ..self };
        };
        zoom.x += across as i32 * zoom.factor;
        zoom.y += down as i32 * zoom.factor;
        Self { width, height, left: x, top: y, zoom: Some(zoom), ..self }
    }

    /// Where a pixel of the world is in `pixels` when there is no zoom, if it is visible.
    #[inline]
    pub(super) fn index(&self, x: i64, y: i64) -> Option<usize> {
        let (x, y) = ((x - self.left) as u64, (y - self.top) as u64);
        (x < self.width as u64 && y < self.height as u64)
            .then(|| y as usize * self.stride + x as usize)
    }

    /// The byte of one pixel, if it is visible.
    #[inline]
    pub fn get(&self, x: i64, y: i64) -> Option<u8> {
        let at = self.index(x, y)?;
        let zoomed = |zoom: Zoom| zoom.offset(x - self.left, y - self.top, self.stride);
        Some(self.pixels[self.zoom.map_or(at, zoomed)])
    }

    /// Sets one pixel, if it is visible.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    #[cfg_attr(any(debug_assertions, target_family = "wasm"), inline)]
    pub fn plot(&mut self, x: i64, y: i64, ink: u8) {
        let Some(at) = self.index(x, y) else { return };
        if self.pattern.is_solid() & !self.is_zoomed() {
            self.pixels[at] = ink;
        } else if self.pattern.draws(x, y) {
            match self.zoom {
                None => self.pixels[at] = ink,
                Some(_) => self.reborrow().plot_zoomed(x, y, ink),
            }
        }
    }

    /// Takes a copy of the surface, so that a loop of plots can keep the original in registers.
    #[cold]
    #[inline(never)]
    fn plot_zoomed(self, x: i64, y: i64, ink: u8) {
        Self { pattern: Pattern::SOLID, ..self }.fill_indirectly(Area::new(x, y, 1, 1), ink);
    }

    /// Replaces each pixel with a function of its world position and its byte.
    #[inline]
    pub fn map(&mut self, mut shade: impl FnMut(i64, i64, u8) -> u8) {
        if !self.is_zoomed() {
            return self.map_directly(shade);
        }
        self.with_copy(&mut |surface, old| {
            surface.zoomed(old.area(), &mut |stage| {
                stage.map_directly(|x, y, _| shade(x, y, old.get(x, y).unwrap_or_default()));
            });
        });
    }

    /// Like [`Surface::map`], for a surface that is not zoomed.
    #[inline]
    pub fn map_directly(&mut self, mut shade: impl FnMut(i64, i64, u8) -> u8) {
        for (row, y) in (0..self.height).zip(self.top..) {
            let row = &mut self.pixels[row * self.stride..][..self.width];
            for (pixel, x) in row.iter_mut().zip(self.left..) {
                if self.pattern.draws(x, y) {
                    *pixel = shade(x, y, *pixel);
                }
            }
        }
    }
}
