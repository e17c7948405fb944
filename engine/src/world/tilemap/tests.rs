use super::*;
use crate::Image;

fn sheet() -> Sheet {
    Sheet::new(&Image::new(16, 8), (8, 8)).unwrap()
}

#[test]
fn pixels_left_of_the_map_are_in_negative_cells() {
    let map = Tilemap::from_text(&sheet(), "#", "##").unwrap();
    assert_eq!(map.cell_at((-1, -0.5)), Point::new(-1, -1));
    assert_eq!(map.get(map.cell_at((-1, 0))), None);
    assert!(map.cells_in((-9, -9, 18, i32::MAX)).eq([Point::new(0, 0), Point::new(1, 0)]));
    assert_eq!(map.cells_in((16, 0, 4, 4)).count(), 0);
}

#[test]
fn flags_belong_to_an_index_and_clones_stay_apart() {
    const SPIKES: TileFlags = TileFlags::custom(0);
    let mut map = Tilemap::from_text(&sheet(), "#^", "#^\r\n.").unwrap();
    map.set_flags(1, SPIKES | TileFlags::SOLID);
    let copy = map.clone();
    map.set((1, 0), None);
    assert!(copy.touches((7, 7, 2, 2), SPIKES) && !copy.touches((0, 0, 8, 16), SPIKES));
    assert_eq!(map.flags((1, 0)), TileFlags::NONE);
}

#[test]
fn wrong_maps_are_refused() {
    let error = Tilemap::from_text(&sheet(), "#", "## #x").unwrap_err().to_string();
    assert_eq!(error, "row 2 of the map has 'x', which is not in the legend \"#\"");
    for (columns, rows) in [(-1, -1), (5000, 5000), (i32::MAX, 0)] {
        assert!(Tilemap::new(&sheet(), columns, rows).is_err());
    }
}

#[test]
fn rows_may_be_indented_or_share_one_line() {
    for text in ["\n    #.#\n    .#.\n  ", "#.#\n        .#.", "#.# .#.", "\t#.#\r\n\t.#\r\n"] {
        let map = Tilemap::from_text(&sheet(), "#", text).unwrap();
        let filled = [0, 1].map(|y| [0, 1, 2].map(|x| map.get((x, y)).is_some()));
        assert_eq!((map.columns(), map.rows()), (3, 2), "{text:?}");
        assert_eq!(filled, [[true, false, true], [false, true, false]], "{text:?}");
    }
}

#[test]
fn a_room_that_is_drawn_with_spaces_is_refused() {
    for (text, fault) in [
        ("####\n#  #\n####", "line 2 of the text has white space"),
        ("\n      ##\n    ####", "line 3 of the text is not indented like line 2"),
        ("######\n    ##", "line 2 of the text is not indented like line 1"),
        ("####\n    \n####", "line 2 of the text has only spaces"),
        ("####\n\n####", "line 2 of the text is blank"),
        ("#   #", "line 1 of the text has white space"),
    ] {
        for legend in ["#", " #"] {
            let error = Tilemap::from_text(&sheet(), legend, text).unwrap_err().to_string();
            assert!(error.starts_with(fault) && error.contains("write a dot"), "{error}");
        }
    }
}

#[test]
fn a_changed_clone_costs_little_memory_whatever_the_map_s_shape() {
    for (columns, rows) in [(1024, 1024), (4096, 4096), (1 << 20, 2), (2, 1 << 20)] {
        let mut map = Tilemap::new(&sheet(), columns, rows).unwrap();
        let (mut rng, mut snapshots) = (crate::Rng::new(1), Vec::new());
        let used = allocation_counter::measure(|| {
            for _ in 0..20 {
                snapshots.push(map.clone());
                map.set(rng.point_in((0, 0, columns, rows)), Tile::new(1));
            }
        });
        assert!(used.bytes_current < 20 * 100_000, "{columns}x{rows}: {used:?}");
    }
}

#[test]
fn cells_are_drawn_and_collide_across_the_seams_of_chunks() {
    let art = Sheet::from_hex("1 2").unwrap();
    let mut map = Tilemap::new(&art, 5200, 9).unwrap();
    let tile = |cell: Point| ((cell.x + cell.y) % 3 < 2).then(|| (cell.x + cell.y) as usize % 3);
    points(map.bounds()).for_each(|cell| map.set(cell, tile(cell).map(Tile::new)));
    map.set_flags(1, TileFlags::SOLID);
    map.set_origin((-4000, 1));
    let mut image = Image::new(1100, 10);
    image.canvas().tilemap(&map);
    for at in points(Rect::new(0, 1, 1100, 9)) {
        let index = tile(at + (4000, -1));
        assert_eq!(image.get(at).map(|colour| usize::from(colour.index()) - 1), index);
        assert_eq!(map.touches((at.x - 1, at.y, 2, 1), TileFlags::SOLID), index != Some(0));
    }
}

#[test]
fn tiles_follow_the_canvas_s_tick_and_a_tileset_can_be_shared() {
    let mut first = Tilemap::new(&Sheet::from_hex("1 2 3").unwrap(), 1, 1).unwrap();
    first.animate(0, Animation::new([1, 2], 5));
    let mut map = Tilemap::from_text(&sheet(), "#", "#").unwrap();
    map.set((0, 0), Tile::new(0).flip_y());
    map.set_tileset(first.tileset());
    let shown = [0, 5, 4, 5, 10].map(|tick| {
        let mut image = Image::new(1, 1);
        image.canvas().at_tick(tick).clip((0, 0, 1, 1)).tilemap(&map);
        image.to_string()
    });
    assert_eq!(shown.concat(), "2\n3\n2\n3\n2\n");
}
