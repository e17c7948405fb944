//! Gives flags and slopes to the things in a map that have some name.

use std::sync::Arc;

use super::layer::Placed;
use super::{Layer, Map, Object, Properties};
use crate::{Obstacle, Point, Rect, Slope, Tile, TileFlags, Tileset};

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
        self.layers.iter_mut().flat_map(Layer::tilesets).for_each(|it| rule.flag_tiles(it));
        self.flag_layers_and_objects(&rule);
    }

    pub(super) fn flag_layers_and_objects(&mut self, rule: &FlagRule) {
        for layer in &mut self.layers {
            let (names, before) =
                (layer.name.split('/').chain([&*layer.name, &layer.class]), layer.flags);
            layer.flags = rule.apply(layer.flags, names, &layer.properties);

            // The tiles that an IntGrid's rules place may spill into its empty cells.
            let for_tiles = layer.flags.filter(|_| layer.values.is_none());
            layer.tilesets().for_each(|tileset| tileset.fallback = for_tiles);
            if let Some(values) = &mut layer.values {
                values.tileset.fallback = layer.flags;
            }

            let new = |o: &Object| rule.apply(o.flags, [&*o.name, &o.class], &o.properties);
            if layer.flags != before
                || layer.objects.iter().any(|object| new(object) != object.flags)
            {
                for object in Arc::make_mut(&mut layer.objects) {
                    object.flags = new(object);
                }
                layer.index_parts();
            }
            layer.note_flags();
        }
    }

    /// Makes a slope of each tile, IntGrid value and object that has this name or class, or a ticked
    /// property of this name, as in [`add_flags`](Self::add_flags).
    ///
    /// The slope replaces any other shape, flips with a tile, and stretches with an object. It is
    /// solid unless it or its layer has other flags.
    ///
    /// ```no_run
    /// # let mut map = nibbit::Assets::from_dir("assets").map("hills.ldtk")?;
    /// map.add_slope("ramp_up", nibbit::Slope::UP);
    /// # Ok::<(), nibbit::Error>(())
    /// ```
    pub fn add_slope(&mut self, name: &str, slope: Slope) {
        let (unit, size) = ([slope.outline(Rect::new(0, 0, 1, 1))], Point::new(1, 1));
        for layer in &mut self.layers {
            for tileset in layer.tilesets() {
                for (&index, kind) in tileset.kinds.clone().iter() {
                    if is_marked(name, [&*kind.class], &kind.properties) == Some(true) {
                        tileset.set_shape(index, &unit, size);
                    }
                }
            }
            let is_named =
                |o: &Object| is_marked(name, [&*o.name, &o.class], &o.properties) == Some(true);
            if layer.objects.iter().any(is_named) {
                for object in Arc::make_mut(&mut layer.objects).iter_mut().filter(|o| is_named(o)) {
                    let tile = object.tile.unwrap_or(Tile::new(0));
                    let mut outline =
                        unit[0].on_tile(tile, size, (object.size + (0.5, 0.5)).into());
                    outline.points.iter_mut().for_each(|point| *point = object.place(*point));
                    (object.parts, object.is_shaped) = (outline.parts(), true);
                }
                layer.index_parts();
            }
            layer.note_flags();
        }
    }
}

impl Layer {
    /// Lists the parts of the objects that have flags.
    pub(super) fn index_parts(&mut self) {
        let mut parts = Vec::new();
        for object in self.objects.iter() {
            let by_shape = object.is_shaped.then_some(TileFlags::SOLID);
            let Some(flags) = object.flags.or(self.flags).or(by_shape) else { continue };
            parts.extend(object.parts.iter().map(|part| (part.flagged(flags), flags)));
            // A point can be touched, but stops nothing.
            if object.parts.is_empty() && !object.is_shaped {
                parts.push((Obstacle::solid(object.rect()), flags.only_custom()));
            }
        }
        self.parts = Placed::new(parts, |(part, _)| part.rect);
    }

    fn note_flags(&mut self) {
        let has_flags =
            self.tilesets().any(|tileset| !tileset.is_inert()) || !self.parts.items.is_empty();
        self.collides = has_flags && self.flags != Some(TileFlags::NONE);
    }

    fn tilesets(&mut self) -> impl Iterator<Item = &mut Tileset> {
        let tilemaps = self.tilemaps.iter_mut().chain(&mut self.values);
        tilemaps.map(|tilemap| &mut tilemap.tileset).chain(&mut self.tileset)
    }
}

pub(super) struct FlagRule<'a> {
    name: &'a str,
    flags: TileFlags,
}

impl FlagRule<'_> {
    /// The rules that every map starts with.
    pub const USUAL: [Self; 2] = [
        Self { name: "solid", flags: TileFlags::SOLID },
        Self { name: "one_way", flags: TileFlags::ONE_WAY },
    ];

    pub fn flag_tiles(&self, tileset: &mut Tileset) {
        for (&index, kind) in tileset.kinds.clone().iter() {
            let old = tileset.own_flags(index);
            let new = self.apply(old, [&*kind.class], &kind.properties);
            if let Some(new) = new.filter(|_| new != old) {
                tileset.set_flags(index, new);
            }
        }
    }

    /// The flags of something with these names and properties, once the rule is added.
    fn apply<'n>(
        &self,
        old: Option<TileFlags>,
        names: impl IntoIterator<Item = &'n str>,
        properties: &Properties,
    ) -> Option<TileFlags> {
        match is_marked(self.name, names, properties) {
            Some(true) => Some(old.unwrap_or_default() | self.flags),
            // Unticking `one_way` says nothing about whether a tile is solid.
            Some(false) if self.flags.has(TileFlags::SOLID) => old.or(Some(TileFlags::NONE)),
            _ => old,
        }
    }
}

/// Whether a property with the wanted name is ticked, or else true if one of the names is that name.
fn is_marked<'n>(
    wanted: &str,
    names: impl IntoIterator<Item = &'n str>,
    properties: &Properties,
) -> Option<bool> {
    fn letters(name: &str) -> impl Iterator<Item = u8> {
        name.bytes()
            .filter(|byte| !matches!(byte, b' ' | b'-' | b'_'))
            .map(|byte| byte.to_ascii_lowercase())
    }
    let is_wanted = |name: &str| !name.is_empty() && letters(name).eq(letters(wanted));
    let mut own = properties.iter().filter(|(name, _)| is_wanted(name));
    let ticked = own.find_map(|(name, _)| properties.bool(name));
    ticked.or_else(|| names.into_iter().any(is_wanted).then_some(true))
}
