//! Scales the picture on the processor, and hands it to the window through softbuffer.
//!
//! Only the rows that have changed are scaled and sent, so a still picture costs next to nothing
//! in a window of any size.

use std::num::NonZeroU32;
use std::sync::Arc;
use std::{iter, mem};

use softbuffer::{Context, SoftBufferError, Surface};
use winit::window::Window;

use crate::host::session::viewport::Viewport;
use crate::{Colour, HEIGHT, Image, Palette, Rect, WIDTH};

const ROW: usize = WIDTH as usize;
const ROWS: usize = HEIGHT as usize;

pub(crate) struct Software {
    window: Arc<Window>,
    /// It is made for the first picture, when any other presenter has let go of the window.
    surface: Option<Surface<Arc<Window>, Arc<Window>>>,
    scaler: Scaler,
    damage: Vec<softbuffer::Rect>,
}

impl Software {
    pub fn new(window: Arc<Window>) -> Self {
        Self { window, surface: None, scaler: Scaler::new(), damage: Vec::with_capacity(ROWS) }
    }

    pub fn invalidate(&mut self) {
        self.scaler.viewport = None;
    }

    pub fn present(
        &mut self,
        image: &Image,
        palette: &Palette,
        viewport: &Viewport,
    ) -> Result<(), SoftBufferError> {
        let Some(window) = convert(viewport.window) else { return Ok(()) };
        if !self.scaler.load(image, palette, viewport) {
            return Ok(());
        }
        let surface = match &mut self.surface {
            Some(surface) => surface,
            none => {
                none.insert(Surface::new(&Context::new(self.window.clone())?, self.window.clone())?)
            }
        };
        surface.resize(window.width, window.height)?;
        let mut buffer = surface.buffer_mut()?;
        let age = buffer.age();
        self.damage.clear();
        self.scaler.paint(&mut buffer, age, viewport, |area| self.damage.extend(convert(area)));
        buffer.present_with_damage(&self.damage)
    }
}

/// A pixel of the buffer. Displays ignore its top byte, but weston's screenshots take it for alpha.
fn opaque([red, green, blue]: [u8; 3]) -> u32 {
    u32::from_be_bytes([u8::MAX, red, green, blue])
}

fn convert(rect: Rect) -> Option<softbuffer::Rect> {
    let [width, height] = [rect.width, rect.height].map(|side| NonZeroU32::new(side.max(0) as u32));
    Some(softbuffer::Rect { x: rect.x as u32, y: rect.y as u32, width: width?, height: height? })
}

/// Brings a buffer that holds an earlier frame up to date.
struct Scaler {
    /// The picture in the buffer's format, and room for the next.
    pixels: [Vec<u32>; 2],
    viewport: Option<Viewport>,
    frame: u64,
    /// The frame in which the borders last changed, and each row.
    borders_changed: u64,
    rows_changed: [u64; ROWS],
    /// One row at full size.
    line: Vec<u32>,
}

impl Scaler {
    fn new() -> Self {
        Self {
            pixels: [vec![0; ROW * ROWS], vec![0; ROW * ROWS]],
            viewport: None,
            frame: 0,
            borders_changed: 0,
            rows_changed: [0; ROWS],
            line: Vec::new(),
        }
    }

    /// Takes a picture, and returns whether it makes a new frame.
    fn load(&mut self, image: &Image, palette: &Palette, viewport: &Viewport) -> bool {
        let colours = Colour::ALL.map(|colour| opaque(palette.rgb(colour)).to_ne_bytes());
        let [now, before] = &mut self.pixels;
        mem::swap(now, before);
        image.expand(&colours, bytemuck::cast_slice_mut(now));

        let frame = self.frame + 1;
        if self.viewport.replace(*viewport) != Some(*viewport) {
            (self.borders_changed, self.frame) = (frame, frame);
        }
        let rows = iter::zip(now.chunks(ROW), before.chunks(ROW));
        for (changed, (now, before)) in iter::zip(&mut self.rows_changed, rows) {
            if now != before {
                (*changed, self.frame) = (frame, frame);
            }
        }
        self.frame == frame
    }

    /// Paints a buffer that was last shown `age` frames ago, or never at 0, and reports each area
    /// that it touches.
    fn paint(
        &mut self,
        buffer: &mut [u32],
        age: u8,
        view: &Viewport,
        mut touched: impl FnMut(Rect),
    ) {
        let holds = if age == 0 { 0 } else { self.frame.saturating_sub(age.into()) };
        let whole = self.borders_changed > holds;
        if whole {
            buffer.fill(opaque([0; 3]));
            touched(view.window);
        }
        let (picture, scale) = (view.picture, view.scale);
        self.line.resize(picture.width as usize, 0);
        let mut top = 0;
        for run in self.rows_changed.chunk_by(|&a, &b| whole || (a > holds) == (b > holds)) {
            let rows = top..top + run.len() as i32;
            top = rows.end;
            if !whole && run[0] <= holds {
                continue;
            }
            let band = |y: i32, rows: i32| {
                Rect::new(picture.x, picture.y + y * scale, picture.width, rows * scale)
                    .intersection(view.window)
            };
            for (row, area) in rows.clone().map(|row| (row as usize, band(row, 1))) {
                widen(&self.pixels[0][row * ROW..][..ROW], &mut self.line);
                for y in area.y..area.bottom() {
                    let line = &self.line[(area.x - picture.x) as usize..][..area.width as usize];
                    let start = y as usize * view.window.width as usize + area.x as usize;
                    buffer[start..][..line.len()].copy_from_slice(line);
                }
            }
            if !whole {
                touched(band(rows.start, run.len() as i32));
            }
        }
    }
}

/// Repeats each pixel to fill a line. The common scales are unrolled, so that they use vectors.
fn widen(row: &[u32], line: &mut [u32]) {
    fn by<const SCALE: usize>(row: &[u32], line: &mut [u32]) {
        iter::zip(line.as_chunks_mut().0, row).for_each(|(wide, &pixel)| *wide = [pixel; SCALE]);
    }
    match line.len() / row.len() {
        1 => by::<1>(row, line),
        2 => by::<2>(row, line),
        3 => by::<3>(row, line),
        4 => by::<4>(row, line),
        scale => iter::zip(line.chunks_mut(scale), row).for_each(|(wide, &pixel)| wide.fill(pixel)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    /// With one buffer as on X11, and with two in turn as on Wayland, the window shows just what
    /// a naive scaler would, though it is sent only the areas that were touched.
    #[test]
    fn the_window_always_shows_the_whole_picture() {
        let sizes = [(320, 240), (100, 50), (700, 51), (641, 483), (1000, 720), (1601, 1200)];
        for count in [1, 2] {
            let (mut rng, mut scaler) = (Rng::new(count as u64), Scaler::new());
            let mut image = Image::from_fn(WIDTH, HEIGHT, |_| rng.colour());
            let (mut buffers, mut shown, mut frames) = (vec![Vec::new(); count], Vec::new(), 0);
            for step in 0..sizes.len() * 5 {
                let (width, height) = sizes[step / 5];
                let view = Viewport::new(width as u32, height as u32);
                let palette = if step % 10 == 4 { Palette::CGA } else { Palette::DEFAULT };
                for _ in 0..rng.range(0..4) {
                    let area = (rng.range(0..320), rng.range(0..240), 50, rng.range(1..30));
                    image.canvas().fill_rect(area, rng.colour());
                }
                if scaler.load(&image, &palette, &view) {
                    let buffer = &mut buffers[frames % count];
                    let age = if frames < count { 0 } else { count as u8 };
                    buffer.resize(width * height, 7);
                    shown.resize(width * height, 7);
                    let mut areas = Vec::new();
                    scaler.paint(buffer, age, &view, |area| areas.push(area));
                    for (area, y) in
                        areas.iter().flat_map(|it| (it.y..it.bottom()).map(move |y| (it, y)))
                    {
                        let start = y as usize * width + area.x as usize;
                        let span = start..start + area.width as usize;
                        shown[span.clone()].copy_from_slice(&buffer[span]);
                    }
                    assert!(*buffer == shown);
                    frames += 1;
                }
                for (index, &pixel) in shown.iter().enumerate().step_by(7) {
                    let at = view.locate((index % width) as f64, (index / width) as f64);
                    let rgb = image.get(at).map_or([0; 3], |it| palette.rgb(it));
                    assert_eq!(pixel, opaque(rgb), "step {step}");
                }
            }
        }
    }
}
