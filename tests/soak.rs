//! Ten million ticks of random input through each game.

use nibbit::prelude::*;
use nibbit::testing::Script;

const ROUNDS: u64 = 100;
const TICKS_A_ROUND: u32 = 100_000;

/// Fails if a game panics, or if the memory that it holds grows after the first rounds.
fn soak<G: Game>(config: Config, new: fn(&mut Context) -> nibbit::Result<G>) {
    let mut console = Console::new(config, 1, new).unwrap();
    let (mut screen, mut held, mut samples) = (Image::new(WIDTH, HEIGHT), 0, Vec::new());
    for seed in 0..ROUNDS {
        let round = allocation_counter::measure(|| {
            for input in Script::new().mash(seed, TICKS_A_ROUND) {
                console.step(input);
                if console.tick().is_multiple_of(61) {
                    console.draw(&mut screen);
                }
            }
        });
        held += round.bytes_current;
        samples.push(held);
    }
    let [early, late] = [&samples[..20], &samples[20..]].map(|part| *part.iter().max().unwrap());
    println!("bytes held beyond the start: at most {early} early on, and {late} later");
    assert!(late <= early + 64 * 1024, "{samples:?}");
}

#[test]
#[ignore = "needs a release build, and half a minute"]
fn ten_million_ticks_of_snake() {
    soak(snake::config(), snake::Snake::new);
}

#[test]
#[ignore = "needs a release build, and half a minute"]
fn ten_million_ticks_of_the_platformer() {
    soak(platformer::config(), platformer::Platformer::new);
}
