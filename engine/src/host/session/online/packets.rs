//! The socket that ggrs is given, which checks all that it lets through.
//!
//! ggrs trusts its peers. A packet with a wild frame number or run length makes it panic or allocate
//! without limit, and so can a report that a third player has gone. The fields of its messages are
//! private, so they are read here through a type with the same layout.
//!
//! This socket also sends each peer one packet of input in every frame, even while the game waits, so
//! that a loss is made good at once. It answers ggrs's handshake itself, since the lobby has already
//! connected the players.

use std::cell::RefCell;
use std::rc::Rc;

use ggrs::{Frame, NULL_FRAME};
use serde::{Deserialize, Serialize};

use super::link;

/// What a tick's input takes before ggrs packs it: a length and a `Controller`.
const INPUT_BYTES: usize = 2 + 8;

/// The most ticks that may go unacknowledged. At 128, ggrs would drop the peer by itself.
const BACKLOG: Frame = 64;

/// The longest round trip that is believed, in milliseconds.
const LONGEST_PING: u128 = 10_000;

/// Any number but 0 will do, since the channel already says who a packet is from.
const MAGIC: u16 = 1;

/// The body of a `ggrs::Message`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Body {
    SyncRequest(u32),
    SyncReply(u32),
    Input(Inputs),
    InputAck(Frame),
    QualityReport { advantage: i16, ping: u128 },
    QualityReply { pong: u128 },
    Checksum { hash: u128, frame: Frame },
    KeepAlive,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Inputs {
    /// For each player, whether they have gone and their last frame. It is not sent.
    pub statuses: Vec<(bool, Frame)>,
    pub wants_disconnect: bool,
    pub start: Frame,
    pub ack: Frame,
    pub runs: Vec<u8>,
}

/// ggrs owns one handle to it, and the match another. Peers go by ggrs's numbers for them.
#[derive(Clone)]
pub(super) struct Socket(Rc<RefCell<Mail>>);

struct Mail {
    peers: Vec<Peer>,
    incoming: Vec<(usize, ggrs::Message)>,
}

#[derive(Clone)]
struct Peer {
    outgoing: Vec<Body>,
    /// The last that ggrs has sent, which holds all that the peer has not acknowledged.
    inputs: Option<Inputs>,
    /// The last frame of the peer's input that ggrs has taken.
    received: Frame,
    ping: u128,
}

impl Socket {
    pub fn new(players: usize) -> Self {
        let peer = Peer { outgoing: Vec::new(), inputs: None, received: NULL_FRAME, ping: 0 };
        Self(Rc::new(RefCell::new(Mail { peers: vec![peer; players], incoming: Vec::new() })))
    }

    pub fn received(&self, peer: usize) -> Frame {
        self.0.borrow().peers[peer].received
    }

    /// Passes on a packet if an honest peer could have sent it. `now` is the frame that ggrs is at,
    /// and `lead` is how far past that a peer's input can be.
    pub fn deliver(&self, from: usize, mut body: Body, now: Frame, lead: Frame) {
        let mail = &mut *self.0.borrow_mut();
        let is_sound = match &mut body {
            Body::Input(inputs) => {
                inputs.statuses = vec![(false, NULL_FRAME); mail.peers.len()];
                let room = |ticks| (0..=now + lead - ticks).contains(&inputs.start);
                let is_keeping_up = inputs.ack >= now - BACKLOG;
                !inputs.wants_disconnect
                    && is_keeping_up
                    && ticks_in(&inputs.runs).is_some_and(room)
            }
            Body::QualityReport { .. } => true,
            Body::QualityReply { pong } => {
                mail.peers[from].ping.checked_sub(*pong).is_some_and(|age| age < LONGEST_PING)
            }
            Body::Checksum { frame, .. } => (now - 4 * BACKLOG..=now + lead).contains(frame),
            _ => false,
        };
        if is_sound {
            mail.receive(from, &body);
        }
    }

    /// What to send a peer in this frame.
    pub fn collect(&self, to: usize) -> Vec<Body> {
        let peer = &mut self.0.borrow_mut().peers[to];
        let inputs = peer.inputs.clone().map(|inputs| Inputs { ack: peer.received, ..inputs });
        inputs.map(Body::Input).into_iter().chain(peer.outgoing.drain(..)).collect()
    }
}

impl Mail {
    fn receive(&mut self, from: usize, body: &Body) {
        self.incoming.extend(link::decode(&link::encode(&(MAGIC, body))).map(|it| (from, it)));
    }
}

impl ggrs::NonBlockingSocket<usize> for Socket {
    fn send_to(&mut self, message: &ggrs::Message, &to: &usize) {
        let mail = &mut *self.0.borrow_mut();
        let (_, body): (u16, Body) =
            link::decode(&link::encode(message)).expect("Body has the layout of ggrs's messages");
        let peer = &mut mail.peers[to];
        match body {
            Body::SyncRequest(number) => mail.receive(to, &Body::SyncReply(number)),
            Body::Input(inputs) => peer.inputs = Some(Inputs { statuses: Vec::new(), ..inputs }),
            Body::InputAck(frame) => peer.received = frame,
            Body::QualityReport { ping, .. } => {
                peer.ping = ping;
                peer.outgoing.push(body);
            }
            Body::QualityReply { .. } | Body::Checksum { .. } => peer.outgoing.push(body),
            Body::SyncReply(_) | Body::KeepAlive => {}
        }
    }

    fn receive_all_messages(&mut self) -> Vec<(usize, ggrs::Message)> {
        std::mem::take(&mut self.0.borrow_mut().incoming)
    }
}

/// The most ticks that some run-length encoded bytes can hold, unless they are malformed or too many.
///
/// Each run starts with a number in groups of seven bits. If that is odd, the rest above two bits is
/// the length of a repeat. If it is even, half of it is the count of the bytes that follow.
fn ticks_in(mut runs: &[u8]) -> Option<Frame> {
    let mut length = 0;
    while !runs.is_empty() {
        let (number, rest) = match *runs {
            [low @ ..128, ref rest @ ..] => (usize::from(low), rest),
            [low, high @ ..128, ref rest @ ..] => {
                (usize::from(low & 127) | usize::from(high) << 7, rest)
            }
            _ => return None,
        };
        let is_repeat = number % 2 == 1;
        length += number >> if is_repeat { 2 } else { 1 };
        runs = if is_repeat { rest } else { rest.get(number >> 1..)? };
    }
    let ticks = length.div_ceil(INPUT_BYTES);
    (ticks <= BACKLOG as usize).then_some(ticks as Frame)
}
