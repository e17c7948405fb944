mod overlaps;
mod platforms;
mod rays;
mod reference;
mod slopes;

use super::*;
use crate::world::grid::points;
use crate::{Image, Point, Rect, Rng, Sheet, Tile, TileFlags, Tilemap, Vec2};

/// A map of 8x8 tiles, with `#` solid and `=` one-way.
fn level(text: &str) -> Tilemap {
    let sheet = Sheet::new(&Image::new(16, 8), (8, 8)).unwrap();
    let mut map = Tilemap::from_text(&sheet, "#=", text).unwrap();
    map.set_flags(0, TileFlags::SOLID);
    map.set_flags(1, TileFlags::ONE_WAY);
    map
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

#[test]
fn a_tilemap_collides_at_its_origin() {
    let mut map = level(". #");
    map.set_origin((-43, 21));
    let mut body = Body::new((-40, 0, 4, 4));
    assert!(body.slide((0.0, 99.0), &map).down);
    assert_eq!(body.rect.bottom(), 29);
    assert!(
        map.touches((-43, 29, 1, 1), TileFlags::SOLID)
            && !map.touches((0, 8, 8, 8), TileFlags::SOLID)
    );
}

#[test]
fn a_saved_body_goes_on_as_it_would_have() {
    let map = level(". = . #");
    let mut body = Body::new((0, 4, 4, 4));
    body.slide((0.7, 0.0), &map);
    assert!(body.drop_through(&map));
    let mut loaded: Body = serde_json::from_str(&serde_json::to_string(&body).unwrap()).unwrap();
    assert_eq!(loaded.slide((0.7, 0.5), &map), body.slide((0.7, 0.5), &map));
    assert_eq!((loaded, loaded.rect), (body, Rect::new(1, 5, 4, 4)));
}

#[test]
fn extreme_obstacles_and_moves_neither_panic_nor_hang() {
    let mut rng = Rng::new(1);
    let ends = [i32::MIN, -(1 << 29), -3, 0, 1, 9, 1 << 29, i32::MAX];
    let mut any = || ends[rng.range(0..ends.len())];
    for n in 0..1000 {
        let obstacles = [0, 1].map(|which| {
            let rect = (any(), any(), any(), any());
            let obstacle =
                if n % 3 == which { Obstacle::one_way(rect) } else { Obstacle::solid(rect) };
            let slope =
                [Slope::floor(1.0, 1.0), Slope::UP, Slope::ceiling(f32::NAN, 9.0)][n % 5 % 3];
            obstacle.sloped(slope).moved((any(), any()))
        });
        let mut body = Body::new((any(), any(), any(), any()));
        body.slide(Point::new(any(), any()), &obstacles);
        body.shift((any(), any()), &obstacles);
        body.drop_through(&obstacles);
        assert!(!body.rect.is_empty());
        if let Some(hit) =
            Ray::new((any(), any()), (any(), any())).cast(&obstacles).filter(|_| n % 8 == 0)
        {
            assert!(hit.obstacle.overlaps((hit.position.x, hit.position.y, 1, 1)));
        }
    }
}
