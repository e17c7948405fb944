//! The binary form of BMFont, version 3: a header, and then blocks that each have a kind and a length.

use super::{Entry, List};
use crate::assets::import::binary::Reader;
use crate::{Point, Rect, Result};

const IS_UNICODE: u8 = 0x40;

/// Writers disagree on which end of a byte its flags start at.
const IS_UNICODE_REVERSED: u8 = 0x02;
const IS_PACKED: u8 = 0x81;

pub(super) fn read(bytes: &[u8]) -> Result<List> {
    let (mut file, mut list) = (Reader::new(bytes), List::default());
    let version = file.skip(3)?.u8()?;
    if version != 3 {
        bail!("version {version} of binary BMFont is not supported; export it again as text");
    }
    while !file.rest().is_empty() {
        let (kind, length) = (file.u8()?, file.u32()?);
        let mut block = Reader::new(file.take(length as usize)?);
        match kind {
            1 => {
                list.size = block.i16()?.into();
                let (flags, charset) = (block.u8()?, block.u8()?);
                let is_legacy = flags & (IS_UNICODE | IS_UNICODE_REVERSED) == 0 && charset > 2;
                list.charset = is_legacy.then(|| format!("number {charset}"));
            }
            2 => {
                list.line_height = block.u16()?.into();
                list.is_packed = block.skip(8)?.u8()? & IS_PACKED != 0;
            }
            3 => {
                let names = block.rest().split(|&byte| byte == 0).filter(|name| !name.is_empty());
                list.pages =
                    (0..256).zip(names.map(|name| String::from_utf8_lossy(name).into())).collect();
            }
            4 => {
                while !block.rest().is_empty() {
                    list.add(entry(&mut block)?)?;
                }
            }
            5 => {
                while !block.rest().is_empty() {
                    list.kern(block.u32()? as i32, block.u32()? as i32, block.i16()?.into())?;
                }
            }
            _ => bail!("it is damaged: it has a block of kind {kind}"),
        }
    }
    Ok(list)
}

fn entry(block: &mut Reader) -> Result<Entry> {
    let code = block.u32()? as i32;
    let mut next = || block.i16().map(i32::from);
    let rect = Rect::new(next()?, next()?, next()?, next()?);
    let (offset, advance) = (Point::new(next()?, next()?), next()?);
    Ok(Entry {
        code,
        rect,
        offset,
        advance,
        page: block.u8()?.into(),
        channels: block.u8()?.into(),
    })
}
