//! Tracker modules, built here in each format from one description.

use nibbit::Sound;

use super::songs::{heard, hertz, loudness};
use super::*;

/// A row, a channel, and what happens there.
type Cell = (usize, usize, Event);

#[derive(Clone, Copy)]
enum Event {
    /// The sample at 8,363 Hz, or this many octaves higher.
    Note(u8),
    /// Goes on with this entry of the order.
    Jump(u8),
    /// Repeats the pattern up to here this many times.
    Repeat(u8),
}

use Event::*;

const FORMATS: [&str; 4] = ["mod", "xm", "s3m", "it"];
/// The seconds of 64 rows at the usual speed.
const PATTERN: f64 = 7.68;

/// A square wave with a period of 32, as signed bytes.
fn sample() -> Vec<u8> {
    (0..1024).map(|at| if at & 16 == 0 { 100 } else { 156 }).collect()
}

/// Pads a file with zeros up to an offset, and appends some bytes.
fn put(file: &mut Vec<u8>, offset: usize, bytes: &[u8]) {
    file.resize(offset, 0);
    file.extend(bytes);
}

fn words(words: &[usize]) -> Vec<u8> {
    words.iter().flat_map(|&word| (word as u16).to_le_bytes()).collect()
}

/// The cells of a pattern with 4 channels, each encoded in full.
fn grid<const N: usize>(cells: &[Cell], encode: fn(Event) -> [u8; N]) -> Vec<u8> {
    let mut grid = [[0; N]; 256];
    cells.iter().for_each(|&(row, channel, event)| grid[4 * row + channel] = encode(event));
    grid.concat()
}

/// The rows of a pattern, each a list of cells that ends in a zero.
fn rows(cells: &[Cell], encode: fn(u8, Event) -> Vec<u8>) -> Vec<u8> {
    let row = |row| {
        let cells = cells.iter().filter(move |cell| cell.0 == row);
        cells.flat_map(move |&(_, channel, event)| encode(channel as u8, event)).chain([0])
    };
    (0..64).flat_map(row).collect()
}

/// A module that plays each of its patterns in turn.
fn module(format: &str, patterns: &[&[Cell]]) -> Vec<u8> {
    let (count, mut file) = (patterns.len(), Vec::new());
    let order: Vec<u8> = (0..count as u8).collect();
    // S3M and IT keep each pattern at a fixed offset here, and store no empty one.
    let offset =
        |number: usize| if patterns[number].is_empty() { 0 } else { 0x600 + 0x100 * number };
    match format {
        "mod" => {
            put(&mut file, 42, &[2, 0, 0, 64, 0, 0, 2, 0]);
            put(&mut file, 950, &[&[count as u8, 127], &order[..]].concat());
            put(&mut file, 1080, b"M.K.");
            let encode = |event| match event {
                Note(octave) => [(428_u16 >> octave >> 8) as u8, (428_u16 >> octave) as u8, 16, 0],
                Jump(to) => [0, 0, 0xb, to],
                Repeat(times) => [0, 0, 0xe, 0x60 | times],
            };
            file.extend(patterns.iter().flat_map(|cells| grid(cells, encode)).chain(sample()));
        }
        "xm" => {
            put(&mut file, 0, b"Extended Module: ");
            put(&mut file, 37, &[0x1a]);
            put(&mut file, 58, &words(&[0x104, 276, 0, count, 0, 4, count, 1, 1, 6, 125]));
            put(&mut file, 80, &order);
            file.resize(336, 0);
            let encode = |event| match event {
                Note(octave) => [49 + 12 * octave, 1, 0, 0, 0],
                Jump(to) => [0, 0, 0, 0xb, to],
                Repeat(times) => [0, 0, 0, 0xe, 0x60 | times],
            };
            for cells in patterns {
                file.extend(
                    [&[9, 0, 0, 0, 0], &words(&[64, 1280])[..], &grid(cells, encode)].concat(),
                );
            }
            let start = file.len();
            put(&mut file, start, &words(&[263, 0]));
            put(&mut file, start + 27, &words(&[1, 40, 0]));
            put(&mut file, start + 263, &words(&[1024, 0, 0, 0, 1024, 0, 64, 0x8001]));
            let steps = [&[0], &sample()[..]].concat();
            let steps: Vec<u8> = steps.windows(2).map(|it| it[1].wrapping_sub(it[0])).collect();
            put(&mut file, start + 303, &steps);
        }
        "s3m" => {
            put(&mut file, 28, &words(&[0x101a, 0, count, 1, count, 0, 0x1320, 1]));
            put(&mut file, 44, &[b"SCRM", &[64, 6, 125, 0xb0][..]].concat());
            put(&mut file, 64, &[&[0, 8, 1, 9], &[255; 28][..], &order, &[0x10, 0]].concat());
            file.extend(words(&(0..count).map(|it| offset(it) / 16).collect::<Vec<_>>()));
            put(&mut file, 0x100, &[1]);
            put(&mut file, 0x10e, &words(&[0xc0, 1024, 0, 0, 0, 1024, 0, 64, 0x100, 8363]));
            put(&mut file, 0x14c, b"SCRS");
            for (number, cells) in patterns.iter().enumerate().filter(|it| offset(it.0) > 0) {
                let rows = rows(cells, |channel, event| match event {
                    Note(octave) => vec![0x20 | channel, 0x40 + 16 * octave, 1],
                    Jump(to) => vec![0x80 | channel, 2, to],
                    Repeat(times) => vec![0x80 | channel, 19, 0xb0 | times],
                });
                put(&mut file, offset(number), &[words(&[rows.len() + 2]), rows].concat());
            }
            put(&mut file, 0xc00, &sample());
        }
        _ => {
            put(&mut file, 0, b"IMPM");
            put(&mut file, 32, &words(&[count, 0, 1, count, 0x214, 0x214, 9, 0]));
            put(&mut file, 48, &[128, 48, 6, 125, 128]);
            put(&mut file, 64, &[&[32; 64][..], &[64; 64], &order, &words(&[0x100, 0])].concat());
            file.extend((0..count).flat_map(|number| words(&[offset(number), 0])));
            put(&mut file, 0x100, b"IMPS");
            put(&mut file, 0x111, &[64, 0x11, 64]);
            put(&mut file, 0x12e, &words(&[1, 1024, 0, 0, 0, 1024, 0, 8363, 0, 0, 0, 0, 0, 0xc00]));
            for (number, cells) in patterns.iter().enumerate().filter(|it| offset(it.0) > 0) {
                let rows = rows(cells, |channel, event| match event {
                    Note(octave) => vec![0x81 + channel, 3, 60 + 12 * octave, 1],
                    Jump(to) => vec![0x81 + channel, 8, 2, to],
                    Repeat(times) => vec![0x81 + channel, 8, 19, 0xb0 | times],
                });
                put(&mut file, offset(number), &[words(&[rows.len(), 64, 0, 0]), rows].concat());
            }
            put(&mut file, 0xc00, &sample());
        }
    }
    file
}

fn load(format: &str, file: &[u8]) -> Result<Sound, Error> {
    let name = format!("a.{format}");
    files([(&name, &file)]).sound(&name)
}

/// An introduction, and then a higher note that starts halfway through the part that loops.
const TUNE: [&[Cell]; 2] =
    [&[(0, 0, Note(0)), (7, 1, Jump(1))], &[(4, 0, Note(1)), (7, 1, Jump(1))]];

/// Other tests, in a browser too, play these files.
#[test]
fn the_stored_modules_are_the_ones_built_here() {
    for format in FORMATS {
        let path = format!("{}/tests/assets/songs/tune.{format}", env!("CARGO_MANIFEST_DIR"));
        if std::env::var_os("NIBBIT_UPDATE").is_some() {
            std::fs::write(&path, module(format, &TUNE)).unwrap();
        }
        assert!(std::fs::read(path).unwrap() == module(format, &TUNE), "{format}");
    }
}

#[test]
fn a_module_is_in_tune_and_its_notes_ring_on_across_its_loop() {
    for format in FORMATS {
        let song = load(format, &module(format, &TUNE)).unwrap();
        assert_eq!(song.seconds(), 1.92, "{format}");
        let (frames, audio) = heard(&song, 2.2);
        assert!((audio.music_position().unwrap() - 1.24).abs() < 1e-6, "{format}");
        for (seconds, wanted) in [(0.1, 261.3), (1.1, 261.3), (1.6, 522.7), (1.93, 522.7)] {
            let part = &frames[(seconds * 44_100.0) as usize..][..8820];
            // The Amiga's clock makes a MOD a little flat.
            assert!((hertz(part, 0) / wanted - 1.0).abs() < 0.012, "{format}: {}", hertz(part, 0));
            assert!(part.chunks(441).all(|it| loudness(it, 0) > 0.01), "{format} at {seconds}");
        }
    }
}

#[test]
fn surround_channels_are_heard_in_mono() {
    let cells = [(0, 0, Note(0)), (1, 0, Repeat(15)), (3, 1, Jump(0))];
    // The repeat gives way to `S91` or to no effect. In IT, a pan of 100 also means surround.
    for (format, effect, pan) in
        [("it", [0, 0], 100), ("it", [19, 0x91], 32), ("s3m", [19, 0x91], 0)]
    {
        let mut file = module(format, &[&cells]);
        let at = file.windows(2).position(|it| it == [19, 0xbf]).unwrap();
        file[at..][..2].copy_from_slice(&effect);
        file[64] = pan;
        let samples = load(format, &file).unwrap().render(8000);
        assert!(samples[2000..3000].iter().any(|&it| it > 300), "{format}, {effect:?}");
    }
}

#[test]
fn empty_patterns_and_repeats_take_their_time() {
    for format in FORMATS {
        let song = load(format, &module(format, &[&[(63, 2, Repeat(2))], &[], &[(0, 0, Note(0))]]));
        assert!((song.unwrap().seconds() - 5.0 * PATTERN).abs() < 1e-4, "{format}");
    }
}

#[test]
fn loops_that_nest_without_bound_and_files_that_are_cut_are_refused() {
    let nested = [0, 1, 2, 3].map(|channel| (60 + channel, channel, Repeat(15)));
    for format in FORMATS {
        assert_error(load(format, &module(format, &[&nested])), &["with its loops", "Ogg"]);
        let file = module(format, &TUNE);
        assert!(load(format, &file[..file.len() - 2]).is_ok() || format == "it");
        for length in (20..file.len() - 300).step_by(97) {
            assert_error(load(format, &file[..length]), &["a."]);
        }
        assert_error(load(format, &file[..file.len() - 500]), &["it ends after"]);
    }
}

#[test]
fn a_module_is_known_by_its_content() {
    for format in FORMATS {
        assert_eq!(load("mod", &module(format, &TUNE)).unwrap().seconds(), 1.92);
        assert_eq!(load("bin", &module(format, &TUNE)).unwrap().seconds(), 1.92);
    }
}
