//! The custom classes of a Tiled project.
//!
//! A map holds only the members that differ from their defaults, and in JSON it holds them without
//! their types. The defaults and the types are in the project's file.

use std::collections::BTreeMap;

use crate::Result;
use crate::assets::Name;
use crate::assets::import::element::Element;
use crate::assets::import::maps::map_loader::MapLoader;

pub(in crate::assets) struct Classes {
    /// The project's file. Paths in default values are relative to it.
    pub file: Name,
    by_name: BTreeMap<String, Class>,
}

#[derive(PartialEq)]
pub(super) struct Class {
    /// The kinds of things that may have the class, such as `layer`. `None` allows all.
    uses: Option<Vec<String>>,
    pub members: BTreeMap<String, Member>,
}

#[derive(PartialEq)]
pub(super) struct Member {
    /// Its type, such as `int` or `class`, and the name of that class.
    pub kind: String,
    pub class: String,
    /// Its default value, as JSON.
    pub default: String,
}

impl Classes {
    /// The classes of the project that is nearest to a map, if the assets folder has one.
    pub fn for_map(map: &Name, loader: &mut MapLoader) -> Result<Option<Self>> {
        let mut chosen: Option<Self> = None;
        for file in loader.nearest(map, ".tiled-project") {
            let classes = loader.document(&file, |root, loader| Self::read(root, &file, loader))?;
            match &chosen {
                _ if classes.by_name.is_empty() => {}
                Some(first) if first.by_name != classes.by_name => bail!(
                    "{} and {file} have different classes; keep only one project in that folder",
                    first.file
                ),
                _ => chosen = Some(classes),
            }
        }
        Ok(chosen)
    }

    pub(super) fn get(&self, name: &str) -> Option<&Class> {
        self.by_name.get(name)
    }

    fn read(project: &Element, file: &Name, loader: &mut MapLoader) -> Result<Self> {
        let mut by_name = BTreeMap::new();
        for definition in project.objects("propertyTypes")? {
            let definition = definition?;
            if definition.kind() != "class" {
                continue;
            }
            loader.budget.spend_on_item(0)?;
            let mut members = BTreeMap::new();
            for member in definition.objects("members")? {
                let member = member?;
                loader.budget.spend_on_details(2)?;
                let (kind, class) = (member.string("type"), member.string("propertyType"));
                let default = member.raw("value").unwrap_or("null").to_owned();
                members.insert(member.string("name"), Member { kind, class, default });
            }
            let uses = definition.raw("useAs").map(|_| definition.list("useAs")).transpose()?;
            by_name.insert(definition.string("name"), Class { uses, members });
        }
        Ok(Self { file: file.clone(), by_name })
    }
}

impl Class {
    pub fn is_for(&self, owner: &str) -> bool {
        self.uses.as_ref().is_none_or(|uses| uses.iter().any(|kind| kind == owner))
    }
}
