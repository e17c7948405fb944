//! The scenery. Each backdrop is drawn once, so however rich it is, a frame pays for one sprite.

use nibbit::prelude::*;

use super::theme::{GROUND, GROUND_LIGHT, INK, SHADE, Theme, WALL};
use super::{Art, FIELD, Grid};
use crate::rules::{Cells, Direction, Map, Mode};

pub fn title() -> Image {
    chequer(Grid::SCREEN)
}

pub fn versus() -> Image {
    chequer(Grid::VERSUS)
}

/// A lawn, whose squares help the eye to line the snake up with far-off food.
pub fn classic(size: Point) -> Image {
    let grid = Grid::of(Mode::Classic, size);
    let mut image = chequer(grid);
    image.canvas().stroke_rect(FIELD, Colour::FOREST);
    image.canvas().stroke_rect(FIELD.grow(-1), SHADE);
    image
}

/// Sand inside a sea wall.
pub fn glide(art: &Art, size: Point) -> Image {
    let grid = Grid::of(Mode::Glide, size);
    let board = grid.board(size);
    let mut image = Image::new(WIDTH, HEIGHT);
    let mut canvas = image.canvas();
    canvas.backdrop(&art.wall, grid.origin);
    canvas.fill_rect(board.grow(1), INK);
    canvas.clip(board).sprite(&chequer(grid), (0, 0));
    canvas.fill_rect(Rect { height: 3, ..board }, SHADE);
    canvas.fill_rect(Rect { width: 2, ..board }, SHADE);
    image
}

/// A map of Worm, with a wood on either side and a path from its exit.
pub fn round(art: &Art, round: usize) -> Image {
    let (map, grid) = (&Map::ALL[round], Grid::of(Mode::Worm, Map::SIZE));
    let mut image = chequer(grid);
    let mut canvas = image.canvas();
    // The scenery has a generator of its own, and so looks the same in every game.
    let mut rng = Rng::new(round as u64);
    let prop = art.props.frame(Theme::of_round(round) as usize);

    for x in [-2, -1, Map::SIZE.x, Map::SIZE.x + 1] {
        for cell in (0..Map::SIZE.y).map(|y| Point::new(x, y)) {
            let is_path = cell.y == map.exit().y && (x - map.exit().x).abs() <= 2;
            if !is_path {
                canvas.fill_rect(grid.rect(cell), SHADE);
            }
            if !is_path && (x + cell.y) % 2 == 0 && rng.chance(0.85) {
                canvas.sprite(prop, grid.corner(cell));
            }
        }
    }

    let (floor, reachable) = (map.floor(), map.reachable());
    for cell in reachable.iter() {
        if rng.chance(0.14) {
            tuft(&mut canvas, grid.corner(cell) + (rng.range(3..12), rng.range(5..13)));
        }
    }
    let walls = Cells::filled(Map::SIZE) - floor - Cells::from_iter([map.exit()]);
    for cell in walls.iter() {
        canvas.fill_rect(grid.rect(cell).offset((2, 3)), SHADE);
    }
    for cell in walls.iter() {
        wall(&mut canvas, art, grid.rect(cell), |way| !walls.contains(cell + way.offset()));
    }
    for cell in (floor - reachable).iter() {
        canvas.sprite(prop, grid.corner(cell));
    }
    image
}

fn chequer(grid: Grid) -> Image {
    let mut pair = Image::new(2 * grid.side, 2 * grid.side);
    pair.canvas().clear(GROUND);
    for at in [0, grid.side] {
        pair.canvas().fill_rect((at, at, grid.side, grid.side), GROUND_LIGHT);
    }
    let mut image = Image::new(WIDTH, HEIGHT);
    image.canvas().backdrop(&pair, grid.origin);
    image
}

fn tuft(canvas: &mut Canvas, root: Point) {
    for (blade, lean) in [(-2, -1), (0, 0), (2, 1)] {
        canvas.line(root + (blade, 0), root + (blade + lean, lean * lean - 2), SHADE);
    }
}

/// One block of wall, with a front face and an outline on the sides that are in the open.
fn wall(canvas: &mut Canvas, art: &Art, block: Rect, is_open: impl Fn(Direction) -> bool) {
    canvas.sprite(&art.wall, block.position());
    if is_open(Direction::Down) {
        canvas.fill_rect(Rect { y: block.bottom() - 5, height: 5, ..block }, WALL);
    }
    for way in Direction::ALL.into_iter().filter(|&way| is_open(way)) {
        let edge = block.offset(way.offset() * (block.width - 1)).intersection(block);
        canvas.fill_rect(edge, INK);
    }
}
