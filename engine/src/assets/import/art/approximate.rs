//! Approximates colours that the palette lacks, with the nearest colour or a dither of two.
//!
//! The pattern is ordered, so equal tiles stay equal and an animation does not shimmer.

use super::picture::{Rgb, hash};
use crate::values::oklab::{Lab, least};
use crate::{Colour, Palette};

/// The order in which the pixels of a 4x4 block take the second colour.
const BAYER: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];

/// How much a dither's graininess counts against it, relative to the error of its mean colour.
const GRAIN: f32 = 0.1;

const CACHE_BITS: u32 = 14;

/// Two slots, and how many pixels in 16 take the second.
#[derive(Clone, Copy)]
struct Mix([u8; 2], u8);

pub(super) struct Approximator {
    palette: [Lab; 16],
    dither: bool,
    /// Recent results, indexed by a hash of the colour.
    cache: Vec<Option<(Rgb, Mix)>>,
}

impl Approximator {
    pub fn new(palette: &Palette, dither: bool) -> Self {
        let palette = Colour::ALL.map(|colour| Lab::of(palette.rgb(colour)));
        Self { palette, dither, cache: vec![None; 1 << CACHE_BITS] }
    }

    /// The slot that approximates a colour at a pixel.
    #[inline]
    pub fn slot(&mut self, rgb: Rgb, x: usize, y: usize) -> u8 {
        let place = hash(rgb, CACHE_BITS);
        let Mix(slots, share) = match self.cache[place] {
            Some((cached, mix)) if cached == rgb => mix,
            _ => {
                let mix = self.mix(rgb);
                self.cache[place] = Some((rgb, mix));
                mix
            }
        };
        if share > 0 && BAYER[y % 4][x % 4] < share { slots[1] } else { slots[0] }
    }

    #[inline(never)]
    fn mix(&self, rgb: Rgb) -> Mix {
        let wanted = Lab::of(rgb);
        let first = wanted.nearest(&self.palette);
        if !self.dither {
            return Mix([first as u8; 2], 0);
        }
        let error = wanted.minus(self.palette[first]);
        let blends = self.palette.map(|second| {
            let span = second.minus(self.palette[first]);
            let (along, length) = (error.dot(span), span.dot(span));
            let share = if length > 0.0 { (along / length).clamp(0.0, 1.0) } else { 0.0 };
            let grain = GRAIN * length * share * (1.0 - share);
            (share, share * (share * length - 2.0 * along) + grain)
        });
        let second = least(blends.iter().map(|&(_, cost)| cost));
        Mix([first as u8, second as u8], (blends[second].0 * 16.0 + 0.5) as u8)
    }
}
