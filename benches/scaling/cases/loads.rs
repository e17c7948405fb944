//! Jobs that a game does now and then, and that may allocate.

use nibbit::prelude::*;
use nibbit::testing::Script;
use nibbit::{Replay, Save, Text, Timeline};

use super::files::{self, assets, join, tmj, tmx, tsx};
use super::frames::{Idle, STYLE, prose};
use super::{Case, Run, run};

pub const LOADS: &[Case] = &[
    ("LDtk of N levels", 10, |n| levels("a.ldtk", files::ldtk(n, 40, 5))),
    ("LDtk of N cells", 10_000, |n| levels("a.ldtk", files::ldtk(1, n.isqrt(), 0))),
    ("LDtk of N entities", 300, |n| levels("a.ldtk", files::ldtk(1, 20, n))),
    ("TMX of N cells", 10_000, |n| levels("a.tmx", tmx(n.isqrt(), 0))),
    ("TMJ of N cells", 10_000, |n| levels("a.tmj", tmj(n.isqrt(), 0))),
    ("TMX of N polygons", 300, |n| levels("a.tmx", tmx(40, n))),
    ("TMJ of N polygons", 300, |n| levels("a.tmj", tmj(40, n))),
    ("Tiled world of N maps", 20, |n| {
        let assets = files::world(n);
        run(move || assets.world("a.world").unwrap())
    }),
    ("JSON sheet of N tagged frames", 200, json_sheet),
    ("Aseprite of N frames", 20, |n| {
        let assets = assets([("a.ase", files::aseprite(n))]);
        run(move || assets.sheet("a.ase").unwrap())
    }),
    ("BMFont of N glyphs", 2000, |n| {
        let assets = files::bmfont(n);
        run(move || assets.font("a.fnt").unwrap())
    }),
    ("WAV of N seconds", 30, |n| {
        let assets = assets([("a.wav", files::wav(n))]);
        run(move || assets.sound("a.wav").unwrap())
    }),
    ("Pages of N characters", 2000, |n| {
        let text = Text::new(prose("Mind the gap. ", n));
        run(move || text.pages((288, 30), STYLE))
    }),
    ("Pages of a word of N letters", 2000, |n| {
        let text = Text::new(prose("a", n));
        run(move || text.pages((288, 30), STYLE))
    }),
    ("Filling a save with N keys", 300, |n| run(move || save(n))),
    ("A save of N keys, to text and back", 300, |n| {
        let save = save(n);
        run(move || Save::from_text(&save.to_text()))
    }),
    ("Saving and getting a map of N cells", 1000, |n| {
        let cells = (0..n as i32).map(|n| ((n % 50, n / 50), n));
        let cells = std::collections::BTreeMap::from_iter(cells);
        run(move || {
            let mut save = Save::default();
            save.set("cells", &cells);
            save.get::<std::collections::BTreeMap<(i32, i32), i32>>("cells").unwrap()
        })
    }),
    ("Recording N ticks of four players", 3600, |n| run(move || recording(n))),
    ("A replay of N ticks, to bytes and back", 3600, |n| {
        let timeline = recording(n);
        run(move || Replay::from_bytes(&timeline.replay().to_bytes()).unwrap())
    }),
];

fn levels(name: &'static str, text: String) -> Run {
    let assets = assets([(name, text), ("tiles.tsx", tsx())]);
    run(move || assets.levels(name).unwrap())
}

fn json_sheet(frames: usize) -> Run {
    let frame = |n| {
        let (x, y) = (n % 8 * 16, n / 8 % 8 * 16);
        format!(r#""{n}": {{"frame": {{"x":{x},"y":{y},"w":16,"h":16}}, "duration": 100}}"#)
    };
    let tag = |n| format!(r#"{{"name": "{n}", "from": {}, "to": {}}}"#, n * 4, n * 4 + 3);
    let text = format!(
        r#"{{"frames": {{{}}}, "meta": {{"image": "tiles.png", "frameTags": [{}]}}}}"#,
        join(frames, ",", frame),
        join(frames / 4, ",", tag)
    );
    let assets = assets([("a.json", text)]);
    run(move || assets.sheet("a.json").unwrap())
}

fn save(keys: usize) -> Save {
    let mut save = Save::default();
    (0..keys).for_each(|key| save.set(&format!("level {key}"), (key, "gold")));
    save
}

fn recording(ticks: usize) -> Timeline<Idle> {
    let mut timeline = Timeline::new(Config::new("Idle"), 1, |_| Ok(Idle)).unwrap();
    Script::new().mash(1, ticks as u32).into_iter().for_each(|input| timeline.step(input));
    timeline
}
