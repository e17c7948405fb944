//! WAV sounds: integers of 8 to 32 bits, floats, A-law and mu-law. More than two channels are
//! mixed down to one.

use crate::devices::audio::{Decoder, Encoded, Frame, Timing};
use crate::{Result, Sound};

/// The [`Convert`] for a function that decodes one sample.
macro_rules! convert {
    ($decode:expr) => {
        |data, channels, frames| append(data, channels, frames, $decode)
    };
}
use std::ops::Range;
use std::sync::Arc;

use super::{SoundFile, decoded_if_short};
use crate::assets::import::binary::{Reader, riff_chunks};

/// The format tag that means that the real tag is in the format chunk's extension.
const EXTENSIBLE: u16 = 0xfffe;

/// A recorder that cannot seek back states a length of about 2 or 4 GiB, or else 0.
const UNKNOWN_LENGTH: u32 = 0x7fff_0000;

/// Appends the frames of some bytes of sound, which has this many channels.
type Convert = fn(&[u8], usize, &mut Vec<Frame>);

struct Wav {
    file: SoundFile,
    /// Where the samples are in the file.
    data: Range<usize>,
    channels: usize,
    frame_size: usize,
    convert: Convert,
}

pub(in crate::assets) fn read(file: SoundFile) -> Result<Sound> {
    let bytes = file.as_ref();
    let chunks = riff_chunks(bytes, b"WAVE")?;
    let find = |id: &[u8; 4]| match chunks.clone().find(|chunk| &chunk.id == id) {
        Some(chunk) => Ok(chunk),
        None => bail!("it is damaged: it has no \"{}\" chunk", id.escape_ascii()),
    };

    let mut format = Reader::new(find(b"fmt ")?.body);
    let (mut tag, channels, rate) = (format.u16()?, usize::from(format.u16()?), format.u32()?);
    let (frame_size, bits) = (usize::from(format.skip(4)?.u16()?), usize::from(format.u16()?));
    if tag == EXTENSIBLE {
        tag = format.skip(8)?.u16()?;
    }
    if channels == 0 {
        bail!("it is damaged: it has no channels");
    }
    // Some writers put the size of one sample in the field for the size of a frame.
    let size = (frame_size / channels).max(bits.div_ceil(8));

    let data = find(b"data")?;
    let start = bytes.len() - data.tail.len();
    let unfinished =
        data.length == 0 && Reader::new(&bytes[4..]).u32()? as usize + 8 != bytes.len();
    let data = match data.length {
        length if unfinished || length >= UNKNOWN_LENGTH => data.tail,
        length if data.body.len() < length as usize => {
            bail!("it is damaged: it ends after {} of {length} bytes of sound", data.body.len())
        }
        _ => data.body,
    };

    let convert: Convert = match (tag, size, bits.div_ceil(8)) {
        (1, 1, 1) => convert!(|[byte]| i16::from_le_bytes([0, byte ^ 0x80])),
        (1, 2, 2) => convert!(i16::from_le_bytes),
        (1, 3, 3) => convert!(|[_, low, high]| i16::from_le_bytes([low, high])),
        (1, 4, 3) => convert!(|[_, low, high, _]| i16::from_le_bytes([low, high])),
        (1, 4, 4) => convert!(|[_, _, low, high]| i16::from_le_bytes([low, high])),
        (3, 4, 4) => convert!(|bytes| (f32::from_le_bytes(bytes) * 32768.0) as i16),
        (3, 8, 8) => convert!(|bytes| (f64::from_le_bytes(bytes) * 32768.0) as i16),
        (6, 1, 1) => convert!(|[byte]| a_law(byte)),
        (7, 1, 1) => convert!(|[byte]| mu_law(byte)),
        (1 | 3 | 6 | 7, ..) => bail!("samples of {bits} bits in {size} bytes are not supported"),
        (2 | 0x11, ..) => bail!("ADPCM compression is not supported; save it as PCM"),
        _ => bail!("compression {tag:#06x} is not supported; save it as PCM"),
    };
    let frame_size = size * channels;
    let timing = Timing::new(rate, (data.len() / frame_size) as u64)?;
    let data = start..start + data.len();
    let wav = Wav { file: file.clone(), data, channels, frame_size, convert };
    decoded_if_short(timing, channels == 2, Arc::new(wav), &file)
}

impl Encoded for Wav {
    fn decoder(self: Arc<Self>) -> Option<Box<dyn Decoder>> {
        Some(Box::new(Playback { wav: self, next: 0 }))
    }
}

struct Playback {
    wav: Arc<Wav>,
    /// The offset of the next frame among the samples, in bytes.
    next: usize,
}

impl Decoder for Playback {
    fn seek(&mut self, frame: u64) -> Option<u64> {
        self.next = frame as usize * self.wav.frame_size;
        Some(0)
    }

    fn decode(&mut self, frames: &mut Vec<Frame>, _: u64) -> Option<()> {
        let Wav { file, data, channels, frame_size, convert } = &*self.wav;
        let rest = &file.as_ref()[data.clone()][self.next..];
        let block = rest.chunks(frame_size * 4096).next().filter(|it| it.len() >= *frame_size)?;
        convert(block, *channels, frames);
        self.next += block.len();
        Some(())
    }
}

fn append<const SIZE: usize>(
    data: &[u8],
    channels: usize,
    frames: &mut Vec<Frame>,
    decode: impl Fn([u8; SIZE]) -> i16,
) {
    let mean = |frame: &[[u8; SIZE]]| {
        let sum: i32 = frame.iter().map(|&sample| i32::from(decode(sample))).sum();
        [(sum / frame.len() as i32) as i16; 2]
    };
    let (samples, _) = data.as_chunks();
    // In the common cases, a constant number of channels lets the compiler vectorise the loop.
    match (SIZE, channels) {
        (2, 1) => frames.extend(samples.iter().map(|&sample| [decode(sample); 2])),
        (_, 2) => frames.extend(samples.as_chunks().0.iter().map(|pair| pair.map(&decode))),
        _ => frames.extend(samples.chunks_exact(channels).map(mean)),
    }
}

fn a_law(byte: u8) -> i16 {
    let code = i16::from(byte ^ 0x55);
    let level = match (code >> 4 & 7, (code & 15) << 4 | 8) {
        (0, step) => step,
        (segment, step) => (step | 0x100) << (segment - 1),
    };
    if code >= 0x80 { level } else { -level }
}

fn mu_law(byte: u8) -> i16 {
    let code = i16::from(!byte);
    let level = (((code & 15) << 3 | 0x84) << (code >> 4 & 7)) - 0x84;
    if code >= 0x80 { -level } else { level }
}
