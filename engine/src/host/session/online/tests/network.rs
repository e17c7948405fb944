//! A server with one room, and a network that delays and loses packets.

use std::cell::RefCell;
use std::rc::Rc;

use super::super::link;
use super::super::packets::Body;
use super::super::rooms::{Code, Refusal, Request, Ticket};
use super::super::{Channel, Inbox, Link, Messages};
use crate::Rng;

#[derive(Clone, Copy)]
pub struct Quality {
    /// The least and the most frames that a packet takes.
    pub delay: [u32; 2],
    pub loss: f32,
}

impl Quality {
    pub const PERFECT: Self = Self { delay: [0, 0], loss: 0.0 };
    /// A round trip of 160 ms, give or take 40.
    pub const POOR: Self = Self { delay: [3, 5], loss: 0.1 };
}

pub struct Net {
    pub quality: Quality,
    pub is_server_down: bool,
    /// Whether ggrs's reports on the connection get through. It makes them by the real clock.
    pub carries_reports: bool,
    /// The machines between which nothing gets through, each from the first to the second.
    pub cuts: Vec<[usize; 2]>,
    /// Every message that has been sent, with the machine that sent it.
    pub sent: Vec<(usize, Channel, Vec<u8>)>,
    /// The fingerprint and the seats of the room, while it is open.
    room: Option<(u64, u8)>,
    /// By the number on their tickets.
    players: Vec<Player>,
    in_flight: Vec<Flight>,
    now: u32,
    rng: Rng,
}

struct Player {
    machine: usize,
    is_here: bool,
    inbox: Inbox,
}

struct Flight {
    arrival: u32,
    channel: Channel,
    from: u8,
    to: u8,
    message: Vec<u8>,
}

impl Net {
    pub fn new(seed: u64) -> Self {
        Self {
            quality: Quality::PERFECT,
            is_server_down: false,
            carries_reports: false,
            cuts: Vec::new(),
            sent: Vec::new(),
            room: None,
            players: Vec::new(),
            in_flight: Vec::new(),
            now: 0,
            rng: Rng::new(seed),
        }
    }

    pub fn advance(&mut self) {
        self.now += 1;
        for flight in self.in_flight.extract_if(.., |flight| flight.arrival <= self.now) {
            self.players[usize::from(flight.to)].inbox.push(
                flight.channel,
                flight.from,
                &flight.message,
            );
        }
    }

    /// Gives a player a message as if from another.
    pub fn forge(&mut self, channel: Channel, from: u8, to: u8, message: &[u8]) {
        self.players[usize::from(to)].inbox.push(channel, from, message);
    }

    fn is_cut(&self, from: u8, to: u8) -> bool {
        self.cuts.contains(&[from, to].map(|number| self.players[usize::from(number)].machine))
    }

    fn admit(&mut self, request: Request, machine: usize) -> Result<Ticket, Refusal> {
        let code = Code::from_random(1_234_567_890);
        let present = self.players.iter().filter(|player| player.is_here).count();
        match (request, self.room) {
            (Request::Host { build, seats }, _) => self.room = Some((build, seats)),
            (Request::Join { code: tried, build }, Some((hosts, seats))) if tried == code => {
                (build == hosts).then_some(()).ok_or(Refusal::OtherBuild)?;
                (present < seats.into()).then_some(()).ok_or(Refusal::Full)?;
            }
            _ => {
                self.room.take_if(|_| matches!(request, Request::Close(_)));
                return Err(Refusal::NoSuchRoom);
            }
        }
        self.players.push(Player { machine, is_here: true, inbox: Inbox::default() });
        Ok(Ticket { code, number: self.players.len() as u8 - 1, secret: self.rng.bits() })
    }
}

struct Line {
    net: Rc<RefCell<Net>>,
    answer: Option<Result<Ticket, Refusal>>,
}

pub fn connect(net: &Rc<RefCell<Net>>, machine: usize, address: &str) -> Box<dyn Link> {
    let request = Request::parse(address.strip_prefix("ws://rooms.test/rooms/").unwrap()).unwrap();
    let is_up = !net.borrow().is_server_down;
    Box::new(Line {
        answer: is_up.then(|| net.borrow_mut().admit(request, machine)),
        net: net.clone(),
    })
}

impl Line {
    fn number(&self) -> u8 {
        self.answer.unwrap().unwrap().number
    }
}

impl Link for Line {
    fn answer(&mut self) -> Option<Result<Ticket, Refusal>> {
        self.answer
    }

    fn is_broken(&self) -> bool {
        false
    }

    /// A cut keeps players from connecting, but is not noticed once the room has closed.
    fn peers(&mut self) -> Vec<u8> {
        let (net, own) = (self.net.borrow(), self.number());
        let is_reached = |&peer: &u8| net.room.is_none() || !net.is_cut(own, peer);
        let others = (0..net.players.len() as u8).filter(|&peer| peer != own);
        others.filter(|&peer| net.players[usize::from(peer)].is_here).filter(is_reached).collect()
    }

    fn send(&mut self, channel: Channel, to: u8, message: &[u8]) {
        let (net, from) = (&mut *self.net.borrow_mut(), self.number());
        let body = link::decode::<(u8, Body)>(message).filter(|_| !net.carries_reports);
        if let (Channel::Packets, Some((_, Body::QualityReport { .. }))) = (channel, body) {
            return;
        }
        net.sent.push((net.players[usize::from(from)].machine, channel, message.into()));
        let Quality { delay: [least, most], loss } = net.quality;
        let (delay, is_lost) = match channel {
            Channel::Packets => (net.rng.range(least..=most), net.rng.chance(loss)),
            Channel::Notes => (2 * most, false),
        };
        if !is_lost && !net.is_cut(from, to) {
            let message = message.into();
            net.in_flight.push(Flight { arrival: net.now + delay, channel, from, to, message });
        }
    }

    fn receive(&mut self, channel: Channel) -> Messages {
        self.net.borrow_mut().players[usize::from(self.number())].inbox.take(channel)
    }
}

impl Drop for Line {
    fn drop(&mut self) {
        if let Some(Ok(ticket)) = self.answer {
            self.net.borrow_mut().players[usize::from(ticket.number)].is_here = false;
        }
    }
}
