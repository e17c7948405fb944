//! Ogg and MP3 files, which `make-songs` encodes from a known signal, and long WAV files.

use std::f64::consts::TAU;

use nibbit::prelude::*;
use nibbit::{Rng, Synth};

use super::*;

const RATE: usize = 44_100;
const OGG: &[u8] = include_bytes!("songs/song.ogg");
const MP3: &[u8] = include_bytes!("songs/song.mp3");

/// A steady note at the left, and a rising one at the right, which tells each moment from the rest.
fn signal(frame: usize) -> [f64; 2] {
    let t = frame as f64 / RATE as f64;
    [441.0 * t, 100.0 * t + 15.0 * t * t].map(|turns| 0.5 * libm::sin(TAU * turns))
}

fn wav_song() -> Vec<u8> {
    let samples = (0..13 * RATE).flat_map(signal).map(|level| (level * 32767.0) as i16);
    let mut file = sounds::wav(1, 2, 16, &samples.flat_map(i16::to_le_bytes).collect::<Vec<_>>());
    file[34..38].copy_from_slice(&(RATE as u32).to_le_bytes());
    file
}

fn load(name: &str, file: &[u8]) -> Result<Sound, Error> {
    files([(name, &file)]).sound(name)
}

#[derive(Clone)]
struct Idle;

impl Game for Idle {
    fn update(&mut self, _: &mut Context) {}

    fn draw(&self, _: &mut Canvas) {}
}

/// A console that plays a song at 50 ticks a second, and a synth that listens to it.
struct Jukebox(Console<Idle>, Synth);

impl Jukebox {
    fn new(song: &Sound) -> Self {
        let mut console = Console::new(Config::new("Idle").fps(50), 0, |_| Ok(Idle)).unwrap();
        console.context_mut().audio.music(song);
        Self(console, Synth::new(RATE as u32))
    }

    fn play(&mut self, ticks: usize) -> Vec<[i16; 2]> {
        let tick = |_| {
            self.0.step(Input::default());
            self.1.render_stereo(&self.0.context().audio).to_vec()
        };
        (0..ticks).flat_map(tick).collect()
    }

    /// Runs ticks that the synth does not hear.
    fn skip(&mut self, ticks: usize) {
        self.0.play(vec![Input::default(); ticks]);
    }
}

/// The first seconds of a song as music, and the chip after them.
pub fn heard(song: &Sound, seconds: f64) -> (Vec<[i16; 2]>, Audio) {
    let mut jukebox = Jukebox::new(song);
    (jukebox.play((seconds * 50.0 + 0.5) as usize), jukebox.0.context().audio.clone())
}

pub fn loudness(frames: &[[i16; 2]], side: usize) -> f64 {
    f64::from(frames.iter().map(|frame| frame[side].unsigned_abs()).max().unwrap()) / 32767.0
}

/// The pitch of one side, from the times that it rises through zero.
pub fn hertz(frames: &[[i16; 2]], side: usize) -> f64 {
    let rises = (1..frames.len()).filter(|&at| frames[at - 1][side] < 0 && frames[at][side] >= 0);
    let rises: Vec<usize> = rises.collect();
    ((rises.len() - 1) * RATE) as f64 / (rises[rises.len() - 1] - rises[0]) as f64
}

/// The mean distance from the signal, which is played at half its level. Missing its place by a few
/// frames gives more than [`CLOSE`].
fn distance(frames: &[[i16; 2]], frame_at: impl Fn(usize) -> usize) -> f64 {
    let apart = |(at, frame): (usize, &[i16; 2])| {
        let wanted = signal(frame_at(at));
        (0..2).map(|side| (f64::from(frame[side]) / 16384.0 - wanted[side]).abs()).sum::<f64>()
    };
    frames.iter().enumerate().map(apart).sum::<f64>() / frames.len() as f64
}

const CLOSE: f64 = 0.04;

#[test]
fn lengths_are_exact_and_the_sides_stay_apart() {
    let assets = nibbit::embed!("tests/assets/songs");
    for (name, frames) in ["ogg", "mp3"].iter().flat_map(|format| {
        [(format!("song.{format}"), 13 * RATE), (format!("effect.{format}"), RATE / 4)]
    }) {
        let sound = assets.sound(&name).unwrap();
        assert_eq!(sound.seconds(), frames as f64 / RATE as f64, "{name}");
        assert!(distance(&heard(&sound, 0.24).0[200..], |at| at + 200) < CLOSE, "{name}");
        let (rate, mono) = sound.samples().unwrap();
        let [left, right] = signal(frames - 2000);
        assert_eq!((rate as usize, mono.len()), (RATE, frames));
        assert!((f64::from(mono[frames - 2000]) / 16384.0 - left - right).abs() < 0.05, "{name}");
    }
    for format in ["mod", "xm", "s3m", "it"] {
        assert_eq!(assets.sound(&format!("tune.{format}")).unwrap().seconds(), 1.92);
    }
}

#[test]
fn a_song_loops_with_no_gap_where_its_tags_say() {
    let wav = wav_song();
    for (name, file, start, end) in
        [("a.ogg", OGG, 2, 12), ("a.mp3", MP3, 0, 13), ("a.wav", &wav, 0, 13)]
    {
        let mut jukebox = Jukebox::new(&load(name, file).unwrap());
        for lap in 0..2 {
            jukebox.skip(if lap == 0 { 50 * end - 2 } else { 50 * (end - start) - 4 });
            let frames = jukebox.play(4);
            // A jump takes effect with the synth's next block, which may start a little later.
            let fits = |late: usize| {
                let (before, after) = frames[RATE / 25 - 400 + late..][..800].split_at(400);
                distance(before, |at| end * RATE - 400 + at)
                    .max(distance(after, |at| start * RATE + at))
            };
            assert!((0..90).any(|late| fits(late) < 1.5 * CLOSE), "{name}, lap {lap}");
            let position = jukebox.0.context().audio.music_position().unwrap();
            assert!((position - start as f64 - 0.04).abs() < 1e-9, "{name}: {position}");
        }
    }
}

#[test]
fn a_song_follows_pauses_and_jumps_in_time() {
    let mut rng = Rng::new(3);
    for (name, file) in [("a.ogg", OGG), ("a.mp3", MP3)] {
        let song = load(name, file).unwrap();
        let (mut jukebox, (straight, _)) = (Jukebox::new(&song), heard(&song, 6.0));
        let start = jukebox.0.clone();
        for _ in 0..12 {
            // Going back to the start first makes every landing a jump.
            jukebox.0 = start.clone();
            jukebox.play(1);
            let tick = rng.range(20..290_u32) as usize;
            jukebox.skip(tick - 1);
            let frames = jukebox.play(2);
            // The two differ only in how far the filter for DC has settled.
            let fits = |late| {
                let pairs = frames.iter().zip(&straight[tick * 882 - late..]).skip(400);
                pairs.flat_map(|(a, b)| a.iter().zip(b)).all(|(a, b)| a.abs_diff(*b) < 600)
            };
            assert!((0..90).any(fits), "{name} at tick {tick}");

            let before = hertz(&frames[400..], 1);
            jukebox.0.context_mut().audio.music_paused = true;
            assert_eq!(loudness(&jukebox.play(40)[400..], 0), 0.0);
            jukebox.0.context_mut().audio.music_paused = false;
            assert!((hertz(&jukebox.play(2)[400..], 1) - before).abs() < 6.0, "{name}");
        }
    }
}

#[test]
fn a_song_takes_little_memory_however_long_it_plays() {
    for (name, file) in [("a.ogg", OGG), ("a.mp3", MP3)] {
        let assets = files([(name, &file)]);
        let used = allocation_counter::measure(|| {
            let mut jukebox = Jukebox::new(&assets.sound(name).unwrap().pitch(24.0));
            (0..200).for_each(|_| drop(jukebox.play(1)));
        });
        assert!(used.bytes_max < 4_000_000, "{name}: {used:?}");
    }
}

#[test]
fn a_song_that_turns_bad_falls_silent_and_keeps_its_length() {
    let mut file = OGG.to_vec();
    let middle = file.len() / 2;
    file[middle..][..3000].fill(0x55);
    let song = load("a.ogg", &file).unwrap();
    let (frames, _) = heard(&song, 12.5);
    assert_eq!(song.seconds(), 13.0);
    assert!(distance(&frames[200..3 * RATE], |at| at + 200) < CLOSE);
    assert!(loudness(&frames[9 * RATE..12 * RATE - 10], 0) < 0.001);
    assert!(frames[..11 * RATE].windows(2).all(|it| it[0][0].abs_diff(it[1][0]) < 700), "a click");
    assert!(distance(&frames[12 * RATE + 200..], |at| 2 * RATE + 200 + at) < CLOSE);

    let mut file = MP3.to_vec();
    let middle = file.len() / 2;
    file[middle..][..3000].fill(0x55);
    assert!(loudness(&heard(&load("a.mp3", &file).unwrap(), 13.0).0, 0) < 0.5);
}

/// The song, with the text of one tag replaced by another of the same length.
fn retagged(old: &str, new: &str) -> Result<Sound, Error> {
    let mut file = OGG.to_vec();
    let at = file.windows(old.len()).position(|it| it == old.as_bytes()).unwrap();
    file[at..][..old.len()].copy_from_slice(new.as_bytes());
    // The tags are on the second page, whose checksum must be put right.
    let lengths = &file[58 + 27..][..file[58 + 26].into()];
    let size = 27 + lengths.len() + lengths.iter().map(|&it| usize::from(it)).sum::<usize>();
    file[58 + 22..][..4].fill(0);
    let sum = file[58..][..size].iter().fold(0_u32, |sum, &byte| {
        (0..8).fold(sum ^ u32::from(byte) << 24, |sum, _| (sum << 1) ^ ((sum >> 31) * 0x04c1_1db7))
    });
    file[58 + 22..][..4].copy_from_slice(&sum.to_le_bytes());
    load("a.ogg", &file)
}

#[test]
fn loop_tags_are_read_as_tools_write_them() {
    let position = |old, new| {
        let mut jukebox = Jukebox::new(&retagged(old, new).unwrap());
        jukebox.skip(50 * 14);
        libm::round(jukebox.0.context().audio.music_position().unwrap() * 100.0) / 100.0
    };
    let (start, length) = ("LoopStart=88200", "LOOPLENGTH=441000");
    assert_eq!(position(start, start), 4.0);
    assert_eq!(position(length, "loop_end=  441000"), 6.0);
    assert_eq!(position(length, "LOOP-END=0:10.250"), 5.75);
    assert_eq!(position(length, "LOOPLENGTH=999999"), 3.0);
    assert_eq!(position(length, "LOOPLENGTH=      "), 3.0);
    assert_error(retagged(start, "LOOPSTART=intro"), &["a.ogg", "LOOPSTART", "intro"]);
    assert_error(retagged(start, "LOOPSTART=99:00"), &["a.ogg", "LOOPSTART"]);
}

#[test]
fn tags_around_a_file_and_a_wrong_name_change_nothing() {
    let (before, after) = (b"ID3\x03\0\0\0\0\0\x04OggS", [&b"TAG"[..], &[b' '; 125]].concat());
    assert_eq!(load("a.mp3", &[before, OGG, &after].concat()).unwrap().seconds(), 13.0);
    let effect = include_bytes!("songs/effect.mp3");
    let padded = load("a.mp3", &[&[0; 900], &effect[..], &[0; 900]].concat()).unwrap();
    assert!(padded.samples() == load("a.mp3", effect).unwrap().samples());
    assert_eq!(load("a.wav", MP3).unwrap().seconds(), 13.0);
}

#[test]
fn files_that_are_cut_or_joined_are_not_mistaken_for_whole_ones() {
    for length in (4..OGG.len()).step_by(211) {
        assert_error(load("a.ogg", &OGG[..length]), &["a.ogg", "damaged"]);
    }
    assert_error(load("a.mp3", &MP3[..MP3.len() / 2]), &["a.mp3", "it ends after"]);
    assert_error(load("a.mp3", &[0; 1 << 20]), &["a.mp3", "not an MP3"]);
    assert_error(load("a.ogg", &OGG.repeat(2)), &["a.ogg", "joined"]);
    assert!(load("a.mp3", &MP3.repeat(2)).unwrap().seconds() > 25.5);
}

#[test]
fn files_that_a_tool_has_trimmed_or_copied_load_and_end_with_their_sound() {
    let assets = nibbit::embed!("tests/assets/songs");
    for (name, seconds) in [("trimmed.mp3", 0.4), ("trimmed.ogg", 0.6), ("copied.ogg", 0.25)] {
        let sound = assets.sound(name).unwrap();
        assert!((sound.seconds() - seconds).abs() < 0.1, "{name}: {}", sound.seconds());
        let (_, samples) = sound.samples().unwrap();
        let silence = samples.iter().rev().take_while(|it| it.unsigned_abs() < 1000).count();
        assert!(silence < 1500, "{name}: {silence}");
    }
}
