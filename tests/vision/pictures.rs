//! Small maps with the expected view beside them. A blank is a hidden cell.

use duskwalk::fov::Algorithm;
use duskwalk::grid::Pos;

use crate::support::{view, walls};

#[track_caller]
fn assert_views(algorithms: &[Algorithm], picture: &[&str]) {
    let columns = |n| picture.iter().map(|row| row.split('|').nth(n).unwrap()).collect::<Vec<_>>();
    let rows = columns(0);
    let map = walls(&rows);
    let glyph = |pos: Pos| rows[pos.y as usize].as_bytes()[pos.x as usize] as char;
    let origin = map.size().positions().find(|&pos| glyph(pos) == '@').unwrap();
    for (n, &algorithm) in algorithms.iter().enumerate() {
        let field = view(&map, origin, 20, algorithm);
        let draw = |pos| if field.contains(pos) { glyph(pos) } else { ' ' };
        let row = |y| (0..map.size().width()).map(|x| draw(Pos::new(x, y))).collect::<String>();
        assert_eq!((0..map.size().height()).map(row).collect::<Vec<_>>(), columns(n + 1), "{algorithm}");
    }
}

#[test]
fn only_the_guard_stops_the_inverted_wedge() {
    let map = walls(&["......", "......", ".#....", "......", "....#.", "......"]);
    let shows = |algorithm| view(&map, Pos::new(0, 0), 8, algorithm).contains(Pos::new(4, 5));
    assert_eq!(
        [Algorithm::Unguarded, Algorithm::Guarded, Algorithm::Sealed].map(shows),
        [true, false, false]
    );
}

#[test]
#[rustfmt::skip]
fn a_diagonal_crack_is_sealed() {
    assert_views(&[Algorithm::Sealed, Algorithm::Symmetric, Algorithm::Bresenham], &[
        "@#..|@#  |@#  |@#  ",
        "#...|#   |#   |#.  ",
        "....|    |    |  ..",
        "....|    |    |  ..",
    ]);
}

#[test]
#[rustfmt::skip]
fn only_symmetric_hides_an_alcove_that_cannot_see_out() {
    assert_views(&[Algorithm::Sealed, Algorithm::Symmetric], &[
        "@#####|@#    |@#    ",
        "......|..    |..    ",
        "######|##    |##    ",
    ]);
    assert_views(&[Algorithm::Sealed, Algorithm::Symmetric], &[
        ".#####|.#####| #####",
        ".....@|.....@|.....@",
        "######|######|######",
    ]);
}
