//! Which sounds get voices, and for how long.

use super::{mml, peak, record};
use crate::{Audio, Effect, Sound, Synth};

fn long_notes() -> Vec<Sound> {
    (0..12).map(|key| mml(&format!("k{key} c1"))).collect()
}

fn playing(audio: &Audio, sounds: &[Sound]) -> Vec<usize> {
    (0..sounds.len()).filter(|&index| audio.is_playing(&sounds[index])).collect()
}

#[test]
fn effects_take_free_voices_then_the_oldest_and_never_the_musics() {
    let (mut audio, song, notes) = (Audio::new(60), mml("c;c;c;c;c;c;c;c"), long_notes());
    audio.music(&song);
    audio.repeat(&notes[0]);
    for note in &notes[1..] {
        audio.play(note);
        audio.tick();
    }
    assert_eq!(playing(&audio, &notes), [0, 5, 6, 7, 8, 9, 10, 11]);
    audio.play(mml("e;e;e;e;e;e;e;e"));
    assert_eq!(playing(&audio, &notes), [0], "a loop outlasts single effects");
    assert_eq!(audio.voices.iter().flatten().filter(|voice| voice.sound.is(&song)).count(), 8);
}

#[test]
fn a_sound_lasts_its_length_at_any_tick_rate() {
    for rate in 1..=240 {
        let (mut audio, sound) = (Audio::new(rate), mml("l12 [c]18"));
        audio.play(&sound);
        for _ in 0..3 * rate {
            assert!(audio.is_playing(&sound));
            audio.tick();
        }
        assert!(!audio.is_playing(&sound), "at {rate} ticks a second");
    }
}

#[test]
fn a_sound_that_is_played_many_times_at_once_is_no_louder() {
    let loudness = |times| {
        let mut audio = Audio::new(30);
        (0..times).for_each(|_| audio.play(Effect::Coin));
        peak(&record(&mut audio, &mut Synth::new(48_000), 3))
    };
    assert_eq!(loudness(100), loudness(1));
}

#[test]
fn asking_for_the_same_music_does_not_restart_it() {
    let mut audio = Audio::new(10);
    for _ in 0..25 {
        audio.music(mml("c $ d e"));
        audio.tick();
    }
    assert_eq!(audio.music_position(), Some(0.5));
    audio.music_paused = true;
    audio.tick();
    assert_eq!(audio.music_position(), Some(0.5));
    audio.music(mml("g"));
    assert_eq!(audio.music_position(), Some(0.0));
    audio.stop_music();
    assert_eq!(audio.music_position(), None);
}

#[test]
fn volumes_mute_and_pause_do_what_they_say() {
    let loudness = |change: &dyn Fn(&mut Audio)| {
        let mut audio = Audio::new(30);
        audio.music(mml("@sine v15 a1"));
        change(&mut audio);
        (peak(&record(&mut audio, &mut Synth::new(48_000), 3)) * 400.0).round()
    };
    assert_eq!(loudness(&|_| {}), 100.0);
    assert_eq!(loudness(&|audio| audio.volume = 0.5), 50.0);
    assert_eq!(loudness(&|audio| audio.volume = f32::INFINITY), 100.0);
    assert_eq!(loudness(&|audio| audio.music_volume = 0.25), 25.0);
    assert_eq!(loudness(&|audio| audio.music_volume = f32::NAN), 0.0);
    assert_eq!(loudness(&|audio| audio.music(mml("@sine v15 a1").volume(0.1))), 10.0);
    assert_eq!(loudness(&|audio| audio.muted = true), 0.0);
    assert_eq!(loudness(&|audio| audio.music_paused = true), 0.0);
}

#[test]
fn every_effect_is_short_audible_and_its_own() {
    for (index, &effect) in Effect::ALL.iter().enumerate() {
        assert_eq!(effect as usize, index);
        let samples = super::levels(&effect.sound().render(48_000));
        assert!((0.1..0.5).contains(&peak(&samples)), "{effect:?}: {}", peak(&samples));
        assert!(effect.sound().seconds() < 2.0 && samples.last() == Some(&0.0), "{effect:?}");
    }
}

#[test]
fn playing_ticking_cloning_and_rendering_allocate_nothing() {
    let (mut audio, mut synth, song) =
        (Audio::new(70), Synth::new(44_100), mml("l32 cdef;@noise c"));
    synth.render(&audio);
    let used = allocation_counter::measure(|| {
        for &effect in Effect::ALL {
            audio.music(&song);
            audio.play(effect);
            audio.play(song.pitch(2.0));
            audio.tick();
            synth.render(&audio.clone());
        }
    });
    assert_eq!(used.count_total, 0);
}

#[test]
fn bad_recordings_are_refused() {
    assert!(Sound::from_samples(0, [0]).unwrap_err().to_string().contains("0 Hz"));
    assert!(Sound::from_samples(8000, vec![0; Sound::MAX_SAMPLES + 1]).is_err());
    assert!(Sound::mml_with("c", &[&mml("c")]).unwrap_err().to_string().contains("sample 0"));
}
