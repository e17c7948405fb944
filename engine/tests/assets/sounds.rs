//! WAV and MML files.

use super::*;

pub fn wav(tag: u16, channels: u16, bits: u16, data: &[u8]) -> Vec<u8> {
    let format = [tag, channels, 8000, 0, 0, 0, channels * bits / 8, bits].map(u16::to_le_bytes);
    let length = (data.len() as u32).to_le_bytes();
    let head = b"RIFF\0\0\0\0WAVEnote\x01\0\0\0x\0fmt \x10\0\0\0";
    [&head[..], format.as_flattened(), b"data", &length, data].concat()
}

fn samples(file: Vec<u8>) -> Result<Vec<i16>, Error> {
    let sound = files([("a.wav", &file)]).sound("a.wav")?;
    let (rate, samples) = sound.samples().unwrap();
    assert_eq!(rate, 8000);
    Ok(samples.to_vec())
}

#[test]
fn every_depth_gives_the_same_sound() {
    let floats = [0.5_f32, -1.0].map(f32::to_le_bytes);
    let doubles = [0.5_f64, -7.0].map(f64::to_le_bytes);
    for file in [
        wav(1, 1, 8, &[0xc0, 0]),
        wav(1, 1, 16, &[0, 0x40, 0, 0x80]),
        wav(1, 1, 24, &[9, 0, 0x40, 0, 0, 0x80]),
        wav(1, 1, 32, &[9, 9, 0, 0x40, 0, 0, 0, 0x80]),
        wav(3, 1, 32, floats.as_flattened()),
        wav(3, 1, 64, doubles.as_flattened()),
        wav(1, 2, 8, &[0xa0, 0xe0, 0, 0]),
    ] {
        assert_eq!(samples(file).unwrap(), [16384, -32768]);
    }
    assert_eq!(samples(wav(6, 1, 8, &[0xd5, 0xaa, 0x2a])).unwrap(), [8, 32256, -32256]);
    assert_eq!(samples(wav(7, 1, 8, &[0xff, 0x80, 0x00])).unwrap(), [0, 32124, -32124]);
}

#[test]
fn a_streamed_file_loads_and_a_cut_one_does_not() {
    let stating = |length: u32| [&wav(1, 1, 8, &[])[..50], &length.to_le_bytes(), &[0x81]].concat();
    assert_eq!(samples(stating(u32::MAX)).unwrap(), [256]);
    assert_eq!(samples(stating(0)).unwrap(), [256]);
    assert_error(samples(stating(900)), &["a.wav", "1 of 900 bytes"]);
}

#[test]
fn what_is_not_supported_is_named() {
    assert_error(samples(wav(2, 1, 4, &[0])), &["a.wav", "ADPCM"]);
    let opus = [&b"OggS\0\x02"[..], &[0; 20], b"\x01\x08OpusHead"].concat();
    for (file, format) in [
        (&opus[..], "Opus"),
        (b"fLaC", "FLAC"),
        (b"MThd", "MIDI"),
        (b"\0\0\0\x20ftypM4A ", "AAC"),
        (b"FORM\0\0\0\0AIFF", "AIFF"),
    ] {
        assert_error(samples(file.to_vec()), &["a.wav", format, "save it as Ogg Vorbis"]);
    }
    assert_error(samples(b"version https://git-lfs.github.com".to_vec()), &["a.wav", "lfs pull"]);
}

#[test]
fn mml_loads_from_a_file() {
    let assets = files([("a.MML", &"t120 c1"), ("b.mml", &"c\n?")]);
    assert_eq!(libm::round(assets.sound("a.MML").unwrap().seconds()), 2.0);
    assert_error(assets.sound("b.mml"), &["b.mml", "line 2"]);
}
