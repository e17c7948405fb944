//! Turns an outline into pixels that are on or off.
//!
//! A pixel is on if its centre is inside the outline, by the non-zero rule. A stroke that is thin
//! enough to pass between two centres gets the nearer pixel, so that letters do not fall apart.

use super::outline::Outline;
use crate::graphics::font::Glyph;
use crate::{Colour, Image, Point};

/// The most times that a glyph's edges may cross the rows, or the columns.
const MAX_CROSSINGS: usize = 1 << 16;

/// Draws what is within `reach` of the pen. The glyph's offset is from the baseline.
pub(super) fn draw(outline: &Outline, reach: i32, advance: i32) -> Option<Glyph> {
    let (limit, corners) = (reach as f32, || outline.edges.iter().map(|[from, _]| from));
    let [(left, right), (bottom, top)] = [0, 1].map(|axis| {
        let range = corners().map(|at| at[axis].clamp(-limit, limit));
        let (low, high) =
            range.fold((limit, -limit), |(low, high), at| (low.min(at), high.max(at)));
        (libm::floorf(low) as i32, libm::ceilf(high) as i32)
    });
    let mut image = Image::new(right - left, top - bottom);
    let (mut canvas, mut thin) = (image.canvas(), Vec::new());
    let place = |axis: usize, along: i32, line: i32| {
        let (x, y) = if axis == 0 { (along, line) } else { (line, along) };
        Point::new(x - left, top - 1 - y)
    };
    for axis in [0, 1] {
        for (line, start, end) in spans(outline, axis, limit)? {
            let [first, after] = [start, end].map(next_centre);
            if first < after && axis == 0 {
                let Point { x, y } = place(axis, first, line);
                canvas.fill_rect((x, y, after - first, 1), Colour::WHITE);
            } else if first == after && end - start > 0.2 {
                let nearer = libm::floorf((start + end) / 2.0) as i32;
                thin.push([nearer, 2 * first - 1 - nearer].map(|along| place(axis, along, line)));
            }
        }
    }
    for [nearer, other] in thin {
        if canvas.get(other).is_none() {
            canvas.pixel(nearer, Colour::WHITE);
        }
    }
    Some(Glyph { image, offset: Point::new(left, -top), advance })
}

/// The first pixel whose centre is not before a position.
fn next_centre(position: f32) -> i32 {
    libm::ceilf(position - 0.5) as i32
}

/// Where the lines of pixel centres that run along an axis are inside the outline: each span's line,
/// start and end.
fn spans(outline: &Outline, axis: usize, limit: f32) -> Option<Vec<(i32, f32, f32)>> {
    let (across, mut crossings) = (1 - axis, Vec::new());
    for [from, to] in &outline.edges {
        let [a, b] = [from, to].map(|at| next_centre(at[across].clamp(-limit, limit)));
        for line in a.min(b)..a.max(b) {
            let share = (line as f32 + 0.5 - from[across]) / (to[across] - from[across]);
            let at = from[axis] + (to[axis] - from[axis]) * share;
            crossings.push((line, at.max(-limit).min(limit), (b - a).signum()));
        }
        if crossings.len() > MAX_CROSSINGS {
            return None;
        }
    }
    crossings.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    let (mut spans, mut winding, mut start) = (Vec::new(), 0, 0.0);
    for (line, at, direction) in crossings {
        if winding == 0 {
            start = at;
        }
        winding += direction;
        if winding == 0 {
            spans.push((line, start, at));
        }
    }
    Some(spans)
}
