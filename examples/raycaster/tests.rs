use nibbit::testing::{self, Script};

use super::*;

fn start() -> Console<Maze> {
    Console::new("Raycaster", 1, Maze::new).unwrap()
}

#[test]
fn it_finds_every_gem_by_itself() {
    let mut console = start();
    console.play(Script::new().wait(40));
    testing::assert_screen(&console, "examples/raycaster/hall.png");
    console.play(Script::new().wait(900));
    assert_eq!(console.game().gems, []);
}

#[test]
fn a_player_takes_the_gems_ahead_and_stops_at_the_wall() {
    let mut console = start();
    console.play(Script::new().hold(Button::Up, 400));
    let maze = console.game();
    assert_eq!(maze.gems.len(), GEMS.len() - 3);
    let (depth, tile, along) = maze.cast(Vec2::new(1.0, 0.0));
    assert!((6.0..9.0).contains(&depth), "{depth}");
    assert_eq!((LEGEND.as_bytes()[tile], along), (b'T', 80.0));
}

#[test]
fn random_play_stays_in_the_maze_and_is_deterministic() {
    let mut console = start();
    for input in Script::new().mash(1, 3000) {
        console.step(input);
        let Maze { map, at, .. } = console.game();
        assert!(map.get(map.cell_at(*at)).is_some_and(|tile| tile.index() < 2));
    }
    testing::check_determinism("Raycaster", 1, Maze::new, Script::new().mash(2, 30)).unwrap();
}
