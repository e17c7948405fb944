//! Whole sessions that play each other over a made-up network, on a made-up clock.

mod faults;
mod joining;
mod network;
mod playing;
mod regrouping;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::super::tests::{Rig, config};
use super::*;
use crate::prelude::*;
use crate::{Bindings, Online, Replay, Rng};
use network::{Net, Quality};

const FPS: u32 = 50;

/// Added to the tick of a fault, it makes that a panic.
const PANICS: u32 = 1 << 20;

/// A game in which every press of every player changes all that follows.
#[derive(Clone)]
struct Tally {
    sum: u64,
    presses: [u32; 4],
    length: u32,
    /// Makes this machine's game go its own way from a tick.
    fault: Rc<Cell<u32>>,
}

impl Game for Tally {
    fn update(&mut self, ctx: &mut Context) {
        assert!(ctx.tick() < self.length || ctx.online_players().is_none(), "it has quit");
        assert_ne!(ctx.tick() | PANICS, self.fault.get());
        for number in 0..4 {
            let player = ctx.input.player(number);
            let held = Button::ALL.into_iter().filter(|&button| player.held(button));
            for button in player.button_presses().chain(held) {
                self.sum = self.sum.wrapping_mul(31) ^ ctx.rng.bits() ^ button as u64;
            }
            self.sum ^= u64::from(player.has_left()) << ((ctx.tick() as usize + number) % 64);
            self.presses[number] += player.button_presses().count() as u32;
        }
        self.sum += ctx.save.get::<u64>("sum").unwrap_or(0) % 7 + ctx.input.text().len() as u64;
        if ctx.online_players().is_some() {
            ctx.save.set("sum", self.sum);
            ctx.input.rumble(1, 0.5, 1);
        } else if ctx.input.pressed(Key::O) {
            ctx.open_lobby();
        }
        if ctx.tick() == self.fault.get() {
            ctx.rng.bits();
        }
        if ctx.tick() + 1 == self.length && ctx.online_players().is_some() {
            ctx.quit();
        }
    }

    fn draw(&self, screen: &mut Canvas) {
        screen.text(format_args!("{} {:?}", self.sum, self.presses), (0, 0), Colour::WHITE);
        if let Some(player) = screen.local_player() {
            screen.text(screen.label(Button::A.for_player(player)), (0, 20), Colour::WHITE);
        }
    }

    fn snapshot(&self) -> Option<Self> {
        Some(self.clone())
    }
}

fn online() -> Online {
    Online::with_source("ws://rooms.test", 1).seats(4)
}

fn tally(length: u32, fault: Rc<Cell<u32>>) -> impl Fn(&mut Context) -> Result<Tally> {
    move |ctx| {
        if let Some(bindings) = ctx.save.get::<Bindings>("bindings") {
            ctx.input.set_bindings(0, bindings);
        }
        Ok(Tally { sum: 0, presses: [0; 4], length, fault: fault.clone() })
    }
}

struct Machine {
    rig: Rig,
    fault: Rc<Cell<u32>>,
    /// A machine that hangs runs no frames.
    is_hanging: bool,
}

impl Machine {
    fn said(&self, words: &str) -> Option<&str> {
        self.rig.fake.warnings.iter().map(String::as_str).rfind(|line| line.contains(words))
    }

    fn play(&self) -> &Match {
        let Scene::Match(play) = &self.rig.session.remote.scene else {
            panic!("it is in no match")
        };
        play
    }

    fn is_playing(&self) -> bool {
        self.rig.session.remote.timeline().is_some()
    }

    fn replay(&self) -> &Replay {
        self.rig.fake.last_match.as_ref().expect("a match has ended")
    }
}

struct Table {
    net: Rc<RefCell<Net>>,
    machines: Vec<Machine>,
    /// How many ticks a match lasts.
    length: u32,
    rng: Rng,
}

impl Table {
    fn new(seed: u64, length: u32) -> Self {
        let net = Rc::new(RefCell::new(Net::new(seed)));
        Self { net, machines: Vec::new(), length, rng: Rng::new(seed) }
    }

    /// A match that has just begun.
    fn playing(seed: u64, players: usize, length: u32, quality: Quality) -> Self {
        let mut table = Self::new(seed, length);
        table.add(online(), Some("host"));
        let code = table.code();
        (1..players).for_each(|_| _ = table.add(online(), Some(&code)));
        table.net.borrow_mut().quality = quality;
        table.start();
        table
    }

    fn add(&mut self, online: Online, invitation: Option<&str>) -> usize {
        self.add_with(online, invitation, None)
    }

    fn add_with(
        &mut self,
        online: Online,
        invitation: Option<&str>,
        storage: Option<(Box<dyn super::super::Storage>, crate::Save)>,
    ) -> usize {
        let (fault, place) = (Rc::new(Cell::new(u32::MAX)), self.machines.len());
        let config = config().online(online.clone());
        let mut rig = Rig::with_storage(config, None, storage, tally(self.length, fault.clone()));
        let net = self.net.clone();
        let connect =
            Box::new(move |address: String, _: &Online| network::connect(&net, place, &address));
        let invitation = invitation.map(String::from);
        rig.session
            .go_online(Network { online, connect, obstacle: None, copy: None, invitation })
            .unwrap();
        self.machines.push(Machine { rig, fault, is_hanging: false });
        self.frames(2);
        place
    }

    fn code(&self) -> String {
        self.machines[0].said("code is").unwrap().rsplit(' ').next().unwrap().into()
    }

    fn start(&mut self) {
        self.frames(20);
        self.machines[0].rig.tap(Key::Enter);
        self.until(|table| table.machines[0].is_playing());
        self.frames(15);
    }

    fn frames(&mut self, frames: u32) {
        for _ in 0..frames {
            self.net.borrow_mut().advance();
            for machine in &mut self.machines {
                if !machine.is_hanging {
                    machine.rig.session.frame(&mut machine.rig.fake);
                }
                machine.rig.fake.now += super::super::tests::FRAME;
            }
        }
    }

    /// Runs frames in which everyone who is in a match presses keys at random. Returns their number.
    fn until(&mut self, is_done: impl Fn(&Self) -> bool) -> u32 {
        for frame in 0..3000 {
            if is_done(self) {
                return frame;
            }
            for machine in self.machines.iter_mut().filter(|machine| machine.is_playing()) {
                let key = [Key::Left, Key::Up, Key::Z, Key::X, Key::P][self.rng.range(0..5)];
                if self.rng.chance(0.2) {
                    machine.rig.session.key(key, self.rng.chance(0.5), false);
                    machine.rig.session.latch().type_text("secret");
                }
            }
            self.frames(1);
        }
        panic!(
            "it never happened: {:?}",
            Vec::from_iter(self.machines.iter().map(|it| &it.rig.fake.warnings))
        );
    }

    /// Plays to the end, and checks that these machines have the same replay, and that it plays.
    fn finish(&mut self, places: &[usize]) -> Console<Tally> {
        self.until(|table| places.iter().all(|&place| !table.machines[place].is_playing()));
        let first = self.machines[places[0]].replay();
        for &place in places {
            let machine = &self.machines[place];
            assert_eq!(machine.replay().ticks(), self.length, "{:?}", machine.rig.fake.warnings);
            assert!(machine.replay().inputs().eq(first.inputs()));
        }
        let file = Replay::from_bytes(&first.to_bytes()).unwrap();
        file.play(config(), tally(self.length, Rc::new(Cell::new(u32::MAX)))).unwrap()
    }
}
