//! The last ten seconds of pictures, kept small so that a key can turn them into a GIF.
//!
//! Only the newest picture is kept whole, at two pixels per byte. Every picture is stored as its
//! XOR with the one before, compressed with LZ4, which takes microseconds. XOR is its own inverse,
//! so the same deltas step both backwards and forwards. Pure noise, which does not compress, needs
//! 38 kB per picture.

use std::collections::VecDeque;
use std::{iter, mem};

use lz4_flex::block::{self, CompressTable};

use super::{Gif, SCREEN_PIXELS};
use crate::{Image, Palette};

const SECONDS: u32 = 10;
const PACKED: usize = SCREEN_PIXELS / 2;

/// Faster games are thinned towards this many pictures a second, since a GIF can show only 50.
const MAX_RATE: u32 = 60;

/// The store grows by this many bytes at a time.
const GROWTH: usize = 1 << 19;

pub(crate) struct History {
    clip: Clip,
    /// Room for the next picture.
    next: Vec<u8>,
    compressed: Vec<u8>,
    table: CompressTable,
}

/// Pictures that another thread can encode.
#[derive(Clone)]
pub(crate) struct Clip {
    fps: u32,
    ticks: u32,
    pictures: VecDeque<Picture>,
    newest: Vec<u8>,
    /// Each picture's compressed change, in turn.
    store: VecDeque<u8>,
}

#[derive(Clone)]
struct Picture {
    palette: Palette,
    bytes: usize,
    ticks: u32,
}

impl History {
    pub fn new(fps: u32) -> Self {
        let pictures = VecDeque::with_capacity((SECONDS * fps.min(2 * MAX_RATE) + 1) as usize);
        Self {
            clip: Clip { fps, ticks: 0, pictures, newest: vec![0; PACKED], store: VecDeque::new() },
            next: vec![0; PACKED],
            compressed: vec![0; block::get_maximum_output_size(PACKED)],
            table: CompressTable::small(),
        }
    }

    /// Adds a screen that is shown for a number of ticks.
    pub fn push(&mut self, screen: &Image, palette: &Palette, ticks: u32) {
        let (clip, next) = (&mut self.clip, &mut self.next);
        pack(screen.bytes(), next);
        match clip.pictures.back_mut() {
            Some(last) if last.ticks < clip.fps / MAX_RATE => last.ticks += ticks,
            Some(last) if last.palette == *palette && clip.newest == *next => last.ticks += ticks,
            _ => {
                mem::swap(&mut clip.newest, next);
                xor(next, &clip.newest);
                let bytes =
                    block::compress_into_with_table(next, &mut self.compressed, &mut self.table)
                        .expect("there is room for the worst case");
                if clip.store.len() + bytes > clip.store.capacity() {
                    clip.store.reserve_exact(GROWTH);
                }
                clip.store.extend(&self.compressed[..bytes]);
                clip.pictures.push_back(Picture { palette: *palette, bytes, ticks });
            }
        }
        clip.ticks += ticks;
        clip.forget_the_old();
    }

    pub fn clip(&self) -> Clip {
        self.clip.clone()
    }

    #[cfg(test)]
    pub fn capacity(&self) -> usize {
        self.clip.store.capacity()
    }
}

/// Puts two pixels in each byte, the left one in the low bits.
fn pack(pixels: &[u8], packed: &mut [u8]) {
    for (byte, pair) in iter::zip(packed, pixels.as_chunks().0) {
        let pair = u16::from_le_bytes(*pair) & 0x0f0f;
        *byte = (pair | pair >> 4) as u8;
    }
}

fn xor(bytes: &mut [u8], with: &[u8]) {
    iter::zip(bytes, with).for_each(|(byte, with)| *byte ^= with);
}

impl Clip {
    fn forget_the_old(&mut self) {
        while self.ticks > SECONDS * self.fps
            && let Some(oldest) = self.pictures.front_mut()
        {
            self.ticks -= 1;
            oldest.ticks -= 1;
            if oldest.ticks == 0 {
                self.store.drain(..oldest.bytes);
                self.pictures.pop_front();
            }
        }
    }

    #[cfg_attr(
        not(feature = "window"),
        allow(dead_code, reason = "with no window, no key asks for it")
    )]
    pub fn into_gif(mut self) -> Vec<u8> {
        let mut store = &*self.store.make_contiguous();
        let changes: Vec<_> = (self.pictures.iter())
            .map(|picture| store.split_off(..picture.bytes).expect("each picture is stored"))
            .collect();
        let mut change = vec![0; PACKED];
        let mut apply = |compressed: &[u8], packed: &mut [u8]| {
            block::decompress_into(compressed, &mut change).expect("it was compressed here");
            xor(packed, &change);
        };
        let (mut gif, mut packed) = (Gif::new(1), self.newest);
        // Undo every change to get the state before the oldest picture, and then apply them in
        // order.
        changes.iter().for_each(|change| apply(change, &mut packed));
        for (picture, change) in iter::zip(&self.pictures, changes) {
            apply(change, &mut packed);
            let pixels: Vec<u8> = packed.iter().flat_map(|byte| [byte % 16, byte / 16]).collect();
            (0..picture.ticks).for_each(|_| gif.push_pixels(&pixels, &picture.palette, self.fps));
        }
        gif.finish()
    }
}
