//! Replaying, rewinding and capturing Snake, as its autopilot plays, and reloading the platformer.
//! Items are ticks.

use std::time::Duration;

use divan::counter::ItemsCount;
use divan::{Bencher, black_box};
use nibbit::prelude::*;
use nibbit::{Gif, Replay, Timeline};
use platformer::Platformer;
use snake::rules::Mode;
use snake::{Entry, Snake};

const MODES: [Mode; 3] = [Mode::Classic, Mode::Worm, Mode::Glide];
const MINUTE: u32 = 60 * 60;
const HOUR: u32 = 60 * MINUTE;

fn main() {
    divan::Divan::default().max_time(Duration::from_millis(700)).config_with_args().main();
}

fn play(mode: impl Into<Entry> + Copy, ticks: u32) -> Timeline<Snake> {
    let mut timeline = Timeline::new(snake::config(), 7, Snake::new).unwrap();
    (0..ticks).for_each(|_| timeline.step(timeline.console().game().autopilot(mode)));
    timeline
}

/// From the file's bytes to the last tick, checking a picture each second.
#[divan::bench(args = MODES)]
fn replay_an_hour(bencher: Bencher, mode: Mode) {
    let file = play(mode, HOUR).replay().to_bytes();
    assert!(file.len() < 100_000, "an hour takes {} bytes", file.len());
    bencher.counter(ItemsCount::new(HOUR)).bench_local(|| {
        Replay::from_bytes(&file).unwrap().play(snake::config(), Snake::new).unwrap().tick()
    });
}

#[divan::bench(args = Entry::ALL)]
fn replay_five_minutes_drawing_each_tick(bencher: Bencher, entry: Entry) {
    let (timeline, mut screen) = (play(entry, 5 * MINUTE), Image::new(WIDTH, HEIGHT));
    bencher.counter(ItemsCount::new(5 * MINUTE)).bench_local(|| {
        let mut console = timeline.replay().start(snake::config(), Snake::new).unwrap();
        for input in timeline.replay().inputs() {
            console.step(input);
            console.draw(black_box(&mut screen));
        }
    });
}

#[divan::bench(args = MODES, sample_count = 1000, sample_size = 1)]
fn step_back_from_an_hour(bencher: Bencher, mode: Mode) {
    let mut timeline = play(mode, HOUR);
    bencher.bench_local(|| timeline.rewind_to(timeline.console().tick() - 1).unwrap());
}

/// The slowest steps of a long rewind are those that land just before one of the sparse
/// checkpoints.
#[divan::bench(args = MODES, sample_count = 8, sample_size = 1)]
fn step_back_across_the_widest_gap(bencher: Bencher, mode: Mode) {
    let mut timeline = play(mode, HOUR);
    bencher
        .bench_local(|| timeline.rewind_to(timeline.console().tick() / 8192 * 8192 - 1).unwrap());
}

/// What an online match does after a wrong guess: it copies the confirmed game and runs the guessed
/// ticks again. With one person, three bots have taken over from players who left.
#[divan::bench(args = [4, 1], sample_count = 2000, sample_size = 1)]
fn roll_versus_back_8_ticks_with_people(bencher: Bencher, people: usize) {
    let mut console = Console::online(snake::config(), 7, 4, Snake::new).unwrap();
    console.step((people..4).fold(Input::default(), Input::and_leave));
    let eight_ticks = move || {
        let confirmed = console.clone();
        let inputs = [(); 8].map(|()| {
            let input = console.game().autopilot(Entry::Versus);
            console.step(input);
            input
        });
        (confirmed, inputs)
    };
    bencher.with_inputs(eight_ticks).bench_local_refs(|(confirmed, inputs)| {
        let mut shown = confirmed.clone();
        shown.play(*inputs);
        black_box(shown.tick())
    });
}

/// Reads every file from disk, replays and draws. A window adds two frames to notice the change,
/// and one to show it.
#[divan::bench]
fn reload_ten_minutes_into_the_platformer(bencher: Bencher) {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/games/platformer/assets");
    let config = platformer::config().assets(Assets::from_dir(folder));
    let mut timeline = Timeline::new(config, 7, Platformer::new).unwrap();
    // The tap leaves the ending, to play again.
    let games = platformer::demo().chain([Input::tap(Button::A)]).cycle();
    games.take(10 * MINUTE as usize).for_each(|input| timeline.step(input));
    bencher.bench_local(|| timeline.reload().unwrap());
}

#[divan::bench(args = [1, 2])]
fn gif_of_ten_seconds_at_scale(bencher: Bencher, scale: u32) {
    let start = play(Mode::Glide, MINUTE).console().clone();
    bencher.counter(ItemsCount::new(600_u32)).bench_local(|| {
        let (mut console, mut gif) = (start.clone(), Gif::new(scale));
        for _ in 0..600 {
            console.step(console.game().autopilot(Mode::Glide));
            gif.push(&console);
        }
        gif.finish()
    });
}

#[divan::bench]
fn png_of_the_screen(bencher: Bencher) {
    let screen = play(Mode::Glide, MINUTE).console().screenshot();
    bencher.bench_local(|| screen.to_png(&Palette::DEFAULT).unwrap());
}
