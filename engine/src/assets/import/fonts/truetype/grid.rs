//! Finds the grid of pixels that a pixel font was drawn on.
//!
//! A font does not state it. Its pixels may not divide the em evenly, may be offset from the pen,
//! and may be drawn a little too large or too small. So each side of a glyph is taken as a turn round
//! a circle that is one pixel long. At the right size the turns all point the same way, and that way
//! is the grid's offset.

use std::f32::consts::TAU;

use super::outline::Outline;

/// The sizes that a pixel font may have.
const SIZES: std::ops::RangeInclusive<u16> = 3..=64;

/// How well the sides must agree, from 0 to 1, to be on a grid, and to be exactly on it.
const LOOSE: f32 = 0.7;
const EXACT: f32 = 0.97;

#[derive(Clone, Copy)]
pub(super) struct Grid {
    /// The pixels to the em, to the nearest one.
    pub size: i32,
    /// Pixels for each of the font's units.
    pub scale: f32,
    /// How far the grid's lines are from whole numbers on each axis, in pixels.
    offsets: [f32; 2],
}

impl Grid {
    pub fn find(outlines: &[Outline], units_per_em: u16) -> Option<Self> {
        let edges: usize = outlines.iter().map(|outline| outline.edges.len()).sum();
        // Side bearings need not be whole pixels, so each glyph is measured from its own first side.
        let mut sides = [0, 1].map(|axis| {
            Vec::from_iter(outlines.iter().flat_map(|outline| {
                let first = outline.sides(axis).fold(f32::MAX, |first, side| first.min(side.0));
                outline.sides(axis).map(move |side| side.0 - first)
            }))
        });
        if edges == 0 || (sides[0].len() + sides[1].len()) * 10 < edges * 8 {
            return None;
        }
        for sides in &mut sides {
            sides.sort_by(f32::total_cmp);
            sides.dedup();
            sides.truncate(200);
        }
        let em = f32::from(units_per_em);
        let agreement = |size: f32| {
            let [x, y] =
                sides.each_ref().map(|all| turn(all.iter().map(|side| side * size / em)).0);
            x.min(y)
        };
        // At a size that makes the glyphs a pixel or two high, any sides would agree.
        let least = 2.5 * em / (sides[1].last()? - sides[1].first()?);
        let eighths = (SIZES.start() * 8..=SIZES.end() * 8).map(|n| f32::from(n) / 8.0);
        let mut scores = eighths.filter(|&size| size >= least).map(|size| (agreement(size), size));
        let mut rough = scores.find(|&(score, _)| score >= LOOSE)?;
        while let Some(better) = scores.next().filter(|next| next.0 > rough.0) {
            rough = better;
        }
        let nearby = (-8..=8).map(|n| rough.1 + n as f32 / 64.0);
        let scored = nearby.map(|size| (agreement(size), size));
        let (best, mut size) = scored.max_by(|a, b| a.0.total_cmp(&b.0))?;
        if agreement(libm::roundf(size)) >= best - 0.01 {
            size = libm::roundf(size);
        }
        // A bold font may have only a few details that are a single pixel.
        if best < EXACT && agreement(size * 2.0) >= EXACT {
            size *= 2.0;
        } else if best < EXACT && size > 32.0 {
            // So fine a grid fits loosely by chance.
            return None;
        }
        let scale = size / em;
        let offsets = [0, 1].map(|axis| {
            turn(outlines.iter().flat_map(|it| it.sides(axis)).map(|side| side.0 * scale)).1
        });
        Some(Self { size: libm::roundf(size) as i32, scale, offsets })
    }

    /// Moves an outline, in pixels, so that its sides are as near as can be to the edges of pixels.
    pub fn snap(self, outline: &mut Outline) {
        let [dx, dy] = [0, 1].map(|axis| {
            let usual = self.offsets[axis];
            let (agreement, own) = turn(outline.sides(axis).map(|side| side.0 - usual));
            usual + if agreement >= LOOSE { own } else { 0.0 }
        });
        outline.map(|[x, y]| [x - dx, y - dy]);
    }
}

/// How well some positions agree on their distance from a whole number, and that distance, from -0.5
/// to 0.5.
fn turn(positions: impl Iterator<Item = f32>) -> (f32, f32) {
    let (mut x, mut y, mut count) = (0.0, 0.0, 0.0_f32);
    for position in positions {
        let (sin, cos) = libm::sincosf((position - libm::roundf(position)) * TAU);
        (x, y, count) = (x + cos, y + sin, count + 1.0);
    }
    (libm::hypotf(x, y) / count.max(1.0), libm::atan2f(y, x) / TAU)
}
