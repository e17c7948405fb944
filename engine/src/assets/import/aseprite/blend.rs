//! Aseprite's layer blend modes, in its own 8-bit arithmetic, so that colours come out the same.

use std::array;

use crate::assets::import::matching::multiply;
use crate::assets::import::picture::Rgba;

/// Gives a channel from that of the backdrop and that of the layer.
pub(super) type Mode = fn(u8, u8) -> u8;

/// The mode with a number other than 0, which is normal, or the name of one that is not supported.
pub(super) fn mode(number: u16) -> Result<Mode, &'static str> {
    Ok(match number {
        1 => multiply,
        2 => screen,
        3 => |below, above| hard_light(above, below),
        4 => u8::min,
        5 => u8::max,
        6 => |below, above| divide(below, !above),
        7 => |below, above| !divide(!below, above),
        8 => hard_light,
        9 => soft_light,
        10 => u8::abs_diff,
        11 => |below, above| (below - multiply(below, above)) + (above - multiply(below, above)),
        12 => return Err("Hue"),
        13 => return Err("Saturation"),
        14 => return Err("Color"),
        15 => return Err("Luminosity"),
        16 => u8::saturating_add,
        17 => u8::saturating_sub,
        18 => divide,
        _ => return Err("unknown"),
    })
}

/// Lays one pixel over another.
#[inline]
pub(super) fn blend(below: Rgba, above: Rgba, opacity: u8, mode: Option<Mode>) -> Rgba {
    let alpha = multiply(above[3], opacity);
    let plain = over(below, above, alpha);
    let Some(mode) = mode.filter(|_| below[3] > 0) else { return plain };
    let blended = over(below, array::from_fn(|n| mode(below[n], above[n])), alpha);
    // The mode counts only as far as there is something below to blend with.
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
