//! The keyboard's layout on X11 and Wayland, through a short connection of its own.

use std::fs::File;
use std::os::unix::fs::FileExt;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{env, ptr};

use wayland_client::globals::{GlobalListContents, registry_queue_init};
use wayland_client::protocol::wl_keyboard::{self, WlKeyboard};
use wayland_client::protocol::wl_registry::{self, WlRegistry};
use wayland_client::protocol::wl_seat::{self, Capability, WlSeat};
use wayland_client::{Connection, Dispatch, QueueHandle, WEnum};
use winit::platform::wayland::WindowExtWayland;
use winit::window::Window;
use x11rb::protocol::xkb::{ConnectionExt, ID, MapPart};
use xkbcommon_dl::{xkb_context_flags, xkb_keymap_compile_flags, xkb_keymap_format};

/// The keycodes that are read. The first is scancode 0, and the letters and signs are all among them.
const FIRST_KEYCODE: u8 = 8;
const KEYCODES: u8 = 100;

/// The keysyms of the dead keys that have a sign in Latin-1.
const DEAD_KEYS: [(u32, char); 5] =
    [(0xfe50, '`'), (0xfe51, '´'), (0xfe52, '^'), (0xfe53, '~'), (0xfe57, '¨')];

pub(super) fn characters(window: &Window) -> Option<impl Fn(u32) -> Option<char>> {
    let keysyms = if window.xdg_toplevel().is_some() { wayland_keysyms() } else { x11_keysyms() }?;
    Some(move |scancode: u32| {
        let keysym = *keysyms.get(scancode as usize)?;
        let dead = DEAD_KEYS.iter().find_map(|&(it, sign)| (it == keysym).then_some(sign));
        dead.or(match keysym {
            ..0x100 | 0x100_0000..0x111_0000 => char::from_u32(keysym & 0xff_ffff),
            // These are the letters of Kana, Arabic, Cyrillic, Greek, Hebrew, Thai and Korean. Labels
            // only need to know that they are not Latin.
            0x400..0xf00 => Some('я'),
            _ => None,
        })
    })
}

fn x11_keysyms() -> Option<Vec<u32>> {
    let (x11, _) = x11rb::connect(None).ok()?;
    let (keyboard, no_part) = (ID::USE_CORE_KBD.into(), MapPart::default());
    x11.xkb_use_extension(1, 0).ok()?.reply().ok()?;
    let group = u8::from(x11.xkb_get_state(keyboard).ok()?.reply().ok()?.group);
    let request = x11.xkb_get_map(
        keyboard,
        no_part,
        MapPart::KEY_SYMS,
        0,
        0,
        FIRST_KEYCODE,
        KEYCODES,
        0,
        0,
        0,
        0,
        Default::default(),
        0,
        0,
        0,
        0,
        0,
        0,
    );
    let keys = request.ok()?.reply().ok()?.map.syms_rtrn?;
    let keysyms = keys.iter().map(|key| {
        let groups = (key.group_info & 0xf).max(1);
        key.syms.get(usize::from(group % groups) * usize::from(key.width)).copied().unwrap_or(0)
    });
    Some(keysyms.collect())
}

/// Only a window with the focus is told which of several layouts is in use, so this is the first.
/// It answers only once, so as not to undo what pressed keys have shown since.
fn wayland_keysyms() -> Option<Vec<u32>> {
    static HAS_ASKED: AtomicBool = AtomicBool::new(false);
    // Without this variable, winit has taken the only connection that there is.
    env::var_os("WAYLAND_DISPLAY").filter(|_| !HAS_ASKED.swap(true, Ordering::Relaxed))?;
    let (globals, mut queue) = registry_queue_init(&Connection::connect_to_env().ok()?).ok()?;
    let _seat: WlSeat = globals.bind(&queue.handle(), 1..=1, ()).ok()?;
    let mut keymap = Keymap::default();
    // The first answer says that there is a keyboard, and the second brings its keymap.
    queue.roundtrip(&mut keymap).and_then(|_| queue.roundtrip(&mut keymap)).ok()?;
    keymap.keysyms()
}

/// The text of an XKB keymap.
#[derive(Default)]
struct Keymap(Vec<u8>);

impl Keymap {
    fn keysyms(mut self) -> Option<Vec<u32>> {
        let xkb = xkbcommon_dl::xkbcommon_option().filter(|_| !self.0.is_empty())?;
        self.0.push(0);
        // SAFETY: the text ends with a zero. Each pointer is checked for null, and is freed after its
        // last use. `first` points into the keymap whenever a key has a keysym.
        unsafe {
            let context =
                ptr::NonNull::new((xkb.xkb_context_new)(xkb_context_flags::XKB_CONTEXT_NO_FLAGS))?
                    .as_ptr();
            let keymap = (xkb.xkb_keymap_new_from_string)(
                context,
                self.0.as_ptr().cast(),
                xkb_keymap_format::XKB_KEYMAP_FORMAT_TEXT_V1,
                xkb_keymap_compile_flags::XKB_KEYMAP_COMPILE_NO_FLAGS,
            );
            (xkb.xkb_context_unref)(context);
            let keymap = ptr::NonNull::new(keymap)?.as_ptr();
            let keysyms = (FIRST_KEYCODE..FIRST_KEYCODE + KEYCODES).map(|keycode| {
                let mut first = ptr::null();
                let count = (xkb.xkb_keymap_key_get_syms_by_level)(
                    keymap,
                    keycode.into(),
                    0,
                    0,
                    &mut first,
                );
                if count > 0 { *first } else { 0 }
            });
            let keysyms = keysyms.collect();
            (xkb.xkb_keymap_unref)(keymap);
            Some(keysyms)
        }
    }
}

impl Dispatch<WlRegistry, GlobalListContents> for Keymap {
    fn event(
        _: &mut Self,
        _: &WlRegistry,
        _: wl_registry::Event,
        _: &GlobalListContents,
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
    }
}

impl Dispatch<WlSeat, ()> for Keymap {
    fn event(
        _: &mut Self,
        seat: &WlSeat,
        event: wl_seat::Event,
        (): &(),
        _: &Connection,
        queue: &QueueHandle<Self>,
    ) {
        if let wl_seat::Event::Capabilities { capabilities: WEnum::Value(has) } = event
            && has.contains(Capability::Keyboard)
        {
            seat.get_keyboard(queue, ());
        }
    }
}

impl Dispatch<WlKeyboard, ()> for Keymap {
    fn event(
        keymap: &mut Self,
        _: &WlKeyboard,
        event: wl_keyboard::Event,
        (): &(),
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
        if let wl_keyboard::Event::Keymap { fd, size, .. } = event {
            let mut text = vec![0; size as usize];
            if File::from(fd).read_exact_at(&mut text, 0).is_ok() {
                keymap.0 = text;
            }
        }
    }
}
