//! What a game asks about input: `ctx.input`.

use arrayvec::ArrayString;

use super::tick::{STICK_RANGE, TEXT};
use super::{Button, Control, Controls, Input, Key, MouseButton, NOWHERE, PADS, typing};
use crate::{Point, Rect, Vec2};

const DEFAULT_KEYS: [[Key; 2]; 8] = [
    [Key::Up, Key::W],
    [Key::Down, Key::S],
    [Key::Left, Key::A],
    [Key::Right, Key::D],
    [Key::Z, Key::J],
    [Key::X, Key::K],
    [Key::Enter, Key::NumpadEnter],
    [Key::Tab, Key::RightShift],
];

/// The keyboard, mouse and pads as of this tick.
///
/// Each question takes a [`Key`], a [`Button`], a [`MouseButton`] or
/// [one pad's button](Button::on_pad). A press that begins and ends between two ticks is
/// `pressed` and `held` on one tick, and `released` on the next.
///
/// ```
/// # use nibbit::{Button, InputState, Key, Point};
/// # fn update(input: &InputState, mut hero: Point) {
/// hero += input.dpad();
/// let jump = input.pressed(Button::A);
/// let sprint = input.held(Key::LeftShift);
/// let second_player_fires = input.pressed(Button::B.on_pad(1));
/// # }
/// ```
#[derive(Clone, Debug)]
pub struct InputState {
    now: Input,
    /// What was down on the tick before.
    before: Controls,
    pressed: Controls,
    mouse: Point,
    /// Where the left button last went down.
    grabbed: Point,
    /// This tick's text, without its control characters.
    text: ArrayString<TEXT>,
    /// What presses each button.
    sources: [Controls; 8],
    /// For how many ticks each control that is down has been so, by code.
    ages: [u32; Control::CODES as usize],
    repeat_delay: u32,
    repeat_interval: u32,
}

impl InputState {
    pub(crate) fn new(fps: u32) -> Self {
        let mut state = Self {
            now: Input::default(),
            before: Controls::default(),
            pressed: Controls::default(),
            mouse: NOWHERE,
            grabbed: NOWHERE,
            text: ArrayString::new(),
            sources: Default::default(),
            ages: [0; _],
            repeat_delay: 0,
            repeat_interval: 0,
        };
        state.set_repeat(fps * 2 / 5, fps / 15);
        for (button, keys) in Button::ALL.into_iter().zip(DEFAULT_KEYS) {
            state.bind(button, &keys);
        }
        state
    }

    /// Moves on to the next tick.
    pub(crate) fn advance(&mut self, input: &Input) {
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
        self.text.clear();
        input
            .text()
            .chars()
            .filter(|typed| !typed.is_control())
            .for_each(|typed| self.text.push(typed));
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

    /// The buttons that went down on this tick, in order, from whichever key or pad.
    pub fn button_presses(&self) -> impl Iterator<Item = Button> + use<'_> {
        self.presses().flat_map(move |control| {
            Button::ALL
                .into_iter()
                .filter(move |&button| self.sources[button as usize].has(control))
        })
    }

    /// Where the d-pad points: -1, 0 or 1 on each axis, with y down.
    /// Of two opposite directions, the later press wins.
    pub fn dpad(&self) -> Point {
        self.axes(Control::from)
    }

    /// Where the player steers, with a length of at most 1: as the first stick that is tilted, or else
    /// as the d-pad, whose diagonals are then no faster than its straight lines.
    pub fn direction(&self) -> Vec2 {
        let tilted = (0..PADS).map(|pad| self.stick(pad)).find(|&stick| stick != Vec2::ZERO);
        tilted.map_or_else(
            || Vec2::from(self.dpad()).normalised(),
            |stick| stick / stick.length().max(1.0),
        )
    }

    /// Where one pad's d-pad or stick points, as [`dpad`](Self::dpad) does for all input together.
    pub fn pad_dpad(&self, pad: usize) -> Point {
        self.axes(|button| button.on_pad(pad))
    }

    /// Whether a pad, counted from 0, is plugged in.
    pub fn pad_connected(&self, pad: usize) -> bool {
        matches!(self.now.pads.get(pad), Some(Some(_)))
    }

    /// A pad's stick, from -1 to 1 on each axis with y down, and exactly zero at rest.
    pub fn stick(&self, pad: usize) -> Vec2 {
        let [x, y] = self.now.pads.get(pad).copied().flatten().unwrap_or_default();
        Vec2::new(f32::from(x) / STICK_RANGE, f32::from(y) / STICK_RANGE)
    }

    /// What was typed on this tick, in the player's own layout and with no control characters.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Applies this tick's typing and backspaces, in order, to a line of at most `limit` characters.
    ///
    /// ```
    /// # fn update(ctx: &nibbit::Context, name: &mut String) {
    /// ctx.input.edit(name, 12);
    /// # }
    /// ```
    pub fn edit(&self, line: &mut String, limit: usize) {
        for typed in self.now.text().chars() {
            if typed == typing::ERASE {
                line.pop();
            } else if !typed.is_control() && line.chars().count() < limit {
                line.push(typed);
            }
        }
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

    /// Replaces the keys that press a button. Pads go on pressing it.
    #[doc(alias = "rebind")]
    pub fn bind(&mut self, button: Button, keys: &[Key]) {
        let pads = (0..PADS).map(|pad| button.on_pad(pad));
        let keys = keys.iter().map(|&key| key.into());
        self.sources[button as usize] = pads.chain(keys).chain([button.into()]).collect();
    }

    /// The keys that press a button.
    pub fn bindings(&self, button: Button) -> impl Iterator<Item = Key> + use<> {
        self.sources[button as usize].iter().filter_map(Control::key)
    }

    /// All that counts as a control being down.
    fn sources(&self, control: Control) -> Controls {
        match (control.button(), control.pad()) {
            (Some(button), None) => self.sources[button as usize],
            _ => Controls::from_iter([control]),
        }
    }

    /// The ticks since a control that is down was last pressed.
    fn age(&self, control: Control) -> Option<u32> {
        let sources = self.sources(control);
        let down = self.now.down.iter().filter(|&source| sources.has(source));
        down.map(|source| self.ages[usize::from(source.code())]).min()
    }

    /// The taps in order, and then the holds that began on this tick.
    fn presses(&self) -> impl Iterator<Item = Control> + use<'_> {
        let taps = self.now.presses();
        taps.iter().copied().chain(self.pressed.iter().filter(|hold| !taps.contains(hold)))
    }

    fn axes(&self, control: impl Fn(Button) -> Control) -> Point {
        let age = |button| self.age(control(button)).unwrap_or(u32::MAX);
        let axis = |less, more| age(less).cmp(&age(more)) as i32;
        Point::new(axis(Button::Left, Button::Right), axis(Button::Up, Button::Down))
    }
}
