//! Captures are decoded again, and compared with what went in.

use super::*;
use crate::{Image, Rng};

/// Each frame of a GIF as a viewer shows it, with its delay.
fn view(file: &[u8]) -> Vec<(Vec<[u8; 3]>, u16)> {
    let mut decoder = ::gif::DecodeOptions::new().read_info(file).unwrap();
    let width = usize::from(decoder.width());
    let mut shown = vec![[0; 3]; width * usize::from(decoder.height())];
    let mut frames = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let table = frame.palette.as_ref().unwrap().as_chunks::<3>().0;
        for (y, row) in frame.buffer.chunks(frame.width.into()).enumerate() {
            let start = (usize::from(frame.top) + y) * width + usize::from(frame.left);
            for (x, &index) in row.iter().enumerate().filter(|&(_, &index)| index != CLEAR) {
                shown[start + x] = table[usize::from(index)];
            }
        }
        frames.push((shown.clone(), frame.delay));
    }
    frames
}

fn rgb(image: &Image, palette: &Palette, scale: i32) -> Vec<[u8; 3]> {
    let at = |n| (n % (WIDTH * scale) / scale, n / (WIDTH * scale) / scale);
    (0..WIDTH * HEIGHT * scale * scale).map(|n| palette.rgb(image.get(at(n)).unwrap())).collect()
}

/// A screen that differs on each tick.
fn screen(tick: u32) -> Image {
    let mut image = Image::new(WIDTH, HEIGHT);
    let mut canvas = image.canvas();
    canvas.clear(Colour::NAVY);
    canvas.fill_rect((tick as i32 % 300, tick as i32 / 300, 3, 3), Colour::RED);
    image
}

#[test]
fn a_gif_lasts_as_long_as_its_ticks_with_no_delay_under_two() {
    for (fps, ticks, hundredths) in [(60, 120, 200), (30, 30, 100), (240, 98, 41), (7, 7, 100)] {
        let mut gif = Gif::new(1);
        (0..ticks).for_each(|tick| gif.push_pixels(screen(tick).bytes(), &Palette::DEFAULT, fps));
        let delays: Vec<_> = view(&gif.finish()).into_iter().map(|(_, delay)| delay).collect();
        assert_eq!(delays.iter().sum::<u16>(), hundredths, "{fps} a second");
        assert!(delays.iter().all(|&delay| delay >= 2), "{delays:?}");
    }
}

#[test]
fn a_gif_shows_each_picture_and_palette() {
    for scale in [1, 3] {
        let (mut rng, mut image, mut gif) = (Rng::new(1), screen(0), Gif::new(scale as u32));
        let (mut expected, mut file) = (Vec::new(), Vec::new());
        for tick in 0..8 {
            let rect = (rng.range(-5..300), rng.range(-5..230), rng.range(9..400), 9);
            image.canvas().fill_rect(rect, Colour::wrapping(tick + 2));
            let palette = if tick / 2 == 2 { Palette::CGA } else { Palette::DEFAULT };
            gif.push_pixels(image.bytes(), &palette, 25);
            expected.push((rgb(&image, &palette, scale), 4));
            file.extend(gif.drain());
        }
        file.extend(gif.finish());
        assert!(view(&file) == expected);
    }
}

#[test]
fn a_still_or_empty_run_is_a_valid_gif() {
    let (mut gif, still) = (Gif::new(1), screen(0));
    (0..1000).for_each(|_| gif.push_pixels(still.bytes(), &Palette::DEFAULT, 1));
    assert!(view(&gif.finish()).iter().map(|frame| frame.1).eq([60_000, 40_000]));
    assert_eq!(view(&Gif::new(0).finish()).len(), 1);
}

#[test]
fn the_history_is_the_last_ten_seconds() {
    let mut history = History::new(10);
    let palette = |tick| if tick == 140 { Palette::CGA } else { Palette::DEFAULT };
    (0..150).for_each(|tick| history.push(&screen(tick), &palette(tick), 1));
    history.push(&screen(149), &Palette::DEFAULT, 3);
    let frames = view(&history.clip().into_gif());
    let expected =
        |tick| (rgb(&screen(tick), &palette(tick), 1), if tick == 149 { 40 } else { 10 });
    assert!(frames.into_iter().eq((53..150).map(expected)));
    assert_eq!(history.capacity(), 1 << 19);
}

#[test]
fn a_png_keeps_slots_and_transparency() {
    let file = Image::from_hex("0f.\n.81").unwrap().to_png(&Palette::CGA).unwrap();
    let mut reader = ::png::Decoder::new(std::io::Cursor::new(file)).read_info().unwrap();
    let mut indices = [0; 6];
    reader.next_frame(&mut indices).unwrap();
    assert_eq!(indices, [0, 15, 16, 16, 8, 1]);
    assert_eq!(reader.info().palette.as_deref().unwrap()[3..6], Palette::CGA.rgb(Colour::NAVY));
    assert_eq!(reader.info().trns.as_deref().unwrap()[15..], [255, 0]);
    assert!(Image::new(0, 4).to_png(&Palette::CGA).is_err());
}
