//! The game that the stored replay is of. Its picture depends on all the input so far, on the random
//! generator and on the save, so what it does must never change.

use std::fmt::Write;

use nibbit::prelude::*;

const BUTTONS: [Button; 8] = [
    Button::Up,
    Button::Down,
    Button::Left,
    Button::Right,
    Button::A,
    Button::B,
    Button::Start,
    Button::Select,
];

pub struct Digest {
    pub sum: u64,
}

pub fn config() -> Config {
    Config::new("Digest").fps(30)
}

impl Digest {
    pub fn new(ctx: &mut Context) -> nibbit::Result<Self> {
        Ok(Self { sum: ctx.save.get("best").unwrap_or(0) })
    }
}

impl Game for Digest {
    fn update(&mut self, ctx: &mut Context) {
        let (input, mut seen) = (&ctx.input, String::from("?"));
        input.edit(&mut seen, 99);
        let mut see = |fact: &dyn std::fmt::Debug| write!(seen, "{fact:?}").unwrap();
        for button in BUTTONS {
            see(&[input.held(button), input.pressed(button), input.released(button)]);
            see(&input.repeated(button));
        }
        let mut pads = input.clone();
        pads.set_bindings(0, nibbit::Bindings::pad_only());
        for pad in 0..4 {
            let player = pads.player(pad);
            see(&(player.has_pad(), player.dpad(), player.stick()));
            see(&BUTTONS.map(|button| player.pressed(button)));
        }
        input.key_presses().for_each(|key| see(&key));
        input.button_presses().filter(|it| BUTTONS.contains(it)).for_each(|button| see(&button));
        see(&(input.dpad(), input.direction(), input.any_pressed(), input.shortcut('z')));
        see(&(input.mouse(), input.wheel(), input.clicked(Rect::SCREEN), input.focused()));
        see(&(ctx.rng.range(0..1000), ctx.rng.range(0.0..1.0_f32)));
        self.sum = seen.bytes().fold(self.sum, |sum, byte| sum.wrapping_mul(31) ^ u64::from(byte));
    }

    fn draw(&self, screen: &mut Canvas) {
        for digit in 0..16 {
            screen.pixel((digit, 0), Colour::wrapping((self.sum >> (4 * digit)) as u32));
        }
    }
}
