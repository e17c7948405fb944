//! The desktop that a bundle is for, and whether this computer can build for it.

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use anyhow::{Result, bail};

use crate::export::toolchain;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum System {
    Windows,
    MacOs,
    Linux,
}

/// Each system's word on the command line and in a file's name, and the word in its targets.
const SYSTEMS: [(System, &str, &str); 3] = [
    (System::Windows, "windows", "-windows-"),
    (System::MacOs, "macos", "-apple-darwin"),
    (System::Linux, "linux", "-unknown-linux-"),
];

pub struct Target {
    pub triple: String,
    pub system: System,
    word: &'static str,
    host: String,
}

/// What links a target's programs.
#[derive(Debug, PartialEq)]
enum Linker {
    /// Rust finds it, and says so itself if it cannot.
    Found,
    /// A program, and the command that installs it.
    Program(String, String),
    /// There is none to install. It holds the advice.
    Unavailable(&'static str),
}

impl Target {
    /// Takes what the user has asked for, if anything, and this computer's own target.
    pub fn named(name: Option<&str>, host: &str) -> Result<Self> {
        let triple = match name.unwrap_or(host) {
            "windows" if host.contains("-windows-msvc") => "x86_64-pc-windows-msvc",
            "windows" => "x86_64-pc-windows-gnu",
            "macos" => "aarch64-apple-darwin",
            "linux" => "x86_64-unknown-linux-gnu",
            triple => triple,
        };
        let Some(&(system, word, _)) = SYSTEMS.iter().find(|(.., part)| triple.contains(part))
        else {
            bail!(
                "{triple} is not a desktop. --target takes windows, macos, linux, or one of Rust's \
                 targets for them. For a browser, run `cargo nibbit web`."
            );
        };
        if system == System::Linux && triple.contains("musl") {
            bail!(
                "a program for musl cannot load the libraries that open a window; use --target linux"
            );
        }
        Ok(Self { triple: triple.into(), system, word, host: host.into() })
    }

    /// Such as `windows-x86_64`.
    pub fn label(&self) -> String {
        format!("{}-{}", self.word, self.processor())
    }

    pub fn flags(&self) -> &'static [&'static str] {
        // Otherwise each player would have to install Microsoft's C runtime.
        if self.triple.ends_with("-msvc") { &["-Ctarget-feature=+crt-static"] } else { &[] }
    }

    /// Fails with the command for each thing that is missing. Returns a linker that Cargo must be told of.
    pub fn check_tools(&self) -> Result<Option<String>> {
        let library = toolchain::check_library(&self.triple);
        let linker = if self.has_chosen_linker() { Linker::Found } else { self.linker() };
        match linker {
            Linker::Found => library.map(|()| None),
            Linker::Unavailable(advice) => {
                bail!("this computer cannot link for {}. {advice}", self.triple)
            }
            Linker::Program(name, _) if Command::new(&name).arg("--version").output().is_ok() => {
                library.map(|()| Some(name))
            }
            Linker::Program(name, command) => {
                let first = library.err().map(|error| format!("{error}\n\n")).unwrap_or_default();
                bail!("{first}The linker {name} is not installed. Get it with:\n\n    {command}")
            }
        }
    }

    fn processor(&self) -> &str {
        self.triple.split('-').next().unwrap_or_default()
    }

    /// Whether the user has told Cargo how to link for this target.
    fn has_chosen_linker(&self) -> bool {
        let here = env::current_dir().unwrap_or_default();
        let home = env::var_os("CARGO_HOME").map(PathBuf::from);
        let home = home.or_else(|| Some(env::home_dir()?.join(".cargo")));
        let folders = here.ancestors().map(|folder| folder.join(".cargo")).chain(home);
        let mut settings =
            folders.flat_map(|folder| fs::read_to_string(folder.join("config.toml")));
        let chooses = |table: &str| table.contains(&self.triple) && table.contains("linker");
        env::var_os(toolchain::variable(&self.triple, "linker")).is_some()
            || settings.any(|text| text.split("\n[").any(chooses))
    }

    fn linker(&self) -> Linker {
        let is_on = |system| SYSTEMS.iter().any(|it| it.0 == system && self.host.contains(it.2));
        let processor = self.processor();
        let program = |name: &str, command: &str| Linker::Program(name.into(), command.into());
        match self.system {
            System::Windows if is_on(System::Windows) => Linker::Found,
            System::Windows if self.triple.ends_with("-gnu") => {
                let name = format!("{processor}-w64-mingw32-gcc");
                let debian = format!("gcc-mingw-w64-{}", processor.replace('_', "-"));
                let fedora = if processor == "i686" { "mingw32-gcc" } else { "mingw64-gcc" };
                let on_mac = "brew install mingw-w64".to_owned();
                let command = if is_on(System::MacOs) {
                    on_mac
                } else {
                    install(&debian, fedora, "mingw-w64-gcc")
                };
                Linker::Program(name, command)
            }
            System::Windows => Linker::Unavailable("Use --target windows, which links with MinGW."),
            System::MacOs if is_on(System::MacOs) => program("cc", "xcode-select --install"),
            System::Linux if self.triple == self.host => {
                program("cc", &install("build-essential", "gcc", "base-devel"))
            }
            System::Linux if is_on(System::Linux) => {
                let (_, abi) = self.triple.rsplit_once('-').unwrap_or_default();
                let family = if processor.starts_with("arm") { "arm" } else { processor };
                let tools = format!("{family}-linux-{abi}");
                let (name, package) = (format!("{tools}-gcc"), format!("gcc-{tools}"));
                program(&name, &install(&package.replace('_', "-"), &package, &name))
            }
            System::MacOs | System::Linux => Linker::Unavailable(
                "Build on that system, or let the game's GitHub workflow do it.",
            ),
        }
    }
}

/// The command that installs a package on this kind of Linux.
fn install(debian: &str, fedora: &str, arch: &str) -> String {
    let has = |manager: &str| PathBuf::from("/usr/bin").join(manager).exists();
    if has("dnf") {
        format!("sudo dnf install {fedora}")
    } else if has("pacman") && !has("apt") {
        format!("sudo pacman -S {arch}")
    } else {
        format!("sudo apt install {debian}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LINUX: &str = "x86_64-unknown-linux-gnu";
    const MAC: &str = "aarch64-apple-darwin";
    const WINDOWS: &str = "x86_64-pc-windows-msvc";

    #[test]
    fn a_systems_name_gives_a_target_that_this_computer_can_link() {
        let find = |name, host| Target::named(name, host).unwrap();
        assert_eq!(find(None, MAC).label(), "macos-aarch64");
        assert_eq!(find(Some("windows"), WINDOWS).triple, WINDOWS);
        assert_eq!(find(Some("windows"), WINDOWS).linker(), Linker::Found);
        let mingw =
            Linker::Program("x86_64-w64-mingw32-gcc".into(), "brew install mingw-w64".into());
        assert_eq!(find(Some("windows"), MAC).linker(), mingw);
        let arm = find(Some("aarch64-unknown-linux-gnu"), LINUX).linker();
        assert!(matches!(arm, Linker::Program(name, _) if name == "aarch64-linux-gnu-gcc"));
        for (name, host) in [("macos", LINUX), ("linux", WINDOWS), (WINDOWS, LINUX)] {
            assert!(matches!(find(Some(name), host).linker(), Linker::Unavailable(_)));
        }
        for name in ["web", "aarch64-linux-android", "x86_64-unknown-linux-musl"] {
            assert!(Target::named(Some(name), LINUX).is_err());
        }
    }
}
