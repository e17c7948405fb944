//! Jobs that a game does on every frame.

use nibbit::prelude::*;
use nibbit::{
    Burst, Camera, Dialogue, DistanceField, FieldOfView, Menu, Moves, Obstacle, Options, Particles,
    Pathfinder, Ray, Synth, Text, Transition,
};

use super::files::{self, assets, join, tmx, tsx};
use super::{Case, Run, run};

pub const STYLE: TextStyle = TextStyle::new(Colour::WHITE).font(Font::PROPORTIONAL).wrap(300);

pub const FRAMES: &[Case] = &[
    ("N bodies in a cave", 100, |n| bodies(n, cave(100, 200), Vec::new())),
    ("100 bodies in a cave with N polygons", 200, |n| bodies(100, cave(100, n), Vec::new())),
    ("100 bodies and a list of N lifts", 10, |n| {
        let lift = |n| Obstacle::solid((n * 97 % 1500, n * 61 % 1500, 48, 8)).moved((1, 0));
        bodies(100, cave(100, 0), (0..n as i32).map(lift).collect())
    }),
    ("N rays in a cave", 100, |n| {
        let (map, eye) = (cave(100, 200), Point::new(790, 810));
        let ray =
            move |k| Ray::new(eye, eye + Point::from(Vec2::from_angle(k as f32 * 3.7) * 400.0));
        run(move || (0..n).filter_map(|k| ray(k).cast(&map)).count())
    }),
    ("A path across N cells", 4000, |n| {
        let (map, far) = (cave(n.isqrt(), 20), n.isqrt() as i32 - 2);
        let mut paths = Pathfinder::new(Moves::Eight);
        run(move || {
            (0..4).find_map(|x| Some(paths.find(&map, (1, 1), (far - x, far))?.len())).unwrap()
        })
    }),
    ("A path across N cells of LDtk", 4000, |n| {
        let map = assets([("a.ldtk", files::ldtk(1, n.isqrt(), 0))]).map("a.ldtk").unwrap();
        let (mut paths, far) = (Pathfinder::new(Moves::Eight), n.isqrt() as i32 - 1);
        // Its walls are looked up and then ignored, as they leave no way through.
        let walls = (nibbit::Walls::cells(&map), move |cell: Point| {
            nibbit::Walls::is_wall(&map, cell)
                && cell.x % 2 == 1
                && cell.y % 4 != 0
                && cell.x != far
        });
        run(move || paths.find(&walls, (0, 0), (far, far)).unwrap().len())
    }),
    ("A distance field over N cells", 4000, |n| field(n, u32::MAX)),
    ("A distance field within 12, in N cells", 10_000, |n| field(n, 12)),
    ("Sight over N cells", 400, |n| {
        let (map, mut view) = (cave(100, 0), FieldOfView::new());
        run(move || view.update(&map, (50, 50), n.isqrt() as u32 / 2))
    }),
    ("Changing and drawing a map of N cells", 10_000, |n| {
        let (mut map, mut tile) = (cave(n.isqrt(), 0), 0);
        draw(move |screen| {
            tile ^= 1;
            map.layers_mut()[0].set_tile((9, 9), Tile::new(tile));
            screen.camera((30, 40)).map(&map);
        })
    }),
    ("Neighbours in a world of N maps", 20, |n| {
        let world = files::world(n).world("a.world").unwrap();
        run(move || world.neighbours(world.level_at((n as i32 * 240, 9)).unwrap()).count())
    }),
    ("Wrapping N Latin characters", 300, |n| words(prose("Příliš žluťoučký kůň. ", n))),
    ("Wrapping a word of N letters", 300, |n| words(prose("a", n))),
    ("Wrapping N ideographs in a fallback", 100, |n| {
        let font = Font::PROPORTIONAL.with_fallback(&files::bmfont(200).font("a.fnt").unwrap());
        let text = prose("一丁七万丈三上下、丏", n);
        draw(move |screen| screen.text(&text, (8, 8), STYLE.font(&font)))
    }),
    ("N characters of TrueType", 300, |n| {
        let font = assets([(
            "a.ttf",
            include_bytes!("../../../engine/tests/assets/fonts/files/dots.ttf"),
        )])
        .font("a.ttf")
        .unwrap();
        let text = prose("HI JIH ", n);
        draw(move |screen| screen.text(&text, (8, 8), STYLE.font(&font)))
    }),
    ("Rich text of N parts", 20, |n| {
        let key = Image::from_fn(8, 8, |_| Colour::YELLOW);
        let part = |text: Text, _| text.icon(&key).coloured(" rusty key ", Colour::YELLOW);
        let text = (0..n).fold(Text::default(), part);
        draw(move |screen| screen.rich_text(&text, (8, 8), STYLE))
    }),
    ("A dialogue of N characters", 500, |n| {
        let mut talk = Dialogue::new(prose("Mind the gap. ", n), (16, 196, 288, 30), Colour::WHITE);
        draw(move |screen| {
            talk.update(false);
            screen.dialogue(&talk);
        })
    }),
    ("N bursts in view", 50, |n| bursts(n, Rect::SCREEN)),
    ("N bursts over a wide level", 400, |n| bursts(n, Rect::new(0, 0, 3200, 960))),
    ("Starting N bursts", 1000, |n| {
        let mut particles = Particles::new();
        run(move || (0..n).for_each(|_| particles.add(Burst::DUST, (9, 9))))
    }),
    ("N cameras and an iris", 4, |n| {
        let mut cameras = vec![Camera::new().limits((0, 0, 2000, 900)).lag(8); n];
        let mut door = Transition::new(20);
        draw(move |screen| {
            door.start(());
            door.update();
            for camera in &mut cameras {
                camera.shake(4, 9);
                camera.follow((900, 300));
            }
            screen.iris(cameras[0].centre() - cameras[0].position(), door.darkness() / 2.0);
        })
    }),
    ("A menu of N rows", 20, |n| {
        let mut menu = Menu::new((0..n).map(|row| (format!("Level {row}"), row))).heading("Levels");
        steer(idle(), move |ctx, screen| {
            menu.update(ctx);
            menu.draw(screen);
        })
    }),
    ("Options with N actions", 20, |n| {
        let mut console = idle();
        let actions = (0..n).map(|row| ("Jump", Button::ALL[row % 8].for_player(row / 8 % 4)));
        let mut options = Options::load(console.context_mut(), actions);
        options.open();
        steer(console, move |ctx, screen| {
            options.update(ctx);
            options.draw(screen);
        })
    }),
    ("Setting an unchanged list of N", 100, |n| {
        let (mut save, list) = (nibbit::Save::default(), Vec::from_iter(0..n));
        run(move || save.set("list", &list))
    }),
    ("8 tracks of N notes", 200, |n| {
        let track = |_| format!("l16 @vibrato(20) {}", "c e g b ".repeat(n / 4));
        music(Sound::mml(&join(8, ";", track)).unwrap(), 0)
    }),
    ("Ogg and N effects a tick", 1, |n| music(song("song.ogg"), n)),
    ("MP3 and N effects a tick", 1, |n| music(song("song.mp3"), n)),
    ("An XM module and N effects a tick", 1, |n| music(song("tune.xm"), n)),
    ("An IT module and N effects a tick", 1, |n| music(song("tune.it"), n)),
    ("A WAV stream of N seconds", 15, |n| {
        music(assets([("a.wav", files::wav(n))]).sound("a.wav").unwrap(), 0)
    }),
];

/// A game that does nothing.
#[derive(Clone)]
pub struct Idle;

impl Game for Idle {
    fn update(&mut self, _: &mut Context) {}

    fn draw(&self, _: &mut Canvas) {}
}

fn idle() -> Console<Idle> {
    Console::new(Config::new("Idle").fps(60), 0, |_| Ok(Idle)).unwrap()
}

pub fn prose(sentence: &str, characters: usize) -> String {
    sentence.chars().cycle().take(characters).collect()
}

fn draw(mut job: impl FnMut(&mut Canvas) + 'static) -> Run {
    let mut screen = Image::new(WIDTH, HEIGHT);
    run(move || job(std::hint::black_box(&mut screen.canvas())))
}

fn words(text: String) -> Run {
    draw(move |screen| screen.text(&text, (8, 8), STYLE))
}

/// Runs a job while the player taps Down.
fn steer(
    mut console: Console<Idle>,
    mut job: impl FnMut(&mut Context, &mut Canvas) + 'static,
) -> Run {
    draw(move |screen| {
        console.step(Input::tap(Button::Down));
        job(console.context_mut(), screen);
    })
}

fn cave(side: usize, polygons: usize) -> Map {
    assets([("a.tmx", tmx(side, polygons)), ("tiles.tsx", tsx())]).map("a.tmx").unwrap()
}

/// Bodies that fall and run, and start again elsewhere now and then.
fn bodies(count: usize, map: Map, lifts: Vec<Obstacle>) -> Run {
    let (mut rng, mut bodies) = (Rng::new(1), vec![Body::new((0, -99, 12, 14)); count]);
    run(move || {
        for (body, n) in bodies.iter_mut().zip(0..) {
            if body.rect.y == -99 || rng.chance(0.02) {
                *body = Body::new((rng.range(0..1500), rng.range(0..1500), 12, 14));
            }
            body.slide((n as f32 % 5.0 - 2.0, 3.0), &(&map, &lifts));
        }
    })
}

fn field(cells: usize, reach: u32) -> Run {
    let (map, mut field) = (cave(cells.isqrt(), 0), DistanceField::new(Moves::Eight).within(reach));
    run(move || field.update(&map, [(30, 30), (31, 31)]))
}

/// As many bursts start as end.
fn bursts(count: usize, area: Rect) -> Run {
    let (mut particles, mut rng) = (Particles::new(), Rng::new(1));
    let mut frame = draw(move |screen| {
        for _ in 0..count / 10 {
            let at = (rng.range(0..area.width), rng.range(0..area.height));
            particles.add(Burst::SPARKS.ticks(11), at);
        }
        particles.update();
        particles.draw(screen);
    });
    (0..10).for_each(|_| frame());
    frame
}

fn song(name: &str) -> Sound {
    macro_rules! songs {
        ($($name:literal),*) => {
            [$(($name, &include_bytes!(concat!("../../../engine/tests/assets/songs/", $name))[..])),*]
        };
    }
    assets(songs!("effect.ogg", "song.ogg", "song.mp3", "tune.xm", "tune.it")).sound(name).unwrap()
}

/// A sixtieth of a second at 48 kHz.
fn music(song: Sound, effects: usize) -> Run {
    let (mut console, mut synth) = (idle(), Synth::new(48_000));
    let effect = self::song("effect.ogg");
    console.context_mut().audio.music(&song);
    run(move || {
        for n in 0..effects {
            console.context_mut().audio.play(effect.pan(n as f32 / 10.0));
        }
        console.step(Input::default());
        synth.render_stereo(&console.context().audio)[0]
    })
}
