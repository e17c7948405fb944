//! Gives a Windows program its icon and version, and takes away its console.

use anyhow::{Context, Result};
use editpe::constants::IMAGE_SUBSYSTEM_WINDOWS_GUI;
use editpe::types::{FixedFileInfo, VersionU16, VersionU32};
use editpe::{Image, VersionInfo, VersionStringTable};
use ico::{IconDir, IconDirEntry, IconImage, ResourceType};

use super::Details;
use crate::icon::Icon;

const ICON_SIDES: [u32; 6] = [16, 32, 48, 64, 128, 256];

/// US English and UTF-16, which is where Explorer looks when no other language fits.
const LANGUAGE: VersionU16 = VersionU16 { major: 0x0409, minor: 0x04b0 };

pub fn finish(code: Vec<u8>, details: &Details, icon: &Icon) -> Result<Vec<u8>> {
    let mut program = Image::parse(code).context("the build is not a Windows program")?;
    let mut resources = program.resource_directory().cloned().unwrap_or_default();
    resources.set_main_icon(icon_file(icon)?)?;
    resources.set_version_info(&version_info(details))?;
    program.set_resource_directory(resources)?;
    program.set_subsystem(IMAGE_SUBSYSTEM_WINDOWS_GUI);
    Ok(program.data().to_vec())
}

fn icon_file(icon: &Icon) -> Result<Vec<u8>> {
    let (mut sizes, mut file) = (IconDir::new(ResourceType::Icon), Vec::new());
    for side in ICON_SIDES {
        let image = IconImage::from_rgba_data(side, side, icon.rgba(side));
        sizes.add_entry(IconDirEntry::encode(&image)?);
    }
    sizes.write(&mut file)?;
    Ok(file)
}

fn version_info(details: &Details) -> VersionInfo {
    let [major, minor, patch] = details.version_numbers().map(|it| it.min(u16::MAX.into()) as u32);
    let version = VersionU32 { major: (major << 16) | minor, minor: patch << 16 };
    let texts = [
        ("CompanyName", &details.authors),
        ("FileDescription", &details.title),
        ("FileVersion", &details.version),
        ("OriginalFilename", &format!("{}.exe", details.name)),
        ("ProductName", &details.title),
        ("ProductVersion", &details.version),
    ];
    let given = texts.into_iter().filter(|(_, text)| !text.is_empty());
    let VersionU16 { major: language, minor: encoding } = LANGUAGE;
    VersionInfo {
        info: FixedFileInfo {
            file_version: version,
            product_version: version,
            ..Default::default()
        },
        strings: vec![VersionStringTable {
            key: format!("{language:04x}{encoding:04x}"),
            strings: given.map(|(name, text)| (name.into(), text.clone())).collect(),
        }],
        vars: vec![LANGUAGE],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_version_and_any_title_are_read_back() {
        let bytes = version_info(&Details::example("R&D 蛇 🐍")).build();
        let VersionInfo { info, strings, .. } = VersionInfo::parse(&bytes).unwrap();
        assert_eq!({ info.file_version }, VersionU32 { major: 0x0001_0014, minor: 0x0003_0000 });
        assert_eq!(strings[0].strings["ProductName"], "R&D 蛇 🐍");
        assert_eq!(strings[0].strings["ProductVersion"], "1.20.3-beta.4");
    }
}
