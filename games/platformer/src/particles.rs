//! Dust and sparks. A burst is only a place and a time: its specks are worked out when drawn.

use nibbit::prelude::*;

/// The most bursts at a time. A new one replaces the oldest.
const BURSTS: usize = 12;

/// How a burst looks.
pub struct Style {
    specks: u32,
    /// How far the specks get across and down.
    spread: Vec2,
    /// How far they have sunk by the end. A negative value makes them rise.
    sink: f32,
    radius: f32,
    ticks: u32,
    /// A speck draws a line back to where it was this many ticks ago.
    trail: u32,
    /// From new to old.
    colours: [Colour; 2],
}

const PALE: [Colour; 2] = [Colour::WHITE, Colour::SILVER];

pub const DUST: Style = Style {
    specks: 6,
    spread: Vec2::new(13.0, 2.0),
    sink: -3.0,
    radius: 2.6,
    ticks: 18,
    trail: 0,
    colours: PALE,
};
pub const STEP: Style = Style { specks: 1, spread: Vec2::new(2.0, 1.0), radius: 2.0, ..DUST };
pub const PUFF: Style =
    Style { specks: 9, spread: Vec2::new(20.0, 18.0), radius: 4.5, ticks: 26, ..DUST };
pub const RUBBLE: Style =
    Style { sink: 44.0, ticks: 30, colours: [Colour::SILVER, Colour::SLATE], ..DUST };
pub const SPARKS: Style = Style {
    specks: 8,
    spread: Vec2::new(15.0, 15.0),
    radius: 2.0,
    colours: [Colour::WHITE, Colour::YELLOW],
    ..DUST
};
pub const FIREWORK: Style = Style {
    specks: 44,
    spread: Vec2::new(52.0, 52.0),
    sink: 14.0,
    radius: 1.9,
    ticks: 70,
    trail: 7,
    colours: [Colour::WHITE, Colour::ORANGE],
};

impl Style {
    /// Draws a burst `age` ticks after it began.
    pub fn draw(&self, canvas: &mut Canvas, at: Point, age: u32) {
        if age >= self.ticks {
            return;
        }
        // The generator is seeded by the position, so the specks follow the same paths on every
        // frame.
        let mut rng = Rng::new((at.x ^ at.y << 16) as u64);
        let [time, earlier] =
            [age, age.saturating_sub(self.trail)].map(|age| age as f32 / self.ticks as f32);
        for speck in 0..self.specks {
            let turn = (speck as f32 + rng.range(0.0..0.6)) / self.specks as f32;
            let reach = rng.range(0.45..1.0);
            let out = Vec2::from_angle(turn * 360.0) * reach;
            let place = |time: f32| {
                let left = 1.0 - time;
                let out = out * (1.0 - left * left * left);
                let down = out.y * self.spread.y + self.sink * time * time;
                at + Point::from((out.x * self.spread.x, down))
            };
            let colour = self.colours[usize::from(time > reach / 2.0)];
            canvas.line(place(earlier), place(time), self.colours[1]);
            canvas.fill_circle(place(time), (self.radius * (1.0 - time)) as i32, colour);
        }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Particles {
    /// Each burst's style, place and first tick, newest first.
    bursts: [Option<(&'static Style, Point, u32)>; BURSTS],
}

impl Particles {
    pub fn add(&mut self, style: &'static Style, at: Point, clock: u32) {
        self.bursts.copy_within(..BURSTS - 1, 1);
        self.bursts[0] = Some((style, at, clock));
    }

    pub fn draw(&self, canvas: &mut Canvas, clock: u32) {
        for &(style, at, began) in self.bursts.iter().flatten() {
            style.draw(canvas, at, clock - began);
        }
    }
}
