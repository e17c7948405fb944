//! The playing scene: buttons go into a [`Run`], and its events come out as sounds and bursts.

use nibbit::prelude::*;

use crate::change::Change;
use crate::effects::{Burst, Effects};
use crate::pilot;
use crate::rules::{Direction, Event, Mode, Phase, Run};
use crate::scores::Scores;
use crate::sounds::Sounds;

/// The buttons that steer, in the order of [`Direction::ALL`].
const STEERING: [Button; 4] = [Button::Right, Button::Down, Button::Left, Button::Up];

/// How long Worm shows a crash or a cleared round before it goes on.
const INTERLUDE_TICKS: u32 = 100;

/// How many times faster the worm goes while A is held.
const HURRY: u32 = 3;

/// The state of a run on screen.
#[derive(Clone)]
pub struct Play {
    pub run: Run,
    pub effects: Effects,
    pub paused: bool,
    /// The ticks since the run entered its phase.
    pub phase_ticks: u32,
    best_before: u32,
    had_focus: bool,
}

impl Play {
    pub fn new(mode: Mode, best_before: u32, rng: &mut Rng) -> Self {
        let (run, effects) = (Run::new(mode, rng), Effects::default());
        Self { run, effects, paused: false, phase_ticks: 0, best_before, had_focus: true }
    }

    /// Whether this run has beaten all earlier ones.
    pub fn is_record(&self) -> bool {
        self.run.score() > self.best_before
    }

    pub fn carry_on(&mut self, rng: &mut Rng) {
        self.run.carry_on(rng);
        self.effects = Effects::default();
        self.phase_ticks = 0;
    }

    pub fn update(
        &mut self,
        ctx: &mut Context,
        sounds: &Sounds,
        scores: &mut Scores,
    ) -> Option<Change> {
        let (mode, phase) = (self.run.mode(), self.run.phase());
        let confirm = ctx.input.pressed(Button::Start) || ctx.input.pressed(Button::A);
        let is_over = matches!(phase, Phase::Lost | Phase::Won);
        if (self.paused || is_over) && ctx.input.pressed(Button::B) {
            return Some(Change::Title(mode));
        }
        if phase == Phase::Playing {
            self.watch_for_pause(ctx);
        }
        if self.paused {
            return None;
        }

        self.effects.tick();
        self.phase_ticks = self.phase_ticks.saturating_add(1);
        match phase {
            Phase::Playing => {
                self.play(ctx, sounds);
                scores.record(mode, self.run.score(), &mut ctx.save);
                None
            }
            Phase::Crashed | Phase::Cleared => {
                (confirm || self.phase_ticks >= INTERLUDE_TICKS).then_some(Change::CarryOn)
            }
            Phase::Lost | Phase::Won => confirm.then_some(Change::Play(mode)),
        }
    }

    /// What a good player, who wants to play a mode, presses now.
    pub fn autopilot(&self, mode: Mode) -> Option<Button> {
        let waits = self.run.arena().body().heading().is_none();
        match self.run.phase() {
            _ if self.run.mode() != mode => Some(Button::B),
            _ if self.paused => Some(Button::Start),
            // It gives whoever is watching the time to read.
            Phase::Playing if waits && self.phase_ticks < INTERLUDE_TICKS / 2 => None,
            Phase::Playing => pilot::turn(self.run.arena()).map(|way| STEERING[way as usize]),
            _ => (self.phase_ticks >= 2 * INTERLUDE_TICKS).then_some(Button::Start),
        }
    }

    fn watch_for_pause(&mut self, ctx: &mut Context) {
        let lost_focus = self.had_focus && !ctx.input.focused();
        self.had_focus = ctx.input.focused();
        let other = if self.paused { Button::A } else { Button::B };
        if ctx.input.pressed(Button::Start) || ctx.input.pressed(other) {
            self.paused = !self.paused;
            ctx.audio.play(Effect::Blip);
        }
        self.paused |= lost_focus;
        ctx.audio.music_paused = self.paused;
    }

    fn play(&mut self, ctx: &mut Context, sounds: &Sounds) {
        ctx.audio.music(sounds.music(self.run.mode()));

        // The presses come in order, so two within one tick make two turns.
        for button in ctx.input.button_presses() {
            let way = STEERING.iter().position(|&steers| steers == button);
            if let Some(way) = way.map(|index| Direction::ALL[index])
                && self.run.steer(way)
            {
                ctx.audio.play(sounds.turn(way));
            }
        }

        let hurries = self.run.mode() == Mode::Worm && ctx.input.held(Button::A);
        for _ in 0..if hurries { HURRY } else { 1 } {
            for event in self.run.tick(&mut ctx.rng) {
                self.show(event);
                sounds.announce(event, self.run.score(), &mut ctx.audio);
            }
        }
    }

    fn show(&mut self, event: Event) {
        let arena = self.run.arena();
        let head = arena.body().head();
        match event {
            Event::Ate(points) => self.effects.start(Burst::Meal(Some(points)), head),
            Event::ExitOpened => self.effects.start(Burst::Exit, arena.exit().unwrap_or(head)),
            Event::ExtraLife => self.effects.start(Burst::ExtraLife, head),
            Event::Stopped(phase) => {
                self.phase_ticks = 0;
                if phase.is_crash() {
                    self.effects.start(Burst::Crash, head);
                }
            }
        }
    }
}
