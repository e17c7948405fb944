//! Rays and lines of sight.

use super::reference::Room;
use super::*;

/// The pixels of a line, by taking whichever edge of a pixel it crosses next.
fn pixels(from: Point, to: Point) -> Vec<Point> {
    let (by, mut all) = (to - from, vec![from]);
    while let Some(&at) = all.last().filter(|&&at| at != to) {
        let gone = at - from;
        let (across, down) =
            ((2 * gone.x.abs() + 1) * by.y.abs(), (2 * gone.y.abs() + 1) * by.x.abs());
        let goes_across = across < down || across == down && by.y > 0;
        all.push(at + if goes_across { (by.x.signum(), 0) } else { (0, by.y.signum()) });
    }
    all
}

#[test]
fn a_ray_stops_where_a_test_of_every_pixel_does() {
    for seed in 0..40 {
        let rng = &mut Rng::new(seed);
        let room = Room::new(rng, 0.1);
        for _ in 0..60 {
            let from = rng.point_in(room.map.bounds());
            let to = rng.point_in(room.map.bounds().grow(9));
            let to = [to, to, (from.x, to.y).into(), from + (to.x, to.x), from][rng.range(0..5)];
            let (line, ray) = (pixels(from, to), Ray::new(from, to));
            let stops = |&n: &usize| {
                let pixel = room.at(line[n]);
                pixel.solid || pixel.ledge && n > 0 && line[n - 1].y < line[n].y
            };
            let expected =
                (0..line.len()).find(stops).map(|n| (line[n], line[n.saturating_sub(1)]));
            assert_eq!(
                ray.cast(&room.map).map(|hit| (hit.position, hit.before)),
                expected,
                "{ray:?}"
            );
            let is_clear = !line.iter().any(|&at| room.at(at).solid);
            assert_eq!([ray, Ray::new(to, from)].map(|ray| ray.is_clear(&room.map)), [is_clear; 2]);
        }
    }
}

#[test]
fn a_hit_faces_away_from_the_surface() {
    let ramp = Obstacle::solid((0, 0, 16, 16)).sloped(Slope::UP);
    let normal = |obstacle, from, to| Ray::new(from, to).cast(&[obstacle]).map(|hit| hit.normal);
    let slant = Some(Vec2::new(-1.0, -1.0).normalised());
    assert_eq!(normal(ramp, (-9, 8), (30, 8)), slant);
    assert_eq!(normal(ramp, (4, -9), (4, 30)), slant);
    assert_eq!(normal(ramp, (30, 8), (-9, 8)), Some(Vec2::new(1.0, 0.0)));
    assert_eq!(normal(ramp, (4, 30), (4, -9)), Some(Vec2::new(0.0, 1.0)));
    assert_eq!(normal(ramp, (15, 15), (0, 0)), Some(Vec2::ZERO));
    let stairs = Obstacle { one_way: true, ..ramp };
    assert_eq!([normal(stairs, (-9, 8), (30, 8)), normal(stairs, (30, 8), (-9, 8))], [slant, None]);
}

#[test]
fn a_ray_does_not_slip_between_corners_and_may_be_endless() {
    let map = level(".# #.");
    assert!(!Ray::new((0, 0), (15, 15)).is_clear(&map));
    let hit = Ray::new((i32::MIN, 12), (i32::MAX, 12)).cast(&map).unwrap();
    assert_eq!((hit.position, hit.obstacle.rect), (Point::new(0, 12), Rect::new(0, 8, 8, 8)));
}
