//! Scales the picture on the processor, and hands it to the window through softbuffer.
//!
//! Only the rows that have changed are scaled and sent, so a still picture costs next to nothing
//! in a window of any size.

use std::iter;
use std::num::NonZeroU32;
use std::sync::Arc;

use softbuffer::{Context, SoftBufferError, Surface};
use winit::window::Window;

use crate::host::session::output::{Filter, Frame, Painter, ROW, ROWS};
use crate::host::session::viewport::Viewport;
use crate::{Palette, Rect};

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

    pub fn present(&mut self, frame: &Frame) -> Result<(), SoftBufferError> {
        let Some(window) = convert(frame.viewport.window) else { return Ok(()) };
        if !self.scaler.compare(frame) {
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
        self.scaler.paint(&mut buffer, age, frame, |area| self.damage.extend(convert(area)));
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
    painter: Painter,
    /// The parts of the last frame.
    slots: Vec<u8>,
    look: Option<(Palette, Filter)>,
    viewport: Option<Viewport>,
    /// How many different frames there have been.
    count: u64,
    /// The frame in which the borders last changed, and each row.
    borders_changed: u64,
    rows_changed: [u64; ROWS],
}

impl Scaler {
    fn new() -> Self {
        Self {
            painter: Painter::new(opaque),
            slots: vec![0; ROW * ROWS],
            look: None,
            viewport: None,
            count: 0,
            borders_changed: 0,
            rows_changed: [0; ROWS],
        }
    }

    /// Notes what has changed since the last frame, and returns whether anything has.
    fn compare(&mut self, frame: &Frame) -> bool {
        let next = self.count + 1;
        if self.viewport.replace(frame.viewport) != Some(frame.viewport) {
            (self.borders_changed, self.count) = (next, next);
        }
        let look = (*frame.palette, frame.filter);
        let all_changed = self.look.replace(look) != Some(look);
        let rows = iter::zip(frame.image.bytes().chunks(ROW), self.slots.chunks_mut(ROW));
        for (changed, (now, before)) in iter::zip(&mut self.rows_changed, rows) {
            if all_changed || now != before {
                before.copy_from_slice(now);
                (*changed, self.count) = (next, next);
            }
        }
        self.count == next
    }

    /// Paints a buffer that was last shown `age` frames ago, or never at 0, and reports each area
    /// that it touches.
    fn paint(&mut self, buffer: &mut [u32], age: u8, frame: &Frame, mut touched: impl FnMut(Rect)) {
        let Viewport { window, picture, .. } = frame.viewport;
        let holds = if age == 0 { 0 } else { self.count.saturating_sub(age.into()) };
        let whole = self.borders_changed > holds;
        if whole {
            buffer.fill(opaque([0; 3]));
            touched(window);
        }
        let scale = picture.width as usize / ROW;
        // The part of the window that some of the picture's lines cover.
        let band = |top: usize, lines: usize| {
            Rect::new(picture.x, picture.y + top as i32, picture.width, lines as i32)
                .intersection(window)
        };
        let mut top = 0;
        for run in self.rows_changed.chunk_by(|&a, &b| whole || (a > holds) == (b > holds)) {
            let rows = top..top + run.len();
            top = rows.end;
            if !whole && run[0] <= holds {
                continue;
            }
            if !whole {
                touched(band(rows.start * scale, run.len() * scale));
            }
            self.painter.paint(frame, scale, rows, &mut |y, line| {
                let area = band(y, 1);
                if !area.is_empty() {
                    let line = &line[(area.x - picture.x) as usize..][..area.width as usize];
                    let start = area.y as usize * window.width as usize + area.x as usize;
                    buffer[start..][..line.len()].copy_from_slice(line);
                }
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{HEIGHT, Image, Rng, WIDTH};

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
                let filter = if step % 5 / 2 == 1 { Filter::Crt } else { Filter::None };
                let frame = Frame { image: &image, palette: &palette, viewport: view, filter };
                if scaler.compare(&frame) {
                    let buffer = &mut buffers[frames % count];
                    let age = if frames < count { 0 } else { count as u8 };
                    buffer.resize(width * height, 7);
                    shown.resize(width * height, 7);
                    let mut areas = Vec::new();
                    scaler.paint(buffer, age, &frame, |area| areas.push(area));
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
                let mut filtered = Vec::new();
                let scale = Painter::new(opaque).paint_whole(&frame, &mut filtered);
                for (index, &pixel) in shown.iter().enumerate().step_by(7) {
                    let (x, y) = (index % width, index / width);
                    let expected = match image.get(view.locate(x as f64, y as f64)) {
                        Some(_) if scale > 1 => {
                            let (left, top) = (view.picture.x as usize, view.picture.y as usize);
                            filtered[(y - top) * ROW * scale + x - left]
                        }
                        colour => opaque(colour.map_or([0; 3], |it| palette.rgb(it))),
                    };
                    assert_eq!(pixel, expected, "step {step}");
                }
            }
        }
    }
}
