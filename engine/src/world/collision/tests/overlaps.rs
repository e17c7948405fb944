//! Bodies that begin a move inside something.

use super::reference::Room;
use super::*;

#[test]
fn a_body_that_is_sunk_or_grows_stands_on_any_floor() {
    for floor in ["... ... ... ###", "... ... ... ==="].map(level) {
        for (x, sunk) in (0..16).flat_map(|x| (0..=4).map(move |sunk| (x, sunk))) {
            let mut body = Body::new((x, 16 + sunk, 8, 8));
            for height in [8, 9, 16, 4, 24] {
                body.rect.height = height;
                let contacts = body.slide((0.0, 20.0), &floor);
                assert_eq!(contacts, Contacts { down: true, ..Contacts::default() });
                assert_eq!(
                    (body.rect.x, body.rect.bottom()),
                    (x, 24),
                    "{sunk} deep, {height} high"
                );
            }
        }
    }
}

#[test]
fn a_body_with_no_size_is_a_pixel() {
    let (map, mut body) = (level(". #"), Body::new((3, 0, 0, 0)));
    for size in [0, -5] {
        body.rect = Rect::new(3, 8, size, size);
        assert!(body.slide((0.0, 9.0), &map).down);
        assert_eq!(body.rect, Rect::new(3, 7, 1, 1));
    }
}

#[test]
fn a_shallow_overlap_is_left_by_the_shortest_way() {
    let mut pushed = 0;
    for seed in 0..40 {
        let rng = &mut Rng::new(seed);
        let room = Room::new(rng, 0.15);
        for _ in 0..40 {
            let Rect { x, y, width, height } = room.free_box(rng);
            let start = Rect::new(x, y, width + 5, height + 5);
            let ways = points(Rect::new(-2, -2, 5, 5)).filter(|&by| room.is_free(start.offset(by)));
            let Some(shortest) = ways.map(|by| by.x.abs() + by.y.abs()).min().filter(|&n| n <= 2)
            else {
                continue;
            };
            let mut body = Body::new(start);
            assert!(!body.slide((0.0, -0.1), &room.map).squeezed, "seed {seed}: {start:?}");
            let by = body.rect.position() - start.position();
            assert!(room.is_free(body.rect));
            assert_eq!(by.x.abs() + by.y.abs(), shortest, "seed {seed}: {start:?}");
            pushed += i32::from(shortest > 0);
        }
    }
    assert!(pushed > 100, "{pushed}");
}

#[test]
fn a_buried_body_is_squeezed_and_can_only_come_out() {
    let rock = [Rect::new(0, 0, 200, 200)];
    let mut body = Body::new((100, 30, 4, 4));
    assert!(body.slide((0.0, 5.0), &rock).squeezed);
    assert_eq!(body.shift((0, 5), &rock), Point::ZERO);
    assert!(body.slide((0.0, -30.0), &rock).squeezed);
    assert!(!body.slide((0.0, 5.0), &rock).squeezed);
    assert_eq!(body.rect.bottom(), 0);
}

#[test]
fn a_body_that_grows_in_a_tunnel_goes_through_neither_side() {
    let tunnel = [Rect::new(-99, -2, 200, 2), Rect::new(-99, 10, 200, 2)];
    let mut body = Body::new((0, -1, 8, 11));
    for by in [(0.0, 3.0), (0.0, 0.0)] {
        assert!(body.slide(by, &tunnel).squeezed);
        assert_eq!(body.rect.y, -1);
    }
}
