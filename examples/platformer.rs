//! Starhop, a platform game of three levels. Its source, art and maps are in games/platformer.

fn main() -> nibbit::Result<()> {
    nibbit::run_game(platformer::config(), platformer::Platformer::new)
}
