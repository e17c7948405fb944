//! Draws the visible part of a map.

use super::{Backdrop, Layer, Map};
use crate::{Canvas, Point, Vec2};

impl Canvas<'_> {
    /// Draws a map's visible layers, from back to front. Only what is in view costs time.
    ///
    /// Parallax is measured from the middle of the view, as it is in the editors. Animated tiles
    /// follow this canvas's [tick](Self::at_tick).
    pub fn map(&mut self, map: &Map) {
        map.layers().iter().filter(|layer| layer.visible).for_each(|layer| self.layer(layer));
    }

    /// Draws one layer of a map, visible or not, so that actors can go between layers.
    pub fn layer(&mut self, layer: &Layer) {
        let middle = Vec2::from(self.bounds().centre()) - layer.parallax_origin;
        let lag =
            |middle: f32, parallax: f32| f64::from(middle) * (1.0 - f64::from(parallax)) + 0.5;
        let lag = Point::from((lag(middle.x, layer.parallax.x), lag(middle.y, layer.parallax.y)));
        let mut scrolled = self.camera(-lag);
        let mut masked = scrolled.clip(layer.mask.unwrap_or(scrolled.bounds()));
        let mut view = masked.dither(layer.opacity);

        if let Some(backdrop) = &layer.backdrop {
            draw_backdrop(&mut view.camera(-layer.offset), backdrop);
        }
        layer.tilemaps.iter().for_each(|tilemap| view.tilemap(tilemap));
        draw_loose_tiles(&mut view, layer);
    }
}

fn draw_backdrop(view: &mut Canvas, Backdrop { image, repeats }: &Backdrop) {
    let all = view.bounds();
    let (x, width) = if repeats[0] { (all.x, all.width) } else { (0, image.width()) };
    let (y, height) = if repeats[1] { (all.y, all.height) } else { (0, image.height()) };
    view.clip((x, y, width, height)).backdrop(&**image, Point::ZERO);
}

/// Draws one bucket at a time, clipped to that bucket, which keeps overlapping loose tiles in
/// order.
fn draw_loose_tiles(view: &mut Canvas, layer: &Layer) {
    let Some(tileset) = &layer.tileset else { return };
    for (bucket, numbers) in layer.loose_tiles.buckets.near(view.bounds()) {
        let mut view = view.clip(bucket);
        for loose_tile in numbers.iter().map(|&number| &layer.loose_tiles.items[number as usize]) {
            if let Some(sprite) = tileset.sprite(loose_tile.tile, view.frame.clock, loose_tile.size)
            {
                let sprite = sprite.rotate(loose_tile.degrees);
                view.dither(loose_tile.opacity * layer.opacity).sprite(sprite, loose_tile.at);
            }
        }
    }
}
