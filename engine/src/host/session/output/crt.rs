//! The look of a picture tube: scan lines, a beam that takes a moment to change, and phosphor stripes.
//!
//! How a pixel looks depends only on its slot and the slot to its left. So the 256 possible blocks
//! are worked out once for a palette and a scale, and painting only copies them. Light is taken to
//! be the square of a colour's value, which needs only arithmetic that is exact on every platform.

use super::Format;
use crate::{Colour, Palette};

const PAIRS: usize = 16 * 16;

/// The part of a pixel's width over which the beam changes from the colour before.
const RISE: f32 = 0.6;
/// How much light the gap between two scan lines loses, for black and for full brightness. A bright
/// beam is wider.
const GAP_DARK: f32 = 0.85;
const GAP_BRIGHT: f32 = 0.55;
/// How much of a channel's light is lost away from its own stripe.
const STRIPES: f32 = 0.28;
/// Makes up for most of the light that the gaps and the stripes take.
const GAIN: f32 = 1.42;

#[derive(Default)]
pub(super) struct Crt {
    /// What `blocks` was made for.
    prepared: Option<(Palette, usize)>,
    /// For each line of a block, and then each pair of slots, that line's pixels.
    blocks: Vec<u32>,
}

impl Crt {
    /// Takes a scale of 2 or more.
    pub fn prepare(&mut self, palette: &Palette, scale: usize, format: Format) {
        if self.prepared.replace((*palette, scale)) == Some((*palette, scale)) {
            return;
        }
        self.blocks.clear();
        for index in 0..scale * PAIRS * scale {
            let (x, pair, y) = (index % scale, index / scale % PAIRS, index / scale / PAIRS);
            let [before, own] = [pair / 16, pair % 16].map(|slot| palette.rgb(Colour::ALL[slot]));
            let mut rgb = [0; 3];
            for (channel, value) in rgb.iter_mut().enumerate() {
                *value = glow(before[channel], own[channel], channel, (x, y), scale);
            }
            self.blocks.push(format(rgb));
        }
    }

    /// Fills a line with line `y` of the block of each of a row's pixels.
    pub fn scan(&self, slots: &[u8], y: usize, line: &mut [u32]) {
        let scale = line.len() / slots.len();
        let blocks = &self.blocks[y * PAIRS * scale..][..PAIRS * scale];
        // With a width that is known here, each copy is one or two instructions.
        match scale {
            2 => copy_blocks(slots, blocks, 2, line),
            3 => copy_blocks(slots, blocks, 3, line),
            4 => copy_blocks(slots, blocks, 4, line),
            6 => copy_blocks(slots, blocks, 6, line),
            _ => copy_blocks(slots, blocks, scale, line),
        }
    }
}

#[inline(always)]
fn copy_blocks(slots: &[u8], blocks: &[u32], width: usize, line: &mut [u32]) {
    let mut pair = slots[0] & 15;
    for (out, slot) in line.chunks_exact_mut(width).zip(slots) {
        pair = (pair << 4) | (slot & 15);
        out.copy_from_slice(&blocks[usize::from(pair) * width..][..width]);
    }
}

/// One channel's value at a place in a pixel's block.
#[inline(never)]
fn glow(before: u8, own: u8, channel: usize, (x, y): (usize, usize), scale: usize) -> u8 {
    let light = |value: u8| f32::from(value) * f32::from(value) / (255.0 * 255.0);
    let across = (x as f32 + 0.5) / scale as f32;
    let beam = light(before) + (light(own) - light(before)) * ease(across / RISE);

    // The gap's middle is on the block's last line, so that it shows at every scale.
    let from_gap = round_distance((y + 1) as f32 / scale as f32);
    let depth = GAP_DARK + (GAP_BRIGHT - GAP_DARK) * beam;
    let scan_line = 1.0 - depth * (1.0 - ease(from_gap * 2.4));

    // Three stripes do not fit in two pixels, so there each channel loses their average.
    let from_stripe = round_distance(across - (channel as f32 + 0.5) / 3.0);
    let stripe = 1.0 - STRIPES * if scale < 3 { 0.5 } else { ease(from_stripe * 2.0) };

    ((beam * scan_line * stripe * GAIN).sqrt() * 255.0 + 0.5) as u8
}

/// Rises smoothly from 0 at 0 to 1 at 1, and stays there.
fn ease(part: f32) -> f32 {
    let part = part.min(1.0);
    part * part * (3.0 - 2.0 * part)
}

/// How far a number from -1 to 1 is from the nearest whole one.
fn round_distance(number: f32) -> f32 {
    number.abs().min(1.0 - number.abs())
}
