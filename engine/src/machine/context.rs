//! All that a game can see and touch, apart from the screen.

use std::sync::Arc;

use super::art::{FollowArt, Moment};
use crate::assets::ArtPalette;
use crate::devices::input::PLAYERS;
use crate::{Assets, Audio, Bindings, Config, Input, InputState, Palette, Result, Rng, Save};

/// The volumes of music and of effects, and each player's bindings.
pub(crate) type Settings = ([f32; 2], [Bindings; PLAYERS]);

/// The machine around a game. Its parts are fields, so they can be borrowed at the same time.
#[derive(Clone)]
pub struct Context {
    /// Keys, buttons, the mouse and pads.
    pub input: InputState,
    /// The seeded random generator.
    pub rng: Rng,
    /// The sound chip.
    pub audio: Audio,
    /// What the 16 colours look like. It may change on any tick.
    ///
    /// In a game that chose no palette, the colours of new art arrive here when `new` or `update`
    /// returns. [`Assets::current_palette`] has them at once.
    pub palette: Palette,
    /// Whether the game asks for the look of a picture tube. It may change on any tick. The player's
    /// F10 overrides it until it next changes, and the game cannot see that. Captures are never filtered.
    pub crt: bool,
    /// Values that persist between runs.
    pub save: Save,
    /// The files of [`Config::assets`].
    pub assets: Assets,
    /// The state of the palette that follows the art, as of this machine's tick.
    pub(super) art: ArtPalette,
    follow_art: Option<FollowArt>,
    /// The game's own settings, and what a page of options last made of them.
    pub(crate) overridden: Option<Arc<[Settings; 2]>>,
    tick: u32,
    fps: u32,
    pub(crate) quitting: bool,
    /// Whether the game has asked for the lobby on this tick.
    pub(crate) wants_lobby: bool,
}

impl Context {
    pub(crate) fn new(config: &Config, seed: u64, save: Save) -> Result<Self> {
        config.check()?;
        let mut assets = config.assets.clone();
        assets.palette = config.palette.or(assets.palette);
        Ok(Self {
            input: InputState::new(config.fps, config.players as usize, config.buttons),
            rng: Rng::new(seed),
            audio: Audio::new(config.fps),
            palette: assets.palette.unwrap_or_default(),
            crt: config.crt,
            save: save.reopened(),
            art: ArtPalette::default(),
            follow_art: config.follow_art,
            assets,
            overridden: None,
            tick: 0,
            fps: config.fps,
            quitting: false,
            wants_lobby: false,
        })
    }

    /// How many ticks came before this one: 0 on the first.
    #[inline]
    pub fn tick(&self) -> u32 {
        self.tick
    }

    /// Ticks a second, as set by [`Config::fps`]. It does not depend on the machine's speed.
    #[inline]
    pub fn fps(&self) -> u32 {
        self.fps
    }

    /// Ends the game after this tick. There is no built-in key that quits. In an online match, it ends
    /// the match for everyone, and they go back to the lobby.
    #[doc(alias = "exit")]
    pub fn quit(&mut self) {
        self.quitting = true;
    }

    /// Shows the lobby of [`Config::online`] after this tick. The game waits until the player comes
    /// back from it. In a match, a replay or a test, nothing happens.
    pub fn open_lobby(&mut self) {
        self.wants_lobby = true;
    }

    /// How many players began this online match, or `None` if the game is played on one machine.
    /// A match is built by the game's `new`, which can ask this to skip its title.
    pub fn online_players(&self) -> Option<usize> {
        self.input.online.map(usize::from)
    }

    pub(super) fn follow_art(&mut self, moment: Moment) {
        if let Some(follow) = self.follow_art {
            follow(self, moment);
        }
    }

    pub(crate) fn begin_tick(&mut self, input: &Input) {
        self.follow_art(Moment::AroundTick);
        self.input.advance(input);
        self.wants_lobby = false;
    }

    pub(crate) fn end_tick(&mut self) {
        self.follow_art(Moment::AroundTick);
        self.audio.tick();
        self.tick = self.tick.wrapping_add(1);
    }
}
