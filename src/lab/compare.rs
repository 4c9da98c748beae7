//! The accuracy, symmetry and speed of every algorithm on one map.

use std::hint::black_box;
use std::time::Instant;

use rayon::prelude::*;
use serde::Serialize;

use super::accuracy::{Mistakes, Pairs};
use super::scatter::origins;
use crate::fov::{Algorithm, Field, Opacity, Radius};
use crate::grid::Pos;

/// The origins over which cells are counted.
pub const JUDGED: usize = 20;
const UNITS: usize = 50;
const CALLS: usize = 100;
const ROUNDS: usize = 9;

/// How one algorithm did. These are the fields of `compare --json`.
#[derive(Clone, Debug, Serialize)]
pub struct Score {
    /// The map's width.
    pub size: i32,
    pub height: i32,
    /// The share of walls, in whole percent.
    pub walls: u32,
    pub radius: i32,
    pub algorithm: Algorithm,
    /// The cells that the reference shows.
    pub reference: usize,
    pub missed: usize,
    pub shown: usize,
    pub through_walls: usize,
    /// From 0 to 1: of the pairs of clear cells in which one sees the other, the share in which only one does.
    pub asymmetry: f64,
    pub micros: f64,
    /// The time for 50 units to compute a field each.
    pub micros_50_units: f64,
}

/// The share of a map that is opaque, to the nearest percent.
pub fn wall_percent(map: &Opacity) -> u32 {
    let walls = map.size().positions().filter(|&pos| map.is_opaque(pos)).count();
    (100.0 * walls as f64 / map.size().area() as f64).round() as u32
}

/// A score for each algorithm, or `None` if the map has no clear cell to look from.
pub fn compare(map: &Opacity, walls: u32, radius: Radius) -> Option<[Score; 6]> {
    let eyes: Vec<_> = origins(map).take(ROUNDS * (CALLS + UNITS)).collect();
    let reference = |&origin: &Pos| {
        let mut truth = Field::default();
        truth.compute_reference(map, origin, radius);
        (origin, truth)
    };
    let truths: Vec<_> = eyes.get(..JUDGED)?.par_iter().map(reference).collect();
    let times = time(map, radius, &eyes);

    Some(Algorithm::ALL.map(|algorithm| {
        let judge = |(origin, truth): &(Pos, Field)| {
            let mut view = Field::default();
            view.compute(map, *origin, radius, algorithm);
            (Mistakes::count(map, *origin, &view, truth), Pairs::find(map, *origin, radius, algorithm, &view))
        };
        let (mistakes, pairs): (Vec<_>, Vec<_>) = truths.par_iter().map(judge).unzip();
        let Mistakes { missed, shown, through_walls } = mistakes.into_iter().sum();
        let one_way: usize = pairs.iter().map(|pairs| pairs.one_way.len()).sum();
        let mutual: usize = pairs.iter().map(|pairs| pairs.mutual).sum();
        let [micros, micros_50_units] = times[algorithm as usize];
        Score {
            size: map.size().width(),
            height: map.size().height(),
            walls,
            radius: radius.get(),
            algorithm,
            reference: truths.iter().map(|(_, truth)| truth.len()).sum(),
            missed,
            shown,
            through_walls,
            asymmetry: one_way as f64 / (one_way + mutual).max(1) as f64,
            micros,
            micros_50_units,
        }
    }))
}

/// For each algorithm, the median microseconds for a call and for 50 units. The rounds are interleaved, and
/// each has new origins, since repeating a few would train the branch predictor.
fn time(map: &Opacity, radius: Radius, eyes: &[Pos]) -> [[f64; 2]; 6] {
    let mut fields = vec![Field::default(); UNITS];
    let mut samples: [[Vec<f64>; 2]; 6] = Default::default();
    for round in eyes.chunks(CALLS + UNITS) {
        let (calls, units) = round.split_at(CALLS);
        for (algorithm, [a_call, all_units]) in Algorithm::ALL.into_iter().zip(&mut samples) {
            let mut micros = |eyes: &[Pos], fields_used: usize| {
                let start = Instant::now();
                for (&eye, unit) in eyes.iter().zip((0..fields_used).cycle()) {
                    black_box(&mut fields[unit]).compute(map, eye, radius, algorithm);
                }
                start.elapsed().as_nanos() as f64 / 1000.0
            };
            a_call.push(micros(calls, 1) / CALLS as f64);
            all_units.push(micros(units, UNITS));
        }
    }
    let median = |mut times: Vec<f64>| {
        times.sort_by(f64::total_cmp);
        (times[ROUNDS / 2] * 1000.0).round() / 1000.0
    };
    samples.map(|pair| pair.map(median))
}
