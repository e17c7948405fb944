//! A game that calls JavaScript through wasm-bindgen: the page's own, and a snippet.

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console)]
    fn log(text: &str);
}

#[wasm_bindgen(inline_js = "export const shout = (text) => `</script>${text.toUpperCase()}`;")]
extern "C" {
    fn shout(text: &str) -> String;
}

fn main() -> nibbit::Result<()> {
    nibbit::run("Bound", |ctx, _| {
        if ctx.tick() == 3 {
            log(&shout("bound"));
        }
    })
}
