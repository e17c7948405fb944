//! Measurements of the samples. Run with `--nocapture` to see the figures.

use std::f64::consts::TAU;

use super::{cents, hertz, levels, mml, peak, record, spectrum, steepest};
use crate::{Audio, Effect, Rng, Sound, Synth};

const RATES: [u32; 2] = [44_100, 48_000];
const WAVES: [&str; 6] = ["@pulse", "@pulse(12)", "@triangle", "@saw", "@sine", "@wave(0ff7)"];

fn play(text: &str, rate: u32) -> Vec<f32> {
    levels(&mml(text).render(rate))
}

/// Whole cycles of a sine at half of full scale.
fn sine(rate: u32, hertz: u32, len: u32) -> Sound {
    let sample = |at| (TAU * f64::from(at) * f64::from(hertz) / f64::from(rate)).cos() * 16384.0;
    Sound::from_samples(rate, (0..len).map(|at| sample(at) as i16).collect::<Vec<_>>()).unwrap()
}

#[test]
fn pitch_is_within_a_cent() {
    let mut worst = 0.0_f64;
    for rate in RATES {
        for (wave, octave) in WAVES.iter().flat_map(|wave| (1..=7).map(move |it| (wave, it))) {
            let samples = play(&format!("{wave} q8 o{octave} a"), rate);
            let wanted = 440.0 * 2_f64.powi(octave - 4);
            let strength = spectrum(&samples[200..20_000], rate);
            // The top of a parabola through three points about the note.
            let [low, middle, high] = [-0.2, 0.0, 0.2].map(|off| strength(wanted + off));
            assert!(middle > 100.0 && middle > low.max(high), "{wave} o{octave} at {rate}");
            let found = wanted + 0.1 * (high - low) / (2.0 * middle - low - high);
            worst = worst.max(cents(found, wanted));
        }
        assert!(cents(hertz(&play("a", rate)[200..15_000], rate), 440.0) < 1.0);
        for source in [8000, 22_050, 96_000] {
            let samples = levels(&sine(source, 220, source).pitch(12.0).render(rate));
            worst = worst.max(cents(hertz(&samples[200..20_000], rate), 440.0));
        }
    }
    println!("worst pitch error: {worst:.4} cents");
    assert!(worst < 1.0);
}

#[test]
fn a_c7_has_no_alias_under_10_khz() {
    const C7: f64 = 2_093.004_522;
    for (rate, wave) in RATES.into_iter().flat_map(|rate| WAVES.map(|wave| (rate, wave))) {
        let strength = spectrum(&play(&format!("{wave} v15 o7 c"), rate)[1000..5096], rate);
        let between = (2..1000).map(|step| f64::from(step) * 10.0);
        let between = between.filter(|hertz| (hertz - (hertz / C7).round() * C7).abs() > 150.0);
        let decibels = 20.0 * (between.map(&strength).fold(0.0, f64::max) / strength(C7)).log10();
        println!("{wave} at {rate}: {decibels:.1} dB");
        assert!(decibels < -70.0);
    }
}

#[test]
fn waves_have_their_shapes() {
    // One cycle of 55 Hz is 800 samples.
    let shape = |wave: &str| {
        let samples = play(&format!("{wave} v15 o1 a"), 44_000);
        [100, 300, 500, 700].map(|at| (samples[800 + at] * 20.0).round() as i32)
    };
    assert_eq!(shape("@pulse"), [4, 4, -4, -4]);
    assert_eq!(shape("@pulse(25)"), [6, -2, -2, -2]);
    assert_eq!(shape("@saw"), [3, 1, -1, -3]);
    assert_eq!(shape("@triangle"), [3, 3, -3, -3]);
    assert_eq!(shape("@wave(0fa5)"), [-4, 4, 1, -1]);
}

#[test]
fn envelopes_slides_vibrato_and_arpeggios_are_heard() {
    let at =
        |samples: &[f32], milliseconds: usize| samples[milliseconds * 48 - 240..][..480].to_vec();
    let shaped = play("@sine v15 q4 @env(200,200,50,400) o6 a1", 48_000);
    for (time, wanted) in [(100, 0.5), (200, 1.0), (300, 0.625), (800, 0.5), (1200, 0.125)] {
        assert!((peak(&at(&shaped, time)) * 4.0 - wanted).abs() < 0.04, "at {time} ms");
    }
    assert_eq!(peak(&shaped[1410 * 48..]), 0.0);

    for (effect, time, semitones) in [
        ("@slide(-12) a2", 500, -6.0),
        ("@glide(400) e a", 700, -2.5),
        ("@vibrato(100,1,200) a2", 100, 0.0),
        ("@vibrato(100,1,200) a2", 450, 1.0),
        ("@arp(0,4,7) a2", 45, 4.0),
        ("@arp(0,4,7) @arpstep(100) a2", 550, 7.0),
    ] {
        let found = hertz(&at(&play(&format!("@sine q8 o5 {effect}"), 48_000), time), 48_000);
        assert!(cents(found, 880.0 * 2_f64.powf(semitones / 12.0)) < 6.0, "{effect}: {found}");
    }
}

#[test]
fn silence_is_all_zeros_and_a_note_stopped_at_its_peak_ramps_down() {
    for rate in [8000, 44_100, 48_000, 192_000] {
        let (mut audio, mut synth) = (Audio::new(50), Synth::new(rate));
        assert_eq!(peak(&record(&mut audio, &mut synth, 10)), 0.0);
        // This square wave stays high for 61 ms.
        audio.play(mml("v15 o0 k-12 c1"));
        let held = record(&mut audio, &mut synth, 1);
        audio.stop_all();
        let after = record(&mut audio, &mut synth, 5);
        let millisecond = rate as usize / 1000;
        assert!(held[held.len() - 1] > 0.19 && after[millisecond] > 0.05);
        assert!(steepest(&[held, after.clone()].concat()) < 0.25 / millisecond as f32);
        assert_eq!(peak(&after[5 * millisecond..]), 0.0);
    }
}

#[test]
fn nothing_that_a_game_does_makes_a_click() {
    // Each is at most 0.25 high and 110 Hz. A click would be a step of up to that height.
    let sounds = [mml("@sine v15 o2 q8 l32 a e&f r @env(0,9,0,0) a"), sine(8000, 100, 480)];
    let (mut audio, mut synth, mut rng) = (Audio::new(60), Synth::new(48_000), Rng::new(1));
    let mut samples = Vec::new();
    for _ in 0..600 {
        let sound = rng.pick(&sounds).unwrap();
        let action = rng.range(0..7);
        if action < 4 {
            audio.stop_all();
        }
        match action {
            0 => audio.play(sound),
            1 => audio.music(sound),
            2 => audio.repeat(sound),
            4 => audio.muted = rng.chance(0.3),
            5 => audio.music_paused = rng.chance(0.3),
            _ => audio.volume = rng.range(0.0..2.0),
        }
        samples.extend(record(&mut audio, &mut synth, rng.range(1..6)));
    }
    println!("steepest step: {:.4}, in a peak of {:.2}", steepest(&samples), peak(&samples));
    assert!(peak(&samples) > 0.24 && steepest(&samples) < 0.01);
}

#[test]
fn eight_loud_voices_neither_wrap_nor_clip_nor_drift_off_centre() {
    for wave in WAVES.into_iter().chain(["@pulse(1)", "@noise", "@wave(fffe)"]) {
        let track = format!("{wave} v15 q8 a1;");
        let (one, all) = (play(&track, 48_000), play(&track.repeat(8), 48_000));
        assert!(one.iter().zip(&all).all(|(one, all)| one * all >= 0.0), "{wave} wrapped");
        let flat = all.windows(3).skip(2000).filter(|run| run.iter().all(|it| it.abs() > 0.9799));
        let offset = all.iter().sum::<f32>() / all.len() as f32;
        println!("{wave}: peak {:.3}, offset {offset:.5}", peak(&all));
        // Two seconds of noise have a mean of about 0.005 by chance.
        assert!(
            peak(&all) <= 0.9801 && offset.abs() < if wave == "@noise" { 0.015 } else { 0.001 }
        );
        assert!(flat.count() < all.len() / 50, "{wave} clipped");
    }
    let off_centre = Sound::from_samples(8000, [20_000; 8000]).unwrap().render(48_000);
    assert!(peak(&levels(&off_centre[24_000..])) < 0.001);
}

#[test]
fn a_looped_recording_has_no_seam() {
    let (mut audio, mut synth) = (Audio::new(30), Synth::new(48_000));
    audio.repeat(sine(22_050, 441, 250));
    let samples = &record(&mut audio, &mut synth, 30)[12_000..];
    assert!(cents(hertz(samples, 48_000), 441.0) < 0.1);
    assert!(steepest(samples) < 0.0146 && samples.chunks_exact(110).all(|it| peak(it) > 0.24));
}

#[test]
fn music_keeps_time_at_any_tick_rate() {
    for rate in [1, 7, 30, 144, 240] {
        let (mut audio, mut synth) = (Audio::new(rate), Synth::new(44_100));
        audio.music(mml("t130 r $ q1 a"));
        let samples = record(&mut audio, &mut synth, 20 * rate);
        assert_eq!(samples.len(), 20 * 44_100);
        let last_beat = 43 * 44_100 * 60 / 130;
        assert_eq!(peak(&samples[last_beat - 10_000..last_beat]), 0.0, "at {rate}");
        assert!(peak(&samples[last_beat..last_beat + 132]) > 0.03, "at {rate}");
    }
}

/// Sound hashes are compared across platforms, so this must hold on each of them.
#[test]
fn a_song_gives_known_samples() {
    let drum = Sound::from_samples(11_025, [0, 9000, -32768, 32767, 40].repeat(300)).unwrap();
    let text = "t200 l16 v15 @vibrato(30,7) @glide(20) c e&g ; @saw @arp(0,3,7) @env(9,90,40,50) c4 ;\
                @triangle @slide(-9) c ; @noise c r d ; @wave(019fc4) o2 c4 ; @sample(0) c g";
    let (mut audio, mut synth) = (Audio::new(60), Synth::new(44_100));
    audio.music(Sound::mml_with(text, &[&drum]).unwrap());
    let mut hash = 0_u64;
    for effect in Effect::ALL {
        audio.play(effect.sound().pitch(0.3));
        for level in record(&mut audio, &mut synth, 10) {
            hash = hash.wrapping_mul(31).wrapping_add(u64::from(level.to_bits()));
        }
    }
    assert_eq!(hash, 1_149_930_258_206_354_916);
}
