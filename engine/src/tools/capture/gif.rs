//! Writes a run as a looping GIF that plays at the game's real speed.
//!
//! A GIF counts in hundredths of a second, and viewers slow down any frame under two of those. So
//! each frame starts at its tick's rounded time, and one that would come too soon is left out.
//! A frame holds only the pixels that changed.

use std::borrow::Cow;
use std::{iter, mem};

use gif::{DisposalMethod, Encoder, Frame, Repeat};

use super::{CLEAR, SCREEN_PIXELS, colour_table};
use crate::{Console, Game, HEIGHT, Image, Palette, WIDTH};

const ROW: usize = WIDTH as usize;
const MAX_SCALE: u32 = 8;

/// The shortest and longest delays of a frame, in hundredths of a second.
const SHORTEST: u64 = 2;
const LONGEST: u64 = 60_000;

const IN_MEMORY: &str = "valid frames are written to memory";

/// Records a game as an animated GIF.
///
/// ```
/// # use nibbit::prelude::*;
/// # struct Dot(Point);
/// # impl Game for Dot {
/// #     fn update(&mut self, ctx: &mut Context) { self.0 += ctx.input.dpad(); }
/// #     fn draw(&self, screen: &mut Canvas) { screen.pixel(self.0, Colour::WHITE); }
/// # }
/// let mut console = Console::new("Dot", 7, |_| Ok(Dot(Point::ZERO)))?;
/// let mut gif = nibbit::Gif::new(2);
/// for _ in 0..60 {
///     console.step(Input::hold(Button::Right));
///     gif.push(&console);
/// }
/// let file: Vec<u8> = gif.finish();
/// # Ok::<(), nibbit::Error>(())
/// ```
pub struct Gif {
    encoder: Encoder<Vec<u8>>,
    scale: usize,
    screen: Image,
    ticks: u64,
    /// The time after the last tick, in hundredths of a second.
    end: u64,
    /// The picture that a viewer shows after the frames so far.
    shown: Vec<u8>,
    palette: Option<Palette>,
    /// The last two frames and when they start. Their delays are not yet certain.
    waiting: Vec<(Frame<'static>, u64)>,
}

impl Gif {
    /// An empty GIF of the screen at a whole-number scale, from 1 to 8.
    pub fn new(scale: u32) -> Self {
        let scale = scale.clamp(1, MAX_SCALE) as u16;
        let [width, height] = [WIDTH, HEIGHT].map(|side| side as u16 * scale);
        let mut encoder = Encoder::new(Vec::new(), width, height, &[]).expect(IN_MEMORY);
        encoder.set_repeat(Repeat::Infinite).expect(IN_MEMORY);
        Self {
            encoder,
            scale: scale.into(),
            screen: Image::new(WIDTH, HEIGHT),
            ticks: 0,
            end: 0,
            shown: vec![0; SCREEN_PIXELS],
            palette: None,
            waiting: Vec::new(),
        }
    }

    /// Adds what a console shows now, for the length of one tick.
    pub fn push(&mut self, console: &Console<impl Game>) {
        let mut screen = mem::replace(&mut self.screen, Image::new(0, 0));
        console.draw(&mut screen);
        self.push_pixels(screen.bytes(), &console.context().palette, console.context().fps());
        self.screen = screen;
    }

    /// The content of the file.
    pub fn finish(mut self) -> Vec<u8> {
        if self.waiting.is_empty() {
            self.push_pixels(&[0; SCREEN_PIXELS], &Palette::DEFAULT, 1);
        }
        if matches!(self.waiting[..], [_, (_, start)] if self.end - start < SHORTEST) {
            self.waiting.pop();
        }
        while !self.waiting.is_empty() {
            self.write_oldest();
        }
        self.encoder.into_inner().expect(IN_MEMORY)
    }

    /// Adds a screen's pixels for one tick.
    pub(crate) fn push_pixels(&mut self, pixels: &[u8], palette: &Palette, fps: u32) {
        let start = self.end;
        self.ticks += 1;
        self.end = (self.ticks * 100 + u64::from(fps / 2)) / u64::from(fps);
        let delay = self.waiting.last().map_or(LONGEST, |&(_, last)| start - last);
        let whole = delay >= LONGEST || self.palette != Some(*palette);
        if delay < SHORTEST || (!whole && pixels == self.shown) {
            return;
        }
        if self.waiting.len() == 2 {
            self.write_oldest();
        }
        self.waiting.push((self.frame(pixels, palette, whole), start));
        self.shown.copy_from_slice(pixels);
        self.palette = Some(*palette);
    }

    /// Removes and returns the bytes of the file that are already final, so that a long run needs
    /// little memory.
    #[cfg_attr(target_arch = "wasm32", allow(dead_code, reason = "a page writes no files"))]
    pub(crate) fn drain(&mut self) -> Vec<u8> {
        mem::take(self.encoder.get_mut())
    }

    fn write_oldest(&mut self) {
        let (mut frame, start) = self.waiting.remove(0);
        let end = self.waiting.first().map_or(self.end, |&(_, next)| next);
        frame.delay = (end - start).max(SHORTEST) as u16;
        self.encoder.write_frame(&frame).expect(IN_MEMORY);
    }

    /// A frame that covers the whole screen, or only the box around the pixels that differ from
    /// `shown`.
    fn frame(&self, pixels: &[u8], palette: &Palette, whole: bool) -> Frame<'static> {
        let rows = || iter::zip(pixels.chunks(ROW), self.shown.chunks(ROW));
        let (mut left, mut right, mut top, mut bottom) = (ROW, 0, usize::MAX, 0);
        for (y, (new, old)) in rows().enumerate().filter(|(_, (new, old))| whole || new != old) {
            let differs = |&x: &usize| whole || new[x] != old[x];
            left = (0..left).find(differs).unwrap_or(left);
            right = (right..ROW).rfind(differs).map_or(right, |x| x + 1);
            (top, bottom) = (top.min(y), y + 1);
        }
        let (width, height) = ((right - left) * self.scale, (bottom - top) * self.scale);
        let mut buffer = Vec::with_capacity(width * height);
        for (new, old) in rows().take(bottom).skip(top) {
            for (&new, &old) in iter::zip(&new[left..right], &old[left..right]) {
                let index = if whole || new != old { new % 16 } else { CLEAR };
                buffer.extend(iter::repeat_n(index, self.scale));
            }
            (1..self.scale).for_each(|_| buffer.extend_from_within(buffer.len() - width..));
        }
        Frame {
            left: (left * self.scale) as u16,
            top: (top * self.scale) as u16,
            width: width as u16,
            height: height as u16,
            dispose: DisposalMethod::Keep,
            transparent: Some(CLEAR),
            palette: Some(colour_table(palette)),
            buffer: Cow::Owned(buffer),
            ..Frame::default()
        }
    }
}
