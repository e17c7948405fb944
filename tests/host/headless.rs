//! The environment variables, with no window.

use nibbit::prelude::*;
use nibbit::testing::Script;
use nibbit::{Replay, Synth};

use crate::game::{self, Probe};
use crate::rig::Folder;

const PLAY: [(&str, &str); 2] = [("NIBBIT_REPLAY", "run"), ("NIBBIT_HEADLESS", "replay")];

fn script() -> Script {
    Script::new().wait(20).tap(Key::Up).wait(70).tap(Key::V).tap(Key::Z).wait(27)
}

fn png(image: &Image) -> Vec<u8> {
    image.to_png(&Palette::DEFAULT).unwrap()
}

#[test]
#[cfg(any(target_os = "linux", not(feature = "window")))]
fn with_no_display_a_short_error_says_what_to_do() {
    let folder = Folder::new();
    let displays: [&[_]; 3] = [&[], &[("WAYLAND_DISPLAY", "absent")], &[("DISPLAY", "")]];
    for display in displays {
        let errors = folder.fails(display, "NIBBIT_HEADLESS").errors;
        assert!(errors.lines().count() == 1 && errors.len() < 300, "{errors}");
    }
}

#[test]
fn a_callback_runs_once_a_tick_and_its_pixels_persist() {
    let folder = Folder::new();
    folder.run("callback", &[("NIBBIT_HEADLESS", "40"), ("NIBBIT_CAPTURE", "last.PNG")]);
    let red_line = |at: Point| if at.y == 0 && at.x < 40 { Colour::RED } else { Colour::BLACK };
    assert!(folder.read("last.PNG") == png(&Image::from_fn(WIDTH, HEIGHT, red_line)));
}

#[test]
fn the_seed_is_random_unless_it_is_given() {
    let folder = Folder::new();
    let first_number = |seed| {
        folder.run(
            "game",
            &[("NIBBIT_HEADLESS", "1"), ("NIBBIT_SEED", seed), ("NIBBIT_RECORD", "run")],
        );
        let replay = Replay::load(folder.path("run")).unwrap();
        replay.start(game::config(), Probe::new).unwrap().context_mut().rng.bits()
    };
    assert_eq!(first_number(" 42"), Rng::new(42).bits());
    assert_ne!(first_number(""), first_number(""));
}

#[test]
fn a_replay_gives_its_picture_animation_and_sound_and_no_save() {
    let folder = Folder::new();
    let timeline = folder.record("run", script());
    for file in ["run.png", "run.gif", "run.wav"] {
        folder.run("game", &[PLAY[0], PLAY[1], ("NIBBIT_CAPTURE", file)]);
    }
    let mut console = timeline.replay().start(game::config(), Probe::new).unwrap();
    let (mut gif, mut synth, mut sound) = (nibbit::Gif::new(1), Synth::new(48_000), Vec::new());
    for input in script() {
        console.step(input);
        gif.push(&console);
        let frames = synth.render_stereo(&console.context().audio);
        sound.extend(frames.as_flattened().iter().flat_map(|it| it.to_le_bytes()));
    }
    assert!(folder.read("run.png") == png(&console.screenshot()));
    assert!(folder.read("run.gif") == gif.finish());
    assert!(sound.len() == 4 * 96_000 && sound.iter().any(|&byte| byte != 0));
    assert!(folder.read("run.wav")[44..] == sound);
    assert!(console.game().visits == 1 && !folder.path("saves").exists());
}

#[test]
fn a_run_goes_on_after_its_replay_and_ends_when_the_game_quits() {
    let folder = Folder::new();
    let last_line = |script: Script| {
        folder.record("run", script);
        let out = folder.run("game", &[PLAY[0], ("NIBBIT_HEADLESS", "301")]).out;
        out.lines().last().unwrap().to_owned()
    };
    assert_eq!(last_line(script()), "tick 300 visits 1");
    assert_eq!(last_line(script().tap(Key::Escape)), "key Escape");
}

#[test]
fn a_changed_game_diverges_but_can_resume() {
    let folder = Folder::new();
    folder.record("run", script());
    folder.write("ink.txt", "9");
    folder.fails(&PLAY, "diverges at tick 60");
    folder.run("game", &[("NIBBIT_RESUME", "run"), ("NIBBIT_HEADLESS", "70")]);
    assert_eq!(Replay::load(folder.path("run")).unwrap().ticks(), 190);
    assert!(folder.run("game", &PLAY).out.ends_with("tick 180 visits 1\n"));

    folder.write("other", nibbit::Timeline::new("Hop", 0, Probe::new).unwrap().replay().to_bytes());
    let refusal = folder.probe("game", &[("NIBBIT_RESUME", "other")]).output().unwrap();
    assert_eq!(refusal.status.code(), Some(65));

    folder.run("game", &[("NIBBIT_RESUME", "new"), ("NIBBIT_HEADLESS", "5")]);
    assert_eq!(Replay::load(folder.path("new")).unwrap().ticks(), 5);
}

#[test]
fn mistakes_are_named_and_lose_nothing() {
    let folder = Folder::new();
    let file = folder.record("run", script()).replay().to_bytes();
    folder.write("notes", "dear diary");
    folder.write("damaged", [&file[..30], &file[31..], &[0; 300]].concat());
    let other = nibbit::Timeline::new("Hop", 0, Probe::new).unwrap();
    folder.write("other", other.replay().to_bytes());
    for (name, value, message) in [
        (
            "NIBBIT_HEADLESS",
            "ten",
            "NIBBIT_HEADLESS takes a number of ticks, or `replay`, not \"ten\"",
        ),
        ("NIBBIT_SEED", "-1", "NIBBIT_SEED takes"),
        ("NIBBIT_PRESENTER", "metal", "`gpu` or `software`"),
        ("NIBBIT_CAPTURE", "notes", "ends in .png, .gif or .wav"),
        ("NIBBIT_CAPTURE", "no/such.png", "no/such.png: "),
        ("NIBBIT_REPLAY", "absent", "absent: "),
        ("NIBBIT_REPLAY", "notes", "notes: it is not a nibbit replay"),
        ("NIBBIT_REPLAY", "damaged", "damaged: the replay is damaged"),
        ("NIBBIT_REPLAY", "other", "other: the replay is of the game \"Hop\", not \"Probe\""),
        ("NIBBIT_RECORD", "notes", "will not be recorded over"),
        ("NIBBIT_RECORD", "./run", "cannot be recorded over while it plays"),
    ] {
        folder.fails(&[PLAY[0], PLAY[1], (name, value)], message);
    }
    assert!(folder.read("run") == file && folder.read("notes") == b"dear diary");
    let refusal = Console::new(game::config().fps(241), 0, Probe::new).err().unwrap();
    assert_eq!(refusal.to_string(), "Config::fps takes 1 to 240, not 241");
}
