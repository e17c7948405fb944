//! The score bar, and the panels that open over a run.

use std::fmt::Display;

use nibbit::prelude::*;

use super::panels::{self, open};
use super::theme::{INK, shadowed};
use super::{BAR, FIELD, bursts, swing};
use crate::controls::Controls;
use crate::panels::{PANEL_DELAY, RESULT};
use crate::play::Play;
use crate::rules::{Campaign, Mode, Phase};

pub fn name(mode: Mode) -> &'static str {
    ["CLASSIC", "WORM", "GLIDE"][mode as usize]
}

pub fn empty_bar(screen: &mut Canvas) {
    screen.fill_rect((0, 0, WIDTH, BAR - 1), Colour::NAVY);
    screen.fill_rect((0, BAR - 1, WIDTH, 1), INK);
}

pub fn bar(screen: &mut Canvas, play: &Play, best: u32) {
    empty_bar(screen);
    let score = play.run.score();
    let fresh = play.effects.since_meal().is_some_and(|ticks| ticks < 12);
    let lit = |is_lit: bool| if is_lit { Colour::YELLOW } else { Colour::WHITE };
    let mut figure = |x: i32, label: &str, value: u32, digits: usize, colour: Colour| {
        screen.text(label, (x, 4), shadowed(Colour::BLUE));
        let x = x + 6 * label.len() as i32 + 4;
        screen.text(format_args!("{value:0digits$}"), (x, 4), shadowed(colour));
    };
    if let Some(campaign) = play.run.campaign() {
        let snacks = campaign.snacks_left();
        figure(5, "LIVES", campaign.lives(), 1, lit(campaign.lives() == 0));
        figure(58, "ROUND", campaign.round() as u32 + 1, 1, Colour::WHITE);
        figure(111, "SCORE", score, 5, lit(fresh));
        figure(189, "SNACKS", snacks, 1, lit(snacks == 0));
        figure(257, "BEST", best, 5, lit(play.is_record()));
    } else {
        figure(5, "SCORE", score, 1, lit(fresh));
        let digits = best.max(1).ilog10() as i32 + 1;
        figure(287 - 6 * digits, "BEST", best, 1, lit(play.is_record()));
        line(screen, name(play.run.mode()), 4, Colour::GREEN);
    }
}

/// Draws the panel that the run calls for, if any.
pub fn panel(screen: &mut Canvas, play: &Play, controls: Controls) {
    let (run, ticks) = (&play.run, play.phase_ticks);
    let shown = ticks.checked_sub(PANEL_DELAY);
    match (run.phase(), run.campaign(), shown) {
        _ if play.pause.is_on() => panels::pause(screen, play.pause),
        (Phase::Playing, Some(campaign), _) if run.arena().body().heading().is_none() => {
            briefing(screen, campaign);
        }
        (Phase::Crashed, Some(campaign), Some(ticks)) => {
            let top = open(screen, 50, ticks, "OUCH!", Colour::PINK);
            match campaign.lives() {
                0 => line(screen, "No spare lives left", top + 33, Colour::WHITE),
                1 => line(screen, "1 spare life left", top + 33, Colour::WHITE),
                n => line(screen, format_args!("{n} spare lives left"), top + 33, Colour::WHITE),
            }
        }
        (Phase::Cleared, Some(campaign), _) => {
            let top = open(screen, 50, ticks, "ROUND CLEAR!", Colour::GREEN);
            match campaign.bonus() {
                0 => line(screen, "No bonus after a crash", top + 33, Colour::WHITE),
                n => line(screen, format_args!("★ Flawless: +{n} ★"), top + 33, Colour::YELLOW),
            }
        }
        (Phase::Lost | Phase::Won, _, Some(ticks)) => result(screen, play, ticks),
        _ => {}
    }
    panels::prompts(screen, play.prompts(controls), controls);
}

/// A box with clipped corners, and its shadow.
pub fn frame(screen: &mut Canvas, rect: Rect) {
    let mut rounded = |rect: Rect, colour: Colour| {
        screen.fill_rect((rect.x + 1, rect.y, rect.width - 2, rect.height), colour);
        screen.fill_rect((rect.x, rect.y + 1, rect.width, rect.height - 2), colour);
    };
    rounded(Rect { height: rect.height + 4, ..rect.grow(1) }, INK);
    rounded(rect, Colour::WHITE);
    rounded(rect.grow(-1), Colour::NAVY);
}

/// A line of text in the middle of the screen.
pub fn line(screen: &mut Canvas, words: impl Display, y: i32, colour: Colour) {
    screen.text(words, (WIDTH / 2, y), shadowed(colour).centred());
}

pub fn heading(screen: &mut Canvas, words: impl Display, y: i32, colour: Colour) {
    screen.text(words, (WIDTH / 2, y), shadowed(colour).centred().scale(2));
}

fn result(screen: &mut Canvas, play: &Play, ticks: u32) {
    let won = play.run.phase() == Phase::Won;
    let (words, colour) =
        if won { ("YOU WIN!", Colour::GREEN) } else { ("GAME OVER", Colour::RED) };
    if won || play.is_record() {
        bursts::confetti(&mut screen.clip(FIELD), ticks);
    }
    let (top, score) = (open(screen, RESULT.height, ticks, words, colour), play.run.score());
    if play.is_record() {
        let y = top + 35 + swing(ticks, 40, 1.0);
        line(screen, format_args!("★ NEW BEST: {score} ★"), y, Colour::YELLOW);
    } else {
        line(screen, format_args!("SCORE {score}"), top + 35, Colour::WHITE);
    }
}

/// The round's name and the controls. They lie over the outer walls, to leave the map in view.
fn briefing(screen: &mut Canvas, campaign: &Campaign) {
    frame(screen, Rect::new(76, BAR - 2, 168, 21));
    heading(screen, campaign.map().name, BAR + 1, Colour::YELLOW);
    frame(screen, Rect::new(76, HEIGHT - 15, 168, 14));
    let help = format_args!("←↑↓→ go   hold {}: hurry", screen.label(Button::A));
    line(screen, help, HEIGHT - 12, Colour::WHITE);
}
