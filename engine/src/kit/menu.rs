//! A list of choices that works by keys, pad, mouse and touch.

use std::borrow::Cow;
use std::ops::Range;

use crate::{
    Button, Canvas, Colour, Context, Control, Effect, Font, HEIGHT, InputState, Key, Point, Rect,
    TextStyle,
};

/// The look of the words in a ready-made menu.
pub(super) const TEXT: TextStyle =
    TextStyle::new(Colour::WHITE).font(Font::PROPORTIONAL).outline(Colour::BLACK);
/// From the panel's edge to its rows.
const PADDING: Point = Point::new(4, 7);
/// From a row's left edge to its words.
pub(super) const INDENT: i32 = 20;
const SMALLEST_ROW: Point = Point::new(96, 14);

/// A list of choices, each with a label and a value.
///
/// Up and Down move through it, A or Start chooses, and B goes back. The arrow keys, Enter and
/// Escape do the same whatever they are bound to, so no rebinding can lock a player out. The pointer
/// and a finger choose a row directly. A list that is too long for the screen scrolls.
///
/// ```
/// # use nibbit::{Menu, prelude::*};
/// #[derive(Clone, Copy, PartialEq)]
/// enum Choice { Resume, Quit }
///
/// struct Paused(Menu<Choice>);
///
/// impl Game for Paused {
///     fn update(&mut self, ctx: &mut Context) {
///         if self.0.update(ctx) == Some(Choice::Quit) {
///             ctx.quit();
///         }
///     }
///
///     fn draw(&self, screen: &mut Canvas) {
///         self.0.draw(screen);
///     }
/// }
///
/// let rows = [("Carry on", Choice::Resume), ("Quit", Choice::Quit)];
/// let paused = Paused(Menu::new(rows).heading("Paused").back(Choice::Resume));
/// ```
#[derive(Clone, Debug)]
pub struct Menu<T> {
    rows: Vec<(Cow<'static, str>, T)>,
    heading: Cow<'static, str>,
    back: Option<T>,
    centre: Point,
    font: Font,
    row_size: Point,
    /// Whether the game has chosen the size of the rows, so that they do not grow.
    is_sized: bool,
    selected: usize,
    /// The first row that is shown.
    top: usize,
    /// Where the pointer was on the last tick.
    pointer: Option<Point>,
    /// Whether a direction has gone down since it opened. One that was already held does not repeat.
    is_steered: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Command {
    Adjust(i8),
    Choose,
    Back,
}

impl<T: Copy + PartialEq> Menu<T> {
    /// A menu in the middle of the screen, wide enough for its labels, with the first row selected.
    pub fn new(rows: impl IntoIterator<Item = (impl Into<Cow<'static, str>>, T)>) -> Self {
        let mut menu = Self {
            rows: rows.into_iter().map(|(label, value)| (label.into(), value)).collect(),
            font: Font::PROPORTIONAL.clone(),
            row_size: SMALLEST_ROW,
            is_sized: false,
            heading: Cow::Borrowed(""),
            back: None,
            centre: Rect::SCREEN.centre(),
            selected: 0,
            top: 0,
            pointer: None,
            is_steered: false,
        };
        menu.grow();
        menu
    }

    /// With a heading in letters of twice the size.
    #[must_use]
    pub fn heading(mut self, heading: impl Into<Cow<'static, str>>) -> Self {
        self.heading = heading.into();
        self.grow();
        self
    }

    /// With its words in another font, as for a language that the built-in one lacks. The rows fit
    /// that font, unless they have a [size](Self::row_size) of their own.
    #[must_use]
    pub fn font(mut self, font: &Font) -> Self {
        self.font = font.clone();
        if !self.is_sized {
            self.row_size = SMALLEST_ROW;
        }
        self.grow();
        self
    }

    /// With a value that B and Escape choose. Without one they do nothing.
    #[must_use]
    pub fn back(self, value: T) -> Self {
        Self { back: Some(value), ..self }
    }

    /// With its middle at a point of the screen.
    #[must_use]
    pub fn centred_on(self, point: impl Into<Point>) -> Self {
        Self { centre: point.into(), ..self }
    }

    /// With rows of this width and height whatever their labels, for a look of your own.
    #[must_use]
    pub fn row_size(self, size: impl Into<Point>) -> Self {
        let Point { x, y } = size.into();
        let row_size = Point::new(x.clamp(1, 4096), y.clamp(1, 4096));
        let mut menu = Self { row_size, is_sized: true, ..self };
        menu.move_to(menu.selected);
        menu
    }

    /// Works the menu for a tick, with a sound for each action. It returns what was chosen, if anything.
    pub fn update(&mut self, ctx: &mut Context) -> Option<T> {
        match self.command(ctx)? {
            Command::Choose => self.selected(),
            Command::Back => self.back,
            Command::Adjust(_) => None,
        }
        .inspect(|_| ctx.audio.play(Effect::Select))
    }

    /// The value of the selected row, unless there are no rows.
    pub fn selected(&self) -> Option<T> {
        self.rows.get(self.selected).map(|&(_, value)| value)
    }

    /// Selects the row that has a value.
    pub fn select(&mut self, value: T) {
        if let Some(row) = self.rows.iter().position(|row| row.1 == value) {
            self.move_to(row);
        }
    }

    /// Changes the label of the row that has a value, as for "Sound: on". The menu widens if it must.
    pub fn set_label(&mut self, value: T, label: impl Into<Cow<'static, str>>) {
        if let Some(row) = self.rows.iter_mut().find(|row| row.1 == value) {
            row.0 = label.into();
        }
        self.grow();
    }

    /// Its panel on the screen.
    pub fn bounds(&self) -> Rect {
        let width = self.row_size.x + 2 * PADDING.x;
        let height = self.header() + self.row_size.y * self.shown().len() as i32 + 2 * PADDING.y;
        Rect::new(-width / 2, -height / 2, width, height).offset(self.centre)
    }

    /// The label, the value and the place of each row that is shown, for drawing them your own way.
    pub fn rows(&self) -> impl Iterator<Item = (&str, T, Rect)> {
        let Point { x: width, y: height } = self.row_size;
        let first = Rect::new(PADDING.x, PADDING.y + self.header(), width, height);
        let first = first.offset(self.bounds().position());
        let rows = self.rows[self.shown()].iter().zip(0..);
        rows.map(move |((label, value), n)| (&**label, *value, first.offset((0, n * height))))
    }

    /// Draws it on a [`panel`](Canvas::panel). Give it the screen itself, since that is where the
    /// pointer is.
    pub fn draw(&self, screen: &mut Canvas) {
        screen.panel(self.bounds());
        self.draw_words(screen, self.style(), Colour::YELLOW);
    }

    /// Draws only its words, over a panel of your own. The heading and the selected row are in the
    /// `highlight` colour.
    pub fn draw_words(&self, screen: &mut Canvas, style: TextStyle, highlight: Colour) {
        let (panel, lit) = (self.bounds(), style.colour(highlight));
        let top = Point::new(panel.centre().x, panel.y + PADDING.y + 3);
        screen.text(&self.heading, top, lit.centred().scale(2));
        for (row, (label, _, area)) in self.shown().zip(self.rows()) {
            let at = words_in(area, style);
            screen.text(label, at, if row == self.selected { lit } else { style });
            if row == self.selected {
                let nudge = i32::from(screen.tick() % 40 < 20);
                arrow(screen, (area.x + 9 + nudge, area.centre().y - 1).into(), (1, 0), highlight);
            }
        }
        if self.top > 0 {
            let at = Point::new(panel.right() - 12, panel.y + self.header() + PADDING.y);
            arrow(screen, at, (0, -1), highlight);
        }
        if self.shown().end < self.rows.len() {
            arrow(screen, (panel.right() - 12, panel.bottom() - 8).into(), (0, 1), highlight);
        }
    }

    /// The look of its words.
    pub(super) fn style(&self) -> TextStyle<'_> {
        TEXT.font(&self.font)
    }

    /// The label and the value of every row, shown or not.
    pub(super) fn labels(&self) -> impl Iterator<Item = (&str, T)> {
        self.rows.iter().map(|(label, value)| (&**label, *value))
    }

    /// Reads the input, and moves the selection if that is what it asks for.
    pub(super) fn command(&mut self, ctx: &mut Context) -> Option<Command> {
        let (before, mouse) = (self.selected, ctx.input.mouse());
        let has_moved = self.pointer.replace(mouse).is_some_and(|last| last != mouse);
        let pointed = self.shown().zip(self.rows()).find(|(_, (.., area))| area.contains(mouse));
        let pointed = pointed.map(|(row, (.., area))| (row, ctx.input.clicked(area)));
        if let Some((row, _)) = pointed.filter(|&(_, is_clicked)| has_moved || is_clicked) {
            self.selected = row;
        }
        let (rows, command) = match pointed {
            Some((_, true)) => (0, Some(Command::Choose)),
            _ => self.pressed(&ctx.input),
        };
        let count = self.rows.len().max(1) as isize;
        let scrolled = (self.selected as isize - ctx.input.wheel() as isize).clamp(0, count - 1);
        self.move_to((scrolled + rows).rem_euclid(count) as usize);
        if self.selected != before && command != Some(Command::Choose) {
            ctx.audio.play(Effect::Blip);
        }
        command
    }

    /// The rows to move down by, and what to do there. A tick may hold several presses.
    fn pressed(&mut self, input: &InputState) -> (isize, Option<Command>) {
        let keys = [Key::Up, Key::Down, Key::Left, Key::Right].map(Control::from);
        let buttons = [Button::Up, Button::Down, Button::Left, Button::Right].map(Control::from);
        let steers = |way| input.pressed(way) || self.is_steered && input.repeated(way);
        let by_keys = (keys.map(steers), input.pressed(Key::Enter), input.pressed(Key::Escape));
        let chooses = input.pressed(Button::A) || input.pressed(Button::Start);
        // A key may be bound to a direction and to A at once, and then it only chooses.
        let by_buttons =
            (buttons.map(|way| steers(way) && !chooses), chooses, input.pressed(Button::B));
        let idle = ([false; 4], false, false);
        let (ways, chooses, leaves) = if by_keys == idle { by_buttons } else { by_keys };

        self.is_steered = !chooses && !leaves && (self.is_steered || ways.contains(&true));
        let [up, down, left, right] = ways.map(i8::from);
        let command = match right - left {
            _ if chooses => Some(Command::Choose),
            _ if leaves => Some(Command::Back),
            0 => None,
            by => Some(Command::Adjust(by)),
        };
        ((down - up).into(), command)
    }

    /// Makes room for its words. It never shrinks, so a label that changes back leaves it still.
    fn grow(&mut self) {
        if self.is_sized {
            return;
        }
        let width = |words: &str| self.style().bounds(words, (0, 0)).width;
        let heading = self.style().scale(2).bounds(&self.heading, (0, 0)).width + INDENT;
        let widest = self.labels().map(|row| width(row.0) + 2 * INDENT).fold(heading, i32::max);
        let height = self.font.line_height() + 4;
        self.row_size = Point::new(self.row_size.x.max(widest), self.row_size.y.max(height));
        self.move_to(self.selected);
    }

    fn move_to(&mut self, row: usize) {
        self.selected = row;
        self.top = self.top.clamp((row + 1).saturating_sub(self.shown().len().max(1)), row);
    }

    /// The room for the heading.
    fn header(&self) -> i32 {
        if self.heading.is_empty() { 0 } else { 2 * self.row_size.y }
    }

    fn shown(&self) -> Range<usize> {
        let fit = ((HEIGHT - 2 * PADDING.y - self.header()) / self.row_size.y).max(1);
        self.top..self.rows.len().min(self.top + fit as usize)
    }
}

/// Where the words of a row start.
pub(super) fn words_in(row: Rect, style: TextStyle) -> Point {
    Point::new(row.x + INDENT, row.y + (row.height - style.bounds("A", (0, 0)).height + 1) / 2)
}

/// A small triangle that points along `way`, with the middle of its base at `at`.
fn arrow(screen: &mut Canvas, at: Point, way: (i32, i32), colour: Colour) {
    for step in 0..4 {
        let (middle, half) = (at + Point::from(way) * step, Point::new(way.1, way.0) * (3 - step));
        screen.line(middle - half, middle + half, colour);
    }
}

impl Canvas<'_> {
    /// Draws a dark box with cut corners and a lit rim, as menus have. For a frame of your own, see
    /// [`nine_slice`](Self::nine_slice).
    pub fn panel(&mut self, rect: impl Into<Rect>) {
        let rect = rect.into();
        for (inset, colour) in [(0, Colour::BLACK), (1, Colour::SLATE), (2, Colour::NAVY)] {
            let (outer, inner) = (rect.grow(-inset), rect.grow(-inset - 1));
            self.fill_rect(Rect { y: outer.y, height: outer.height, ..inner }, colour);
            self.fill_rect(Rect { x: outer.x, width: outer.width, ..inner }, colour);
        }
    }
}
