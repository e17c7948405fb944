//! A level plane, seen in perspective.
//!
//! The eye neither pitches nor rolls, so each row of the surface is a straight path across the
//! plane, at one depth.

use fearless_simd::Simd;

use super::texture::{Path, Queue, Runs, SAMPLE, Texels, in_reach};
use super::warp::steps_within;
use super::{Surface, with_simd};

/// Where a plane is seen from.
#[derive(Clone, Copy)]
pub struct Eye {
    /// In the pixels of the texture.
    pub position: [f64; 2],
    pub height: f64,
    /// Of length 1.
    pub forward: [f64; 2],
    /// In the pixels of the surface.
    pub vanishing_point: [f64; 2],
    pub focal_length: f64,
}

impl Surface<'_> {
    /// Draws a texture as a plane, once or repeated for ever.
    pub fn plane(&mut self, texels: &impl Texels, eye: &Eye, repeats: bool) {
        if !eye.vanishing_point.into_iter().all(in_reach) {
            return;
        }
        self.unzoomed(self.area(), &mut |surface| {
            with_simd!(surface.level, simd => rows(simd, surface.reborrow(), texels, eye, repeats));
        });
    }
}

#[inline(always)]
fn rows<S: Simd>(simd: S, mut surface: Surface, texels: &impl Texels, eye: &Eye, repeats: bool) {
    let Eye { position, height, forward, vanishing_point: [middle, horizon], focal_length } = *eye;
    let (right, units, limits) = ([-forward[1], forward[0]], texels.units(), texels.limits());
    // Every row is stepped from this column.
    let anchor = middle as i64;
    let aside = anchor as f64 + SAMPLE - middle;
    let ray = [0, 1].map(|n| forward[n] * focal_length + right[n] * aside);
    let (view, mut queue) = (surface.area(), Queue::EMPTY);
    let mut runs = Runs::new(&mut queue);
    for y in view.y..view.y + view.height {
        // How much of the plane one pixel of this row spans.
        let span = height / (y as f64 + SAMPLE - horizon);
        let start = [0, 1].map(|n| (position[n] + ray[n] * span) * units[n]);
        let step = [0, 1].map(|n| right[n] * span * units[n]);
        let fits = |pair: [f64; 2]| pair[0].abs() < 1e18 && pair[1].abs() < 1e18;
        if !(span > 0.0 && focal_length > 0.0 && fits(start) && fits(step)) {
            continue;
        }
        let (start, step) = (start.map(|n| n as i64), step.map(|n| n as i64));
        let (mut first, mut end) = (view.x - anchor, view.x + view.width - anchor);
        for n in 0..if repeats { 0 } else { 2 } {
            let inside = steps_within(start[n], step[n], limits[n]);
            (first, end) = (first.max(inside.start), end.min(inside.end));
        }
        if first < end {
            let path = Path { start: start.map(|n| n as u32), step: step.map(|n| n as u32) };
            let run = [anchor + first - view.x, y - view.y, end - first].map(|n| n as u32);
            runs.add(simd, &mut surface, texels, run, path.skip(first));
        }
    }
    runs.draw(simd, &mut surface, texels);
}
