use super::*;
use crate::{Animation, Sheet, Sprite, Tile, Tilemap, Vec2};

/// A sprite's options, and what each pixel of the world should then show.
#[derive(Clone, Copy, Debug)]
struct SpriteOptions {
    at: Point,
    flips: [bool; 2],
    scale: Vec2,
    degrees: f32,
    pivot: Option<Vec2>,
    swap: Option<(Colour, Option<Colour>)>,
}

impl SpriteOptions {
    fn random(rng: &mut Rng, scaled: bool, turned: bool) -> Self {
        let factor =
            |rng: &mut Rng| [0.25, 0.5, 1.0, 1.5, 2.0, -3.0, rng.range(0.05..5.0)][rng.range(0..7)];
        let angle =
            [90.0, 180.0, -90.0, rng.range(-400.0..400.0), rng.range(-3.0..3.0)][rng.range(0..5)];
        let pivot = Vec2::new(rng.range(-8..40) as f32, rng.range(-8..40) as f32) / 2.0;
        Self {
            at: Point::new(rng.range(-40..60), rng.range(-20..30)),
            flips: [rng.chance(0.5), rng.chance(0.3)],
            scale: if scaled { Vec2::new(factor(rng), factor(rng)) } else { Vec2::new(1.0, 1.0) },
            degrees: if turned { angle } else { 0.0 },
            pivot: rng.chance(0.4).then_some(pivot),
            swap: rng.chance(0.4).then(|| (rng.colour(), Colour::new(rng.range(0..24)))),
        }
    }

    fn sprite(self, image: &Image) -> Sprite<'_> {
        let sprite = image.sprite().flip(self.flips[0], self.flips[1]);
        let sprite = sprite.stretch(self.scale.x, self.scale.y).rotate(self.degrees);
        let sprite = self.pivot.map_or(sprite, |pivot| sprite.pivot(pivot));
        self.swap.map_or(sprite, |(from, to)| sprite.recolour(from, to))
    }

    fn shows(self, image: &Image, p: Point) -> Option<Colour> {
        let wide = |v: Vec2| [f64::from(v.x), f64::from(v.y)];
        let (size, scale) = ([image.width(), image.height()].map(f64::from), wide(self.scale));
        let pivot = self.pivot.map_or(size.map(|side| side / 2.0), wide);
        let [x, y] = [0, 1].map(|n| {
            let shift = match self.pivot {
                None => pivot[n] * scale[n].abs(),
                Some(_) => pivot[n].fract().abs(),
            };
            wide((p - self.at).into())[n] + 0.5 - 1.0 / 1024.0 - shift
        });
        let [cos, sin] = wide(Vec2::from_angle(self.degrees));
        let unturned = [x * cos + y * sin, y * cos - x * sin];
        let [u, v] = [0, 1]
            .map(|n| pivot[n] + unturned[n] / scale[n] * if self.flips[n] { -1.0 } else { 1.0 });
        let colour = image.get((u, v))?;
        self.swap.filter(|&(from, _)| from == colour).map_or(Some(colour), |(_, to)| to)
    }
}

fn random_art(rng: &mut Rng) -> Image {
    let widest = [18, 36, 150][rng.range(0..3)];
    let (width, height) = (rng.range(1..widest), rng.range(1..40));
    random_image(rng, width, height)
}

fn check_sprites(scaled: bool, turned: bool) {
    for_scenes(600, |rng, scene| {
        let (image, options) = (random_art(rng), SpriteOptions::random(rng, scaled, turned));
        let bounds = options.sprite(&image).bounds(options.at);
        let shown = |p: Point, old: Option<Colour>| {
            options.shows(&image, p).inspect(|_| assert!(bounds.contains(p))).or(old)
        };
        scene.check(options, |canvas| canvas.sprite(options.sprite(&image), options.at), shown);
    });
}

#[test]
fn flipped_and_recoloured_sprites_match_the_reference() {
    check_sprites(false, false);
}

#[test]
fn scaled_sprites_match_the_reference() {
    check_sprites(true, false);
}

#[test]
fn turned_sprites_match_the_reference() {
    check_sprites(false, true);
    check_sprites(true, true);
}

#[test]
fn a_flipped_sprite_is_cut_on_the_right_side() {
    let row = art("1234");
    let screen = picture(320, 1, |canvas| {
        canvas.sprite(row.sprite().flip_x(), (318, 0));
        canvas.sprite(row.sprite().flip_x(), (-2, 0));
    });
    assert_eq!((screen.crop((317, 0, 9, 1)), screen.crop((0, 0, 3, 1))), (art(".43"), art("21.")));
}

#[test]
fn quarter_turns_and_whole_scales_are_exact() {
    let image = art("123 456");
    let draw = |sprite: Sprite| {
        let bounds = sprite.bounds((0, 0));
        picture(bounds.width, bounds.height, |canvas| canvas.sprite(sprite, -bounds.position()))
    };
    assert_eq!(draw(image.sprite().rotate(90.0)), art("41 52 63"));
    assert_eq!(draw(image.sprite().rotate(180.0)), art("654 321"));
    assert_eq!(draw(image.sprite().rotate(-90.0)), art("36 25 14"));
    assert_eq!(draw(image.sprite().part((1, 0, 9, 1)).scale(2.0)), art("2233 2233"));
    assert_eq!(draw(art("1.2").sprite().silhouette(Colour::WHITE)), art("7.7"));
    assert_eq!(image.sprite().scale(2.0).bounds((4, 4)), Rect::new(4, 4, 6, 4));
}

#[test]
fn a_centred_sprite_keeps_its_middle_pixel_in_place() {
    let image = art("111 181 111");
    for degrees in (0..360).step_by(15) {
        let sprite = image.sprite().centred().rotate(degrees as f32);
        assert_eq!(
            picture(9, 9, |canvas| canvas.sprite(sprite, (4, 4))).get((4, 4)),
            Some(Colour::RED)
        );
    }
}

#[test]
fn overlap_matches_the_reference() {
    let mut hits = 0;
    for seed in 0..400 {
        let rng = &mut Rng::new(seed);
        let [(a, look_a), (b, look_b)] = [(); 2].map(|()| {
            let image = Image::from_fn(40, 36, |_| rng.chance(0.05).then(|| rng.colour()));
            (image, SpriteOptions::random(rng, seed % 3 == 0, seed % 4 == 0))
        });
        let Rect { x, y, width, height } = look_a.sprite(&a).bounds(look_a.at);
        let expected = (0..width * height)
            .map(|n| Point::new(x + n % width, y + n / width))
            .any(|p| look_a.shows(&a, p).is_some() && look_b.shows(&b, p).is_some());
        assert_eq!(look_a.sprite(&a).overlaps(look_a.at, look_b.sprite(&b), look_b.at), expected);
        hits += i32::from(expected);
    }
    assert!((40..360).contains(&hits), "{hits} hits leave one answer untested");
}

#[test]
fn backdrops_match_the_reference() {
    for_scenes(150, |rng, scene| {
        let (image, at) = (random_art(rng), random_point(rng));
        let wrapped = |p: Point| (p.x.rem_euclid(image.width()), p.y.rem_euclid(image.height()));
        scene.check(
            at,
            |canvas| canvas.backdrop(&image, at),
            |p, old| image.get(wrapped(p - at)).or(old),
        );
    });
}

#[test]
fn nine_slices_match_the_reference() {
    for_scenes(300, |rng, scene| {
        let axis =
            |rng: &mut Rng| [rng.range(0..6), rng.range(1..20), rng.range(0..6), rng.range(10..90)];
        let (across, down, at) = (axis(rng), axis(rng), random_point(rng));
        let size = |[before, middle, after, _]: [i32; 4]| before + middle + after;
        let image = random_image(rng, size(across), size(down));
        let pick = |n: i32, axis @ [before, middle, after, len]: [i32; 4]| match n {
            _ if n < 0 || n >= len => -1,
            _ if n < before => n,
            _ if n >= len - after => size(axis) - (len - n),
            _ => before + (n - before) % middle,
        };
        let middle = Rect::new(across[0], down[0], across[1], down[1]);
        let rect = Rect::new(at.x, at.y, across[3], down[3]);
        scene.check(
            (middle, rect),
            |canvas| canvas.nine_slice(image.sprite().centred(), middle, rect),
            |p, old| image.get((pick(p.x - at.x, across), pick(p.y - at.y, down))).or(old),
        );
    });
}

#[test]
fn a_small_frame_keeps_its_outer_pixels() {
    let frame = art("12345 6789a bcdef");
    let drawn = picture(4, 3, |canvas| canvas.nine_slice(&frame, (2, 1, 1, 1), (1, 0, 2, 2)));
    assert_eq!(drawn, art(".15. .bf. ...."));
}

/// A map with holes, every orientation, an index past the sheet, and tile 0 animated to show tile 3.
pub fn random_tilemap(
    rng: &mut Rng,
    art: &Image,
    size: Point,
    (columns, rows): (i32, i32),
) -> Tilemap {
    let mut map = Tilemap::new(&Sheet::new(art, size).unwrap(), columns, rows).unwrap();
    for cell in map.cells_in(map.bounds()) {
        let turns = [Tile::flip_x, Tile::flip_y, Tile::transpose];
        let tile = Tile::new(rng.range(0..5));
        let tile =
            turns.iter().fold(tile, |tile, turn| if rng.chance(0.3) { turn(tile) } else { tile });
        map.set(cell, rng.chance(0.8).then_some(tile));
    }
    map.animate(0, Animation::new([1, 3], 5));
    map
}

fn tilemap_shows(map: &Tilemap, art: &Image, p: Point) -> Option<Colour> {
    let (size, cell) = (map.tile_size(), map.cell_at(p));
    let (tile, Point { x, y }) = (map.get(cell)?, p - map.cell_rect(cell).position());
    let x = if tile.is_flipped_x() { size.x - 1 - x } else { x };
    let y = if tile.is_flipped_y() { size.y - 1 - y } else { y };
    let (x, y) = if tile.is_transposed() { (y, x) } else { (x, y) };
    let shown = if tile.index() == 0 { 3 } else { tile.index() as i32 };
    art.get((shown * size.x + x, y)).filter(|_| x < size.x)
}

#[test]
fn tilemaps_match_the_reference() {
    for_scenes(500, |rng, scene| {
        let side = [8, 16, 32, rng.range(1..40)][rng.range(0..4)];
        let size = Point::new(side, if rng.chance(0.7) { side } else { rng.range(1..20) });
        let (art, cells) =
            (random_image(rng, size.x * 4, size.y), (rng.range(0..30), rng.range(0..9)));
        let map = random_tilemap(rng, &art, size, cells);
        let at = Point::new(rng.range(-70..20), rng.range(-40..10));
        let mut moved = map.clone();
        moved.set_origin(at);
        let shown = |p: Point, old: Option<Colour>| tilemap_shows(&map, &art, p - at).or(old);
        scene.check((size, at), |canvas| canvas.at_tick(7).tilemap(&moved), shown);
    });
}

#[test]
fn a_tilemap_is_whole_on_an_image_wider_than_the_screen() {
    let rng = &mut Rng::new(3);
    for side in [1, 5, 8, 9, 16, 21, 24, 100, 333] {
        let art = random_image(rng, side * 4, side);
        let map = random_tilemap(rng, &art, Point::new(side, side), (200, 3));
        let expected = Image::from_fn(900, 30, |p| tilemap_shows(&map, &art, p + (13, 2)));
        assert!(
            picture(900, 30, |canvas| canvas.at_tick(7).camera((13, 2)).tilemap(&map)) == expected
        );
    }
}

/// Bands of rows that are empty, solid, or opaque only between two columns.
fn random_layer(rng: &mut Rng, width: i32, height: i32) -> Image {
    let mut image = Image::new(width, height);
    let mut y = 0;
    while y < height {
        let band = Rect::new(0, y, width, rng.range(1..24));
        let part = Rect { x: rng.range(-9..width), width: rng.range(1..width), ..band };
        match rng.range(0..3) {
            0 => image.canvas().clip(band).noise(rng),
            1 => image.canvas().clip(part).sprite(&random_image(rng, width, 24), (0, y)),
            _ => {}
        }
        y += band.height;
    }
    image
}

#[test]
fn a_large_picture_is_right_however_often_it_is_drawn_and_changed() {
    for seed in 0..24 {
        let rng = &mut Rng::new(seed);
        let (width, height) = (rng.range(170..330), rng.range(20..50));
        let wide = [320, rng.range(200..330)][rng.range(0..2)];
        let (before, mut layer) = (random_image(rng, wide, 44), random_layer(rng, width, height));
        for draw in 0..30 {
            match draw {
                10 => layer.canvas().sprite(&random_layer(rng, width, height), (0, 0)),
                20 => layer.clone_from(&random_layer(rng, width + seed as i32 % 2, height)),
                _ => {}
            }
            let at = Point::new(rng.range(-9..9), rng.range(-3..3)) * rng.range(0..2);
            let corner = Point::new(rng.range(0..9), rng.range(0..4)) * rng.range(0..2);
            let mut drawn = before.clone();
            drawn.canvas().sprite(layer.sprite().part((corner.x, corner.y, 999, 999)), at);
            let shown =
                |p: Point| layer.get(p - at + corner).filter(|_| p.x >= at.x && p.y >= at.y);
            let expected = Image::from_fn(wide, 44, |p| shown(p).or(before.get(p)));
            assert!(drawn == expected, "draw {draw} of seed {seed}");
        }
    }
}

#[test]
fn the_large_frames_of_a_sheet_are_right_however_often_they_are_drawn() {
    let rng = &mut Rng::new(1);
    let frames = [(); 3].map(|()| random_layer(rng, 320, 29));
    let sheet = Sheet::from_frames(&frames).unwrap();
    for n in 0..12 {
        assert!(picture(320, 29, |canvas| canvas.sprite(sheet.frame(n), (0, 0))) == frames[n % 3]);
    }
}

#[test]
fn sprites_match_the_reference_on_rows_as_long_as_the_screens() {
    for_scenes(150, |rng, scene| {
        let scene = Scene { before: random_image(rng, 320, 24), ..*scene };
        let widest = [40, 330][rng.range(0..2)];
        let (width, height) = (rng.range(1..widest), rng.range(1..30));
        let (image, options) =
            (random_image(rng, width, height), SpriteOptions::random(rng, false, false));
        scene.check(
            options,
            |canvas| canvas.sprite(options.sprite(&image), options.at),
            |p, old| options.shows(&image, p).or(old),
        );
    });
}
