//! Tiled's .world files, which place maps by a list or by patterns in the names of their files.

use regex_lite::Regex;

use crate::assets::import::element::Element;
use crate::assets::import::maps::map_loader::MapLoader;
use crate::assets::import::text::excerpt;
use crate::assets::{Name, Within};
use crate::{Map, Point, Result};

/// The most patterns in a world, and the most bytes in one.
const MAX_PATTERNS: usize = 256;

pub(in crate::assets) fn recognises(root: &Element) -> bool {
    // Worlds that people write themselves often have no type.
    let has_levels = root.raw("maps").or(root.raw("patterns")).is_some();
    !root.is_xml() && (root.kind() == "world" || has_levels && root.raw("orientation").is_none())
}

/// The first maps of a world. The sizes that it lists are ignored, as they go stale when a map is
/// resized.
pub(in crate::assets) fn read(
    world: &Element,
    file: &Name,
    most: usize,
    read_map: fn(&Element, &Name, &mut MapLoader) -> Result<Map>,
    loader: &mut MapLoader,
) -> Result<Vec<Map>> {
    let mut places = Vec::new();
    for (entry, number) in world.objects("maps")?.zip(1..) {
        loader.budget.spend_on_item(0)?;
        let place = |entry: Element| {
            let name = file.sibling(&entry.need::<String>("fileName")?)?;
            Result::<_>::Ok((name, Point::from(entry.vector("x", "y", 0.0)? + (0.5, 0.5))))
        };
        places.push(entry.and_then(place).within(format_args!("map {number}"))?);
    }
    for (pattern, number) in world.objects("patterns")?.zip(1..) {
        let Some(matches) = loader.readers().patterns.filter(|_| number <= MAX_PATTERNS) else {
            bail!("it must have at most {MAX_PATTERNS} patterns, each with a \"regexp\"");
        };
        // A map that is placed already stays where it is.
        let mut files = loader.nearest(file, "");
        files.retain(|name| name != file && places.iter().all(|(placed, _)| placed != name));
        files.sort();
        places.extend(matches(&pattern?, &files).within(format_args!("pattern {number}"))?);
    }
    if places.is_empty() {
        bail!("it lists no maps, and no file beside it fits a pattern");
    }
    let load = |(name, position): (Name, Point)| {
        let mut map = loader.document(&name, |root, loader| read_map(root, &name, loader))?;
        map.position = position;
        Ok(map)
    };
    places.into_iter().take(most).map(load).collect()
}

/// The files whose names fit a pattern, each with its position.
pub(in crate::assets) fn matches(pattern: &Element, files: &[Name]) -> Result<Vec<(Name, Point)>> {
    let text = pattern.string("regexp");
    if text.len() > MAX_PATTERNS {
        bail!("its \"regexp\" is over {MAX_PATTERNS} bytes long");
    }
    // Letter case does not matter in the name of any asset.
    let regex = Regex::new(&format!("(?i){text}")).within(excerpt(&text))?;
    if regex.captures_len() != 3 {
        bail!("{} must have two groups in brackets, for x and y", excerpt(&text));
    }
    let step = [pattern.or("multiplierX", 1)?, pattern.or("multiplierY", 1)?];
    let offset = Point::new(pattern.or("offsetX", 0)?, pattern.or("offsetY", 0)?);
    let mut found = Vec::new();
    // A loose pattern may also fit pictures of the maps.
    let is_map =
        |name: &&Name| ["tmx", "tmj", "json", "xml"].iter().any(|it| name.has_extension(it));
    for name in files.iter().filter(is_map) {
        let Some(groups) = name.as_str().rsplit('/').next().and_then(|last| regex.captures(last))
        else {
            continue;
        };
        let [x, y] = [0, 1].map(|axis| {
            let digits = groups.get(axis + 1).map_or("", |group| group.as_str());
            let place = digits.parse().ok().and_then(|place: i32| place.checked_mul(step[axis]));
            place
                .ok_or_else(|| format!("{} does not give a position", excerpt(digits)))
                .within(name)
        });
        found.push((name.clone(), offset + (x?, y?)));
    }
    Ok(found)
}
