//! MP3, decoded by `nanomp3`. It leaves out the encoder's padding, if the file's header states it.

use std::io::Cursor;
use std::ops::Range;
use std::sync::Arc;

use nanomp3::{Channels, Reader, VbrTag};

use super::{SoundFile, decoded_if_short};
use crate::assets::Within;
use crate::devices::audio::{Decoder, Encoded, Frame, Timing};
use crate::{Result, Sound};

/// The first frame must start within this many bytes of the tags. Searching for one is slow.
const MAX_JUNK: usize = 1 << 18;

struct Mp3 {
    file: SoundFile,
    /// Where its frames are.
    span: Range<usize>,
}

/// The frames of an MP3, without its tags.
struct Frames(Arc<Mp3>);

impl AsRef<[u8]> for Frames {
    fn as_ref(&self) -> &[u8] {
        &self.0.file.as_ref()[self.0.span.clone()]
    }
}

pub(in crate::assets) fn read(file: SoundFile) -> Result<Sound> {
    let mp3 = Arc::new(Mp3 { span: span(file.as_ref())?, file: file.clone() });
    let reader = mp3.clone().reader()?;
    let timing = Timing::new(reader.sample_rate(), reader.total_samples().unwrap_or(0))?;
    decoded_if_short(timing, reader.channels() == Some(Channels::Stereo), mp3, &file)
}

/// The part of a file to decode. The header is passed over if the file has been trimmed or joined
/// since it was encoded, because it then counts frames that are missing or cannot be decoded.
fn span(bytes: &[u8]) -> Result<Range<usize>> {
    let head = &bytes[..bytes.len().min(nanomp3::id3v2_len(bytes) + MAX_JUNK)];
    let Some(first) = nanomp3::frames(head).next() else {
        bail!("it is damaged, or is not an MP3 sound")
    };
    let untagged = nanomp3::strip_trailing_tags(bytes).len().max(first.offset + first.data.len());
    let Some(stated) = VbrTag::parse(first.data).and_then(|tag| tag.frames) else {
        return Ok(first.offset..untagged);
    };
    let ends = nanomp3::frames(bytes).map(|frame| frame.offset + frame.data.len());
    let (count, end) = (0_u32..).zip(ends).last().unwrap_or_default();
    let size = stated_size(first.data).unwrap_or(usize::MAX);
    let is_short = count + 1 < stated && bytes.len() < size;
    if is_short && end < untagged {
        bail!("it is damaged: it ends after {count} of {stated} frames");
    }
    let is_trimmed = nanomp3::frames(bytes).nth(1).is_some_and(|it| needs_earlier_frames(it.data));
    if is_short || is_trimmed || count.saturating_sub(1) > stated {
        return Ok(first.offset + first.data.len()..untagged);
    }
    // Anything unknown after the frames would hide the last few of them.
    Ok(first.offset..untagged.min(first.offset.saturating_add(size).max(end)))
}

/// Whether some of a frame's sound is stored in the frames before it.
fn needs_earlier_frames(frame: &[u8]) -> bool {
    let &[_, kind, _, _, a, b, c, d, ..] = frame else { return false };
    // The distance back follows the header and any checksum. It has 9 bits in MPEG-1, and else 8.
    let distance = u16::from_be_bytes(if kind & 1 == 0 { [c, d] } else { [a, b] });
    distance >> if kind & 8 == 0 { 8 } else { 7 } != 0
}

/// The bytes of all the frames, if the header in the first one states them.
fn stated_size(frame: &[u8]) -> Option<usize> {
    let tag = frame.windows(16).find(|it| it.starts_with(b"Xing") || it.starts_with(b"Info"))?;
    (tag[7] & 3 == 3).then(|| u32::from_be_bytes(tag.as_chunks().0[3]) as usize)
}

impl Mp3 {
    fn reader(self: Arc<Self>) -> Result<Reader<Cursor<Frames>, i16>> {
        Reader::new(Cursor::new(Frames(self))).within("it is damaged")
    }
}

impl Encoded for Mp3 {
    fn decoder(self: Arc<Self>) -> Option<Box<dyn Decoder>> {
        Some(Box::new(self.reader().ok()?))
    }
}

impl Decoder for Reader<Cursor<Frames>, i16> {
    fn seek(&mut self, frame: u64) -> Option<u64> {
        Reader::seek(self, frame).ok().map(|()| 0)
    }

    fn decode(&mut self, frames: &mut Vec<Frame>, _: u64) -> Option<()> {
        let channels = self.channels()?;
        let samples = self.read_frame().ok()??;
        match channels {
            Channels::Stereo => frames.extend(samples.as_chunks().0),
            Channels::Mono => frames.extend(samples.iter().map(|&sample| [sample; 2])),
        }
        Some(())
    }
}
