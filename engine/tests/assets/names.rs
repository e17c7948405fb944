//! A folder on disk and an embedded one accept the same names.

use std::fs;

use super::*;

#[test]
fn disk_and_embedded_folders_agree() {
    let dir = tempfile::tempdir().unwrap();
    fs::create_dir_all(dir.path().join("assets/Art")).unwrap();
    let names = ["Art/Héro.txt", "notes.txt", "notes.txt~", ".secret"];
    for name in names.into_iter().chain(["../outside.txt"]) {
        fs::write(dir.path().join("assets").join(name), name).unwrap();
    }
    let embedded = files([(names[0], &names[0]), (names[1], &names[1])]);
    let absolute = dir.path().join("outside.txt");

    for assets in [Assets::from_dir(dir.path().join("assets")), embedded] {
        for name in ["Art/Héro.txt", "art/HÉRO.TXT", "Art\\Héro.txt", "./x/..//Art/Héro.txt"] {
            assert_eq!(assets.text(name).unwrap(), "Art/Héro.txt");
        }
        for name in
            ["../outside.txt", "Art/../../outside.txt", "C:\\a.png", absolute.to_str().unwrap()]
        {
            assert_error(assets.bytes(name), &[name, "outside the assets folder"]);
        }
        for name in ["notes.txt~", ".secret", ".git/config", "Art/Thumbs.db", "a.BAK"] {
            assert_error(assets.bytes(name), &[name, "hidden files and backups"]);
        }
        for name in ["Art", "missing.png", "notes.txt/x"] {
            assert_error(assets.bytes(name), &[name, "no such file"]);
        }
        assert_error(assets.bytes(""), &["not the name of a file"]);
    }
}

#[test]
fn names_that_differ_only_in_case_need_their_own_spelling() {
    let assets = files([("a.txt", &"small"), ("A.txt", &"big")]);
    assert_eq!(assets.text("A.txt").unwrap(), "big");
    assert_error(assets.text("a.TXT"), &["a.TXT", "2 files"]);
}

#[test]
fn text_is_the_same_from_any_editor() {
    let assets = files([("a.txt", &"\u{feff}one\r\ntwo\r\n"), ("b.txt", b"caf\xe9")]);
    assert_eq!(assets.text("a.txt").unwrap(), "one\ntwo\n");
    assert_error(assets.text("b.txt"), &["b.txt", "UTF-8"]);
}

#[test]
fn a_game_without_a_folder_is_told_how_to_get_one() {
    assert_error(Assets::default().image("hero.png"), &["hero.png", "Config::assets"]);
}

#[test]
fn embedding_keeps_the_readers_that_the_folder_needs() {
    let assets = nibbit::embed!("tests/assets/files");
    assert_eq!(assets.map("zstd.tmx").unwrap().layers()[0].cells(), Rect::new(0, 0, 1, 1));
    assert_eq!(assets.image("dot.aseprite").unwrap(), art("8"));
    assert_error(assets.map("all.ldtk"), &["tileset \"Tiles\": tiles.png"]);
}

#[test]
fn the_macro_finds_a_folder_of_the_package() {
    assert_eq!(
        nibbit::assets!("tests/assets").bytes("names.rs").unwrap(),
        include_bytes!("names.rs")
    );
}

#[test]
fn accents_may_be_stored_and_asked_for_in_either_form() {
    let forms = ["Été/がん한.txt", "E\u{301}te\u{301}/か\u{3099}ん\u{1112}\u{1161}\u{11ab}.txt"];
    for stored in forms {
        let dir = tempfile::tempdir().unwrap();
        let path = dir.path().join(stored);
        fs::create_dir(path.parent().unwrap()).unwrap();
        fs::write(path, "found").unwrap();
        for assets in [Assets::from_dir(dir.path()), files([(stored, &"found")])] {
            for name in forms {
                assert_eq!(assets.text(name).unwrap(), "found");
                assert_eq!(assets.text(&name.to_uppercase()).unwrap(), "found");
            }
            assert_error(assets.text("Ete/がん한.txt"), &["no such file"]);
        }
    }
    let embedded = nibbit::embed!("tests/assets/accents");
    for name in ["café.txt", "cafe\u{301}.txt"] {
        assert_eq!(embedded.text(name).unwrap(), "coffee\n");
    }
}
