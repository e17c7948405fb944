//! The rooms and their limits, with no socket.

use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};

use super::registry::{MAX_MISSES, MAX_PER_ADDRESS, Signal, peer_id};
use super::rooms::Code;
use super::*;

const HOME: &str = "192.0.2.1";
const HOST: Request = Request::Host { build: 7, seats: 2 };

struct Rig {
    registry: Registry,
    now: Instant,
}

impl Rig {
    fn new() -> Self {
        Self { registry: Registry::default(), now: Instant::now() }
    }

    fn enter(
        &mut self,
        request: Request,
        from: &str,
    ) -> Result<(Ticket, UnboundedReceiver<Event>), Refusal> {
        let (sender, events) = unbounded_channel();
        Ok((self.registry.admit(request, from.parse().unwrap(), sender, self.now)?, events))
    }

    fn join(&mut self, code: Code, from: &str) -> Result<Ticket, Refusal> {
        self.enter(Request::Join { build: 7, code }, from).map(|(ticket, _)| ticket)
    }
}

#[test]
fn a_room_admits_its_own_build_while_it_is_open_and_has_a_seat() {
    let mut rig = Rig::new();
    let (host, mut events) = rig.enter(HOST, HOME).unwrap();
    let code = host.code;
    assert_eq!(rig.enter(Request::Join { build: 8, code }, HOME).err(), Some(Refusal::OtherBuild));
    let guest = rig.join(code, HOME).unwrap();
    assert_eq!(rig.join(code, HOME), Err(Refusal::Full));
    rig.registry.leave(guest, HOME.parse().unwrap());
    assert_eq!(events.try_recv(), Ok(Event::NewPeer(peer_id(guest.id()))));
    assert_eq!(events.try_recv(), Ok(Event::PeerLeft(peer_id(guest.id()))));

    _ = rig.enter(Request::Close(Ticket { secret: !host.secret, ..host }), HOME);
    let guest = rig.join(code, HOME).unwrap();
    assert_eq!((host.number, guest.number), (0, 2));
    rig.registry.leave(guest, HOME.parse().unwrap());
    _ = rig.enter(Request::Close(host), HOME);
    assert_eq!(rig.join(code, HOME), Err(Refusal::NoSuchRoom));
}

#[test]
fn guessing_stops_for_a_minute_and_only_for_the_guesser() {
    let mut rig = Rig::new();
    let code = rig.enter(HOST, HOME).unwrap().0.code;
    let wrong = (0..2).map(Code::from_random).find(|&other| other != code).unwrap();
    for n in 0..MAX_MISSES {
        assert_eq!(rig.join(wrong, &format!("2001:db8::{n}")), Err(Refusal::NoSuchRoom));
    }
    assert_eq!(rig.join(code, "2001:db8::ffff"), Err(Refusal::TooManyTries));
    assert_eq!(rig.join(wrong, "2001:db8:0:1::1"), Err(Refusal::NoSuchRoom));
    rig.now += Duration::from_secs(60);
    assert!(rig.join(code, "2001:db8::1").is_ok());
}

#[test]
fn one_address_cannot_fill_the_server() {
    let mut rig = Rig::new();
    let hosts: Vec<_> = (0..MAX_PER_ADDRESS).map(|_| rig.enter(HOST, HOME).unwrap().0).collect();
    assert_eq!(rig.enter(HOST, "::ffff:192.0.2.1").err(), Some(Refusal::Busy));
    assert!(rig.enter(HOST, "192.0.2.2").is_ok());
    rig.registry.leave(hosts[0], HOME.parse().unwrap());
    assert_eq!(rig.join(hosts[0].code, HOME), Err(Refusal::NoSuchRoom));
    assert!(rig.enter(HOST, HOME).is_ok());
}

#[test]
fn only_whole_signals_pass_and_only_within_a_room() {
    let mut rig = Rig::new();
    let ((host, mut events), (stranger, _)) =
        (rig.enter(HOST, HOME).unwrap(), rig.enter(HOST, HOME).unwrap());
    let (guest, to) = (rig.join(host.code, HOME).unwrap(), peer_id(host.id()));
    let data = Signal::IceCandidate("null".into());
    rig.registry.signal(stranger, to, data.clone());
    rig.registry.signal(host, to, data.clone());
    rig.registry.signal(guest, to, Signal::Answer("v=0".into()));
    rig.registry.signal(guest, to, data.clone());
    let sender = peer_id(guest.id());
    let heard: Vec<Event> = std::iter::from_fn(|| events.try_recv().ok()).collect();
    assert_eq!(heard, [Event::NewPeer(sender), Event::Signal { sender, data }]);
}

#[test]
fn only_the_proxys_own_entry_is_believed() {
    let mut headers = HeaderMap::new();
    headers.append("x-forwarded-for", "192.0.2.1".parse().unwrap());
    headers.append("x-forwarded-for", "192.0.2.2, 192.0.2.3".parse().unwrap());
    assert_eq!(forwarded_for(&headers), "192.0.2.3".parse().ok());
}
