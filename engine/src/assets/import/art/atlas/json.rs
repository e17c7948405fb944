//! The JSON that Aseprite and TexturePacker write beside a sheet's picture.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{self, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use crate::assets::import::element::{parse, unquote};

/// The most frames, tags or pictures in a list.
pub(super) const MAX_ITEMS: usize = 1 << 16;

#[derive(Deserialize)]
pub(super) struct File {
    pub frames: Option<List<Frame>>,
    /// TexturePacker's form for Phaser, which can have several pictures.
    pub textures: Option<List<Texture>>,
    pub meta: Option<Meta>,
}

#[derive(Deserialize)]
pub(super) struct Texture {
    pub image: Option<String>,
    pub frames: List<Frame>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Meta {
    pub image: Option<String>,
    pub frame_tags: Option<List<FrameTag>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Frame {
    pub filename: Option<String>,
    /// Where it is in the picture. The size is what it was before any rotation.
    pub frame: Area,
    /// Whether it was turned clockwise by a quarter.
    pub rotated: Option<bool>,
    /// Where what is left after trimming lies in the original.
    pub sprite_source_size: Option<Trim>,
    pub source_size: Option<Size>,
    pub duration: Option<Whole>,
}

#[derive(Deserialize)]
pub(super) struct Area {
    pub x: Whole,
    pub y: Whole,
    pub w: Whole,
    pub h: Whole,
}

#[derive(Deserialize)]
pub(super) struct Trim {
    pub x: Whole,
    pub y: Whole,
    pub w: Option<Whole>,
    pub h: Option<Whole>,
}

#[derive(Deserialize)]
pub(super) struct Size {
    pub w: Whole,
    pub h: Whole,
}

#[derive(Deserialize)]
pub(super) struct FrameTag {
    pub name: String,
    pub from: Whole,
    pub to: Whole,
    pub direction: Option<String>,
    pub repeat: Option<Whole>,
}

/// A whole number, which may be written in quotes, as Aseprite writes a tag's `repeat`.
#[derive(Clone, Copy)]
pub(super) struct Whole(pub i32);

impl<'a> Deserialize<'a> for Whole {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        let text = unquote(<&RawValue>::deserialize(deserializer)?.get());
        parse(&text).map(Self).map_err(de::Error::custom)
    }
}

/// The items of an array, or those of an object with their keys, in the file's order.
pub(super) struct List<T>(pub Vec<(Option<String>, T)>);

impl<'a, T: Deserialize<'a>> Deserialize<'a> for List<T> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ListVisitor(PhantomData))
    }
}

struct ListVisitor<T>(PhantomData<T>);

impl<'a, T: Deserialize<'a>> Visitor<'a> for ListVisitor<T> {
    type Value = List<T>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an array or an object")
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut seq: A) -> Result<List<T>, A::Error> {
        collect(|| Ok(seq.next_element()?.map(|item| (None, item))))
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<List<T>, A::Error> {
        collect(|| Ok(map.next_entry()?.map(|(key, item)| (Some(key), item))))
    }
}

fn collect<T, E: de::Error>(
    mut next: impl FnMut() -> Result<Option<(Option<String>, T)>, E>,
) -> Result<List<T>, E> {
    let mut items = Vec::new();
    while let Some(item) = next()? {
        if items.len() == MAX_ITEMS {
            return Err(E::custom(format_args!("a list has over {MAX_ITEMS} items")));
        }
        items.push(item);
    }
    Ok(List(items))
}
