//! A private X server, and a game in a window on it.

use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use nibbit::prelude::*;

use crate::rig::{Folder, Vars, finish};

pub const PRESENTERS: [&str; 2] = ["software", "gpu"];

/// Only a failure waits this long.
const PATIENCE: Duration = Duration::from_secs(20);

/// Waits for something to happen.
#[track_caller]
pub fn until<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        match attempt() {
            Some(value) => return value,
            None => assert!(start.elapsed() < PATIENCE, "waited in vain for {what}"),
        }
        thread::sleep(Duration::from_millis(25));
    }
}

/// A process that ends with the test.
pub struct Process(pub Child);

impl Process {
    pub fn spawn(command: &mut Command) -> Self {
        Self(command.spawn().unwrap_or_else(|error| panic!("{command:?}: {error}")))
    }

    /// Waits for its end, and returns whether it succeeded.
    pub fn ends(&mut self) -> bool {
        until("the process to end", || self.0.try_wait().unwrap()).success()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// A running game, and the lines that it has printed and the test has not yet read.
pub struct Running {
    pub process: Process,
    lines: Arc<Mutex<Vec<String>>>,
}

impl Running {
    pub fn spawn(command: &mut Command) -> Self {
        let (reader, writer) = std::io::pipe().unwrap();
        let process = Process::spawn(command.stdout(writer.try_clone().unwrap()).stderr(writer));
        let lines = Arc::new(Mutex::new(Vec::new()));
        let sink = lines.clone();
        thread::spawn(move || {
            for line in BufReader::new(reader).lines().map_while(Result::ok) {
                println!("{line}");
                sink.lock().unwrap().push(line);
            }
        });
        Self { process, lines }
    }

    /// Waits for a line that starts like this, and takes all the lines up to and including it.
    #[track_caller]
    pub fn prints(&self, start: &str) -> Vec<String> {
        until(start, || {
            let mut lines = self.lines.lock().unwrap();
            let index = lines.iter().position(|line| line.starts_with(start))?;
            Some(lines.drain(..=index).collect())
        })
    }

    /// Waits for the next tick that the probe reports.
    #[track_caller]
    pub fn next_tick(&self) -> u32 {
        self.lines.lock().unwrap().clear();
        self.prints("tick ").last().unwrap().split(' ').nth(1).unwrap().parse().unwrap()
    }
}

pub struct Screen {
    pub folder: Folder,
    display: String,
    _server: Process,
}

impl Screen {
    pub fn new() -> Self {
        let mut xvfb = Command::new("Xvfb");
        // `-noreset` keeps the keyboard layout from one client to the next.
        xvfb.args("-displayfd 1 -noreset -nolisten tcp -screen 0 1500x1000x24".split(' '));
        let mut server = Process::spawn(xvfb.stdout(Stdio::piped()).stderr(Stdio::null()));
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap().by_ref()).read_line(&mut number).unwrap();
        assert!(!number.is_empty(), "Xvfb did not start");
        Self { folder: Folder::new(), display: format!(":{}", number.trim()), _server: server }
    }

    pub fn tool(&self, program: &str) -> Command {
        self.folder.command(program, &[("DISPLAY", &self.display)])
    }

    /// Starts the probe, and gives its window the focus.
    pub fn open(&self, mode: &str, vars: Vars) -> Window<'_> {
        let game = Running::spawn(self.folder.probe(mode, vars).env("DISPLAY", &self.display));
        let pid = game.process.0.id().to_string();
        let search = [
            "search",
            "--all",
            "--onlyvisible",
            "--pid",
            &pid,
            "--name",
            "^(Probe|Snake|Starhop)$",
        ];
        let id = until("a window", || {
            Some(finish(self.tool("xdotool").args(search)).out.lines().next()?.to_owned())
        });
        let window = Window { screen: self, game, id };
        window.xdo("windowfocus --sync %");
        window
    }
}

pub struct Window<'a> {
    screen: &'a Screen,
    pub game: Running,
    pub id: String,
}

impl Window<'_> {
    /// Runs xdotool, with `%` for this window, and returns what it prints.
    #[track_caller]
    pub fn xdo(&self, script: &str) -> String {
        let script = script.replace('%', &self.id);
        let ending = finish(self.screen.tool("xdotool").args(script.split_whitespace()));
        assert!(ending.success, "xdotool {script}: {}", ending.errors);
        ending.out
    }

    /// The red, green and blue of each pixel in the window.
    pub fn grab(&self) -> Vec<u8> {
        let arguments = ["-silent", "-window", &self.id, "-depth", "8", "rgb:-"];
        self.screen.tool("import").args(arguments).output().expect("ImageMagick").stdout
    }

    /// Waits until the window, of this size, shows exactly this picture.
    #[track_caller]
    pub fn shows(&self, image: &Image, size: (i32, i32)) {
        let expected = in_window(image, size);
        until(&format!("the picture at {size:?}"), || (self.grab() == expected).then_some(()));
    }

    #[track_caller]
    pub fn quit(mut self) {
        self.xdo("key Escape");
        assert!(self.game.process.ends());
    }
}

/// A picture as a window must show it: centred on black, at a whole-number scale.
pub fn in_window(image: &Image, (width, height): (i32, i32)) -> Vec<u8> {
    let scale = (width / WIDTH).min(height / HEIGHT).max(1);
    let (left, top) = ((width - WIDTH * scale) / 2, (height - HEIGHT * scale) / 2);
    let pixel = |index: i32| {
        let at =
            ((index % width - left).div_euclid(scale), (index / width - top).div_euclid(scale));
        image.get(at).map_or([0; 3], |colour| Palette::DEFAULT.rgb(colour))
    };
    (0..width * height).flat_map(pixel).collect()
}
