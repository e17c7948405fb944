//! Turns palette slots into four bytes a pixel.

use fearless_simd::Level;
use fearless_simd::prelude::*;

use super::lanes::{Lanes, widest};
use super::with_simd;

/// Writes each pixel's entry of `colours` to `out`. A transparent pixel takes the first entry.
pub fn expand(level: Level, pixels: &[u8], colours: &[[u8; 4]; 16], out: &mut [u8]) {
    let out = out.as_chunks_mut::<4>().0;
    // Stores that straddle cache lines are slow, so go pixel by pixel up to the first boundary.
    let head = (out.as_ptr().addr().wrapping_neg() % 64 / 4).min(pixels.len());
    let end = head + (pixels.len() - head) / 64 * 64;
    for n in (0..head).chain(end..pixels.len()) {
        out[n] = colours[usize::from(pixels[n] & 15)];
    }
    let channels = [0, 1, 2, 3].map(|channel| colours.map(|colour| colour[channel]));
    let (pixels, out) = (&pixels[head..end], out[head..end].as_flattened_mut());
    #[cfg(target_arch = "x86_64")]
    if let (None, Some(avx2)) = (super::levels::avx512(level), level.as_avx2()) {
        return super::avx2::expand(avx2, pixels, &channels, out);
    }
    // Hidden from the optimiser, which on wasm would build each table again in every pass of the loop.
    let channels = std::hint::black_box(&channels);
    with_simd!(level, [avx512, sse4_2], simd => whole_vectors(widest(simd), pixels, channels, out));
}

#[inline(always)]
fn whole_vectors<S: Simd, V: Lanes<S>>(
    zero: V,
    pixels: &[u8],
    [r, g, b, a]: &[[u8; 16]; 4],
    out: &mut [u8],
) {
    let simd = zero.token();
    let (r, g, b, a) = (V::table(simd, r), V::table(simd, g), V::table(simd, b), V::table(simd, a));
    for (pixels, out) in pixels.chunks_exact(V::LEN).zip(out.chunks_exact_mut(4 * V::LEN)) {
        let pixels = V::from_slice(simd, pixels);
        let (rb_low, rb_high) = r.look_up(pixels).interleave(b.look_up(pixels));
        let (ga_low, ga_high) = g.look_up(pixels).interleave(a.look_up(pixels));
        let (first, second) = rb_low.interleave(ga_low);
        let (third, fourth) = rb_high.interleave(ga_high);
        for (n, quarter) in [first, second, third, fourth].into_iter().enumerate() {
            quarter.store(out, n * V::LEN);
        }
    }
}
