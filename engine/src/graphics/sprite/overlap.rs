//! Pixel-exact collision. Both sprites are drawn to scratch buffers, one tile at a time, so the
//! result matches what the player sees.

use super::Sprite;
use crate::Point;
use crate::graphics::raster::{Area, SLACK, Surface, TRANSPARENT};

const SIDE: usize = 32;

impl Sprite<'_> {
    /// Whether this sprite and another, drawn at these positions, share an opaque pixel.
    ///
    /// Flips, scale and rotation all count. Sprites whose boxes are apart cost next to nothing.
    #[doc(alias = "collides")]
    #[inline]
    pub fn overlaps<'o>(
        &self,
        at: impl Into<Point>,
        other: impl Into<Sprite<'o>>,
        other_at: impl Into<Point>,
    ) -> bool {
        let (at, other, other_at) = (at.into(), other.into(), other_at.into());
        let area = |sprite: &Sprite, at: Point| sprite.area(at.x.into(), at.y.into());
        let shared = area(self, at).intersection(area(&other, other_at));
        shared.is_some_and(|shared| share_a_pixel([(*self, at), (other, other_at)], shared))
    }
}

fn share_a_pixel(sprites: [(Sprite, Point); 2], shared: Area) -> bool {
    shared.tiles(SIDE, SIDE).any(|tile| {
        let mut tiles = [[TRANSPARENT; SIDE * SIDE + SLACK]; 2];
        for (pixels, (sprite, at)) in tiles.iter_mut().zip(&sprites) {
            sprite.draw(&mut Surface::new(pixels, tile).clip(shared), at.x.into(), at.y.into());
        }
        let rows = SIDE.min(shared.height as usize);
        let pairs = tiles[0][..rows * SIDE].iter().zip(&tiles[1]);
        pairs.fold(TRANSPARENT, |all, (a, b)| all & (a | b)) == 0
    })
}
