//! Damaged, oversized and circular files are refused: no panic, no hang, and bounded memory.
//!
//! `NIBBIT_FUZZ=rounds` sets how many damaged copies of each file are tried.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::{env, fs};

use nibbit::{Body, Rng, TextStyle, TileFlags};

use super::*;
use crate::tiled::{TEMPLATE, TILES, TMJ, TMX, TSX, encodings, folder, layer, tmx};

const EXTREMES: [&str; 16] = [
    "0",
    "1",
    "-1",
    "3",
    "255",
    "4096",
    "16384",
    "65535",
    "268435455",
    "2147483647",
    "-2147483648",
    "4294967295",
    "1e30",
    "-1e30",
    "0.001",
    "null",
];

fn damage(bytes: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    let is_text = str::from_utf8(&bytes).is_ok();
    for _ in 0..rng.range(1..5) {
        let mut place = || rng.range(0..=bytes.len() as u32) as usize;
        let (at, other) = (place(), place());
        let span = at..bytes.len().min(at + rng.range(1..40_u32) as usize);
        match rng.range(0..if is_text { 16 } else { 12 }) {
            0 => bytes.truncate(at),
            1 => drop(bytes.drain(span)),
            2 => drop(bytes.splice(other..other, bytes[span].to_vec())),
            // Text that still parses reaches further, so mostly its numbers are changed.
            4.. if is_text => {
                let start = at + bytes[at..].iter().take_while(|c| !c.is_ascii_digit()).count();
                let end = start + bytes[start..].iter().take_while(|c| c.is_ascii_digit()).count();
                bytes.splice(start..end, rng.pick(&EXTREMES).unwrap().bytes());
            }
            4..7 => {
                let fill = *rng.pick(&[0, 1, 0x7f, 0x80, 0xff]).unwrap();
                bytes[span]
                    .iter_mut()
                    .take(rng.range(1..5_u32) as usize)
                    .for_each(|byte| *byte = fill);
            }
            _ => bytes[span].iter_mut().take(1).for_each(|byte| *byte ^= 1 << rng.range(0..8)),
        }
    }
    bytes
}

/// Loads a file, and uses what comes of it.
fn exercise(assets: &Assets, name: &str) -> Result<(), Error> {
    let mut screen = Image::new(40, 30);
    match name.rsplit('.').next().unwrap() {
        "png" | "aseprite" | "gif" | "sheet" => {
            let sheet = assets.sheet(name)?;
            for tag in sheet.tags() {
                screen
                    .canvas()
                    .sprite(sheet.frame(sheet.animation(&tag.name, 30)?.frame(9)), (0, 0));
            }
        }
        "bdf" | "ttf" | "fnt" => screen.canvas().text(
            "jAg🙂\n?HIJж",
            (0, 0),
            TextStyle::new(Colour::RED).font(&assets.font(name)?),
        ),
        "wav" | "ogg" | "mp3" | "mod" | "xm" | "s3m" | "it" => {
            songs::heard(&assets.sound(name)?, 0.04);
        }
        "tmx" | "tmj" | "json" | "ldtk" => {
            for mut map in assets.levels(name)? {
                map.add_flags("near", TileFlags::SOLID);
                for at in [0, -9, i32::MIN, i32::MAX - 20] {
                    screen.canvas().at_tick(u32::MAX).camera((at, at)).map(&map);
                    map.touches((at, at, 30, 30), TileFlags::SOLID);
                    Body::new((at / 8, at / 8, 3, 3)).slide((20.0, 20.0), &map);
                }
            }
        }
        _ => drop(assets.reduced_palette(&[name])?),
    }
    Ok(())
}

/// Loads `name` with one damaged copy after another in the place of `victim`.
fn fuzz(dir: &Path, victim: &str, name: &str, rounds: u32) {
    let rounds = env::var("NIBBIT_FUZZ").map_or(rounds, |rounds| rounds.parse().unwrap());
    let (assets, path) = (Assets::from_dir(dir).nearest(), dir.join(victim));
    let whole = fs::read(&path).unwrap();
    for seed in 0..rounds {
        fs::remove_file(&path).unwrap();
        fs::write(&path, damage(&whole, &mut Rng::new(seed.into()))).unwrap();
        let result = catch_unwind(AssertUnwindSafe(|| exercise(&assets, name)));
        if let Err(error) = result.unwrap_or_else(|_| panic!("{victim} with seed {seed}")) {
            assert!(error.to_string().starts_with(name), "{error}");
        }
    }
    fs::write(path, whole).unwrap();
}

#[test]
fn damaged_songs_never_panic() {
    let (dir, songs) = (tempfile::tempdir().unwrap(), Path::new("tests/assets/songs"));
    for name in ["effect.ogg", "effect.mp3", "tune.mod", "tune.xm", "tune.s3m", "tune.it"] {
        fs::copy(songs.join(name), dir.path().join(name)).unwrap();
        fuzz(dir.path(), name, name, 40);
    }
}

#[test]
fn damaged_files_never_panic() {
    let chunks = layer("", "<chunk x='-2' y='0' width='2' height='1'>0,1</chunk>");
    let odd = "<tileset firstgid='1' tilewidth='3' tileheight='1' margin='0' spacing='0' columns='2'
        tilerendersize='grid' fillmode='preserve-aspect-fit'><tileoffset x='1' y='1'/><image source='tiles.png'/>
        <tile id='0' x='1' y='0' width='3' height='2'><image source='tiles.png'/>
        <objectgroup><object x='0' y='0' width='1' height='1'/></objectgroup></tile></tileset>";
    let encoded: String = encodings()
        .iter()
        .map(|data| format!("<layer x='0' parallaxy='1'>{data}</layer>"))
        .collect();
    let encoded = tmx("width='2' height='1'", &format!("{odd}{chunks}{encoded}"));
    let samples: [(&str, &dyn AsRef<[u8]>); 21] = [
        ("tiles.png", &png(TILES)),
        ("a.aseprite", &aseprite::sample()),
        ("a.gif", &gifs::sample()),
        ("a.sheet", &atlases::PACKED),
        ("packed.png", &png(atlases::PAGE)),
        ("a.bdf", &fonts::FONT),
        ("a.ttf", &fonts::pixel_font(96, 0)),
        ("my page.png", &fonts::page()),
        ("a.fnt", &fonts::TEXT),
        ("b.fnt", &fonts::XML),
        ("c.fnt", &fonts::binary()),
        ("a.wav", &sounds::wav(1, 2, 16, &[0x80; 16])),
        ("a.gpl", &"GIMP Palette\nName: a\n1 2 3 b\n4 5 6"),
        ("a.hex", &"; a\nff004d\n#10203040"),
        ("a.tmx", &TMX),
        ("b.tmx", &encoded),
        ("a.tmj", &TMJ),
        ("all.tsx", &TSX),
        ("coin.tx", &TEMPLATE),
        ("a.ldtk", &ldtk::PROJECT),
        ("shore.ldtkl", &ldtk::SHORE),
    ];
    let dir = tempfile::tempdir().unwrap();
    samples.iter().for_each(|(name, bytes)| fs::write(dir.path().join(name), bytes).unwrap());
    for (victim, _) in samples {
        let name = match victim {
            "all.tsx" | "coin.tx" => "a.tmx",
            "packed.png" => "a.sheet",
            "shore.ldtkl" => "a.ldtk",
            _ => victim,
        };
        exercise(&Assets::from_dir(dir.path()), name).unwrap();
        fuzz(dir.path(), victim, name, 150);
    }
}

#[test]
#[ignore = "needs the corpus folder in NIBBIT_CORPUS"]
fn damaged_corpus_files_never_panic() {
    fn copy(from: &Path, to: &Path) {
        fs::create_dir_all(to).unwrap();
        for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
            match (entry.path(), to.join(entry.file_name())) {
                (from, to) if from.is_dir() => copy(&from, &to),
                (from, to) => fs::write(to, fs::read(from).unwrap()).unwrap(),
            }
        }
    }
    let dir = tempfile::tempdir().unwrap();
    copy(&corpus::folder(), dir.path());
    for (_, files) in
        corpus::expected().as_object().unwrap().iter().filter(|(key, _)| *key != "method")
    {
        files.as_object().unwrap().keys().for_each(|name| fuzz(dir.path(), name, name, 10));
    }
}

#[track_caller]
fn assert_refused_cheaply(assets: &Assets, name: &str, cause: &str) {
    let mut result = Ok(());
    let memory = allocation_counter::measure(|| result = exercise(assets, name));
    assert_error(result, &[name, cause]);
    assert!(memory.bytes_max < 200 << 20, "it took {} bytes", memory.bytes_max);
}

#[test]
fn oversized_pictures_and_files_are_refused() {
    let mut header = Vec::new();
    drop(png::Encoder::new(&mut header, 16_000, 16_000).write_header());
    assert_refused_cheaply(&files([("a.png", &header)]), "a.png", "16000x16000");
    let long = aseprite::file(4096, 4096, &[&[][..]; 5]);
    assert_refused_cheaply(&files([("a.aseprite", &long)]), "a.aseprite", "limit");

    let dir = tempfile::tempdir().unwrap();
    fs::File::create(dir.path().join("a.wav")).unwrap().set_len(65 << 20).unwrap();
    assert_refused_cheaply(&Assets::from_dir(dir.path()), "a.wav", "64 MiB");
}

#[test]
fn oversized_and_circular_maps_are_refused() {
    let refused = |body: &str, cause: &str| {
        assert_refused_cheaply(&folder(&tmx("width='4096' height='4096'", body)), "m/a.tmx", cause);
    };
    refused(&layer("", "").repeat(3), "too large");
    refused(&layer("width='2000000000' height='2000000000'", ""), "too large");
    refused("<tileset firstgid='268000000' source='all.tsx'/>", "too large");
    refused(&("<group>".repeat(5000) + &"</group>".repeat(5000)), "nested");
    refused(
        &format!("<a {}/>", (0..9000).map(|n| format!("a{n}='' ")).collect::<String>()),
        "attributes",
    );
    refused("<tileset firstgid='1' source='a.tmx'/>", "named as a tileset");
    refused("<objectgroup><object template='a.tmx'/></objectgroup>", "named as a template");

    let deep = r#"{"type":"group","layers":["#.repeat(30_000);
    assert_refused_cheaply(&folder(&deep), "m/a.tmx", "nested");

    let copied = format!(
        "<tileset firstgid='1'><tile id='0'><image source='tiles.png'/><properties>
         <property name='a' value='{}'/></properties></tile></tileset><objectgroup>{}</objectgroup>",
        "a".repeat(1 << 20),
        "<object gid='1'/>".repeat(1000),
    );
    refused(&copied, "too large");
    assert_refused_cheaply(
        &folder("<!DOCTYPE map [<!ENTITY a 'b'>]><map/>"),
        "m/a.tmx",
        "entities",
    );
}
