//! Makes up a device for each entry of the database, on every platform, and plays it.

use std::collections::HashMap;

use super::database::Identity;
use super::mapping::{Mapping, Parts, Range};
use crate::Button;
use crate::host::session::latch::Latch;

const DATABASES: [&str; 3] = [
    include_str!(concat!(env!("OUT_DIR"), "/pads-linux.txt")),
    include_str!(concat!(env!("OUT_DIR"), "/pads-windows.txt")),
    include_str!(concat!(env!("OUT_DIR"), "/pads-macos.txt")),
];

/// Buttons have the codes from 0, axes from 1000, and hats from 2000.
fn parts() -> Parts {
    Parts {
        buttons: (0..200).collect(),
        axes: (1000..1032).map(|code| Range::new(code, 0, 255)).collect(),
        hats: (0..4)
            .map(|hat| [0, 1].map(|axis| Range::new(2000 + 2 * hat + axis, -1, 1)))
            .collect(),
    }
}

/// The part that a source names, and its values when it is pushed and when it is let go.
fn movement(source: &str) -> (u32, i32, i32) {
    let numbers: Vec<u32> =
        source.split(|it: char| !it.is_ascii_digit()).flat_map(str::parse).collect();
    match (source.replace(|it: char| it.is_ascii_digit(), "").as_str(), &numbers[..]) {
        ("b", &[button]) => (button, 1, 0),
        ("a", &[axis]) => (1000 + axis, 255, 0),
        ("a~", &[axis]) => (1000 + axis, 0, 255),
        ("+a", &[axis]) => (1000 + axis, 255, 128),
        ("-a", &[axis]) => (1000 + axis, 0, 127),
        ("h.", &[hat, side]) => (
            2000 + 2 * hat + u32::from(side == 1 || side == 4),
            if side == 2 || side == 4 { 1 } else { -1 },
            0,
        ),
        _ => panic!("{source} is a new kind of source"),
    }
}

fn fields(entry: &str) -> HashMap<&str, &str> {
    let fields = entry.split(',').skip(2).filter_map(|field| field.split_once(':'));
    let is_whole_axis = |name: &str| ["leftx", "lefty", "rightx", "righty"].contains(&name);
    fields
        .filter(|&(name, source)| {
            !source.is_empty() && (source.contains('a') || !is_whole_axis(name))
        })
        .collect()
}

/// The buttons that a game sees while one source is pushed, and after it is let go.
fn push(entry: &str, source: &str) -> [Vec<Button>; 2] {
    let (mut mapping, mut latch, (code, pushed, resting)) =
        (Mapping::new(entry, &parts()), Latch::new(), movement(source));
    [pushed, resting].map(|value| {
        mapping.set(code, value);
        latch.pad(0, Some(mapping.pad()));
        Button::ALL.into_iter().filter(|button| latch.is_down(button.for_player(0))).collect()
    })
}

#[test]
fn every_entry_with_a_dpad_gives_four_right_directions() {
    let names = ["dpup", "dpdown", "dpleft", "dpright"];
    for database in DATABASES {
        let entries = database
            .lines()
            .filter(|entry| names.iter().all(|name| fields(entry).contains_key(name)));
        let checked = entries.inspect(|entry| {
            for (name, button) in names.into_iter().zip(Button::ALL) {
                assert_eq!(
                    push(entry, fields(entry)[name]),
                    [vec![button], vec![]],
                    "{name} of {entry}"
                );
            }
        });
        let count = checked.count();
        println!("{count} of {} entries have a d-pad", database.lines().count());
        assert!(count > 100);
    }
}

#[test]
fn every_entry_gives_its_other_buttons_and_its_sticks() {
    use Button::*;
    let names = [
        ("a", A),
        ("b", B),
        ("x", X),
        ("y", Y),
        ("start", Start),
        ("back", Select),
        ("leftshoulder", L),
        ("rightshoulder", R),
        ("lefttrigger", LeftTrigger),
        ("righttrigger", RightTrigger),
        ("leftx", Right),
        ("lefty", Down),
        ("-leftx", Left),
        ("+lefty", Down),
    ];
    for entry in DATABASES.into_iter().flat_map(str::lines) {
        let fields = fields(entry);
        for (name, button) in names.into_iter().filter(|(name, _)| fields.contains_key(name)) {
            let [pushed, resting] = push(entry, fields[name]);
            assert!(pushed.contains(&button) && !resting.contains(&button), "{name} of {entry}");
        }
        if let Some((code, pushed, _)) = fields.get("righty").map(|source| movement(source)) {
            assert_eq!(
                Mapping::new(entry, &parts()).set(code, pushed).unwrap().sticks[1].y,
                1.0,
                "{entry}"
            );
        }
    }
}

#[test]
fn every_plain_entry_is_found_by_its_own_numbers() {
    for database in DATABASES {
        let plain = database.lines().filter(|it| {
            it.len() > 32 && [4, 12, 20, 28].iter().all(|&at| it.get(at..at + 4) == Some("0000"))
        });
        for entry in plain.filter(|entry| !entry.contains("crc:") && &entry[8..12] != "0000") {
            let [bus, vendor, product, version] = [0, 8, 16, 24]
                .map(|at| u16::from_str_radix(&entry[at..at + 4], 16).unwrap().swap_bytes());
            let found = Identity { bus, vendor, product, version, name: "Pad" }.entry_in(database);
            assert_eq!(found.map(|found| &found[..28]), Some(&entry[..28]));
        }
    }
}
