//! Makes samples from what an [`Audio`] says is playing.
//!
//! Ticks come in bursts, stop and run backwards, while a speaker wants a steady stream. So no
//! samples are queued. Each voice has a playhead that runs on the sample clock, and the latest
//! `Audio` only steers it:
//!
//! | The playhead is | For example, during | So it |
//! | --- | --- | --- |
//! | near the game's time | play, short stalls, catch-up ticks | runs freely |
//! | a little off | clocks that drift | runs 0.3% faster or slower |
//! | well ahead | slow motion | slows down, at the same pitch |
//! | far behind, or time ran backwards | rewind, a loaded state | jumps, with a cross-fade |
//! | getting no new ticks | a paused console | falls silent |
//!
//! Only IEEE arithmetic and `libm` are used, so every platform makes the same samples
//! from the same frames.

use std::sync::LazyLock;

use super::oscillator::Oscillator;
use super::stream::SharedWindow;
use super::wave::BUILTIN_WAVES;
use super::{Audio, Levels, Role, VOICES, Voice};

/// Notes start, stop and change in blocks of 2 ms.
const BLOCKS_PER_SECOND: u32 = 500;
/// The seconds by which a playhead may differ from the game before it is nudged.
const DRIFT: f64 = 0.04;
const NUDGE: f64 = 0.003;
/// The most seconds by which a playhead may differ from the game, or a tick may be overdue.
const REACH: f64 = 0.3;
/// The limiter keeps samples within this.
const CEILING: f32 = 0.98;

/// Turns an [`Audio`] into samples, with no device. They are the same on every platform, apart
/// from the last bit of a sample from an Ogg file.
///
/// ```
/// # use nibbit::{Synth, prelude::*};
/// # struct Hop;
/// # impl Game for Hop {
/// #     fn update(&mut self, ctx: &mut Context) { ctx.audio.play(Effect::Jump); }
/// #     fn draw(&self, _: &mut Canvas) {}
/// # }
/// let mut console = Console::new(Config::new("Hop").fps(60), 7, |_| Ok(Hop))?;
/// let mut synth = Synth::new(48_000);
/// console.step(Input::tap(Button::A));
/// let samples = synth.render(&console.context().audio);
/// assert_eq!(samples.len(), 800);
/// assert!(samples.iter().any(|&sample| sample != 0));
/// # Ok::<(), nibbit::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Synth {
    rate: u32,
    audio: Audio,
    channels: [Channel; VOICES],
    /// The seconds of audio that have been made since the tick count last changed.
    waited: f64,
    block: Vec<Levels>,
    /// The frames of `block` that have been handed out.
    used: usize,
    limiter_gain: f32,
    /// The fraction of a sample left over from past ticks, multiplied by the tick rate.
    remainder: u32,
    rendered: Vec<i16>,
}

#[derive(Clone, Debug, Default)]
struct Channel {
    /// The seconds that its voice has played for.
    playhead: f64,
    /// The loop count and the index of the oscillator's note, or `None` after a jump.
    note: Option<(u64, usize)>,
    oscillator: Option<Oscillator>,
    window: SharedWindow,
}

impl Synth {
    /// A synthesiser that makes `rate` samples a second. The rate is clamped to the range from
    /// 8,000 to 768,000.
    pub fn new(rate: u32) -> Self {
        LazyLock::force(&BUILTIN_WAVES);
        let rate = rate.clamp(8_000, 768_000);
        let block = vec![[0.0; 2]; (rate / BLOCKS_PER_SECOND) as usize];
        Self {
            rate,
            audio: Audio::new(1),
            channels: Default::default(),
            waited: 0.0,
            used: block.len(),
            block,
            limiter_gain: 1.0,
            remainder: 0,
            rendered: Vec::new(),
        }
    }

    /// The samples of the tick that has just ended, mixed down to mono. Call this or
    /// [`render_stereo`](Self::render_stereo) once after each tick.
    pub fn render(&mut self, audio: &Audio) -> &[i16] {
        self.render_as(audio, |[left, right]| [to_i16(0.5 * (left + right))]).as_flattened()
    }

    /// The left and the right samples of the tick that has just ended.
    pub fn render_stereo(&mut self, audio: &Audio) -> &[[i16; 2]] {
        self.render_as(audio, |levels| levels.map(to_i16))
    }

    fn render_as<const N: usize>(
        &mut self,
        audio: &Audio,
        convert: impl Fn(Levels) -> [i16; N],
    ) -> &[[i16; N]] {
        self.listen(audio);
        let due = self.remainder + self.rate;
        self.remainder = due % audio.ticks_per_second;
        let mut rendered = std::mem::take(&mut self.rendered);
        rendered.clear();
        rendered.reserve((self.rate / audio.ticks_per_second + 1) as usize * N);
        rendered.resize((due / audio.ticks_per_second) as usize * N, 0);
        self.fill(rendered.as_chunks_mut().0, convert);
        self.rendered = rendered;
        self.rendered.as_chunks().0
    }

    /// Takes the latest state of the chip. It may skip ticks, repeat one or go back.
    pub(crate) fn listen(&mut self, audio: &Audio) {
        let resumes = audio.ticks != self.audio.ticks && self.is_stalled();
        let jumps = resumes || audio.ticks < self.audio.ticks;
        for (slot, channel) in self.channels.iter_mut().enumerate() {
            let Some(voice) = &audio.voices[slot] else { continue };
            let position = (audio.age(voice) - audio.tick_seconds()).max(0.0);
            let goes_on = self.audio.voices[slot].as_ref().is_some_and(|old| voice.continues(old));
            if goes_on && !jumps && position - channel.playhead < REACH {
                continue;
            }
            // If a sound began on an earlier tick of this frame, play it late rather than skip its
            // start.
            let is_new = voice.start >= self.audio.clock(voice.role) && position < REACH - DRIFT;
            channel.playhead = if is_new { 0.0 } else { position };
            channel.note = None;
        }
        if audio.ticks != self.audio.ticks {
            self.waited = 0.0;
        }
        self.audio.clone_from(audio);
    }

    /// Writes the next frames. It allocates only for a sound that is decoded as it plays.
    pub(crate) fn fill<T>(&mut self, mut out: &mut [T], convert: impl Fn(Levels) -> T) {
        while !out.is_empty() {
            if self.used == self.block.len() {
                self.mix();
                self.used = 0;
            }
            let ready = &self.block[self.used..];
            let (now, later) = out.split_at_mut(ready.len().min(out.len()));
            for (sample, &level) in now.iter_mut().zip(ready) {
                *sample = convert(level);
            }
            self.used += now.len();
            out = later;
        }
    }

    fn is_stalled(&self) -> bool {
        self.waited > self.audio.tick_seconds() + REACH
    }

    fn mix(&mut self) {
        let stalled = self.is_stalled();
        let Self { audio, block, rate, .. } = self;
        let seconds = block.len() as f64 / f64::from(*rate);
        block.fill([0.0; 2]);
        for (channel, voice) in self.channels.iter_mut().zip(&audio.voices) {
            let paused = |voice: &Voice| stalled || voice.role == Role::Music && audio.music_paused;
            match voice {
                Some(voice) if !paused(voice) => {
                    let tempo = tempo(channel.playhead - audio.age(voice), audio.tick_seconds());
                    let gain = audio.gain(voice) * voice.fade.gain(channel.playhead);
                    if gain == 0.0 && !audio.is_busy(voice) {
                        channel.stop(block);
                    } else {
                        channel.play(voice, gain, tempo, *rate, block);
                    }
                    channel.playhead += seconds * tempo;
                }
                Some(_) => channel.change(None, block),
                None => channel.stop(block),
            }
        }
        self.waited += seconds;
        self.limit();
    }

    /// Turns a loud mix down at once, and up again over a second or so, rather than clip it.
    fn limit(&mut self) {
        let is_within_ceiling = self.block.as_flattened().iter().all(|it| it.abs() <= CEILING);
        if self.limiter_gain == 1.0 && is_within_ceiling {
            return;
        }
        let recovery = 0.5 / self.rate as f32;
        let mut gain = self.limiter_gain;
        for [left, right] in &mut self.block {
            gain = if gain + recovery < 1.0 { gain + recovery } else { 1.0 };
            let peak = if left.abs() > right.abs() { left.abs() } else { right.abs() };
            if peak * gain > CEILING {
                gain = CEILING / peak;
            }
            (*left, *right) = (*left * gain, *right * gain);
        }
        self.limiter_gain = gain;
    }
}

pub(crate) fn to_i16(level: f32) -> i16 {
    (level * 32767.0) as i16
}

/// The speed of a playhead that is `lead` seconds past the end of the last tick.
fn tempo(lead: f64, tick: f64) -> f64 {
    if lead > DRIFT {
        (2.0 - 2.0 * lead / REACH).clamp(0.0, 1.0 - NUDGE)
    } else if lead < -tick - DRIFT {
        1.0 + NUDGE
    } else {
        1.0
    }
}

impl Channel {
    /// Adds a block of the note that is under the playhead.
    fn play(&mut self, voice: &Voice, gain: f32, tempo: f64, rate: u32, mix: &mut [Levels]) {
        let (sound, loops) = (&voice.sound, voice.role != Role::Once);
        // A recording is one endless note, and its oscillator does the looping.
        let loops_itself = loops && sound.score.is_recording;
        let (lap, time) =
            if loops && !loops_itself { sound.wrap(self.playhead) } else { (0, self.playhead) };
        let notes = &sound.score.tracks[usize::from(voice.track)];
        let Some(index) = notes.partition_point(|note| note.start <= time).checked_sub(1) else {
            return self.change(None, mix);
        };
        let note = &notes[index];
        if self.note != Some((lap, index)) {
            self.change(Some(Oscillator::new(sound, note, time, loops_itself, rate)), mix);
            self.note = Some((lap, index));
        }
        if let Some(oscillator) = &mut self.oscillator {
            oscillator.tune(note.key(time) + sound.pitch, tempo);
            // The two sides share the power, and each has a gain of 1 in the middle.
            let pan = (note.patch.pan + sound.pan).clamp(-1.0, 1.0);
            let level = note.level(time) * gain;
            let levels = [1.0 - pan, 1.0 + pan].map(|share| level * share.sqrt());
            oscillator.add(mix, levels, &mut self.window);
        }
    }

    /// Fades out, and lets go of any stream's decoder.
    fn stop(&mut self, mix: &mut [Levels]) {
        self.change(None, mix);
        self.window = SharedWindow::default();
    }

    /// Fades the oscillator out over this block, and puts another in its place.
    fn change(&mut self, mut next: Option<Oscillator>, mix: &mut [Levels]) {
        if let Some(last) = &mut self.oscillator {
            if let Some(next) = &mut next {
                next.follow(last);
            }
            last.add(mix, [0.0; 2], &mut self.window);
        }
        (self.oscillator, self.note) = (next, None);
    }
}
