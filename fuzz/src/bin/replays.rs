//! Replay files, as they are and with their checksums mended, so that the tape is reached too.
#![no_main]

use nibbit::Replay;

/// The length of the signature and the version.
const HEADER: usize = b"nibbit replay\n".len() + 1;

/// Each block is a length, that many bytes, and two bytes of a running checksum.
fn mended(file: &[u8]) -> Vec<u8> {
    let (mut file, mut hasher, mut start) = (file.to_vec(), crc32fast::Hasher::new(), HEADER);
    while let Some(end) = file.get(start).map(|&length| start + 1 + usize::from(length))
        && end + 2 <= file.len()
    {
        hasher.update(&file[start..end]);
        file[end..end + 2].copy_from_slice(&hasher.clone().finalize().to_le_bytes()[..2]);
        start = end + 2;
    }
    file
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    Replay::from_bytes(input).ok();
    let Ok(replay) = Replay::from_bytes(&mended(input)) else { return };
    assert_eq!(replay.inputs().take(1000).count(), replay.ticks().min(1000) as usize);
    assert_eq!(Replay::from_bytes(&replay.to_bytes()).unwrap().ticks(), replay.ticks());
});
