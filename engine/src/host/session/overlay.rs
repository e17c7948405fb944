//! What the host draws over a copy of the game's picture: figures, the mode and messages.

use std::fmt::{self, Arguments};
use std::time::Duration;

use super::AnyGame;
use super::meter::Meter;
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
    /// A message, and when it was first shown.
    notice: Option<(String, Option<Duration>)>,
    /// Why the game's files cannot be loaded. It stays until they can.
    pub problem: Option<Error>,
    picture: Image,
    visible: bool,
}

impl Overlay {
    pub fn new(show_fps: bool) -> Self {
        let picture = Image::new(WIDTH, HEIGHT);
        Self { show_fps, notice: None, problem: None, picture, visible: false }
    }

    pub fn notify(&mut self, message: String) {
        self.notice = Some((message, None));
    }

    /// The game's picture with the overlay, unless there is nothing to add to it.
    pub fn picture(&self) -> Option<&Image> {
        self.visible.then_some(&self.picture)
    }

    pub fn compose(
        &mut self,
        screen: &Image,
        console: &Console<AnyGame>,
        tools: &Tools,
        meter: &Meter,
        now: Duration,
    ) {
        self.notice.take_if(|(message, since)| {
            now - *since.get_or_insert(now) > READING_TIME + TIME_PER_BYTE * message.len() as u32
        });
        let (mode, has_message) = (tools.mode(), self.notice.is_some() || self.problem.is_some());
        self.visible = self.show_fps || tools.overlay || mode.is_some() || has_message;
        if !self.visible {
            return;
        }
        self.picture.clone_from(screen);
        let mut panels = Panels::new(self.picture.canvas(), &console.context().palette);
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
        match (&self.notice, &self.problem) {
            (_, Some(problem)) => panels.bottom(format_args!("{problem}")),
            (Some((notice, _)), None) => panels.bottom(format_args!("{notice}")),
            (None, None) => {}
        }
    }
}

/// Where a frame's time goes, and what the keys do.
fn figures(meter: &Meter, f: &mut fmt::Formatter) -> fmt::Result {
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
}

impl<'a> Panels<'a> {
    fn new(canvas: Canvas<'a>, palette: &Palette) -> Self {
        let mut colours = Colour::ALL;
        colours.sort_unstable_by_key(|&colour| {
            let [red, green, blue] = palette.rgb(colour).map(u32::from);
            3 * red + 6 * green + blue
        });
        Self { canvas, ink: colours[15], paper: colours[0] }
    }

    fn top_left(&mut self, text: Arguments, font: &Font) {
        self.draw(text, font, |_| Point::new(MARGIN, MARGIN));
    }

    fn top_right(&mut self, text: Arguments) {
        self.draw(text, Font::DEFAULT, |size| Point::new(WIDTH - MARGIN - size.x, MARGIN));
    }

    fn bottom(&mut self, text: Arguments) {
        self.draw(text, Font::DEFAULT, |size| {
            Point::new(MARGIN, (HEIGHT - MARGIN - size.y).max(MARGIN))
        });
    }

    /// Draws text at a place that depends on its size.
    fn draw(&mut self, text: Arguments, font: &Font, place: impl Fn(Point) -> Point) {
        let style = TextStyle::new(self.ink).font(font).wrap(WIDTH - 2 * MARGIN);
        let bounds = style.bounds(text, Point::ZERO);
        let at = place(Point::new(bounds.width, bounds.height));
        self.canvas.fill_rect(bounds.offset(at).grow(MARGIN), self.paper);
        self.canvas.text(text, at, style);
    }
}
