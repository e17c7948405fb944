//! What each thing does to the hero.

use nibbit::prelude::*;
use nibbit::testing::Script;
use platformer::{Kind, Phase, World};

use crate::{Machine, TILE, edited, hero, start, start_at, until, world};

fn is_hurt(world: &World) -> bool {
    world.phase == Phase::Hurt
}

fn touched(console: &Machine, kind: Kind) -> usize {
    world(console).things().filter(|(thing, age)| thing.kind == kind && age.is_some()).count()
}

#[test]
fn a_beetle_hurts_from_the_side_and_is_squashed_from_above() {
    until(&mut start_at("meadow.tmx", 28, 15), Input::default(), is_hurt);

    let mut console = start_at("meadow.tmx", 26, 13);
    until(&mut console, Input::default(), |world| world.hero.velocity.y < 0.0);
    assert_eq!((world(&console).phase, touched(&console, Kind::Beetle)), (Phase::Playing, 1));
}

#[test]
fn a_hedgehog_hurts_from_above_and_so_do_spikes() {
    for column in [111, 120] {
        let ticks = until(&mut start_at("meadow.tmx", column, 13), Input::default(), is_hurt);
        assert!(ticks < 25);
    }
}

#[test]
fn a_bee_and_a_flail_pass_over_a_hero_who_ducks() {
    for (level, column, row) in [("meadow.tmx", 81, 16), ("ruins.tmx", 19, 17)] {
        let mut console = start_at(level, column, row);
        for _ in 0..800 {
            console.step(Input::hold(Button::Down));
            assert!(!is_hurt(world(&console)));
        }
        until(&mut console, Input::default(), is_hurt);
    }
}

#[test]
fn a_fall_leads_back_to_the_last_lantern_with_the_coins_kept() {
    let mut console = start_at("meadow.tmx", 92, 15);
    until(&mut console, Input::hold(Button::Right), |world| world.hero.feet().x > 96 * TILE);
    let leap = Input::hold(Button::Left).and_hold(Button::A);
    until(&mut console, Input::hold(Button::Left), |world| world.hero.feet().x < 93 * TILE);
    until(&mut console, leap, |world| world.hero.feet().x < 91 * TILE + 4);
    until(&mut console, Input::default(), is_hurt);
    let coins = touched(&console, Kind::Coin);
    assert!(coins > 0);

    assert!(until(&mut console, Input::default(), |world| !is_hurt(world)) < 60);
    assert_eq!(hero(&console).feet(), Point::new(94 * TILE + TILE / 2, 15 * TILE));
    assert_eq!(touched(&console, Kind::Coin), coins);
    assert_eq!(console.game().score().coins as usize, coins);
}

#[test]
fn nothing_can_reach_a_hero_who_waits_at_a_lantern() {
    for level in ["meadow.tmx", "ruins.tmx", "peak.tmx"] {
        let survey = start_at(level, 0, 0);
        let lanterns = world(&survey).things().filter(|(thing, _)| thing.kind == Kind::Lantern);
        let places: Vec<Rect> = lanterns.map(|(lantern, _)| lantern.hitbox(0)).collect();
        assert!(!places.is_empty());
        for place in places {
            let mut console = start_at(level, place.x / TILE, place.bottom() / TILE);
            until(&mut console, Input::default(), |world| {
                assert!(!is_hurt(world) && world.hero.on_ground, "{level}: {place:?}");
                world.clock == 600
            });
        }
    }
}

#[test]
fn a_mushroom_throws_the_hero_seven_tiles_high() {
    let mut console = start_at("meadow.tmx", 68, 14);
    until(&mut console, Input::default(), |world| world.hero.feet().y < 9 * TILE);
}

#[test]
fn a_slab_holds_for_a_moment_and_grows_back() {
    let mut console = start_at("ruins.tmx", 28, 17);
    let held = until(&mut console, Input::default(), |world| !world.hero.on_ground);
    assert!((25..40).contains(&held), "it held for {held} ticks");

    let mut console = start_at("ruins.tmx", 28, 17);
    console.play(Script::new().input(Input::hold(Button::Left).and_hold(Button::A), 30).wait(60));
    assert_eq!(touched(&console, Kind::Slab), 1);
    console.play(Script::new().wait(70));
    assert_eq!((world(&console).phase, touched(&console, Kind::Slab)), (Phase::Playing, 0));
}

#[test]
fn a_raft_or_a_lift_carries_the_hero_there_and_back_without_slipping() {
    for (level, column, row, by) in [("meadow.tmx", 98, 15, (6, 0)), ("peak.tmx", 35, 33, (0, -6))]
    {
        let mut console = start_at(level, column, row);
        let from = hero(&console).feet();
        for to in [from + Point::from(by) * TILE, from] {
            until(&mut console, Input::default(), |world| {
                assert!(world.hero.on_ground);
                world.hero.feet() == to
            });
        }
    }
}

#[test]
fn a_lift_crushes_a_hero_who_waits_under_it() {
    let lift = r#"<object id="998" gid="305" x="104" y="200" width="24" height="24">
        <properties><property name="dy" type="int" value="3"/></properties></object></objectgroup>"#;
    let mut console =
        start(edited("meadow.tmx", |map| map.replace("</objectgroup>", lift)).unwrap());
    assert!((60..90).contains(&until(&mut console, Input::default(), is_hurt)));
}

#[test]
fn wild_numbers_in_a_map_do_no_harm() {
    for wild in ["-2000000000", "2000000000"] {
        let edit = |map: String| map.replace(r#"value="5""#, &format!(r#"value="{wild}""#));
        let console = start(edited("meadow.tmx", edit).unwrap());
        let mut hitboxes = world(&console).things().map(|(thing, _)| thing.hitbox(30_000));
        assert!(hitboxes.all(|hitbox| hitbox.x.abs() < 20_000));
    }
}

#[test]
fn a_mistake_in_a_map_is_named() {
    for (from, to, cause) in [("petals", "frogs", "weather"), ("\"music\"", "\"tune\"", "music")] {
        let error = edited("meadow.tmx", |map| map.replace(from, to)).err().unwrap().to_string();
        assert!(error.contains("meadow.tmx") && error.contains(cause), "{error}");
    }
}
