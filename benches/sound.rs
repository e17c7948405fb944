//! Sound and saves. Each `render` case makes one second at 48 kHz, so 2 ms is 500x real time.

use divan::counter::{BytesCount, ItemsCount};
use divan::{Bencher, black_box};
use nibbit::prelude::*;
use nibbit::{Save, Synth};

fn main() {
    divan::Divan::default()
        .max_time(std::time::Duration::from_millis(400))
        .config_with_args()
        .main();
}

struct Idle;

impl Game for Idle {
    fn update(&mut self, _: &mut Context) {}

    fn draw(&self, _: &mut Canvas) {}
}

fn playing(song: &Sound) -> Console<Idle> {
    let mut console = Console::new(Config::new("Idle").fps(60), 0, |_| Ok(Idle)).unwrap();
    console.context_mut().audio.music(song);
    console
}

/// Eight tracks with no rests, loud enough to trigger the limiter, with every effect on.
fn song(wave: &str) -> Sound {
    let drum: Vec<i16> = (0..200_000_i32).map(|at| at.wrapping_mul(at) as i16).collect();
    let drum = Sound::from_samples(22_050, drum).unwrap();
    let track = |octave| {
        format!(
            "{wave} o{octave} v15 q8 l16 @env(5,90,70,50) @vibrato(20) @arp(0,4,7) @slide(2) \
             [c e g b]64;"
        )
    };
    Sound::mml_with(&(0..8).map(track).collect::<String>(), &[&drum]).unwrap()
}

#[divan::bench(args = ["@pulse(25)", "@triangle", "@saw", "@noise", "@wave(07fc93)", "@sample(0)"])]
fn render_8_voices(bencher: Bencher, wave: &str) {
    render(bencher, &song(wave));
}

fn render(bencher: Bencher, song: &Sound) {
    let (mut console, mut synth) = (playing(song), Synth::new(48_000));
    bencher.counter(ItemsCount::new(48_000_u32)).bench_local(|| {
        for _ in 0..60 {
            console.step(Input::default());
            black_box(synth.render_stereo(&console.context().audio));
        }
    });
}

/// These are test tones. `.ci/songs` times real music, which is denser.
const FILES: [&str; 6] = ["song.ogg", "song.mp3", "tune.mod", "tune.xm", "tune.s3m", "tune.it"];

fn load(name: &str) -> Sound {
    nibbit::embed!("engine/tests/assets/songs").sound(name).unwrap()
}

#[divan::bench(args = FILES)]
fn load_and_start_a_file(name: &str) {
    let mut console = playing(&load(name));
    console.step(Input::default());
    black_box(Synth::new(48_000).render_stereo(&console.context().audio));
}

#[divan::bench(args = FILES)]
fn render_a_file(bencher: Bencher, name: &str) {
    render(bencher, &load(name));
}

/// Times a tick with no synth attached, in a game that starts its music and an effect on every
/// tick.
#[divan::bench(args = [false, true])]
fn tick_with_calls(bencher: Bencher, calls: bool) {
    let song = Sound::mml("c;e;g;b").unwrap();
    let mut console = playing(&song);
    bencher.bench_local(|| {
        if calls {
            let audio = &mut console.context_mut().audio;
            audio.music(&song);
            audio.play(Effect::Coin);
        }
        black_box(&mut console).step(Input::default());
    });
}

#[divan::bench(args = [500, 50_000])]
fn compile_notes(bencher: Bencher, notes: usize) {
    let text = "c8 e-16. >g< v9 b4&a ".repeat(notes / 5) + "; t900";
    bencher.counter(BytesCount::of_str(&text)).bench(|| Sound::mml(&text).unwrap());
}

#[divan::bench]
fn compile_wavetable() -> Sound {
    Sound::mml(black_box("@wave(0123456789abcdeffedcba9876543210) c")).unwrap()
}

fn save(keys: u32) -> Save {
    let mut save = Save::default();
    (0..keys).for_each(|key| save.set(&format!("level {key}"), (key, "gold")));
    save.set("best", 12);
    save
}

#[divan::bench(args = [10, 10_000])]
fn save_get_and_set_unchanged(bencher: Bencher, keys: u32) {
    let mut save = save(keys);
    bencher.bench_local(|| save.set("best", save.get::<u32>(black_box("best"))));
}

/// The host holds a snapshot, so a change copies the list of keys.
#[divan::bench(args = [10, 10_000])]
fn save_change(bencher: Bencher, keys: u32) {
    let snapshot = save(keys);
    bencher.bench_local(|| snapshot.clone().set("best", 13));
}

#[divan::bench(args = [10, 10_000])]
fn save_to_and_from_text(bencher: Bencher, keys: u32) {
    let save = save(keys);
    bencher.bench_local(|| Save::from_text(&save.to_text()));
}
