//! Versus is fair: the same places give the same crashes, whoever sits where.

use nibbit::{Point, Rng};

use super::Direction::{self, *};
use super::{Body, Bout, News};
use crate::pilot;

fn snake(head: (i32, i32), way: Direction) -> Body {
    Body::along(Point::from(head) - way.offset() * 5, 6, [way; 5])
}

/// Which of two snakes crash first. It must not matter which has the first seat.
fn losers(bodies: [Body; 2], dashers: [bool; 2]) -> [bool; 2] {
    let [one_way, other_way] = [[0, 1], [1, 0]].map(|order| {
        let mut bout = Bout::with_bodies(order.map(|seat| (seat, bodies[seat].clone())));
        let (mut rng, mut lost) = (Rng::new(2), [false; 2]);
        while !bout.is_over() {
            (0..2).filter(|&seat| dashers[seat]).for_each(|seat| bout.dash(seat));
            bout.tick(&mut rng, |news| {
                if let News::Crashed(seat) = news {
                    lost[seat] = true
                }
            });
        }
        lost
    });
    assert_eq!(one_way, other_way);
    one_way
}

#[test]
fn a_head_on_crash_takes_both_at_any_gap_and_speed() {
    for gap in 0..8 {
        for dashers in [[false, false], [true, false], [false, true], [true, true]] {
            let bodies = [snake((6, 5), Right), snake((7 + gap, 5), Left)];
            assert_eq!(losers(bodies, dashers), [true, true], "{gap} {dashers:?}");
        }
    }
}

#[test]
fn at_a_crossing_the_later_snake_loses_and_a_tie_takes_both() {
    let crossing = |x, dashers| losers([snake((x, 9), Right), snake((10, 6), Down)], dashers);
    assert_eq!(crossing(7, [false; 2]), [true, true]);
    assert_eq!(crossing(8, [false; 2]), [false, true]);
    assert_eq!(crossing(6, [false; 2]), [true, false]);
    assert_eq!(crossing(7, [true, false]), [false, true], "a dash gets there first");
}

#[test]
fn a_snake_may_follow_right_behind_another() {
    assert_eq!(losers([snake((22, 0), Right), snake((16, 0), Right)], [false; 2]), [true, false]);
}

#[test]
fn a_dash_doubles_the_speed_and_costs_length_down_to_four() {
    let mut bout = Bout::with_bodies([(0, snake((5, 0), Right)), (1, snake((5, 17), Right))]);
    for _ in 0..4 * 8 {
        bout.dash(0);
        bout.tick(&mut Rng::new(2), drop);
    }
    let states = [0, 1].map(|n| &bout.rivals()[n].body).map(|body| (body.head().x, body.length()));
    assert_eq!(states, [(11, 4), (9, 6)]);
}

#[test]
fn bots_never_overlap_finish_within_a_minute_and_win_from_every_seat() {
    let (mut wins, mut seconds) = ([0; 4], 0);
    for round in 0..120 {
        let mut rng = Rng::new(round as u64);
        let mut bout = Bout::new(&[0, 1, 2, 3], round, &mut rng);
        while !bout.is_over() {
            (0..4).for_each(|seat| pilot::drive(&mut bout, seat));
            bout.tick(&mut rng, drop);
            let cells = bout.survivors().map(|rival| *rival.body.cells());
            let left =
                cells.fold(super::Cells::filled(Bout::SIZE), |left, cells| left - cells).count();
            assert_eq!(
                26 * 18 - left,
                bout.survivors().map(|rival| rival.body.length()).sum::<u32>()
            );
            assert!(bout.ticks() < 3600);
        }
        bout.survivors().for_each(|rival| wins[rival.seat] += 1);
        seconds += bout.ticks() / 60;
    }
    println!("wins {wins:?}, {} seconds a round", seconds / 120);
    assert!(wins.iter().all(|&wins| wins >= 15), "{wins:?}");
}
