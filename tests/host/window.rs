//! The window, its presenters and real input.

use std::process::Stdio;
use std::time::{Duration, Instant};
use std::{fs, thread};

use nibbit::prelude::*;

use crate::game::backdrop;
use crate::rig::{Folder, finish};
use crate::screen::{PRESENTERS, Process, Running, Screen, Window, in_window, until};

pub fn first_picture() -> Image {
    Image::from_fn(WIDTH, HEIGHT, backdrop)
}

fn count(lines: &[String], wanted: &str) -> usize {
    lines.iter().filter(|line| *line == wanted).count()
}

#[test]
#[ignore = "needs Xvfb"]
fn colours_are_exact_at_any_size() {
    let screen = Screen::new();
    for presenter in PRESENTERS {
        let window = screen.open("game", &[("NIBBIT_PRESENTER", presenter)]);
        window.shows(&first_picture(), (640, 480));
        for (width, height) in [(1, 1), (100, 50), (640, 480), (641, 483), (1001, 730), (320, 900)]
        {
            window.xdo(&format!("windowsize % {width} {height}"));
            window.shows(&first_picture(), (width, height));
        }
        window.xdo("windowunmap --sync % windowmap --sync % windowfocus --sync %");
        window.shows(&first_picture(), (320, 900));
        window.quit();
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn three_hundred_quick_resizes_leave_the_game_alive() {
    let screen = Screen::new();
    let resize =
        |n| format!("windowsize % {} {} sleep 0.004 ", 200 + n * 37 % 900, 150 + n * 53 % 700);
    for presenter in PRESENTERS {
        let window = screen.open("game", &[("NIBBIT_PRESENTER", presenter)]);
        window.game.next_tick();
        window.xdo(&(0..300).map(resize).collect::<String>());
        window.xdo("windowsize % 700 500");
        window.shows(&first_picture(), (700, 500));
        window.quit();
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn keys_steer_the_snake() {
    const BODY: [u8; 3] = [0x1f, 0x6b, 0x4a];
    // The columns and rows of the cells that the snake is on.
    let body = |pixels: Vec<u8>| {
        let inside = |&(x, y): &(usize, usize)| 3 * ((y * 16 + 42) * 640 + x * 16 + 4);
        let cells = (0..28).flat_map(|y| (0..40).map(move |x| (x, y)));
        cells.filter(|cell| pixels[inside(cell)..][..3] == BODY).collect::<Vec<_>>()
    };
    let screen = Screen::new();
    for presenter in PRESENTERS {
        // Slow motion leaves time to look between turns.
        let window = screen.open("snake", &[("NIBBIT_PRESENTER", presenter), ("NIBBIT_DEV", "1")]);
        let lies = |how: &str, test: &dyn Fn((usize, usize), (usize, usize)) -> bool| {
            until(how, || match body(window.grab())[..] {
                [first, _, .., last] if test(first, last) => Some(()),
                _ => None,
            });
        };
        window.xdo("sleep 0.5 key F4 Return");
        lies("a snake along row 14", &|first, last| first.1 == 14 && last.1 == 14);
        window.xdo("key Up");
        lies("a snake that has turned up", &|first, last| first.1 < 13 && last.1 <= 14);
        window.xdo("key d");
        lies("a snake along a higher row", &|first, last| first.1 == last.1 && last.1 < 13);
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn with_no_real_graphics_card_software_takes_over() {
    let screen = Screen::new();
    let window = screen.open("game", &[("VK_ICD_FILENAMES", "absent.json")]);
    window.shows(&first_picture(), (640, 480));
    window.quit();
    let mut forced = screen.tool(env!("CARGO_BIN_EXE_probe"));
    forced.arg("game").envs([("VK_ICD_FILENAMES", "absent.json"), ("NIBBIT_PRESENTER", "gpu")]);
    assert!(finish(&mut forced).errors.contains("Error: cannot draw with the graphics card"));
}

#[test]
#[ignore = "needs Xvfb"]
fn the_pointer_is_in_screen_pixels_on_a_dense_display() {
    let screen = Screen::new();
    for presenter in PRESENTERS {
        let vars = [("NIBBIT_PRESENTER", presenter), ("WINIT_X11_SCALE_FACTOR", "2")];
        let window = screen.open("game", &vars);
        window.shows(&first_picture(), (1280, 960));
        window.xdo("windowsize % 1400 960");
        window.shows(&first_picture(), (1400, 960));
        for (place, seen) in [("60 0", "0 0"), ("700 480", "160 120"), ("59 4", "-1 1")] {
            window.xdo(&format!("mousemove --window % {place}"));
            window.game.prints(&format!("mouse {seen}"));
        }
        window.xdo("click 1");
        window.game.prints("click");
        window.xdo("click 5");
        window.game.prints("wheel -");
        window.quit();
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn keys_are_physical_and_text_follows_the_layout() {
    let screen = Screen::new();
    assert!(finish(screen.tool("setxkbmap").arg("fr")).success);
    let window = screen.open("game", &[]);
    // X11 calls the bottom-left letter key 52.
    window.xdo("key 52");
    let lines = window.game.prints("up Z");
    assert_eq!(["key Z", "button A", "text w"].map(|line| count(&lines, line)), [1; 3]);
    window.xdo("keydown Control_L key 52 keyup Control_L key alt+f BackSpace");
    let lines = window.game.prints("erased");
    assert_eq!(["shortcut w", "text w", "text f"].map(|line| count(&lines, line)), [1, 0, 0]);
    window.quit();
}

#[test]
#[ignore = "needs Xvfb"]
fn a_held_key_is_one_press_and_is_released_with_the_focus() {
    let screen = Screen::new();
    let window = screen.open("game", &[]);
    window.xdo("keydown m");
    let lines: Vec<_> = (0..6).flat_map(|_| window.game.prints("text m")).collect();
    assert_eq!(["key M", "up M"].map(|line| count(&lines, line)), [1, 0]);
    window.xdo("windowunmap --sync %");
    assert_eq!(count(&window.game.prints("focused false"), "up M"), 1);
    window.xdo("keyup m");
}

#[test]
#[ignore = "needs Xvfb"]
fn the_loop_sleeps_between_ticks_even_when_hidden() {
    let screen = Screen::new();
    let window = screen.open("callback", &[("NIBBIT_PRESENTER", "software")]);
    // A loop that spins is never put to sleep of its own will.
    let sleeps = || {
        let status =
            fs::read_to_string(format!("/proc/{}/status", window.game.process.0.id())).unwrap();
        let line = status.lines().find_map(|line| line.strip_prefix("voluntary_ctxt_switches:"));
        line.unwrap().trim().parse::<f64>().unwrap()
    };
    for script in ["getwindowname %", "windowunmap --sync %"] {
        window.xdo(script);
        let (start, before) = (Instant::now(), sleeps());
        thread::sleep(Duration::from_secs(1));
        let per_tick = (sleeps() - before) / start.elapsed().as_secs_f64() / 60.0;
        assert!((0.3..6.0).contains(&per_tick), "{per_tick} sleeps a tick");
    }
}

#[test]
#[ignore = "needs Xvfb and jwm"]
fn alt_enter_switches_to_fullscreen_and_does_not_reach_the_game() {
    let screen = Screen::new();
    // Fullscreen is a window manager's to grant.
    screen.folder.write("jwmrc", "<JWM/>");
    let _manager = Process::spawn(screen.tool("jwm").args(["-f", "jwmrc"]));
    until("jwm", || finish(screen.tool("xdotool").arg("get_num_desktops")).success.then_some(()));
    for presenter in PRESENTERS {
        let window = screen.open("game", &[("NIBBIT_PRESENTER", presenter)]);
        assert_eq!(count(&window.game.prints("tick 60"), "focused false"), 0);
        window.shows(&first_picture(), (640, 480));
        // Long enough for the key to repeat.
        window.xdo("keydown alt keydown Return sleep 1 keyup alt sleep 0.2 keyup Return");
        window.shows(&first_picture(), (1500, 1000));
        window.xdo("key alt+Return");
        window.shows(&first_picture(), (640, 480));
        window.xdo("key Return m");
        assert_eq!(count(&window.game.prints("key M"), "key Enter"), 1);
        window.quit();
    }
}

#[test]
#[ignore = "needs weston"]
fn wayland_shows_the_picture_in_fullscreen() {
    // `--debug` lets it take screenshots.
    let arguments = "--backend=headless-backend.so --use-pixman --debug --no-config \
        --socket=wayland --width=701 --height=500";
    let expected = in_window(&first_picture(), (701, 500));
    for presenter in PRESENTERS {
        let folder = Folder::new();
        let mut weston = folder.command("weston", &[]);
        let _weston = Process::spawn(weston.args(arguments.split(' ')).stderr(Stdio::null()));
        until("weston", || folder.path("wayland").exists().then_some(()));
        let vars = [("WAYLAND_DISPLAY", "wayland"), ("NIBBIT_PRESENTER", presenter)];
        let game = Running::spawn(&mut folder.probe("fullscreen", &vars));
        game.prints("tick 60");
        until("the picture", || {
            let grab = "weston-screenshooter && convert wayland-*.png -depth 8 rgb:- && rm *.png";
            let shot = folder.command("sh", &vars).args(["-c", grab]).output().unwrap();
            (shot.stdout == expected).then_some(())
        });
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn both_presenters_show_the_same_crt_filter() {
    let screen = Screen::new();
    let sizes = [(640, 480), (1001, 730), (1290, 970)];
    let [software, gpu] = PRESENTERS.map(|presenter| {
        let window = screen.open("game", &[("NIBBIT_PRESENTER", presenter)]);
        let filtered = sizes.map(|size| {
            window.xdo(&format!("windowsize % {} {}", size.0, size.1));
            window.shows(&first_picture(), size);
            window.xdo("key F10");
            let plain = in_window(&first_picture(), size);
            until("the filter", || (window.grab() != plain).then_some(()));
            let filtered = window.grab();
            window.xdo("key F10");
            window.shows(&first_picture(), size);
            filtered
        });
        window.xdo("key m");
        let lines = window.game.prints("key M");
        assert!(!lines.iter().any(|line| line.starts_with("nibbit:") || line == "key F10"));
        filtered
    });
    assert!(software == gpu);
}

#[test]
#[ignore = "needs Xvfb and xprop"]
fn the_window_has_a_class_and_the_games_icon_or_else_ours() {
    let screen = Screen::new();
    let properties = |window: &Window| {
        let format = ["-f", "_NET_WM_ICON", "32c", " = $0 $1 $2\\n"];
        let names = ["-id", &window.id, "WM_CLASS", "_NET_WM_ICON"];
        finish(screen.tool("xprop").args(format).args(names)).out
    };
    // The default icon has a transparent corner.
    let ours = properties(&screen.open("game", &[]));
    assert!(ours.contains(r#"= "probe", "probe""#) && ours.contains("= 64 64 0\n"), "{ours}");

    let red = Image::from_fn(8, 8, |_| Colour::RED).to_png(&Palette::DEFAULT).unwrap();
    screen.folder.write("icon.png", red);
    let own = properties(&screen.open("game", &[]));
    assert!(own.contains(&format!("= 64 64 {}\n", 0xffff_004d_u32)), "{own}");

    screen.folder.write("icon.png", "not a picture");
    let window = screen.open("game", &[]);
    window.game.prints("nibbit: icon.png: it cannot be read as a PNG");
    assert_eq!(properties(&window), ours);
}
