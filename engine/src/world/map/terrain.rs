//! Which parts of a map have which flags, and so what stops a body.

use std::sync::Arc;

use super::buckets::cells;
use super::{Layer, Map, Object, Plane, Properties};
use crate::{Obstacle, Point, Rect, Terrain, TileFlags, Vec2};

impl Map {
    /// Adds flags to each layer, tile, IntGrid value and object that has this name or class, or a
    /// boolean property of this name that is ticked (true). Letter case, spaces, `-` and `_` are
    /// ignored.
    ///
    /// A map starts with [`SOLID`](TileFlags::SOLID) on `"solid"` and
    /// [`ONE_WAY`](TileFlags::ONE_WAY) on `"one_way"`. A tile or an object has its layer's flags
    /// unless it has been given any of its own, or its `solid` property is unticked.
    pub fn add_flags(&mut self, name: &str, flags: TileFlags) {
        let rule = FlagRule { name, flags };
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
        self.touches_rect(rect.into(), flags)
    }

    /// Not generic, so that a game's debug build gets the engine's optimised code.
    fn touches_rect(&self, rect: Rect, flags: TileFlags) -> bool {
        self.any_flagged(rect, &mut |part, own| own.has(flags) && part.overlaps(rect))
    }

    /// Calls `test` on each box near an area that has flags. A box may be visited more than once.
    fn any_flagged(&self, area: Rect, test: Visitor) -> bool {
        let is_scenery = |layer: &Layer| {
            layer.parallax != Vec2::new(1.0, 1.0) || layer.flags == Some(TileFlags::NONE)
        };
        self.layers.iter().filter(|layer| !is_scenery(layer)).any(|layer| {
            // The tiles that an IntGrid's rules place may spill into its empty cells.
            let for_tiles = layer.flags.filter(|_| layer.values.is_none());
            let mut any_in =
                |plane: &Plane, flags| plane.any_flagged(layer.corner(), area, flags, test);
            layer.planes.iter().any(|plane| any_in(plane, for_tiles))
                || layer.values.iter().any(|values| any_in(values, layer.flags))
                || layer.any_flagged_object(area, test)
        })
    }
}

/// Takes a box and its flags, and returns true to stop the search.
type Visitor<'a> = &'a mut dyn FnMut(Rect, TileFlags) -> bool;

/// Tiles and objects stop a body if they are [flagged](Map::add_flags) solid or one-way, or show a
/// tile with collision shapes and have no flags. A shape counts as the box around it, and an open
/// path as the box around each of its lines.
///
/// A layer with parallax stops nothing, nor does one whose `solid` property is unticked.
impl Terrain for Map {
    fn any_obstacle(&self, area: Rect, test: &mut dyn FnMut(Obstacle) -> bool) -> bool {
        self.any_flagged(area, &mut |rect, flags| {
            Obstacle::flagged(rect, flags).is_some_and(&mut *test)
        })
    }
}

impl Layer {
    fn any_flagged_object(&self, area: Rect, test: Visitor) -> bool {
        self.objects.buckets.near(area).flat_map(|(_, numbers)| numbers).any(|&number| {
            let object = &self.objects.items[number as usize];
            let flags =
                object.flags.or(self.flags).or(object.has_tile_shapes.then_some(TileFlags::SOLID));
            flags.is_some_and(|flags| object.boxes.iter().any(|&part| test(part, flags)))
        })
    }
}

impl Plane {
    /// The plane lies at `corner`, and its tiles have the flags of their `layer` by default.
    fn any_flagged(
        &self,
        corner: Point,
        area: Rect,
        layer: Option<TileFlags>,
        test: Visitor,
    ) -> bool {
        if layer.is_none() && self.tileset.kinds.is_empty() {
            return false;
        }
        cells(self.cells_near(area.offset(-corner))).any(|(x, y)| {
            let Some(tile) = self.get(Point::new(x, y)) else { return false };
            let number = tile.index();
            let flags = self.flags.get(&number).copied().or(layer);
            let cell = self.tiles.cell_rect((x, y)).offset(corner);
            let Some(kind) = self.tileset.kinds.get(&number).filter(|kind| !kind.shapes.is_empty())
            else {
                return flags.is_some_and(|flags| test(cell, flags));
            };
            self.tileset.tile_picture(number).zip(self.tileset.extent(tile)).is_some_and(
                |(tile_picture, extent)| {
                    let (at, flags) =
                        (cell.position() + extent.position(), flags.unwrap_or(TileFlags::SOLID));
                    let picture = Point::new(tile_picture.part.width, tile_picture.part.height);
                    kind.boxes(tile, picture, tile_picture.size)
                        .any(|part| test(part.offset(at), flags))
                },
            )
        })
    }
}

struct FlagRule<'a> {
    name: &'a str,
    flags: TileFlags,
}

impl FlagRule<'_> {
    /// The flags of something with these names and properties, once the rule is added.
    fn apply<'n>(
        &self,
        old: Option<TileFlags>,
        names: impl IntoIterator<Item = &'n str>,
        properties: &Properties,
    ) -> Option<TileFlags> {
        let mut own = properties.iter().filter(|(name, _)| self.is(name));
        let ticked = own.find_map(|(name, _)| properties.bool(name));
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
