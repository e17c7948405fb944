//! Shuffles for AVX2, whose vectors are two halves that are costly to cross.
//!
//! The portable versions cross them at every step. These put each half's input in place first.

use std::arch::x86_64::{
    __m256i, _mm256_permute2x128_si256, _mm256_permutevar8x32_epi32, _mm256_setr_epi32,
    _mm256_unpackhi_epi8, _mm256_unpackhi_epi16, _mm256_unpackhi_epi64, _mm256_unpacklo_epi8,
    _mm256_unpacklo_epi16, _mm256_unpacklo_epi64,
};

use fearless_simd::prelude::*;
use fearless_simd::{Avx2, kernel, u8x32};

use super::lanes::Lanes;
use super::{BLOCK, Block};

kernel!(
    /// Writes each pixel's entry of four tables, for whole vectors of pixels.
    pub(super) fn expand(avx2: Avx2, pixels: &[u8], channels: &[[u8; 16]; 4], out: &mut [u8]) {
        let tables = channels.each_ref().map(|channel| u8x32::table(avx2, channel));
        // Hidden from the optimiser, which would make two shuffles of it.
        let order = std::hint::black_box(_mm256_setr_epi32(0, 2, 4, 6, 1, 3, 5, 7));
        let has_one_alpha = channels[3] == [channels[3][0]; 16];
        for (pixels, out) in pixels.chunks_exact(32).zip(out.chunks_exact_mut(128)) {
            let pixels = _mm256_permutevar8x32_epi32(u8x32::from_slice(avx2, pixels).into(), order);
            let channel = |n: usize| __m256i::from(tables[n].look_up(pixels.simd_into(avx2)));
            let (r, g, b) = (channel(0), channel(1), channel(2));
            let a = if has_one_alpha { tables[3].into() } else { channel(3) };
            let (rg_low, rg_high) = (_mm256_unpacklo_epi8(r, g), _mm256_unpackhi_epi8(r, g));
            let (ba_low, ba_high) = (_mm256_unpacklo_epi8(b, a), _mm256_unpackhi_epi8(b, a));
            let quarters = [
                _mm256_unpacklo_epi16(rg_low, ba_low),
                _mm256_unpackhi_epi16(rg_low, ba_low),
                _mm256_unpacklo_epi16(rg_high, ba_high),
                _mm256_unpackhi_epi16(rg_high, ba_high),
            ];
            for (n, quarter) in quarters.into_iter().enumerate() {
                u8x32::simd_from(avx2, quarter).store(out, 32 * n);
            }
        }
    }
);

kernel!(
    /// The rows of four blocks that lie side by side.
    #[inline(always)]
    pub(super) fn transposed(avx2: Avx2, blocks: &[&Block]) -> [u8x32<Avx2>; BLOCK] {
        let mut rows = [u8x32::splat(avx2, 0); BLOCK];
        for y in [0, 4] {
            let load = |n: usize| u8x32::load(avx2, blocks[n].0.as_flattened(), y * BLOCK).into();
            let (a, b, c, d) = (load(0), load(1), load(2), load(3));
            let even = (_mm256_unpacklo_epi64(a, b), _mm256_unpacklo_epi64(c, d));
            let odd = (_mm256_unpackhi_epi64(a, b), _mm256_unpackhi_epi64(c, d));
            for (y, (left, right)) in [(y, even), (y + 1, odd)] {
                rows[y] = _mm256_permute2x128_si256::<0x20>(left, right).simd_into(avx2);
                rows[y + 2] = _mm256_permute2x128_si256::<0x31>(left, right).simd_into(avx2);
            }
        }
        rows
    }
);
