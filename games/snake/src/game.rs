//! The game as nibbit sees it: one scene at a time, with a fade from each to the next.

use std::rc::Rc;

use nibbit::prelude::*;
use nibbit::{Online, Transition};

use crate::change::Change;
use crate::controls::{self, Controls};
use crate::lobby::{Lobby, Seats};
use crate::play::Play;
use crate::rules::{Mode, Run, SEATS, TICK_RATE};
use crate::scores::Scores;
use crate::sounds::Sounds;
use crate::title::{Entry, Title};
use crate::versus::Versus;
use crate::view::{self, Art, Theme};

/// How long the screen takes to go dark, and to come back.
const FADE_TICKS: u32 = 8;

/// The window's title, the tick rate and the first palette.
pub fn config() -> Config {
    let config =
        Config::new("Snake").id("nibbit-snake").fps(TICK_RATE).palette(Theme::Dusk.palette());
    if cfg!(feature = "online") { config.online(online()) } else { config }
}

/// The rooms of `cargo nibbit server` on this machine, for up to four snakes.
pub fn online() -> Online {
    nibbit::online!("ws://127.0.0.1:8000").seats(SEATS as u32).lobby_at_start(false)
}

/// The whole game. Start it with `nibbit::run_game(snake::config(), Snake::new)`.
#[derive(Clone)]
pub struct Snake {
    // These two never change, so snapshots share them.
    art: Rc<Art>,
    sounds: Rc<Sounds>,
    scores: Scores,
    controls: Controls,
    scene: Scene,
    fade: Transition<Change>,
}

#[derive(Clone)]
enum Scene {
    Title(Title),
    Play(Play),
    Lobby(Lobby),
    Versus(Versus),
}

impl Snake {
    /// The game at its title screen, or at the first round of an online match.
    pub fn new(ctx: &mut Context) -> nibbit::Result<Self> {
        let scene = match ctx.online_players() {
            Some(players) => Scene::Versus(Versus::new(Seats::online(players), &mut ctx.rng)),
            None => Scene::Title(Title::new(Mode::Classic.into(), &mut ctx.rng)),
        };
        Ok(Self {
            art: Rc::new(Art::new()?),
            sounds: Rc::new(Sounds::new()?),
            scores: Scores::load(&ctx.save),
            controls: Controls::new(ctx),
            scene,
            fade: Transition::new(FADE_TICKS),
        })
    }

    /// The run that is on screen, if there is one.
    pub fn run(&self) -> Option<&Run> {
        match &self.scene {
            Scene::Play(play) => Some(&play.run),
            _ => None,
        }
    }

    /// The match that is on screen, if there is one.
    pub fn versus(&self) -> Option<&Versus> {
        match &self.scene {
            Scene::Versus(versus) => Some(versus),
            _ => None,
        }
    }

    /// The best score in a mode.
    pub fn best(&self, mode: Mode) -> u32 {
        self.scores.best(mode)
    }

    /// What a good player presses on the next tick to play a mode: it works the menu, steers, and
    /// starts again a little while after each run ends.
    pub fn autopilot(&self, entry: impl Into<Entry>) -> Input {
        let entry = entry.into();
        let button = match &self.scene {
            _ if self.fade.is_leaving() => None,
            Scene::Title(title) => Some(title.autopilot(entry)),
            Scene::Play(play) => play.autopilot(entry),
            _ if entry != Entry::Versus => Some(Button::B),
            Scene::Lobby(_) => Some(Button::Start),
            Scene::Versus(versus) => return versus.autopilot(),
        };
        button.map_or(Input::default(), Input::tap)
    }

    fn change(&mut self, change: Change, ctx: &mut Context) {
        let (is_online, rng) = (ctx.online_players().is_some(), &mut ctx.rng);
        match (change, &mut self.scene) {
            (Change::Title(entry), scene) => {
                *scene = Scene::Title(Title::new(entry, rng));
                controls::bind_alone(ctx);
            }
            (Change::Play(mode), scene) => {
                *scene = Scene::Play(Play::new(mode, self.scores.best(mode), rng));
            }
            (Change::Lobby(_), _) if is_online => ctx.quit(),
            (Change::Lobby(seats), scene) => *scene = Scene::Lobby(Lobby::new(seats, ctx)),
            (Change::Versus(seats), scene) => *scene = Scene::Versus(Versus::new(seats, rng)),
            (Change::CarryOn, Scene::Play(play)) => play.carry_on(rng),
            (Change::CarryOn, Scene::Versus(versus)) => versus.carry_on(rng),
            (Change::CarryOn, _) => {}
        }
    }

    fn palette(&self) -> Palette {
        let palette = match &self.scene {
            Scene::Title(_) | Scene::Lobby(_) => Theme::Dusk.palette(),
            Scene::Versus(_) => Theme::Cave.palette(),
            Scene::Play(play) => Theme::of(&play.run).palette(),
        };
        palette.fade([0; 3], self.fade.darkness())
    }
}

impl Game for Snake {
    fn update(&mut self, ctx: &mut Context) {
        let (controls, sounds) = (&mut self.controls, &self.sounds);
        match &self.scene {
            Scene::Title(_) => controls.update(ctx, Title::prompts(*controls)),
            Scene::Play(play) => controls.update(ctx, play.prompts(*controls)),
            Scene::Lobby(lobby) => controls.update(ctx, lobby.prompts(*controls)),
            Scene::Versus(versus) => controls.update(ctx, versus.prompts(*controls)),
        }
        if let Some(change) = self.fade.update() {
            self.change(change, ctx);
        } else if !self.fade.is_leaving() {
            let change = match &mut self.scene {
                Scene::Title(title) => title.update(ctx, sounds, *controls),
                Scene::Play(play) => play.update(ctx, sounds, *controls, &mut self.scores),
                Scene::Lobby(lobby) => lobby.update(ctx, sounds, *controls),
                Scene::Versus(versus) => versus.update(ctx, sounds, *controls),
            };
            controls.was_interrupted = false;
            change.into_iter().for_each(|change| self.fade.start(change));
        }
        ctx.palette = self.palette();
    }

    fn draw(&self, screen: &mut Canvas) {
        let Self { art, scores, controls, .. } = self;
        match &self.scene {
            Scene::Title(title) => view::title(screen, art, title, scores, *controls),
            Scene::Play(play) => view::play(screen, art, play, scores, *controls),
            Scene::Lobby(lobby) => view::lobby(screen, art, lobby, *controls),
            Scene::Versus(versus) => view::versus(screen, art, versus, *controls),
        }
    }

    fn snapshot(&self) -> Option<Self> {
        Some(self.clone())
    }
}
