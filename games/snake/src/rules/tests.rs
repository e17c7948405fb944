//! The rules, played without a screen.

use nibbit::{Point, Rng};

use super::Direction::{Down, Left, Right, Up};
use super::*;
use crate::pilot;

fn arena(width: i32, height: i32) -> Arena {
    Arena::open(Point::new(width, height), Pace::ticks(1))
}

/// Takes one step each way in turn, and says how the last ended.
fn walk(arena: &mut Arena, ways: &[Direction]) -> Option<Step> {
    ways.iter().fold(None, |_, &way| {
        arena.steer(way);
        arena.tick()
    })
}

/// Plays a run with the autopilot until an event that `is_last` accepts.
fn play_until(run: &mut Run, rng: &mut Rng, is_last: impl Fn(Event) -> bool) {
    for _ in 0..100_000 {
        if let Some(way) = pilot::turn(run.arena()) {
            run.steer(way);
        }
        if run.tick(rng).any(&is_last) {
            return;
        }
    }
    panic!("the event never came");
}

fn stops(event: Event) -> bool {
    matches!(event, Event::Stopped(_))
}

fn crash(run: &mut Run, rng: &mut Rng) {
    run.steer(Down);
    while run.phase() == Phase::Playing {
        let _ = run.tick(rng);
    }
}

#[test]
fn a_step_time_carries_its_remainder() {
    let mut arena = Arena::open(Point::new(64, 9), Pace::millis(70));
    let steps: Vec<u32> = (1..=210).filter(|_| arena.tick().is_some()).collect();
    assert_eq!(steps[..6], [5, 9, 13, 17, 21, 26]);
    assert_eq!(steps.len(), 50);
}

#[test]
fn the_snake_cannot_reverse_but_quick_turns_queue() {
    let mut arena = arena(20, 9);
    assert!(!arena.steer(Left) && !arena.steer(Right));
    assert!(arena.steer(Up) && !arena.steer(Down) && arena.steer(Left));
    let heads = [(); 3].map(|()| arena.tick().map(|_| arena.body().head()));
    assert_eq!(heads, [(5, 3), (4, 3), (3, 3)].map(|cell| Some(cell.into())));
}

#[test]
fn the_cell_that_the_tail_leaves_is_safe() {
    let size = Point::new(9, 9);
    for (length, end) in [(4, Step::Moved), (5, Step::Crashed)] {
        let body = Body::stretched(Point::new(1, 4), length);
        let mut arena = Arena::new(size, Cells::filled(size), body, Pace::ticks(1));
        assert_eq!(walk(&mut arena, &[Up, Left, Down]), Some(end));
    }
}

#[test]
fn a_tail_that_rests_is_in_the_way() {
    let mut body = Body::stretched(Point::ZERO, 3);
    assert!(!body.blocks(body.tail()));
    body.advance(Some(Growth::Now(2)));
    assert!(body.blocks(body.tail()));
}

#[test]
fn every_edge_is_a_wall() {
    for ways in [&[Up; 3][..], &[Down; 3], &[Right; 3], &[Up, Left, Left, Left, Left, Left, Left]] {
        let (mut arena, (safe, last)) = (arena(8, 5), ways.split_at(ways.len() - 1));
        assert_eq!(walk(&mut arena, safe), Some(Step::Moved), "{ways:?}");
        assert_eq!(walk(&mut arena, last), Some(Step::Crashed), "{ways:?}");
    }
}

#[test]
fn food_falls_evenly_on_the_free_cells_that_the_snake_can_reach() {
    let (size, mut rng) = (Point::new(8, 2), Rng::new(1));
    let floor = Cells::filled(size) - Cells::from_iter([Point::new(5, 0), Point::new(5, 1)]);
    let mut arena = Arena::new(size, floor, Body::stretched(Point::ZERO, 3), Pace::ticks(1));
    let mut counts = [[0; 8]; 2];
    for _ in 0..7000 {
        arena.serve(Growth::Now(1), &mut rng);
        let cell = arena.food().unwrap().cell;
        counts[cell.y as usize][cell.x as usize] += 1;
    }
    let thousands =
        counts.map(|row| row.map(|count| if (900..1100).contains(&count) { 1000 } else { count }));
    let expected = [[0, 0, 0, 1, 1, 0, 0, 0], [1, 1, 1, 1, 1, 0, 0, 0]];
    assert_eq!(thousands, expected.map(|row| row.map(|share| share * 1000)));
}

#[test]
fn a_glider_grows_when_its_tail_reaches_the_meal() {
    let mut body = Body::stretched(Point::ZERO, 3);
    body.advance(Some(Growth::AtTail));
    let meal = body.head();
    let tails = [(); 4].map(|()| {
        body.advance(None);
        (body.tail().x - meal.x, body.length())
    });
    assert_eq!(tails, [(-1, 3), (0, 3), (0, 4), (1, 4)]);
}

#[test]
fn classic_food_adds_a_point_and_a_cell() {
    let mut rng = Rng::new(2);
    let mut run = Run::new(Mode::Classic, &mut rng);
    for score in 1..=3 {
        play_until(&mut run, &mut rng, |event| event == Event::Ate(1));
        assert_eq!((run.score(), run.arena().body().length()), (score, 5 + score));
    }
}

#[test]
fn the_worm_waits_and_then_unrolls() {
    let mut rng = Rng::new(3);
    let mut run = Run::new(Mode::Worm, &mut rng);
    let mut after = |run: &mut Run, ticks| {
        (0..ticks).for_each(|_| drop(run.tick(&mut rng)));
        (run.arena().body().head(), run.arena().body().length())
    };
    assert_eq!(after(&mut run, 500), (Point::new(7, 8), 1));
    assert!(run.steer(Left));
    assert_eq!(after(&mut run, 20), (Point::new(6, 8), 2));
    assert_eq!(after(&mut run, 1), (Point::new(5, 8), 3));
    assert_eq!(after(&mut run, 60), (Point::new(2, 8), 5));
}

#[test]
fn a_round_grows_the_worm_opens_the_exit_and_pays_a_bonus() {
    let mut rng = Rng::new(4);
    let mut run = Run::new(Mode::Worm, &mut rng);
    let mut score = 0;
    for length in [13, 20, 27, 33, 39] {
        assert_eq!(run.arena().exit(), None);
        score += run.campaign().unwrap().flavour().points();
        play_until(&mut run, &mut rng, |event| matches!(event, Event::Ate(_)));
        assert_eq!((run.arena().body().full_length(), run.score()), (length, score));
    }
    assert_eq!((run.arena().food(), run.arena().exit()), (None, Some(Map::ALL[0].exit())));
    play_until(&mut run, &mut rng, stops);
    assert_eq!((run.phase(), run.score()), (Phase::Cleared, score + 50));
    assert!(run.arena().body().tail().x > Map::SIZE.x + 2);
}

#[test]
fn a_crash_costs_a_life_and_the_bonus_and_restarts_the_round() {
    let mut rng = Rng::new(5);
    let mut run = Run::new(Mode::Worm, &mut rng);
    play_until(&mut run, &mut rng, |event| matches!(event, Event::Ate(_)));
    for lives in [1, 0] {
        crash(&mut run, &mut rng);
        run.carry_on(&mut rng);
        let campaign = run.campaign().unwrap();
        assert_eq!((campaign.lives(), campaign.snacks_left(), campaign.bonus()), (lives, 5, 0));
        assert_eq!((run.phase(), run.arena().body().head()), (Phase::Playing, Map::START));
    }
    crash(&mut run, &mut rng);
    run.carry_on(&mut rng);
    assert_eq!(run.phase(), Phase::Lost);
}

#[test]
fn each_extra_life_takes_longer() {
    let mut campaign = Campaign::new();
    let scores: Vec<u32> = (0..3000).filter(|&score| campaign.earn_life(score)).collect();
    assert_eq!((scores, campaign.lives()), (vec![250, 750, 1500, 2500], 6));
}

#[test]
fn every_map_is_walled_and_has_no_dead_end() {
    assert!(Map::ALL.is_sorted_by(|a, b| a.snacks <= b.snacks && a.step_ticks > b.step_ticks));
    for map in Map::ALL {
        let floor = map.reachable();
        let ways_on = |cell: Point| {
            Direction::ALL.into_iter().filter(|way| floor.contains(cell + way.offset())).count()
        };
        let inside = nibbit::Rect::new(0, 0, Map::SIZE.x, Map::SIZE.y).grow(-1);
        assert!(floor.iter().all(|cell| inside.contains(cell) && ways_on(cell) >= 2), "{map:?}");
        assert!(map.floor().contains(Map::START), "{map:?}");
        assert!(!inside.contains(map.exit()) && ways_on(map.exit()) == 1, "{map:?}");
    }
}
