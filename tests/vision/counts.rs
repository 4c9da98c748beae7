//! The published counts on the standard scatter map.

use duskwalk::fov::Algorithm;
use duskwalk::grid::{Pos, Size};
use duskwalk::lab::accuracy::Mistakes;
use duskwalk::lab::scatter::{mulberry32, origins, scatter};

use crate::support::{reference, view};

const SIZE: Size = Size::new(256, 256);

#[test]
fn the_generator_gives_the_standard_map() {
    let mut next = mulberry32(256_017);
    assert_eq!([next(), next(), next()], [3_117_341_772, 2_854_620_998, 1_282_733_829]);
    let map = scatter(SIZE, 10);
    assert_eq!(SIZE.positions().filter(|&pos| map.is_opaque(pos)).count(), 6674);
    assert!(origins(&map).take(3).eq([(249, 43), (204, 118), (163, 20)].map(Pos::from)));
}

/// The reference's count, then the mistakes of each algorithm in the order of `Algorithm::ALL`.
fn counts(percent: u32, radius: i32) -> (usize, [(usize, usize, usize); 6]) {
    let map = scatter(SIZE, percent);
    let truths: Vec<_> =
        origins(&map).take(20).map(|origin| (origin, reference(&map, origin, radius))).collect();
    let mistakes = Algorithm::ALL.map(|algorithm| {
        let total: Mistakes = truths
            .iter()
            .map(|(origin, truth)| {
                Mistakes::count(&map, *origin, &view(&map, *origin, radius, algorithm), truth)
            })
            .sum();
        (total.missed, total.shown, total.through_walls)
    });
    (truths.iter().map(|(_, truth)| truth.len()).sum(), mistakes)
}

#[test]
fn sparse_walls() {
    assert_eq!(
        counts(10, 16),
        (6759, [(0, 0, 0), (0, 978, 36), (0, 1210, 260), (1539, 0, 0), (959, 891, 466), (551, 1315, 682)])
    );
    assert_eq!(
        counts(10, 32),
        (
            11437,
            [(0, 0, 0), (0, 1957, 98), (0, 2994, 1083), (3700, 0, 0), (2459, 2692, 1823), (1214, 4039, 2678)]
        )
    );
}

#[test]
fn dense_walls() {
    let missed_and_shown = |percent| {
        let (reference, mistakes) = counts(percent, 16);
        (reference, mistakes.map(|(missed, shown, _)| (missed, shown)))
    };
    assert_eq!(missed_and_shown(25), (1855, [(0, 0), (0, 751), (0, 948), (418, 0), (314, 678), (124, 1050)]));
    assert_eq!(missed_and_shown(40), (714, [(0, 0), (0, 504), (0, 620), (93, 0), (83, 456), (20, 756)]));
}
