use std::collections::BTreeMap;

use super::*;
use crate::world::grid::points;
use crate::{Point, Rect, Rng};

/// Random walls on cells that do not start at (0, 0).
fn cave(rng: &mut Rng) -> impl Walls + use<> {
    let cells = Rect::new(rng.range(-9..9), rng.range(-9..9), rng.range(1..15), rng.range(1..15));
    let density = rng.range(0.0..0.4);
    let walls: BTreeMap<Point, bool> =
        points(cells).map(|cell| (cell, rng.chance(density))).collect();
    (cells, move |cell| walls[&cell])
}

/// The cells that one move leads to, with its length.
fn moves_from(walls: &impl Walls, moves: Moves, cell: Point) -> Vec<(Point, f32)> {
    let is_open = |to: Point| walls.cells().contains(to) && !walls.is_wall(to);
    let is_allowed = |by: &Point| match (by.x, by.y) {
        (0, 0) => false,
        (0, _) | (_, 0) => true,
        (x, y) => moves == Moves::Eight && is_open(cell + (x, 0)) && is_open(cell + (0, y)),
    };
    let steps = points(Rect::new(-1, -1, 3, 3)).filter(is_allowed).filter(|&by| is_open(cell + by));
    steps.map(|by| (cell + by, crate::Vec2::from(by).length())).collect()
}

/// The distance to the nearest goal, by improving every cell until none changes.
fn distances(walls: &impl Walls, moves: Moves, goals: &[Point]) -> BTreeMap<Point, f32> {
    let goals = goals.iter().filter(|&&goal| walls.cells().contains(goal) && !walls.is_wall(goal));
    let mut known: BTreeMap<Point, f32> = goals.map(|&goal| (goal, 0.0)).collect();
    let mut changed: Vec<Point> = known.keys().copied().collect();
    while !changed.is_empty() {
        for cell in std::mem::take(&mut changed) {
            for (next, length) in moves_from(walls, moves, cell) {
                if known.get(&next).is_none_or(|&old| known[&cell] + length < old - 0.001) {
                    known.insert(next, known[&cell] + length);
                    changed.push(next);
                }
            }
        }
    }
    known
}

/// The length of a path, each of whose moves must be allowed.
fn length(walls: &impl Walls, moves: Moves, mut at: Point, path: &[Point]) -> f32 {
    let lengths = path.iter().map(|&next| {
        let allowed = moves_from(walls, moves, std::mem::replace(&mut at, next));
        allowed.into_iter().find(|&(cell, _)| cell == next).expect("the move is allowed").1
    });
    lengths.sum()
}

fn is_close(a: Option<f32>, b: Option<f32>) -> bool {
    a.zip(b).map_or(a == b, |(a, b)| (a - b).abs() < 0.01)
}

#[test]
fn paths_are_shortest_cut_no_corner_and_do_not_depend_on_earlier_searches() {
    for moves in [Moves::Four, Moves::Eight] {
        let mut paths = Pathfinder::new(moves);
        for seed in 0..150 {
            let rng = &mut Rng::new(seed);
            let walls = cave(rng);
            let to = rng.point_in(walls.cells().grow(1));
            let expected = distances(&walls, moves, &[to]);
            for from in
                (0..6).map(|_| rng.point_in(walls.cells())).filter(|&from| !walls.is_wall(from))
            {
                let path = paths.find(&walls, from, to).map(<[Point]>::to_vec);
                let found = path.as_ref().map(|path| length(&walls, moves, from, path));
                assert!(is_close(found, expected.get(&from).copied()), "seed {seed}");
                assert!(path.as_ref().is_none_or(|path| *path.last().unwrap_or(&from) == to));
                assert_eq!(path.as_deref(), Pathfinder::new(moves).find(&walls, from, to));
            }
        }
    }
}

#[test]
fn a_field_leads_every_cell_to_its_nearest_goal() {
    for (moves, limit) in [(Moves::Four, u32::MAX), (Moves::Eight, u32::MAX), (Moves::Eight, 4)] {
        let mut field = DistanceField::new(moves).within(limit);
        for seed in 0..50 {
            let rng = &mut Rng::new(seed);
            let walls = cave(rng);
            let goals: Vec<Point> =
                (0..seed % 4).map(|_| rng.point_in(walls.cells().grow(1))).collect();
            field.update(&walls, goals.iter().copied());
            let expected = distances(&walls, moves, &goals);
            for cell in points(walls.cells().grow(1)) {
                let expected = expected.get(&cell).copied().filter(|&far| far <= limit as f32);
                assert!(is_close(field.distance(cell), expected), "seed {seed}: {cell:?}");
                let path: Vec<_> =
                    std::iter::successors(field.next(cell), |&at| field.next(at)).collect();
                assert!(is_close(Some(length(&walls, moves, cell, &path)), expected.or(Some(0.0))));
            }
        }
    }
}

/// Replays depend on which of several equal paths is taken.
#[test]
fn ties_fall_a_known_way() {
    let hall = (Rect::new(0, 0, 4, 3), |cell| cell == Point::ZERO);
    let path = |moves| {
        format!(
            "{:?}",
            Pathfinder::new(moves)
                .find(&hall, (0, 0), (3, 2))
                .unwrap()
                .iter()
                .map(|at| (at.x, at.y))
                .collect::<Vec<_>>()
        )
    };
    assert_eq!(path(Moves::Four), "[(1, 0), (2, 0), (3, 0), (3, 1), (3, 2)]");
    assert_eq!(path(Moves::Eight), "[(1, 1), (2, 2), (3, 2)]");
}

#[test]
fn a_view_shows_what_walls_do_not_hide() {
    let room = [".........", "...#.....", "......#..", "....@....", ".##......", "........."];
    let walls = (Rect::new(0, 0, 9, 6), |cell: Point| {
        room[cell.y as usize].as_bytes()[cell.x as usize] == b'#'
    });
    let mut view = FieldOfView::new();
    view.update(&walls, (4, 3), 4);
    let seen =
        |y: i32| (0..9).map(|x| if view.sees((x, y)) { 'o' } else { ' ' }).collect::<String>();
    let expected = [" o  oooo ", "ooooooo  ", "ooooooo o", "ooooooooo", " oooooooo", "  ooooooo"];
    assert_eq!([0, 1, 2, 3, 4, 5].map(seen), expected);
}

#[test]
fn an_open_cell_is_seen_just_if_the_line_to_it_is_clear_and_so_sight_is_mutual() {
    let mut view = FieldOfView::new();
    for seed in 0..150 {
        let rng = &mut Rng::new(seed);
        let walls = cave(rng);
        let (eye, radius) = (rng.point_in(walls.cells()), rng.range(0..16));
        view.update(&walls, eye, radius as u32);
        assert!(view.cells().eq(points(walls.cells().grow(1)).filter(|&cell| view.sees(cell))));
        for cell in points(walls.cells()).filter(|&cell| !walls.is_wall(cell)) {
            let by = cell - eye;
            let steps = by.x.abs().max(by.y.abs());
            // A line that runs exactly between two cells may pass on either side, but on only one.
            let is_clear = |lean: i32| {
                let round = |by: i32, n: i32| (2 * by * n + steps - lean).div_euclid(2 * steps);
                (1..steps).all(|n| !walls.is_wall(eye + (round(by.x, n), round(by.y, n))))
            };
            let is_near = by.x * by.x + by.y * by.y <= radius * (radius + 1);
            assert_eq!(
                view.sees(cell),
                is_near && (is_clear(0) || is_clear(1)),
                "seed {seed}: {cell:?}"
            );
        }
    }
}

#[test]
fn extreme_grids_are_safe() {
    let (mut paths, mut view) = (Pathfinder::new(Moves::Eight), FieldOfView::new());
    let mut field = DistanceField::new(Moves::Eight).within(3);
    for corner in [i32::MIN, 0, i32::MAX - 3] {
        for side in [i32::MIN, 0, 9] {
            let (walls, from) =
                ((Rect::new(corner, corner, side, side), |_| false), (corner, corner));
            let (to, is_there) = (Point::new(corner + 2, corner + 1), side > 0);
            assert_eq!(paths.find(&walls, from, to).map(<[Point]>::len), is_there.then_some(2));
            assert_eq!(paths.find(&walls, from, (i32::MAX, i32::MIN)), None);
            field.update(&walls, [from]);
            view.update(&walls, from, u32::MAX);
            assert_eq!((field.next(to).is_some(), view.sees(to)), (is_there, is_there));
        }
    }
}

#[test]
fn asking_again_allocates_nothing() {
    let walls = (Rect::new(0, 0, 30, 30), |cell: Point| cell.x % 4 == 2 && cell.y % 7 > 0);
    let (mut paths, mut field) = (Pathfinder::new(Moves::Eight), DistanceField::new(Moves::Four));
    let mut view = FieldOfView::new();
    let mut ask = || {
        assert!(paths.find(&walls, (0, 0), (29, 29)).is_some());
        field.update(&walls, [(0, 0)]);
        view.update(&walls, (8, 8), 9);
    };
    ask();
    assert_eq!(allocation_counter::measure(ask).count_total, 0);
}
