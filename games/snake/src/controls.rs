//! The keys, the mute button, and what to call each button in the on-screen help.

use nibbit::prelude::*;

/// What the player has chosen: sound or none, and keys or a pad.
#[derive(Clone, Copy)]
pub struct Controls {
    muted: bool,
    uses_keys: bool,
}

impl Controls {
    /// Binds the keys. The rest of the game reads only buttons, so keys, pads and touch work alike.
    pub fn new(ctx: &mut Context) -> Self {
        ctx.input.bind(Button::Start, &[Key::Enter, Key::Space]);
        ctx.input.bind(Button::B, &[Key::Escape, Key::X]);
        ctx.input.bind(Button::Select, &[Key::M]);
        Self { muted: ctx.save.get("muted").unwrap_or(false), uses_keys: true }
    }

    /// Notes whether the last press came from a key, and works the mute button.
    pub fn update(&mut self, ctx: &mut Context) {
        if ctx.input.button_presses().next().is_some() {
            self.uses_keys = ctx.input.key_presses().next().is_some();
        }
        if ctx.input.pressed(Button::Select) {
            self.muted = !self.muted;
            ctx.save.set("muted", self.muted);
        }
        ctx.audio.muted = self.muted;
    }

    pub fn start(self) -> &'static str {
        self.name("ENTER", "START")
    }

    pub fn back(self) -> &'static str {
        self.name("ESC", "B")
    }

    pub fn hurry(self) -> &'static str {
        self.name("Z", "A")
    }

    /// The mute button, and what it does next.
    pub fn mute(self) -> (&'static str, &'static str) {
        (self.name("M", "SELECT"), if self.muted { "unmute" } else { "mute" })
    }

    fn name(self, key: &'static str, button: &'static str) -> &'static str {
        if self.uses_keys { key } else { button }
    }
}
