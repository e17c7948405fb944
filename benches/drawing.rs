//! The rest of the drawing and collision calls, with their options combined, small and large.
//!
//! benches/peers has the calls that other libraries also have.

use std::hint::black_box;

use divan::Bencher;
use nibbit::Perspective;
use nibbit::{Tint, prelude::*};

fn main() {
    divan::Divan::default()
        .max_time(std::time::Duration::from_millis(80))
        .config_with_args()
        .main();
}

fn on_screen(bencher: Bencher, mut draw: impl FnMut(&mut Canvas)) {
    let mut screen = Image::new(WIDTH, HEIGHT);
    bencher.bench_local(|| draw(black_box(&mut screen.canvas())));
}

/// Random colours, a third of them transparent.
fn art(width: i32, height: i32) -> Image {
    let mut rng = Rng::new(1);
    Image::from_fn(width, height, |_| Colour::new(rng.range(0..24)))
}

/// A square map in which one cell in `rarity` has a solid tile, some of them flipped.
fn tilemap(tile_side: i32, cells: i32, rarity: f32) -> Tilemap {
    let sheet = Sheet::new(&art(16 * tile_side, tile_side), (tile_side, tile_side)).unwrap();
    let (mut map, mut rng) = (Tilemap::new(&sheet, cells, cells).unwrap(), Rng::new(2));
    for cell in map.cells_in(map.bounds()) {
        let tile = Tile::new(rng.range(0..16));
        let tile = if rng.chance(0.3) { tile.flip_x() } else { tile };
        map.set(cell, rng.chance(1.0 / rarity).then_some(tile));
    }
    (0..16).for_each(|index| map.set_flags(index, TileFlags::SOLID));
    map
}

mod sprites {
    use super::*;

    #[divan::bench(args = [3, 24, 48, 90, 150, 230])]
    fn plain_of_side(bencher: Bencher, side: i32) {
        let art = art(side, side);
        on_screen(bencher, |screen| screen.sprite(&art, black_box((13, 5))));
    }

    /// A layer of scenery that is empty above a line of hills.
    #[divan::bench(args = [20, 120, 240])]
    fn layer_with_hills_of_height(bencher: Bencher, height: i32) {
        let is_ground = |at: Point| at.y >= HEIGHT - height + (at.x % 80 - 40).abs() / 4;
        let layer = Image::from_fn(2 * WIDTH, HEIGHT, |at| is_ground(at).then_some(Colour::GREEN));
        on_screen(bencher, |screen| screen.sprite(&layer, black_box((-13, 0))));
    }

    #[divan::bench(args = [0.3, 0.6, 1.0, 3.0])]
    fn rotated_60x60_at_scale(bencher: Bencher, scale: f32) {
        let art = art(60, 60);
        let sprite = art.sprite().centred().scale(scale);
        on_screen(bencher, |screen| screen.sprite(sprite.rotate(black_box(40.0)), (160, 120)));
    }

    #[divan::bench(args = [11, 47, 190, 3000])]
    fn flipped_recoloured_dithered(bencher: Bencher, side: i32) {
        let art = art(side, side);
        let sprite = art.sprite().flip(true, true).recolour(Colour::RED, None);
        on_screen(bencher, |screen| screen.camera((3, 3)).dither(0.7).sprite(sprite, (9, 9)));
    }

    #[divan::bench(args = [0.1, 0.7, 2.3, 1000.0])]
    fn scaled_100x100(bencher: Bencher, scale: f32) {
        let art = art(100, 100);
        on_screen(bencher, |screen| screen.sprite(art.sprite().scale(scale), (9, 9)));
    }

    #[divan::bench(args = [11, 47, 190, 3000])]
    fn every_option(bencher: Bencher, side: i32) {
        let art = art(side, side);
        let sprite = art.sprite().flip_x().silhouette(Colour::RED).centred().stretch(1.3, 0.9);
        on_screen(bencher, |screen| screen.dither(0.7).sprite(sprite.rotate(33.0), (160, 120)));
    }

    #[divan::bench(args = [1, 6, 50, 1024])]
    fn backdrop(bencher: Bencher, side: i32) {
        let art = art(side, side);
        on_screen(bencher, |screen| screen.camera((77, 5)).backdrop(&art, (0, 0)));
    }
}

mod shapes {
    use super::*;

    #[divan::bench(args = [5, 100, 10_000])]
    fn polygon_with_corners(bencher: Bencher, count: i32) {
        let corner =
            |n: i32| Vec2::from_angle(n as f32 * 360.0 / count as f32) * 110.0 + (160.0, 120.0);
        let corners: Vec<Vec2> = (0..count).map(corner).collect();
        on_screen(bencher, |screen| screen.fill_polygon(&corners, Colour::RED));
    }

    #[divan::bench(args = [6, 100, 1_000_000_000])]
    fn dithered_circle(bencher: Bencher, radius: i32) {
        on_screen(bencher, |screen| {
            screen.dither(0.3).fill_circle((160, 120), radius, Colour::RED)
        });
    }

    #[divan::bench(args = [20, 2_000_000_000])]
    fn dithered_line(bencher: Bencher, reach: i32) {
        let end = Point::new(reach, reach / 3);
        on_screen(bencher, |screen| {
            screen.dither(0.5).camera((-160, -120)).line(-end, end, Colour::RED)
        });
    }

    /// `share` is the fraction of the pixels that are walls. The time includes putting the walls
    /// back.
    #[divan::bench(args = [0.0, 0.3])]
    fn patterned_flood_fill(bencher: Bencher, share: f32) {
        let mut rng = Rng::new(4);
        let walls = Image::from_fn(WIDTH, HEIGHT, |at| {
            Colour::wrapping((at.y > 0 && rng.chance(share)).into())
        });
        on_screen(bencher, |screen| {
            screen.sprite(&walls, (0, 0));
            screen.pattern(0xa5a5).flood_fill((0, 0), Colour::RED);
        });
    }

    #[divan::bench]
    fn noise_in_a_200x150_clip(bencher: Bencher) {
        let mut rng = Rng::new(5);
        on_screen(bencher, |screen| screen.clip((3, 5, 200, 150)).noise(&mut rng));
    }

    #[divan::bench]
    fn shade_the_screen(bencher: Bencher) {
        on_screen(bencher, |screen| screen.shade(|at, _| Colour::wrapping((at.x ^ at.y) as u32)));
    }
}

mod views {
    use super::*;

    #[divan::bench(args = [1, 2, 3, 8])]
    fn sprite_16x16_at_zoom(bencher: Bencher, times: i32) {
        let art = art(16, 16);
        on_screen(bencher, |screen| screen.zoom(times).sprite(&art, (3, 3)));
    }

    #[divan::bench(args = [1, 2, 3, 8])]
    fn tilemap_at_zoom(bencher: Bencher, times: i32) {
        let map = tilemap(8, 48, 1.0);
        on_screen(bencher, |screen| screen.zoom(times).camera((35, 21)).tilemap(&map));
    }

    #[divan::bench(args = [1, 2])]
    fn text_at_zoom(bencher: Bencher, times: i32) {
        on_screen(bencher, |screen| screen.zoom(times).text("SCORE 00071", (4, 4), Colour::WHITE));
    }

    #[divan::bench(args = [1, 2])]
    fn shade_at_zoom(bencher: Bencher, times: i32) {
        let colour = |at: Point, _| Colour::wrapping((at.x ^ at.y) as u32);
        on_screen(bencher, |screen| screen.zoom(times).shade(colour));
    }

    #[divan::bench(args = [1, 4, 20])]
    fn nine_slice_300x60_from_parts_of(bencher: Bencher, side: i32) {
        let (art, middle) = (art(3 * side, 3 * side), (side, side, side, side));
        on_screen(bencher, |screen| screen.nine_slice(&art, middle, (10, 170, 300, 60)));
    }
}

mod light {
    use super::*;

    const DUSK: Tint = Tint::darker(&Palette::DEFAULT, 0.5);

    #[divan::bench(args = [16, 200])]
    fn shadow_of_width(bencher: Bencher, width: i32) {
        on_screen(bencher, |screen| screen.fill_ellipse((9, 9, width, width / 3), DUSK));
    }

    #[divan::bench(args = [3, 100])]
    fn darkness_with_lights(bencher: Bencher, count: usize) {
        let mut rng = Rng::new(6);
        let light = |_| ((rng.range(0..WIDTH), rng.range(0..HEIGHT)), rng.range(9..40));
        let lights: Vec<((i32, i32), i32)> = (0..count).map(light).collect();
        on_screen(bencher, |screen| screen.darkness(&lights, 8, DUSK));
    }

    #[divan::bench]
    fn table_from_a_palette() -> Tint {
        Tint::darker(black_box(&Palette::DEFAULT), 0.5)
    }
}

mod textures {
    use super::*;

    #[divan::bench(args = [5, 70, 100_000])]
    fn triangle_of_side(bencher: Bencher, side: i32) {
        let (art, texels) = (art(37, 21), [(0, 0), (90, 9), (9, 50)]);
        on_screen(bencher, |screen| {
            screen.textured_triangle(&art, texels, [(0, 0), (side, 2), (1, side)])
        });
    }

    #[divan::bench(args = [20, 240, 100_000])]
    fn screen_of_columns_of_height(bencher: Bencher, height: i32) {
        let wall = Image::from_fn(32, 32, |at| Colour::wrapping((at.x + at.y) as u32));
        let (top, bottom) = (120 - height / 2, 120 + height / 2);
        on_screen(bencher, |screen| {
            for x in 0..WIDTH {
                screen.textured_line(&wall, [(x, 0), (x, 32)], [(x, top), (x, bottom)]);
            }
        });
    }

    #[divan::bench(args = [5, 8, 32])]
    fn screen_of_plane_of_tiles_of_side(bencher: Bencher, side: i32) {
        let (map, eye) = (tilemap(side, 2000, 1.0), Perspective::new((999, 9), 70.0));
        on_screen(bencher, |screen| screen.tilemap_plane(&map, eye.vanishing_point((160, 0))));
    }

    #[divan::bench(args = [7, 4000])]
    fn screen_of_plane_of_side(bencher: Bencher, side: i32) {
        let (art, eye) =
            (art(side, side), Perspective::new((9, 9), 70.0).vanishing_point((160, 0)));
        on_screen(bencher, |screen| screen.endless_plane(&art, eye));
    }
}

mod text {
    use super::*;

    const STYLE: TextStyle =
        TextStyle::new(Colour::WHITE).centred().outline(Colour::RED).shadow(Colour::NAVY);

    #[divan::bench]
    fn formatted_score(bencher: Bencher) {
        on_screen(bencher, |screen| {
            screen.text(format_args!("SCORE {:05}", black_box(71)), (4, 4), Colour::WHITE)
        });
    }

    #[divan::bench(args = [1, 2, 5])]
    fn outlined_title_at_scale(bencher: Bencher, scale: i32) {
        on_screen(bencher, |screen| screen.text("GAME OVER", (160, 99), STYLE.scale(scale)));
    }

    #[divan::bench(args = [2, 40, 10_000])]
    fn outlined_wrapped_sentences(bencher: Bencher, count: usize) {
        let text = "Déjà vu: the fox runs → home. ".repeat(count);
        on_screen(bencher, |screen| {
            screen.text(&text, (160, 0), STYLE.font(Font::PROPORTIONAL).wrap(300))
        });
    }
}

mod tilemaps {
    use super::*;

    #[divan::bench(args = [48, 2000])]
    fn cells_a_side(bencher: Bencher, cells: i32) {
        let map = tilemap(8, cells, 1.0);
        on_screen(bencher, |screen| screen.camera((35, 21)).tilemap(&map));
    }

    #[divan::bench(args = [3, 10, 24, 100])]
    fn tile_side(bencher: Bencher, side: i32) {
        let map = tilemap(side, 120, 1.0);
        on_screen(bencher, |screen| screen.camera((35, 21)).tilemap(&map));
    }

    #[divan::bench]
    fn nearly_empty(bencher: Bencher) {
        let map = tilemap(16, 120, 100.0);
        on_screen(bencher, |screen| screen.camera((35, 21)).tilemap(&map));
    }
}

mod collision {
    use super::*;

    /// The worst case: boxes that overlap, and pixels that never meet.
    #[divan::bench(args = [8, 32, 200])]
    fn sprites_that_just_miss(bencher: Bencher, side: i32) {
        let stripes = Image::from_fn(side, side, |at| (at.x % 2 == 0).then_some(Colour::RED));
        bencher.bench(|| stripes.sprite().overlaps(black_box((0, 0)), &stripes, (1, 1)));
    }

    #[divan::bench(args = [0.0, 20.0])]
    fn sprites_far_apart_at_angle(bencher: Bencher, degrees: f32) {
        let art = art(16, 16);
        bencher.bench(|| {
            art.sprite().rotate(black_box(degrees)).overlaps(black_box((0, 0)), &art, (99, 9))
        });
    }

    #[divan::bench(args = [2.5, 40.0, 1e9])]
    fn body_at_speed(bencher: Bencher, speed: f32) {
        let map = tilemap(8, 500, 200.0);
        bencher.bench(|| Body::new((99, 99, 10, 14)).slide(black_box((speed, speed * 0.7)), &map));
    }
}
