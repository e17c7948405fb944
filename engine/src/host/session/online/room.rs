//! A room in which players wait for their host to start the match.

use std::collections::BTreeMap;

use super::link::{Link, Network};
use super::notes::Note;
use super::rooms::{Code, HOST, Refusal, Request, Ticket};

/// The seconds that the server has to answer, and that a guest has to reach the host.
const SERVER_PATIENCE: u32 = 8;
const HOST_PATIENCE: u32 = 20;

pub(super) struct Room {
    link: Box<dyn Link>,
    ticket: Option<Ticket>,
    /// The other players that this one is connected to.
    peers: Vec<u8>,
    /// For a host, the same of each guest.
    seen_by: BTreeMap<u8, Vec<u8>>,
    /// The latest note from each player whose match has begun before this one's.
    early_notes: BTreeMap<u8, Note>,
    ticks: u32,
    fps: u32,
    pub seats: u8,
}

/// The players of a match that is about to begin.
pub(super) struct Party {
    pub link: Box<dyn Link>,
    /// The host's request to close the room, which must stay open until it has got through.
    pub _closing: Option<Box<dyn Link>>,
    pub seed: u64,
    /// The number of the player in each seat.
    pub members: Vec<u8>,
    pub own_seat: usize,
    pub early_notes: BTreeMap<u8, Note>,
}

pub(super) enum Progress {
    Waiting(Room),
    Started(Party),
    Failed(String),
}

impl Room {
    pub fn new(link: Box<dyn Link>, seats: u8, fps: u32) -> Self {
        Self {
            link,
            ticket: None,
            peers: Vec::new(),
            seen_by: BTreeMap::new(),
            early_notes: BTreeMap::new(),
            ticks: 0,
            fps,
            seats,
        }
    }

    pub fn code(&self) -> Option<Code> {
        self.ticket.map(|ticket| ticket.code)
    }

    pub fn is_host(&self) -> bool {
        self.ticket.is_some_and(|ticket| ticket.number == HOST)
    }

    /// How many players are here, and this player's seat among them. A guest who has not reached
    /// the host knows neither.
    pub fn seating(&self) -> Option<(usize, usize)> {
        let own = self.ticket?.number;
        let seat = self.peers.partition_point(|&peer| peer < own);
        (own == HOST || self.peers.contains(&HOST)).then_some((self.peers.len() + 1, seat))
    }

    /// Whether this is a host with guests, who are all connected to each other.
    pub fn can_start(&self) -> bool {
        let sees = |one: &u8, other| self.seen_by.get(one).is_some_and(|seen| seen.contains(other));
        let sees_all = |one| self.peers.iter().all(|other| other == one || sees(one, other));
        self.is_host()
            && (1..self.seats.into()).contains(&self.peers.len())
            && self.peers.iter().all(|one| sees(one, &HOST) && sees_all(one))
    }

    pub fn start(mut self, network: &Network) -> Progress {
        let Some(ticket) = self.ticket.filter(|_| self.can_start()) else {
            return Progress::Waiting(self);
        };
        let (seed, members) = (ticket.secret, [&[HOST], &self.peers[..]].concat());
        Note::Start { seed, members: members.clone() }.send(&mut *self.link, self.peers);
        let _closing = Some(network.ask(Request::Close(ticket)));
        Progress::Started(Party {
            link: self.link,
            _closing,
            seed,
            members,
            own_seat: 0,
            early_notes: BTreeMap::new(),
        })
    }

    /// Follows the connection for a tick.
    pub fn update(mut self, network: &Network) -> Progress {
        self.ticks += 1;
        let (server, is_broken) = (&network.online.server, self.link.is_broken());
        let own = match self.link.answer() {
            Some(Ok(ticket)) => self.ticket.insert(ticket).number,
            Some(Err(refusal)) => return Progress::Failed(explanation(refusal).into()),
            None if is_broken || self.ticks > SERVER_PATIENCE * self.fps => {
                let is_local = server.contains("//127.0.0.1") || server.contains("//localhost");
                let remedy = if is_local { " Start it with: cargo nibbit server" } else { "" };
                return Progress::Failed(format!("The server {server} cannot be reached.{remedy}"));
            }
            None => return Progress::Waiting(self),
        };
        let mut start = None;
        for (from, note) in Note::receive(&mut *self.link) {
            match note {
                Note::Sees(peers) if own == HOST => _ = self.seen_by.insert(from, peers),
                Note::Start { seed, members } if from == HOST => {
                    _ = start.get_or_insert((seed, members))
                }
                Note::Regroup { .. } => _ = self.early_notes.insert(from, note),
                _ => {}
            }
        }
        if let Some((seed, members)) = start {
            return self.begin(seed, members, own);
        }
        let (had_host, peers) = (self.peers.contains(&HOST), self.link.peers());
        if own != HOST && peers != self.peers && peers.contains(&HOST) {
            Note::Sees(peers.clone()).send(&mut *self.link, [HOST]);
        }
        self.peers = peers;
        Progress::Failed(match self.seating() {
            None if had_host => "The host has left.".into(),
            _ if is_broken => format!("The connection to the server {server} has been lost."),
            None if self.ticks > HOST_PATIENCE * self.fps => {
                "The room is there, but your network and the host's cannot connect. The game may \
                 need a STUN or TURN server for that."
                    .into()
            }
            _ => return Progress::Waiting(self),
        })
    }

    fn begin(self, seed: u64, members: Vec<u8>, own: u8) -> Progress {
        let is_valid = (2..=self.seats.into()).contains(&members.len())
            && members.is_sorted_by(|earlier, later| earlier < later);
        match members.iter().position(|&member| member == own).filter(|_| is_valid) {
            Some(own_seat) => Progress::Started(Party {
                link: self.link,
                _closing: None,
                seed,
                members,
                own_seat,
                early_notes: self.early_notes,
            }),
            None => Progress::Failed("The match has begun without you.".into()),
        }
    }
}

pub(super) fn explanation(refusal: Refusal) -> &'static str {
    match refusal {
        Refusal::NoSuchRoom => "No room has that code. It may be mistyped, or its match has begun.",
        Refusal::Full => "That room is full.",
        Refusal::OtherBuild => {
            "The host has another build of the game, or other assets. You both need the same version."
        }
        Refusal::TooManyTries => "There have been too many wrong codes. Try again in a minute.",
        Refusal::Busy => "The server is too busy. Try again later.",
        Refusal::Unknown => "The server is not one for this version of the game.",
    }
}
