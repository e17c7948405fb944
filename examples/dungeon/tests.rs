use nibbit::testing::{self, Script};
use nibbit::{Gif, Pathfinder};

use super::*;

/// Plays the game, and records what it shows.
struct Player(Console<Dungeon>, Gif);

impl Player {
    fn new() -> Self {
        let console = Console::new(Config::new("Dungeon").fps(60), 1, Dungeon::new).unwrap();
        Self(console, Gif::new(1))
    }

    fn step(&mut self, input: Input) {
        self.0.step(input);
        self.1.push(&self.0);
    }

    fn walk_to(&mut self, cell: (i32, i32)) {
        let Dungeon { map, hero, .. } = self.0.game();
        let mut paths = Pathfinder::new(Moves::Eight);
        let path = paths.find(map, map.cell_at(hero.rect.centre()), cell).unwrap();
        for next in path.iter().map(|&cell| map.cell_rect(cell).centre()).collect::<Vec<_>>() {
            for ticks in 0.. {
                let way = Vec2::from(next - self.0.game().hero.rect.centre());
                if way.length() < 1.5 {
                    break;
                }
                assert!(ticks < 30, "the hero did not get to {next:?}");
                self.step(Input::default().and_stick(0, way.normalised()));
            }
        }
    }

    fn hear_a_page(&mut self) {
        self.step(Input::tap(Button::A));
        while !self.0.game().talk.is_waiting() && !self.0.game().talk.is_finished() {
            self.step(Input::default());
        }
        (0..20).for_each(|_| self.step(Input::default()));
    }
}

#[test]
fn the_hermit_asks_for_the_key_and_it_can_be_fetched() {
    let mut player = Player::new();
    player.walk_to((5, 3));
    player.hear_a_page();
    testing::assert_screen(&player.0, "examples/dungeon/hermit.png");
    while !player.0.game().talk.is_finished() {
        player.hear_a_page();
    }
    player.walk_to((25, 2));
    assert!(player.0.game().has_key && player.0.game().slimes.iter().any(|slime| slime.1));
    testing::assert_screen(&player.0, "examples/dungeon/key.png");
    if let Some(file) = std::env::var_os("DUNGEON_GIF") {
        std::fs::write(file, player.1.finish()).unwrap();
    }
}

#[test]
fn a_slime_that_has_seen_the_hero_catches_them() {
    let mut console = Player::new().0;
    console.play(Script::new().wait(100));
    assert_eq!(console.game().slimes, SLIMES.map(|at| (at.into(), false)));
    let near_a_slime = |ctx: &mut Context| {
        Ok(Dungeon { hero: Body::new((121, 41, 6, 6)), has_key: true, ..Dungeon::new(ctx)? })
    };
    console = Console::new("Dungeon", 1, near_a_slime).unwrap();
    console.play(Script::new().hold(Button::Up, 24).wait(200));
    assert_eq!((console.game().hero.rect, console.game().has_key), (HERO, false));
}

#[test]
fn random_play_is_deterministic() {
    testing::check_determinism("Dungeon", 1, Dungeon::new, Script::new().mash(2, 200)).unwrap();
}
