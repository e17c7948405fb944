//! The title's menu, the pause menu, and the options that both lead to.

use nibbit::prelude::*;
use nibbit::{Menu, Options};

const MUTED: &str = "muted";

/// What can be rebound. The game reads only buttons, so pads and touch need nothing more.
pub const ACTIONS: [(&str, Button); 4] = [
    ("Left", Button::Left),
    ("Right", Button::Right),
    ("Crouch", Button::Down),
    ("Jump", Button::A),
];

/// A row of a menu.
#[derive(Clone, Copy, PartialEq)]
pub enum Choice {
    Play,
    Resume,
    Options,
    Sound,
    GiveUp,
}

/// Applies the saved volumes and controls.
pub fn load_options(ctx: &mut Context) -> Options {
    ctx.audio.muted = ctx.save.get(MUTED).unwrap_or(false);
    ctx.input.bind(Button::A, &[Key::Z, Key::Space, Key::J]);
    // A save from version 0.1 has the keys of each action as a list.
    if let Some(lists) = ctx.save.get::<[Vec<Key>; 4]>("keys") {
        let controls = ACTIONS.iter().zip(lists).map(|(&(_, it), keys)| (0, it, keys, it));
        ctx.save.set("controls", controls.collect::<Vec<_>>());
        ctx.save.remove("keys");
    }
    Options::load(ctx, ACTIONS)
}

/// It needs no heading, because it is under the logo.
pub fn title(audio: &Audio) -> Menu<Choice> {
    let rows = [("Play", Choice::Play), ("Options", Choice::Options), sound(audio)];
    Menu::new(rows).centred_on((WIDTH / 2, 150))
}

pub fn pause(audio: &Audio) -> Menu<Choice> {
    let (resume, options) = (("Carry on", Choice::Resume), ("Options", Choice::Options));
    let rows = [resume, options, sound(audio), ("Give up", Choice::GiveUp)];
    Menu::new(rows).heading("Paused").back(Choice::Resume)
}

/// Whether a level should stop for its menu.
pub fn wants_pause(input: &InputState) -> bool {
    input.pressed(Button::Start) || input.pressed(Key::Escape) || !input.focused()
}

pub fn switch_sound(menu: &mut Menu<Choice>, ctx: &mut Context) {
    ctx.audio.muted = !ctx.audio.muted;
    ctx.save.set(MUTED, ctx.audio.muted);
    menu.set_label(Choice::Sound, sound(&ctx.audio).0);
}

fn sound(audio: &Audio) -> (&'static str, Choice) {
    (if audio.muted { "Sound: off" } else { "Sound: on" }, Choice::Sound)
}
