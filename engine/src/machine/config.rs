//! What is fixed about a game before it starts.

use std::path::PathBuf;
use std::sync::Arc;

use super::art::{self, FollowArt};
use crate::devices::input::PLAYERS;
use crate::{Assets, Button, Error, Online, Palette, Result};

const MAX_FPS: u32 = 240;
const MAX_SCALE: u32 = 16;

/// A game's name, rate, files and window. A `&str` converts to a `Config` with that title.
///
/// ```
/// # use nibbit::{Config, Palette};
/// let config = Config::new("Hop").fps(60).palette(Palette::SWEETIE_16);
/// ```
#[derive(Clone, Debug)]
#[must_use]
#[cfg_attr(
    any(not(feature = "window"), target_arch = "wasm32"),
    allow(dead_code, reason = "each host reads only its own settings")
)]
pub struct Config {
    pub(crate) title: String,
    pub(crate) id: String,
    pub(crate) former_id: Option<String>,
    pub(crate) fps: u32,
    pub(crate) palette: Option<Palette>,
    pub(crate) assets: Assets,
    pub(crate) follow_art: Option<FollowArt>,
    pub(crate) scale: Option<u32>,
    pub(crate) fullscreen: bool,
    pub(crate) crt: bool,
    pub(crate) crt_key: bool,
    pub(crate) hide_pointer: bool,
    pub(crate) players: u32,
    /// The bits of the buttons that the game uses.
    pub(crate) buttons: u16,
    pub(crate) sticks: u32,
    pub(crate) touch_buttons: bool,
    pub(crate) show_fps: bool,
    pub(crate) developer_keys: bool,
    pub(crate) capture_keys: bool,
    pub(crate) record: Option<PathBuf>,
    pub(crate) replay: Option<PathBuf>,
    pub(crate) online: Option<Arc<Online>>,
    /// Whether the game is a main callback, which can be built only once.
    pub(crate) is_callback: bool,
}

impl Config {
    /// A game with this window title, at 30 ticks a second.
    pub fn new(title: impl Into<String>) -> Self {
        let title = title.into();
        Self {
            id: title.clone(),
            former_id: None,
            title,
            fps: 30,
            palette: None,
            assets: Assets::default(),
            follow_art: None,
            scale: None,
            fullscreen: false,
            crt: false,
            crt_key: true,
            hide_pointer: false,
            players: 1,
            buttons: Button::X.bit() - 1,
            sticks: 0,
            touch_buttons: true,
            show_fps: false,
            developer_keys: cfg!(debug_assertions),
            capture_keys: true,
            record: None,
            replay: None,
            online: None,
            is_callback: false,
        }
    }

    /// The name under which saves and replays are kept. It defaults to the title. Once it is set,
    /// the title can change without affecting them.
    pub fn id(self, id: impl Into<String>) -> Self {
        // `cargo nibbit web` looks for these words to tell whether a game has chosen an id.
        std::hint::black_box("nibbit: the game has an id");
        Self { id: id.into(), ..self }
    }

    /// The id that an earlier release of the game had, or its title if it had no id. A player who
    /// has no save under the current id gets the save from the former one, and replays that were
    /// made under it still play.
    pub fn former_id(self, id: impl Into<String>) -> Self {
        Self { former_id: Some(id.into()), ..self }
    }

    /// Ticks a second, from 1 to 240. The game refuses to start at any other rate.
    pub fn fps(self, fps: u32) -> Self {
        Self { fps, ..self }
    }

    /// The palette that the game starts with, and that its art is matched to. Without one, the
    /// palette takes the colours of the art that the game loads.
    ///
    /// Give it an [`arranged`](Palette::arranged) one if names such as `Colour::WHITE`, which the
    /// kit's menus use, should suit their colours.
    pub fn palette(self, palette: Palette) -> Self {
        Self { palette: Some(palette), ..self }
    }

    /// The files that `ctx.assets` loads, usually from [`assets!`](crate::assets!).
    pub fn assets(self, assets: Assets) -> Self {
        Self { assets, follow_art: Some(art::follow), ..self }
    }

    /// The window's initial size, as a multiple of 320x240 from 1 to 16. By default, the window
    /// takes up to three quarters of the display.
    pub fn scale(self, scale: u32) -> Self {
        Self { scale: Some(scale), ..self }
    }

    /// Whether the game starts in fullscreen. Alt+Enter switches either way.
    pub fn fullscreen(self, fullscreen: bool) -> Self {
        Self { fullscreen, ..self }
    }

    /// Whether the game starts with the look of a picture tube. [`Context::crt`](crate::Context::crt)
    /// changes that later.
    #[doc(alias = "scanlines")]
    pub fn crt(self, crt: bool) -> Self {
        Self { crt, ..self }
    }

    /// Whether the player can switch the look of a picture tube with F10, as they can by default.
    /// When this is off, the game gets that key.
    pub fn crt_key(self, crt_key: bool) -> Self {
        Self { crt_key, ..self }
    }

    /// Whether the system's pointer is hidden over the window, for a game that draws its own.
    #[doc(alias = "cursor")]
    pub fn hide_pointer(self, hide_pointer: bool) -> Self {
        Self { hide_pointer, ..self }
    }

    /// How many players share the keyboard, from 1 to 4. Player 0 gets the keys around WASD, player 1
    /// those around the arrows, player 2 IJKL and player 3 the number pad. Each player also has a pad,
    /// whatever the number is.
    pub fn players(self, players: u32) -> Self {
        Self { players, ..self }
    }

    /// Lets the game be played between machines, with settings from [`online!`](crate::online!).
    /// It needs nibbit's `online` feature and a [`Game::snapshot`](crate::Game::snapshot).
    #[doc(alias = "netplay")]
    pub fn online(self, online: Online) -> Self {
        Self { online: Some(Arc::new(online)), ..self }
    }

    /// The buttons that the game uses, which a touch screen shows beside the d-pad. By default they
    /// are A, B, Start and Select.
    pub fn buttons(self, buttons: &[Button]) -> Self {
        Self {
            buttons: buttons
                .iter()
                .chain(&Button::ALL[..4])
                .fold(0, |bits, button| bits | button.bit()),
            ..self
        }
    }

    /// How many sticks a touch screen shows, from 0 to 2. The first takes the place of the d-pad, and
    /// the second gives [`aim`](crate::Player::aim).
    pub fn sticks(self, sticks: u32) -> Self {
        Self { sticks, ..self }
    }

    /// Whether a browser on a touch screen shows a d-pad and buttons, as it does by default. Turn them
    /// off in a game that is played with the pointer alone.
    pub fn touch_buttons(mut self, touch_buttons: bool) -> Self {
        self.touch_buttons = touch_buttons;
        self
    }

    /// Whether the measured frame rate is shown in a corner of the window. The game cannot read the
    /// figure, and captures and replays do not contain it.
    pub fn show_fps(self, show_fps: bool) -> Self {
        Self { show_fps, ..self }
    }

    /// Whether F1 to F7 pause, step, slow and rewind the game. They are on by default in debug
    /// builds.
    pub fn developer_keys(self, developer_keys: bool) -> Self {
        Self { developer_keys, ..self }
    }

    /// Whether F8 and F9 save a picture and an animation of the game, as they do by default. When
    /// they are off, the game gets those keys.
    pub fn capture_keys(self, capture_keys: bool) -> Self {
        Self { capture_keys, ..self }
    }

    /// Records the run to a replay file, as `NIBBIT_RECORD` does.
    pub fn record(self, file: impl Into<PathBuf>) -> Self {
        Self { record: Some(file.into()), ..self }
    }

    /// Plays a replay file, as `NIBBIT_REPLAY` does.
    pub fn replay(self, file: impl Into<PathBuf>) -> Self {
        Self { replay: Some(file.into()), ..self }
    }

    /// The most players in an online match.
    pub(crate) fn seats(&self) -> u8 {
        self.online.as_ref().and_then(|online| online.seats).unwrap_or(self.players.max(2)) as u8
    }

    /// Refuses settings that are out of range.
    pub(crate) fn check(&self) -> Result<()> {
        let ranges = [
            ("fps", self.fps, 1, MAX_FPS),
            ("scale", self.scale.unwrap_or(1), 1, MAX_SCALE),
            ("players", self.players, 1, PLAYERS as u32),
            ("sticks", self.sticks, 0, 2),
        ];
        match ranges.into_iter().find(|&(_, value, min, max)| !(min..=max).contains(&value)) {
            Some((name, value, min, max)) => {
                Err(Error::new(format!("Config::{name} takes {min} to {max}, not {value}")))
            }
            None if cfg!(any(feature = "online", not(target_arch = "wasm32"))) => {
                self.online.as_deref().map_or(Ok(()), Online::check)
            }
            // A page that cannot play online does not carry the check.
            None => Ok(()),
        }
    }
}

impl From<&str> for Config {
    fn from(title: &str) -> Self {
        Self::new(title)
    }
}

impl From<String> for Config {
    fn from(title: String) -> Self {
        Self::new(title)
    }
}

impl From<&Config> for Config {
    fn from(config: &Config) -> Self {
        config.clone()
    }
}
