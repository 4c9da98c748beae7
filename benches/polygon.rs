//! Times a visibility polygon among 1,000 edges, beside testing every ray against every edge.
//!
//!     cargo bench --bench polygon

use std::hint::black_box;
use std::time::Instant;

use duskwalk::grid::Size;
use duskwalk::lab::scatter::{origins, scatter};
use duskwalk::polygon::{Edge, Eye, Point, Rect, World};

/// On 10% walls, this takes in a little over 1,000 edges.
const RANGE: f64 = 31.0;
const EYES: usize = 40;
const ROUNDS: usize = 7;

/// Three rays to each end of each edge, each tested against every edge, then sorted by angle.
fn every_ray_against_every_edge(at: Point, edges: &[Edge]) -> Vec<(f64, f64)> {
    let cross = |a: Point, b: Point| a.x * b.y - a.y * b.x;
    let angles = edges.iter().flat_map(|edge| [edge.from - at, edge.to - at]).map(|end| end.y.atan2(end.x));
    let cast = |angle: f64| {
        let ray = Point::new(angle.cos(), angle.sin());
        let meet = |edge: &Edge| {
            let (start, along) = (edge.from - at, edge.to - edge.from);
            let (distance, share) =
                (cross(start, along) / cross(ray, along), cross(start, ray) / cross(ray, along));
            if distance > 0.0 && (0.0..=1.0).contains(&share) { distance } else { RANGE }
        };
        (angle, edges.iter().map(meet).fold(RANGE, f64::min))
    };
    let mut hits: Vec<_> = angles.flat_map(|angle| [angle - 1e-6, angle, angle + 1e-6]).map(cast).collect();
    hits.sort_by(|a, b| a.0.total_cmp(&b.0));
    hits
}

fn micros_each(eyes: usize, run: impl FnOnce()) -> f64 {
    let start = Instant::now();
    run();
    start.elapsed().as_secs_f64() * 1e6 / eyes as f64
}

fn main() {
    println!("| scene | edges in range | µs a polygon | µs, every ray against every edge | ratio |");
    println!("|---|--:|--:|--:|--:|");
    for (name, side, as_boxes) in [
        ("128 × 128 tiles", 128, false),
        ("2,048 × 2,048 tiles", 2048, false),
        ("overlapping boxes", 128, true),
    ] {
        let size = Size::new(side, side);
        let map = scatter(size, 10);
        let mut world = World::new(&scatter(size, if as_boxes { 0 } else { 10 }));
        if as_boxes {
            let corners = origins(&map).map(Point::centre_of).take(1400);
            world.set_boxes(
                corners.map(|corner| Rect::new(corner + Point::new(0.2, 0.2), corner + Point::new(1.4, 1.3))),
            );
        }
        let inland = |at: &Point| at.x.min(at.y) > RANGE && at.x.max(at.y) < f64::from(side) - RANGE;
        let eyes: Vec<_> = origins(&map).skip(1400).map(Point::centre_of).filter(inland).take(EYES).collect();
        let in_range = |&at: &Point| {
            let near = |edge: &Edge| (edge.from - at).length().min((edge.to - at).length()) < RANGE;
            world.edges().filter(near).collect::<Vec<_>>()
        };
        let edges: Vec<_> = eyes.iter().map(in_range).collect();

        let look = |&at: &Point| drop(black_box(world.look(Eye { range: RANGE, ..Eye::at(at) })));
        let mut times = [Vec::new(), Vec::new()];
        for round in 0..ROUNDS {
            times[0].push(micros_each(EYES, || eyes.iter().for_each(look)));
            times[1].push(micros_each(1, || {
                drop(black_box(every_ray_against_every_edge(eyes[round], &edges[round])))
            }));
        }
        let [ours, naive] = times.map(|mut times| {
            times.sort_by(f64::total_cmp);
            times[ROUNDS / 2]
        });
        let mean_edges = edges.iter().map(Vec::len).sum::<usize>() / EYES;
        println!("| {name} | {mean_edges} | {ours:.0} | {naive:.0} | {:.0} |", naive / ours);
    }
}
