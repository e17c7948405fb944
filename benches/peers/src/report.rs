//! The results, as a Markdown table and an SVG chart.

#![allow(clippy::disallowed_methods, reason = "timings differ between machines anyway")]

use std::fmt::Write;

pub const PEERS: [&str; 4] = ["SDL2", "e-g", "tiny-skia", "Pyxel"];

/// The minimum target for any row, as a multiple of the fastest peer's speed.
const FLOOR: f64 = 2.0;

/// The nanoseconds per call in one workload.
pub struct Row {
    pub name: String,
    pub target: Option<f64>,
    pub ours: f64,
    pub peers: [Option<f64>; 4],
}

impl Row {
    fn speed(&self) -> f64 {
        self.peers.into_iter().flatten().fold(f64::INFINITY, f64::min) / self.ours
    }

    pub fn heading() -> String {
        let rule = " ---: |".repeat(PEERS.len() + 3);
        format!("| Workload | {} | nibbit | Speed | Target |\n| --- |{rule}", PEERS.join(" | "))
    }

    pub fn line(&self) -> String {
        let time = |ns: f64| format!("{ns:.*}", usize::from(ns < 100.0));
        let peers = self.peers.map(|ns| ns.map_or("-".into(), time)).join(" | ");
        let (speed, target) = (self.speed(), self.target.unwrap_or(FLOOR));
        let verdict = if speed < target { ", missed" } else { "" };
        format!(
            "| {} | {peers} | {} | {speed:.1}x | {target}x{verdict} |",
            self.name,
            time(self.ours)
        )
    }
}

pub fn summary(rows: &[Row]) -> String {
    let mean = |main: bool| {
        let logs =
            rows.iter().filter(|row| row.target.is_some() == main).map(|row| row.speed().ln());
        (logs.clone().sum::<f64>() / logs.count() as f64).exp()
    };
    let short = rows.iter().filter(|row| row.speed() < FLOOR).count();
    format!(
        "Geometric mean: {:.1}x on the main rows, {:.1}x at odd sizes. Rows under {FLOOR}x: {short}.",
        mean(true),
        mean(false)
    )
}

/// A bar for each main row, on a base-2 logarithmic scale.
pub fn chart(rows: &[Row]) -> String {
    let rows: Vec<&Row> = rows.iter().filter(|row| row.target.is_some()).collect();
    let (height, x) = (rows.len() * 20 + 56, |speed: f64| 220.0 + 64.0 * speed.log2());
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 720 {height}' width='720' \
         font-family='sans-serif' font-size='12' fill='#1d2b53'>\n\
         <rect width='720' height='{height}' fill='#fff'/>\n\
         <text x='220' y='18' font-weight='bold'>nibbit's speed, as a multiple of the fastest peer's</text>\n"
    );
    for speed in (0..8).map(|doublings| f64::from(1 << doublings)) {
        let (x, bottom) = (x(speed), height - 8);
        writeln!(svg, "<path d='M{x} 28V{}' stroke='#c2c3c7'/>", bottom - 14).ok();
        writeln!(svg, "<text x='{x}' y='{bottom}' text-anchor='middle'>{speed}x</text>").ok();
    }
    for (row, y) in rows.iter().zip((32..).step_by(20)) {
        let (name, speed, end, text) = (&row.name, row.speed(), x(row.speed()), y + 11);
        writeln!(svg, "<text x='212' y='{text}' text-anchor='end'>{name}</text>").ok();
        writeln!(svg, "<path d='M220 {y}H{end:.0}v14H220z' fill='#29adff'/>").ok();
        writeln!(svg, "<text x='{:.0}' y='{text}'>{speed:.1}x</text>", end + 4.0).ok();
    }
    svg + "</svg>\n"
}
