//! Tiled's orthogonal maps, as XML (.tmx) or JSON (.tmj), with tilesets and templates in either.
//!
//! First the groups are flattened and every grid is charged to the budget, so an oversized map is
//! rejected before any cell is decoded. Objects are read next, because their templates may add
//! tilesets. The pictures are loaded last.

mod classes;
mod data;
mod objects;
mod properties;
mod raw_object;
mod tilesets;
pub(in crate::assets) mod world;

pub(in crate::assets) use classes::Classes;
pub(in crate::assets) use data::unpack_zstd;
pub(in crate::assets) use tilesets::SharedTilesets;

use super::map_loader::{MapLoader, tile_size};
use crate::assets::import::art::picture::{Rgb, multiply};
use crate::assets::import::element::{Element, MAX_DEPTH};
use crate::assets::import::text::excerpt;
use crate::assets::{Name, Within};
use crate::world::map::{Backdrop, points, union};
use crate::{Layer, Map, Point, Rect, Result, Vec2};
use objects::Templates;
use tilesets::{PictureFile, Tilesets, tile};

pub(in crate::assets) const NOT_A_MAP: &str = "it is not a Tiled map or an LDtk project";

/// A layer, with what its groups pass on to it.
struct FlatLayer {
    layer: Layer,
    offset: Vec2,
    tint: Option<Rgb>,
    /// The blend mode, unless it is the normal one.
    mode: Option<String>,
}

/// A tile layer's data: the element that states its encoding, and its chunks if the map is infinite.
struct Grid<'a> {
    data: Option<Element<'a>>,
    chunks: Vec<(Rect, Element<'a>)>,
    cells: Rect,
}

struct Reader<'a, 'b> {
    file: &'a Name,
    loader: &'a mut MapLoader<'b>,
    /// The map's size, in cells.
    size: Point,
    /// Whether tiles that overlap are drawn from the right, and from the bottom.
    reversed: [bool; 2],
    infinite: bool,
    /// The box around the cells that hold tiles.
    used: Option<Rect>,
}

pub(in crate::assets) fn read(map: &Element, file: &Name, loader: &mut MapLoader) -> Result<Map> {
    match (&*map.kind(), map.text("orientation").as_deref()) {
        ("map" | "", Some("orthogonal")) => {}
        ("map" | "", Some(other)) => bail!("{other} maps are not supported, only orthogonal ones"),
        (kind @ ("tileset" | "template" | "world"), _) => {
            bail!("it is a Tiled {kind}, and not a map")
        }
        _ => bail!("{NOT_A_MAP}"),
    }
    let grid = tile_size(map.need("tilewidth")?, map.need("tileheight")?)?;
    let size = Point::new(map.need("width")?, map.need("height")?);
    let order = map.string("renderorder");
    let mut root = Layer::new(String::new(), grid);
    let reversed = [order.starts_with("left"), order.ends_with("up")];
    root.parallax_origin = map.vector("parallaxoriginx", "parallaxoriginy", 0.0)?;
    let root = FlatLayer { layer: root, offset: Vec2::ZERO, tint: None, mode: None };

    loader.find_classes(file)?;
    let mut reader =
        Reader { file, loader, size, reversed, infinite: map.flag("infinite", false)?, used: None };
    let mut found = Vec::new();
    reader.flatten(map, &root, 0, &mut found)?;
    let mut tilesets = Tilesets::read(map, file, grid, reader.loader)?;

    let mut templates = Templates::default();
    for (element, flat, _) in
        found.iter_mut().filter(|(element, ..)| element.kind() == "objectgroup")
    {
        let shared = (&mut tilesets, &mut templates);
        let objects = objects::read(element, file, flat.offset, shared, reader.loader);
        let objects = objects.within(format_args!("layer {:?}", flat.layer.name))?;
        flat.layer.set_objects(objects, element.string("draworder") != "index");
    }
    let mut layers = Vec::new();
    for (element, mut flat, grid) in found {
        let art = reader.add_art(&element, &mut flat, grid, &mut tilesets);
        art.within(format_args!("layer {:?}", flat.layer.name))?;
        layers.push(flat.layer);
    }

    let whole = Rect::new(0, 0, size.x, size.y);
    let cells = reader.used.filter(|_| reader.infinite).unwrap_or(whole);
    let (corner, end) =
        (root.layer.cell_rect(cells.position()), root.layer.cell_rect((cells.width, cells.height)));
    let bounds = Rect::new(corner.x, corner.y, end.x, end.y);
    let mut own = properties::read(map, file, loader)?;
    properties::add_defaults(&mut own, &map.string("class"), "map", loader)?;
    let mut level = Map::new(file.stem().to_owned(), bounds, grid, own, layers);
    level.background = loader.background(map.text("backgroundcolor")).within("backgroundcolor")?;
    Ok(level)
}

impl Reader<'_, '_> {
    fn flatten<'e>(
        &mut self,
        group: &Element<'e>,
        parent: &FlatLayer,
        depth: usize,
        found: &mut Vec<(Element<'e>, FlatLayer, Option<Grid<'e>>)>,
    ) -> Result<()> {
        if depth > MAX_DEPTH {
            bail!("groups are nested over {MAX_DEPTH} deep");
        }
        for element in group.children(&["layer", "objectgroup", "imagelayer", "group"], "layers")? {
            let element = element?;
            let name = parent.layer.name.clone()
                + if depth > 0 { "/" } else { "" }
                + &element.string("name");
            let place = || format!("layer {name:?}");
            let flat = self.inherit(&element, name.clone(), parent).within(place())?;
            match &*element.kind() {
                "group" => self.flatten(&element, &flat, depth + 1, found)?,
                "objectgroup" | "imagelayer" => found.push((element, flat, None)),
                "layer" | "tilelayer" => {
                    let grid = self.grid(&element).within(place())?;
                    found.push((element, flat, Some(grid)));
                }
                other => bail!("{}: layers of type {other:?} are not supported", place()),
            }
        }
        Ok(())
    }

    fn inherit(
        &mut self,
        element: &Element,
        name: String,
        parent: &FlatLayer,
    ) -> Result<FlatLayer> {
        let above = &parent.layer;
        self.loader.budget.spend_on_item(4096 + name.len() + above.class.len())?;
        let mut offset = parent.offset + element.vector("offsetx", "offsety", 0.0)?;
        if element.kind() == "imagelayer" && element.text("offsetx").is_none() {
            offset += element.vector("x", "y", 0.0)?;
        }
        let tint = element.text("tintcolor").map(|tint| properties::colour(&tint));
        let [tint @ .., alpha] = tint.transpose()?.unwrap_or([255; 4]);
        let tint = std::array::from_fn(|n| multiply(tint[n], parent.tint.unwrap_or([255; 3])[n]));
        let parallax = element.vector("parallaxx", "parallaxy", 1.0)?;
        let mode = element.text("mode").filter(|mode| mode != "normal");

        let mut layer = Layer::new(name, above.tile_size);
        layer.class = element.text("class").map_or_else(|| above.class.clone(), String::from);
        layer.visible = above.visible && element.flag("visible", true)?;
        layer.opacity = above.opacity * element.float("opacity", 1.0)? * (f32::from(alpha) / 255.0);
        layer.parallax = Vec2::new(above.parallax.x * parallax.x, above.parallax.y * parallax.y);
        layer.parallax_origin = above.parallax_origin;
        layer.offset = (offset + (0.5, 0.5)).into();
        layer.properties = properties::read(element, self.file, self.loader)?;
        let class = element.string("class");
        properties::add_defaults(&mut layer.properties, &class, "layer", self.loader)?;
        self.loader.budget.inherit(&mut layer.properties, &above.properties)?;
        let mode = mode.map(|mode| excerpt(&mode)).or_else(|| parent.mode.clone());
        Ok(FlatLayer { layer, offset, tint: Some(tint).filter(|&tint| tint != [255; 3]), mode })
    }

    /// Finds a tile layer's cells, and charges them to the budget.
    fn grid<'e>(&mut self, layer: &Element<'e>) -> Result<Grid<'e>> {
        let data = if layer.is_xml() { layer.child("data")? } else { None };
        let rect = |element: &Element| -> Result<Rect> {
            let (width, height) =
                (element.or("width", self.size.x)?, element.or("height", self.size.y)?);
            Ok(Rect::new(element.or("x", 0)?, element.or("y", 0)?, width, height))
        };
        let mut chunks = Vec::new();
        let mut area = 0_u64;
        for chunk in data.as_ref().unwrap_or(layer).children(&["chunk"], "chunks")? {
            let chunk = chunk?;
            self.loader.budget.spend_on_item(0)?;
            let cells = rect(&chunk)?;
            if !cells.is_empty() {
                area = area.saturating_add(cells.width as u64 * cells.height as u64);
                chunks.push((cells, chunk));
            }
        }
        let has_cells = || {
            let holder = data.as_ref().unwrap_or(layer);
            holder.content("data").contains(char::is_alphanumeric)
                || matches!(holder.child("tile"), Ok(Some(_)))
        };
        let cells = match chunks.iter().map(|&(cells, _)| cells).reduce(union) {
            Some(cells) => cells,
            None if self.infinite && !has_cells() => Rect::default(),
            None => rect(layer)?,
        };
        self.loader.budget.spend_on_cells(cells.width, cells.height)?;
        if area > cells.width as u64 * cells.height as u64 {
            bail!("it is damaged: its chunks overlap");
        }
        Ok(Grid { data, chunks, cells })
    }

    fn add_art(
        &mut self,
        element: &Element,
        FlatLayer { layer, tint, mode, .. }: &mut FlatLayer,
        grid: Option<Grid>,
        tilesets: &mut Tilesets,
    ) -> Result<()> {
        if let Some(Grid { data, chunks, cells }) = grid {
            let tileset = tilesets.tinted(*tint, self.loader)?;
            let mut tilemap = self.loader.tilemap(&tileset, cells, layer.offset)?;
            tilemap.reversed = self.reversed;
            let format = data.as_ref().unwrap_or(element);
            let whole = (chunks.is_empty() && !cells.is_empty()).then_some((cells, format));
            for (part, holder) in chunks.iter().map(|(part, chunk)| (*part, chunk)).chain(whole) {
                let count = part.width as usize * part.height as usize;
                let gids = data::gids(format, holder, count, self.loader.readers())?;
                tilemap.set_rows(part, &gids, tile);
                if self.infinite {
                    let cells = points(part).zip(gids).filter(|&(_, gid)| tile(gid).is_some());
                    let cells = cells.map(|(cell, _)| Rect::new(cell.x, cell.y, 1, 1));
                    self.used = cells.chain(self.used).reduce(union);
                }
            }
            layer.tilemaps = vec![tilemap];
        } else if layer.objects().iter().any(|object| object.tile.is_some()) {
            layer.tileset = Some(tilesets.tinted(*tint, self.loader)?);
        } else if let Some(source) = PictureFile::of(element, self.file)? {
            let repeats = [element.flag("repeatx", false)?, element.flag("repeaty", false)?];
            layer.backdrop = Some(Backdrop { image: source.load(*tint, self.loader)?, repeats });
        }

        match mode {
            Some(mode) if layer.visible && layer.has_art() => {
                bail!("the blend mode {mode} is not supported; set it to normal")
            }
            _ => Ok(()),
        }
    }
}
