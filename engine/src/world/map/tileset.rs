//! What each tile number looks like and means, across all of a map's tilesets.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use super::{Object, Properties};
use crate::{Animation, Image, Point, Rect, Result, Sheet, Sprite, Tile, Vec2};

/// What the editor says about a tile, or about a value of an LDtk IntGrid.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct TileKind {
    /// Its class in Tiled; or the IntGrid value's name, or the tile's first tag, in LDtk.
    pub class: String,
    /// Its properties. An LDtk tile has `true` for each tag, and its custom data as `data`.
    pub properties: Properties,
    /// The shapes from Tiled's collision editor, placed from the tile's top left corner.
    pub shapes: Vec<Object>,
}

impl TileKind {
    /// Its collision shapes as boxes, after the tile's `picture` is stretched to `size` and then
    /// flipped.
    pub(crate) fn boxes(
        &self,
        tile: Tile,
        picture: Point,
        size: Point,
    ) -> impl Iterator<Item = Rect> {
        let boxes = self.shapes.iter().flat_map(|shape| &shape.boxes);
        let inside = boxes.map(move |part| part.intersection((0, 0, picture.x, picture.y)));
        inside.filter(|part| !part.is_empty()).map(move |part| {
            let scale = |start: i32, length: i32, from: i32, to: i32| {
                [start, length, from]
                    .map(|n| (i64::from(n) * i64::from(to) / i64::from(from)) as i32)
            };
            let across = scale(part.x, part.width, picture.x, size.x);
            let down = scale(part.y, part.height, picture.y, size.y);
            let ([x, width, right], [y, height, bottom]) =
                if tile.is_transposed() { (down, across) } else { (across, down) };
            let x = if tile.is_flipped_x() { right - x - width } else { x };
            let y = if tile.is_flipped_y() { bottom - y - height } else { y };
            Rect::new(x, y, width, height)
        })
    }
}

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

pub(crate) struct Tileset {
    pictures: Vec<Option<TilePicture>>,
    /// These animations are timed in milliseconds instead of ticks.
    pub(super) animations: BTreeMap<usize, Animation>,
    pub(super) kinds: Arc<BTreeMap<usize, TileKind>>,
    /// The tiles that exactly fill a cell, each at its own number.
    pub(super) sheet: Sheet,
    /// Whether each tile and all its frames are in the sheet.
    in_sheet: Vec<bool>,
}

impl Tileset {
    /// The cells that the sheet of these tiles will have.
    pub fn sheet_len(pictures: &[Option<TilePicture>], grid: Point) -> usize {
        pictures.iter().rposition(|tile_picture| filling(tile_picture, grid).is_some()).unwrap_or(0)
            + 1
    }

    /// Each animation lists tile numbers and their milliseconds.
    pub fn new(
        grid: Point,
        pictures: Vec<Option<TilePicture>>,
        animations: &BTreeMap<usize, Vec<(usize, u32)>>,
        kinds: Arc<BTreeMap<usize, TileKind>>,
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
        let mut timed = BTreeMap::new();
        timed.extend(animations.iter().map(|(&n, frames)| (n, Animation::timed(frames.clone()))));
        Ok(Self { pictures, animations: timed, kinds, sheet: Sheet::new(&stack, grid)?, in_sheet })
    }

    /// How many entries its tables have.
    pub fn entries(&self) -> usize {
        self.sheet.len() + self.animations.len() + self.kinds.len()
    }

    pub fn tile_picture(&self, number: usize) -> Option<&TilePicture> {
        self.pictures.get(number)?.as_ref()
    }

    /// Whether a `Tilemap` can draw the tile correctly.
    pub fn fills_cell(&self, tile: Tile) -> bool {
        let Point { x, y } = self.sheet.cell_size();
        self.in_sheet.get(tile.index()) == Some(&true) && (x == y || !tile.is_transposed())
    }

    /// The pixels that a tile covers, from its cell's top left corner.
    pub(super) fn extent(&self, tile: Tile) -> Option<Rect> {
        let tile_picture = self.tile_picture(tile.index())?;
        let Point { x, y } = tile_picture.size;
        let (width, height) = if tile.is_transposed() { (y, x) } else { (x, y) };
        Some(
            Rect::new(0, self.sheet.cell_size().y - height, width, height)
                .offset(tile_picture.offset),
        )
    }

    /// A tile's frame at a time, stretched to a size, with its top left corner as the pivot.
    pub(super) fn sprite(&self, tile: Tile, milliseconds: u32, size: Vec2) -> Option<Sprite<'_>> {
        let animation = self.animations.get(&tile.index());
        let tile_picture =
            self.tile_picture(animation.map_or(tile.index(), |frames| frames.frame(milliseconds)))?;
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

impl fmt::Debug for Tileset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Tileset of {} tiles", self.pictures.len())
    }
}
