//! Copies the opaque pixels of a picture at its own size.

use fearless_simd::{Level, Simd};

use super::dispatch::with_lanes;
use super::lanes::{Lanes, small};
use super::rows::{MANY, Rows, rework};
use super::survey::{Survey, copy_surveyed};
use super::{Area, Pattern, Surface};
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

/// How much work a kernel does on each pixel. Each level adds a step to the one before.
const COPY: u8 = 0;
const MIRROR: u8 = 1;
const RECOLOUR: u8 = 2;
const PATTERN: u8 = 3;

/// The visible part of a picture, and the rows that it lands on.
pub(super) struct Transfer<'a> {
    pub to: Rows<'a>,
    pub from: &'a [u8],
    pub from_stride: usize,
}

/// What happens to the pixels on their way.
struct Style<'a> {
    flips: [bool; 2],
    colours: &'a Recolouring,
    pattern: Pattern,
    /// The world position of the first pixel.
    corner: (i64, i64),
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

/// These are not generic, so that the kernels are compiled with this crate and its optimisation
/// level.
#[inline(never)]
pub(super) fn copy_plain(transfer: &mut Transfer, level: Level) {
    const PLAIN: &Style = &Style {
        flips: [false; 2],
        colours: &SAME_COLOURS,
        pattern: Pattern::SOLID,
        corner: (0, 0),
    };
    with_lanes!(level, transfer.to.width, zero => copy::<_, _, COPY>(zero, transfer, PLAIN));
}

macro_rules! styled_entry_points {
    ($($name:ident: $work:ident),*) => {$(
        #[inline(never)]
        fn $name(transfer: &mut Transfer, style: &Style, level: Level) {
            with_lanes!(level, transfer.to.width, zero => copy::<_, _, $work>(zero, transfer, style));
        }
    )*};
}
styled_entry_points!(copy_mirrored: MIRROR, copy_recoloured: RECOLOUR, copy_patterned: PATTERN);

#[inline(always)]
fn copy<S: Simd, V: Lanes<S>, const WORK: u8>(zero: V, transfer: &mut Transfer, style: &Style) {
    let Transfer { to, from, from_stride } = transfer;
    let transfer = Transfer { to: to.reborrow(), from, from_stride: *from_stride };
    let Style { flips: [flip_x, flip_y], colours, pattern, corner } = *style;
    let colours = V::table(zero.token(), colours);
    let brush =
        Brush::<V, WORK> { flip_x: WORK == MIRROR || flip_x, flip_y, colours, pattern, corner };
    if const { !V::IS_WIDEST } || transfer.to.width <= V::LEN {
        return brush.narrow(transfer);
    }
    if const { V::IS_WIDEST } {
        // Rows of a few vectors are common enough to be worth loops of their own.
        if const { V::LEN == 32 && WORK < PATTERN } {
            match (transfer.to.width - 1) / V::LEN {
                1 => return brush.wide::<S, 0>(transfer),
                2 => return brush.wide::<S, 1>(transfer),
                3 if const { WORK == COPY } => return brush.wide::<S, 2>(transfer),
                _ => {}
            }
        }
        brush.wide::<S, MANY>(transfer);
    }
}

/// A [`Style`] that is ready for vectors of one width.
#[derive(Clone, Copy)]
struct Brush<V, const WORK: u8> {
    flip_x: bool,
    flip_y: bool,
    colours: V,
    pattern: Pattern,
    corner: (i64, i64),
}

impl<V, const WORK: u8> Brush<V, WORK> {
    /// What the pixels from `x`, `y` on become.
    #[inline(always)]
    fn paint<S: Simd>(self, new: V, old: V, mut skip: V, (x, y): (usize, usize)) -> V
    where
        V: Lanes<S>,
    {
        if const { WORK == PATTERN } {
            let (left, top) = self.corner;
            skip |= self.pattern.holes::<S, V>(new.token(), left + x as i64, top + y as i64);
        }
        if const { WORK < RECOLOUR } {
            return new.over(old, new | skip);
        }
        let recoloured = self.colours.look_up(new);
        recoloured.over(old, recoloured | new | skip)
    }

    /// Draws rows that fit in one vector.
    #[inline(always)]
    fn narrow<S: Simd>(self, mut transfer: Transfer)
    where
        V: Lanes<S>,
    {
        let (simd, width) = (self.colours.token(), transfer.to.width);
        let (edge, in_order) = (V::beyond(simd, width), V::from_fn(simd, |n| n as u8));
        let picks = if self.flip_x { V::splat(simd, width as u8 - 1) - in_order } else { in_order };
        let row = {
            #[inline(always)]
            move |to: &mut [u8], from: &[u8], y: usize| {
                let new = V::from_slice(simd, from);
                let new = if const { WORK >= MIRROR } { new.swizzle_dyn(picks) } else { new };
                self.paint(new, V::from_slice(simd, to), edge, (0, y)).store_slice(to);
            }
        };
        if const { WORK < PATTERN && cfg!(target_arch = "x86_64") } && !self.flip_y {
            transfer = transfer.on_screen(V::LEN, row);
        }
        transfer.each_row(V::LEN, self.flip_y, row);
    }

    /// Draws rows of more than one vector. See [`rework`] for `INNER`.
    #[inline(always)]
    fn wide<S: Simd, const INNER: usize>(self, transfer: Transfer)
    where
        V: Lanes<S>,
    {
        let least = if INNER == MANY { V::LEN } else { (INNER + 1) * V::LEN };
        let (simd, width) = (self.colours.token(), small(transfer.to.width).max(least));
        transfer.each_row(
            width,
            self.flip_y,
            #[inline(always)]
            |to, from, y| {
                rework::<S, V, INNER>(
                    simd,
                    to,
                    #[inline(always)]
                    |x, old| {
                        let new = match const { WORK >= MIRROR } && self.flip_x {
                            true => {
                                V::from_slice(simd, &from[width - V::LEN - x..width - x]).reverse()
                            }
                            false => V::from_slice(simd, &from[x..x + V::LEN]),
                        };
                        self.paint(new, old, V::splat(simd, 0), (x, y))
                    },
                );
            },
        );
    }
}

impl Transfer<'_> {
    /// Visits `len` bytes of each row, with those that land on them, and the row's number.
    #[inline(always)]
    fn each_row(self, len: usize, flip_y: bool, visit: impl Fn(&mut [u8], &[u8], usize)) {
        let Self { to: Rows { pixels, stride, height, .. }, from, from_stride } = self;
        let (mut at, mut from_at, step) = match flip_y {
            true => {
                (0, height.wrapping_sub(1).wrapping_mul(from_stride), from_stride.wrapping_neg())
            }
            false => (0, 0, from_stride),
        };
        let (Some(last), Some(from_last)) =
            (pixels.len().checked_sub(len), from.len().checked_sub(len))
        else {
            return;
        };
        let mut y = 0;
        while y < height && at <= last && from_at <= from_last {
            visit(&mut pixels[at..][..len], &from[from_at..][..len], y);
            (at, from_at, y) = (at + stride, from_at.wrapping_add(step), y + 1);
        }
    }

    /// If the rows are as far apart as the screen's, visits them in fours and returns those that are
    /// left. With one stride fixed, four rows need few instructions and share their bounds checks.
    #[inline(always)]
    fn on_screen(mut self, len: usize, visit: impl Fn(&mut [u8], &[u8], usize)) -> Self {
        const STRIDE: usize = crate::WIDTH as usize;
        let step = small(self.from_stride);
        while self.to.stride == STRIDE && self.to.height >= 4 {
            let (to, from) =
                (&mut self.to.pixels[..3 * STRIDE + len], &self.from[..3 * step + len]);
            for n in 0..4 {
                visit(&mut to[n * STRIDE..][..len], &from[n * step..n * step + len], 0);
            }
            self.to.height -= 4;
            if self.to.height == 0 {
                break;
            }
            (self.to.pixels, self.from) =
                (&mut self.to.pixels[4 * STRIDE..], &self.from[4 * step..]);
        }
        self
    }
}
