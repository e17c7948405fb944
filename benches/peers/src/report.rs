//! The results, as a Markdown table and an SVG chart.

#![allow(clippy::disallowed_methods, reason = "timings differ between machines anyway")]

use std::fmt::Write;

pub const PEERS: [&str; 4] = ["SDL2", "e-g", "tiny-skia", "Pyxel"];

/// The nanoseconds per call in one workload.
pub struct Row {
    pub name: String,
    pub ours: f64,
    pub limit: Option<f64>,
    pub peers: [Option<f64>; 4],
}

impl Row {
    fn speed(&self) -> f64 {
        self.peers.into_iter().flatten().fold(f64::INFINITY, f64::min) / self.ours
    }

    pub fn heading() -> String {
        let rule = " ---: |".repeat(PEERS.len() + 3);
        format!("| Workload | {} | nibbit | Speed | Limit |\n| --- |{rule}", PEERS.join(" | "))
    }

    pub fn line(&self) -> String {
        let time = |ns: f64| format!("{ns:.*}", usize::from(ns < 100.0));
        let peers = self.peers.map(|ns| ns.map_or("-".into(), time)).join(" | ");
        let limit = self.limit.map_or("-".into(), time);
        format!(
            "| {} | {peers} | {} | {:.1}x | {limit} |",
            self.name,
            time(self.ours),
            self.speed()
        )
    }
}

pub fn summary(rows: &[Row]) -> String {
    let Some(worst) = rows.iter().min_by(|a, b| a.speed().total_cmp(&b.speed())) else {
        return "No workload has such a name.".into();
    };
    let mean = (rows.iter().map(|row| row.speed().ln()).sum::<f64>() / rows.len() as f64).exp();
    let (count, name, speed) = (rows.len(), &worst.name, worst.speed());
    format!(
        "The geometric mean of {count} rows is {mean:.2}x. The worst is {name}, at {speed:.1}x."
    )
}

/// A bar for each row, on a base-2 logarithmic scale.
pub fn chart(rows: &[Row]) -> String {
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
