//! Snake, a whole game with three modes. Its source is in games/snake.

fn main() -> nibbit::Result<()> {
    nibbit::run_game(snake::config(), snake::Snake::new)
}
