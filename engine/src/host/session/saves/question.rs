//! The screen on which a player chooses between two versions of their save.

use std::fmt::Write;
use std::time::Duration;

use super::writer::{Origin, Rival};
use crate::host::AnyGame;
use crate::{
    Button, Canvas, Colour, Font, Input, InputState, MouseButton, Rect, Save, TextStyle, Timeline,
    WIDTH,
};

/// The question takes no answer until nothing has been pressed for this long. The player may have
/// been in the middle of play when it appeared.
const QUIET: Duration = Duration::from_millis(700);

/// The two answers: the game's own save, and the rival.
const BOXES: [Rect; 2] = [Rect::new(16, 80, 288, 58), Rect::new(16, 146, 288, 58)];

/// How many of the values that differ are shown, and how many characters of each.
const LINES: usize = 3;
const LINE_LENGTH: usize = 44;

pub(in crate::host::session) struct Question {
    pub rival: Rival,
    explanation: &'static str,
    /// Each answer's name, and the values in which it differs from the other.
    answers: [(String, String); 2],
    wants_rival: bool,
    input: InputState,
    /// Until it is ready for an answer, the time of the last press.
    waiting_since: Option<Duration>,
    /// Whether a press has begun that will give the answer when it ends.
    is_confirming: bool,
}

impl Question {
    /// If it replaces an `earlier` one about the same thing, the cursor stays where it is.
    pub fn new(
        rival: Rival,
        timeline: &Timeline<AnyGame>,
        earlier: Option<&Self>,
        now: Duration,
    ) -> Self {
        let (explanation, [ours, theirs], wants_rival) = match rival.origin {
            Origin::Successor | Origin::OtherCopy => (
                "The save has changed since this game started, as when it is also open in another window or tab.",
                ["Keep this game's save", "Load the other save"],
                true,
            ),
            Origin::LeftOver => (
                "The game was open twice, and each copy has left a save of its own.",
                ["Keep the main save", "Load the second save"],
                false,
            ),
            Origin::Repaired => (
                "An earlier save that could not be read can now be read again.",
                ["Keep the newest save", "Load the earlier save"],
                false,
            ),
            Origin::File => (
                "The file would replace this game's save.",
                ["Keep this game's save", "Load the file"],
                true,
            ),
        };
        let effect = match (timeline.config().is_callback, timeline.console().tick()) {
            (true, _) => " (quit, then reopen)",
            (false, 0) => "",
            (false, _) => " (restarts the game)",
        };
        let save = &timeline.console().context().save;
        let answers = [
            (ours.into(), summary(save, &rival.save)),
            (format!("{theirs}{effect}"), summary(&rival.save, save)),
        ];
        let earlier = earlier.filter(|earlier| earlier.explanation == explanation);
        Self {
            rival,
            explanation,
            answers,
            wants_rival: earlier.map_or(wants_rival, |earlier| earlier.wants_rival),
            input: earlier
                .map_or_else(|| InputState::new(1, 1, 0), |earlier| earlier.input.clone()),
            waiting_since: earlier.map_or(Some(now), |earlier| earlier.waiting_since),
            is_confirming: earlier.is_some_and(|earlier| earlier.is_confirming),
        }
    }

    /// Returns whether the player wants the rival, once they have answered. An answer is given when
    /// its button comes up, so that the game does not see that button.
    pub fn update(&mut self, input: &Input, now: Duration) -> Option<bool> {
        self.input.advance(input);
        let input = &self.input;
        if let Some(since) = self.waiting_since {
            let since = if input.any_pressed() { now } else { since };
            self.waiting_since = (now - since < QUIET).then_some(since);
            return None;
        }
        let pointed = BOXES.iter().position(|rect| rect.contains(input.mouse()));
        if let Some(place) = pointed.filter(|_| input.pressed(MouseButton::Left)) {
            (self.wants_rival, self.is_confirming) = (place == 1, true);
        } else if input.pressed(Button::Up) || input.pressed(Button::Down) {
            (self.wants_rival, self.is_confirming) = (input.pressed(Button::Down), false);
        }
        let confirms = [Button::A, Button::Start];
        let ended = confirms.into_iter().any(|button| input.released(button))
            || input.clicked(BOXES[usize::from(self.wants_rival)]);
        let answer = (self.is_confirming && ended && input.focused()).then_some(self.wants_rival);
        self.is_confirming |= confirms.into_iter().any(|button| input.pressed(button));
        answer
    }

    /// Fills the screen, in the colours of the default palette.
    pub fn draw(&self, screen: &mut Canvas) {
        let text = TextStyle::new(Colour::WHITE).font(Font::PROPORTIONAL).centred().wrap(280);
        screen.clear(Colour::NAVY);
        screen.text("Which save?", (WIDTH / 2, 16), text.scale(2).colour(Colour::YELLOW));
        screen.text(self.explanation, (WIDTH / 2, 48), text);

        let is_ready = self.waiting_since.is_none();
        for (place, (rect, (name, values))) in BOXES.into_iter().zip(&self.answers).enumerate() {
            let is_chosen = is_ready && place == usize::from(self.wants_rival);
            let colour = if is_chosen { Colour::YELLOW } else { Colour::LAVENDER };
            screen.fill_rect(rect, Colour::BLACK);
            screen.stroke_rect(rect, colour);
            screen.text(if is_chosen { "►" } else { "" }, rect.position() + (6, 6), colour);
            screen.text(
                name,
                rect.position() + (16, 6),
                if is_chosen { colour } else { Colour::WHITE },
            );
            screen.text(values, rect.position() + (16, 21), Colour::SILVER);
        }
        if is_ready {
            let help = "Choose with ↑ ↓ and Enter or Start, or click.";
            screen.text(help, (WIDTH / 2, 217), text.colour(Colour::SILVER));
        }
    }
}

/// The first few values of a save that the other one does not have.
fn summary(save: &Save, other: &Save) -> String {
    let (mut text, count) = (String::new(), save.differences(other).count());
    let shown = if count > LINES { LINES - 1 } else { count };
    for (key, json) in save.differences(other).take(shown) {
        let line = key.chars().chain(": ".chars()).chain(json.chars());
        let mut line = line.filter(|it| !it.is_control() && *it != '"');
        text.extend(line.by_ref().take(LINE_LENGTH - 1));
        text += if line.next().is_some() { "…\n" } else { "\n" };
    }
    match count - shown {
        _ if count == 0 => text += "It has nothing that the other lacks.",
        0 => {}
        more => _ = write!(text, "and {more} more"),
    }
    text
}
