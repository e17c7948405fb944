//! Ready-made sound effects.

use std::sync::LazyLock;

use super::Sound;

/// A ready-made sound: `ctx.audio.play(Effect::Coin)`. Each takes one voice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Effect {
    /// A short tick, for a cursor or a letter of text.
    Blip,
    /// Two quick notes, for a choice that is made.
    Select,
    /// A bright ring, for something picked up.
    Coin,
    /// A climbing chord.
    PowerUp,
    /// A springy rise.
    Jump,
    /// A soft thud.
    Land,
    /// A falling zap.
    Shoot,
    /// A sharp crunch.
    Hit,
    /// A long rumble.
    Explosion,
    /// A short fanfare.
    Win,
    /// Four sinking notes.
    Lose,
}

static SOUNDS: LazyLock<[Sound; Effect::ALL.len()]> = LazyLock::new(|| {
    std::array::from_fn(|index| Sound::mml(Effect::ALL[index].mml()).expect("effects are valid"))
});

/// Compiles the effects now, so that playing one never allocates.
pub(super) fn prepare() {
    LazyLock::force(&SOUNDS);
}

impl Effect {
    /// Every effect.
    pub const ALL: &[Self] = &[
        Self::Blip,
        Self::Select,
        Self::Coin,
        Self::PowerUp,
        Self::Jump,
        Self::Land,
        Self::Shoot,
        Self::Hit,
        Self::Explosion,
        Self::Win,
        Self::Lose,
    ];

    /// The effect as a sound, whose pitch and volume can be changed.
    pub fn sound(self) -> Sound {
        SOUNDS[self as usize].clone()
    }

    /// The effect's MML, as a starting point for your own.
    pub const fn mml(self) -> &'static str {
        match self {
            Self::Blip => "@pulse(25) @env(0,70,0,0) o5 a32",
            Self::Select => "@pulse(25) q8 o5 e32 @env(0,160,0,0) b16.",
            Self::Coin => "v11 q8 o5 g32 @env(0,380,0,0) >d8.",
            Self::PowerUp => {
                "t200 @pulse(25) q8 l32 [c e g >c< k+2 d f+ a >d k0]2 @env(0,300,0,0) c4"
            }
            Self::Jump => "v11 @pulse(25) @env(0,320,0,0) @slide(17) q8 o4 d16.",
            Self::Land => "v15 @triangle @env(0,130,0,0) @slide(-14) q8 o3 e16",
            Self::Shoot => "v12 @saw @env(0,260,0,0) @slide(-30) q8 o6 g16.",
            Self::Hit => "v14 q8 @slide(-12) o3 a64 @noise @env(0,200,0,0) @slide(-24) o5 c16.",
            Self::Explosion => "v15 @noise @env(0,1000,0,0) @slide(-36) q8 o4 g2",
            Self::Win => "t170 @pulse(25) l16 o5 c e g a8 g @env(0,900,0,0) @vibrato(25,7) >c2",
            Self::Lose => "t150 l8 o4 a f d @env(0,1000,0,0) @vibrato(40,6) @slide(-2) <b2",
        }
    }
}

impl From<Effect> for Sound {
    fn from(effect: Effect) -> Self {
        effect.sound()
    }
}
