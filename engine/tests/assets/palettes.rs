//! Palette files, and the palettes of pictures.

use super::*;

const TWO: [u32; 2] = [0xff004d, 0x102030];

fn load(name: &str, bytes: impl AsRef<[u8]>) -> Result<Palette, Error> {
    files([(name, &bytes)]).palette(name)
}

fn repeated(colours: &[u32]) -> Palette {
    Palette::from_hex(std::array::from_fn(|slot| colours[slot % colours.len()]))
}

#[test]
fn every_format_loads_as_any_editor_saves_it() {
    for (name, text) in [
        ("a.hex", "ff004d\n102030\n"),
        ("a.HEX", "# Two\n#FF004D80\n\n  102030ff  "),
        ("a.txt", ";paint.net Palette File\nFFff004d\n80102030 ; navy\n"),
        ("a.gpl", "GIMP Palette\nName: 1 2 3\nColumns: 4\n#\n255   0  77\tRed\n 16 32 48 Navy 2\n"),
        ("a.gpl", "GIMP Palette\nChannels: RGBA\n255 0 77 255 Red\n16 32 48 255 Navy"),
        ("a.pal", "JASC-PAL\n0100\n2\n255 0 77\n16 32 48\n"),
    ] {
        let marked = format!("\u{feff}{text}");
        for text in [text, &marked, &text.replace('\n', "\r\n"), &text.replace('\n', "\r")] {
            assert_eq!(load(name, text).unwrap(), repeated(&TWO), "{text:?}");
        }
    }
    let riff = b"RIFF\0\0\0\0PAL data\x0c\0\0\0\0\x03\x02\0\xff\0\x4d\0\x10\x20\x30\0";
    assert_eq!(load("a.pal", riff).unwrap(), repeated(&TWO));
    assert_eq!(
        load("a.gpl", b"GIMP Palette\n# caf\xe9\n255 0 77\n16 32 48").unwrap(),
        repeated(&TWO)
    );
}

#[test]
fn padding_is_dropped_and_real_colours_are_not() {
    let sixteen: [u32; 16] = std::array::from_fn(|slot| slot as u32 * 1000);
    let lines: String = sixteen.iter().map(|colour| format!("ff{colour:06x}\n")).collect();
    assert_eq!(
        load("a.txt", lines.clone() + &"FFFFFFFF\n".repeat(80)).unwrap(),
        repeated(&sixteen)
    );
    assert_eq!(load("a.txt", lines.repeat(3)).unwrap(), repeated(&sixteen));
    assert_error(load("a.txt", lines + "FFFFFFFF"), &["a.txt", "17 colours"]);
    let short = "FFff004d\nFF102030\n".to_owned() + &"FFFFFFFF\n".repeat(94);
    assert_eq!(load("a.txt", short).unwrap(), repeated(&[&TWO[..], &[0xffffff; 14]].concat()));
}

#[test]
fn a_slot_for_transparency_is_not_a_seventeenth_colour() {
    let lines = |line: fn(u32) -> String| (1..=16).map(line).collect::<String>();
    let decimal = lines(|blue| format!("0 0 {blue} 255\n"));
    for (name, text) in [
        ("a.gpl", format!("GIMP Palette\nChannels: RGBA\n0 0 0 0 Clear\n{decimal}")),
        ("a.pal", format!("JASC-PAL\n0100\n17\n0 0 0 0\n{decimal}")),
        ("a.txt", "00ffffff\n".to_owned() + &lines(|blue| format!("ff{blue:06x}\n"))),
        ("a.hex", "#ffffff00\n".to_owned() + &lines(|blue| format!("#{blue:06x}\n"))),
    ] {
        assert_eq!(load(name, text).unwrap(), repeated(&Vec::from_iter(1..=16)), "{name}");
    }
    assert_error(load("a.gpl", format!("GIMP Palette\n0 0 0 0\n{decimal}")), &["17 colours"]);
}

#[test]
fn a_bad_line_is_named() {
    assert_error(load("a.hex", "ff004d\n\n#10203"), &["a.hex", "line 3", "#10203"]);
    assert_error(load("a.hex", "ff004d 102030"), &["line 1"]);
    assert_error(load("a.gpl", "GIMP Palette\n1 2 300"), &["line 2", "0 to 255"]);
    assert_error(load("a.pal", "JASC-PAL\n0100\n3\n1 2 3"), &["declares 3", "has 1"]);
    assert_error(load("a.hex", b"\xff\xfef\0f\0"), &["UTF-8"]);
    assert_error(load("a.hex", ""), &["a.hex", "no colours"]);
}

#[test]
fn pictures_give_their_opaque_colours_in_reading_order() {
    let assets = files([("a.png", &png(".8 18")), ("b.png", &png("71"))]);
    assert_eq!(assets.palette("a.png").unwrap(), repeated(&[0xff004d, 0x1d2b53]));
    let shared = assets.shared_palette(&["a.png", "b.png"]).unwrap();
    assert_eq!(shared, repeated(&[0xff004d, 0x1d2b53, 0xfff1e8]));
}

#[test]
fn a_map_gives_the_colours_of_all_its_pictures_as_it_shows_them() {
    let layers = "<imagelayer><image source='a.png' trans='1d2b53'/></imagelayer>
        <imagelayer tintcolor='#ff0000'><image source='b.png'/></imagelayer>";
    let map = tiled::tmx("width='1' height='1'", layers);
    let assets = files([("a.tmx", &map), ("a.png", &png("81")), ("b.png", &png("c"))]);
    let palette = assets.palette("a.tmx").unwrap();
    assert_eq!(palette, repeated(&[0xff004d, 0x290000]));
    assert!(assets.with_palette(palette).map("a.tmx").is_ok());
}

#[test]
fn punctuation_and_names_may_follow_a_colour() {
    for first in
        ["#ff004d,", "#ff004d: red", "#ff004d\u{a0}", "\u{a0}#ff004d;", "ff004d ; was #ff0000"]
    {
        for name in ["a.hex", "a.txt"] {
            assert_eq!(load(name, format!("{first}\n#102030")).unwrap(), repeated(&TWO), "{first}");
        }
    }
}

#[test]
fn a_mistyped_colour_is_never_taken_for_a_comment() {
    let slips = "#b13e5O|#O13e53 red|#fffffg|#gggggg|#OOOOOO black|#f00 red|#b1 3e 53|#b13e53red|\
        # b13e53|##b13e53|#b13e53,#ffffff|#b13e53;#ffffff|#b13e53 red #ffffff|#177,62,83|#b13е53";
    for slip in slips.split('|') {
        for name in ["a.hex", "a.txt"] {
            assert_error(load(name, format!("#ff004d\n{slip}\n#102030")), &["line 2", slip, "`;`"]);
        }
    }
    assert_error(load("a.gpl", "GIMP Palette\n#b13e53\n1 2 3"), &["line 2", "255 0 77"]);
    assert_error(load("a.pal", "JASC-PAL\n0100\n2\n#b13e53\n1 2 3"), &["line 4", "255 0 77"]);
}

#[test]
fn comments_are_skipped() {
    let comments = "#|# 16 colours|# faded reds|#Palette Name: Two|#Colors: 2|#comment|#PICO-8|\
        #Sweetie16|#-----|## Greens ##|#Based on a photo|; b13e53|// #b13e53";
    for comment in comments.split('|') {
        let text = format!("#ff004d\n{comment}\n#102030");
        assert_eq!(load("a.hex", text).unwrap(), repeated(&TWO), "{comment}");
    }
    assert_eq!(load("a.hex", "#greens\nff004d\n102030").unwrap(), repeated(&TWO));
    let gimp = "GIMP Palette\n#Colors: 2\n255 0 77\n#1 2 3\n# b13e53\n16 32 48";
    assert_eq!(load("a.gpl", gimp).unwrap(), repeated(&TWO));
}

fn sepia_ramp() -> Vec<u8> {
    rgba_png(64, &Vec::from_iter((0..64).map(|n| [60 + n * 2, 40 + n * 2, 20 + n * 2, 255])))
}

#[test]
fn a_reduced_palette_has_its_darkest_colour_for_black_and_its_lightest_for_white() {
    let palette = files([("a.png", &sepia_ramp())]).reduced_palette(&["a.png"]).unwrap();
    let colours = Colour::ALL.map(|slot| palette.rgb(slot));
    assert_eq!(Some(&palette.rgb(Colour::BLACK)), colours.iter().min());
    assert_eq!(Some(&palette.rgb(Colour::WHITE)), colours.iter().max());

    let few = files([("a.png", &png("871"))]);
    assert_eq!(few.reduced_palette(&["a.png"]).unwrap(), few.palette("a.png").unwrap());
}

#[test]
fn pinned_colours_keep_their_slots() {
    let all = png("0123456789abcdef");
    let assets = files([("a.png", &sepia_ramp()), ("b.png", &png("1c")), ("c.png", &all)]);
    let assets = assets.pin(Colour::WHITE, [255; 3]).pin(Colour::NAVY, [0, 255, 0]);
    let reduced = assets.reduced_palette(&["a.png"]).unwrap();
    let exact = assets.palette("b.png").unwrap();
    for palette in [reduced, exact] {
        assert_eq!(
            [Colour::WHITE, Colour::NAVY].map(|it| palette.rgb(it)),
            [[255; 3], [0, 255, 0]]
        );
    }
    assert!(Colour::ALL.iter().all(|&slot| reduced.nearest(reduced.rgb(slot)) == slot));
    assert!(assets.with_palette(exact).image("b.png").is_ok());
    assert_error(assets.palette("c.png"), &["18 colours with the pins", "reduced_palette"]);
}

#[test]
fn a_folder_stands_for_its_pictures() {
    let assets = files([
        ("Art/a.png", &png("8")),
        ("Art/more/b.png", &png("1")),
        ("Art/notes.txt", &"none"),
        ("Artist.png", &png("7")),
        ("cover.png", &sepia_ramp()),
    ]);
    assert_eq!(assets.palette("art/").unwrap(), repeated(&[0xff004d, 0x1d2b53]));
    assert_eq!(assets.palette("./").unwrap(), repeated(&[0xff004d, 0x1d2b53, 0xfff1e8]));
    assert_error(assets.palette("sound/"), &["sound/", "no pictures"]);
    assert_error(assets.palette("../"), &["outside"]);
}

#[test]
fn the_colour_key_is_transparent_and_is_not_counted() {
    let map =
        tiled::tmx("width='1' height='1'", "<imagelayer><image source='a.png'/></imagelayer>");
    let picture = rgba_png(2, &[[255, 0, 255, 255], rgba(Some(Colour::RED))]);
    let assets = files([("a.png", &picture), ("a.tmx", &map)]).with_colour_key([255, 0, 255]);
    assert_eq!(assets.image("a.png").unwrap(), art(".8"));
    assert_eq!(assets.dithered().image("a.png").unwrap(), art(".8"));
    assert_eq!(draw(&assets.map("a.tmx").unwrap(), (0, 0, 2, 1)), art(".8"));
    for name in ["a.png", "a.tmx"] {
        assert_eq!(assets.palette(name).unwrap(), repeated(&[0xff004d]));
    }
}
