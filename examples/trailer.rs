//! Records both games as GIFs, with no window. The files go in the folder that is given as an
//! argument, or else in the working directory.

use std::error::Error;
use std::ops::Range;
use std::path::PathBuf;
use std::{env, fs};

use nibbit::Gif;
use nibbit::prelude::*;
use platformer::Platformer;
use snake::rules::Mode;
use snake::{Entry, Snake};

/// Both games run at 60 ticks a second.
const SECOND: u32 = 60;

/// Plays up to the end of a range of seconds, and records that range.
fn film<G: Game>(
    gif: &mut Gif,
    console: &mut Console<G>,
    seconds: Range<u32>,
    mut player: impl FnMut(&G) -> Input,
) {
    while console.tick() < seconds.end * SECOND {
        console.step(player(console.game()));
        if console.tick() >= seconds.start * SECOND {
            gif.push(console);
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(env::args_os().nth(1).unwrap_or_default());
    let snake = || Console::new(snake::config(), 1, Snake::new);

    let mut gif = Gif::new(1);
    film(&mut gif, &mut snake()?, 8..11, |_| Input::default());
    for (mode, seconds) in [(Mode::Glide, 40..45), (Mode::Worm, 150..155), (Mode::Classic, 60..63)]
    {
        film(&mut gif, &mut snake()?, seconds, |game| game.autopilot(mode));
    }
    film(&mut gif, &mut snake()?, 10..16, |game| game.autopilot(Entry::Versus));
    fs::write(folder.join("snake.gif"), gif.finish())?;

    let (mut gif, mut demo) = (Gif::new(1), platformer::demo());
    let mut console = Console::new(platformer::config(), 1, Platformer::new)?;
    for seconds in [2..5, 27..30, 67..70] {
        film(&mut gif, &mut console, seconds, |_| demo.next().unwrap_or_default());
    }
    Ok(fs::write(folder.join("platformer.gif"), gif.finish())?)
}
