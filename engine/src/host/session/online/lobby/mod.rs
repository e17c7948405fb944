//! The pages on which a player hosts a match or joins one. `code_entry` takes a code, and `view`
//! draws them all.

mod code_entry;
mod view;

use std::mem;

use super::link::Network;
use super::room::{self, Party, Progress, Room};
use super::rooms::{Code, Refusal, Request};
use crate::{Audio, Config, Context, Effect, Input, Menu, Save, WIDTH};
use code_entry::{CodeEntry, Entered};

/// Writes a line for the developer.
type Log<'a> = &'a mut dyn FnMut(&str);

pub(super) struct Lobby {
    /// The lobby's own input and sound.
    pub ctx: Context,
    page: Page,
    menu: Menu<Choice>,
    /// It keeps its letters after a wrong code, so that one of them can be put right.
    entry: CodeEntry,
    /// The tick until which the menu takes no input.
    calm_until: u32,
    title: String,
    /// What the way back to the player's own game is called.
    way_back: &'static str,
    build: u64,
    seats: u8,
}

enum Page {
    Front,
    Code,
    Room(Room, Option<Invitation>),
    Message(String),
}

/// What a host can pass on to their friends, besides the code.
struct Invitation {
    link: Option<String>,
    is_copied: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Choice {
    Host,
    Join,
    Close,
    Start,
    Copy,
    Back,
}

pub(super) enum Outcome {
    Closed,
    Started(Party),
}

impl Lobby {
    /// `own` is the sound chip of the player's own game, whose volumes it takes.
    pub fn new(config: &Config, build: u64, own: &Audio) -> Self {
        let ctx = Context::new(&Config::new("").fps(config.fps), 0, Save::default());
        let mut ctx = ctx.expect("the game has the same rate");
        (ctx.audio.volume, ctx.audio.muted) = (own.volume * own.effects_volume, own.muted);
        let is_first = config.online.as_ref().is_some_and(|online| online.lobby_at_start);
        let mut lobby = Self {
            ctx,
            page: Page::Front,
            menu: menu(&[], 0),
            entry: CodeEntry::default(),
            calm_until: 0,
            title: config.title.clone(),
            way_back: if is_first { "Play on this machine" } else { "Back to the game" },
            build,
            seats: config.seats(),
        };
        lobby.show_front();
        lobby
    }

    /// Goes straight to the room that a link or the environment has named.
    pub fn invited(mut self, invitation: Option<&str>, network: &Network) -> Self {
        match invitation.map(|text| (text.eq_ignore_ascii_case("host"), Code::parse(text))) {
            Some((true, _)) => self.host(network),
            Some((_, Some(code))) => self.join(code, network),
            Some(_) => self.tell(room::explanation(Refusal::NoSuchRoom).into(), &mut |_| {}),
            None => {}
        }
        self
    }

    /// Shows why there is no match.
    pub fn tell(&mut self, message: String, log: Log) {
        log(&message);
        self.show(Page::Message(message), menu(&[("OK", Choice::Back)], 184).back(Choice::Back));
    }

    /// Ignores the next second's presses, which are left over from a match, or are Enter after a code.
    pub fn let_presses_pass(&mut self) {
        self.calm_until = self.ctx.tick() + self.ctx.fps();
    }

    pub fn update(&mut self, input: &Input, network: &Network, log: Log) -> Option<Outcome> {
        self.ctx.begin_tick(input);
        let outcome = self.respond(network, log);
        self.ctx.end_tick();
        outcome
    }

    fn respond(&mut self, network: &Network, log: Log) -> Option<Outcome> {
        if let Page::Code = self.page {
            match self.entry.update(&mut self.ctx)? {
                Entered::Code(code) => {
                    self.join(code, network);
                    self.let_presses_pass();
                }
                Entered::Nothing => self.show_front(),
            }
            return None;
        }
        let listens = self.ctx.tick() >= self.calm_until;
        let choice = if listens { self.menu.update(&mut self.ctx) } else { None };
        match (choice, mem::replace(&mut self.page, Page::Front)) {
            (Some(Choice::Close), _) => return Some(Outcome::Closed),
            (Some(Choice::Host), _) => self.host(network),
            (Some(Choice::Join), _) => self.page = Page::Code,
            (Some(Choice::Back), _) => self.show_front(),
            (choice, Page::Room(room, invitation)) => {
                return self.wait(room, invitation, choice, network, log).map(Outcome::Started);
            }
            (_, page) => self.page = page,
        }
        None
    }

    /// Spends a tick in a room.
    fn wait(
        &mut self,
        room: Room,
        mut invitation: Option<Invitation>,
        choice: Option<Choice>,
        network: &Network,
        log: Log,
    ) -> Option<Party> {
        let (seating, could_start) = (room.seating(), room.can_start());
        let room = match if choice == Some(Choice::Start) {
            room.start(network)
        } else {
            room.update(network)
        } {
            Progress::Waiting(room) => room,
            Progress::Started(party) => return Some(party),
            Progress::Failed(message) => {
                let is_mistyped = message == room::explanation(Refusal::NoSuchRoom);
                self.tell(message, log);
                if is_mistyped {
                    self.menu = menu(&[("OK", Choice::Join)], 184).back(Choice::Back);
                }
                return None;
            }
        };
        if let Some(code) = room.code().filter(|_| room.is_host() && invitation.is_none()) {
            invitation = Some(self.invite(code, network, log));
        }
        if let Some(((players, _), (before, _))) = room.seating().zip(seating.or(Some((0, 0)))) {
            if players > before.max(1) {
                self.ctx.audio.play(Effect::Coin);
            }
            if room.can_start() && (!could_start || players != before) {
                log(&format!("{players} players are ready"));
                self.menu.select(Choice::Start);
            }
        }
        if let (Some(Choice::Copy), Some(copy), Some(Invitation { link: Some(link), is_copied })) =
            (choice, network.copy, &mut invitation)
        {
            copy(link);
            *is_copied = true;
        }
        self.page = Page::Room(room, invitation);
        None
    }

    fn invite(&mut self, code: Code, network: &Network, log: Log) -> Invitation {
        let link = network.online.page.as_ref().map(|page| format!("{page}#join={code}"));
        log(&format!("the room's code is {code}"));
        link.iter().for_each(|link| log(&format!("the link to the room is {link}")));
        let copy = link.as_ref().and(network.copy).map(|_| ("Copy the link", Choice::Copy));
        let rows = [Some(("Start", Choice::Start)), copy, Some(("Close the room", Choice::Back))];
        self.menu = menu(&Vec::from_iter(rows.into_iter().flatten()), 204).back(Choice::Back);
        self.menu.select(Choice::Copy);
        Invitation { link, is_copied: false }
    }

    fn host(&mut self, network: &Network) {
        self.enter(Request::Host { build: self.build, seats: self.seats }, network);
    }

    fn join(&mut self, code: Code, network: &Network) {
        self.enter(Request::Join { build: self.build, code }, network);
    }

    fn enter(&mut self, request: Request, network: &Network) {
        if let Some(obstacle) = network.obstacle {
            return self.tell(obstacle.into(), &mut |_| {});
        }
        let room = Room::new(network.ask(request), self.seats, self.ctx.fps());
        self.show(Page::Room(room, None), menu(&[("Leave", Choice::Back)], 204).back(Choice::Back));
    }

    fn show_front(&mut self) {
        let rows = [
            ("Host a match", Choice::Host),
            ("Join a match", Choice::Join),
            (self.way_back, Choice::Close),
        ];
        self.show(Page::Front, menu(&rows, 140).back(Choice::Close));
    }

    fn show(&mut self, page: Page, menu: Menu<Choice>) {
        (self.page, self.menu) = (page, menu);
    }
}

fn menu(rows: &[(&'static str, Choice)], y: i32) -> Menu<Choice> {
    Menu::new(rows.iter().copied()).row_size((144, 15)).centred_on((WIDTH / 2, y))
}
