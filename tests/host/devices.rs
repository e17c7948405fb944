//! Sound cards, graphics cards and desktops that behave in awkward ways. The cards are in `mocks/`.

use std::time::Duration;
use std::{fs, thread};

use crate::rig::{Folder, finish};
use crate::screen::{PRESENTERS, Process, Screen, until};
use crate::window::first_picture;

/// Compiles a mock driver, and returns the library's path.
fn build_mock(folder: &Folder, name: &str, libraries: &[&str]) -> String {
    let source = format!("{}/tests/host/mocks/{name}.c", env!("CARGO_MANIFEST_DIR"));
    let mut cc = folder.command("cc", &[]);
    let built = finish(cc.args(["-shared", "-fPIC", "-o", "mock.so", &source]).args(libraries));
    assert!(built.success, "{}", built.errors);
    folder.path("mock.so").to_str().unwrap().to_owned()
}

#[test]
#[ignore = "needs Xvfb and ALSA's headers"]
fn a_sound_card_with_a_fixed_period_plays_and_is_closed_before_the_game_ends() {
    let screen = Screen::new();
    let library = build_mock(&screen.folder, "fixed-period-card", &["-lasound"]);
    let settings = format!("pcm_type.fixed {{ lib {library:?} }}\npcm.default {{ type fixed }}");
    screen.folder.write("alsa.conf", settings);
    for period in ["256", "384", "512", "941", "1024", "4096"] {
        // ALSA would split the whole path at its spaces.
        let vars = [("ALSA_CONFIG_PATH", "./alsa.conf"), ("PERIOD", period)];
        let window = screen.open("game", &vars);
        window.game.prints("card: STARTED");
        window.game.next_tick();
        window.game.next_tick();
        window.xdo("key Escape");
        let report = window.game.prints("card: closed").pop().unwrap();
        let numbers: Vec<u32> = report.split([' ', ',']).flat_map(str::parse).collect();
        let [_, buffer, written] = numbers[..] else { panic!("{report}") };
        assert!(written > buffer, "{report}");
    }
}

#[test]
#[ignore = "needs Xvfb and lavapipe"]
fn software_takes_over_from_a_card_that_fails_at_the_start() {
    let screen = Screen::new();
    let library = build_mock(&screen.folder, "failing-swapchain", &[]);
    let driver = format!(r#""library_path": {library:?}, "api_version": "1.3.230""#);
    let manifest = format!(r#"{{"file_format_version": "1.0.0", "ICD": {{{driver}}}}}"#);
    screen.folder.write("driver.json", manifest);
    let vars = [("VK_ICD_FILENAMES", "./driver.json"), ("NIBBIT_PRESENTER", "gpu")];
    let window = screen.open("game", &vars);
    let lines = window.game.prints("nibbit: cannot draw with the graphics card");
    assert!(lines.last().unwrap().ends_with("drawing in software from now on"));
    assert!(!lines.iter().any(|line| line.contains("panicked")));
    window.shows(&first_picture(), (640, 480));
    window.quit();
}

#[test]
#[ignore = "needs Xvfb and xsettingsd"]
fn play_goes_on_when_the_desktop_changes_its_density() {
    for presenter in PRESENTERS {
        let screen = Screen::new();
        let set_dpi =
            |dpi: u32| screen.folder.write("settings", format!("Xft/DPI {}\n", dpi * 1024));
        set_dpi(96);
        let log = fs::File::create(screen.folder.path("log")).unwrap();
        let daemon = Process::spawn(screen.tool("xsettingsd").args(["-c", "settings"]).stderr(log));
        let is_up = || String::from_utf8_lossy(&screen.folder.read("log")).contains("ownership");
        until("xsettingsd", || is_up().then_some(()));

        let window = screen.open("game", &[("NIBBIT_PRESENTER", presenter)]);
        window.shows(&first_picture(), (640, 480));
        window.game.prints("tick 150");
        for (dpi, size) in [(192, (1280, 960)), (120, (800, 600))] {
            set_dpi(dpi);
            let reload = format!("kill -HUP {}", daemon.0.id());
            assert!(finish(screen.tool("sh").args(["-c", &reload])).success);
            window.shows(&first_picture(), size);
            window.game.next_tick();
        }
        window.quit();
    }
}

/// A key stands in for a pad, which cannot be made up without the kernel's help. Both go the same way.
#[test]
#[ignore = "needs Xvfb and xprintidle"]
fn the_screen_saver_is_held_off_only_once_the_player_has_played() {
    let screen = Screen::new();
    let window = screen.open("game", &[]);
    let idle = || finish(&mut screen.tool("xprintidle")).out.trim().parse::<u32>().unwrap();
    until("an idle desktop", || (idle() > 2500).then_some(()));
    window.xdo("key m");
    thread::sleep(Duration::from_secs(3));
    until("the idle time to start again", || (idle() < 2500).then_some(()));
    window.quit();
}
