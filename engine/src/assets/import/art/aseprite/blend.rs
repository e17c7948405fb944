//! Aseprite's layer blend modes, in its own 8-bit arithmetic, so that colours come out the same.

use std::array;

use crate::assets::import::art::picture::{Rgba, multiply};

#[derive(Clone, Copy)]
pub(super) enum Mode {
    Normal,
    /// Blends each channel separately, from the backdrop's value and the layer's.
    Channel(fn(u8, u8) -> u8),
    /// Blends the backdrop's colour and the layer's as a whole, with channels from 0 to 1.
    Colour(fn([f64; 3], [f64; 3]) -> [f64; 3]),
}

impl Mode {
    pub fn numbered(number: u16) -> Option<Self> {
        use Mode::{Channel, Colour, Normal};
        Some(match number {
            0 => Normal,
            1 => Channel(multiply),
            2 => Channel(screen),
            3 => Channel(|below, above| hard_light(above, below)),
            4 => Channel(u8::min),
            5 => Channel(u8::max),
            6 => Channel(|below, above| divide(below, !above)),
            7 => Channel(|below, above| !divide(!below, above)),
            8 => Channel(hard_light),
            9 => Channel(soft_light),
            10 => Channel(u8::abs_diff),
            11 => Channel(|below, above| screen(below, above) - multiply(below, above)),
            12 => Colour(|below, above| lit_like(saturated_like(above, below), below)),
            13 => Colour(|below, above| lit_like(saturated_like(below, above), below)),
            14 => Colour(|below, above| lit_like(above, below)),
            15 => Colour(lit_like),
            16 => Channel(u8::saturating_add),
            17 => Channel(u8::saturating_sub),
            18 => Channel(divide),
            _ => return None,
        })
    }
}

/// Composites one pixel over another.
#[inline]
pub(super) fn blend(below: Rgba, above: Rgba, opacity: u8, mode: Mode) -> Rgba {
    let alpha = multiply(above[3], opacity);
    let plain = over(below, above, alpha);
    let fractions = |[r, g, b, _]: Rgba| [r, g, b].map(|level| f64::from(level) / 255.0);
    let [r, g, b] = match mode {
        Mode::Channel(mode) if below[3] > 0 => array::from_fn(|n| mode(below[n], above[n])),
        Mode::Colour(mode) if below[3] > 0 => {
            mode(fractions(below), fractions(above)).map(|level| (level * 255.0) as u8)
        }
        _ => return plain,
    };
    let blended = over(below, [r, g, b, 0], alpha);
    // The blend mode applies only to the extent that the backdrop is opaque.
    towards(towards(plain, blended, below[3]), blended, multiply(below[3], alpha))
}

#[inline]
fn over(below: Rgba, [r, g, b, _]: Rgba, alpha: u8) -> Rgba {
    if below[3] == 0 || alpha == 255 {
        return [r, g, b, alpha];
    }
    let total = screen(below[3], alpha);
    let mix = |below: u8, above: u8| {
        let gap = i32::from(above) - i32::from(below);
        (i32::from(below) + gap * i32::from(alpha) / i32::from(total)) as u8
    };
    [mix(below[0], r), mix(below[1], g), mix(below[2], b), total]
}

fn towards(from: Rgba, to: Rgba, amount: u8) -> Rgba {
    array::from_fn(|n| {
        let step = (i32::from(to[n]) - i32::from(from[n])) * i32::from(amount) + 128;
        (i32::from(from[n]) + ((step + (step >> 8)) >> 8)) as u8
    })
}

fn screen(below: u8, above: u8) -> u8 {
    below + (above - multiply(below, above))
}

fn divide(below: u8, above: u8) -> u8 {
    match (u32::from(below), u32::from(above)) {
        (0, _) => 0,
        (below, above) if below >= above => 255,
        (below, above) => ((below * 255 + above / 2) / above) as u8,
    }
}

fn hard_light(below: u8, above: u8) -> u8 {
    if above < 128 { multiply(below, above * 2) } else { screen(below, (above - 128) * 2 + 1) }
}

fn soft_light(below: u8, above: u8) -> u8 {
    let (below, above) = (f64::from(below) / 255.0, f64::from(above) / 255.0);
    let room = match below {
        _ if above <= 0.5 => below * (1.0 - below),
        ..=0.25 => ((16.0 * below - 12.0) * below + 3.0) * below,
        _ => below.sqrt() - below,
    };
    ((below + (2.0 * above - 1.0) * room) * 255.0 + 0.5) as u8
}

/// The least and the greatest channel.
fn range([r, g, b]: [f64; 3]) -> (f64, f64) {
    (r.min(g).min(b), r.max(g).max(b))
}

/// A colour with the luminosity of another, made duller if it would leave the gamut.
fn lit_like(colour: [f64; 3], other: [f64; 3]) -> [f64; 3] {
    let luminosity = |[r, g, b]: [f64; 3]| 0.3 * r + 0.59 * g + 0.11 * b;
    let lift = luminosity(other) - luminosity(colour);
    let colour = colour.map(|level| level + lift);
    let (grey, (least, most)) = (luminosity(colour), range(colour));
    colour.map(|level| match level - grey {
        gap if least < 0.0 => grey + gap * grey / (grey - least),
        gap if most > 1.0 => grey + gap * (1.0 - grey) / (most - grey),
        _ => level,
    })
}

/// A colour with the saturation of another.
fn saturated_like(colour: [f64; 3], other: [f64; 3]) -> [f64; 3] {
    let ((least, most), (low, high)) = (range(colour), range(other));
    let mut result = colour.map(|level| match level {
        _ if level == least => 0.0,
        _ if level == most => high - low,
        _ => (level - least) * (high - low) / (most - least),
    });
    // When two channels tie for the minimum, Aseprite's ranking skips the first of them.
    match colour {
        [r, g, _] if r == least && g == least => result[0] = r,
        [_, g, b] if g == least && b == least => result[1] = g,
        _ => {}
    }
    result
}
