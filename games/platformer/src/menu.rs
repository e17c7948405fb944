//! The title's menu, the pause menu, and the page of keys that both lead to.

use nibbit::prelude::*;

use crate::keys::Keys;

const MUTED: &str = "muted";

/// What a menu leaves for the game to do.
#[derive(Clone, Copy, PartialEq)]
pub enum Choice {
    Play,
    Resume,
    GiveUp,
}

/// A line of a menu.
#[derive(Clone, Copy, PartialEq)]
pub enum Item {
    Choose(Choice),
    Sound,
    Keys,
    /// One of the `keys::ACTIONS`.
    Action(usize),
    Reset,
    Back,
}

const TITLE: &[Item] = &[Item::Choose(Choice::Play), Item::Keys, Item::Sound];
const PAUSE: &[Item] =
    &[Item::Choose(Choice::Resume), Item::Keys, Item::Sound, Item::Choose(Choice::GiveUp)];
const KEYS: &[Item] =
    &[Item::Action(0), Item::Action(1), Item::Action(2), Item::Action(3), Item::Reset, Item::Back];

#[derive(Clone, Copy)]
enum Command {
    Up,
    Down,
    Confirm,
    Cancel,
}

/// These keys come before the buttons, so no choice of keys can lock a player out of the menus.
const FIXED_KEYS: [(Key, Command); 4] = [
    (Key::Up, Command::Up),
    (Key::Down, Command::Down),
    (Key::Enter, Command::Confirm),
    (Key::Escape, Command::Cancel),
];
const BUTTONS: [(Button, Command); 5] = [
    (Button::A, Command::Confirm),
    (Button::Start, Command::Confirm),
    (Button::Down, Command::Down),
    (Button::Up, Command::Up),
    (Button::B, Command::Cancel),
];

/// Whether a level should stop for its menu.
pub fn wants_pause(input: &InputState) -> bool {
    input.pressed(Button::Start) || input.pressed(Key::Escape) || !input.focused()
}

#[derive(Clone, Copy)]
pub struct Menu {
    /// The page that is showing.
    pub items: &'static [Item],
    pub selected: usize,
    /// Whether the selected action is waiting for its new key.
    pub listening: bool,
    pub muted: bool,
    first_page: &'static [Item],
}

impl Menu {
    pub fn title(ctx: &mut Context) -> Self {
        ctx.audio.muted = ctx.save.get(MUTED).unwrap_or(false);
        Self::new(TITLE, ctx.audio.muted)
    }

    pub fn pause(ctx: &mut Context) -> Self {
        ctx.audio.play(Effect::Select);
        Self::new(PAUSE, ctx.audio.muted)
    }

    fn new(items: &'static [Item], muted: bool) -> Self {
        Self { items, selected: 0, listening: false, muted, first_page: items }
    }

    pub fn shows_keys(&self) -> bool {
        self.items == KEYS
    }

    pub fn update(&mut self, keys: &mut Keys, ctx: &mut Context) -> Option<Choice> {
        if !ctx.input.any_pressed() {
            return None;
        }
        if let (true, Item::Action(action)) = (self.listening, self.items[self.selected]) {
            // Enter and Escape pause the game, so they cancel here, as does a pad's button.
            let key = ctx.input.key_presses().find(|key| !matches!(key, Key::Enter | Key::Escape));
            if let Some(key) = key {
                keys.set(action, key, ctx);
                ctx.audio.play(Effect::Coin);
            }
            self.listening = false;
            return None;
        }
        let (command, len) = (command(&ctx.input)?, self.items.len());
        ctx.audio.play(Effect::Blip);
        match command {
            Command::Up => self.selected = (self.selected + len - 1) % len,
            Command::Down => self.selected = (self.selected + 1) % len,
            Command::Confirm => return self.confirm(self.items[self.selected], keys, ctx),
            Command::Cancel if self.shows_keys() => return self.confirm(Item::Back, keys, ctx),
            Command::Cancel => return (self.items == PAUSE).then_some(Choice::Resume),
        }
        None
    }

    fn confirm(&mut self, item: Item, keys: &mut Keys, ctx: &mut Context) -> Option<Choice> {
        match item {
            Item::Choose(choice) => return Some(choice),
            Item::Sound => {
                self.muted = !self.muted;
                ctx.audio.muted = self.muted;
                ctx.save.set(MUTED, self.muted);
            }
            Item::Keys => (self.items, self.selected) = (KEYS, 0),
            Item::Action(_) => self.listening = true,
            Item::Reset => keys.reset(ctx),
            Item::Back => (self.items, self.selected) = (self.first_page, 0),
        }
        None
    }
}

fn command(input: &InputState) -> Option<Command> {
    let key = FIXED_KEYS.into_iter().find(|&(key, _)| input.pressed(key));
    let button = BUTTONS.into_iter().find(|&(button, _)| input.pressed(button));
    key.map(|(_, command)| command).or(button.map(|(_, command)| command))
}
