//! Finds the slots of the colours that the palette has, a vector of pixels at a time.

use std::array;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::picture::{Pixels, Rgb, Rgba};
use crate::graphics::raster::TRANSPARENT;

/// Marks a pixel whose colour is not in the palette.
pub(super) const MISSED: u8 = 0xff;

pub(super) struct ExactMatcher {
    level: Level,
    /// Whether two slots hold the same colour. They must stay distinct, since a game may change one
    /// of them later.
    has_duplicates: bool,
    /// Each slot's colour, as a pixel with full alpha. A slot with no colour has 0, which matches nothing.
    keys: [u32; 16],
    /// The slot of each of the picture's swatches.
    by_index: [u8; 256],
}

impl ExactMatcher {
    /// For the colours of the first slots, or of all 16.
    pub fn new(colours: &[Rgb], swatches: &[Rgba]) -> Self {
        let key = |&[r, g, b]: &Rgb| u32::from_le_bytes([r, g, b, 255]);
        let keys = array::from_fn(|slot| colours.get(slot).map_or(0, key));
        let has_duplicates = (1..colours.len()).any(|n| keys[..n].contains(&keys[n]));
        let mut by_index = [MISSED; 256];
        let exact = Self { level: Level::new(), has_duplicates, keys, by_index };
        exact.find(
            Pixels::Direct(swatches, &array::from_fn::<u8, 256, _>(|n| n as u8)),
            &mut by_index,
        );
        Self { by_index, ..exact }
    }

    /// Fills in the slot of each pixel, and returns whether every colour was found.
    pub fn find(&self, pixels: Pixels, slots: &mut [u8]) -> bool {
        dispatch!(self.level, simd => {
            match pixels {
                Pixels::Indexed(indices) => self.look_up(simd, indices, slots),
                Pixels::Direct(colours, indices) => self.compare(colours, indices, slots),
            }
            greatest(slots) != MISSED
        })
    }

    #[inline(always)]
    fn look_up<S: Simd>(&self, simd: S, indices: &[u8], slots: &mut [u8]) {
        let lanes = S::u8s::LEN;
        // A shuffle holds 16 entries, which is all that most pixel art uses.
        let whole = if greatest(indices) < 16 { indices.len() / lanes * lanes } else { 0 };
        let table =
            S::u8s::block_splat(fearless_simd::u8x16::from_slice(simd, &self.by_index[..16]));
        for (slots, indices) in
            slots.chunks_exact_mut(lanes).zip(indices[..whole].chunks_exact(lanes))
        {
            table.swizzle_dyn_within_blocks(S::u8s::from_slice(simd, indices)).store_slice(slots);
        }
        for (slot, &index) in slots[whole..].iter_mut().zip(&indices[whole..]) {
            *slot = self.by_index[usize::from(index)];
        }
    }

    /// Compares every pixel with every key. That has no branch, so the compiler vectorises it.
    #[inline(always)]
    fn compare(&self, colours: &[Rgba], indices: &[u8], slots: &mut [u8]) {
        // Narrowing to bytes in the same loop would narrow each of the 16 comparisons.
        let (keys, mut wide) = (self.keys, [0; 64]);
        for (slots, colours) in slots.chunks_mut(wide.len()).zip(colours.chunks(wide.len())) {
            for (slot, &colour) in wide.iter_mut().zip(colours) {
                let pixel = u32::from_le_bytes(colour);
                let mut found = u32::from(MISSED);
                for n in (0..16).rev() {
                    found = if pixel | 0xff00_0000 == keys[n] { n as u32 } else { found };
                }
                *slot = if pixel >> 31 == 1 { found } else { TRANSPARENT.into() };
            }
            for (slot, &found) in slots.iter_mut().zip(&wide[..colours.len()]) {
                *slot = found as u8;
            }
        }
        if self.has_duplicates {
            for (slot, &index) in slots.iter_mut().zip(indices) {
                let key = |slot: u8| keys.get(usize::from(slot));
                if key(*slot).is_some() && key(*slot) == key(index) {
                    *slot = index;
                }
            }
        }
    }
}

#[inline(always)]
fn greatest(bytes: &[u8]) -> u8 {
    let mut greatest = 0;
    for &byte in bytes {
        greatest = greatest.max(byte);
    }
    greatest
}
