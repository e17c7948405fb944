//! Tiled maps and LDtk projects.

use nibbit::{Layer, Map, Point, Rect, Tile, Vec2};

use super::*;
use crate::draw;

#[test]
#[ignore = "needs the corpus folder in NIBBIT_CORPUS"]
fn tiled() {
    each("tiled", |assets, name, facts| {
        if facts["orientation"] != "orthogonal" {
            assert_refused(
                assets.nearest().map(name),
                name,
                facts["orientation"].as_str().unwrap(),
            );
            return "refused: not orthogonal";
        }
        if facts["missing_files"].is_array() {
            assert_refused(assets.nearest().map(name), name, "there is no such file");
            return "refused: a picture is missing";
        }
        let mut map = assets.nearest().map(name).unwrap();
        let layers = || list(&facts["layers"]).iter().filter(|layer| layer["type"] != "group");
        assert!(
            map.layers().iter().map(Layer::name).eq(layers().map(|l| l["name"].as_str().unwrap())),
            "{name}"
        );
        for (layer, facts) in map.layers().iter().zip(layers()) {
            assert_eq!(
                layer.objects().len() as u64,
                facts["objects"].as_u64().unwrap_or(0),
                "{name}"
            );
            if facts["gids_sha256"].is_string() {
                assert_eq!(facts["gids_sha256"], gids(layer, layer.cells()), "{name}");
            }
            for chunk in list(&facts["chunks"]) {
                let [x, y, width, height] =
                    ["x", "y", "width", "height"].map(|key| int(&chunk[key]));
                assert_eq!(
                    chunk["gids_sha256"],
                    gids(layer, Rect::new(x, y, width, height)),
                    "{name}"
                );
            }
        }
        if facts["render_png"].is_null() {
            return "loaded";
        }

        let render = beside(name, &facts["render_png"]);
        let (nearest, palette) = reduced(assets, &[&render]);
        map = nearest.map(name).unwrap();
        for (layer, facts) in map.layers_mut().iter_mut().zip(layers()) {
            layer.visible &= facts["type"] == "tile";
            layer.parallax = Vec2::new(1.0, 1.0);
        }
        let reference = nearest.image(&render).unwrap();
        let wrong = differing_pixels(&draw(&map, map.bounds()), &reference, &palette);
        assert_eq!(wrong, 0, "{name}");
        "loaded, and drawn as Tiled draws it"
    });
}

#[test]
#[ignore = "needs the corpus folder in NIBBIT_CORPUS"]
fn ldtk() {
    each("ldtk", |assets, name, facts| {
        let (assets, project) = (assets.nearest(), json(name));
        let maps = assets.levels(name).unwrap();
        assert_eq!(maps.len(), list(&facts["levels"]).len(), "{name}");
        for (map, level) in maps.iter().zip(list(&facts["levels"])) {
            assert_eq!(level["name"], map.name());
            assert_eq!(
                map.bounds(),
                Rect::new(0, 0, int(&level["px_width"]), int(&level["px_height"]))
            );
            for facts in list(&level["layers"]) {
                let layer = map.layer(facts["name"].as_str().unwrap()).unwrap();
                if facts["intgrid_sha256"].is_string() {
                    let values =
                        each_cell(layer.cells()).flat_map(|cell| layer.value(cell).to_le_bytes());
                    assert_eq!(facts["intgrid_sha256"], sha256(values), "{name}");
                }
                let entities = facts["entities"].as_object().into_iter().flatten();
                assert_eq!(
                    entities.clone().map(|(_, n)| int(n) as usize).sum::<usize>(),
                    layer.objects().len()
                );
                for (class, count) in entities {
                    assert_eq!(
                        *count,
                        layer.objects().iter().filter(|o| o.class == *class).count()
                    );
                }
                if facts["tiles"].as_u64().is_some_and(|count| count > 0) {
                    check_tiles(&assets, name, &project, map, facts);
                }
            }
        }
        "loaded"
    });
}

/// Compares a layer with its list of tiles, drawn one by one.
fn check_tiles(assets: &Assets, name: &str, project: &Value, map: &Map, facts: &Value) {
    let find = |items, key: &str, value: &Value| {
        list(items).iter().find(|item| item[key] == *value).unwrap()
    };
    let level = find(&project["levels"], "identifier", &map.name().into());
    let instance = find(&level["layerInstances"], "__identifier", &facts["name"]);
    let tileset = find(&project["defs"]["tilesets"], "uid", &instance["__tilesetDefUid"]);
    let tiles = || list(&instance["gridTiles"]).iter().chain(list(&instance["autoLayerTiles"]));
    let fields = tiles().flat_map(|tile| [&tile["px"][0], &tile["px"][1], &tile["t"], &tile["f"]]);
    assert_eq!(
        facts["tile_list_sha256"],
        sha256(fields.flat_map(|field| int(field).to_le_bytes()))
    );

    let (atlas, side) =
        (assets.image(&beside(name, &tileset["relPath"])).unwrap(), int(&tileset["tileGridSize"]));
    let layer = map.layer(facts["name"].as_str().unwrap()).unwrap();
    let view = map.bounds().grow(32);
    let (mut ours, mut expected) =
        (Image::new(view.width, view.height), Image::new(view.width, view.height));
    ours.canvas().camera(view.position()).layer(layer);
    let offset = (int(&instance["__pxTotalOffsetX"]), int(&instance["__pxTotalOffsetY"]));
    for tile in tiles() {
        let sprite = atlas.sprite().part((int(&tile["src"][0]), int(&tile["src"][1]), side, side));
        let sprite = sprite.flip(int(&tile["f"]) & 1 != 0, int(&tile["f"]) & 2 != 0);
        let opacity = tile["a"].as_f64().unwrap_or(1.0) * instance["__opacity"].as_f64().unwrap();
        let at = Point::new(int(&tile["px"][0]), int(&tile["px"][1])) + offset;
        let mut canvas = expected.canvas();
        canvas.camera(view.position()).clip(map.bounds()).dither(opacity as f32).sprite(sprite, at);
    }
    assert_eq!(differing_pixels(&ours, &expected, &Palette::DEFAULT), 0, "{name} {}", layer.name());
}

fn gids(layer: &Layer, cells: Rect) -> String {
    let gid = |tile: Tile| {
        let flips = [tile.is_flipped_x(), tile.is_flipped_y(), tile.is_transposed()];
        flips.iter().fold(0, |bits, &flip| bits << 1 | u32::from(flip)) << 29
            | (tile.index() as u32 + 1)
    };
    sha256(each_cell(cells).flat_map(|cell| layer.tile(cell).map_or(0, gid).to_le_bytes()))
}

fn each_cell(cells: Rect) -> impl Iterator<Item = (i32, i32)> {
    (cells.y..cells.bottom()).flat_map(move |y| (cells.x..cells.right()).map(move |x| (x, y)))
}
