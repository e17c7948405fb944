//! A match as the player at this machine has it: their controls, their view and the way out.

use std::fmt::Display;

use super::Scene;
use super::group::{Ending, Group};
use super::link::Link;
use super::room::Party;
use super::simulation::Simulation;
use crate::devices::input::{Controller, PLAYERS};
use crate::host::session::{KeyCapture, Platform, Session};
use crate::{Button, InputState, Key, Result};

pub(super) struct Match {
    pub group: Group,
    seat: usize,
    /// This machine's keys and pads, with the bindings of the player's own game.
    pub controls: InputState,
    /// For how many ticks the player has held the way out.
    leaving: u32,
}

impl Session {
    pub(super) fn begin_match(
        &mut self,
        party: Party,
        platform: &mut impl Platform,
    ) -> Result<Match> {
        let (players, seat) = (party.members.len(), party.own_seat);
        let confirmed = self.timeline.for_match(party.seed, players as u8)?;
        let own = self.console().context();
        let (simulation, controls) = (Simulation::new(confirmed, &own.audio), own.input.clone());
        self.devices.local_player = Some(seat);
        let player = seat + 1;
        self.announce(
            format_args!("You are player {player} of {players}. Hold Esc to leave."),
            platform,
        );
        Ok(Match { group: Group::new(party, simulation), seat, controls, leaving: 0 })
    }

    /// Runs the ticks that are due in a match, if there is one. The match stays in its place, where the
    /// report of a panic finds it.
    pub(super) fn play_match(&mut self, due: u32, platform: &mut impl Platform) {
        let Scene::Match(play) = &mut self.remote.scene else { return };
        let Match { group, controls, leaving, seat } = &mut **play;
        let (seats, mut errors) = (group.seats(), Vec::new());
        let mut read = || {
            controls.advance(&self.latch.take());
            self.devices.follow(controls);
            Controller::of(controls)
        };
        group.frame(due, &mut read, &mut |timeline| errors.extend(platform.ticked(timeline).err()));

        let fps = self.timeline.config().fps;
        let is_held = self.latch.is_down(Key::Escape)
            || controls.held(Button::Start) && controls.held(Button::Select);
        *leaving = if is_held { *leaving + due } else { 0 };
        if *leaving > fps {
            group.end(Ending::Left);
        }
        self.overlay.status = match (*leaving > fps / 3, group.stalled > fps / 2) {
            (true, _) => Some("Keep holding to leave the match"),
            (_, true) => Some("Waiting for the other players"),
            _ => None,
        };

        // Any of this machine's pads may be the one in the player's hands.
        let rumble = group.simulation.shown.context().input.player(*seat).rumbling();
        let rumble = if group.stalled == 0 { rumble } else { 0.0 };
        (0..PLAYERS).for_each(|pad| controls.rumble(pad, rumble, 1));

        let still: Vec<usize> = group.seats().collect();
        for seat in seats.filter(|seat| !still.contains(seat)) {
            self.announce(format_args!("Player {} has left.", seat + 1), platform);
        }
        errors.into_iter().for_each(|error| self.fail(error, platform));
    }

    /// Completes a match's replay and reports on it. Returns its connection, and anything that the
    /// player must be told.
    pub(super) fn end_match(
        &mut self,
        play: Match,
        platform: &mut impl Platform,
    ) -> (Box<dyn Link>, Option<String>) {
        let Match { mut group, .. } = play;
        (self.devices.local_player, self.overlay.status) = (None, None);
        let (ticks, hash) = (group.simulation.ticks(), group.simulation.confirmed_hash());
        let timeline = &mut group.simulation.confirmed;
        timeline.note_picture();
        timeline.context_mut().quit();
        platform.ticked(timeline).unwrap_or_else(|error| self.fail(error, platform));

        let figures = &group.figures;
        let rate = figures.bytes_sent * u64::from(timeline.config().fps);
        platform.log(&format_args!(
            "the match ended at tick {ticks} with hash {hash:04x}: {} ticks stalled, {} in the longest \
             stall, {} rollbacks, {} bytes a second sent",
            figures.stalled,
            figures.longest_stall,
            figures.rollbacks,
            rate / u64::from(figures.ticks.max(1)),
        ));
        let message = match group.ending {
            Some(Ending::Desync(ticks)) => {
                platform.save_capture(KeyCapture::Replay(timeline.replay().to_bytes()));
                Some(format!(
                    "The players' games were out of step by tick {ticks}, so the match has ended. That \
                     is a fault in the game. Each player has been given a replay that shows it."
                ))
            }
            Some(Ending::Dropped) => Some(
                "Your game or your network stopped for too long, and the others went on.".into(),
            ),
            _ => None,
        };
        (group.into_link(), message)
    }

    fn announce(&mut self, message: impl Display, platform: &mut impl Platform) {
        platform.log(&message);
        self.notify(message);
    }
}
