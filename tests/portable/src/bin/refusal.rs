//! A program that fails before it runs a game.

fn main() -> nibbit::Result<()> {
    Err(nibbit::Error::new("there is no <level> 9"))
}
