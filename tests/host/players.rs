//! Two people at one real keyboard, and keyboards with other layouts.

use std::process::Stdio;

use crate::rig::finish;
use crate::screen::{Process, Running, Screen, until};

fn set_layout(screen: &Screen, layout: &str) {
    assert!(finish(screen.tool("setxkbmap").arg(layout)).success);
}

#[test]
#[ignore = "needs Xvfb"]
fn two_people_play_versus_on_a_french_keyboard() {
    let screen = Screen::new();
    set_layout(&screen, "fr");
    // Slow motion leaves time to turn before the snakes reach a wall.
    let window = screen.open("versus", &[("NIBBIT_DEV", "1")]);
    window.game.prints("labels ↑ W A");
    window.xdo("key Up sleep 0.2 key Return");
    window.game.prints("labels Z F :");
    window.xdo("key z Up sleep 0.2 key Left sleep 0.2 key q sleep 0.2 key Return");
    window.game.prints("Playing [Right, Left]");
    window.xdo("key F4 keydown s keydown Up");
    window.game.prints("Playing [Down, Up]");
    window.xdo("keydown q keydown Right");
    window.game.prints("Playing [Left, Right]");
}

#[test]
#[ignore = "needs Xvfb"]
fn labels_follow_a_change_of_layout() {
    let screen = Screen::new();
    let window = screen.open("versus", &[]);
    window.game.prints("labels ↑ Z A");
    set_layout(&screen, "de");
    // This is the key that is Y on a US keyboard, and it is bound to nothing.
    window.xdo("key 29");
    window.game.prints("labels ↑ Y A");
}

#[test]
#[ignore = "needs Xvfb and weston"]
fn wayland_tells_its_layout_before_any_key_is_pressed() {
    let screen = Screen::new();
    set_layout(&screen, "fr");
    // Inside X11, weston has a keyboard, with the layout of the X server.
    let arguments = "--backend=x11-backend.so --use-pixman --no-config --socket=wayland".split(' ');
    let _weston = Process::spawn(screen.tool("weston").args(arguments).stderr(Stdio::null()));
    until("weston", || screen.folder.path("wayland").exists().then_some(()));
    let game =
        Running::spawn(&mut screen.folder.probe("versus", &[("WAYLAND_DISPLAY", "wayland")]));
    assert_eq!(game.prints("labels").last().unwrap(), "labels ↑ W A");
}
