//! A ready page on which the player sets the volumes and rebinds the controls.

use std::borrow::Cow;
use std::fmt::{self, Display};
use std::sync::Arc;

use super::Menu;
use super::menu::{Command, INDENT, TEXT, words_in};
use crate::devices::input::PLAYERS;
use crate::machine::Settings;
use crate::{
    Bindings, Button, Canvas, Colour, Context, Control, Effect, Font, Key, MouseButton, Rect,
    TextStyle, WIDTH,
};

const SAVED_VOLUMES: &str = "volumes";
const SAVED_CONTROLS: &str = "controls";
/// The steps of a volume above silence, and the width of each on its bar.
const STEPS: u8 = 10;
const STEP_WIDTH: i32 = 8;
/// From a row's right edge to its bar or its keys.
const MARGIN: i32 = 8;
const ROW_SIZE: (i32, i32) = (212, 14);
const HEADING: &str = "Options";
/// The rows that every page has, of which the first two come before the actions.
const OWN_ROWS: [(&str, Row); 4] = [
    ("Music", Row::Volume(0)),
    ("Effects", Row::Volume(1)),
    ("Reset", Row::Reset),
    ("Back", Row::Back),
];
const PROMPT: &str = "Press a key or button…";
const REFUSAL: &str = "{} cannot be used";

/// A page with the volumes of music and effects, and a row for each control that can be rebound.
///
/// What the player sets takes effect at once, and is saved under the keys `"volumes"` and
/// `"controls"`. A key that is taken from another action is swapped if that action has no other.
/// Keys that cannot work are refused.
///
/// ```
/// # use nibbit::{Options, prelude::*};
/// struct Hop { options: Options }
///
/// impl Hop {
///     fn new(ctx: &mut Context) -> nibbit::Result<Self> {
///         Ok(Self { options: Options::load(ctx, [("Jump", Button::A), ("Duck", Button::Down)]) })
///     }
/// }
///
/// impl Game for Hop {
///     fn update(&mut self, ctx: &mut Context) {
///         if self.options.is_open() {
///             self.options.update(ctx);
///         } else if ctx.input.pressed(Button::Start) {
///             self.options.open();
///         }
///     }
///
///     fn draw(&self, screen: &mut Canvas) {
///         screen.clear(Colour::BLUE);
///         self.options.draw(screen);
///     }
/// }
/// ```
#[derive(Clone, Debug)]
#[doc(alias = "settings", alias = "rebind", alias = "remap")]
pub struct Options {
    menu: Menu<Row>,
    prompt: Cow<'static, str>,
    /// It has `{}` in the place of the key.
    refusal: Cow<'static, str>,
    state: State,
    actions: Vec<Action>,
    /// The steps of the music and of the effects.
    volumes: [u8; 2],
    /// What the game set before the player's choices were loaded.
    own_volumes: [f32; 2],
    own_bindings: [Bindings; PLAYERS],
    /// A copy of the bindings in use, which `draw` can see.
    bindings: [Bindings; PLAYERS],
}

/// An action as it is saved: its player, its button, its keys and its button of the pad.
type Rebound = (usize, Button, Vec<Key>, Button);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Row {
    Volume(usize),
    Action(Action),
    Reset,
    Back,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Action {
    player: usize,
    button: Button,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum State {
    Closed,
    Open,
    /// The selected action waits for its new control, perhaps after a key that cannot be used.
    Listening(Action, Option<Key>),
}

impl Options {
    /// Applies what the player has saved, and returns the page, closed.
    ///
    /// Each action has a name and a button: the first player's, or [another's](Button::for_player).
    /// Set the game's own bindings and volumes first, since "Reset" goes back to them. It is
    /// fine to load the page again, as when a game starts afresh.
    ///
    /// # Panics
    ///
    /// If an action is a key or a mouse button, and not a [`Button`].
    #[track_caller]
    pub fn load(
        ctx: &mut Context,
        actions: impl IntoIterator<Item = (impl Into<Cow<'static, str>>, impl Into<Control>)>,
    ) -> Self {
        let mut rows = Vec::from(OWN_ROWS.map(|(label, row)| (Cow::from(label), row)));
        let mut all = Vec::new();
        for (name, control) in actions {
            let control: Control = control.into();
            let button = control.button().expect("each action of `Options` must be a `Button`");
            let action = Action { player: control.pad().unwrap_or(0), button };
            rows.insert(rows.len() - 2, (name.into(), Row::Action(action)));
            all.push(action);
        }

        let (own_volumes, own_bindings) = own_settings(ctx);
        let mut options = Self {
            menu: Menu::new(rows).heading(HEADING).row_size(ROW_SIZE),
            prompt: PROMPT.into(),
            refusal: REFUSAL.into(),
            state: State::Closed,
            actions: all,
            volumes: ctx.save.get(SAVED_VOLUMES).unwrap_or([STEPS; 2]).map(|it| it.min(STEPS)),
            own_volumes,
            own_bindings,
            bindings: own_bindings,
        };
        let saved: Vec<Rebound> = ctx.save.get(SAVED_CONTROLS).unwrap_or_default();
        for (player, button, keys, pad_button) in saved {
            if options.actions.contains(&Action { player, button }) {
                options.bindings[player].set_keys(button, &keys);
                options.bindings[player].set_pad_button(button, pad_button);
            }
        }
        options.apply(ctx);
        options
    }

    /// Puts the page into another language, with a font that has its letters. The rows grow to fit.
    ///
    /// `words` is given each of the page's own phrases in English, and returns what to show:
    /// `"Options"`, `"Music"`, `"Effects"`, `"Reset"`, `"Back"`, `"Press a key or button…"` and
    /// `"{} cannot be used"`, in which `{}` stands for a key. Actions keep the names that they were
    /// loaded with, and keys keep their [labels](Canvas::label).
    pub fn translate<T: Display>(&mut self, font: &Font, mut words: impl FnMut(&'static str) -> T) {
        let mut say = |english| Cow::from(words(english).to_string());
        for (english, row) in OWN_ROWS {
            self.menu.set_label(row, say(english));
        }
        (self.prompt, self.refusal) = (say(PROMPT), say(REFUSAL));
        let heading = say(HEADING);

        let width = |words: &str| TEXT.font(font).bounds(words, (0, 0)).width;
        let message = width(&self.prompt).max(width(&self.refusal.replace("{}", "Escape")));
        let needed = self.menu.labels().map(|(label, row)| match row {
            Row::Volume(_) => width(label) + STEP_WIDTH * i32::from(STEPS),
            Row::Action(_) => width(label) + message,
            Row::Reset | Row::Back => width(label),
        });
        let needed = needed.fold(2 * width(&heading), i32::max) + INDENT + 2 * MARGIN;
        let size = (needed.clamp(ROW_SIZE.0, WIDTH - 8), ROW_SIZE.1.max(font.line_height() + 4));
        self.menu = self.menu.clone().font(font).heading(heading).row_size(size);
    }

    /// Opens the page at its first row.
    pub fn open(&mut self) {
        self.menu.select(Row::Volume(0));
        self.state = State::Open;
    }

    /// Whether the page is open. The player closes it with "Back", B or Escape.
    pub fn is_open(&self) -> bool {
        self.state != State::Closed
    }

    /// Works the page for a tick, if it is open.
    pub fn update(&mut self, ctx: &mut Context) {
        if self.state == State::Closed {
            return;
        }
        self.bindings = std::array::from_fn(|player| ctx.input.player(player).bindings());
        if let State::Listening(action, _) = self.state {
            return self.listen(action, ctx);
        }
        let (command, Some(row)) = (self.menu.command(ctx), self.menu.selected()) else { return };
        let is_pointing =
            ctx.input.held(MouseButton::Left) || ctx.input.released(MouseButton::Left);
        match (row, command) {
            (_, Some(Command::Back)) | (Row::Back, Some(Command::Choose)) => {
                self.state = State::Closed
            }
            (Row::Volume(kind), _) if is_pointing => return self.drag(kind, ctx),
            (Row::Volume(kind), Some(Command::Adjust(by))) => {
                return self.set_volume(kind, self.volumes[kind].saturating_add_signed(by), ctx);
            }
            (Row::Volume(kind), Some(Command::Choose)) => {
                return self.set_volume(
                    kind,
                    self.volumes[kind].checked_sub(1).unwrap_or(STEPS),
                    ctx,
                );
            }
            (Row::Action(action), Some(Command::Choose)) => {
                self.state = State::Listening(action, None)
            }
            (Row::Reset, Some(Command::Choose)) => self.reset(ctx),
            _ => return,
        }
        ctx.audio.play(Effect::Select);
    }

    /// Draws the page on a [`panel`](Canvas::panel), if it is open.
    pub fn draw(&self, screen: &mut Canvas) {
        if self.state == State::Closed {
            return;
        }
        self.menu.draw(screen);
        for (_, row, area) in self.menu.rows() {
            match row {
                Row::Volume(kind) => draw_bar(screen, bar_in(area), self.volumes[kind]),
                Row::Action(action) => self.draw_action(screen, action, area),
                Row::Reset | Row::Back => {}
            }
        }
    }

    fn draw_action(&self, screen: &mut Canvas, action: Action, row: Rect) {
        let text = self.menu.style();
        let end = (row.right() - MARGIN, words_in(row, text).y);
        let style = |colour| -> TextStyle { text.colour(colour).right_aligned() };
        match self.state {
            State::Listening(it, None) if it == action => {
                screen.text(&self.prompt, end, style(Colour::GREEN));
            }
            State::Listening(it, Some(key)) if it == action => {
                let (before, label, after) = match self.refusal.split_once("{}") {
                    Some((before, after)) => (before, screen.label(key), after),
                    None => (&*self.refusal, "", ""),
                };
                let words = format_args!("{before}{label}{after}");
                screen.text(words, end, style(Colour::ORANGE));
            }
            _ => {
                let mut keys = self.bindings[action.player].keys(action.button);
                let labels = [(); 3].map(|()| keys.next().map(|key| screen.label(key)));
                // The label is the first key's, unless the player is using a pad or a phone.
                let first = screen.label(action.button.for_player(action.player));
                let others = labels[1..].iter().flatten().filter(|_| labels[0] == Some(first));
                let words = fmt::from_fn(|f| {
                    f.write_str(first)?;
                    others.clone().try_for_each(|label| write!(f, ", {label}"))
                });
                screen.text(words, end, style(Colour::SILVER));
            }
        }
    }

    /// Sets a volume from the pointer's place on its bar. A place just before the bar is silence.
    fn drag(&mut self, kind: usize, ctx: &mut Context) {
        let mouse = ctx.input.mouse();
        let row = self.menu.rows().find(|(_, row, _)| *row == Row::Volume(kind)).map(|row| row.2);
        let Some(row) = row.filter(|row| row.contains(mouse)) else { return };
        let steps = (mouse.x - bar_in(row).x + STEP_WIDTH).div_euclid(STEP_WIDTH);
        if steps >= -1 {
            self.set_volume(kind, steps.max(0) as u8, ctx);
        }
    }

    fn set_volume(&mut self, kind: usize, steps: u8, ctx: &mut Context) {
        if std::mem::replace(&mut self.volumes[kind], steps.min(STEPS)) != steps.min(STEPS) {
            self.apply(ctx);
            ctx.save.set(SAVED_VOLUMES, self.volumes);
            ctx.audio.play(Effect::Blip);
        }
    }

    /// Enter, Escape, Start on a pad, a click and the touch screen's buttons all cancel.
    fn listen(&mut self, action: Action, ctx: &mut Context) {
        let input = &ctx.input;
        let key = input.key_presses().find(|key| !matches!(key, Key::Enter | Key::Escape));
        let pauses = self.bindings[action.player].pad_button(Button::Start);
        let pad_button = input.player(action.player).pad_presses().find(|&it| it != pauses);
        match (key, pad_button) {
            (Some(key), _) if !self.can_bind(action, key) => {
                self.state = State::Listening(action, Some(key));
                return ctx.audio.play(Effect::Hit);
            }
            (Some(key), _) => self.bind(action, key),
            (_, Some(button)) => self.bindings[action.player].set_pad_button(action.button, button),
            // A click cancels as it ends, or else its end would choose the row under it.
            _ if input.held(MouseButton::Left) => return,
            _ if input.released(MouseButton::Left) || input.any_pressed() => {
                return self.state = State::Open;
            }
            _ => return,
        }
        self.state = State::Open;
        self.apply(ctx);
        ctx.save.set(SAVED_CONTROLS, self.rebound());
        ctx.audio.play(Effect::Coin);
    }

    /// The actions that differ from the game's own, so that the others follow a later version of it.
    fn rebound(&self) -> Vec<Rebound> {
        let rebound = |&Action { player, button }: &Action| {
            let [now, own] = [&self.bindings[player], &self.own_bindings[player]]
                .map(|it| (player, button, it.keys(button).collect(), it.pad_button(button)));
            (now != own).then_some(now)
        };
        self.actions.iter().filter_map(rebound).collect()
    }

    /// A key of Start cannot be used for anything else, unless Start is among the actions.
    fn can_bind(&self, action: Action, key: Key) -> bool {
        let pauses = |(player, bindings): (usize, &Bindings)| {
            let start = Action { player, button: Button::Start };
            start != action
                && !self.actions.contains(&start)
                && bindings.keys(Button::Start).any(|it| it == key)
        };
        key.is_bindable() && !self.bindings.iter().enumerate().any(pauses)
    }

    /// Gives an action one key. Another action that loses its only key gets the old ones instead.
    fn bind(&mut self, action: Action, key: Key) {
        let old = self.bindings[action.player].keys(action.button).filter(|&it| it != key);
        let old: Vec<Key> = old.collect();
        for &Action { player, button } in &self.actions {
            let bindings = &mut self.bindings[player];
            if bindings.keys(button).any(|it| it == key) {
                let rest: Vec<Key> = bindings.keys(button).filter(|&it| it != key).collect();
                bindings.set_keys(button, if rest.is_empty() { &old } else { &rest });
            }
        }
        self.bindings[action.player].set_keys(action.button, &[key]);
    }

    fn reset(&mut self, ctx: &mut Context) {
        (self.volumes, self.bindings) = ([STEPS; 2], self.own_bindings);
        self.apply(ctx);
        ctx.save.remove(SAVED_VOLUMES);
        ctx.save.remove(SAVED_CONTROLS);
    }

    fn apply(&self, ctx: &mut Context) {
        // Each step is about as large to the ear.
        let shares = self.volumes.map(|it| f32::from(it * it) / f32::from(STEPS * STEPS));
        let volumes = [0, 1].map(|kind| self.own_volumes[kind] * shares[kind]);
        [ctx.audio.music_volume, ctx.audio.effects_volume] = volumes;
        for (player, &bindings) in self.bindings.iter().enumerate() {
            ctx.input.set_bindings(player, bindings);
        }
        let own = (self.own_volumes, self.own_bindings);
        ctx.overridden = Some(Arc::new([own, (volumes, self.bindings)]));
    }
}

/// The settings in use, without the player's choices that an earlier page has applied to them.
fn own_settings(ctx: &Context) -> Settings {
    let mut volumes = [ctx.audio.music_volume, ctx.audio.effects_volume];
    let mut bindings = std::array::from_fn(|player| ctx.input.player(player).bindings());
    let Some([own, applied]) = ctx.overridden.as_deref() else { return (volumes, bindings) };
    for (kind, volume) in volumes.iter_mut().enumerate() {
        if *volume == applied.0[kind] {
            *volume = own.0[kind];
        }
    }
    for (player, bindings) in bindings.iter_mut().enumerate() {
        let (now, own, applied) = (*bindings, own.1[player], applied.1[player]);
        for button in Button::ALL {
            if now.keys(button).eq(applied.keys(button)) {
                bindings.set_keys(button, &own.keys(button).collect::<Vec<_>>());
            }
            if now.pad_button(button) == applied.pad_button(button) {
                bindings.set_pad_button(button, own.pad_button(button));
            }
        }
    }
    (volumes, bindings)
}

fn bar_in(row: Rect) -> Rect {
    let width = STEP_WIDTH * i32::from(STEPS);
    Rect::new(row.right() - MARGIN - width, row.centre().y - 4, width, 7)
}

fn draw_bar(screen: &mut Canvas, bar: Rect, steps: u8) {
    for step in 0..STEPS {
        let block =
            Rect { width: STEP_WIDTH - 2, ..bar }.offset((1 + STEP_WIDTH * i32::from(step), 0));
        screen.fill_rect(block.grow(1), Colour::BLACK);
        screen.fill_rect(block, if step < steps { Colour::GREEN } else { Colour::SLATE });
    }
}
