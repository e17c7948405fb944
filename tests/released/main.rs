//! Files that released versions of nibbit wrote. They must open, whole, in every later version, so
//! they are never written again. The number in a name is the file's format.

mod game;

use std::collections::BTreeMap;

use nibbit::prelude::*;
use nibbit::{Replay, Save};
use serde::Deserialize;

#[derive(Debug, PartialEq, Deserialize)]
enum Item {
    Sword,
    Potion(u8),
    Map { seen: Vec<Point> },
}

#[derive(Debug, PartialEq, Deserialize)]
struct Hero {
    name: String,
    at: Vec2,
    pet: Option<u8>,
    items: Vec<Item>,
}

#[test]
fn a_save_of_format_1_opens_whole_and_stays_so_when_it_is_written_again() {
    let released = Save::from_text(include_str!("save-1.json")).unwrap();
    for save in [Save::from_text(&released.to_text()).unwrap(), released] {
        let items = vec![Item::Sword, Item::Potion(3), Item::Map { seen: vec![Point::new(1, -2)] }];
        let name = "Zoë \"$Z\" \\".into();
        assert_eq!(
            save.get("hero"),
            Some(Hero { name, at: Vec2::new(0.1, -2.0), pet: None, items })
        );
        assert_eq!(format!("{:?}", save.get::<[f32; 4]>("times")), "Some([inf, -inf, NaN, 1.5])");
        assert_eq!(save.get("stars"), Some(BTreeMap::from([(-1, true), (20, false)])));
        let prices = [("$1", "$NaN"), ("$$", "NaN")].map(|(key, value)| (key.into(), value.into()));
        assert_eq!(save.get("$prices"), Some(BTreeMap::<String, String>::from(prices)));
        assert_eq!((save.get("best"), save.get("huge")), (Some(900), Some(u128::MAX)));
        assert_eq!(
            (save.get("keys"), save.get("palette")),
            (Some([Key::Z, Key::Space]), Some(Palette::CGA))
        );
        assert!(save.keys().count() == 8 && save.to_text().contains(r#"{"best": "twelve"}"#));
    }
}

#[test]
fn a_replay_of_format_1_plays_with_equal_hashes() {
    let replay = Replay::from_bytes(include_bytes!("digest-1.replay")).unwrap();
    for replay in [Replay::from_bytes(&replay.to_bytes()).unwrap(), replay] {
        assert!(replay.play(game::config(), game::Digest::new).unwrap().tick() > 1500);
        let changed = replay.play(game::config(), |_| Ok(game::Digest { sum: 1 }));
        assert!(changed.is_err(), "the hashes are checked, and depend on the save");
    }
}

#[cfg(feature = "import")]
#[test]
fn a_replay_of_starhop_from_before_it_had_an_id_takes_the_same_coins() {
    let replay = Replay::from_bytes(include_bytes!("starhop-1.replay")).unwrap();
    let mut console = replay.start(platformer::config(), platformer::Platformer::new).unwrap();
    console.play(replay.inputs());
    assert_eq!(console.game().score(), platformer::Score { coins: 14, ticks: 509 });
}
