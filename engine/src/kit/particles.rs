//! Dust, sparks and fireworks.
//!
//! A burst that is under way is only a place, an age and a seed. Its specks are worked out as it is
//! drawn, so it costs a snapshot almost nothing and takes no numbers from the game's `rng`.

use std::collections::VecDeque;

use crate::{Canvas, Colour, Point, Rng, Vec2};

/// The most bursts at a time. A new one then replaces the oldest.
const MOST_BURSTS: usize = 4096;

/// How a burst of specks looks: they fly out from a point, slow down, sink and shrink.
///
/// ```
/// # use nibbit::{Burst, Particles, prelude::*};
/// const EMBERS: Burst = Burst::SPARKS.colours(Colour::YELLOW, Colour::RED).sink(-20.0).ticks(40);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Burst {
    specks: u16,
    spread: Vec2,
    sink: f32,
    radius: f32,
    ticks: u32,
    trail: u32,
    colours: [Colour; 2],
}

impl Burst {
    /// Pale puffs along the ground, for a landing.
    pub const DUST: Self = Self {
        specks: 6,
        spread: Vec2::new(13.0, 2.0),
        sink: -3.0,
        radius: 2.6,
        ticks: 18,
        trail: 0,
        colours: [Colour::WHITE, Colour::SILVER],
    };

    /// A small bright ring, for a coin or a hit.
    pub const SPARKS: Self =
        Self::DUST.specks(8).spread(15.0, 15.0).radius(2.0).colours(Colour::WHITE, Colour::YELLOW);

    /// A large ball of streaks.
    pub const FIREWORK: Self = Self {
        specks: 44,
        spread: Vec2::new(52.0, 52.0),
        sink: 14.0,
        radius: 1.9,
        ticks: 70,
        trail: 7,
        colours: [Colour::WHITE, Colour::ORANGE],
    };

    /// With this many specks.
    #[must_use]
    pub const fn specks(self, count: u16) -> Self {
        Self { specks: count, ..self }
    }

    /// With specks that get up to this many pixels across and down.
    #[must_use]
    pub const fn spread(self, across: f32, down: f32) -> Self {
        Self { spread: Vec2::new(across, down), ..self }
    }

    /// With specks that have fallen this many pixels by the end, or risen if it is negative.
    #[doc(alias = "gravity")]
    #[must_use]
    pub const fn sink(self, pixels: f32) -> Self {
        Self { sink: pixels, ..self }
    }

    /// With specks that start at this radius.
    #[must_use]
    pub const fn radius(self, pixels: f32) -> Self {
        Self { radius: pixels, ..self }
    }

    /// Lasting this many ticks.
    #[must_use]
    pub const fn ticks(self, ticks: u32) -> Self {
        Self { ticks, ..self }
    }

    /// With specks that start in one colour and turn to another.
    #[must_use]
    pub const fn colours(self, new: Colour, old: Colour) -> Self {
        Self { colours: [new, old], ..self }
    }

    /// Draws it as it is `age` ticks after it began, for a game that keeps the time itself.
    /// [`Particles`] does that for any number of bursts.
    pub fn draw(&self, canvas: &mut Canvas, at: impl Into<Point>, age: u32) {
        let at = at.into();
        self.draw_seeded(canvas, at, age, (at.x ^ at.y << 16) as u32);
    }

    fn is_out_of_view(&self, canvas: &Canvas, at: Point) -> bool {
        let (view, margin) = (canvas.bounds(), self.radius.abs() + 2.0);
        let gap = |at: i32, start: i32, end: i32| {
            start.saturating_sub(at).max(at.saturating_sub(end)) as f32
        };
        gap(at.x, view.x, view.right()) > self.spread.x.abs() + margin
            || gap(at.y, view.y, view.bottom()) > self.spread.y.abs() + self.sink.abs() + margin
    }

    fn draw_seeded(&self, canvas: &mut Canvas, at: Point, age: u32, seed: u32) {
        if age >= self.ticks || self.is_out_of_view(canvas, at) {
            return;
        }
        let mut rng = Rng::new(seed.into());
        let [time, earlier] =
            [age, age.saturating_sub(self.trail)].map(|age| age as f32 / self.ticks as f32);
        for speck in 0..self.specks {
            let turn = (f32::from(speck) + rng.range(0.0..0.6)) / f32::from(self.specks);
            let reach = rng.range(0.45..1.0);
            let out = Vec2::from_angle(turn * 360.0) * reach;
            let place = |time: f32| {
                let left = 1.0 - time;
                let out = out * (1.0 - left * left * left);
                let down = out.y * self.spread.y + self.sink * time * time;
                let Point { x, y } = (out.x * self.spread.x, down).into();
                Point::new(at.x.saturating_add(x), at.y.saturating_add(y))
            };
            if self.trail > 0 {
                canvas.line(place(earlier), place(time), self.colours[1]);
            }
            let colour = self.colours[usize::from(time > reach / 2.0)];
            canvas.fill_circle(place(time), (self.radius * (1.0 - time)) as i32, colour);
        }
    }
}

/// The bursts that are under way. There may be 4,096, and a new one then replaces the oldest.
///
/// ```
/// # use nibbit::{Burst, Particles, prelude::*};
/// # let mut image = Image::new(WIDTH, HEIGHT);
/// # let mut screen = image.canvas();
/// let mut particles = Particles::new();
/// particles.add(Burst::SPARKS, (160, 120));
/// particles.update(); // On each tick.
/// particles.draw(&mut screen);
/// ```
#[derive(Clone, Debug)]
pub struct Particles {
    /// The oldest comes first.
    bursts: VecDeque<Started>,
    added: u32,
}

#[derive(Clone, Debug)]
struct Started {
    burst: Burst,
    at: Point,
    age: u32,
    seed: u32,
}

impl Particles {
    /// None yet. It has room for 32 bursts, and allocates only when there are more than ever before.
    pub fn new() -> Self {
        Self { bursts: VecDeque::with_capacity(32), added: 0 }
    }

    /// Starts a burst.
    pub fn add(&mut self, burst: Burst, at: impl Into<Point>) {
        if self.bursts.len() == MOST_BURSTS {
            self.bursts.pop_front();
        }
        self.added = self.added.wrapping_add(1);
        self.bursts.push_back(Started { burst, at: at.into(), age: 0, seed: self.added });
    }

    /// Moves every burst on by a tick.
    pub fn update(&mut self) {
        self.bursts.retain_mut(|started| {
            started.age += 1;
            started.age < started.burst.ticks
        });
    }

    /// Draws every burst, with the newest on top. Those out of view cost almost nothing.
    pub fn draw(&self, canvas: &mut Canvas) {
        for Started { burst, at, age, seed } in &self.bursts {
            burst.draw_seeded(canvas, *at, *age, *seed);
        }
    }
}

impl Default for Particles {
    fn default() -> Self {
        Self::new()
    }
}
