//! What a player hears of a match whose last ticks are guesses.
//!
//! A sound that has been heard cannot be taken back, so a match has a chip of its own that never
//! goes back in time. An effect starts there when it is first guessed, and plays to its end. If a
//! rollback starts it again, even on a nearby tick, that is taken to be the same one. Music, loops,
//! stops and volumes follow only the confirmed ticks, so a wrong guess cannot cut them.

use super::voice::{Role, Voice};
use super::{Audio, EFFECT_VOICES, MUSIC_VOICES, Sound};

pub(crate) struct Heard {
    audio: Audio,
    /// The game's chip as of the last confirmed tick.
    confirmed: Audio,
    /// The effects that a rollback might start again.
    started: Vec<Started>,
    /// What the player's own settings do to the three volumes.
    gains: [f32; 3],
    is_muted: bool,
}

struct Started {
    sound: Sound,
    tick: u64,
    /// Whether a rollback has undone it, and has not started it again.
    is_undone: bool,
}

impl Heard {
    /// `own` is the chip of the player's own game, and `fresh` that of the match, which was built
    /// with nothing saved. The difference between their volumes is the player's choice.
    pub fn new(own: &Audio, fresh: &Audio) -> Self {
        let (chosen, usual) = (own.volumes(), fresh.volumes());
        let silence = Audio::new(fresh.ticks_per_second);
        Self {
            audio: silence.clone(),
            confirmed: silence,
            started: Vec::new(),
            gains: [0, 1, 2].map(|n| if usual[n] > 0.0 { chosen[n] / usual[n] } else { 1.0 }),
            is_muted: own.muted && !fresh.muted,
        }
        .with_volumes_of(fresh)
    }

    pub fn audio(&self) -> &Audio {
        &self.audio
    }

    /// A tick of real time has passed, whether or not the game has moved.
    pub fn tick(&mut self) {
        self.audio.tick();
    }

    /// Takes the chip after a tick that has been run for the first time, or again after a rollback.
    pub fn guess(&mut self, audio: &Audio) {
        let tick = audio.ticks - 1;
        for voice in audio.effects(Role::Once).filter(|voice| voice.start == tick) {
            // A rollback may give an effect another random pitch, but then it hardly moves.
            let is_near =
                |it: &Started| it.sound.pitch == voice.sound.pitch || it.tick.abs_diff(tick) <= 1;
            let undone = self.started.iter_mut().filter(|it| it.is_undone);
            let same = undone.filter(|it| it.sound.is(&voice.sound) && is_near(it));
            match same.min_by_key(|started| started.tick.abs_diff(tick)) {
                Some(started) => (started.tick, started.is_undone) = (tick, false),
                None => {
                    self.audio.play(&voice.sound);
                    self.started.push(Started {
                        sound: voice.sound.clone(),
                        tick,
                        is_undone: false,
                    });
                }
            }
        }
    }

    /// The game goes back to when this many ticks had run.
    pub fn undo_to(&mut self, ticks: u32) {
        self.started
            .iter_mut()
            .for_each(|started| started.is_undone |= started.tick >= ticks.into());
    }

    /// Takes the chip after each tick that is certain.
    pub fn confirm(&mut self, audio: &Audio) {
        // An effect that was guessed too early may still happen.
        let patience = u64::from(audio.ticks_per_second / 4);
        self.started.retain(|it| it.tick + if it.is_undone { patience } else { 0 } >= audio.ticks);
        self.stop_effects(audio);
        self.follow_loops(audio);
        self.follow_music(audio);
        self.set_volumes(audio);
        self.confirmed.clone_from(audio);
    }

    /// Stops the effects that the game has stopped before their end, unless it has started them since.
    fn stop_effects(&mut self, audio: &Audio) {
        for Voice { sound, .. } in self.confirmed.effects(Role::Once).filter(|it| audio.is_busy(it))
        {
            let is_it = |voice: &Voice| voice.role == Role::Once && voice.sound.is(sound);
            let is_back = self.started.iter().any(|it| !it.is_undone && it.sound.is(sound));
            if !is_back && !audio.voices.iter().flatten().any(is_it) {
                self.audio.stop_if(is_it);
            }
        }
    }

    fn follow_loops(&mut self, audio: &Audio) {
        let goes_on = |sound: &Sound| audio.effects(Role::Repeat).any(|it| it.sound.is(sound));
        self.audio.stop_if(|voice| voice.role == Role::Repeat && !goes_on(&voice.sound));
        audio.effects(Role::Repeat).for_each(|voice| self.audio.repeat(&voice.sound));
    }

    /// Copies each voice of the music, with its times moved from the game's clock to this one.
    fn follow_music(&mut self, audio: &Audio) {
        let (now, theirs) = (self.audio.music_ticks, audio.music_ticks.saturating_sub(1));
        for slot in MUSIC_VOICES {
            let Some(voice) = &audio.voices[slot] else {
                self.audio.voices[slot] = None;
                continue;
            };
            let before = self.confirmed.voices[slot].as_ref().filter(|old| voice.continues(old));
            let heard = match (before, &mut self.audio.voices[slot]) {
                (Some(_), Some(heard)) => heard,
                (_, slot) => slot.insert(Voice { start: now, ..voice.clone() }),
            };
            heard.sound.clone_from(&voice.sound);
            if before.is_none_or(|old| (old.fade, old.end) != (voice.fade, voice.end)) {
                let lead = (now - heard.start) as f64 - theirs.saturating_sub(voice.start) as f64;
                heard.fade = voice.fade.later(lead * audio.tick_seconds());
                heard.end = match voice.end {
                    u64::MAX => u64::MAX,
                    end => now + end.saturating_sub(theirs),
                };
            }
        }
        self.audio.music_paused = audio.music_paused;
    }

    fn with_volumes_of(mut self, audio: &Audio) -> Self {
        self.set_volumes(audio);
        self
    }

    fn set_volumes(&mut self, audio: &Audio) {
        let (heard, volumes) = (&mut self.audio, audio.volumes());
        [heard.volume, heard.music_volume, heard.effects_volume] =
            [0, 1, 2].map(|n| volumes[n] * self.gains[n]);
        heard.muted = audio.muted || self.is_muted;
    }
}

impl Audio {
    fn volumes(&self) -> [f32; 3] {
        [self.volume, self.music_volume, self.effects_volume]
    }

    /// One voice of each effect that has a role.
    fn effects(&self, role: Role) -> impl Iterator<Item = &Voice> {
        let voices = self.voices[EFFECT_VOICES].iter().flatten();
        voices.filter(move |voice| voice.role == role && voice.track == 0)
    }
}
