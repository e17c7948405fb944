//! The two panels that every way of playing has: the pause, and the result.

use nibbit::prelude::*;

use crate::controls::{Controls, Prompt};

/// How long a crash stays in view before a panel covers it.
pub const PANEL_DELAY: u32 = 30;

/// How long a panel takes to drop into place.
pub const PANEL_DROP: u32 = 10;

/// Where the result panel rests.
pub const RESULT: Rect = Rect::new(76, 86, 168, 84);

/// The prompts of the result panel, so many ticks after the end. They work only once the panel has
/// landed, so that a late press cannot skip it.
pub fn result_prompts(ticks: u32) -> Option<[Prompt; 2]> {
    let rows = [(Button::Start, "play again"), (Button::B, "menu")];
    (ticks >= PANEL_DELAY + PANEL_DROP).then(|| Prompt::column(RESULT.y + 50, rows))
}

/// Whether a scene is paused, and where its panel is.
#[derive(Clone, Copy, Default)]
pub struct Pause(Option<Rect>);

impl Pause {
    pub fn panel(self) -> Option<Rect> {
        self.0
    }

    pub fn is_on(self) -> bool {
        self.0.is_some()
    }

    pub fn prompts(self, controls: Controls) -> Option<[Prompt; 3]> {
        let rows = [(Button::Start, "carry on"), (Button::B, "menu"), controls.mute()];
        self.0.map(|panel| Prompt::column(panel.y + 31, rows))
    }

    /// Works the pause buttons. A new panel keeps out of the half of the screen that matters, so
    /// that the player can plan the next turn.
    pub fn update(&mut self, ctx: &mut Context, controls: Controls, is_action_high: bool) {
        let panel = Rect::new(76, if is_action_high { HEIGHT - 92 } else { 24 }, 168, 80);
        let other = if self.is_on() { Button::A } else { Button::B };
        if controls.pressed(ctx, Button::Start) || controls.pressed(ctx, other) {
            self.0 = self.0.xor(Some(panel));
            ctx.audio.play(Effect::Blip);
        }
        if controls.was_interrupted {
            self.0.get_or_insert(panel);
        }
        ctx.audio.music_paused = self.is_on();
    }
}
