//! JSON sheets from Aseprite and TexturePacker.

use nibbit::{Animation, Point, Rng, Tag, TagDirection};
use serde_json::json;

use super::*;

pub const PAGE: &str = "123.41 456.52 789.63";

/// A whole frame, a trimmed one, and one that is trimmed and rotated.
pub const PACKED: &str = r#"{"frames": {
    "walk_10.png": {"frame": {"x":0,"y":0,"w":3,"h":3}, "rotated": false, "duration": 50},
    "walk_9.png": {"frame": {"x":1,"y":2,"w":2,"h":1}, "trimmed": true,
        "spriteSourceSize": {"x":0,"y":1,"w":2,"h":1}, "sourceSize": {"w":3,"h":3}},
    "gem.png": {"frame": {"x":4,"y":0,"w":3,"h":2}, "rotated": true, "duration": 200,
        "spriteSourceSize": {"x":1,"y":0,"w":3,"h":2}, "sourceSize": {"w":4,"h":2}}},
  "meta": {"image": "packed.png", "frameTags": [
    {"name": "spin", "from": 1, "to": 5, "direction": "pingpong_reverse", "repeat": "3"},
    {"name": "not exported", "from": 3, "to": 4, "direction": "forward"}]}}"#;

const DOT: &str = r#"[{"frame": {"x":0,"y":0,"w":1,"h":1}}]"#;

fn load(text: &str) -> Result<Sheet, Error> {
    files([("a.json", &text), ("packed.png", &png(PAGE))]).sheet("a.json")
}

fn pictures(sheet: &Sheet) -> Vec<Image> {
    let own_size = |n| frame(sheet, n).crop(sheet.frame(n).bounds((0, 0)));
    (0..sheet.len()).map(own_size).collect()
}

#[test]
fn frames_are_as_they_were_before_packing() {
    let sheet = load(PACKED).unwrap();
    assert_eq!(pictures(&sheet), ["123 456 789", "... 89. ...", ".123 .456"].map(art));
    assert_eq!(sheet.cell_size(), Point::new(4, 3));
    assert_eq!(sheet.durations(), [50, 100, 200]);
    let direction = TagDirection::PingPongReverse;
    assert_eq!(sheet.tags(), [Tag { name: "spin".into(), frames: 1..3, direction, repeat: 3 }]);
}

#[test]
fn inner_padding_is_left_out() {
    let padded =
        PACKED.replace(r#""rotated": false"#, r#""spriteSourceSize": {"x":0,"y":0,"w":1,"h":1}"#);
    assert_eq!(pictures(&load(&padded).unwrap())[0], art("5"));
}

#[test]
fn uneven_frames_are_padded_as_tiles() {
    let map = nibbit::Tilemap::from_text(&load(PACKED).unwrap(), "abc", "ac").unwrap();
    let mut image = Image::new(8, 3);
    image.canvas().tilemap(&map);
    assert_eq!(image, art("123..123 456..456 789....."));
}

#[test]
fn frames_are_found_by_name_and_play_in_order_of_number() {
    let sheet = load(PACKED).unwrap();
    assert_eq!(sheet.names(), ["walk_10.png", "walk_9.png", "gem.png"]);
    assert_eq!(["gem.png", "gem", "walk_9"].map(|name| sheet.find(name).unwrap()), [2, 2, 1]);
    assert_error(sheet.find("walk"), &["no frame \"walk\"", "walk_10.png"]);
    assert_eq!(sheet.animation("walk", 20).unwrap(), Animation::timed([(1, 2), (0, 1)]));
    assert_error(sheet.animation("wal", 20), &["no tag \"wal\"", "spin", "whole_animation"]);
}

#[test]
fn any_packing_of_random_frames_gives_them_back() {
    let mut rng = Rng::new(4);
    for _ in 0..40 {
        let (mut page, mut entries, mut originals) = (Image::new(40, 9), Vec::new(), Vec::new());
        for x in [1, 10, 20, 30] {
            let [w, h, left, top, y] = [1..7, 1..7, 0..3, 0..3, 0..3].map(|it| rng.range(it));
            let (kept, rotated) = (Image::from_fn(w, h, |_| rng.colour()), rng.range(0..2) == 1);
            let turned = Image::from_fn(h, w, |at| kept.get((at.y, h - 1 - at.x)));
            page.canvas().sprite(if rotated { &turned } else { &kept }, (x, y));
            originals.push(Image::from_fn(8, 8, |at| kept.get((at.x - left, at.y - top))));
            entries.push(json!({
                "filename": "a", "frame": {"x": x, "y": y, "w": w, "h": h}, "rotated": rotated,
                "spriteSourceSize": {"x": left, "y": top}, "sourceSize": {"w": 8, "h": 8},
            }));
        }
        let text = json!({ "frames": entries }).to_string();
        let sheet = files([("a.json", &text), ("a.png", &png(&page.to_string()))]).sheet("a.json");
        assert_eq!(pictures(&sheet.unwrap()), originals);
    }
}

#[test]
fn the_file_may_be_saved_in_any_way() {
    let expected = pictures(&load(PACKED).unwrap());
    for text in [
        format!("\u{feff}\n{}", PACKED.replace('\n', "\r\n")),
        PACKED.replace("\"w\":3", "\"w\":3.0").replace("\"x\":4", "\"x\":\"4\""),
        PACKED.replace("\"packed.png", r#""C:\\Users\\me\\art\\Packed.PNG"#),
        PACKED.replace("\"packed.png", "\"../export/packed.png"),
    ] {
        assert_eq!(pictures(&load(&text).unwrap()), expected, "{text}");
    }
}

#[test]
fn a_sheet_may_have_several_pictures() {
    let page = |name: &str| format!(r#"{{"image": "{name}", "frames": {DOT}}}"#);
    let text = format!(r#"{{"textures": [{}, {}]}}"#, page("b.png"), page("c.png"));
    let assets = files([("s/a.json", &text), ("s/b.png", &png("87")), ("s/c.png", &png("1"))]);
    let sheet = assets.sheet("s/a.json").unwrap();
    assert_eq!((pictures(&sheet), sheet.durations()), (vec![art("8"), art("1")], &[][..]));
    assert_eq!(assets.image("s/a.json").unwrap(), art("8"));
    let palette = assets.palette("s/a.json").unwrap();
    assert_eq!(
        pictures(&assets.with_palette(palette).sheet("s/a.json").unwrap()),
        ["0", "1"].map(art)
    );
}

#[test]
fn a_fault_is_named() {
    let with = |from: &str, to: &str| load(&PACKED.replace(from, to));
    assert_error(with("packed.png", "lost.png"), &["a.json: lost.png", "no such file"]);
    assert_error(with("\"x\":4", "\"x\":5"), &["gem.png", "2x3 at (5, 0)", "packed.png (6x3)"]);
    assert_error(with("\"x\":4", "\"x\":4.5"), &["\"4.5\"", "line 5"]);
    assert_error(with("\"w\":4", "\"w\":40000"), &["gem.png", "too large"]);
    assert_error(with("pingpong_reverse", "sideways"), &["spin", "sideways", "pingpong"]);
    assert_error(with("\"to\": 5", "\"to\": 0"), &["spin", "frame 1 to frame 0"]);
    assert_error(load(&PACKED[..200]), &["a.json", "damaged"]);
    assert_error(load(r#"{"layers": []}"#), &["no frames", "TexturePacker"]);
    assert_error(load(&format!("// Hero\n{PACKED}")), &["line 1"]);
    let xml = files([("a.xml", &"<TextureAtlas imagePath='a.png'/>")]);
    assert_error(xml.sheet("a.xml"), &["XML sheets", "JSON"]);

    let huge = r#"{"frame": {"x":0,"y":0,"w":1,"h":1}, "sourceSize": {"w":8192,"h":8192}}"#;
    let text = format!(r#"{{"frames": [{huge}, {huge}], "meta": {{"image": "packed.png"}}}}"#);
    assert_error(load(&text), &["134217728 pixels", "limit"]);
}
