//! The title scene: a menu of modes, in front of a snake that plays by itself.

use nibbit::prelude::*;

use crate::change::Change;
use crate::effects::{Burst, Effects};
use crate::pilot;
use crate::rules::{Arena, Body, Cells, Growth, Mode, Pace, Step};
use crate::sounds::Sounds;

/// The length at which the snake behind the menu stops growing, so that it can play for ever.
const DEMO_LENGTH: u32 = 22;

/// The cells under the logo and the menu. The snake goes round them, where it can be seen.
const HIDDEN: [Rect; 2] = [Rect::new(3, 1, 14, 3), Rect::new(5, 6, 10, 6)];

/// The state of the title screen.
#[derive(Clone)]
pub struct Title {
    pub choice: Mode,
    pub demo: Arena,
    pub effects: Effects,
}

impl Title {
    pub fn new(choice: Mode, rng: &mut Rng) -> Self {
        // The last row of the screen is left to the help.
        let size = Point::new(20, 14);
        let is_seen = |&cell: &Point| !HIDDEN.iter().any(|rect| rect.contains(cell));
        let floor = Cells::filled(size).iter().filter(is_seen).collect();
        let body = Body::stretched(Point::new(0, 13), 5);
        let mut demo = Arena::new(size, floor, body, Pace::ticks(8));
        demo.serve(Growth::AtTail, rng);
        Self { choice, demo, effects: Effects::default() }
    }

    pub fn update(&mut self, ctx: &mut Context, sounds: &Sounds) -> Option<Change> {
        ctx.audio.music(&sounds.title);
        ctx.audio.music_paused = false;
        self.effects.tick();
        self.play_demo(&mut ctx.rng);

        for button in ctx.input.button_presses() {
            let places = match button {
                Button::Down | Button::Right => 1,
                Button::Up | Button::Left => Mode::ALL.len() - 1,
                Button::Start | Button::A => {
                    ctx.audio.play(Effect::Select);
                    return Some(Change::Play(self.choice));
                }
                _ => continue,
            };
            self.choice = Mode::ALL[(self.choice as usize + places) % Mode::ALL.len()];
            ctx.audio.play(Effect::Blip);
        }
        None
    }

    /// The next press on the way to playing a mode.
    pub fn autopilot(&self, mode: Mode) -> Button {
        if self.choice == mode { Button::Start } else { Button::Down }
    }

    fn play_demo(&mut self, rng: &mut Rng) {
        if let Some(way) = pilot::turn(&self.demo) {
            self.demo.steer(way);
        }
        match self.demo.tick() {
            Some(Step::Ate) => {
                let body = self.demo.body();
                self.effects.start(Burst::Meal(None), body.head());
                let grown = body.full_length() >= DEMO_LENGTH;
                self.demo.serve(if grown { Growth::Now(0) } else { Growth::AtTail }, rng);
            }
            Some(Step::Crashed) => self.demo = Self::new(self.choice, rng).demo,
            _ => {}
        }
    }
}
