//! Walks a module's headers before `xmrs` reads it.
//!
//! That crate allocates whatever sizes a file states, and plays a file that is cut short with its
//! last instruments missing. It also takes a pattern that is stored as a null pointer for one row,
//! where trackers play 64 empty ones, so such patterns are written out here.

use std::borrow::Cow;

use super::loops;
use crate::Result;
use crate::assets::import::binary::Reader;

/// The most rows times channels, both in all the patterns and in the order of playing.
const MAX_CELLS: usize = 1 << 20;
const MAX_SAMPLE_BYTES: u64 = 64 << 20;
/// Some trackers leave a few bytes off the last sample.
const MISSING_BYTES: u64 = 256;
/// The rows of a pattern whose format or file states no number.
const ROWS: usize = 64;

/// What a module's headers say that it holds.
#[derive(Default)]
struct Survey<'a> {
    channels: usize,
    /// The number of each pattern that is played.
    orders: &'a [u8],
    patterns: Vec<Pattern>,
    sample_bytes: u64,
    /// The offset at which its data ends.
    end: u64,
}

#[derive(Clone, Copy)]
struct Pattern {
    rows: usize,
    /// The most times that its loops can play a row.
    repeats: usize,
}

const EMPTY: Pattern = Pattern { rows: ROWS, repeats: 1 };

impl Survey<'_> {
    fn add_sample(&mut self, offset: usize, stored: u64, decoded: u64) {
        self.sample_bytes += decoded;
        self.end = self.end.max(if stored > 0 { offset as u64 + stored } else { 0 });
    }

    fn check(&self, file: &[u8]) -> Result<()> {
        if self.end > file.len() as u64 + MISSING_BYTES {
            bail!("it is damaged: it ends after {} of {} bytes", file.len(), self.end);
        }
        let played = self.orders.iter().map(|&number| {
            let Pattern { rows, repeats } =
                self.patterns.get(usize::from(number)).unwrap_or(&EMPTY);
            rows * repeats.min(&(MAX_CELLS / rows.max(&1)))
        });
        let stored = self.patterns.iter().map(|pattern| pattern.rows).sum();
        let rows = played.fold(0, usize::saturating_add).max(stored);
        let most = MAX_CELLS / self.channels.max(16);
        if rows > most {
            bail!("with its loops it is over the limit of {most} rows; export it as Ogg Vorbis");
        }
        if self.sample_bytes > MAX_SAMPLE_BYTES {
            let most = MAX_SAMPLE_BYTES >> 20;
            bail!("its samples are over the limit of {most} MiB; export it as Ogg Vorbis");
        }
        Ok(())
    }
}

fn at(file: &[u8], offset: usize) -> Result<Reader<'_>> {
    Reader::new(file).skip(offset).copied()
}

/// A count from a header. No common tracker allows more than 1,024 of anything.
fn count(reader: &mut Reader) -> Result<usize> {
    match reader.u16()? {
        count @ ..=1024 => Ok(count.into()),
        count => bail!("it is damaged: one of its headers has a count of {count}"),
    }
}

pub(super) fn protracker(file: &[u8]) -> Result<Cow<'_, [u8]>> {
    let digit = |byte: u8| usize::from(byte - b'0');
    // The oldest files have no tag, 15 samples and 4 channels.
    let (samples, channels) = match at(file, 1080)?.array()? {
        [one @ b'1'..=b'9', b'C', b'H', b'N'] | [b'T', b'D', b'Z', one @ b'1'..=b'9'] => {
            (31, digit(one))
        }
        [tens @ b'1'..=b'9', one @ b'0'..=b'9', b'C', b'H' | b'N'] => {
            (31, 10 * digit(tens) + digit(one))
        }
        tag if tag.iter().all(u8::is_ascii_graphic) => (31, 4),
        _ => (15, 4),
    };
    let mut header = at(file, 20)?;
    let lengths = header.take(30 * samples)?.chunks(30);
    let bytes = lengths.map(|it| 2 * u64::from(u16::from_be_bytes([it[22], it[23]]))).sum();
    let played = usize::from(header.u8()?).min(128);
    let orders = header.skip(1)?.take(played)?;
    let patterns = orders.iter().max().map_or(0, |&last| usize::from(last) + 1);
    let (start, size) =
        (150 + 30 * samples + if samples == 31 { 4 } else { 0 }, 4 * ROWS * channels);
    let mut survey = Survey { channels, orders, ..Survey::default() };
    for cells in file[start..].chunks(size).take(patterns) {
        survey.patterns.push(Pattern { rows: ROWS, repeats: loops::protracker(cells, channels) });
    }
    survey.add_sample(start + size * patterns, bytes, bytes);
    survey.check(file).map(|()| file.into())
}

pub(super) fn fasttracker(file: &[u8]) -> Result<Cow<'_, [u8]>> {
    let mut header = at(file, 58)?;
    if header.u16()? < 0x104 {
        bail!("XM files from before FastTracker 2.04 are not supported; save it again in OpenMPT");
    }
    let mut rest = header;
    let mut header = sized(&mut rest)?;
    let (played, channels) = (count(&mut header)?, count(header.skip(2)?)?);
    let (patterns, instruments) = (count(&mut header)?, count(&mut header)?);
    let orders = header.skip(6)?.rest();
    let orders = &orders[..played.min(orders.len())];
    let mut survey = Survey { channels, orders, ..Survey::default() };
    for _ in 0..patterns {
        let mut header = sized(&mut rest)?;
        let rows = count(header.skip(1)?)?.max(ROWS);
        let repeats = loops::fasttracker(rest.take(header.u16()?.into())?, channels.max(1));
        survey.patterns.push(Pattern { rows, repeats });
    }
    survey.patterns.resize(patterns.max(orders.len()), EMPTY);
    for _ in 0..instruments {
        let mut header = sized(&mut rest)?;
        let mut bytes = 0;
        for _ in 0..header.skip(23).and_then(count).unwrap_or(0) {
            let length = u64::from(rest.u32()?);
            // ModPlug marks a sample that it has packed to 4 bits.
            let is_packed = rest.take(36)?[13] == 0xad;
            bytes += if is_packed { 16 + length.div_ceil(2) } else { length };
        }
        survey.add_sample(file.len() - rest.rest().len(), bytes, bytes);
        if rest.skip(usize::try_from(bytes).unwrap_or(usize::MAX)).is_err() {
            break;
        }
    }
    survey.check(file).map(|()| file.into())
}

/// The rest of a block that starts with its own size.
fn sized<'a>(reader: &mut Reader<'a>) -> Result<Reader<'a>> {
    let size = reader.u32()? as usize;
    reader.take(size.saturating_sub(4)).map(Reader::new)
}

pub(super) fn scream_tracker(file: &[u8]) -> Result<Cow<'_, [u8]>> {
    let mut header = at(file, 32)?;
    let (played, samples, patterns) =
        (count(&mut header)?, count(&mut header)?, count(&mut header)?);
    let mut tables = at(file, 96)?;
    let mut survey = Survey { channels: 32, orders: tables.take(played)?, ..Survey::default() };
    for _ in 0..samples {
        let offset = 16 * usize::from(tables.u16()?);
        let mut sample = at(file, offset)?;
        if offset > 0 && sample.u8()? == 1 {
            let start = usize::from(sample.skip(12)?.u8()?) << 20 | usize::from(sample.u16()?) << 4;
            let (length, [packing, flags]) = (u64::from(sample.u32()?), sample.skip(10)?.array()?);
            let bytes = length << (flags & 0b110).count_ones();
            survey.add_sample(start, if packing == 0 { bytes } else { length / 2 }, bytes);
        }
    }
    for _ in 0..patterns {
        let offset = 16 * usize::from(tables.u16()?);
        let mut pattern = at(file, offset)?;
        let (size, rest) = (if offset > 0 { pattern.u16()?.into() } else { 0 }, pattern.rest());
        let repeats = loops::scream_tracker(&rest[..rest.len().min(size)]);
        survey.patterns.push(Pattern { rows: ROWS, repeats });
    }
    survey.check(file)?;
    let table = 96 + played + 2 * samples;
    let paragraph = u16::try_from(file.len().div_ceil(16)).unwrap_or(0);
    let mut empty = vec![0; file.len().next_multiple_of(16) - file.len()];
    empty.extend([2 + ROWS as u8, 0]);
    write_out_empty_patterns(file, table, patterns, paragraph.to_le_bytes(), &empty)
}

pub(super) fn impulse_tracker(file: &[u8]) -> Result<Cow<'_, [u8]>> {
    let mut header = at(file, 32)?;
    let (played, instruments) = (count(&mut header)?, count(&mut header)?);
    let (samples, patterns) = (count(&mut header)?, count(&mut header)?);
    let mut tables = at(file, 192)?;
    let mut survey = Survey { channels: 64, orders: tables.take(played)?, ..Survey::default() };
    tables.skip(4 * instruments)?;
    for _ in 0..samples {
        let mut sample = at(file, tables.u32()? as usize)?;
        let (flags, format) = (sample.skip(18)?.u8()?, sample.skip(27)?.u8()?);
        let length = u64::from(sample.skip(1)?.u32()?) * u64::from(flags & 1);
        let (start, bytes) = (sample.skip(20)?.u32()?, length << (flags & 0b110).count_ones());
        // A packed sample takes at least a bit for each value.
        let is_packed = flags & 8 != 0 || format == 0xff;
        survey.add_sample(start as usize, if is_packed { length / 8 } else { bytes }, bytes);
    }
    for _ in 0..patterns {
        survey.patterns.push(match tables.u32()? {
            0 => EMPTY,
            offset => {
                let mut pattern = at(file, offset as usize)?;
                let (size, rows) = (pattern.u16()?.into(), count(&mut pattern)?);
                Pattern { rows, repeats: loops::impulse_tracker(pattern.skip(4)?.take(size)?) }
            }
        });
    }
    survey.check(file)?;
    let table = 192 + played + 4 * (instruments + samples);
    let empty = [ROWS as u8, 0, ROWS as u8, 0, 0, 0, 0, 0];
    write_out_empty_patterns(file, table, patterns, (file.len() as u32).to_le_bytes(), &empty)
}

/// Appends an empty pattern with this header, and makes each null pointer in a table point to it.
fn write_out_empty_patterns<'a, const N: usize>(
    file: &'a [u8],
    table: usize,
    count: usize,
    pointer: [u8; N],
    header: &[u8],
) -> Result<Cow<'a, [u8]>> {
    if !at(file, table)?.take(N * count)?.as_chunks().0.contains(&[0; N]) {
        return Ok(file.into());
    }
    let mut copy = [file, header, &[0; ROWS]].concat();
    let pointers = copy[table..][..N * count].as_chunks_mut().0.iter_mut();
    pointers.filter(|it| **it == [0; N]).for_each(|it| *it = pointer);
    Ok(copy.into())
}
