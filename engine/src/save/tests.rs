use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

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
    assert!(save.to_text().contains(r#"{"Splits":[[0.5,"-Infinity"],"NaN"]}"#));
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
    let snapshot = save.clone();
    let used = allocation_counter::measure(|| {
        save.set("hero", &hero);
        save.set("best", save.get::<u8>("best"));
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
        (r#"{"nibbit_save": 2, "other": []}"#, "in format 2"),
        (r#"{"values": {}}"#, "no \"nibbit_save\""),
        (r#"{"nibbit_save": 1, "values": 3}"#, "expected an object"),
        (r#"{"nibbit_save": 1, "values": {}, "best": 3}"#, "\"best\" is outside"),
        (r#"{"nibbit_save": 1, "values": {"a": 1, "a": 2}}"#, "\"a\" is there twice"),
        (&"[".repeat(100_000), "damaged"),
    ] {
        assert!(Save::from_text(text).unwrap_err().to_string().contains(wanted), "{wanted}");
    }
}

#[test]
#[should_panic(expected = "the value for \"map\" cannot be saved")]
fn a_value_that_cannot_be_stored_is_not_ignored() {
    Save::default().set("map", BTreeMap::from([((1, 2), 3)]));
}
