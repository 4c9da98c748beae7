//! Times Duskwalk's field of view beside other Rust crates on the standard scatter map and on the game's floors.
//!
//!     cargo bench --manifest-path benches/peers/Cargo.toml

mod peers;

use std::collections::HashSet;
use std::hint::black_box;
use std::time::Instant;

use doryen_fov::{FovRecursiveShadowCasting, FovRestrictive};
use duskwalk::content::{Content, Difficulty, Seed};
use duskwalk::fov::{Algorithm, Field, Opacity, Radius};
use duskwalk::game::generate;
use duskwalk::grid::{Pos, Size};
use duskwalk::lab::scatter::{origins, scatter};
use peers::{
    Adam, Bracket, Contender, Doryen, Gametools, Order, Ours, Shadowcast, Stamps, Symmetric, Visited, Walls,
};

/// Distinct origins, because repeating a few would train the branch predictor.
const ORIGINS: usize = 2000;
const ROUNDS: usize = 9;
const FLOORS: u8 = 8;

/// Ours come first: `sealed`, `symmetric`, `guarded`, and `sealed` with every cell visited in two ways.
const OURS: usize = 5;
const NAMES: [&str; 12] = [
    "sealed",
    "symmetric",
    "guarded",
    "sealed, for_each",
    "sealed, iter",
    "shadowcast",
    "doryen recursive",
    "doryen restrictive",
    "adam",
    "bracket",
    "gametools",
    "symmetric-shadowcasting",
];

fn contenders(map: &Opacity) -> [Box<dyn Contender>; NAMES.len()] {
    let ours = |algorithm| Box::new(Ours(algorithm, map.clone(), Field::default()));
    let visited =
        |order| Box::new(Visited(order, *ours(Algorithm::Sealed), Walls::new(map), Stamps::new(map)));
    [
        ours(Algorithm::Sealed),
        ours(Algorithm::Symmetric),
        ours(Algorithm::Guarded),
        visited(Order::Any),
        visited(Order::Reading),
        Box::new(Shadowcast(Walls::new(map), Stamps::new(map), Default::default())),
        Box::new(Doryen::new(FovRecursiveShadowCasting::new(), Walls::new(map))),
        Box::new(Doryen::new(FovRestrictive::new(), Walls::new(map))),
        Box::new(Adam(Walls::new(map), Stamps::new(map))),
        Box::new(Bracket(Walls::new(map), HashSet::new())),
        Box::new(Gametools::new(Walls::new(map), 0)),
        Box::new(Symmetric(Walls::new(map), Stamps::new(map))),
    ]
}

/// The median microseconds a call for each contender, from interleaved rounds.
fn race(map: &Opacity, radius: i32) -> [f64; NAMES.len()] {
    let mut taken = HashSet::new();
    let eyes: Vec<_> = origins(map).filter(|&pos| taken.insert(pos)).take(ORIGINS).collect();
    let mut entries = contenders(map).map(|contender| (contender, Vec::new()));
    for _ in 0..ROUNDS {
        for (contender, times) in &mut entries {
            let start = Instant::now();
            for &eye in &eyes {
                contender.compute(black_box(eye), black_box(radius));
                black_box(&contender);
            }
            times.push(start.elapsed().as_secs_f64() * 1e6 / ORIGINS as f64);
        }
    }
    entries.map(|(_, mut times)| {
        times.sort_by(f64::total_cmp);
        times[ROUNDS / 2]
    })
}

/// The cells in range that a contender misses, and those that it shows though hidden, from 20 origins.
fn mistakes(map: &Opacity, radius: i32, contender: &mut dyn Contender) -> (usize, usize) {
    let (mut missed, mut shown, mut truth) = (0, 0, Field::default());
    for eye in origins(map).take(20) {
        contender.compute(eye, radius);
        truth.compute_reference(map, eye, Radius::clamped(radius));
        for pos in map.size().positions().filter(|&pos| eye.is_within(pos, radius)) {
            missed += usize::from(truth.contains(pos) && !contender.contains(pos));
            shown += usize::from(contender.contains(pos) && !truth.contains(pos));
        }
    }
    (missed, shown)
}

/// One floor of the keep from as many seeds as fit, side by side, so that there are enough origins.
fn floors(size: Size, floor: u8) -> Opacity {
    let (content, mut map) = (Content::shipped(), Opacity::from_fn(size, |_| true));
    let (mut corner, mut tallest) = (Pos::new(1, 1), 0);
    for seed in 1.. {
        let terrain = generate(&content, Seed(seed), floor, Difficulty::Normal).terrain;
        let extent = Pos::new(terrain.size().width(), terrain.size().height());
        if corner.x + extent.x >= size.width() {
            corner = Pos::new(1, corner.y + tallest + 1);
        }
        if !size.contains(corner + extent) {
            break;
        }
        terrain.iter().for_each(|(at, &kind)| map.set(corner + at, content.terrain[kind].is_opaque()));
        (corner.x, tallest) = (corner.x + extent.x + 1, tallest.max(extent.y));
    }
    map
}

fn report(name: &str, map: &Opacity, radius: i32) {
    let times = race(map, radius);
    let fastest_peer = times[OURS..].iter().copied().fold(f64::INFINITY, f64::min);
    let cells = times.map(|time| format!("{time:.2}")).join(" | ");
    let leads = [0, 3, 4].map(|ours| format!("{:.1}", fastest_peer / times[ours])).join(" | ");
    println!("| {name} | {radius} | {cells} | {leads} |");
}

fn main() {
    let size = Size::new(256, 256);
    println!("Microseconds a call: the median of {ROUNDS} interleaved rounds of {ORIGINS} origins.\n");
    println!("| map | radius | {} | fastest peer ÷ sealed | ÷ for_each | ÷ iter |", NAMES.join(" | "));
    println!("|{}", "--:|".repeat(NAMES.len() + 5));
    for percent in [0, 10, 25, 40] {
        let map = scatter(size, percent);
        [8, 16, 32].into_iter().for_each(|radius| report(&format!("{percent}% walls"), &map, radius));
    }
    for floor in 1..=FLOORS {
        report(&format!("floor {floor}"), &floors(size, floor), 16);
    }

    println!("\n| 10% walls, radius 16 | missed | shown though hidden |\n|---|--:|--:|");
    let map = scatter(size, 10);
    for (name, mut contender) in NAMES.into_iter().zip(contenders(&map)) {
        let (missed, shown) = mistakes(&map, 16, &mut *contender);
        println!("| {name} | {missed} | {shown} |");
    }
}
