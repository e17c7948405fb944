//! The server's rooms, and the limits on who gets into them. It is told the time.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::time::{Duration, Instant};

use matchbox_protocol::{PeerEvent, PeerId};
use serde::{Deserialize, Serialize};
use tokio::sync::mpsc::UnboundedSender;
use uuid::Uuid;

use super::rooms::{Code, HOST, Refusal, Request, Ticket};

/// The most players on the server, and from one address. A whole game jam may share an address.
const MAX_PLAYERS: usize = 10_000;
pub const MAX_PER_ADDRESS: usize = 256;

/// How many wrong codes an address may try in a minute, and how many addresses are remembered.
pub const MAX_MISSES: u32 = 20;
const MINUTE: Duration = Duration::from_secs(60);
const MAX_MISSERS: usize = 100_000;

/// How many players may pass through one room. Each leaves a little behind in the others' games.
const MAX_ARRIVALS: u8 = 64;

pub type Event = PeerEvent<Signal>;

/// What one player's WebRTC says to another's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Signal {
    IceCandidate(String),
    Offer(String),
    Answer(String),
}

#[derive(Default)]
pub struct Registry {
    rooms: HashMap<Code, Room>,
    players: usize,
    players_at: HashMap<IpAddr, usize>,
    /// The wrong codes from each address in the minute that ends at `next_minute`.
    misses: HashMap<IpAddr, u32>,
    next_minute: Option<Instant>,
}

struct Room {
    build: u64,
    seats: u8,
    is_open: bool,
    arrivals: u8,
    players: Vec<(Ticket, UnboundedSender<Event>)>,
}

impl Registry {
    /// A player who gets a ticket hears of their room through `events`, until they `leave`.
    pub fn admit(
        &mut self,
        request: Request,
        address: IpAddr,
        events: UnboundedSender<Event>,
        now: Instant,
    ) -> Result<Ticket, Refusal> {
        let address = network_of(address);
        if self.next_minute.is_none_or(|time| now >= time) {
            (self.misses, self.next_minute) = (HashMap::new(), Some(now + MINUTE));
        }
        let is_busy = self.players >= MAX_PLAYERS
            || self.players_at.get(&address).is_some_and(|&count| count >= MAX_PER_ADDRESS);
        let code = match request {
            Request::Close(ticket) => return Err(self.close(ticket)),
            _ if is_busy => return Err(Refusal::Busy),
            Request::Host { build, seats } => self.open(build, seats)?,
            Request::Join { build, code } => self.find(build, code, address)?,
        };
        let room = self.rooms.get_mut(&code).ok_or(Refusal::NoSuchRoom)?;
        let ticket = Ticket { code, number: room.arrivals, secret: random() };
        room.tell(&Event::NewPeer(peer_id(ticket.id())));
        room.players.push((ticket, events));
        room.arrivals += 1;
        self.players += 1;
        *self.players_at.entry(address).or_default() += 1;
        Ok(ticket)
    }

    pub fn leave(&mut self, ticket: Ticket, address: IpAddr) {
        let address = network_of(address);
        self.players -= 1;
        if let Some(count @ 2..) = self.players_at.remove(&address) {
            self.players_at.insert(address, count - 1);
        }
        let Some(room) = self.rooms.get_mut(&ticket.code) else { return };
        room.players.retain(|&(player, _)| player != ticket);
        room.is_open &= ticket.number != HOST;
        room.tell(&Event::PeerLeft(peer_id(ticket.id())));
        if room.players.is_empty() {
            self.rooms.remove(&ticket.code);
        }
    }

    /// Passes a signal to another player in the same room.
    pub fn signal(&self, from: Ticket, to: PeerId, data: Signal) {
        let players = self.rooms.get(&from.code).into_iter().flat_map(|room| &room.players);
        let mut others = players.filter(|&&(player, _)| player != from);
        if let Some((_, events)) = others.find(|(player, _)| peer_id(player.id()) == to)
            && data.is_whole()
        {
            _ = events.send(Event::Signal { sender: peer_id(from.id()), data });
        }
    }

    fn open(&mut self, build: u64, seats: u8) -> Result<Code, Refusal> {
        let code = Code::from_random(random());
        match seats {
            2..=4 if self.rooms.contains_key(&code) => return self.open(build, seats),
            2..=4 => {}
            _ => return Err(Refusal::Unknown),
        }
        let room = Room { build, seats, is_open: true, arrivals: HOST, players: Vec::new() };
        self.rooms.insert(code, room);
        Ok(code)
    }

    /// An address that has used up its tries is refused the right code too, or it could go on guessing.
    fn find(&mut self, build: u64, code: Code, address: IpAddr) -> Result<Code, Refusal> {
        match self.misses.get(&address) {
            Some(MAX_MISSES..) => return Err(Refusal::TooManyTries),
            None if self.misses.len() >= MAX_MISSERS => return Err(Refusal::Busy),
            _ => {}
        }
        match self.rooms.get(&code).filter(|room| room.is_open) {
            None => {
                *self.misses.entry(address).or_default() += 1;
                Err(Refusal::NoSuchRoom)
            }
            Some(room) if room.build != build => Err(Refusal::OtherBuild),
            Some(room) if room.players.len() >= room.seats.into() => Err(Refusal::Full),
            Some(room) if room.arrivals >= MAX_ARRIVALS => Err(Refusal::Full),
            Some(_) => Ok(code),
        }
    }

    /// The answer is the same whether or not there was such a room.
    fn close(&mut self, ticket: Ticket) -> Refusal {
        if let Some(room) = self.rooms.get_mut(&ticket.code) {
            room.is_open &= room.players.first().is_none_or(|&(host, _)| host != ticket);
        }
        Refusal::NoSuchRoom
    }
}

impl Room {
    fn tell(&self, event: &Event) {
        self.players.iter().for_each(|(_, events)| _ = events.send(event.clone()));
    }
}

impl Signal {
    /// Whether an offer or an answer has the lines without which WebRTC rejects it.
    fn is_whole(&self) -> bool {
        let (Self::Offer(text) | Self::Answer(text)) = self else { return true };
        let starts = ["v=0", "o=", "m=application", "a=ice-ufrag:", "a=ice-pwd:", "a=fingerprint:"];
        starts.iter().all(|start| text.lines().any(|line| line.starts_with(start)))
    }
}

pub fn peer_id(id: u128) -> PeerId {
    PeerId(Uuid::from_u128(id))
}

/// 64 bits from the system's secure generator. The few fixed bits of each half are hidden by the other.
fn random() -> u64 {
    let (high, low) = Uuid::new_v4().as_u64_pair();
    high ^ low
}

/// One home has a whole /64 of IPv6 addresses.
fn network_of(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}
