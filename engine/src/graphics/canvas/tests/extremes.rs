//! Tests with arguments at the limits of their types. A call that spent time on hidden pixels would
//! never finish.

use super::shapes::{in_ellipse, on_line};
use super::*;
use crate::{Perspective, Sheet, TextStyle, Tile, Tilemap, Vec2};

const INK: Colour = Colour::RED;

pub fn int(rng: &mut Rng) -> i32 {
    let near = rng.range(-40..60);
    let choices =
        [i32::MIN, i32::MIN + 1, i32::MAX, i32::MAX - 1, rng.bits() as i32, near * 999, 0];
    if rng.chance(0.5) { near } else { *rng.pick(&choices).unwrap() }
}

pub fn point(rng: &mut Rng) -> Point {
    Point::new(int(rng), int(rng))
}

pub fn float(rng: &mut Rng) -> f32 {
    let any = f32::from_bits(rng.bits() as u32);
    let choices = [f32::NAN, f32::INFINITY, f32::MIN, f32::MIN_POSITIVE, 0.0, 1e-3, 1e4, 90.0, any];
    if rng.chance(0.5) { rng.range(-4.0..4.0) } else { *rng.pick(&choices).unwrap() }
}

fn vectors<const N: usize>(rng: &mut Rng) -> [Vec2; N] {
    let mut number = || if rng.chance(0.8) { int(rng) as f32 } else { float(rng) };
    [(); N].map(|()| Vec2::new(number(), number()))
}

fn wild_eye(rng: &mut Rng) -> Perspective {
    let [position, middle, lens] = vectors(rng);
    Perspective::new(position, float(rng))
        .vanishing_point(middle)
        .height(lens.x)
        .focal_length(lens.y)
}

/// One random call of any kind but flood fill, whose result depends on the clip.
pub fn wild_call(canvas: &mut Canvas, rng: &mut Rng) {
    let (a, b, c, n) = (point(rng), point(rng), point(rng), int(rng));
    let rect = Rect::new(a.x, a.y, b.x, b.y);
    let image = random_image(rng, 24, 12);
    let sprite = image.sprite().stretch(float(rng), float(rng));
    let sprite = [sprite, sprite.rotate(float(rng)), image.sprite().flip_x()][rng.range(0..3)];
    let sprite =
        [sprite, sprite.part(rect), sprite.pivot((float(rng), float(rng)))][rng.range(0..3)];
    let mut canvas = canvas.camera(if rng.chance(0.3) { c } else { Point::ZERO });
    match rng.range(0..23) {
        0 => canvas.line(a, b, INK),
        1 => canvas.thick_line(a, b, n, INK),
        2 => canvas.fill_rect(rect, INK),
        3 => canvas.stroke_rect(rect, INK),
        4 => canvas.fill_circle(a, n, INK),
        5 => canvas.stroke_ellipse(rect, INK),
        6 => canvas.fill_triangle(a, b, c, INK),
        7 => canvas.fill_polygon(&[a, b, c, point(rng)], INK),
        8 => canvas.clip(rect).noise(rng),
        9 => canvas.backdrop(sprite, a),
        10 => {
            canvas.text("Hi\nyou", c, TextStyle::new(INK).scale(n).wrap(a.x).centred().outline(INK))
        }
        11 => {
            let mut map = Tilemap::new(&Sheet::new(&image, (12, 12)).unwrap(), 2, 2).unwrap();
            map.set((0, 0), Tile::new(n as usize));
            map.set(a, Tile::new(1));
            map.set_origin(c);
            canvas.tilemap(&map);
            canvas.tilemap_plane(&map, wild_eye(rng));
        }
        12 => canvas.nine_slice(sprite, (c.x, c.y, n, int(rng)), rect),
        13 => canvas.darkness(&[(a, n), (b, int(rng))], int(rng), INK),
        14 => canvas.stencil(sprite, c, INK),
        15 => canvas.pixel(a, INK),
        16 => canvas.viewport(rect).zoom(n).zoom(int(rng)).fill_circle(c, int(rng), INK),
        17 => canvas.textured_triangle(sprite, vectors::<3>(rng), vectors(rng)),
        18 => canvas.textured_line(sprite, vectors::<2>(rng), vectors(rng)),
        19 => canvas.plane(sprite, wild_eye(rng)),
        20 => canvas.endless_plane(sprite, wild_eye(rng)),
        _ => canvas.sprite(sprite, c),
    }
}

#[test]
fn any_argument_is_safe_and_a_clipped_call_is_a_crop_of_the_whole() {
    let part = Rect::new(7, 5, 33, 17);
    for seed in 0..20_000 {
        let whole = picture(70, 30, |canvas| wild_call(canvas, &mut Rng::new(seed)));
        let clipped =
            picture(70, 30, |canvas| wild_call(&mut canvas.clip(part), &mut Rng::new(seed)));
        let expected = picture(70, 30, |canvas| canvas.sprite(&whole.crop(part), part.position()));
        assert_eq!(clipped, expected, "seed {seed}");
    }
}

#[test]
fn lines_from_far_away_are_exact() {
    for_scenes(1000, |rng, scene| {
        let a = point(rng);
        let b = if rng.chance(0.7) { random_point(rng) - a } else { point(rng) };
        let expected =
            |p: Point, old: Option<Colour>| if on_line(a, b, p) { Some(INK) } else { old };
        scene.check((a, b), |canvas| canvas.line(a, b, INK), expected);
    });
}

#[test]
fn huge_circles_are_exact() {
    for_scenes(100, |rng, scene| {
        let radius = rng.range(1000..100_000_000);
        let centre = Point::from(crate::Vec2::from_angle(rng.range(0.0..360.0)) * radius as f32);
        let rect = Rect::new(centre.x, centre.y, 1, 1).grow(radius);
        let expected =
            |p: Point, old: Option<Colour>| if in_ellipse(rect, p) { Some(INK) } else { old };
        scene.check(rect, |canvas| canvas.fill_circle(centre, radius, INK), expected);
    });
}

#[test]
fn an_endless_line_draws_its_visible_part() {
    let screen = picture(320, 240, |canvas| canvas.line((0, 0), (0, i32::MAX), INK));
    assert_eq!(screen.pixels().flatten().count(), 240);
}

#[test]
fn what_lies_just_off_the_screen_draws_nothing() {
    let screen = picture(320, 240, |canvas| {
        canvas.stroke_rect((-10, 50, 10, 10), INK);
        canvas.pixel((-0.5, 0.0), INK);
        canvas.pixel((320, 0), INK);
        canvas.flood_fill((0, -1), INK);
    });
    assert!(screen == Image::new(320, 240));
}

#[test]
fn an_image_with_no_pixels_takes_every_call() {
    for seed in 0..500 {
        let (width, height) = [(0, 0), (0, 9), (9, 0)][seed as usize % 3];
        let drawn = picture(width, height, |canvas| wild_call(canvas, &mut Rng::new(seed)));
        assert_eq!(drawn, Image::new(width, height));
    }
}
