//! Which parts of a map have which flags, and so what stops a body.

use std::sync::Arc;

use super::buckets::cells;
use super::{Layer, Map, Object, Plane, Properties, Property};
use crate::{Obstacle, Point, Rect, Terrain, Tile, TileFlags, Vec2};

impl Map {
    /// Adds flags to each layer, tile, IntGrid value and object that has this name or class, or a
    /// ticked property of this name. Letter case, spaces, `-` and `_` do not count.
    ///
    /// A map starts with [`SOLID`](TileFlags::SOLID) on `"solid"` and
    /// [`ONE_WAY`](TileFlags::ONE_WAY) on `"one_way"`. A tile or an object has its layer's flags
    /// unless it has been given any of its own, or its `solid` property is unticked.
    pub fn add_flags(&mut self, name: &str, flags: TileFlags) {
        let rule = Rule { name, flags };
        for layer in &mut self.layers {
            let names = layer.name.split('/').chain([&*layer.name, &layer.class]);
            layer.flags = rule.apply(layer.flags, names, &layer.properties);

            for plane in layer.planes.iter_mut().chain(&mut layer.values) {
                for (&number, kind) in plane.tileset.kinds.iter() {
                    let old = plane.flags.get(&number).copied();
                    if let Some(new) = rule.apply(old, [&*kind.class], &kind.properties) {
                        Arc::make_mut(&mut plane.flags).insert(number, new);
                    }
                }
            }

            let new = |o: &Object| rule.apply(o.flags, [&*o.name, &o.class], &o.properties);
            if layer.objects().iter().any(|object| new(object) != object.flags) {
                for object in &mut Arc::make_mut(&mut layer.objects).items {
                    object.flags = new(object);
                }
            }
        }
    }

    /// Whether a rectangle of pixels overlaps a tile or an object that has any of these flags.
    pub fn touches(&self, rect: impl Into<Rect>, flags: TileFlags) -> bool {
        let rect = rect.into();
        self.flagged(rect).any(|(part, own)| own.has(flags) && part.overlaps(rect))
    }

    /// The boxes near an area that have flags, some perhaps more than once.
    fn flagged(&self, area: Rect) -> impl Iterator<Item = (Rect, TileFlags)> {
        let is_scenery = |layer: &Layer| {
            layer.parallax != Vec2::new(1.0, 1.0) || layer.flags == Some(TileFlags::NONE)
        };
        self.layers.iter().filter(move |layer| !is_scenery(layer)).flat_map(move |layer| {
            // The tiles that an IntGrid's rules place may spill into its empty cells.
            let for_tiles = layer.flags.filter(|_| layer.values.is_none());
            let planes = layer.planes.iter().map(move |plane| (plane, for_tiles));
            let planes = planes.chain(layer.values.iter().map(|values| (values, layer.flags)));
            let corner = layer.corner();
            let tiles =
                planes.flat_map(move |(plane, flags)| plane.flagged(area.offset(-corner), flags));
            tiles
                .map(move |(rect, flags)| (rect.offset(corner), flags))
                .chain(layer.flagged_objects(area))
        })
    }
}

/// Tiles and objects stop a body if they are [flagged](Map::add_flags) solid or one-way, or are
/// tiles with collision shapes and no flags. Every shape counts as the box around it.
///
/// A layer with parallax stops nothing, nor does one whose `solid` property is unticked.
impl Terrain for Map {
    fn any_obstacle(&self, area: Rect, test: &mut dyn FnMut(Obstacle) -> bool) -> bool {
        self.flagged(area).filter_map(|(rect, flags)| Obstacle::flagged(rect, flags)).any(test)
    }
}

impl Layer {
    fn flagged_objects(&self, area: Rect) -> impl Iterator<Item = (Rect, TileFlags)> {
        let objects = &*self.objects;
        objects.buckets.near(area).flat_map(|(_, numbers)| numbers).filter_map(|&number| {
            let flags = objects.items[number as usize].flags.or(self.flags)?;
            Some((objects.rects[number as usize], flags))
        })
    }
}

impl Plane {
    fn flagged(
        &self,
        area: Rect,
        layer: Option<TileFlags>,
    ) -> impl Iterator<Item = (Rect, TileFlags)> {
        let is_plain = layer.is_none() && self.tileset.kinds.is_empty();
        let near = if is_plain { Rect::default() } else { self.cells_near(area) };
        let tiles = cells(near).filter_map(move |(x, y)| {
            let tile = self.get(Point::new(x, y))?;
            let kind = self.tileset.kinds.get(&tile.index());
            let shapes = kind.map_or(&[][..], |kind| &kind.shapes);
            let flags = self.flags.get(&tile.index()).copied().or(layer);
            let flags = flags.or((!shapes.is_empty()).then_some(TileFlags::SOLID))?;
            let cell = self.tiles.cell_rect((x, y));
            let parts =
                shapes.iter().filter_map(move |shape| self.shape_in_cell(tile, shape.rect()));
            let parts = parts.map(move |part| part.offset(cell.position()));
            Some(
                shapes
                    .is_empty()
                    .then_some(cell)
                    .into_iter()
                    .chain(parts)
                    .map(move |rect| (rect, flags)),
            )
        });
        tiles.flatten()
    }

    /// Where a part of a tile's picture lies, from its cell's top left corner.
    fn shape_in_cell(&self, tile: Tile, shape: Rect) -> Option<Rect> {
        let (look, extent) = (self.tileset.look(tile.index())?, self.tileset.extent(tile)?);
        let shape = shape.intersection((0, 0, look.part.width, look.part.height));
        let scale = |value: i32, to: i32, from: i32| {
            (i64::from(value) * i64::from(to) / i64::from(from)) as i32
        };
        let across = [shape.x, shape.width].map(|value| scale(value, look.size.x, look.part.width));
        let down = [shape.y, shape.height].map(|value| scale(value, look.size.y, look.part.height));
        let ([x, width], [y, height]) =
            if tile.is_transposed() { (down, across) } else { (across, down) };
        (!shape.is_empty()).then(|| {
            let x = if tile.is_flipped_x() { extent.width - x - width } else { x };
            let y = if tile.is_flipped_y() { extent.height - y - height } else { y };
            Rect::new(x, y, width, height).offset(extent.position())
        })
    }
}

struct Rule<'a> {
    name: &'a str,
    flags: TileFlags,
}

impl Rule<'_> {
    /// The flags of something with these names and properties, once the rule is added.
    fn apply<'n>(
        &self,
        old: Option<TileFlags>,
        names: impl IntoIterator<Item = &'n str>,
        properties: &Properties,
    ) -> Option<TileFlags> {
        let ticked = properties.iter().find_map(|(name, value)| match value {
            Property::Bool(_) | Property::Text(_) if self.is(name) => properties.bool(name),
            _ => None,
        });
        match ticked.or_else(|| names.into_iter().any(|name| self.is(name)).then_some(true)) {
            Some(true) => Some(old.unwrap_or_default() | self.flags),
            // Unticking `one_way` says nothing about whether a tile is solid.
            Some(false) if self.flags.has(TileFlags::SOLID) => old.or(Some(TileFlags::NONE)),
            _ => old,
        }
    }

    fn is(&self, name: &str) -> bool {
        fn letters(name: &str) -> impl Iterator<Item = u8> {
            name.bytes().filter(|byte| !b" -_".contains(byte)).map(|byte| byte.to_ascii_lowercase())
        }
        !name.is_empty() && letters(name).eq(letters(self.name))
    }
}
