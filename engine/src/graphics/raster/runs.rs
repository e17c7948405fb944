//! Paints shapes that are given as the edges of their rows.
//!
//! The edges of a batch of rows are worked out a vector at a time, by a kernel for each shape. One
//! kernel then paints the runs between them, whatever the shape.

use std::ops::{Add, Mul, Sub};

use fearless_simd::{Simd, SimdBase, u8x64};

use super::dispatch::with_lanes;
use super::lanes::{Lanes, span};
use super::rows::fill_row;
use super::{Area, IS_COMPACT, Surface, with_simd};

/// The rows that are worked out at once, and the most that wait to be painted.
const STEP: usize = 8;
const BATCH: usize = 64;

/// `f32` or `f64`.
pub(super) trait Real:
    Copy + PartialOrd + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self>
{
    fn of(n: f64) -> Self;

    fn sqrt(self) -> Self;

    /// The nearest integer, plus a constant, in 32 bits that may wrap.
    fn rounded(self) -> u32;
}

macro_rules! real {
    ($($type:ident),*) => {$(
        impl Real for $type {
            #[inline(always)]
            fn of(n: f64) -> Self {
                n as Self
            }

            #[inline(always)]
            fn sqrt(self) -> Self {
                $type::sqrt(self)
            }

            #[inline(always)]
            fn rounded(self) -> u32 {
                (self + (3_u64 << (Self::MANTISSA_DIGITS - 2)) as Self).to_bits() as u32
            }
        }
    )*};
}
real!(f32, f64);

/// The lesser number, or `b` if `a` is NaN. Unlike `f64::min`, this is one instruction.
#[inline(always)]
pub(super) fn min<T: Real>(a: T, b: T) -> T {
    if a < b { a } else { b }
}

/// The greater number, or `b` if `a` is NaN.
#[inline(always)]
pub(super) fn max<T: Real>(a: T, b: T) -> T {
    if a > b { a } else { b }
}

/// A shape with `RUNS` runs of pixels in a row. One that has two is an outline.
pub(super) trait Shape<T: Real, const RUNS: usize>: Copy {
    /// What there is to know about it besides its box.
    type Plan;

    /// Whether its lower half mirrors its upper half.
    const IS_SYMMETRIC: bool = false;

    fn new<S: Simd>(simd: S, area: Area, plan: &Self::Plan) -> Self;

    /// The left and right edges of the runs in row `y`, all counted from the corner of its box.
    fn row(self, y: T) -> [(T, T); RUNS];

    /// A quicker shape that is the same in the rows from `first` to `last`, if there is one.
    #[inline(always)]
    fn between(self, _first: T, _last: T) -> Option<impl Fn(T) -> [(T, T); RUNS]> {
        None::<fn(T) -> [(T, T); RUNS]>
    }
}

/// A run for each row of a batch, counted from the surface's left edge.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Runs {
    starts: [u32; BATCH],
    lens: [u32; BATCH],
}

/// Which rows some runs are for, and how to paint them. It fits in a register.
#[derive(Clone, Copy)]
#[repr(align(8))]
struct Batch {
    first: u32,
    count: u8,
    /// Whether each run is also painted as far from the bottom as it is from the top.
    is_mirrored: bool,
    ink: u8,
}

impl Batch {
    /// The first row of each pass over the runs, and the step to the next row, which may wrap.
    #[inline(always)]
    fn passes(self, height: usize) -> impl Iterator<Item = (usize, usize)> {
        let first = self.first as usize;
        (0..1 + usize::from(self.is_mirrored))
            .map(move |pass| if pass == 0 { (first, 1) } else { (height - 1 - first, usize::MAX) })
    }

    #[inline(always)]
    fn len(self) -> usize {
        BATCH.min(self.count.into())
    }
}

impl Surface<'_> {
    /// Paints a shape whose box is `area`.
    #[inline(always)]
    pub(super) fn runs<T: Real, const RUNS: usize, F: Shape<T, RUNS>>(
        &mut self,
        area: Area,
        plan: &F::Plan,
        ink: u8,
    ) {
        let Some(surface) = &mut self.crop(area) else { return };
        let area = &area;
        with_simd!(surface.level, [avx2], simd => {
            surface.batches(F::new(simd, *area, plan), *area, ink);
        });
    }

    #[inline(always)]
    fn batches<T: Real, const RUNS: usize, F: Shape<T, RUNS>>(
        &mut self,
        shape: F,
        Area { x, y, height, .. }: Area,
        ink: u8,
    ) {
        let [left, right, mut y] = [self.left - x, self.left - x + self.width as i64, self.top - y]
            .map(|n| T::of(n as f64));
        let mut batch = [Runs { starts: [0; _], lens: [0; _] }; RUNS];
        let mut first = 0;
        let is_mirrored =
            F::IS_SYMMETRIC && !IS_COMPACT && self.height as i64 == height && height > STEP as i64;
        let end = if is_mirrored { self.height.div_ceil(2) } else { self.height };
        while first < end {
            let count = BATCH.min(end - first);
            for step in 0..count.div_ceil(STEP) {
                let found = match shape.between(y, y + T::of((STEP - 1) as f64)) {
                    Some(row) => visible(row, y, left, right),
                    None => visible(
                        #[inline(always)]
                        |y| shape.row(y),
                        y,
                        left,
                        right,
                    ),
                };
                for (runs, [starts, lens]) in batch.iter_mut().zip(found) {
                    runs.starts.as_chunks_mut().0[step] = starts;
                    runs.lens.as_chunks_mut().0[step] = lens;
                }
                y = y + T::of(STEP as f64);
            }
            let rows = Batch { first: first as u32, count: count as u8, is_mirrored, ink };
            match batch.first_chunk() {
                Some(sides) if self.pattern.is_solid() && !IS_COMPACT => self.outline(sides, rows),
                _ => batch.iter().for_each(|runs| self.paint_runs(runs, rows)),
            }
            first += BATCH;
        }
    }

    #[inline(never)]
    fn paint_runs(&mut self, runs: &Runs, batch: Batch) {
        // Most runs are much shorter than their box, so the widest vectors would not pay.
        with_lanes!(self.level, self.width.min(32), zero => paint(zero, self.reborrow(), runs, batch));
    }

    /// Most runs of an outline are a pixel or two, which need no vector.
    #[inline(never)]
    fn outline(&mut self, sides: &[Runs; 2], batch: Batch) {
        let (pixels, stride, ink) = (&mut *self.pixels, self.stride, batch.ink);
        for (n, y) in (0..batch.len()).zip(batch.first as usize..) {
            let rows = [y, if batch.is_mirrored { self.height - 1 - y } else { y }];
            for runs in sides {
                let [upper, lower] = rows.map(|y| y * stride + runs.starts[n] as usize);
                match runs.lens[n] as usize {
                    1 => (pixels[upper], pixels[lower]) = (ink, ink),
                    len => {
                        fill_short(&mut pixels[span(upper, len)], ink);
                        fill_short(&mut pixels[span(lower, len)], ink);
                    }
                }
            }
        }
    }
}

/// The starts and the lengths of the runs in the rows from `y` on, cut to the columns that show.
#[inline(always)]
fn visible<T: Real, const RUNS: usize>(
    row: impl Fn(T) -> [(T, T); RUNS],
    y: T,
    left: T,
    right: T,
) -> [[[u32; STEP]; 2]; RUNS] {
    let mut found = [[[0; STEP]; 2]; RUNS];
    #[expect(clippy::needless_range_loop, reason = "it is the innermost index")]
    for n in 0..STEP {
        let runs = row(y + T::of(n as f64));
        for run in 0..RUNS {
            let start = min(max(runs[run].0, left), right);
            let end = min(max(runs[run].1, start), right);
            found[run][0][n] = start.rounded().wrapping_sub(left.rounded());
            found[run][1][n] = end.rounded().wrapping_sub(start.rounded());
        }
    }
    found
}

#[inline(always)]
fn fill_short(run: &mut [u8], ink: u8) {
    let len = run.len();
    match len {
        0 => {}
        1..=3 => (run[0], run[len / 2], run[len - 1]) = (ink, ink, ink),
        4..=8 => {
            run[..4].fill(ink);
            run[len - 4..].copy_from_slice(&[ink; 4]);
        }
        9.. => run.fill(ink),
    }
}

#[inline(always)]
fn paint<S: Simd, V: Lanes<S>>(zero: V, mut surface: Surface, runs: &Runs, batch: Batch) {
    let (simd, ink) = (zero.token(), zero | batch.ink);
    let run = |n: usize| (runs.starts[n] as usize, runs.lens[n] as usize);
    for (mut y, step) in batch.passes(surface.height) {
        if !surface.pattern.is_solid() || IS_COMPACT {
            for (start, len) in (0..batch.len()).map(run) {
                surface.span(start, y, len, ink);
                y = y.wrapping_add(step);
            }
            continue;
        }
        let (mut at, step) = (y * surface.stride, step.wrapping_mul(surface.stride));
        for (start, len) in (0..batch.len()).map(run) {
            if len <= V::LEN {
                ink.store_except(V::beyond(simd, len), surface.pixels, at + start);
            } else if const { V::IS_WIDEST } {
                let run = &mut surface.pixels[span(at + start, len)];
                if len > 64 {
                    fill_row(run, u8x64::splat(simd, batch.ink));
                } else if const { V::LEN == 32 } {
                    ink.store(run, 0);
                    ink.store(run, len - V::LEN);
                } else {
                    (0..len).step_by(V::LEN).for_each(|x| ink.store(run, x.min(len - V::LEN)));
                }
            }
            at = at.wrapping_add(step);
        }
    }
}
