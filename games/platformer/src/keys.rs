//! The player's choice of keys. The game reads only buttons, so pads and touch need nothing here.

use std::mem;

use nibbit::prelude::*;

const SAVED: &str = "keys";

/// What can be rebound: its name, its button and its first keys.
pub const ACTIONS: [(&str, Button, &[Key]); 4] = [
    ("Left", Button::Left, &[Key::Left, Key::A]),
    ("Right", Button::Right, &[Key::Right, Key::D]),
    ("Crouch", Button::Down, &[Key::Down, Key::S]),
    ("Jump", Button::A, &[Key::Z, Key::Space, Key::J]),
];

/// Whether a key can be given to an action. Those that pause cannot, nor those that a browser or
/// a desktop keeps for itself.
pub fn can_bind(key: Key) -> bool {
    key.is_bindable() && !matches!(key, Key::Enter | Key::NumpadEnter | Key::Escape)
}

/// The keys of each of the [`ACTIONS`].
#[derive(Clone)]
pub struct Keys([Vec<Key>; ACTIONS.len()]);

impl Default for Keys {
    fn default() -> Self {
        Self(ACTIONS.map(|(_, _, keys)| keys.to_vec()))
    }
}

impl Keys {
    /// Binds the saved keys, or else the first ones.
    pub fn load(ctx: &mut Context) -> Self {
        let keys = ctx.save.get(SAVED).map(Self).unwrap_or_default();
        keys.bind(&mut ctx.input);
        keys
    }

    pub fn reset(&mut self, ctx: &mut Context) {
        ctx.save.remove(SAVED);
        *self = Self::load(ctx);
    }

    /// Gives an action one key. Another action that loses its only key gets the old ones instead.
    pub fn set(&mut self, action: usize, key: Key, ctx: &mut Context) {
        let old = mem::take(&mut self.0[action]);
        for keys in &mut self.0 {
            keys.retain(|&other| other != key);
            if keys.is_empty() {
                keys.clone_from(&old);
            }
        }
        self.0[action] = vec![key];
        self.bind(&mut ctx.input);
        ctx.save.set(SAVED, &self.0);
    }

    /// The keys of an action.
    pub fn of(&self, action: usize) -> &[Key] {
        &self.0[action]
    }

    fn bind(&self, input: &mut InputState) {
        for ((_, button, _), keys) in ACTIONS.iter().zip(&self.0) {
            input.bind(*button, keys);
        }
    }
}
