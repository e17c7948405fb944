//! The speaker with a made-up device, which asks for 10 ms of samples at a time.

use super::{SampleSource, Speaker};
use crate::devices::audio::tests::{cents, hertz, mml, peak, steepest};
use crate::{Audio, Rng, Sound};

struct Rig {
    audio: Audio,
    speaker: Speaker,
    source: SampleSource,
    heard: Vec<f32>,
}

impl Rig {
    /// At 50 ticks a second, so that a tick is two of the device's periods.
    fn new(music: &str) -> Self {
        let (mut audio, speaker) = (Audio::new(50), Speaker::unplugged());
        audio.music(mml(music));
        Self {
            audio,
            source: SampleSource::new(&speaker.mailbox, 48_000),
            speaker,
            heard: Vec::new(),
        }
    }

    /// Runs frames of some ticks and some periods each, and returns what is heard in them.
    fn run(&mut self, frames: usize, ticks: usize, periods: usize) -> &[f32] {
        let start = self.heard.len();
        for _ in 0..frames {
            (0..ticks).for_each(|_| self.audio.tick());
            self.speaker.follow(&self.audio);
            for _ in 0..periods {
                let mut period = [0.0; 480];
                self.source.fill(&mut period, 1, |level| level);
                self.heard.extend(period);
            }
        }
        &self.heard[start..]
    }

    fn hears(&mut self, wanted: f64) -> bool {
        cents(hertz(&self.run(3, 1, 2)[480..], 48_000), wanted) < 1.0
    }
}

/// Two seconds each of 110, 220 and 55 Hz.
const TUNE: &str = "@sine v15 q8 l1 o2 a > a << a";

#[test]
fn stalls_and_catch_up_ticks_do_not_change_a_sample() {
    let (mut steady, mut bumpy) = (Rig::new(TUNE), Rig::new(TUNE));
    steady.run(48, 1, 2);
    for _ in 0..8 {
        bumpy.run(1, 1, 10);
        bumpy.run(1, 5, 2);
    }
    assert!(steady.heard == bumpy.heard);
}

#[test]
fn a_pause_falls_silent_and_goes_on_from_the_same_place() {
    let mut rig = Rig::new(TUNE);
    rig.run(90, 1, 2);
    assert_eq!(peak(&rig.run(200, 0, 2)[17_000..]), 0.0);
    assert!(rig.hears(110.0));
    rig.run(8, 1, 2);
    assert!(rig.hears(220.0));
}

#[test]
fn slow_motion_keeps_the_pitch_and_has_no_gaps() {
    let mut rig = Rig::new(TUNE);
    let slow = &rig.run(80, 1, 8)[480..];
    assert!(cents(hertz(slow, 48_000), 110.0) < 1.0);
    assert!(slow.chunks(480).all(|period| peak(period) > 0.24));
}

#[test]
fn jumps_in_time_are_followed() {
    let mut rig = Rig::new(TUNE);
    let start = rig.audio.clone();
    rig.run(1, 220, 2);
    assert!(rig.hears(55.0));
    rig.audio = start;
    assert!(rig.hears(110.0));
}

#[test]
fn no_history_clicks_or_adds_latency() {
    let (mut rig, mut rng) = (Rig::new(TUNE), Rng::new(5));
    let mut past = vec![rig.audio.clone()];
    for _ in 0..200 {
        if rng.chance(0.3) {
            rig.audio = rng.pick(&past).unwrap().clone();
        }
        rig.run(rng.range(1..6), *rng.pick(&[0, 1, 1, 5, 90]).unwrap(), rng.range(0..20));
        past.push(rig.audio.clone());
    }
    assert!(steepest(&rig.heard) < 0.013, "{}", steepest(&rig.heard));
    rig.audio.stop_music();
    rig.run(1, 1, 2);
    rig.audio.play(mml("a64"));
    assert!(peak(&rig.run(1, 5, 2)[..96]) > 0.05, "a short effect in the first of five ticks");
}

#[test]
fn the_sides_go_to_a_devices_first_two_channels() {
    let mut rig = Rig::new(&format!("@pan(100) {TUNE}"));
    rig.run(1, 1, 1);
    let mut frames = [[0.0; 6]; 480];
    rig.source.fill(frames.as_flattened_mut(), 6, |level| level);
    let sounding = [0, 1, 2, 3, 4, 5].map(|channel| frames.iter().any(|it| it[channel] != 0.0));
    assert_eq!(sounding, [false, true, false, false, false, false]);
}

#[test]
fn the_devices_thread_neither_allocates_nor_frees_nor_waits() {
    let Rig { mut audio, mut speaker, mut source, .. } = Rig::new(TUNE);
    let mut frames = [0_i16; 1024];
    let mut fill = || {
        let used =
            allocation_counter::measure(|| source.fill(&mut frames, 2, |it| (it * 1e4) as i16));
        assert_eq!((used.count_total, used.count_current), (0, 0));
        assert!(frames.chunks(2).all(|frame| frame[0] == frame[1]) && frames != [0; 1024]);
    };
    for key in 0..50 {
        audio.music(mml(&format!("@wave(0f3) k{} c", key % 40)));
        audio.play(Sound::from_samples(8000, vec![key; 99]).unwrap());
        audio.tick();
        speaker.follow(&audio);
        fill();
    }
    assert!(speaker.lent.len() < 12, "sounds that have ended are freed");
    let _held = speaker.mailbox.audio.lock();
    fill();
}
