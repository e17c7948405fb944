//! The sound chip: which sound each voice plays, and since which tick.
//!
//! [`Audio`] makes no samples. A [`Sound`] is a list of timed notes, so a voice's state follows
//! from the number of ticks since it started, and a tick only has to advance a counter. A [`Synth`]
//! reads an `Audio` and turns it into samples, for a speaker, a file or a test.

mod effect;
#[cfg(any(test, feature = "online"))]
mod heard;
mod mml;
mod note;
mod oscillator;
mod recording;
mod score;
mod sound;
mod stream;
mod synth;
#[cfg(test)]
pub(crate) mod tests;
mod voice;
mod wave;

use std::ops::Range;

pub use effect::Effect;
#[cfg(any(test, feature = "online"))]
pub(crate) use heard::Heard;
#[cfg(feature = "import")]
pub(crate) use recording::{Frame, Timing};
pub use sound::Sound;
#[cfg(feature = "import")]
pub(crate) use stream::{Decoder, Encoded, Stream};
pub use synth::Synth;
#[cfg(all(feature = "window", target_os = "linux"))]
pub(crate) use synth::to_i16;
use voice::{Fade, Role, Voice};

/// The most tracks in a sound.
const TRACKS: usize = 8;
/// Music has voices for two whole songs, so that one can fade into the other.
const MUSIC_VOICES: Range<usize> = 0..2 * TRACKS;
const EFFECT_VOICES: Range<usize> = 2 * TRACKS..VOICES;
const VOICES: usize = 3 * TRACKS;
const LONGEST_FADE: f32 = 3600.0;

/// The left and the right level of one moment, from -1 to 1.
pub(crate) type Levels = [f32; 2];

/// The sound chip. It plays a song and 8 voices of effects, and each track of an effect takes one.
///
/// ```
/// # use nibbit::{Audio, Effect, Sound};
/// # let mut audio = Audio::new(30);
/// let song = Sound::mml("t140 l8 c e g e ; @triangle o3 c2")?;
/// audio.music(&song);
/// audio.play(Effect::Coin);
/// audio.music_volume = 0.5;
/// # Ok::<(), nibbit::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Audio {
    /// The loudness of everything, from 0 to 1.
    pub volume: f32,
    /// The loudness of the music alone, from 0 to 1.
    pub music_volume: f32,
    /// The loudness of all but the music, from 0 to 1.
    pub effects_volume: f32,
    /// While true, sounds keep playing but are not heard.
    pub muted: bool,
    /// While true, the music waits where it is. Effects still play.
    pub music_paused: bool,
    ticks_per_second: u32,
    ticks: u64,
    /// The ticks in which the music was not paused.
    music_ticks: u64,
    voices: [Option<Voice>; VOICES],
}

impl Audio {
    /// A silent chip that is ticked 1 to 240 times a second. A game finds its own in `ctx.audio`.
    pub fn new(ticks_per_second: u32) -> Self {
        effect::prepare();
        Self {
            volume: 1.0,
            music_volume: 1.0,
            effects_volume: 1.0,
            muted: false,
            music_paused: false,
            ticks_per_second: ticks_per_second.clamp(1, 240),
            ticks: 0,
            music_ticks: 0,
            voices: Default::default(),
        }
    }

    /// Ends a tick.
    pub(crate) fn tick(&mut self) {
        self.ticks += 1;
        self.music_ticks += u64::from(!self.music_paused);
    }

    /// Plays a sound or an [`Effect`] once. If it is already playing at that pitch, it starts again.
    ///
    /// If no voice is free, it takes the voice of the oldest effect.
    #[doc(alias = "sfx")]
    pub fn play(&mut self, sound: impl Into<Sound>) {
        let sound = sound.into();
        self.stop_if(|voice| {
            voice.role == Role::Once && voice.sound.is(&sound) && voice.sound.pitch == sound.pitch
        });
        self.start(&sound, Role::Once, Fade::FULL);
    }

    /// Loops an effect, such as an engine's hum, until [`stop`](Self::stop).
    ///
    /// If it is already looping, it continues with the new pitch, volume and pan. To loop it
    /// several times at once, give each an [`instance`](Sound::instance).
    pub fn repeat(&mut self, sound: impl Into<Sound>) {
        let sound = sound.into();
        if self.adjust(&sound, Role::Repeat) == 0 {
            self.start(&sound, Role::Repeat, Fade::FULL);
        }
    }

    /// Loops a song, replacing the current one.
    ///
    /// If the song is already playing, it continues, so it is fine to call this on every tick.
    pub fn music(&mut self, song: impl Into<Sound>) {
        self.change_music(Some(&song.into()), 0.0);
    }

    /// Like [`music`](Self::music), but the song fades in over some seconds while the current one
    /// fades out. A song that is still fading out comes back from where it is.
    #[doc(alias = "crossfade")]
    pub fn fade_to_music(&mut self, song: impl Into<Sound>, seconds: f32) {
        self.change_music(Some(&song.into()), seconds);
    }

    /// Fades the music out over some seconds, and then stops it. It is fine to call this on every
    /// tick.
    pub fn fade_out_music(&mut self, seconds: f32) {
        self.change_music(None, seconds);
    }

    /// Stops a sound, however it was started and at whatever pitch. A sound with no
    /// [`instance`](Sound::instance) stands for all of its instances, here and in `is_playing`.
    pub fn stop(&mut self, sound: impl Into<Sound>) {
        let sound = sound.into();
        self.stop_if(|voice| sound.includes(&voice.sound));
    }

    /// Stops the music at once.
    pub fn stop_music(&mut self) {
        self.stop_if(|voice| voice.role == Role::Music);
    }

    /// Stops the music and every effect.
    pub fn stop_all(&mut self) {
        self.stop_if(|_| true);
    }

    /// Whether a sound has started and has not yet ended, heard or not.
    pub fn is_playing(&self, sound: impl Into<Sound>) -> bool {
        let sound = sound.into();
        self.voices
            .iter()
            .flatten()
            .any(|voice| sound.includes(&voice.sound) && self.is_busy(voice))
    }

    /// How far into its song the music is, in seconds, for keeping in step with the beat.
    pub fn music_position(&self) -> Option<f64> {
        let music = self.voices[MUSIC_VOICES].iter().flatten().filter(|voice| self.is_busy(voice));
        // While one song fades into another, this is the new one.
        let voice = music.max_by_key(|voice| voice.end)?;
        Some(voice.sound.wrap(self.age(voice)).1)
    }

    /// Adds the sounds in use to `kept`, and drops those in `kept` that have no other owner.
    #[cfg(all(feature = "window", not(target_arch = "wasm32")))]
    pub(crate) fn keep_alive(&self, kept: &mut Vec<Sound>) {
        use std::sync::Arc;

        kept.retain(|sound| Arc::strong_count(&sound.score) > 1);
        for Voice { sound, .. } in self.voices.iter().flatten() {
            if !kept.iter().any(|known| Arc::ptr_eq(&known.score, &sound.score)) {
                kept.push(sound.clone());
            }
        }
    }

    /// Fades `song` in and all other music out.
    fn change_music(&mut self, song: Option<&Sound>, seconds: f32) {
        let seconds = if seconds > 0.0 { seconds.min(LONGEST_FADE) } else { 0.0 };
        let now = self.music_ticks;
        // Paused music is not heard, so there is nothing of it to fade out.
        let out = if self.music_paused { 0.0 } else { seconds };
        let (end, tick) = (now + self.ticks_in(out.into()), self.tick_seconds());
        self.stop_if(|voice| voice.role == Role::Music && voice.end <= now);

        // A song that has lost some tracks to others while it faded out has to start again.
        let kept = song.filter(|song| self.adjust(song, Role::Music) == song.score.tracks.len());
        if kept.is_some_and(|song| self.plays_as_current(song)) {
            return;
        }
        for slot in &mut self.voices[MUSIC_VOICES] {
            let Some(voice) = slot else { continue };
            let age = (now - voice.start) as f64 * tick;
            if kept.is_some_and(|song| voice.sound.is(song)) {
                (voice.fade, voice.end) = (voice.fade.to(1.0, age, seconds), u64::MAX);
            } else if end == now || song.is_some_and(|song| voice.sound.is(song)) {
                *slot = None;
            } else if end < voice.end {
                (voice.fade, voice.end) = (voice.fade.to(0.0, age, out), end);
            }
        }
        if let (Some(song), None) = (song, kept) {
            self.start(song, Role::Music, Fade::SILENT.to(1.0, 0.0, seconds));
        }
    }

    fn plays_as_current(&self, song: &Sound) -> bool {
        self.voices.iter().flatten().any(|voice| voice.is_current_music() && voice.sound.is(song))
    }

    fn start(&mut self, sound: &Sound, role: Role, fade: Fade) {
        let start = self.clock(role);
        let end = match role {
            Role::Once => start + self.ticks_in(sound.seconds()),
            Role::Repeat | Role::Music => u64::MAX,
        };
        let slots = if role == Role::Music { MUSIC_VOICES } else { EFFECT_VOICES };
        let mut taken = [false; VOICES];
        for track in 0..sound.score.tracks.len() as u8 {
            let claim = |slot: usize| match &self.voices[slot] {
                None => (None, 0),
                Some(voice) if self.is_busy(voice) && role != Role::Music => {
                    (Some(voice.role), voice.start)
                }
                Some(voice) => (None, voice.end),
            };
            let weakest =
                slots.clone().filter(|&slot| !taken[slot]).min_by_key(|&slot| claim(slot));
            let Some(slot) = weakest.filter(|&slot| claim(slot).0 <= Some(role)) else { return };
            taken[slot] = true;
            self.voices[slot] = Some(Voice { sound: sound.clone(), track, role, start, end, fade });
        }
    }

    /// Gives a looping sound a new pitch, volume and pan, and counts the voices that it has.
    fn adjust(&mut self, sound: &Sound, role: Role) -> usize {
        let mut found = 0;
        for voice in self.voices.iter_mut().flatten() {
            if voice.role == role && voice.sound.is(sound) {
                let playing = &mut voice.sound;
                (playing.pitch, playing.volume, playing.pan) =
                    (sound.pitch, sound.volume, sound.pan);
                found += 1;
            }
        }
        found
    }

    fn stop_if(&mut self, stops: impl Fn(&Voice) -> bool) {
        for slot in &mut self.voices {
            slot.take_if(|voice| stops(voice));
        }
    }

    fn is_busy(&self, voice: &Voice) -> bool {
        self.clock(voice.role) < voice.end
    }

    fn clock(&self, role: Role) -> u64 {
        if role == Role::Music { self.music_ticks } else { self.ticks }
    }

    fn tick_seconds(&self) -> f64 {
        1.0 / f64::from(self.ticks_per_second)
    }

    /// The ticks that it takes for some seconds to pass.
    fn ticks_in(&self, seconds: f64) -> u64 {
        // Rounding must not add a tick to a time that is a whole number of them.
        (seconds / self.tick_seconds() + 0.999_999) as u64
    }

    /// The seconds that a voice has played for, up to the end of the last tick.
    fn age(&self, voice: &Voice) -> f64 {
        (self.clock(voice.role) - voice.start) as f64 / f64::from(self.ticks_per_second)
    }

    fn gain(&self, voice: &Voice) -> f32 {
        let kind = if voice.role == Role::Music { self.music_volume } else { self.effects_volume };
        if self.muted { 0.0 } else { unit(self.volume) * unit(kind) * voice.sound.volume }
    }
}

/// Clamps a volume to the range from 0 to 1. NaN becomes 0.
fn unit(volume: f32) -> f32 {
    if volume > 0.0 { volume.min(1.0) } else { 0.0 }
}

/// The ratio of two pitches that are some semitones apart.
fn ratio(semitones: f32) -> f64 {
    libm::exp2f(semitones / 12.0).into()
}
