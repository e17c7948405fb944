//! All that a game can see and touch, apart from the screen.

use crate::assets::ArtPalette;
use crate::{Assets, Audio, Colour, Config, Input, InputState, Palette, Result, Rng, Save};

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
    art: ArtPalette,
    tick: u32,
    fps: u32,
    pub(crate) quitting: bool,
}

impl Context {
    pub(crate) fn new(config: &Config, seed: u64, save: Save) -> Result<Self> {
        config.check()?;
        let assets = config.assets.for_game(config.palette);
        Ok(Self {
            input: InputState::new(config.fps, config.players as usize, config.buttons),
            rng: Rng::new(seed),
            audio: Audio::new(config.fps),
            palette: assets.current_palette(),
            crt: config.crt,
            save: save.reopened(),
            art: assets.art_palette(),
            assets,
            tick: 0,
            fps: config.fps,
            quitting: false,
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

    /// Ends the game after this tick. There is no built-in key that quits.
    #[doc(alias = "exit")]
    pub fn quit(&mut self) {
        self.quitting = true;
    }

    /// Shows the colours of the art that has been loaded since the last call. Once the game is
    /// running, a slot that it has changed itself, as in a fade, is left to it.
    pub(crate) fn follow_art(&mut self, is_running: bool) {
        let Some(shared) = &self.assets.art else { return };
        let before = self.art.palette;
        shared.agree_with(&mut self.art);
        for slot in Colour::ALL {
            let (old, new) = (before.rgb(slot), self.art.palette.rgb(slot));
            if new != old && (!is_running || self.palette.rgb(slot) == old) {
                self.palette.set(slot, new);
            }
        }
    }

    pub(crate) fn begin_tick(&mut self, input: &Input) {
        self.follow_art(true);
        self.input.advance(input);
    }

    pub(crate) fn end_tick(&mut self) {
        self.follow_art(true);
        self.audio.tick();
        self.tick = self.tick.wrapping_add(1);
    }
}
