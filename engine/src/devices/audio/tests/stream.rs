//! A stream must sound exactly like the same frames in memory, whatever is done to it.

use std::sync::Arc;

use super::record;
use crate::devices::audio::{Decoder, Encoded, Frame, Stream, Timing};
use crate::{Audio, Rng, Sound, Synth};

/// A file that decodes in packets of one size, and can seek only to the start of one.
struct Packed(Vec<Frame>, usize);

impl Encoded for Packed {
    fn decoder(self: Arc<Self>) -> Option<Box<dyn Decoder>> {
        Some(Box::new((self, usize::MAX)))
    }
}

impl Decoder for (Arc<Packed>, usize) {
    fn seek(&mut self, frame: u64) -> Option<u64> {
        self.1 = frame as usize / self.0.1;
        Some(frame % self.0.1 as u64)
    }

    fn decode(&mut self, frames: &mut Vec<Frame>, _: u64) -> Option<()> {
        frames.extend(self.0.0.chunks(self.0.1).nth(self.1)?);
        self.1 += 1;
        Some(())
    }
}

#[test]
fn a_stream_sounds_like_its_frames_in_memory() {
    for seed in 0..24 {
        let mut rng = Rng::new(seed);
        let count = *rng.pick(&[1, 5, 900, 200_000_u32]).unwrap();
        let frames: Vec<Frame> =
            (0..count).map(|_| [0; 2].map(|_| rng.range(-9000..9000) as i16)).collect();
        let mut timing = Timing::new(*rng.pick(&[8000, 96_000]).unwrap(), count.into()).unwrap();
        let start = rng.range(0..count);
        timing.looped = start.into()..rng.range(start + 1..=count).into();
        let packed = Arc::new(Packed(frames.clone(), rng.range(1..3000_u32) as usize));
        let streamed = Sound::from_stream(Stream::new(timing.clone(), packed), &[]);
        let held = Sound::from_frames(timing, frames);
        assert!(streamed.samples() == held.samples(), "seed {seed}");

        let [streamed, held] = [streamed, held].map(|sound| {
            let (mut rng, mut audio, mut synth) =
                (Rng::new(seed), Audio::new(50), Synth::new(8000));
            let (mut past, mut heard) = (vec![audio.clone()], Vec::new());
            for _ in 0..40 {
                match rng.range(0..8) {
                    0 => audio.play(sound.pitch(rng.range(-12.0..30.0))),
                    1 | 2 => audio.music(sound.pitch(rng.range(-12.0..30.0))),
                    3 => audio = rng.pick(&past).unwrap().clone(),
                    4 => (0..rng.range(0..300)).for_each(|_| audio.tick()),
                    5 => audio.music_paused = rng.chance(0.3),
                    6 => audio.stop_all(),
                    // A browser plays ahead with a clone.
                    _ => synth.clone().fill(&mut [[0.0; 2]; 1200], |levels| levels),
                }
                heard.extend(record(&mut audio, &mut synth, rng.range(1..8)));
                past.push(audio.clone());
            }
            heard
        });
        assert!(streamed == held && held.iter().any(|&level| level != 0.0), "seed {seed}");
    }
}
