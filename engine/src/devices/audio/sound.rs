//! Songs and effects, as notes that are ready to play.

use std::fmt;
use std::sync::Arc;

use twox_hash::XxHash64;

use super::note::{Note, Patch};
use super::score::Score;
use super::wave::{Recording, Wave};
use super::{Audio, Synth, mml, unit};
use crate::{Error, Result};

/// A song or an effect, made from MML or from samples. A clone shares the notes, and is cheap.
///
/// ```
/// # use nibbit::Sound;
/// let chime = Sound::mml("t180 l16 @env(0,200,0,0) o5 c e g >c4")?;
/// let distant = chime.pitch(-12.0).volume(0.3);
/// # Ok::<(), nibbit::Error>(())
/// ```
#[derive(Clone)]
pub struct Sound {
    pub(super) score: Arc<Score>,
    pub(super) pitch: f32,
    pub(super) volume: f32,
}

impl Sound {
    /// The most samples in one sound: 23 minutes at 48 kHz.
    pub const MAX_SAMPLES: usize = 1 << 26;

    /// A sound written in Music Macro Language. These are the main commands:
    ///
    /// | Command | Meaning |
    /// | --- | --- |
    /// | `c d e f g a b`, `r` | Notes and a rest. `c+` is sharp, `c-` is flat, and `c8` is an eighth note. |
    /// | `o4`, `>`, `<` | Sets the octave, or goes up or down by one |
    /// | `l8`, `v12`, `t140` | Sets the default length, the volume (0 to 15) and the tempo |
    /// | `[c d]3` | A repeat |
    /// | `@pulse(25)`, `@triangle`, `@saw`, `@sine`, `@noise` | Chooses the waveform |
    /// | `@env(0,200,50,100)` | Attack, decay, sustain and release. Times are in milliseconds, and sustain is in percent. |
    /// | `;` | Starts another track, which plays at the same time |
    ///
    /// An error gives the line and column of its cause. The manual's `docs/sound.md` lists every
    /// command.
    pub fn mml(text: &str) -> Result<Self> {
        Self::mml_with(text, &[])
    }

    /// Like [`mml`](Self::mml), with recorded sounds as instruments: `@sample(0)` is the first.
    pub fn mml_with(text: &str, samples: &[&Sound]) -> Result<Self> {
        let recording = |(index, sound): (usize, &&Sound)| {
            let wrong = || Error::new(format_args!("sample {index} is MML, and not a recording"));
            sound.recording().cloned().ok_or_else(wrong)
        };
        let recordings = samples.iter().enumerate().map(recording).collect::<Result<_>>()?;
        let score = mml::compile(text, recordings)?;
        let sources: Vec<u64> = samples.iter().map(|sound| sound.score.fingerprint).collect();
        Ok(Self::new(score, XxHash64::oneshot(0, bytemuck::cast_slice(&sources)), text.as_bytes()))
    }

    /// A recorded sound, from mono samples at a rate of 1,000 to 768,000 Hz.
    #[doc(alias = "pcm")]
    pub fn from_samples(rate: u32, samples: impl Into<Vec<i16>>) -> Result<Self> {
        let samples: Vec<i16> = samples.into();
        if !(1_000..=768_000).contains(&rate) {
            return Err(Error::new(format_args!(
                "the sample rate is {rate} Hz, but must be from 1000 to 768000"
            )));
        }
        if samples.len() > Self::MAX_SAMPLES {
            let (count, most) = (samples.len(), Self::MAX_SAMPLES);
            return Err(Error::new(format_args!("{count} samples are over the limit of {most}")));
        }
        let end = samples.len() as f64 / f64::from(rate);
        let recording = Arc::new(Recording { rate, samples });
        let patch = Patch { wave: Wave::Recording(0), volume: 1.0, ..Patch::default() };
        let score = Score {
            tracks: vec![vec![Note::new(Recording::KEY, 0.0, f64::INFINITY, patch)]],
            recordings: vec![recording.clone()],
            loop_end: end,
            end,
            is_recording: true,
            ..Score::default()
        };
        Ok(Self::new(score, rate.into(), bytemuck::cast_slice(&recording.samples)))
    }

    fn new(score: Score, seed: u64, source: &[u8]) -> Self {
        let score = Score { fingerprint: XxHash64::oneshot(seed, source), ..score };
        Self { score: Arc::new(score), pitch: 0.0, volume: 1.0 }
    }

    /// This sound, transposed by up to 48 semitones either way. A recording's speed changes with
    /// its pitch.
    #[doc(alias = "transpose")]
    #[must_use]
    pub fn pitch(&self, semitones: f32) -> Self {
        let semitones = if semitones.is_nan() { 0.0 } else { semitones };
        Self { pitch: (self.pitch + semitones).clamp(-48.0, 48.0), ..self.clone() }
    }

    /// This sound, made quieter by a factor from 0 to 1.
    #[must_use]
    pub fn volume(&self, factor: f32) -> Self {
        Self { volume: self.volume * unit(factor), ..self.clone() }
    }

    /// How many seconds it lasts when played once.
    pub fn seconds(&self) -> f64 {
        self.score.end / self.speed()
    }

    /// The rate and the samples that it was made from, or `None` if it was made from MML.
    pub fn samples(&self) -> Option<(u32, &[i16])> {
        self.recording().map(|recording| (recording.rate, recording.samples.as_slice()))
    }

    /// What it sounds like when played once, as mono samples. See [`Synth::new`] for the rate.
    pub fn render(&self, rate: u32) -> Vec<i16> {
        let (mut audio, mut synth, mut samples) = (Audio::new(100), Synth::new(rate), Vec::new());
        audio.play(self);
        // One more tick holds the ramp down to silence.
        for _ in 0..(self.seconds() * 100.0) as u64 + 2 {
            audio.tick();
            samples.extend_from_slice(synth.render(&audio));
        }
        samples
    }

    fn recording(&self) -> Option<&Arc<Recording>> {
        self.score.recordings.first().filter(|_| self.score.is_recording)
    }

    fn speed(&self) -> f64 {
        if self.score.is_recording { libm::exp2(f64::from(self.pitch) / 12.0) } else { 1.0 }
    }

    /// Whether the two have the same source, whatever their pitch and volume.
    pub(super) fn is(&self, other: &Self) -> bool {
        self.score.fingerprint == other.score.fingerprint
    }

    /// The number of completed loops and the time within the sound, after it has looped for
    /// `seconds`.
    pub(super) fn wrap(&self, seconds: f64) -> (u64, f64) {
        let Score { loop_start, loop_end, .. } = *self.score;
        let (time, length) = (seconds * self.speed(), loop_end - loop_start);
        if time < loop_end || length <= 0.0 {
            return (0, time);
        }
        let lap = ((time - loop_start) / length) as u64;
        (lap, (time - lap as f64 * length).max(loop_start))
    }
}

impl From<&Sound> for Sound {
    fn from(sound: &Sound) -> Self {
        sound.clone()
    }
}

impl fmt::Debug for Sound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sound")
            .field("tracks", &self.score.tracks.len())
            .field("seconds", &self.seconds())
            .field("pitch", &self.pitch)
            .field("volume", &self.volume)
            .finish()
    }
}
