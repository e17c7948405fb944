//! Recording, rewinding, capturing, reloading and saving, in a real window.

use nibbit::Replay;
use nibbit::prelude::*;

use crate::game::{self, Probe};
use crate::rig::{Folder, finish};
use crate::screen::{Screen, in_window, until};

const RECORD: (&str, &str) = ("NIBBIT_RECORD", "run");
const SIZE: (i32, i32) = (640, 480);

/// The game at the end of the recording so far, with this folder's files.
fn replayed(folder: &Folder) -> Console<Probe> {
    let config = game::config().assets(Assets::from_dir(folder.path("")));
    Replay::load(folder.path("run")).unwrap().play(config, Probe::new).unwrap()
}

fn presses(folder: &Folder) -> usize {
    let replay = Replay::load(folder.path("run")).unwrap();
    let mut console = replay.start(game::config(), Probe::new).unwrap();
    let count = |input| {
        console.step(input);
        console.context().input.button_presses().count()
    };
    replay.inputs().map(count).sum()
}

#[test]
#[ignore = "needs Xvfb"]
fn a_recording_of_real_keys_replays_to_the_same_picture() {
    let screen = Screen::new();
    let (folder, window) = (&screen.folder, screen.open("game", &[RECORD]));
    window.xdo("key Up Left z sleep 0.3 key x Return");
    window.game.prints("up Enter");
    until("the keys to be on disk", || (presses(folder) == 5).then_some(()));
    window.shows(&replayed(folder).screenshot(), SIZE);
    let shown = window.grab();
    window.quit();

    let vars =
        [("NIBBIT_REPLAY", "run"), ("NIBBIT_HEADLESS", "replay"), ("NIBBIT_CAPTURE", "end.png")];
    assert!(folder.run("game", &vars).out.ends_with("key Escape\n"));
    let scale = "end.png -scale 200% -depth 8 rgb:-".split(' ');
    assert!(screen.tool("convert").args(scale).output().unwrap().stdout == shown);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_killed_game_loses_at_most_a_second() {
    let screen = Screen::new();
    let window = screen.open("game", &[RECORD]);
    window.game.prints("tick 150");
    drop(window);
    assert!(replayed(&screen.folder).tick() >= 120);
}

#[test]
#[ignore = "needs Xvfb"]
fn rewinding_takes_back_presses_in_the_window_and_the_file() {
    let screen = Screen::new();
    let (folder, window) = (&screen.folder, screen.open("game", &[RECORD, ("NIBBIT_DEV", "1")]));
    window.xdo("key Up Down");
    until("the keys to be on disk", || (presses(folder) == 2).then_some(()));
    window.xdo("keydown F5");
    let bare = in_window(&Image::from_fn(WIDTH, HEIGHT, game::backdrop), SIZE);
    // The top rows hold the word REWIND.
    let below = 3 * 640 * 40;
    until("the marks to go", || (window.grab()[below..] == bare[below..]).then_some(()));
    window.xdo("sleep 1 keyup F5 sleep 0.1 key Left");
    until("the file to be rewritten", || (presses(folder) == 1).then_some(()));
    window.shows(&replayed(folder).screenshot(), SIZE);
    window.quit();
}

#[test]
#[ignore = "needs Xvfb"]
fn a_main_callback_says_that_it_cannot_rewind() {
    let screen = Screen::new();
    let window = screen.open("callback", &[("NIBBIT_DEV", "1")]);
    window.xdo("sleep 0.2 key F5");
    window.game.prints("nibbit: a main callback cannot be rewound");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_players_captures_go_with_their_pictures_and_never_overwrite() {
    let screen = Screen::new();
    std::fs::create_dir(screen.folder.path("Pictures")).unwrap();
    screen.folder.write("Pictures/probe-001.png", "mine");
    let window = screen.open("game", &[("NIBBIT_DEV", "0")]);
    window.game.prints("tick 30");
    window.xdo("key F8 F8 F9");
    window.quit();
    let picture = Image::from_fn(WIDTH, HEIGHT, game::backdrop);
    assert_eq!(screen.folder.read("Pictures/probe-001.png"), b"mine");
    for file in ["Pictures/probe-002.png", "Pictures/probe-003.png", "Pictures/probe-001.gif"] {
        let decoded = screen.tool("convert").args([file, "-depth", "8", "rgb:-"]).output().unwrap();
        assert!(decoded.stdout == in_window(&picture, (WIDTH, HEIGHT)), "{file}");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_saved_file_is_reloaded_and_a_wrong_one_is_survived() {
    let screen = Screen::new();
    let (folder, window) = (&screen.folder, screen.open("game", &[RECORD, ("NIBBIT_DEV", "1")]));
    window.xdo("key Up Down");
    until("the keys to be on disk", || (presses(folder) == 2).then_some(()));
    let before = replayed(folder).screenshot();
    folder.write("ink.txt", "half writ");
    window.game.prints("nibbit: ink.txt: not a number");
    assert!(window.game.next_tick() > 60);
    folder.write("ink.txt", "11");
    window.game.prints("tick 0");
    let tick = window.game.next_tick() + 120;
    window.game.prints(&format!("tick {tick}"));
    let after = replayed(folder).screenshot();
    assert!(after != before && presses(folder) == 2);
    window.shows(&after, SIZE);
    window.quit();
}

#[test]
#[ignore = "needs Xvfb"]
fn saves_last_and_playback_leaves_them_alone() {
    let screen = Screen::new();
    let visit = |vars, visits| {
        let window = screen.open("game", vars);
        window.game.prints(&format!("tick 0 visits {visits}"));
        window.xdo("key v");
        window.game.prints("up V");
        window.quit();
    };
    visit(&[], 0);
    visit(&[RECORD], 1);
    visit(&[], 2);
    let mut playback = screen.tool(env!("CARGO_BIN_EXE_probe"));
    let ending = finish(playback.arg("game").env("NIBBIT_REPLAY", "run"));
    assert!(ending.success && ending.out.starts_with("tick 0 visits 1"), "{ending:?}");
    visit(&[], 3);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_resumed_run_leaves_the_real_save_alone() {
    let screen = Screen::new();
    let visit = |vars, keys| {
        let window = screen.open("game", vars);
        window.xdo(keys);
        window.game.prints("up M");
        window
    };
    visit(&[], "key v sleep 0.1 key v sleep 0.1 key m").quit();
    screen.folder.record("run", [Input::default()]);
    let resumed = screen.open("game", &[("NIBBIT_RESUME", "run")]);
    resumed.game.prints("nibbit: The game has jumped in time");
    resumed.xdo("key v");
    resumed.game.prints("up V");
    resumed.quit();
    screen.open("game", &[]).game.prints("tick 0 visits 2");
}

#[test]
#[ignore = "needs Xvfb"]
#[cfg(debug_assertions)]
fn a_panic_keeps_the_save_and_prints_the_command_that_reproduces_it() {
    let screen = Screen::new();
    let mut window = screen.open("game", &[]);
    window.xdo("key Up sleep 0.2 key p");
    let message = window.game.prints("P was pressed on tick").pop().unwrap();
    let command = window.game.prints("NIBBIT_REPLAY=").pop().unwrap();
    assert!(!window.game.process.ends());
    let again = finish(screen.folder.command("sh", &[]).args(["-c", &command]));
    assert!(!again.success && again.errors.contains(&format!("{message}\n")), "{again:?}");
    screen.open("game", &[]).game.prints("tick 0 visits 1");
}
