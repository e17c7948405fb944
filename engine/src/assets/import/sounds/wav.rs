//! WAV sounds: integers of 8 to 32 bits, floats, A-law and mu-law, mixed down to one channel.

use crate::Result;
use crate::assets::import::binary::{Reader, riff_chunks};

/// The format tag that means that the real tag is in the format chunk's extension.
const EXTENSIBLE: u16 = 0xfffe;

/// A recorder that cannot seek back states a length of about 2 or 4 GiB, or else 0.
const UNKNOWN_LENGTH: u32 = 0x7fff_0000;

/// The mono samples and the sample rate.
pub(super) fn read(bytes: &[u8]) -> Result<(Vec<i16>, u32)> {
    match bytes.first_chunk() {
        Some(b"RIFF" | b"RF64") => {}
        Some(b"OggS") => bail!("Ogg is not supported; save it as WAV"),
        Some(b"fLaC") => bail!("FLAC is not supported; save it as WAV"),
        Some([b'I', b'D', b'3', _] | [0xff, 0xe0..=0xff, ..]) => {
            bail!("MP3 is not supported; save it as WAV")
        }
        Some(b"RIFX") => bail!("big-endian WAV is not supported; save it as usual WAV"),
        _ => bail!("it is not a WAV sound; save it as one, or end the name of MML in .mml"),
    }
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
    let unfinished =
        data.length == 0 && Reader::new(&bytes[4..]).u32()? as usize + 8 != bytes.len();
    let data = match data.length {
        length if unfinished || length >= UNKNOWN_LENGTH => data.tail,
        length if data.body.len() < length as usize => {
            bail!("it is damaged: it ends after {} of {length} bytes of sound", data.body.len())
        }
        _ => data.body,
    };

    let samples = match (tag, size, bits.div_ceil(8)) {
        (1, 1, 1) => mix(data, channels, |[byte]| i16::from_le_bytes([0, byte ^ 0x80])),
        (1, 2, 2) => mix(data, channels, i16::from_le_bytes),
        (1, 3, 3) => mix(data, channels, |[_, low, high]| i16::from_le_bytes([low, high])),
        (1, 4, 3) => mix(data, channels, |[_, low, high, _]| i16::from_le_bytes([low, high])),
        (1, 4, 4) => mix(data, channels, |[_, _, low, high]| i16::from_le_bytes([low, high])),
        (3, 4, 4) => mix(data, channels, |bytes| (f32::from_le_bytes(bytes) * 32768.0) as i16),
        (3, 8, 8) => mix(data, channels, |bytes| (f64::from_le_bytes(bytes) * 32768.0) as i16),
        (6, 1, 1) => mix(data, channels, |[byte]| a_law(byte)),
        (7, 1, 1) => mix(data, channels, |[byte]| mu_law(byte)),
        (1 | 3 | 6 | 7, ..) => bail!("samples of {bits} bits in {size} bytes are not supported"),
        (2 | 0x11, ..) => bail!("ADPCM compression is not supported; save it as PCM"),
        _ => bail!("compression {tag:#06x} is not supported; save it as PCM"),
    };
    Ok((samples, rate))
}

fn mix<const SIZE: usize>(
    data: &[u8],
    channels: usize,
    decode: impl Fn([u8; SIZE]) -> i16,
) -> Vec<i16> {
    let mean = |frame: &[[u8; SIZE]]| {
        let sum: i32 = frame.iter().map(|&sample| i32::from(decode(sample))).sum();
        (sum / frame.len() as i32) as i16
    };
    let (samples, _) = data.as_chunks();
    // In the common cases, a constant number of channels lets the compiler vectorise the loop.
    match (SIZE, channels) {
        (2, 1) => samples.as_chunks::<1>().0.iter().map(|frame| mean(frame)).collect(),
        (2, 2) => samples.as_chunks::<2>().0.iter().map(|frame| mean(frame)).collect(),
        _ => samples.chunks_exact(channels).map(mean).collect(),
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
