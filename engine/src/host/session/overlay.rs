//! What the host draws over a copy of the game's picture: figures, the mode and messages.

use std::collections::VecDeque;
use std::fmt::{self, Arguments, Display};
use std::time::Duration;

use super::AnyGame;
use super::meter::FrameMeter;
use super::tools::{self, Tools};
use crate::{
    Canvas, Colour, Console, Error, Font, HEIGHT, Image, Palette, Point, TextStyle, WIDTH,
};

/// How long a message shows, and how much longer for each of its bytes.
const READING_TIME: Duration = Duration::from_millis(1500);
const TIME_PER_BYTE: Duration = Duration::from_millis(40);

/// The space around text, and between a panel and the edge of the screen.
const MARGIN: i32 = 2;

pub(super) struct Overlay {
    show_fps: bool,
    notice: Option<Message>,
    /// These are shown one after another, above any notice.
    warnings: VecDeque<Message>,
    /// Why the game's files cannot be loaded. It stays until they can.
    pub problem: Option<Error>,
    pub is_saving_broken: bool,
    /// What an online match is waiting for.
    pub status: Option<&'static str>,
    picture: Image,
    visible: bool,
}

struct Message {
    text: String,
    first_shown: Option<Duration>,
}

impl Message {
    fn has_been_read(&mut self, now: Duration, slowness: u32) -> bool {
        let time = READING_TIME + TIME_PER_BYTE * self.text.len() as u32;
        now - *self.first_shown.get_or_insert(now) > time * slowness
    }
}

impl Overlay {
    pub fn new(show_fps: bool) -> Self {
        Self {
            show_fps,
            notice: None,
            warnings: VecDeque::new(),
            problem: None,
            is_saving_broken: false,
            status: None,
            picture: Image::new(WIDTH, HEIGHT),
            visible: false,
        }
    }

    pub fn notify(&mut self, text: String) {
        self.notice = Some(Message { text, first_shown: None });
    }

    pub fn warn(&mut self, text: String) {
        self.warnings.retain(|warning| warning.text != text);
        self.warnings.push_back(Message { text, first_shown: None });
    }

    /// The game's picture with the overlay, unless there is nothing to add to it.
    pub fn picture(&self) -> Option<&Image> {
        self.visible.then_some(&self.picture)
    }

    pub fn compose(
        &mut self,
        screen: &Image,
        console: &Console<AnyGame>,
        palette: &Palette,
        tools: &Tools,
        meter: &FrameMeter,
        now: Duration,
    ) {
        self.notice.take_if(|notice| notice.has_been_read(now, 1));
        self.warnings.pop_front_if(|warning| warning.has_been_read(now, 2));
        let lines: [Option<&dyn Display>; 4] = [
            self.status.as_ref().map(|status| status as _),
            self.is_saving_broken.then_some(&"NOT SAVING"),
            self.warnings.front().map(|warning| &warning.text as _),
            (self.problem.as_ref().map(|it| it as _))
                .or(self.notice.as_ref().map(|it| &it.text as _)),
        ];
        let (mode, has_message) = (tools.mode(), lines.iter().any(Option::is_some));
        self.visible = self.show_fps || tools.overlay || mode.is_some() || has_message;
        if !self.visible {
            return;
        }
        self.picture.clone_from(screen);
        let mut panels = Panels::new(self.picture.canvas(), palette);
        let (fps, tick) = (meter.fps, console.tick());
        if tools.overlay {
            panels.top_left(
                format_args!("{fps} FPS, tick {tick}\n\n{}", fmt::from_fn(|f| figures(meter, f))),
                Font::TINY,
            );
        } else if self.show_fps {
            panels.top_left(format_args!("{fps} FPS"), Font::DEFAULT);
        }
        if let Some(mode) = mode {
            panels.top_right(format_args!("{mode} {tick}"));
        }
        lines.into_iter().flatten().for_each(|line| panels.bottom(format_args!("{line}")));
    }
}

/// Where a frame's time goes, and what the keys do.
fn figures(meter: &FrameMeter, f: &mut fmt::Formatter) -> fmt::Result {
    writeln!(f, "micros   mean  worst")?;
    for (name, cost) in ["update", "draw", "present"].into_iter().zip(meter.costs) {
        writeln!(f, "{name:7}{:6} {:6}", cost.mean.as_micros(), cost.worst.as_micros())?;
    }
    tools::help().try_for_each(|(key, help)| write!(f, "\n{key} {help}"))
}

/// Draws text in the palette's lightest colour, on boxes of its darkest.
struct Panels<'a> {
    canvas: Canvas<'a>,
    ink: Colour,
    paper: Colour,
    /// The top of the panels at the bottom so far.
    floor: i32,
}

impl<'a> Panels<'a> {
    fn new(canvas: Canvas<'a>, palette: &Palette) -> Self {
        let brightness = |&colour: &Colour| {
            let [red, green, blue] = palette.rgb(colour).map(u32::from);
            3 * red + 6 * green + blue
        };
        let ink = Colour::ALL.into_iter().max_by_key(brightness).unwrap_or(Colour::WHITE);
        let paper = Colour::ALL.into_iter().min_by_key(brightness).unwrap_or(Colour::BLACK);
        Self { canvas, ink, paper, floor: HEIGHT }
    }

    fn top_left(&mut self, text: Arguments, font: &Font) {
        self.draw(text, font, |_| Point::new(MARGIN, MARGIN));
    }

    fn top_right(&mut self, text: Arguments) {
        self.draw(text, Font::DEFAULT, |size| Point::new(WIDTH - MARGIN - size.x, MARGIN));
    }

    fn bottom(&mut self, text: Arguments) {
        let floor = self.floor;
        let place = |size: Point| Point::new(MARGIN, (floor - MARGIN - size.y).max(MARGIN));
        self.floor = self.draw(text, Font::DEFAULT, place).y - MARGIN;
    }

    /// Draws text at a place that depends on its size, and returns that place.
    fn draw(&mut self, text: Arguments, font: &Font, place: impl Fn(Point) -> Point) -> Point {
        let style = TextStyle::new(self.ink).font(font).wrap(WIDTH - 2 * MARGIN);
        let bounds = style.bounds(text, Point::ZERO);
        let at = place(Point::new(bounds.width, bounds.height));
        self.canvas.fill_rect(bounds.offset(at).grow(MARGIN), self.paper);
        self.canvas.text(text, at, style);
        at
    }
}
