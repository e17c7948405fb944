//! A spatial index that finds the rectangles near an area.

use crate::world::grid::{points, union};
use crate::{Point, Rect};

/// Square buckets on a grid, each with the numbers of the rectangles that touch it, in order.
#[derive(Debug, Default)]
pub(super) struct Buckets {
    /// The base-2 logarithm of a bucket's side.
    shift: u32,
    /// The grid's extent, in buckets.
    extent: Rect,
    buckets: Vec<Vec<u32>>,
}

impl Buckets {
    pub fn new(rects: &[Rect]) -> Self {
        let filled = || rects.iter().zip(0..).filter(|(rect, _)| !rect.is_empty());
        let area = |rect: Rect| rect.width as u64 * rect.height as u64;
        // Enlarge the buckets until huge or widely scattered rectangles need no more memory than
        // ordinary ones.
        let mut this = Self { shift: 6, ..Self::default() };
        loop {
            let spans = filled().map(|(&rect, _)| this.span(rect));
            let extent = spans.clone().reduce(union).unwrap_or_default();
            let entries = spans.map(area).fold(area(extent), u64::saturating_add);
            this.extent = extent;
            if entries <= 8 * rects.len() as u64 + 256 {
                break;
            }
            this.shift += 1;
        }
        this.buckets = vec![Vec::new(); area(this.extent) as usize];
        for (&rect, number) in filled() {
            for (_, place) in this.places(rect) {
                this.buckets[place].push(number);
            }
        }
        this
    }

    /// The buckets that an area touches: the pixels of each, and its rectangles.
    pub fn near(&self, area: Rect) -> impl Iterator<Item = (Rect, &[u32])> {
        self.places(area).map(|(pixels, place)| (pixels, &self.buckets[place][..]))
    }

    fn places(&self, area: Rect) -> impl Iterator<Item = (Rect, usize)> + use<> {
        let Self { shift, extent, .. } = *self;
        let side = i32::try_from(1_i64 << shift).unwrap_or(i32::MAX);
        points(if area.is_empty() { area } else { self.span(area).intersection(extent) }).map(
            move |Point { x, y }| {
                let place = (y - extent.y) * extent.width + x - extent.x;
                (Rect::new(x << shift, y << shift, side, side), place as usize)
            },
        )
    }

    /// The buckets that a rectangle touches.
    fn span(&self, rect: Rect) -> Rect {
        let (x, y) = (rect.x >> self.shift, rect.y >> self.shift);
        let last = |start: i32, end: i32| start.max(end.saturating_sub(1)) >> self.shift;
        Rect::new(x, y, last(rect.x, rect.right()) - x + 1, last(rect.y, rect.bottom()) - y + 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    #[test]
    fn every_overlapping_rectangle_is_found_at_any_scale() {
        let mut rng = Rng::new(1);
        for reach in [300, 100_000, i32::MAX] {
            let mut rect = || {
                let (x, y) = (rng.range(-reach..reach), rng.range(-reach..reach));
                Rect::new(x, y, rng.range(-1..reach), rng.range(-1..reach))
            };
            let rects: Vec<Rect> = (0..60).map(|_| rect()).collect();
            let buckets = Buckets::new(&rects);
            for area in (0..100).map(|_| rect()) {
                for (_, number) in rects.iter().zip(0..).filter(|(rect, _)| rect.overlaps(area)) {
                    assert!(buckets.near(area).any(|(_, numbers)| numbers.contains(&number)));
                }
            }
        }
    }
}
