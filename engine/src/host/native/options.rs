//! The `NIBBIT_` environment variables. One that is empty counts as not set.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::{env, fs};

use crate::{Config, Error, Replay, Result};

/// How long a run with no window lasts.
#[derive(Clone, Copy)]
pub(super) enum Length {
    Ticks(u32),
    WholeReplay,
}

impl Length {
    pub fn ticks(self, playback: Option<&Replay>) -> u32 {
        match self {
            Self::Ticks(ticks) => ticks,
            Self::WholeReplay => playback.map_or(0, Replay::ticks),
        }
    }
}

/// What puts the picture in the window.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Backend {
    Gpu,
    Software,
}

pub(super) struct Options {
    pub headless: Option<Length>,
    pub seed: u64,
    pub replay: Option<PathBuf>,
    pub resume: Option<PathBuf>,
    /// The file to resume from, if there is one.
    pub record: Option<PathBuf>,
    pub capture: Option<PathBuf>,
    #[cfg_attr(not(feature = "window"), expect(dead_code))]
    pub backend: Option<Backend>,
    pub developer_keys: bool,
}

impl Options {
    /// The environment's choices, which override the game's.
    pub fn from_env(config: &Config) -> Result<Self> {
        let resume = path("NIBBIT_RESUME");
        let options =
            Self {
                headless: parse("NIBBIT_HEADLESS", "a number of ticks, or `replay`", |text| {
                    match text {
                        "replay" => Some(Length::WholeReplay),
                        _ => text.parse().ok().map(Length::Ticks),
                    }
                })?,
                seed: parse("NIBBIT_SEED", "a whole number from 0", |text| text.parse().ok())?
                    .unwrap_or_else(|| RandomState::new().hash_one(())),
                replay: path("NIBBIT_REPLAY").or_else(|| config.replay.clone()),
                record: resume.clone().or(path("NIBBIT_RECORD")).or_else(|| config.record.clone()),
                resume,
                capture: path("NIBBIT_CAPTURE"),
                backend: parse("NIBBIT_PRESENTER", "`gpu` or `software`", |text| match text {
                    "gpu" => Some(Backend::Gpu),
                    "software" => Some(Backend::Software),
                    _ => None,
                })?,
                developer_keys: parse("NIBBIT_DEV", "1 or 0", |text| match text {
                    "1" | "true" => Some(true),
                    "0" | "false" => Some(false),
                    _ => None,
                })?
                .unwrap_or(config.developer_keys),
            };
        options.conflict().map_or(Ok(options), |conflict| Err(Error::new(conflict)))
    }

    fn conflict(&self) -> Option<&'static str> {
        let real = |path: &Option<PathBuf>| fs::canonicalize(path.as_ref()?).ok();
        if matches!(self.headless, Some(Length::WholeReplay)) && self.replay.is_none() {
            Some("NIBBIT_HEADLESS=replay needs a file in NIBBIT_REPLAY")
        } else if self.resume.is_some()
            && (self.replay.is_some() || path("NIBBIT_RECORD").is_some())
        {
            Some("NIBBIT_RESUME plays and records by itself; unset NIBBIT_REPLAY and NIBBIT_RECORD")
        } else if real(&self.replay).is_some() && real(&self.replay) == real(&self.record) {
            Some("a replay cannot be recorded over while it plays; record to another file")
        } else {
            None
        }
    }
}

fn path(name: &str) -> Option<PathBuf> {
    env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}

fn parse<T>(name: &str, takes: &str, parse: impl Fn(&str) -> Option<T>) -> Result<Option<T>> {
    let Some(value) = path(name) else { return Ok(None) };
    let parsed = parse(&value.to_string_lossy().trim().to_lowercase());
    parsed.map(Some).ok_or_else(|| Error::new(format_args!("{name} takes {takes}, not {value:?}")))
}
