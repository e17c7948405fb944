//! Records each game, plays the replay, and prints hashes of its file, its pictures and its sound.
//! It then does the like for a song in each format.
//!
//! Every platform must print the same.

use crc32fast::Hasher;
use nibbit::prelude::*;
use nibbit::{Replay, Result, Synth, Timeline};
use platformer::Platformer;
use snake::{Entry, Snake};

/// Half a minute.
const TICKS: u32 = 1800;

fn main() -> Result<()> {
    for entry in Entry::ALL {
        let name = format!("snake {entry:?}");
        report(&name, &snake::config(), Snake::new, |game| game.autopilot(entry))?;
    }
    let mut route = platformer::demo();
    let follow = |_: &Platformer| route.next().unwrap_or_default();
    report("platformer", &platformer::config(), Platformer::new, follow)?;
    ["song.ogg", "song.mp3", "tune.mod", "tune.xm", "tune.s3m", "tune.it"]
        .into_iter()
        .try_for_each(song)
}

/// Prints a song's length, and its position and samples after it has looped.
fn song(name: &str) -> Result<()> {
    let song = portable::songs().sound(name)?;
    let (mut jukebox, mut hash) = (portable::Jukebox::new(&song)?, Hasher::new());
    jukebox.console.play(vec![Input::default(); 700]);
    for sample in (0..100).flat_map(|_| jukebox.tick().concat()) {
        // The Vorbis decoder uses the platform's sine, so the last bit of a sample may differ.
        hash.update(&if name.ends_with(".ogg") { 0 } else { sample }.to_le_bytes());
    }
    let (position, hash) = (jukebox.console.context().audio.music_position(), hash.finalize());
    portable::print(&format!("{name}: {} s, at {position:?}, samples {hash:08x}", song.seconds()));
    Ok(())
}

fn report<G: Game + 'static>(
    name: &str,
    config: &Config,
    new: fn(&mut Context) -> Result<G>,
    mut player: impl FnMut(&G) -> Input,
) -> Result<()> {
    let mut timeline = Timeline::new(config, 7, new)?;
    for _ in 0..TICKS {
        timeline.step(player(timeline.console().game()));
    }
    let file = timeline.replay().to_bytes();

    let replay = Replay::from_bytes(&file)?;
    let (mut console, mut synth) = (replay.start(config, new)?, Synth::new(48_000));
    let (mut screen, mut rgba) =
        (Image::new(WIDTH, HEIGHT), vec![0; (WIDTH * HEIGHT * 4) as usize]);
    let (mut pictures, mut sound, mut peak) = (Hasher::new(), Hasher::new(), 0);
    for input in replay.inputs() {
        console.step(input);
        console.draw(&mut screen);
        screen.write_rgba(&console.context().palette, &mut rgba);
        pictures.update(&rgba);
        let samples = synth.render(&console.context().audio);
        sound.update(&samples.iter().flat_map(|sample| sample.to_le_bytes()).collect::<Vec<_>>());
        peak = samples.iter().copied().fold(peak, i16::max);
    }
    assert!(peak > 1000, "{name} is silent");

    // A file that ends in its own checksum needs another kind of hash.
    let file =
        file.iter().fold(0, |hash: u32, &byte| hash.wrapping_mul(31).wrapping_add(byte.into()));
    let [pictures, sound] = [pictures, sound].map(Hasher::finalize);
    portable::print(&format!(
        "{name}: replay {file:08x}, pictures {pictures:08x}, sound {sound:08x}"
    ));
    Ok(())
}
