//! What the page tells the game. Text comes as [`page_calls::posted`], and places in device pixels.

use std::{array, panic};

use super::{HOST, Host, page_calls, storage};
use crate::devices::input::with_keys;
use crate::host::session::latch::Pad;
use crate::host::session::saves::{self, Request};
use crate::host::session::viewport::{self, Viewport};
use crate::values::error::LAST_PRINTED;
use crate::{Button, Key, MouseButton, Synth, Vec2};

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

/// Takes a posted `KeyboardEvent.code`. Returns whether a game can see that key.
#[unsafe(no_mangle)]
extern "C" fn nibbit_key(down: bool, repeat: bool) -> bool {
    macro_rules! codes {
        ($($key:ident = $code:ident),*) => { [$(stringify!($code)),*] };
    }
    let code = page_calls::posted().replace("Meta", "Super");
    let Some(place) = with_keys!(codes).iter().position(|&ours| ours == code) else { return false };
    with_host(|host| host.session.key(Key::ALL[place], down, repeat));
    true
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

/// Takes the on-screen buttons that are down, as bits in the order of [`Button::ALL`].
#[unsafe(no_mangle)]
extern "C" fn nibbit_touch(buttons: u32) {
    with_host(|host| {
        for (button, down) in Button::ALL.into_iter().zip(unpack(buttons)) {
            host.session.latch().set(button, down);
        }
    });
}

#[unsafe(no_mangle)]
extern "C" fn nibbit_pad(slot: usize, connected: bool, buttons: u32, x: f32, y: f32) {
    let pad = Pad { buttons: unpack(buttons), stick: Vec2::new(x, y) };
    with_host(|host| host.session.latch().pad(slot, connected.then_some(pad)));
}

/// The speaker has started, at this many samples a second.
#[unsafe(no_mangle)]
extern "C" fn nibbit_speaker(rate: u32) {
    with_host(|host| host.tab.synth = Some(Synth::new(rate)));
}

/// Asks for the next samples.
#[unsafe(no_mangle)]
extern "C" fn nibbit_sound(count: usize) {
    with_host(|host| host.tab.play(count));
}

fn unpack(bits: u32) -> [bool; 8] {
    array::from_fn(|place| bits >> place & 1 == 1)
}
