//! What a game asks about input: `ctx.input`.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use arrayvec::ArrayString;

use super::player::steering;
use super::tick::TEXT;
use super::{
    Bindings, Button, Control, Controls, Input, Key, MouseButton, NOWHERE, PLAYERS, Player, typing,
};
use crate::{Point, Rect, Vec2};

/// The keyboard, mouse and pads as of this tick.
///
/// Each question takes a [`Key`], a [`MouseButton`] or a [`Button`], which any player may press.
/// [`player`](Self::player) asks about one of them. A press that begins and ends between two ticks is
/// `pressed` and `held` on one tick, and `released` on the next.
///
/// ```
/// # use nibbit::{Button, InputState, Key, Point};
/// # fn update(input: &InputState, mut hero: Point) {
/// hero += input.dpad();
/// let jump = input.pressed(Button::A);
/// let sprint = input.held(Key::LeftShift);
/// let second_player_fires = input.player(1).pressed(Button::B);
/// # }
/// ```
#[derive(Clone, Debug)]
pub struct InputState {
    pub(super) now: Input,
    /// What was down on the tick before.
    before: Controls,
    pressed: Controls,
    mouse: Point,
    /// Where the left button last went down.
    grabbed: Point,
    /// This tick's text, without its control characters.
    text: ArrayString<TEXT>,
    pub(crate) bindings: [Bindings; PLAYERS],
    /// What presses each button, for any player.
    sources: [Controls; Button::ALL.len()],
    /// The bits of the buttons that `button_presses` lists.
    listed: u16,
    pub(super) rumbles: [Rumble; PLAYERS],
    wants_text: Flag,
    /// For how many ticks each control that is down has been so, by code.
    ages: [u32; Control::CODES as usize],
    repeat_delay: u32,
    repeat_interval: u32,
    /// How many players an online match began with.
    pub(crate) online: Option<u8>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Rumble {
    pub strength: f32,
    /// How many ticks it has left, counting this one.
    pub ticks: u32,
}

/// A `bool` that can be set through a shared reference.
#[derive(Debug, Default)]
struct Flag(AtomicBool);

impl Clone for Flag {
    fn clone(&self) -> Self {
        Self(self.0.load(Relaxed).into())
    }
}

impl InputState {
    /// `buttons` has the bits of those that the game has asked for.
    pub(crate) fn new(fps: u32, players: usize, buttons: u16) -> Self {
        let mut state = Self {
            now: Input::default(),
            before: Controls::default(),
            pressed: Controls::default(),
            mouse: NOWHERE,
            grabbed: NOWHERE,
            text: ArrayString::new(),
            bindings: [Bindings::pad_only(); _],
            sources: Default::default(),
            listed: buttons | (Button::X.bit() - 1),
            rumbles: Default::default(),
            wants_text: Flag::default(),
            ages: [0; _],
            repeat_delay: 0,
            repeat_interval: 0,
            online: None,
        };
        state.set_repeat(fps * 2 / 5, fps / 15);
        for player in 0..players {
            let keys =
                if players == 1 { Bindings::default() } else { Bindings::keyboard_part(player) };
            state.set_bindings(player, keys);
        }
        state
    }

    /// Makes it the input of an online match, in which each player has a pad until they leave, and
    /// nothing else. Their own machine has applied their bindings, so those here have no effect.
    pub(crate) fn go_online(&mut self, players: u8) {
        self.online = Some(players);
        self.now = self.now.of_players((1 << players) - 1);
        Button::ALL.into_iter().for_each(|button| self.gather_sources(button));
    }

    /// Moves on to the next tick.
    pub(crate) fn advance(&mut self, input: &Input) {
        if self.online.is_none() {
            return self.take(input);
        }
        let had_pad = (0..PLAYERS).filter(|&player| self.now.pads[player].is_some());
        let present = had_pad.fold(0, |bits, player| bits | 1 << player) & !input.left;
        self.take(&input.of_players(present));
    }

    fn take(&mut self, input: &Input) {
        self.before = self.now.down;
        self.now = *input;
        self.pressed = input.down.without(&self.before);
        for &control in input.presses() {
            self.pressed.set(control, true);
        }
        for control in input.down.iter() {
            let age = &mut self.ages[usize::from(control.code())];
            *age = if self.pressed.has(control) { 0 } else { age.wrapping_add(1) };
        }
        if let Some([x, y]) = input.mouse {
            self.mouse = Point::new(x.into(), y.into());
        }
        if self.pressed.has(MouseButton::Left.into()) {
            self.grabbed = self.mouse;
        }
        self.rumbles.iter_mut().for_each(|rumble| rumble.ticks = rumble.ticks.saturating_sub(1));
        *self.wants_text.0.get_mut() = false;
        self.text.clear();
        input
            .text()
            .chars()
            .filter(|typed| !typed.is_control())
            .for_each(|typed| self.text.push(typed));
    }

    /// One player's buttons and sticks, counted from 0. Past the fourth, nothing is ever down.
    pub fn player(&self, number: usize) -> Player<'_> {
        Player { input: self, number }
    }

    /// Whether it is down.
    #[inline]
    pub fn held(&self, control: impl Into<Control>) -> bool {
        self.sources(control.into()).overlaps(&self.now.down)
    }

    /// Whether it went down on this tick.
    #[inline]
    pub fn pressed(&self, control: impl Into<Control>) -> bool {
        self.sources(control.into()).overlaps(&self.pressed)
    }

    /// Whether it came up on this tick. A button comes up with the last of its keys.
    pub fn released(&self, control: impl Into<Control>) -> bool {
        let sources = self.sources(control.into());
        let still_down = self.now.down.without(&self.pressed);
        sources.overlaps(&self.before) && !sources.overlaps(&still_down)
    }

    /// Whether it went down on this tick, or repeats because it is held: for menus and text.
    pub fn repeated(&self, control: impl Into<Control>) -> bool {
        self.age(control.into()).is_some_and(|age| {
            let repeating = age.checked_sub(self.repeat_delay);
            age == 0 || repeating.is_some_and(|ticks| ticks.is_multiple_of(self.repeat_interval))
        })
    }

    /// Sets the ticks before the first repeat, and between later ones.
    /// They start as 0.4 s and a fifteenth of a second.
    pub fn set_repeat(&mut self, delay: u32, interval: u32) {
        (self.repeat_delay, self.repeat_interval) = (delay, interval.max(1));
    }

    /// Whether any key or button went down on this tick, other than Alt and Super, which begin the
    /// desktop's own shortcuts.
    pub fn any_pressed(&self) -> bool {
        let shortcuts = [Key::LeftAlt, Key::RightAlt, Key::LeftSuper, Key::RightSuper];
        self.pressed.iter().any(|control| !shortcuts.map(Control::from).contains(&control))
    }

    /// The keys that went down on this tick, in order.
    pub fn key_presses(&self) -> impl Iterator<Item = Key> + use<'_> {
        self.presses().filter_map(Control::key)
    }

    /// The buttons that went down on this tick, in order, for any player. X, Y, the shoulder buttons
    /// and the triggers are listed only if [`Config::buttons`](crate::Config::buttons) names them.
    pub fn button_presses(&self) -> impl Iterator<Item = Button> + use<'_> {
        self.presses_of(self.listed, Control::from)
    }

    /// Where the d-pad points: -1, 0 or 1 on each axis, with y down.
    /// Of two opposite directions, the later press wins.
    pub fn dpad(&self) -> Point {
        self.axes(Control::from)
    }

    /// Where the player steers, with a length of at most 1: as the first stick that is tilted, or else
    /// as the d-pad, whose diagonals are then no faster than its straight lines.
    pub fn direction(&self) -> Vec2 {
        let mut sticks = (0..PLAYERS).map(|player| self.player(player).stick());
        steering(sticks.find(|&stick| stick != Vec2::ZERO).unwrap_or_default(), self.dpad())
    }

    /// The first right stick that is tilted, with a length of at most 1, or else zero.
    pub fn aim(&self) -> Vec2 {
        let mut sticks = (0..PLAYERS).map(|player| self.player(player).aim());
        sticks.find(|&stick| stick != Vec2::ZERO).unwrap_or_default()
    }

    /// Shakes a player's pad or phone for some ticks, at a strength from 0 to 1. It replaces any
    /// rumble that they still have.
    #[doc(alias = "vibrate")]
    pub fn rumble(&mut self, player: usize, strength: f32, ticks: u32) {
        if let Some(rumble) = self.rumbles.get_mut(player) {
            *rumble =
                Rumble { strength: if strength > 0.0 { strength.min(1.0) } else { 0.0 }, ticks };
        }
    }

    /// What was typed on this tick, in the player's own layout and with no control characters.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Applies this tick's typing and backspaces, in order, to a line of at most `limit` characters.
    /// It also [asks for text](Self::ask_for_text).
    ///
    /// ```
    /// # fn update(ctx: &nibbit::Context, name: &mut String) {
    /// ctx.input.edit(name, 12);
    /// # }
    /// ```
    pub fn edit(&self, line: &mut String, limit: usize) {
        self.ask_for_text();
        for typed in self.now.text().chars() {
            if typed == typing::ERASE {
                line.pop();
            } else if !typed.is_control() && line.chars().count() < limit {
                line.push(typed);
            }
        }
    }

    /// Offers a phone's own keyboard to the player. Call it on each tick on which they may type.
    pub fn ask_for_text(&self) {
        self.wants_text.0.store(true, Relaxed);
    }

    /// Whether the game has [asked for text](Self::ask_for_text) on this tick.
    pub fn wants_text(&self) -> bool {
        self.wants_text.0.load(Relaxed)
    }

    /// Whether a letter from A to Z was pressed with Ctrl or Command, in the player's own layout.
    /// It repeats as typing does.
    pub fn shortcut(&self, letter: char) -> bool {
        typing::shortcut(letter).is_some_and(|code| self.now.text().contains(code))
    }

    /// Whether the left mouse button came up in a rectangle, having gone down in it too.
    pub fn clicked(&self, rect: impl Into<Rect>) -> bool {
        let rect = rect.into();
        self.released(MouseButton::Left) && rect.contains(self.grabbed) && rect.contains(self.mouse)
    }

    /// The screen pixel under the pointer. It lies outside the screen when the pointer does.
    ///
    /// On a tick when a mouse button goes down or up, it is exactly where that happened.
    pub fn mouse(&self) -> Point {
        self.mouse
    }

    /// How many notches the wheel turned on this tick; up is positive.
    pub fn wheel(&self) -> i32 {
        self.now.wheel.into()
    }

    /// Whether the window has the keyboard's focus.
    pub fn focused(&self) -> bool {
        !self.now.unfocused
    }

    /// Replaces the keys that press a button of the first player. Labels show the first of them.
    #[doc(alias = "rebind")]
    pub fn bind(&mut self, button: Button, keys: &[Key]) {
        self.bindings[0].set_keys(button, keys);
        self.gather_sources(button);
    }

    /// Replaces all of a player's bindings.
    pub fn set_bindings(&mut self, player: usize, bindings: Bindings) {
        if let Some(old) = self.bindings.get_mut(player) {
            *old = bindings;
            Button::ALL.into_iter().for_each(|button| self.gather_sources(button));
        }
    }

    /// The keys that press a button, for any player.
    pub fn bindings(&self, button: Button) -> impl Iterator<Item = Key> + use<> {
        self.sources[button as usize].iter().filter_map(Control::key)
    }

    fn gather_sources(&mut self, button: Button) {
        let each = (0..PLAYERS).map(|player| self.sources(button.for_player(player)));
        self.sources[button as usize] = each.fold(Controls::default(), |all, one| all.with(&one));
    }

    /// All that counts as a control being down.
    #[inline]
    fn sources(&self, control: Control) -> Controls {
        match (control.button(), control.pad()) {
            (Some(button), None) => self.sources[button as usize],
            (Some(button), Some(player)) if self.online.is_none() => {
                self.bindings[player].sources(button, player)
            }
            _ => Controls::from_iter([control]),
        }
    }

    /// Those of some buttons that went down on this tick, in order.
    pub(super) fn presses_of<F: Fn(Button) -> Control + Copy>(
        &self,
        buttons: u16,
        control: F,
    ) -> impl Iterator<Item = Button> + use<'_, F> {
        self.presses().flat_map(move |press| {
            let is_pressed = move |&button: &Button| {
                buttons & button.bit() != 0 && self.sources(control(button)).has(press)
            };
            Button::ALL.into_iter().filter(is_pressed)
        })
    }

    /// The ticks since a control that is down was last pressed.
    fn age(&self, control: Control) -> Option<u32> {
        let sources = self.sources(control);
        let down = self.now.down.iter().filter(|&source| sources.has(source));
        down.map(|source| self.ages[usize::from(source.code())]).min()
    }

    /// The taps in order, and then the holds that began on this tick.
    pub(crate) fn presses(&self) -> impl Iterator<Item = Control> + use<'_> {
        let taps = self.now.presses();
        taps.iter().copied().chain(self.pressed.iter().filter(|hold| !taps.contains(hold)))
    }

    pub(super) fn axes(&self, control: impl Fn(Button) -> Control) -> Point {
        let age = |button| self.age(control(button)).unwrap_or(u32::MAX);
        let axis = |less, more| age(less).cmp(&age(more)) as i32;
        Point::new(axis(Button::Left, Button::Right), axis(Button::Up, Button::Down))
    }
}
