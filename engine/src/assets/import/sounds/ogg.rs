//! The Ogg container: pages, and the packets that run across them.
//!
//! It works in place on the file's bytes. One pass over the page headers gives the length and the
//! places that a decoder can seek to, and a page's checksum is tested only when it is played.

use std::ops::Range;

use symphonia_core::checksum::Crc32;
use symphonia_core::io::Monitor;

const MARK: &[u8] = b"OggS";
const HEADER: usize = 27;
const CHECKSUM: Range<usize> = 22..26;
/// A segment of this length does not end its packet.
const FULL: u8 = 255;

#[derive(Clone, Copy)]
pub(super) struct Page<'a> {
    /// Where it starts in the file.
    pub offset: usize,
    bytes: &'a [u8],
}

impl<'a> Page<'a> {
    /// The page that starts exactly at `offset`, if the file holds all of it.
    pub fn at(file: &'a [u8], offset: usize) -> Option<Self> {
        let rest = file.get(offset..).filter(|rest| rest.starts_with(MARK))?;
        let lengths = rest.get(HEADER..HEADER + usize::from(*rest.get(HEADER - 1)?))?;
        Some(Self { offset, bytes: rest.get(..HEADER + lengths.len() + sum(lengths))? })
    }

    /// The first page from `offset` on. After damage, that is the next one with a right checksum.
    pub fn from(file: &'a [u8], offset: usize) -> Option<Self> {
        let mut starts = (offset..file.len()).filter(|&at| file[at..].starts_with(MARK)).take(64);
        let intact = |at| Self::at(file, at).filter(Self::is_intact);
        Self::at(file, offset).or_else(|| starts.find_map(intact))
    }

    pub fn end(&self) -> usize {
        self.offset + self.bytes.len()
    }

    pub fn begins_stream(&self) -> bool {
        self.bytes[5] & 2 != 0
    }

    pub fn ends_stream(&self) -> bool {
        self.bytes[5] & 4 != 0
    }

    /// The number of the stream that it belongs to. A file may hold a picture beside its sound.
    pub fn stream(&self) -> u32 {
        u32::from_le_bytes(self.bytes[14..].as_chunks().0[0])
    }

    /// The frames of sound up to the last packet that ends on it.
    pub fn granule(&self) -> i64 {
        i64::from_le_bytes(self.bytes[6..].as_chunks().0[0])
    }

    pub fn body(&self) -> &'a [u8] {
        &self.bytes[HEADER + self.segments().len()..]
    }

    /// The index of each segment that ends a packet.
    pub fn packet_ends(&self) -> impl Iterator<Item = usize> + use<'a> {
        self.segments().iter().enumerate().filter(|&(_, &it)| it < FULL).map(|(index, _)| index)
    }

    pub fn is_intact(&self) -> bool {
        let mut sum = Crc32::new(0);
        for part in [&self.bytes[..CHECKSUM.start], &[0; 4], &self.bytes[CHECKSUM.end..]] {
            sum.process_buf_bytes(part);
        }
        sum.crc().to_le_bytes() == self.bytes[CHECKSUM]
    }

    fn segments(&self) -> &'a [u8] {
        &self.bytes[HEADER..][..self.bytes[HEADER - 1].into()]
    }
}

fn sum(lengths: &[u8]) -> usize {
    lengths.iter().map(|&length| usize::from(length)).sum()
}

/// Where a packet starts: a page's offset, and a segment of that page or the one after its last.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) struct Place {
    pub page: usize,
    pub segment: usize,
}

/// Reads the packets of one stream in turn.
pub(super) struct Packets {
    pub stream: u32,
    pub next: Place,
    /// The offset of the last page whose checksum was right.
    checked: Option<usize>,
}

impl Packets {
    pub fn new(stream: u32, next: Place) -> Self {
        Self { stream, next, checked: None }
    }

    /// Puts the next packet in `packet`. It returns `None` at the end of the file, or at damage.
    pub fn read(&mut self, file: &[u8], packet: &mut Vec<u8>) -> Option<()> {
        packet.clear();
        loop {
            let page = Page::at(file, self.next.page)?;
            if self.checked != Some(page.offset) {
                self.checked = Some(page.is_intact().then_some(page.offset)?);
            }
            if page.stream() == self.stream {
                let (before, rest) = page.segments().split_at_checked(self.next.segment)?;
                let last = rest.iter().position(|&length| length < FULL);
                let taken = last.map_or(rest, |last| &rest[..=last]);
                packet.extend(&page.body()[sum(before)..][..sum(taken)]);
                self.next.segment += taken.len();
                if last.is_some() {
                    return Some(());
                }
            }
            self.next = Place { page: page.end(), segment: 0 };
        }
    }
}
