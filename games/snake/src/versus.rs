//! The Versus scene: a match of [`Bout`]s, until one snake has won enough of them.

use nibbit::prelude::*;

use crate::change::Change;
use crate::controls::{Controls, Prompt, STEERING, way_of};
use crate::effects::{Cause, Effects};
use crate::lobby::{Seat, Seats};
use crate::panels::{self, Pause};
use crate::pilot;
use crate::rules::{Bout, News, SEATS};
use crate::sounds::Sounds;

/// How many rounds win a match.
pub const ROUNDS_TO_WIN: u32 = 3;

/// How long each of "3", "2" and "1" shows.
pub const COUNT_TICKS: u32 = 40;

/// How long before the start a turn counts, for those who jump the gun.
const EARLY_TICKS: u32 = 15;

/// How long the end of a round shows.
const INTERLUDE_TICKS: u32 = 130;

/// How long a pause ignores B, so that a thumb which slips off the dash button cannot end a match.
const SLIP_TICKS: u32 = 20;

/// How many times faster a round goes once only bots are left in it.
const BOTS_ONLY_SPEED: u32 = 4;

/// How far a match has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// The snakes wait in their corners.
    Countdown,
    /// They move.
    Playing,
    /// This seat has won the round, or no one has.
    RoundOver(Option<usize>),
    /// This seat has won the match.
    MatchOver(usize),
}

/// The state of a match on screen.
#[derive(Clone)]
pub struct Versus {
    /// The round that is being played.
    pub bout: Bout,
    /// How far the match has got.
    pub stage: Stage,
    /// How many rounds each seat has won.
    pub wins: [u32; SEATS],
    pub(crate) seats: Seats,
    pub(crate) round: usize,
    /// The ticks since the stage began.
    pub(crate) stage_ticks: u32,
    pub(crate) effects: Effects,
    pub(crate) pause: Pause,
    paused_ticks: u32,
    /// How many players have lost their pads.
    unplugged: usize,
}

impl Versus {
    pub(crate) fn new(seats: Seats, rng: &mut Rng) -> Self {
        Self::at_round(seats, 0, [0; SEATS], rng)
    }

    pub(crate) fn carry_on(&mut self, rng: &mut Rng) {
        *self = Self::at_round(self.seats, self.round + 1, self.wins, rng);
    }

    fn at_round(seats: Seats, round: usize, wins: [u32; SEATS], rng: &mut Rng) -> Self {
        let taken: Vec<usize> = (0..SEATS).filter(|&seat| seats.get(seat) != Seat::Empty).collect();
        let (bout, effects, pause) =
            (Bout::new(&taken, round, rng), Effects::default(), Pause::default());
        Self {
            bout,
            stage: Stage::Countdown,
            wins,
            seats,
            round,
            stage_ticks: 0,
            effects,
            pause,
            paused_ticks: 0,
            unplugged: 0,
        }
    }

    /// Who plays a seat.
    pub fn seat(&self, seat: usize) -> Seat {
        self.seats.get(seat)
    }

    pub(crate) fn prompts(&self, controls: Controls) -> impl Iterator<Item = Prompt> + use<> {
        let result = panels::result_prompts(self.stage_ticks)
            .filter(|_| matches!(self.stage, Stage::MatchOver(_)));
        self.pause.prompts(controls).into_iter().flatten().chain(result.into_iter().flatten())
    }

    pub(crate) fn update(
        &mut self,
        ctx: &mut Context,
        sounds: &Sounds,
        mut controls: Controls,
    ) -> Option<Change> {
        let has_panel = self.prompts(controls).next().is_some();
        if has_panel && controls.pressed(ctx, Button::B) {
            let is_a_slip = self.pause.is_on() && self.paused_ticks < SLIP_TICKS;
            return (!is_a_slip).then_some(Change::Lobby(self.seats));
        }
        self.seats.replace_leavers(&ctx.input);
        let unplugged =
            self.humans().filter(|&seat| self.seats.is_unplugged(seat, &ctx.input)).count();
        controls.was_interrupted |= unplugged > std::mem::replace(&mut self.unplugged, unplugged);
        if !matches!(self.stage, Stage::MatchOver(_)) && ctx.online_players().is_none() {
            self.pause.update(ctx, controls, true);
        }
        if self.pause.is_on() {
            self.paused_ticks = self.paused_ticks.saturating_add(1);
            return None;
        }
        self.paused_ticks = 0;

        self.effects.tick();
        self.stage_ticks = self.stage_ticks.saturating_add(1);
        match self.stage {
            Stage::Countdown => self.count_down(ctx, sounds),
            Stage::Playing => self.play(ctx, sounds),
            Stage::RoundOver(_) if self.stage_ticks >= INTERLUDE_TICKS => {
                return Some(Change::CarryOn);
            }
            // A is not enough here, because someone is always still dashing.
            Stage::MatchOver(_) if has_panel && controls.pressed(ctx, Button::Start) => {
                return Some(Change::Versus(self.seats));
            }
            Stage::RoundOver(_) | Stage::MatchOver(_) => self.bout.tick(&mut ctx.rng, drop),
        }
        None
    }

    /// What good players press now, in every seat that a person has.
    pub(crate) fn autopilot(&self) -> Input {
        if self.pause.is_on()
            || matches!(self.stage, Stage::MatchOver(_)) && self.stage_ticks > 2 * INTERLUDE_TICKS
        {
            return Input::tap(Button::Start.for_player(self.humans().next().unwrap_or(0)));
        }
        let mut input = Input::default();
        for seat in self.humans().filter(|_| self.stage == Stage::Playing) {
            if let Some((way, dashes)) = pilot::plan(&self.bout, seat) {
                input = input.and_tap(STEERING[way as usize].for_player(seat));
                input = if dashes { input.and_tap(Button::A.for_player(seat)) } else { input };
            }
        }
        input
    }

    fn humans(&self) -> impl Iterator<Item = usize> + use<> {
        let seats = self.seats;
        (0..SEATS).filter(move |&seat| seats.get(seat) == Seat::Human)
    }

    fn enter(&mut self, stage: Stage) {
        (self.stage, self.stage_ticks) = (stage, 0);
    }

    fn count_down(&mut self, ctx: &mut Context, sounds: &Sounds) {
        ctx.audio.stop_music();
        let left = 3 * COUNT_TICKS + 1 - self.stage_ticks;
        if left.is_multiple_of(COUNT_TICKS) {
            ctx.audio.play(sounds.count(left == 0));
        }
        if left < EARLY_TICKS {
            self.listen(ctx, sounds);
        }
        if left == 0 {
            self.enter(Stage::Playing);
        }
    }

    fn listen(&mut self, ctx: &mut Context, sounds: &Sounds) {
        for seat in self.humans() {
            let player = ctx.input.player(seat);
            for way in player.button_presses().filter_map(way_of) {
                if self.bout.steer(seat, way) {
                    ctx.audio.play(sounds.turn(way));
                }
            }
            if player.pressed(Button::A) || self.bout.is_on_the_beat() && player.held(Button::A) {
                self.bout.dash(seat);
            }
        }
    }

    fn play(&mut self, ctx: &mut Context, sounds: &Sounds) {
        ctx.audio.music(sounds.versus());
        self.listen(ctx, sounds);
        let is_anyone_in = self.bout.survivors().any(|rival| self.seat(rival.seat) == Seat::Human);
        for _ in 0..if is_anyone_in { 1 } else { BOTS_ONLY_SPEED } {
            for seat in (0..SEATS).filter(|&seat| self.seats.get(seat) == Seat::Bot) {
                pilot::drive(&mut self.bout, seat);
            }
            // Each snake can eat, dash and crash on one tick, and the walls can close.
            let (mut happened, mut count) = ([None; 3 * SEATS + 1], 0);
            self.bout.tick(&mut ctx.rng, |news| {
                happened[count] = Some(news);
                count += 1;
            });
            happened.into_iter().flatten().for_each(|news| self.show(news, ctx, sounds));
        }
        if self.bout.is_over() {
            let winner = self.bout.survivors().next().map(|rival| rival.seat);
            winner.into_iter().for_each(|seat| self.wins[seat] += 1);
            let champion = winner.filter(|&seat| self.wins[seat] == ROUNDS_TO_WIN);
            self.enter(champion.map_or(Stage::RoundOver(winner), Stage::MatchOver));
            sounds.end_round(winner, champion.is_some(), &mut ctx.audio);
        }
    }

    fn show(&mut self, news: News, ctx: &mut Context, sounds: &Sounds) {
        sounds.report(news, &mut ctx.audio);
        let (seat, burst, strength, ticks) = match news {
            News::Ate(seat) => (seat, Some(Cause::Meal(None)), 0.2, 4),
            News::Dashed(seat) => (seat, None, 0.3, 8),
            News::Crashed(seat) => (seat, Some(Cause::Crash), 1.0, 24),
            News::WallsClosed => {
                return self.humans().for_each(|seat| ctx.input.rumble(seat, 0.4, 6));
            }
        };
        if self.seat(seat) == Seat::Human {
            ctx.input.rumble(seat, strength, ticks);
        }
        if let Some((burst, rival)) =
            burst.zip(self.bout.rivals().iter().find(|rival| rival.seat == seat))
        {
            self.effects.start(burst, rival.body.head());
        }
    }
}
