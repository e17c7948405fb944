//! The cells of a tilemap, in chunks that clones share.
//!
//! Changing a cell copies only its own chunk and the list of chunks, so a snapshot of a changed map
//! costs about as much memory as the change.

use std::sync::Arc;

use crate::Tile;

/// The most columns in a chunk. A row of a chunk is contiguous, and drawing is fastest when a view
/// lies in one column of chunks.
pub(super) const CHUNK_COLUMNS: usize = CHUNK_CELLS;

/// The most cells in a chunk.
const CHUNK_CELLS: usize = 4096;

#[derive(Clone)]
pub(super) struct Cells {
    /// Row by row.
    chunks: Arc<[Arc<[Tile]>]>,
    chunks_across: usize,
    /// A chunk's columns, and the base-2 logarithm of its rows.
    width: usize,
    row_shift: u32,
}

impl Cells {
    /// Empty cells, which all share one chunk.
    pub fn new(columns: usize, rows: usize) -> Self {
        let width = columns.clamp(1, CHUNK_COLUMNS);
        let row_shift = (CHUNK_CELLS / width).ilog2().min(rows.next_power_of_two().ilog2());
        let empty: Arc<[Tile]> = vec![Tile::HOLE; width << row_shift].into();
        let chunks_across = columns.div_ceil(CHUNK_COLUMNS);
        let chunks = vec![empty; chunks_across * rows.div_ceil(1 << row_shift)].into();
        Self { chunks, chunks_across, width, row_shift }
    }

    #[inline]
    pub fn get(&self, x: usize, y: usize) -> Tile {
        let (chunk, start) = self.locate(x, y);
        self.chunks[chunk][start + x % CHUNK_COLUMNS]
    }

    /// The cells of a row from a column to the edge of its chunk.
    #[inline]
    pub fn run(&self, x: usize, y: usize) -> &[Tile] {
        let (chunk, start) = self.locate(x, y);
        &self.chunks[chunk][start + x % CHUNK_COLUMNS..start + self.width]
    }

    /// Like `run`, in a chunk that is no longer shared.
    pub fn run_mut(&mut self, x: usize, y: usize) -> &mut [Tile] {
        let (chunk, start) = self.locate(x, y);
        let chunk = Arc::make_mut(&mut Arc::make_mut(&mut self.chunks)[chunk]);
        &mut chunk[start + x % CHUNK_COLUMNS..start + self.width]
    }

    /// Changes many cells, each given by its column and row. A chunk is only made its own again
    /// when the cells move on to another.
    #[cfg(feature = "import")]
    pub fn set_all(&mut self, cells: impl Iterator<Item = ((usize, usize), Tile)>) {
        let mut chunks = std::mem::take(&mut self.chunks);
        let all = Arc::make_mut(&mut chunks);
        let (mut number, mut open) = (usize::MAX, &mut [][..]);
        for ((x, y), tile) in cells {
            let (chunk, start) = self.locate(x, y);
            if chunk != number {
                number = chunk;
                open = Arc::make_mut(&mut all[chunk]);
            }
            open[start + x % CHUNK_COLUMNS] = tile;
        }
        self.chunks = chunks;
    }

    /// The chunk of a cell, and where the cell's row starts in it.
    #[inline]
    fn locate(&self, x: usize, y: usize) -> (usize, usize) {
        let chunk = (y >> self.row_shift) * self.chunks_across + x / CHUNK_COLUMNS;
        (chunk, (y & ((1 << self.row_shift) - 1)) * self.width)
    }
}
