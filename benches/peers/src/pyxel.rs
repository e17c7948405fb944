//! The Pyxel wheel, in a Python process that answers one line of JSON with another.

use std::error::Error;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::contender::Contender;
use crate::workloads::{Art, Workload};

pub struct Pyxel {
    process: Child,
    answers: BufReader<ChildStdout>,
}

impl Pyxel {
    /// Starts the worker, in a virtual environment under `target` that has the wheel.
    pub fn start() -> Result<Self, Box<dyn Error>> {
        let home = Path::new(env!("CARGO_MANIFEST_DIR"));
        let environment = home.join("target/pyxel");
        let python = environment.join(if cfg!(windows) { "Scripts/python" } else { "bin/python" });
        let run = |command: &mut Command| -> Result<(), Box<dyn Error>> {
            let status = command.status().map_err(|error| format!("{command:?}: {error}"))?;
            if status.success() { Ok(()) } else { Err(format!("{command:?}: {status}").into()) }
        };
        if !python.exists() {
            run(Command::new("python3").args(["-m", "venv"]).arg(&environment))?;
        }
        run(Command::new(&python).args(["-m", "pip", "-qq", "install", "pyxel==2.9.9"]))?;
        let mut worker = Command::new(python);
        worker.arg(home.join("pyxel_worker.py")).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut process = worker.spawn()?;
        let answers = BufReader::new(process.stdout.take().ok_or("the worker has no output")?);
        Ok(Self { process, answers })
    }

    fn ask<T: DeserializeOwned>(&mut self, question: &Value) -> T {
        let mut answer = String::new();
        let input = self.process.stdin.as_mut().expect("the worker has an input");
        input.write_all(format!("{question}\n").as_bytes()).expect("the worker listens");
        self.answers.read_line(&mut answer).expect("the worker answers");
        serde_json::from_str(&answer).expect("the worker answers in JSON")
    }

    /// Pyxel's own font, which it draws fastest.
    pub fn font(&mut self) -> Art {
        Art { width: 95 * 4, height: 6, pixels: self.ask(&json!(["font"])) }
    }

    pub fn prepare(&mut self, workload: &Workload) -> Option<Box<dyn Contender + '_>> {
        self.ask::<bool>(&json!(["prepare", workload]))
            .then(|| Box::new(self) as Box<dyn Contender>)
    }
}

impl Contender for &mut Pyxel {
    fn time(&mut self, count: usize) -> f64 {
        self.ask(&json!(["time", count]))
    }

    fn picture(&mut self) -> Vec<u8> {
        self.ask(&json!(["picture"]))
    }
}

impl Drop for Pyxel {
    fn drop(&mut self) {
        // Waiting closes the worker's input, which ends it.
        self.process.wait().ok();
    }
}
