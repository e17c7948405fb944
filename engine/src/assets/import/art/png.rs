//! PNG pictures of every colour type and depth.
//!
//! Samples are taken as they are stored: gamma and colour profiles would shift a palette's
//! colours, so they are ignored. Samples of 16 bits keep their high byte.

use std::io::Cursor;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16};
use png::{BitDepth, ColorType, Decoder, DecodingError, Reader, Transformations};

use super::picture::{Picture, Pixels, Rgba, Row, check_size};
use crate::{Error, Result};

/// The first column and row of each interlaced pass, and its steps across and down.
const ADAM7: [[usize; 4]; 7] = [
    [0, 0, 8, 8],
    [4, 0, 8, 8],
    [0, 4, 4, 8],
    [2, 0, 4, 4],
    [0, 2, 2, 4],
    [1, 0, 2, 2],
    [0, 1, 1, 2],
];

pub(super) fn recognises(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x89PNG")
}

pub(super) struct Png<'a> {
    reader: Reader<Cursor<&'a [u8]>>,
    /// Whether samples are indices into a table: a palette, or a ramp of greys.
    indexed: bool,
}

impl<'a> Png<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self> {
        let mut decoder = Decoder::new(Cursor::new(bytes));
        decoder.set_ignore_text_chunk(true);
        decoder.set_ignore_iccp_chunk(true);
        let header = decoder.read_header_info().map_err(damaged)?;
        check_size(header.width, header.height)?;
        let indexed = matches!(header.color_type, ColorType::Indexed | ColorType::Grayscale)
            && header.bit_depth != BitDepth::Sixteen;
        if !indexed {
            decoder.set_transformations(Transformations::normalize_to_color8());
        }
        Ok(Self { reader: decoder.read_info().map_err(damaged)?, indexed })
    }
}

impl Picture for Png<'_> {
    fn size(&self) -> (usize, usize) {
        let (width, height) = self.reader.info().size();
        (width as usize, height as usize)
    }

    fn frames(&self) -> usize {
        1
    }

    fn swatches(&self) -> Vec<Rgba> {
        let info = self.reader.info();
        let transparency = info.trns.as_deref().unwrap_or_default();
        if !self.indexed {
            Vec::new()
        } else if info.color_type == ColorType::Indexed {
            let (colours, _) = info.palette.as_deref().unwrap_or_default().as_chunks();
            let alphas = transparency.iter().chain([255].iter().cycle());
            colours.iter().zip(alphas).map(|(&[r, g, b], &alpha)| [r, g, b, alpha]).collect()
        } else {
            let white = u8::MAX >> (8 - info.bit_depth as u8);
            let swatch = |level: u8| {
                let grey = level * (255 / white);
                [grey, grey, grey, if transparency.last() == Some(&level) { 0 } else { 255 }]
            };
            (0..=white).map(swatch).collect()
        }
    }

    fn scan(&mut self, _: usize, take: &mut dyn FnMut(Row) -> Result<()>) -> Result<()> {
        let (width, height) = self.size();
        let (colour_type, depth) = self.reader.output_color_type();
        let passes = if self.reader.info().interlaced { &ADAM7[..] } else { &[[0, 0, 1, 1]] };
        let level = Level::new();
        let mut indices = vec![0; width + 8];
        let (mut colours, mut above) = (vec![[0; 4]; width], Vec::new());
        for &[x, top, step, down] in passes.iter().filter(|pass| pass[0] < width) {
            let count = (width - x).div_ceil(step);
            for y in (top..height).step_by(down) {
                let Some(row) = self.reader.next_row().map_err(damaged)? else {
                    bail!("it is damaged: it ends at row {y}");
                };
                let (row, indexed) = (row.data(), self.indexed);
                let repeats = down == 1 && row == above;
                if !repeats {
                    row.clone_into(&mut above);
                    let (indices, colours) = (&mut indices[..], &mut colours[..]);
                    dispatch!(level, simd => if indexed {
                        unpack(row, depth, indices)
                    } else {
                        widen(simd, row, colour_type, colours)
                    });
                }
                let pixels = if indexed {
                    Pixels::Indexed(&indices[..count])
                } else {
                    Pixels::Direct(&colours[..count], &[])
                };
                take(Row { frame: 0, y, x, step, pixels, repeats })?;
            }
        }
        // The checksum follows the last row.
        self.reader.next_row().map(drop).map_err(damaged)
    }
}

/// Unpacks a row to one byte per sample.
#[inline(always)]
fn unpack(row: &[u8], depth: BitDepth, buffer: &mut [u8]) {
    #[inline(always)]
    fn split<const SAMPLES: usize>(row: &[u8], buffer: &mut [u8]) {
        let bits = 8 / SAMPLES;
        // Multiplying by this makes a copy of the byte for each sample, shifted so that the sample
        // is in the top bits of a byte.
        let copies = (0..SAMPLES).fold(0_u64, |sum, n| sum | 1 << (n * (8 + bits)));
        let mask = u64::from_le_bytes([(1 << bits) - 1; 8]);
        for (samples, &byte) in buffer.as_chunks_mut::<SAMPLES>().0.iter_mut().zip(row) {
            let spread = u64::from(byte).wrapping_mul(copies) >> (8 - bits) & mask;
            samples.copy_from_slice(&spread.to_le_bytes()[..SAMPLES]);
        }
    }
    match depth {
        BitDepth::One => split::<8>(row, buffer),
        BitDepth::Two => split::<4>(row, buffer),
        BitDepth::Four => split::<2>(row, buffer),
        BitDepth::Eight | BitDepth::Sixteen => buffer[..row.len()].copy_from_slice(row),
    }
}

/// Gives each pixel of a row all four channels.
#[inline(always)]
fn widen(simd: impl Simd, row: &[u8], colour_type: ColorType, buffer: &mut [Rgba]) {
    #[inline(always)]
    fn each<const SIZE: usize>(row: &[u8], buffer: &mut [Rgba], rgba: impl Fn([u8; SIZE]) -> Rgba) {
        for (colour, &samples) in buffer.iter_mut().zip(row.as_chunks().0) {
            *colour = rgba(samples);
        }
    }
    match colour_type {
        ColorType::Rgba => buffer.as_flattened_mut()[..row.len()].copy_from_slice(row),
        ColorType::Rgb => {
            let order = u8x16::from_fn(simd, |n| (n / 4 * 3 + n % 4) as u8);
            let alpha = u8x16::from_fn(simd, |n| if n % 4 == 3 { 255 } else { 0 });
            // Each step reads 16 bytes for 4 pixels, so the last few are done one by one.
            let steps = row.len().saturating_sub(4) / 12;
            let (whole, rest) = buffer.split_at_mut(steps * 4);
            for (n, four) in whole.as_flattened_mut().chunks_exact_mut(16).enumerate() {
                let samples = u8x16::from_slice(simd, &row[n * 12..][..16]);
                (samples.swizzle_dyn_within_blocks(order) | alpha).store_slice(four);
            }
            each(&row[steps * 12..], rest, |[r, g, b]| [r, g, b, 255]);
        }
        ColorType::GrayscaleAlpha => each(row, buffer, |[grey, alpha]| [grey, grey, grey, alpha]),
        ColorType::Grayscale | ColorType::Indexed => each(row, buffer, |[v]| [v, v, v, 255]),
    }
}

fn damaged(cause: DecodingError) -> Error {
    match cause {
        DecodingError::IoError(_) => Error::new("it is damaged: it ends too soon"),
        _ => Error::new(format_args!("it is damaged: {cause}")),
    }
}
