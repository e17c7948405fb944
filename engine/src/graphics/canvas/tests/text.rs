use std::collections::BTreeSet;

use super::*;
use crate::graphics::font::Glyph;
use crate::{Font, Sheet, TextStyle};

const WHITE: TextStyle = TextStyle::new(Colour::WHITE);

fn random_glyph(rng: &mut Rng, plain: bool) -> Glyph {
    let most = if !plain && rng.chance(0.2) { 45 } else { 9 };
    let (width, height) = (rng.range(0..most), rng.range(0..most));
    let offset = Point::new(rng.range(if plain { 0 } else { -3 }..4), rng.range(-3..6));
    let mut image = random_image(rng, width + 1, height + 1);
    image.canvas().pixel((0, 0), Colour::RED);
    Glyph { image, offset, advance: rng.range(0..most) }
}

#[test]
fn text_matches_the_reference() {
    const LETTERS: [char; 4] = ['a', 'é', '語', '\u{fffd}'];
    for_scenes(300, |rng, scene| {
        let plain = rng.chance(0.4);
        let [glyphs, copies] = [rng.clone(), rng.clone()]
            .map(|mut rng| LETTERS.map(|c| (c, random_glyph(&mut rng, plain))));
        let font = Font::from_glyphs(11, copies);
        let text: String = (0..rng.range(0..40))
            .map(|_| *rng.pick(&['a', 'a', 'é', '語', '?', '\n']).unwrap())
            .collect();
        let (at, scale, halves) =
            (random_point(rng), [1, 1, 2, 3][rng.range(0..4)], rng.range(0..3));
        let (shadow, outline) = (rng.chance(0.4), rng.chance(0.4));
        let style = WHITE.font(&font).scale(scale);
        let style = [style, style.centred(), style.right_aligned()][halves as usize];
        let style = if shadow { style.shadow(Colour::NAVY) } else { style };
        let style = if outline { style.outline(Colour::RED) } else { style };

        let glyph = |c: char| &glyphs.iter().find(|glyph| glyph.0 == c).unwrap_or(&glyphs[3]).1;
        let mut ink = BTreeSet::new();
        for (line, row) in text.split('\n').zip(0..) {
            let width: i32 = line.chars().map(|c| glyph(c).advance * scale).sum();
            let mut pen = at + (-(width * halves / 2), row * 11 * scale);
            for Glyph { image, offset, advance } in line.chars().map(glyph) {
                let (width, height) = (image.width() * scale, image.height() * scale);
                let pixels = (0..width * height).map(|n| Point::new(n % width, n / width));
                let inked = pixels.filter(|p| image.get((p.x / scale, p.y / scale)).is_some());
                ink.extend(inked.map(|p| pen + *offset * scale + p));
                pen.x += advance * scale;
            }
        }
        let near = |p: Point| {
            (0..9).any(|n| ink.contains(&(p + Point::new(n % 3 - 1, n / 3 - 1) * scale)))
        };
        let body = |p: Point| if outline { near(p) } else { ink.contains(&p) };
        scene.check(
            (&text, style),
            |canvas| canvas.text(&text, at, style),
            |p, old| match () {
                () if ink.contains(&p) => Some(Colour::WHITE),
                () if body(p) => Some(Colour::RED),
                () if shadow && body(p - (scale, scale)) => Some(Colour::NAVY),
                () => old,
            },
        );
    });
}

#[test]
fn the_default_font_has_all_of_latin_1_and_a_box_for_the_rest() {
    let glyph = |c: char| picture(6, 10, |canvas| canvas.text(c, (0, 0), Colour::WHITE));
    let printable = ('!'..='~').chain('¡'..='ÿ').filter(|&c| c != '\u{ad}');
    let distinct: BTreeSet<String> =
        printable.clone().chain([' ', '語']).map(|c| glyph(c).to_string()).collect();
    assert_eq!(distinct.len(), printable.count() + 2);
    assert!(Font::DEFAULT.has('ÿ') && Font::TINY.has(' ') && !Font::DEFAULT.has('語'));
    assert_eq!(glyph('語'), glyph('\u{fffd}'));
    assert_eq!(
        glyph('T'),
        art("77777. ..7... ..7... ..7... ..7... ..7... ..7... ...... ...... ......")
    );
}

#[test]
fn text_is_measured_as_it_is_drawn() {
    assert_eq!(WHITE.bounds("HELLO, WORLD", (124, 116)), Rect::new(124, 116, 72, 10));
    assert_eq!(WHITE.centred().scale(2).bounds("AB\r\nCDE", (100, 0)), Rect::new(82, 0, 36, 40));
    assert_eq!(
        WHITE.font(Font::TINY).right_aligned().bounds(-12, (0, 0)),
        Rect::new(-12, 0, 12, 6)
    );
    let width = |text: &str| WHITE.font(Font::PROPORTIONAL).bounds(text, (0, 0)).width;
    assert!(width("ill") < width("www"));
    assert_eq!(width("111"), width("888"));
    assert_eq!(WHITE.bounds("x".repeat(20_000), (0, 0)).width, 120_000);
}

#[test]
fn a_label_sits_in_the_middle_of_its_button() {
    let label =
        picture(7, 9, |canvas| canvas.text('T', Rect::new(0, 0, 7, 9).centre(), WHITE.middle()));
    assert_eq!((label.get((2, 0)), label.get((2, 1))), (None, Some(Colour::WHITE)));
    assert_eq!((label.get((2, 7)), label.get((2, 8))), (Some(Colour::WHITE), None));
    assert_eq!(WHITE.middle().bounds("A\nB", (0, 0)), Rect::new(-3, -8, 6, 20));
}

#[test]
fn a_sheet_makes_a_font() {
    let sheet = Sheet::new(&art(".1..111. .1..1.1."), (4, 2)).unwrap();
    let draw = |font: &Font| picture(10, 2, |canvas| canvas.text("ini", (0, 0), WHITE.font(font)));
    assert_eq!(draw(&Font::monospaced(&sheet, "in").unwrap()), art(".7..777..7 .7..7.7..7"));
    assert_eq!(draw(&Font::proportional(&sheet, "in").unwrap()), art("7.777.7... 7.7.7.7..."));
    let error = Font::monospaced(&sheet, "abc").unwrap_err();
    assert_eq!(error.to_string(), "the font has 3 characters, but its sheet has 2 cells");
}
