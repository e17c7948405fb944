//! The join screen of Versus, where players take seats and bots fill the rest.

use nibbit::prelude::*;

use crate::change::Change;
use crate::controls::{self, Controls, Prompt};
use crate::effects::Effects;
use crate::rules::{Body, Direction, SEATS};
use crate::sounds::Sounds;
use crate::title::Entry;

/// The arrows that change the number of snakes.
pub const FEWER: Rect = Rect::new(92, 190, 30, 24);
pub const MORE: Rect = Rect::new(198, 190, 30, 24);

/// The ticks between the steps of the snakes on the cards.
pub const MASCOT_TICKS: u32 = 10;

/// Where a seat is shown.
pub fn card(seat: usize) -> Rect {
    Rect::new(7 + 78 * seat as i32, 42, 72, 136)
}

/// Who plays a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seat {
    /// A person, as the player of the same number.
    Human,
    /// The computer.
    Bot,
    /// No one.
    Empty,
}

/// Who plays, and with which keys.
#[derive(Clone, Copy)]
pub struct Seats {
    joined: [bool; SEATS],
    /// The part of the keyboard that each seat has.
    parts: [Option<usize>; SEATS],
    /// How many snakes were asked for.
    wanted: usize,
}

impl Default for Seats {
    fn default() -> Self {
        Self { joined: [false; SEATS], parts: [None; SEATS], wanted: SEATS }
    }
}

impl Seats {
    /// The players of an online match, and no bots.
    pub fn online(players: usize) -> Self {
        Self {
            joined: std::array::from_fn(|seat| seat < players),
            wanted: players,
            ..Self::default()
        }
    }

    /// Gives a bot the snake of each player who has left an online match.
    pub fn replace_leavers(&mut self, input: &InputState) {
        (0..SEATS).for_each(|seat| self.joined[seat] &= !input.player(seat).has_left());
    }

    pub fn humans(self) -> usize {
        self.joined.iter().filter(|&&joined| joined).count()
    }

    pub fn snakes(self) -> usize {
        self.wanted.max(self.humans())
    }

    /// Bots take the first of the free seats.
    pub fn get(self, seat: usize) -> Seat {
        let free_before = self.joined[..seat].iter().filter(|&&joined| !joined).count();
        match self.joined[seat] {
            true => Seat::Human,
            false if free_before < self.snakes() - self.humans() => Seat::Bot,
            false => Seat::Empty,
        }
    }

    /// Whether a seat's player has lost the pad that they joined with.
    pub fn is_unplugged(self, seat: usize, input: &InputState) -> bool {
        self.joined[seat] && self.parts[seat].is_none() && !input.player(seat).has_pad()
    }

    /// Frees the seats of unplugged pads. A pad cannot change seats, so when one arrives in a seat
    /// that someone has joined with keys, that person moves.
    fn follow_pads(&mut self, input: &InputState) {
        for seat in 0..SEATS {
            self.joined[seat] &= !self.is_unplugged(seat, input);
            let is_shared =
                self.joined[seat] && self.parts[seat].is_some() && input.player(seat).has_pad();
            let free =
                (0..SEATS).find(|&other| !self.joined[other] && !input.player(other).has_pad());
            if let Some(free) = free.filter(|_| is_shared) {
                self.joined.swap(seat, free);
                self.parts.swap(seat, free);
            }
        }
    }

    /// Deals the spare parts of the keyboard to the free seats that have no pad. So two people with
    /// pads leave WASD and the arrows to two more.
    fn deal_keys(&mut self, ctx: &mut Context) {
        self.follow_pads(&ctx.input);
        let Self { joined, parts, .. } = *self;
        let mut spare = (0..SEATS)
            .filter(|&part| !(0..SEATS).any(|seat| joined[seat] && parts[seat] == Some(part)));
        for seat in (0..SEATS).filter(|&seat| !joined[seat]) {
            self.parts[seat] = if ctx.input.player(seat).has_pad() { None } else { spare.next() };
        }
        controls::bind_parts(ctx, self.parts);
    }
}

/// The state of the join screen.
#[derive(Clone)]
pub struct Lobby {
    pub seats: Seats,
    pub effects: Effects,
    /// The snake that circles on each card.
    pub mascot: Body,
    /// When each seat last changed hands.
    pub changed: [u32; SEATS],
}

impl Lobby {
    pub fn new(mut seats: Seats, ctx: &mut Context) -> Self {
        seats.deal_keys(ctx);
        Self { seats, effects: Effects::default(), mascot: mascot(0), changed: [0; SEATS] }
    }

    pub fn prompts(&self, controls: Controls) -> [Prompt; 3] {
        let start = if self.seats.humans() == 0 { "join" } else { "play" };
        Prompt::footer([(Button::B, "back"), (Button::Start, start), controls.mute()])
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
        if self.effects.now().is_multiple_of(MASCOT_TICKS) {
            self.mascot = mascot(self.effects.now() / MASCOT_TICKS);
        }
        self.seats.deal_keys(ctx);
        // Keys and the pointer do not say whose they are, so they take the first seat with keys. On a
        // phone that is the one that touch steers.
        let first_with_keys = self.seats.parts.iter().position(Option::is_some).unwrap_or(0);
        if controls.pressed(ctx, Button::B) {
            return Some(Change::Title(Entry::Versus));
        }
        if controls.pressed(ctx, Button::Start) {
            if self.seats.humans() > 0 {
                ctx.audio.play(Effect::Select);
                return Some(Change::Versus(self.seats));
            }
            let presser = (0..SEATS)
                .find(|&seat| ctx.input.player(seat).pad_presses().any(|it| it == Button::Start));
            self.switch(presser.unwrap_or(first_with_keys), ctx, sounds);
        }

        let mut more = isize::from(ctx.input.clicked(MORE)) - isize::from(ctx.input.clicked(FEWER));
        for seat in 0..SEATS {
            let player = ctx.input.player(seat);
            let switches = if self.seats.joined[seat] {
                more += isize::from(player.pressed(Button::Right))
                    - isize::from(player.pressed(Button::Left));
                player.pressed(Button::Down)
            } else {
                [Button::A, Button::Up, Button::Left, Button::Right]
                    .into_iter()
                    .any(|button| player.pressed(button))
            };
            let is_clicked = ctx.input.clicked(card(seat));
            if switches || is_clicked && self.seats.joined[seat] {
                self.switch(seat, ctx, sounds);
            } else if is_clicked && self.seats.humans() == 0 {
                self.switch(first_with_keys, ctx, sounds);
            }
        }
        if more != 0 {
            self.seats.wanted = self.seats.snakes().saturating_add_signed(more).clamp(2, SEATS);
            ctx.audio.play(Effect::Blip);
        }
        None
    }

    /// Joins a seat, or leaves it.
    fn switch(&mut self, seat: usize, ctx: &mut Context, sounds: &Sounds) {
        self.seats.joined[seat] ^= true;
        self.changed[seat] = self.effects.now();
        if self.seats.joined[seat] {
            ctx.audio.play(sounds.call(seat));
            ctx.input.rumble(seat, 0.5, 8);
        } else {
            ctx.audio.play(Effect::Blip);
        }
    }
}

/// A snake that has gone so many steps round the edge of four cells by three.
fn mascot(steps: u32) -> Body {
    use Direction::*;
    const LAP: [Direction; 10] = [Right, Right, Right, Down, Down, Left, Left, Left, Up, Up];
    Body::along(Point::ZERO, 7, LAP.into_iter().cycle().take(10 + steps as usize % 10))
}
