//! Reads little-endian fields, RIFF chunks and compressed blocks, without trusting any length that
//! the file states.

use std::io::Read;
use std::iter;

use crate::Result;
use crate::assets::Within;

#[derive(Clone, Copy)]
pub(super) struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self(bytes)
    }

    pub fn rest(self) -> &'a [u8] {
        self.0
    }

    pub fn take(&mut self, length: usize) -> Result<&'a [u8]> {
        match self.0.split_off(..length) {
            Some(bytes) => Ok(bytes),
            None => bail!("it is damaged: it ends too soon"),
        }
    }

    pub fn skip(&mut self, length: usize) -> Result<&mut Self> {
        self.take(length)?;
        Ok(self)
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        Ok(self.take(N)?.as_chunks().0[0])
    }

    pub fn u8(&mut self) -> Result<u8> {
        self.array().map(u8::from_le_bytes)
    }

    pub fn u16(&mut self) -> Result<u16> {
        self.array().map(u16::from_le_bytes)
    }

    pub fn i16(&mut self) -> Result<i16> {
        self.array().map(i16::from_le_bytes)
    }

    pub fn u32(&mut self) -> Result<u32> {
        self.array().map(u32::from_le_bytes)
    }
}

pub(super) struct Chunk<'a> {
    pub id: [u8; 4],
    /// The stated length, which is more than the body's if the file ends first.
    pub length: u32,
    pub body: &'a [u8],
    /// The body and all that follows it.
    pub tail: &'a [u8],
}

/// The chunks of a RIFF file of the given form type. The length in the file's header is often
/// wrong, so it is ignored.
pub(super) fn riff_chunks<'a>(
    bytes: &'a [u8],
    form: &[u8; 4],
) -> Result<impl Iterator<Item = Chunk<'a>> + Clone + use<'a>> {
    let mut reader = Reader::new(bytes);
    if &reader.skip(8)?.array()? != form {
        bail!("it is a RIFF file, but not of the form {}", form.escape_ascii());
    }
    Ok(iter::from_fn(move || {
        let (id, length, tail) = (reader.array().ok()?, reader.u32().ok()?, reader.rest());
        let body = reader.take(tail.len().min(length as usize)).ok()?;
        // A zero pads a chunk of odd length, though some writers leave it out.
        if length % 2 == 1 && reader.rest().first() == Some(&0) {
            reader.skip(1).ok()?;
        }
        Some(Chunk { id, length, body, tail })
    }))
}

/// Decompresses a block of known length. Memory grows with the data that the block really holds,
/// and not with the stated length.
pub(super) fn decompress(decoder: &mut dyn Read, length: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    decoder.take(length as u64).read_to_end(&mut bytes).within("it is damaged")?;
    // Reading past the end makes the decoder verify its checksum.
    if bytes.len() < length || decoder.read(&mut [0]).within("it is damaged")? > 0 {
        bail!("it is damaged: a compressed block does not hold the {length} bytes that it should");
    }
    Ok(bytes)
}
