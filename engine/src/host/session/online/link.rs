//! The connection to a room and its players, as the rest of this folder sees it.

use std::collections::VecDeque;

use bincode::Options;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::rooms::{Refusal, Request, Ticket};
use crate::Online;

/// The longest message that is read. The longest that a game sends has about 2,400 bytes.
const MAX_BYTES: usize = 4096;

/// How many of one player's messages wait on each channel. Older ones are dropped.
const MAX_WAITING: usize = 32;

/// What a platform offers for online play.
pub(crate) struct Network {
    /// The game's settings, with any changes that the platform makes.
    pub online: Online,
    /// Takes the address of a socket, and returns at once.
    pub connect: Box<Connect>,
    /// Why this platform cannot connect at all.
    pub obstacle: Option<&'static str>,
    /// Puts text on the clipboard, where there is one.
    pub copy: Option<fn(&str)>,
    /// What the player has asked for at the start: a code to join, or "host".
    pub invitation: Option<String>,
}

type Connect = dyn Fn(String, &Online) -> Box<dyn Link>;

impl Network {
    pub(super) fn ask(&self, request: Request) -> Box<dyn Link> {
        let server = self.online.server.trim_end_matches('/');
        (self.connect)(format!("{server}{}{request}", Request::PATH), &self.online)
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Channel {
    /// Messages may be lost, or overtake each other.
    Packets,
    /// Messages arrive, and in order.
    Notes,
}

/// Players are known by the numbers on their tickets. Dropping it leaves the room.
pub(crate) trait Link {
    /// The server's answer, once it has come.
    fn answer(&mut self) -> Option<Result<Ticket, Refusal>>;

    /// Whether the server and all the players are out of reach for good.
    fn is_broken(&self) -> bool;

    /// The players who are connected, in order.
    fn peers(&mut self) -> Vec<u8>;

    fn send(&mut self, channel: Channel, to: u8, message: &[u8]);

    /// Takes the messages that have arrived.
    fn receive(&mut self, channel: Channel) -> Messages;
}

/// Each message comes with its sender.
pub(crate) type Messages = VecDeque<(u8, Vec<u8>)>;

/// Messages that wait for a frame. A player who floods it pushes out only their own.
#[derive(Default)]
pub(crate) struct Inbox([Messages; 2]);

impl Inbox {
    pub fn push(&mut self, channel: Channel, from: u8, message: &[u8]) {
        if message.len() > MAX_BYTES {
            return;
        }
        let messages = &mut self.0[channel as usize];
        let mut theirs = (0..messages.len()).filter(|&place| messages[place].0 == from);
        if let Some(oldest) = theirs.next().filter(|_| 1 + theirs.count() >= MAX_WAITING) {
            messages.remove(oldest);
        }
        messages.push_back((from, message.into()));
    }

    pub fn take(&mut self, channel: Channel) -> Messages {
        std::mem::take(&mut self.0[channel as usize])
    }
}

pub(super) fn encode(value: &impl Serialize) -> Vec<u8> {
    bincode::options().serialize(value).expect("messages are plain data")
}

pub(super) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    bincode::options().deserialize(bytes).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_keeps_to_its_own_share_of_the_inbox() {
        let mut inbox = Inbox::default();
        inbox.push(Channel::Packets, 1, b"honest");
        inbox.push(Channel::Packets, 2, &[0; MAX_BYTES + 1]);
        (0..=255).for_each(|n| inbox.push(Channel::Packets, 3, &[n]));
        let messages = inbox.take(Channel::Packets);
        assert_eq!(messages.len(), 1 + MAX_WAITING);
        assert_eq!(
            [&messages[0], &messages[MAX_WAITING]],
            [&(1, b"honest".into()), &(3, vec![255])]
        );
    }
}
