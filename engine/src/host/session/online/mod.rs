//! Matches between machines.
//!
//! The player's own game waits while the `lobby` is open or a match is in `play`. In the lobby they
//! host or join a `room`. A match builds the game again, from a shared seed and with nothing saved.
//! Its `group` of players exchange their input through `rollback`, which drives a `simulation`.
//!
//! Nothing here opens a socket. A platform gives each connection as a `link`, so tests need none.

mod group;
mod link;
mod lobby;
mod notes;
mod packets;
mod play;
mod rollback;
mod room;
pub(crate) mod rooms;
mod simulation;
#[cfg(test)]
mod tests;

use std::mem;
use std::time::Duration;

use twox_hash::XxHash64;

use super::meter::Stage;
use super::{AnyGame, Platform, Session};
use crate::{Palette, Replay, Result, Timeline};
pub(crate) use link::{Channel, Inbox, Link, Messages, Network};
use lobby::{Lobby, Outcome};
use play::Match;

/// How long a match's connection stays open after its end.
const PARTING: Duration = Duration::from_secs(3);

/// All that a session has for online play.
#[derive(Default)]
pub(super) struct Remote {
    network: Option<Network>,
    scene: Scene,
    /// The connection of a match that has ended, and when to close it.
    parting: Option<(Box<dyn Link>, Duration)>,
}

#[derive(Default)]
enum Scene {
    #[default]
    OwnGame,
    Lobby(Box<Lobby>),
    Match(Box<Match>),
}

impl Remote {
    /// The palette of the lobby or of the match, if one of them is shown.
    pub fn palette(&self) -> Option<&Palette> {
        match &self.scene {
            Scene::OwnGame => None,
            Scene::Lobby(_) => Some(&Palette::DEFAULT),
            Scene::Match(play) => Some(&play.group.simulation.shown.context().palette),
        }
    }

    /// Whether the lobby wants text, if it or a match is shown.
    #[cfg(target_arch = "wasm32")]
    pub fn wants_text(&self) -> Option<bool> {
        let wants_text = matches!(&self.scene, Scene::Lobby(lobby) if lobby.ctx.input.wants_text());
        self.palette().map(|_| wants_text)
    }

    /// The confirmed ticks of the match that is being played.
    pub fn timeline(&self) -> Option<&Timeline<AnyGame>> {
        let Scene::Match(play) = &self.scene else { return None };
        Some(&play.group.simulation.confirmed)
    }

    /// The ticks that lead to what that match shows.
    pub fn replay_as_shown(&self) -> Option<Replay> {
        let Scene::Match(play) = &self.scene else { return None };
        Some(play.group.simulation.replay_as_shown())
    }

    pub fn timeline_mut(&mut self) -> Option<&mut Timeline<AnyGame>> {
        let Scene::Match(play) = &mut self.scene else { return None };
        Some(&mut play.group.simulation.confirmed)
    }
}

impl Session {
    /// Gives the game a network, and opens the lobby if the game or the player has asked for that.
    pub fn go_online(&mut self, mut network: Network) -> Result<()> {
        self.console().check_snapshot()?;
        if self.playback.is_none() {
            let invitation = network.invitation.take();
            if network.online.lobby_at_start || invitation.is_some() {
                let lobby = self.new_lobby(&network).invited(invitation.as_deref(), &network);
                self.remote.scene = Scene::Lobby(Box::new(lobby));
            }
            self.remote.network = Some(network);
        }
        Ok(())
    }

    /// Opens the lobby if the last tick has asked for it. Returns whether it is open.
    pub(super) fn follow_wish_for_lobby(&mut self) -> bool {
        let wants_lobby = self.console().context().wants_lobby;
        let Some(network) = self.remote.network.as_ref().filter(|_| wants_lobby) else {
            return false;
        };
        self.remote.scene = Scene::Lobby(Box::new(self.new_lobby(network)));
        self.latch.ignore_held();
        true
    }

    /// Runs and draws a frame of the lobby or of a match. Returns false if the player's own game is on.
    pub(super) fn online_frame(
        &mut self,
        due: u32,
        now: Duration,
        platform: &mut impl Platform,
    ) -> bool {
        self.remote.parting.take_if(|(_, end)| now >= *end);
        let Some(palette) = self.remote.palette().copied() else { return false };
        let Some(network) = self.remote.network.take() else { return false };
        self.use_tools_online(palette, platform);
        self.play_match(due, platform);
        let scene = mem::take(&mut self.remote.scene);
        let kind = mem::discriminant(&scene);
        self.remote.scene = self.advance(scene, due, &network, platform);
        self.remote.network = Some(network);
        if mem::discriminant(&self.remote.scene) != kind {
            self.latch.ignore_held();
        }
        let updated = platform.now();

        let (console, input) = match &self.remote.scene {
            Scene::OwnGame => return false,
            Scene::Lobby(lobby) => {
                platform.sound(&lobby.ctx.audio);
                lobby.draw(&mut self.screen.canvas().at_tick(lobby.ctx.tick()));
                (self.timeline.console(), None)
            }
            Scene::Match(play) => {
                let simulation = &play.group.simulation;
                platform.sound(simulation.heard.audio());
                simulation.shown.draw_with(&self.devices, &play.controls, &mut self.screen);
                (&simulation.shown, Some(&play.controls))
            }
        };
        let palette = self.remote.palette().unwrap_or(&palette);
        self.rumbles.follow(input, now, platform);
        self.filter.follow(console.context().crt);
        self.history.push(&self.screen, palette, due);
        self.meter.frame(now);
        self.meter.add(Stage::Update, updated - now);
        self.meter.add(Stage::Draw, platform.now() - updated);
        self.overlay.compose(&self.screen, console, palette, &self.tools, &self.meter, now);
        true
    }

    fn advance(
        &mut self,
        scene: Scene,
        due: u32,
        network: &Network,
        platform: &mut impl Platform,
    ) -> Scene {
        let message = match scene {
            Scene::OwnGame => return scene,
            Scene::Lobby(mut lobby) => {
                let mut log = |message: &str| platform.log(&message);
                match (0..due).find_map(|_| lobby.update(&self.latch.take(), network, &mut log)) {
                    None => return Scene::Lobby(lobby),
                    Some(Outcome::Closed) => return Scene::OwnGame,
                    Some(Outcome::Started(party)) => match self.begin_match(party, platform) {
                        Ok(play) => return Scene::Match(Box::new(play)),
                        Err(error) => Some(format!("The match cannot start: {error}")),
                    },
                }
            }
            Scene::Match(play) if play.group.ending.is_none() => return Scene::Match(play),
            Scene::Match(play) => {
                let (link, message) = self.end_match(*play, platform);
                self.remote.parting = Some((link, platform.now() + PARTING));
                message
            }
        };
        let mut lobby = self.new_lobby(network);
        lobby.let_presses_pass();
        message.into_iter().for_each(|message| lobby.tell(message, &mut |it| platform.log(&it)));
        Scene::Lobby(Box::new(lobby))
    }

    fn new_lobby(&self, network: &Network) -> Lobby {
        let config = self.timeline.config();
        let (engine, assets) = (env!("CARGO_PKG_VERSION"), config.assets.fingerprint());
        let facts = format!("{engine} {} {} {} {assets}", config.id, config.fps, config.seats());
        let build = XxHash64::oneshot(network.online.source, facts.as_bytes());
        Lobby::new(config, build, &self.console().context().audio)
    }
}
