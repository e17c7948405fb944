//! A whole playthrough, for tests, benchmarks and recordings.

use std::iter;

use nibbit::prelude::*;

/// Each word is a number of ticks, and then a letter for each button that is held during them.
const ROUTE: &str = include_str!("demo.txt");
const LETTERS: [(char, Button); 4] =
    [('L', Button::Left), ('R', Button::Right), ('D', Button::Down), ('A', Button::A)];

/// The input for each tick of a playthrough from the title to the ending, in which the hero
/// collects every coin and is never hurt.
///
/// It holds only buttons, and works with any seed. After a change to a level or to the hero,
/// `cargo run --release -p platformer --example plan` finds a new route.
pub fn demo() -> impl Iterator<Item = Input> + Clone {
    ROUTE.split_whitespace().flat_map(|word| {
        let ticks = word.trim_end_matches(char::is_alphabetic).parse();
        let held = LETTERS.into_iter().filter(|&(letter, _)| word.contains(letter));
        let input = held.fold(Input::default(), |input, (_, button)| input.and_hold(button));
        iter::repeat_n(input, ticks.expect("each word of demo.txt starts with a number"))
    })
}
