//! WAV, MML, Ogg, MP3 and modules. What loads is played for a few ticks.
#![no_main]

use nibbit::prelude::*;
use nibbit::{Console, Input, Synth};
use nibbit_fuzz::{assets_with, loaded};

struct Silent;

impl Game for Silent {
    fn update(&mut self, _: &mut Context) {}
    fn draw(&self, _: &mut Canvas) {}
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let name = if str::from_utf8(input).is_ok() { "input.mml" } else { "input" };
    let Some(sound) = loaded(name, assets_with(&[name], input).sound(name)) else { return };
    assert!(sound.seconds() >= 0.0);
    let mut console = Console::new("Fuzz", 0, |_| Ok(Silent)).unwrap();
    console.context_mut().audio.music(&sound);
    let mut synth = Synth::new(8_000);
    for _ in 0..8 {
        console.step(Input::default());
        synth.render_stereo(&console.context().audio);
    }
});
