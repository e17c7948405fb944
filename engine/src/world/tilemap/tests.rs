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
