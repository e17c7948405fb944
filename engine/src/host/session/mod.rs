//! A game in play: its timer, input, recording, developer tools and overlay.
//!
//! A platform passes events in, calls [`Session::frame`] when a tick is due, and shows
//! [`Session::output`]. Nothing here reads a clock, a disk or a window, so tests need none.

pub(super) mod latch;
#[cfg(test)]
mod latch_tests;
mod meter;
#[cfg(any(test, feature = "online"))]
pub(super) mod online;
#[cfg(not(any(test, feature = "online")))]
#[path = "offline.rs"]
mod online;
pub(super) mod output;
mod overlay;
mod reload;
pub(super) mod rumble;
pub(super) mod saves;
#[cfg(test)]
mod tests;
mod tools;
pub(super) mod viewport;

use std::fmt::Display;
use std::time::Duration;

use super::AnyGame;
use crate::machine::labels::Devices;
use crate::machine::timer::Timer;
use crate::tools::capture::{Clip, History};
use crate::tools::replay::Playback;
use crate::{Audio, Console, Error, HEIGHT, Image, Key, Palette, Replay, Result, Timeline, WIDTH};
use latch::Latch;
use meter::{FrameMeter, Stage};
use output::switch::FilterSwitch;
use overlay::Overlay;
use reload::Reloading;
use rumble::Rumbles;
use saves::{Question, Request, Saves, Storage};
use tools::Tools;

/// What a session needs from the world.
pub(crate) trait Platform {
    /// The time since any fixed moment.
    fn now(&self) -> Duration;

    /// A tick has been played. An error is shown, and the game goes on.
    fn ticked(&mut self, timeline: &Timeline<AnyGame>) -> Result<()>;

    /// A frame's ticks are over, and it is about to be drawn.
    fn sound(&mut self, audio: &Audio);

    /// Shakes a player's pad for a moment, at a strength from 0 to 1. A strength of 0 stops it.
    fn rumble(&mut self, player: usize, strength: f32);

    /// Gives the player a file, without making the frame wait.
    fn save_capture(&mut self, capture: KeyCapture);

    /// Writes a line where a developer will look for it.
    fn log(&mut self, message: &dyn Display);
}

/// What a capture key asks for, not yet encoded.
pub(crate) enum KeyCapture {
    Png(Image, Palette),
    Gif(Clip),
    /// The file of a match that has gone out of step.
    #[cfg(any(test, feature = "online"))]
    Replay(Vec<u8>),
}

pub(crate) struct Session {
    timeline: Timeline<AnyGame>,
    /// The replay that gives the input, until it ends and the player takes over.
    playback: Option<Playback>,
    reloading: Option<Reloading>,
    saves: Option<Saves>,
    /// While there is one, the game waits.
    question: Option<Question>,
    /// While its lobby or its match is shown, the game waits too.
    remote: online::Remote,
    latch: Latch,
    pub devices: Devices,
    rumbles: Rumbles,
    timer: Timer,
    tools: Tools,
    history: History,
    meter: FrameMeter,
    overlay: Overlay,
    filter: FilterSwitch,
    /// The game's own picture.
    screen: Image,
    /// The first error in a frame.
    failure: Option<Error>,
}

impl Session {
    pub fn new(
        timeline: Timeline<AnyGame>,
        playback: Option<Playback>,
        storage: Option<Box<dyn Storage>>,
    ) -> Self {
        let config = timeline.config();
        Self {
            playback,
            reloading: None,
            saves: storage
                .map(|storage| Saves::new(storage, timeline.replay().start.save.reopened())),
            question: None,
            remote: online::Remote::default(),
            latch: Latch::new(),
            devices: Devices::new(),
            rumbles: Rumbles::default(),
            timer: Timer::new(config.fps),
            tools: Tools::new(config),
            history: History::new(config.fps),
            meter: FrameMeter::default(),
            overlay: Overlay::new(config.show_fps),
            filter: FilterSwitch::default(),
            screen: Image::new(WIDTH, HEIGHT),
            failure: None,
            timeline,
        }
    }

    pub fn timeline(&self) -> &Timeline<AnyGame> {
        &self.timeline
    }

    pub fn console(&self) -> &Console<AnyGame> {
        self.timeline.console()
    }

    /// Whether a phone should offer its keyboard.
    #[cfg(target_arch = "wasm32")]
    pub fn wants_text(&self) -> bool {
        self.remote.wants_text().unwrap_or_else(|| self.console().context().input.wants_text())
    }

    /// Takes all events but those of [`key`](Self::key) and [`focus`](Self::focus).
    pub fn latch(&mut self) -> &mut Latch {
        &mut self.latch
    }

    /// A key went down, repeated or came up. The capture and developer keys never reach the game.
    pub fn key(&mut self, key: Key, down: bool, repeat: bool) {
        let is_ours = self.filter_key(key, down && !repeat) || self.tools.key(key, down, repeat);
        if !is_ours && !repeat {
            self.latch.set(key, down);
        }
    }

    pub fn focus(&mut self, focused: bool) {
        self.latch.focus(focused);
        self.tools.let_go();
        if focused {
            self.request_of_storage(Request::Check);
        }
    }

    /// Runs the ticks that are due, and draws. Returns whether there is a picture to present.
    pub fn frame(&mut self, platform: &mut impl Platform) -> bool {
        let start = platform.now();
        let due = self.timer.advance(start);
        if due == 0 {
            return false;
        }
        self.follow_storage(start, platform);
        if self.online_frame(due, start, platform) {
            return true;
        }
        self.ask(start, platform);
        if let Some(question) = &self.question {
            question.draw(&mut self.screen.canvas());
            self.overlay.compose(
                &self.screen,
                self.timeline.console(),
                &Palette::DEFAULT,
                &self.tools,
                &self.meter,
                start,
            );
            return true;
        }
        self.go_on_reloading(platform);
        let before = self.console().tick();
        for _ in 0..self.use_tools(due, start, platform) {
            if self.console().has_quit() {
                break;
            }
            let outcomes = [self.tick(), platform.ticked(&self.timeline)];
            outcomes
                .into_iter()
                .filter_map(Result::err)
                .for_each(|error| self.fail(error, platform));
            if self.follow_wish_for_lobby() {
                return false;
            }
        }
        platform.sound(&self.timeline.console().context().audio);
        let updated = platform.now();
        let console = self.timeline.console();
        let is_live = console.tick() > before && self.playback.is_none();
        self.rumbles.follow(is_live.then_some(&console.context().input), start, platform);
        console.draw_for(&self.devices, &mut self.screen);
        self.filter.follow(console.context().crt);
        let drawn = platform.now();

        if console.tick() != before || self.tools.is_slow() {
            self.history.push(&self.screen, &console.context().palette, due);
        }
        self.meter.frame(start);
        self.meter.add(Stage::Update, updated - start);
        self.meter.add(Stage::Draw, drawn - updated);
        self.overlay.compose(
            &self.screen,
            console,
            &console.context().palette,
            &self.tools,
            &self.meter,
            start,
        );
        true
    }

    /// Runs one tick, whatever the time. It fails on the tick where a replay first diverges.
    pub fn tick(&mut self) -> Result<()> {
        let live = self.latch.take();
        let recorded = self.playback.as_mut().and_then(Playback::next_input);
        if recorded.is_none() && self.playback.take().is_some() {
            self.notify("The replay has ended");
        }
        self.with_saves(|session| session.timeline.step(recorded.unwrap_or(live)));
        if recorded.is_none() {
            self.devices.follow(&self.timeline.console().context().input);
        }
        self.playback.as_mut().map_or(Ok(()), |playback| playback.check(self.timeline.console()))
    }

    /// The last frame, with any overlay.
    fn picture(&self) -> (&Image, &Palette) {
        let palette = match (self.remote.palette(), &self.question) {
            (Some(palette), _) => palette,
            (None, Some(_)) => &Palette::DEFAULT,
            (None, None) => &self.console().context().palette,
        };
        (self.overlay.picture().unwrap_or(&self.screen), palette)
    }

    /// Notes how long a frame took to present.
    pub fn presented(&mut self, time: Duration) {
        self.meter.add(Stage::Present, time);
    }

    /// Shows a message for a few seconds.
    pub fn notify(&mut self, message: impl Display) {
        self.overlay.notify(message.to_string());
    }

    fn jumped(&mut self, platform: &mut impl Platform) {
        let console = self.timeline.console();
        self.playback.iter_mut().for_each(|playback| playback.seek(console.tick()));
        self.stop_saving(platform);
    }

    /// Shows an error, and keeps the first as the outcome of the run.
    fn fail(&mut self, error: Error, platform: &mut impl Platform) {
        self.complain(&error, platform);
        self.failure.get_or_insert(error);
    }

    fn complain(&mut self, error: &Error, platform: &mut impl Platform) {
        platform.log(error);
        self.notify(error);
    }

    /// Shows a message that no lesser one replaces.
    fn warn_player(&mut self, message: impl Display, platform: &mut impl Platform) {
        platform.log(&message);
        self.overlay.warn(message.to_string());
    }
}

/// A browser decides by itself when frames come, and records nothing.
#[cfg_attr(target_arch = "wasm32", allow(dead_code, reason = "only a desktop calls these"))]
impl Session {
    /// When the next frame is due.
    pub fn deadline(&self) -> Duration {
        self.timer.deadline()
    }

    /// Fails if, in any frame, a replay has diverged or the platform has failed to take a tick.
    pub fn outcome(&self) -> Result<()> {
        self.failure.clone().map_or(Ok(()), Err)
    }

    /// The online match that is being played, or else the player's own game.
    pub fn running(&self) -> &Timeline<AnyGame> {
        self.remote.timeline().unwrap_or(&self.timeline)
    }

    /// The run that leads to the game on the screen, which reproduces a panic in it.
    pub fn replay_as_shown(&self) -> Replay {
        self.remote.replay_as_shown().unwrap_or_else(|| self.timeline.replay().clone())
    }

    /// Whether the lobby or an online match is shown.
    pub fn is_online(&self) -> bool {
        self.remote.palette().is_some()
    }

    /// Ends the replay with the hash of the last picture.
    pub fn finish(&mut self) {
        self.remote.timeline_mut().unwrap_or(&mut self.timeline).note_picture();
    }
}
