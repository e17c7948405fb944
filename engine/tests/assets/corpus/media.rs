//! Pictures, palettes, fonts and sounds.

use std::collections::BTreeSet;

use nibbit::{Colour, TagDirection, TextStyle};

use super::*;
use crate::frame;

#[test]
#[ignore = "needs the corpus folder in NIBBIT_CORPUS"]
fn png() {
    each("png", |assets, name, facts| {
        let (nearest, palette) = reduced(assets, &[name]);
        let image = nearest.image(name).unwrap();
        assert_eq!([image.width(), image.height()], [&facts["width"], &facts["height"]].map(int));
        let holes = image.pixels().filter(Option::is_none).count();
        assert_eq!(facts["transparent_pixels"], holes, "{name}");
        if int(&facts["opaque_colours"]) > 16 {
            assert_refused(assets.palette(name), name, "a palette holds 16");
            assert_refused(assets.with_palette(palette).image(name), name, "not in the palette");
            return "over 16 colours: refused, and loaded once reduced";
        }
        assert_eq!(assets.with_palette(assets.palette(name).unwrap()).image(name).unwrap(), image);
        let colours: BTreeSet<_> = image.pixels().flatten().map(|c| palette.rgb(c)).collect();
        assert_eq!(facts["opaque_colours"], colours.len(), "{name}");
        if holes == 0 && facts["index_sha256"].is_string() {
            assert_eq!(
                facts["index_sha256"],
                sha256(image.pixels().flatten().map(Colour::index)),
                "{name}"
            );
        }
        "loaded exactly"
    });
}

#[test]
#[ignore = "needs the corpus folder in NIBBIT_CORPUS"]
fn aseprite() {
    each("aseprite", |assets, name, facts| {
        let (nearest, palette) = reduced(assets, &[name]);
        let sheet = nearest.sheet(name).unwrap();
        assert_eq!(sheet.cell_size(), (int(&facts["width"]), int(&facts["height"])).into());
        assert_eq!(facts["frames"], sheet.len(), "{name}");
        assert_eq!(facts["durations_ms"], Value::from(sheet.durations()), "{name}");
        let tags = sheet.tags().iter().map(|tag| {
            let direction = match tag.direction {
                TagDirection::Forward => "forward",
                TagDirection::Reverse => "reverse",
                TagDirection::PingPong => "ping-pong",
                TagDirection::PingPongReverse => "ping-pong-reverse",
            };
            serde_json::json!({
                "name": tag.name, "from": tag.frames.start, "to": tag.frames.end - 1,
                "direction": direction, "repeat": tag.repeat,
            })
        });
        assert_eq!(facts["tags"], tags.collect::<Value>(), "{name}");
        for (number, path) in facts["reference_png"].as_object().into_iter().flatten() {
            let reference = nearest.image(&beside(name, path)).unwrap();
            let ours = frame(&sheet, number.parse().unwrap());
            assert_eq!(differing_pixels(&ours, &reference, &palette), 0, "{name} {number}");
        }
        if facts["derived_opaque_colours"].as_u64().is_some_and(|count| count > 16) {
            assert_refused(assets.palette(name), name, "a palette holds 16");
            return "over 16 colours: refused, and loaded once reduced";
        }
        assets.with_palette(assets.palette(name).unwrap()).sheet(name).unwrap();
        "loaded exactly"
    });
}

#[test]
#[ignore = "needs the corpus folder in NIBBIT_CORPUS"]
fn palettes() {
    each("palettes", |assets, name, facts| {
        let hex = |palette: Palette| {
            Colour::ALL.map(|c| palette.rgb(c)).map(|[r, g, b]| format!("{r:02x}{g:02x}{b:02x}"))
        };
        let colours: Vec<&str> = list(&facts["colours"]).iter().flat_map(Value::as_str).collect();
        match colours.len() {
            0 => {
                assert_refused(assets.palette(name), name, "no colours");
                "refused: empty"
            }
            1..=16 => {
                let filled = colours.iter().cycle().take(16);
                assert!(hex(assets.palette(name).unwrap()).iter().eq(filled), "{name}");
                "loaded exactly"
            }
            _ => {
                let distinct = BTreeSet::from_iter(&colours).len();
                assert_refused(assets.palette(name), name, &format!("it has {distinct} colours"));
                let chosen = hex(assets.reduced_palette(&[name]).unwrap());
                assert!(chosen.iter().all(|colour| colours.contains(&&**colour)), "{name}");
                "over 16 colours: refused, and loaded once reduced"
            }
        }
    });
}

#[test]
#[ignore = "needs the corpus folder in NIBBIT_CORPUS"]
fn fonts() {
    each("fonts", |assets, name, facts| {
        let font = assets.font(name).unwrap();
        let ascent = int(&facts["ascent"]);
        assert_eq!(font.line_height(), ascent + int(&facts["descent"]), "{name}");
        let (mut ours, mut expected) = (Image::new(96, 64), Image::new(96, 64));
        ours.canvas().text("AgA", (8, 8), TextStyle::new(Colour::RED).font(&font));
        let mut pen = 8;
        for glyph in ["A", "g", "A"].map(|letter| &facts[letter]) {
            let [_, height, left, up] = [0, 1, 2, 3].map(|n| int(&glyph["bbx"][n]));
            for (row, y) in list(&glyph["rows"]).iter().zip(8 + ascent - up - height..) {
                for (_, x) in row.as_str().unwrap().chars().zip(pen + left..).filter(|p| p.0 == '#')
                {
                    expected.canvas().pixel((x, y), Colour::RED);
                }
            }
            pen += int(&glyph["advance"]);
        }
        assert_eq!(ours, expected, "{name}");
        "loaded"
    });
}

#[test]
#[ignore = "needs the corpus folder in NIBBIT_CORPUS"]
fn wav() {
    each("wav", |assets, name, facts| {
        let sound = assets.sound(name).unwrap();
        let (rate, samples) = sound.samples().unwrap();
        assert_eq!(facts["rate"], rate, "{name}");
        assert_eq!(facts["frames"], samples.len(), "{name}");
        if let Some(expected) = facts["peak"].as_f64().filter(|_| facts["channels"] == 1) {
            let peak = samples.iter().map(|sample| sample.unsigned_abs()).max().unwrap();
            assert!((f64::from(peak) / 32768.0 - expected.min(1.0)).abs() < 1e-4, "{name}: {peak}");
        }
        "loaded"
    });
}
