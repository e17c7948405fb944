//! Textured triangles, lines and planes, against working out each pixel in floating point.

use super::pictures::random_tilemap;
use super::*;
use crate::{Perspective, Sprite, Vec2};

const SAMPLE: f64 = 0.5 - 1.0 / 1024.0;

fn wide(Vec2 { x, y }: Vec2) -> [f64; 2] {
    [x.into(), y.into()]
}

fn sample(p: Point) -> [f64; 2] {
    [f64::from(p.x) + SAMPLE, f64::from(p.y) + SAMPLE]
}

/// A position in or near what scenes show, which often has no fraction.
fn position(rng: &mut Rng) -> Vec2 {
    let fraction = Vec2::new(rng.range(0.0..1.0), rng.range(0.0..1.0));
    fraction * rng.range(0..2) as f32 + random_point(rng)
}

/// Checks a call, given the place in a texture that each pixel should show, if any. Fixed point may
/// be a little off, so next to a texel's edge either side is right, but every level must agree.
#[track_caller]
fn check_mapping(
    scene: &Scene,
    what: impl Debug,
    draw: impl Fn(&mut Canvas),
    place: impl Fn(Point) -> Option<[f64; 2]>,
    texel: impl Fn(Point) -> Option<Colour>,
) {
    const ERROR: f64 = 1.0 / 64.0;
    let drawn = scene.draw(Level::fallback(), &draw);
    scene.check(what, draw, |p, old| {
        let Some([u, v]) = place(p) else { return old };
        let near = [(0.0, 0.0), (-ERROR, -ERROR), (ERROR, -ERROR), (-ERROR, ERROR), (ERROR, ERROR)]
            .map(|(du, dv)| texel((u + du, v + dv).into()).or(old));
        let found = drawn.get(p - scene.camera);
        if near.contains(&found) { found } else { near[0] }
    });
}

/// Part of an image with flips and a changed colour, and the picture that this makes.
fn random_texture<'a>(rng: &mut Rng, art: &'a Image) -> (Sprite<'a>, Image) {
    let part = (rng.range(0..9), rng.range(0..9), rng.range(1..70), rng.range(1..40));
    let sprite = art.sprite().part(part).flip(rng.chance(0.3), rng.chance(0.3));
    let sprite = sprite.recolour(rng.colour(), Colour::new(rng.range(0..24)));
    (sprite, picture(sprite.width(), sprite.height(), |canvas| canvas.sprite(sprite, (0, 0))))
}

fn repeated(image: &Image) -> impl Fn(Point) -> Option<Colour> {
    |p| image.get((p.x.rem_euclid(image.width()), p.y.rem_euclid(image.height())))
}

#[test]
fn triangles_match_the_reference() {
    for_scenes(400, |rng, scene| {
        let art = random_image(rng, 70, 40);
        let (sprite, flat) = random_texture(rng, &art);
        let [texels, corners] = [(); 2].map(|()| [(); 3].map(|()| position(rng)));
        let place = |p: Point| {
            let [x, y] = sample(p);
            let weights = [(1, 2), (2, 0), (0, 1)].map(|(from, to)| {
                let (a, b) = (wide(corners[from]), wide(corners[to]));
                (a[0] - x) * (b[1] - y) - (a[1] - y) * (b[0] - x)
            });
            // A sample that lies on a side belongs to the triangle on its right.
            let total: f64 = weights.iter().sum();
            let holds = |n: usize| match weights[n] * total {
                0.0 => f64::from(corners[(n + 1) % 3].y - corners[(n + 2) % 3].y) * total > 0.0,
                weight => weight > 0.0,
            };
            let mean =
                |axis: usize| (0..3).map(|n| wide(texels[n])[axis] * weights[n] / total).sum();
            (0..3).all(holds).then(|| [mean(0), mean(1)])
        };
        let draw = |canvas: &mut Canvas| canvas.textured_triangle(sprite, texels, corners);
        check_mapping(scene, (texels, corners), draw, place, repeated(&flat));
    });
}

#[test]
fn two_triangles_make_a_scaled_sprite() {
    for (width, height, scale) in [(16, 16, 1), (13, 7, 3), (300, 5, 1), (1, 1, 9)] {
        let art = random_image(&mut Rng::new(1), width, height);
        let square = [(0, 0), (width, 0), (0, height), (width, height)].map(Point::from);
        let quad = picture(310, 30, |canvas| {
            for &texels in square.array_windows::<3>() {
                canvas.textured_triangle(&art, texels, texels.map(|texel| texel * scale + (2, 1)));
            }
        });
        let sprite = art.sprite().scale(scale as f32);
        assert_eq!(quad, picture(310, 30, |canvas| canvas.sprite(sprite, (2, 1))));
    }
}

#[test]
fn a_fan_of_triangles_covers_each_pixel_once() {
    let (dot, rim) = (art("8"), [(-9, -9), (13, -9), (49, -9), (49, 39), (7, 39), (-9, 39)]);
    for seed in 0..200 {
        let rng = &mut Rng::new(seed);
        let hub = Vec2::new(rng.range(0..320) as f32, rng.range(0..240) as f32) / 8.0;
        let mut counts = [0; 40 * 30];
        for n in 0..rim.len() {
            let corners = [hub, rim[n].into(), rim[(n + 1) % rim.len()].into()];
            let part = picture(40, 30, |canvas| canvas.textured_triangle(&dot, corners, corners));
            counts.iter_mut().zip(part.pixels()).for_each(|(n, pixel)| *n += pixel.iter().len());
        }
        assert_eq!(counts, [1; 40 * 30], "{hub:?}");
    }
}

#[test]
fn lines_match_the_reference() {
    for_scenes(600, |rng, scene| {
        let art = random_image(rng, 70, 40);
        let (sprite, flat) = random_texture(rng, &art);
        let [texels, [a, b]] = [(); 2].map(|()| [(); 2].map(|()| position(rng)));
        let ends = [a, [b, Vec2::new(a.x, b.y), Vec2::new(b.x, a.y)][rng.range(0..3)]];
        let ([a, b], [from, to]) = (ends.map(wide), texels.map(wide));
        let major = usize::from((b[1] - a[1]).abs() > (b[0] - a[0]).abs());
        let place = |p: Point| {
            let along = (sample(p)[major] - a[major]) / (b[major] - a[major]);
            let minor = a[1 - major] + (b[1 - major] - a[1 - major]) * along;
            let is_on =
                (0.0..1.0).contains(&along) && minor.floor() == sample(p)[1 - major].floor();
            is_on.then(|| [0, 1].map(|n| from[n] + (to[n] - from[n]) * along))
        };
        let draw = |canvas: &mut Canvas| canvas.textured_line(sprite, texels, ends);
        check_mapping(scene, (texels, ends), draw, place, repeated(&flat));
    });
}

/// An eye, and the place on the plane that each pixel shows.
fn random_eye(rng: &mut Rng) -> (Perspective, impl Fn(Point) -> Option<[f64; 2]> + use<>) {
    let (at, degrees) = (position(rng), [0.0, 90.0, rng.range(-400.0..400.0)][rng.range(0..3)]);
    let (height, focal_length) = (rng.range(-9.0..20.0), rng.range(5.0..99.0));
    let middle = Vec2::new(position(rng).x, rng.range(-20..30) as f32);
    let eye = Perspective::new(at, degrees).height(height);
    let place = move |p: Point| {
        let [aside, below] = [0, 1].map(|n| sample(p)[n] - wide(middle)[n]);
        let ([x, y], [cos, sin]) = (wide(at), wide(Vec2::from_angle(degrees)));
        let (span, ahead) = (f64::from(height) / below, f64::from(focal_length));
        let (u, v) = (ahead * cos - aside * sin, ahead * sin + aside * cos);
        (span > 0.0).then_some([x + u * span, y + v * span])
    };
    (eye.vanishing_point(middle).focal_length(focal_length), place)
}

#[test]
fn planes_match_the_reference() {
    for_scenes(300, |rng, scene| {
        let art = random_image(rng, 70, 40);
        let ((sprite, flat), (eye, place)) = (random_texture(rng, &art), random_eye(rng));
        check_mapping(scene, eye, |canvas| canvas.plane(sprite, eye), &place, |p| flat.get(p));
        check_mapping(
            scene,
            eye,
            |canvas| canvas.endless_plane(sprite, eye),
            place,
            repeated(&flat),
        );
    });
}

#[test]
fn a_tilemap_plane_is_the_plane_of_its_flat_picture() {
    for_scenes(200, |rng, scene| {
        let size = Point::new(rng.range(1..20), rng.range(1..20));
        let (art, cells) =
            (random_image(rng, size.x * 4, size.y), (rng.range(0..17), rng.range(0..9)));
        let mut map = random_tilemap(rng, &art, size, cells);
        map.set_origin(Point::new(rng.range(-70..20), rng.range(-40..10)));
        let (bounds, (eye, place)) = (map.bounds(), random_eye(rng));
        let flat = picture(bounds.width, bounds.height, |canvas| {
            canvas.at_tick(7).camera(bounds.position()).tilemap(&map);
        });
        let draw = |canvas: &mut Canvas| canvas.at_tick(7).tilemap_plane(&map, eye);
        check_mapping(scene, (&map, eye), draw, place, |p| flat.get(p - bounds.position()));
    });
}

#[test]
fn projection_and_rays_agree_with_the_plane() {
    let mut seen = 0;
    for seed in 0..300 {
        let rng = &mut Rng::new(seed);
        let ((eye, place), pixel) = (random_eye(rng), random_point(rng));
        let Some([x, y]) = place(pixel) else { continue };
        let point = Vec2::new(x as f32, y as f32);
        let (at, scale) = eye.project(point, 0.0).unwrap();
        assert!(at.distance(Vec2::new(0.5, 0.5) + pixel) < 0.25, "seed {seed}");
        let (top, _) = eye.project(point, 2.0).unwrap();
        assert!((at.y - top.y - 2.0 * scale).abs() < 0.01, "seed {seed}");
        let (further, _) = eye.project(point + eye.ray(pixel.x) * 50.0, 0.0).unwrap();
        assert!((further.x - at.x).abs() < 0.25, "seed {seed}");
        seen += 1;
    }
    assert!(seen > 100);
    let eye = Perspective::new((0, 0), 90.0);
    assert_eq!(eye.project((-10, 120), 0.0), Some((Vec2::new(180.0, 152.0), 2.0)));
    for behind in [(0.0, -1.0), (5.0, 0.0), (f32::NAN, 9.0)] {
        assert_eq!(eye.project(behind, 0.0), None);
    }
}
