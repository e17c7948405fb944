//! The function keys: F1 to F7 for developers, and F8 and F9 for captures.

use std::mem;
use std::time::Duration;

use super::{AnyGame, KeyCapture, Platform, Session};
use crate::tools::replay::Bookmark;
use crate::{Config, Error, Key, Result};

/// Slow motion runs one tick in this many.
const SLOWNESS: u32 = 4;

/// In a pause, a press of the rewind key that is no longer than this goes back one tick.
const TAP: Duration = Duration::from_millis(300);

#[derive(Clone, Copy, PartialEq)]
enum Tool {
    Overlay,
    Pause,
    Step,
    Slow,
    Rewind,
    SaveState,
    LoadState,
    Png,
    Gif,
}

const KEYS: [(Key, Tool, &str); 9] = [
    (Key::F1, Tool::Overlay, "overlay"),
    (Key::F2, Tool::Pause, "pause"),
    (Key::F3, Tool::Step, "step"),
    (Key::F4, Tool::Slow, "slow"),
    (Key::F5, Tool::Rewind, "rewind"),
    (Key::F6, Tool::SaveState, "save state"),
    (Key::F7, Tool::LoadState, "load state"),
    (Key::F8, Tool::Png, "PNG"),
    (Key::F9, Tool::Gif, "GIF"),
];

/// Each key, and what it does.
pub(super) fn help() -> impl Iterator<Item = (Key, &'static str)> {
    KEYS.into_iter().map(|(key, _, help)| (key, help))
}

#[derive(Default)]
pub(super) struct Tools {
    developer: bool,
    captures: bool,
    /// The presses that the next frame acts on.
    pressed: Vec<Tool>,
    pub overlay: bool,
    paused: bool,
    /// In slow motion, the ticks of real time since the game's last.
    slow: Option<u32>,
    rewind_held: bool,
    rewind: Option<Rewind>,
    bookmark: Option<Bookmark<AnyGame>>,
}

/// A rewind goes by the clock, so that it keeps its speed where each step back is slow.
struct Rewind {
    began: Duration,
    from: u32,
}

impl Tools {
    pub fn new(config: &Config) -> Self {
        Self { developer: config.developer_keys, captures: config.capture_keys, ..Self::default() }
    }

    /// Returns whether the key is one of ours.
    pub fn key(&mut self, key: Key, down: bool, repeat: bool) -> bool {
        let Some(&(_, tool, _)) = KEYS.iter().find(|&&(ours, ..)| ours == key) else {
            return false;
        };
        let is_on =
            if matches!(tool, Tool::Png | Tool::Gif) { self.captures } else { self.developer };
        if !is_on {
            return false;
        }
        if down && (!repeat || tool == Tool::Step) {
            self.pressed.push(tool);
        }
        if tool == Tool::Rewind && !repeat {
            self.rewind_held = down;
        }
        true
    }

    pub fn let_go(&mut self) {
        self.rewind_held = false;
    }

    pub fn forget_presses(&mut self) {
        self.pressed.clear();
    }

    pub fn outdate(&mut self) {
        self.bookmark.iter_mut().for_each(Bookmark::outdate);
    }

    pub fn is_slow(&self) -> bool {
        self.slow.is_some() && !self.paused
    }

    /// How time is passing, unless as usual.
    pub fn mode(&self) -> Option<&'static str> {
        let modes = [
            (self.rewind.is_some(), "REWIND"),
            (self.paused, "PAUSED"),
            (self.slow.is_some(), "SLOW"),
        ];
        modes.into_iter().find_map(|(on, mode)| on.then_some(mode))
    }
}

impl Session {
    /// Acts on the keys, and returns how many of the ticks that are due should run.
    pub(super) fn use_tools(
        &mut self,
        due: u32,
        now: Duration,
        platform: &mut impl Platform,
    ) -> u32 {
        if !self.tools.rewind_held {
            self.tools.rewind = None;
        }
        let pressed = mem::take(&mut self.tools.pressed);
        for &tool in &pressed {
            if let Err(error) = self.use_tool(tool, now, platform) {
                self.complain(&error, platform);
            }
        }
        if let Some(Rewind { began, from }) = self.tools.rewind {
            let held =
                (now - began).saturating_sub(if self.tools.paused { TAP } else { Duration::ZERO });
            let ticks = held.as_secs_f64() * f64::from(self.timeline.config().fps);
            let gently = self.tools.paused || self.tools.slow.is_some();
            let back = libm::round(ticks) as u32 / if gently { SLOWNESS } else { 1 };
            match self.timeline.rewind_to(from.saturating_sub(back + 1)) {
                Ok(()) => self.jumped(platform),
                Err(error) => {
                    self.tools.rewind = None;
                    self.complain(&error, platform);
                }
            }
            // Presses made meanwhile belong to no tick.
            _ = self.latch.take();
            return 0;
        }
        match &mut self.tools.slow {
            _ if self.tools.paused => pressed.iter().filter(|&&it| it == Tool::Step).count() as u32,
            Some(waited) => {
                let owed = *waited + due;
                *waited = owed % SLOWNESS;
                owed / SLOWNESS
            }
            None => due,
        }
    }

    /// Acts on the keys in the lobby or in a match, whose time is not this machine's to change.
    #[cfg(any(test, feature = "online"))]
    pub(super) fn use_tools_online(
        &mut self,
        palette: crate::Palette,
        platform: &mut impl Platform,
    ) {
        (self.tools.paused, self.tools.slow, self.tools.rewind) = (false, None, None);
        for tool in mem::take(&mut self.tools.pressed) {
            match tool {
                Tool::Png => platform.save_capture(KeyCapture::Png(self.screen.clone(), palette)),
                Tool::Overlay | Tool::Gif => _ = self.use_tool(tool, platform.now(), platform),
                _ => self.notify("Time cannot be changed online"),
            }
        }
    }

    fn use_tool(&mut self, tool: Tool, now: Duration, platform: &mut impl Platform) -> Result<()> {
        let (tools, console) = (&mut self.tools, self.timeline.console());
        match tool {
            Tool::Overlay => tools.overlay ^= true,
            Tool::Pause => tools.paused ^= true,
            Tool::Step => tools.paused = true,
            Tool::Slow => tools.slow = tools.slow.is_none().then_some(0),
            Tool::Rewind => tools.rewind = Some(Rewind { began: now, from: console.tick() }),
            Tool::SaveState => {
                tools.bookmark = Some(self.timeline.bookmark());
                self.notify("State saved");
            }
            Tool::LoadState => {
                let missing = || Error::new("there is no state to load; F6 saves one");
                self.timeline.return_to(tools.bookmark.as_ref().ok_or_else(missing)?)?;
                self.jumped(platform);
                self.notify("State loaded");
            }
            Tool::Png => {
                let mut screen = self.screen.clone();
                console.draw_for(&self.devices, &mut screen);
                platform.save_capture(KeyCapture::Png(screen, console.context().palette));
            }
            Tool::Gif => {
                platform.save_capture(KeyCapture::Gif(self.history.clip()));
                self.notify("Making a GIF");
            }
        }
        Ok(())
    }
}
