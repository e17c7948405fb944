//! The kernels that copy a picture at its own size.
//!
//! A row that fits in one vector is drawn through a mask. A longer one is covered by vectors that
//! overlap at its ends, so it needs none.

use fearless_simd::{Level, Simd, SimdBase, u8x16};

use super::dispatch::with_lanes;
use super::lanes::{Lanes, small};
use super::rows::{MANY, Rows, rework};
use super::{Pattern, Recolouring, SAME_COLOURS};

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
pub(super) struct Style<'a> {
    pub flips: [bool; 2],
    pub colours: &'a Recolouring,
    pub pattern: Pattern,
    /// The world position of the first pixel.
    pub corner: (i64, i64),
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
    with_lanes!(level, transfer.lanes(), zero => copy::<_, _, COPY>(zero, transfer, PLAIN));
}

macro_rules! styled_entry_points {
    ($($name:ident: $work:ident),*) => {$(
        #[inline(never)]
        pub(super) fn $name(transfer: &mut Transfer, style: &Style, level: Level) {
            with_lanes!(level, transfer.lanes(), zero => copy::<_, _, $work>(zero, transfer, style));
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
        if const { WORK == COPY && INNER != MANY } && width <= least + 16 {
            return transfer.each_row(
                width,
                false,
                #[inline(always)]
                |to, from, _| copy_with_short_tail::<S, V>(simd, to, from, INNER + 1),
            );
        }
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

/// Copies a row of `count` vectors and up to 16 pixels more.
#[inline(always)]
fn copy_with_short_tail<S: Simd, V: Lanes<S>>(simd: S, to: &mut [u8], from: &[u8], count: usize) {
    let last = to.len() - 16;
    let tail = u8x16::from_slice(simd, &from[last..]);
    let tail = tail.over(u8x16::from_slice(simd, &to[last..]), tail);
    for n in 0..count {
        let new = V::load(simd, from, n * V::LEN);
        new.store_except(new, to, n * V::LEN);
    }
    tail.store_slice(&mut to[last..]);
}

impl Transfer<'_> {
    /// The width to pick vectors by. Two of 64 pixels would overlap too much in a row of under 100.
    #[inline(always)]
    fn lanes(&self) -> usize {
        if (65..=96).contains(&self.to.width) { 32 } else { self.to.width }
    }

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
