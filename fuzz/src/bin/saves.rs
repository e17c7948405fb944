//! The text of a save, which must also survive being written and read again.
#![no_main]

use std::collections::BTreeMap;

use nibbit::Save;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Ok(save) = Save::from_text(&String::from_utf8_lossy(input)) else { return };
    for key in save.keys() {
        save.try_get::<serde_json::Value>(key).ok();
        save.try_get::<Vec<Option<f32>>>(key).ok();
        save.try_get::<BTreeMap<(i8, bool), Result<String, u128>>>(key).ok();
    }
    let text = save.to_text();
    assert_eq!(Save::from_text(&text).unwrap().to_text(), text);
});
