//! Pan, fades and instances.

use super::{mml, peak, record, spectrum, steepest};
use crate::{Audio, Sound, Synth};

const RATE: u32 = 8000;

fn tone(octave: u32) -> Sound {
    mml(&format!("@sine v15 q8 t10 o{octave} a1"))
}

/// The loudness of each side, where a tone in the middle has 100.
fn sides(sound: Sound) -> [i32; 2] {
    let (mut audio, mut synth) = (Audio::new(10), Synth::new(RATE));
    audio.play(sound);
    audio.tick();
    let frames = synth.render_stereo(&audio);
    [0, 1].map(|side| (frames.iter().map(|it| i32::from(it[side])).max().unwrap() + 41) / 82)
}

#[test]
fn a_pan_keeps_the_power_and_adds_to_a_tracks_own() {
    assert_eq!(sides(tone(3)), [100, 100]);
    assert_eq!(sides(tone(3).pan(-1.0)), [141, 0]);
    assert_eq!(sides(tone(3).pan(0.5)), [71, 122]);
    assert_eq!(sides(tone(3).pan(-1.0).pan(f32::INFINITY)), [0, 141]);
    assert_eq!(sides(tone(3).pan(f32::NAN)), [100, 100]);
    assert_eq!(sides(mml("@sine v15 @pan(-50) o3 a")), [122, 71]);
    assert_eq!(sides(mml("@sine v15 @pan(-50) o3 a").pan(0.5)), [100, 100]);
}

struct Rig(Audio, Synth);

impl Rig {
    fn new() -> Self {
        Self(Audio::new(50), Synth::new(RATE))
    }

    /// Plays some ticks, and returns the loudness in percent of the tones of octaves 3, 4 and 5 in
    /// the last two.
    fn tones(&mut self, ticks: u32) -> [i32; 3] {
        let levels = record(&mut self.0, &mut self.1, ticks);
        assert!(steepest(&levels) < 0.25, "a click");
        let strength = spectrum(&levels[levels.len() - 320..], RATE);
        [220.0, 440.0, 880.0].map(|hertz| (strength(hertz) / 0.168).round() as i32)
    }
}

#[test]
fn one_song_fades_into_another_however_often_it_is_asked_for() {
    let mut rig = Rig::new();
    rig.0.fade_to_music(tone(3), 1.0);
    assert_eq!(rig.tones(26), [75, 0, 0]);
    assert_eq!(rig.tones(26), [100, 0, 0]);
    for _ in 0..13 {
        rig.0.fade_to_music(tone(4), 2.0);
        rig.tones(2);
    }
    rig.0.music(tone(4));
    assert_eq!(rig.tones(25), [75, 75, 0]);
    assert_eq!(rig.0.music_position(), Some(1.02));
    assert!(rig.0.is_playing(tone(3)));
    assert_eq!(rig.tones(52), [0, 100, 0]);
    assert!(!rig.0.is_playing(tone(3)));
}

#[test]
fn a_fade_that_is_interrupted_goes_on_from_its_level() {
    let mut rig = Rig::new();
    rig.0.music(tone(3));
    rig.0.fade_to_music(tone(4), 1.0);
    rig.tones(25);
    rig.0.fade_to_music(tone(5), 2.0);
    assert_eq!(rig.tones(11), [51, 70, 19]);
    rig.0.fade_to_music(tone(3), 0.5);
    assert_eq!(rig.tones(30), [100, 0, 0]);
    assert_eq!(rig.0.music_position(), Some(1.32), "it came back, and did not start again");
}

#[test]
fn music_that_fades_out_ends_and_can_start_again() {
    let mut rig = Rig::new();
    rig.0.music(tone(3));
    for _ in 0..25 {
        assert!(rig.0.music_position().is_some());
        rig.0.fade_out_music(1.0);
        rig.tones(2);
    }
    assert_eq!((rig.0.music_position(), rig.0.is_playing(tone(3))), (None, false));
    assert_eq!(peak(&record(&mut rig.0, &mut rig.1, 2)[80..]), 0.0);
    rig.0.music(tone(3));
    assert_eq!((rig.0.music_position(), rig.tones(3)), (Some(0.0), [100, 0, 0]));

    for seconds in [0.0, -1.0, f32::NAN] {
        rig.0.music(tone(3));
        rig.0.fade_out_music(seconds);
        assert!(!rig.0.is_playing(tone(3)));
    }
    rig.0.music(tone(3));
    rig.0.music_paused = true;
    rig.0.fade_to_music(tone(4), f32::INFINITY);
    assert!(!rig.0.is_playing(tone(3)), "a paused song does not come back to fade");
}

#[test]
fn full_songs_that_follow_each_other_quickly_keep_all_their_tracks() {
    let songs = ["c;", "d;", "e;"].map(|track| mml(&track.repeat(8)));
    let mut audio = Audio::new(50);
    for song in songs.iter().cycle().take(9) {
        audio.fade_to_music(song, 5.0);
        audio.tick();
        let current = audio.voices.iter().flatten().filter(|voice| voice.is_current_music());
        assert_eq!(current.map(|voice| voice.sound.is(song)).collect::<Vec<_>>(), [true; 8]);
    }
}

#[test]
fn instances_of_a_loop_are_changed_and_stopped_one_by_one() {
    let (mut rig, hum) = (Rig::new(), tone(3));
    rig.0.repeat(hum.instance(0));
    rig.0.repeat(tone(3).instance(1).pitch(12.0));
    assert_eq!(rig.tones(3), [100, 100, 0]);
    rig.0.repeat(hum.instance(0).pitch(24.0).volume(0.5));
    assert_eq!(rig.tones(3), [0, 100, 50]);
    rig.0.stop(hum.instance(1));
    assert_eq!(rig.tones(3), [0, 0, 50]);
    assert!(rig.0.is_playing(&hum) && !rig.0.is_playing(hum.instance(1)));
    rig.0.stop(&hum);
    assert_eq!(rig.tones(3), [0, 0, 0]);
}

#[test]
fn effects_and_music_have_their_own_volumes() {
    let mut rig = Rig::new();
    rig.0.music(tone(3));
    rig.0.play(tone(4));
    rig.0.repeat(tone(5));
    (rig.0.music_volume, rig.0.effects_volume) = (0.8, 0.25);
    assert_eq!(rig.tones(3), [80, 25, 25]);
}
