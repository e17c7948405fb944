//! GIF pictures, with their frames put together as a browser shows them.
//!
//! A frame is a patch that is painted over what the earlier frames left. The background is
//! transparent.

use gif::{DecodeOptions, Decoder, DecodingError, DisposalMethod, Frame};

use super::picture::{Details, Picture, Pixels, Rgba, Row, check_frames, check_size};
use crate::{Error, Result};

/// The most pixels in one frame.
const MAX_AREA: usize = 16 << 20;

const MAX_FRAMES: usize = 1 << 16;

pub(in crate::assets) fn recognises(bytes: &[u8]) -> bool {
    bytes.starts_with(b"GIF8")
}

pub(in crate::assets) struct Gif<'a> {
    bytes: &'a [u8],
    width: usize,
    height: usize,
    durations: Vec<u32>,
    /// The number of pixels that each frame paints, or the picture's own if that is more.
    areas: Vec<usize>,
    swatches: Vec<Rgba>,
}

impl<'a> Gif<'a> {
    /// Reads the size and the duration of every frame, and decompresses none.
    pub fn open(bytes: &'a [u8]) -> Result<Self> {
        let mut decoder = decoder(bytes, true)?;
        let (width, height) = (decoder.width(), decoder.height());
        if width == 0 || height == 0 {
            bail!("it is damaged: it is {width}x{height}");
        }
        check_size(width.into(), height.into())?;
        let (width, height) = (usize::from(width), usize::from(height));
        let shared = decoder.global_palette().unwrap_or_default().to_vec();
        let (mut durations, mut areas, mut swatches) = (Vec::new(), Vec::new(), Vec::new());
        while let Some(frame) = decoder.next_frame_info().map_err(damaged)? {
            let area = (usize::from(frame.width) * usize::from(frame.height)).max(width * height);
            if area > MAX_AREA {
                bail!("a frame has {area} pixels, and the limit is {MAX_AREA}");
            }
            match durations.len() {
                0 => swatches = table(frame, &shared),
                MAX_FRAMES => bail!("it has over {MAX_FRAMES} frames"),
                _ => {}
            }
            // Browsers take a delay under 20 ms to mean that none was chosen.
            durations.push(if frame.delay < 2 { 100 } else { u32::from(frame.delay) * 10 });
            areas.push(area);
        }
        if durations.is_empty() {
            bail!("it is damaged: it has no frames");
        }
        Ok(Self { bytes, width, height, durations, areas, swatches })
    }
}

impl Picture for Gif<'_> {
    fn size(&self) -> (usize, usize) {
        (self.width, self.height)
    }

    fn frames(&self) -> usize {
        self.durations.len()
    }

    fn swatches(&self) -> Vec<Rgba> {
        self.swatches.clone()
    }

    fn details(&self) -> Details {
        Details { durations: self.durations.clone(), ..Details::default() }
    }

    fn scan(&mut self, frames: usize, take: &mut dyn FnMut(Row) -> Result<()>) -> Result<()> {
        check_frames(self.areas[..frames].iter().map(|&area| area as u64).sum())?;
        let mut decoder = decoder(self.bytes, false)?;
        let shared = decoder.global_palette().unwrap_or_default().to_vec();
        let (width, area) = (self.width, self.width * self.height);
        let (mut colours, mut indices) = (vec![[0; 4]; area], vec![0; area]);
        let (mut row_colours, mut row_indices) = (vec![[0; 4]; width], vec![0; width]);
        for number in 0..frames {
            let Some(frame) = decoder.read_next_frame().map_err(damaged)? else {
                bail!("it is damaged: it ends at frame {}", number + 1);
            };
            let table = table(frame, &shared);
            let (left, stride) = (usize::from(frame.left).min(width), usize::from(frame.width));
            let columns = left..width.min(left + stride);
            let rows = colours.chunks_mut(width).zip(indices.chunks_mut(width));
            for (y, (colours, indices)) in rows.enumerate() {
                let patch = (y.checked_sub(frame.top.into()))
                    .and_then(|row| frame.buffer.get(row * stride..(row + 1) * stride));
                // A frame that is to be undone is painted on a copy of the row.
                let (colours, indices) = if frame.dispose == DisposalMethod::Previous {
                    row_colours.copy_from_slice(colours);
                    row_indices.copy_from_slice(indices);
                    (&mut row_colours[..], &mut row_indices[..])
                } else {
                    (colours, indices)
                };
                let targets = colours[left..].iter_mut().zip(&mut indices[left..]);
                for ((colour, kept), &index) in targets.zip(patch.unwrap_or_default()) {
                    if Some(index) != frame.transparent {
                        let Some(&swatch) = table.get(usize::from(index)) else {
                            bail!("it is damaged: index {index} is past the end of its palette");
                        };
                        (*colour, *kept) = (swatch, index);
                    }
                }
                let pixels = Pixels::Direct(colours, indices);
                take(Row { frame: number, y, x: 0, step: 1, pixels, repeats: false })?;
                if patch.is_some() && frame.dispose == DisposalMethod::Background {
                    colours[columns.clone()].fill([0; 4]);
                }
            }
        }
        Ok(())
    }
}

fn decoder(bytes: &[u8], skips_pixels: bool) -> Result<Decoder<&[u8]>> {
    let mut options = DecodeOptions::new();
    options.skip_frame_decoding(skips_pixels);
    options.read_info(bytes).map_err(damaged)
}

/// A frame's own colour table, or else the one that all frames share.
fn table(frame: &Frame, shared: &[u8]) -> Vec<Rgba> {
    let (colours, _) = frame.palette.as_deref().unwrap_or(shared).as_chunks();
    let alpha = |index: u8| if frame.transparent == Some(index) { 0 } else { 255 };
    colours.iter().zip(0..=255).map(|(&[r, g, b], index)| [r, g, b, alpha(index)]).collect()
}

fn damaged(cause: DecodingError) -> Error {
    match cause {
        DecodingError::UnexpectedEof => Error::new("it is damaged: it ends too soon"),
        _ => Error::new(format_args!("it is damaged: {cause}")),
    }
}
