//! In a debug build, a panic leaves a replay and the command that reproduces it.

use std::any::Any;
use std::io::{self, Write};
use std::path::Path;
use std::{env, panic};

use super::log;
use crate::Replay;

/// Goes on with a panic, having left a replay of the run up to it.
pub(super) fn report(replay: &Replay, panic: Box<dyn Any + Send>) -> ! {
    if cfg!(debug_assertions) {
        match leave(replay) {
            Ok(command) => log(format_args!(
                "this command reproduces the panic; leave out NIBBIT_HEADLESS to watch it:\n{command}"
            )),
            Err(error) => log(format_args!("cannot leave a replay of the panic: {error}")),
        }
    }
    panic::resume_unwind(panic)
}

fn leave(replay: &Replay) -> io::Result<String> {
    let mut file = tempfile::Builder::new().prefix("nibbit-").suffix(".replay").tempfile()?;
    file.write_all(&replay.to_bytes())?;
    let (_, path) = file.keep()?;
    let words = [env::current_exe()?.into_os_string()].into_iter().chain(env::args_os().skip(1));
    let command = words.map(|word| quote(word.as_ref())).collect::<Vec<_>>().join(" ");
    let path = quote(&path);
    Ok(if cfg!(windows) {
        format!("$env:NIBBIT_REPLAY={path}; $env:NIBBIT_HEADLESS='replay'; & {command}")
    } else {
        format!("NIBBIT_REPLAY={path} NIBBIT_HEADLESS=replay {command}")
    })
}

/// One word for PowerShell on Windows, and for `sh` elsewhere.
fn quote(word: &Path) -> String {
    let escaped = if cfg!(windows) { "''" } else { r"'\''" };
    format!("'{}'", word.to_string_lossy().replace('\'', escaped))
}
