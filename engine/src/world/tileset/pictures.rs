//! The tiles of an editor's tilesets, which may have any size and offset.
//!
//! Those that exactly fill a cell are copied into a sheet, and drawn like any tilemap's. The rest
//! are drawn one by one, as sprites.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Tileset;
use crate::graphics::Clock;
use crate::{Animation, Image, Point, Rect, Result, Sheet, Sprite, Tile, Vec2};

/// The picture of one tile.
#[derive(Clone)]
pub(crate) struct TilePicture {
    pub picture: Arc<Image>,
    pub part: Rect,
    /// The size at which a tile layer draws it.
    pub size: Point,
    /// The offset from its cell's bottom left corner to its own.
    pub offset: Point,
}

impl PartialEq for TilePicture {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.picture, &other.picture)
            && (self.part, self.size, self.offset) == (other.part, other.size, other.offset)
    }
}

pub(super) struct Pictures {
    pictures: Vec<Option<TilePicture>>,
    /// Whether each tile and all its frames are in the sheet.
    in_sheet: Vec<bool>,
    /// Whether some tile, in some orientation, cannot be drawn from the sheet.
    may_overhang: bool,
}

impl Pictures {
    pub fn len(&self) -> usize {
        self.pictures.len()
    }
}

impl Tileset {
    /// The cells that the sheet of these tiles will have.
    pub(crate) fn sheet_len(pictures: &[Option<TilePicture>], grid: Point) -> usize {
        pictures.iter().rposition(|picture| filling(picture, grid).is_some()).unwrap_or(0) + 1
    }

    /// Each animation lists indices and their milliseconds.
    pub(crate) fn from_pictures(
        grid: Point,
        pictures: Vec<Option<TilePicture>>,
        animations: &BTreeMap<usize, Vec<(usize, u32)>>,
    ) -> Result<Self> {
        let height = Self::sheet_len(&pictures, grid).saturating_mul(grid.y as usize);
        let mut stack = Image::blank(grid.x as usize, height)?;
        let mut in_sheet = vec![false; pictures.len()];
        for (number, tile_picture) in pictures.iter().enumerate() {
            if let Some(tile_picture) = filling(tile_picture, grid) {
                stack.canvas().sprite(
                    tile_picture.picture.sprite().part(tile_picture.part),
                    (0, number as i32 * grid.y),
                );
                in_sheet[number] = true;
            }
        }
        for (&number, frames) in animations.range(..pictures.len()) {
            in_sheet[number] &= frames.iter().all(|&(frame, _)| {
                pictures
                    .get(frame)
                    .is_some_and(|tile_picture| filling(tile_picture, grid).is_some())
            });
        }
        let mut this = Self::new(&Sheet::new(&stack, grid)?);
        for (&index, frames) in animations {
            Arc::make_mut(&mut this.frames).animate(index, Animation::timed(frames.clone()), true);
        }
        let is_left_out = |(picture, &is_in): (&Option<_>, &bool)| picture.is_some() && !is_in;
        let may_overhang = grid.x != grid.y || pictures.iter().zip(&in_sheet).any(is_left_out);
        Ok(Self { pictures: Some(Arc::new(Pictures { pictures, in_sheet, may_overhang })), ..this })
    }

    #[inline]
    pub(crate) fn picture(&self, index: usize) -> Option<&TilePicture> {
        self.pictures.as_ref()?.pictures.get(index)?.as_ref()
    }

    pub(in crate::world) fn may_overhang(&self) -> bool {
        self.pictures.as_ref().is_some_and(|pictures| pictures.may_overhang)
    }

    /// The pixels that a tile covers, from its cell's top left corner, if the sheet cannot show it.
    #[inline]
    pub(in crate::world) fn overhang(&self, tile: Tile) -> Option<Rect> {
        let Point { x, y } = self.sheet.cell_size();
        let is_in_sheet = *self.pictures.as_ref()?.in_sheet.get(tile.index())?;
        if is_in_sheet && (x == y || !tile.is_transposed()) { None } else { self.extent(tile) }
    }

    /// The pixels that a tile's picture covers, from its cell's top left corner.
    pub(in crate::world) fn extent(&self, tile: Tile) -> Option<Rect> {
        let tile_picture = self.picture(tile.index())?;
        let Point { x, y } = tile_picture.size;
        let (width, height) = if tile.is_transposed() { (y, x) } else { (x, y) };
        Some(
            Rect::new(0, self.sheet.cell_size().y - height, width, height)
                .offset(tile_picture.offset),
        )
    }

    /// A tile's frame at a time, stretched to a size, with its top left corner as the pivot.
    pub(in crate::world) fn sprite(
        &self,
        tile: Tile,
        clock: Clock,
        size: Vec2,
    ) -> Option<Sprite<'_>> {
        let tile_picture = self.picture(self.frames.shown(tile.index(), clock))?;
        let (width, height) = (tile_picture.part.width as f32, tile_picture.part.height as f32);
        let sprite = tile_picture.picture.sprite().part(tile_picture.part);
        let (x, y) = (tile.is_flipped_x(), tile.is_flipped_y());
        let corner = |right: bool, low: bool| (f32::from(right) * width, f32::from(low) * height);
        Some(if tile.is_transposed() {
            let turned = sprite.pivot(corner(y, x)).flip(y, !x).rotate(90.0);
            turned.stretch(size.y / width, size.x / height)
        } else {
            sprite.pivot(corner(x, y)).flip(x, y).stretch(size.x / width, size.y / height)
        })
    }
}

/// The tile's picture, if it exactly fills a cell.
fn filling(tile_picture: &Option<TilePicture>, grid: Point) -> Option<&TilePicture> {
    tile_picture.as_ref().filter(|tile_picture| {
        let part = Point::new(tile_picture.part.width, tile_picture.part.height);
        (part, tile_picture.size, tile_picture.offset) == (grid, grid, Point::ZERO)
    })
}
