//! Viewports and zoom, against drawing on a small image and enlarging it pixel by pixel.

use super::extremes::{int, point, wild_call};
use super::light::{random_shape, random_tint};
use super::*;
use crate::TextStyle;

/// Any call that does not read the canvas, with tame or wild arguments.
fn any_call(canvas: &mut Canvas, seed: u64) {
    let rng = &mut Rng::new(seed);
    let (colour, at) = (Colour::new(rng.range(0..20)), random_point(rng));
    match rng.range(0..5) {
        0 | 1 => wild_call(canvas, rng),
        2 => canvas.text("Zoom in\non this", (at.x / 4, at.y / 4), TextStyle::new(rng.colour())),
        _ => random_shape(canvas, rng, colour),
    }
}

/// A zoom with views inside it.
#[derive(Clone, Copy, Debug)]
struct Lens {
    times: i32,
    camera: Point,
    clip: Rect,
    pattern: u16,
}

impl Lens {
    fn random(rng: &mut Rng) -> Self {
        let Scene { camera, clip, pattern, .. } = Scene::random(rng);
        let times = [2, 2, 3, 4, rng.range(5..90), 128][rng.range(0..6)];
        Self { times, camera, clip, pattern }
    }

    fn inside(self, canvas: &mut Canvas, draw: impl FnOnce(&mut Canvas)) {
        draw(&mut canvas.camera(self.camera).clip(self.clip).pattern(self.pattern));
    }

    fn draw(self, canvas: &mut Canvas, draw: impl FnOnce(&mut Canvas)) {
        self.inside(&mut canvas.zoom(self.times), draw);
    }

    fn large_pixel(self, p: Point) -> Point {
        Point::new(p.x.div_euclid(self.times), p.y.div_euclid(self.times))
    }
}

#[test]
fn every_call_is_enlarged_and_leaves_the_other_pixels_alone() {
    for_scenes(900, |rng, scene| {
        let (lens, seed) = (Lens::random(rng), rng.bits());
        let footprint = Footprint::of(|canvas| lens.inside(canvas, |view| any_call(view, seed)));
        scene.check(
            (lens, seed),
            |canvas| lens.draw(canvas, |view| any_call(view, seed)),
            |p, old| footprint.at(lens.large_pixel(p)).unwrap_or(old),
        );
    });
}

#[test]
fn zooms_nest_with_views_between_them() {
    for_scenes(300, |rng, scene| {
        let (outer, inner, seed) = (Lens::random(rng), Lens::random(rng), rng.bits());
        let outer = Lens { pattern: 0xffff, ..outer };
        let call = |canvas: &mut Canvas| inner.draw(canvas, |view| any_call(view, seed));
        let footprint = Footprint::of(|canvas| outer.inside(canvas, call));
        scene.check(
            (outer, inner, seed),
            |canvas| outer.draw(canvas, call),
            |p, old| footprint.at(outer.large_pixel(p)).unwrap_or(old),
        );
    });
}

#[test]
fn a_zoomed_tint_keeps_the_detail_under_it() {
    for_scenes(300, |rng, scene| {
        let (lens, tint, seed) = (Lens::random(rng), random_tint(rng), rng.bits());
        let shape = |view: &mut Canvas| random_shape(view, &mut Rng::new(seed), Colour::RED);
        let footprint = Footprint::of(|canvas| lens.inside(canvas, shape));
        scene.check(
            (lens, seed),
            |canvas| lens.draw(canvas, |view| random_shape(view, &mut Rng::new(seed), tint)),
            |p, old| match footprint.at(lens.large_pixel(p)) {
                Some(_) => old.map(|old| tint.colours()[usize::from(old.index())]),
                None => old,
            },
        );
    });
}

#[test]
fn calls_that_read_see_the_large_pixels() {
    for seed in 0..150 {
        let rng = &mut Rng::new(seed);
        let (lens, tint) = (Lens { times: rng.range(2..5), ..Lens::random(rng) }, random_tint(rng));
        let mut small = Image::from_fn(40, 22, |_| Colour::new(rng.range(14..17)));
        let enlarged = |small: &Image| {
            let (width, height) = (40 * lens.times - 1, 22 * lens.times - 1);
            Image::from_fn(width, height, |p| small.get(lens.large_pixel(p)))
        };
        let at = Point::new(rng.range(0..30), rng.range(0..20));
        let call = |view: &mut Canvas| match seed % 4 {
            0 => view.flood_fill(at, Colour::RED),
            1 => view.flood_fill(at, tint),
            2 => view.shade(|p, old| old.xor(Colour::new((p.x + p.y) as u8))),
            _ => {
                let colour = view.get(at);
                view.fill_rect(view.bounds().grow(-2), colour);
            }
        };
        let mut large = enlarged(&small);
        lens.draw(&mut large.canvas(), call);
        lens.inside(&mut small.canvas(), call);
        assert_eq!(large, enlarged(&small), "seed {seed}");
    }
}

#[test]
fn a_zoom_covers_an_image_of_many_stages() {
    let small = random_image(&mut Rng::new(1), 700, 40);
    let large = picture(1399, 80, |canvas| canvas.zoom(2).sprite(&small, (0, 0)));
    assert!(large == Image::from_fn(1399, 80, |p| small.get((p.x / 2, p.y / 2))));
}

#[test]
fn a_viewport_is_a_clip_with_its_own_origin() {
    for_scenes(200, |rng, scene| {
        let (corner, size, seed) = (random_point(rng), random_point(rng), rng.bits());
        // Patterns are fixed to the world, so they agree only at whole squares.
        let rect = Rect::new(corner.x & 28, corner.y & 12, size.x, size.y);
        let footprint = Footprint::of(|canvas| any_call(canvas, seed));
        scene.check(
            rect,
            |canvas| any_call(&mut canvas.viewport(rect), seed),
            |p, old| {
                rect.contains(p).then(|| footprint.at(p - rect.position())).flatten().unwrap_or(old)
            },
        );
    });
}

#[test]
fn bounds_count_in_the_pixels_of_the_view() {
    let mut image = Image::new(320, 240);
    let mut screen = image.canvas();
    assert_eq!(screen.zoom(2).bounds(), Rect::new(0, 0, 160, 120));
    assert_eq!(screen.zoom(3).camera((5, 6)).bounds(), Rect::new(5, 6, 107, 80));
    assert_eq!(screen.viewport((0, 121, 320, 999)).zoom(2).bounds(), Rect::new(0, 0, 160, 60));
    assert_eq!(screen.zoom(2).viewport((-10, 60, 50, 9)).bounds(), Rect::new(10, 0, 40, 9));
    assert_eq!(screen.zoom(1).bounds(), Rect::SCREEN);
    assert_eq!(screen.zoom(i32::MAX).zoom(9).bounds(), Rect::new(0, 0, 1, 1));
    assert_eq!(screen.zoom(0).bounds().width, 0);
}

#[test]
fn any_stack_of_views_is_safe() {
    fn stack(canvas: &mut Canvas, rng: &mut Rng, depth: u32) {
        let (a, b) = (point(rng), point(rng));
        match rng.range(0..4) {
            _ if depth == 0 => wild_call(canvas, rng),
            0 => stack(&mut canvas.camera(a), rng, depth - 1),
            1 => stack(&mut canvas.viewport((a.x, a.y, b.x, b.y)), rng, depth - 1),
            _ => stack(&mut canvas.zoom(int(rng)), rng, depth - 1),
        }
    }
    for seed in 0..3000 {
        let drawn = picture(50, 20, |canvas| {
            stack(&mut canvas.clip((3, 3, 44, 14)), &mut Rng::new(seed), seed as u32 % 5);
        });
        let inside = drawn.crop((3, 3, 44, 14));
        assert_eq!(drawn, picture(50, 20, |canvas| canvas.sprite(&inside, (3, 3))), "seed {seed}");
    }
}
