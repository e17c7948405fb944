//! The title scene: a menu of modes, in front of a snake that plays by itself.

use nibbit::prelude::*;

use crate::change::Change;
use crate::controls::{Controls, Prompt};
use crate::effects::{Burst, Effects};
use crate::lobby::Seats;
use crate::pilot;
use crate::rules::{Arena, Body, Cells, Growth, Mode, Pace, Step};
use crate::sounds::Sounds;

/// The length at which the snake behind the menu stops growing, so that it can play for ever.
const DEMO_LENGTH: u32 = 22;

/// The cells under the logo and the menu. The snake goes round them, where it can be seen.
const HIDDEN: [Rect; 2] = [Rect::new(3, 1, 14, 3), Rect::new(5, 6, 10, 6)];

/// Where the menu is.
pub const MENU: Rect = Rect::new(82, 95, 156, 98);

/// A row of the menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    /// A mode for one player.
    Alone(Mode),
    /// Two to four snakes on one board.
    Versus,
}

impl Entry {
    /// From the top of the menu down.
    pub const ALL: [Self; 4] = [
        Self::Alone(Mode::Classic),
        Self::Alone(Mode::Worm),
        Self::Alone(Mode::Glide),
        Self::Versus,
    ];

    pub(crate) fn index(self) -> usize {
        match self {
            Self::Alone(mode) => mode as usize,
            Self::Versus => Mode::ALL.len(),
        }
    }

    /// Where it is on the screen.
    pub fn row(self) -> Rect {
        Rect::new(MENU.x + 4, MENU.y + 4 + 19 * self.index() as i32, MENU.width - 8, 19)
    }
}

impl From<Mode> for Entry {
    fn from(mode: Mode) -> Self {
        Self::Alone(mode)
    }
}

/// The state of the title screen.
#[derive(Clone)]
pub struct Title {
    pub choice: Entry,
    pub demo: Arena,
    pub effects: Effects,
}

impl Title {
    pub fn new(choice: Entry, rng: &mut Rng) -> Self {
        // The last row of the screen is left to the help.
        let size = Point::new(20, 14);
        let is_seen = |&cell: &Point| !HIDDEN.iter().any(|rect| rect.contains(cell));
        let floor = Cells::filled(size).iter().filter(is_seen).collect();
        let body = Body::stretched(Point::new(0, 13), 5);
        let mut demo = Arena::new(size, floor, body, Pace::ticks(8));
        demo.serve(Growth::AtTail, rng);
        Self { choice, demo, effects: Effects::default() }
    }

    pub fn prompts(controls: Controls) -> [Prompt; 3] {
        Prompt::footer([(Button::Down, "choose"), (Button::Start, "play"), controls.mute()])
    }

    pub fn update(
        &mut self,
        ctx: &mut Context,
        sounds: &Sounds,
        controls: Controls,
    ) -> Option<Change> {
        ctx.audio.music(&sounds.title);
        ctx.audio.music_paused = false;
        self.effects.tick();
        self.play_demo(&mut ctx.rng);

        let before = self.choice;
        let moves = [(Button::Down, 1), (Button::Right, 1), (Button::Up, 3), (Button::Left, 3)];
        for (_, places) in moves.into_iter().filter(|&(button, _)| controls.pressed(ctx, button)) {
            self.choice = Entry::ALL[(self.choice.index() + places) % Entry::ALL.len()];
        }
        let pointed = Entry::ALL.into_iter().find(|entry| entry.row().contains(controls.pointer));
        let is_clicked = pointed.is_some_and(|entry| ctx.input.clicked(entry.row()));
        self.choice =
            pointed.filter(|_| controls.has_pointer_moved || is_clicked).unwrap_or(self.choice);

        if is_clicked || controls.pressed(ctx, Button::Start) || controls.pressed(ctx, Button::A) {
            ctx.audio.play(Effect::Select);
            return Some(match self.choice {
                Entry::Alone(mode) => Change::Play(mode),
                Entry::Versus => Change::Lobby(Seats::default()),
            });
        }
        if self.choice != before {
            ctx.audio.play(Effect::Blip);
        }
        None
    }

    /// The next press on the way to an entry.
    pub fn autopilot(&self, entry: Entry) -> Button {
        if self.choice == entry { Button::Start } else { Button::Down }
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
