//! A match of Versus: the board, the bar of rounds won, the countdown and the panels.

use std::fmt::Display;

use nibbit::Ease;
use nibbit::prelude::*;

use super::serpent::{Serpent, Skin};
use super::theme::{FLOATING, INK, SHADE, shadowed};
use super::{Art, FIELD, Grid, bursts, hud, panels, swing};
use crate::controls::Controls;
use crate::lobby::Seat;
use crate::panels::{PANEL_DELAY, RESULT};
use crate::rules::{Bout, Rival};
use crate::versus::{COUNT_TICKS, ROUNDS_TO_WIN, Stage, Versus};

/// How long a crashed snake stays, blinking.
const WRECK_TICKS: u32 = 44;

/// Draws a match.
pub fn versus(screen: &mut Canvas, art: &Art, versus: &Versus, controls: Controls) {
    let mut world = screen.camera(versus.effects.camera.position());
    board(&mut world, art, versus);
    bursts::draw(&mut world, Grid::VERSUS, &versus.effects);
    bar(screen, versus);

    let ticks = versus.stage_ticks;
    match (versus.stage, ticks.checked_sub(PANEL_DELAY)) {
        (Stage::Countdown, _) => countdown(screen, versus),
        (Stage::Playing, _) if ticks < 24 => shout(screen, "GO!", ticks, Colour::GREEN),
        (Stage::RoundOver(Some(seat)), Some(ticks)) => {
            let Skin { name, body, .. } = Skin::ALL[seat];
            let top = panels::open(screen, 54, ticks, format_args!("{name} SCORES"), body);
            stars(screen, Point::new(WIDTH / 2 - 20, top + 32), versus.wins[seat], 2);
        }
        (Stage::RoundOver(None), Some(ticks)) => {
            let top = panels::open(screen, 50, ticks, "DRAW!", Colour::WHITE);
            hud::line(screen, "No one is left", top + 33, Colour::BLUE);
        }
        (Stage::MatchOver(seat), Some(ticks)) => {
            let Skin { name, body, .. } = Skin::ALL[seat];
            bursts::confetti(&mut screen.clip(FIELD), ticks);
            let top =
                panels::open(screen, RESULT.height, ticks, format_args!("{name} WINS!"), body);
            stars(
                screen,
                Point::new(WIDTH / 2 - 20, top + 31 + swing(ticks, 40, 1.0)),
                ROUNDS_TO_WIN,
                2,
            );
        }
        _ => {}
    }
    panels::pause(screen, versus.pause);
    panels::prompts(screen, versus.prompts(controls), controls);
}

fn board(canvas: &mut Canvas, art: &Art, versus: &Versus) {
    let (grid, bout, now) = (Grid::VERSUS, &versus.bout, versus.effects.now());
    let floor = grid.area(bout.floor());
    canvas.backdrop(&art.wall, grid.origin);
    canvas.fill_rect(floor.grow(1), INK);

    let canvas = &mut canvas.clip(floor);
    canvas.sprite(art.versus_backdrop(), (0, 0));
    if bout.is_closing() && now % 20 < 13 {
        canvas.fill_rect(floor, Colour::PLUM);
        canvas.clip(floor.grow(-grid.side)).sprite(art.versus_backdrop(), (0, 0));
        canvas.stroke_rect(floor.grow(1 - grid.side), Colour::RED);
    }
    for cell in bout.apples().iter() {
        let bob = swing(now + 7 * (cell.x + cell.y) as u32, 60, 1.0);
        canvas.fill_rect((grid.corner(cell).x + 3, grid.corner(cell).y + 10, 7, 2), SHADE);
        canvas.sprite(&art.small_apple, grid.corner(cell) + (1, bob));
    }

    let wreck_age = |rival: &Rival| rival.crashed.map(|tick| bout.ticks() - tick);
    let wrecks = bout.rivals().iter().filter(|it| {
        wreck_age(it).is_some_and(|age| age < WRECK_TICKS && (age < 24 || age % 6 < 3))
    });
    for rival in wrecks.chain(bout.survivors()) {
        let flashes = matches!(wreck_age(rival), Some(0..6 | 12..18));
        let serpent = Serpent::new(
            &rival.body,
            grid,
            bout.progress(rival),
            Skin::ALL[rival.seat].flashing(flashes),
        );
        serpent.shadow(canvas);
        if rival.is_dashing && rival.crashed.is_none() && !bout.is_over() {
            serpent.glow(canvas, if now % 4 < 2 { Colour::WHITE } else { Colour::YELLOW });
        }
        serpent.draw(
            canvas,
            nearest_apple(bout, rival),
            rival.crashed.is_some(),
            now + 53 * rival.seat as u32,
        );
    }
}

fn nearest_apple(bout: &Bout, rival: &Rival) -> Option<Point> {
    let head = rival.body.head();
    bout.apples().iter().min_by_key(|cell| (cell.x - head.x).abs() + (cell.y - head.y).abs())
}

fn bar(screen: &mut Canvas, versus: &Versus) {
    hud::empty_bar(screen);
    let rivals = versus.bout.rivals();
    for (rival, index) in rivals.iter().zip(0..) {
        let left = WIDTH * (2 * index + 1) / (2 * rivals.len() as i32) - 28;
        let colour = Skin::ALL[rival.seat].body;
        screen.fill_circle((left + 4, 7), 4, colour);
        if rival.crashed.is_some() {
            screen.fill_circle((left + 4, 7), 3, INK);
        }
        screen.text(name(screen, versus, rival.seat), (left + 12, 4), shadowed(colour));
        stars(screen, Point::new(left + 34, 4), versus.wins[rival.seat], 1);
    }
}

/// What a seat's player is called.
pub fn who(player: Seat, seat: usize) -> &'static str {
    if player == Seat::Human { ["P1", "P2", "P3", "P4"][seat] } else { "BOT" }
}

/// The same, or "YOU" for the player at this machine in an online match.
fn name(screen: &Canvas, versus: &Versus, seat: usize) -> &'static str {
    if screen.local_player() == Some(seat) { "YOU" } else { who(versus.seat(seat), seat) }
}

fn stars(screen: &mut Canvas, at: Point, won: u32, scale: i32) {
    for star in 0..ROUNDS_TO_WIN {
        let style = if star < won { shadowed(Colour::YELLOW) } else { TextStyle::new(INK) };
        screen.text("★", at + (7 * scale * star as i32, 0), style.scale(scale));
    }
}

/// The count, and a name over each person's snake.
fn countdown(screen: &mut Canvas, versus: &Versus) {
    let ticks = versus.stage_ticks.saturating_sub(1);
    screen.text(format_args!("ROUND {}", versus.round + 1), (WIDTH / 2, 84), FLOATING);
    shout(screen, 3 - ticks / COUNT_TICKS, ticks % COUNT_TICKS, Colour::WHITE);
    for rival in versus.bout.rivals().iter().filter(|rival| versus.seat(rival.seat) == Seat::Human)
    {
        let head = Grid::VERSUS.centre(rival.body.ahead());
        let at =
            head + (rival.body.ahead() - rival.body.head()) * (14 + swing(ticks, 30, 2.0)) - (0, 7);
        screen.text(
            name(screen, versus, rival.seat),
            at,
            TextStyle::new(Skin::ALL[rival.seat].body).centred().outline(INK).scale(2),
        );
    }
}

/// Large words that drop into the middle of the board.
fn shout(screen: &mut Canvas, words: impl Display, ticks: u32, colour: Colour) {
    let y = 104 - (10.0 * (1.0 - Ease::Out.at(ticks, 8))) as i32;
    screen.text(words, (WIDTH / 2, y), TextStyle::new(colour).centred().outline(INK).scale(5));
}
