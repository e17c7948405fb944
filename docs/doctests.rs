//! Compiles and runs the Rust code in the README and the manual, as doctests.

#![cfg(all(doctest, feature = "import"))]

macro_rules! pages {
    ($($name:ident: $path:literal,)*) => {$(
        #[doc = include_str!($path)]
        mod $name {}
    )*};
}

pages! {
    readme: "../README.md",
    architecture: "architecture.md",
    assets: "assets.md",
    building: "building.md",
    cli: "cli.md",
    collision: "collision.md",
    developer_tools: "developer-tools.md",
    drawing: "drawing.md",
    game_loop: "game-loop.md",
    input: "input.md",
    kit: "kit.md",
    light: "light.md",
    maps: "maps.md",
    online: "online.md",
    pads: "pads.md",
    paths: "paths.md",
    performance: "performance.md",
    perspective: "perspective.md",
    porting: "porting.md",
    releasing: "releasing.md",
    replay: "replay.md",
    saves: "saves.md",
    sound: "sound.md",
    sprites: "sprites.md",
    testing: "testing.md",
    text: "text.md",
    tutorial: "tutorial.md",
    web: "web.md",
    window: "window.md",
}
