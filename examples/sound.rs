//! A song in MML, the ready-made effects, and an oscilloscope of what is playing.

use nibbit::Synth;
use nibbit::prelude::*;

const SONG: &str = "
    t132
    // Tune
    @pulse(25) @env(4,400,55,120) @vibrato(18,6,200) o5 l8
    [ e4 a g e4. d  c4 f e c4. <a>  | c e g e >c4< b a  g4. d g2 ]  c e g a g4 e c  d4. <b g2;
    // Chords
    @pulse(12) v5 @env(0,220,20,40) o4 l8
    [ @arp(0,3,7) [r <a>]4  @arp(0,4,7) [r <f>]4  [r c]4  [r <g>]4 ];
    // Bass
    @triangle v13 q6 o2 l8
    [ [a >a<]4  [f >f<]4  [c >c<]4  [g >g<]4 ];
    // Drums: kick, hat, snare, hat
    l8 [ @sine v15 @env(0,130,0,0) @slide(-24) o3 c  @slide()
         @noise v4 @env(0,40,0,0) o8 c  v10 @env(0,160,0,0) o5 c  v4 @env(0,40,0,0) o8 c ]16";

fn main() -> nibbit::Result<()> {
    let song = Sound::mml(SONG)?;
    let mut scope = Synth::new(24_000);
    let mut chosen = 0;

    nibbit::run("Sound", move |ctx, screen| {
        let count = Effect::ALL.len();
        chosen += usize::from(ctx.input.repeated(Button::Down));
        chosen += usize::from(ctx.input.repeated(Button::Up)) * (count - 1);
        chosen %= count;

        ctx.audio.music(&song);
        ctx.audio.music_paused ^= ctx.input.pressed(Button::B);
        if ctx.input.pressed(Button::A) {
            ctx.audio.play(Effect::ALL[chosen]);
        }

        screen.clear(Colour::NAVY);
        for (row, &effect) in Effect::ALL.iter().enumerate() {
            let at = (16, 40 + 17 * row as i32);
            if row == chosen {
                screen.fill_rect((10, at.1 - 3, 84, 14), Colour::PLUM);
            }
            let colour = if ctx.audio.is_playing(effect) { Colour::YELLOW } else { Colour::WHITE };
            screen.text(format_args!("{effect:?}"), at, colour);
        }
        screen.text("UP/DOWN: CHOOSE   Z: PLAY   X: MUSIC", (16, 14), Colour::BLUE);

        screen.fill_rect((104, 37, WIDTH - 114, 184), Colour::BLACK);
        let height = |sample: i16| 129 - i32::from(sample) / 360;
        for (x, pair) in (104..WIDTH - 11).zip(scope.render(&ctx.audio).windows(2)) {
            screen.line((x, height(pair[0])), (x + 1, height(pair[1])), Colour::GREEN);
        }
    })
}
