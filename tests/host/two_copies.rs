//! The real games, open twice at once.

use std::fs;

use nibbit::Save;
use nibbit::prelude::*;

use crate::screen::{Screen, Window, until};

/// The main save of the one game that has any.
fn stored(screen: &Screen) -> Option<Save> {
    let folder = fs::read_dir(screen.folder.path("saves")).ok()?.next()?.ok()?.path();
    Save::from_text(&fs::read_to_string(folder.join("save.json")).ok()?).ok()
}

fn pixel(pixels: &[u8], x: i32, y: i32) -> &[u8] {
    &pixels[3 * (2 * y * 640 + 2 * x) as usize..][..3]
}

/// Switches to a copy that is behind, waits for its question, and answers with some keys.
fn answer(window: &Window, keys: &str) {
    window.xdo("windowraise % windowfocus --sync %");
    let is_asking = || {
        // The frame of the second answer turns yellow when it is ready.
        let pixels = window.grab();
        pixel(&pixels, 16, 170) == Palette::DEFAULT.rgb(Colour::YELLOW)
            && pixel(&pixels, 8, 170) == Palette::DEFAULT.rgb(Colour::NAVY)
    };
    until("the question", || is_asking().then_some(()));
    window.xdo(keys);
    until("the game", || (!is_asking()).then_some(()));
}

/// Starts Classic in a copy that is paused, and steps it until the snake has eaten some times.
fn eat(window: &Window, meals: u32) {
    window.xdo(&format!("key Return {}", "F3 ".repeat(20)));
    let (mut heading, mut eaten, mut last_food) = (Point::ZERO, 0, None);
    for _ in 0..300 {
        let pixels = window.grab();
        // The food is told from a red spark by its width.
        let find = |rgb: [u8; 3], columns: [i32; 2]| {
            let mut cells = (0..40 * 28).map(|n| Point::new(n % 40, n / 40));
            let has = |cell: Point, x| pixel(&pixels, cell.x * 8 + x, cell.y * 8 + 20) == rgb;
            cells.find(|&cell| columns.iter().all(|&x| has(cell, x)))
        };
        if let (Some(head), Some(food)) =
            (find([0x58, 0xc8, 0x4c], [4, 4]), find([0xe8, 0x40, 0x4e], [2, 5]))
        {
            eaten += u32::from(last_food.replace(food).is_some_and(|last| last != food));
            if eaten == meals {
                return;
            }
            let ways = [Button::Up, Button::Down, Button::Left, Button::Right]
                .map(|it| (it, it.direction().unwrap()));
            let open = ways.into_iter().filter(|&(_, way)| way != -heading);
            let (button, way) = open
                .min_by_key(|&(_, way)| Vec2::from(head + way).distance(food).to_bits())
                .unwrap();
            heading = way;
            window.xdo(&format!("key {button:?}"));
        }
        window.xdo("key --delay 1 F3 F3 F3 F3 F3 sleep 0.05");
    }
    panic!("the snake has eaten {eaten} times");
}

#[test]
#[ignore = "needs Xvfb"]
fn snakes_best_score_outlasts_a_worse_one_in_another_copy() {
    let screen = Screen::new();
    let open = || {
        let window = screen.open("snake", &[("NIBBIT_DEV", "1"), ("NIBBIT_SEED", "7")]);
        window.xdo("sleep 0.5 key Down Up sleep 0.1 key F2");
        window
    };
    let best = || stored(&screen)?.get::<u32>("best_classic");
    let (second, first) = (open(), open());
    eat(&first, 2);
    until("the second meal to be saved", || best().filter(|&best| best == 2));

    answer(&second, "key Return");
    eat(&second, 1);
    second.xdo("key m F3");
    until("the second copy to save", || stored(&screen)?.get::<bool>("muted"));
    assert_eq!(best(), Some(2));
}

#[test]
#[ignore = "needs Xvfb"]
fn starhops_keys_are_replaced_only_if_the_player_says_so() {
    let screen = Screen::new();
    let slowly = |keys: &str| format!("sleep 0.5 key --delay 80 {keys}");
    let open = || {
        let window = screen.open("starhop", &[]);
        window.xdo(&slowly("Down Up"));
        window
    };
    let has = |keys: &str| stored(&screen).filter(|save| save.to_text().contains(keys));
    let (second, first) = (open(), open());
    first.xdo(&slowly("Down Return Down Down Return q"));
    until("Q to be saved", || has(r#""controls": [[0,"Left",["Q"],"Left"]]"#));

    answer(&second, "key Return");
    second.xdo(&slowly("Down Return Down Down Down Return e"));
    until("both keys to be saved", || has(r#"["Q"],"Left"],[0,"Right",["E"]"#));

    answer(&first, "key --delay 80 Up Return");
    let save =
        until("the choice to be saved", || has(r#"    "controls": [[0,"Left",["Q"],"Left"]]"#));
    assert!(
        save.to_text().contains(r#"{"controls": [[0,"Left",["Q"],"Left"],[0,"Right",["E"]"#),
        "the other is kept"
    );
}
