//! The four things that machines tell each other besides what ggrs sends.

use serde::{Deserialize, Serialize};

use super::link::{self, Channel, Link};
use super::simulation::Controllers;

#[derive(Debug, Serialize, Deserialize)]
pub(super) enum Note {
    /// To the host: the players that this guest is connected to.
    Sees(Vec<u8>),
    /// From the host: the match begins, with these players in this order.
    Start { seed: u64, members: Vec<u8> },
    /// The sender goes on without the seats whose bits are in `gone`. It has confirmed `ticks`
    /// ticks, of which `recent` are the last. A player who leaves names their own seat.
    Regroup { gone: u8, ticks: u32, recent: Vec<Controllers> },
    /// The sender's game differed from another's after this many ticks.
    Desync(u32),
}

impl Note {
    pub fn send(&self, link: &mut dyn Link, to: impl IntoIterator<Item = u8>) {
        let message = link::encode(self);
        to.into_iter().for_each(|peer| link.send(Channel::Notes, peer, &message));
    }

    /// The notes that have arrived and can be read, each with its sender.
    pub fn receive(link: &mut dyn Link) -> impl Iterator<Item = (u8, Self)> + use<> {
        let messages = link.receive(Channel::Notes).into_iter();
        messages.filter_map(|(from, message)| Some((from, link::decode(&message)?)))
    }
}
