//! The title's menu, the pause menu, and the page of keys that both lead to.

use nibbit::prelude::*;

use crate::keys::{self, Keys};

const MUTED: &str = "muted";

/// The height of a line, and the room for a heading.
const LINE: i32 = 14;
const HEADER: i32 = 28;
/// The row that a panel is centred on, over a level and under the logo.
const PAUSE_ROW: i32 = 116;
const TITLE_ROW: i32 = 150;
const NARROW: i32 = 104;
const WIDE: i32 = 204;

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

/// How the wait for an action's new key is going.
#[derive(Clone, Copy)]
pub enum Listening {
    Waiting,
    /// This key cannot be used, so the wait goes on.
    Refused(Key),
}

#[derive(Clone, Copy)]
pub struct Menu {
    /// The page that is showing.
    pub items: &'static [Item],
    pub selected: usize,
    /// Whether the selected action is waiting for its new key.
    pub listening: Option<Listening>,
    pub muted: bool,
    first_page: &'static [Item],
    pointer: Point,
}

impl Menu {
    pub fn title(ctx: &mut Context) -> Self {
        ctx.audio.muted = ctx.save.get(MUTED).unwrap_or(false);
        Self::new(TITLE, ctx)
    }

    pub fn pause(ctx: &mut Context) -> Self {
        ctx.audio.play(Effect::Select);
        Self::new(PAUSE, ctx)
    }

    fn new(items: &'static [Item], ctx: &Context) -> Self {
        let (muted, pointer) = (ctx.audio.muted, ctx.input.mouse());
        Self { items, selected: 0, listening: None, muted, first_page: items, pointer }
    }

    fn shows_keys(&self) -> bool {
        self.items == KEYS
    }

    /// The title's menu needs no heading, because it is under the logo.
    pub fn heading(&self) -> Option<&'static str> {
        (self.first_page == PAUSE).then_some(if self.shows_keys() { "Keys" } else { "Paused" })
    }

    pub fn panel(&self) -> Rect {
        let (header, row) =
            if self.heading().is_some() { (HEADER, PAUSE_ROW) } else { (0, TITLE_ROW) };
        let width = if self.shows_keys() { WIDE } else { NARROW };
        let height = header + LINE * (self.items.len() as i32 + 1);
        Rect::new((WIDTH - width) / 2, row - height / 2, width, height)
    }

    /// Where an item is drawn, and can be clicked.
    pub fn line(&self, index: usize) -> Rect {
        let (panel, from_end) = (self.panel(), (self.items.len() - index) as i32);
        Rect::new(panel.x + 4, panel.bottom() - LINE / 2 - LINE * from_end, panel.width - 8, LINE)
    }

    pub fn update(&mut self, keys: &mut Keys, ctx: &mut Context) -> Option<Choice> {
        if let (Some(_), Item::Action(action)) = (self.listening, self.items[self.selected]) {
            self.listen(action, keys, ctx);
            return None;
        }
        let (command, len) =
            (self.follow_pointer(&ctx.input).or_else(|| command(&ctx.input))?, self.items.len());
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

    /// Selects the line that the pointer moves to, and confirms it on a click.
    fn follow_pointer(&mut self, input: &InputState) -> Option<Command> {
        let has_moved = std::mem::replace(&mut self.pointer, input.mouse()) != input.mouse();
        let line = (0..self.items.len()).find(|&line| self.line(line).contains(input.mouse()))?;
        let is_clicked = input.clicked(self.line(line));
        if has_moved || is_clicked {
            self.selected = line;
        }
        is_clicked.then_some(Command::Confirm)
    }

    /// Enter, Escape, a click and a pad's button all cancel.
    fn listen(&mut self, action: usize, keys: &mut Keys, ctx: &mut Context) {
        let key = ctx.input.key_presses().find(|key| !matches!(key, Key::Enter | Key::Escape));
        match key {
            Some(key) if keys::can_bind(key) => {
                keys.set(action, key, ctx);
                ctx.audio.play(Effect::Coin);
                self.listening = None;
            }
            Some(key) => {
                ctx.audio.play(Effect::Hit);
                self.listening = Some(Listening::Refused(key));
            }
            // A click cancels as it ends, or else its end would choose the line under it.
            None if ctx.input.released(MouseButton::Left) => self.listening = None,
            None if ctx.input.any_pressed() && !ctx.input.held(MouseButton::Left) => {
                self.listening = None
            }
            None => {}
        }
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
            Item::Action(_) => self.listening = Some(Listening::Waiting),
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
