//! What must hold on every map.

use duskwalk::fov::{Algorithm, Field, Opacity, Radius, symmetric_line};
use duskwalk::grid::{Pos, Size};
use rayon::prelude::*;

use crate::support::{dice, random_scene, reference, view};

/// `sealed` is the reference, `symmetric` is the symmetric line, and each is inside the next.
fn assert_exact(map: &Opacity, origin: Pos, radius: i32) {
    let [symmetric, sealed, guarded] =
        [Algorithm::Symmetric, Algorithm::Sealed, Algorithm::Guarded].map(|it| view(map, origin, radius, it));
    let scene = || format!("from {origin} at radius {radius} on {map:#?}");
    assert_eq!(sealed, reference(map, origin, radius), "{}", scene());
    for pos in map.size().positions().filter(|&pos| origin.is_within(pos, radius)) {
        let line = symmetric_line(map, origin, pos);
        assert_eq!(line, symmetric_line(map, pos, origin), "the line to {pos} {}", scene());
        let expected = if map.is_opaque(pos) { sealed.contains(pos) } else { line };
        assert_eq!(symmetric.contains(pos), expected, "symmetric at {pos} {}", scene());
        assert!(!line || sealed.contains(pos), "sealed lacks {pos} {}", scene());
        assert!(!sealed.contains(pos) || guarded.contains(pos), "guarded lacks {pos} {}", scene());
    }
    assert!(symmetric.iter().all(|pos| sealed.contains(pos)), "{}", scene());
}

fn assert_every_pattern(size: Size, origins: &[Pos]) {
    (0..1u32 << size.area()).into_par_iter().for_each(|pattern| {
        let map = Opacity::from_fn(size, |pos| pattern >> (pos.y * size.width() + pos.x) & 1 == 1);
        // The origin's own opacity makes no difference: see `every_algorithm_keeps_the_contract`.
        for &origin in origins.iter().filter(|&&origin| !map.is_opaque(origin)) {
            assert_exact(&map, origin, 6);
        }
    });
}

#[test]
fn every_4_by_4_pattern_from_every_origin() {
    let size = Size::new(4, 4);
    assert_every_pattern(size, &size.positions().collect::<Vec<_>>());
}

#[test]
#[ignore = "17 million maps"]
fn every_5_by_5_pattern_from_a_corner() {
    assert_every_pattern(Size::new(5, 5), &[Pos::new(0, 0)]);
}

#[test]
fn random_maps() {
    for seed in 0..1500 {
        let (map, origin) = random_scene(seed, 40);
        assert_exact(&map, origin, seed as i32 % 34);
    }
}

#[test]
fn every_radius_in_the_open_and_at_the_borders() {
    let size = Size::new(131, 125);
    for radius in 0..=60 {
        let mut below = dice(radius as u32);
        let per_thousand = [3, 15, 60][radius as usize % 3];
        let map = Opacity::from_fn(size, |_| below(1000) < per_thousand);
        // The middle origin takes every alignment within a word as the radius grows.
        let corner = Pos::new(radius % 2 * 130, radius / 2 % 2 * 124);
        for origin in [Pos::new(61 + radius % 9, 62), corner, Pos::new(below(131), below(125))] {
            assert_exact(&map, origin, radius);
        }
    }
}

#[test]
fn doors_opening_and_closing() {
    let mut below = dice(7);
    let size = Size::new(70, 20);
    let mut map = Opacity::from_fn(size, |_| below(8) == 0);
    for _ in 0..300 {
        let origin = Pos::new(below(70), below(20));
        let door = origin + Pos::new(below(7) - 3, below(7) - 3);
        let closing = !map.is_opaque(door);
        map.set(door, closing);
        assert_eq!(map.is_opaque(door), closing || !size.contains(door));
        assert_eq!(map, Opacity::from_fn(size, |pos| map.is_opaque(pos)));
        assert_exact(&map, origin, 12);
    }
}

#[test]
fn every_algorithm_keeps_the_contract() {
    let mut reused = Field::default();
    for (seed, algorithm) in (0..900).zip(Algorithm::ALL.into_iter().cycle()) {
        let (mut map, origin) = random_scene(seed, 50);
        let radius = seed as i32 * 7 % 61;
        reused.compute(&map, origin, Radius::clamped(radius), algorithm);
        let (cells, mut visited): (Vec<_>, Vec<_>) = (reused.iter().collect(), Vec::new());
        reused.for_each(|pos| visited.push(pos));
        visited.sort_by_key(|pos| (pos.y, pos.x));
        assert_eq!(visited, cells);
        assert!(cells.contains(&origin));
        assert!(cells.iter().all(|&pos| map.size().contains(pos) && origin.is_within(pos, radius)));
        assert!(map.size().positions().filter(|&pos| reused.contains(pos)).eq(cells.iter().copied()));
        assert_eq!(reused.len(), cells.len());

        map.set(origin, !map.is_opaque(origin));
        assert_eq!(reused, view(&map, origin, radius, algorithm), "the origin never blocks");
    }
}

#[test]
fn a_smaller_radius_cuts_the_larger_view() {
    // The lines of `perimeter` are aimed at the edge of the view, so they move with the radius.
    for algorithm in Algorithm::ALL.into_iter().filter(|&it| it != Algorithm::Perimeter) {
        for seed in 0..60 {
            let (map, origin) = random_scene(seed, 60);
            let (far, radius) = (view(&map, origin, 40, algorithm), seed as i32 % 40);
            let cut = far.iter().filter(|&pos| origin.is_within(pos, radius));
            assert!(view(&map, origin, radius, algorithm).iter().eq(cut), "{algorithm}, seed {seed}");
        }
    }
}

#[test]
fn nothing_is_seen_from_or_found_off_the_map() {
    let map = Opacity::new(Size::new(3, 3));
    for algorithm in Algorithm::ALL {
        let mut inside = view(&map, Pos::new(1, 1), 60, algorithm);
        assert_eq!(inside.len(), 9);
        for outside in [(-1, 0), (3, 1), (i32::MIN, i32::MAX)].map(Pos::from) {
            assert_eq!(view(&map, outside, 60, algorithm), Field::default());
            assert!(!inside.contains(outside) && !symmetric_line(&map, outside, Pos::new(1, 1)));
        }
        inside.clear();
        assert_eq!((inside.is_empty(), inside.len(), inside.contains(Pos::new(1, 1))), (true, 0, false));
    }
}
