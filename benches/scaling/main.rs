//! Times each case at its usual size and at ten times that, and LDtk files beside serde_json.
//!
//! An argument picks the cases that have it in their names, or is the path of an .ldtk file to time.

mod cases;

use std::hint::black_box;
use std::path::Path;
use std::time::{Duration, Instant};

use cases::{FRAMES, LOADS, files};
use nibbit::Assets;
use serde::de::IgnoredAny;

fn main() {
    let (paths, filters): (Vec<_>, Vec<_>) = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .partition(|word| word.ends_with(".ldtk"));
    let is_wanted = |name: &str| {
        filters.is_empty() && paths.is_empty() || filters.iter().any(|it| name.contains(it))
    };
    println!("| Job | N | Time, µs | At 10 N | Growth | Peak memory, kB | At 10 N |");
    println!("| --- | ---: | ---: | ---: | ---: | ---: | ---: |");
    for &(name, size, make) in LOADS.iter().chain(FRAMES).filter(|case| is_wanted(case.0)) {
        let [mut usual, mut large] = [size, 10 * size].map(make);
        let [time, longer] = race([&mut usual, &mut large]);
        let [peak, higher] =
            [usual, large].map(|run| allocation_counter::measure(run).bytes_max / 1000);
        let growth = longer / time;
        println!(
            "| {name} | {size} | {time:.1} | {longer:.1} | {growth:.1}x | {peak} | {higher} |"
        );
    }

    println!(
        "\n| LDtk file | kB | Time, µs | Of that, pictures | Times `IgnoredAny` | Without pictures | Times `Value` |"
    );
    println!("| --- | ---: | ---: | ---: | ---: | ---: | ---: |");
    for (levels, side, entities) in [(10, 40, 5), (100, 40, 5), (1, 500, 0), (1, 20, 3000)] {
        let name = format!("LDtk, {levels} of {side}x{side} with {entities} entities");
        if is_wanted(&name) {
            let assets = files::assets([("a.ldtk", files::ldtk(levels, side, entities))]);
            beside_serde_json(&name, &assets, "a.ldtk");
        }
    }
    for path in &paths {
        // Pictures may be in a folder above the file.
        let path = Path::new(path).canonicalize().unwrap();
        let root = path.ancestors().take(4).last().unwrap();
        let name = path.strip_prefix(root).unwrap().to_str().unwrap();
        beside_serde_json(
            &path.file_name().unwrap().to_string_lossy(),
            &Assets::from_dir(root),
            name,
        );
    }
}

/// Loads every level, and lets serde_json only check the same bytes, and then build a tree of them.
fn beside_serde_json(title: &str, disk: &Assets, name: &str) {
    let bytes = disk.bytes(name).unwrap();
    let project: serde_json::Value = serde_json::from_slice(&bytes).unwrap();
    if project["externalLevels"] == true {
        return println!("| {title} | Its levels are in other files, so it is not timed. |");
    }
    let folder = name.rsplit_once('/').map_or(".", |(folder, _)| folder);
    let mut pictures = Vec::new();
    list_pictures(&project["levels"], &mut pictures);
    list_pictures(&project["worlds"], &mut pictures);
    if pictures.is_empty() && disk.bytes("tiles.png").is_ok() {
        pictures.push("tiles.png");
    }
    // The files are put in memory, so that no time goes to the disk.
    let pictures = Vec::from_iter(pictures.iter().map(|path| tidy(&format!("{folder}/{path}"))));
    let names = pictures.iter().map(String::as_str).chain([name]).filter(|&it| it != "tiles.png");
    let assets = files::assets(names.map(|name| (name, disk.bytes(name).unwrap()))).nearest();
    let text = || str::from_utf8(black_box(&bytes)).unwrap();
    let [all, art, ignored] = race([
        &mut || drop(black_box(assets.levels(name).unwrap())),
        &mut || pictures.iter().for_each(|name| drop(black_box(assets.image(name).unwrap()))),
        &mut || _ = black_box(serde_json::from_str::<IgnoredAny>(text()).unwrap()),
    ]);
    // This runs apart, as whatever allocated next would pay for tidying the heap.
    let [tree] =
        race([&mut || drop(black_box(serde_json::from_str::<serde_json::Value>(text()).unwrap()))]);
    let [whole, bare, of_tree] = [all / ignored, (all - art) / ignored, all / tree];
    let size = bytes.len() / 1000;
    println!(
        "| {title} | {size} | {all:.0} | {art:.0} | {whole:.2}x | {bare:.2}x | {of_tree:.2}x |"
    );
}

fn list_pictures<'a>(value: &'a serde_json::Value, pictures: &mut Vec<&'a str>) {
    let has_tiles = ["gridTiles", "autoLayerTiles"].iter().any(|key| !value[key][0].is_null());
    let tileset = value["__tilesetRelPath"].as_str();
    let tileset = tileset.filter(|_| has_tiles || value["__type"] == "Tiles");
    pictures.extend(tileset.or(value["bgRelPath"].as_str()).filter(|it| !pictures.contains(it)));
    let lists = [value, &value["levels"], &value["layerInstances"]];
    lists
        .iter()
        .filter_map(|it| it.as_array())
        .flatten()
        .for_each(|it| list_pictures(it, pictures));
}

/// A path with no `.` or `..` in it.
fn tidy(path: &str) -> String {
    let mut parts = Vec::new();
    for part in path.split('/').filter(|&part| part != ".") {
        if part == ".." { _ = parts.pop() } else { parts.push(part) }
    }
    parts.join("/")
}

/// The microseconds of each job: the least mean of some batches, in which the jobs take turns.
fn race<const N: usize>(mut jobs: [&mut dyn FnMut(); N]) -> [f64; N] {
    let mut best = [f64::INFINITY; N];
    for _ in 0..12 {
        for (job, best) in jobs.iter_mut().zip(&mut best) {
            let (start, mut runs) = (Instant::now(), 0.0);
            while start.elapsed() < Duration::from_millis(1) {
                job();
                runs += 1.0;
            }
            *best = best.min(start.elapsed().as_secs_f64() * 1e6 / runs);
        }
    }
    best
}
