//! Copies the opaque pixels of a picture at its own size.

use fearless_simd::Simd;

use super::lanes::{Lanes, with_lanes};
use super::{Area, Surface, TRANSPARENT};

/// Pixels to copy from. Like a surface's, they run on into their buffer's slack.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub pixels: &'a [u8],
    pub stride: u32,
    pub width: u32,
    pub height: u32,
}

/// The byte that each palette slot becomes.
pub type Recolouring = [u8; 16];

impl<'a> Source<'a> {
    /// Packed rows, followed by slack.
    #[inline]
    pub fn new(pixels: &'a [u8], width: usize, height: usize) -> Self {
        Self { pixels, stride: width as u32, width: width as u32, height: height as u32 }
    }

    /// The area that the picture covers with its corner at `x`, `y`.
    #[inline]
    pub fn area(&self, x: i64, y: i64) -> Area {
        Area::new(x, y, self.width.into(), self.height.into())
    }

    /// The part of the picture inside an area, which may be none of it.
    #[inline]
    pub fn crop(self, area: Area) -> Self {
        let area = self.area(0, 0).intersection(area).unwrap_or(Area::new(0, 0, 0, 0));
        let pixels = &self.pixels[(area.y * i64::from(self.stride) + area.x) as usize..];
        Self { pixels, width: area.width as u32, height: area.height as u32, ..self }
    }
}

impl Surface<'_> {
    /// Draws a picture as it is, with its corner at `x`, `y`.
    pub fn blit(&mut self, source: &Source, x: i64, y: i64) {
        if !self.pattern.is_solid() {
            return self.blit_styled(source, x, y, [false; 2], None);
        }
        let Some(surface) = self.crop(source.area(x, y)) else { return };
        let step = source.stride as usize;
        let first = (surface.top - y) as usize * step + (surface.left - x) as usize;
        let from = &source.pixels[first..];
        with_lanes!(surface.level, surface.width, zero => plain(zero, surface, from, step));
    }

    /// Draws a picture mirrored on either axis, recoloured, or both.
    pub fn blit_styled(
        &mut self,
        source: &Source,
        x: i64,
        y: i64,
        [flip_x, flip_y]: [bool; 2],
        colours: Option<&Recolouring>,
    ) {
        let Some(surface) = self.crop(source.area(x, y)) else { return };
        let (left, top) = ((surface.left - x) as usize, (surface.top - y) as usize);
        let left = if flip_x { source.width as usize - surface.width - left } else { left };
        let top = if flip_y { source.height as usize - 1 - top } else { top };
        let first = top * source.stride as usize + left;
        let step = if flip_y { -(source.stride as isize) } else { source.stride as isize };
        let rows = Rows { pixels: source.pixels, first, step, flip_x };
        with_lanes!(surface.level, surface.width, zero => styled(zero, surface, rows, colours));
    }

    /// Draws a vector of a picture's pixels, but for the lanes in `skip`, through the pattern and
    /// a table of new colours. `x` and `y` count from the surface's corner.
    #[inline(always)]
    pub(super) fn stamp<S: Simd, V: Lanes<S>>(
        &mut self,
        (x, y): (usize, usize),
        mut pixels: V,
        mut skip: V,
        colours: Option<V>,
    ) {
        if let Some(colours) = colours {
            pixels = colours.look_up(pixels) | pixels & TRANSPARENT;
        }
        if !self.pattern.is_solid() {
            let (x, y) = (self.left + x as i64, self.top + y as i64);
            skip |= self.pattern.holes::<S, V>(pixels.token(), x, y);
        }
        pixels.store_except(pixels | skip, self.pixels, y * self.stride + x);
    }
}

#[inline(always)]
fn plain<S: Simd, V: Lanes<S>>(zero: V, surface: Surface, from: &[u8], step: usize) {
    let simd = zero.token();
    let Surface { pixels, stride, width, height, .. } = surface;
    let whole = (width - 1) / V::LEN * V::LEN;
    let edge = V::beyond(simd, width - whole);
    for y in 0..height {
        let mut x = 0;
        while x < whole {
            let new = V::load(simd, from, y * step + x);
            new.store_except(new, pixels, y * stride + x);
            x += V::LEN;
        }
        let new = V::load(simd, from, y * step + whole);
        new.store_except(new | edge, pixels, y * stride + whole);
    }
}

/// The visible rows of a picture, in the order in which they are drawn.
#[derive(Clone, Copy)]
struct Rows<'a> {
    pixels: &'a [u8],
    first: usize,
    step: isize,
    flip_x: bool,
}

#[inline(always)]
fn styled<S: Simd, V: Lanes<S>>(
    zero: V,
    mut surface: Surface,
    rows: Rows,
    colours: Option<&Recolouring>,
) {
    let simd = zero.token();
    let colours = colours.map(|colours| V::table(simd, colours));
    let width = surface.width;
    let whole = (width - 1) / V::LEN * V::LEN;
    let edge = V::beyond(simd, width - whole);
    let edge_reversed = V::splat(simd, (width - whole - 1) as u8) - V::from_fn(simd, |n| n as u8);
    let mut row = rows.first;
    for y in 0..surface.height {
        let mut x = 0;
        while x < whole {
            let new = match rows.flip_x {
                true => V::load(simd, rows.pixels, row + width - x - V::LEN).reverse(),
                false => V::load(simd, rows.pixels, row + x),
            };
            surface.stamp((x, y), new, zero, colours);
            x += V::LEN;
        }
        let new = match rows.flip_x {
            true => V::load(simd, rows.pixels, row).swizzle_dyn(edge_reversed),
            false => V::load(simd, rows.pixels, row + whole),
        };
        surface.stamp((whole, y), new, edge, colours);
        row = row.wrapping_add_signed(rows.step);
    }
}
