//! A steady frame allocates nothing, whichever features it uses, apart from tracker modules.

#[allow(dead_code, unused_imports, reason = "the cases that load are only timed")]
#[path = "../benches/scaling/cases/mod.rs"]
mod cases;

use nibbit::prelude::*;
use nibbit::testing::Script;
use nibbit::{Perspective, Synth, Tint};

/// A stream fills its window in the first eight seconds, and each song loops in the next eight.
const TICKS: usize = 480;

#[test]
fn no_job_of_a_frame_allocates_once_it_is_under_way() {
    let mut allocating = Vec::new();
    for &(name, size, make) in cases::FRAMES {
        let mut run = make(size);
        let mut ticks = || (0..TICKS).for_each(|_| run());
        ticks();
        let used = allocation_counter::measure(ticks);
        // The library that plays modules makes a list for each row, and frees it.
        let rows = if name.contains(" module ") { TICKS as u64 / 7 } else { 0 };
        let is_steady = used.count_total <= rows && used.bytes_current == 0;
        allocating.extend((!is_steady).then_some((name, used.count_total)));
    }
    assert_eq!(allocating, []);
}

/// Reads four players, and draws through every kind of view, light and texture.
struct Showcase {
    art: Image,
    ground: Tilemap,
    heroes: [Vec2; 4],
}

impl Game for Showcase {
    fn update(&mut self, ctx: &mut Context) {
        for (number, hero) in self.heroes.iter_mut().enumerate() {
            let player = ctx.input.player(number);
            *hero += player.stick() + player.dpad();
            if player.pressed(Button::X) {
                ctx.input.rumble(number, 0.5, 10);
                ctx.audio.play(Sound::from(Effect::Coin).pan(hero.x / 320.0));
            }
        }
    }

    fn draw(&self, screen: &mut Canvas) {
        const DUSK: Tint = Tint::darker(&Palette::DEFAULT, 0.5);
        let eye = Perspective::new(self.heroes[0], screen.tick() as f32).height(20.0);
        screen.endless_plane(&self.art, eye);
        screen.tilemap_plane(&self.ground, eye);
        screen.textured_line(&self.art, [(0, 0), (0, 16)], [(9, 9), (9, 200)]);
        screen.textured_triangle(
            &self.art,
            [(0, 0), (16, 0), (0, 16)],
            [(9, 9), (90, 20), (30, 99)],
        );
        for (&hero, number) in self.heroes.iter().zip(0..) {
            let mut quarter = screen.viewport((number % 2 * 160, number / 2 * 120, 160, 120));
            let mut view = quarter.zoom(2);
            view.tilemap(&self.ground);
            view.sprite(self.art.sprite().rotate(30.0), hero);
            view.stencil(&self.art, hero, DUSK);
            view.darkness(&[(Point::from(hero), 30)], 8, DUSK);
        }
        screen.nine_slice(&self.art, (4, 4, 8, 8), (10, 170, 300, 60));
        screen.text(format_args!("Press {}", screen.label(Button::X)), (20, 180), Colour::WHITE);
        screen.fade(0.2);
    }
}

#[test]
fn a_game_for_four_with_views_lights_and_textures_allocates_nothing() {
    let art = Image::from_fn(16, 16, |at| Colour::wrapping((at.x ^ at.y) as u32));
    let ground =
        Tilemap::from_text(&Sheet::new(&art, (8, 8)).unwrap(), "ab", "abab\nbaba").unwrap();
    let game = Showcase { art, ground, heroes: [Vec2::new(20.0, 20.0); 4] };
    let mut console = Console::new(Config::new("Showcase").players(4), 1, |_| Ok(game)).unwrap();
    let (mut screen, mut synth) = (Image::new(WIDTH, HEIGHT), Synth::new(48_000));
    let mut inputs = Vec::from_iter(Script::new().mash(1, 400)).into_iter();
    let mut play = || {
        for input in inputs.by_ref().take(200) {
            console.step(input);
            console.draw(&mut screen);
            synth.render_stereo(&console.context().audio);
        }
    };
    play();
    assert_eq!(allocation_counter::measure(play).count_total, 0);
}
