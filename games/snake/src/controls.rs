//! The keys, the pointer and the mute button. The scenes read only buttons, so keys, pads, touch
//! and the mouse all work alike.

use nibbit::Bindings;
use nibbit::prelude::*;

use crate::rules::{Direction, SEATS};

/// The buttons that steer, in the order of [`Direction::ALL`].
pub const STEERING: [Button; 4] = [Button::Right, Button::Down, Button::Left, Button::Up];

/// The way that a button steers, if it does.
pub fn way_of(button: Button) -> Option<Direction> {
    STEERING.iter().position(|&steers| steers == button).map(|index| Direction::ALL[index])
}

/// A line on the screen that says what a button does. A click on it presses that button.
#[derive(Clone, Copy)]
pub struct Prompt {
    pub area: Rect,
    pub button: Button,
    pub action: &'static str,
}

impl Prompt {
    /// The prompts of a panel, one under another.
    pub fn column<const N: usize>(top: i32, rows: [(Button, &'static str); N]) -> [Self; N] {
        std::array::from_fn(|n| Self {
            area: Rect::new(80, top + 15 * n as i32, 160, 15),
            button: rows[n].0,
            action: rows[n].1,
        })
    }

    /// The prompts along the bottom of a menu.
    pub fn footer<const N: usize>(items: [(Button, &'static str); N]) -> [Self; N] {
        let left = |n: usize| WIDTH / 2 + (2 * n as i32 - N as i32) * 48;
        std::array::from_fn(|n| Self {
            area: Rect::new(left(n), HEIGHT - 17, 96, 17),
            button: items[n].0,
            action: items[n].1,
        })
    }
}

/// What the player is doing, apart from steering.
#[derive(Clone, Copy)]
pub struct Controls {
    pub muted: bool,
    pub pointer: Point,
    /// Whether the game has lost the focus since a scene last ran, perhaps during a fade.
    pub was_interrupted: bool,
    had_focus: bool,
    /// The button whose prompt was clicked on this tick.
    pub clicked: Option<Button>,
}

impl Controls {
    pub fn new(ctx: &mut Context) -> Self {
        bind_alone(ctx);
        Self {
            muted: ctx.save.get("muted").unwrap_or(false),
            pointer: ctx.input.mouse(),
            was_interrupted: false,
            had_focus: true,
            clicked: None,
        }
    }

    /// Follows the pointer and the focus, and works the mute button.
    pub fn update(&mut self, ctx: &mut Context, prompts: impl IntoIterator<Item = Prompt>) {
        let input = &ctx.input;
        self.pointer = input.mouse();
        self.was_interrupted |=
            std::mem::replace(&mut self.had_focus, input.focused()) && !input.focused();
        self.clicked = prompts
            .into_iter()
            .find(|prompt| input.clicked(prompt.area))
            .map(|prompt| prompt.button);
        // Online, one player's button would mute them all.
        if self.pressed(ctx, Button::Select) && ctx.online_players().is_none() {
            self.muted = !self.muted;
            ctx.save.set("muted", self.muted);
        }
        ctx.audio.muted = self.muted;
    }

    /// Whether anyone pressed a button, or clicked its prompt.
    pub fn pressed(self, ctx: &Context, button: Button) -> bool {
        ctx.input.pressed(button) || self.clicked == Some(button)
    }

    /// The mute button, and what it does next.
    pub fn mute(self) -> (Button, &'static str) {
        (Button::Select, if self.muted { "unmute" } else { "mute" })
    }
}

/// Gives the whole keyboard to one player.
pub fn bind_alone(ctx: &mut Context) {
    bind(ctx, |seat| if seat == 0 { Bindings::default() } else { Bindings::pad_only() });
    ctx.input.bind(Button::B, &[Key::Escape, Key::X]);
}

/// Gives each seat the keys that steer and dash in one part of the keyboard, or none.
pub fn bind_parts(ctx: &mut Context, parts: [Option<usize>; SEATS]) {
    bind(ctx, |seat| {
        let mut bindings = parts[seat].map_or_else(Bindings::pad_only, Bindings::keyboard_part);
        let unused = Button::ALL
            .into_iter()
            .filter(|&button| button != Button::A && way_of(button).is_none());
        unused.for_each(|button| bindings.set_keys(button, &[]));
        bindings
    });
    ctx.input.bind(Button::B, &[Key::Escape]);
}

fn bind(ctx: &mut Context, bindings: impl Fn(usize) -> Bindings) {
    (0..SEATS).for_each(|seat| ctx.input.set_bindings(seat, bindings(seat)));
    ctx.input.bind(Button::Start, &[Key::Enter, Key::Space, Key::NumpadEnter]);
    ctx.input.bind(Button::Select, &[Key::M]);
}
