//! Random terrain, and a naive body that knows it only as pixels.

use super::*;

const SIDE: i32 = 12;
const TILE: i32 = 8;

/// The heights at the sides of each sloped tile, in pixels. Tiles 0 and 1 are plain and one-way.
const SLOPES: [(i32, i32); 7] = [(0, 8), (0, 4), (4, 8), (2, 5), (8, 1), (3, 3), (0, 1)];

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Pixel {
    pub solid: bool,
    /// The top row of a one-way tile.
    pub ledge: bool,
    /// Part of a tile whose top slopes, and of one whose bottom does.
    ramp: bool,
    roof: bool,
}

/// A closed room with tiles of every kind in every orientation but the transposed ones.
pub struct Room {
    pub map: Tilemap,
    pixels: Vec<Pixel>,
}

impl Room {
    pub fn new(rng: &mut Rng, density: f32) -> Self {
        let sheet = Sheet::new(&Image::new(TILE * 9, TILE), (TILE, TILE)).unwrap();
        let mut map = Tilemap::new(&sheet, SIDE, SIDE).unwrap();
        map.set_flags(0, TileFlags::SOLID);
        map.set_flags(1, TileFlags::ONE_WAY);
        for (n, (left, right)) in SLOPES.into_iter().enumerate() {
            map.set_slope(2 + n, Slope::floor(left as f32 / 8.0, right as f32 / 8.0));
        }
        for cell in map.cells_in(map.bounds()) {
            let tile = Tile::new(rng.range(0..9));
            let tile = if rng.chance(0.5) { tile.flip_x() } else { tile };
            let tile = if rng.chance(0.3) { tile.flip_y() } else { tile };
            let is_inside = Rect::new(1, 1, SIDE - 2, SIDE - 2).contains(cell);
            map.set(
                cell,
                if is_inside { rng.chance(density).then_some(tile) } else { Some(Tile::new(0)) },
            );
        }
        let pixel = |at: Point| {
            let Some(tile) = map.get((at.x / TILE, at.y / TILE)) else { return Pixel::default() };
            let Some(&(left, right)) = SLOPES.get(tile.index().wrapping_sub(2)) else {
                let (solid, ledge) = (tile.index() == 0, tile.index() == 1 && at.y % TILE == 0);
                return Pixel { solid, ledge, ..Pixel::default() };
            };
            let x = if tile.is_flipped_x() { TILE - 1 - at.x % TILE } else { at.x % TILE };
            let up = if tile.is_flipped_y() { at.y % TILE } else { TILE - 1 - at.y % TILE };
            let height = left as f32 + (right - left) as f32 * (x as f32 + 0.5) / TILE as f32;
            let solid = up == 0 || up as f32 + 0.5 <= height;
            let (slopes, hangs) = (solid && left != right, tile.is_flipped_y());
            Pixel { solid, ledge: false, ramp: slopes && !hangs, roof: slopes && hangs }
        };
        Self { pixels: points(map.bounds()).map(pixel).collect(), map }
    }

    pub fn at(&self, at: Point) -> Pixel {
        let is_inside = self.map.bounds().contains(at);
        if is_inside { self.pixels[(at.y * SIDE * TILE + at.x) as usize] } else { Pixel::default() }
    }

    pub fn is_free(&self, rect: Rect) -> bool {
        !points(rect).any(|at| self.at(at).solid)
    }

    /// A box that is in no solid.
    pub fn free_box(&self, rng: &mut Rng) -> Rect {
        let mut boxes = std::iter::repeat_with(|| {
            let Point { x, y } = rng.point_in(self.map.bounds());
            Rect::new(x, y, rng.range(1..10), rng.range(1..12))
        });
        boxes.find(|&rect| self.is_free(rect)).unwrap()
    }

    fn any_in_row(&self, rect: Rect, y: i32, test: impl Fn(Pixel) -> bool) -> bool {
        (rect.x..rect.right()).any(|x| test(self.at(Point::new(x, y))))
    }

    fn stands(&self, rect: Rect) -> bool {
        self.any_in_row(rect, rect.bottom(), |pixel| pixel.solid || pixel.ledge)
    }

    fn is_on_ramp(&self, rect: Rect) -> bool {
        self.any_in_row(rect, rect.bottom(), |pixel| pixel.ramp)
    }

    /// Where a box is after one pixel up or down, if it can go.
    fn step_along(&self, rect: Rect, y: i32) -> Option<Rect> {
        Some(rect.offset((0, y)))
            .filter(|&next| self.is_free(next) && (y < 0 || !self.stands(rect)))
    }

    /// Where a box is after one pixel sideways, if it can go.
    fn step_across(&self, rect: Rect, x: i32, clings: bool) -> Option<Rect> {
        let (next, was_on_ramp) = (rect.offset((x, 0)), self.is_on_ramp(rect));
        let shifted = |y: i32| {
            let has_room = (0..y.abs()).try_fold(rect, |rect, _| self.step_along(rect, y.signum()));
            has_room.map(|_| next.offset((0, y))).filter(|&end| self.is_free(end))
        };
        let is_ledge_ahead = |y: &i32| {
            let column = Rect::new(if x > 0 { rect.right() } else { next.x }, 0, 1, 1);
            let at_row = |rect| self.any_in_row(rect, next.bottom() - y, |pixel| pixel.ledge);
            // A ledge that it shares columns with already is one that it is passing through.
            let is_new = (column.x - x) / TILE != column.x / TILE;
            was_on_ramp && is_new && at_row(column)
        };
        let ledge = (1..=3).rev().find(is_ledge_ahead).unwrap_or(0);
        if self.is_free(next) && ledge == 0 {
            let ground = (0..=3).map(|y| next.offset((0, y))).find(|&lower| self.stands(lower));
            let ground = ground.filter(|&ground| was_on_ramp || self.is_on_ramp(ground));
            return ground.filter(|_| clings && self.stands(rect)).or(Some(next));
        }
        let is_blocked = |y: i32| !self.is_free(next.offset((0, y)).intersection(next));
        let rise = (ledge..=3).find(|&y| !is_blocked(-y) && self.is_free(next.offset((0, -y))));
        let risen =
            rise.and_then(|y| shifted(-y)).filter(|&end| was_on_ramp || self.is_on_ramp(end));
        risen.or_else(|| {
            let end = (1..=3).find(|&y| self.is_free(next.offset((0, y)))).and_then(shifted)?;
            (points(next).any(|at| self.at(at).roof)
                && self.any_in_row(end, end.y - 1, |pixel| pixel.roof))
            .then_some(end)
        })
    }

    /// Takes the same staircase as a body, with a test at every pixel.
    fn travel(&self, rect: &mut Rect, by: Point, clings: bool, stopped: &mut [bool; 2]) {
        if by.x.abs().max(by.y.abs()) > 1 {
            let half = Point::new(by.x / 2, by.y / 2);
            self.travel(rect, half, clings, stopped);
            return self.travel(rect, by - half, clings, stopped);
        }
        if by.x != 0 && !stopped[0] {
            let next = self.step_across(*rect, by.x, clings);
            (*rect, stopped[0]) = (next.unwrap_or(*rect), next.is_none());
        }
        if by.y != 0 && !stopped[1] {
            let next = self.step_along(*rect, by.y);
            (*rect, stopped[1]) = (next.unwrap_or(*rect), next.is_none());
        }
    }
}

#[test]
fn tiles_cover_the_pixels_under_their_slopes() {
    let room = Room::new(&mut Rng::new(1), 0.9);
    for at in points(room.map.bounds()) {
        assert_eq!(
            room.map.touches((at.x, at.y, 1, 1), TileFlags::SOLID),
            room.at(at).solid,
            "{at:?}"
        );
    }
}

#[test]
fn a_body_moves_as_if_tested_at_every_pixel() {
    for seed in 0..60 {
        let rng = &mut Rng::new(seed);
        let room = Room::new(rng, [0.1, 0.3, 0.45][seed as usize % 3]);
        for _ in 0..10 {
            let mut body = Body::new(room.free_box(rng));
            // A body that has moved into a ledge is passing through it, and is not put on top.
            body.shift((0, 0), &room.map);
            for _ in 0..12 {
                let (start, most) = (body.rect, [3, 6, 20, 150][rng.range(0..4)]);
                let by = Point::new(
                    rng.range(-most..=most),
                    rng.range(1..=most) * [1, 1, -1][rng.range(0..3)],
                );
                let (mut rect, mut stopped) = (start, [false; 2]);
                room.travel(&mut rect, by, by.y > 0, &mut stopped);
                let contacts = body.slide(by, &room.map);
                assert_eq!(body.rect, rect, "seed {seed}: {start:?} by {by:?}");
                assert_eq!(contacts.down, by.y > 0 && (stopped[1] || room.stands(rect)));
                assert!(room.is_free(rect) && !contacts.squeezed);
            }
        }
    }
}
