//! The players of a match, and how the rest go on when one of them is lost.
//!
//! A player who vanishes may have got more of their input to one machine than to another. ggrs cannot
//! settle that, so the others regroup. Each tells the rest who is gone and what it has confirmed, and
//! catches up with whoever has confirmed most. When all name the same seats as gone, they start a new
//! ggrs session from that tick. The set of those seats only grows, so it also labels each session's
//! packets.

use super::link::{self, Channel, Link};
use super::notes::Note;
use super::packets::Body;
use super::rollback::{Rollback, Step};
use super::room::Party;
use super::simulation::{Controllers, Simulation, Witness};
use crate::devices::input::{Controller, PLAYERS};

/// The seconds that the game waits for a player. At the start they may still be loading it.
const PATIENCE: u32 = 2;
const PATIENCE_AT_START: u32 = 10;

/// Why a match has ended on this machine.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Ending {
    Quit,
    Left,
    Dropped,
    Desync(u32),
}

/// How well the network has served a match.
#[derive(Default)]
pub(super) struct Figures {
    /// The ticks of real time, and those in which the game had to wait.
    pub ticks: u32,
    pub stalled: u32,
    pub longest_stall: u32,
    pub rollbacks: u32,
    pub bytes_sent: u64,
}

pub(super) struct Group {
    party: Party,
    pub simulation: Simulation,
    rollback: Rollback,
    /// While the players regroup, the session above is over.
    is_regrouping: bool,
    /// A bit for each seat that is gone, and the same as each other player last told it.
    gone: u8,
    told: [u8; PLAYERS],
    /// The ticks for which the game has stood still, and those of them since the last player was lost.
    pub stalled: u32,
    waited: u32,
    /// The ticks since each player's last packet, and since their connection was reported closed.
    silent: [u32; PLAYERS],
    hung_up: [u32; PLAYERS],
    pub figures: Figures,
    pub ending: Option<Ending>,
}

impl Group {
    pub fn new(party: Party, mut simulation: Simulation) -> Self {
        let seats = (0..party.members.len()).collect();
        Self {
            rollback: Rollback::new(seats, party.own_seat, None, &mut simulation),
            is_regrouping: false,
            party,
            simulation,
            gone: 0,
            told: [0; _],
            stalled: 0,
            waited: 0,
            silent: [0; _],
            hung_up: [0; _],
            figures: Figures::default(),
            ending: None,
        }
    }

    /// Runs the ticks that are due in a frame.
    pub fn frame(&mut self, due: u32, read: &mut dyn FnMut() -> Controller, witness: Witness) {
        self.read_notes(witness);
        self.read_packets();
        for _ in 0..due {
            if self.simulation.confirmed.console().has_quit() {
                self.end(Ending::Quit);
            }
            if self.ending.is_some() {
                return;
            }
            self.tick(read, witness);
        }
        // A player who is only waiting still sends packets, so silence means a loss.
        let packets: Vec<(usize, Body)> = match self.is_regrouping {
            true => self.others().map(|seat| (seat, Body::KeepAlive)).collect(),
            false => self.rollback.collect().collect(),
        };
        for (seat, body) in packets {
            let packet = link::encode(&(self.gone, body));
            self.figures.bytes_sent += packet.len() as u64;
            self.party.link.send(Channel::Packets, self.party.members[seat], &packet);
        }
    }

    /// Ends the match here, and tells the others, who may still lack its last ticks.
    pub fn end(&mut self, ending: Ending) {
        if self.ending.is_none() {
            self.ending = Some(ending);
            match ending {
                Ending::Desync(ticks) => self.tell_others(&Note::Desync(ticks)),
                _ => self.tell_others(&self.regroup_note(self.gone | 1 << self.party.own_seat)),
            }
        }
    }

    /// The connection, which has to stay open for a moment for the last note to get through.
    pub fn into_link(self) -> Box<dyn Link> {
        self.party.link
    }

    fn tick(&mut self, read: &mut dyn FnMut() -> Controller, witness: Witness) {
        let step = match self.is_regrouping {
            true => Step::Stalled,
            false => self.rollback.step(read, &mut self.simulation, witness),
        };
        self.simulation.heard.tick();
        self.figures.ticks += 1;
        let connected = self.party.link.peers();
        for seat in self.others() {
            self.silent[seat] += 1;
            self.hung_up[seat] += u32::from(!connected.contains(&self.party.members[seat]));
        }
        match step {
            Step::Played { rolled_back } => {
                (self.stalled, self.waited) = (0, 0);
                self.figures.rollbacks += u32::from(rolled_back);
            }
            Step::Eased => {}
            Step::Stalled => self.wait(),
            Step::Desync(ticks) => self.end(Ending::Desync(ticks)),
        }
    }

    /// Counts a tick of waiting, and gives up on the players who have caused too many.
    fn wait(&mut self) {
        (self.stalled, self.waited) = (self.stalled + 1, self.waited + 1);
        let fps = self.simulation.confirmed.config().fps;
        let has_begun = self.simulation.ticks() > 0;
        if has_begun {
            self.figures.stalled += 1;
            self.figures.longest_stall = self.figures.longest_stall.max(self.stalled);
        }
        let patience = fps * if has_begun { PATIENCE } else { PATIENCE_AT_START };
        let is_lost = |&seat: &usize| {
            let is_silent = |ticks: u32| self.silent[seat] >= ticks.max(2);
            let is_awaited = match self.is_regrouping {
                true => self.told[seat] != self.gone,
                false => self.rollback.awaited().any(|awaited| awaited == seat),
            };
            // If packets go on coming after that report, only the player's line to the server broke.
            (1..=fps + 1).contains(&self.hung_up[seat]) && is_silent(fps / 4)
                || self.waited >= patience && is_awaited
                || self.stalled >= patience && is_silent(patience / 3)
        };
        let lost = self.others().filter(is_lost).fold(0, |bits, seat| bits | 1 << seat);
        self.go_on_without(lost);
    }

    fn read_packets(&mut self) {
        for (from, packet) in self.party.link.receive(Channel::Packets) {
            let Some((seat, (gone, body))) =
                self.seat_of(from).zip(link::decode::<(u8, _)>(&packet))
            else {
                continue;
            };
            self.silent[seat] = 0;
            if gone == self.gone && !self.is_regrouping {
                self.rollback.deliver(seat, body);
            }
        }
    }

    fn read_notes(&mut self, witness: Witness) {
        let early = std::mem::take(&mut self.party.early_notes);
        for (from, note) in early.into_iter().chain(Note::receive(&mut *self.party.link)) {
            match (self.seat_of(from), note) {
                (Some(seat), Note::Regroup { gone, ticks, recent }) => {
                    self.regroup(seat, gone, ticks, &recent, witness);
                }
                (Some(_), Note::Desync(ticks)) => self.end(Ending::Desync(ticks)),
                // This guest was still connecting when the host started.
                (None, Note::Sees(_)) => {
                    Note::Start { seed: 0, members: Vec::new() }
                        .send(&mut *self.party.link, [from]);
                }
                _ => {}
            }
        }
    }

    fn regroup(
        &mut self,
        seat: usize,
        gone: u8,
        ticks: u32,
        recent: &[Controllers],
        witness: Witness,
    ) {
        let gone = gone & ((1 << self.party.members.len()) - 1);
        if gone & !self.told[seat] == 0 || self.ending.is_some() {
            return;
        }
        self.told[seat] |= gone;
        if gone >> self.party.own_seat & 1 == 1 {
            return self.end(Ending::Dropped);
        }
        let is_sound = self.simulation.catch_up(ticks, recent, witness);
        if self.simulation.confirmed.console().has_quit() {
            return self.end(Ending::Quit);
        }
        self.go_on_without(gone | u8::from(!is_sound) << seat);
        self.resume_if_agreed();
    }

    fn go_on_without(&mut self, seats: u8) {
        if seats & !self.gone == 0 {
            return;
        }
        // Those who are dropped are told too, in case they wake up. But a player who has lost two or
        // three others at once is likely the one at fault, and leaves them to play on together.
        let is_cut_off = self.others().count() > 1 && self.others().all(|it| seats >> it & 1 == 1);
        let named = if is_cut_off { 1 << self.party.own_seat } else { seats };
        self.tell_others(&self.regroup_note(self.gone | named));
        (self.gone, self.is_regrouping, self.waited) = (self.gone | seats, true, 0);
        self.resume_if_agreed();
    }

    fn resume_if_agreed(&mut self) {
        if self.is_regrouping && self.others().all(|seat| self.told[seat] == self.gone) {
            let (seats, own, earlier) =
                (self.seats().collect(), self.party.own_seat, &self.rollback);
            self.rollback = Rollback::new(seats, own, Some(earlier), &mut self.simulation);
            self.is_regrouping = false;
        }
    }

    fn regroup_note(&self, gone: u8) -> Note {
        Note::Regroup { gone, ticks: self.simulation.ticks(), recent: self.simulation.recent() }
    }

    fn tell_others(&mut self, note: &Note) {
        let others: Vec<u8> = self.others().map(|seat| self.party.members[seat]).collect();
        note.send(&mut *self.party.link, others);
    }

    /// The seat of another player who is still in the match.
    fn seat_of(&self, number: u8) -> Option<usize> {
        self.others().find(|&seat| self.party.members[seat] == number)
    }

    /// The seats that are still in the match.
    pub fn seats(&self) -> impl Iterator<Item = usize> + use<> {
        let gone = self.gone;
        (0..self.party.members.len()).filter(move |seat| gone >> seat & 1 == 0)
    }

    fn others(&self) -> impl Iterator<Item = usize> + use<> {
        let own = self.party.own_seat;
        self.seats().filter(move |&seat| seat != own)
    }
}
