//! The browser host: a session that a page drives.
//!
//! The page, in `page/`, is plain JavaScript that `cargo nibbit web` joins to the game. It calls
//! the functions in `entry_points`, and the game calls those in `page_calls`. Only numbers and bytes pass
//! between them, so a build needs no tool but the compiler, and a page always fits its engine.

#[expect(unsafe_code, reason = "the page finds functions by their unmangled names")]
mod entry_points;
#[cfg(feature = "online")]
#[expect(unsafe_code, reason = "the page's functions are foreign")]
pub(super) mod online;
#[expect(unsafe_code, reason = "the page's functions are foreign")]
mod page_calls;
mod storage;

use std::cell::RefCell;
use std::convert::identity;
use std::fmt::Display;
use std::time::Duration;

use super::AnyGame;
use super::session::output::{self, Painter};
use super::session::rumble::RUMBLE_TIME;
use super::session::viewport::Viewport;
use super::session::{KeyCapture, Platform, Session};
use crate::devices::audio::Levels;
use crate::tools::replay::{Builder, Keep, Start};
use crate::{Audio, Config, Error, HEIGHT, Point, Replay, Result, Synth, Timeline, WIDTH};
use storage::BrowserStorage;

const RGBA_BYTES: usize = (WIDTH * HEIGHT * 4) as usize;

thread_local! {
    /// The game, which outlives `main`.
    static HOST: RefCell<Option<Host>> = const { RefCell::new(None) };
}

/// Builds the game and returns at once, because a page may not block. An error is also shown.
pub(super) fn launch(config: Config, new: Builder<AnyGame>) -> Result<()> {
    let host = Host::new(config, new).inspect_err(|error| page_calls::fail(&error.to_string()))?;
    let config = host.session.timeline().config();
    page_calls::open(config);
    HOST.set(Some(host));
    Ok(())
}

struct Host {
    session: Session,
    tab: BrowserTab,
    viewport: Viewport,
    pointer: Point,
    painter: Painter,
    pixels: Vec<u32>,
}

impl Host {
    fn new(config: Config, new: Builder<AnyGame>) -> Result<Self> {
        if HOST.with(|host| host.try_borrow().map_or(true, |host| host.is_some())) {
            return Err(Error::new("a page can run only one game"));
        }
        super::launch::check(&config)?;
        let keep = if config.developer_keys { Keep::Checkpoints } else { Keep::Nothing };
        let (storage, save) = BrowserStorage::open(&config);
        let past = Replay::new(Start::new(&config, page_calls::seed(), save));
        #[cfg(feature = "online")]
        let network = config.online.as_deref().map(online::network);
        let timeline = Timeline::resume(config, past, keep, new)?;
        #[cfg_attr(not(feature = "online"), expect(unused_mut))]
        let mut session = Session::new(timeline, None, Some(Box::new(storage)));
        #[cfg(feature = "online")]
        network.map_or(Ok(()), |network| session.go_online(network))?;
        Ok(Self {
            session,
            tab: BrowserTab::default(),
            viewport: Viewport::new(0, 0),
            pointer: Point::ZERO,
            painter: Painter::new(output::rgba),
            pixels: Vec::new(),
        })
    }

    fn frame(&mut self) {
        if self.session.frame(&mut self.tab) {
            let (start, frame) = (self.tab.now(), self.session.output(self.viewport));
            let scale = self.painter.paint_whole(&frame, &mut self.pixels);
            page_calls::present(bytemuck::cast_slice(&self.pixels), scale);
            self.session.presented(self.tab.now() - start);
        }
    }
}

/// A browser tab's clock, storage, speaker and downloads.
#[derive(Default)]
struct BrowserTab {
    /// There is none until the player's first gesture lets the page make sound.
    synth: Option<Synth>,
    frames: Vec<Levels>,
}

impl BrowserTab {
    /// Plays `count` frames, and then those that would follow if the game changed nothing.
    fn play(&mut self, count: usize, forecast: usize) {
        let Some(synth) = &mut self.synth else { return };
        self.frames.resize(count + forecast, [0.0; 2]);
        let (certain, likely) = self.frames.split_at_mut(count);
        synth.fill(certain, identity);
        synth.clone().fill(likely, identity);
        page_calls::play(self.frames.as_flattened());
    }
}

impl Platform for BrowserTab {
    fn now(&self) -> Duration {
        Duration::from_secs_f64(page_calls::seconds())
    }

    fn ticked(&mut self, _: &Timeline<AnyGame>) -> Result<()> {
        Ok(())
    }

    fn sound(&mut self, audio: &Audio) {
        if let Some(synth) = &mut self.synth {
            synth.listen(audio);
        }
    }

    fn rumble(&mut self, player: usize, strength: f32) {
        page_calls::rumble(player, strength, RUMBLE_TIME.as_millis() as u32);
    }

    fn save_capture(&mut self, capture: KeyCapture) {
        match capture {
            // The page has a PNG encoder, so the game need not carry one.
            KeyCapture::Png(image, palette) => {
                let mut rgba = vec![0; RGBA_BYTES];
                image.write_rgba(&palette, &mut rgba);
                page_calls::download_png(&rgba);
            }
            KeyCapture::Gif(clip) => page_calls::download(&clip.into_gif(), "gif"),
            #[cfg(feature = "online")]
            KeyCapture::Replay(file) => page_calls::download(&file, "replay"),
        }
    }

    fn log(&mut self, message: &dyn Display) {
        page_calls::log(&message.to_string());
    }
}
