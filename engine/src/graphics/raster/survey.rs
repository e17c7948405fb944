//! What a large picture remembers about its own pixels, so that drawing it touches less memory.
//!
//! Each band of rows records the columns between which it has opaque pixels, and whether it has no
//! others. The empty sides of a band are then skipped, and a solid band is copied with no look at what
//! is under it. A band is surveyed only when it shows, and once the picture has been drawn a few
//! times with no change, so a layer that is redrawn in every frame pays nothing.

use std::ops::Range;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU8, AtomicU32};

use fearless_simd::Level;

use super::copy::{Transfer, copy_plain};
use super::rows::Rows;
use super::{IS_COMPACT, Source, TRANSPARENT};
use crate::Image;

/// The rows in a band.
const ROWS: usize = 8;

/// A band is trimmed to whole vectors of this many pixels.
const LANES: usize = 32;

/// The records of a solid band, and of one that has not been looked at. Any other is its first column
/// and its end, in 16 bits each.
const SOLID: u32 = u32::MAX;
const UNKNOWN: u32 = u32::MAX - 1;

/// The draws after which a picture is surveyed, and the count from then on.
const PATIENCE: u8 = 4;
const READY: u8 = u8::MAX;

/// It is filled in through a shared reference. Threads that race to do so can only repeat work.
pub struct Survey {
    /// The draws since the picture last changed.
    draws: AtomicU8,
    bands: Vec<AtomicU32>,
}

impl Survey {
    /// Smaller pictures have too little to skip.
    #[inline(always)]
    pub(super) fn suits(width: usize, height: usize) -> bool {
        !IS_COMPACT && width > 5 * LANES && height >= 2 * ROWS
    }

    pub fn new(width: usize, height: usize) -> Self {
        let mut survey = Self { draws: AtomicU8::new(0), bands: Vec::new() };
        survey.reset(width, height);
        survey
    }

    /// Makes room for the bands of a new picture now, so that drawing never allocates.
    pub fn reset(&mut self, width: usize, height: usize) {
        self.forget();
        if Self::suits(width, height) {
            self.bands.resize_with(height.div_ceil(ROWS), AtomicU32::default);
        }
    }

    /// Call this when the picture may change.
    #[inline]
    pub fn forget(&mut self) {
        *self.draws.get_mut() = 0;
    }

    /// Counts a draw of the picture, and returns whether the bands can be used.
    fn is_ready(&self) -> bool {
        match self.draws.load(Acquire) {
            READY => return true,
            PATIENCE => {}
            draws => {
                self.draws.store(draws + 1, Relaxed);
                return false;
            }
        }
        self.bands.iter().for_each(|band| band.store(UNKNOWN, Relaxed));
        self.draws.store(READY, Release);
        true
    }

    /// The record of the picture's `n`th band.
    #[inline(always)]
    fn band(&self, n: usize, picture: &Source) -> u32 {
        let mut found = self.bands[n].load(Relaxed);
        if found == UNKNOWN {
            let (width, end) =
                (picture.width as usize, (picture.height as usize).min((n + 1) * ROWS));
            found = record(&picture.pixels[n * ROWS * width..end * width], width);
            self.bands[n].store(found, Relaxed);
        }
        found
    }
}

#[cold]
fn record(band: &[u8], width: usize) -> u32 {
    if band.iter().fold(0, |any, pixel| any | pixel) < TRANSPARENT {
        return SOLID;
    }
    // Columns are looked at eight at a time. The last eight may overlap the ones before.
    let starts = (0..width.div_ceil(8)).map(|n| (8 * n).min(width - 8));
    let has_opaque = |&x: &usize| band.chunks(width).any(|row| row[x..x + 8] != [TRANSPARENT; 8]);
    match (starts.clone().find(has_opaque), starts.rev().find(has_opaque)) {
        (Some(first), Some(last)) => (first << 16 | (last + 8)) as u32,
        _ => 0,
    }
}

/// Copies the opaque pixels of a part of an image that [suits](Survey::suits) a survey.
#[inline(never)]
pub(super) fn copy_surveyed(transfer: &mut Transfer, image: &Image, level: Level) {
    let (whole, survey) = (image.source(), image.survey());
    if !survey.is_ready() {
        return copy_plain(transfer, level);
    }
    // Every source runs to the end of its buffer.
    let skipped = whole.pixels.len() - transfer.from.len();
    let (left, top) = (skipped % whole.width as usize, skipped / whole.width as usize);
    let Rows { width, height, .. } = transfer.to;
    let phase = transfer.to.pixels.as_ptr().addr() % LANES;
    // The columns to draw in a row, or `None` if it is solid.
    let columns = |y: usize| {
        let record = survey.band((top + y) / ROWS, &whole);
        let [first, end] =
            [record >> 16, record & 0xffff].map(|x| (x as usize).saturating_sub(left));
        let start = ((first + phase) / LANES * LANES).saturating_sub(phase);
        let end =
            if end > 0 { width.min((end + phase).next_multiple_of(LANES) - phase) } else { 0 };
        (record != SOLID).then_some(start..end)
    };
    let mut y = 0;
    while y < height {
        // Bands that are alike are drawn together.
        let (like, mut end) = (columns(y), y + ROWS - (top + y) % ROWS);
        while end < height && columns(end) == like {
            end += ROWS;
        }
        match like {
            None => copy_solid(part(transfer, 0..width, y..end.min(height))),
            Some(columns) if columns.is_empty() => {}
            Some(columns) => copy_plain(&mut part(transfer, columns, y..end.min(height)), level),
        }
        y = end;
    }
}

#[inline(always)]
fn part<'a>(whole: &'a mut Transfer, columns: Range<usize>, rows: Range<usize>) -> Transfer<'a> {
    let (stride, from_stride) = (whole.to.stride, whole.from_stride);
    let pixels = &mut whole.to.pixels[rows.start * stride + columns.start..];
    let from = &whole.from[rows.start * from_stride + columns.start..];
    let to = Rows { pixels, stride, width: columns.len(), height: rows.len() };
    Transfer { to, from, from_stride }
}

fn copy_solid(Transfer { to, from, from_stride }: Transfer) {
    let Rows { stride, width, height, .. } = to;
    if stride == width && from_stride == width {
        return to.pixels[..width * height].copy_from_slice(&from[..width * height]);
    }
    to.each(width, |row, y| row.copy_from_slice(&from[y * from_stride..][..width]));
}
