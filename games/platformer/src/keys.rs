//! The player's choice of keys. The game reads only buttons, so pads and touch need nothing here.

use std::fmt::{self, Display};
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

    /// The names of an action's keys.
    pub fn names(&self, action: usize) -> impl Display {
        fmt::from_fn(move |f| {
            let mut keys = self.0[action].iter().enumerate();
            keys.try_for_each(|(n, key)| write!(f, "{}{key}", if n > 0 { ", " } else { "" }))
        })
    }

    /// A text with each action in braces, such as `{Jump}`, replaced by its first key.
    pub fn fill_in(&self, text: &str) -> impl Display {
        fmt::from_fn(move |f| {
            text.split(['{', '}']).enumerate().try_for_each(|(n, part)| {
                let action = ACTIONS.iter().position(|&(name, ..)| n % 2 == 1 && name == part);
                match action.and_then(|action| self.0[action].first()) {
                    Some(key) => write!(f, "[{key}]"),
                    None => f.write_str(part),
                }
            })
        })
    }

    fn bind(&self, input: &mut InputState) {
        for ((_, button, _), keys) in ACTIONS.iter().zip(&self.0) {
            input.bind(*button, keys);
        }
    }
}
