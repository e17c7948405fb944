use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{self, Command, Stdio};
use std::time::Duration;
use std::{env, fs, iter, thread};

use tempfile::tempdir;

use super::DiskStorage;
use super::folder::{SaveFolder, name};
use crate::host::session::saves::{Report, Request, Storage, Store};
use crate::{Rng, Save};

fn open(folder: &Path) -> (DiskStorage, Save) {
    DiskStorage::in_folder(SaveFolder(Some(folder.into())), None)
}

/// Writes a save, and returns the error if that begins to fail.
fn store(storage: &mut DiskStorage, save: &Save) -> Option<String> {
    storage.send(Request::Store(save.clone()));
    storage.flush();
    iter::from_fn(|| storage.receive(Duration::ZERO)).find_map(|report| match report {
        Report::Failure(error) => error.map(|error| error.to_string()),
        _ => None,
    })
}

/// A whole run of a game that sets one value.
fn set(folder: &Path, key: &str, value: u32) {
    let (mut storage, mut save) = open(folder);
    save.set(key, value);
    assert_eq!(store(&mut storage, &save), None);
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
    let released = ["a-af63fc4c860222ec", "nibbit-snake-a828bbf4a25698d4", "cbf29ce484222325"];
    assert_eq!(["A", "nibbit-snake", ""].map(name), released, "a new name would orphan every save");
}

#[test]
fn nothing_is_created_until_something_changes() {
    let root = tempdir().unwrap();
    let folder = root.path().join("nibbit/game");
    let (mut storage, _) = open(&folder);
    storage.send(Request::Check);
    storage.flush();
    SaveFolder(Some(folder)).probe().unwrap();
    assert_eq!(fs::read_dir(&root).unwrap().count(), 0);

    fs::write(root.path().join("file"), "").unwrap();
    assert!(SaveFolder(Some(root.path().join("file/game"))).probe().is_err());
}

#[test]
fn of_copies_that_save_at_once_one_has_the_main_file_and_none_loses_anything() {
    let folder = tempdir().unwrap();
    let copies = ["a", "b", "c"].map(|copy| (copy, open(folder.path())));
    thread::scope(|scope| {
        for (copy, (mut storage, mut save)) in copies {
            scope.spawn(move || {
                for index in 0..20 {
                    save.set(&format!("{copy}{index}"), index);
                    assert_eq!(store(&mut storage, &save), None);
                }
            });
        }
    });
    let mut owners = ["save", "other-1", "other-2"].map(|file| {
        let text = fs::read_to_string(folder.path().join(file).with_extension("json")).unwrap();
        let owners: String = Save::from_text(&text).unwrap().keys().map(|key| &key[..1]).collect();
        owners
    });
    owners.sort();
    assert_eq!(owners, ["a", "b", "c"].map(|copy| copy.repeat(20)));
}

#[test]
fn a_damaged_or_newer_file_is_never_touched_and_costs_nothing() {
    let huge = [Save::default().to_text().into_bytes(), vec![b' '; 48 << 20]].concat();
    for bytes in [b"", &b"{\"nibbit_sa"[..], b"\xff\xfe", b"{\"nibbit_save\": 3}", &huge] {
        let folder = tempdir().unwrap();
        let (folder, file) = (folder.path(), folder.path().join("save.json"));
        set(folder, "early", 1);
        fs::write(&file, bytes).unwrap();
        set(folder, "late", 2);
        assert!(fs::read(&file).unwrap() == bytes);
        assert!(open(folder).1.keys().eq(["early", "late"]));
    }
}

#[test]
fn a_disk_that_refuses_leaves_the_old_save_whole_until_it_relents() {
    let folder = tempdir().unwrap();
    let (folder, draft) = (folder.path(), folder.path().join(".nibbit-draft"));
    set(folder, "best", 1);
    let (mut storage, mut save) = open(folder);
    save.set("best", 2);
    fs::create_dir(&draft).unwrap();
    assert!(store(&mut storage, &save).is_some());
    assert_eq!(stored(folder).get("best"), Some(1));
    fs::remove_dir(&draft).unwrap();
    storage.flush();
    assert_eq!(stored(folder).get("best"), Some(2));

    save.set("huge", "x".repeat(16 << 20));
    assert_eq!(store(&mut storage, &save).unwrap(), "the save is over the limit of 16 MB");
    assert!(stored(folder).keys().eq(["best"]));
}

#[cfg(unix)]
#[test]
fn links_and_permissions_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use crate::host::session::saves::Slot;

    let root = tempdir().unwrap();
    let [folder, cloud] = ["game", "cloud"].map(|name| root.path().join(name));
    fs::create_dir(&folder).unwrap();
    symlink("../cloud/hop.json", folder.join("save.json")).unwrap();
    assert!(SaveFolder(Some(folder.clone())).read(Slot::Main(0)).is_err(), "the disk is away");

    fs::create_dir(&cloud).unwrap();
    set(&folder, "best", 1);
    fs::set_permissions(cloud.join("hop.json"), fs::Permissions::from_mode(0o600)).unwrap();
    set(&folder, "best", 2);
    assert!(folder.join("save.json").is_symlink() && stored(&folder).get("best") == Some(2));
    for file in ["save.json", "backup.json"] {
        assert_eq!(folder.join(file).metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }
    assert_eq!(fs::read_dir(cloud).unwrap().count(), 1);
}

#[test]
fn a_former_folder_is_read_only_while_the_new_one_is_unused() {
    let root = tempdir().unwrap();
    let [old, new] = ["old", "new"].map(|name| root.path().join(name));
    let open = || {
        DiskStorage::in_folder(SaveFolder(Some(new.clone())), Some(SaveFolder(Some(old.clone()))))
    };
    set(&old, "best", 9);
    let (mut storage, mut save) = open();
    save.set("muted", true);
    store(&mut storage, &save);
    assert!(open().1.keys().eq(["best", "muted"]) && stored(&old).keys().eq(["best"]));
    fs::remove_file(new.join("save.json")).unwrap();
    assert_eq!(open().1, Save::default());
}

#[test]
fn two_games_have_their_own_saves_and_a_panic_finishes_both() {
    if is_game() {
        let _storages = ["One", "Two"].map(|id| {
            let (mut storage, mut save) = DiskStorage::open(&id.into());
            for count in 0..1000 {
                save.set(id, count);
                storage.send(Request::Store(save.clone()));
            }
            // This change is made by the tick that panics.
            save.mirror = Some(storage.mirror());
            save.set(id, 1000);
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
        let (mut storage, mut save) = DiskStorage::open(&"Killed".into());
        let first: u32 = save.get("count").unwrap_or(0);
        for count in first + 1..first + 10_000 {
            save.set("count", count);
            save.set("filler", filler(count));
            store(&mut storage, &save);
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
        drafts += u32::from(folder.join(".nibbit-draft").exists());
    }
    println!("{drafts} of 200 kills came between opening the draft and renaming it");
    assert!(drafts > 0 && fs::read_dir(folder).unwrap().count() <= 4);
}
