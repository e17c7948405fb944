use std::collections::BTreeMap;
use std::fmt::Debug;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{MAX_BYTES, kept};
use crate::{Colour, Palette, Point, Rect, Rng, Save, Vec2};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Hero {
    name: String,
    at: (f32, f32),
    pet: Option<u8>,
}

fn reloaded(save: &Save) -> Save {
    Save::from_text(&save.to_text()).unwrap()
}

#[test]
fn the_text_is_readable_and_versioned() {
    let mut save = Save::default();
    let hero = Hero { name: "Zoë \"Z\"\n".into(), at: (0.1, -2.0), pet: None };
    save.set("hero", &hero);
    save.set("best", u128::MAX);
    let wanted = r#"{
  "nibbit_save": 1,
  "values": {
    "best": 340282366920938463463374607431768211455,
    "hero": {"name":"Zoë \"Z\"\n","at":[0.1,-2.0],"pet":null}
  }
}
"#;
    assert_eq!(save.to_text(), wanted);
    let edited = Save::from_text(&format!("\u{feff}{}", wanted.replace('\n', "\r\n"))).unwrap();
    assert_eq!((edited.get("hero"), edited.get("best")), (Some(hero), Some(u128::MAX)));
    save.remove("hero");
    assert!(save.keys().eq(["best"]) && reloaded(&Save::default()).keys().next().is_none());
}

#[test]
fn any_key_and_any_finite_number_comes_back_exactly() {
    let (mut rng, mut save, mut wanted) = (Rng::new(2), Save::default(), BTreeMap::new());
    for _ in 0..2000 {
        let key: String = (0..3).filter_map(|_| char::from_u32(rng.range(0..0x90))).collect();
        let value =
            (f64::from_bits(rng.bits()), f32::from_bits(rng.bits() as u32), rng.bits() as i64);
        if value.0.is_finite() && value.1.is_finite() {
            save.set(&key, value);
            wanted.insert(key, value);
        }
    }
    let loaded = reloaded(&save);
    assert_eq!(loaded, save);
    assert!(wanted.into_iter().all(|(key, value)| loaded.get(&key) == Some(value)));
}

#[test]
fn infinity_and_nan_come_back_from_inside_any_value() {
    #[derive(Debug, Serialize, Deserialize)]
    enum Record {
        Unset,
        Time(f32),
        Splits(Vec<f64>, Option<f32>),
        Ghost { at: Vec2, laps: BTreeMap<u8, [f32; 1]> },
    }
    let records = vec![
        Record::Unset,
        Record::Time(f32::INFINITY),
        Record::Splits(vec![0.5, f64::NEG_INFINITY], Some(f32::NAN)),
        Record::Ghost { at: Vec2::new(f32::NAN, -0.0), laps: [(1, [f32::INFINITY])].into() },
    ];
    let mut save = Save::default();
    save.set("records", &records);
    save.set("text", ["Infinity", "12"]);
    let loaded = reloaded(&save);
    assert_eq!(
        format!("{:?}", loaded.get::<Vec<Record>>("records").unwrap()),
        format!("{records:?}")
    );
    assert!(save.to_text().contains(r#"{"Splits":[[0.5,"$-inf"],"$NaN"]}"#));
    assert_eq!(loaded.get("text"), Some(["Infinity", "12"].map(String::from)));
    assert_eq!(loaded.get::<[f32; 2]>("text"), None);
}

#[test]
fn the_engine_s_own_values_can_be_saved() {
    let mut save = Save::default();
    let value = (Point::new(1, -2), Rect::SCREEN, Colour::PEACH, Palette::CGA);
    save.set("all", value);
    save.set("slot", 16);
    assert_eq!((reloaded(&save).get("all"), save.get::<Colour>("slot")), (Some(value), None));
}

#[test]
fn a_value_of_another_type_is_kept_when_it_is_replaced() {
    let mut save = Save::default();
    save.set("best", "twelve");
    let mut save = reloaded(&save);
    assert!(save.try_get::<u32>("best").unwrap_err().to_string().contains("\"twelve\""));
    assert_eq!(save.get::<u32>("best"), None);
    save.set("best", 1);
    save.set("best", 2);
    assert_eq!(save.get("best"), Some(2));
    assert!(reloaded(&save).to_text().contains("\"kept\": [\n    {\"best\": \"twelve\"}\n"));
}

#[test]
fn a_value_with_a_field_that_was_renamed_is_kept_too() {
    #[derive(Default, Serialize, Deserialize)]
    #[serde(default)]
    struct Settings {
        player: String,
    }
    let mut save = Save::default();
    save.set("settings", BTreeMap::from([("name", "Ada")]));
    let mut save = reloaded(&save);
    save.set("settings", save.get::<Settings>("settings").unwrap());
    assert!(save.to_text().contains("\"kept\": [\n    {\"settings\": {\"name\":\"Ada\"}}\n"));
}

#[test]
fn a_snapshot_is_a_copy() {
    let mut save = Save::default();
    save.set("best", 1);
    let snapshot = save.clone();
    save.set("best", 2);
    assert_eq!((snapshot.get("best"), save.get("best")), (Some(1), Some(2)));
}

#[test]
fn an_unchanged_value_allocates_nothing() {
    let mut save = Save::default();
    let hero = Hero { name: "Ada".into(), at: (0.1, 2.0), pet: Some(3) };
    save.set("hero", &hero);
    save.set("best", 12);
    let grid = BTreeMap::from([(Point::new(1, 2), f32::NAN)]);
    save.set("grid", &grid);
    let snapshot = save.clone();
    let used = allocation_counter::measure(|| {
        save.set("hero", &hero);
        save.set("best", save.get::<u8>("best"));
        save.set("grid", &grid);
        save.remove("nothing");
        assert_eq!(save.clone(), snapshot);
    });
    assert_eq!(used.count_total, 0);
}

#[test]
fn damaged_and_newer_texts_are_errors() {
    let mut save = Save::default();
    save.set("best", [1, 2]);
    let text = save.to_text();
    assert!((0..text.len() - 1).all(|len| Save::from_text(&text[..len]).is_err()));
    for (text, wanted) in [
        (r#"{"nibbit_save": 3, "other": []}"#, "in format 3"),
        (r#"{"values": {}}"#, "no \"nibbit_save\""),
        (r#"{"nibbit_save": 1, "values": 3}"#, "expected an object"),
        (r#"{"nibbit_save": 1, "values": {}, "best": 3}"#, "\"best\" is outside"),
        (r#"{"nibbit_save": 1, "values": {"a": 1, "a": 2}}"#, "\"a\" is there twice"),
        (&"[".repeat(100_000), "damaged"),
    ] {
        assert!(Save::from_text(text).unwrap_err().to_string().contains(wanted), "{wanted}");
    }
}

/// Checks that a value comes back from the stored text, by itself and from each place where serde
/// reads it without knowing its type.
#[track_caller]
fn comes_back<T: Serialize + DeserializeOwned + Debug + Clone>(value: T) {
    #[derive(Debug, Serialize, Deserialize)]
    #[serde(tag = "kind")]
    enum Tagged<T> {
        Only { value: T },
    }
    #[derive(Debug, Serialize, Deserialize)]
    #[serde(untagged)]
    enum Untagged<T> {
        Only(T, u8),
    }
    #[derive(Debug, Serialize, Deserialize)]
    struct Flat<T> {
        #[serde(flatten)]
        rest: BTreeMap<i8, T>,
        level: u8,
    }
    let copy = || value.clone();
    let flat = Flat { rest: [(-1, copy())].into(), level: 2 };
    let all = (copy(), Tagged::Only { value: copy() }, Untagged::Only(copy(), 1), flat);
    let mut save = Save::default();
    save.set("all", &all);
    let back = reloaded(&save).try_get::<(T, Tagged<T>, Untagged<T>, Flat<T>)>("all");
    assert_eq!(format!("{:?}", back.unwrap().unwrap()), format!("{all:?}"), "{}", save.to_text());
}

#[test]
fn values_that_json_lacks_come_back() {
    #[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
    enum Item {
        Sword,
        Potion(u8),
        Key { door: Point },
    }
    #[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
    struct Id(u32);
    fn keys<K: Ord, const N: usize>(keys: [K; N]) -> BTreeMap<K, usize> {
        keys.into_iter().zip(0..).collect()
    }
    comes_back([f32::NAN, f32::INFINITY, f32::NEG_INFINITY, -0.0, 1.0]);
    comes_back([None, Some(None), Some(Some(None)), Some(Some(Some(()))), Some(Some(Some(())))]);
    comes_back([Some(Some(1.5)), Some(Some(f64::NAN))]);
    comes_back(["$", "$$", "$NaN", "NaN", "$Some", "$null", "a\"$", "$\n", "12"].map(String::from));
    comes_back(['$', '"']);
    comes_back((keys([-1, 20]), keys([true]), keys([Id(7)]), keys(['$', '1'])));
    comes_back(keys(["1", "$1", "true", "[1]", ""].map(String::from)));
    comes_back((keys([Point::new(1, -2)]), keys([(1, "$\"".to_owned())]), keys([vec![keys([1])]])));
    comes_back(keys([Item::Sword, Item::Potion(3), Item::Key { door: Point::ZERO }]));
    comes_back((
        keys([None, Some(None), Some(Some(1))]),
        keys([Some(Item::Potion(1))]),
        keys([()]),
    ));
}

#[test]
fn a_value_is_read_as_plain_json_too() {
    let mut save = Save::default();
    save.set("stars", BTreeMap::from([(1, "$5")]));
    assert_eq!(save.get("stars"), Some(serde_json::json!({"1": "$5"})));
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
enum Chain {
    End,
    Link { next: Box<Chain> },
}

fn chain(links: usize) -> Chain {
    (0..links).fold(Chain::End, |next, _| Chain::Link { next: Box::new(next) })
}

#[test]
fn a_value_as_deep_as_the_limit_comes_back_and_a_deeper_text_is_an_error() {
    let mut save = Save::default();
    save.set("chain", chain(150));
    assert_eq!(reloaded(&save).get("chain"), Some(chain(150)));

    let deep = "[".repeat(20_000) + &"]".repeat(20_000);
    let save = Save::from_text(&format!(r#"{{"nibbit_save": 1, "values": {{"a": {deep}}}}}"#));
    assert!(save.unwrap().try_get::<serde_json::Value>("a").is_err());
}

#[test]
#[should_panic(expected = "the value for \"chain\" cannot be saved: it is nested over 300 deep")]
fn a_value_that_could_not_come_back_is_refused_at_once() {
    Save::default().set("chain", chain(151));
}

#[test]
fn kept_leaves_out_what_this_run_wrote_or_read_whole_and_is_bounded() {
    #[derive(Deserialize)]
    struct Summary {}
    let slot = |round: u32| BTreeMap::from([("gold".to_owned(), round)]);
    let kept =
        |save: &Save| save.contents.kept.iter().map(|it| it.1.to_string()).collect::<Vec<_>>();
    let mut save = Save::default();
    for run in 0..10 {
        for round in 0..100 {
            save.get::<Summary>("slot");
            save.set("slot", slot(run * 100 + round));
        }
        assert_eq!(kept(&save).len() as u32, run.min(4));
        save = reloaded(&save);
    }
    let expected = [99, 699, 799, 899].map(|gold| format!("{{\"gold\":{gold}}}"));
    assert_eq!(kept(&save), expected);

    save.get::<BTreeMap<String, u32>>("slot");
    save.get::<Summary>("slot");
    save.set("slot", slot(0));
    assert_eq!(kept(&save), expected);
}

#[test]
fn the_oldest_kept_values_give_way_at_the_limit() {
    let big: Arc<str> = "1".repeat(MAX_BYTES / 3).into();
    let mut list = Vec::new();
    kept::extend(&mut list, ["a", "b", "c", "d"].map(|key| (key.into(), big.clone())));
    assert!(list.iter().map(|(key, _)| &**key).eq(["c", "d"]));
}
