//! Takes the database of game pads out of SDL's source, for builds that have a window.
//!
//! Nothing of SDL is compiled. The results are text files that `pads/database.rs` includes.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    #[cfg(feature = "window")]
    pad_database::write().expect("cannot copy the database of game pads from the sdl3-src crate");
}

#[cfg(feature = "window")]
mod pad_database {
    use std::path::{Path, PathBuf};
    use std::{env, fs, io};

    /// Each file to write, and the `#if` conditions of the entries that it takes.
    const PLATFORMS: [(&str, &[&str]); 3] = [
        ("linux", &["SDL_JOYSTICK_LINUX"]),
        ("macos", &["SDL_PLATFORM_MACOS"]),
        ("windows", &["SDL_JOYSTICK_WGI", "SDL_JOYSTICK_DINPUT"]),
    ];

    pub fn write() -> io::Result<()> {
        let source = Path::new(sdl3_src::SOURCE_DIR).join("src/joystick");
        let out = PathBuf::from(env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?);

        let header = fs::read_to_string(source.join("SDL_gamepad_db.h"))?;
        for (platform, conditions) in PLATFORMS {
            let sections =
                conditions.iter().flat_map(|condition| lines_between(&header, condition, "#endif"));
            let entries: Vec<&str> = sections.filter_map(|line| line.split('"').nth(1)).collect();
            fs::write(out.join(format!("pads-{platform}.txt")), entries.join("\n"))?;
        }

        let code = fs::read_to_string(source.join("SDL_joystick.c"))?;
        let ids = lines_between(&code, "initial_blacklist_devices[]", "};")
            .filter_map(|line| Some(line.trim().strip_prefix("MAKE_VIDPID(")?.split_once(')')?.0));
        fs::write(out.join("not-pads.txt"), ids.collect::<Vec<_>>().join("\n").to_lowercase())
    }

    fn lines_between<'a>(
        text: &'a str,
        start: &'a str,
        end: &'a str,
    ) -> impl Iterator<Item = &'a str> {
        text.lines()
            .skip_while(move |line| !line.contains(start))
            .take_while(move |line| !line.starts_with(end))
    }
}
