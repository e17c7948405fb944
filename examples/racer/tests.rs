use nibbit::testing::{self, Script};

use super::*;

fn config() -> Config {
    Config::new("Racer").fps(60).players(2)
}

fn start() -> Console<Racer> {
    Console::new(config(), 1, Racer::new).unwrap()
}

#[test]
fn the_karts_race_three_laps_on_the_road_and_line_up_again() {
    let mut console = start();
    console.play(Script::new().wait(180));
    assert!(console.game().karts.iter().all(|kart| kart.velocity == Vec2::ZERO));
    testing::assert_screen(&console, "examples/racer/start.png");
    let mut winners = Vec::new();
    while console.game().clock >= 0 {
        console.step(Input::default());
        for kart in &console.game().karts {
            assert!(kart.at.distance(road(kart.progress, 0.0)) < 45.0 || kart.progress == 0.0);
        }
        winners.extend(console.game().winner);
        assert!(console.tick() < 4000, "the race does not end");
    }
    assert!(winners.len() > 120 && winners.iter().all(|&winner| winner == winners[0]));
}

#[test]
fn each_player_takes_over_their_own_kart() {
    let mut console = start();
    console.play(Script::new().wait(180).hold(Key::W, 30).wait(200));
    let [first, second] = &console.game().karts;
    assert!(first.is_driven && first.velocity.length() < 0.01);
    assert!(!second.is_driven && second.progress > first.progress + 45.0);
    console.play(Script::new().hold(Key::Down, 100));
    let second = &console.game().karts[1];
    assert!(second.velocity.dot(Vec2::from_angle(second.heading)) < 0.0);
}

#[test]
fn the_grass_is_slow_and_the_sea_is_out_of_bounds() {
    let mut console = start();
    console.play(Script::new().wait(180));
    let mut speeds = Vec::new();
    for input in Script::new().hold(Key::W, 600) {
        console.step(input);
        let Racer { track, karts: [kart, _], .. } = console.game();
        speeds.push((track.get(kart.at).expect("the kart is on land"), kart.velocity.length()));
    }
    let fastest = |ground| {
        speeds
            .iter()
            .filter(|(on, _)| *on == ground)
            .map(|&(_, speed)| speed)
            .reduce(f32::max)
            .unwrap()
    };
    assert!(fastest(Colour::PEACH) < fastest(Colour::SLATE) / 2.0);
}

#[test]
fn random_play_is_deterministic() {
    let script = Script::new().wait(180).mash(1, 40);
    testing::check_determinism(config(), 1, Racer::new, script).unwrap();
}
