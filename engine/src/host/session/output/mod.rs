//! The one way from a game's picture to a display's pixels.
//!
//! A [`Frame`] is an image, a palette, a viewport and a filter, and [`Painter::paint`] turns it into
//! pixels. The software, graphics card and browser presenters only deliver those, so all three show
//! the same. `crt` is the filter, and `switch` decides whether it is on.

mod crt;
pub(super) mod switch;
#[cfg(test)]
mod tests;

use std::iter;
use std::ops::Range;

use super::viewport::Viewport;
use crate::{Colour, HEIGHT, Image, Palette, WIDTH};
use crt::Crt;

/// The pixels in a row of the screen, and the number of rows.
pub(crate) const ROW: usize = WIDTH as usize;
pub(crate) const ROWS: usize = HEIGHT as usize;

/// What is done to the picture as it is enlarged.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Filter {
    /// Each pixel is a square of its exact colour.
    None,
    Crt,
}

/// All that decides what a window shows.
#[derive(Clone, Copy)]
pub(crate) struct Frame<'a> {
    pub image: &'a Image,
    pub palette: &'a Palette,
    pub viewport: Viewport,
    pub filter: Filter,
}

impl Filter {
    /// The least scale that has all of a frame's detail. A presenter that can enlarge a picture by
    /// itself paints at this one. The filter needs a whole number of pixels for each of the game's.
    #[cfg_attr(not(any(feature = "gpu", target_arch = "wasm32")), allow(dead_code))]
    pub fn least_scale(self, viewport: Viewport) -> usize {
        let width = viewport.picture.width.max(WIDTH) as usize;
        if self == Self::Crt && width.is_multiple_of(ROW) { width / ROW } else { 1 }
    }
}

/// Makes a presenter's pixel from red, green and blue.
pub(crate) type Format = fn([u8; 3]) -> u32;

/// The format whose bytes in memory are red, green, blue and alpha.
#[cfg_attr(not(any(feature = "gpu", target_arch = "wasm32")), allow(dead_code))]
pub(crate) fn rgba([red, green, blue]: [u8; 3]) -> u32 {
    u32::from_ne_bytes([red, green, blue, u8::MAX])
}

/// Turns frames into pixels. It allocates only when the scale grows.
pub(crate) struct Painter {
    format: Format,
    crt: Crt,
    /// The rows that are being painted, at the game's own size.
    colours: Vec<u32>,
    line: Vec<u32>,
}

impl Painter {
    pub fn new(format: Format) -> Self {
        Self { format, crt: Crt::default(), colours: vec![0; ROW * ROWS], line: Vec::new() }
    }

    /// Paints some of a frame's rows at a scale, and gives each line of pixels to `deliver`, with its
    /// place from the top of the picture. A row's lines depend on no other row.
    pub fn paint(
        &mut self,
        frame: &Frame,
        scale: usize,
        rows: Range<usize>,
        deliver: &mut dyn FnMut(usize, &[u32]),
    ) {
        self.line.resize(ROW * scale, 0);
        let pixels = rows.start * ROW..rows.end * ROW;
        let lines = rows.map(|row| row * scale..(row + 1) * scale);
        if frame.filter == Filter::Crt && scale > 1 {
            self.crt.prepare(frame.palette, scale, self.format);
            for (lines, slots) in lines.zip(frame.image.bytes()[pixels].chunks(ROW)) {
                for y in lines {
                    self.crt.scan(slots, y % scale, &mut self.line);
                    deliver(y, &self.line);
                }
            }
        } else {
            let table = Colour::ALL.map(|it| (self.format)(frame.palette.rgb(it)).to_ne_bytes());
            let colours = &mut self.colours[pixels.clone()];
            frame.image.expand(pixels, &table, bytemuck::cast_slice_mut(colours));
            for (lines, row) in lines.zip(colours.chunks(ROW)) {
                widen(row, &mut self.line);
                lines.for_each(|y| deliver(y, &self.line));
            }
        }
    }

    /// Paints a whole frame at its least scale, and returns that scale.
    #[cfg_attr(not(any(feature = "gpu", target_arch = "wasm32")), allow(dead_code))]
    pub fn paint_whole(&mut self, frame: &Frame, pixels: &mut Vec<u32>) -> usize {
        let scale = frame.filter.least_scale(frame.viewport);
        pixels.clear();
        self.paint(frame, scale, 0..ROWS, &mut |_, line| pixels.extend_from_slice(line));
        scale
    }
}

/// Repeats each pixel to fill a line. The common scales are unrolled, so that they use vectors.
fn widen(row: &[u32], line: &mut [u32]) {
    fn by<const SCALE: usize>(row: &[u32], line: &mut [u32]) {
        iter::zip(line.as_chunks_mut().0, row).for_each(|(wide, &pixel)| *wide = [pixel; SCALE]);
    }
    match line.len() / row.len() {
        1 => line.copy_from_slice(row),
        // A browser enlarges a plain picture itself, and its download should be small.
        2 if cfg!(not(target_arch = "wasm32")) => by::<2>(row, line),
        3 if cfg!(not(target_arch = "wasm32")) => by::<3>(row, line),
        4 if cfg!(not(target_arch = "wasm32")) => by::<4>(row, line),
        scale => iter::zip(line.chunks_mut(scale), row).for_each(|(wide, &pixel)| wide.fill(pixel)),
    }
}
