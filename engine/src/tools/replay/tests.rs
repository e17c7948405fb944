//! Replays and timelines of a game in which every input leaves a mark.

use std::cell::Cell;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;

use super::*;
use crate::{Button, Canvas, Key, MouseButton, Rng};

/// Mixes all that it can observe into one number, and draws that number's bits.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mixer {
    pub mix: u64,
    pub snapshots: bool,
}

impl Mixer {
    pub fn new(_: &mut Context) -> Result<Self> {
        Ok(Self { mix: 0, snapshots: true })
    }
}

impl Game for Mixer {
    fn update(&mut self, ctx: &mut Context) {
        let (input, mut hasher) = (&ctx.input, DefaultHasher::new());
        (self.mix, ctx.rng.bits(), input.mouse(), input.text(), input.dpad()).hash(&mut hasher);
        input.button_presses().for_each(|button| button.hash(&mut hasher));
        for player in (0..4).map(|number| input.player(number)) {
            (player.aim().y.to_bits(), Button::ALL.map(|button| player.held(button)))
                .hash(&mut hasher);
        }
        self.mix = hasher.finish();
    }

    fn draw(&self, screen: &mut Canvas) {
        for x in 0..16 {
            screen.pixel((x, 0), Colour::wrapping((self.mix >> (4 * x)) as u32));
        }
    }

    fn snapshot(&self) -> Option<Self> {
        self.snapshots.then(|| self.clone())
    }
}

/// Runs of one input, with every kind of content.
fn random_inputs(seed: u64, ticks: usize) -> Vec<Input> {
    let mut rng = Rng::new(seed);
    let mut inputs = Vec::new();
    while inputs.len() < ticks {
        let mut input = match rng.range(0..8) {
            0 => Input::typed(rng.pick(&["a", "é雪🐍", "\n"]).unwrap()),
            1 => Input::unfocused(),
            _ => Input::default(),
        };
        for _ in 0..*rng.pick(&[0, 1, 1, 2, 40]).unwrap() {
            let (key, button) = (*rng.pick(Key::ALL).unwrap(), *rng.pick(&Button::ALL).unwrap());
            let reach = *rng.pick(&[50, 400, 100_000]).unwrap();
            input = match rng.range(0..8) {
                0 => input.and_tap(key),
                1 => input.and_hold(key),
                2 => input.and_tap(button).and_tap(MouseButton::Middle).and_tap(button),
                3 => input.and_tap(button.for_player(rng.range(0..5))),
                4 => input.and_mouse((rng.range(-reach..reach), rng.range(-reach..reach))),
                5 => input.and_wheel(rng.range(-128..=127)),
                6 => input.and_aim(rng.range(0..5), (0.5, rng.range(-1.0..1.0))),
                _ => input.and_stick(rng.range(0..5), (rng.range(-1.0..1.0), -1.0)),
            };
        }
        inputs.extend(vec![input; *rng.pick(&[1, 1, 1, 2, 7, 150]).unwrap()]);
    }
    inputs.truncate(ticks);
    inputs
}

fn record(inputs: &[Input]) -> Timeline<Mixer> {
    let mut timeline = Timeline::new("Mix", 5, Mixer::new).unwrap();
    inputs.iter().for_each(|&input| timeline.step(input));
    timeline
}

fn mix_after(inputs: &[Input]) -> u64 {
    let mut console = Console::new("Mix", 5, Mixer::new).unwrap();
    console.play(inputs.iter().copied());
    console.game().mix
}

fn failure<T>(result: Result<T>) -> String {
    result.err().expect("a failure").to_string()
}

#[test]
fn a_seed_and_inputs_decide_the_game() {
    let inputs = random_inputs(1, 100);
    assert_eq!(mix_after(&inputs), mix_after(&inputs));
    assert_ne!(mix_after(&inputs), mix_after(&random_inputs(2, 100)));
    let mut other_seed = Console::new("Mix", 6, Mixer::new).unwrap();
    other_seed.play(inputs.clone());
    assert_ne!(other_seed.game().mix, mix_after(&inputs));
}

#[test]
fn every_input_survives_a_file() {
    for seed in 0..30 {
        let inputs = random_inputs(seed, 1000);
        let replay = Replay::from_bytes(&record(&inputs).replay().to_bytes()).unwrap();
        let mut last = Input::default();
        let expected = inputs.iter().map(|input| {
            last = input.after(&last);
            last
        });
        assert_eq!(replay.inputs().collect::<Vec<_>>(), expected.collect::<Vec<_>>());
        assert_eq!(replay.play("Mix", Mixer::new).unwrap().game().mix, mix_after(&inputs));
    }
}

#[test]
fn the_format_is_as_documented() {
    let idle = Input::default();
    let inputs = [Input::tap(Key::Up), Input::hold(Key::Up), idle, Input::click((300, 2)), idle];
    let tape = [36, 193, 36, 192, 128, 179, 44, 1, 2, 0, 192, 128, 192];
    let file = record(&inputs).replay().to_bytes();
    assert!(file.starts_with(b"nibbit replay\n\x02"));
    assert!(file[16..].starts_with(br#"{"id":"Mix","fps":30,"seed":5"#));
    assert_eq!(file[file.len() - 16..file.len() - 2], [&[13], &tape[..]].concat());
}

#[test]
fn an_hour_of_three_typed_turns_a_second_is_under_100_kb() {
    let mut timeline = Timeline::new(Config::new("Mix").fps(60), 5, Mixer::new).unwrap();
    let (mut encoder, mut file) = (Encoder::default(), Vec::new());
    for tick in 0..216_000 {
        timeline.step(match tick % 20 {
            7 => Input::typed("w").and_tap(Key::W),
            8..14 => Input::hold(Key::W),
            _ => Input::default(),
        });
        if timeline.ends_a_second() {
            encoder.encode(timeline.replay(), &mut file);
        }
    }
    assert!(file.len() < 100_000, "{} bytes", file.len());
    assert_eq!(Replay::from_bytes(&file).unwrap().tape.bytes(), timeline.replay().tape.bytes());
}

#[test]
fn a_divergence_names_its_tick() {
    struct Changed(Mixer);
    impl Game for Changed {
        fn update(&mut self, ctx: &mut Context) {
            self.0.update(ctx);
            self.0.mix += u64::from(ctx.tick() == 70);
        }
        fn draw(&self, screen: &mut Canvas) {
            self.0.draw(screen);
        }
    }
    let timeline = record(&random_inputs(3, 200));
    let error = failure(timeline.replay().play("Mix", |ctx| Mixer::new(ctx).map(Changed)));
    assert!(error.contains("at tick 90, having matched up to tick 60"), "{error}");
}

#[test]
fn other_games_rates_and_files_are_refused() {
    let replay = record(&[]).replay().clone();
    let play = |config: Config| failure(replay.play(config, Mixer::new));
    assert_eq!(play("Hop".into()), r#"the replay is of the game "Mix", not "Hop""#);
    assert!(play(Config::new("Mix").fps(60)).contains("has 30 ticks a second"));
    assert_eq!(failure(Replay::from_bytes(b"GIF89a")), "it is not a nibbit replay");
    assert!(failure(Replay::from_bytes(b"nibbit replay\n\x03")).contains("format 3"));
}

#[test]
fn damage_is_never_played() {
    let timeline = record(&random_inputs(4, 900));
    let (file, inputs) = (timeline.replay().to_bytes(), Vec::from_iter(timeline.replay().inputs()));
    let is_a_prefix = |replay: &Replay| inputs.starts_with(&Vec::from_iter(replay.inputs()));
    for offset in 0..file.len() {
        match Replay::from_bytes(&file[..offset]) {
            Ok(replay) => assert!(is_a_prefix(&replay)),
            Err(_) => assert!(offset < 200, "only a cut header is fatal"),
        }
        let mut flipped = file.clone();
        flipped[offset] ^= 1 << (offset % 8);
        if let Ok(replay) = Replay::from_bytes(&flipped) {
            assert!(replay.cut_short && is_a_prefix(&replay), "byte {offset}");
        }
    }
}

#[test]
fn any_bytes_are_a_tape_or_are_refused() {
    let mut rng = Rng::new(5);
    let tapes = (0..20_000)
        .filter_map(|_| Tape::parse((0..rng.range(0..12)).map(|_| rng.range(90..=200)).collect()));
    let whole = tapes.inspect(|tape| assert_eq!(tape.inputs().count(), tape.ticks() as usize));
    assert!(whole.count() > 1000);
}

#[test]
fn rewinding_equals_never_having_gone_on() {
    for snapshots in [true, false] {
        let mut rng = Rng::new(6);
        let mut timeline =
            Timeline::new("Mix", 5, move |_| Ok(Mixer { mix: 0, snapshots })).unwrap();
        let (mut inputs, mut saved) = (Vec::new(), (timeline.bookmark(), Vec::new()));
        for round in 0..60 {
            for input in random_inputs(round, rng.range(0..300)) {
                timeline.step(input);
                inputs.push(input);
            }
            match rng.range(0..6) {
                0 => saved = (timeline.bookmark(), inputs.clone()),
                1 => {
                    timeline.return_to(&saved.0).unwrap();
                    inputs.clone_from(&saved.1);
                }
                2 => timeline.reload().unwrap(),
                _ => {
                    inputs.truncate(inputs.len().saturating_sub(rng.range(0..200)));
                    timeline.rewind_to(inputs.len() as u32).unwrap();
                }
            }
            assert_eq!(timeline.console().game().mix, mix_after(&inputs));
            let replayed = timeline.replay().play("Mix", Mixer::new).unwrap();
            assert_eq!(replayed.game().mix, mix_after(&inputs));
        }
    }
}

#[test]
fn a_long_run_has_few_checkpoints_and_short_steps_back() {
    #[derive(Clone)]
    struct Counted(Rc<Cell<u32>>);
    impl Game for Counted {
        fn update(&mut self, _: &mut Context) {
            self.0.update(|updates| updates + 1);
        }
        fn draw(&self, _: &mut Canvas) {}
        fn snapshot(&self) -> Option<Self> {
            Some(self.clone())
        }
    }
    let updates = Rc::new(Cell::new(0));
    let game = Counted(updates.clone());
    let mut timeline =
        Timeline::new(Config::new("Hour").fps(60), 0, move |_| Ok(game.clone())).unwrap();
    (0..216_000).for_each(|_| timeline.step(Input::default()));
    let mut cost = |tick| {
        updates.set(0);
        timeline.rewind_to(tick).unwrap();
        assert!(timeline.checkpoint_count() <= 60);
        updates.get()
    };
    assert!(cost(215_999) < 64);
    let held: u32 = (214_999..215_999).rev().map(&mut cost).sum();
    assert!(held < 1000 * 8, "a step of a held rewind replays {} ticks", held / 1000);
    assert!((0..214_999).rev().step_by(997).all(|tick| cost(tick) < 8192));
}

#[test]
fn a_reload_that_fails_or_panics_keeps_the_old_game() {
    let file = Rc::new(Cell::new(1));
    let on_disk = file.clone();
    let new = move |_: &mut Context| match on_disk.get() {
        0 => Err(Error::new("half written")),
        13 => panic!("unlucky"),
        mix => Ok(Mixer { mix, snapshots: true }),
    };
    let mut timeline = Timeline::new("Mix", 5, new.clone()).unwrap();
    random_inputs(7, 100).into_iter().for_each(|input| timeline.step(input));
    let old = timeline.console().game().clone();
    for (content, message) in [(0, "half written"), (13, "the game panicked: unlucky")] {
        file.set(content);
        assert_eq!(failure(timeline.reload()), message);
        assert_eq!(*timeline.console().game(), old);
    }
    file.set(2);
    timeline.reload().unwrap();
    assert_ne!(*timeline.console().game(), old);
    timeline.rewind_to(99).unwrap();
    assert_eq!(timeline.replay().play("Mix", new).unwrap().game(), timeline.console().game());
}
