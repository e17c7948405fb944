//! Every drawing call against a naive reference that decides one pixel at a time.

#![allow(clippy::disallowed_methods, reason = "measurements are compared within a tolerance")]

mod extremes;
mod light;
mod pictures;
mod shapes;
mod text;
mod textures;
mod views;

use std::fmt::Debug;

use fearless_simd::Level;

use super::Canvas;
use crate::{Colour, Image, Point, Rect, Rng};

/// Every SIMD level that this processor has.
fn levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(target_arch = "x86_64")]
    let lower = [
        best.as_sse2().map(fearless_simd::Simd::level),
        best.as_sse4_2().map(fearless_simd::Simd::level),
        best.as_avx2().map(fearless_simd::Simd::level),
    ];
    #[cfg(not(target_arch = "x86_64"))]
    let lower = [None];
    lower.into_iter().flatten().chain([best, Level::fallback()]).collect()
}

/// Random colours, a third of them transparent.
fn random_image(rng: &mut Rng, width: i32, height: i32) -> Image {
    Image::from_fn(width, height, |_| Colour::new(rng.range(0..24)))
}

/// A point in or near the part of the world that scenes show.
fn random_point(rng: &mut Rng) -> Point {
    let reach = [12, 40, 200][rng.range(0..3)];
    Point::new(20 + rng.range(-reach..reach), 10 + rng.range(-reach..reach))
}

/// What a drawing call makes of a blank image, as rows of hex digits.
fn picture(width: i32, height: i32, draw: impl FnOnce(&mut Canvas)) -> Image {
    let mut image = Image::new(width, height);
    draw(&mut image.canvas());
    image
}

fn art(rows: &str) -> Image {
    Image::from_hex(rows).unwrap()
}

/// An image, and a view of it.
#[derive(Debug)]
struct Scene {
    before: Image,
    camera: Point,
    clip: Rect,
    pattern: u16,
}

impl Scene {
    fn random(rng: &mut Rng) -> Self {
        let widest = [20, 70, 200][rng.range(0..3)];
        let width = if rng.chance(0.2) { 128 } else { rng.range(1..widest) };
        let height = rng.range(1..44);
        let camera = Point::new(rng.range(-9..9), rng.range(-9..9)) * rng.range(0..3);
        let part =
            Rect::new(rng.range(-5..20), rng.range(-5..12), rng.range(0..150), rng.range(0..40));
        Self {
            before: random_image(rng, width, height),
            camera,
            clip: if rng.chance(0.5) { part } else { Rect::new(-999, -999, 9999, 9999) },
            pattern: if rng.chance(0.3) { rng.bits() as u16 } else { 0xffff },
        }
    }

    fn draw(&self, level: Level, draw: impl Fn(&mut Canvas)) -> Image {
        let mut image = self.before.clone();
        let mut canvas = image.canvas();
        canvas.surface.level = level;
        draw(&mut canvas.camera(self.camera).clip(self.clip).pattern(self.pattern));
        image
    }

    /// Checks a call at every level. `reference` takes a pixel of the world and its old colour, and
    /// gives the new one.
    #[track_caller]
    fn check(
        &self,
        what: impl Debug,
        draw: impl Fn(&mut Canvas),
        reference: impl Fn(Point, Option<Colour>) -> Option<Colour>,
    ) {
        let expected = Image::from_fn(self.before.width(), self.before.height(), |pixel| {
            let (world, old) = (pixel + self.camera, self.before.get(pixel));
            let bit = 15 - world.y.rem_euclid(4) * 4 - world.x.rem_euclid(4);
            let drawn = self.clip.contains(world) && self.pattern >> bit & 1 == 1;
            if drawn { reference(world, old) } else { old }
        });
        for level in levels() {
            assert_eq!(self.draw(level, &draw), expected, "{what:?} at {level:?} in {self:?}");
        }
    }
}

/// What a call draws on the part of the world that scenes can show.
struct Footprint([Image; 2]);

impl Footprint {
    const CORNER: Point = Point::new(-20, -20);

    /// Draws on two backgrounds, so that an erased pixel differs from an untouched one.
    fn of(draw: impl Fn(&mut Canvas)) -> Self {
        Self([Colour::BLACK, Colour::NAVY].map(|background| {
            picture(240, 84, |canvas| {
                canvas.clear(background);
                draw(&mut canvas.camera(Self::CORNER));
            })
        }))
    }

    /// What a pixel was set to, if it was set.
    fn at(&self, p: Point) -> Option<Option<Colour>> {
        let [a, b] = self.0.each_ref().map(|image| image.get(p - Self::CORNER));
        (a == b).then_some(a)
    }
}

/// Runs a check on many seeded scenes.
fn for_scenes(count: u64, mut check: impl FnMut(&mut Rng, &Scene)) {
    for seed in 0..count {
        let mut rng = Rng::new(seed);
        let scene = Scene::random(&mut rng);
        check(&mut rng, &scene);
    }
}

#[test]
fn clear_pixel_and_shade_match_the_reference() {
    for_scenes(200, |rng, scene| {
        let (colour, at) = (Colour::new(rng.range(0..20)), random_point(rng));
        scene.check("clear", |canvas| canvas.clear(colour), |_, _| colour);
        scene.check(
            at,
            |canvas| canvas.pixel(at, colour),
            |p, old| if p == at { colour } else { old },
        );
        let shade = |p: Point, old: Option<Colour>| old.xor(Colour::new((p.x * p.y) as u8));
        scene.check("shade", |canvas| canvas.shade(shade), shade);
    });
}

#[test]
fn get_reads_back_through_a_view() {
    let mut image = art("12.4");
    let mut canvas = image.canvas();
    let mut world = canvas.camera((10, 20));
    let view = world.clip((11, 0, 99, 99));
    assert_eq!(
        [10, 11, 12, 13, 14].map(|x| view.get((x, 20))),
        [99, 2, 99, 4, 99].map(Colour::new)
    );
    assert_eq!(view.bounds(), Rect::new(11, 20, 3, 1));
}

#[test]
fn noise_is_the_same_at_every_level_and_under_any_view() {
    let noise = |canvas: &mut Canvas| canvas.noise(&mut Rng::new(5));
    let whole = picture(320, 120, |canvas| noise(&mut canvas.camera((-32, -32))));
    for_scenes(150, |_, scene| scene.check("noise", noise, |p, _| whole.get(p + (32, 32))));
}

#[test]
fn noise_is_even_and_has_no_grain() {
    let mut rng = Rng::new(1);
    let [first, second] = [(); 2].map(|()| picture(320, 240, |canvas| canvas.noise(&mut rng)));
    for (other, offset) in [(1, 0), (4, 0), (64, 0), (0, 1), (0, 2), (4, 2)]
        .map(|offset| (&first, offset))
        .into_iter()
        .chain([(&second, (0, 0))])
    {
        let mut pairs = [0_f64; 256];
        for at in (0..256 * 200).map(|n| Point::new(n % 256, n / 256)) {
            let (a, b) = (first.get(at).unwrap(), other.get(at + offset).unwrap());
            pairs[usize::from(a.index() * 16 + b.index())] += 1.0;
        }
        let chi_squared: f64 = pairs.iter().map(|count| (count - 200.0).powi(2) / 200.0).sum();
        assert!((170.0..350.0).contains(&chi_squared), "{chi_squared} at {offset:?}");
    }
}

#[test]
fn dither_levels_nest_and_draw_their_share() {
    let level = |share: f32| picture(4, 4, |canvas| canvas.dither(share).clear(Colour::RED));
    for n in 0..16 {
        let (lower, higher) = (level(n as f32 / 16.0), level((n + 1) as f32 / 16.0));
        assert_eq!(lower.pixels().flatten().count(), n);
        assert!(lower.pixels().zip(higher.pixels()).all(|(lower, higher)| lower <= higher));
    }
    assert_eq!(level(0.5), art("8.8. .8.8 8.8. .8.8"));
    assert_eq!(level(f32::NAN), level(0.0));
    assert_eq!(level(9.0), art("8888 8888 8888 8888"));
}

#[test]
fn expansion_matches_the_palette_at_any_length_and_alignment() {
    for_scenes(60, |rng, scene| {
        let alpha = [0, 0xff << 24][rng.range(0..2)];
        let colours = [(); 16].map(|()| (rng.bits() as u32 | alpha).to_le_bytes());
        let slots = scene.before.pixels().map(|colour| colour.unwrap_or_default().index());
        let expected: Vec<u8> = slots.flat_map(|slot| colours[usize::from(slot)]).collect();
        for level in levels() {
            let skip = rng.range(0..64);
            let mut out = vec![0; skip + expected.len()];
            crate::graphics::raster::expand(
                level,
                scene.before.bytes(),
                &colours,
                &mut out[skip..],
            );
            assert_eq!(out[skip..], expected);
        }
    });
}
