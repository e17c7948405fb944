//! Fits a smooth font's outlines to the pixels, in place of the font's own hints.

use ttf_parser::Face;

use super::glyph_id;
use super::outline::Outline;

/// The heights of a smooth font's small letters and capitals, in pixels. Each is moved to the edge
/// of a pixel, so that round letters are as tall as flat ones.
#[derive(Clone, Copy)]
pub(super) struct Heights([f32; 2]);

impl Heights {
    pub fn of(face: &Face, scale: f32) -> Self {
        let height = |letter| Some(Outline::of(face, glyph_id(face, letter)?)?.top() * scale);
        let capital = height('H').filter(|&height| height >= 3.0).unwrap_or(3.0);
        let small = height('x').filter(|height| (2.0..capital - 1.0).contains(height));
        Self([small.unwrap_or(capital), capital])
    }

    pub fn fit(self, y: f32) -> f32 {
        let [small, capital] = self.0;
        let (low, high) = (libm::roundf(small), libm::roundf(capital));
        match y {
            ..0.0 => y,
            _ if y <= small => y * low / small,
            _ if y < capital => low + (y - small) * (high - low) / (capital - small),
            _ => y + high - capital,
        }
    }
}

/// How far to move a smooth outline sideways so that its stems are all as wide as they should be. Of
/// the shifts that do that equally well, it is the nearest to `preferred`.
pub(super) fn best_shift(outline: &Outline, preferred: f32) -> f32 {
    let cost = |step: i8| {
        let shift = preferred + f32::from(step) / 8.0;
        let miss = |(x, length): (f32, f32)| {
            let distance = x + shift - libm::roundf(x + shift);
            distance * distance * length
        };
        (outline.sides(0).map(miss).sum::<f32>() + f32::from(step.abs()) * 0.03, shift)
    };
    (-4..=4).map(cost).min_by(|a, b| a.0.total_cmp(&b.0)).map_or(preferred, |(_, shift)| shift)
}
