//! What the page tells the game. Text comes as [`page_calls::posted`], and places in device pixels.

use std::panic;

use super::{HOST, Host, page_calls, storage};
use crate::devices::input::with_keys;
use crate::host::session::latch::Pad;
use crate::host::session::saves::{self, Request};
use crate::host::session::viewport::{self, Viewport};
use crate::values::error::LAST_PRINTED;
use crate::{Key, MouseButton, Synth, Vec2};

fn with_host<T: Default>(work: impl FnOnce(&mut Host) -> T) -> T {
    HOST.with_borrow_mut(|host| host.as_mut().map(work).unwrap_or_default())
}

/// It comes before `main`, so that even the first panic is shown.
#[unsafe(no_mangle)]
extern "C" fn nibbit_prepare() {
    panic::set_hook(Box::new(|panic| {
        storage::flush();
        page_calls::fail(&format!("The game {panic}"));
    }));
}

/// Shows the error that `main` has returned, if it is a nibbit error.
#[unsafe(no_mangle)]
extern "C" fn nibbit_main_failed() {
    if let Some(error) = LAST_PRINTED.take() {
        page_calls::fail(&error.to_string());
    }
}

/// Runs the ticks that are due. Returns whether the game goes on.
#[unsafe(no_mangle)]
extern "C" fn nibbit_frame() -> bool {
    with_host(|host| {
        host.frame();
        !host.session.console().has_quit()
    })
}

/// Writes the save now, because there may be no more frames.
#[unsafe(no_mangle)]
extern "C" fn nibbit_flush() {
    storage::flush();
}

#[unsafe(no_mangle)]
extern "C" fn nibbit_download_save() {
    with_host(|host| {
        page_calls::download(
            host.session.console().context().save.to_text().as_bytes(),
            "save.json",
        )
    });
}

/// Takes the posted content of a file that the player has chosen.
#[unsafe(no_mangle)]
extern "C" fn nibbit_load_save() {
    with_host(|host| match saves::parse(&page_calls::posted_bytes()) {
        Ok(save) if save.has_values_of(&host.session.console().context().save) => {
            host.session.notify("The game already has that save");
        }
        Ok(save) => host.session.request_of_storage(Request::Offer(save)),
        Err(error) => host.session.notify(format_args!("That file cannot be loaded: {error}")),
    });
}

#[unsafe(no_mangle)]
extern "C" fn nibbit_resize(width: u32, height: u32) {
    with_host(|host| {
        host.viewport = Viewport::new(width, height);
        page_calls::place(host.viewport.picture);
    });
}

#[unsafe(no_mangle)]
extern "C" fn nibbit_focus(focused: bool) {
    with_host(|host| host.session.focus(focused));
}

/// Play was disturbed, as when the phone is turned, so the game should pause.
#[unsafe(no_mangle)]
extern "C" fn nibbit_interrupt() {
    with_host(|host| host.session.latch().interrupt());
}

/// Takes a posted key. Returns whether a game can see that key.
#[unsafe(no_mangle)]
extern "C" fn nibbit_key(down: bool, repeat: bool) -> bool {
    posted_key().inspect(|&key| with_host(|host| host.session.key(key, down, repeat))).is_some()
}

/// Takes a posted key, and the character that it is marked with, or 0.
#[unsafe(no_mangle)]
extern "C" fn nibbit_label(character: u32) {
    if let Some(key) = posted_key() {
        with_host(|host| {
            host.session.devices.set_key(key, char::from_u32(character).unwrap_or_default())
        });
    }
}

#[unsafe(no_mangle)]
extern "C" fn nibbit_wants_text() -> bool {
    with_host(|host| host.session.wants_text())
}

#[unsafe(no_mangle)]
extern "C" fn nibbit_type() {
    with_host(|host| host.session.latch().type_text(&page_calls::posted()));
}

/// Takes the code of a letter that was pressed with Ctrl or Command.
#[unsafe(no_mangle)]
extern "C" fn nibbit_shortcut(letter: u8) {
    with_host(|host| host.session.latch().shortcut(letter.into()));
}

#[unsafe(no_mangle)]
extern "C" fn nibbit_lose_pointer() {
    with_host(|host| host.session.latch().lose_pointer());
}

/// Takes the pointer's place, and the bits of `PointerEvent.buttons`.
#[unsafe(no_mangle)]
extern "C" fn nibbit_point(x: f64, y: f64, buttons: u32) {
    with_host(|host| {
        host.pointer = host.viewport.locate(x, y);
        let latch = host.session.latch();
        latch.point(host.pointer);
        for (button, bit) in
            [(MouseButton::Left, 1), (MouseButton::Right, 2), (MouseButton::Middle, 4)]
        {
            latch.set(button, buttons & bit != 0);
        }
    });
}

#[unsafe(no_mangle)]
extern "C" fn nibbit_leave() {
    with_host(|host| host.session.latch().point(viewport::outside(host.pointer)));
}

#[unsafe(no_mangle)]
extern "C" fn nibbit_scroll(notches: f32) {
    with_host(|host| host.session.latch().scroll(notches));
}

/// The on-screen buttons have been shown or used. Takes their bits and the two sticks.
#[unsafe(no_mangle)]
extern "C" fn nibbit_touch(buttons: u16, x: f32, y: f32, aim_x: f32, aim_y: f32) {
    with_host(|host| {
        host.session.devices.note_touch();
        host.session
            .latch()
            .touch(Pad { buttons, sticks: [Vec2::new(x, y), Vec2::new(aim_x, aim_y)] });
    });
}

#[unsafe(no_mangle)]
extern "C" fn nibbit_pad(
    slot: usize,
    connected: bool,
    buttons: u16,
    x: f32,
    y: f32,
    aim_x: f32,
    aim_y: f32,
) {
    let pad = Pad { buttons, sticks: [Vec2::new(x, y), Vec2::new(aim_x, aim_y)] };
    with_host(|host| host.session.latch().pad(slot, connected.then_some(pad)));
}

/// The speaker has started, at this many samples a second.
#[unsafe(no_mangle)]
extern "C" fn nibbit_speaker(rate: u32) {
    with_host(|host| host.tab.synth = Some(Synth::new(rate)));
}

/// Asks for the next samples, and a forecast of those after them.
#[unsafe(no_mangle)]
extern "C" fn nibbit_sound(count: usize, forecast: usize) {
    with_host(|host| host.tab.play(count, forecast));
}

/// The key whose `KeyboardEvent.code` has been posted.
fn posted_key() -> Option<Key> {
    macro_rules! codes {
        ($($key:ident = $code:ident),*) => { [$(stringify!($code)),*] };
    }
    let code = page_calls::posted().replace("Meta", "Super");
    with_keys!(codes).iter().position(|&ours| ours == code).map(|place| Key::ALL[place])
}
