//! Makes the folder that macOS takes for an application, and signs it where that can be done.

use std::fs;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use icns::{IconFamily, IconType, PixelFormat};
use plist::{Dictionary, Value};
use walkdir::WalkDir;

use super::{Details, NOTICES};
use crate::export::archive::Entry;
use crate::icon::Icon;
use crate::status;

const ICON_TYPES: [IconType; 6] = [
    IconType::RGBA32_16x16_2x,
    IconType::RGBA32_32x32_2x,
    IconType::RGBA32_128x128,
    IconType::RGBA32_256x256,
    IconType::RGBA32_512x512,
    IconType::RGBA32_512x512_2x,
];

/// The files of `TITLE.app`.
pub fn application(
    code: Vec<u8>,
    details: &Details,
    icon: &Icon,
    notices: String,
) -> Result<Vec<Entry>> {
    let contents = format!("{}.app/Contents", folder_name(details));
    Ok(vec![
        Entry::file(format!("{contents}/Info.plist"), property_list(details)?),
        Entry::program(format!("{contents}/MacOS/{}", details.name), code),
        Entry::file(format!("{contents}/Resources/icon.icns"), icon_file(icon)?),
        Entry::file(format!("{contents}/Resources/{NOTICES}"), notices),
    ])
}

/// The title, less what a path would take for something else.
fn folder_name(details: &Details) -> String {
    let safe: String = details.title.replace(['/', '\\', ':'], "-").chars().take(60).collect();
    let safe = safe.trim_matches([' ', '.']);
    if safe.is_empty() { details.name.clone() } else { safe.to_owned() }
}

fn property_list(details: &Details) -> Result<Vec<u8>> {
    let version = details.version_numbers().map(|number| number.to_string()).join(".");
    let texts = [
        ("CFBundleDisplayName", &*details.title),
        ("CFBundleExecutable", &details.name),
        ("CFBundleIconFile", "icon.icns"),
        ("CFBundleIdentifier", &details.identifier),
        ("CFBundleInfoDictionaryVersion", "6.0"),
        ("CFBundleName", &details.title),
        ("CFBundlePackageType", "APPL"),
        ("CFBundleShortVersionString", &version),
        ("CFBundleVersion", &version),
        ("LSApplicationCategoryType", "public.app-category.games"),
    ];
    let mut properties = Dictionary::from_iter(texts);
    // Without this, a dense display shows the picture blurred.
    properties.insert("NSHighResolutionCapable".into(), true.into());
    let mut file = Vec::new();
    Value::from(properties).to_writer_xml(&mut file)?;
    Ok(file)
}

fn icon_file(icon: &Icon) -> Result<Vec<u8>> {
    let (mut family, mut file) = (IconFamily::new(), Vec::new());
    for kind in ICON_TYPES {
        let side = kind.pixel_width();
        let image = icns::Image::from_data(PixelFormat::RGBA, side, side, icon.rgba(side))?;
        family.add_icon_with_type(&image, kind)?;
    }
    family.write(&mut file)?;
    Ok(file)
}

/// Signs an application ad hoc. Without a signature, macOS calls a downloaded one damaged.
pub fn sign(entries: Vec<Entry>) -> Result<Vec<Entry>> {
    if cfg!(target_os = "macos") {
        return sign_with(Command::new("codesign"), &entries);
    }
    status(
        "Warning",
        "only a Mac can sign the application; there, run: codesign --force --sign - *.app",
    );
    Ok(entries)
}

/// Writes the files out for a signer, and reads back what it leaves.
fn sign_with(mut codesign: Command, entries: &[Entry]) -> Result<Vec<Entry>> {
    let folder = tempfile::tempdir()?;
    for entry in entries {
        let file = folder.path().join(&entry.path);
        fs::create_dir_all(file.with_file_name(""))?;
        fs::write(file, &entry.content)?;
    }
    let application = fs::read_dir(&folder)?.next().context("there is no application")??.path();
    let outcome = codesign.args(["--force", "--sign", "-"]).arg(application).status();
    let outcome = outcome.context("cannot run codesign. Get it with: xcode-select --install")?;
    ensure!(outcome.success(), "codesign cannot sign the application");

    let mut signed = Vec::new();
    for found in WalkDir::new(&folder).sort_by_file_name() {
        let file = found?.into_path();
        if file.is_file() {
            let path = file.strip_prefix(&folder)?.to_string_lossy().into_owned();
            let is_program = path.contains(".app/Contents/MacOS/");
            signed.push(Entry { path, content: fs::read(file)?, is_program });
        }
    }
    Ok(signed)
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use super::*;

    fn example(title: &str) -> Vec<Entry> {
        application(b"code".into(), &Details::example(title), &Icon::default(), "MIT".into())
            .unwrap()
    }

    fn paths(entries: &[Entry]) -> Vec<(&str, bool)> {
        entries.iter().map(|entry| (&*entry.path, entry.is_program)).collect()
    }

    #[test]
    fn the_property_list_names_the_program_and_the_icon_that_lie_beside_it() {
        let entries = example("../R&D: </string>");
        let expected = [
            ("-R&D- <-string>.app/Contents/Info.plist", false),
            ("-R&D- <-string>.app/Contents/MacOS/hop", true),
            ("-R&D- <-string>.app/Contents/Resources/icon.icns", false),
            ("-R&D- <-string>.app/Contents/Resources/licences.txt", false),
        ];
        assert_eq!(paths(&entries), expected);
        assert_eq!([&entries[1].content[..], &entries[3].content], [&b"code"[..], b"MIT"]);

        let properties = Value::from_reader(Cursor::new(&entries[0].content)).unwrap();
        let properties = properties.as_dictionary().unwrap();
        for (key, text) in [
            ("CFBundleName", "../R&D: </string>"),
            ("CFBundleExecutable", "hop"),
            ("CFBundleIconFile", "icon.icns"),
            ("CFBundleIdentifier", "org.example.hop"),
            ("CFBundlePackageType", "APPL"),
            ("CFBundleVersion", "1.20.3"),
        ] {
            assert_eq!(properties[key].as_string(), Some(text));
        }
        assert_eq!(properties["NSHighResolutionCapable"].as_boolean(), Some(true));

        let family = IconFamily::read(&entries[2].content[..]).unwrap();
        assert_eq!(family.available_icons(), ICON_TYPES);
        let image = family.get_icon_with_type(IconType::RGBA32_128x128).unwrap();
        assert!(image.data() == Icon::default().rgba(128));
        assert_eq!(folder_name(&Details::example("..")), "hop");
    }

    #[test]
    #[cfg(unix)]
    fn what_the_signer_adds_and_changes_is_kept() {
        let signer = |script: &str| {
            let mut shell = Command::new("sh");
            shell.args(["-ec", script, "codesign"]);
            shell
        };
        let script = r#"[ "$1 $2 $3" = "--force --sign -" ]; cd "$4/Contents"
            echo ' signed' >>MacOS/hop; mkdir _CodeSignature; echo seal >_CodeSignature/CodeResources"#;
        let unsigned = [Entry::program("Bob's Hop.app/Contents/MacOS/hop", "code")];
        let signed = sign_with(signer(script), &unsigned).unwrap();
        let seal = "Bob's Hop.app/Contents/_CodeSignature/CodeResources";
        assert_eq!(paths(&signed), [(&*unsigned[0].path, true), (seal, false)]);
        assert_eq!(signed[0].content, b"code signed\n");
        assert!(sign_with(signer("false"), &unsigned).is_err());
    }
}
