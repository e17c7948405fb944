//! Things that a designer places freely: Tiled's objects and LDtk's entities.

use super::{LooseTile, Properties};
use crate::world::Outline;
use crate::{Obstacle, Point, Rect, Tile, TileFlags, Vec2};

/// A Tiled object or an LDtk entity. Its positions are the map's, with its layer's offset added.
#[doc(alias = "Entity")]
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Object {
    /// What other objects refer to it by: Tiled's number, or LDtk's IID.
    pub id: String,
    /// Its name in Tiled, or the entity's identifier.
    pub name: String,
    /// Its class in Tiled, or else that of its tile; or the entity's identifier.
    pub class: String,
    /// Its top left corner, whatever its alignment or pivot in the editor.
    pub position: Vec2,
    /// Its width and height, before rotation.
    pub size: Vec2,
    /// Degrees clockwise about its position.
    pub rotation: f32,
    /// Its outline.
    pub shape: Shape,
    /// The tile that it shows, if any.
    pub tile: Option<Tile>,
    /// Whether it is shown in the editor.
    pub visible: bool,
    /// Its properties, including those that it inherits from its template and its tile.
    pub properties: Properties,
    pub(crate) loose_tile: Option<LooseTile>,
    /// The y of its anchor in the editor, which orders the drawing of tiles.
    pub(crate) depth: f32,
    pub(crate) flags: Option<TileFlags>,
    /// What it collides as.
    pub(crate) parts: Vec<Obstacle>,
    /// Whether those are a slope or its tile's collision shapes, which need no flags to be solid.
    pub(crate) is_shaped: bool,
}

/// The outline of an [`Object`].
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// A box. Tiles and entities have this shape.
    #[default]
    Rect,
    /// The ellipse that fills the box.
    Ellipse,
    /// The box with round ends.
    Capsule,
    /// The position alone.
    Point,
    /// A closed outline, whose points are positions in the map.
    Polygon(Vec<Vec2>),
    /// An open path, whose points are positions in the map.
    Polyline(Vec<Vec2>),
    /// Words in the box. The map does not draw them.
    Text(String),
}

impl Object {
    /// The box around it, to the nearest pixel. It is never empty: a point is one pixel.
    pub fn rect(&self) -> Rect {
        let rect = self.exact_rect();
        Rect { width: rect.width.max(1), height: rect.height.max(1), ..rect }
    }

    fn exact_rect(&self) -> Rect {
        match &self.shape {
            Shape::Polygon(points) | Shape::Polyline(points) if !points.is_empty() => {
                around(points)
            }
            _ => turned_box(self.position, self.size, self.rotation),
        }
    }

    /// The outline that stops bodies, unless it has no area. A round shape counts as its box.
    pub(crate) fn outline(&self) -> Option<Outline> {
        let (Vec2 { x, y }, is_closed) = (self.size, !matches!(self.shape, Shape::Polyline(_)));
        let points = match &self.shape {
            _ if is_closed && self.exact_rect().is_empty() => return None,
            Shape::Polygon(points) | Shape::Polyline(points) => points.clone(),
            _ => [(0.0, 0.0), (x, 0.0), (x, y), (0.0, y)].map(|at| self.place(at.into())).into(),
        };
        Some(Outline { points, is_closed })
    }

    /// Converts a point that is relative to its top left corner to a position in the map.
    pub(crate) fn place(&self, point: Vec2) -> Vec2 {
        self.position + turn(point, self.rotation)
    }
}

/// The box around a box that is turned about its top left corner.
pub(super) fn turned_box(corner: Vec2, Vec2 { x, y }: Vec2, degrees: f32) -> Rect {
    around(
        &[(0.0, 0.0), (x, 0.0), (0.0, y), (x, y)].map(|point| corner + turn(point.into(), degrees)),
    )
}

fn turn(point: Vec2, degrees: f32) -> Vec2 {
    let right = Vec2::from_angle(degrees);
    right * point.x + Vec2::new(-right.y, right.x) * point.y
}

fn around(points: &[Vec2]) -> Rect {
    let extreme = |pick: fn(f32, f32) -> f32| {
        let corner =
            points.iter().fold(points[0], |a, b| Vec2::new(pick(a.x, b.x), pick(a.y, b.y)));
        Point::from(corner + (0.5, 0.5))
    };
    let corner = extreme(f32::min);
    let size = extreme(f32::max) - corner;
    Rect::new(corner.x, corner.y, size.x, size.y)
}
