//! The music and the sound effects, in MML. A song is a tune, chords, a bass and drums, which
//! leaves four voices for effects. Each line of a tune is two bars.

use nibbit::{Audio, Effect, Result, Sound};

use crate::rules::{Direction, Event, Mode, News, Phase};

const TITLE: &str = "
    t132 l8 v8 @pulse(25) @env(4,260,55,60) @vibrato(18,6,180) o5
    e g r g a g e c          d e r c <a4> r4
    f a r a >c< a f a        g4 e d4. r4
    e g r g a g e g          a >c< r a e4 r4
    f a >c< a g b >d< b      >c4< g e c4 r4
    a4. f r a >c< a          g4. e r c e g
    f4. d r f a f            e4 g4 >c4< r4
    a4. f r a >c< a          g+4. f r g+ >c< g+
    g e c e a f+ d f+        g4 f4 d4 <b4 ;

    l8 v4 q4 @pulse(50) @env(0,140,0,0) o4
    [ @arp(0,4,7) [r c]4 @arp(0,4,9) [r c]4 @arp(0,5,9) [r c]2 | [r c]2 @arp(0,5,9) [r d]4 ]2
    [r d]2 @arp(0,4,7) [r c]4
    [r f]4 [r c]4 @arp(0,3,7) [r d]4 @arp(0,4,7) [r c]4
    [r f]4 @arp(0,3,7) [r f]4 @arp(0,4,7) [r c]2 [r d]2 [r g]4 ;

    l4 v12 q5 @triangle o3
    c <g> c <g   a e a e   f >c< f >c<   g >d< g b
    >c <g> c <g  a e a e   f a g b       >c <g> c <g
    f >c< f a    >c <g> c <g>   d <a> d <a>   c <g> c e
    <f >c< f a   f >c< f g+     g >c d <a     g g a b ;
";

const CLASSIC: &str = "
    t150 l8 v6 @pulse(12) @env(2,200,45,40) o5
    [ a r e a r b >c< b      a r e a r g e g
      f r c f r g a f      | e r <b> e r g+ b g+ ]2    e4 g+4 b4 r4
    >c4. <b a4 e4            f4. g a4 >c4<
    b4. a g4 d4              e4. g >c4< g4
    a4. g f4 d4              e4. a >c4< a4
    b a g+ a b4 >d4<         b2 r2 ;

    l16 v3 q5 @pulse(50) @env(0,90,0,0) o4
    [ [a >c e c<]8 [a >c f c<]4 [g+ b >e< b]4 ]2
    [a >c e c<]4 [a >c f c<]4 [g b >d< b]4 [g >c e c<]4
    [a >d f d<]4 [a >c e c<]4 [g+ b >e< b]8 ;

    l8 v12 q5 @triangle o2
    [ [a >a<]8 [f >f<]4 [e >e<]4 ]2
    [a >a<]4 [f >f<]4 [g >g<]4 >[c >c<]4 [d >d<]4< [a >a<]4 [e >e<]8 ;
";

const WORM: &str = "
    t116 l8 v7 q4 @pulse(50) @env(2,220,30,40) o5
    f r a r >c< a f r        g r b- r >d4< r4
    >c< r b- a g r e g       f a >c< a f4 r4
    f r a r >c< a >d c<      b- r g r d4 r4
    e r g r >c< b- g e       f4 c4 f4 r4
    >d r d c< b- r f r       >c r c< b- a r f r
    b r b a g r d f          e g >c< g e c d e ;

    l4 v3 q2 @pulse(25) o4
    [ r a r a   r b- r b-   r g r b-   r a r a ]2
    r b- r b-   r a r a   r b r b   r b- r b- ;

    l4 v12 q4 @triangle o3
    [ f c f c   g d g d   c <g> c e   f c f c ]2
    <b-> f <b-> f   f c f c   g d g d   c <g> c e ;
";

const GLIDE: &str = "
    t108 l8 v10 q8 @triangle @env(20,400,60,200) @vibrato(16,5,220) o5
    f+4. a >c+4< a4          b4. f+ d2
    d4. f+ b4 a4             e2. r4
    f+4. a >c+4 d4<          b4. a f+2
    g4 b4 a4 e4              d2. r4 ;

    l8 v4 q8 @pulse(25) @env(2,380,0,0) o4
    [ [d f+ a >c+<]2 [<b> d f+ a]2 | [<g b> d f+]2 [<a> c+ e a]2 ]2
    <g b> d g <a> c+ e a     d f+ a >d< a f+ d <a> ;

    l2 v11 q7 @triangle o3
    d. <a4   b. f+4   g. >d4<   a. a4>
    d. <a4   b. f+4   g a       >d. r4 ;
";

const VERSUS: &str = "
    t164 l8 v7 q6 @pulse(25) @env(2,180,50,40) o5
    d d r f r g r a          >c4< a g f g r4
    d d r f r g r g+         a4 >c+ e4.< r4
    b- b- r a r g r f        g g r f r e r c
    d f a >d4 c< a f         e g a >c+ e c+< a e ;

    l8 v4 q3 @pulse(50) @env(0,100,0,0) o4
    @arp(0,3,7) [r d]4 @arp(0,4,7) [r f]2 [r c]2 @arp(0,3,7) [r d]4 @arp(0,5,9) [r e]4
    @arp(0,5,9) [r f]4 @arp(0,4,7) [r c]4 @arp(0,3,7) [r d]4 @arp(0,5,9) [r e]4 ;

    l8 v12 q5 @triangle o3
    [d d >d< d]2   f f >f< f c c >c< c   [d d >d< d]2   <[a a >a< a]2
    [b- b- >b-< b-]2>   [c c >c< c]2   [d d >d< d]2   <a a >a< a a b- b >c+ ;
";

const KICK: &str = "v12 @triangle @env(0,110,0,0) @slide(-24) o3 c8";
const SNARE: &str = "v5 @noise @env(0,110,0,0) @slide(0) o6 c8";
const HAT: &str = "v3 @noise @env(0,30,0,0) @slide(0) o8 c8";

const TURN: &str = "v5 @pulse(50) @env(0,40,0,0) o4 g32";
const EAT: &str = "t200 v10 q8 @pulse(25) l32 o5 c g @env(0,170,0,0) >c8";
const CRASH: &str = "
    v13 q8 @noise @env(0,450,0,0) @slide(-30) o5 c4 ;
    v14 q8 @triangle @env(0,300,0,0) @slide(-24) o3 g4";
const GAME_OVER: &str = "
    t140 v9 l8 @pulse(25) r4 o5 e d+ d @env(0,900,0,0) @vibrato(40,6) c+2 ;
    v12 l8 @triangle r4 o3 a g+ g f+2";
const COUNT: &str = "v9 @pulse(50) @env(0,220,0,0) o4 a4";
const DASH: &str = "v4 @noise @env(10,110,0,0) @slide(12) o6 c16";
const WALLS: &str =
    "v14 q8 @triangle @env(0,260,0,0) @slide(-12) o2 a4 ; v7 @noise @env(0,200,0,0) o3 c4";
const CALL: &str = "t190 v9 l16 @pulse(25) o5 c e g @env(0,300,0,0) >c4";
const EXIT: &str = "t200 v8 l16 @pulse(12) r8 o5 c e g >c e @env(0,400,0,0) g4";
const EXTRA_LIFE: &str = "t190 v8 l16 @pulse(50) r8 o5 g >c e c e @env(0,400,0,0) a4";

/// How many semitones each seat's sounds are raised.
const SEAT_NOTES: [f32; 4] = [0.0, 2.0, 5.0, 7.0];

/// Every sound of the game, ready to play.
pub struct Sounds {
    pub title: Sound,
    /// In the order of [`Mode::ALL`].
    songs: [Sound; 3],
    versus: Sound,
    count: Sound,
    dash: Sound,
    walls: Sound,
    call: Sound,
    turn: Sound,
    eat: Sound,
    crash: Sound,
    game_over: Sound,
    exit: Sound,
    extra_life: Sound,
}

impl Sounds {
    pub fn new() -> Result<Self> {
        let song =
            |parts: &str, bar: &str, bars: u32| Sound::mml(&format!("{parts} [{bar}]{bars}"));
        let steady = format!("[{KICK} {HAT} {SNARE} {HAT}]2");
        let light = format!("[r4 {HAT} r8]2");
        Ok(Self {
            title: song(TITLE, &steady, 16)?,
            songs: [song(CLASSIC, &steady, 16)?, song(WORM, &light, 12)?, song(GLIDE, &light, 8)?],
            versus: song(VERSUS, &steady, 8)?,
            count: Sound::mml(COUNT)?,
            dash: Sound::mml(DASH)?,
            walls: Sound::mml(WALLS)?,
            call: Sound::mml(CALL)?,
            turn: Sound::mml(TURN)?,
            eat: Sound::mml(EAT)?,
            crash: Sound::mml(CRASH)?,
            game_over: Sound::mml(GAME_OVER)?,
            exit: Sound::mml(EXIT)?,
            extra_life: Sound::mml(EXTRA_LIFE)?,
        })
    }

    /// A mode's song, quiet enough to hear the effects over.
    pub fn music(&self, mode: Mode) -> Sound {
        self.songs[mode as usize].volume(0.7)
    }

    pub fn versus(&self) -> Sound {
        self.versus.volume(0.7)
    }

    /// A beep of the countdown. The last is an octave higher.
    pub fn count(&self, is_last: bool) -> Sound {
        self.count.pitch(if is_last { 12.0 } else { 0.0 })
    }

    /// Each seat has its own call, for joining and for winning a round.
    pub fn call(&self, seat: usize) -> Sound {
        self.call.pitch(SEAT_NOTES[seat])
    }

    /// Plays what goes with something that happened in Versus.
    pub fn report(&self, news: News, audio: &mut Audio) {
        audio.play(match news {
            News::Ate(seat) => self.eat.pitch(SEAT_NOTES[seat]).volume(0.7),
            News::Dashed(_) => self.dash.clone(),
            News::Crashed(_) => self.crash.clone(),
            News::WallsClosed => self.walls.clone(),
        });
    }

    pub fn end_round(&self, winner: Option<usize>, ends_match: bool, audio: &mut Audio) {
        audio.stop_music();
        audio.play(match winner {
            Some(_) if ends_match => Effect::Win.sound(),
            Some(seat) => self.call(seat),
            None => self.game_over.clone(),
        });
    }

    /// Each way has its own note, so that steering plays a little tune.
    pub fn turn(&self, way: Direction) -> Sound {
        self.turn.pitch([2.0, -3.0, 0.0, 5.0][way as usize])
    }

    /// Plays what goes with an event.
    pub fn announce(&self, event: Event, score: u32, audio: &mut Audio) {
        match event {
            // Meals climb a five-note scale.
            Event::Ate(_) => {
                audio.play(self.eat.pitch([9.0, 0.0, 2.0, 4.0, 7.0][score as usize % 5]))
            }
            Event::ExitOpened => audio.play(&self.exit),
            Event::ExtraLife => audio.play(&self.extra_life),
            Event::Stopped(phase) => {
                audio.stop_music();
                audio.play(if phase.is_crash() { self.crash.clone() } else { Effect::Win.sound() });
                if phase == Phase::Lost {
                    audio.play(&self.game_over);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_part_of_a_song_has_all_of_its_bars() {
        for (song, tempo, bars) in [
            (TITLE, 132, 16),
            (CLASSIC, 150, 16),
            (WORM, 116, 12),
            (GLIDE, 108, 8),
            (VERSUS, 164, 8),
        ] {
            for part in song.split_terminator(';').filter(|part| !part.trim().is_empty()) {
                let seconds = Sound::mml(&format!("t{tempo} {part}")).unwrap().seconds();
                let played = seconds * f64::from(tempo) / 240.0;
                assert!((played - f64::from(bars)).abs() < 0.06, "{played} bars in {part}");
            }
        }
    }
}
