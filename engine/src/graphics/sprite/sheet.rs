//! Sprite sheets: pictures of one size that are cut from a larger image.

use std::fmt;
use std::sync::{Arc, OnceLock};

use super::{Sprite, Tag};
use crate::graphics::image::rows::check_indentation;
use crate::graphics::raster::{Area, Block, Source};
use crate::{Error, Image, Point, Result};

/// Pictures of one size, numbered row by row: an actor's frames, or a map's tiles.
///
/// Only the frames of a JSON sheet can differ in size. Clones share their pixels.
///
/// ```
/// # use nibbit::{Image, Sheet};
/// # let (art, mut image, tick) = (Image::new(32, 16), Image::new(320, 240), 0_u32);
/// # let mut screen = image.canvas();
/// const RUNNING: u32 = 1;
/// let hero = Sheet::new(&art, (8, 8))?;
/// screen.sprite(hero.cell(tick / 4, RUNNING), (40, 100));
/// # Ok::<(), nibbit::Error>(())
/// ```
#[derive(Clone)]
pub struct Sheet {
    cells: Arc<Cells>,
    pub(super) durations: Arc<[u32]>,
    pub(super) tags: Arc<[Tag]>,
    pub(super) names: Arc<[String]>,
}

struct Cells {
    /// Every cell, one below the other, so that each is contiguous.
    stack: Image,
    /// In place of `stack` if the frames differ in size: each frame, and a copy that is padded to
    /// the size of a cell if a tilemap or a font has needed one.
    uneven: Vec<(Image, OnceLock<Image>)>,
    size: Point,
    columns: usize,
    rows: usize,
    /// For tilemaps: the cells cut into blocks, in each orientation that has been needed.
    blocks: [OnceLock<Vec<Block>>; 8],
}

impl Sheet {
    /// Cuts an image into cells of `(width, height)`. Partial cells at its far edges are left out.
    ///
    /// It is an error if not even one cell fits.
    pub fn new(image: &Image, cell_size: impl Into<Point>) -> Result<Self> {
        Self::with_gaps(image, cell_size, 0, 0)
    }

    /// Cuts an image that has a margin at its top and left, and spacing between its cells.
    pub fn with_gaps(
        image: &Image,
        cell_size: impl Into<Point>,
        margin: u32,
        spacing: u32,
    ) -> Result<Self> {
        let size = cell_size.into();
        let (width, height) = (i64::from(size.x), i64::from(size.y));
        let (margin, spacing) = (i64::from(margin), i64::from(spacing));
        let count = |side: i32, cell: i64| match cell {
            1.. => (i64::from(side) - margin + spacing) / (cell + spacing),
            _ => 0,
        };
        let (columns, rows) = (count(image.width(), width), count(image.height(), height));
        if columns < 1 || rows < 1 {
            return Err(Error::new(format_args!(
                "no cell of {width}x{height} fits in an image of {}x{} with a margin of {margin}",
                image.width(),
                image.height(),
            )));
        }
        Self::stack(size, columns as usize, rows as usize, |n| {
            let (column, row) = (n as i64 % columns, n as i64 / columns);
            let (x, y) = (margin + column * (width + spacing), margin + row * (height + spacing));
            image.source().crop(Area::new(x, y, width, height))
        })
    }

    /// Reads cells in the format of [`Image::from_hex`], side by side with spaces between them. A
    /// blank line starts another row of cells.
    ///
    /// ```
    /// let blink = nibbit::Sheet::from_hex("
    ///     .77. ....
    ///     7007 7777
    /// ")?;
    /// assert_eq!(blink.len(), 2);
    /// # Ok::<(), nibbit::Error>(())
    /// ```
    pub fn from_hex(art: &str) -> Result<Self> {
        check_indentation(art)?;
        let lines = art.trim_start_matches('\u{feff}').lines();
        let lines: Vec<Vec<&str>> = lines.map(|line| line.split_whitespace().collect()).collect();
        let columns = lines.iter().map(Vec::len).max().unwrap_or(0);
        if let Some(n) = lines.iter().position(|line| ![0, columns].contains(&line.len())) {
            let (line, cells) = (n + 1, lines[n].len());
            let fault =
                format_args!("line {line} of the art has {cells} cells, but another has {columns}");
            return Err(Error::new(fault));
        }
        let mut frames = Vec::new();
        for block in lines.split(Vec::is_empty).filter(|block| !block.is_empty()) {
            for column in 0..columns {
                let rows: Vec<&str> = block.iter().map(|line| line[column]).collect();
                frames.push(Image::from_hex(&rows.join(" "))?);
            }
        }
        Self::from_grid(&frames, columns)
    }

    /// A sheet of one row, from images that all have the same size.
    pub fn from_frames(frames: &[Image]) -> Result<Self> {
        Self::from_grid(frames, frames.len())
    }

    /// A sheet of one row, from images of any sizes.
    #[cfg(feature = "import")]
    pub(crate) fn from_any_frames(frames: Vec<Image>) -> Result<Self> {
        let greatest = |side: fn(&Image) -> i32| frames.iter().map(side).max().unwrap_or(0);
        let size = Point::new(greatest(Image::width), greatest(Image::height));
        if frames.iter().all(|frame| (frame.width(), frame.height()) == (size.x, size.y)) {
            return Self::from_frames(&frames);
        }
        // This fails if no image can be the size of a cell.
        Image::try_new(size.x, size.y)?;
        let (columns, stack) = (frames.len(), Image::new(0, 0));
        let uneven = frames.into_iter().map(|frame| (frame, OnceLock::new())).collect();
        Ok(Self::of(Cells { stack, uneven, size, columns, rows: 1, blocks: Default::default() }))
    }

    fn from_grid(frames: &[Image], columns: usize) -> Result<Self> {
        let size_of = |frame: &Image| Point::new(frame.width(), frame.height());
        let Some(size) = frames.first().map(size_of).filter(|size| size.x > 0 && size.y > 0) else {
            return Err(Error::new("a sheet needs at least one frame, of at least one pixel"));
        };
        if let Some(n) = frames.iter().position(|frame| size_of(frame) != size) {
            let (Point { x, y }, Point { x: width, y: height }) = (size_of(&frames[n]), size);
            return Err(Error::new(format_args!(
                "frame {n} is {x}x{y}, but the first is {width}x{height}"
            )));
        }
        Self::stack(size, columns, frames.len() / columns, |n| frames[n].source())
    }

    fn stack<'a>(
        size: Point,
        columns: usize,
        rows: usize,
        cell: impl Fn(usize) -> Source<'a>,
    ) -> Result<Self> {
        let height = (columns * rows).saturating_mul(size.y as usize);
        let mut stack = Image::blank(size.x as usize, height)?;
        for n in 0..columns * rows {
            stack.surface().blit(&cell(n), 0, n as i64 * i64::from(size.y));
        }
        let (uneven, blocks) = Default::default();
        Ok(Self::of(Cells { stack, uneven, size, columns, rows, blocks }))
    }

    fn of(cells: Cells) -> Self {
        let (durations, tags, names) = Default::default();
        Self { cells: Arc::new(cells), durations, tags, names }
    }

    /// The number of cells, which is at least 1.
    #[expect(clippy::len_without_is_empty, reason = "a sheet is never empty")]
    #[inline]
    pub fn len(&self) -> usize {
        self.cells.columns * self.cells.rows
    }

    /// The width and height of a cell. If the frames differ, these are the greatest of each.
    #[inline]
    pub fn cell_size(&self) -> Point {
        self.cells.size
    }

    /// The `n`th cell, counting row by row. Any integer will do, as it wraps around.
    #[inline]
    pub fn frame(&self, n: impl TryInto<i64>) -> Sprite<'_> {
        self.sprite(wrap(n, self.len()))
    }

    /// The cell in column `frame` of row `state`. Any integers will do, as both wrap around.
    #[inline]
    pub fn cell(&self, frame: impl TryInto<i64>, state: impl TryInto<i64>) -> Sprite<'_> {
        let Cells { columns, rows, .. } = *self.cells;
        self.sprite(wrap(state, rows) * columns + wrap(frame, columns))
    }

    #[cfg_attr(not(debug_assertions), inline)]
    fn sprite(&self, n: usize) -> Sprite<'_> {
        let uneven = self.cells.uneven.get(n);
        Sprite::new(uneven.map_or_else(|| self.stacked(n), |(frame, _)| frame.source()))
    }

    /// A frame at the full size of a cell.
    #[cfg_attr(not(debug_assertions), inline)]
    pub(crate) fn source(&self, n: usize) -> Source<'_> {
        let Some((frame, padded)) = self.cells.uneven.get(n) else { return self.stacked(n) };
        let pad = || {
            let mut image = Image::new(self.cells.size.x, self.cells.size.y);
            image.surface().blit(&frame.source(), 0, 0);
            image
        };
        padded.get_or_init(pad).source()
    }

    #[cfg_attr(not(debug_assertions), inline)]
    fn stacked(&self, n: usize) -> Source<'_> {
        let (width, height) = (self.cells.size.x as usize, self.cells.size.y as usize);
        let stack = self.cells.stack.source();
        Source { pixels: &stack.pixels[n * width * height..], height: height as u32, ..stack }
    }

    /// Where tilemaps keep the blocks that they cut from this sheet, so that all share them.
    pub(crate) fn blocks(&self) -> &[OnceLock<Vec<Block>>; 8] {
        &self.cells.blocks
    }
}

#[inline]
fn wrap(n: impl TryInto<i64>, len: usize) -> usize {
    let (n, len) = (n.try_into().unwrap_or(0), len as i64);
    (if (0..len).contains(&n) { n } else { n.rem_euclid(len) }) as usize
}

impl fmt::Debug for Sheet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Point { x, y } = self.cell_size();
        write!(f, "Sheet of {} cells of {x}x{y}", self.len())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn slot(sprite: Sprite) -> u8 {
        sprite.source.pixels[0]
    }

    #[test]
    fn frames_and_states_wrap() {
        let sheet = Sheet::new(&Image::from_hex("123 456").unwrap(), (1, 1)).unwrap();
        let cells =
            [sheet.cell(1, 1), sheet.cell(4_u32, 2_usize), sheet.cell(-1, -1), sheet.frame(9)];
        assert_eq!(cells.map(slot), [5, 2, 6, 4]);
    }

    #[test]
    fn cells_can_be_drawn_side_by_side_as_text() {
        let sheet = Sheet::from_hex("\r\n 1 2\r\n . .\r\n\r\n\r\n 3 4\r\n 5 6").unwrap();
        assert_eq!((sheet.cell_size(), slot(sheet.cell(1, 1))), (Point::new(1, 2), 4));
        let error = |art: &str| Sheet::from_hex(art).unwrap_err().to_string();
        assert_eq!(error("1 2\n3"), "line 2 of the art has 1 cells, but another has 2");
        assert_eq!(error("1 22"), "frame 1 is 2x1, but the first is 1x1");
        assert!(error("").contains("at least one frame"));
    }

    #[test]
    fn margins_and_spacing_are_left_out() {
        let image = Image::from_hex("...... .11.22 ...... .33.44").unwrap();
        let sheet = Sheet::with_gaps(&image, (2, 1), 1, 1).unwrap();
        assert_eq!(sheet.cells.stack.to_string(), "11\n22\n33\n44\n");
        for size in [(0, 1), (-1, -1), (7, 1), (i32::MAX, i32::MIN)] {
            assert!(Sheet::new(&image, size).unwrap_err().to_string().starts_with("no cell of"));
        }
    }
}
