//! Times the making of each floor of a night, whichever place it is.
//!
//!     cargo bench --bench floors

use std::hint::black_box;
use std::time::Instant;

use duskwalk::content::{Content, Difficulty, Seed};
use duskwalk::game::generate;

const SEEDS: u64 = 50;

fn main() {
    // `cargo test` only proves that this runs.
    let seeds = if std::env::args().any(|argument| argument == "--bench") { SEEDS } else { 1 };
    let content = Content::shipped();
    println!("{:<8}{:>10}{:>10}   over {seeds} seeds, in ms", "floor", "median", "slowest");
    for number in 1..=7 {
        let millis = |seed| {
            let start = Instant::now();
            black_box(generate(&content, Seed(seed), number, Difficulty::Normal));
            start.elapsed().as_secs_f64() * 1e3
        };
        let mut times: Vec<_> = (1..=seeds).map(millis).collect();
        times.sort_by(f64::total_cmp);
        println!("{number:<8}{:>10.2}{:>10.2}", times[times.len() / 2], times[times.len() - 1]);
    }
}
