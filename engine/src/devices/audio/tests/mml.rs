//! What MML means, and what it says about mistakes.

use std::env;

use super::{levels, mml, peak};
use crate::devices::audio::wave::Wave;
use crate::{Rng, Sound};

/// The first track's notes, each as `key@start-release` in milliseconds.
fn notes(text: &str) -> String {
    let sound = mml(text);
    let notes = sound.score.tracks[0].iter();
    let show = notes.map(|it| format!("{}@{:.0}-{:.0}", it.key, it.start * 1e3, it.released * 1e3));
    show.collect::<Vec<_>>().join(" ")
}

#[test]
fn notes_have_their_keys_and_times() {
    for (text, wanted) in [
        ("q8 c d+8 e-8. r a", "60@0-500 63@500-750 63@750-1125 69@1625-2125"),
        ("q4 t60 l8.. o2 c# > b-- <<k-1 @detune(50) c4", "37@0-438 57@875-1312 23.5@1750-2250"),
        ("q8 c^8 d&d8 r^ e", "60@0-750 62@750-1500 64@2500-3000"),
        ("q8 t62.5 c&8 d", "60@0-1440 62@1440-2400"),
        ("q4 c&d e", "60@0-500 62@500-750 64@1000-1250"),
        ("q8 l2 [[c]|>]2 d", "60@0-1000 60@1000-2000 72@2000-3000 72@3000-4000 74@4000-5000"),
        ("q8 c c ; r t60", "60@0-500 60@500-1500"),
    ] {
        assert_eq!(notes(text), wanted, "{text}");
    }
}

#[test]
fn a_file_as_people_save_it_is_the_same_song() {
    let saved =
        "\u{feff}// Tune; by [me]\r\nT90 @PULSE( 25 )\tL8\r\n\r\n  C D // more\r\n E\u{a0};\r\n";
    assert_eq!(mml(saved).score.tracks, mml("t90@pulse(25)l8cde").score.tracks);
}

#[test]
fn instruments_take_fractions_and_a_lone_decay_falls_silent() {
    let patch = |text: &str| mml(text).score.tracks[0][0].patch;
    let thin = patch("@pulse(12.5) @vibrato(20,5.5) @slide(-0.5) c");
    assert_eq!((thin.wave, thin.vibrato.hertz, thin.slide), (Wave::Pulse(0.125), 5.5, -0.5));
    assert_eq!(patch("@env(0,200) c"), patch("@env(0,200,0,0) c"));
    assert_eq!(patch("@env(50) c"), patch("@env(50,0,100,0) c"));
}

#[test]
fn a_sound_lasts_as_long_as_its_longest_track_and_last_release() {
    assert_eq!(mml("c ; d1 ; r2").seconds(), 2.0);
    assert_eq!(mml("c ; d1 ; r2").score.tracks.len(), 2);
    assert_eq!(mml("q8 @env(0,0,100,250) c").seconds(), 0.75);
}

#[test]
fn a_mistake_is_named_with_its_place() {
    for (text, wanted) in [
        ("c d\r\n// é\n  e h", "line 3, column 5: `h` is not a command"),
        ("\u{a0}é", "line 1, column 2: `é` is not"),
        ("c v16", "column 4: the volume must be a whole number from 0 to 15"),
        ("c0", "column 2: the length must"),
        ("t99999999999999 c", "column 2: the tempo must"),
        ("c,e", "column 2: `,` is not a command; `;` starts"),
        ("[c [d]", "column 1: this `[` has no `]`"),
        ("[c;d]", "column 1: this `[` has no `]`"),
        ("c]", "column 2: this `]` has no `[`"),
        ("c | d", "column 3: `|` belongs"),
        ("[c | d | e]", "column 8: `|` belongs between `[` and `]`, once"),
        ("c d - e", "column 5: `-` belongs right after a note's letter"),
        ("c\n# a bad face", "line 2, column 1: `#` belongs right after"),
        ("@vibrato c", "column 1: `@vibrato` needs its numbers in brackets"),
        ("@env(0.01) c", "column 6: the attack must be a whole number from 0 to 60000 milli"),
        ("c& r", "column 2: `&` belongs"),
        ("^4", "column 1: `^` needs"),
        ("[c>]20", "column 2: this note is too high or low"),
        ("@square c", "column 1: `@square` is unknown"),
        ("@pulse25 c", "column 7: the numbers of `@pulse` go in brackets"),
        ("@env(1,2,3,4,5) c", "column 13: expected the `)` of `@env`"),
        ("@wave(f) c", "column 7: a wave is 2 to 64"),
        ("@sample(0) c", "column 1: `Sound::mml_with` was given no sample 0"),
        ("t100 c; t90 c", "column 9: tracks share a tempo, and it is t100 here"),
        ("c $ c; $ c", "column 8: `$` is at beat 0.00 and at 1.00"),
        ("c $", "column 3: there is nothing after `$`"),
        ("c;c;c;c;c;c;c;c;d", "column 17: there are only 8 voices"),
        (" // nothing", "there are no notes"),
        ("[[[c64]999]999]999", "over 100000 notes"),
        ("[[[[]9999]9999]9999]9999", "or 1000000 commands"),
        ("[c1]9999", "over the limit of an hour"),
    ] {
        let message = Sound::mml(text).unwrap_err().to_string();
        assert!(message.contains(wanted), "{text}: {message}");
    }
}

#[test]
fn huge_texts_are_refused_and_deep_ones_do_not_overflow() {
    assert!(Sound::mml(&"é".repeat(1 << 20)).unwrap_err().to_string().contains("1 MB"));
    let deep = format!("{}c{}", "[".repeat(100_000), "]1".repeat(100_000));
    assert_eq!(mml(&deep).seconds(), 0.5);
    let waves: String = (0..65).map(|index| format!("@wave({index:02x})c")).collect();
    assert!(Sound::mml(&waves).unwrap_err().to_string().contains("64 different waves"));
}

/// `NIBBIT_FUZZ` sets the number of texts.
#[test]
fn any_text_is_an_error_with_a_place_or_a_sound_that_plays() {
    const WORDS: &str = "c d e+ f- g# a b r c192 d1... r64 ^ ^8 & l192 l1. o0 o9 > < k48 k-48 q1 q8 \
        t10 t999 v0 v15 [c] [d|e]3 [ ] ]9 | $ ; ; @pulse(1) @pulse(99) @triangle() @saw() @sine() \
        @noise() @wave(0f) @sample(0) @sample(1) @sample(2) @env(0,0,0,0) @env(9,60000,1,300) \
        @vibrato(2400,100,1) @arp(48,-48,0) @arp() @arpstep(4) @slide(96) @slide(-96) @glide(5) \
        @detune(-100)";
    let words: Vec<&str> = WORDS.split(' ').collect();
    let junk: Vec<char> = "0123456789(),.+-/@\n\r\0é\u{feff}🎵 ".chars().collect();
    let samples = [vec![], vec![i16::MIN], [i16::MAX, i16::MIN].repeat(99)];
    let samples = samples.map(|samples| Sound::from_samples(768_000, samples).unwrap());
    let count = env::var("NIBBIT_FUZZ").map_or(2000, |count| count.parse().unwrap());
    let (mut rng, mut sounds) = (Rng::new(4), 0);
    for _ in 0..count {
        let pick = |_| rng.pick(&words).unwrap().chars();
        let mut text: Vec<char> = (0..14).flat_map(pick).collect();
        for _ in 0..rng.range(-2..3) {
            let at = rng.range(0..text.len());
            text.splice(at..at + rng.range(0..2), rng.pick(&junk).copied());
        }
        let text = String::from_iter(&text[..rng.range(0..=text.len())]);
        match Sound::mml_with(&text, &samples.each_ref()) {
            Err(error) => assert!(error.to_string().starts_with("MML line "), "{text}: {error}"),
            Ok(sound) => {
                sounds += 1;
                for notes in &sound.score.tracks {
                    assert!(notes.is_sorted_by(|a, b| a.start < b.start), "{text}");
                    for note in notes {
                        let time = rng.range(note.start..note.released + 1.0);
                        assert!((0.0..=1.0).contains(&note.level(time)), "{text}");
                        assert!(note.key(time).is_finite(), "{text}");
                    }
                }
                if sound.seconds() < 4.0 {
                    let played = levels(&sound.pitch(rng.range(-60.0..60.0)).render(8000));
                    assert!(peak(&played) < 0.99 && played.last() == Some(&0.0), "{text}");
                }
            }
        }
    }
    assert!(sounds > count / 20, "only {sounds} texts were valid");
}
