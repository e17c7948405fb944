//! The speaker with a real sound server of the test's own, recorded from its null sink.

use std::io::Read;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use std::{env, thread};

use super::Speaker;
use crate::Audio;
use crate::devices::audio::tests::{cents, hertz, levels, mml, peak};

const NEEDS: &str = "pulseaudio, pulseaudio-utils and libasound2-plugins are installed";

struct Process(Child);

impl Process {
    fn start(program: &str, arguments: &[&str]) -> Self {
        let mut command = Command::new(program);
        command.args(arguments).stdout(Stdio::piped()).stderr(Stdio::null());
        Self(command.spawn().expect(NEEDS))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

struct Server {
    /// Each millisecond of the sink's output, with the time when it was read.
    recording: Receiver<(Instant, Vec<f32>)>,
    _processes: [Process; 2],
}

impl Server {
    fn start() -> Self {
        let socket = env::var("PULSE_SERVER").unwrap().replace("unix:", "socket=");
        let protocol = format!("--load=module-native-protocol-unix auth-anonymous=1 {socket}");
        let sink = "--load=module-null-sink rate=48000 norewinds=1";
        let options = ["-n", "--use-pid-file=no", "--exit-idle-time=20", &protocol, sink];
        let server = Process::start("pulseaudio", &options);
        let is_up = |_| {
            thread::sleep(Duration::from_millis(100));
            Process::start("pactl", &["info"]).0.wait().unwrap().success()
        };
        assert!((0..100).any(is_up), "the sound server did not start");

        let options = ["-dnull.monitor", "--rate=48000", "--channels=1", "--latency-msec=5"];
        let mut recorder = Process::start("parec", &options);
        let (mut pipe, (sender, recording)) = (recorder.0.stdout.take().unwrap(), mpsc::channel());
        thread::spawn(move || {
            let mut samples = [0_i16; 48];
            while pipe.read_exact(bytemuck::cast_slice_mut(&mut samples)).is_ok() {
                let _ = sender.send((Instant::now(), levels(&samples)));
            }
        });
        Self { recording, _processes: [recorder, server] }
    }
}

struct Game {
    audio: Audio,
    speaker: Speaker,
}

impl Game {
    /// Plays a quarter of a second of A4 in half a second of ticks, and returns when it began.
    fn beep(&mut self) -> Instant {
        self.audio.play(mml("q8 a8"));
        let start = Instant::now();
        for tick in 1..=15 {
            self.audio.tick();
            self.speaker.follow(&self.audio);
            thread::sleep((Duration::from_secs(tick) / 30).saturating_sub(start.elapsed()));
        }
        start
    }

    /// The latency and the pitch of a beep, if it is heard whole.
    fn measure(&mut self, server: &Server) -> Option<(Duration, f64)> {
        server.recording.try_iter().for_each(drop);
        let start = self.beep();
        let loud = |(_, levels): &(_, Vec<f32>)| peak(levels) > 0.05;
        let heard = server.recording.try_iter().skip_while(|it| !loud(it)).take_while(loud);
        let (times, chunks): (Vec<_>, Vec<_>) = heard.unzip();
        (times.len() > 245).then(|| (times[0] - start, hertz(&chunks[5..240].concat(), 48_000)))
    }
}

#[test]
#[ignore = "needs pulseaudio, pulseaudio-utils and libasound2-plugins"]
fn a_note_reaches_a_sound_server_that_comes_late_goes_and_returns() {
    // A second process has the environment of the private server, and its terminal can be read.
    if env::var_os("NIBBIT_TEST_GAME").is_none() {
        let home = tempfile::tempdir().unwrap();
        let inside = |name: &str| home.path().join(name).display().to_string();
        let output = Command::new(env::current_exe().unwrap())
            .args(["--exact", thread::current().name().unwrap(), "--ignored", "--nocapture"])
            .envs(["HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR"].map(|name| (name, home.path())))
            .env("DBUS_SESSION_BUS_ADDRESS", format!("unix:path={}", inside("no-bus")))
            .env("PULSE_SERVER", format!("unix:{}", inside("socket")))
            .env("NIBBIT_TEST_GAME", "1")
            .output()
            .unwrap();
        println!("{}", String::from_utf8_lossy(&output.stdout));
        assert_eq!(String::from_utf8_lossy(&output.stderr), "");
        return assert!(output.status.success());
    }

    let mut game = Game { audio: Audio::new(30), speaker: Speaker::open() };
    for _ in 0..2 {
        game.beep();
        let server = Server::start();
        // A busy machine may break some beeps, but cannot make one early.
        let mut beeps: Vec<_> = (0..30).filter_map(|_| game.measure(&server)).take(7).collect();
        beeps.sort_by_key(|&(latency, _)| latency);
        println!("latency and pitch: {beeps:.2?}");
        assert_eq!(beeps.len(), 7, "too few beeps were heard; check that {NEEDS}");
        assert!(beeps.iter().all(|&(_, hertz)| cents(hertz, 440.0) < 1.0));
        assert!(beeps[0].0 <= Duration::from_millis(60));
    }
}
