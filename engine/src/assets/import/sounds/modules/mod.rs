//! Tracker modules: MOD, XM, S3M and IT. `xmrs` reads them, and `xmrsplayer` plays them.

mod loops;
mod survey;

use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use self_cell::self_cell;
use xmrs::core::fixed::units::Volume;
use xmrs::prelude::{Module, Track, TrackEffect};
use xmrs::tracker::import::bin_reader::ImportError;
use xmrsplayer::prelude::XmrsPlayer;

use super::{SoundFile, streamed};
use crate::assets::Within;
use crate::devices::audio::{Decoder, Encoded, Frame, Timing};
use crate::{Result, Sound};

/// The rate at which every module is played, so that its length is the same on every device.
const RATE: u32 = 44_100;
/// The frames that are made at a time.
const BLOCK: u64 = 128;

struct Song {
    module: AssertUnwindSafe<Module>,
    /// The frame at which each row starts, in the order of playing.
    rows: Vec<u64>,
}

pub(in crate::assets) fn read_mod(file: SoundFile) -> Result<Sound> {
    let mut module = loaded(Module::load_mod(&survey::protracker(file.as_ref())?))?;
    // The format has no volume of its own, and more than four channels would clip.
    module.mix_volume = Volume::from_ratio(2, module.get_num_channels().clamp(4, 12) as i32);
    song(module, &file)
}

pub(in crate::assets) fn read_xm(file: SoundFile) -> Result<Sound> {
    song(loaded(Module::load_xm(&survey::fasttracker(file.as_ref())?))?, &file)
}

pub(in crate::assets) fn read_s3m(file: SoundFile) -> Result<Sound> {
    song(loaded(Module::load_s3m(&survey::scream_tracker(file.as_ref())?))?, &file)
}

pub(in crate::assets) fn read_it(file: SoundFile) -> Result<Sound> {
    song(loaded(Module::load_it(&survey::impulse_tracker(file.as_ref())?))?, &file)
}

fn loaded(module: Result<Module, ImportError>) -> Result<Module> {
    module.map(without_surround).within("it is damaged")
}

/// A surround channel has one side inverted, so it is silent in mono, as on a phone's speaker.
fn without_surround(mut module: Module) -> Module {
    module.channel_defaults.iter_mut().for_each(|channel| channel.surround = false);
    for track in &mut module.tracks {
        let Track::Notes { rows, .. } = track else { continue };
        for cell in rows {
            cell.effects.retain(|it| !matches!(it, TrackEffect::InstrumentSurround(_)));
        }
    }
    module
}

fn song(module: Module, file: &SoundFile) -> Result<Sound> {
    // A file may hold more songs, which the first never jumps to.
    let entries = module.timeline_map.entries.iter().take_while(|row| row.song == 0);
    let (mut rows, mut seconds, mut loop_start) = (Vec::new(), 0.0, None);
    let frame = |seconds: f64| (seconds * f64::from(RATE) + 0.5) as u64;
    for row in entries {
        if Some(row.tick) == module.song_loop_to && row.loop_iter == 0 {
            loop_start = loop_start.or(Some(frame(seconds)));
        }
        rows.push(frame(seconds));
        seconds += 2.5 * f64::from(row.speed_at_row.max(1)) / f64::from(row.bpm_at_row.max(1));
    }
    if rows.is_empty() {
        bail!("it has no patterns to play");
    }
    let mut timing = Timing::new(RATE, frame(seconds))?;
    timing.looped.start = loop_start.unwrap_or(0);
    streamed(timing, Arc::new(Song { module: AssertUnwindSafe(module), rows }), file)
}

impl Encoded for Song {
    fn decoder(self: Arc<Self>) -> Option<Box<dyn Decoder>> {
        Some(Box::new(Playback::new(self, |_| None)))
    }
}

type Player<'a> = Option<XmrsPlayer<'a>>;

self_cell!(
    /// A song, and the player that borrows it.
    struct Playback {
        owner: Arc<Song>,
        #[not_covariant]
        dependent: Player,
    }
);

impl Decoder for Playback {
    fn seek(&mut self, frame: u64) -> Option<u64> {
        self.with_dependent_mut(|song, player| {
            // A new player has no notes left over from where the last one was.
            let player = player.insert(XmrsPlayer::new(&song.module, RATE, 0));
            let row = song.rows.partition_point(|&start| start <= frame) - 1;
            (row == 0 || player.goto_entry(row)).then(|| frame - song.rows[row])
        })
    }

    fn decode(&mut self, frames: &mut Vec<Frame>, wanted: u64) -> Option<()> {
        self.with_dependent_mut(|_, player| {
            let player = player.as_mut()?;
            for _ in 0..wanted.min(BLOCK) {
                frames.push(player.sample(true)?.into());
            }
            Some(())
        })
    }

    /// Notes ring on across the jump, as they do in a tracker.
    fn loops_itself(&self) -> bool {
        true
    }
}
