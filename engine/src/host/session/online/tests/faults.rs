//! Players who go out of step, or send nonsense.

use super::super::super::KeyCapture;
use super::super::link;
use super::super::notes::Note;
use super::super::packets::{Body, Inputs};
use super::*;

#[test]
fn a_desync_ends_the_match_within_a_second_and_its_replays_show_where() {
    for seed in 0..6 {
        let (mut table, tick) = (Table::playing(seed, 3, 400, Quality::POOR), 50 + 3 * seed as u32);
        table.machines[2].fault.set(tick);
        table.until(|table| table.machines[2].play().group.simulation.shown.tick() > tick);
        let frames =
            table.until(|it| it.machines.iter().all(|it| it.said("out of step").is_some()));
        assert!(frames <= FPS, "{frames}");

        let play = |place: usize| {
            let [KeyCapture::Replay(file)] = &table.machines[place].rig.fake.captures[..] else {
                panic!()
            };
            let new = tally(400, Rc::new(Cell::new(u32::MAX)));
            Replay::from_bytes(file).unwrap().play(config(), new).err().map(|it| it.to_string())
        };
        let checked = (tick + 1).next_multiple_of(FPS.div_ceil(4));
        assert!(play(2).unwrap().contains(&format!("diverges at tick {checked}")), "{:?}", play(2));
        assert_eq!(play(0), None);
    }
}

/// A message that an honest player has sent with some bytes changed, or one with wild numbers in it.
fn nonsense(rng: &mut Rng, net: &Net, now: i32) -> (Channel, Vec<u8>) {
    let mut number = || match rng.range(0..4) {
        0 => [i32::MIN, -2, -1, 0, i32::MAX][rng.range(0..5)],
        _ => now + rng.range(-20..200),
    };
    let [start, ack, frame] = [number(), number(), number()];
    let runs = match rng.range(0..4) {
        0 => vec![0xfd; rng.range(1..12)],
        1 => [0xfd, 0xff, 0xff, 0xff, 0x7f].into(),
        2 => [&[2, 8, 9 << 2 | 1][..]; 64][..rng.range(0..64)].concat(),
        _ => (0..rng.range(0..40)).map(|_| rng.bits() as u8).collect(),
    };
    let statuses = vec![(rng.chance(0.5), frame); rng.range(0..5)];
    let body = match rng.range(0..9) {
        0 => Body::QualityReply { pong: rng.bits().into() },
        1 => Body::QualityReport { advantage: rng.bits() as i16, ping: u128::MAX },
        2 => Body::InputAck(ack),
        3 => Body::Checksum { hash: 0, frame: frame | 1 << 20 },
        4 => {
            let (ticks, recent) = (frame as u32, vec![[None; 4]; rng.range(0..3)]);
            return (Channel::Notes, link::encode(&Note::Regroup { gone: 0xf8, ticks, recent }));
        }
        5 => {
            let (_, channel, mut message) = rng.pick(&net.sent).unwrap().clone();
            let place = rng.range(0..message.len());
            message[place] = rng.bits() as u8;
            message.truncate(rng.range(1..2 * message.len()));
            return (channel, message);
        }
        _ => Body::Input(Inputs { statuses, wants_disconnect: rng.chance(0.1), start, ack, runs }),
    };
    (Channel::Packets, link::encode(&(0_u8, body)))
}

#[test]
fn nonsense_from_a_player_never_panics_or_hangs_the_others() {
    for seed in 0..16 {
        let (mut table, mut rng) = (Table::playing(seed, 3, 200, Quality::POOR), Rng::new(seed));
        table.machines[2].is_hanging = seed % 2 == 0;
        for frame in 0.. {
            if !table.machines[0].is_playing() {
                break;
            }
            let now = table.machines[0].play().group.simulation.shown.tick() as i32;
            for _ in 0..40 {
                let (channel, message) = nonsense(&mut rng, &table.net.borrow(), now);
                table.net.borrow_mut().forge(channel, 2, 0, &message);
            }
            table.frames(1);
            assert!(frame < 20 * FPS, "{seed}");
        }
    }
}

#[test]
fn a_flood_neither_keeps_a_hung_player_in_nor_grows_memory() {
    let mut table = Table::playing(1, 2, 400, Quality::PERFECT);
    table.machines[1].is_hanging = true;
    let mut flood = |frames: u32| {
        for n in 0..frames * 200 {
            let body = Body::Checksum { hash: 0, frame: n as i32 * 2 + 1001 };
            table.net.borrow_mut().forge(Channel::Packets, 1, 0, &link::encode(&(0_u8, body)));
            table.net.borrow_mut().forge(Channel::Notes, 1, 0, &[7; 4000]);
            table.frames(u32::from(n % 200 == 199));
        }
        table.net.borrow_mut().sent = Vec::new();
    };
    flood(40);
    let growth = allocation_counter::measure(|| flood(50));
    assert!(growth.bytes_current < 20_000, "{growth:?}");
    flood(FPS);
    assert!(table.machines[0].said("Player 2 has left").is_some());
}
