//! Ogg Vorbis: its length, its loop tags and its seek points. `symphonia` decodes the packets.

use std::iter;
use std::sync::Arc;

use symphonia_codec_vorbis::VorbisDecoder;
use symphonia_core::audio::{Audio, GenericAudioBufferRef};
use symphonia_core::codecs::audio::well_known::CODEC_ID_VORBIS;
use symphonia_core::codecs::audio::{AudioCodecParameters, AudioDecoder, AudioDecoderOptions};
use symphonia_core::packet::PacketRef;
use symphonia_core::units::{Duration, Timestamp};

use super::ogg::{Packets, Page, Place};
use super::{SoundFile, decoded_if_short};
use crate::assets::Within;
use crate::assets::import::binary::Reader;
use crate::assets::import::text::excerpt;
use crate::devices::audio::{Decoder, Encoded, Frame, Timing};
use crate::{Result, Sound};

/// Real setup headers have under 10 kB. A larger one could describe gigabytes of codebooks.
const MAX_SETUP: usize = 1 << 16;
/// Seek points are at least this many frames apart, however small the pages are.
const SEEK_SPACING: i64 = 2048;

struct Vorbis {
    file: SoundFile,
    stream: u32,
    /// The identification and setup headers.
    headers: Vec<u8>,
    /// Packets, in order. A decoder gets nothing from its first packet, and each comes with the
    /// frame that the packet after it starts with.
    seek_points: Vec<(i64, Place)>,
}

pub(in crate::assets) fn read(file: SoundFile) -> Result<Sound> {
    let bytes = file.as_ref();
    let start = nanomp3::id3v2_len(bytes);
    let first = first_page(bytes, start)?;
    let mut packets = Packets::new(first.stream(), Place { page: first.offset, segment: 0 });
    let [mut identity, mut comments, mut setup] = [const { Vec::new() }; 3];
    for header in [&mut identity, &mut comments, &mut setup] {
        packets.read(bytes, header).ok_or("its headers cannot be read").within("it is damaged")?;
    }
    if setup.len() > MAX_SETUP {
        bail!("it is damaged: its setup header has {} bytes", setup.len());
    }
    let mut fields = Reader::new(&identity);
    let (channels, rate) = (fields.skip(11)?.u8()?, fields.u32()?);

    let pages = survey(bytes, &packets)?;
    let (stream, headers) = (packets.stream, [identity, setup].concat());
    let mut vorbis = Vorbis { file: file.clone(), stream, headers, seek_points: Vec::new() };
    // The first page's granule says whether frames are cut from the start, or were cut before it.
    let decoded = vorbis.frames_until(packets.next, pages.first.offset)?;
    let origin = pages.first.granule().max(0) - decoded;
    // On the only page, frames are cut from the end instead.
    let origin = if pages.first.offset == pages.last.offset { origin.max(0) } else { origin };
    let frame = |granule: i64| granule.max(0) - origin.max(0);
    vorbis.seek_points.push((origin.min(0), packets.next));
    vorbis.seek_points.extend(pages.seek_points.iter().map(|&(at, place)| (frame(at), place)));

    let mut timing = Timing::new(rate, frame(pages.last.granule()).max(0) as u64)?;
    apply_loop_tags(&comments, &mut timing)?;
    decoded_if_short(timing, channels == 2, Arc::new(vorbis), &file)
}

/// The page that begins the Vorbis stream.
fn first_page(bytes: &[u8], start: usize) -> Result<Page<'_>> {
    let pages = iter::successors(Page::at(bytes, start), |page| Page::at(bytes, page.end()));
    for page in pages.take_while(Page::begins_stream) {
        let codec = match page.body() {
            [1, b'v', b'o', b'r', b'b', b'i', b's', ..] => return Ok(page),
            [b'O', b'p', b'u', b's', ..] => "Opus",
            [0x7f, b'F', b'L', b'A', b'C', ..] => "FLAC",
            [b'S', b'p', b'e', b'e', b'x', ..] => "Speex",
            _ => continue,
        };
        bail!("Ogg {codec} is not supported; save it as Ogg Vorbis");
    }
    bail!("it is damaged, or is an Ogg file with no Vorbis sound")
}

/// What the headers of the pages of sound say.
struct Pages<'a> {
    /// The first and the last on which a packet ends.
    first: Page<'a>,
    last: Page<'a>,
    /// Some pages' granules, with the last packet that ends on each.
    seek_points: Vec<(i64, Place)>,
}

fn survey<'a>(bytes: &'a [u8], packets: &Packets) -> Result<Pages<'a>> {
    let (mut first, mut last, mut seek_points) = (None, None, Vec::new());
    let (mut packet, mut offset, mut reached) = (packets.next, packets.next.page, 0_i64);
    while let Some(page) = Page::from(bytes, offset) {
        offset = page.end();
        if page.begins_stream() && last.is_some() && page.is_intact() {
            bail!("it is several Ogg files joined together; export them as one");
        }
        if page.stream() != packets.stream {
            continue;
        }
        let mut last_packet = None;
        for end in page.packet_ends() {
            let after = Place { page: page.offset, segment: end + 1 };
            if after > packet {
                (last_packet, packet) = (Some(packet), after);
            }
        }
        let Some(place) = last_packet else { continue };
        (first, last) = (first.or(Some(page)), Some(page));
        // The last page's granule may cut its packets short, so it says nothing of where they are.
        if page.granule() >= reached.saturating_add(SEEK_SPACING) && !page.ends_stream() {
            reached = page.granule();
            seek_points.push((reached, place));
        }
    }
    let (Some(first), Some(last)) = (first, last) else {
        bail!("it is damaged: it ends before its sound begins")
    };
    if !last.is_intact() || !last.ends_stream() && offset < bytes.len() {
        bail!("it is damaged: its end is missing");
    }
    Ok(Pages { first, last, seek_points })
}

/// Reads `LOOPSTART`, and `LOOPLENGTH` or `LOOPEND`, in any letter case and with any separator.
fn apply_loop_tags(comments: &[u8], timing: &mut Timing) -> Result<()> {
    let mut reader = Reader::new(comments);
    let vendor = reader.skip(7)?.u32()?;
    let (mut start, mut length, mut end) = (0, 0, 0);
    for _ in 0..reader.skip(vendor as usize)?.u32()? {
        let size = reader.u32()?;
        let comment = str::from_utf8(reader.take(size as usize)?).unwrap_or_default();
        let (key, value) = comment.split_once('=').unwrap_or_default();
        let field = match key.to_ascii_uppercase().replace(['_', '-', ' '], "").as_str() {
            _ if value.trim().is_empty() => continue,
            "LOOPSTART" => &mut start,
            "LOOPLENGTH" => &mut length,
            "LOOPEND" => &mut end,
            _ => continue,
        };
        let Some(frames) = parse_position(value.trim(), timing.rate) else {
            bail!("its tag {key} is {}; give samples, or a time such as 1:02.5", excerpt(value))
        };
        *field = frames;
    }
    let end = if length > 0 { start.saturating_add(length) } else { end };
    let end = if end > 0 { end.min(timing.frames) } else { timing.frames };
    if start >= end && start > 0 {
        bail!("its loop starts at sample {start} but ends at {end}; correct its LOOPSTART tag");
    }
    timing.looped = start..end;
    Ok(())
}

/// A whole number counts frames. Anything else is a time: seconds, after any minutes and hours.
fn parse_position(text: &str, rate: u32) -> Option<u64> {
    text.parse().ok().or_else(|| {
        let (whole, fraction) = text.split_once('.').unwrap_or((text, "0"));
        let add = |sum: f64, part: &str| Some(60.0 * sum + f64::from(part.parse::<u32>().ok()?));
        let digits = fraction.get(..fraction.len().min(9))?;
        let part =
            f64::from(digits.parse::<u32>().ok()?) / f64::from(10_u32.pow(digits.len() as u32));
        Some(((whole.split(':').try_fold(0.0, add)? + part) * f64::from(rate) + 0.5) as u64)
    })
}

impl Vorbis {
    fn codec(&self) -> Result<VorbisDecoder> {
        let mut parameters = AudioCodecParameters::new();
        parameters.for_codec(CODEC_ID_VORBIS).with_extra_data(self.headers.as_slice().into());
        VorbisDecoder::try_new(&parameters, &AudioDecoderOptions::default()).within("it is damaged")
    }

    /// Counts the frames in the packets from `start` to the last that ends on a page.
    fn frames_until(&self, start: Place, page: usize) -> Result<i64> {
        let (mut codec, mut packets) = (self.codec()?, Packets::new(self.stream, start));
        let (mut packet, mut frames) = (Vec::new(), Vec::new());
        while packets.read(self.file.as_ref(), &mut packet).is_some() && packets.next.page <= page {
            decode(&mut codec, &packet, &mut frames);
        }
        Ok(frames.len() as i64)
    }
}

impl Encoded for Vorbis {
    fn decoder(self: Arc<Self>) -> Option<Box<dyn Decoder>> {
        let (codec, packets) =
            (self.codec().ok()?, Packets::new(self.stream, self.seek_points[0].1));
        Some(Box::new(Playback { vorbis: self, codec, packets, packet: Vec::new() }))
    }
}

struct Playback {
    vorbis: Arc<Vorbis>,
    codec: VorbisDecoder,
    packets: Packets,
    packet: Vec<u8>,
}

impl Decoder for Playback {
    fn seek(&mut self, frame: u64) -> Option<u64> {
        let points = &self.vorbis.seek_points;
        let passed = points.partition_point(|&(start, _)| start <= frame as i64);
        let (start, place) = points[passed.saturating_sub(1)];
        self.packets.next = place;
        self.codec.reset();
        u64::try_from(frame as i64 - start).ok()
    }

    fn decode(&mut self, frames: &mut Vec<Frame>, _: u64) -> Option<()> {
        self.packets.read(self.vorbis.file.as_ref(), &mut self.packet)?;
        decode(&mut self.codec, &self.packet, frames)
    }
}

/// Appends a packet's frames. More than two channels are mixed down to one.
fn decode(codec: &mut VorbisDecoder, packet: &[u8], frames: &mut Vec<Frame>) -> Option<()> {
    if packet.is_empty() {
        return Some(());
    }
    let packet = PacketRef::new(0, Timestamp::ZERO, Duration::ZERO, packet);
    let GenericAudioBufferRef::F32(buffer) = codec.decode_ref(&packet).ok()? else { return None };
    let sample = |level: f32| (level * 32768.0 + 0.5_f32.copysign(level)) as i16;
    if buffer.num_planes() == 2 {
        let sides = iter::zip(buffer.plane(0)?, buffer.plane(1)?);
        frames.extend(sides.map(|(&left, &right)| [sample(left), sample(right)]));
    } else {
        let sum = |index: usize| buffer.iter_planes().map(|plane| plane[index]).sum::<f32>();
        let mean = |index| [sample(sum(index) / buffer.num_planes() as f32); 2];
        frames.extend((0..buffer.frames()).map(mean));
    }
    Some(())
}
