//! The sound chip: which sound each of 8 voices plays, and since which tick.
//!
//! [`Audio`] makes no samples. A [`Sound`] is a list of timed notes, so a voice's state follows
//! from the number of ticks since it started, and a tick only has to advance a counter. A [`Synth`]
//! reads an `Audio` and turns it into samples, for a speaker, a file or a test.

mod effect;
mod mml;
mod note;
mod oscillator;
mod score;
mod sound;
mod synth;
#[cfg(test)]
pub(crate) mod tests;
mod wave;

pub use effect::Effect;
pub use sound::Sound;
pub use synth::Synth;
#[cfg(all(feature = "window", target_os = "linux"))]
pub(crate) use synth::to_i16;

const VOICES: usize = 8;

/// The sound chip. It has 8 voices, and each track of a playing [`Sound`] takes one.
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

/// One track of a sound. It stays in its slot when it ends, until the slot is needed.
#[derive(Clone, Debug)]
struct Voice {
    sound: Sound,
    track: usize,
    role: Role,
    /// The tick on which it started, by its role's clock. The music's clock stops while it is
    /// paused.
    start: u64,
    end: u64,
}

/// Why a voice is playing, in order of priority. A voice can replace one of equal or lower
/// priority.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    Once,
    Repeat,
    Music,
}

impl Audio {
    /// A silent chip that is ticked 1 to 240 times a second. A game finds its own in `ctx.audio`.
    pub fn new(ticks_per_second: u32) -> Self {
        effect::prepare();
        Self {
            volume: 1.0,
            music_volume: 1.0,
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
    /// If no voice is free, it takes the voice of the oldest effect. It never takes one from the
    /// music.
    #[doc(alias = "sfx")]
    pub fn play(&mut self, sound: impl Into<Sound>) {
        let sound = sound.into();
        self.stop_if(|voice| {
            voice.role == Role::Once && voice.sound.is(&sound) && voice.sound.pitch == sound.pitch
        });
        self.start(&sound, Role::Once);
    }

    /// Loops an effect, such as an engine's hum, until [`stop`](Self::stop).
    ///
    /// If it is already looping, it continues with the new pitch and volume.
    pub fn repeat(&mut self, sound: impl Into<Sound>) {
        let sound = sound.into();
        if !self.adjust(&sound, Role::Repeat) {
            self.start(&sound, Role::Repeat);
        }
    }

    /// Loops a song, replacing the current one.
    ///
    /// If the song is already playing, it continues, so it is fine to call this on every tick.
    pub fn music(&mut self, song: impl Into<Sound>) {
        let song = song.into();
        if !self.adjust(&song, Role::Music) {
            self.stop_music();
            self.start(&song, Role::Music);
        }
    }

    /// Stops a sound, however it was started and at whatever pitch.
    pub fn stop(&mut self, sound: impl Into<Sound>) {
        let sound = sound.into();
        self.stop_if(|voice| voice.sound.is(&sound));
    }

    /// Stops the music, and frees its voices.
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
        self.voices.iter().flatten().any(|voice| voice.sound.is(&sound) && self.is_busy(voice))
    }

    /// How far into its song the music is, in seconds, for keeping in step with the beat.
    pub fn music_position(&self) -> Option<f64> {
        let voice = self.voices.iter().flatten().find(|voice| voice.role == Role::Music)?;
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

    fn start(&mut self, sound: &Sound, role: Role) {
        let start = self.clock(role);
        let end = match role {
            // Rounding must not add a tick to a sound that lasts a whole number of them.
            Role::Once => start + (sound.seconds() / self.tick_seconds() + 0.999_999) as u64,
            Role::Repeat | Role::Music => u64::MAX,
        };
        let mut taken = [false; VOICES];
        for track in 0..sound.score.tracks.len() {
            let claim = |slot: usize| match &self.voices[slot] {
                None => (None, 0),
                Some(voice) if self.is_busy(voice) => (Some(voice.role), voice.start),
                Some(voice) => (None, voice.end),
            };
            let weakest = (0..VOICES).filter(|&slot| !taken[slot]).min_by_key(|&slot| claim(slot));
            let Some(slot) = weakest.filter(|&slot| claim(slot).0 <= Some(role)) else { return };
            taken[slot] = true;
            self.voices[slot] = Some(Voice { sound: sound.clone(), track, role, start, end });
        }
    }

    /// Gives a looping sound a new pitch and volume. False if it is not looping.
    fn adjust(&mut self, sound: &Sound, role: Role) -> bool {
        let mut found = false;
        for voice in self.voices.iter_mut().flatten() {
            if voice.role == role && voice.sound.is(sound) {
                (voice.sound.pitch, voice.sound.volume) = (sound.pitch, sound.volume);
                found = true;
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

    /// The seconds that a voice has played for, up to the end of the last tick.
    fn age(&self, voice: &Voice) -> f64 {
        (self.clock(voice.role) - voice.start) as f64 / f64::from(self.ticks_per_second)
    }

    fn gain(&self, voice: &Voice) -> f32 {
        let music = if voice.role == Role::Music { unit(self.music_volume) } else { 1.0 };
        if self.muted { 0.0 } else { unit(self.volume) * music * voice.sound.volume }
    }
}

/// Clamps a volume to the range from 0 to 1. NaN becomes 0.
fn unit(volume: f32) -> f32 {
    if volume > 0.0 { volume.min(1.0) } else { 0.0 }
}
