//! Draws a tilemap as a plane in perspective, from the same blocks as a flat one.
//!
//! A place on the map is a cell's column or row in its high bits, and a fraction of a cell in all the
//! bits that those leave.

use fearless_simd::prelude::*;
use fearless_simd::u32x16;

use crate::graphics::raster::{BLOCK, Block, EMPTY, Recolouring, SAME_COLOURS, Texels, pixel_at};
use crate::{Canvas, Perspective, Tilemap};

impl Canvas<'_> {
    /// Draws a tilemap that lies flat at its [origin](Tilemap::set_origin), as an eye sees it.
    ///
    /// Tiles are animated as in [`tilemap`](Self::tilemap). A tile from an editor that does not
    /// exactly fill its cell is left out.
    #[doc(alias = "bltm3d")]
    pub fn tilemap_plane(&mut self, tilemap: &Tilemap, eye: Perspective) {
        let bounds = tilemap.bounds();
        if bounds.is_empty() {
            return;
        }
        tilemap.tileset.frames.with_table(self.frame.clock, |shown| {
            self.surface.plane(&Floor::new(tilemap, shown), &eye.eye(bounds.position()), false);
        });
    }
}

#[derive(Clone, Copy)]
struct Axis {
    cells: u32,
    /// Of a tile, in pixels.
    side: u32,
    fraction_bits: u32,
}

impl Axis {
    fn new(cells: i32, side: i32) -> Self {
        Self { cells: cells as u32, side: side as u32, fraction_bits: cells.leading_zeros() }
    }

    /// The cells of some places, and the pixels within those cells.
    #[inline(always)]
    fn split<S: Simd>(self, places: u32x16<S>) -> (u32x16<S>, u32x16<S>) {
        let cells = (places >> self.fraction_bits).min(self.cells - 1);
        (cells, pixel_at(places << (32 - self.fraction_bits), self.side))
    }
}

struct Floor<'a> {
    map: &'a Tilemap,
    axes: [Axis; 2],
    shown: &'a [u32],
    /// For each orientation.
    blocks: [&'a [Block]; 8],
}

impl<'a> Floor<'a> {
    fn new(map: &'a Tilemap, shown: &'a [u32]) -> Self {
        let size = map.tile_size();
        let axes = [Axis::new(map.columns(), size.x), Axis::new(map.rows(), size.y)];
        let blocks = map.sheet().blocks().each_ref();
        Self {
            map,
            axes,
            shown,
            blocks: blocks.map(|cut| cut.get().map_or(&[][..], Vec::as_slice)),
        }
    }
}

impl Texels for Floor<'_> {
    #[inline(always)]
    fn units(&self) -> [f64; 2] {
        self.axes.map(|axis| f64::from(1_u32 << axis.fraction_bits) / f64::from(axis.side))
    }

    #[inline(always)]
    fn limits(&self) -> [i64; 2] {
        self.axes.map(|axis| i64::from(axis.cells) << axis.fraction_bits)
    }

    #[inline(always)]
    fn colours(&self) -> &Recolouring {
        &SAME_COLOURS
    }

    #[inline(always)]
    fn gather<S: Simd>(&self, across: u32x16<S>, down: u32x16<S>, gathered: &mut [u8; 16]) {
        const SHIFT: u32 = BLOCK.ilog2();
        let ((columns, x), (rows, y)) = (self.axes[0].split(across), self.axes[1].split(down));
        let [wide, high] = self.axes.map(|axis| axis.side.div_ceil(BLOCK as u32));
        let blocks = (y >> SHIFT) * wide + (x >> SHIFT);
        let within = (y << SHIFT) + (x & (BLOCK as u32 - 1));
        // Neighbours mostly lie in one block, so it is looked up only in the lanes where that changes.
        let before = (columns.rotate_elements_right::<1>(), rows.rotate_elements_right::<1>());
        let changes = (columns ^ before.0)
            | (rows ^ before.1)
            | (blocks ^ blocks.rotate_elements_right::<1>());
        let starts = !changes.simd_eq(0).to_bitmask() as u16 | 1;

        let lanes = [columns.to_array(), rows.to_array(), blocks.to_array(), within.to_array()];
        // Hidden from the optimiser, so that it loads each lane and does not extract it from a vector.
        let [columns, rows, blocks, within] = std::hint::black_box(&lanes);
        let (mut found, mut left) = ([&EMPTY; 16], starts);
        while left != 0 {
            let n = left.trailing_zeros() as usize;
            let tile = self.map.cells.get(columns[n] as usize, rows[n] as usize);
            let block = self.shown.get(tile.index()).and_then(|&shown| {
                self.blocks[tile.orientation()].get((shown * wide * high + blocks[n]) as usize)
            });
            found[n] = block.unwrap_or(&EMPTY);
            left &= left - 1;
        }
        let mut block = &EMPTY;
        for (n, pixel) in gathered.iter_mut().enumerate() {
            block = std::hint::select_unpredictable(starts >> n & 1 == 1, found[n], block);
            *pixel = block.0.as_flattened()[within[n] as usize % (BLOCK * BLOCK)];
        }
    }
}
