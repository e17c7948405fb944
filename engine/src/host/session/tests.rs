//! Sessions on a made-up platform, whose clock moves only when told to.

use std::cell::Cell;
use std::rc::Rc;

use super::*;
use crate::tools::replay::tests::Mixer;
use crate::tools::replay::{Keep, Start};
use crate::{Button, Canvas, Colour, Config, Context, Game, Input, Replay, Save};

pub(super) const FRAME: Duration = Duration::from_millis(20);

#[derive(Default)]
pub(super) struct Fake {
    pub now: Duration,
    /// The time that the game's own work has taken.
    spent: Rc<Cell<Duration>>,
    pub captures: Vec<KeyCapture>,
    pub rumbles: Vec<(usize, f32)>,
    pub warnings: Vec<String>,
    /// The replay of the last online match that has ended.
    pub last_match: Option<Replay>,
}

impl Platform for Fake {
    fn now(&self) -> Duration {
        self.now + self.spent.get()
    }

    fn ticked(&mut self, timeline: &Timeline<AnyGame>) -> Result<()> {
        if timeline.is_match() && timeline.console().has_quit() {
            self.last_match = Some(timeline.replay().clone());
        }
        Ok(())
    }

    fn sound(&mut self, _: &Audio) {}

    fn rumble(&mut self, player: usize, strength: f32) {
        self.rumbles.push((player, strength));
    }

    fn save_capture(&mut self, capture: KeyCapture) {
        self.captures.push(capture);
    }

    fn log(&mut self, message: &dyn Display) {
        self.warnings.push(message.to_string());
    }
}

pub(super) struct Rig {
    pub session: Session,
    pub fake: Fake,
}

pub(super) fn config() -> Config {
    Config::new("Mix").fps(50).developer_keys(true)
}

impl Rig {
    fn new<G: Game + 'static>(
        config: Config,
        playback: Option<Replay>,
        new: impl Fn(&mut Context) -> Result<G> + 'static,
    ) -> Self {
        Self::with_storage(config, playback, None, new)
    }

    pub fn with_storage<G: Game + 'static>(
        config: Config,
        playback: Option<Replay>,
        storage: Option<(Box<dyn Storage>, Save)>,
        new: impl Fn(&mut Context) -> Result<G> + 'static,
    ) -> Self {
        let (storage, save) = storage.unzip();
        let past = Replay::new(Start::new(&config, 5, save.unwrap_or_default()));
        let keep = if config.developer_keys { Keep::Checkpoints } else { Keep::Replay };
        let new = Rc::new(move |ctx: &mut Context| new(ctx).map(AnyGame::new));
        let timeline = Timeline::resume(config, past, keep, new).unwrap();
        Self {
            session: Session::new(timeline, playback.map(Playback::new), storage),
            fake: Fake::default(),
        }
    }

    fn mixer(config: Config) -> Self {
        Self::new(config, None, Mixer::new)
    }

    /// Runs frames, and returns the game's tick.
    pub fn frames(&mut self, frames: u32) -> u32 {
        for _ in 0..frames {
            assert!(self.session.frame(&mut self.fake));
            self.fake.now += FRAME;
        }
        self.session.console().tick()
    }

    pub fn tap(&mut self, key: Key) -> &mut Self {
        self.session.key(key, true, false);
        self.session.key(key, false, false);
        self
    }

    pub fn rewind(&mut self, frames: u32) -> u32 {
        self.session.key(Key::F5, true, false);
        let tick = self.frames(frames);
        self.session.key(Key::F5, false, false);
        tick
    }

    fn presses(&self) -> Vec<usize> {
        self.session.timeline.replay().inputs().map(|input| input.presses().len()).collect()
    }

    pub fn has_overlay(&self) -> bool {
        *self.session.picture().0 != self.session.console().screenshot()
    }
}

#[test]
fn a_press_waits_through_idle_frames_and_only_the_first_catch_up_tick_sees_it() {
    let mut rig = Rig::mixer(config());
    rig.frames(1);
    rig.session.key(Key::Z, true, false);
    for (millis, presents) in [(5, false), (10, false), (65, true)] {
        rig.fake.now = Duration::from_millis(millis);
        assert_eq!(rig.session.frame(&mut rig.fake), presents);
    }
    assert_eq!(rig.presses(), [0, 1, 0, 0]);
    assert_eq!(rig.session.deadline(), Duration::from_millis(80));
}

#[test]
fn quitting_stops_the_catch_up() {
    struct Quitter;
    impl Game for Quitter {
        fn update(&mut self, ctx: &mut Context) {
            if ctx.tick() == 2 {
                ctx.quit();
            }
        }
        fn draw(&self, _: &mut Canvas) {}
    }
    let mut rig = Rig::new(config(), None, |_| Ok(Quitter));
    rig.frames(1);
    rig.fake.now += FRAME * 9;
    assert_eq!(rig.frames(1), 3);
}

#[test]
fn keys_pause_step_and_slow_the_game() {
    let mut rig = Rig::mixer(config());
    assert_eq!(rig.frames(5), 5);
    assert!(!rig.has_overlay());
    assert_eq!(rig.tap(Key::F2).frames(9), 5);
    assert!(rig.has_overlay());
    assert_eq!(rig.tap(Key::F3).frames(9), 6);
    assert_eq!(rig.tap(Key::F2).frames(4), 10);
    assert_eq!(rig.tap(Key::F4).frames(20), 15);
    assert_eq!(rig.tap(Key::F4).frames(5), 20);
    assert_eq!(rig.presses(), [0; 20]);
}

#[test]
fn without_developer_keys_the_game_gets_them_and_captures_still_work() {
    let mut rig = Rig::mixer(config().developer_keys(false));
    assert_eq!(rig.tap(Key::F2).tap(Key::F8).tap(Key::F9).frames(2), 2);
    assert_eq!(rig.presses(), [1, 0]);
    assert!(matches!(rig.fake.captures[..], [KeyCapture::Png(..), KeyCapture::Gif(_)]));
}

#[test]
fn a_game_can_have_the_capture_keys_for_itself() {
    let mut rig = Rig::mixer(config().capture_keys(false));
    rig.tap(Key::F8).tap(Key::F9).frames(1);
    assert!(rig.presses() == [2] && rig.fake.captures.is_empty());
}

#[test]
fn a_held_key_rewinds_and_play_goes_on_from_there() {
    let mut rig = Rig::mixer(config());
    rig.frames(100);
    assert_eq!(rig.rewind(30), 70);
    assert_eq!(rig.tap(Key::Up).frames(10), 80);

    let mut direct = Rig::mixer(config());
    direct.frames(70);
    direct.tap(Key::Up).frames(10);
    assert_eq!(rig.session.picture(), direct.session.picture());
    assert_eq!(rig.rewind(200), 0);
    assert_eq!(rig.frames(3), 3);
    assert_eq!(rig.tap(Key::F2).rewind(10), 2, "a tap in a pause is one step back");
}

#[test]
fn a_saved_state_survives_another_past() {
    let mut rig = Rig::mixer(config());
    rig.tap(Key::F7).frames(1);
    assert_eq!(rig.fake.warnings, ["there is no state to load; F6 saves one"]);
    rig.tap(Key::Left).frames(39);
    let saved = rig.session.console().screenshot();
    rig.tap(Key::F6).rewind(40);
    rig.tap(Key::Right).frames(70);
    assert_eq!(rig.tap(Key::F2).tap(Key::F7).frames(1), 40);
    assert_eq!(rig.session.console().screenshot(), saved);
}

#[test]
fn a_replay_can_be_scrubbed_and_then_hands_over() {
    let mut recorded = Timeline::new(config(), 5, Mixer::new).unwrap();
    (0..120).for_each(|tick| recorded.step(Input::tap(Button::ALL[tick % 7])));
    let mut rig = Rig::new(config(), Some(recorded.replay().clone()), Mixer::new);
    rig.tap(Key::Up).frames(80);
    rig.rewind(45);
    assert_eq!(rig.frames(85), 120);
    assert_eq!(rig.session.console().screenshot(), recorded.console().screenshot());
    assert_eq!(rig.session.outcome(), Ok(()));
    rig.tap(Key::Up).tap(Key::Left).frames(1);
    assert_eq!(rig.presses()[119..], [1, 2]);

    let changed = |_: &mut Context| Ok(Mixer { mix: 1, snapshots: false });
    let mut rig = Rig::new(config(), Some(recorded.replay().clone()), changed);
    assert_eq!(rig.frames(120), 120);
    assert!(rig.session.outcome().unwrap_err().to_string().contains("diverges at tick 50"));
    assert_eq!(rig.fake.warnings.len(), 1);
}

#[test]
fn a_failed_reload_shows_until_one_works() {
    let broken = Rc::new(Cell::new(false));
    let file = broken.clone();
    let new =
        move |ctx: &mut Context| if file.get() { Err(Error::new("bad")) } else { Mixer::new(ctx) };
    let mut rig = Rig::new(config(), None, new);
    for (is_broken, tick) in [(true, 300), (false, 600)] {
        broken.set(is_broken);
        rig.session.reload(&mut rig.fake);
        assert_eq!(rig.frames(300), tick);
        assert_eq!(rig.has_overlay(), is_broken);
    }
}

#[test]
fn a_game_with_no_snapshot_goes_on_when_it_cannot_be_built_again() {
    struct Fragile(Option<u32>);
    impl Game for Fragile {
        fn update(&mut self, ctx: &mut Context) {
            assert!(self.0 != Some(ctx.tick()), "on purpose");
        }
        fn draw(&self, _: &mut Canvas) {}
    }
    // The changed file makes the game panic early, or just after the tick that a rewind reaches.
    for (fatal_tick, is_noticed) in [(3, true), (98, true), (3, false)] {
        let file = Rc::new(Cell::new(None));
        let read = file.clone();
        let mut rig = Rig::new(config(), None, move |_| Ok(Fragile(read.get())));
        rig.frames(50);
        rig.tap(Key::F6).frames(50);
        file.set(Some(fatal_tick));
        if is_noticed {
            rig.session.reload(&mut rig.fake);
        }
        assert_eq!(rig.rewind(5), 104);
        assert_eq!(rig.tap(Key::F7).frames(6), 110);
        assert_eq!(rig.fake.warnings.len(), 2 + usize::from(is_noticed));

        file.set(None);
        rig.session.reload(&mut rig.fake);
        assert_eq!(rig.rewind(5), 105);
    }
}

#[test]
fn a_heavy_game_plays_on_while_it_reloads() {
    struct Heavy {
        edition: u32,
        updates: u32,
        spent: Rc<Cell<Duration>>,
    }
    impl Game for Heavy {
        fn update(&mut self, _: &mut Context) {
            self.updates += 1;
            self.spent.update(|spent| spent + Duration::from_millis(self.edition.into()));
        }
        fn draw(&self, screen: &mut Canvas) {
            screen.pixel((self.updates % 300, self.edition), Colour::WHITE);
        }
    }
    let (spent, builds) = (Rc::<Cell<Duration>>::default(), Cell::new(0));
    let clock = spent.clone();
    let new = move |_: &mut Context| {
        Ok(Heavy { edition: builds.replace(builds.get() + 1), updates: 0, spent: spent.clone() })
    };
    let mut rig = Rig::new(config(), None, new);
    rig.fake.spent = clock;
    let shows = |rig: &Rig, edition: u32| {
        let console = rig.session.console();
        console.screenshot().get((console.tick() % 300, edition)) == Some(Colour::WHITE)
    };
    rig.frames(1000);
    rig.session.reload(&mut rig.fake);
    assert!(rig.fake.spent.get() < Duration::from_millis(300));
    assert!(rig.frames(5) > 1000 && shows(&rig, 0));
    rig.frames(60);
    assert!(shows(&rig, 1));
}

#[test]
fn the_frame_rate_shows_but_is_in_no_capture_or_replay() {
    let mut rig = Rig::mixer(config().show_fps(true));
    rig.frames(120);
    assert_eq!(rig.session.meter.fps, 50);
    assert!(
        rig.session.picture().0.crop((0, 1, 60, 12)).pixels().any(|it| it == Some(Colour::WHITE))
    );
    let game = rig.session.console().screenshot();
    rig.tap(Key::F8).frames(1);
    assert!(matches!(&rig.fake.captures[..], [KeyCapture::Png(image, _)] if *image == game));
    assert!(rig.session.timeline.replay().play(config(), Mixer::new).is_ok());
}

/// It shows the label of A, marks the tick, and shakes the second pad when A is pressed.
struct Prompt;

impl Game for Prompt {
    fn update(&mut self, ctx: &mut Context) {
        if ctx.input.pressed(Button::A) {
            ctx.input.rumble(1, 0.5, 15);
        }
    }

    fn draw(&self, screen: &mut Canvas) {
        let mut view = screen.camera((-8, 0));
        view.text(view.label(Button::A), (0, 0), Colour::WHITE);
        view.pixel((view.tick(), 20), Colour::RED);
    }
}

#[test]
fn labels_follow_this_machine_and_a_replay_does_not_depend_on_them() {
    let mut rig = Rig::new(config(), None, |_| Ok(Prompt));
    let shows = |rig: &mut Rig, label: &str| {
        let tick = rig.frames(60) - 1;
        let mut expected = Image::from_fn(WIDTH, HEIGHT, |_| Colour::BLACK);
        expected.canvas().text(label, (8, 0), Colour::WHITE);
        expected.canvas().pixel((8 + tick, 20), Colour::RED);
        assert!(*rig.session.picture().0 == expected, "{label}");
    };
    shows(&mut rig, "Z");
    rig.session.devices.set_key(Key::Z, 'w');
    shows(&mut rig, "W");
    rig.session
        .latch()
        .pad(2, Some(super::latch::Pad { buttons: Button::Up.bit(), ..Default::default() }));
    shows(&mut rig, "A");
    shows(rig.tap(Key::Q), "W");
    assert!(rig.session.timeline.replay().play(config(), |_| Ok(Prompt)).is_ok());
}

#[test]
fn a_rumble_is_renewed_while_it_lasts_and_stops_in_a_pause() {
    let mut rig = Rig::new(config(), None, |_| Ok(Prompt));
    rig.tap(Key::Z).frames(30);
    assert_eq!(rig.fake.rumbles.split_off(0), [(1, 0.5), (1, 0.5), (1, 0.0)]);
    rig.tap(Key::Z).frames(2);
    rig.tap(Key::F2).frames(30);
    assert_eq!(rig.fake.rumbles, [(1, 0.5), (1, 0.0)]);
}

#[test]
fn a_steady_frame_allocates_nothing() {
    for developer_keys in [false, true] {
        // This game offers no snapshot, which would be a copy of it.
        let config = config().show_fps(true).developer_keys(developer_keys);
        let mut rig = Rig::new(config, None, |_| Ok(Mixer::default()));
        rig.tap(Key::F1).frames(20);
        let allocations = allocation_counter::measure(|| {
            for _ in 0..400 {
                rig.session.latch().type_text("w");
                rig.tap(Key::W).frames(2);
            }
        });
        assert_eq!(allocations.count_total, 0);
    }
}
