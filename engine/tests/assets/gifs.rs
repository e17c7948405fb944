//! GIF pictures and animations.

use gif::DisposalMethod::{self, Background, Keep, Previous};

use super::*;

/// The transparent index of every frame here.
const CLEAR: u8 = 15;

/// A frame's picture, its position, what happens to it afterwards, and its hundredths of a second.
type Patch<'a> = (&'a str, (u16, u16), DisposalMethod, u16);

fn patch((rows, (left, top), dispose, delay): Patch) -> gif::Frame<'static> {
    let image = art(rows);
    let buffer = image.pixels().map(|pixel| pixel.map_or(CLEAR, Colour::index)).collect();
    let (width, height) = (image.width() as u16, image.height() as u16);
    let transparent = Some(CLEAR);
    gif::Frame {
        left,
        top,
        width,
        height,
        dispose,
        delay,
        transparent,
        buffer,
        ..Default::default()
    }
}

fn file((width, height): (u16, u16), frames: &[gif::Frame]) -> Vec<u8> {
    let table = Colour::ALL.map(|slot| Palette::DEFAULT.rgb(slot));
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, table.as_flattened()).unwrap();
    frames.iter().for_each(|frame| encoder.write_frame(frame).unwrap());
    encoder.into_inner().unwrap()
}

pub fn sample() -> Vec<u8> {
    let patches = [
        ("12. 345", (0, 0), Keep, 5),
        ("8.", (1, 1), Previous, 0),
        ("99 99", (2, 1), Background, 30),
        ("a", (0, 0), Background, 2),
        ("b", (9, 9), Keep, 1),
    ];
    file((3, 2), &patches.map(patch))
}

#[test]
fn frames_are_painted_over_what_the_earlier_ones_left() {
    let assets = files([("a.gif", &sample())]);
    let sheet = assets.sheet("a.gif").unwrap();
    let expected = ["12. 345", "12. 385", "12. 349", "a2. 34.", ".2. 34."];
    assert_eq!(Vec::from_iter((0..sheet.len()).map(|n| frame(&sheet, n))), expected.map(art));
    assert_eq!(sheet.durations(), [50, 100, 300, 20, 100]);
    assert_eq!(sheet.whole_animation(100).duration(), 57);
    assert_eq!(assets.image("a.gif").unwrap(), art(expected[0]));
    assert_eq!(assets.palette("a.gif").unwrap(), Palette::DEFAULT);
}

#[test]
fn a_frame_may_be_interlaced_and_have_a_table_of_its_own() {
    let palette =
        Some([8, 9, 10].map(|slot| Palette::DEFAULT.rgb(Colour::wrapping(slot))).concat());
    let own = gif::Frame { palette, interlaced: true, ..patch(("0 2 1", (0, 0), Keep, 0)) };
    assert_eq!(files([("a.gif", &file((1, 3), &[own]))]).image("a.gif").unwrap(), art("8 9 a"));
}

#[test]
fn a_truncated_file_is_damaged() {
    let whole = sample();
    for length in 4..whole.len() {
        assert_error(files([("a.gif", &&whole[..length])]).sheet("a.gif"), &["a.gif", "damaged"]);
    }
}

#[test]
fn a_long_film_is_refused_as_a_sheet_but_gives_its_first_frame() {
    let dots = vec![patch(("8", (0, 0), Keep, 0)); 20_000];
    let assets =
        files([("a.gif", &file((64, 64), &dots)), ("b.gif", &file((5000, 5000), &dots[..1]))]);
    assert_error(assets.sheet("a.gif"), &["a.gif", "81920000 pixels", "limit"]);
    assert_eq!(assets.image("a.gif").unwrap().get((0, 0)), Some(Colour::RED));
    assert_error(assets.image("b.gif"), &["b.gif", "25000000 pixels", "limit"]);
}
