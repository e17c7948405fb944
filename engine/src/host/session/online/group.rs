//! The players of a match, and how the rest go on when one of them is lost.
//!
//! A player who vanishes may have got more of their input to one machine than to another. ggrs cannot
//! settle that, so the others regroup. Each tells the rest who is gone and what it has confirmed, and
//! catches up with whoever has confirmed most. When all name the same seats as gone, they start a new
//! ggrs session from that tick. The set of those seats only grows, so it also labels each session's
//! packets.

use super::link::{self, Channel, Link};
use super::notes::Note;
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
    /// There is none while the players regroup.
    rollback: Option<Rollback>,
    /// A bit for each seat that is gone, and the same as each other player last told it.
    gone: u8,
    told: [u8; PLAYERS],
    /// The ticks for which the game has been waiting, and since each player's last packet.
    pub waited: u32,
    silent: [u32; PLAYERS],
    pub figures: Figures,
    pub ending: Option<Ending>,
}

impl Group {
    pub fn new(party: Party, simulation: Simulation) -> Self {
        let mut group = Self {
            party,
            simulation,
            rollback: None,
            gone: 0,
            told: [0; _],
            waited: 0,
            silent: [0; _],
            figures: Figures::default(),
            ending: None,
        };
        group.resume_if_agreed();
        group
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
        for (seat, body) in self.rollback.iter().flat_map(Rollback::collect) {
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
        let simulation = &mut self.simulation;
        let step = self.rollback.as_mut().map(|rollback| rollback.step(read, simulation, witness));
        simulation.heard.tick();
        self.silent = self.silent.map(|ticks| ticks.saturating_add(1));
        self.figures.ticks += 1;
        match step.unwrap_or(Step::Stalled) {
            Step::Played { rolled_back } => {
                self.waited = 0;
                self.figures.rollbacks += u32::from(rolled_back);
            }
            Step::Eased => {}
            Step::Stalled => self.wait(),
            Step::Desync(ticks) => self.end(Ending::Desync(ticks)),
        }
    }

    /// Counts a tick of waiting, and gives up on the players who have caused too many.
    fn wait(&mut self) {
        self.waited += 1;
        let (fps, has_begun) =
            (self.simulation.confirmed.config().fps, self.simulation.ticks() > 0);
        if has_begun {
            self.figures.stalled += 1;
            self.figures.longest_stall = self.figures.longest_stall.max(self.waited);
        }
        let patience = fps * if has_begun { PATIENCE } else { PATIENCE_AT_START };
        let awaited: Vec<usize> = match &self.rollback {
            Some(rollback) => rollback.awaited().collect(),
            None => self.others().filter(|&seat| self.told[seat] != self.gone).collect(),
        };
        let connected = self.party.link.peers();
        let is_lost = |&seat: &usize| {
            // A player who is only waiting, like this one, still sends packets.
            let is_silent = |ticks: u32| self.rollback.is_some() && self.silent[seat] >= ticks;
            let has_hung_up = !connected.contains(&self.party.members[seat]);
            has_hung_up && is_silent(fps.div_ceil(4))
                || self.waited >= patience && (awaited.contains(&seat) || is_silent(patience / 2))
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
            if let Some(rollback) = self.rollback.as_mut().filter(|_| gone == self.gone) {
                rollback.deliver(seat, body);
            }
        }
    }

    fn read_notes(&mut self, witness: Witness) {
        for (from, note) in Note::receive(&mut *self.party.link) {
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
        // Those who are dropped are told too, in case they wake up.
        self.tell_others(&self.regroup_note(self.gone | seats));
        (self.gone, self.rollback, self.waited) = (self.gone | seats, None, 0);
        self.resume_if_agreed();
    }

    fn resume_if_agreed(&mut self) {
        if self.rollback.is_none() && self.others().all(|seat| self.told[seat] == self.gone) {
            let seats = self.seats().collect();
            self.rollback = Some(Rollback::new(seats, self.party.own_seat, &mut self.simulation));
            self.silent = [0; _];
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
