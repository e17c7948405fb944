use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{self, Command, Stdio};
use std::time::Duration;
use std::{env, fs, thread};

use tempfile::tempdir;

use super::folder::{Folder, name};
use super::{Storage, flush};
use crate::{Rng, Save};

fn open(folder: &Path) -> (Storage, Save) {
    Storage::in_folder(Folder(Some(folder.into())))
}

/// A whole run of a game that sets one value.
fn set(folder: &Path, key: &str, value: u32) {
    let (mut storage, mut save) = open(folder);
    save.set(key, value);
    storage.sync(&save);
}

fn stored(folder: &Path) -> Save {
    Save::from_text(&fs::read_to_string(folder.join("save.json")).unwrap()).unwrap()
}

/// Runs the current test again, as a game whose saves are under `root`.
fn game(root: &Path) -> Command {
    let mut command = Command::new(env::current_exe().unwrap());
    command.args(["--exact", thread::current().name().unwrap(), "--nocapture"]);
    command.env("NIBBIT_DATA_DIR", root).env("NIBBIT_TEST_GAME", "1");
    command
}

fn is_game() -> bool {
    env::var_os("NIBBIT_TEST_GAME").is_some()
}

#[test]
fn any_id_is_a_safe_folder_of_its_own() {
    let long = "x".repeat(5000);
    let ids =
        ["", ".", "..", "../a", "/a", "a", "A", "a.", "con", "C:\\a", "a\0", "蛇", "龍", &long];
    let mut names = ids.map(name).to_vec();
    for name in &names {
        let plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-';
        assert!((16..=56).contains(&name.len()) && name.chars().all(plain), "{name}");
    }
    names.sort();
    names.dedup();
    assert_eq!(names.len(), ids.len());
    assert_eq!(name("A"), "a-af63fc4c860222ec", "a new name would orphan every save");
}

#[test]
fn nothing_is_written_until_something_changes() {
    let root = tempdir().unwrap();
    let folder = root.path().join("game");
    let (mut storage, save) = open(&folder);
    storage.sync(&save);
    drop(storage);
    assert!(!folder.exists());

    set(&folder, "best", 12);
    let (mut storage, mut save) = open(&folder);
    fs::remove_dir_all(&folder).unwrap();
    save.set("best", 12);
    storage.sync(&save);
    let used = allocation_counter::measure(|| storage.sync(&save));
    drop(storage);
    assert!(!folder.exists() && used.count_total == 0);
}

#[test]
fn two_copies_keep_each_others_keys() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    set(folder, "old", 1);
    set(folder, "shared", 1);
    let copies = [("a", open(folder)), ("b", open(folder))];
    thread::scope(|scope| {
        for (copy, (mut storage, mut save)) in copies {
            scope.spawn(move || {
                if copy == "a" {
                    save.remove("old")
                } else {
                    save.set("shared", 2)
                }
                for index in 0..20 {
                    save.set(&format!("{copy}{index}"), index);
                    storage.sync(&save);
                    flush(&storage.jobs);
                }
            });
        }
    });
    let save = stored(folder);
    assert_eq!((save.keys().count(), save.get("shared")), (41, Some(2)));
}

#[test]
fn skipped_changes_are_never_written() {
    let folder = tempdir().unwrap();
    let (mut storage, mut save) = open(folder.path());
    let start = save.clone();
    save.set("best", 9);
    storage.sync(&save);
    save = start;
    storage.skip(&save);
    save.set("name", "Ada");
    storage.sync(&save);
    drop(storage);
    assert!(stored(folder.path()).keys().eq(["best", "name"]));
}

#[test]
fn a_damaged_or_newer_file_is_never_touched() {
    let huge = [Save::default().to_text().into_bytes(), vec![b' '; 16 << 20]].concat();
    for bytes in [b"", &b"{\"nibbit_sa"[..], b"\xff\xfe", b"{\"nibbit_save\": 2}", &huge] {
        let folder = tempdir().unwrap();
        let (folder, file) = (folder.path(), folder.path().join("save.json"));
        // This copy is already running when the damage is done.
        let (mut storage, mut save) = open(folder);
        fs::write(&file, bytes).unwrap();
        save.set("early", 1);
        storage.sync(&save);
        drop(storage);
        set(folder, "late", 2);
        assert!(fs::read(&file).unwrap() == bytes);
        fs::remove_file(file).unwrap();
        assert!(open(folder).1.keys().eq(["early", "late"]));
    }
}

#[test]
fn a_disk_that_refuses_leaves_the_old_save_whole_until_it_relents() {
    let folder = tempdir().unwrap();
    let (folder, draft) = (folder.path(), folder.path().join("draft"));
    set(folder, "best", 1);
    let (mut storage, mut save) = open(folder);
    save.set("best", 2);
    fs::create_dir(&draft).unwrap();
    storage.sync(&save);
    flush(&storage.jobs);
    assert_eq!(stored(folder).get("best"), Some(1));
    fs::remove_dir(&draft).unwrap();
    drop(storage);
    assert_eq!(stored(folder).get("best"), Some(2));

    let (mut storage, mut save) = open(folder);
    save.set("huge", "x".repeat(16 << 20));
    storage.sync(&save);
    drop(storage);
    assert!(stored(folder).keys().eq(["best"]));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_leaves_the_old_save_whole() {
    let root = tempdir().unwrap();
    set(root.path(), "best", 1);
    let folder = Folder(Some(root.path().into()));
    let (mut ledger, mut save) = super::Ledger::load(&folder);
    // Every write to this device fails as a full disk's does.
    std::os::unix::fs::symlink("/dev/full", root.path().join("draft")).unwrap();
    save.set("best", 2);
    assert!(ledger.store(&folder, &save).unwrap_err().to_string().contains("No space"));
    assert_eq!(stored(root.path()).get("best"), Some(1));
    ledger.store(&folder, &save).unwrap();
    assert_eq!(stored(root.path()).get("best"), Some(2));
}

#[test]
fn two_games_have_their_own_saves_and_a_panic_finishes_both() {
    if is_game() {
        let _storages = ["One", "Two"].map(|id| {
            let (mut storage, mut save) = Storage::open(id);
            for count in 0..=1000 {
                save.set(id, count);
                storage.sync(&save);
            }
            storage
        });
        // As with `panic = "abort"`, nothing is dropped.
        let _ = std::panic::catch_unwind(|| panic!("on purpose"));
        process::exit(7);
    }
    let root = tempdir().unwrap();
    assert_eq!(game(root.path()).output().unwrap().status.code(), Some(7));
    for id in ["One", "Two"] {
        let save = stored(&root.path().join(name(id)));
        assert!(save.keys().eq([id]) && save.get(id) == Some(1000));
    }
}

#[test]
fn a_save_is_valid_after_each_of_200_kills_during_writes() {
    let filler = |count: u32| count.to_string().repeat(20_000);
    if is_game() {
        let (mut storage, mut save) = Storage::open("Killed");
        let first: u32 = save.get("count").unwrap_or(0);
        for count in first + 1..first + 10_000 {
            save.set("count", count);
            save.set("filler", filler(count));
            storage.sync(&save);
            flush(&storage.jobs);
            println!("stored {count}");
        }
        return;
    }
    let (root, mut rng, mut drafts) = (tempdir().unwrap(), Rng::new(3), 0);
    let folder = root.path().join(name("Killed"));
    for _ in 0..200 {
        let mut child = game(root.path()).stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
        let promised = lines.find_map(|line| line.split_once("stored ")?.1.parse().ok()).unwrap();
        thread::sleep(Duration::from_micros(rng.range(0..5000)));
        child.kill().unwrap();
        child.wait().unwrap();
        let save = stored(&folder);
        let count: u32 = save.get("count").unwrap();
        assert!(count >= promised && save.get("filler") == Some(filler(count)));
        drafts += u32::from(folder.join("draft").exists());
    }
    println!("{drafts} of 200 kills came between opening the draft and renaming it");
    assert!(drafts > 0 && fs::read_dir(folder).unwrap().count() <= 3);
}
