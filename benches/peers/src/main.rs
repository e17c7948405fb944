//! Times nibbit's drawing beside its peers, and checks that they draw the same pictures.
//!
//! An argument that ends in `.svg` is where to write a chart. Any others pick workloads by name.

mod bare;
mod contender;
mod embedded;
mod ours;
mod pyxel;
mod report;
mod sdl;
mod skia;
mod workloads;

use std::error::Error;
use std::time::{Duration, Instant};
use std::{env, fs};

use contender::Contender;
use pyxel::Pyxel;
use report::{PEERS, Row};
use workloads::Workload;

/// Contenders take turns this many times, so that a disturbance cannot hit only one of them.
const ROUNDS: usize = 30;

/// How long a contender repeats its calls in one turn.
const TURN: Duration = Duration::from_millis(2);

fn main() -> Result<(), Box<dyn Error>> {
    let (charts, names): (Vec<String>, Vec<String>) =
        env::args().skip(1).partition(|arg| arg.ends_with(".svg"));
    let mut pyxel = Pyxel::start()?;
    let mut rows = Vec::new();
    println!("Nanoseconds a call, on a 320x240 screen.\n\n{}", Row::heading());
    for workload in workloads::all(&pyxel.font()) {
        if names.is_empty() || names.iter().any(|name| workload.name.contains(name)) {
            let row = race(&workload, &mut pyxel)?;
            println!("{}", row.line());
            rows.push(row);
        }
    }
    println!("\n{}", report::summary(&rows));
    for path in charts {
        fs::write(path, report::chart(&rows))?;
    }
    Ok(())
}

fn race(workload: &Workload, pyxel: &mut Pyxel) -> Result<Row, Box<dyn Error>> {
    let mut ours = ours::prepare(workload).ok_or("nibbit refused a workload")?;
    let peers = [
        (0, sdl::prepare(workload, false)),
        (0, sdl::prepare(workload, true)),
        (1, embedded::prepare(workload)),
        (2, skia::prepare(workload)),
        (3, pyxel.prepare(workload)),
    ];
    let mut peers: Vec<_> =
        peers.into_iter().filter_map(|(column, peer)| Some((column, peer?))).collect();

    let few = workload.calls.len().min(16);
    ours.time(few);
    let expected = ours.picture();
    for (column, peer) in &mut peers {
        peer.time(few);
        let wrong = difference(&expected, &peer.picture());
        if wrong.is_nan() || wrong > workload.tolerance {
            let (peer, name) = (PEERS[*column], &workload.name);
            return Err(
                format!("{peer} draws {name:?} with {:.0}% other pixels", wrong * 100.0).into()
            );
        }
    }

    let count = workload.calls.len();
    let mut bare = bare::prepare(workload);
    let (mut our_times, mut bare_times) = (Vec::new(), Vec::new());
    let mut peer_times = vec![Vec::new(); peers.len()];
    for _ in 0..ROUNDS {
        our_times.push(turn(ours.as_mut(), count));
        bare_times.extend(bare.as_mut().map(|bare| turn(bare.as_mut(), count)));
        for ((_, peer), times) in peers.iter_mut().zip(&mut peer_times) {
            times.push(turn(peer.as_mut(), count));
        }
    }
    let mut row = Row {
        name: workload.name.clone(),
        ours: quartile(our_times),
        limit: bare.map(|_| quartile(bare_times)),
        peers: [None; 4],
    };
    for ((column, _), times) in peers.iter().zip(peer_times) {
        row.peers[*column] = Some(quartile(times).min(row.peers[*column].unwrap_or(f64::INFINITY)));
    }
    Ok(row)
}

/// The best time in one turn.
fn turn(contender: &mut dyn Contender, count: usize) -> f64 {
    let (start, mut best) = (Instant::now(), f64::INFINITY);
    while start.elapsed() < TURN || best.is_infinite() {
        best = best.min(contender.time(count));
    }
    best
}

/// The lower quartile. Pyxel's times are differences of two measurements, so their minimum would be
/// mostly noise.
fn quartile(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 4]
}

/// The share of drawn pixels in which two pictures differ.
fn difference(a: &[u8], b: &[u8]) -> f64 {
    let drawn = a.iter().zip(b).filter(|&(&a, &b)| a != 0 || b != 0);
    drawn.clone().filter(|(a, b)| a != b).count() as f64 / drawn.count() as f64
}
