//! The playing scene: buttons go into a [`Run`], and its events come out as sounds and bursts.

use nibbit::prelude::*;

use crate::change::Change;
use crate::controls::{Controls, Prompt, STEERING, way_of};
use crate::effects::{Cause, Effects};
use crate::panels::{self, Pause};
use crate::pilot;
use crate::rules::{Event, Mode, Phase, Run};
use crate::scores::Scores;
use crate::sounds::Sounds;
use crate::title::Entry;

/// How long Worm shows a crash or a cleared round before it goes on.
const INTERLUDE_TICKS: u32 = 100;

/// How many times faster the worm goes while A is held.
const HURRY: u32 = 3;

/// The state of a run on screen.
#[derive(Clone)]
pub struct Play {
    pub run: Run,
    pub effects: Effects,
    pub pause: Pause,
    /// The ticks since the run entered its phase.
    pub phase_ticks: u32,
    best_before: u32,
}

impl Play {
    pub fn new(mode: Mode, best_before: u32, rng: &mut Rng) -> Self {
        let (run, effects) = (Run::new(mode, rng), Effects::default());
        Self { run, effects, pause: Pause::default(), phase_ticks: 0, best_before }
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

    pub fn prompts(&self, controls: Controls) -> impl Iterator<Item = Prompt> + use<> {
        let is_over = matches!(self.run.phase(), Phase::Lost | Phase::Won);
        let result = panels::result_prompts(self.phase_ticks).filter(|_| is_over);
        self.pause.prompts(controls).into_iter().flatten().chain(result.into_iter().flatten())
    }

    pub fn update(
        &mut self,
        ctx: &mut Context,
        sounds: &Sounds,
        controls: Controls,
        scores: &mut Scores,
    ) -> Option<Change> {
        let (mode, phase) = (self.run.mode(), self.run.phase());
        let confirm = controls.pressed(ctx, Button::Start) || controls.pressed(ctx, Button::A);
        let has_panel = self.prompts(controls).next().is_some();
        if has_panel && controls.pressed(ctx, Button::B) {
            return Some(Change::Title(mode.into()));
        }
        if phase == Phase::Playing {
            let arena = self.run.arena();
            self.pause.update(ctx, controls, arena.body().head().y < arena.size().y / 2);
        }
        if self.pause.is_on() {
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
            Phase::Lost | Phase::Won => (has_panel && confirm).then_some(Change::Play(mode)),
        }
    }

    /// What a good player, who wants to play an entry of the menu, presses now.
    pub fn autopilot(&self, entry: Entry) -> Option<Button> {
        let waits = self.run.arena().body().heading().is_none();
        match self.run.phase() {
            _ if Entry::Alone(self.run.mode()) != entry => Some(Button::B),
            _ if self.pause.is_on() => Some(Button::Start),
            // It gives whoever is watching the time to read.
            Phase::Playing if waits && self.phase_ticks < INTERLUDE_TICKS / 2 => None,
            Phase::Playing => pilot::turn(self.run.arena()).map(|way| STEERING[way as usize]),
            _ => (self.phase_ticks >= 2 * INTERLUDE_TICKS).then_some(Button::Start),
        }
    }

    fn play(&mut self, ctx: &mut Context, sounds: &Sounds) {
        ctx.audio.music(sounds.music(self.run.mode()));

        // The presses come in order, so two within one tick make two turns.
        for way in ctx.input.button_presses().filter_map(way_of) {
            if self.run.steer(way) {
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
            Event::Ate(points) => self.effects.start(Cause::Meal(Some(points)), head),
            Event::ExitOpened => self.effects.start(Cause::Exit, arena.exit().unwrap_or(head)),
            Event::ExtraLife => self.effects.start(Cause::ExtraLife, head),
            Event::Stopped(phase) => {
                self.phase_ticks = 0;
                if phase.is_crash() {
                    self.effects.start(Cause::Crash, head);
                }
            }
        }
    }
}
