//! Platforms that catch, carry, push and squeeze.

use super::reference::Room;
use super::*;

fn platform(rect: Rect, one_way: bool) -> Obstacle {
    if one_way { Obstacle::one_way(rect) } else { Obstacle::solid(rect) }
}

#[test]
fn every_drop_lands_on_a_rising_lift_and_stays_on_it() {
    // A slow lift need not even say that it moves.
    let kinds = [(2, false), (4, false), (1, true), (2, true), (4, true), (13, true), (40, true)];
    for ((speed, says), one_way) in kinds.into_iter().flat_map(|kind| [(kind, false), (kind, true)])
    {
        for height in 0..100 {
            let (mut body, mut lift, mut fall) =
                (Body::new((8, -height - 8, 8, 8)), Rect::new(0, 0, 32, 4), 0.0);
            for _ in 0..40 {
                lift.y -= speed;
                let terrain = [platform(lift, one_way).moved((0, if says { -speed } else { 0 }))];
                fall += 0.3;
                let contacts = body.slide((0.0, fall), &terrain);
                fall = if contacts.down { 0.0 } else { fall };
                assert!(
                    body.rect.bottom() <= lift.y && !contacts.squeezed,
                    "{speed}, {one_way}, {height}"
                );
            }
            assert_eq!((body.rect.x, body.rect.bottom(), fall), (8, lift.y, 0.0));
        }
    }
}

#[test]
fn a_rider_keeps_its_place_however_the_platform_moves_and_however_often_it_slides() {
    for seed in 0..200 {
        let rng = &mut Rng::new(seed);
        let slope = [Slope::floor(1.0, 1.0), Slope::UP][seed as usize / 2 % 2];
        let mut raft = platform(Rect::new(0, 0, 32, 16), seed % 2 == 0).sloped(slope);
        let mut body = Body::new((9, -30, 8, 8));
        body.slide((0.0, 99.0), &[raft]);
        let place = body.rect.position() - raft.rect.position();
        for _ in 0..30 {
            let by = rng.point_in(Rect::new(0, 0, 1, 1).grow([3, 50][seed as usize % 3 / 2]));
            raft = raft.offset(by).moved(by);
            for _ in 0..rng.range(1..3) {
                assert!(body.slide((0.0, 0.3), &[raft]).down, "seed {seed}");
                assert_eq!(body.rect.position() - raft.rect.position(), place, "seed {seed}");
            }
        }
    }
}

#[test]
fn a_rider_drops_through_a_moving_one_way_lift() {
    for speed in [-3, 0, 3] {
        let lift = |tick: i32| [Obstacle::one_way((0, tick * speed, 32, 4)).moved((0, speed))];
        let mut body = Body::new((8, -8, 8, 8));
        assert!(body.slide((0.0, 0.3), &lift(1)).down);
        assert!(body.drop_through(&lift(2)));
        assert!((2..9).all(|tick| !body.slide((0.0, 4.0), &lift(tick)).down), "{speed}");
    }
}

#[test]
fn a_one_way_platform_that_comes_from_the_side_passes_through_the_legs() {
    let mut body = Body::new((0, 0, 8, 16));
    for x in -40..20 {
        body.slide((0.0, 0.0), &[Obstacle::one_way((x, 13, 32, 4)).moved((1, 0))]);
        assert_eq!(body.rect.position(), Point::ZERO);
    }
}

#[test]
fn only_a_solid_lift_squeezes_its_rider_against_a_ceiling() {
    for one_way in [false, true] {
        let (mut body, roof) = (Body::new((8, -8, 8, 8)), Rect::new(-99, -22, 200, 2));
        let squeezes = (1..=5).map(|tick| {
            let lift = platform(Rect::new(-99, tick * -3, 200, 4), one_way).moved((0, -3));
            body.slide((0.0, 0.3), &([lift], [roof])).squeezed
        });
        assert!(squeezes.eq([false, false, false, false, !one_way]));
        assert_eq!(body.rect.position(), Point::new(8, -20));
    }
}

#[test]
fn a_platform_pushes_as_if_it_moved_a_pixel_at_a_time() {
    let mut outcomes = [0; 3];
    for seed in 0..3000 {
        let rng = &mut Rng::new(seed);
        let way = Point::from([(1, 0), (-1, 0), (0, 1), (0, -1)][rng.range(0..4)]);
        let [block, wall] = [0; 2].map(|_| {
            Rect::new(rng.range(-30..20), rng.range(-30..20), rng.range(1..30), rng.range(1..30))
        });
        let (start, speed) = (Rect::new(0, 0, 8, 8), rng.range(1..40));
        if block.overlaps(start) || wall.overlaps(start) || block.y == start.bottom() {
            continue;
        }
        let (mut rect, mut is_squeezed) = (start, false);
        for gone in 1..=speed {
            if block.offset(way * gone).overlaps(rect) && !is_squeezed {
                is_squeezed = wall.overlaps(rect.offset(way));
                rect = if is_squeezed { rect } else { rect.offset(way) };
            }
        }
        let mut body = Body::new(start);
        let terrain = [Obstacle::solid(block.offset(way * speed)).moved(way * speed), wall.into()];
        assert_eq!(body.slide((0.0, 0.0), &terrain).squeezed, is_squeezed, "seed {seed}");
        assert_eq!(body.rect, rect, "seed {seed}");
        outcomes[usize::from(rect != start) + usize::from(is_squeezed && rect != start)] += 1;
    }
    assert!(outcomes.iter().all(|&count| count > 10), "{outcomes:?}");
}

/// Whether a box can get from one place to another a pixel at a time, without going far.
fn is_reachable(room: &Room, from: Rect, to: Rect) -> bool {
    let area = crate::world::grid::union(from, to).grow(8);
    let (mut seen, mut open) = (std::collections::BTreeSet::new(), vec![from]);
    while let Some(rect) = open.pop() {
        if rect == to {
            return true;
        }
        let mut next = [(1, 0), (-1, 0), (0, 1), (0, -1)].map(|by| rect.offset(by));
        next.sort_by_key(|next| -(next.x - to.x).abs() - (next.y - to.y).abs());
        let is_open = |next: &Rect| {
            area.intersection(*next) == *next && seen.insert(next.position()) && room.is_free(*next)
        };
        open.extend(next.into_iter().filter(is_open));
    }
    false
}

#[test]
fn no_body_ends_inside_a_solid_or_beyond_one_without_a_squeeze() {
    let (mut squeezes, mut rides) = (0, 0);
    for seed in 0..120 {
        let rng = &mut Rng::new(seed);
        let room = Room::new(rng, 0.12);
        let mut movers = [0; 3].map(|_| {
            let Point { x, y } = rng.point_in(room.map.bounds());
            let mover =
                platform(Rect::new(x, y, rng.range(12..40), rng.range(1..12)), rng.chance(0.3));
            let slope = if rng.chance(0.3) { Slope::DOWN } else { Slope::floor(1.0, 1.0) };
            mover.sloped(slope).moved((rng.range(-5..=5), rng.range(-5..=5)))
        });
        let is_clear = |rect: Rect, movers: &[Obstacle]| {
            let is_solid =
                |at: Point| movers.iter().any(|it| !it.one_way && it.overlaps((at.x, at.y, 1, 1)));
            room.is_free(rect) && !points(rect).any(is_solid)
        };
        let (mut body, mut velocity) = (None, Vec2::ZERO);
        for tick in 0..150 {
            let before = movers;
            for mover in &mut movers {
                let turns = !room.map.bounds().contains(mover.rect.centre() + mover.motion);
                let by = if turns { -mover.motion } else { mover.motion };
                *mover = mover.offset(by).moved(by);
            }
            let Some(mut this) = body.or_else(|| {
                Some(room.free_box(rng)).filter(|&it| is_clear(it, &before)).map(Body::new)
            }) else {
                continue;
            };
            if rng.chance(0.1) {
                velocity = Vec2::new(rng.range(-3.0..3.0), rng.range(-6.0..1.0));
            }
            velocity.y = (velocity.y + 0.4).min(5.0);
            let (start, contacts) = (this.rect, this.slide(velocity, &(&room.map, movers)));
            let (end, case) = (this.rect, format!("seed {seed}, tick {tick}"));

            // Not even a squeeze takes it into the ground or through it.
            assert!(room.is_free(end) && is_reachable(&room, start, end), "{case}");
            assert!(contacts.squeezed || is_clear(end, &movers), "{case}");
            for (old, new) in
                before.iter().zip(&movers).filter(|(it, _)| !it.one_way && it.is_box())
            {
                let side = |rect: Rect, of: Rect| {
                    let side = |start, end, first, last| {
                        i32::from(start >= last) - i32::from(end <= first)
                    };
                    Point::new(
                        side(rect.x, rect.right(), of.x, of.right()),
                        side(rect.y, rect.bottom(), of.y, of.bottom()),
                    )
                };
                let (was, is) = (side(start, old.rect), side(end, new.rect));
                assert!(contacts.squeezed || was != -is || was.x * was.y != 0, "{case}");
                rides += i32::from(is == Point::new(0, -1) && end.bottom() == new.rect.y);
            }
            squeezes += i32::from(contacts.squeezed);
            body = (!contacts.squeezed).then_some(this);
        }
    }
    assert!(squeezes > 50 && rides > 200, "{squeezes}, {rides}");
}

#[test]
fn a_top_down_body_is_not_dragged_by_a_block_that_it_stands_beside() {
    for by in [(1, 0), (0, 1)] {
        let (mut body, block) = (Body::new((8, -20, 8, 8)), Rect::new(0, 0, 32, 16));
        assert!(body.slide((0.0, 99.0), &[block]).down);
        body.slide((0.0, 0.0), &[block]);
        body.slide((0.0, 0.0), &[Obstacle::solid(block.offset(by)).moved(by)]);
        assert_eq!(body.rect.position(), Point::new(8, -8));
    }
}

#[test]
fn a_body_that_moves_one_axis_at_a_time_is_carried() {
    let (mut body, mut raft) = (Body::new((8, -8, 8, 8)), Obstacle::solid((0, 0, 32, 4)));
    for _ in 0..10 {
        body.slide((1.0, 0.0), &[raft]);
        assert!(body.slide((0.0, 0.3), &[raft]).down);
        raft = raft.offset(Point::new(2, 1)).moved((2, 1));
    }
    assert_eq!(body.rect.position(), Point::new(36, 1));
}

#[test]
fn a_rider_is_carried_through_a_one_way_ledge_at_its_knees() {
    let mut body = Body::new((0, -16, 8, 16));
    for x in 1..60 {
        let terrain =
            [Obstacle::solid((x, 0, 32, 4)).moved((1, 0)), Obstacle::one_way((20, -7, 16, 4))];
        assert!(body.slide((0.0, 0.3), &terrain).down);
        assert_eq!(body.rect.position(), Point::new(x, -16));
    }
}

#[test]
fn a_shift_keeps_a_rider_on_a_solid_platform_that_has_moved_into_it() {
    for by in points(Rect::new(-3, -3, 7, 7)) {
        let mut body = Body::new((4, -8, 8, 8));
        assert_eq!(body.shift(by, &[Rect::new(0, 0, 32, 4).offset(by)]), by);
    }
}
