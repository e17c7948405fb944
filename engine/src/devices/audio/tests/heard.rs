//! What is heard of a game that is rolled back, beside the same game played straight through.

use crate::devices::audio::Heard;
use crate::{Audio, Effect, Sound, Synth};

const FPS: u32 = 50;
const LAG: u32 = 6;
const TICKS: u32 = 120;

type Script<'a> = &'a dyn Fn(u32, &mut Audio);

fn step(audio: &mut Audio, tick: u32, script: Script) {
    script(tick, audio);
    audio.tick();
}

fn straight(script: Script) -> Vec<i16> {
    let (mut audio, mut synth) = (Audio::new(FPS), Synth::new(8000));
    let render = |tick| {
        step(&mut audio, tick, script);
        synth.render(&audio).to_vec()
    };
    (0..TICKS).flat_map(render).collect()
}

/// Each tick is first run as `guess` has it, and is rolled back until it is certain. The truth comes
/// four ticks at a time.
fn rolled_back(guess: Script, truth: Script) -> Vec<i16> {
    let (mut confirmed, mut synth) = (Audio::new(FPS), Synth::new(8000));
    let mut heard = Heard::new(&confirmed, &confirmed);
    let render = |now: u32| {
        let first = now.saturating_sub(LAG);
        heard.undo_to(first);
        let mut shown = confirmed.clone();
        for tick in first..=now {
            step(&mut shown, tick, if tick < now / 4 * 4 { truth } else { guess });
            heard.guess(&shown);
        }
        if now >= LAG {
            step(&mut confirmed, first, truth);
            heard.confirm(&confirmed);
        }
        heard.tick();
        synth.render(heard.audio()).to_vec()
    };
    (0..TICKS).flat_map(render).collect()
}

fn coins(ticks: &[u32]) -> impl Fn(u32, &mut Audio) {
    |tick, audio| {
        if ticks.contains(&tick) {
            audio.play(Effect::Coin);
        }
    }
}

#[test]
fn an_effect_is_heard_once_and_whole_wherever_a_rollback_moves_it() {
    let once = straight(&coins(&[10]));
    assert!(once.iter().any(|&sample| sample != 0));
    for truth in [&[10][..], &[8], &[12], &[15], &[]] {
        assert!(rolled_back(&coins(&[10]), &coins(truth)) == once, "{truth:?}");
    }
    let burst = coins(&[10, 11, 13, 40]);
    assert!(rolled_back(&burst, &burst) == straight(&burst));
}

#[test]
fn an_effect_that_was_not_guessed_is_heard_late_from_its_start() {
    assert!(rolled_back(&coins(&[]), &coins(&[10])) == straight(&coins(&[12])));
}

#[test]
fn music_loops_and_stops_follow_the_truth_and_no_guess() {
    let [one, two, hum] = ["c d e", "o3 g a", "o2 c1"].map(|text| Sound::mml(text).unwrap());
    let truth = |tick, audio: &mut Audio| match tick {
        2 => audio.music(&one),
        20 | 25 => audio.repeat(hum.clone().pitch(tick as f32)),
        30 => audio.fade_to_music(&two, 0.4),
        60 => audio.music_paused = true,
        65 => (audio.music_paused, audio.music_volume) = (false, 0.5),
        70 => audio.stop(&hum),
        80 => audio.fade_out_music(0.3),
        _ => {}
    };
    let late = |tick: u32, audio: &mut Audio| truth(tick.wrapping_sub(LAG), audio);
    assert!(rolled_back(&|_, audio| audio.stop_all(), &truth) == straight(&late));

    let stopped_at = |stop: u32| {
        let hum = hum.clone();
        move |tick, audio: &mut Audio| match tick {
            5 => audio.play(&hum),
            _ if tick == stop => audio.stop(&hum),
            _ => {}
        }
    };
    assert!(rolled_back(&stopped_at(10), &stopped_at(30)) == straight(&stopped_at(30 + LAG)));
}

#[test]
fn the_players_own_volumes_carry_over() {
    let mut fresh = Audio::new(FPS);
    fresh.music_volume = 0.5;
    let own = Audio { music_volume: 0.25, muted: true, ..fresh.clone() };
    let mut heard = Heard::new(&own, &fresh);
    fresh.music_volume = 0.8;
    fresh.tick();
    heard.confirm(&fresh);
    assert_eq!((heard.audio().music_volume, heard.audio().muted), (0.4, true));
}

#[test]
fn a_wrong_guess_does_not_silence_a_later_note() {
    let note = |at: u32| {
        move |tick, audio: &mut Audio| match tick {
            10 if at != 20 => audio.play(Effect::Coin),
            _ if tick == at => audio.play(Sound::from(Effect::Coin).pitch(7.0)),
            _ => {}
        }
    };
    let both = |tick, audio: &mut Audio| note(if tick < 15 { 99 } else { 20 })(tick, audio);
    assert!(rolled_back(&both, &note(20)) == straight(&both));
}
