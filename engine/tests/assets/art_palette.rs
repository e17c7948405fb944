//! The palette of a game that chose none.

use std::fs;

use nibbit::{Canvas, Config, Console, Context, Game, Input, Rng};

use super::*;

type Rgb = [u8; 3];

const GREENS: [Rgb; 4] = [[8, 24, 32], [52, 104, 86], [136, 192, 112], [224, 248, 208]];

/// Keeps the pictures that it has loaded, and loads `next` on the next tick.
#[derive(Clone)]
struct Gallery {
    assets: Assets,
    images: Vec<Image>,
    next: Option<&'static str>,
}

impl Game for Gallery {
    fn update(&mut self, _: &mut Context) {
        self.images.extend(self.next.take().map(|name| self.assets.image(name).unwrap()));
    }

    fn draw(&self, _: &mut Canvas) {}
}

fn start_with(
    config: Config,
    load: impl FnOnce(&mut Context) -> Result<Vec<Image>, Error>,
) -> Result<Console<Gallery>, Error> {
    Console::new(config, 0, |ctx| {
        Ok(Gallery { images: load(ctx)?, assets: ctx.assets.clone(), next: None })
    })
}

fn start(assets: &Assets, names: &[&str]) -> Result<Console<Gallery>, Error> {
    let config = Config::new("Gallery").assets(assets.clone());
    start_with(config, |ctx| names.iter().map(|name| ctx.assets.image(name)).collect())
}

fn load_later(console: &mut Console<Gallery>, name: &'static str) {
    console.game_mut().next = Some(name);
    console.step(Input::default());
}

/// The colours that the player sees in all the pictures.
fn shown(console: &Console<Gallery>) -> Vec<Rgb> {
    let pixels = console.game().images.iter().flat_map(Image::pixels).flatten();
    pixels.map(|slot| console.context().palette.rgb(slot)).collect()
}

fn strip(colours: &[Rgb]) -> Vec<u8> {
    let pixels: Vec<_> = colours.iter().map(|&[r, g, b]| [r, g, b, 255]).collect();
    rgba_png(colours.len() as i32, &pixels)
}

fn sepia() -> [Rgb; 16] {
    std::array::from_fn(|n| [60, 40, 20].map(|level| level + n as u8 * 8))
}

fn hex_file(colours: &[Rgb]) -> String {
    colours.iter().map(|[r, g, b]| format!("{r:02x}{g:02x}{b:02x}\n")).collect()
}

#[test]
fn art_shows_in_its_own_colours_and_the_other_slots_stay() {
    let console = start(&files([("a.png", &strip(&GREENS))]), &["a.png"]).unwrap();
    assert_eq!(shown(&console), GREENS);
    assert_eq!(console.game().images, [art("03b7")]);
    let palette = console.context().palette;
    assert_eq!(palette.rgb(Colour::RED), Palette::DEFAULT.rgb(Colour::RED));
    assert_eq!(console.context().assets.current_palette(), palette);
}

#[test]
fn any_16_colours_load_however_they_are_divided_and_a_17th_does_not() {
    let mut rng = Rng::new(7);
    for _ in 0..50 {
        let colours: [Rgb; 16] = std::array::from_fn(|n| match rng.range(0..3) {
            0 => Palette::DEFAULT.rgb(Colour::ALL[n]),
            _ => [n as u8 * 16 + 1, rng.range(0..=255), rng.range(0..=255)],
        });
        let [a, b, c] =
            [1, 4, 9].map(|count| Vec::from_iter((0..count).map(|_| *rng.pick(&colours).unwrap())));
        let assets = files([
            ("a.png", &strip(&a)),
            ("b.png", &strip(&b)),
            ("c.png", &strip(&c)),
            ("d.png", &strip(&colours)),
            ("e.png", &strip(&[[2; 3]])),
            ("p.hex", &hex_file(&colours[..rng.range(1..=16_u32) as usize])),
        ]);
        let console = start(&assets, &["a.png", "b.png", "c.png", "d.png"]).unwrap();
        assert_eq!(shown(&console), [&a[..], &b, &c, &colours].concat());
        let words = ["e.png", "#020202", "reduced_palette", "nearest()"];
        assert_error(start(&assets, &["c.png", "d.png", "e.png"]), &words);
    }
}

#[test]
fn a_picture_that_fails_takes_no_slots() {
    let many = [&sepia()[..], &GREENS].concat();
    let config = Config::new("").assets(files([("a.png", &strip(&many))]));
    let console = start_with(config, |ctx| {
        assert_error(ctx.assets.image("a.png"), &["a.png", "over 16 colours", "[\"./\"]"]);
        Ok(Vec::new())
    });
    assert_eq!(console.unwrap().context().palette, Palette::DEFAULT);
}

#[test]
fn a_game_that_needs_no_other_colours_keeps_the_default_palette() {
    let assets = files([
        ("a.png", &png("81.")),
        ("b.png", &strip(&GREENS)),
        ("palette.hex", &hex_file(&GREENS)),
    ]);
    let load = |assets: &Assets| {
        let other = assets.with_palette(assets.palette("b.png")?);
        let (near, mixed) = (assets.nearest().image("b.png"), assets.dithered().image("b.png"));
        [assets.image("a.png"), near, mixed, other.image("b.png")].into_iter().collect()
    };
    let console =
        start_with(Config::new("").assets(assets.clone()), |ctx| load(&ctx.assets)).unwrap();
    assert_eq!(console.context().palette, Palette::DEFAULT);
    assert_eq!(Ok(&console.game().images), load(&assets.with_palette(Palette::DEFAULT)).as_ref());
}

#[test]
fn a_chosen_palette_is_never_repainted() {
    let config =
        Config::new("").palette(Palette::DEFAULT).assets(files([("a.png", &strip(&GREENS))]));
    let result = start_with(config, |ctx| Ok(vec![ctx.assets.image("a.png")?]));
    assert_error(result, &["(0, 0) is #081820", "choose no palette"]);
}

#[test]
fn approximated_art_keeps_the_slots_that_it_got() {
    let assets = files([("a.png", &strip(&[[250; 3]])), ("b.png", &strip(&[[255; 3]]))]);
    let console = start_with(Config::new("").assets(assets), |ctx| {
        Ok(vec![ctx.assets.nearest().image("a.png")?, ctx.assets.image("b.png")?])
    });
    assert_eq!(shown(&console.unwrap()), [Palette::DEFAULT.rgb(Colour::WHITE), [255; 3]]);
}

#[test]
fn a_palette_file_that_has_the_colours_settles_the_slots() {
    let assets = files([
        ("a.hex", &hex_file(&sepia())),
        ("art/a.png", &strip(&GREENS[1..3])),
        ("art/broken.gpl", &"GIMP Palette\nnone"),
        ("black.png", &png("0")),
        ("palettes/greens.hex", &hex_file(&GREENS)),
        ("rest.png", &strip(&[GREENS[0], GREENS[3], [1, 2, 3]])),
    ]);
    let console = start(&assets, &["art/a.png"]).unwrap();
    assert_eq!(console.context().palette, assets.palette("palettes/greens.hex").unwrap());
    assert_eq!(console.game().images, [art("12")]);

    let console = start(&assets, &["black.png", "art/a.png", "rest.png"]).unwrap();
    assert_eq!(shown(&console), [[0; 3], GREENS[1], GREENS[2], GREENS[0], GREENS[3], [1, 2, 3]]);
}

/// Three pictures that have 16 colours together, and then files that the game never loads.
fn sepia_folder() -> Vec<(&'static str, Vec<u8>)> {
    let colours = sepia();
    let photo: Vec<Rgb> = (0..40).map(|n| [n; 3]).collect();
    vec![
        ("a.png", strip(&colours[12..])),
        ("art/b.png", strip(&[&colours[..4], &colours[11..]].concat())),
        ("art/c.png", strip(&colours[3..13])),
        ("cover.png", strip(&[colours[12], colours[13], colours[14], [255; 3]])),
        ("cut.png", strip(&GREENS)[..50].to_vec()),
        ("font_0.png", strip(&[[255; 3]])),
        ("icon.png", strip(&GREENS)),
        ("source/photo.png", strip(&photo)),
    ]
}

#[test]
fn black_and_white_are_planned_whatever_else_is_in_the_folder_and_in_every_build() {
    let (all, dir) = (sepia_folder(), tempfile::tempdir().unwrap());
    for (name, bytes) in &all {
        fs::create_dir_all(dir.path().join(name).parent().unwrap()).unwrap();
        fs::write(dir.path().join(name), bytes).unwrap();
    }
    fs::write(dir.path().join(".hidden.hex"), hex_file(&sepia())).unwrap();
    #[cfg(unix)]
    std::os::unix::fs::symlink(dir.path(), dir.path().join("art/loop")).unwrap();
    let entry = |n: usize| (all[n].0, &all[n].1 as &dyn AsRef<[u8]>);
    let folders = [
        files::<3>(std::array::from_fn(entry)),
        files::<8>(std::array::from_fn(entry)),
        Assets::from_dir(dir.path()),
    ];
    let palettes = folders
        .map(|it| start(&it, &["a.png", "art/b.png", "art/c.png"]).unwrap().context().palette);
    assert_eq!(palettes, [palettes[0]; 3]);
    assert_eq!(
        [Colour::BLACK, Colour::WHITE].map(|it| palettes[0].rgb(it)),
        [sepia()[0], sepia()[15]]
    );
}

#[test]
fn art_that_is_loaded_later_is_forgotten_by_an_earlier_copy_of_the_game() {
    let assets = files([("a.png", &strip(&[[250, 0, 0]])), ("b.png", &strip(&[[240, 0, 0]]))]);
    let mut console = start(&assets, &[]).unwrap();
    let mut earlier = console.clone();
    load_later(&mut console, "a.png");
    earlier.step(Input::default());
    assert_eq!(earlier.context().palette, Palette::DEFAULT);

    load_later(&mut earlier, "b.png");
    load_later(&mut console, "b.png");
    assert_eq!((shown(&earlier), &earlier.game().images[0]), (vec![[240, 0, 0]], &art("8")));
    assert_eq!(shown(&console), [[250, 0, 0], [240, 0, 0]]);
}

#[test]
fn a_reload_gives_the_palette_of_a_fresh_start() {
    let dir = tempfile::tempdir().unwrap();
    let save = |colours: &[Rgb]| fs::write(dir.path().join("a.png"), strip(colours)).unwrap();
    let assets = Assets::from_dir(dir.path());
    save(&sepia());
    let mut timeline = nibbit::Timeline::new(Config::new("").assets(assets.clone()), 0, |ctx| {
        let images = vec![ctx.assets.image("a.png")?];
        Ok(Gallery { images, assets: ctx.assets.clone(), next: None })
    })
    .unwrap();
    save(&GREENS);
    timeline.reload().unwrap();
    let fresh = start(&assets, &["a.png"]).unwrap();
    assert_eq!(timeline.console().context().palette, fresh.context().palette);
    assert_eq!(shown(timeline.console()), GREENS);
}

#[test]
fn loading_does_not_disturb_a_fade() {
    let mut console = start(&files([("a.png", &strip(&GREENS))]), &[]).unwrap();
    let dark = Palette::new([[1; 3]; 16]);
    console.context_mut().palette = dark;
    load_later(&mut console, "a.png");
    assert_eq!(console.context().palette, dark);
    console.context_mut().palette = console.context().assets.current_palette();
    assert_eq!(shown(&console), GREENS);
}

#[test]
fn pins_are_kept_and_art_may_be_loaded_before_the_game_starts() {
    let assets = files([("a.png", &strip(&GREENS))]).pin(Colour::WHITE, [255; 3]);
    assert_eq!(start(&assets, &[]).unwrap().context().palette.rgb(Colour::WHITE), [255; 3]);
    assert_error(assets.image("a.png"), &["with_art_palette()"]);

    let assets = assets.with_art_palette();
    let early = assets.image("a.png").unwrap();
    let console = start_with(Config::new("").assets(assets), |_| Ok(vec![early])).unwrap();
    assert_eq!(shown(&console), GREENS);
    assert_eq!(console.context().palette.rgb(Colour::WHITE), [255; 3]);
}

#[test]
fn maps_and_sheets_bring_their_colours_too() {
    let map =
        tiled::tmx("width='1' height='1'", "<imagelayer><image source='a.png'/></imagelayer>");
    let sheet = r#"{"frames": [{"frame": {"x":0,"y":0,"w":2,"h":1}}]}"#;
    let (a, b) = (strip(&GREENS[..2]), strip(&GREENS[2..]));
    let assets = files([("a.png", &a), ("a.tmx", &map), ("b.json", &sheet), ("b.png", &b)]);
    let console = start_with(Config::new("").assets(assets), |ctx| {
        ctx.assets.palette("a.tmx")?;
        Ok(vec![
            draw(&ctx.assets.map("a.tmx")?, (0, 0, 2, 1)),
            frame(&ctx.assets.sheet("b.json")?, 0),
        ])
    });
    assert_eq!(shown(&console.unwrap()), GREENS);
}
