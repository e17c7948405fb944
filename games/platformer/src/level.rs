//! A level as it was saved from Tiled. README.md says what a map may hold.

use nibbit::prelude::*;
use nibbit::{Error, Result};

use crate::thing::{Kind, Thing};

/// Marks the tiles that hurt.
pub const SPIKES: TileFlags = TileFlags::custom(0);

/// What drifts across the screen.
#[derive(Clone, Copy)]
pub enum Weather {
    Clear,
    Petals,
    Embers,
    Snow,
}

pub struct Level {
    pub title: String,
    pub map: Map,
    pub palette: Palette,
    pub music: Sound,
    pub weather: Weather,
    /// Where the hero's feet begin.
    pub start: Point,
    pub things: Vec<Thing>,
}

impl Level {
    /// Loads a map with the palette in its scenery's folder.
    pub fn load(assets: &Assets, file: &str, scenery: &str) -> Result<Self> {
        let palette = assets.palette(&format!("{scenery}/palette.hex"))?;
        let mut map = assets.with_palette(palette).map(file)?;
        map.add_flags("ground", TileFlags::SOLID);
        map.add_flags("spikes", SPIKES);

        let mut things = Vec::new();
        for (class, kind) in Kind::CLASSES {
            things.extend(map.take_objects(class).iter().map(|object| Thing::new(kind, object)));
        }

        let fault = |cause: &str| Error::new(format_args!("{file}: {cause}"));
        let properties = map.properties();
        let music = properties.text("music").ok_or_else(|| fault("it has no `music` property"))?;
        Ok(Self {
            title: properties.text("title").unwrap_or(map.name()).to_owned(),
            music: assets.sound(music)?,
            weather: match properties.text("weather") {
                None => Weather::Clear,
                Some("petals") => Weather::Petals,
                Some("embers") => Weather::Embers,
                Some("snow") => Weather::Snow,
                Some(_) => return Err(fault("`weather` is not petals, embers or snow")),
            },
            start: map.object("start")?.position.into(),
            map,
            palette,
            things,
        })
    }

    pub fn coins(&self) -> usize {
        self.things.iter().filter(|thing| thing.kind == Kind::Coin).count()
    }
}
