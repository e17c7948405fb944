//! Songs and effects, as notes that are ready to play.

use std::fmt;
use std::sync::Arc;

use twox_hash::XxHash64;

use super::note::{Note, Patch};
use super::recording::{self, Recording, Samples, Timing};
use super::score::Score;
use super::wave::Wave;
use super::{Audio, Synth, mml, ratio, unit};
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
    pub(super) pan: f32,
    instance: Option<u32>,
}

impl Sound {
    /// The most samples that [`from_samples`](Self::from_samples) takes: 23 minutes at 48 kHz.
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
        let seed = XxHash64::oneshot(0, bytemuck::cast_slice(&sources));
        Ok(Self::new(Score { fingerprint: XxHash64::oneshot(seed, text.as_bytes()), ..score }))
    }

    /// A recorded sound, from mono samples at a rate of 1,000 to 768,000 Hz.
    #[doc(alias = "pcm")]
    pub fn from_samples(rate: u32, samples: impl Into<Vec<i16>>) -> Result<Self> {
        let samples: Vec<i16> = samples.into();
        if samples.len() > Self::MAX_SAMPLES {
            let (count, most) = (samples.len(), Self::MAX_SAMPLES);
            return Err(Error::new(format_args!("{count} samples are over the limit of {most}")));
        }
        let timing = Timing::new(rate, samples.len() as u64)?;
        Ok(Self::from_frames::<1>(timing, samples.into_iter().map(|sample| [sample]).collect()))
    }

    /// A recording in memory, with 1 or 2 channels.
    pub(crate) fn from_frames<const N: usize>(timing: Timing, frames: Vec<[i16; N]>) -> Self {
        let shape = [timing.rate.into(), N as u64, timing.looped.start, timing.looped.end];
        let seed = XxHash64::oneshot(0, bytemuck::cast_slice(&shape));
        let fingerprint = XxHash64::oneshot(seed, bytemuck::cast_slice(frames.as_flattened()));
        Self::from_recording(Arc::new(Samples::new(timing, frames)), fingerprint)
    }

    /// A recording that is decoded from `file` as it plays.
    #[cfg(feature = "import")]
    pub(crate) fn from_stream(stream: super::Stream, file: &[u8]) -> Self {
        Self::from_recording(Arc::new(stream), XxHash64::oneshot(0, file))
    }

    fn from_recording(recording: Arc<dyn Recording>, fingerprint: u64) -> Self {
        let timing = recording.timing().clone();
        let patch = Patch { wave: Wave::Recording(0), volume: 1.0, ..Patch::default() };
        Self::new(Score {
            tracks: vec![vec![Note::new(recording::KEY, 0.0, f64::INFINITY, patch)]],
            recordings: vec![recording],
            loop_start: timing.seconds(timing.looped.start),
            loop_end: timing.seconds(timing.looped.end),
            end: timing.seconds(timing.frames),
            is_recording: true,
            fingerprint,
            ..Score::default()
        })
    }

    fn new(score: Score) -> Self {
        Self { score: Arc::new(score), pitch: 0.0, volume: 1.0, pan: 0.0, instance: None }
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

    /// This sound, placed from -1 at the left to 1 at the right. It is equally loud in every place.
    #[doc(alias = "stereo", alias = "balance")]
    #[must_use]
    pub fn pan(&self, place: f32) -> Self {
        Self { pan: if place.is_nan() { 0.0 } else { place.clamp(-1.0, 1.0) }, ..self.clone() }
    }

    /// This sound as one of several that play at once, and are changed and stopped one by one.
    ///
    /// ```
    /// # let mut audio = nibbit::Audio::new(60);
    /// let engine = nibbit::Sound::mml("@saw q8 o2 c1")?;
    /// audio.repeat(engine.instance(0).pan(-0.5));
    /// audio.repeat(engine.instance(1).pan(0.5).pitch(4.0));
    /// audio.stop(engine.instance(0));
    /// assert!(audio.is_playing(engine.instance(1)));
    /// # Ok::<(), nibbit::Error>(())
    /// ```
    #[must_use]
    pub fn instance(&self, number: u32) -> Self {
        Self { instance: Some(number), ..self.clone() }
    }

    /// How many seconds it lasts when played once.
    pub fn seconds(&self) -> f64 {
        self.score.end / self.speed()
    }

    /// A recording's rate and its samples, mixed down to mono. The first call decodes a long one
    /// whole. It is `None` for MML, and past [`MAX_SAMPLES`](Self::MAX_SAMPLES).
    pub fn samples(&self) -> Option<(u32, &[i16])> {
        self.recording().and_then(|recording| Some((recording.timing().rate, recording.mono()?)))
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

    fn recording(&self) -> Option<&Arc<dyn Recording>> {
        self.score.recordings.first().filter(|_| self.score.is_recording)
    }

    fn speed(&self) -> f64 {
        if self.score.is_recording { ratio(self.pitch) } else { 1.0 }
    }

    /// Whether the two have the same source and instance, whatever their pitch, volume and pan.
    pub(super) fn is(&self, other: &Self) -> bool {
        self.score.fingerprint == other.score.fingerprint && self.instance == other.instance
    }

    /// Whether `other` is this sound, or one of the instances that it stands for.
    pub(super) fn includes(&self, other: &Self) -> bool {
        self.score.fingerprint == other.score.fingerprint
            && (self.instance.is_none() || self.instance == other.instance)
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
            .field("pan", &self.pan)
            .field("instance", &self.instance)
            .finish()
    }
}
