//! Pictures to draw from, and the choice of a kernel that copies one at its own size.

use fearless_simd::Simd;

use super::copy::{Style, Transfer, copy_mirrored, copy_patterned, copy_plain, copy_recoloured};
use super::lanes::Lanes;
use super::survey::{Survey, copy_surveyed};
use super::{Area, Surface};
use crate::Image;

/// Pixels to copy from. As in a surface, the slice includes the slack at the end of its buffer.
///
/// The width and the height are kept apart. They are stored one by one, and a load of both at once
/// would wait for every store before it.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Source<'a> {
    pub pixels: &'a [u8],
    pub width: u32,
    pub stride: u32,
    pub height: u32,
    /// The image that the pixels are part of, if there is one.
    pub image: Option<&'a Image>,
}

/// The byte that each palette slot becomes.
pub type Recolouring = [u8; 16];

pub const SAME_COLOURS: Recolouring = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

impl<'a> Source<'a> {
    /// Packed rows, followed by slack.
    #[inline]
    pub fn new(pixels: &'a [u8], width: usize, height: usize) -> Self {
        Self {
            pixels,
            stride: width as u32,
            width: width as u32,
            height: height as u32,
            image: None,
        }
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
        self.blit_styled(source, x, y, [false; 2], None);
    }

    /// Draws a picture, which may be mirrored on either axis and recoloured.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    #[cfg_attr(target_family = "wasm", inline(never))]
    pub fn blit_styled(
        &mut self,
        source: &Source,
        x: i64,
        y: i64,
        [flip_x, flip_y]: [bool; 2],
        colours: Option<&Recolouring>,
    ) {
        if self.is_zoomed() {
            return self.reborrow().blit_zoomed(*source, x, y, [flip_x, flip_y], colours.copied());
        }
        let Some(surface) = self.crop(source.area(x, y)) else { return };
        let Surface { width, height, pattern, level, .. } = surface;
        let (left, top) = ((surface.left - x) as usize, (surface.top - y) as usize);
        let left = if flip_x { source.width as usize - width - left } else { left };
        let top = if flip_y { source.height as usize - height - top } else { top };
        let (corner, from_stride) = ((surface.left, surface.top), source.stride as usize);
        let from = &source.pixels[top * from_stride + left..];
        let transfer = &mut Transfer { to: surface.into(), from, from_stride };
        let style = || {
            let colours = colours.unwrap_or(&SAME_COLOURS);
            Style { flips: [flip_x, flip_y], colours, pattern, corner }
        };
        match () {
            () if !pattern.is_solid() => copy_patterned(transfer, &style(), level),
            () if colours.is_some() || flip_y && !flip_x => {
                copy_recoloured(transfer, &style(), level);
            }
            () if flip_x => copy_mirrored(transfer, &style(), level),
            () => match source.image.filter(|_| Survey::suits(width, height)) {
                Some(image) => copy_surveyed(transfer, image, level),
                None => copy_plain(transfer, level),
            },
        }
    }

    #[cold]
    #[inline(never)]
    fn blit_zoomed(
        mut self,
        source: Source,
        x: i64,
        y: i64,
        flips: [bool; 2],
        colours: Option<Recolouring>,
    ) {
        let draw =
            &mut |stage: &mut Surface| stage.blit_styled(&source, x, y, flips, colours.as_ref());
        self.zoomed(source.area(x, y), draw);
    }

    /// Draws one vector of a picture's pixels through a recolouring table and the pattern, except
    /// for the lanes in `skip`. `x` and `y` are relative to the surface's corner.
    #[inline(always)]
    pub(super) fn painter<S: Simd, V: Lanes<S>>(
        &mut self,
        x: usize,
        y: usize,
        pixels: V,
        mut skip: V,
        colours: V,
    ) {
        if !self.pattern.is_solid() {
            let (x, y) = (self.left + x as i64, self.top + y as i64);
            skip |= self.pattern.holes::<S, V>(pixels.token(), x, y);
        }
        let new = colours.look_up(pixels);
        new.store_except(new | pixels | skip, self.pixels, y * self.stride + x);
    }
}
