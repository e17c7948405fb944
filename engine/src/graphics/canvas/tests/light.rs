//! Tints, stencils and darkness.

use super::*;
use crate::{Paint, Tint};

pub fn random_tint(rng: &mut Rng) -> Tint {
    Tint::new([(); 16].map(|()| rng.colour()))
}

fn tinted(tint: Tint, old: Option<Colour>) -> Option<Colour> {
    old.map(|old| tint.colours()[usize::from(old.index())])
}

/// One call of any kind that takes paint, but for flood fill.
pub fn random_shape(canvas: &mut Canvas, rng: &mut Rng, paint: impl Paint) {
    let corners @ [a, b, c, ..] = [(); 5].map(|()| random_point(rng));
    let (rect, n) = (Rect::new(a.x - 20, a.y - 10, b.x, b.y), rng.range(-1..30));
    match rng.range(0..16) {
        0 => canvas.clear(paint),
        1 => canvas.pixel(a, paint),
        2 => canvas.line(a, b, paint),
        3 => canvas.thick_line(a, b, n, paint),
        4 => canvas.thick_line(a, (a.x, b.y), n, paint),
        5 => canvas.fill_rect(rect, paint),
        6 => canvas.stroke_rect(rect, paint),
        7 => canvas.fill_circle(a, n, paint),
        8 => canvas.stroke_circle(a, n, paint),
        9 => canvas.fill_ellipse(rect, paint),
        10 => canvas.stroke_ellipse(rect, paint),
        11 => canvas.fill_triangle(a, b, c, paint),
        12 => canvas.stroke_triangle(a, b, c, paint),
        13 => canvas.fill_polygon(&corners, paint),
        14 => canvas.stencil(
            random_image(rng, 30, 20).sprite().rotate(n.max(9) as f32 - 9.0),
            a,
            paint,
        ),
        _ => canvas.darkness(&[(a, n), (b, 20)], rng.range(0..20), paint),
    }
}

#[test]
fn a_tint_recolours_each_pixel_of_any_shape_once() {
    for_scenes(600, |rng, scene| {
        let (tint, seed) = (random_tint(rng), rng.bits());
        let shape = Footprint::of(|canvas| random_shape(canvas, &mut Rng::new(seed), Colour::RED));
        scene.check(
            seed,
            |canvas| random_shape(canvas, &mut Rng::new(seed), tint),
            |p, old| if shape.at(p).is_some() { tinted(tint, old) } else { old },
        );
    });
}

#[test]
fn a_tint_floods_one_region() {
    let mut image = art("1121 2121 11.1");
    image.canvas().flood_fill((0, 0), Tint::new(Colour::ALL).with(Colour::NAVY, Colour::RED));
    assert_eq!(image, art("8821 2821 88.1"));
}

#[test]
fn a_stencil_paints_where_its_picture_is_opaque() {
    for_scenes(100, |rng, scene| {
        let (shape, at) = (random_image(rng, 70, 30), random_point(rng));
        let colour = Colour::new(rng.range(0..24));
        scene.check(
            at,
            |canvas| canvas.stencil(&shape, at, colour),
            |p, old| if shape.get(p - at).is_some() { colour } else { old },
        );
    });
}

#[test]
fn darkness_matches_the_reference() {
    let ranks = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
    for_scenes(300, |rng, scene| {
        let (tint, far) = (random_tint(rng), [0, 0, 0, 2000][rng.range(0..4)]);
        let edge = rng.range(-2..40);
        let lights: Vec<(Point, i32)> = (0..rng.range(0..4))
            .map(|_| (random_point(rng) - (far, 0), far + rng.range(-2..70)))
            .collect();
        let is_lit = |p: Point| {
            let rank = ranks[p.y.rem_euclid(4) as usize][p.x.rem_euclid(4) as usize];
            lights.iter().any(|&(centre, radius)| {
                let [x, y] = [p.x - centre.x, p.y - centre.y].map(|n| 16 * i64::from(n));
                let radius = i64::from(16 * radius - edge.max(0) * rank);
                radius >= 0 && x * x + y * y <= radius * (radius + 8)
            })
        };
        scene.check(
            (&lights, edge),
            |canvas| canvas.darkness(&lights, edge, tint),
            |p, old| if is_lit(p) { old } else { tinted(tint, old) },
        );
    });
}

#[test]
fn a_light_with_no_edge_is_a_filled_circle() {
    for radius in [0, 1, 2, 3, 7, 15, 16, 40, 119, 190] {
        let lit =
            picture(400, 240, |canvas| canvas.darkness(&[((200, 120), radius)], 0, Colour::RED));
        let circle = picture(400, 240, |canvas| {
            canvas.clear(Colour::RED);
            canvas.fill_circle((200, 120), radius, None);
        });
        assert!(lit == circle, "radius {radius}");
    }
}
