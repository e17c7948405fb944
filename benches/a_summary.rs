//! A short table of pixel-fill throughput. Cargo runs benchmarks in the order of their names, so a
//! plain `cargo bench` prints this first.

#[path = "fill/table.rs"]
mod table;

fn main() {
    table::print(table::main_cases());
}
