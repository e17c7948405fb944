//! Sounds and songs.
//!
//! A file is recognised by its content. Its reader checks the headers and finds the length, and
//! decodes nothing yet. `streamed` then keeps the file and decodes it as it plays, while
//! `decoded_if_short` decodes an effect at once, so that playing it costs nothing.

pub(super) mod modules;
pub(super) mod mp3;
mod ogg;
pub(super) mod vorbis;
pub(super) mod wav;

use std::sync::Arc;

use super::Readers;
use crate::assets::{Bytes, Name, utf8};
use crate::devices::audio::{Encoded, Stream, Timing};
use crate::{Assets, Result, Sound};

/// A sound of up to this many frames is decoded when it is loaded. They take 2 MiB in stereo.
const SHORT: u64 = 1 << 19;
/// A file may state this many more frames than it has. Tools that copy sound from one container to
/// another round its length up to a whole packet.
const OVERSTATED: u64 = 4096;
const MAX_HOURS: u64 = 3;

/// The content of a file, which a sound and its decoders share.
#[derive(Clone)]
pub(in crate::assets) struct SoundFile(Arc<Bytes>);

impl AsRef<[u8]> for SoundFile {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

pub(super) type ReadSound = fn(SoundFile) -> Result<Sound>;

impl Assets {
    /// A WAV, Ogg Vorbis or MP3 recording, a MOD, XM, S3M or IT module, or the MML in a file whose
    /// name ends in `.mml`.
    ///
    /// A song is decoded as it plays, so it loads at once and takes little more than its file's size.
    pub fn sound(&self, name: &str) -> Result<Sound> {
        self.load(name, |name, bytes| {
            if name.has_extension("mml") {
                return Sound::mml(utf8(&bytes)?);
            }
            match reader_for(name, &bytes, &self.readers)? {
                Some(read) => read(SoundFile(Arc::new(bytes))),
                None => bail!("the reader for its format is not in this program"),
            }
        })
    }
}

/// `assets!` must link each reader for every file that is sent to it here.
fn reader_for(name: &Name, bytes: &[u8], readers: &Readers) -> Result<Option<ReadSound>> {
    let has = |at: usize, mark: &[u8]| bytes.get(at..at + mark.len()) == Some(mark);
    let untagged = &bytes[nanomp3::id3v2_len(bytes).min(bytes.len())..];
    let unsupported = match untagged {
        [] if bytes.is_empty() => bail!("it is empty"),
        [b'O', b'g', b'g', b'S', ..] => return Ok(readers.vorbis),
        _ if has(0, b"RIFF") || has(0, b"RF64") => return Ok(readers.wav),
        _ if has(0, b"Extended Module:") => return Ok(readers.fasttracker),
        _ if has(0, b"IMPM") => return Ok(readers.impulse_tracker),
        _ if has(44, b"SCRM") => return Ok(readers.scream_tracker),
        _ if has(1080, b"M.K.") => return Ok(readers.protracker),
        [b'f', b'L', b'a', b'C', ..] => "FLAC",
        [b'R', b'I', b'F', b'X', ..] => "big-endian WAV",
        [b'M', b'T', b'h', b'd', ..] => "MIDI",
        [b'F', b'O', b'R', b'M', _, _, _, _, b'A', b'I', b'F', ..] => "AIFF",
        [_, _, _, _, b'f', b't', b'y', b'p', ..] | [0xff, 0xf0 | 0xf1 | 0xf8 | 0xf9, ..] => {
            "AAC (.m4a)"
        }
        [0x1a, 0x45, 0xdf, 0xa3, ..] => "WebM",
        [0x30, 0x26, 0xb2, 0x75, ..] => "WMA",
        _ if name.has_extension("mod") => return Ok(readers.protracker),
        [0xff, 0xe2..=0xfd, ..] => return Ok(readers.mp3),
        _ if has(0, b"ID3") || name.has_extension("mp3") => return Ok(readers.mp3),
        _ => bail!(
            "it is not a WAV, Ogg Vorbis, MP3, MOD, XM, S3M or IT sound; \
             save it as one, or end the name of MML in .mml"
        ),
    };
    bail!("{unsupported} is not supported; save it as Ogg Vorbis or WAV")
}

fn streamed(timing: Timing, encoded: Arc<dyn Encoded>, file: &SoundFile) -> Result<Sound> {
    if timing.frames > (MAX_HOURS * 3600 * u64::from(timing.rate)).min(u32::MAX.into()) {
        let hours = timing.seconds(timing.frames) as u64 / 3600;
        bail!("it lasts over {hours} hours, and the limit is {MAX_HOURS}");
    }
    Ok(Sound::from_stream(Stream::new(timing, encoded), file.as_ref()))
}

fn decoded_if_short(
    mut timing: Timing,
    is_stereo: bool,
    encoded: Arc<dyn Encoded>,
    file: &SoundFile,
) -> Result<Sound> {
    if timing.frames > SHORT {
        return streamed(timing, encoded, file);
    }
    let mut frames = Vec::with_capacity(timing.frames as usize);
    let good = Stream::new(timing.clone(), encoded).decode_all(&mut |part| frames.extend(part));
    if good < timing.frames {
        if timing.frames - good > OVERSTATED || good <= timing.looped.start {
            bail!("it is damaged: a part of it cannot be decoded");
        }
        frames.truncate(good as usize);
        (timing.frames, timing.looped.end) = (good, timing.looped.end.min(good));
    }
    Ok(match is_stereo {
        true => Sound::from_frames::<2>(timing, frames),
        false => Sound::from_frames(timing, frames.iter().map(|&[left, _]| [left]).collect()),
    })
}
