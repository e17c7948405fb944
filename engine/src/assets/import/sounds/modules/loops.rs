//! Finds how often the rows of a pattern may be played.
//!
//! Loops in several channels nest, so a pattern of a few bytes can unroll into millions of rows.
//! Each function takes a pattern's bytes in one format, and returns an upper bound on its repeats.

use std::collections::BTreeMap;

use crate::Result;
use crate::assets::import::binary::Reader;

/// The most times that a loop plays, by the channel and by the row in which it ends.
#[derive(Default)]
struct Loops([BTreeMap<usize, usize>; 2]);

impl Loops {
    /// Takes note of a cell. `is_extended` says whether its effect is the one whose parameter
    /// starts with `kind` for a loop.
    fn see(&mut self, channel: usize, row: usize, is_extended: bool, parameter: u8, kind: u8) {
        if is_extended && parameter >> 4 == kind {
            for (passes, key) in self.0.iter_mut().zip([channel, row]) {
                let most = passes.entry(key).or_default();
                *most = usize::from(parameter & 15).max(*most);
            }
        }
    }

    /// Loops nest only if they differ in both their channel and their row.
    fn repeats(&self) -> usize {
        let product =
            |it: &BTreeMap<_, usize>| it.values().fold(1, |all, n| (n + 1).saturating_mul(all));
        product(&self.0[0]).min(product(&self.0[1]))
    }
}

/// Reads cells until the bytes run out.
fn scan(bytes: &[u8], mut cell: impl FnMut(&mut Reader, &mut Loops) -> Result<()>) -> usize {
    let (mut reader, mut loops) = (Reader::new(bytes), Loops::default());
    while !reader.rest().is_empty() && cell(&mut reader, &mut loops).is_ok() {}
    loops.repeats()
}

pub(super) fn protracker(bytes: &[u8], channels: usize) -> usize {
    let mut index = 0;
    scan(bytes, |reader, loops| {
        let [_, _, effect, parameter] = reader.array()?;
        loops.see(index % channels, index / channels, effect & 15 == 0xe, parameter, 6);
        index += 1;
        Ok(())
    })
}

pub(super) fn fasttracker(bytes: &[u8], channels: usize) -> usize {
    let mut index = 0;
    scan(bytes, |reader, loops| {
        // The first byte is a note, or says which of the five fields follow.
        let fields = reader.u8().map(|first| if first < 0x80 { 0b1_1110 } else { first })?;
        let mut field = |bit: u8| if fields >> bit & 1 == 1 { reader.u8() } else { Ok(0) };
        let [.., effect, parameter] = [field(0)?, field(1)?, field(2)?, field(3)?, field(4)?];
        loops.see(index % channels, index / channels, effect == 0xe, parameter, 6);
        index += 1;
        Ok(())
    })
}

/// The number of the effect that S3M and IT call `S`.
const SPECIAL: u8 = 19;

pub(super) fn scream_tracker(bytes: &[u8]) -> usize {
    let mut row = 0;
    scan(bytes, |reader, loops| {
        let what = usize::from(reader.u8()?);
        row += usize::from(what == 0);
        reader.skip(2 * (what >> 5 & 1) + (what >> 6 & 1))?;
        if what >= 0x80 {
            let [effect, parameter] = reader.array()?;
            loops.see(what & 31, row, effect == SPECIAL, parameter, 0xb);
        }
        Ok(())
    })
}

pub(super) fn impulse_tracker(bytes: &[u8]) -> usize {
    // A cell may repeat its channel's last list of fields, and its last effect.
    let (mut row, mut last) = (0, [(0, [0; 2]); 64]);
    scan(bytes, |reader, loops| {
        let what = reader.u8()?;
        let Some(channel) = what.checked_sub(1).map(|it| usize::from(it & 63)) else {
            row += 1;
            return Ok(());
        };
        let (fields, effect) = &mut last[channel];
        if what >= 0x80 {
            *fields = reader.u8()?;
        }
        reader.skip((*fields & 7).count_ones() as usize)?;
        if *fields & 8 != 0 {
            *effect = reader.array()?;
        }
        loops.see(channel, row, *fields & 0x88 != 0 && effect[0] == SPECIAL, effect[1], 0xb);
        Ok(())
    })
}
