//! The kit, driven as a game drives it.

use crate::prelude::*;
use crate::testing::{Script, assert_picture, assert_screen};
use crate::{Burst, Camera, Ease, Menu, Options, Particles, Transition};

#[test]
fn every_ease_runs_from_0_to_1_without_a_jump() {
    for ease in [Ease::In, Ease::Out, Ease::InOut, Ease::Overshoot, Ease::Bounce] {
        let values: Vec<f32> = (0..=200).map(|ticks| ease.at(ticks, 200)).collect();
        assert_eq!(
            [values[0], values[200], ease.at(u32::MAX, 9), ease.at(0, 0)],
            [0.0, 1.0, 1.0, 1.0]
        );
        assert!(values.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.03), "{ease:?}");
        let highest = values.into_iter().fold(0.0, f32::max);
        assert_eq!((highest * 100.0) as i32, if ease == Ease::Overshoot { 109 } else { 100 });
    }
}

#[test]
fn a_camera_keeps_its_target_in_its_window_and_its_view_in_its_limits() {
    let mut rng = Rng::new(1);
    for _ in 0..300 {
        let size = Point::new(rng.range(20..321), rng.range(20..241));
        let world = Rect::new(rng.range(-99..99), -40, rng.range(321..900), 500);
        let window = Rect::new(rng.range(0..10), rng.range(0..10), rng.range(1..10), 9);
        let free = Camera::new().size(size).lag(rng.range(0..30)).window(window);
        let (mut free, mut limited) = (free, free.limits(world));
        for _ in 0..20 {
            let target = Point::new(rng.range(-300..1200), rng.range(-300..700));
            free.follow(target);
            limited.follow(target);
            let view = Rect::new(0, 0, size.x, size.y).offset(limited.position());
            assert!(window.contains(target - free.position()) && view.intersection(world) == view);
        }
    }
}

#[test]
fn a_camera_arrives_exactly_and_centres_a_small_level() {
    let mut camera = Camera::new().lag(10);
    (0..10).for_each(|_| camera.follow((460, 120)));
    assert_eq!(camera.position(), Point::new(198, 0));
    (0..40).for_each(|_| camera.follow((460, 120)));
    assert_eq!(camera.position(), Point::new(300, 0));
    assert_eq!(camera.limits((0, 0, 100, 1000)).position(), Point::new(-110, 0));

    for far in [i32::MIN, i32::MAX] {
        let mut camera = camera.size((far, far)).window((far, far, far, far));
        camera.shake(u16::MAX, u16::MAX);
        camera.follow_looking_at((far, !far), (!far, far));
        assert_ne!(camera.limits((far, far, far, far)).position(), Point::ZERO);
    }
}

#[test]
fn a_shake_dies_down_and_a_weak_one_does_not_cut_a_strong_one() {
    let mut camera = Camera::new();
    camera.shake(6, 12);
    let mut across = Vec::new();
    for _ in 0..14 {
        across.push(camera.position().x);
        camera.shake(0, 99);
        camera.follow(camera.centre());
    }
    assert_eq!(across, [6, 6, -5, -5, 3, 2, -3, -3, 1, 1, -1, 0, 0, 0]);
}

#[test]
fn particles_stay_within_their_spread_and_go_when_their_time_is_up() {
    let mut particles = Particles::new();
    particles.add(Burst::SPARKS.specks(40).spread(20.0, 10.0).sink(0.0).ticks(12), (50, 50));
    for tick in 0..14 {
        let mut image = Image::new(100, 100);
        particles.draw(&mut image.canvas());
        let places = (0..100).flat_map(|y| (0..100).map(move |x| Point::new(x, y)));
        let lit: Vec<Point> = places.filter(|&at| image.get(at).is_some()).collect();
        assert!(lit.iter().all(|&at| Rect::new(29, 39, 43, 23).contains(at)));
        assert_eq!(lit.is_empty(), tick >= 12);
        particles.update();
    }
    let used = allocation_counter::measure(|| {
        for _ in 0..100 {
            particles.add(Burst::DUST, (i32::MAX, 0));
            particles.update();
        }
    });
    assert_eq!(used.count_total, 0);
}

#[test]
fn a_burst_beside_the_view_shows_the_specks_that_reach_it() {
    let mut rng = Rng::new(5);
    for _ in 0..100 {
        let [across, down, sink] = [(); 3].map(|()| rng.range(-20.0..20.0));
        let burst = Burst::FIREWORK.spread(across, down).sink(sink).radius(rng.range(0.0..9.0));
        let (view, age) = (Rect::new(rng.range(0..70), rng.range(0..70), 30, 30), rng.range(0..70));
        let [mut whole, mut part, mut wanted] = [(); 3].map(|()| Image::new(100, 100));
        burst.draw(&mut whole.canvas(), (50, 50), age);
        burst.draw(&mut part.canvas().clip(view), (50, 50), age);
        wanted.canvas().clip(view).sprite(&whole, (0, 0));
        assert!(part == wanted);
    }
}

#[test]
fn a_transition_hands_over_its_first_change_in_the_dark() {
    let mut transition = Transition::new(2);
    transition.start('a');
    transition.start('b');
    let seen = [(); 6].map(|()| (transition.update(), transition.darkness()));
    assert_eq!(
        seen,
        [(None, 0.5), (None, 1.0), (Some('a'), 1.0), (None, 0.5), (None, 0.0), (None, 0.0)]
    );
}

#[test]
fn an_iris_and_a_fade_cover_the_view() {
    let picture = |draw: &dyn Fn(&mut Canvas)| {
        let mut image = Image::new(8, 5);
        draw(&mut image.canvas().camera((100, 100)));
        image
    };
    let iris = picture(&|canvas| canvas.iris((103, 102), 0.4));
    assert_picture(&iris, "00...000\n0.....00\n0.....00\n0.....00\n00...000");
    for (darkness, count) in [(0.0, 0), (f32::NAN, 0), (1.0, 40), (9.0, 40)] {
        let iris = picture(&|canvas| canvas.iris((0, 999), darkness));
        let fade = picture(&|canvas| canvas.fade(darkness));
        assert_eq!([iris, fade].map(|image| image.pixels().flatten().count()), [count; 2]);
    }
}

struct Chooser(Menu<u32>, Vec<u32>);

impl Game for Chooser {
    fn update(&mut self, ctx: &mut Context) {
        self.1.extend(self.0.update(ctx));
    }

    fn draw(&self, screen: &mut Canvas) {
        screen.clear(Colour::BLUE);
        self.0.draw(screen);
    }
}

fn chooser(rows: u32, script: Script) -> Console<Chooser> {
    let menu = Menu::new((0..rows).map(|row| (format!("Level {row}"), row))).back(99);
    let new = |_: &mut Context| Ok(Chooser(menu.heading("Levels"), Vec::new()));
    let mut console = Console::new(Config::new("Menu").fps(60), 0, new).unwrap();
    console.play(script);
    console
}

#[test]
fn a_menu_works_by_keys_pad_pointer_and_touch() {
    let chosen = |script| chooser(3, script).game().1.clone();
    let (script, pad) = (Script::new, |button: Button| button.for_player(2));
    assert_eq!(chosen(script().tap(Key::Up).tap(Key::Enter).tap(Key::Escape)), [2, 99]);
    assert_eq!(chosen(script().tap(Key::S).tap(Key::Z)), [1]);
    assert_eq!(chosen(script().tap(pad(Button::Down)).tap(pad(Button::Start))), [1]);
    assert_eq!(chosen(script().tap(Button::Down).tap(Button::A).tap(Button::B)), [1, 99]);
    assert_eq!(
        chosen(script().click((160, 148)).click((10, 10)).drag((160, 120), (160, 148))),
        [2]
    );
    let at_once = [Key::Up, Key::Enter].map(|key| Input::tap(Key::Down).and_tap(key));
    assert_eq!(chosen(script().input(at_once[0], 1).input(at_once[1], 1)), [1]);
    // A pointer that rests on a row does not hold the selection there.
    let resting = |input: Input| input.and_mouse((160, 148));
    let keys = [Input::default(), Input::tap(Key::Down), Input::tap(Key::Enter)].map(resting);
    assert_eq!(chosen(keys.into_iter().fold(script(), |all, key| all.input(key, 1))), [1]);
    assert_eq!(chooser(0, script().mash(1, 200)).game().0.selected(), None);
}

#[test]
fn a_long_menu_scrolls_and_a_held_key_repeats() {
    let console = chooser(40, Script::new().hold(Key::Down, 100));
    assert_eq!(console.game().0.selected(), Some(20));
    assert_screen(&console, "tests/pictures/long-menu.png");
    for seed in 0..20 {
        let console = chooser(40, Script::new().mash(seed, 200));
        let menu = &console.game().0;
        assert!(menu.rows().any(|row| Some(row.1) == menu.selected()));
        assert_eq!(menu.bounds().intersection(Rect::SCREEN), menu.bounds());
    }
}

#[test]
fn a_menu_fits_its_font_and_a_longer_label_unless_it_has_a_size() {
    let block = Image::from_fn(20, 30, |_| Colour::WHITE);
    let font = Font::monospaced(&Sheet::new(&block, (20, 30)).unwrap(), "灯").unwrap();
    let menu = || Menu::new([("灯灯灯灯灯灯", 0), ("灯", 1)]);
    let white_inside = |menu: &Menu<u32>| {
        let mut image = Image::new(WIDTH, HEIGHT);
        menu.draw(&mut image.canvas().clip(menu.bounds()));
        image.pixels().filter(|&it| it == Some(Colour::WHITE)).count() / (20 * 30)
    };
    let mut large = menu().font(&font);
    large.select(1);
    assert_eq!(white_inside(&large), 6);
    large.set_label(0, "灯".repeat(12));
    assert_eq!(white_inside(&large), 12);
    let widened = large.bounds();
    large.set_label(0, "灯");
    assert_eq!(large.bounds(), widened);

    let heading = "灯".repeat(7);
    let headed = menu().heading(heading.clone()).font(&font).bounds();
    assert!(headed.width > 7 * 40 && headed == menu().font(&font).heading(heading).bounds());
    assert_eq!(menu().font(&font).font(Font::PROPORTIONAL).bounds(), menu().bounds());

    let mut sized = menu().row_size((50, 9)).font(&font);
    sized.set_label(0, "灯".repeat(12));
    assert_eq!(sized.bounds(), menu().row_size((50, 9)).bounds());
}

struct Page(Options);

impl Game for Page {
    fn update(&mut self, ctx: &mut Context) {
        self.0.update(ctx);
    }

    fn draw(&self, screen: &mut Canvas) {
        screen.clear(Colour::BLUE);
        self.0.draw(screen);
    }
}

fn actions() -> [(&'static str, crate::Control); 2] {
    [("Jump", Button::A.for_player(0)), ("Their jump", Button::A.for_player(1))]
}

/// An open page, in a game for two that starts with this save.
fn page(save: &crate::Save) -> Console<Page> {
    let new = |ctx: &mut Context| {
        (ctx.save, ctx.audio.music_volume) = (save.clone(), 0.5);
        let mut options = Options::load(ctx, actions());
        options.open();
        Ok(Page(options))
    };
    Console::new(Config::new("Page").players(2), 0, new).unwrap()
}

fn taps(console: &mut Console<Page>, keys: &[Key]) {
    console.play(keys.iter().fold(Script::new(), |script, &key| script.tap(key)));
}

fn jumps(console: &Console<Page>) -> [Vec<Key>; 2] {
    [0, 1].map(|player| console.context().input.player(player).bindings().keys(Button::A).collect())
}

#[test]
fn volumes_are_set_by_keys_and_pointer_and_come_back() {
    let mut console = page(&crate::Save::default());
    assert!(console.context().save == crate::Save::default());
    taps(&mut console, &[Key::Right, Key::Left, Key::Left]);
    console.play(Script::new().drag((250, 113), (214, 113)));
    assert_screen(&console, "tests/pictures/options.png");
    for console in [&page(&console.context().save), &console] {
        let audio = &console.context().audio;
        assert_eq!((audio.music_volume, audio.effects_volume), (0.32, 0.25));
    }
    console.play(Script::new().click((175, 113)));
    assert_eq!(console.context().audio.effects_volume, 0.0);
    taps(&mut console, &[Key::Escape]);
    assert!(!console.game().0.is_open());
}

#[test]
fn rebinding_swaps_refuses_saves_and_resets() {
    let mut console = page(&crate::Save::default());
    // Space is the first player's Start, and the full stop is the other player's jump.
    taps(&mut console, &[Key::Down, Key::Down, Key::Enter, Key::Space, Key::F5, Key::Period]);
    console.play(Script::new().tap(Key::Enter).tap(Button::R.for_player(0)));
    for console in [&page(&console.context().save), &console] {
        assert_eq!(jumps(console), [[Key::Period], [Key::F]]);
        assert_eq!(console.context().input.player(0).bindings().pad_button(Button::A), Button::R);
    }
    taps(&mut console, &[Key::Enter, Key::Escape, Key::Down, Key::Down, Key::Enter]);
    assert!(console.game().0.is_open() && console.context().save == crate::Save::default());
    assert_eq!(jumps(&console), [[Key::F], [Key::Period]]);
}

#[test]
fn no_input_leaves_an_action_without_a_key_of_its_own() {
    let mut console = page(&crate::Save::default());
    let mut rng = Rng::new(4);
    let keys =
        [Key::Enter, Key::Enter, Key::Down, Key::Up, Key::F, Key::Period, Key::Q, Key::Space];
    for _ in 0..2000 {
        console.step(Input::tap(*rng.pick(&keys).unwrap()));
        if !console.game().0.is_open() {
            console = page(&console.context().save);
        }
        let [first, second] = jumps(&console);
        assert!(first.len() == 1 && second.len() == 1 && first != second);
    }
}

#[test]
fn loading_the_options_again_changes_nothing() {
    let mut console = page(&crate::Save::default());
    taps(&mut console, &[Key::Left, Key::Left, Key::Down, Key::Down, Key::Enter, Key::Z]);
    for button in [Button::R, Button::L] {
        console.play(Script::new().tap(Key::Enter).tap(button.for_player(0)));
    }
    // A game may start again by calling its own `new`.
    let mut options = Options::load(console.context_mut(), actions());
    options.open();
    console.game_mut().0 = options;
    assert_eq!(console.context().audio.music_volume, 0.32);

    taps(&mut console, &[Key::Down, Key::Down, Key::Down, Key::Enter, Key::X]);
    assert_eq!(jumps(&page(&console.context().save)), [[Key::Z], [Key::X]]);
    taps(&mut console, &[Key::Down, Key::Enter]);
    assert_eq!(console.context().audio.music_volume, 0.5);
    assert_eq!(console.context().input.player(0).bindings(), crate::Bindings::keyboard_part(0));
}

#[test]
fn a_translated_page_fits_its_words_and_names_a_refused_key() {
    let mut console = page(&crate::Save::default());
    let (english, mut asked) = (console.screenshot(), Vec::new());
    console.game_mut().0.translate(crate::Font::PROPORTIONAL, |phrase| {
        asked.push(phrase);
        match phrase {
            "Options" => "Настройки",
            "Music" => "Музыка",
            "Effects" => "Звуковые эффекты",
            "Reset" => "Сбросить",
            "Back" => "Назад",
            "{} cannot be used" => "Клавишу {} нельзя назначить",
            _ => "Нажмите клавишу…",
        }
    });
    assert_eq!(asked.len(), 7);
    taps(&mut console, &[Key::Down, Key::Down, Key::Down, Key::Enter, Key::F5]);
    assert_screen(&console, "tests/pictures/options-translated.png");

    let mut console = page(&crate::Save::default());
    console.game_mut().0.translate(crate::Font::PROPORTIONAL, |phrase| phrase.repeat(3));
    console.game_mut().0.translate(crate::Font::PROPORTIONAL, |phrase| phrase);
    assert!(console.screenshot() == english);
}
