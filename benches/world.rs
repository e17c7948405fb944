//! Bodies, rays, paths and sight.
//!
//! A tick of `bodies` moves 1,000 of them. The others time one question, on a small grid and a
//! large one.

use divan::{Bencher, black_box};
use nibbit::prelude::*;
use nibbit::{DistanceField, FieldOfView, Moves, Obstacle, Pathfinder, Ray, Slope, Terrain, Walls};

fn main() {
    let divan = divan::Divan::default().max_time(std::time::Duration::from_millis(300));
    divan.sample_count(1000).config_with_args().main();
}

const SIDES: [i32; 3] = [32, 256, 1024];
const WALL: Tile = Tile::new(0);
const LEDGE: Tile = Tile::new(1);
const RAMP: Tile = Tile::new(2);

/// A square of 16x16 tiles with a wall around it.
fn level(side: i32, mut tile: impl FnMut(Point) -> Option<Tile>) -> Tilemap {
    let sheet = Sheet::new(&Image::new(48, 16), (16, 16)).unwrap();
    let mut map = Tilemap::new(&sheet, side, side).unwrap();
    map.set_flags(WALL.index(), TileFlags::SOLID);
    map.set_flags(LEDGE.index(), TileFlags::ONE_WAY);
    map.set_slope(RAMP.index(), Slope::UP);
    for cell in map.cells_in(map.bounds()) {
        map.set(cell, if map.cells().grow(-1).contains(cell) { tile(cell) } else { Some(WALL) });
    }
    map
}

/// Floors with ledges above them, and hills on a share of each.
fn storeys(hills: f32) -> Tilemap {
    let (mut rng, mut is_hill) = (Rng::new(1), false);
    level(256, |Point { x, y }| match (x % 4, y % 8) {
        (_, 7) => Some(WALL),
        (_, 3) => rng.chance(0.3).then_some(LEDGE),
        (0, 6) => {
            is_hill = rng.chance(hills);
            is_hill.then_some(RAMP)
        }
        (1, 6) => is_hill.then_some(WALL),
        (2, 6) => is_hill.then_some(RAMP.flip_x()),
        (_, 6) => (!is_hill && rng.chance(0.1)).then_some(WALL),
        _ => None,
    })
}

/// A maze with one way between any two cells, or scattered walls with room in the corners.
fn dungeon(side: i32, is_maze: bool) -> Tilemap {
    let mut rng = Rng::new(2);
    if !is_maze {
        let is_corner = |cell: Point| !(8..2 * side - 12).contains(&(cell.x + cell.y));
        return level(side, |cell| (rng.chance(0.25) && !is_corner(cell)).then_some(WALL));
    }
    let (mut map, mut trail) = (level(side, |_| Some(WALL)), vec![Point::new(1, 1)]);
    map.set(trail[0], None);
    while let Some(&cell) = trail.last() {
        let mut ways = [(1, 0), (0, 1), (-1, 0), (0, -1)].map(Point::from);
        rng.shuffle(&mut ways);
        let is_new = |at: Point| map.cells().grow(-1).contains(at) && map.is_wall(at);
        match ways.into_iter().find(|&way| is_new(cell + way * 2)) {
            Some(way) => {
                [1, 2].into_iter().for_each(|steps| map.set(cell + way * steps, None));
                trail.push(cell + way * 2);
            }
            None => drop(trail.pop()),
        }
    }
    map
}

/// The same cells as a map from Tiled, with two layers of scenery.
fn from_tiled(tilemap: &Tilemap) -> Map {
    let gid = |tile: Tile| tile.index() as u32 + 1 + (u32::from(tile.is_flipped_x()) << 31);
    let cells = tilemap.cells_in(tilemap.bounds()).map(|cell| tilemap.get(cell).map_or(0, gid));
    let csv = cells.map(|gid| gid.to_string()).collect::<Vec<_>>().join(",");
    let layer =
        |name, csv: &str| format!("<layer name='{name}'><data encoding='csv'>{csv}</data></layer>");
    let (side, empty) = (tilemap.rows(), "0,".repeat(tilemap.rows().pow(2) as usize));
    let tmx = format!(
        "<map orientation='orthogonal' width='{side}' height='{side}' tilewidth='16' tileheight='16'>
        <tileset firstgid='1' tilewidth='16' tileheight='16'><image source='t.png'/>
        <tile id='1' type='one_way'/><tile id='2'><objectgroup><object x='0' y='16'>
        <polygon points='0,0 16,-16 16,0'/></object></objectgroup></tile></tileset>{}</map>",
        [layer("sky", &empty), layer("solid", &csv), layer("plants", &empty)].concat(),
    );
    let mut png = Vec::new();
    let mut encoder = png::Encoder::new(&mut png, 48, 16);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(&[0; 48 * 16 * 4]).unwrap();
    let files = vec![("a.tmx", &*tmx.into_bytes().leak()), ("t.png", &*png.leak())];
    Assets::embedded(files.leak()).with_readers(nibbit::Readers::ALL).map("a.tmx").unwrap()
}

/// Bodies that run, turn at walls and sometimes jump.
fn run(bencher: Bencher, terrain: &impl Terrain) {
    let mut rng = Rng::new(3);
    let mut bodies = [(); 1000].map(|()| {
        let body = Body::new((rng.range(32..4000), rng.range(1..31) * 128 + 8, 12, 14));
        (body, Vec2::new(rng.range(0.5..2.5), 0.0))
    });
    let mut tick = || {
        for (body, velocity) in &mut bodies {
            velocity.y = (velocity.y + 0.3).min(5.0);
            let contacts = body.slide(*velocity, terrain);
            if contacts.left || contacts.right {
                velocity.x = -velocity.x;
            }
            if contacts.up || contacts.down {
                velocity.y = if contacts.down && rng.chance(0.02) { -5.0 } else { 0.0 };
            }
        }
    };
    (0..100).for_each(|_| tick());
    bencher.bench_local(tick);
}

#[divan::bench(args = [0.0, 0.2, 1.0])]
fn bodies_on_a_tilemap_with_hills(bencher: Bencher, hills: f32) {
    run(bencher, &storeys(hills));
}

#[divan::bench(args = [0.0, 0.2, 1.0])]
fn bodies_on_a_map_with_hills(bencher: Bencher, hills: f32) {
    run(bencher, &from_tiled(&storeys(hills)));
}

#[divan::bench]
fn one_body_on_a_lift(bencher: Bencher) {
    let (map, lift) = (storeys(0.2), [Obstacle::solid((100, 150, 48, 8)).moved((1, -2))]);
    bencher.bench(|| black_box(Body::new((110, 138, 12, 14))).slide((1.0, 0.3), &(&map, lift)));
}

#[divan::bench(args = [100, 4000])]
fn ray_of_length(bencher: Bencher, length: i32) {
    let map = level(256, |_| None);
    bencher.bench(|| black_box(Ray::new((20, 20), (20 + length, 20 + length / 3))).cast(&map));
}

fn cross(bencher: Bencher, walls: &impl Walls, moves: Moves) {
    let (mut paths, far) = (Pathfinder::new(moves), walls.cells().width - 3);
    bencher.bench_local(|| paths.find(walls, (1, 1), (far, far)).unwrap().len());
}

#[divan::bench(args = [Moves::Four, Moves::Eight], consts = SIDES)]
fn path_across_a_maze<const SIDE: i32>(bencher: Bencher, moves: Moves) {
    cross(bencher, &dungeon(SIDE, true), moves);
}

#[divan::bench(args = [Moves::Four, Moves::Eight], consts = SIDES)]
fn path_across_a_cave<const SIDE: i32>(bencher: Bencher, moves: Moves) {
    cross(bencher, &dungeon(SIDE, false), moves);
}

#[divan::bench(args = [32, 256])]
fn path_across_a_maze_from_tiled(bencher: Bencher, side: i32) {
    cross(bencher, &from_tiled(&dungeon(side, true)), Moves::Four);
}

/// This is also the most that a path can cost.
#[divan::bench(args = [true, false], consts = SIDES)]
fn distance_field_in_a_maze<const SIDE: i32>(bencher: Bencher, is_maze: bool) {
    let (map, mut field) = (dungeon(SIDE, is_maze), DistanceField::new(Moves::Eight));
    bencher.bench_local(|| field.update(&map, [(1, 1)]));
}

#[divan::bench(args = [8, 100])]
fn field_of_view_with_radius(bencher: Bencher, radius: u32) {
    let (mut rng, mut view) = (Rng::new(4), FieldOfView::new());
    let map = level(256, |_| rng.chance(0.02).then_some(WALL));
    bencher.bench_local(|| view.update(&map, (128, 128), radius));
}

#[divan::bench(args = [256, 4096])]
fn snapshot_and_change_a_cell(bencher: Bencher, side: i32) {
    let map = level(side, |_| None);
    bencher.bench(|| map.clone().set((9, 9), WALL));
}
