//! PNG files, and the matching of their colours.

use nibbit::Rng;
use png::{BitDepth, ColorType};

use super::*;

fn encode(
    width: u32,
    kind: (ColorType, BitDepth),
    table: &[u8],
    key: &[u8],
    row: &[u8],
) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, 1);
    encoder.set_color(kind.0);
    encoder.set_depth(kind.1);
    if !table.is_empty() {
        encoder.set_palette(table);
    }
    if !key.is_empty() {
        encoder.set_trns(key);
    }
    encoder.write_header().unwrap().write_image_data(row).unwrap();
    file
}

#[test]
fn any_picture_in_the_palette_comes_back_as_it_was() {
    let mut rng = Rng::new(1);
    for width in 1..100 {
        let image = Image::from_fn(width, 3, |_| rng.chance(0.8).then(|| rng.colour()));
        assert_eq!(files([("a.png", &png(&image.to_string()))]).image("a.png").unwrap(), image);

        let row = Image::from_fn(width, 1, |_| rng.colour());
        let samples: Vec<u8> =
            row.pixels().flatten().flat_map(|colour| Palette::DEFAULT.rgb(colour)).collect();
        let file = encode(width as u32, (ColorType::Rgb, BitDepth::Eight), &[], &[], &samples);
        assert_eq!(files([("a.png", &file)]).image("a.png").unwrap(), row);
    }
}

#[test]
fn every_colour_type_and_depth_loads() {
    use BitDepth::{Eight, Four, One, Sixteen, Two};
    use ColorType::{Grayscale, GrayscaleAlpha, Indexed, Rgb, Rgba};
    let table: &[u8] = &[0, 0, 0, 255, 255, 255, 9, 9, 9];
    let cases: [(_, &[u8], &[u8], &str); 12] = [
        ((Grayscale, One), &[], &[0b0100_0000], "0f0"),
        ((Grayscale, Two), &[0, 2], &[0b0011_1000], "0f."),
        ((Grayscale, Four), &[0, 5], &[0x0f, 0x50], "0f."),
        ((Grayscale, Eight), &[0, 9], &[0, 255, 9], "0f."),
        ((Grayscale, Sixteen), &[0, 1], &[0, 0, 255, 7, 0, 1], "0f."),
        ((GrayscaleAlpha, Eight), &[], &[0, 128, 255, 255, 9, 127], "0f."),
        ((Indexed, Two), &[255, 255, 0], &[0b0001_1000], "0f."),
        ((Indexed, Four), &[255, 128, 127], &[0x01, 0x20], "0f."),
        ((Indexed, Eight), &[0], &[1, 0, 1], "f.f"),
        ((Rgb, Eight), &[0, 1, 0, 2, 0, 3], &[0, 0, 0, 255, 255, 255, 1, 2, 3], "0f."),
        ((Rgb, Sixteen), &[], &[255; 18], "fff"),
        ((Rgba, Eight), &[], &[0, 0, 0, 128, 255, 255, 255, 255, 1, 2, 3, 127], "0f."),
    ];
    for (kind, key, row, expected) in cases {
        let file = encode(3, kind, if kind.0 == Indexed { table } else { &[] }, key, row);
        let image = files([("a.png", &file)]).with_palette(Palette::CGA).image("a.png");
        assert_eq!(image.unwrap(), art(expected), "{kind:?}");
    }
}

#[test]
fn packed_rows_of_any_width_are_unpacked() {
    let mut rng = Rng::new(4);
    let table: Vec<[u8; 3]> =
        (0..256).map(|n| Palette::DEFAULT.rgb(Colour::wrapping(n * 7))).collect();
    for depth in [BitDepth::One, BitDepth::Two, BitDepth::Four, BitDepth::Eight] {
        for width in (1..200).step_by(9) {
            let bits = depth as usize;
            let row: Vec<u8> = (0..(width * bits).div_ceil(8)).map(|_| rng.bits() as u8).collect();
            let index = |x: usize| row[x * bits / 8] << (x * bits % 8) >> (8 - bits);
            let expected = Image::from_fn(width as i32, 1, |at| {
                Colour::wrapping(u32::from(index(at.x as usize)) * 7)
            });
            let file =
                encode(width as u32, (ColorType::Indexed, depth), table.as_flattened(), &[], &row);
            assert_eq!(files([("a.png", &file)]).image("a.png").unwrap(), expected);
        }
    }
}

#[test]
fn an_indexed_picture_keeps_its_indices_where_slots_share_a_colour() {
    let table = [0, 0, 0, 9, 9, 9, 0, 0, 0];
    let assets = files([(
        "a.png",
        &encode(3, (ColorType::Indexed, BitDepth::Eight), &table, &[], &[2, 1, 0]),
    )]);
    let assets = assets.with_palette(assets.palette("a.png").unwrap());
    assert_eq!(assets.image("a.png").unwrap(), art("210"));
}

#[test]
fn an_index_past_the_table_is_damage() {
    let assets = files([(
        "a.png",
        &encode(2, (ColorType::Indexed, BitDepth::Eight), &[0; 3], &[], &[0, 5]),
    )]);
    assert_error(assets.nearest().image("a.png"), &["a.png", "damaged", "index 5"]);
}

#[test]
fn a_stray_colour_is_named_with_its_remedies() {
    let pixels = [rgba(None), rgba(None), rgba(Some(Colour::BLUE)), [255, 1, 77, 255]];
    let assets = files([("art/hero.png", &rgba_png(2, &pixels))]);
    let remedies = [r#"assets.palette("art/hero.png")"#, "assets.nearest()", "assets.dithered()"];
    assert_error(assets.image("art/hero.png"), &["art/hero.png: ", "(1, 1)", "#ff014d"]);
    assert_error(assets.sheet("art/hero.png"), &remedies);
    assert_eq!(assets.nearest().image("art/hero.png").unwrap(), art(".. c8"));
    assert_eq!(assets.dithered().image("art/hero.png").unwrap(), art(".. c8"));
}

#[test]
fn a_dithered_ramp_gets_steadily_lighter() {
    let ramp: Vec<[u8; 4]> = (0..4 * 256).map(|n| [n as u8, n as u8, n as u8, 255]).collect();
    let assets = files([("a.png", &rgba_png(256, &ramp)), ("a.hex", &"000000\nffffff")]);
    let image =
        assets.with_palette(assets.palette("a.hex").unwrap()).dithered().image("a.png").unwrap();
    let white =
        |n: i32| image.crop((n * 32, 0, 32, 4)).pixels().filter(|&c| c == Colour::new(1)).count();
    let counts: Vec<usize> = (0..8).map(white).collect();
    assert!(counts.is_sorted_by(|a, b| a < b) && counts[0] < 32 && counts[7] > 112, "{counts:?}");
}

#[test]
fn reduction_keeps_each_family_of_colours() {
    let mut rng = Rng::new(2);
    let clean =
        Image::from_fn(64, 64, |at| Colour::wrapping(if at.y == 0 { at.x as u32 } else { 12 }));
    let mut smudge =
        |[r, g, b, a]: [u8; 4]| [r ^ rng.range(0..4), g ^ rng.range(0..4), b ^ rng.range(0..4), a];
    let smudged: Vec<[u8; 4]> = clean.pixels().map(rgba).map(&mut smudge).collect();
    let assets = files([("a.png", &rgba_png(64, &smudged))]);
    assert_error(assets.palette("a.png"), &["a.png", "a palette holds 16", "reduced_palette"]);

    let palette = assets.reduced_palette(&["a.png"]).unwrap();
    let image = assets.with_palette(palette).nearest().image("a.png").unwrap();
    for (ours, original) in image.pixels().flatten().zip(clean.pixels().map(rgba)) {
        assert!(palette.rgb(ours).iter().zip(original).all(|(a, b)| a.abs_diff(b) < 4));
    }
}

#[test]
fn other_kinds_of_file_are_named() {
    let assets =
        files([("a.png", b"\xff\xd8\xff"), ("b.png", b""), ("c.png", &"version https://git-lfs")]);
    assert_error(assets.image("a.png"), &["a.png", "JPEG"]);
    assert_error(assets.image("b.png"), &["b.png", "empty"]);
    assert_error(assets.image("c.png"), &["c.png", "git lfs pull"]);
}

#[test]
fn a_row_that_repeats_keeps_its_colours_and_moves_on_in_a_pattern() {
    let rows = "12. 12. 12. 345 345 12.";
    assert_eq!(files([("a.png", &png(rows))]).image("a.png").unwrap(), art(rows));
    let grey = files([("a.png", &rgba_png(4, &[[99, 99, 99, 255]; 8]))]);
    let two = Palette::from_hex(std::array::from_fn(|slot| 0xffffff * (slot as u32 % 2)));
    assert_eq!(grey.with_palette(two).dithered().image("a.png").unwrap(), art("1010 0101"));
}
