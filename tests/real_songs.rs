//! Plays every sound in a folder, and compares it with what ffmpeg or openmpt123 makes of it.
//!
//! `.ci/songs` runs it on the music of some free games. It prints a line of figures for each file.

#![allow(clippy::disallowed_methods, reason = "measurements are compared within a tolerance")]

use std::process::Command;
use std::{env, fs, iter};

use nibbit::Synth;
use nibbit::prelude::*;
use web_time::Instant;

/// The seconds of each song that are compared.
const SECONDS: usize = 20;

struct Idle;

impl Game for Idle {
    fn update(&mut self, _: &mut Context) {}

    fn draw(&self, _: &mut Canvas) {}
}

/// The left side of a sound's first ticks at 50 a second, at the level of its file.
fn play(sound: &Sound, rate: u32, ticks: usize) -> Vec<f64> {
    let mut console = Console::new(Config::new("Idle").fps(50), 0, |_| Ok(Idle)).unwrap();
    let (mut synth, mut left) = (Synth::new(rate), Vec::new());
    console.context_mut().audio.play(sound);
    for _ in 0..ticks {
        console.step(Input::default());
        let frames = synth.render_stereo(&console.context().audio);
        left.extend(frames.iter().map(|frame| 2.0 * f64::from(frame[0])));
    }
    left
}

fn output(program: &str, options: &str, file: &str, more: &str) -> Vec<u8> {
    let arguments = options.split_whitespace().chain([file]).chain(more.split_whitespace());
    let output = Command::new(program).args(arguments).output().expect(program);
    assert!(output.status.success(), "{program} failed on {file}");
    output.stdout
}

/// The first of some channels of 16-bit samples, through the synth's filter for DC.
fn left_side(bytes: &[u8], channels: usize, rate: u32) -> Vec<f64> {
    let mut offset = 0.0;
    let filter = |frame: &[u8]| {
        let level = f64::from(i16::from_le_bytes([frame[0], frame[1]]));
        offset += (level - offset) * 30.0 / f64::from(rate);
        level - offset
    };
    bytes.chunks_exact(2 * channels).map(filter).collect()
}

fn correlation(ours: &[f64], theirs: &[f64]) -> f64 {
    let count = ours.len().min(theirs.len());
    let [ours, theirs] = [ours, theirs].map(|values| {
        let mean = values[..count].iter().sum::<f64>() / count as f64;
        values[..count].iter().map(|value| value - mean).collect::<Vec<_>>()
    });
    let dot = |a: &[f64], b: &[f64]| iter::zip(a, b).map(|(a, b)| a * b).sum::<f64>();
    dot(&ours, &theirs) / (dot(&ours, &ours) * dot(&theirs, &theirs)).sqrt()
}

/// The strength of each semitone of four octaves, in each tenth of a second.
fn notes(levels: &[f64]) -> Vec<f64> {
    let strength = |part: &[f64], key: i32| {
        let turns = 110.0 * (f64::from(key) / 12.0).exp2() / 44_100.0;
        let k = 2.0 * (std::f64::consts::TAU * turns).cos();
        let (a, b) = part.iter().fold((0.0, 0.0), |(a, b), level| (level + k * a - b, a));
        (a * a + b * b - k * a * b).abs().powf(0.25)
    };
    levels.chunks_exact(4410).flat_map(|part| (0..48).map(move |key| strength(part, key))).collect()
}

/// By how many seconds a sound is longer than the reference, and how alike the two are.
fn compare(sound: &Sound, file: &str, is_module: bool) -> (f64, f64) {
    if is_module {
        let options = "--quiet --batch --subsong 0 --samplerate 44100 --no-float --stdout";
        let theirs = left_side(&output("openmpt123", options, file, ""), 2, 44_100);
        let ours = play(sound, 44_100, 50 * SECONDS.min(sound.seconds() as usize));
        // It adds a tenth of a second, in which it fades out.
        let seconds = theirs.len() as f64 / 44_100.0 - 0.1;
        let theirs = &theirs[..theirs.len().min(ours.len())];
        return (sound.seconds() - seconds, correlation(&notes(&ours), &notes(theirs)));
    }
    let options =
        "-v error -select_streams a -show_entries stream=sample_rate,channels -of csv=p=0";
    let facts = String::from_utf8(output("ffprobe", options, file, "")).unwrap();
    let facts: Vec<u32> = facts.trim().split(',').flat_map(str::parse).collect();
    let (rate, channels) = (facts[0], facts[1] as usize);
    let theirs = left_side(&output("ffmpeg", "-v error -i", file, "-f s16le -"), channels, rate);
    let ours = play(sound, rate, 50 * SECONDS);
    (sound.seconds() - theirs.len() as f64 / f64::from(rate), correlation(&ours, &theirs))
}

#[test]
#[ignore = "needs ffmpeg, openmpt123 and a folder of sounds in NIBBIT_SONGS"]
fn real_songs_match_the_references() {
    let folder = env::var("NIBBIT_SONGS").expect("NIBBIT_SONGS is set");
    let (assets, mut modules) = (Assets::from_dir(&folder), Vec::new());
    println!("file\tms to start\ttimes real time\tseconds longer\tlikeness");
    for entry in fs::read_dir(&folder).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        let start = Instant::now();
        let sound = assets.sound(&name).unwrap();
        play(&sound, 48_000, 1);
        let started = start.elapsed().as_secs_f64();
        play(&sound, 48_000, 50 * 5);
        let speed = 5.0 / (start.elapsed().as_secs_f64() - started);

        let is_module = ![".ogg", ".mp3", ".wav"].iter().any(|ending| name.ends_with(ending));
        let (longer, likeness) = compare(&sound, &format!("{folder}/{name}"), is_module);
        println!("{name}\t{:.1}\t{speed:.0}\t{longer:.4}\t{likeness:.4}", 1e3 * started);
        if is_module {
            modules.push((longer, likeness));
        } else {
            assert!(longer.abs() < 1e-6 && likeness > 0.995, "{name}");
        }
    }
    // Trackers disagree about some effects, so a few modules may differ.
    let alike = modules.iter().filter(|(longer, likeness)| longer.abs() < 0.5 && *likeness > 0.7);
    let alike = alike.count();
    println!("{alike} of {} modules are within 0.5 s, and have a likeness over 0.7", modules.len());
    assert!(!modules.is_empty() && 10 * alike >= 9 * modules.len());
}
