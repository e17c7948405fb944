//! The replay file: a signature and a version, then a stream of bytes in checked blocks.
//!
//! The stream is one line of JSON that holds the start, and then the tape. A block is a length,
//! that many bytes and a running checksum, so a file can grow by whole blocks and is valid after each.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crc32fast::Hasher;
use serde::{Deserialize, Serialize};

use super::tape::Tape;
use super::{Replay, Start};
use crate::{Error, Result, Save};

const SIGNATURE: &[u8] = b"nibbit replay\n";

/// Format 2 only adds operations to the tape and `online` to the header, so one reader serves both.
const VERSION: u8 = 2;

/// The longest file that is read. Constant motion of the mouse fills it in about 80 hours.
const MAX_BYTES: usize = 64 << 20;

/// A [`Start`], as it is stored.
#[derive(Serialize, Deserialize)]
struct Header {
    id: String,
    fps: u32,
    seed: u64,
    /// The text of a save file.
    save: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    online: Option<u8>,
}

/// Turns a growing replay into the bytes to append to its file.
#[derive(Default)]
pub(crate) struct Encoder {
    checksum: Hasher,
    /// How much of the tape has been written, once the start has been.
    written: Option<usize>,
}

impl Encoder {
    /// Adds what is new to `out`. If the replay is to grow further, it must end in a picture hash.
    pub fn encode(&mut self, replay: &Replay, out: &mut Vec<u8>) {
        if self.written.is_none() {
            out.extend(SIGNATURE);
            out.push(VERSION);
            let Start { id, fps, seed, save, online } = replay.start.clone();
            let header = Header { id, fps, seed, save: save.to_text(), online };
            let line = serde_json::to_string(&header).expect("the header is plain data");
            self.blocks((line + "\n").as_bytes(), out);
        }
        let tape = replay.tape.bytes();
        self.blocks(&tape[self.written.unwrap_or(0)..], out);
        self.written = Some(tape.len());
    }

    fn blocks(&mut self, stream: &[u8], out: &mut Vec<u8>) {
        for block in stream.chunks(u8::MAX.into()) {
            out.push(block.len() as u8);
            out.extend(block);
            out.extend(checksum(&mut self.checksum, block));
        }
    }
}

fn checksum(hasher: &mut Hasher, block: &[u8]) -> [u8; 2] {
    hasher.update(&[block.len() as u8]);
    hasher.update(block);
    (hasher.clone().finalize() as u16).to_le_bytes()
}

pub(super) fn decode(file: &[u8]) -> Result<Replay> {
    let damaged = |cause: &str| Error::new(format_args!("the replay is damaged: {cause}"));
    let mut rest = match file.strip_prefix(SIGNATURE) {
        None => return Err(Error::new("it is not a nibbit replay")),
        Some(_) if file.len() > MAX_BYTES => return Err(Error::new("the replay is over 64 MB")),
        Some([]) => &[],
        Some([1..=VERSION, rest @ ..]) => rest,
        Some([version, ..]) => {
            return Err(Error::new(format_args!(
                "the replay has format {version}, and this version of nibbit reads up to {VERSION}"
            )));
        }
    };
    let (mut stream, mut hasher) = (Vec::with_capacity(rest.len()), Hasher::new());
    while let Some((&len, after_len)) = rest.split_first() {
        let Some((block, after_block)) = after_len.split_at_checked(len.into()) else { break };
        let Some((&sum, after_sum)) = after_block.split_first_chunk() else { break };
        if sum != checksum(&mut hasher, block) {
            let offset = file.len() - rest.len();
            return Err(damaged(&format!("the block at byte {offset} fails its checksum")));
        }
        stream.extend(block);
        rest = after_sum;
    }
    let line = stream.iter().position(|&byte| byte == b'\n');
    let tape = stream.split_off(line.ok_or_else(|| damaged("it ends within its header"))? + 1);
    let Header { id, fps, seed, save, online } =
        serde_json::from_slice(&stream).map_err(|_| damaged("its header is invalid"))?;
    Ok(Replay {
        start: Start { id, fps, seed, save: Save::from_text(&save)?, online },
        tape: Tape::parse(tape).ok_or_else(|| damaged("it holds invalid input"))?,
        cut_short: !rest.is_empty(),
    })
}

pub(super) fn load(path: &Path) -> Result<Replay> {
    decode(&read_up_to(path, MAX_BYTES + 1)?)
}

/// Whether a file starts as a replay does, for as far as it goes.
#[cfg(not(target_arch = "wasm32"))]
pub(crate) fn is_replay(path: &Path) -> io::Result<bool> {
    Ok(SIGNATURE.starts_with(&read_up_to(path, SIGNATURE.len())?))
}

fn read_up_to(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(limit as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}
