use super::*;
use crate::{Image, Rng, Sheet, Tile, TileFlags, Tilemap};

/// A map of 8x8 tiles, with `#` solid and `=` one-way.
fn level(text: &str) -> Tilemap {
    let sheet = Sheet::new(&Image::new(16, 8), (8, 8)).unwrap();
    let mut map = Tilemap::from_text(&sheet, "#=", text).unwrap();
    map.set_flags(0, TileFlags::SOLID);
    map.set_flags(1, TileFlags::ONE_WAY);
    map
}

/// Takes the same staircase as a body, with a test at every pixel.
fn naive(map: &Tilemap, rect: &mut Rect, by: Point, stopped: &mut [bool; 2]) {
    if by.x.abs().max(by.y.abs()) > 1 {
        let half = Point::new(by.x / 2, by.y / 2);
        naive(map, rect, half, stopped);
        return naive(map, rect, by - half, stopped);
    }
    for (axis, step) in [(by.x, 0), (0, by.y)].into_iter().enumerate() {
        let next = rect.offset(step);
        let stops = |flags: TileFlags| {
            flags == TileFlags::SOLID || flags == TileFlags::ONE_WAY && step.1 > 0
        };
        let mut entered = map.cells_in(next).filter(|&cell| !map.cell_rect(cell).overlaps(*rect));
        stopped[axis] |= entered.any(|cell| stops(map.flags(cell)));
        if !stopped[axis] {
            *rect = next;
        }
    }
}

#[test]
fn a_body_moves_as_if_tested_at_every_pixel() {
    let mut map = level(&format!("{} ", ".".repeat(24)).repeat(24));
    for seed in 0..2000 {
        let mut rng = Rng::new(seed);
        for cell in map.cells_in(map.bounds()) {
            map.set(cell, rng.chance(0.08).then(|| Tile::new(rng.range(0..2))));
        }
        let mut rect =
            Rect::new(rng.range(0..190), rng.range(0..190), rng.range(1..20), rng.range(1..20));
        let most = [3, 20, 300][rng.range(0..3)];
        let by = Point::new(rng.range(-most..most), rng.range(-most..most));
        let mut body = Body::new(rect);
        body.slide(by, &map);
        naive(&map, &mut rect, by, &mut [false; 2]);
        assert_eq!(body.rect, rect, "seed {seed}");
    }
}

#[test]
fn no_speed_gets_out_of_a_closed_room() {
    let room = level("#### #..# #..# ####");
    let speeds = [f32::NEG_INFINITY, -1e9, -0.3, 0.0, f32::NAN, 17.0, 3e38, f32::INFINITY];
    let mut body = Body::new((10, 10, 3, 5));
    for (x, y) in speeds.into_iter().flat_map(|x| speeds.map(|y| (x, y))) {
        body.slide((x, y), &room);
        assert_eq!(body.rect.intersection((8, 8, 16, 16)), body.rect, "at {x}, {y}");
    }
    let mut far = Body::new((i32::MAX, i32::MIN, i32::MAX, 1));
    assert_eq!(far.slide((f32::MAX, f32::MIN), &room), Contacts::default());
}

#[test]
fn fractions_add_up_the_same_in_both_directions() {
    for (speed, expected) in [(0.25, 25), (-0.25, -25)] {
        let mut body = Body::new((0, 0, 4, 4));
        for _ in 0..100 {
            body.slide((speed, 0.0), &level("."));
        }
        assert_eq!(body.rect.x, expected);
    }
}

#[test]
fn contacts_hold_steady_under_a_push_of_less_than_a_pixel() {
    let map = level("## .# ##");
    let mut body = Body::new((4, 8, 4, 8));
    for _ in 0..10 {
        let contacts = body.slide((0.1, 0.1), &map);
        assert_eq!(contacts, Contacts { right: true, down: true, ..Contacts::default() });
    }
    assert_eq!(body.slide((-0.1, -0.1), &map), Contacts { up: true, ..Contacts::default() });
}

#[test]
fn a_one_way_platform_holds_from_above_until_dropped_through() {
    let map = level(". = . #");
    let mut body = Body::new((0, 20, 4, 4));
    assert!(!body.drop_through(&map));
    assert!(!body.slide((0.0, -20.0), &map).up);
    assert!(body.slide((0.0, 99.0), &map).down);
    assert_eq!(body.rect.bottom(), 8);
    assert!(body.drop_through(&map));
    body.slide((0.0, 99.0), &(&map, [Rect::new(0, 22, 1, 1)]));
    assert_eq!(body.rect.bottom(), 22);
}

#[test]
fn a_shift_is_exact_and_keeps_the_fractions() {
    let walls = vec![Rect::new(9, 0, 1, 9)];
    let mut body = Body::new((0, 0, 4, 4));
    body.slide((-0.5, 0.0), &walls);
    assert_eq!(body.shift((1, 0), &walls), Point::new(1, 0));
    assert_eq!(body.shift((i32::MAX, 0), &walls), Point::new(4, 0));
    body.slide((-0.5, 0.0), &walls);
    assert_eq!(body.rect.x, 4);
}
