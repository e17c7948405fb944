//! The title scene: a menu of modes, in front of a snake that plays by itself.

use nibbit::Menu;
use nibbit::prelude::*;

use crate::change::Change;
use crate::controls::{Controls, Prompt};
use crate::effects::{Cause, Effects};
use crate::lobby::Seats;
use crate::pilot;
use crate::rules::{Arena, Body, Cells, Growth, Mode, Pace, Step};
use crate::sounds::Sounds;

/// The length at which the snake behind the menu stops growing, so that it can play for ever.
const DEMO_LENGTH: u32 = 22;

/// The cells under the logo and the menu. The snake goes round them, where it can be seen.
const HIDDEN: [Rect; 2] = [Rect::new(3, 1, 14, 3), Rect::new(5, 6, 10, 6)];

/// The menu, from the top down.
const ROWS: &[Entry] = if cfg!(feature = "online") {
    &[Entry::ALL[0], Entry::ALL[1], Entry::ALL[2], Entry::Versus, Entry::Online]
} else {
    &Entry::ALL
};

/// Where the menu is.
pub const MENU: Rect = Rect::new(82, 131 - 9 * ROWS.len() as i32, 156, 22 + 19 * ROWS.len() as i32);

/// A row of the menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    /// A mode for one player.
    Alone(Mode),
    /// Two to four snakes on one board.
    Versus,
    /// The same between machines, with the `online` feature.
    Online,
}

impl Entry {
    /// Those that are played on one machine.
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
            Self::Online => Mode::ALL.len() + 1,
        }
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
    pub menu: Menu<Entry>,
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
        let rows =
            ["CLASSIC", "WORM", "GLIDE", "VERSUS", "ONLINE"].into_iter().zip(ROWS.iter().copied());
        let mut menu = Menu::new(rows).row_size((148, 19)).centred_on(MENU.centre() - (0, 7));
        menu.select(choice);
        Self { menu, demo, effects: Effects::default() }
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

        // Left and Right move through the menu too, as does a click on the prompt for Down.
        let next = ctx.input.pressed(Button::Right) || controls.clicked == Some(Button::Down);
        if next || ctx.input.pressed(Button::Left) {
            let places = if next { 1 } else { ROWS.len() - 1 };
            self.menu.select(ROWS[(self.choice().index() + places) % ROWS.len()]);
            ctx.audio.play(Effect::Blip);
        }
        let prompted = (controls.clicked == Some(Button::Start)).then(|| self.choice());
        match self.menu.update(ctx).or(prompted)? {
            Entry::Alone(mode) => Some(Change::Play(mode)),
            Entry::Versus => Some(Change::Lobby(Seats::default())),
            Entry::Online => {
                ctx.open_lobby();
                None
            }
        }
    }

    pub fn choice(&self) -> Entry {
        self.menu.selected().unwrap_or(Entry::Versus)
    }

    /// The next press on the way to an entry.
    pub fn autopilot(&self, entry: Entry) -> Button {
        if self.choice() == entry { Button::Start } else { Button::Down }
    }

    fn play_demo(&mut self, rng: &mut Rng) {
        if let Some(way) = pilot::turn(&self.demo) {
            self.demo.steer(way);
        }
        match self.demo.tick() {
            Some(Step::Ate) => {
                let body = self.demo.body();
                self.effects.start(Cause::Meal(None), body.head());
                let grown = body.full_length() >= DEMO_LENGTH;
                self.demo.serve(if grown { Growth::Now(0) } else { Growth::AtTail }, rng);
            }
            Some(Step::Crashed) => self.demo = Self::new(self.choice(), rng).demo,
            _ => {}
        }
    }
}
