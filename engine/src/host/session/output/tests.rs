//! The filter's pixels, and who switches it.

use super::*;
use crate::host::session::tests::{Rig, config};
use crate::{Canvas, Config, Context, Game, Key, Rng};

/// The red, green and blue of each pixel of a picture through the filter.
fn filtered(painter: &mut Painter, image: &Image, palette: &Palette, scale: u32) -> Vec<[u8; 3]> {
    let viewport = Viewport::new(320 * scale, 240 * scale);
    let mut pixels = Vec::new();
    painter.paint_whole(&Frame { image, palette, viewport, filter: Filter::Crt }, &mut pixels);
    assert_eq!(pixels.len(), ROW * ROWS * (scale * scale) as usize);
    pixels.iter().map(|pixel| pixel.to_ne_bytes()).map(|[r, g, b, _]| [r, g, b]).collect()
}

#[test]
fn a_flat_colour_keeps_its_hue_and_most_of_its_light_and_has_scan_lines() {
    let mut painter = Painter::new(rgba);
    for (scale, palette) in [2, 3, 4, 5].into_iter().zip([Palette::DEFAULT, Palette::CGA].repeat(2))
    {
        let image = Image::from_fn(WIDTH, HEIGHT, |at| Colour::wrapping(at.y as u32));
        let pixels = filtered(&mut painter, &image, &palette, scale as u32);
        for (row, colour) in Colour::ALL.into_iter().enumerate() {
            for (channel, exact) in palette.rgb(colour).map(f32::from).into_iter().enumerate() {
                let light = |y: usize| {
                    let line = &pixels[(row * scale + y) * ROW * scale..][..scale];
                    line.iter().map(|it| f32::from(it[channel])).map(|it| it * it).sum::<f32>()
                };
                let seen = ((0..scale).map(light).sum::<f32>() / (scale * scale) as f32).sqrt();
                assert!((exact * 0.8..=exact * 1.02).contains(&seen), "{seen} for {exact}");
                assert!(light(scale - 1) <= light((scale - 1) / 2) * 0.7);
            }
        }
    }
}

#[test]
fn a_pixel_reaches_only_into_its_right_neighbour() {
    let mut image = Image::from_fn(WIDTH, HEIGHT, |_| Colour::BLACK);
    image.canvas().pixel((7, 9), Colour::WHITE);
    image.canvas().pixel((319, 20), Colour::WHITE);
    for scale in [2, 4, 6, 7] {
        let pixels = filtered(&mut Painter::new(rgba), &image, &Palette::DEFAULT, scale as u32);
        let lit = (0..pixels.len()).filter(|&index| pixels[index] != [0; 3]);
        let cells: std::collections::BTreeSet<_> =
            lit.map(|index| (index / scale % ROW, index / scale / ROW / scale)).collect();
        assert_eq!(cells, [(7, 9), (8, 9), (319, 20)].into());
    }
}

#[test]
fn with_no_room_for_scan_lines_the_colours_are_exact() {
    let mut rng = Rng::new(1);
    let image = Image::from_fn(WIDTH, HEIGHT, |_| rng.colour());
    let exact: Vec<_> = image.pixels().flatten().map(|it| Palette::CGA.rgb(it)).collect();
    assert!(filtered(&mut Painter::new(rgba), &image, &Palette::CGA, 1) == exact);
}

/// C switches the filter, as a game's menu of options would. It quits if it sees F10.
struct Options;

impl Game for Options {
    fn update(&mut self, ctx: &mut Context) {
        ctx.crt ^= ctx.input.pressed(Key::C);
        if ctx.input.pressed(Key::F10) {
            ctx.quit();
        }
    }

    fn draw(&self, _: &mut Canvas) {}
}

/// Whether the filter is on after each key, and whether the game has seen F10.
fn switched<const N: usize>(config: Config, keys: [Key; N]) -> ([bool; N], bool) {
    let mut rig = Rig::with_storage(config, None, None, |_| Ok(Options));
    let states = keys.map(|key| {
        rig.tap(key).frames(2);
        rig.session.output(Viewport::new(640, 480)).filter == Filter::Crt
    });
    (states, rig.session.console().has_quit())
}

#[test]
fn the_game_and_the_player_both_switch_the_filter() {
    use Key::{C, F10, X};
    assert_eq!(switched(config(), [X, F10, X, F10]), ([false, true, true, false], false));
    assert_eq!(switched(config(), [C, F10, C, C]), ([true, false, false, true], false));
    assert_eq!(switched(config().crt(true), [X, F10, X]), ([true, false, false], false));
    assert_eq!(switched(config().crt_key(false), [F10]), ([false], true));
}
