//! Copies the opaque pixels of a picture at its own size.

use fearless_simd::{Simd, u8x16, u8x64};

use super::lanes::{Lanes, with_lanes};
use super::{Area, Pattern, Surface};

/// Pixels to copy from. As in a surface, the slice includes the slack at the end of its buffer.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub pixels: &'a [u8],
    pub stride: u32,
    pub width: u32,
    pub height: u32,
}

/// The byte that each palette slot becomes.
pub type Recolouring = [u8; 16];

pub const SAME_COLOURS: Recolouring = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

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

/// How much work a kernel does on each pixel. Each level adds a step to the one before.
const COPY: u8 = 0;
const SHUFFLE: u8 = 1;
const RECOLOUR: u8 = 2;
const PATTERN: u8 = 3;

/// The visible rows of a picture, in the order in which they are drawn.
struct Rows<'a> {
    pixels: &'a [u8],
    first: usize,
    step: isize,
    flip_x: bool,
    colours: &'a Recolouring,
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
        let Some(mut surface) = self.crop(source.area(x, y)) else { return };
        let (left, top) = ((surface.left - x) as usize, (surface.top - y) as usize);
        let left = if flip_x { source.width as usize - surface.width - left } else { left };
        let top = if flip_y { source.height as usize - 1 - top } else { top };
        let rows = Rows {
            pixels: source.pixels,
            first: top * source.stride as usize + left,
            step: if flip_y { -(source.stride as isize) } else { source.stride as isize },
            flip_x,
            colours: colours.unwrap_or(&SAME_COLOURS),
        };
        match () {
            () if !surface.pattern.is_solid() => copy_patterned(&mut surface, &rows),
            () if colours.is_some() => copy_recoloured(&mut surface, &rows),
            () if flip_x => copy_shuffled(&mut surface, &rows),
            () => copy_plain(&mut surface, &rows),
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

/// Not generic, so that the kernels are compiled with this crate and its optimisation level.
macro_rules! entry_points {
    ($($name:ident: $work:ident),*) => {$(
        #[inline(never)]
        fn $name(surface: &mut Surface, rows: &Rows) {
            with_lanes!(surface.level, surface.width, zero => copy::<_, _, $work>(zero, surface, rows));
        }
    )*};
}
entry_points!(copy_plain: COPY, copy_shuffled: SHUFFLE, copy_recoloured: RECOLOUR, copy_patterned: PATTERN);

/// Draws vertical strips that are one vector wide, so that the loop over rows has no branches.
#[inline(always)]
fn copy<S: Simd, V: Lanes<S>, const WORK: u8>(zero: V, surface: &mut Surface, rows: &Rows) {
    let (simd, mut x) = (zero.token(), 0);
    // A plain copy needs no shuffle across vectors, so several small vectors can make one wide
    // strip.
    while WORK == COPY && V::IS_WIDEST && V::LEN < 64 && surface.width - x >= 64 {
        strip::<S, u8x64<S>, WORK>(simd, surface.reborrow(), rows, x, 64);
        x += 64;
    }
    while V::IS_WIDEST && surface.width - x > V::LEN {
        strip::<S, V, WORK>(simd, surface.reborrow(), rows, x, V::LEN);
        x += V::LEN;
    }
    match surface.width - x {
        0 => {}
        rest @ ..=16 if V::LEN > 16 && V::IS_WIDEST => {
            strip::<S, u8x16<S>, WORK>(simd, surface.reborrow(), rows, x, rest)
        }
        rest => strip::<S, V, WORK>(simd, surface.reborrow(), rows, x, rest),
    }
}

#[inline(always)]
fn strip<S: Simd, V: Lanes<S>, const WORK: u8>(
    simd: S,
    mut surface: Surface,
    rows: &Rows,
    x: usize,
    len: usize,
) {
    let Rows { pixels, first, step, flip_x, colours } = *rows;
    let (edge, colours) = (V::beyond(simd, len), V::table(simd, colours));
    let in_order = V::from_fn(simd, |n| n as u8);
    let (mut from, picks) = match WORK >= SHUFFLE && flip_x {
        true => (first + surface.width - x - len, V::splat(simd, len as u8 - 1) - in_order),
        false => (first + x, in_order),
    };
    if WORK < PATTERN {
        // The pattern is already solid. Assigning it lets the compiler remove the pattern code.
        surface.pattern = Pattern::SOLID;
    }
    for y in 0..surface.height {
        let new = V::load(simd, pixels, from);
        let new = if WORK >= SHUFFLE { new.swizzle_dyn(picks) } else { new };
        if WORK >= RECOLOUR {
            surface.painter(x, y, new, edge, colours);
        } else {
            new.store_except(new | edge, surface.pixels, y * surface.stride + x);
        }
        from = from.wrapping_add_signed(step);
    }
}
